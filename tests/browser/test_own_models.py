"""A file of one's own models on the wall, and scenes that name a model which is not here."""

import json

from playwright.sync_api import expect

from tests.servers import Server

MINE = """
class Cut:
    def __init__(self, at=2.5):
        self.at = at

    def fit(self, X, y):
        pass

    def predict(self, X):
        return X[:, 0] > self.at
"""
TABLE = "length,width,kind\n1,4,cat\n2,1,cat\n3,3,dog\n4,2,dog\n"


def test_the_command_opens_a_table_and_a_panel_follows_its_file(new_lab, tmp_path):
    mine = tmp_path / "mine.py"
    mine.write_text(MINE)
    (tmp_path / "pets.csv").write_text(TABLE)
    with Server("pets.csv", "--models", "mine.py", cwd=tmp_path) as server:
        lab = new_lab(server.url + "/", locale="en-GB")
        lab.page.get_by_role("dialog").locator("button.primary").click()
        lab.until("scene.points.length === 4")
        lab.js("store.edit({ points: scene.points.map((point) => ({ ...point, test: false })) })")
        panel = lab.panel("Cut")
        expect(panel.locator(".scores")).to_have_text("train 100%")
        lab.press("Add a model")
        lab.press("Your ensemble")
        lab.until("reply('vote').summary.members.includes('Cut')")

        mine.write_text(MINE.replace("X[:, 0]", "X[:, 2]"))
        expect(panel.locator(".notice")).to_contain_text("mine.py, line 10return X[:, 2] > self.at")
        lab.until("reply('vote') && !reply('vote').summary.members.includes('Cut')")

        mine.write_text(MINE.replace("at=2.5", "at=1.5, flip=False"))
        expect(panel.locator(".scores")).to_have_text("train 75%")
        panel.locator(".panel-name").click()
        expect(lab.page.get_by_role("switch", name="flip")).to_be_visible()
        lab.set("Cut", "at", 9)
        expect(panel.locator(".scores")).to_have_text("train 50%")

        mine.write_text(MINE.replace("Cut", "Slice"))
        expect(panel.locator(".notice")).to_contain_text("“Cut” is not here. Your file has no class of that name")
        expect(lab.panel("Slice").locator(".scores")).to_have_text("train 100%")

        mine.write_text(MINE)
        lab.page.reload()
        expect(panel.locator(".scores")).to_have_text("train 50%")
        expect(lab.page.get_by_role("dialog")).to_have_count(0)


def test_the_command_hangs_a_files_models_beside_those_of_its_scene(new_lab, tmp_path):
    points = {"x": [1, 2, 3, 4], "y": [1, 0, 1, 0], "label": [0, 0, 1, 1]}
    scene = {"format": "boundarylab-scene", "version": 1, "points": points, "panels": [{"model": "svm"}]}
    (tmp_path / "week3.json").write_text(json.dumps(scene))
    (tmp_path / "mine.py").write_text(MINE)
    with Server("week3.json", "--models", "mine.py", cwd=tmp_path) as server:
        lab = new_lab(server.url + "/", locale="en-GB")
        expect(lab.page.locator(".panel h2")).to_have_text(["Cut", "SVM"])
        expect(lab.panel("Cut").locator(".scores")).to_have_text("train 100%")


def test_a_scene_with_a_missing_model_opens_whole_and_is_saved_whole(lab):
    missing = {"id": 1, "wall": "classification", "model": "../MyBoost", "task": "classification", "seed": 4}
    missing["params"] = {"rounds": 7, "sizes": [2, 3]}
    scene = {
        "format": "boundarylab-scene",
        "version": 1,
        "points": {"x": [0, 1, 2, 3], "y": [1, 0, 1, 0], "label": [0, 0, 1, 1]},
        "panels": [missing, {"model": "tree"}, {"model": "svm"}, {"model": "vote"}],
        "look": {"topic": "code"},
    }
    lab.page.get_by_role("button", name="Share").click()
    with lab.page.expect_file_chooser() as chooser:
        lab.page.get_by_role("button", name="Open a file…").click()
    chooser.value.set_files({"name": "s.json", "mimeType": "application/json", "buffer": json.dumps(scene).encode()})
    lab.tampered = True
    expect(lab.panel("../MyBoost").locator(".notice")).to_contain_text("The model “../MyBoost” is not here.")
    assert "is not here" in lab.page.locator("[data-refusal]").evaluate("e => getComputedStyle(e, '::before').content")
    lab.page.get_by_role("button", name="Share").click()
    with lab.page.expect_download() as download:
        lab.page.get_by_role("button", name="Save as a file").click()
    saved = json.loads(download.value.path().read_text())
    assert (saved["panels"][0], saved["look"]) == (missing, scene["look"])

    lab.press("Back to the wall")
    assert lab.reply("vote")["summary"]["members"] == ["Decision tree", "SVM"]
    lab.page.get_by_role("button", name="Compare").click()
    lab.page.get_by_text("Disagreement").first.click()
    expect(lab.page.locator(".finding")).to_contain_text("The 3 models differ")

"""The stored scene: what opens, and what is refused."""

import base64
import json
import zlib

from playwright.sync_api import expect

from tests.browser.fixtures import FIXTURES, drop

V1 = (FIXTURES / "scene-v1.json").read_text()
LINK = (FIXTURES / "scene-v1.link").read_text().strip()
FORMAT = '(await import("/js/keeping/format.js"))'


def changed(**fields):
    return json.loads(V1) | fields


def packed(text):
    return "#scene=" + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def test_version_1_opens_from_its_file_and_its_link(new_lab, server):
    dropped = new_lab()
    drop(dropped, "old.json", V1)
    dropped.until("scene.source.title === 'Version 1'")
    for lab in dropped.settle(), new_lab(server.url + LINK):
        stored, original = lab.js(f"{FORMAT}.toStored(scene)"), json.loads(V1)
        for name in original.keys() - {"version", "panels", "anchors"}:
            assert stored[name] == original[name]
        for now, then in zip(stored["panels"], original["panels"], strict=True):
            assert now | {"params": {name: now["params"][name] for name in then["params"]}} == then
        assert lab.reply("tree")["predictions"] == ["small"] * 4 + ["large"] * 4
        expect(lab.page.locator("#explanation")).to_be_visible()


def test_settings_survive_other_starting_values_and_otherwise_follow_the_data(lab):
    lab.set("svm", "C", 7)
    stored = lab.js(f"{FORMAT}.toStored(scene)")
    reopen = f"{FORMAT}.fromStored(arg).panels.filter((p) => p.wall === 'classification').map((p) => p.params)"
    assert [params for params in lab.js(reopen, stored) if params] == [{"C": 7}]
    lab.js("""(await import("/js/state/catalog.js")).variantOf({model: "tree", task: "classification"})
        .controls.find((control) => control.name === "max_depth").start = 9""")
    assert [params for params in lab.js(reopen, stored) if params] == [{"max_depth": 4}, {"C": 7}]


def test_a_scene_may_leave_out_all_that_is_optional(new_lab, server):
    least = {"format": "boundarylab-scene", "version": 1, "points": {"x": [0, 1, 5, 9], "y": [0, 1, 0, 3]}}
    lab = new_lab(server.url + packed(json.dumps(least | {"panels": [{"model": "kmeans"}]})))
    assert len(set(lab.reply("kmeans")["predictions"])) == 3
    lab.press("Regress")
    expect(lab.page.locator(".panel")).to_have_count(0)


def test_every_kind_of_damage_is_named(lab):
    tree = {"model": "tree"}
    cases = [
        ([], "not a Boundary Lab scene"),
        (changed(version=3), "newer Boundary Lab"),
        (changed(version="1"), "version should be"),
        (changed(points={"x": [1, "2"], "y": [1, 2]}), "points.x[1] should be a number"),
        (changed(points={"x": [1], "y": [1e31]}), "points.y[0] should be a number"),
        (changed(points={"x": [1], "y": []}), "points.y should be as long"),
        (changed(points={"x": [1], "y": [1], "label": [3]}), "points.label[0]"),
        (changed(points={"x": [1], "y": [1], "test": [1]}), "points.test[0]"),
        (changed(points={"x": [0] * 20_001, "y": [0] * 20_001}), "limit is 20,000"),
        (changed(classes=list("abcdefghijk")), "limit is 10"),
        (changed(classes=["a", "b", "a"]), "“a” twice"),
        (changed(classes=[]), "at least one"),
        (changed(classes=["a", "b" * 201]), "at most 200"),
        (changed(view={"x": [2, 1], "y": [0, 1]}), "view.x should go from low to high"),
        (changed(wall="constructor"), "wall should be one of"),
        (changed(step=-1), "step should be"),
        (changed(probe=[1]), "probe should be a pair"),
        (changed(anchors={"7": [3]}), "anchors.7[0]"),
        (changed(source={"suits": {"gamma": [1]}}), "source.suits.gamma"),
        (changed(chosen=9), "chosen should be a panel of the wall"),
        (changed(look={"topic": "margin"}), "topic “margin”"),
        (changed(panels=[tree | {"task": "anomaly"}]), "task “anomaly”"),
        (changed(panels=[tree | {"params": {"colour": 1}}]), "setting “colour”"),
        (changed(panels=[tree | {"params": {"max_depth": "deep"}}]), "max_depth should be a number"),
        (changed(panels=[tree | {"params": {"criterion": 1}}]), "criterion should be one of"),
        (changed(panels=[tree, tree | {"id": 1}]), "“1” twice"),
        (changed(panels=[tree] * 13), "12 panels"),
    ]
    said = lab.js(
        f"""((format) => JSON.parse(arg).map((json) => {{
            try {{ return format.fromStored(json) && "opened"; }} catch (error) {{ return error.message; }}
        }}))({FORMAT})""",
        json.dumps([stored for stored, _ in cases]),
    )
    assert [(part, message) for (_, part), message in zip(cases, said, strict=True) if part not in message] == []


def test_a_bad_link_or_file_says_why_and_changes_nothing(lab):
    lab.click("tree", 0, 0)
    work = "[scene.points, scene.panels, scene.source]"
    before, toast = lab.js(work), lab.page.locator("#toast")
    altered = LINK[:300] + ("B" if LINK[300] == "A" else "A") + LINK[301:]
    for link, cause in [
        (LINK[:-20], "link is damaged"),
        (packed(" " * 9 * 2**20 + V1), "unpacks to more than 8 MB"),
        (altered, "link is damaged"),
        (packed(json.dumps(changed(version=3))), "newer Boundary Lab"),
        ("#scene=%%", "link is damaged"),
    ]:
        lab.page.evaluate("(link) => { location.hash = link }", link)
        expect(toast).to_contain_text(cause)
    for content, cause in [
        (V1[:-9], "is damaged"),
        ('{"a": 1}', "not a Boundary Lab file"),
        (V1 + " " * 2**23, "limit for a scene or a lesson is 8 MB"),
        (json.dumps(changed(chosen=99)), "chosen should be"),
    ]:
        drop(lab, "bad.json", content)
        expect(toast).to_contain_text(cause)
    assert lab.js(work) == before


def test_arriving_by_a_damaged_link_shows_the_saved_drawing(lab, server):
    lab.click("tree", 0, 0)
    lab.page.goto("about:blank")
    lab.page.goto(server.url + LINK[:-20])
    expect(lab.page.locator("#toast")).to_contain_text("link is damaged")
    lab.until("scene.points.length === 201")


def test_other_fragments_and_formats_go_to_whoever_asks_for_them(new_lab, server):
    lab = new_lab(server.url + "#other=abc")
    assert lab.page.url.endswith("#other=abc")
    lab.js('(await import("/js/importing/index.js")).acceptFormat("other", (json) => { window.got = json.n })')
    drop(lab, "other.json", '{"format": "other", "n": 3}')
    assert lab.until("window.got") == 3

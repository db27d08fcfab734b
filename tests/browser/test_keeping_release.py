"""What the first release left in a browser opens whole. The fixture is its storage, as it wrote it."""

import json

from playwright.sync_api import expect

from tests.browser.fixtures import FIXTURES
from tests.browser.test_keeping import recent, share
from tests.browser.test_lessons import Student
from tests.browser.test_lessons_editor import open_editor

STORAGE = json.loads((FIXTURES / "storage-v1.json").read_text(encoding="utf-8"))
SCENES = [json.loads(text.split("\n")[1]) for key, text in STORAGE["localStorage"].items() if ":scene:" in key]
ON_SHOW = '(await import("/js/keeping/format.js")).toStored(scene)'


def assert_shows(lab, original):
    lab.until(
        f"scene.points.length === {len(original['points']['x'])} && scene.source.title === arg",
        original["source"]["title"],
    )
    stored = lab.settle().js(ON_SHOW)
    for name in original.keys() - {"panels", "anchors"}:
        assert stored[name] == original[name], name
    for now, then in zip(stored["panels"], original["panels"], strict=True):
        assert now | {"params": {name: now["params"][name] for name in then["params"]}} == then
    assert lab.js("views.map((v) => results.resultOf(v.panel.id).refusal).filter(Boolean)") == []


def test_all_that_the_first_release_stored_opens_whole(lab, server):
    page = lab.page
    page.goto(f"{server.url}/icon.svg")
    page.evaluate(
        """(all) => Object.entries(all).forEach(([name, items]) => {
            window[name].clear();
            for (const [key, text] of Object.entries(items)) window[name].setItem(key, text);
        })""",
        STORAGE,
    )
    student = Student(lab.open(server.url)).arrive(2)
    expect(student.pane.locator("h2")).to_have_text("Cats and dogs")
    page.locator("#lessons-button").click()
    for lesson, state in {"animals": "Done", "splits": "Step 3 of 5", "handed-in": "Step 2 of 3"}.items():
        expect(page.locator(f'[data-lesson="{lesson}"] small')).to_have_text(state)
    page.keyboard.press("Escape")
    lab.press("Leave the lesson")

    last, *others = sorted(SCENES, key=lambda scene: len(scene["points"]["x"]) != 25)
    assert_shows(lab, last)
    expect(page.locator("#explanation")).to_be_visible()
    assert len(others) == 4
    for scene in others:
        share(lab)
        recent(lab, scene["source"]["title"]).filter(has_text=f"{len(scene['points']['x'])} points").click()
        assert_shows(lab, scene)

    editor = open_editor(lab)
    expect(editor.get_by_label("Lesson title")).to_have_value("Half written")
    expect(editor.locator("textarea")).to_have_value("It has {1.n_leaves} leaves.")
    lab.press("2. Ask")
    expect(editor.get_by_label("Question", exact=True)).to_have_value("Which side?")
    expect(editor.get_by_label("Choice 1", exact=True)).to_have_value("Left")

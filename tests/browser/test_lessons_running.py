"""Around a lesson: the student's own work, progress, cheats, other people's files, and every way of looking at it."""

import base64
import json
import zlib

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import FIXTURES, drop, serious_faults
from tests.browser.lab import Lab
from tests.browser.test_lessons import SOLUTIONS, Student

FIRST_FORMAT = (FIXTURES / "lesson-v1.json").read_text(encoding="utf-8")
HOSTILE = "<img src=x onerror='window.hacked=1'><script>window.hacked=1</script>"
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });"""


def choose_file(page, button, text):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    assert chooser.value.element.evaluate("(input) => input.isConnected"), "iOS needs it in the document"
    chooser.value.set_files({"name": "a.json", "mimeType": "application/json", "buffer": text.encode()})


def hand_in(lab, text):
    lab.page.locator("#lessons-button").click()
    choose_file(lab.page, "Open a lesson file", text)
    return Student(lab)


def altered(**fields):
    return json.dumps(json.loads(FIRST_FORMAT) | fields)


def with_step(**fields):
    return altered(steps=[json.loads(FIRST_FORMAT)["steps"][0] | fields])


def places(lab):
    return [(point["x"], point["y"], point["label"]) for point in lab.points]


def test_the_students_work_waits_for_them_even_over_a_reload(lab):
    lab.click("tree", 3, 2)
    own = places(lab.settle())
    student = Student(lab).start("animals", 4).draw("tree", 2, (1, 1))
    lab.press("Leave the lesson")
    assert places(lab) == own
    assert lab.js("[session.tool, session.label]") == ["point", 0]
    assert places(lab.press("Undo")) == own[:-1]
    lab.press("Redo")

    student.start("animals").arrive(4).draw("tree", 2, (1, 1))
    lab.page.reload()
    student.arrive(4)
    assert places(lab.press("Leave the lesson")) == own
    expect(lab.page.locator("#settings")).to_be_visible()
    lab.page.locator("#lessons-button").click()
    expect(lab.page.locator('[data-lesson="animals"] small')).to_have_text("Step 4 of 4")


def test_work_on_a_challenge_waits_over_a_reload_in_mid_gesture_and_in_another_tab(lab, server):
    student = Student(lab).start("margins", 4)
    lab.drag("svm", (3.3, 1), (1.5, -2.6), release=False)
    moved = places(lab)
    lab.page.reload()
    lab.page.mouse.up()
    assert student.arrive(4).solved  # So the point still counts as moved, not as erased and added.
    assert places(student.go(3).go(4).lab) == moved
    lab.press("Start over")
    lab.until("scene.points.some(({ x }) => x === 3.3)")
    assert not student.settle().solved
    lab.press("Undo", lab.page.locator("#toast"))
    expect(student.pane).to_contain_text("Solved.")

    student.start("splits", 5)
    size = len(lab.points)
    other = Student(Lab(lab.page.context.new_page()).open(server.url)).start("splits").arrive(5)
    other.draw("tree", 1, (0, 0))
    lab.until(f"scene.points.length === {size + 1}")
    student.settle().draw("tree", 2, (2, 2))
    other.lab.until(f"scene.points.length === {size + 2}")


def test_each_handed_out_lesson_has_its_own_progress(lab):
    assert hand_in(lab, FIRST_FORMAT).arrive(1).go(3).set("max_depth", 5).solved
    hand_in(lab, altered(title="Second")).arrive(1).go(2)
    hand_in(lab, altered(title="Third")).arrive(1)
    hand_in(lab, altered(title="Second")).arrive(2)
    lab.page.reload()
    expect(Student(lab).arrive(2).pane.locator("h2")).to_have_text("Second")
    lab.page.locator("#lessons-button").click()
    states = lab.page.locator(".handed small")
    expect(states).to_have_text(["Done", "Step 2 of 3", "3 steps"])
    lab.press("Remove Second").press("Remove", lab.page.locator("#lessons-menu"))
    expect(states).to_have_text(["Done", "3 steps"])


def test_a_table_dropped_on_a_lesson_keeps_its_columns_and_gets_the_students_own_panels(lab):
    own = lab.set("svm", "C", 30).js("scene.panels")
    student = Student(lab).start("animals")
    drop(lab, "t.csv", "x,y,mass,class\n1.5,2.5,7.5,a\n3.5,1.5,8.5,b\n4.5,5.5,6.5,a\n")
    lab.press("Load 3 points")
    expect(student.pane).to_be_hidden()
    expect(lab.page.locator("#columns select").first).to_contain_text("mass")
    assert len(lab.points) == 3
    assert lab.js("scene.panels") == own


def test_a_panel_that_the_student_opens_can_be_closed_again(lab):
    student = Student(lab).start("animals", 4)
    lab.panel("tree").locator(".panel-name").dblclick()
    assert SOLUTIONS["animals"](student.settle()).solved  # Although the deep tree is out of sight.
    assert lab.press("Back to the wall", lab.page.locator("#explanation")).js("scene.look") is None


def test_lessons_work_with_storage_blocked(lab):
    lab.page.add_init_script(BLOCK_STORAGE)
    lab.open(lab.page.url)
    assert SOLUTIONS["animals"](Student(lab).start("animals", 4)).solved
    lab.page.locator("#lessons-button").click()
    expect(lab.page.locator('[data-lesson="animals"] small')).to_have_text("Done")


def test_a_challenge_cannot_be_cheated(lab):
    student = Student(lab).start("splits", 5)
    lab.page.keyboard.press("Home")  # The shallow tree before its first split gets a point wrong.
    assert student.settle().lab.reply("tree")["metrics"]["train"]["accuracy"] == 0.5
    assert not student.solved
    student.go(4).go(5).draw("tree", 1, (0, 0))
    lab.js("store.edit({ panels: scene.panels.with(0, { ...scene.panels[0], params: { max_depth: 1 } }) })")
    assert student.settle().pane.locator(".tick[data-met]").count() == 3
    expect(student.pane).to_contain_text("“Depth” has to stay as it was.")
    assert not student.solved

    student.start("kmeans", 4)
    lab.page.keyboard.press("Home")  # The inertia is high at the first assignment.
    lab.page.keyboard.press("ArrowRight")
    assert student.settle().lab.reply("kmeans")["summary"]["inertia"] > 80
    assert not student.solved

    student.start("margins", 4)
    lab.page.keyboard.press("e")
    lab.click("svm", 3, -2)
    assert len(student.settle().lab.points) == 14
    assert not student.drag("svm", (1, -0.4), (3.5, -2.6)).solved


def test_a_lesson_in_the_first_format_opens_when_dropped(lab):
    drop(lab, "a.json", FIRST_FORMAT)
    student = Student(lab).arrive(1)
    expect(student.pane).to_contain_text("A stump gets 75% of 4 points right.")
    assert student.pane.locator("mfrac").evaluate("(element) => element instanceof MathMLElement")
    lab.press("All", student.pane)
    expect(student.pane).to_contain_text("Right. With 3 leaves.")
    expect(student.go(2).pane).to_contain_text("The depth is 2.")
    assert not student.go(3).solved
    assert student.set("max_depth", 5).solved

    drop(lab, "a.json", json.dumps({"format": "boundarylab-scene", "version": 1, "points": {"x": [7], "y": [8]}}))
    expect(student.pane).to_be_hidden()
    assert places(lab) == [(7, 8, 0)]


def test_an_unreadable_lesson_is_explained_and_changes_nothing(lab):
    step = json.loads(FIRST_FORMAT)["steps"][0]
    before = lab.js("scene")
    for text, message in [
        (FIRST_FORMAT[:300], "not a lesson, or it is damaged"),
        ("[]", "This is not a Boundary Lab lesson."),
        (altered(version=3), "This lesson comes from a newer Boundary Lab"),
        (altered(steps=[step] * 51), "This lesson is too large: steps has 51 entries"),
        (altered(summary="x" * 2**23), "too large: the limit is 8 MB"),
        (altered(steps=[step, None]), "Step 2 of this lesson is damaged"),
        (with_step(scene=None), "scene is missing"),
        (with_step(scene={"panels": [{"model": "oracle"}]}), "needs the model “oracle”"),
        (with_step(scene={"recipe": {"id": "../health"}}), "recipe.id should be one of"),
        (with_step(controls=["svm.C"]), "“svm.C” belongs to no panel"),
        (with_step(formulas=[["script", "alert(1)"]]), "formulas[0][0] should be one of mrow"),
        (with_step(formulas=[["mrow", {"href": "javascript:1"}]]), "formulas[0][1] should be text"),
        (with_step(claims=[[1, "constructor", 1]]), "claims[0][1] should be one of"),
        (with_step(challenge={"goals": []}), "needs goals"),
    ]:
        hand_in(lab, text)
        expect(lab.page.locator("#toast")).to_contain_text(message)
    lab.page.evaluate("location.hash = 'lesson=cut-short'")
    expect(lab.page.locator("#toast")).to_contain_text("This link is damaged.")
    expect(lab.page.locator("#lesson")).to_be_hidden()
    assert lab.js("scene") == before


def test_hostile_text_in_a_link_stays_text(new_lab, server):
    lesson = json.loads(FIRST_FORMAT)
    step = lesson["steps"][0]
    lesson["title"] = lesson["summary"] = step["title"] = step["question"]["choices"][0]["feedback"] = HOSTILE
    step["text"] = f"**{HOSTILE}** {{tree.constructor.name}} {{tree.__proto__.x}}"
    step["formulas"] = [["mtext", HOSTILE], HOSTILE]
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(lesson).encode())).decode().rstrip("=")
    lab = new_lab(f"{server.url}/#lesson={packed}")
    student = Student(lab).arrive(1)
    lab.press("All", student.pane)
    expect(student.pane.locator(".lesson-body > p")).to_have_text(f"{HOSTILE} – –")
    expect(student.pane.locator(".feedback")).to_contain_text(HOSTILE)
    lab.page.locator("#lessons-button").click()
    expect(lab.page.locator('[data-lesson^="handed-in"]')).to_contain_text(HOSTILE)
    assert lab.page.locator(":is(#lesson, #lessons-menu) :is(img, script)").count() == 0
    assert lab.page.evaluate("window.hacked") is None


def test_a_lesson_works_from_the_keyboard_and_a_clicker(lab):
    student, keys = Student(lab), lab.page.keyboard
    lab.page.locator("#lessons-button").press("Enter")
    lab.page.locator('[data-lesson="animals"]').press("Enter")
    expect(student.arrive(1).pane.locator("h3")).to_be_focused()
    keys.press("f")
    for step in (1, 2, 3):
        student.settle()
        keys.press("PageDown")
        assert lab.js("scene.step") == step
    keys.press("PageDown")
    expect(student.arrive(2).pane).to_be_visible()
    keys.press("PageDown")
    expect(student.pane).to_contain_text("Right.")
    keys.press("PageDown")
    student.arrive(3)
    keys.press("Tab")
    keys.press("Enter")
    expect(student.pane).to_contain_text("Right. Two cuts")

    student.go(4)
    keys.press("5")
    lab.panel("tree").locator(".surface").focus()
    keys.press("ArrowRight")
    keys.press("Enter")
    assert student.settle().solved


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 390)])
def test_lessons_are_accessible_and_fit_the_screen(new_lab, scheme, width):
    lab = new_lab(color_scheme=scheme, viewport={"width": width, "height": 768})
    student = Student(lab).start("splits")
    lab.press("0", student.pane)
    assert serious_faults(lab, "html") == []
    assert SOLUTIONS["pruning"](student.start("pruning", 4)).solved
    assert serious_faults(lab, "html") == []
    assert lab.page.evaluate("document.documentElement.scrollWidth") == width
    lab.page.locator("#lessons-button").click()
    lab.page.locator("[data-done]").wait_for()
    assert serious_faults(lab, "html") == []


def test_the_stepped_model_stays_in_view_on_a_projector_and_a_phone(lab):
    student = Student(lab).start("kmeans")
    page = lab.page
    for width, height, presenting in (1024, 768, True), (390, 720, False), (320, 568, False):
        page.set_viewport_size({"width": width, "height": height})
        lab.js("store.setSession({ presenting: arg })", presenting)
        student.settle().pane.get_by_role("button", name="Next", exact=True).focus()
        page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
        for part in lab.panel("kmeans"), page.locator("#timeline .next"), student.pane.locator(":scope > footer"):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == width

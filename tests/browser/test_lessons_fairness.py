"""A lesson plays fair: it keeps what a step needs, moves nothing under the hand, and is done only when it is solved."""

import json

from playwright.sync_api import expect

from tests.browser.test_lessons import SOLUTIONS, Student, read
from tests.browser.test_lessons_running import hand_in, places


def state_in_the_menu(lab, lesson):
    lab.page.locator("#lessons-button").click()
    state = lab.page.locator(f'[data-lesson^="{lesson}"] small').inner_text()
    lab.page.keyboard.press("Escape")
    return state


def test_a_lesson_is_done_only_when_every_challenge_is_solved(lab):
    lesson = read("animals")
    lesson["steps"] = [lesson["steps"][-1], {"title": "The end"}]
    student = hand_in(lab, json.dumps(lesson)).arrive(1).go(2)
    assert state_in_the_menu(lab, "handed-in") == "Step 2 of 2"
    lab.press("Too many for two questions", student.pane.locator(".reminder"))
    assert SOLUTIONS["animals"](student.arrive(1)).solved
    assert state_in_the_menu(lab, "handed-in") == "Done"
    expect(student.go(2).pane.locator(".reminder")).to_have_count(0)


def test_no_key_takes_away_what_a_step_needs(lab):
    student, keys = Student(lab).start("kmeans", 4), lab.page.keyboard
    assert student.pane.locator(".tick[data-met]").count() == 0
    for key in "Escape", "o", "c", "Escape":
        keys.press(key)
    expect(student.settle().page.get_by_role("button", name="Start 1: drag it")).to_be_visible()
    assert SOLUTIONS["kmeans"](student).solved

    student.start("choosing", 3)
    for key in "Escape", "c", "o", "Home", "r":
        keys.press(key)
        lab.frames()
        assert lab.page.get_by_role("dialog").count() == 0, key
        assert lab.page.locator('#compare [data-tab="scoreboard"]').is_visible(), key

    student.start("lines", 3)
    lab.click("tree", 2, 0)
    for _ in range(2):
        keys.press("Escape")
    assert student.settle().lab.js("scene.probe") == [0, 0]


def test_page_down_waits_for_a_run_that_has_not_arrived_and_plays_the_rest_of_a_long_one(lab):
    student, held = Student(lab).start("shapes", 3), []
    lab.press("Ellipses that may turn").js("store.setSession({ presenting: true })")
    student.settle()
    lab.page.route("**/api/{wall,fit/*}", lambda route: held.append(route) if held is not None else route.continue_())
    lab.page.keyboard.press("PageDown")
    expect(student.pane.locator("h3")).to_have_text("Share, then fit")
    for _ in range(3):
        lab.page.keyboard.press("PageDown")
    lab.frames()
    assert lab.js("scene.step") == 0
    waiting, held = held, None
    for route in waiting:
        route.continue_()
    lab.until("scene.step === 1")
    expect(student.settle().pane.locator("h3")).to_have_text("Share, then fit")
    lab.page.unroute_all()

    for _ in range(8):
        lab.page.keyboard.press("PageDown")
    lab.until("scene.step > 9")
    lab.page.keyboard.press("PageDown")
    expect(lab.page.locator("#timeline")).to_contain_text("40 / 40")
    lab.page.keyboard.press("PageDown")
    student.arrive(5)


def test_what_a_step_speaks_of_fits_a_projector(new_lab):
    lab = new_lab(viewport={"width": 1024, "height": 768})
    student = Student(lab).start("accuracy", 4)
    lab.js("store.setSession({ presenting: true })")
    expect(student.settle().page.locator(".chart.square").first).to_be_in_viewport(ratio=0.99)

    overflow = "(part) => Math.max(part.scrollWidth - part.clientWidth, part.scrollHeight - part.clientHeight)"
    assert SOLUTIONS["averaging"](student.start("averaging", 5)).solved
    assert student.pane.locator(".lesson-body").evaluate(overflow) == 0

    student.start("choosing", 3)
    score = lab.page.locator(".scoreboard td.validated").first
    expect(score).to_contain_text("±")
    assert score.evaluate("(cell) => cell.scrollWidth - cell.clientWidth") == 0


def test_on_a_phone_nothing_moves_under_the_finger_and_the_verdict_comes_into_view(new_lab):
    lab = new_lab(viewport={"width": 390, "height": 600})
    student = Student(lab).start("margins", 4)
    lab.page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    watched = lab.page.locator(".panel .surface, #lesson > footer, #lesson summary")
    boxes = [one.bounding_box() for one in watched.all()]
    lab.drag("svm", (3.3, 1), (1.5, -2.6), release=False)
    expect(student.pane.locator(".tick[data-met]")).to_have_count(3)
    assert [one.bounding_box() for one in watched.all()] == boxes
    lab.page.mouse.up()
    assert student.settle().solved
    verdict = student.pane.locator(".challenge .feedback").bounding_box()
    wall, rail = (lab.page.locator(part).bounding_box() for part in ("#wall", "#rail"))
    assert wall["y"] + wall["height"] - 1 <= verdict["y"] <= rail["y"] - verdict["height"] + 1


def test_the_test_score_is_seen_once_and_a_step_can_be_explored(lab):
    lab.click("tree", 3, 2)
    own = places(lab.settle())
    student = Student(lab).start("depth", 4).set("max_depth", 4)
    assert "test" not in lab.panel("tree").text_content().lower()
    lab.press("See the test score")
    score = student.pane.locator('[data-path="tree.test.accuracy"]')
    seen = score.inner_text()
    expect(student.set("max_depth", 5).pane).to_contain_text("You have seen the test score")
    expect(score).to_have_count(0)
    lab.page.reload()
    expect(student.arrive(4).pane).to_contain_text("You have seen the test score")
    student.set("max_depth", 4).go(3).go(4)
    expect(score).to_have_text(seen)
    lab.press("Start over")
    expect(student.arrive(4).pane.locator(".tick[data-met]")).to_have_count(0)
    expect(student.set("max_depth", 5).pane.get_by_role("button", name="See the test score")).to_be_visible()

    student.set("max_depth", 4).lab.press("Explore this scene")
    expect(student.pane).to_be_hidden()
    expect(lab.page.locator("#settings")).to_be_visible()
    expect(lab.panel("tree").locator(".scores")).to_contain_text(f"test {seen}")
    assert len(lab.js("new Set(scene.panels.map(({ wall }) => wall)).values().toArray()")) == 4
    lab.press("Back to the lesson")
    assert student.arrive(4).solved
    assert len(lab.press("Leave the lesson").points) == 600
    assert places(lab.press("Undo")) == own

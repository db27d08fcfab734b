"""Every shipped lesson, walked as a student would: its claims hold, and its challenge can be failed and passed."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, show_only_a_corner

LESSONS = Path(__file__).parents[2] / "frontend" / "lessons"
INDEX = json.loads((LESSONS / "index.json").read_text(encoding="utf-8"))
_UNTRUE = """(async () => {
  const module = (name) => import(new URL(`js/lessons/${name}.js`, location.href));
  const [{ run }, { holds, resolved }] = await Promise.all([module("run"), module("conditions")]);
  const { step, facts } = run.visit;
  return (arg ? step.question : step).claims
    .filter((claim) => !holds(claim, facts))
    .map((claim) => `${claim.join(" ")}, but it is ${resolved(claim[0], facts)} and ${resolved(claim[2], facts)}`);
})()"""


class Student:
    def __init__(self, lab):
        self.lab, self.page, self.pane = lab, lab.page, lab.page.locator("#lesson")

    def start(self, lesson, step=1):
        self.page.locator("#lessons-button").click()
        self.page.locator(f'[data-lesson="{lesson}"]').click()
        self.pane.get_by_role("heading", name=read(lesson)["title"], level=2).wait_for()
        return self.go(step) if step > 1 else self.settle()

    def go(self, step):
        self.pane.locator(".stops button").nth(step - 1).click()
        return self.arrive(step)

    def arrive(self, step):
        self.pane.locator(f".stops button:nth-child({step})[aria-current=step]").wait_for()
        return self.settle()

    def settle(self):
        self.lab.settle()
        self.page.locator('#lesson[aria-busy="false"]').wait_for()
        return self

    def set(self, name, value):
        control = self.pane.locator(f'[data-name="{name}"]')
        if isinstance(value, bool):
            control.get_by_role("switch").set_checked(value)
        elif isinstance(value, str):
            control.get_by_role("button", name=value, exact=True).click()
        else:
            control.get_by_role("spinbutton").fill(str(value))
            control.get_by_role("spinbutton").blur()
        return self.settle()

    def set_threshold(self, value):
        self.page.get_by_role("slider", name="Threshold").fill(str(value))
        return self.settle()

    def draw(self, model, label, *places):
        self.page.keyboard.press(str(label))
        for place in places:
            self.lab.click(model, *place)
        return self.settle()

    def drag(self, model, start, end):
        self.lab.drag(model, start, end)
        return self.settle()

    def drag_handle(self, model, name, end):
        self.page.get_by_role("button", name=f"{name}: drag it").hover()
        self.page.mouse.down()
        self.page.mouse.move(*self.lab.pixel(model, *end), steps=3)
        self.page.mouse.up()
        return self.settle()

    @property
    def solved(self):
        return self.pane.locator(".challenge").get_by_text("Solved.").is_visible()


SOLUTIONS = {
    "animals": lambda s: s.draw("tree", 5, (1, 2)),
    "splits": lambda s: s.draw("tree", 1, (0, 0)).draw("tree", 2, (1.5, 0.75)),
    "depth": lambda s: s.set("max_depth", 4),
    "pruning": lambda s: s.set("ccp_alpha", 0.02),
    "lines": lambda s: s.drag("tree", (3.15, 1.8), (3.15, -2.5)).drag("tree", (2.45, 1.4), (2.45, -2.5)),
    "averaging": lambda s: s.set("bootstrap", True).set("max_features", "One axis"),
    "boosting": lambda s: s.set("max_depth", 4),
    "adaboost": lambda s: s.drag_handle("adaboost", "Your stump", (0, 0.75)),
    "residuals": lambda s: s.set("max_depth", 2).set("learning_rate", 1),
    "margins": lambda s: s.drag("svm", (3.3, 1), (1.5, -2.6)),
    "kernels": lambda s: s.set("kernel", "RBF").set("gamma", 1).set("C", 10),
    "classes": lambda s: s.set("kernel", "RBF").set("gamma", 0.5).set("nu", 0.08),
    "curves": lambda s: s.set("alpha", 0.006),
    "networks": lambda s: s.set("learning_rate_init", 0.05).set("hidden_layer_sizes", "8"),
    "kmeans": lambda s: s.drag_handle("kmeans", "Start 1", (-2.4, 0.6)).drag_handle("kmeans", "Start 2", (-2.4, -0.6)),
    "clusters": lambda s: s.set("n_clusters", 4).set("standardize", True),
    "shapes": lambda s: s.set("eps", 0.5),
    "accuracy": lambda s: s.set_threshold(0.1),
    "choosing": lambda s: s.set("ccp_alpha", 0.01),
}


def the_forest_varies_less(student):
    figures = student.page.locator("#compare figcaption strong")
    expect(student.page.locator("#compare figcaption").last).to_contain_text("%")
    tree, forest = (float(text.rstrip("%")) for text in figures.all_inner_texts())
    assert forest < tree


def shows(text):
    return lambda student: expect(student.page.locator("#explanation")).to_contain_text(text)


def the_weights_are_a_quarter_and_a_twelfth(student):
    rows = [row.split("\t") for row in student.page.locator("#explanation tbody tr").all_inner_texts()]
    out = student.page.locator("#explanation thead th").all_inner_texts().index("Out")
    assert sorted(row[out].strip() for row in rows) == ["0.0833"] * 6 + ["0.25"] * 2


def a_smaller_c_widens_the_margin(student):
    assert student.set("C", 0.3).lab.reply("svm")["summary"]["margin_width"] > 2


def the_score_turns_back(student):
    shown = student.pane.locator('[data-path="tree.cv.r2"]')
    scores = [student.set("max_depth", depth) and float(shown.inner_text()) for depth in (2, 4, 10)]
    assert scores[0] < scores[1] > scores[2]


def the_best_alpha_lies_between_the_ends(student):
    expect(student.page.locator("#compare .finding")).to_contain_text("Best of these values: α = 0.0")


# Claims that no condition can state: they are about an explanation, or about what the student will see.
SEEN = {
    "Chasing the noise": the_score_turns_back,
    "Jumpy trees": the_forest_varies_less,
    "Choose α without the test": the_best_alpha_lies_between_the_ends,
    "Its weight, and new point weights": the_weights_are_a_quarter_and_a_twelfth,
    "A soft margin": a_smaller_c_widens_the_margin,
    "No line will do": shows("100% of 120 points"),
    "Start again, and again": shows("got stuck"),
}


def read(lesson):
    return json.loads((LESSONS / f"{lesson}.json").read_text(encoding="utf-8"))


def assert_all_figures_are_filled_in(student):
    assert student.pane.locator("[data-unknown]").count() == 0, student.pane.inner_text()
    assert not re.search(r"[{}…]|\*\*", student.pane.text_content())


def answer(student, question):
    assert question["claims"], "a right answer must rest on a claim"
    for i, choice in sorted(enumerate(question["choices"]), key=lambda pair: pair[1].get("right", False)):
        student.pane.locator(".choice").nth(i).click()
        expect(student.pane.locator(".question .feedback")).to_contain_text("Right." if "right" in choice else "Not q")
        assert_all_figures_are_filled_in(student.settle())
    assert student.settle().lab.js(_UNTRUE, True) == []


def test_the_index_agrees_with_the_files():
    assert {path.stem for path in LESSONS.glob("*.json")} == {"index", *SOLUTIONS}
    assert {listing["id"] for listing in INDEX} == set(SOLUTIONS)
    titles = set()
    for listing in INDEX:
        lesson = read(listing["id"])
        assert [listing[key] for key in ("title", "summary")] == [lesson["title"], lesson["summary"]]
        assert listing["steps"] == len(lesson["steps"])
        assert "challenge" in lesson["steps"][-1]
        titles |= {step["title"] for step in lesson["steps"]}
    assert set(SEEN) <= titles


@pytest.fixture(scope="module")
def classroom(browser, server):
    """One page for the whole course, as a student has: opening it costs as much as walking a lesson."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    lab = Lab(context.new_page()).open(server.url)
    show_only_a_corner(context.new_cdp_session(lab.page))
    yield lab
    context.close()


@pytest.mark.parametrize("lesson", SOLUTIONS)
def test_a_lesson_is_true_and_its_challenge_can_be_solved(classroom, lesson):
    lab = classroom
    lab.errors.clear()
    student = Student(lab).start(lesson)
    for number, step in enumerate(read(lesson)["steps"], 1):
        if number > 1:
            student.pane.get_by_role("button", name="Next", exact=True).click()
            student.arrive(number)
        assert lab.js(_UNTRUE, False) == [], step["title"]
        assert_all_figures_are_filled_in(student)
        assert student.pane.locator("math").count() == len(step.get("formulas", []))
        if "question" in step:
            answer(student, step["question"])
        if step["title"] in SEEN:
            SEEN[step["title"]](student)

    assert not student.solved
    SOLUTIONS[lesson](student)
    assert student.solved, student.pane.inner_text()
    if ".test." in step["challenge"]["done"]:
        assert not any(point["test"] for point in lab.points)
        lab.press("See the test score", student.pane)
        expect(student.pane.locator('.challenge .feedback [data-path*=".test."]').first).to_contain_text(
            re.compile(r"\d")
        )
    assert_all_figures_are_filled_in(student)
    lab.page.locator("#lessons-button").click()
    expect(lab.page.locator(f'[data-lesson="{lesson}"] small')).to_have_text("Done")
    lab.page.keyboard.press("Escape")
    assert lab.errors == []

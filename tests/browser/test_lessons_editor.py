"""A lecturer writes a lesson in the page, and a student opens it."""

import json

from playwright.sync_api import expect

from tests.browser.fixtures import serious_faults
from tests.browser.lab import Lab
from tests.browser.test_lessons import INDEX, LESSONS, Student, read
from tests.browser.test_lessons_running import FIRST_FORMAT, HOSTILE, choose_file, hand_in, places, with_step


def open_editor(lab):
    lab.page.locator("#lessons-button").click()
    lab.press("Make a lesson")
    return lab.page.locator("#lesson-editor")


def type_in(editor, fields):
    for label, text in fields.items():
        editor.get_by_label(label, exact=True).fill(text)


def add_step(lab, editor, title):
    lab.press("Add the current scene as a step")
    type_in(editor, {"Step title": title})


def saved_file(lab):
    with lab.page.expect_download() as download:
        lab.press("Save as a file")
    return download.value.path().read_text(encoding="utf-8")


def test_a_lesson_goes_from_the_editor_to_a_student(lab, new_lab):
    lab.put([0, 1, 2, 3], [0, 1, 2, 3], "ABBA").set("tree", "max_depth", 1)
    editor = open_editor(lab)
    type_in(editor, {"Lesson title": HOSTILE})
    add_step(lab, editor, "Solve")
    editor.get_by_text("Set a challenge").click()
    type_in(editor, {"Goal 1, in words": "Get them all", "Target (3, 90%)": "50%", "Hint": HOSTILE})
    expect(editor).to_contain_text("The scene meets this goal already.")
    type_in(editor, {"Target (3, 90%)": "100%"})
    expect(editor).to_contain_text("offer a control or a tool")
    editor.locator("summary", has_text="Controls of Decision tree").click()
    editor.get_by_role("group", name="Controls of Decision tree").get_by_label("Depth").check()
    expect(editor.locator(".step-form .warning")).to_have_text(["", "", ""])

    lab.press("Close")
    lab.click("tree", 1.5, 0)
    own = places(lab.press("Edit lesson"))
    add_step(lab, editor, "Predict")
    editor.locator("textarea").fill("Points: ")
    editor.get_by_label("A live number").select_option("{points.count}")
    lab.press("Insert in the text")
    editor.get_by_text("Ask a question").click()
    lab.press("Copy a link")
    expect(editor).to_contain_text("Step 2: A question, a choice or a goal has no words yet.")
    type_in(editor, {"Question": "Which?", "Choice 1": "This", "Choice 2": "That", "Feedback 2": HOSTILE})
    editor.get_by_label("Choice 2 is right").check()
    assert serious_faults(lab, "#lesson-editor") == []
    lab.press("Move the step up")
    add_step(lab, editor, "Spare")
    lab.press("Delete the step").press("Undo", editor)
    lab.press("3. Spare").press("Delete the step")

    lab.page.reload()
    open_editor(lab)
    expect(editor.locator("li")).to_have_text(["1. Predict", "2. Solve"])
    lab.press("Preview")
    Student(lab).arrive(1).go(2)
    assert places(lab.press("Back to the editor")) == own
    lab.press("Copy a link")
    link, file = editor.get_by_label("Link", exact=True).input_value(), saved_file(lab)

    for student in (Student(new_lab(link)), hand_in(new_lab(), file)):
        expect(student.arrive(1).pane).to_contain_text("Points: 5")
        expect(student.pane.locator("h2")).to_have_text(HOSTILE)
        assert places(student.lab) == own
        student.lab.press("That")
        expect(student.pane).to_contain_text(f"Right. {HOSTILE}")
        assert not student.go(2).solved
        assert student.set("max_depth", 2).solved
        assert student.page.evaluate("window.hacked") is None


def test_an_edited_file_keeps_what_the_editor_does_not_show(lab):
    editor = open_editor(lab)
    choose_file(lab.page, "Edit a file", (LESSONS / "adaboost.json").read_text(encoding="utf-8"))
    lab.press("2. Its weight, and new point weights").press("Move the step up")
    type_in(editor, {"Step title": "First now"})
    file = saved_file(lab)
    assert json.loads(file)["steps"][0]["title"] == "First now"
    lab.press("Put it on the page")
    assert len(lab.points) == 8
    assert {panel["wall"] for panel in lab.js("scene.panels")} > {"classification", "regression"}
    student = hand_in(lab, file).arrive(1)
    assert student.pane.locator("math").count() == 2
    expect(student.pane).to_contain_text("0.5493")
    lab.press("1/2", student.pane)
    expect(lab.page.locator("#explanation")).to_contain_text("0.0833")


def titles(editor):
    return editor.locator("li")


def test_the_editor_opened_twice_or_in_two_tabs_has_one_draft_with_every_edit(lab, server):
    editor = open_editor(lab.put([0, 1], [0, 1], "AB"))
    add_step(lab, editor, "One")
    Student(lab.press("Preview")).arrive(1)
    expect(open_editor(lab)).to_have_count(1)

    second = Lab(lab.page.context.new_page()).open(server.url)
    add_step(second, open_editor(second), "Two")
    expect(titles(editor)).to_have_text(["1. One", "2. Two"])
    add_step(lab, editor, "Three")
    expect(titles(second.page.locator("#lesson-editor"))).to_have_text(["1. One", "2. Two", "3. Three"])
    second.press("Close").page.close()
    lab.page.reload()
    expect(titles(open_editor(lab))).to_have_text(["1. One", "2. Two", "3. Three"])
    expect(editor.get_by_label("Your drafts").locator("option")).to_have_count(1)


def test_new_lesson_and_undo_take_nothing_else_with_them(lab):
    editor = open_editor(lab.put([0, 1], [0, 1], "AB"))
    for title in "One", "Two":
        add_step(lab, editor, title)
    lab.press("Delete the step")
    type_in(editor, {"Lesson title": "First", "Step title": "One, better"})
    add_step(lab, editor, "Three")
    lab.press("Undo", editor).press("Replace with the current scene")
    type_in(editor, {"Step title": "Two, better"})
    editor.get_by_text("Ask a question").click()
    type_in(editor, {"Question": "Set aside?"})
    editor.get_by_text("Ask a question").click()
    lab.press("Undo", editor)
    assert "Set aside?" not in saved_file(lab)
    lab.press("New lesson")
    add_step(lab, editor, "Other")
    choose_file(lab.page, "Edit a file", FIRST_FORMAT)
    expect(titles(editor)).to_have_count(3)

    lab.page.reload()
    drafts = open_editor(lab).get_by_label("Your drafts")
    expect(drafts.locator("option")).to_have_text(["First (3 steps)", "My lesson (1 step)", "Cats and dogs (3 steps)"])
    lab.press("Remove this draft").press("Remove", editor)
    expect(drafts.locator("option")).to_have_count(2)
    drafts.select_option(index=0)
    expect(titles(editor)).to_have_text(["1. One, better", "2. Two, better", "3. Three"])
    lab.press("2. Two, better")
    editor.get_by_text("Ask a question").click()
    expect(editor.get_by_label("Question", exact=True)).to_have_value("Set aside?")


def test_the_editor_hands_out_nothing_that_cannot_be_solved(lab):
    editor = open_editor(lab.load("Moons").set("tree", "max_depth", 1))
    news, link = editor.locator(".news"), editor.get_by_label("Link", exact=True)
    lab.press("Close").press("Compare").press("Edit lesson")
    add_step(lab, editor, "Tune")
    expect(editor.get_by_label("Students see")).to_have_value("scoreboard")
    editor.locator("summary", has_text="Controls of Decision tree").click()
    editor.get_by_role("group", name="Controls of Decision tree").get_by_label("Depth").check()
    editor.get_by_text("Set a challenge").click()
    lab.press("Add a goal")
    first, second = (editor.get_by_role("group", name=f"Goal {n}") for n in (1, 2))
    first.get_by_label("Figure").select_option("{1.cv.accuracy}")
    second.get_by_label("Figure").select_option("{1.n_leaves}")
    second.get_by_label("Must be").select_option("at most")
    type_in(editor, {"Goal 1, in words": "Score {1.cv.accuracy}", "Goal 2, in words": "Stay small"})

    def refused(score, leaves, cause):
        first.get_by_label("Target").fill(score)
        second.get_by_label("Target").fill(leaves)
        lab.press("Copy a link")
        expect(news).to_contain_text(cause)

    refused("90", "50", "Goal 1 has the target 90 for a share. Write 90% instead.")
    refused("high", "50", "“high” is not a number.")
    refused("101%", "50", "runs from 0% to 100%")
    refused("90%", "1,500", "Write 1500 or 1.500.")
    refused("90%", "50%", "Goal 2 needs a number as its target. The figure is no share")
    refused("99.9%", "3", "cannot be solved: none of the")
    first.get_by_label("Target").fill("0,88")
    second.get_by_label("Target").fill("50")
    lab.press("Copy a link")
    expect(link).to_be_visible()
    type_in(editor, {"Hint": "Deeper."})
    expect(link).to_have_count(0)

    lab.press("Preview")
    student = Student(lab).arrive(1)
    expect(lab.page.locator("#compare")).to_contain_text(student.pane.locator(".figure").first.inner_text())
    assert not student.solved
    assert student.set("max_depth", 6).solved
    lab.press("Back to the editor").press("Close")
    lab.js("store.edit({ panels: scene.panels.slice(1).map((panel, i) => ({ ...panel, id: i + 1 })) })")
    lab.press("Edit lesson").press("Replace with the current scene").press("Save as a file")
    expect(news).to_contain_text("a model that is not on this step's wall: {tree.cv.accuracy}")


def test_the_editor_finds_no_fault_with_any_shipped_lesson(lab):
    lessons = [read(listing["id"]) for listing in INDEX]
    faults = lab.js(
        """await Promise.all(["draft", "vetting"].map((name) => import(`/js/lessons/editor/${name}.js`)))
            .then(async ([{ draftFrom }, { checked }]) => {
                const faults = [];
                for (const json of arg) {
                    await checked(draftFrom(json)).catch((fault) => faults.push(`${json.title}: ${fault.message}`));
                }
                return faults;
            })""",
        lessons,
    )
    assert faults == []


def test_formulas_and_links_are_set_but_not_in_a_lesson_of_format_1(lab):
    text = r"From $5 to $x$, \$ and [a](https://example.org/a_(b)) {points.count}"
    old = with_step(text=text, formulas=[])
    as_before = text.replace("{points.count}", "4")
    expect(hand_in(lab, old).arrive(1).pane.locator(".lesson-body > p").first).to_have_text(as_before)

    editor = open_editor(lab)
    choose_file(lab.page, "Edit a file", old)
    expect(editor.locator(".sample")).to_have_text(as_before)
    editor.locator("textarea").fill(r"$\alhpa$")
    lab.press("Copy a link")
    expect(editor.locator(".news")).to_contain_text(r"\alhpa is not known")
    editor.locator("textarea").fill(text + "\n$$\n\\frac{0.5}{n}\n$$ [no](javascript:go())")
    editor.get_by_label("Answered with").select_option("A number")
    editor.get_by_label("Right answer").select_option("{1.n_leaves}")
    pane = Student(lab.press("Preview")).arrive(1).pane
    expect(pane.locator(".lesson-body > p").first).to_have_text("From $5 to x, $ and a 4")
    expect(pane.locator("math[display=block] mfrac mn")).to_have_text("0.5")
    expect(pane.get_by_role("link")).to_have_attribute("href", "https://example.org/a_(b)")
    for typed, verdict in ("2", "Not quite. It is 3."), ("3", "Right."):
        pane.get_by_label("And with two questions?").fill(typed)
        lab.press("Check")
        expect(pane.locator(".question .feedback")).to_have_text(verdict)

"""Homework from setting to marking: students who share a computer, and files that are not what they seem."""

import copy
import csv
import json

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.tree import DecisionTreeClassifier

from tests.browser.fixtures import serious_faults
from tests.browser.test_lessons import Student
from tests.browser.test_lessons_editor import add_step, open_editor, type_in
from tests.browser.test_lessons_running import HOSTILE, choose_file

MOONS = {"recipe": {"id": "moons", "size": 60}, "panels": [{"model": "tree", "params": {"max_depth": 1}}]}
OWN_COPY = {
    "format": "boundarylab-lesson",
    "version": 2,
    "title": "Week 3",
    "homework": {"id": "week-3"},
    "steps": [
        {
            "title": "Pick",
            "scene": MOONS,
            "question": {
                "text": "How many leaves has a stump?",
                "choices": [{"text": "One"}, {"text": "Two", "right": True, "feedback": "SECRET"}],
                "reveal": {"params": {"tree": {"max_depth": 7}}},
                "claims": [["SECRET", "=", "SECRET"]],
            },
        },
        {
            "title": "Read",
            "scene": MOONS,
            "personal": True,
            "marks": 2,
            "text": "It gets {tree.train.accuracy}.",
            "question": {
                "kind": "number",
                "text": "Well?",
                "answer": "{start.tree.train.accuracy}",
                "feedback": "SECRET",
            },
        },
        {"title": "Explain", "marks": 3, "question": {"kind": "text", "text": "Why?", "feedback": "SECRET"}},
        {
            "title": "Fit",
            "personal": True,
            "marks": 4,
            "controls": ["tree.max_depth"],
            "challenge": {"goals": [{"text": "All", "when": [["{tree.train.accuracy}", ">=", 1]]}], "done": "SECRET"},
        },
    ],
}


def saved(lab, name, within=None):
    with lab.page.expect_download() as download:
        lab.press(name, within)
    return download.value.path().read_text(encoding="utf-8-sig")


def sign_in(lab, student, name=""):
    type_in(lab.page.locator("#sign-in"), {"Student id": student, "Name (optional)": name})
    lab.press("Start")
    expect(lab.page.locator(".homework-bar")).to_contain_text(student.strip())
    return Student(lab).settle()


def handed_in(lab):
    file = json.loads(saved(lab, "Hand in"))
    lab.press("Back to the homework")
    return file


def drop_files(lab, files):
    texts = {name: file if isinstance(file, str) else json.dumps(file) for name, file in files.items()}
    transfer = lab.page.evaluate_handle(
        """(texts) => {
            const transfer = new DataTransfer();
            for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
            return transfer;
        }""",
        texts,
    )
    lab.page.dispatch_event("#marking", "drop", {"dataTransfer": transfer})


def marks(lab, news):
    """The rows of the CSV by student, once the view says this."""
    expect(lab.page.locator("#marking .news")).to_contain_text(news)
    return {row[0]: row[1:] for row in csv.reader(saved(lab, "Save as CSV").splitlines())}


def forged(file, change):
    """The file with its challenge's entry changed by hand."""
    file = copy.deepcopy(file)
    change(file["steps"][3], file["steps"][3]["scene"])
    return file


def test_homework_from_handout_to_marks(lab, new_lab):
    editor = open_editor(lab)
    choose_file(lab.page, "Edit a file", json.dumps(OWN_COPY))
    expect(editor.locator("li")).to_have_count(4)
    handout, own_copy = saved(lab, "Save as a file"), json.loads(saved(lab, "Save your copy"))
    for secret in "SECRET", '"right"', '"answer"', '"reveal"', '"max_depth":7':
        assert secret not in handout
    lab.press("Copy a link")
    link = editor.get_by_label("Link", exact=True).input_value()

    # Two students at one computer.
    desk = new_lab(link)
    ada = sign_in(desk, "ab 12", "=Ada()")
    desk.press("Two")
    expect(ada.pane.locator(".feedback")).to_have_text("")
    expect(desk.page.get_by_role("button", name="Explore this scene")).to_be_visible()
    hers = ada.go(2).pane.locator(".figure").inner_text()
    her_points = [(point["x"], point["y"]) for point in desk.points]
    train = [point for point in desk.points if not point["test"]]
    X, y = np.array([[point["x"], point["y"]] for point in train]), [point["label"] for point in train]
    assert hers == f"{100 * DecisionTreeClassifier(max_depth=1).fit(X, y).score(X, y):.1f}".removesuffix(".0") + "%"
    ada.pane.get_by_label("Well?").fill(hers.replace(".", ",").removesuffix("%"))
    ada.go(3).pane.get_by_label("Why?").fill(HOSTILE)
    desk.page.reload()
    expect(ada.arrive(3).pane.get_by_label("Why?")).to_have_value(HOSTILE)
    assert ada.go(4).set("max_depth", 12).solved
    assert serious_faults(desk, "#lesson") == []

    desk.page.goto(link)
    bo = sign_in(desk, "cd34").arrive(1)
    expect(bo.pane.locator("[aria-pressed=true]")).to_have_count(0)
    desk.press("One")
    bo.go(2).pane.get_by_label("Well?").fill("12%")
    assert [(point["x"], point["y"]) for point in desk.points] != her_points
    assert not bo.go(4).set("max_depth", 2).solved
    his_file = json.loads(saved(desk, "Hand in"))
    expect(desk.page.locator("#receipt li span")).to_have_text(
        ["In the file", "In the file", "Not answered", "Challenge not solved"]
    )
    desk.press("Remove my work from this computer").press("Remove it for good")
    assert "CD34" not in desk.page.evaluate("JSON.stringify(localStorage)").upper()

    desk.page.goto(link)
    assert sign_in(desk, " AB12 ").go(4).solved
    assert [(point["x"], point["y"]) for point in desk.points] == her_points
    her_file = handed_in(desk)

    lab.press("Mark")
    view = lab.page.locator("#marking")
    earlier = forged(her_file, lambda entry, _: entry.update(scene=None)) | {"student": "Ab12", "saved": "2020-01-01"}
    files = {
        "ada.json": her_file,
        "bo.json": his_file,
        "again.json": his_file,
        "earlier.json": earlier,
        "cut.json": json.dumps(her_file)[:500],
        "essay.pdf": "%PDF",
        "other.json": her_file | {"homework": {"id": "week-2", "title": "Week 2"}},
        "copied.json": her_file | {"student": "-1+1", "name": ""},
        "handout.json": handout,
        "key.json": own_copy | {"steps": own_copy["steps"][:1]},
        "own.json": own_copy,
    }
    drop_files(lab, files)
    rows = marks(lab, "3 students · 2 answers for you to mark · 7 files set aside")
    assert rows["Student"][1:6] == [
        "1. Pick (of 1)",
        "2. Read (of 2)",
        "3. Explain (of 3)",
        "4. Fit (of 4)",
        "Total (of 10)",
    ]
    assert rows["AB12"] == ["'=Ada()", "1.0", "2.0", "", "4.0", "", "Step 3: Still to mark."]
    assert rows["cd34"] == ["", "0.0", "0.0", "0.0", "0.0", "0.0", ""]
    assert rows["'-1+1"][4] == "0.0"
    assert "not those that this student's id is given" in rows["'-1+1"][6]
    causes = {
        "again.json": "duplicate",
        "earlier.json": "handed in twice",
        "cut.json": "damaged",
        "essay.pdf": "not a file that Hand in saved",
        "other.json": "another homework, “Week 2”",
        "handout.json": "holds no answers",
        "key.json": "drop it alone",
    }
    for name, cause in causes.items():
        expect(view.locator(".aside li").filter(has=lab.page.get_by_text(name, exact=True))).to_contain_text(cause)

    lab.press("Start marking")
    expect(view.locator("blockquote")).to_have_text(HOSTILE)
    lab.page.keyboard.type("12\n")
    expect(view).to_contain_text("A mark is a number from 0 to 3.")
    view.get_by_label("Your mark").fill("0")
    lab.page.keyboard.type("\n2,5")
    assert serious_faults(lab, "#marking") == []
    view.locator("tr", has_text="AB12").get_by_role("button").last.click()
    lab.press("Open this student's scene")
    Student(lab).arrive(1)
    assert [(point["x"], point["y"]) for point in lab.points] == her_points
    assert lab.reply("tree")["metrics"]["train"]["accuracy"] == 1
    lab.press("Back to marking")

    lab.page.reload()
    expect(view).to_be_visible()
    drop_files(lab, {"ada.json": her_file, "bo.json": his_file})  # The draft is found by itself.
    assert marks(lab, "2 students")["AB12"][1:6] == ["1.0", "2.0", "2.5", "4.0", "9.5"]

    # The lecturer moves a step, turns the choices round, and makes the challenge another.
    pick, read, explain, fit = own_copy["steps"]
    pick["question"]["choices"].reverse()
    fit["challenge"]["goals"][0]["when"].append(["{tree.params.max_depth}", "<=", 11, 0])
    drop_files(lab, {"new.json": own_copy | {"steps": [read, pick, explain, fit]}})
    assert marks(lab, "2 students · 2 answers for you")["AB12"][1:6] == ["2.0", "1.0", "2.5", "", ""]
    lab.press("Start marking")
    expect(view).to_contain_text("The step has changed since this student got it.")
    lab.press("Mark all such files against my copy")
    assert marks(lab, "2 students")["AB12"][5] == "5.5"
    assert lab.page.evaluate("window.hacked") is None


def test_a_homework_that_hides_test_points_offers_no_way_round(lab):
    """The first step has the same points, so exploring it would give the second one's test scores too."""
    steps = [OWN_COPY["steps"][0], OWN_COPY["steps"][3] | {"scene": MOONS | {"hide_test": True}, "personal": False}]
    editor = open_editor(lab)
    choose_file(lab.page, "Edit a file", json.dumps(OWN_COPY | {"steps": steps}))
    expect(editor.locator("li")).to_have_count(2)
    lab.press("Copy a link")
    lab.page.goto(editor.get_by_label("Link", exact=True).input_value())
    student = sign_in(lab, "ab12")
    assert not editor.is_visible()
    for step, has_test_score in (1, True), (2, False):
        student.go(step)
        assert ("test" in lab.panel("tree").text_content()) == has_test_score
        assert not lab.page.get_by_role("button", name="Explore this scene").is_visible()


def test_a_file_edited_by_hand_earns_nothing(lab):
    points = {"x": [0, 1, 2, 3, 4], "y": [0, 0, 0, 0, 0], "label": [0, 1, 1, 0, 1], "test": [False] * 5}
    scene = {"classes": ["A", "B"], "points": points, "panels": [{"model": "tree", "params": {"max_depth": 1}}]}
    goal = {"text": "All", "when": [["{tree.train.accuracy}", ">=", 1]]}
    step = {"id": "s", "title": "Move", "scene": scene, "tools": ["move"], "challenge": {"goals": [goal]}}
    own_copy = OWN_COPY | {"steps": [step]}
    edition = lab.js(
        """(await import("/js/lessons/homework/handout.js"))
            .editionOf((await import("/js/lessons/format.js")).readLesson(arg).steps[0])""",
        own_copy,
    )
    deep = {"model": "tree", "params": {"max_depth": 5}}

    def moved(**columns):
        return {"points": points | columns}

    solved = moved(x=[0, 1, 2, -1, 4])
    cases = {
        "honest": (solved, None, ""),
        "claims": ({"passed": True, "marks": 1}, None, ""),
        "deeper": ({"panels": [deep]}, None, "has to stay as it was"),
        "suits": ({"panels": [{"model": "tree"}], "source": {"suits": {"max_depth": 5}}}, None, "has to stay"),
        "twin": ({"panels": [deep | {"id": 2}, scene["panels"][0] | {"id": 1}]}, None, ""),
        "model": ({"panels": [{"model": "knn"}]}, None, "has to stay on the wall"),
        "seed": (solved | {"panels": [scene["panels"][0] | {"seed": 3}]}, None, "random start"),
        "relabelled": (moved(label=[0, 1, 1, 1, 1]), None, "No points may be added"),
        "held out": (moved(test=[False, False, False, True, False]), None, "test points"),
        "cloned": (moved(label=[0, 1, 1, 1, 1]), [0, 1, 2, 2, 4], "No points may be added"),
        "damaged": (moved(x="none"), None, "points.x should be a list"),
    }

    def file(student, change, origins):
        entry = {"id": "s", "edition": edition, "scene": scene | change, "origins": origins or [0, 1, 2, 3, 4]}
        entry["scene"] |= {"format": "boundarylab-scene", "version": 1}
        cover = {"format": "boundarylab-hand-in", "version": 1, "homework": {"id": "week-3", "title": "Week 3"}}
        return cover | {"student": student, "saved": "2030-01-01", "steps": [entry]}

    lab.page.locator("#lessons-button").click()
    lab.press("Mark homework")
    drop_files(lab, {name: file(name, *case[:2]) for name, case in cases.items()} | {"own.json": own_copy})
    rows = marks(lab, f"{len(cases)} students")
    for name, (*_, note) in cases.items():
        assert rows[name][1] == ("1.0" if name == "honest" else "0.0"), name
        assert note in rows[name][3], name
    lab.press("Clear the files").press("Close")


def test_nobody_loses_marks_to_their_points_or_to_a_failed_fit(lab):
    """Four leaves fit 90% of some students' points and not of others'."""
    goals = [{"text": "Fit", "when": [["{tree.train.accuracy}", ">=", 0.9], ["{tree.n_leaves}", "=", 4]]}]
    step = {"id": "s", "title": "Fit", "scene": MOONS, "personal": True, "controls": ["tree.max_depth"]}
    own_copy = OWN_COPY | {"steps": [step | {"challenge": {"goals": goals}}]}
    students = [f"s{i}" for i in range(8)]
    edition, sets = lab.js(
        """await Promise.all(["format", "homework/handout", "homework/student", "scenes"]
            .map((name) => import(`/js/lessons/${name}.js`)))
            .then(async ([{ readLesson }, { editionOf }, { stepFor }, { sceneFrom }]) => {
                const [step] = readLesson(arg.copy).steps;
                const own = arg.students.map((id) => sceneFrom(stepFor(step, "week-3", id).scene));
                return [editionOf(step), (await Promise.all(own)).map(({ points }) => points)];
            })""",
        {"copy": own_copy, "students": students},
    )

    def is_solvable(points):
        X, y = zip(*(([p["x"], p["y"]], p["label"]) for p in points if not p["test"]), strict=True)
        trees = [DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y) for depth in range(1, 9)]
        return any(tree.score(X, y) >= 0.9 and tree.get_n_leaves() == 4 for tree in trees)

    expected = ["0.0" if is_solvable(points) else "" for points in sets]
    assert set(expected) == {"0.0", ""}
    cover = {"format": "boundarylab-hand-in", "version": 1, "homework": {"id": "week-3", "title": "Week 3"}}
    cover |= {"saved": "2030-01-01", "steps": [{"id": "s", "edition": edition}]}
    lab.page.locator("#lessons-button").click()
    lab.press("Mark homework")
    drop_files(lab, {student: cover | {"student": student} for student in students} | {"own.json": own_copy})
    rows = marks(lab, "8 students")
    assert [rows[student][1] for student in students] == expected
    lab.press("Start marking")
    expect(lab.page.locator("#marking .detail")).to_contain_text("may have no solution on this student's points")

    lab.press("Clear the files")
    lab.page.route("**/api/fit/tree", lambda route: route.fulfill(status=500))
    drop_files(lab, {"a.json": cover | {"student": students[expected.index("0.0")]}, "own.json": own_copy})
    lab.press("Start marking")
    expect(lab.page.locator("#marking .detail")).to_contain_text("The models gave no figure for a goal.")
    lab.page.unroute("**/api/fit/tree")
    lab.press("Clear the files").press("Close")


@pytest.mark.parametrize("tools", [[], ["point"]])
def test_the_editor_refuses_a_challenge_that_some_students_meet_at_the_start(lab, tools):
    """A stump gets about 80% of the moons right, and over 88% of some students' few points."""
    goals = [{"text": "Fit", "when": [["{tree.train.accuracy}", ">=", 0.88]]}]
    step = {"id": "s", "title": "Fit", "scene": MOONS, "personal": True, "controls": ["tree.max_depth"]}
    refusal = lab.js(
        """await Promise.all(["draft", "vetting"].map((name) => import(`/js/lessons/editor/${name}.js`)))
            .then(([{ draftFrom }, { vetted }]) => vetted(draftFrom(arg), () => {}, new AbortController().signal))
            .then(() => "", (fault) => fault.message)""",
        OWN_COPY | {"steps": [step | {"tools": tools, "challenge": {"goals": goals}}]},
    )
    assert refusal.startswith("Step 1: On some students' points the challenge is met at the start.")


def test_numbers_are_read_as_people_type_them_and_judged_as_displayed(lab):
    facts = {"tree": {"train": {"accuracy": 0.86533}, "inertia": 1234.56}}
    share, large = "{tree.train.accuracy}", "{tree.inertia}"
    right = [(share, 0, typed) for typed in ("86.5%", "86,5 %", "86.5", "0,865", ".8653", "８６.５")]
    right += [(share, 0.01, "87.5%"), (large, 0, "1235"), (large, 0, "1,234.6"), (-2, 0.5, "−2,5")]
    wrong = [
        (share, 0, "87%"),
        (share, 0, "0.865%"),
        (share, 0.01, "87.6"),
        (large, 1, "1,235"),
        (0, 0, ""),
        (16, 0, "0x10"),
    ]
    verdicts = lab.js(
        """await import("/js/lessons/answers.js").then(({ isRightNumber }) =>
            arg.cases.map(([answer, tolerance, typed]) => isRightNumber({ answer, tolerance }, typed, arg.facts)))""",
        {"facts": facts, "cases": right + wrong},
    )
    assert [case for case, verdict in zip(right + wrong, verdicts, strict=True) if verdict] == right


def test_a_homework_is_set_without_json(lab):
    editor = open_editor(lab.load("Moons").set("tree", "max_depth", 1))
    editor.get_by_text("Homework, to hand in").click()
    add_step(lab, editor, "Count")
    editor.get_by_text("Each student gets other points").click()
    editor.get_by_text("Ask a question").click()
    editor.get_by_label("Answered with").select_option("A number")
    type_in(editor, {"Question": "How many leaves?", "Marks": "2,5", "Tolerance (0.5, 2%)": "a bit"})
    editor.get_by_label("Right answer").select_option("{1.n_leaves}")
    lab.press("Save as a file")
    expect(editor.locator(".news")).to_contain_text("Step 1: The tolerance should be a number.")
    editor.get_by_label("Right answer").select_option("{1.train.accuracy}")
    type_in(editor, {"Tolerance (0.5, 2%)": "2%"})
    assert json.loads(saved(lab, "Save your copy"))["steps"][0]["question"]["tolerance"] == 0.02
    editor.get_by_label("Right answer").select_option("{1.n_leaves}")
    lab.press("Save as a file")
    expect(editor.locator(".news")).to_contain_text("The figure is no share")
    type_in(editor, {"Tolerance (0.5, 2%)": ""})
    lab.press("Close").set("tree", "max_depth", 2).press("Edit lesson")
    lab.press("Read the answer at the settings now on the page")
    [step] = json.loads(saved(lab, "Save as a file"))["steps"]
    assert (step["scene"]["recipe"]["id"], step["marks"], step["personal"]) == ("moons", 2.5, True)
    assert "points" not in step["scene"]

    lab.press("Preview")
    pane = Student(lab).arrive(1).pane
    X, y = zip(*(([p["x"], p["y"]], p["label"]) for p in lab.points if not p["test"]), strict=True)
    n_leaves = DecisionTreeClassifier(max_depth=2).fit(X, y).get_n_leaves()  # Each new homework has other points.
    pane.get_by_label("How many leaves?").fill(str(n_leaves))
    assert lab.reply("tree")["summary"]["n_leaves"] == 2
    file = handed_in(lab)
    lab.press("Back to the editor").press("Mark")
    drop_files(lab, {"a.json": file})
    assert marks(lab, "1 student")["Preview"][1] == "2.5"
    lab.press("Clear the files").press("Close")

"""What the lessons tell a student to try works, and not only on the very number that they give."""

import itertools
import json
import re
from pathlib import Path

import pytest

from tests.browser.test_lessons import INDEX, read

_JUDGE = (Path(__file__).parent / "lesson_tries.js").read_text(encoding="utf-8").strip().rstrip(";")


def settings(panel, **values):
    """A try for each combination of these values."""
    return [{"params": {panel: dict(zip(values, one, strict=True))}} for one in itertools.product(*values.values())]


def stumps(*places):
    return {"params": {"adaboost": {"stumps": [dict(zip(STUMP, place, strict=True)) for place in places]}}}


def starts(*places):
    return {"params": {"kmeans": {"init": places}}}


STUMP = ("round", "axis", "threshold", "below", "above")

# For each challenge, the words of its hint that say what to do, and ways of doing that, to either side of any number.
HINTS = {
    "animals": ("Choose the goat", [{"add": [[x, y, 4]]} for x, y in [(1, 1), (1, 2), (0.5, 0.5), (-0.3, 2.3)]]),
    "splits": (
        "along the same line, changing class at every point, until there are four",
        [
            {"add": [[a, a / 2 + off, 0], [b, b / 2 - off, 1]]}
            for a, b, off in [(0, 1.5, 0), (-1, 0, 0.1), (1, 3.5, -0.3)]
        ],
    ),
    "depth": ("four sides", settings("tree", max_depth=[4, 5])),
    "pruning": ("α near 0.02", settings("tree", ccp_alpha=[0.01, 0.012, 0.015, 0.02, 0.025, 0.03, 0.04])),
    "lines": (
        "the last two or three points to the bottom",
        [{"move": [[row, 0.7 * row - 3.15, y] for row in range(10 - n, 10)]} for n in (2, 3) for y in (-2, -2.5, -3)],
    ),
    "averaging": (
        "Use both",
        settings("forest", bootstrap=[True], max_features=["sqrt"], n_estimators=[10, 12, 15, 20]),
    ),
    "boosting": ("box in the core", settings("forest", max_depth=[4, 5], n_estimators=[15, 30, 60])),
    "adaboost": ("all of them on the + side", [stumps((3, "y", y, "+", "−")) for y in (0.55, 0.75, 0.95)]),
    "residuals": (
        "both axes, and add the whole of it: a learning rate near 1",
        settings("gradient_boosting", max_depth=[2], learning_rate=[0.7, 0.8, 0.9, 1, 1.2, 1.5, 2]),
    ),
    "margins": (
        "a point without a ring, and keep it behind its own dashed line",
        [{"move": [move]} for move in [(13, 1.5, -2.6), (12, 3.5, 2), (3, -1, 2.6), (5, -3.5, -2)]],
    ),
    "kernels": (
        "γ near 1. A C of 10 or more",
        settings("svm", kernel=["rbf"], gamma=[0.5, 0.7, 1, 1.5], C=[10, 1000]),
    ),
    "classes": (
        "γ near 0.5, so that the outline parts in two. Then raise ν to about 0.08",
        settings("svm", kernel=["rbf"], gamma=[0.3, 0.5, 0.7, 1], nu=[0.07, 0.08, 0.1]),
    ),
    "curves": ("α near 0.006", settings("lasso", alpha=[0.003, 0.004, 0.005, 0.006, 0.007, 0.008, 0.009, 0.01, 0.012])),
    "networks": (
        "a rate near 0.05. One that settles too high means too few neurons: try one layer of 8",
        settings("mlp", hidden_layer_sizes=[[8]], learning_rate_init=[0.025, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1]),
    ),
    "kmeans": (
        "two handles inside the clump on the left, one above the other",
        [
            starts([x, y], [x, -y], third)
            for x, y in [(-2.4, 0.6), (-2, 0.2), (-2.8, 0.9)]
            for third in ([0.8, -2], [0.8, 2], [2, 0])
        ],
    ),
    "clusters": (
        "Standardise the axes, and count the groups",
        settings("kmeans", standardize=[True], n_clusters=[4], metric=["euclidean", "manhattan"]),
    ),
    "shapes": ("near 0.5", settings("dbscan", eps=[0.4, 0.5, 0.6], min_samples=[3, 5])),
    "accuracy": ("near 0.1", [{"look": {"threshold": at}} for at in (0.07, 0.08, 0.1, 0.12, 0.14)]),
    "choosing": ("α near 0.02", settings("tree", ccp_alpha=[0.007, 0.01, 0.02, 0.03, 0.05])),
}

# What a step's words promise of a setting: the lesson, the step, the try, and a condition.
PROMISES = [
    ("averaging", 4, settings("forest", n_estimators=[30]), ["{forest.test.r2}", ">", "{start.forest.test.r2}"]),
    ("boosting", 3, settings("adaboost", n_estimators=[30]), ["{adaboost.cv.r2}", ">", "{start.adaboost.cv.r2}", 0.05]),
    ("curves", 1, settings("linear", degree=[5]), ["{linear.train.r2}", ">", 0.85]),
    ("curves", 4, settings("ridge", alpha=[0.01]), ["{ridge.train.r2}", ">", 0.9]),
    ("curves", 4, settings("ridge", alpha=[10]), ["{ridge.train.r2}", "<", 0.5]),
    ("networks", 2, settings("mlp", learning_rate_init=[0.5]), ["{mlp.steps.8.loss}", "<", 0.06]),
    ("networks", 2, settings("mlp", learning_rate_init=[2]), ["{mlp.steps.3.loss}", ">", "{mlp.steps.0.loss}"]),
    ("networks", 2, settings("mlp", learning_rate_init=[0.01]), ["{mlp.train.r2}", "<", 0.7]),
    ("networks", 3, settings("mlp", hidden_layer_sizes=[[2]]), ["{mlp.train.accuracy}", "<", 0.92]),
    ("networks", 4, settings("mlp", activation=["relu"]), ["{mlp.train.accuracy}", ">", 0.98]),
    ("networks", 5, settings("mlp", alpha=[1]), ["{mlp.test.accuracy}", ">", "{start.mlp.test.accuracy}"]),
    ("shapes", 2, settings("dbscan", eps=[1]), ["{dbscan.n_clusters}", "=", 1]),
    ("shapes", 2, settings("dbscan", eps=[0.45, 0.53]), ["{dbscan.n_clusters}", "=", 2]),
    ("shapes", 3, settings("2", covariance_type=["diag", "spherical"]), ["{2.train.adjusted_rand_index}", "<", 0.4]),
    ("shapes", 5, settings("1", n_clusters=[3]), ["{1.train.adjusted_rand_index}", "=", 1]),
    ("shapes", 6, settings("1", linkage=["complete"]), ["{1.train.adjusted_rand_index}", "<", 0.2]),
]


def judged(lab, lesson, tries, index=-1):
    return lab.page.evaluate(_JUDGE, [lesson, index, tries])


def with_challenge(lesson, number, *goals):
    lesson["steps"][number - 1]["challenge"] = {"goals": [{"text": text, "when": [when]} for text, when in goals]}
    return lesson


@pytest.mark.parametrize("name", [listing["id"] for listing in INDEX])
def test_following_a_hint_solves_its_challenge_with_room_to_spare(lab, name):
    lesson = read(name)
    (challenge,) = (step["challenge"] for step in lesson["steps"] if "challenge" in step)
    words, tries = HINTS[name]
    assert words in challenge["hint"]
    untouched, *verdicts = judged(lab, lesson, [{}, *tries])
    assert (untouched["passed"], untouched["foul"]) == (False, None)
    assert [(one, verdict) for one, verdict in zip(tries, verdicts, strict=True) if not verdict["passed"]] == []


def test_a_setting_does_what_the_words_promise(lab):
    broken = []
    for name, number, tries, condition in PROMISES:
        lesson = with_challenge(read(name), number, (condition[0], condition))
        broken += [(name, number, one["goals"]) for one in judged(lab, lesson, tries, number - 1) if not one["met"][0]]
    assert broken == []


@pytest.mark.parametrize("name", [listing["id"] for listing in INDEX])
def test_no_lesson_has_a_student_tune_on_the_test_score(name):
    scene = {}
    for step in read(name)["steps"]:
        scene = step.get("scene", scene) | step.get("change", {})
        challenge = step.get("challenge", {})
        if scene.get("look") and scene["look"].get("part") == "train":
            assert scene.get("hide_test"), f"{step['title']} offers the threshold"
        if challenge or step.get("controls"):
            live = json.dumps([step["text"], challenge | {"done": ""}])
            assert not re.search(r"\{\w+\.test\.", live), step["title"]
        if challenge and scene.get("recipe", {}).get("test_share"):
            assert scene.get("hide_test"), step["title"]


@pytest.mark.parametrize("name", [listing["id"] for listing in INDEX])
def test_an_answers_feedback_stays_true_when_the_student_goes_on_to_try_things(name):
    scene = {}
    for step in read(name)["steps"]:
        question = step.get("question", {})
        scene = step.get("scene", scene) | step.get("change", {}) | question.get("reveal", {})
        if step.get("controls") or (scene.get("look") or {}).get("topic") in {"scores", "coefficients"}:
            for choice in question.get("choices", []):
                assert not re.search(r"\{(?!start\.)", choice["feedback"]), step["title"]


def test_any_animals_that_need_five_leaves_will_do_and_a_refusal_says_why(lab):
    five, four, twins = judged(
        lab, read("animals"), [{"add": [[1, 2, 0], [1, 1, 1]]}, {"add": [[1, 1, 1]]}, {"add": [[0, 0, 4]]}]
    )
    assert (five["passed"], four["passed"], twins["passed"]) == (True, False, False)
    assert "share one place" in twins["foul"]

    both, neither = judged(
        lab,
        read("adaboost"),
        [stumps((1, "x", -0.3, "+", "−"), (3, "y", 0.75, "+", "−")), {"params": {"adaboost": {"stumps": None}}}],
    )
    assert both["foul"].startswith("Only the third stump may be moved.")
    assert neither["foul"].startswith("The third stump is yours to place")
    (random,) = judged(lab, read("kmeans"), settings("kmeans", init=["random"]))
    assert random["foul"].startswith("The centres are yours to place")


def test_a_goal_is_judged_on_the_figure_as_it_is_displayed(lab):
    """A stump gets two of these three points right."""
    scene = {"points": {"x": [0, 1, 2], "y": [0, 0, 0], "label": [0, 1, 0]}}
    scene["panels"] = [{"model": "tree", "params": {"max_depth": 1}}]
    lesson = {
        "format": "boundarylab-lesson",
        "version": 1,
        "title": "Thirds",
        "steps": [{"title": "A", "scene": scene}],
    }
    accuracy, gini = "{tree.train.accuracy}", "{tree.steps.0.impurity}"
    goals = [
        (accuracy, [accuracy, ">=", 0.667]),
        (accuracy, [accuracy, "<", 0.667]),
        (accuracy, [accuracy, ">=", 0.567, 0.1]),
        ("{tree.steps.0.impurity:1}", [gini, "<=", 0.4]),
        (gini, [gini, "<=", 0.4]),
        (gini, [gini, "=", 0.44444, 0.00001]),
    ]
    (verdict,) = judged(lab, with_challenge(lesson, 1, *goals), [{}])
    assert verdict["goals"] == ["66.7%"] * 3 + ["0.4", "0.444", "0.444"]
    assert verdict["met"] == [True, False, True, True, False, True]


def test_hidden_test_points_change_no_figure_and_cross_validation_is_the_servers(lab, server):
    lesson = read("averaging")
    step = lesson["steps"][-1]
    step["text"] = "{forest.train.accuracy} {forest.cv.accuracy} {forest.test.accuracy}"
    tries = settings("forest", bootstrap=[True], max_features=["sqrt"])
    (hidden,) = judged(lab, lesson, tries)
    step["scene"]["hide_test"] = False
    assert judged(lab, lesson, tries)[0]["text"] == hidden["text"]

    recipe = step["scene"]["recipe"]
    points = server.client.post(f"/api/samples/{recipe.pop('id')}", json=recipe).json()["points"]
    body = {"points": points, "panel": {"model": "forest", "params": {"n_estimators": 10}}}
    row = server.client.post("/api/compare/score", json=body).json()
    shown = [float(figure.rstrip("%")) / 100 for figure in hidden["text"].split()]
    assert shown == pytest.approx([row["train"], row["mean"], row["test"]], abs=0.00051)

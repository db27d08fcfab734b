import json
import math

import numpy as np
import pytest

from boundarylab.boundaries import votes
from boundarylab.catalog.adaboost.params import BoostClassifierParams
from boundarylab.catalog.params import controls
from boundarylab.limits import RefusalError
from tests.helpers import blocks_of, fit, marks_of, points, sample, xy_of

EIGHT = points([-1, -0.5, 0, 0.5, 1, 1, 0, 0], [0, 0.5, 1, 1, 0, -1, -1, 0], "++−−++−−")
BY_HAND = {"round": 3, "axis": "y", "threshold": 0.25, "below": "+", "above": "−"}


def figures(reply):
    return [step[key] for step in reply["steps"] for key in ("error", "alpha", "z")]


def wrong(reply):
    return [i + 1 for i, label in enumerate(EIGHT["label"]) if reply["predictions"][i] != label]


@pytest.mark.parametrize("criterion", ["gini", "misclassification"])
def test_the_eight_point_example(criterion):
    reply = fit("adaboost", EIGHT, {"n_estimators": 3, "criterion": criterion})
    assert figures(reply) == pytest.approx([0.25, 0.5493, 0.866, 1 / 6, 0.8047, 0.7454, 0.1, 1.0986, 0.6], abs=1e-4)
    for step, question in zip(reply["steps"], ["x ≤ −0.25", "x ≤ 0.75", "y ≤ 0.75"], strict=True):
        assert question in step["caption"]
    assert wrong(reply) == []


def test_the_eight_points_with_a_third_stump_chosen_by_hand():
    reply = fit("adaboost", EIGHT, {"n_estimators": 3, "stumps": [BY_HAND]})
    assert figures(reply)[6:] == pytest.approx([0.35, 0.3095, 0.9539], abs=1e-4)
    assert wrong(reply) == [2]


def test_a_stump_worse_than_chance_counts_against_its_own_answer():
    flipped = BY_HAND | {"below": "−", "above": "+"}
    reply = fit("adaboost", EIGHT, {"n_estimators": 3, "stumps": [flipped]})
    assert figures(reply)[6:8] == pytest.approx([0.65, -0.3095], abs=1e-4)
    assert wrong(reply) == [2]


def test_a_stump_for_a_class_that_is_gone_is_refused():
    with pytest.raises(RefusalError, match="predicts z"):
        fit("adaboost", EIGHT, {"stumps": [BY_HAND | {"below": "z"}]})


def test_the_table_of_weights_and_signed_sums():
    reply = fit("adaboost", EIGHT, {"n_estimators": 3}, explain={"topic": "weights"})
    table = blocks_of(reply, "table")[0]
    column = {
        name: [row["cells"][i].removeprefix("✗ ") for row in table["rows"]] for i, name in enumerate(table["columns"])
    }
    assert column["Round 2"] == ["0.0833"] * 4 + ["0.25"] * 2 + ["0.0833"] * 2
    assert column["Round 3"] == ["0.25", "0.25", "0.05", "0.05", "0.15", "0.15", "0.05", "0.05"]
    assert column["Σ α·h"] == ["0.843", "0.843", "−2.45", "−2.45", "1.35", "1.35", "−0.255", "−0.255"]
    assert column["Point"] == marks_of(reply, "numbers")[0]["text"] == list("12345678")
    assert [row["points"] for row in table["rows"]] == [[i] for i in range(8)]


@pytest.mark.parametrize("name", ["moons", "blobs"])
def test_training_error_stays_under_the_product_of_the_zs(name):
    data = sample(name, noise=0.8)
    reply = fit("adaboost", data, explain={"topic": "rounds"})
    error, bound = (np.array(series["y"]) for series in blocks_of(reply, "chart")[0]["series"])
    assert (error <= bound).all()
    assert ("up to 100%" in blocks_of(reply, "chart")[0]["series"][1]["name"]) == (name == "blobs")
    assert bound[-1] == pytest.approx(min(math.prod(step["z"] for step in reply["steps"]), 1))
    assert error[6] == pytest.approx(1 - fit("adaboost", data, at_step=6)["metrics"]["train"]["accuracy"])


@pytest.mark.parametrize("rate", [3, 10])
def test_a_high_learning_rate_keeps_every_figure_finite(rate):
    reply = fit("adaboost", points(range(6), [0] * 6, "aababb"), {"learning_rate": rate, "n_estimators": 500})
    assert None not in figures(reply)


@pytest.mark.parametrize(
    ("data", "task", "n_steps", "reason"),
    [
        (points([0, 1, 0, 1], [0, 1, 1, 0], "aabb"), "classification", 0, "better than chance"),
        (points([0, 1], [0, 1], "ab"), "classification", 1, "no mistake"),
        (points(range(4), [7] * 4), "regression", 1, "no mistake"),
    ],
)
def test_adaboost_stops_and_says_why(data, task, n_steps, reason):
    reply = fit("adaboost", data, task=task)
    assert (len(reply["steps"]), reply["stop"]["converged"]) == (n_steps, True)
    assert reason in reply["stop"]["reason"]


def test_a_perfect_learner_in_a_later_round_has_the_last_word():
    poor = [{"round": r, "axis": "x", "threshold": 0.5, "below": "a", "above": "b"} for r in (1, 2)]
    reply = fit("adaboost", points(range(20), [0] * 20, "aa" + "b" * 18), {"stumps": poor})
    assert (len(reply["steps"]), reply["metrics"]["train"]["accuracy"]) == (3, 1)


def test_the_out_of_bag_score_counts_only_points_that_were_left_out():
    x = [*range(10), *range(100, 110)]
    data = points(x, x, "a" * 10 + "b" * 10)
    assert fit("forest", data, {"n_estimators": 1})["summary"]["oob_score"] == 1
    assert fit("forest", data, {"bootstrap": False})["summary"]["oob_score"] is None
    assert fit("forest", points([0], [0], "a"))["summary"]["oob_score"] is None


def test_a_share_of_the_rows_without_the_bootstrap_is_refused():
    with pytest.raises(RefusalError, match="max_samples: A smaller sample needs bootstrap"):
        fit("forest", sample(), {"bootstrap": False, "max_samples": 0.5})


def test_a_chosen_tree_shows_its_own_sample():
    reply = fit("forest", sample(), {"max_samples": 0.5}, explain={"topic": "trees", "member": 13})
    styles = marks_of(reply, "dress")[0]
    root = blocks_of(reply, "diagram")[0]["nodes"][0]
    drawn = np.square(styles["scale"]) * (1 - np.array(styles["hollow"]))
    assert drawn.sum() == pytest.approx(60, abs=0.01)
    assert (sum(root["counts"]), root["points"]) == (60, np.count_nonzero(drawn))
    assert f"on {root['points']} of" in reply["steps"][13]["caption"]


@pytest.mark.parametrize("model", ["forest", "adaboost"])
def test_scrubbing_back_and_forth_gives_the_pictures_of_shorter_runs(model, monkeypatch):
    monkeypatch.setattr(votes, "_NODES_WORTH_SPARING", 0)
    data = sample("blobs", noise=0.9)
    for step in (30, 24, 25, 40, 2):
        scrubbed, fresh = fit(model, data, at_step=step), fit(model, data, {"n_estimators": step + 1})
        assert marks_of(scrubbed, "lines", "boundary") == marks_of(fresh, "lines", "boundary")
        assert scrubbed["predictions"] == fresh["predictions"]


def test_a_reply_stays_light_however_many_trees():
    assert len(json.dumps(fit("forest", sample(n=2000, noise=1), {"n_estimators": 500}))) < 400_000


def test_the_page_starts_on_the_stump_of_least_weighted_error():
    data = points(range(1, 9), [6, 7, 1, 4, 2, 8, 3, 5], "ABBAABBA")
    starts = {control["name"]: control["start"] for control in controls(BoostClassifierParams)}
    assert fit("adaboost", data, starts)["steps"][2]["error"] == pytest.approx(0.2778, abs=1e-4)
    assert fit("adaboost", data)["steps"][2]["error"] == pytest.approx(1 / 3)  # As scikit-learn's, by Gini.


def test_a_stump_that_repeats_the_round_before_has_a_weight_of_zero():
    again = [BY_HAND | {"round": round} for round in (3, 4)]
    assert "ε = 0.5, so α = 0;" in fit("adaboost", EIGHT, {"n_estimators": 4, "stumps": again})["steps"][3]["caption"]


@pytest.mark.parametrize(
    ("model", "topic", "subject"), [("forest", "trees", "Tree"), ("adaboost", "rounds", "Learner")]
)
def test_why_answers_for_the_one_tree_on_show(model, topic, subject):
    data = sample(noise=0.8)
    params = {"n_estimators": 9, "max_depth": 2}
    differing = 0
    for place in xy_of(data)[:25].tolist():
        first_alone = fit(model, data, params | {"n_estimators": 1}, probe=place)["probe"]
        reply = fit(model, data, params, explain={"topic": topic, "member": 0}, probe=place)
        assert (reply["subject"], reply["probe"]["answer"]) == (f"{subject} 1 of 9", first_alone["answer"])
        assert reply["probe"]["lines"][0].endswith(("? Yes.", "? No."))
        differing += first_alone["answer"] != fit(model, data, params, probe=place)["probe"]["answer"]
    assert differing

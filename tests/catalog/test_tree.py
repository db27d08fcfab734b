import numpy as np
import pytest

from boundarylab.algorithms.run import Clock
from boundarylab.catalog.problem import Points
from boundarylab.catalog.tree import ENTRY
from boundarylab.evaluation.validation import cross_validate
from tests.helpers import blocks_of, fit, in_data_units, marks_of, points, sample, xy_of

STRIPES = points(range(6), [0] * 6, "aabbba")


@pytest.mark.parametrize(
    "x",
    [
        [1.7e9 + i for i in range(4)],
        [1e-8 * i for i in range(1, 5)],
        [0, 1 + 2**-52, 1 + 2**-51, 2],  # The midpoint of the middle two rounds up to the upper one.
    ],
)
def test_splits_need_no_absolute_gap(x):
    reply = fit("tree", points(x, [0] * 4, "aabb"))
    assert (reply["predictions"], reply["summary"]["n_leaves"]) == (list("aabb"), 2)


@pytest.mark.parametrize("criterion", ["squared_error", "absolute_error"])
@pytest.mark.parametrize("y", [[1e-9, 1e-9, 3e-9, 3e-9], [1e9, 1e9, 1e9 + 1, 1e9 + 1]])
def test_regression_splits_once_in_the_middle_whatever_the_units(y, criterion):
    reply = fit("tree", points(range(4), y), {"criterion": criterion}, task="regression")
    assert (reply["predictions"], reply["summary"]["n_leaves"]) == (y, 2)


def test_the_caption_works_out_the_gain():
    captions = [step["caption"] for step in fit("tree", STRIPES)["steps"]]
    assert captions[0] == "One leaf holds all 6 points and predicts a. Its Gini is 0.5."
    assert captions[1] == "Ask “x ≤ 1.5?” Gain in Gini: 0.5 − (2/6 × 0 + 4/6 × 0.375) = 0.25."


def test_a_question_keeps_the_digits_that_matter():
    assert "1700000001.5" in fit("tree", points([1.7e9 + i for i in range(4)], [0] * 4, "aabb"))["steps"][1]["caption"]


def test_a_question_about_named_ticks_uses_the_names():
    axes = {"x": {"name": "colour", "ticks": ["black", "brown", "green"]}}
    assert (
        "colour is black or brown?" in fit("tree", points(range(3), [0] * 3, "aab"), axes=axes)["steps"][1]["caption"]
    )


@pytest.mark.parametrize("pruning", [{"ccp_alpha": 0.02}, {"validation_share": 0.3}, {"min_leaf_size": 6}])
def test_pruning_is_told_as_steps_after_the_growing(pruning):
    data = sample(noise=0.8)
    steps = fit("tree", data, pruning)["steps"]
    titles = [step["title"] for step in steps]
    assert titles == ["Root", *["Split"] * titles.count("Split"), *["Prune"] * titles.count("Prune")]
    assert titles[-1] == "Prune"
    for i, step in enumerate(steps):
        assert fit("tree", data, pruning, at_step=i)["summary"]["n_leaves"] == step["n_leaves"]


def test_validation_points_come_from_the_training_points():
    data = sample(n=100) | {"test": [i >= 60 for i in range(100)]}
    reply = fit("tree", data, {"validation_share": 0.3})
    held = in_data_units(reply, marks_of(reply, "rings", "validation")[0]["at"])
    rows = np.abs(held[:, None] - np.column_stack([data["x"], data["y"]])).sum(axis=2).argmin(axis=1)
    assert len(rows) == 18
    assert rows.max() < 60


def test_a_click_on_the_path_gives_the_leaves_that_it_shows():
    data = sample(noise=0.8)
    chart = blocks_of(fit("tree", data, explain={"topic": "pruning"}), "chart")[0]
    leaves = [fit("tree", data, action["params"])["summary"]["n_leaves"] for action in chart["actions"]]
    assert leaves == chart["series"][0]["y"]
    assert (leaves[0], leaves[-1]) == (fit("tree", data)["summary"]["n_leaves"], 1)


def test_your_own_split_is_priced_beside_the_best():
    reply = fit("tree", STRIPES, explain={"topic": "splits", "node": 0, "cut": ["x", 4.2]})
    facts = {item["label"]: item["value"] for item in blocks_of(reply, "facts")[0]["items"]}
    assert facts == {"Your split": "x ≤ 4.2", "Your gain": "0.1", "Best": "0.25", "Of the best": "40%"}


def test_the_border_runs_only_between_different_classes():
    data = points([0, 0, 1, 1], [0, 1, 0, 1], "aaab")
    reply = fit("tree", data, view={"x": [-1, 2], "y": [-1, 2]})
    ends = in_data_units(reply, marks_of(reply, "lines", "boundary")[0]["path"]).reshape(-1, 3, 2)[:, :2]
    assert ends.round(3).tolist() == [[[0.5, 0.5], [0.5, 2]], [[0.5, 0.5], [2, 0.5]]]


def test_a_tree_thousands_of_levels_deep_is_fitted_and_shown_in_parts():
    data = points(range(4000), [0] * 4000, "ab" * 2000)
    reply = fit("tree", data, explain={"topic": "questions"}, probe=[3999, 0])
    assert (reply["summary"]["depth"], reply["metrics"]["train"]["accuracy"]) == (3999, 1)
    assert len(reply["probe"]["lines"]) < 20
    nodes = blocks_of(reply, "diagram")[0]["nodes"]
    assert len(nodes) == 801
    frontier = next(node["id"] for node in nodes if node["question"] and not node["children"])
    deeper = blocks_of(fit("tree", data, explain={"topic": "questions", "root": frontier}), "diagram")[0]["nodes"]
    assert (deeper[0]["id"], len(deeper)) == (frontier, 801)


def facts_of(reply):
    return {item["label"]: item["value"] for item in blocks_of(reply, "facts")[0]["items"]}


def test_the_reason_for_stopping_counts_the_splits():
    assert fit("tree", STRIPES)["stop"]["reason"] == "After 2 splits, every leaf is pure."


@pytest.mark.parametrize("limit", [{"min_samples_leaf": 30}, {"max_features": 1}, {"criterion": "misclassification"}])
def test_every_split_of_the_tree_is_the_best_that_the_limits_allow(limit):
    data = sample(n=150)
    for node in blocks_of(fit("tree", data, limit, explain={"topic": "questions"}), "diagram")[0]["nodes"]:
        if node["question"]:
            facts = facts_of(fit("tree", data, limit, explain={"topic": "splits", "node": node["id"]}))
            assert (facts["Your split"], facts["Your gain"]) == (node["question"], facts["Best"])


def test_a_split_that_the_limits_forbid_is_not_ranked():
    reply = fit("tree", STRIPES, {"min_samples_leaf": 3}, explain={"topic": "splits", "cut": ["x", 1.5]})
    assert facts_of(reply) == {"Your split": "x ≤ 1.5", "Your gain": "0.25", "Best": "0.0556"}
    assert "each side needs 3 points" in blocks_of(reply, "text")[-1]["text"]


def test_a_threshold_has_the_digits_to_part_its_points_and_to_agree_with_a_pin():
    close = fit("tree", points([0, 51.503, 51.504, 100], [0] * 4, "aabb"))
    assert "x ≤ 51.5035?" in close["steps"][1]["caption"]
    apart = points([0, 40, 63.0074, 100], [0] * 4, "aabb")
    told = [fit("tree", apart, probe=[x, 0])["probe"]["lines"][0] for x in (70, 51.502, 51.5)]
    assert told == ["x ≤ 51.5? No.", "x ≤ 51.504? Yes.", "x ≤ 51.504? Yes."]


def test_a_question_names_only_the_values_that_are_still_possible():
    axes = {"x": {"name": "colour", "ticks": ["brown", "green", "red", "white", "yellow"]}}
    steps = fit("tree", points([0, 0, 1, 2], [0] * 4, "aabc"), axes=axes)["steps"]
    assert [step["caption"].split("”")[0] for step in steps[1:]] == ["Ask “colour is brown?", "Ask “colour is green?"]
    assert "colour is not yellow?" in fit("tree", points(range(5), [0] * 5, "aaaab"), axes=axes)["steps"][1]["caption"]


def test_the_diagram_of_a_huge_tree_holds_the_whole_path_of_a_pin():
    data = sample("sine", n=1500)
    for x in np.sort(data["x"])[[100, 700, 1400]]:
        reply = fit("tree", data, task="regression", explain={"topic": "questions"}, probe=[x, 0])
        nodes = {node["id"]: node for node in blocks_of(reply, "diagram")[0]["nodes"]}
        node = nodes[0]
        while node["children"]:
            yes, no = (nodes[child] for child in node["children"])
            node = yes if x <= yes["bounds"][2] else no
        assert node["question"] is None
        assert node["answer"] in reply["probe"]["lines"][-1]
        assert any(node["more"] for node in nodes.values())


@pytest.mark.parametrize(("label", "figures"), [("abbb", [0.375, 0.8113, 0.25]), ("aabc", [0.625, 1.5, 0.5])])
def test_the_chosen_node_lies_on_the_three_impurity_curves(label, figures):
    reply = fit("tree", points(range(4), [0] * 4, label), explain={"topic": "impurity"})
    *curves, node = blocks_of(reply, "chart")[0]["series"][:4]
    assert node["y"] == pytest.approx(figures, abs=1e-4)
    assert [np.interp(node["x"][0], curve["x"], curve["y"]) for curve in curves] == pytest.approx(node["y"])


def test_the_errors_on_the_pruning_path_are_those_of_compare():
    data = sample(noise=0.8)
    chart = blocks_of(fit("tree", data, explain={"topic": "pruning"}), "chart")[-1]
    settings = [action["params"] for action in chart["actions"]]
    everything = Points.of(xy_of(data), data["label"])
    scores = [cross_validate(ENTRY.spec(params=each), everything, 0, Clock()).mean for each in settings]
    assert chart["series"][0]["y"] == pytest.approx(1 - np.array(scores))

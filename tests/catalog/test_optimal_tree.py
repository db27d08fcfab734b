"""The best tree, against trying every tree and against ConTree."""

from functools import cache

import numpy as np
import pytest

from boundarylab.algorithms.run import OUT_OF_TIME, Clock
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.problem import Points
from tests.helpers import blocks_of, fit, in_data_units, marks_of, points, random_problem, sample, xy_of


def brute_force(xy, label, depth):
    """The least (mistakes, leaves) of all trees."""

    @cache
    def best(rows, depth):
        rows = np.array(rows)
        least = (len(rows) - np.bincount(label[rows]).max(), 1)
        for axis in range(2 if depth else 0):
            for threshold in np.unique(xy[rows, axis])[:-1]:
                yes = xy[rows, axis] <= threshold
                left, right = (best(tuple(rows[side]), depth - 1) for side in (yes, ~yes))
                least = min(least, (left[0] + right[0], left[1] + right[1]))
        return least

    return best(tuple(range(len(xy))), depth)


def mistakes(reply, data):
    return sum(ours != true for ours, true in zip(reply["predictions"], data["label"], strict=True))


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
@pytest.mark.parametrize("seed", range(8))
def test_no_tree_has_fewer_mistakes_or_as_few_with_fewer_leaves(seed, depth):
    rng = np.random.default_rng(seed)
    xy = rng.integers(6, size=(40, 2)) if seed % 2 else rng.normal(size=(14, 2))  # With many ties, or with none.
    label = rng.integers(2 + seed % 3, size=len(xy))
    data = points(*xy.T, label)
    reply = fit("optimal_tree", data, {"max_depth": depth}, explain={"topic": "questions"})
    leaves = [node for node in blocks_of(reply, "diagram")[0]["nodes"] if not node["question"]]
    assert (mistakes(reply, data), len(leaves)) == brute_force(xy, label, depth)
    assert (reply["summary"]["n_mistakes"], reply["summary"]["n_leaves"]) == (mistakes(reply, data), len(leaves))
    assert reply["summary"]["depth"] <= depth
    assert reply["stop"]["converged"]


@pytest.mark.parametrize(("n", "n_classes", "depth"), [(300, 2, 2), (150, 2, 3), (300, 3, 3), (200, 7, 3), (90, 3, 4)])
def test_it_makes_as_few_mistakes_as_contree(n, n_classes, depth):
    contree = pytest.importorskip("pycontree")
    xy, label = random_problem(n + depth, n, n_classes)
    data = points(*xy.T, label)
    theirs = contree.ConTree(max_depth=depth).fit(xy, label).predict(xy)
    assert mistakes(fit("optimal_tree", data, {"max_depth": depth}), data) == np.count_nonzero(theirs != label)


def test_it_sees_the_four_corners_that_greed_misses():
    data = sample("xor", 120, noise=0)
    reply = fit("optimal_tree", data, {"max_depth": 2}, explain={"topic": "greedy"})
    tree = fit("tree", data, {"max_depth": 2})
    greedy = mistakes(tree, data)
    assert greedy > 20
    beaten = {"greedy_mistakes": greedy, "greedy_leaves": tree["summary"]["n_leaves"]}
    assert reply["summary"] == {"n_mistakes": 0, "n_leaves": 4, "depth": 2} | beaten
    assert f"{greedy} mistakes fewer" in blocks_of(reply, "text")[0]["text"]
    assert blocks_of(reply, "text")[-1]["text"].startswith("Proven best")


def test_the_steps_start_from_the_greedy_tree_and_each_is_better():
    data = sample("spirals", 150)
    steps = fit("optimal_tree", data)["steps"]
    costs = [(step["n_mistakes"], step["n_leaves"]) for step in steps]
    assert len(costs) > 2
    assert costs == sorted(set(costs), reverse=True)
    assert fit("optimal_tree", data, at_step=0)["predictions"] == fit("tree", data, {"max_depth": 3})["predictions"]
    for number, step in enumerate(steps):
        reply = fit("optimal_tree", data, at_step=number, explain={"topic": "questions"})
        assert (
            mistakes(reply, data) == step["n_mistakes"] == len(in_data_units(reply, marks_of(reply, "rings")[0]["at"]))
        )
        assert number == 0 or blocks_of(reply, "diagram")[0]["nodes"][0]["question"] in step["caption"]


def test_a_question_that_saves_no_mistake_is_not_asked():
    reply = fit("optimal_tree", points(range(7), [0] * 7, "aaabaaa"), {"max_depth": 1})
    assert [step["n_leaves"] for step in reply["steps"]] == [2, 1]


def test_units_change_nothing():
    data = sample("moons", 150)
    x, y = xy_of(data).T
    assert (
        fit("optimal_tree", points(1e9 + 1e3 * x, 1e-9 * y, data["label"]))["predictions"]
        == (fit("optimal_tree", data)["predictions"])
    )


class Countdown(Clock):
    """Time is up after so many checkpoints."""

    def __init__(self, checkpoints):
        self.left = checkpoints

    def checkpoint(self):
        self.left -= 1

    def expired(self):
        return self.left < 0


@pytest.mark.parametrize("checkpoints", [0, 3, 10, 150, 300])
def test_a_search_that_is_cut_short_claims_no_proof(checkpoints):
    data = sample("spirals", 120, seed=checkpoints + 1)
    reply = fit("optimal_tree", data, {"max_depth": 4}, Countdown(checkpoints), explain={"topic": "greedy"})
    assert reply["stop"] == {"converged": False, "reason": OUT_OF_TIME.reason}
    assert mistakes(reply, data) == reply["summary"]["n_mistakes"] <= reply["summary"]["greedy_mistakes"]
    assert "best found in time" in reply["steps"][-1]["caption"]
    assert blocks_of(reply, "text")[-1]["text"].startswith("Not proven")


def test_the_charted_bounds_lie_under_the_truth_and_leave_nothing_open():
    xy, label = random_problem(1, 30, 2)
    reply = fit("optimal_tree", points(*xy.T, label), {"max_depth": 2}, explain={"topic": "search"})
    figures = {item["label"]: int(item["value"]) for item in blocks_of(reply, "facts")[0]["items"]}
    assert figures["Still open"] == 0
    assert figures["Tried"] < figures["First questions"] == 58
    for axis, chart in enumerate(blocks_of(reply, "chart")):

        def truth(threshold, axis=axis):
            yes = xy[:, axis] <= threshold
            return sum(brute_force(xy[side], label[side], 1)[0] for side in (yes, ~yes))

        bound, tried, _ = chart["series"]
        assert (np.array(bound["y"]) <= [truth(threshold) for threshold in bound["x"]]).all()
        assert tried["y"] == [truth(threshold) for threshold in tried["x"]]


@pytest.mark.parametrize("model", ["tree", "optimal_tree"])
def test_the_probability_is_the_share_in_the_leaf(model):
    xy = np.column_stack([[0, 0, 0, 0, 1, 1, 1], np.zeros(7)])
    fitted = CATALOG[model].spec().fit(Points.of(xy, list("aaababb")).problem("classification"), Clock())
    assert fitted.probability(np.array([[0.0, 0], [1, 0]]), fitted.last) == pytest.approx([1 / 4, 2 / 3])

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.tree.compact import CompactTree
from boundarylab.algorithms.tree.gains import gains_along
from boundarylab.algorithms.tree.growing import grow_tree
from boundarylab.algorithms.tree.history import fit_tree
from boundarylab.algorithms.tree.impurity import CRITERIA
from boundarylab.algorithms.tree.nodes import LEAF
from boundarylab.algorithms.tree.presorted import Examples, Sample
from boundarylab.algorithms.tree.pruning import cost_complexity, errors_along_path, reduced_error
from boundarylab.algorithms.tree.rules import ONE_AXIS_A_SPLIT, Rules
from boundarylab.algorithms.tree.scan import LEFT, RIGHT, running_impurity
from tests.helpers import random_problem

REGRESSION = ("squared_error", "absolute_error")


def impurity(criterion, target):
    """Straight from the definitions."""
    if criterion in REGRESSION:
        return np.var(target) if criterion == "squared_error" else np.abs(target - np.median(target)).mean()
    p = np.unique(target, return_counts=True)[1] / len(target)
    return {"gini": 1 - p @ p, "entropy": -p @ np.log2(p), "misclassification": 1 - p.max()}[criterion]


def gain(criterion, target, yes):
    children = yes.mean() * impurity(criterion, target[yes]) + (~yes).mean() * impurity(criterion, target[~yes])
    return impurity(criterion, target) - children


def examples_for(criterion, xy, label):
    if criterion in REGRESSION:
        return Examples.sorted(xy[:, :1], xy[:, 1], 0)
    return Examples.sorted(xy, label, label.max() + 1)


def grown(criterion, xy, label, weight=None, **limits):
    rules = Rules(CRITERIA[criterion], **limits)
    return grow_tree(
        examples_for(criterion, xy, label), np.ones(len(xy)) if weight is None else weight, rules, 0, Clock()
    )


rows = st.lists(st.tuples(*[st.integers(0, 6)] * 2, st.integers(0, 2), st.integers(1, 3)), min_size=2, max_size=25)


@pytest.mark.parametrize("criterion", CRITERIA)
@given(rows=rows)
def test_every_split_is_the_first_best_by_brute_force(criterion, rows):
    """On a small grid, full of ties. A weight of w must act as w copies of its point."""
    table = np.array(rows)
    xy, label, weight = table[:, :2].astype(float), table[:, 2], table[:, 3]
    tree = grown(criterion, xy, label, weight.astype(float))
    for index, node in enumerate(tree.nodes):
        inside = np.repeat(tree.points_in(index), weight[tree.points_in(index)])
        target = xy[inside, 1] if criterion in REGRESSION else label[inside]
        assert node["impurity"] == pytest.approx(impurity(criterion, target), abs=1e-9)
        answers = {"squared_error": np.mean, "absolute_error": np.median}
        assert node["prediction"] == pytest.approx(answers.get(criterion, lambda t: np.bincount(t).argmax())(target))

        cuts = {
            (axis, threshold): gain(criterion, target, xy[inside, axis] <= threshold)
            for axis in range(1 if criterion in REGRESSION else 2)
            for values in [np.unique(xy[inside, axis])]
            for threshold in (values[1:] + values[:-1]) / 2
        }
        assert (node["left"] == LEAF) == (not cuts or len(set(target)) == 1)
        if node["left"] != LEAF:
            best = min(cut for cut in cuts if cuts[cut] > max(cuts.values()) - 1e-9)
            assert (node["axis"], node["threshold"]) == best
            assert node["weighted_gain"] / node["weight"] == pytest.approx(cuts[best], abs=1e-9)


def peer(criterion, xy, label, **settings):
    if criterion in REGRESSION:
        return DecisionTreeRegressor(criterion=criterion, **settings), xy[:, :1], xy[:, 1]
    return DecisionTreeClassifier(criterion=criterion, **settings), xy, label


@pytest.mark.parametrize("criterion", ["gini", "entropy", *REGRESSION])
@pytest.mark.parametrize("seed", range(4))
def test_each_split_gains_what_scikit_learn_gains_there(criterion, seed):
    xy, label = random_problem(seed)
    tree = grown(criterion, xy, label, max_depth=5, min_samples_leaf=1 + seed, min_samples_split=2 + 3 * seed)
    assert tree.depth() <= 5
    for index in tree.questions():
        inside = tree.points_in(index)
        model, x, y = peer(criterion, xy[inside], label[inside], max_depth=1, min_samples_leaf=1 + seed)
        stump = model.fit(x, y).tree_
        saving = stump.impurity @ (stump.n_node_samples * [1, -1, -1])
        assert tree.nodes["weighted_gain"][index] == pytest.approx(saving, abs=1e-9)
        assert len(inside) >= 2 + 3 * seed


@pytest.mark.parametrize("seed", range(6))
def test_the_pruning_path_is_scikit_learns(seed):
    xy, label = random_problem(seed)
    tree = grown("squared_error", xy, label, min_samples_leaf=3)
    model, x, y = peer("squared_error", xy, label, min_samples_leaf=3)
    theirs, ours = model.cost_complexity_pruning_path(x, y), cost_complexity(tree)
    assert [link.alpha for link in ours] == pytest.approx(theirs.ccp_alphas[1:])
    assert [link.impurity_added for link in ours] == pytest.approx(np.diff(theirs.impurities))


@pytest.mark.parametrize("limit", [{"ccp_alpha": 0.012}, {"ccp_alpha": 0.04}, {"max_leaf_nodes": 5}])
@pytest.mark.parametrize("seed", range(4))
def test_pruned_and_best_first_trees_predict_as_scikit_learns(seed, limit):
    xy, label = random_problem(seed, n=200)
    rules = Rules(CRITERIA["entropy"], min_samples_leaf=8, **limit)
    tree = fit_tree(examples_for("entropy", xy, label), np.ones(200), rules, 0, Clock())
    model = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=8, random_state=0, **limit).fit(xy, label)
    assert len(tree.leaves()) == model.get_n_leaves()
    assert CompactTree.of(tree).predict(xy).tolist() == model.predict(xy).tolist()


@pytest.mark.parametrize("seed", range(5))
def test_reduced_error_pruning_leaves_no_fold_that_would_not_hurt(seed):
    xy, label = random_problem(seed, n=160)
    tree = grown("gini", xy[:100], label[:100])

    def mistakes(questions):
        return (CompactTree.of(tree.asking_only(questions)).predict(xy[100:]) != label[100:]).sum()

    folded = [fold.node for fold in reduced_error(tree, xy[100:], label[100:], classifying=True)]
    kept = tree.asking_only(np.setdiff1d(tree.questions(), folded)).questions()
    assert folded
    assert mistakes(kept) <= mistakes(tree.questions())
    assert all(mistakes(kept[kept != node]) > mistakes(kept) for node in kept)


def test_pruning_by_leaf_size_leaves_no_small_leaf():
    xy, label = random_problem(1, n=200)
    tree = fit_tree(examples_for("gini", xy, label), np.ones(200), Rules(min_leaf_size=6), 0, Clock())
    assert len(tree.leaves()) > 2
    assert min(len(tree.points_in(leaf)) for leaf in tree.leaves()) >= 6


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_gain_curve_is_the_gain_of_every_threshold(criterion):
    xy, label = random_problem(2, n=40)
    xy[:, 0] = xy[:, 0].round()
    examples = examples_for(criterion, xy, label)
    cuts = gains_along(0, np.arange(40, dtype=np.uint32), Sample.of(examples, np.ones(40)), Rules(CRITERIA[criterion]))
    expected = [gain(criterion, examples.y, xy[:, 0] <= edge) for edge in cuts.edges[:-1]]
    assert cuts.gain == pytest.approx(expected)
    assert [cuts.gap_of(t) for t in (-99, cuts.edges[0], cuts.edges[1] + 0.5, cuts.edges[-1])] == [None, 0, 1, None]


def test_a_random_axis_gives_way_when_it_cannot_be_cut():
    xy = np.column_stack([np.zeros(8), np.arange(8.0)])
    for key in range(6):
        tree = grow_tree(
            Examples.sorted(xy, np.arange(8) % 2, 2), np.ones(8), Rules(axes=ONE_AXIS_A_SPLIT), key, Clock()
        )
        assert len(tree.leaves()) == 8


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_scan_gives_the_plain_formula_on_both_sides_of_every_threshold(criterion):
    xy, label = random_problem(4, n=30)
    weights = 1 + np.arange(30) % 3
    examples = examples_for(criterion, xy, label)
    points = examples.order[0]
    running = running_impurity(CRITERIA[criterion], points, Sample.of(examples, weights.astype(float)))
    for k in range(1, 31):
        for side, part in ((LEFT, points[:k]), (RIGHT, points[-k:])):
            copies = np.repeat(examples.y[part], weights[part])
            assert running[side, k] == pytest.approx(len(copies) * impurity(criterion, copies), abs=1e-9)


def test_a_compact_tree_predicts_as_the_walk_down_a_pruned_tree():
    xy, label = random_problem(5, n=200)
    weights = (np.arange(200) % 4).astype(float)
    examples = examples_for("gini", xy, label)
    tree = fit_tree(examples, weights, Rules(ccp_alpha=0.005), 0, Clock())
    walked = [tree.nodes["prediction"][tree.leaf_at(place)] for place in xy]
    assert CompactTree.of(tree).predict(xy).tolist() == walked
    assert CompactTree.of(tree).predict_examples(examples, tree).tolist() == walked


def test_the_errors_along_the_pruning_path_are_those_of_the_pruned_trees():
    xy, label = random_problem(6, n=200)
    examples = examples_for("gini", xy[:120], label[:120])
    tree = grown("gini", xy[:120], label[:120])
    alphas = np.array([1e-6, *(link.alpha for link in cost_complexity(tree))])
    pruned = (fit_tree(examples, np.ones(120), Rules(ccp_alpha=alpha), 0, Clock()) for alpha in alphas)
    mistakes = [(CompactTree.of(each).predict(xy[120:]) != label[120:]).sum() for each in pruned]
    assert errors_along_path(tree, alphas, xy[120:], label[120:], classifying=True).tolist() == mistakes

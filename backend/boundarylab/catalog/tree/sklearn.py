"""How scikit-learn builds the tree."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.scaling import Scaling
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.sklearn import (
    OTHER_RANDOM_NUMBERS,
    far_from_zero,
    random_state,
    with_standard_target,
)
from boundarylab.catalog.source import MAY_DIFFER, STAND_IN, call, keyword, noted, packed
from boundarylab.catalog.tree.fitted import FittedTree
from boundarylab.catalog.tree.params import Shape, TreeParams

TIES = (
    "Between equally good splits scikit-learn chooses at random, where Boundary Lab takes x before y "
    "and then the lower threshold. So small branches may differ."
)
_CLOSEST = 1e-7  # scikit-learn's trees take values closer than this as equal.


def _awkward(columns: Floats) -> bool:
    extent = np.ptp(columns, axis=0)
    return far_from_zero(columns[:, extent > 0]) or bool(((extent > 0) & (extent < 0.01)).any())


def _awkward_target(problem: Problem) -> bool:
    return not problem.classifying and _awkward(problem.y[:, None])


def _blurred(columns: Floats) -> bool:
    """Whether scikit-learn's trees would see two different values as one."""
    return any((np.diff(np.unique(column).astype(np.float32)) <= _CLOSEST).any() for column in columns.T)


def guarded(model: str, problem: Problem) -> str:
    """The model, behind whatever scaling keeps scikit-learn's trees from losing the data's digits."""
    inputs = problem.X
    awkward = _awkward(inputs)
    if _blurred(Scaling.learn(inputs, standardize=True).apply(inputs) if awkward else inputs):
        why = "A few points lie too close together for scikit-learn's float32 to split them."
        model = noted(f"{MAY_DIFFER} {why}", model)
    if awkward:
        why = "scikit-learn's trees round to float32, which would blur these points. Scaling moves no split."
        model = call("make_pipeline", noted(why, "StandardScaler()"), model)
    if _awkward_target(problem):
        return with_standard_target(model, "scikit-learn's trees would lose the digits of this y, unless it is scaled.")
    return model


def kind(problem: Problem) -> str:
    return "Classifier" if problem.classifying else "Regressor"


def criterion(name: str) -> str:
    if name == "misclassification":
        return noted(f"{STAND_IN} scikit-learn cannot split by the error rate, so Gini stands in.", "criterion='gini'")
    return "" if name in ("gini", "squared_error") else keyword("criterion", name)


def _price(params: Shape, problem: Problem) -> str:
    if not params.ccp_alpha or not _awkward_target(problem):
        return keyword("ccp_alpha", params.ccp_alpha, 0)
    spread = float(Scaling.learn(problem.places, standardize=True).spread[1])
    price = min(params.ccp_alpha / spread / (spread if params.criterion == "squared_error" else 1), 1e300)
    return noted(f"The panel's {params.ccp_alpha!r}, in the units of the scaled y.", keyword("ccp_alpha", price))


def shape(params: Shape, problem: Problem) -> list[str]:
    return [
        criterion(params.criterion),
        keyword("max_depth", params.max_depth, None),
        keyword("min_samples_split", params.min_samples_split, 2),
        keyword("min_samples_leaf", params.min_samples_leaf, 1),
        keyword("max_leaf_nodes", params.max_leaf_nodes, None),
        _price(params, problem),
    ]


def asks_one_axis(params: Shape, problem: Problem) -> bool:
    return problem.classifying and params.max_features not in (None, 2)


def in_sklearn(params: TreeParams, fitted: FittedTree) -> str:
    problem = fitted.problem
    one_axis = asks_one_axis(params, problem)
    chance = random_state(problem, OTHER_RANDOM_NUMBERS if one_axis else TIES)
    model = call(f"DecisionTree{kind(problem)}", *shape(params, problem), "max_features=1" * one_axis, chance)
    if params.min_leaf_size > 1 or fitted.held_out.any():
        model = _pruned(model, params, fitted)
    return guarded(model, problem)


def _pruned(model: str, params: TreeParams, fitted: FittedTree) -> str:
    held = np.flatnonzero(fitted.held_out).tolist()
    rows = noted("The training points that the panel set aside.", f"validation_rows={packed(held)}") if held else ""
    note = "scikit-learn does not prune in this way, so PrunedTree is our own."
    if params.ccp_alpha:
        note = f"{STAND_IN} here ccp_alpha prunes before PrunedTree does, and in the panel afterwards."
    return noted(note, call("PrunedTree", model, keyword("min_leaf_size", params.min_leaf_size, 1), rows))

"""The topic "Pruning": the three methods, and the whole cost-complexity path."""

from dataclasses import replace

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import OUT_OF_TIME, Clock
from boundarylab.algorithms.sampling import N_FOLDS, deal_folds
from boundarylab.algorithms.tree.history import after
from boundarylab.algorithms.tree.nodes import Tree
from boundarylab.algorithms.tree.pruning import WeakestLink, cost_complexity, errors_along_path
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.topic import Index
from boundarylab.catalog.tree.diagram import diagram_at_step
from boundarylab.catalog.tree.fitted import FittedTree
from boundarylab.catalog.words import count

_MOST_ALPHAS = 200
_UNPRUNED = {"ccp_alpha": 0, "validation_share": 0, "min_leaf_size": 1}


def explain_pruning(fitted: FittedTree, look: Look, *, root: Index | None = None) -> Explanation:
    params = fitted.params
    before = after(fitted.full, [step for step in fitted.history if not isinstance(step, WeakestLink)])
    path = cost_complexity(before)
    alphas = [link.alpha for link in path if link.alpha > 0]
    unpruned = not (params.ccp_alpha or params.validation_share or params.min_leaf_size > 1)
    methods: dict[str, tuple[dict[str, float], float]] = {
        "None": ({}, unpruned),
        "Cost-complexity": ({"ccp_alpha": _just_past(alphas[len(alphas) // 2]) if alphas else 0.01}, params.ccp_alpha),
        "Reduced-error": ({"validation_share": 0.3}, params.validation_share),
        "Leaf size": ({"min_leaf_size": 5}, params.min_leaf_size > 1),
    }
    choices = [
        blocks.button(name, {"params": _UNPRUNED | change}, current=bool(chosen))
        for name, (change, chosen) in methods.items()
    ]
    charts = _path_charts(fitted, before, path, look.clock) if alphas and (params.ccp_alpha or unpruned) else []
    outcome = _outcome(fitted) + (" Click a curve to set α, the cost of a leaf." if charts else "")
    told = [blocks.buttons("Prune by", choices), blocks.text(outcome, lead=True)]
    if fitted.n_splits < fitted.last:
        watch = blocks.button("▶ Watch the pruning", {"step": fitted.n_splits, "play": True})
        told.append(blocks.buttons("", [watch]))
    return Explanation([*told, *charts, diagram_at_step(fitted, look, root)])


def _just_past(alpha: float) -> float:
    """A short number that is sure to prune the link at `alpha`."""
    return float(f"{alpha * 1.001:.4g}")


def _outcome(fitted: FittedTree) -> str:
    grown = fitted.n_splits + 1
    kept = len(fitted.final.leaves())
    said = f"The tree grew {count(grown, 'leaf', 'leaves')} and keeps {'them all' if kept == grown > 1 else kept}."
    if fitted.held_out.any():
        return f"{said} The {count(int(fitted.held_out.sum()), 'boxed validation point')} only judged the branches."
    return f"{said} There are too few points to set any aside." if fitted.params.validation_share else said


def _path_charts(fitted: FittedTree, tree: Tree, path: list[WeakestLink], clock: Clock) -> list[Block]:
    # The curves begin a little before the first link, with the whole tree.
    links = [link.alpha for link in path]
    alpha = np.sort([min(value for value in links if value > 0) / 2, *links])
    start = links.count(0)
    leaves = len(tree.leaves()) - np.cumsum(np.insert([link.leaves_lost for link in path], start, 0))
    impurity = tree.impurity() + np.cumsum(np.insert([link.impurity_added for link in path], start, 0))
    # Links of one α go together, and a logarithmic axis has no place for α = 0.
    shown = np.flatnonzero((alpha > 0) & np.append(alpha[1:] > alpha[:-1] * 1.002, True))
    shown = shown[np.unique(np.linspace(0, len(shown) - 1, _MOST_ALPHAS).round().astype(int))]
    clicked = np.array([_just_past(value) for value in alpha[shown]])
    actions = [{"params": {"ccp_alpha": value}} for value in clicked.tolist()]

    problem = fitted.problem
    curves = {"Leaves": leaves[shown], fitted.grown(tree).impurity_name.capitalize(): impurity[shown]}
    held_out = "Cross-validation error" if problem.classifying else "Cross-validation MSE"
    if (errors := _cross_validated_error(fitted, clicked, clock)) is not None:
        curves[held_out] = errors
    return [
        blocks.chart(
            "α", name, [blocks.series(name, alpha[shown], values, "steps")], log_x=True, actions=actions,
            current=fitted.params.ccp_alpha or None, percent=name == held_out and problem.classifying,
        )
        for name, values in curves.items()
    ]  # fmt: skip


def _cross_validated_error(fitted: FittedTree, alphas: Floats, clock: Clock) -> Floats | None:
    """The mean error at each α on folds held out in turn. The test points have no part in choosing α."""
    problem = fitted.problem
    if len(problem.y) < N_FOLDS:
        return None
    unpruned = fitted.params.model_copy(update={"ccp_alpha": 0.0})
    folds = deal_folds(problem.strata, problem.seed)
    errors = []
    for fold in range(N_FOLDS):
        clock.checkpoint()
        held = folds == fold
        rest = replace(problem, X=problem.X[~held], y=problem.y[~held], rows=problem.rows[~held])
        fit = FittedTree(rest, unpruned, clock)
        if fit.stop == OUT_OF_TIME or clock.expired():
            return None
        errors.append(
            errors_along_path(fit.final, alphas, problem.X[held], problem.y[held], problem.classifying) / held.sum()
        )
    return np.asarray(np.mean(errors, axis=0))

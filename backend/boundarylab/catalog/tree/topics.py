"""The topics "Questions" and "Pruning"."""

import numpy as np

from boundarylab.algorithms.tree.history import Root, Split, after
from boundarylab.algorithms.tree.pruning import WeakestLink, weakest_links
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.tree.diagram import diagram
from boundarylab.catalog.tree.fitted import FittedTree
from boundarylab.catalog.words import count

_MOST_ALPHAS = 200
_UNPRUNED = {"ccp_alpha": 0, "validation_share": 0, "min_leaf_size": 1}


def _diagram(fitted: FittedTree, look: Look) -> Block:
    current = fitted.history[look.step].node if look.stepping else None
    return diagram(fitted.grown(fitted.tree_at(look.step)), look, current)


def explain_questions(fitted: FittedTree, look: Look) -> Explanation:
    advice = "Point at a node to see its rectangle, or at the plot to follow its questions."
    return Explanation([blocks.text(advice, lead=True), _diagram(fitted, look)])


def explain_pruning(fitted: FittedTree, look: Look) -> Explanation:
    params = fitted.params
    before = after(fitted.full, [step for step in fitted.history if not isinstance(step, WeakestLink)])
    path = weakest_links(before)
    alphas = [link.alpha for link in path if link.alpha > 0]
    methods: dict[str, tuple[dict[str, float], float]] = {
        "None": ({}, not (params.ccp_alpha or params.validation_share or params.min_leaf_size > 1)),
        "Cost-complexity": ({"ccp_alpha": _just_past(alphas[len(alphas) // 2]) if alphas else 0.01}, params.ccp_alpha),
        "Reduced-error": ({"validation_share": 0.3}, params.validation_share),
        "Leaf size": ({"min_leaf_size": 5}, params.min_leaf_size > 1),
    }
    choices = [
        blocks.button(name, {"params": _UNPRUNED | change}, current=bool(chosen))
        for name, (change, chosen) in methods.items()
    ]
    told = [blocks.buttons("Prune by", choices), blocks.text(_outcome(fitted), lead=True)]

    n_growing = sum(isinstance(step, Root | Split) for step in fitted.history)
    if n_growing < fitted.n_steps:
        watch = blocks.button("▶ Watch the branches fold", {"step": n_growing - 1, "play": True})
        told.append(blocks.buttons("", [watch]))
    if alphas and (params.ccp_alpha or methods["None"][1]):
        impurity = float(before.nodes["cost"][before.leaves()].sum() / before.nodes["weight"][0])
        told += _path_charts(fitted, path, len(before.leaves()), impurity)
    return Explanation([*told, _diagram(fitted, look)])


def _just_past(alpha: float) -> float:
    """A short number that is sure to make the fold at `alpha`."""
    return float(f"{alpha * 1.001:.4g}")


def _outcome(fitted: FittedTree) -> str:
    grown = 1 + sum(isinstance(step, Split) for step in fitted.history)
    kept = len(fitted.final.leaves())
    said = f"The tree grew {count(grown, 'leaf', 'leaves')} and keeps {'them all' if kept == grown else kept}."
    if fitted.held.any():
        return f"{said} The {count(int(fitted.held.sum()), 'boxed training point')} only judged the branches."
    if fitted.params.validation_share:
        return f"{said} There are too few points to set any aside."
    return said if fitted.params.min_leaf_size > 1 else f"{said} Click a curve to set α, the price of a leaf."


def _path_charts(fitted: FittedTree, path: list[WeakestLink], n_leaves: int, impurity: float) -> list[Block]:
    # The curves begin a little before the first fold, with the whole tree.
    folds = [link.alpha for link in path]
    alpha = np.sort([min(value for value in folds if value > 0) / 2, *folds])
    start = folds.count(0)
    leaves = n_leaves - np.cumsum(np.insert([link.leaves_lost for link in path], start, 0))
    error = impurity + np.cumsum(np.insert([link.impurity_added for link in path], start, 0))
    # Folds at one α happen together, and a logarithmic axis has no place for α = 0.
    shown = np.flatnonzero((alpha > 0) & np.append(alpha[1:] > alpha[:-1] * 1.002, True))
    shown = shown[np.unique(np.linspace(0, len(shown) - 1, _MOST_ALPHAS).round().astype(int))]
    actions = [{"params": {"ccp_alpha": _just_past(value)}} for value in alpha[shown]]
    curves = {"Leaves": leaves, fitted.grown(fitted.final).impurity_name.capitalize(): error}
    return [
        blocks.chart(
            "α", name, [blocks.series(name, alpha[shown], values[shown], "steps")],
            current=fitted.params.ccp_alpha or None, actions=actions, log_x=True,
        )
        for name, values in curves.items()
    ]  # fmt: skip

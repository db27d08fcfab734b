"""The topic "Splits": every split that a node could have made, and one of the student's own."""

from typing import Literal

import numpy as np

from boundarylab.algorithms.tree.gains import Gains, gains_along
from boundarylab.algorithms.tree.leaves import midpoint
from boundarylab.algorithms.tree.nodes import LEAF, TIE
from boundarylab.algorithms.tree.presorted import Sample
from boundarylab.algorithms.tree.rules import ALL_AXES
from boundarylab.boundaries import marks, rectangles
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.topic import Index, Position
from boundarylab.catalog.tree.diagram import diagram
from boundarylab.catalog.tree.fitted import FittedTree
from boundarylab.catalog.tree.grown import Grown, gain_sum
from boundarylab.catalog.tree.questions import Question, gap_around
from boundarylab.catalog.words import count, number, percent

_MOST_GAINS_DRAWN = 1000


def explain_splits(
    fitted: FittedTree,
    look: Look,
    *,
    node: Index | None = None,
    root: Index | None = None,
    cut: tuple[Literal["x", "y"], Position] | None = None,
) -> Explanation:
    grown, node = fitted.chosen_node(look, node)
    picture = [*grown.picture(look.view), grown.spotlight(node, look.view)]
    tree = diagram(grown, look, root, node, choosing=True)
    if grown.tree.nodes["pure"][node]:
        return Explanation(
            [blocks.text("This node is pure, so it needs no split. Choose another.", lead=True), tree], picture
        )

    gains = _allowed_gains(fitted, node)
    if not gains:
        each = count(fitted.params.min_samples_leaf, "point")
        return Explanation(
            [blocks.text(f"No split leaves {each} on each side. Choose another node.", lead=True), tree], picture
        )

    best = max(float(along.gain[along.allowed].max()) for along in gains.values())
    if cut and "xy".index(cut[0]) in gains:
        axis = "xy".index(cut[0])
        threshold = cut[1]
    else:
        axis = next(axis for axis, along in gains.items() if along.gain[along.allowed].max() >= best * (1 - TIE))
        threshold = _best_threshold(gains[axis])
    picture += [_curve(along, on, best, look) for on, along in gains.items()]
    picture += _draggable(grown, node, axis, threshold, look)
    told = [*_compared(fitted, grown, node, gains[axis], axis, threshold, best), _peaks(grown, node, gains, axis)]
    return Explanation([blocks.text(_lead(fitted, node), lead=True), *told, tree], picture)


def _allowed_gains(fitted: FittedTree, node: int) -> dict[int, Gains]:
    """Along each axis on which the limits allow this node a split."""
    sample = Sample.of(fitted.examples, fitted.weights)
    n_axes = sample.X.shape[1]
    first = 0 if fitted.rules.axes == ALL_AXES else int(fitted.full.nodes["key"][node]) % n_axes
    points = fitted.full.points_in(node)
    gains = {axis: gains_along(axis, points, sample, fitted.rules) for axis in np.roll(range(n_axes), first).tolist()}
    allowed = [(axis, along) for axis, along in gains.items() if along.allowed.any()]
    return dict(allowed if fitted.rules.axes == ALL_AXES else allowed[:1])


def _lead(fitted: FittedTree, node: int) -> str:
    lead = "Drag the split. The curves on the plot's edges are the gain of every threshold."
    if fitted.rules.axes != ALL_AXES and fitted.problem.classifying:
        lead = "Drag the split. This node drew one axis at random, and the curve is the gain of every threshold on it."
    if fitted.full.nodes["left"][node] != LEAF:
        return lead
    too_few = len(fitted.full.points_in(node)) < fitted.rules.min_samples_split
    return f"{lead} The tree stops here, since {'this node has too few points' if too_few else 'it is at its limit'}."


def _best_threshold(gains: Gains) -> float:
    gain = np.where(gains.allowed, gains.gain, -1.0)
    gap = int(np.argmax(gain >= gain.max() * (1 - TIE)))
    return midpoint(gains.edges[gap], gains.edges[gap + 1])


def _curve(gains: Gains, axis: int, best: float, look: Look) -> Mark:
    # More gaps than pixels are drawn in bundles, each at its highest gain, so that the peak always shows.
    gaps = np.flatnonzero(gains.allowed)
    starts = np.arange(0, len(gaps), -(-len(gaps) // _MOST_GAINS_DRAWN))
    gain = np.maximum.reduceat(gains.gain[gaps], starts)
    edges = gains.edges[np.append(gaps[starts], gaps[-1] + 1)]
    height = np.repeat(gain, 2) / (best or 1)
    return marks.edge_curve(look.view, axis, np.repeat(edges, 2)[1:-1], height, number(float(gain.max())))


def _draggable(grown: Grown, node: int, axis: int, threshold: float, look: Look) -> list[Mark]:
    line = rectangles.visible_boxes(grown.tree, look.view)[node]
    line[:, axis] = threshold
    name = "xy"[axis]
    action = {"look": {"node": node, "cut": [name, f"${name}"]}}
    return [
        marks.lines(look.view, line, "accent"),
        marks.handle(look.view, line.mean(axis=0), "x" if axis == 0 else "y", action, "Your split"),
    ]


def _compared(
    fitted: FittedTree, grown: Grown, node: int, gains: Gains, axis: int, threshold: float, best: float
) -> list[Block]:
    bounds = grown.tree.boxes()[node, :, axis].tolist()
    question = Question(axis, threshold, gap_around(threshold, gains.edges), bounds)
    gap = gains.gap_of(threshold)
    gain = 0.0 if gap is None else float(gains.gain[gap])
    figures = {"Your split": grown.wording(question), "Your gain": number(gain), "Best": number(best)}
    if gap is None:
        worked = "Every point falls on one side, so nothing is gained."
    else:
        weights = gains.weights[gap].tolist()
        worked = f"Parent − weighted children: {gain_sum(grown.impurity(node), gain, weights, gains.impurities[gap])}."
    if gap is not None and not gains.allowed[gap]:
        worked += f" The tree may not split here: each side needs {count(fitted.params.min_samples_leaf, 'point')}."
    elif best > 0:
        figures["Of the best"] = percent(round(gain / best, 9))
    return [blocks.facts(figures), blocks.text(worked)]


def _peaks(grown: Grown, node: int, gains: dict[int, Gains], axis: int) -> Block:
    peaks = [
        blocks.button(
            grown.problem.axes[on].name,
            {"look": {"node": node, "cut": ["xy"[on], _best_threshold(along)]}},
            current=on == axis,
        )
        for on, along in gains.items()
    ]
    return blocks.buttons("Best split along", peaks)

"""The topic "Splits": every cut that a node could have made, and one of the student's own."""

import numpy as np

from boundarylab.algorithms.tree.gains import Cuts, all_cuts
from boundarylab.algorithms.tree.history import Root
from boundarylab.algorithms.tree.impurity import CRITERIA
from boundarylab.algorithms.tree.nodes import LEAF
from boundarylab.algorithms.tree.splitter import threshold_between
from boundarylab.boundaries import marks, rectangles
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.tree.diagram import diagram, existing
from boundarylab.catalog.tree.fitted import FittedTree
from boundarylab.catalog.tree.grown import Grown, gain_sum
from boundarylab.catalog.words import number, percent

_MOST_CUTS_DRAWN = 1000


def explain_splits(fitted: FittedTree, look: Look) -> Explanation:
    grown, step = fitted.grown(fitted.tree_at(look.step)), fitted.history[look.step]
    following = look.node is None and look.stepping and not isinstance(step, Root)
    node = step.node if following else existing(grown, look.node)
    points, criterion = grown.tree.points_in(node), CRITERIA[grown.criterion]
    axes = (0, 1) if grown.problem.classifying else (0,)
    cuts = {axis: all_cuts(grown.examples, grown.weight, points, axis, criterion) for axis in axes}
    cuts = {axis: found for axis, found in cuts.items() if len(found.gain)}

    picture = [*grown.picture(look.view), grown.spotlight(node, look.view)]
    tree = diagram(grown, look, node)
    if not cuts or grown.tree.nodes["share"][node] == 1:
        return Explanation([blocks.text("No cut can improve this node. Choose another.", lead=True), tree], picture)

    best = max(float(found.gain.max()) for found in cuts.values())
    axis, threshold = _tried(grown, node, cuts, look)
    picture += [_curve(found, on, best, look) for on, found in cuts.items()]
    picture += _draggable(grown, node, axis, threshold, look)
    return Explanation([*_compared(grown, node, cuts, axis, threshold, best), tree], picture)


def _peak(cuts: Cuts) -> float:
    best = int(cuts.gain.argmax())
    return threshold_between(cuts.edges[best], cuts.edges[best + 1])


def _tried(grown: Grown, node: int, cuts: dict[int, Cuts], look: Look) -> tuple[int, float]:
    """The student's cut; until they drag one, the tree's own, or at a leaf the best there is."""
    if look.cut is not None and "xy".index(look.cut[0]) in cuts:
        return "xy".index(look.cut[0]), look.cut[1]
    if grown.tree.nodes["left"][node] != LEAF:
        return int(grown.tree.nodes["axis"][node]), float(grown.tree.nodes["threshold"][node])
    axis = max(cuts, key=lambda axis: cuts[axis].gain.max())
    return axis, _peak(cuts[axis])


def _curve(cuts: Cuts, axis: int, best: float, look: Look) -> Mark:
    # More cuts than pixels are drawn in bundles, each at its highest gain, so that the peak always shows.
    starts = np.arange(0, len(cuts.gain), -(-len(cuts.gain) // _MOST_CUTS_DRAWN))
    gain, edges = np.maximum.reduceat(cuts.gain, starts), np.append(cuts.edges[starts], cuts.edges[-1])
    along, height = np.repeat(edges, 2)[1:-1], np.repeat(gain, 2) / (best or 1)
    return marks.edge_curve(look.view, axis, along, height, number(float(gain.max())))


def _draggable(grown: Grown, node: int, axis: int, threshold: float, look: Look) -> list[Mark]:
    line = rectangles.visible_boxes(grown.tree, look.view)[node]
    line[:, axis] = threshold
    name = "xy"[axis]
    action = {"look": {"node": node, "cut": [name, f"${name}"]}}
    return [
        marks.lines(look.view, line, "accent"),
        marks.handle(look.view, line.mean(axis=0), "x" if axis == 0 else "y", action, "Your split"),
    ]


def _compared(grown: Grown, node: int, cuts: dict[int, Cuts], axis: int, threshold: float, best: float) -> list[Block]:
    found, cut = cuts[axis], cuts[axis].made_by(threshold)
    if cut is None:
        gain, worked = 0.0, "Every point falls on one side, so nothing is gained."
    else:
        gain = float(found.gain[cut])
        weights = [float(found.left_weight[cut]), float(found.right_weight[cut])]
        impurities = [float(found.left_impurity[cut]), float(found.right_impurity[cut])]
        worked = f"Parent − weighted children: {gain_sum(grown.impurity(node), weights, impurities, gain)}."
    figures = {"Your split": grown.problem.question(axis, threshold), "Your gain": number(gain), "Best": number(best)}
    if best > 0:
        figures["Of the best"] = percent(round(gain / best, 9))
    peaks = [
        blocks.button(
            grown.problem.axes[on].name, {"look": {"node": node, "cut": ["xy"[on], _peak(along)]}}, current=on == axis
        )
        for on, along in cuts.items()
    ]
    return [
        blocks.text("Drag the split. The curves on the plot's edges are the gain of every threshold.", lead=True),
        blocks.facts(figures),
        blocks.text(worked),
        blocks.buttons("Best cut along", peaks),
    ]

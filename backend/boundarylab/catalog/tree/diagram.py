"""A tree as a diagram block, and the topic "Questions", which is just that."""

import math
from itertools import islice

from boundarylab.algorithms.tree.history import best_first
from boundarylab.algorithms.tree.nodes import LEAF
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Json, Look
from boundarylab.catalog.topic import Index
from boundarylab.catalog.tree.fitted import FittedTree
from boundarylab.catalog.tree.grown import Grown
from boundarylab.catalog.words import number

MOST_QUESTIONS = 400


def explain_questions(fitted: FittedTree, look: Look, *, root: Index | None = None) -> Explanation:
    advice = "Point at a node to see its rectangle, or at the plot to follow its questions."
    return Explanation([blocks.text(advice, lead=True), diagram_at_step(fitted, look, root)])


def diagram_at_step(fitted: FittedTree, look: Look, root: int | None) -> Block:
    current = fitted.history[look.step].node if look.stepping else None
    return diagram(fitted.grown(fitted.tree_at(look.step)), look, root, current)


def diagram(grown: Grown, look: Look, root: int | None, current: int | None = None, *, choosing: bool = False) -> Block:
    """The nodes under `root`, parents first. With `choosing`, a click makes a node the one that is looked at."""
    tree = grown.tree
    root = grown.existing(root)
    left = tree.nodes["left"].tolist()
    bounds = tree.boxes().reshape(-1, 4)
    pinned = None if look.probe is None else tree.leaf_at(look.probe)

    # Of a huge tree, send the questions that gain most, and those on the way to the current node and to the pin.
    sent = dict.fromkeys(islice(best_first(tree, root), MOST_QUESTIONS))
    for path in (tree.path_to(node)[:-1] for node in (current, pinned) if node is not None):
        if root in path:
            sent |= dict.fromkeys(path[path.index(root) :][:MOST_QUESTIONS])

    def described(node: int) -> Json:
        asks = left[node] != LEAF
        return {
            "id": node,
            "children": [left[node], left[node] + 1] if node in sent else [],
            "question": grown.question(node) if asks else None,
            "answer": grown.answer(node),
            "color": int(tree.nodes["prediction"][node]) if grown.problem.classifying else None,
            "counts": grown.class_weights(node).round(2).tolist() if grown.problem.classifying else None,
            "points": len(tree.points_in(node)),
            "impurity": f"{grown.impurity_name} {number(grown.impurity(node))}",
            "bounds": [edge if math.isfinite(edge) else None for edge in bounds[node].tolist()],
            "action": {"look": {"node": node, "cut": None}} if choosing else None,
            "more": {"look": {"root": node}} if asks and node not in sent else None,
        }

    nodes = [root, *(left[node] + side for node in sent for side in (0, 1))]
    top, *below = map(described, nodes)
    top["above"] = int(tree.nodes["depth"][root])
    back = {"look": {"root": None}} if root else None
    return {"kind": "diagram", "nodes": [top, *below], "current": current, "back": back}

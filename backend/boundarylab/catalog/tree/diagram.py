"""A tree as a diagram block."""

from itertools import islice

from boundarylab.algorithms.tree.history import best_first
from boundarylab.algorithms.tree.nodes import LEAF
from boundarylab.boundaries import rectangles
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Json, Look
from boundarylab.catalog.tree.grown import Grown
from boundarylab.catalog.words import number

MOST_QUESTIONS = 400


def existing(grown: Grown, node: int | None) -> int:
    """`node`, or the root if an edit has removed it."""
    return node if node is not None and node < len(grown.tree.nodes) and grown.tree.reachable()[node] else 0


def diagram(grown: Grown, look: Look, current: int | None = None) -> Block:
    """The nodes under `look.root`, parents first. Of a huge tree, only the questions that save most are sent."""
    tree, root = grown.tree, existing(grown, look.root)
    left = tree.nodes["left"]
    questions = list(islice(best_first(tree, root), MOST_QUESTIONS))
    boxes = look.view.fractions(rectangles.visible_boxes(tree, look.view)).round(4)
    sent = set(questions)

    def described(node: int) -> Json:
        return {
            "id": node,
            "children": [int(left[node]), int(left[node]) + 1] if node in sent else [],
            "question": None if left[node] == LEAF else grown.question(node),
            "answer": grown.answer(node),
            "color": int(tree.nodes["answer"][node]) if grown.problem.classifying else None,
            "counts": grown.class_weights(node).round(2).tolist() if grown.problem.classifying else None,
            "points": int(tree.nodes["count"][node]),
            "impurity": f"{grown.impurity_name} {number(grown.impurity(node))}",
            "box": boxes[node].ravel().tolist(),
        }

    nodes = [root, *(int(left[node]) + side for node in questions for side in (0, 1))]
    return {"kind": "diagram", "nodes": [described(node) for node in nodes], "current": current}

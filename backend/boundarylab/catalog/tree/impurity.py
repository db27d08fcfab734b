"""The topic "Impurity": the three measures against a class's share p, with one node on them."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.tree.impurity import entropy, gini, misclassification
from boundarylab.algorithms.tree.nodes import LEAF
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.topic import Index
from boundarylab.catalog.tree.fitted import FittedTree
from boundarylab.catalog.tree.grown import Grown
from boundarylab.catalog.words import count, listed, number

_MEASURES = {"Gini": gini, "Entropy": entropy, "Error": misclassification}
_MOST_TERMS = 3


def explain_impurity(fitted: FittedTree, look: Look, *, node: Index | None = None) -> Explanation:
    grown, node = fitted.chosen_node(look, node)
    classes = fitted.problem.classes
    counts = grown.class_weights(node)
    p = counts / counts.sum()
    # Of two classes always the same one, so that a split's children part to the left and the right.
    watched = 0 if len(classes) == 2 else int(p.argmax())
    shares = np.linspace(0, 1, 101)
    mixtures = _mixtures(p, watched, shares)
    curves = [blocks.series(name, shares, list(map(measure, mixtures))) for name, measure in _MEASURES.items()]
    figures = [measure(p) for measure in _MEASURES.values()]
    curves.append(blocks.series("This node", [p[watched]] * len(figures), figures, "points"))

    held = listed([f"{int(n):,} {name}" for name, n in zip(classes, counts, strict=True) if n])
    lead = f"{'This node' if node else 'The root'} holds {count(int(counts.sum()), 'point')}: {held}."
    notes = []
    left = int(grown.tree.nodes["left"][node])
    if left != LEAF and len(classes) == 2:
        children = [grown.class_weights(child) for child in (left, left + 1)]
        along = [child[watched] / child.sum() for child in children]
        curves.append(blocks.series("Its children", along, [grown.impurity(left), grown.impurity(left + 1)], "dots"))
        gain = f"The gain in {grown.impurity_name}, {number(grown.gain(node))},"
        notes.append(f"{gain} is the drop from the node to the line between its children.")
    if np.count_nonzero(p) > 2:
        notes.append("Along the curves, the other classes keep their proportions.")
    told = [
        blocks.text(lead, lead=True),
        *_moves(grown, node),
        blocks.chart(f"p, the share of {classes[watched]}", "Impurity", curves),
        blocks.formula(_worked_out(p)),
        *map(blocks.text, notes),
    ]
    return Explanation(told, [*grown.picture(look.view), grown.spotlight(node, look.view)])


def _moves(grown: Grown, node: int) -> list[Block]:
    """Buttons that walk down the tree, and back up."""
    left = int(grown.tree.nodes["left"][node])
    targets = {} if left == LEAF else {"Yes": left, "No": left + 1}
    if node:
        targets["Back to the parent"] = int(grown.tree.nodes["parent"][node])
    moves = [blocks.button(name, {"look": {"node": target, "cut": None}}) for name, target in targets.items()]
    return [blocks.buttons("It is a leaf." if left == LEAF else f"{grown.question(node)}?", moves)] if moves else []


def _mixtures(p: Floats, watched: int, shares: Floats) -> Floats:
    """Rows of class shares in which one class has each of `shares`, and the others divide the rest as in p."""
    others = np.delete(p, watched)
    others = others / others.sum() if others.any() else np.ones(1)
    return np.column_stack([shares, np.outer(1 - shares, others)])


def _worked_out(p: Floats) -> str:
    shares = [number(share) for share in p if share]

    def added(term: str) -> str:
        terms = [term.format(share) for share in shares[:_MOST_TERMS]]
        return " + ".join(terms + ["…"] * (len(shares) > _MOST_TERMS))

    return (
        f"Gini    = 1 − ({added('{0}²')}) = {number(gini(p))}\n"
        f"entropy = −({added('{0}·log₂ {0}')}) = {number(entropy(p))}\n"
        f"error   = 1 − {number(float(p.max()))} = {number(misclassification(p))}"
    )

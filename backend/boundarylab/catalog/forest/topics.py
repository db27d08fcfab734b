"""The topic "Trees": the forest's trees, and what each of them saw."""

from functools import partial

import numpy as np

from boundarylab.algorithms.tree.history import fit_tree
from boundarylab.boundaries import marks
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.ensemble import chosen_tree
from boundarylab.catalog.forest.fitted import FittedForest
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.topic import Index
from boundarylab.catalog.tree.diagram import diagram
from boundarylab.catalog.tree.grown import Grown
from boundarylab.catalog.words import count


def explain_trees(
    forest: FittedForest, look: Look, *, member: Index | None = None, root: Index | None = None
) -> Explanation:
    chosen = chosen_tree(member, look)
    strip = forest.strip(look, chosen, "Tree", lambda t: count(forest.trees[t].n_leaves, "leaf", "leaves"))
    if chosen is None:
        together = "vote" if forest.problem.classifying else "average"
        lead = f"Each tree has a high variance, and their {together} a low one. Choose one to see what it saw."
        return Explanation([blocks.text(lead, lead=True), strip, *_out_of_bag(forest, look)])

    drawn = forest.members[chosen].draws.astype(np.float64)
    tree = fit_tree(forest.examples, drawn, forest.params.rules(), forest.members[chosen].key, look.clock)
    grown = Grown(tree, forest.problem, drawn, forest.params.criterion)
    sample = marks.point_styles(forest.problem.rows, scale=np.sqrt(np.maximum(drawn, 1)), hollow=drawn == 0)
    if forest.params.bootstrap:
        lead = (
            f"Tree {chosen + 1} made {count(int(drawn.sum()), 'draw')}. Larger points came up more often; "
            f"the {int((drawn == 0).sum()):,} hollow ones are out of its bag."
        )
    else:
        lead = f"Without the bootstrap, tree {chosen + 1} saw every point once."
    back = blocks.buttons("", [blocks.button("Back to the whole forest", {"look": {"member": None}})])
    told = [blocks.text(lead, lead=True), strip, back, diagram(grown, look, root)]
    subject = f"Tree {chosen + 1} of {look.step + 1}"
    return Explanation(told, [*grown.picture(look.view), sample], subject, partial(grown.why, view=look.view))


def _out_of_bag(forest: FittedForest, look: Look) -> list[Block]:
    errors = np.array([member.oob_error for member in forest.members], dtype=np.float64)
    if np.isnan(errors[look.step]):
        return [blocks.text("No tree has left a point out, so there is no out-of-bag error to show.")]
    errors[look.step + 1 :] = np.nan
    name = "Out-of-bag error" if forest.problem.classifying else "Out-of-bag RMSE"
    curve = blocks.series(name, np.arange(1, len(errors) + 1), errors)
    steps = [{"step": t} for t in range(len(errors))]
    return [
        blocks.chart("Trees", name, [curve], current=look.step + 1, actions=steps, percent=forest.problem.classifying),
        blocks.text("Out of bag: each point is judged only by the trees that never drew it."),
    ]

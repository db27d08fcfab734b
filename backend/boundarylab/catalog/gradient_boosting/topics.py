"""The topics "Residuals" and "Tree"."""

from dataclasses import replace
from functools import partial
from typing import Literal, TypeAlias

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.boundaries import marks, rectangles
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.gradient_boosting.fitted import MOST_RESIDUALS_DRAWN, START, FittedGradientBoosting
from boundarylab.catalog.gradient_boosting.residual_tree import ResidualTree
from boundarylab.catalog.held_out import held_out_losses
from boundarylab.catalog.model import Explanation, Look, Reasons
from boundarylab.catalog.topic import Index
from boundarylab.catalog.tree.diagram import diagram
from boundarylab.catalog.words import number

Part: TypeAlias = Literal["residuals", "tree", "sum"]
_ROUNDS_OFFERED = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500)
_TILE_RESOLUTION = 128


def explain_curve_residuals(boost: FittedGradientBoosting, look: Look) -> Explanation:
    t = look.step
    tree = ResidualTree.of(boost, t, 0, look.clock)
    shown = fair_sample(len(tree.problem.y), MOST_RESIDUALS_DRAWN)
    x = boost.problem.X[:, 0]
    span = View.around(boost.problem.places)
    fitted_to = blocks.chart(
        boost.problem.axes[0].name,
        "Residual",
        [
            blocks.series("Residuals", x[shown], tree.problem.y[shown], "points"),
            blocks.series(f"Tree {t + 1}", *rectangles.staircase(tree.tree, span).T),
        ],
        time_x=boost.problem.axes[0].time,
    )
    before = "the mean" if t == 0 else "the sum so far"
    lead = (
        f"A residual is how far a point lies above {before}, dashed in the plot. "
        f"Tree {t + 1} is fitted to the residuals, and {number(boost.params.learning_rate)} × that tree is added."
    )
    picture = [
        boost.curve(look.view, t),
        boost.curve(look.view, t - 1, "margin"),
        boost.residual_marks(look.view, t - 1, look.clock),
    ]
    return Explanation([blocks.text(lead, lead=True), fitted_to, *_rounds(boost, look), _losses(boost, look)], picture)


def explain_class_residuals(
    boost: FittedGradientBoosting, look: Look, *, part: Part = "sum", member: Index | None = None
) -> Explanation:
    t = look.step
    k = _chosen_sum(boost, member)
    tree = ResidualTree.of(boost, t, k, look.clock)
    small = look.view.at(_TILE_RESOLUTION)
    rate = number(boost.params.learning_rate)

    def tile(name: Part, label: str, note: str, picture: list[Mark]) -> dict[str, object]:
        return blocks.thumbnail(label, note, picture, {"look": {"part": name}}, current=name == part)

    by_residual = boost.by_residual(tree.problem.y)
    tiles = [
        tile("residuals", "Residuals", "as the points' sizes", [*boost.running_sum(small, t - 1), by_residual]),
        tile("tree", f"Tree {t + 1}", "fitted to them", [*tree.regions(small), by_residual]),
        tile("sum", "New sum", f"with {rate} × the tree", boost.running_sum(small, t)),
    ]
    name = boost.problem.classes[tree.favours or 0]
    lead = (
        f"Each tree is fitted to what the sum so far gets wrong. A point's residual is 1 for {name} and otherwise 0, "
        f"minus the probability that the sum gives {name} there."
    )
    told = [
        blocks.text(lead, lead=True),
        blocks.strip(tiles, abreast=True),
        *_classes(boost, k),
        *_rounds(boost, look),
        _losses(boost, look),
    ]
    if part == "tree":
        return _tree_alone(told, boost, tree, look)
    if part == "sum":
        return Explanation(told)
    picture = [*boost.running_sum(look.view, t - 1), by_residual]
    return Explanation(told, picture, f"Before round {t + 1}", partial(_why_before, boost, look))


def _why_before(boost: FittedGradientBoosting, look: Look, place: Floats) -> Reasons:
    earlier = replace(look, step=look.step - 1)
    answer = boost.predict(boost.problem.inputs(place), earlier.step)[0]
    return replace(boost.why(place, earlier), answer=boost.problem.answer(answer))


def explain_tree(
    boost: FittedGradientBoosting, look: Look, *, member: Index | None = None, root: Index | None = None
) -> Explanation:
    k = _chosen_sum(boost, member)
    tree = ResidualTree.of(boost, look.step, k, look.clock)
    rate = number(boost.params.learning_rate)
    if tree.favours is None:
        leaf = f"A leaf holds the mean residual of its points, and {rate} × that is added to the sum."
    else:
        leaf = f"A leaf above 0 favours {boost.problem.classes[tree.favours]}, and {rate} × it is added to the sum."
    lead = blocks.text(f"The tree of round {look.step + 1}. {leaf}", lead=True)
    told = [lead, *_classes(boost, k), *_rounds(boost, look), diagram(tree, look, root)]
    if boost.problem.classifying:
        return _tree_alone(told, boost, tree, look)
    cuts = marks.lines(look.view, rectangles.cuts(tree.tree, look.view, tree.tree.questions()), "split")
    return Explanation(told, [*boost.picture(look), cuts])


def _tree_alone(told: list[Block], boost: FittedGradientBoosting, tree: ResidualTree, look: Look) -> Explanation:
    picture = [*tree.regions(look.view), *tree.labels(look.view), boost.by_residual(tree.problem.y)]
    return Explanation(told, picture, f"Tree {look.step + 1} alone", partial(tree.why, view=look.view))


def _chosen_sum(boost: FittedGradientBoosting, member: int | None) -> int:
    return member if member is not None and member < len(boost.sums) else 0


def _classes(boost: FittedGradientBoosting, chosen: int) -> list[Block]:
    """With three classes or more, each has its own residuals and its own tree."""
    if len(boost.sums) == 1:
        return []
    each = [
        blocks.button(name, {"look": {"member": k, "root": None}}, current=k == chosen)
        for k, name in enumerate(boost.problem.classes)
    ]
    return [blocks.buttons("Class", each)]


def _rounds(boost: FittedGradientBoosting, look: Look) -> list[Block]:
    offered = [*(n for n in _ROUNDS_OFFERED if n < boost.n_steps), boost.n_steps]
    each = [blocks.button(str(n), {"step": n - 1}, current=n == look.step + 1) for n in offered]
    return [blocks.buttons("Round", each)] if len(each) > 1 else []


def _losses(boost: FittedGradientBoosting, look: Look) -> Block:
    steps = range(START, boost.n_steps)
    curves = [blocks.series("Training", np.add(steps, 1), [boost.loss(t) for t in steps])]
    if test_losses := held_out_losses(boost, look, boost.losses):
        curves.append(blocks.series("Test", np.add(steps, 1), test_losses, "dashed"))
    actions = [{"step": max(t, 0)} for t in steps]
    return blocks.chart("Round", boost.loss_name.capitalize(), curves, current=look.step + 1, actions=actions)

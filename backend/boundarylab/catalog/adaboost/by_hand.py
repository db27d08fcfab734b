"""The topic "Your stump": choose a round's learner by hand, and see what follows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from boundarylab.algorithms.adaboost import ROUNDING
from boundarylab.algorithms.tree.compact import CompactTree
from boundarylab.algorithms.tree.growing import grow_tree
from boundarylab.algorithms.tree.impurity import MISCLASSIFICATION
from boundarylab.algorithms.tree.rules import Rules
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog import blocks
from boundarylab.catalog.adaboost.fitted import FittedBoost, signed
from boundarylab.catalog.adaboost.params import Stump
from boundarylab.catalog.blocks import Action, Block
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.topic import Index
from boundarylab.catalog.words import count, number

_SIDES = {"x": ("Left", "Right"), "y": ("Below", "Above")}
_ROUNDS_OFFERED = 8


def explain_stump(boost: FittedBoost, look: Look, *, member: Index | None = None) -> Explanation:
    t = look.step if member is None and look.stepping else min(member or 0, boost.last)
    stump = boost.stumps.get(t) or _as_stump(boost, t)
    round = boost.rounds[t]
    problem = boost.problem
    others = [other.model_dump() for number, other in sorted(boost.stumps.items()) if number != t]

    def change(**fields: Any) -> Action:
        return {"params": {"stumps": [*others, stump.model_dump() | fields]}, "look": {"member": t}}

    first = max(min(t - _ROUNDS_OFFERED // 2, boost.n_steps - _ROUNDS_OFFERED), 0)
    rounds = [
        blocks.button(f"{r + 1}{' ✎' if r in boost.stumps else ''}", {"look": {"member": r}}, current=r == t)
        for r in range(first, min(first + _ROUNDS_OFFERED, boost.n_steps))
    ]
    axes = [
        blocks.button(
            problem.axes[on].name,
            change(axis=name, threshold=stump.threshold if name == stump.axis else _middle(boost, on)),
            current=name == stump.axis,
        )
        for on, name in enumerate("xy")
    ]
    mistakes = int((boost.training_predictions(look.step, look.clock) != problem.y).sum())
    figures = {"ε": number(round.error, 4), "α": signed(round.alpha, 4), "Z": number(round.z, 4)}
    is_time = problem.axes["xy".index(stump.axis)].time
    told = [
        blocks.text("Drag the split, or set it here. Points are as large as their weights in this round.", lead=True),
        blocks.buttons("Round", rounds),
        blocks.buttons("Axis", axes),
        blocks.field("Threshold", stump.threshold, change(threshold="$value"), time=is_time),
        *_side_buttons(boost, stump, change),
        blocks.facts(figures | {"Best stump's ε": number(_least_error(boost, t, look), 4)}),
        blocks.text("Rings mark this stump's mistakes. The shading is the whole ensemble's."),
        blocks.text(f"After {count(look.step + 1, 'round')}, the ensemble gets {count(mistakes, 'point')} wrong."),
    ]
    if round.alpha < -ROUNDING:
        told.append(blocks.text("This stump is worse than chance, so its weight α is negative: its vote is reversed."))
    if t in boost.stumps:
        undo = blocks.button("Let AdaBoost choose this round", {"params": {"stumps": others or None}})
        told.append(blocks.buttons("", [undo]))

    picture = boost.combined(look.view, look.step) + boost.by_weight(boost.weights_into(t), look.view, t)
    picture += _draggable(stump, look, change(threshold=f"${stump.axis}"))
    return Explanation(told, picture)


def _middle(boost: FittedBoost, axis: int) -> float:
    return float(boost.problem.X[:, axis].mean())


def _as_stump(boost: FittedBoost, t: int) -> Stump:
    """The fitted learner, or the first question of a deeper one, as somewhere to start from."""
    left, axis, value = boost.trees[t]
    classes = boost.problem.classes
    below, above = (classes[int(label)] for label in value[1:]) if len(left) == 3 else classes[:2]
    threshold = float(value[0]) if len(left) > 1 else _middle(boost, 0)
    return Stump(round=t + 1, axis="y" if axis[0] else "x", threshold=threshold, below=below, above=above)


def _side_buttons(boost: FittedBoost, stump: Stump, change: Callable[..., Action]) -> list[Block]:
    classes = boost.problem.classes
    sides = _SIDES[stump.axis]
    if len(classes) == 2:
        plus = classes[boost.plus]
        minus = classes[1 - boost.plus]
        ways = [
            blocks.button(side, change(below=below, above=above), current=(stump.below, stump.above) == (below, above))
            for side, (below, above) in zip(sides, ((plus, minus), (minus, plus)), strict=True)
        ]
        return [blocks.buttons(f"Predicts {plus}", ways)]
    return [
        blocks.buttons(
            f"{side} predicts",
            [blocks.button(c, change(**{key: c}), current=c == getattr(stump, key)) for c in classes],
        )
        for side, key in zip(sides, ("below", "above"), strict=True)
    ]


def _least_error(boost: FittedBoost, t: int, look: Look) -> float:
    weights = boost.weights_into(t)
    best = CompactTree.of(grow_tree(boost.examples, weights, Rules(MISCLASSIFICATION, max_depth=1), 0, look.clock))
    return float(weights @ (best.predict(boost.problem.X) != boost.problem.y))


def _draggable(stump: Stump, look: Look, action: Action) -> list[Mark]:
    view = look.view
    axis = "xy".index(stump.axis)
    cut = np.array([view.low, view.high])
    cut[:, axis] = stump.threshold
    aside = np.eye(2)[axis] * (view.high - view.low) * [0.12, 0.06]
    if stump.axis == "x":  # Side by side, long names would overprint.
        places = cut[0] + np.outer([0.94, 0.86], cut[1] - cut[0])
        texts = (f"← {stump.below}", f"{stump.above} →")
    else:
        places = cut[0] + np.outer([0.93, 0.93], cut[1] - cut[0])
        texts = (stump.below, stump.above)
    return [
        marks.lines(view, cut, "accent"),
        marks.label(view, places[0] - aside, texts[0]),
        marks.label(view, places[1] + aside, texts[1]),
        marks.handle(view, 0.85 * cut[0] + 0.15 * cut[1], stump.axis, action, "Your stump"),
    ]

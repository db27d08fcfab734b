"""The topic "Your stump": choose a round's learner by hand, and see what follows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from boundarylab.algorithms.tree.builder import Rules, grow
from boundarylab.algorithms.tree.flowchart import Flowchart
from boundarylab.algorithms.tree.impurity import MISCLASSIFICATION
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog import blocks
from boundarylab.catalog.adaboost.fitted import FittedBoost
from boundarylab.catalog.adaboost.params import Stump
from boundarylab.catalog.blocks import Action, Block
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.words import count, number

_SIDES = {"x": ("Left", "Right"), "y": ("Below", "Above")}
_ROUNDS_OFFERED = 8


def explain_stump(boost: FittedBoost, look: Look) -> Explanation:
    t = min(look.member or 0, boost.last) if look.member is not None or not look.stepping else look.step
    stump, round, problem = boost.stumps.get(t) or _as_stump(boost, t), boost.rounds[t], boost.problem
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
    mistakes = int((boost.predict(problem.xy, look.step) != problem.labels).sum())
    figures = {name: number(value, 4) for name, value in (("ε", round.error), ("α", round.alpha), ("Z", round.z))}
    told = [
        blocks.text("Drag the cut, or set it here. Points are as large as their weights in this round.", lead=True),
        blocks.buttons("Round", rounds),
        blocks.buttons("Axis", axes),
        blocks.field("Threshold", stump.threshold, change(threshold="$value")),
        *_side_buttons(boost, stump, change),
        blocks.facts(figures | {"Best stump's ε": number(_least_error(boost, t, look), 4)}),
        blocks.text(f"After {count(look.step + 1, 'round')}, the ensemble gets {count(mistakes, 'point')} wrong."),
    ]
    if round.alpha < 0:
        told.append(blocks.text("This stump is worse than chance, so its α is negative: it counts against its answer."))
    if t in boost.stumps:
        undo = blocks.button("Let AdaBoost choose this round", {"params": {"stumps": others or None}})
        told.append(blocks.buttons("", [undo]))

    picture = boost.combined(look.view, look.step) + boost.weighed(boost.weights_into(t), look.view, t)
    picture += _draggable(stump, look, change(threshold=f"${stump.axis}"))
    return Explanation(told, picture)


def _middle(boost: FittedBoost, axis: int) -> float:
    return float(boost.problem.xy[:, axis].mean())


def _as_stump(boost: FittedBoost, t: int) -> Stump:
    """The fitted learner, or the first question of a deeper one, as somewhere to start from."""
    (left, axis, numbers), classes = boost.flowcharts[t], boost.problem.classes
    below, above = (classes[int(label)] for label in numbers[1:]) if len(left) == 3 else classes[:2]
    threshold = float(numbers[0]) if len(left) > 1 else _middle(boost, 0)
    return Stump(round=t + 1, axis="y" if axis[0] else "x", threshold=threshold, below=below, above=above)


def _side_buttons(boost: FittedBoost, stump: Stump, change: Callable[..., Action]) -> list[Block]:
    classes, sides = boost.problem.classes, _SIDES[stump.axis]
    if len(classes) == 2:
        plus, minus = classes[boost.plus], classes[1 - boost.plus]
        ways = [
            blocks.button(side, change(below=below, above=above), current=(stump.below, stump.above) == (below, above))
            for side, (below, above) in zip(sides, ((plus, minus), (minus, plus)), strict=True)
        ]
        return [blocks.buttons(f"Says {plus}", ways)]
    return [
        blocks.buttons(
            f"{side} says", [blocks.button(c, change(**{key: c}), current=c == getattr(stump, key)) for c in classes]
        )
        for side, key in zip(sides, ("below", "above"), strict=True)
    ]


def _least_error(boost: FittedBoost, t: int, look: Look) -> float:
    weights = boost.weights_into(t)
    best = Flowchart.of(grow(boost.examples, weights, Rules(MISCLASSIFICATION, max_depth=1), 0, look.clock))
    return float(weights @ (best.predict(boost.problem.xy) != boost.problem.labels))


def _draggable(stump: Stump, look: Look, action: Action) -> list[Mark]:
    view, axis = look.view, "xy".index(stump.axis)
    cut = np.array([view.low, view.high])
    cut[:, axis] = stump.threshold
    near_end, aside = 0.07 * cut[0] + 0.93 * cut[1], np.eye(2)[axis] * (view.high - view.low) * 0.06
    return [
        marks.lines(view, cut, "accent"),
        marks.label(view, near_end - aside, stump.below),
        marks.label(view, near_end + aside, stump.above),
        marks.handle(view, 0.85 * cut[0] + 0.15 * cut[1], stump.axis, action, "Your stump"),
    ]

"""The epochs that the timeline keeps, and what their losses say about the training."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.mlp.descent import DIVERGED
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Steps, Stop
from boundarylab.catalog.words import count, number

MOST_KEPT = 200
_TOO_HIGH = "The learning rate is too high"


class Epoch(NamedTuple):
    number: int
    """0 is the start."""
    weights: Floats
    loss: float
    """The mean over the training points, at the epoch's end and without the penalty."""


def record_epochs(
    training: Steps[Floats], n_epochs: int, loss: Callable[[Floats], float], clock: Clock
) -> tuple[list[Epoch], Stop]:
    """As `record`, but of a long run it keeps only evenly spaced epochs, and the last."""
    every = math.ceil(n_epochs / MOST_KEPT)
    kept = []
    reached = 0
    weights = next(training)
    while True:
        if reached % every == 0:
            kept.append(Epoch(reached, weights, loss(weights)))
        clock.checkpoint()
        if clock.expired() and reached < n_epochs:
            stop = OUT_OF_TIME
            break
        try:
            weights = next(training)
        except StopIteration as end:
            stop = end.value
            break
        reached += 1
    if kept[-1].number < reached:
        kept.append(Epoch(reached, weights, loss(weights)))
    return kept, stop


def verdict(epochs: Sequence[Epoch], stop: Stop, guessing: float) -> tuple[Stop, bool]:
    """How the training went, in words, and whether its steps were too long.

    `guessing` is the loss of the best answer that ignores the inputs, and so the scale of what there is to learn.
    """
    last = epochs[-1]
    if stop == OUT_OF_TIME:
        return stop, False
    if stop == DIVERGED:
        blown_up = f"the weights blew up in epoch {last.number + 1:,}, and training stopped"
        return Stop(False, f"{_TOO_HIGH}: {blown_up}. Lower it."), True

    losses = np.array([epoch.loss for epoch in epochs])
    if overshoot := _overshoot(losses, guessing):
        return Stop(False, f"{_TOO_HIGH}: {overshoot}. Lower it."), True

    ran = count(last.number, "epoch")
    tenth = max(len(losses) // 10, 1)
    latest_fall = losses[-2 * tenth : -tenth].mean() - losses[-tenth:].mean()
    if latest_fall > 0.04 * (losses[0] - last.loss) > 0 and last.loss > 0.15 * guessing:
        return Stop(False, f"The loss was still falling after {ran}. Train longer, or raise the learning rate."), False
    poor = ", which is little better than a guess" if last.loss > 0.9 * guessing else ""
    return Stop(True, f"In {ran} the loss went from {number(losses[0])} to {number(last.loss)}{poor}."), False


def _overshoot(losses: Floats, guessing: float) -> str | None:
    """What shows that the steps overshot, if anything does. A spike that the descent recovers from is no harm."""
    start = losses[0]
    end = losses[-1]
    if end > start + 0.1 * guessing:
        return f"the loss rose from {number(start)} to {number(end)}"
    peak = losses.max()
    if (peak > 1.3 * start and end > 0.95 * guessing) or (peak > 2 * start + guessing and end > 0.3 * guessing):
        return f"the loss shot up to {number(peak)}, and came back only to {number(end)}"
    late = losses[-max(len(losses) // 4, 2) :]
    if np.maximum(np.diff(late), 0).mean() > 0.02 * guessing:
        return f"the loss keeps jumping between {number(late.min())} and {number(late.max())}"
    if end > losses.min() + 0.2 * guessing:
        return f"the loss was down to {number(losses.min())}, and jumped back to {number(end)}"
    return None

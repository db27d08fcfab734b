"""How an ensemble's members reach one answer. `ballots[t, i]` is member t's answer at place i."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled


def whole_votes(says: Sequence[float]) -> Ints:
    """Says as very large whole numbers. Their sums are exact in any order, so a tie is a tie in the picture too."""
    total = float(np.abs(says).sum()) or 1.0
    return np.array([round(say / total * 2**44) for say in says], dtype=np.int64)


@compiled
def tally(ballots: NDArray[Any], votes: Ints, n_classes: int) -> Ints:
    """Each class's votes at each place, as [place, class]. Its argmax gives a tie to the first class."""
    totals = np.zeros((ballots.shape[1], n_classes), dtype=np.int64)
    for member in range(len(votes)):
        for place in range(ballots.shape[1]):
            totals[place, ballots[member, place]] += votes[member]
    return totals


def weighted_median(ballots: Floats, says: Floats) -> Floats:
    """At each place, the lowest answer that has half of all the say at or below it."""
    medians = np.empty(ballots.shape[1])
    for start in range(0, len(medians), 2048):  # In batches, since sorting takes several times the memory.
        batch = np.ascontiguousarray(ballots[:, start : start + 2048].T)
        order, places = batch.argsort(axis=1), np.arange(len(batch))
        passed = says[order].cumsum(axis=1)
        middle = (passed >= passed[:, -1:] / 2).argmax(axis=1)
        medians[start : start + 2048] = batch[places, order[places, middle]]
    return medians

"""Many classes from machines that know only two.

One-vs-one trains a machine for each pair of classes, and each casts a vote. A tie goes to the class with
the greatest summed confidence Σ ±f, so that the answer never depends on what the classes are called.
One-vs-rest trains a machine for each class against all the others, and the highest f wins, even where
every machine says "not mine".

Reference: Hsu and Lin, "A comparison of methods for multiclass support vector machines", IEEE TNN 13, 2002.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats, Ints
from boundarylab.algorithms.svm.demands import Demands, separate


class Duel(NamedTuple):
    """The classes that one machine tells apart. With no `negative`, it is all the rest."""

    positive: int
    negative: int | None

    def demands(self, labels: Ints, cost: float) -> Demands:
        rows = np.flatnonzero((labels == self.positive) | (labels == self.negative) | (self.negative is None))
        return separate(rows, labels[rows] == self.positive, cost)


def duels(n_classes: int, *, one_vs_rest: bool) -> list[Duel]:
    if one_vs_rest and n_classes > 2:
        return [Duel(label, None) for label in range(n_classes)]
    return [Duel(later, earlier) for earlier, later in combinations(range(n_classes), 2)]


@dataclass(frozen=True)
class Verdict:
    """One entry a place."""

    winner: Ints
    lead: Floats
    """Falls to 0 where the winner changes, and is 1 at the edge of the winner's margin."""
    undecided: Bools
    """The vote was tied; or, in one-vs-rest, no machine claimed the place, or several did."""


def decide(contests: Sequence[Duel], values: Iterable[Floats]) -> Verdict:
    """Combine each machine's f. They are taken one at a time, since 45 pictures would fill the memory."""
    if len(contests) == 1:
        (value,) = values
        return Verdict((value > 0).astype(np.int8), np.abs(value), np.zeros(value.shape, dtype=bool))
    if contests[0].negative is None:
        claims = np.array(list(values))
        winner, lead = _best(claims)
        return Verdict(winner, lead / 2, (claims > 0).sum(axis=0) != 1)
    return _vote(contests, values)


def tally(contests: Sequence[Duel], values: Iterable[Floats]) -> tuple[Ints, Floats, Floats]:
    """For each class in one-vs-one: its votes, its summed confidence, and |f| in its closest duel."""
    for k, ((positive, negative), value) in enumerate(zip(contests, values, strict=True)):
        if k == 0:
            shape = (contests[-1].positive + 1, *value.shape)
            votes, confidence, closest = np.zeros(shape, dtype=np.int8), np.zeros(shape), np.full(shape, np.inf)
        won, size = value > 0, np.abs(value)
        votes[positive] += won
        votes[negative] += ~won
        confidence[positive] += value
        confidence[negative] -= value
        for label in (positive, negative):
            np.minimum(closest[label], size, out=closest[label])
    return votes, confidence, closest


def _vote(contests: Sequence[Duel], values: Iterable[Floats]) -> Verdict:
    votes, confidence, closest = tally(contests, values)
    leading = votes == votes.max(axis=0)
    confidence[~leading] = -np.inf
    winner, lead = _best(confidence)
    closest[~leading] = np.inf
    return Verdict(winner, np.minimum(lead, closest.min(axis=0)), leading.sum(axis=0, dtype=np.int8) > 1)


def _best(scores: Floats) -> tuple[Ints, Floats]:
    """The class with the highest score, and its lead over the next."""
    winner = np.zeros(scores.shape[1:], dtype=np.int8)
    first, second = scores[0], np.full(winner.shape, -np.inf)
    for label in range(1, len(scores)):
        winner[scores[label] > first] = label
        first, second = np.maximum(first, scores[label]), np.maximum(second, np.minimum(first, scores[label]))
    return winner, first - second

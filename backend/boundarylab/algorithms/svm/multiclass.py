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
from boundarylab.algorithms.planes import winner_and_lead
from boundarylab.algorithms.svm.dual import Dual, classification


class Pair(NamedTuple):
    """The classes that one machine tells apart. With no `negative`, it is all the rest."""

    positive: int
    negative: int | None

    def dual(self, labels: Ints, C: float) -> Dual:
        rows = np.flatnonzero((labels == self.positive) | (labels == self.negative) | (self.negative is None))
        return classification(rows, np.where(labels[rows] == self.positive, 1.0, -1.0), C)


def class_pairs(n_classes: int, *, one_vs_rest: bool) -> list[Pair]:
    if one_vs_rest and n_classes > 2:
        return [Pair(label, None) for label in range(n_classes)]
    return [Pair(later, earlier) for earlier, later in combinations(range(n_classes), 2)]


@dataclass(frozen=True)
class Decision:
    """One entry a place."""

    winner: Ints
    lead: Floats
    """Falls to 0 where the winner changes, and is 1 at the edge of the winner's margin."""
    undecided: Bools
    """The vote was tied; or, in one-vs-rest, no machine claimed the place, or several did."""


def decide(pairs: Sequence[Pair], values: Iterable[Floats]) -> Decision:
    """Combine each machine's f. They are taken one at a time, since 45 pictures would fill the memory."""
    if len(pairs) == 1:
        (f,) = values
        return Decision((f > 0).astype(np.int8), np.abs(f), np.zeros(f.shape, dtype=bool))
    if pairs[0].negative is None:
        scores = np.array(list(values))
        winner, lead = winner_and_lead(scores)
        return Decision(winner, lead / 2, (scores > 0).sum(axis=0) != 1)
    votes, confidence, closest = one_vs_one_votes(pairs, values)
    leading = votes == votes.max(axis=0)
    confidence[~leading] = -np.inf
    closest[~leading] = np.inf
    winner, lead = winner_and_lead(confidence)
    return Decision(winner, np.minimum(lead, closest.min(axis=0)), leading.sum(axis=0, dtype=np.int8) > 1)


def one_vs_one_votes(pairs: Sequence[Pair], values: Iterable[Floats]) -> tuple[Ints, Floats, Floats]:
    """For each class: its votes, its summed confidence, and the least |f| among its machines."""
    for k, ((positive, negative), f) in enumerate(zip(pairs, values, strict=True)):
        if k == 0:
            votes = np.zeros((pairs[-1].positive + 1, *f.shape), dtype=np.int8)
            confidence = np.zeros(votes.shape)
            closest = np.full(votes.shape, np.inf)
        votes[positive] += f > 0
        votes[negative] += f <= 0
        confidence[positive] += f
        confidence[negative] -= f
        size = np.abs(f)
        for label in (positive, negative):
            np.minimum(closest[label], size, out=closest[label])
    return votes, confidence, closest

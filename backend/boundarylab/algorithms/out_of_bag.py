"""A forest's out-of-bag error and score, brought up to date with each tree and not counted anew."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Bools, Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.tree.presorted import Examples


class OutOfBagVote:
    def __init__(self, examples: Examples) -> None:
        self.y = examples.y
        self.votes = np.zeros((len(self.y), examples.n_classes), dtype=np.int32)
        self.leader = np.full(len(self.y), -1, dtype=np.int8)

    def add(self, predictions: NDArray[Any], voting: Bools) -> tuple[float | None, float | None]:
        """The share wrong and the accuracy, among the points that have had a vote."""
        right, judged = _add_votes(self.votes, self.leader, predictions, voting, self.y)
        return (1 - right / judged, right / judged) if judged else (None, None)


@compiled
def _add_votes(votes: Ints, leader: Ints, predictions: Ints, voting: Bools, y: Floats) -> tuple[int, int]:
    right = judged = 0
    for point in range(len(y)):
        voted = predictions[point]
        ahead = leader[point]
        votes[point, voted] += voting[point]
        # A tie goes to the first class, and one with no votes never leads.
        lead = votes[point, voted] + (voted < ahead) - (votes[point, ahead] if ahead >= 0 else 0)
        leader[point] = voted if voting[point] & (lead > 0) else ahead
        right += leader[point] == y[point]
        judged += leader[point] >= 0
    return right, judged


class OutOfBagMean:
    def __init__(self, examples: Examples) -> None:
        self.y = examples.y
        self.residuals = np.zeros(len(self.y))
        self.n_votes = np.zeros(len(self.y))

    def add(self, predictions: Floats, voting: Bools) -> tuple[float | None, float | None]:
        """The root mean squared error and R², among the points that have had a vote."""
        self.residuals += voting * (predictions - self.y)
        self.n_votes += voting
        judged = self.n_votes > 0
        if not judged.any():
            return None, None
        error = float(np.mean((self.residuals[judged] / self.n_votes[judged]) ** 2))
        variance = float(np.var(self.y[judged] - self.y[judged][0]))
        return math.sqrt(error), 1 - error / variance if variance > 0 else None

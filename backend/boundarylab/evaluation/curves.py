"""The ROC and precision-recall curves: what a classifier gets right and wrong as its threshold falls.

At the threshold t, every point whose score is at least t is called positive.

    TP, FP   the positive and the negative points that are called positive
    P, N     all the positive and all the negative points

    recall = true positive rate = TP / P      false positive rate = FP / N      precision = TP / (TP + FP)

Reference: Fawcett, "An introduction to ROC analysis", Pattern Recognition Letters 27, 2006.
"""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Curves:
    """One entry a threshold, from the highest down. The first is infinite, and calls no point positive."""

    thresholds: Floats
    tp: Ints
    fp: Ints

    @classmethod
    def of(cls, scores: Floats, positive: Bools) -> "Curves":
        order = np.argsort(-scores)
        falling = scores[order]
        # No threshold can part points of equal score, so they pass it together.
        last_of_its_score = np.append(falling[1:] != falling[:-1], True)
        tp = np.cumsum(positive[order])[last_of_its_score]
        fp = np.cumsum(~positive[order])[last_of_its_score]
        return cls(np.append(np.inf, falling[last_of_its_score]), np.append(0, tp), np.append(0, fp))

    @property
    def n_positive(self) -> int:
        return int(self.tp[-1])

    @property
    def n_negative(self) -> int:
        return int(self.fp[-1])

    @property
    def recall(self) -> Floats:
        return self.tp / self.n_positive

    @property
    def false_positive_rate(self) -> Floats:
        return self.fp / self.n_negative

    @property
    def precision(self) -> Floats:
        """Where no point is called positive it is undefined, and the curve starts from 1 by convention."""
        return np.append(1.0, self.tp[1:] / (self.tp[1:] + self.fp[1:]))

    @property
    def roc_auc(self) -> float | None:
        """The area under the ROC curve: the chance that a positive point outscores a negative one, a tie being ½."""
        if not (self.n_positive and self.n_negative):
            return None
        trapezoids = np.diff(self.fp) * (self.tp[1:] + self.tp[:-1]) / 2
        return float(trapezoids.sum() / (self.n_positive * self.n_negative))

    @property
    def average_precision(self) -> float | None:
        """The area under the steps of the precision-recall curve. Straight lines between them would flatter it."""
        if not self.n_positive:
            return None
        return float(np.diff(self.tp) @ self.precision[1:] / self.n_positive)

    def spread_out(self, most: int) -> Ints:
        """At most so many of the entries, at even steps along the ROC curve, with the first and the last."""
        if len(self.tp) <= most:
            return np.arange(len(self.tp))
        along = self.tp / max(self.n_positive, 1) + self.fp / max(self.n_negative, 1)
        return np.unique(np.searchsorted(along, np.linspace(0, along[-1], most)))

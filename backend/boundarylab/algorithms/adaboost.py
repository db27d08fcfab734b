"""AdaBoost: weak learners in a row, each attending to the points that the others got wrong.

For two classes it is Freund and Schapire's (1997), and its training error is at most
the product of the Zs. For more it is SAMME (Zhu, Zou, Rosset and Hastie, 2009), and for
regression AdaBoost.R2 (Drucker, 1997).

    w   a point's weight                 ε   a learner's weighted error
    h   a learner, here a small tree     α   a learner's weight in the vote
    K   the number of classes            Z   the sum that the weights are divided by
"""

from collections.abc import Mapping
from math import exp, log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock, Steps, Stop
from boundarylab.algorithms.tree.compact import CompactTree
from boundarylab.algorithms.tree.growing import grow_tree
from boundarylab.algorithms.tree.presorted import Examples
from boundarylab.algorithms.tree.rules import Rules

# No weight falls below this, or a high learning rate would drive weights to 0 and then α to infinity.
LEAST_WEIGHT = float(np.finfo(float).eps)
ROUNDING = 1e-12
_PERFECT = Stop(True, "A learner made no mistake, so there is nothing left to correct.")
_ALWAYS_WRONG = Stop(True, "This learner is always wrong, so its vote is reversed.")
_NO_BETTER_THAN_CHANCE = Stop(True, "No learner does better than chance on these weights, so boosting stops.")
_LOSS_OF_A_HALF = Stop(True, "The last learner tried has a weighted loss of ½ or more, so it gets no weight.")
_DONE = Stop(True, "Every round is done.")


class Round(NamedTuple):
    tree: CompactTree
    predictions: NDArray[Any]
    """At the training points."""
    error: float
    alpha: float
    z: float
    weights: Floats
    """As they come out of this round."""


class WeakLearner(NamedTuple):
    """Fits each round's tree, unless one was chosen by hand for that round, counted from 0."""

    examples: Examples
    rules: Rules
    by_hand: Mapping[int, CompactTree]
    clock: Clock

    def fit(self, t: int, weights: Floats) -> tuple[CompactTree, NDArray[Any]]:
        """The tree, and its predictions at the training points."""
        grown = None if t in self.by_hand else grow_tree(self.examples, weights, self.rules, 0, self.clock)
        tree = CompactTree.of(grown) if grown else self.by_hand[t]
        return tree, tree.predict_examples(self.examples, grown)


def adaboost(learner: WeakLearner, n_rounds: int, learning_rate: float) -> Steps[Round]:
    """Each round fits a learner h to the weighted points, and its mistakes weigh more
    in the next. The class with the greatest Σ α wins: for two, the sign of Σ α·h(x).

        ε = the weight of the points that h gets wrong
        α = ½·ln((1 − ε) / ε) + ½·ln(K − 1), for K classes
        w ← w·exp(α) / Z where h is wrong, and w·exp(−α) / Z where it is right
    """
    y = learner.examples.y.astype(np.int8)
    K = learner.examples.n_classes
    weights = np.full(len(y), 1 / len(y))
    sum_of_alphas = 0.0
    for t in range(n_rounds):
        tree, predictions = learner.fit(t, weights)
        wrong = predictions != y
        error = float(weights.dot(wrong))
        if error > 1 - 1 / K - ROUNDING and t not in learner.by_hand:
            return _NO_BETTER_THAN_CHANCE
        if not 0 < error < 1 - ROUNDING:  # α would be infinite: outvote the rest.
            alpha = (sum_of_alphas + 0.5) * (-1 if error else 1)
            yield Round(tree, predictions, error, alpha, exp(-abs(alpha)), weights)
            return _ALWAYS_WRONG if error else _PERFECT

        alpha = learning_rate * (log((1 - error) / error) + log(K - 1)) / 2
        weights = weights * np.where(wrong, exp(alpha), exp(-alpha))
        z = float(weights.sum())
        weights /= z
        np.maximum(weights, LEAST_WEIGHT, out=weights)

        sum_of_alphas += abs(alpha)
        yield Round(tree, predictions, error, alpha, z, weights)
    return _DONE


def adaboost_r2(
    learner: WeakLearner,
    n_rounds: int,
    learning_rate: float,
    seed: int,
) -> Steps[Round]:
    """Each round fits a learner h to points drawn by their weights. The prediction is
    the learners' median, weighted by α.

        loss = |h(x) − y| / the greatest such error,   ε = Σ w·loss
        α = ½·ln((1 − ε) / ε),   w ← w·exp(−2α·(1 − loss)) / Z
    """
    y = learner.examples.y
    random = np.random.default_rng(seed)
    weights = np.full(len(y), 1 / len(y))
    sum_of_alphas = 0.0
    for t in range(n_rounds):
        draws = random.multinomial(len(y), weights / weights.sum())
        tree, predictions = learner.fit(t, draws.astype(float))
        residuals = np.abs(predictions - y)
        if residuals.max() == 0:  # α would be infinite: outvote the rest.
            yield Round(tree, predictions, 0.0, sum_of_alphas + 0.5, 1.0, weights)
            return _PERFECT

        loss = residuals / residuals.max()
        error = float(weights @ loss)
        if error >= 0.5:
            if t == 0:  # It earns no weight, but it is the only learner there is.
                yield Round(tree, predictions, error, 0.0, 1.0, weights)
            return _LOSS_OF_A_HALF

        alpha = learning_rate * log((1 - error) / error) / 2
        weights = weights * np.exp(-2 * alpha * (1 - loss))
        z = float(weights.sum())
        weights = np.maximum(weights / z, LEAST_WEIGHT)

        sum_of_alphas += alpha
        yield Round(tree, predictions, error, alpha, z, weights)
    return _DONE

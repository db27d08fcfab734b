"""AdaBoost: weak learners in a row, each attending to the examples that the others got wrong.

The weights start at 1/n. Each round fits a learner h to the weighted examples, and then:

    ε = the weight of the examples that h gets wrong
    α = ½·ln((1 − ε) / ε), the learner's say
    each weight is multiplied by exp(−α) if h is right and by exp(α) if it is wrong
    Z = the sum of those, which they are then divided by

The class with the most say behind it wins: for two classes, the sign of Σ α·h (Freund and Schapire,
1997). The training error is at most the product of the Zs. With K classes a guess is wrong more often,
so α gains ½·ln(K − 1) (SAMME; Zhu, Zou, Rosset and Hastie, 2009).

For regression (AdaBoost.R2; Drucker, 1997), a learner is fitted to examples drawn by their weights, an
example's loss is its error as a share of the worst, ε is the weighted loss, and the answer is the
learners' weighted median.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Steps, Stop
from boundarylab.algorithms.tree.builder import Examples, Rules, grow
from boundarylab.algorithms.tree.flowchart import Flowchart

# No weight falls below this, or a high learning rate would drive weights to 0 and then α to infinity.
_LEAST_WEIGHT = float(np.finfo(float).eps)
_ROUNDING = 1e-12
_PERFECT = Stop(True, "A learner made no mistake, so there is nothing left to correct.")
_DONE = Stop(True, "Every round is done.")


class Round(NamedTuple):
    flowchart: Flowchart
    ballot: NDArray[Any]
    """The learner's answers at the training points."""
    error: float
    alpha: float
    z: float
    weights: Floats
    """As they come out of this round."""


def boost_classes(
    examples: Examples, rules: Rules, n_rounds: int, rate: float, by_hand: Mapping[int, Flowchart], clock: Clock
) -> Steps[Round]:
    """`by_hand` gives the learners of some rounds, counted from 0, in place of fitted ones."""
    n, rivals = len(examples.xy), examples.n_classes - 1
    weights, say_so_far = np.full(n, 1 / n), 0.0
    for number in range(n_rounds):
        tree = None if number in by_hand else grow(examples, weights, rules, 0, clock)
        learner = Flowchart.of(tree) if tree else by_hand[number]
        answers = examples.ballot(learner, tree)
        error, success = _weigh(answers, examples.target, weights)
        if error > rivals * success - _ROUNDING and number not in by_hand:
            return Stop(True, "No learner does better than chance on these weights, so boosting stops.")

        if error == 0 or success == 0:
            alpha = math.copysign(_overruling(say_so_far), success - error)
            yield Round(learner, answers, error, alpha, math.exp(-abs(alpha)), weights)
            return _PERFECT if error == 0 else Stop(True, "This learner is always wrong, so its say is reversed.")

        alpha = rate * math.log(rivals * success / error) / 2
        z = error * math.exp(alpha) + success * math.exp(-alpha)
        weights = _reweigh(answers, examples.target, weights, math.exp(alpha) / z, math.exp(-alpha) / z)
        say_so_far += abs(alpha)
        yield Round(learner, answers, error, alpha, z, weights)
    return _DONE


def boost_values(examples: Examples, rules: Rules, n_rounds: int, rate: float, seed: int, clock: Clock) -> Steps[Round]:
    n, rng = len(examples.xy), np.random.default_rng(seed)
    weights, say_so_far = np.full(n, 1 / n), 0.0
    for number in range(n_rounds):
        tree = grow(examples, rng.multinomial(n, weights / weights.sum()).astype(np.float64), rules, 0, clock)
        learner = Flowchart.of(tree)
        answers = examples.ballot(learner, tree)
        miss = np.abs(answers - examples.target)
        if miss.max() == 0:
            yield Round(learner, answers, 0.0, _overruling(say_so_far), 1.0, weights)
            return _PERFECT

        loss = miss / miss.max()
        error = float(weights @ loss)
        if error >= 0.5:
            if number == 0:  # It earns no say, but it is the only answer there is.
                yield Round(learner, answers, error, 0.0, 1.0, weights)
            return Stop(True, "A learner's weighted loss reached ½, so boosting stops.")

        alpha = rate * math.log((1 - error) / error) / 2
        weights = weights * np.exp(-2 * alpha * (1 - loss))
        z = float(weights.sum())
        weights = np.maximum(weights / z, _LEAST_WEIGHT)
        say_so_far += alpha
        yield Round(learner, answers, error, alpha, z, weights)
        if not tree.complete:
            return OUT_OF_TIME
    return _DONE


def _overruling(say_so_far: float) -> float:
    """A perfect learner's α is infinite. Any say that outvotes all the others together answers the same."""
    return say_so_far + 0.5


@compiled
def _weigh(answers: NDArray[Any], target: Floats, weights: Floats) -> tuple[float, float]:
    """The weight of the examples that a learner gets wrong, and of those that it gets right."""
    wrong = right = 0.0
    for i in range(len(weights)):
        wrong += weights[i] * (answers[i] != target[i])
        right += weights[i] * (answers[i] == target[i])
    return wrong, right


@compiled
def _reweigh(answers: NDArray[Any], target: Floats, weights: Floats, if_wrong: float, if_right: float) -> Floats:
    changed = np.empty(len(weights))
    for i in range(len(weights)):
        changed[i] = max(weights[i] * (if_right if answers[i] == target[i] else if_wrong), _LEAST_WEIGHT)
    return changed

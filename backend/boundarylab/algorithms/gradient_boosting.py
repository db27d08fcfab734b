"""Gradient boosting: a sum of small trees, each fitted to what the sum so far gets wrong.

A residual is the negative gradient of the loss with respect to the sum at that point, so
adding a tree that imitates the residuals is a step of gradient descent (Friedman,
"Greedy function approximation: a gradient boosting machine", 2001).

    F   the running sum                  r   a point's residual
    h   a regression tree                ν   the learning rate
    p   a class's probability            K   the number of classes

To regress, F is the prediction and the loss is the squared error. To classify, the loss
is the log loss: two classes share one F, the log-odds of the second, and with more each
class has its own. Arrays over the points have a row for each F.
"""

import math
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints, Records
from boundarylab.algorithms.chance import subkey
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.run import Clock, Steps, Stop
from boundarylab.algorithms.tree.compact import CompactTree
from boundarylab.algorithms.tree.growing import grow_tree
from boundarylab.algorithms.tree.nodes import Tree
from boundarylab.algorithms.tree.presorted import Examples
from boundarylab.algorithms.tree.rules import Rules

# Where the model is sure and wrong the loss has next to no curvature, and Newton's step would be endless.
LONGEST_STEP = 1e6
_DIVERGENCE = 1e6
DIVERGED = Stop(False, "The loss has grown a millionfold: every tree overshoots. Lower the learning rate.")
_DONE = Stop(True, "Every tree is added.")


class Round(NamedTuple):
    trees: list[CompactTree]
    """One for each F."""
    loss: float
    """On all the training points, once they are added."""


class Learner:
    """Fits a round's trees, to all the points or to that round's random share of them."""

    def __init__(self, examples: Examples, rules: Rules, subsample: float, seed: int, clock: Clock) -> None:
        self.examples = examples
        self.rules = rules
        self.seed = seed
        self.clock = clock
        self._everyone = np.ones(len(examples.y))
        self.n_drawn = max(int(subsample * len(examples.y)), 1)

    def drawn(self, t: int) -> Floats:
        """1 for each point that round t learns from, and 0 for the rest."""
        n = len(self._everyone)
        if self.n_drawn == n:
            return self._everyone
        ticket = np.random.default_rng(subkey(self.seed, t)).random(n)
        weights = np.zeros(n)
        weights[np.argpartition(ticket, self.n_drawn)[: self.n_drawn]] = 1
        return weights

    def fit(self, t: int, residuals: Floats) -> Tree:
        X, _, K, order = self.examples
        tree = grow_tree(Examples(X, residuals, 0, order), self.drawn(t), self.rules, 0, self.clock)
        if K:
            newton_steps(tree.nodes, tree.points, residuals, K)
        return tree


def gradient_boosting(
    learner: Learner,
    F: Floats,
    n_rounds: int,
    learning_rate: float,
) -> Steps[Round]:
    """The running sum F starts as the best constant. Each round fits a tree h to the
    residuals r, and adds a share ν of it to F.

        to regress:    r = y − F(x)
        to classify:   r = y − p(x),   y is 1 for the class and 0 for any other
        F ← F + ν·h
    """
    X, y, K, _ = learner.examples
    residuals, first_loss = residuals_and_loss(y, F, K)
    for t in range(n_rounds):
        trees = []
        for k in range(len(F)):  # Just one, unless there are three classes or more.
            grown = learner.fit(t, residuals[k])
            tree = CompactTree.of(grown)
            F[k] += learning_rate * tree.predict(X, grown)
            trees.append(tree)

        residuals, loss = residuals_and_loss(y, F, K)
        yield Round(trees, loss)
        if loss > _DIVERGENCE * first_loss:
            return DIVERGED
    return _DONE


def best_constant(y: Floats, K: int) -> Floats:
    """Each F before the first tree: the mean, or what gives every class its share of the points."""
    if K == 0:
        return np.array([y[0] + (y - y[0]).mean()])
    log_count = np.log(np.bincount(y.astype(np.int64)))
    return np.diff(log_count) if K == 2 else log_count - log_count.mean()


@compiled
def residuals_and_loss(y: Floats, F: Floats, K: int) -> tuple[Floats, float]:
    """The residual is the way downhill: the loss's negative gradient with respect to F.

    to regress:    loss = (y − F)², whose gradient is −2·r
    two classes:   loss = −ln p(own class),   p = 1 / (1 + exp(−F))
    more:          the same loss,   pₖ = exp(Fₖ) / Σⱼ exp(Fⱼ)
    """
    r = np.empty_like(F)
    loss = 0.0
    for i in range(len(y)):
        if K == 0:
            r[0, i] = y[i] - F[0, i]
            loss += r[0, i] ** 2
        elif K == 2:
            odds = math.exp(-abs(F[0, i]))  # Of the less likely class: no overflow.
            r[0, i] = y[i] - (1 if F[0, i] > 0 else odds) / (1 + odds)
            loss += math.log(1 + odds) + max(F[0, i] * (1 - 2 * y[i]), 0.0)
        else:
            highest = F[:, i].max()
            total = 0.0
            for k in range(K):
                r[k, i] = math.exp(F[k, i] - highest)
                total += r[k, i]
            for k in range(K):
                r[k, i] = (y[i] == k) - r[k, i] / total
            loss += math.log(total) + highest - F[int(y[i]), i]
    return r, loss / len(y)


@compiled
def newton_steps(nodes: Records, points: Ints, r: Floats, K: int) -> None:
    """Residuals are probabilities, but F is in log-odds. So to classify, a leaf answers
    with one step of Newton's method on its points' loss, and not with their mean.

        h = Σ r / Σ p·(1 − p),   times (K − 1) / K for more than two classes
    """
    for node in nodes:
        slope = curvature = 0.0
        for i in points[node.start : node.end]:
            slope += r[i]
            curvature += abs(r[i]) * (1 - abs(r[i]))  # |r| is either p or 1 − p.
        step = slope / curvature if curvature > 0 else 0.0
        step *= (K - 1) / K if K > 2 else 1.0
        node.prediction = min(max(step, -LONGEST_STEP), LONGEST_STEP)

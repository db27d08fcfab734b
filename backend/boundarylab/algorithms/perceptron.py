"""The perceptron: visit the points in turn, and after each mistake tilt the border towards getting it right.

Class k scores wₖ · f, where f = (x, y, 1). If a point's own class does not beat its strongest rival,

    w(own) += f        w(rival) −= f

With two classes this is Rosenblatt's rule, w += ±f. If straight borders can separate the classes, the
updates come to an end, at whichever such borders they meet first. If none can, they go on for ever.

Reference: Duda, Hart and Stork, Pattern Classification, sections 5.5 and 5.12.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.planes import separable, with_ones
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Steps, Stop

SHOWN_SINGLY = 60
"""After so many updates, each step stands for half as many again as all before it. That bounds the steps."""
_VISITS_AT_A_TIME = 200_000


@dataclass(frozen=True)
class Update:
    weights: Floats
    n_updates: int
    n_passes: int
    """The pass through the points in which it happened, from 1."""
    point: int | None = None
    """The point that caused it; None at the start."""
    rival: int = 0


def learn(xy: Floats, labels: Ints, n_classes: int, order: Ints, most_passes: int, clock: Clock) -> Steps[Update]:
    """Visit the points in `order`, over and over, until a whole round of them causes no update."""
    features, ordered_labels, n = with_ones(xy[order]), labels[order], len(xy)
    weights = np.zeros((n_classes, 3))
    yield Update(weights.copy(), 0, 0)
    visit = n_updates = n_shown = 0
    last_mistake, rival = -1, 0
    while visit < most_passes * n and visit - last_mistake <= n:
        due = n_shown + 1 if n_shown < SHOWN_SINGLY else n_shown * 3 // 2
        until = min(visit + _VISITS_AT_A_TIME, most_passes * n)
        visit, made, last_mistake, rival = _visit(
            features, ordered_labels, weights, visit, until, due - n_updates, last_mistake, rival
        )
        n_updates += made
        ending = visit == most_passes * n or visit - last_mistake > n
        if n_updates == due or (ending and n_updates > n_shown):
            yield Update(weights.copy(), n_updates, last_mistake // n + 1, int(order[last_mistake % n]), rival)
            n_shown = n_updates
        if clock.expired():
            return OUT_OF_TIME
    if ((weights @ features.T).argmax(axis=0) == ordered_labels).all():
        return Stop(True, "Every training point is on its own side. It stops at any such border, however narrow.")
    return Stop(False, _why_it_failed(xy, labels, n_classes))


def _why_it_failed(xy: Floats, labels: Ints, n_classes: int) -> str:
    classes = [xy[labels == label] for label in range(n_classes)]
    if not all(separable(first, second) for first, second in combinations(classes, 2)):
        return "It cannot separate these classes: no straight line does, so its updates would never end."
    if n_classes == 2:
        return "It has not separated the classes yet. A straight line can, so give it more passes."
    return "It has not separated the classes yet. A line can part each pair, so more passes may do it."


@compiled
def _visit(
    features: Floats, labels: Ints, weights: Floats, visit: int, until: int, wanted: int, last_mistake: int, rival: int
) -> tuple[int, int, int, int]:
    """Go on from `visit` until `wanted` updates are made, all points have passed, or the visits reach `until`.

    Returns the next visit, the updates made, and the visit and the rival of the latest mistake.
    """
    n, made = len(labels), 0
    while visit < until and made < wanted and visit - last_mistake <= n:
        i = visit % n
        own_score, best_score, best = 0.0, -np.inf, 0
        for k in range(len(weights)):
            score = weights[k, 0] * features[i, 0] + weights[k, 1] * features[i, 1] + weights[k, 2]
            if k == labels[i]:
                own_score = score
            elif score > best_score:
                best_score, best = score, k
        if own_score <= best_score:
            for j in range(3):
                weights[labels[i], j] += features[i, j]
                weights[best, j] -= features[i, j]
            made, last_mistake, rival = made + 1, visit, best
        visit += 1
    return visit, made, last_mistake, rival

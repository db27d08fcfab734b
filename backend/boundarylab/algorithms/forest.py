"""A random forest (Breiman, 2001).

A deep tree is right on average but has a high variance: other points would give
another tree. A forest grows many, each on its own bootstrap sample and with its own
random choice of axes. Their errors are nearly independent and cancel, so the variance
falls while the bias stays about the same.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.chance import bootstrap, subkey
from boundarylab.algorithms.out_of_bag import OutOfBagMean, OutOfBagVote
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Steps, Stop
from boundarylab.algorithms.tree.compact import CompactTree
from boundarylab.algorithms.tree.history import fit_tree
from boundarylab.algorithms.tree.presorted import Examples
from boundarylab.algorithms.tree.rules import Rules

_DRAWS = -2  # Under a tree's key, 0 and 1 lead to the keys of the root's children.


class ForestTree(NamedTuple):
    tree: CompactTree
    predictions: NDArray[Any]
    """At the training points."""
    draws: NDArray[np.uint8]
    """How often its sample holds each point. With `key`, that is enough to grow it again."""
    key: int
    oob_error: float | None
    """Of the forest so far: the share wrong, or the root mean squared error. None until a point is left out."""
    oob_score: float | None
    """Accuracy or R²."""


# The formatter would give each parameter a line, and the Code tab has few to spare.
# fmt: off
def random_forest(
    examples: Examples, rules: Rules, n_trees: int, n_draws: int | None, seed: int,
    clock: Clock,
) -> Steps[ForestTree]:
    """Grow each tree on its own bootstrap sample, and let the trees vote. A sample of n
    draws misses about a third of the points, and they test its tree for free.

        forest(x) = the majority, or in regression the mean, of tree₁(x) … treeₜ(x)
    """
    n = len(examples.y)
    out_of_bag = (OutOfBagVote if examples.n_classes else OutOfBagMean)(examples)
    for t in range(n_trees):
        key = subkey(seed, t)  # This tree's own random numbers.

        # Bootstrap: draw points with replacement, and count how often each came up.
        draws = bootstrap(n, n_draws, subkey(key, _DRAWS)) if n_draws else np.ones(n)

        # Grow a tree on them. The rules may allow it just one random axis a split.
        grown = fit_tree(examples, draws, rules, key, clock)
        tree = CompactTree.of(grown)

        # Vote: each point is judged by the trees that never drew it.
        predictions = tree.predict_examples(examples, grown)
        error, score = out_of_bag.add(predictions, voting=(draws == 0))

        yield ForestTree(tree, predictions, draws.astype(np.uint8), key, error, score)
        if not grown.complete:
            return OUT_OF_TIME
    return Stop(True, "Every tree is grown.")

"""A random forest (Breiman, 2001).

A deep tree is right on average but jumpy: other points would give another tree. A forest grows many,
each on its own bootstrap sample (rows drawn with replacement) and with its own random choice of axes,
and lets them vote. Their errors are nearly independent and cancel, so the variance falls while the bias
stays about the same.

A sample leaves out about a third of the points. Asking each point only of the trees that never saw it
gives the out-of-bag score: an honest test that costs no data.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.chance import bootstrap, subkey
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Steps, Stop
from boundarylab.algorithms.tree.builder import Examples
from boundarylab.algorithms.tree.flowchart import Flowchart
from boundarylab.algorithms.tree.history import Design, finished_tree
from boundarylab.algorithms.tree.nodes import Tree


@dataclass(frozen=True)
class Recipe:
    design: Design
    n_draws: int | None
    """None turns the bootstrap off: every tree sees every point once."""
    one_axis_a_tree: bool
    seed: int

    def tree(self, examples: Examples, number: int, clock: Clock) -> tuple[Tree, Floats]:
        """One of the trees, and how often it drew each point. It is the same every time, so it need not be kept."""
        key, n = subkey(self.seed, number), len(examples.xy)
        drawn = np.ones(n) if self.n_draws is None else bootstrap(n, self.n_draws, subkey(key, -2))
        design = self.design
        if self.one_axis_a_tree:
            design = replace(design, rules=design.rules._replace(axes=key % 2))
        return finished_tree(examples, drawn, design, key, clock), drawn


class Member(NamedTuple):
    flowchart: Flowchart
    ballot: NDArray[Any]
    """Its answers at the training points."""
    n_seen: int
    oob_error: float | None
    """Of the forest so far: the share wrong, or the root mean squared error. None until a point is left out."""
    oob_score: float | None
    """Accuracy or R²."""


def grow_forest(examples: Examples, recipe: Recipe, n_trees: int, clock: Clock) -> Steps[Member]:
    out_of_bag = _OutOfBagVote(examples) if examples.n_classes else _OutOfBagMean(examples)
    for number in range(n_trees):
        tree, drawn = recipe.tree(examples, number, clock)
        flowchart = Flowchart.of(tree)
        ballot = examples.ballot(flowchart, tree)
        yield Member(flowchart, ballot, len(tree.points), *out_of_bag.add(ballot, drawn))
        if not tree.complete:
            return OUT_OF_TIME
    return Stop(True, "Every tree is grown.")


class _OutOfBagVote:
    def __init__(self, examples: Examples) -> None:
        self.target = examples.target
        self.votes = np.zeros((len(self.target), examples.n_classes), dtype=np.int32)
        self.leader = np.full(len(self.target), -1, dtype=np.int8)

    def add(self, ballot: NDArray[Any], drawn: Floats) -> tuple[float | None, float | None]:
        right, judged = _count_votes(self.votes, self.leader, ballot, drawn, self.target)
        return (1 - right / judged, right / judged) if judged else (None, None)


@compiled
def _count_votes(
    votes: NDArray[Any], leader: NDArray[Any], ballot: NDArray[Any], drawn: Floats, target: Floats
) -> tuple[int, int]:
    right = judged = 0
    for point in range(len(ballot)):
        voted, ahead = ballot[point], leader[point]
        votes[point, voted] += drawn[point] == 0
        # A tie goes to the first class, and one with no votes never leads.
        lead = votes[point, voted] + (voted < ahead) - (votes[point, ahead] if ahead >= 0 else 0)
        leader[point] = voted if (drawn[point] == 0) & (lead > 0) else ahead
        right += leader[point] == target[point]
        judged += leader[point] >= 0
    return right, judged


class _OutOfBagMean:
    def __init__(self, examples: Examples) -> None:
        self.target = examples.target
        self.misses, self.asked = np.zeros(len(self.target)), np.zeros(len(self.target))

    def add(self, ballot: Floats, drawn: Floats) -> tuple[float | None, float | None]:
        self.misses += (drawn == 0) * (ballot - self.target)
        self.asked += drawn == 0
        judged = self.asked > 0
        if not judged.any():
            return None, None
        error = float(np.mean((self.misses[judged] / self.asked[judged]) ** 2))
        variance = float(np.var(self.target[judged] - self.target[judged][0]))
        return math.sqrt(error), 1 - error / variance if variance > 0 else None

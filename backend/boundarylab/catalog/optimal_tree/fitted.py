"""The best tree. Its first step is the greedy tree, and each later one a better tree that the search found."""

from functools import cached_property

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.optimal_tree.bounds import DEEPEST, MISTAKE, tighten
from boundarylab.algorithms.optimal_tree.building import build, cost_of
from boundarylab.algorithms.optimal_tree.search import Labelled, Plan, search
from boundarylab.algorithms.run import Clock, record
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.algorithms.tree.compact import CompactTree
from boundarylab.algorithms.tree.growing import grow_tree
from boundarylab.algorithms.tree.leaves import midpoint
from boundarylab.algorithms.tree.nodes import Tree
from boundarylab.algorithms.tree.presorted import Examples
from boundarylab.algorithms.tree.rules import Rules
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import Answers, Fitted, Json, Look, Reasons
from boundarylab.catalog.params import Params, setting
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.tree.grown import Grown
from boundarylab.catalog.tree.questions import Question, Wording
from boundarylab.catalog.words import count

GREEDY = 0
"""The step of the greedy tree."""
_MOST_RINGS = 500


class OptimalTreeParams(Params):
    max_depth: int = setting(
        3, "Depth", "The most questions in a row. Each further level makes the search over ten times as long.",
        place="panel", slider=(1, DEEPEST), ge=1, le=DEEPEST,
    )  # fmt: skip


class FittedOptimalTree(Fitted):
    code = (search, tighten)

    def __init__(self, problem: Problem, params: OptimalTreeParams, clock: Clock) -> None:
        self.problem = problem
        self.depth = params.max_depth
        self.examples = examples = Examples.sorted(problem.X, problem.y, len(problem.classes))
        self.order = examples.order
        self.data = Labelled(examples.X, problem.y.astype(np.uint8), examples.n_classes)
        self._weights = np.ones(len(problem.y))
        self.greedy = grow_tree(examples, self._weights, Rules(max_depth=self.depth), 0, clock)
        self.costs = [cost_of(self.greedy)]

        run = record(search(self.order, self.depth, self.costs[GREEDY], self.data, clock), clock)
        self.stop = run.stop
        self.tries = run.steps
        """A single leaf, and then the best tree under each first question that was tried."""
        self.found_at = [0]
        """For each step, its place among the tries."""
        for number, plan in enumerate(self.tries):
            if plan.cost < self.costs[-1]:
                self.costs.append(plan.cost)
                self.found_at.append(number)
        self.n_steps = len(self.costs)
        self._final = self._built(self.last)

    def _built(self, step: int) -> Tree:
        return self.greedy if step == GREEDY else build(self.tries[self.found_at[step]], self.examples)

    def grown(self, step: int) -> Grown:
        tree = self._final if step == self.last else self._built(step)
        return Grown(tree, self.problem, self._weights, "gini" if step == GREEDY else "misclassification")

    def mistakes(self, step: int) -> int:
        return int(self.costs[step] // MISTAKE)

    def n_leaves(self, step: int) -> int:
        return int(self.costs[step] % MISTAKE)

    def in_words(self, step: int) -> str:
        return f"{count(self.mistakes(step), 'mistake')} with {self.size(step)}"

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self.problem)

    def first_question(self, plan: Plan) -> str:
        gap = self.data.X[self.order[plan.axis, plan.n_yes - 1 : plan.n_yes + 1], plan.axis].tolist()
        return self._wording(Question(plan.axis, midpoint(*gap), gap))

    def steps(self) -> list[Json]:
        return [self._told(step) | self._figures(step) for step in range(self.n_steps)]

    def _told(self, step: int) -> Json:
        plan = self.tries[self.found_at[step]]
        if step == GREEDY:
            caption = f"The tree to beat is the greedy one of depth {self.depth}: {self.in_words(step)}."
        elif plan.n_yes:
            tree = f"the best tree that first asks “{self.first_question(plan)}?”"
            caption = f"Try {self.found_at[step]:,}: {tree} makes {self.in_words(step)}."
        else:
            caption = f"A tree that asks nothing does as well: {self.in_words(step)}."
        if step == self.last:
            caption += " It is proven best." if self.stop.converged else " It is the best found in time."
        return {"title": "Better tree" if step else "Greedy tree", "caption": caption}

    def _figures(self, step: int) -> Json:
        return {"n_mistakes": self.mistakes(step), "n_leaves": self.n_leaves(step)}

    def predict(self, X: Floats, step: int) -> Answers:
        return CompactTree.of(self.grown(step).tree).predict(X).astype(np.int64)

    def probability(self, X: Floats, step: int) -> Floats | None:
        return self.grown(step).probability(X)

    def with_mistakes(self, view: View, step: int) -> list[Mark]:
        """The tree's picture, with the training points that it gets wrong ringed."""
        wrong = self.problem.places[self.predict(self.problem.X, step) != self.problem.y]
        return [
            *self.grown(step).picture(view),
            marks.rings(view, wrong[fair_sample(len(wrong), _MOST_RINGS)], "wrong"),
        ]

    def picture(self, look: Look) -> list[Mark]:
        return self.with_mistakes(look.view, look.step) if look.stepping else self.grown(look.step).picture(look.view)

    def summary(self, step: int) -> Json:
        greedy = {"greedy_mistakes": self.mistakes(GREEDY), "greedy_leaves": self.n_leaves(GREEDY)}
        return self._figures(step) | {"depth": self.grown(step).tree.depth()} | greedy

    def size(self, step: int) -> str:
        return count(self.n_leaves(step), "leaf", "leaves")

    def why(self, place: Floats, look: Look) -> Reasons:
        return self.grown(look.step).why(place, look.view)

    @property
    def nbytes(self) -> int:
        return super().nbytes + (200 << self.depth) * len(self.tries)

"""A random forest, tree by tree."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.forest import ForestTree, random_forest
from boundarylab.algorithms.run import Clock, record
from boundarylab.algorithms.tree.presorted import Examples
from boundarylab.algorithms.voting import count_votes
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.ensemble import Ensemble
from boundarylab.catalog.forest.params import ForestParams
from boundarylab.catalog.model import Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, number, percent


class FittedForest(Ensemble):
    def __init__(self, problem: Problem, params: ForestParams, clock: Clock) -> None:
        self.params = params
        self.examples = Examples.sorted(problem.X, problem.y, len(problem.classes))
        n_draws = params.n_draws(len(problem.y))
        forest = random_forest(self.examples, params.rules(), params.n_estimators, n_draws, problem.seed, clock)
        run = record(forest, clock)
        self.members = run.steps
        self.stop = run.stop
        self.code = [random_forest, count_votes] if problem.classifying else [random_forest]
        super().__init__(problem, self.members, [1.0] * len(self.members))

    def average(self, predictions: Floats) -> Floats:
        # Measured from the first tree's, equal predictions have exactly that mean.
        return np.asarray(predictions[0] + sum(row - predictions[0] for row in predictions) / len(predictions))

    def probability(self, X: Floats, step: int) -> Floats:
        """The share of the trees that vote for the second class."""
        return np.asarray(self.tree_predictions(X, step).mean(axis=0))

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        winner, lead = self._map.tally(view, step + 1)
        lead_in_trees = np.where(winner == 1, lead, -lead) / self.whole_weights[0]
        return np.asarray((step + 1 + lead_in_trees) / (2 * (step + 1)))

    def steps(self) -> list[Json]:
        return [
            {"title": "Add a tree", "caption": self._caption(t, member), "oob_error": member.oob_error}
            for t, member in enumerate(self.members)
        ]

    def _caption(self, t: int, member: ForestTree) -> str:
        leaves = count(member.tree.n_leaves, "leaf", "leaves")
        points = count(len(member.draws), "point")
        said = f"Tree {t + 1} grows {leaves} on {np.count_nonzero(member.draws):,} of the {points}."
        if member.oob_error is None:
            return f"{said} No point has been left out, so there is no out-of-bag error."
        return f"{said} The forest's out-of-bag error is now {self.error_in_words(member.oob_error)}."

    def error_in_words(self, error: float) -> str:
        return percent(error) if self.problem.classifying else f"{number(error)} (RMSE)"

    def picture(self, look: Look) -> list[Mark]:
        newest = self.alone(look.step, look.view, "accent")[-1:] if look.stepping else []
        return self.combined(look.view, look.step, with_trees=True) + newest

    def summary(self, step: int) -> Json:
        return {"n_trees": step + 1, "oob_score": self.members[step].oob_score}

    def why(self, place: Floats, look: Look) -> Reasons:
        answers = self.tree_predictions(self.problem.inputs(place), look.step)[:, 0]
        trees = count(look.step + 1, "tree")
        if not self.problem.classifying:
            low, high, mean = map(self.problem.answer, (answers.min(), answers.max(), answers.mean()))
            return Reasons([f"Its {trees} predict from {low} to {high}.", f"Their mean is {mean}."])
        votes = np.bincount(answers)
        ranked = [label for label in np.argsort(-votes, kind="stable") if votes[label]]
        tie = ["A tie goes to the name that sorts first."] if (votes == votes.max()).sum() > 1 else []
        return Reasons([f"{self.problem.classes[label]}: {votes[label]} of {trees}." for label in ranked] + tie)

    @property
    def nbytes(self) -> int:
        return super().nbytes + self.n_steps * self.members[0].draws.nbytes

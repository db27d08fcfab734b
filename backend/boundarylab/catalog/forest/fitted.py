"""A random forest, tree by tree."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.forest import Member, grow_forest
from boundarylab.algorithms.run import Clock, record
from boundarylab.algorithms.tree.builder import Examples
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog.ensemble import Ensemble
from boundarylab.catalog.forest.params import ForestParams
from boundarylab.catalog.model import Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, number, percent


class FittedForest(Ensemble):
    def __init__(self, problem: Problem, params: ForestParams, clock: Clock) -> None:
        self.params, self.recipe = params, params.recipe(len(problem.xy), problem.seed)
        self.examples = Examples.sorted(problem.xy, problem.target, len(problem.classes))
        run = record(grow_forest(self.examples, self.recipe, params.n_estimators, clock), clock)
        self.members, self.stop = run.steps, run.stop
        super().__init__(problem, self.members, [1.0] * len(self.members))

    def average(self, ballots: Floats) -> Floats:
        return np.asarray(ballots[0] + sum(ballot - ballots[0] for ballot in ballots) / len(ballots))

    def steps(self) -> list[Json]:
        return [
            {"title": "Add a tree", "caption": self._caption(t, member), "oob_error": member.oob_error}
            for t, member in enumerate(self.members)
        ]

    def _caption(self, t: int, member: Member) -> str:
        leaves = count(member.flowchart.n_leaves, "leaf", "leaves")
        said = f"Tree {t + 1} grows {leaves} on {member.n_seen:,} of the {count(len(self.problem.xy), 'point')}."
        if member.oob_error is None:
            return f"{said} No point has been left out, so there is no out-of-bag error."
        return f"{said} The forest's out-of-bag error is now {self.error_in_words(member.oob_error)}."

    def error_in_words(self, error: float) -> str:
        return percent(error) if self.problem.classifying else f"{number(error)} (RMSE)"

    def picture(self, look: Look) -> list[Mark]:
        newest = self.alone(look.step, look.view, "accent")[-1:] if look.stepping else []
        return self.combined(look.view, look.step, with_members=True) + newest

    def summary(self, step: int) -> Json:
        return {"n_trees": step + 1, "oob_score": self.members[step].oob_score}

    def why(self, place: Floats, look: Look) -> Reasons:
        answers, trees = self.ballots(place[None], look.step + 1)[:, 0], count(look.step + 1, "tree")
        if not self.problem.classifying:
            low, high, mean = map(self.problem.answer, (answers.min(), answers.max(), answers.mean()))
            return Reasons([f"Its {trees} answer from {low} to {high}.", f"Their mean is {mean}."])
        votes = np.bincount(answers)
        ranked = [label for label in np.argsort(-votes, kind="stable") if votes[label]]
        tie = ["A tie goes to the name that sorts first."] if (votes == votes.max()).sum() > 1 else []
        return Reasons([f"{self.problem.classes[label]}: {votes[label]} of {trees}." for label in ranked] + tie)

"""The vote, member by member."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.majority import average, majority_vote
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Steps, Stop, record
from boundarylab.boundaries import marks
from boundarylab.boundaries.contest import regions
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.entry import Entry, Spec
from boundarylab.catalog.model import Answers, Fitted, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.vote.params import MemberIn, VoteParams
from boundarylab.catalog.words import count, listed, number, percent
from boundarylab.limits import RefusalError

TIE_RULE = "A tie goes to the tied class that the earliest member chose."


@dataclass(frozen=True)
class Member:
    name: str
    spec: Spec
    fitted: Fitted
    predictions: Answers
    """At the training points."""

    def predict(self, X: Floats) -> Answers:
        return self.fitted.predict(X, self.fitted.last)


def _fit_each(models: Mapping[str, Entry], problem: Problem, wanted: list[MemberIn], clock: Clock) -> Steps[Member]:
    if not wanted:
        raise RefusalError("params.members", "An ensemble needs members. Add another model, and it will join.")
    specs = [member.spec(models, problem) for member in wanted]  # Refuse before any long fit.
    unfinished = []
    for member, spec in zip(wanted, specs, strict=True):
        name = member.name or spec.entry.title
        fitted = spec.fit(replace(problem, seed=spec.seed), clock)
        yield Member(name, spec, fitted, fitted.training_predictions(fitted.last, clock))
        if fitted.stop == OUT_OF_TIME:
            return OUT_OF_TIME
        if not fitted.stop.converged:
            unfinished.append(name)
    if unfinished:
        return Stop(False, f"Every member has joined, but {listed(unfinished)} stopped at a limit.")
    return Stop(True, "Every member has joined.")


class FittedVote(Fitted):
    def __init__(self, models: Mapping[str, Entry], problem: Problem, params: VoteParams, clock: Clock) -> None:
        run = record(_fit_each(models, problem, params.members, clock), clock)
        self.problem = problem
        self.members = run.steps
        self.stop = run.stop
        self.n_steps = len(run.steps)
        self.code = [majority_vote if problem.classifying else average]

    def combined(self, answers: Sequence[Answers]) -> Answers:
        return majority_vote(answers, len(self.problem.classes))[0] if self.problem.classifying else average(answers)

    def error(self, answers: Answers) -> float:
        """On the training points: the share that is wrong, or the root of the mean squared error."""
        if self.problem.classifying:
            return float((answers != self.problem.y).mean())
        return float(np.sqrt(np.mean((answers - self.problem.y) ** 2)))

    @property
    def error_name(self) -> str:
        return "error" if self.problem.classifying else "RMSE"

    def error_told(self, answers: Answers) -> str:
        return (percent if self.problem.classifying else number)(self.error(answers))

    def steps(self) -> list[Json]:
        answers = [member.predictions for member in self.members]
        records = []
        for i, member in enumerate(self.members):
            together = self.combined(answers[: i + 1])
            caption = f"{member.name} joins. Its training {self.error_name} is {self.error_told(answers[i])}"
            caption += f"; that of all {i + 1} together is {self.error_told(together)}." if i else "."
            records.append({"title": "Join", "caption": caption, "error": self.error(together)})
        return records

    def predict(self, X: Floats, step: int) -> Answers:
        return self.combined([member.predict(X) for member in self.members[: step + 1]])

    def predict_many(self, X: Floats, step: int, clock: Clock) -> Answers:
        return self.combined([m.fitted.predict_many(X, m.fitted.last, clock) for m in self.members[: step + 1]])

    def probability(self, X: Floats, step: int) -> Floats:
        """The share of the members that vote for the second class."""
        return average([member.predict(X) for member in self.members[: step + 1]])

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        return average(self._grids(view, step, clock))

    def _grids(self, view: View, step: int, clock: Clock) -> list[Answers]:
        return [m.fitted.grid_in_time(view, m.fitted.last, clock) for m in self.members[: step + 1]]

    def training_predictions(self, step: int, clock: Clock) -> Answers:
        return self.combined([member.predictions for member in self.members[: step + 1]])

    def grid(self, view: View, step: int) -> Answers:
        return self.grid_in_time(view, step, Clock())

    def grid_in_time(self, view: View, step: int, clock: Clock) -> Answers:
        return self.combined(self._grids(view, step, clock))

    def picture(self, look: Look) -> list[Mark]:
        view = look.view
        members = self.members[: look.step + 1]
        if self.problem.classifying:
            winner, margin = majority_vote(self._grids(view, look.step, look.clock), len(self.problem.classes))
            return regions(view, winner, np.ones_like(margin), margin)
        places = view.along_x()
        curves = [member.predict(places) for member in members]
        drawn = [marks.lines(view, np.column_stack([places[:, 0], curve]), "faint") for curve in curves]
        return [*drawn, marks.lines(view, np.column_stack([places[:, 0], self.combined(curves)]), "fit")]

    def summary(self, step: int) -> Json:
        return {"members": [member.name for member in self.members[: step + 1]]}

    def size(self, step: int) -> str:
        return count(step + 1, "model")

    def why(self, place: Floats, look: Look) -> Reasons:
        members = self.members[: look.step + 1]
        answers = [member.predict(self.problem.inputs(place)) for member in members]
        lines = [f"{m.name} predicts {self.problem.answer(a[0])}." for m, a in zip(members, answers, strict=True)]
        outcome = self.problem.answer(self.combined(answers)[0])
        if not self.problem.classifying:
            return Reasons([*lines, f"Their mean is {outcome}."])
        votes = np.bincount(np.concatenate(answers)).tolist()
        lines.append(f"{outcome} wins with {max(votes)} of {count(len(members), 'vote')}.")
        return Reasons([*lines, TIE_RULE] if votes.count(max(votes)) > 1 else lines)

    @property
    def nbytes(self) -> int:
        return sum(member.fitted.nbytes for member in self.members)

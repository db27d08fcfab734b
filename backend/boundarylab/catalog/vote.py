"""An ensemble of the student's own: other entries of the catalog vote, or are averaged.

Every member has one vote. Among classes that tie, the one chosen by the earliest member wins.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

import numpy as np
from pydantic import Field, ValidationError

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import Clock, Steps, Stop, record
from boundarylab.boundaries import marks
from boundarylab.boundaries.contest import regions, winner_and_lead
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.model import Answers, Entry, Explanation, Fitted, Json, Look, Reasons, Topic, Variant
from boundarylab.catalog.params import Params, setting
from boundarylab.catalog.problem import Problem, Task
from boundarylab.catalog.words import count, listed, number, percent
from boundarylab.limits import MAX_NAME_LENGTH, RefusalError

MOST_MEMBERS = 11
_TIE_RULE = "A tie goes to the tied class that the earliest member chose."
_Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]


class MemberIn(Params):
    model: _Name
    params: dict[str, Any] | None = None
    seed: int | None = Field(None, ge=0, lt=2**53, description="By default, the ensemble's.")
    name: _Name | None = Field(None, description="What captions call it; by default, the model's title.")


def _members_setting(straight_model: str) -> Any:
    default: Any = [{"model": "tree", "params": {"max_depth": 4}}, {"model": "knn"}, {"model": straight_model}]
    help = "The models that take part, each with its own settings."
    return setting(default, "Members", help, place="hidden", max_length=MOST_MEMBERS, validate_default=True)


class VoteParams(Params):
    members: list[MemberIn] = _members_setting("logistic")


class AverageParams(VoteParams):
    members: list[MemberIn] = _members_setting("linear")


@dataclass(frozen=True)
class Member:
    name: str
    fitted: Fitted

    def predict(self, xy: Floats) -> Answers:
        return self.fitted.predict(xy, self.fitted.last)

    def grid(self, view: View) -> Answers:
        return self.fitted.grid(view, self.fitted.last)


def tally(ballots: Sequence[Ints], n_classes: int) -> tuple[Ints, Floats]:
    """The winner at each place, and its lead as a share of the voters."""
    votes = np.zeros((n_classes, *ballots[0].shape))
    for position, ballot in enumerate(ballots):
        # Each vote carries a sliver more than all later slivers together, which settles ties and nothing else.
        for label in range(n_classes):
            votes[label] += (ballot == label) * (1 + 0.5 ** (position + 10))
    winner, lead = winner_and_lead(votes)
    return winner, np.round(lead) / len(ballots)


def _resolved(wanted: MemberIn, task: Task, models: Mapping[str, Entry]) -> tuple[str, Variant, Params]:
    able = {entry.id: entry for entry in models.values() if task in entry.variants}
    if wanted.model not in able:
        raise RefusalError("params.members", f"For {task}, a member must be {listed(list(able), 'or')}.")
    name, variant = wanted.name or able[wanted.model].title, able[wanted.model].variants[task]
    try:
        return name, variant, variant.params.model_validate(wanted.params or {})
    except ValidationError as error:
        first = error.errors()[0]
        setting_name = "".join(str(part) for part in first["loc"][:1])[:MAX_NAME_LENGTH]
        raise RefusalError("params.members", f"{name} cannot take this {setting_name!r}. {first['msg']}.") from None


def _fit_each(models: Mapping[str, Entry], problem: Problem, wanted: list[MemberIn], clock: Clock) -> Steps[Member]:
    if not wanted:
        raise RefusalError("params.members", "An ensemble needs members. Add another model, and it will join.")
    resolved = [_resolved(member, problem.task, models) for member in wanted]  # Refuse before any long fit.
    unfinished = []
    for member, (name, variant, params) in zip(wanted, resolved, strict=True):
        own = problem if member.seed is None else replace(problem, seed=member.seed)
        fitted = variant.fitted(own, params, clock)
        if not fitted.stop.converged:
            unfinished.append(name)
        yield Member(name, fitted)
    if unfinished:
        return Stop(False, f"Every member has joined, but {listed(unfinished)} stopped at a limit.")
    return Stop(True, "Every member has joined.")


class FittedVote(Fitted):
    def __init__(self, models: Mapping[str, Entry], problem: Problem, params: VoteParams, clock: Clock) -> None:
        self.problem = problem
        run = record(_fit_each(models, problem, params.members, clock), clock)
        self.members, self.stop, self.n_steps = run.steps, run.stop, len(run.steps)

    def combined(self, answers: Sequence[Answers]) -> Answers:
        if self.problem.classifying:
            return tally(answers, len(self.problem.classes))[0]
        return np.asarray(np.mean(answers, axis=0))

    def error(self, answers: Answers) -> float:
        """On the training points: the share that is wrong, or the root of the mean squared error."""
        if self.problem.classifying:
            return float((answers != self.problem.labels).mean())
        return float(np.sqrt(np.mean((answers - self.problem.target) ** 2)))

    def error_told(self, answers: Answers) -> str:
        return (percent if self.problem.classifying else number)(self.error(answers))

    def steps(self) -> list[Json]:
        answers, records = [member.predict(self.problem.xy) for member in self.members], []
        for i, member in enumerate(self.members):
            together = self.combined(answers[: i + 1])
            caption = f"{member.name} joins. Its training error is {self.error_told(answers[i])}"
            caption += f"; that of all {i + 1} together is {self.error_told(together)}." if i else "."
            records.append({"title": "Join", "caption": caption, "error": self.error(together)})
        return records

    def predict(self, xy: Floats, step: int) -> Answers:
        return self.combined([member.predict(xy) for member in self.members[: step + 1]])

    def grid(self, view: View, step: int) -> Answers:
        return self.combined([member.grid(view) for member in self.members[: step + 1]])

    def picture(self, look: Look) -> list[Mark]:
        view, members = look.view, self.members[: look.step + 1]
        if self.problem.classifying:
            winner, lead = tally([member.grid(view) for member in members], len(self.problem.classes))
            return regions(view, winner, np.ones_like(lead), lead)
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
        answers = [member.predict(place[None]) for member in members]
        lines = [f"{m.name} says {self.problem.answer(a[0])}." for m, a in zip(members, answers, strict=True)]
        outcome = self.problem.answer(self.combined(answers)[0])
        if not self.problem.classifying:
            return Reasons([*lines, f"Their mean is {outcome}."])
        votes = np.bincount(np.concatenate(answers)).tolist()
        lines.append(f"{outcome} wins with {max(votes)} of {count(len(members), 'vote')}.")
        return Reasons([*lines, _TIE_RULE] if votes.count(max(votes)) > 1 else lines)

    @property
    def nbytes(self) -> int:
        return sum(member.fitted.nbytes for member in self.members)


def explain_members(fitted: FittedVote, look: Look) -> Explanation:
    members = fitted.members[: look.step + 1]
    answers = [member.predict(fitted.problem.xy) for member in members]
    rows = [
        blocks.row([member.name, member.fitted.size(member.fitted.last), fitted.error_told(own)])
        for member, own in zip(members, answers, strict=True)
    ]
    rows.append(blocks.row(["Together", fitted.size(look.step), fitted.error_told(fitted.combined(answers))]))
    rule = f"Each member has one vote. {_TIE_RULE}" if fitted.problem.classifying else "It takes the members' mean."
    told = [
        blocks.text(rule, lead=True),
        blocks.table("Members", ["Model", "Size", "Training error"], rows),
        blocks.text("An ensemble gains most when its members are good, and go wrong in different places."),
    ]
    return Explanation(told)


def entry(models: Sequence[Entry]) -> Entry:
    """The entry whose members may be any of `models`. It is not among them, so ensembles cannot nest."""
    variant = partial(
        Variant,
        fit=partial(FittedVote, {model.id: model for model in models}),
        topics=(Topic("members", "Members", explain_members),),
        progress=("error", "Training error"),
        combines=True,
    )
    return Entry(
        "vote",
        "Your ensemble",
        "The other models on the wall take a vote, or are averaged.",
        {"classification": variant(VoteParams), "regression": variant(AverageParams)},
    )

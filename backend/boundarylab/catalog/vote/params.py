"""The members of a vote, as a request names them."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from boundarylab.catalog.entry import Entry, Spec
from boundarylab.catalog.params import Params, Seed, setting
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.topic import Name
from boundarylab.catalog.words import listed
from boundarylab.limits import RefusalError

MOST_MEMBERS = 11


class MemberIn(Params):
    model: Name
    params: dict[str, Any] | None = None
    seed: Seed | None = Field(None, description="By default, the ensemble's.")
    name: Name | None = Field(None, description="What captions call it; by default, the model's title.")

    def spec(self, models: Mapping[str, Entry], problem: Problem) -> Spec:
        able = [entry.id for entry in models.values() if problem.task in entry.variants]
        if self.model not in able:
            raise RefusalError("params.members", f"For {problem.task}, a member must be {listed(able, 'or')}.")
        entry = models[self.model]
        try:
            return entry.spec(problem.task, self.params, problem.seed if self.seed is None else self.seed)
        except RefusalError as refusal:
            setting_name = refusal.field.removeprefix("params.")[:40]
            cause = f"{self.name or entry.title} cannot take this {setting_name!r}. {refusal.cause}"
            raise RefusalError("params.members", cause) from None


def _members_setting(straight_model: str) -> Any:
    default: Any = [{"model": "tree", "params": {"max_depth": 4}}, {"model": "knn"}, {"model": straight_model}]
    help = "The models that take part, each with its own settings."
    return setting(
        default, "Members", help, place="hidden", sklearn=False, max_length=MOST_MEMBERS, validate_default=True
    )


class VoteParams(Params):
    members: list[MemberIn] = _members_setting("logistic")


class AverageParams(VoteParams):
    members: list[MemberIn] = _members_setting("linear")

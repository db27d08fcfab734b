"""An ensemble of the student's own: other entries of the catalog vote, or are averaged."""

from collections.abc import Sequence
from functools import partial

from boundarylab.catalog import blocks
from boundarylab.catalog.entry import Entry, Place, Progress, Variant
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.source import call, list_of, noted, prefixed
from boundarylab.catalog.topic import Topic
from boundarylab.catalog.vote.fitted import TIE_RULE, FittedVote
from boundarylab.catalog.vote.params import AverageParams, VoteParams


def explain_members(fitted: FittedVote, look: Look) -> Explanation:
    rows = [
        blocks.row([member.name, member.fitted.size(member.fitted.last), fitted.error_told(member.predictions)])
        for member in fitted.members[: look.step + 1]
    ]
    together = fitted.error_told(fitted.training_predictions(look.step, look.clock))
    rows.append(blocks.row(["Together", fitted.size(look.step), together]))
    rule = f"Each member has one vote. {TIE_RULE}" if fitted.problem.classifying else "It takes the members' mean."
    told = [
        blocks.text(rule, lead=True),
        blocks.table("Members", ["Model", "Size", f"Training {fitted.error_name}"], rows),
        blocks.text("An ensemble gains most when its members are good, and go wrong in different places."),
    ]
    return Explanation(told)


def in_sklearn(params: VoteParams, fitted: FittedVote) -> str:
    members = [
        call("", repr(f"{member.spec.entry.id}_{number}"), member.spec.sklearn(member.fitted))
        for number, member in enumerate(fitted.members, 1)
    ]
    if not fitted.problem.classifying:
        return call("VotingRegressor", list_of(members))
    ties = "One vote each. The small extras only settle a tie, for the earliest member, as Boundary Lab does."
    weights = noted(ties, f"[1 + 0.5 ** (10 + i) for i in range({len(members)})]")
    return call("VotingClassifier", list_of(members), prefixed("weights=", weights))


def entry(models: Sequence[Entry]) -> Entry:
    """The entry whose members may be any of `models`. It is not among them, so ensembles cannot nest."""
    variant = partial(
        Variant,
        fit=partial(FittedVote, {model.id: model for model in models}),
        topics=[Topic("members", "Members", explain_members)],
        sklearn=in_sklearn,
        combines=True,
    )
    return Entry(
        "vote",
        "Your ensemble",
        "The other models on the wall take a vote, or are averaged.",
        {
            "classification": variant(VoteParams, progress=Progress("error", "Training error", percent=True)),
            "regression": variant(AverageParams, progress=Progress("error", "Training RMSE")),
        },
        sklearn_imports=["ensemble.VotingClassifier", "ensemble.VotingRegressor"],
        place=Place(parametric=False, complexity=5),
        revision="".join(sorted({model.revision for model in models})),
    )

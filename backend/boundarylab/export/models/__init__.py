"""Each fitted model of the catalog as an expression that builds the same in scikit-learn, still to be fitted."""

from collections.abc import Callable
from typing import Any

from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.model import Fitted, Majority
from boundarylab.catalog.params import Params
from boundarylab.catalog.problem import Task
from boundarylab.catalog.vote import FittedVote, VoteParams
from boundarylab.export.models import kmeans, simple, svm, trees
from boundarylab.export.source import call, list_of, noted, prefixed


def estimator(model: str, params: Params, fitted: Fitted) -> str:
    if isinstance(fitted, Majority):
        why = "Boundary Lab found nothing to learn from these points, so the panel always answers the commonest class."
        return noted(why, "DummyClassifier(strategy='most_frequent')")
    return WRITERS[model, fitted.problem.task](params, fitted)


def _vote(params: VoteParams, fitted: FittedVote) -> str:
    members = []
    for number, (wanted, member) in enumerate(zip(params.members, fitted.members, strict=False), 1):
        own = CATALOG[wanted.model].variants[fitted.problem.task].params.model_validate(wanted.params or {})
        members.append(call("", repr(f"{wanted.model}_{number}"), estimator(wanted.model, own, member.fitted)))
    if not fitted.problem.classifying:
        return call("VotingRegressor", list_of(members))
    ties = "One vote each. The slivers only settle a tie, for the earliest member, as Boundary Lab does."
    weights = noted(ties, f"[1 + 0.5 ** (10 + i) for i in range({len(members)})]")
    return call("VotingClassifier", list_of(members), prefixed("weights=", weights))


WRITERS: dict[tuple[str, Task], Callable[[Any, Any], str]] = {
    ("tree", "classification"): trees.tree,
    ("tree", "regression"): trees.tree,
    ("forest", "classification"): trees.forest,
    ("forest", "regression"): trees.forest,
    ("adaboost", "classification"): trees.adaboost,
    ("adaboost", "regression"): trees.adaboost,
    ("svm", "classification"): svm.classifier,
    ("svm", "regression"): svm.regressor,
    ("svm", "anomaly"): svm.ball,
    ("kmeans", "clustering"): kmeans.kmeans,
    ("linear", "regression"): simple.linear,
    ("logistic", "classification"): simple.logistic,
    ("perceptron", "classification"): simple.perceptron,
    ("knn", "classification"): simple.knn,
    ("knn", "regression"): simple.knn,
    ("vote", "classification"): _vote,
    ("vote", "regression"): _vote,
}

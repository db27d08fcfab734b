"""Logistic regression's catalog entry."""

from boundarylab.catalog.entry import Entry, Place, Progress, Variant
from boundarylab.catalog.logistic.fitted import FittedLogistic, LogisticParams, explain_probabilities
from boundarylab.catalog.sklearn import scaled
from boundarylab.catalog.source import call
from boundarylab.catalog.topic import Topic


def in_sklearn(params: LogisticParams, fitted: FittedLogistic) -> str:
    model = call("LogisticRegression", f"**regularisation(C={params.C!r})", "solver='newton-cholesky'", "tol=1e-8")
    return scaled(model, fitted.problem, standardize=params.standardize)


ENTRY = Entry(
    "logistic",
    "Logistic regression",
    "Straight boundaries, with a probability that grows with the distance from them.",
    {
        "classification": Variant(
            LogisticParams,
            FittedLogistic,
            (Topic("probabilities", "Probabilities", explain_probabilities),),
            sklearn=in_sklearn,
            progress=Progress("log_loss", "Log loss"),
            needs_two_classes=True,
        )
    },
    sklearn_imports=["linear_model.LogisticRegression"],
    place=Place(parametric=True, complexity=2),
)

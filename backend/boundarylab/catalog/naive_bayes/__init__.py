"""Naive Bayes's catalog entry."""

from boundarylab.algorithms.naive_bayes import NARROWEST
from boundarylab.catalog.entry import Entry, Place, Variant
from boundarylab.catalog.naive_bayes.fitted import BayesParams, FittedBayes
from boundarylab.catalog.naive_bayes.topics import explain_bells, explain_independence
from boundarylab.catalog.source import call, keyword, noted
from boundarylab.catalog.topic import Topic


def in_sklearn(params: BayesParams, fitted: FittedBayes) -> str:
    why = "GaussianNB smooths both axes by the wider one's variance. Standardised, each is smoothed by its own."
    model = call("GaussianNB", keyword("var_smoothing", max(params.var_smoothing, NARROWEST), 1e-9))
    return call("make_pipeline", noted(why, "StandardScaler()"), model)


ENTRY = Entry(
    "naive_bayes",
    "Naive Bayes",
    "A bell curve for each class on each axis. The largest prior × likelihoods wins.",
    {
        "classification": Variant(
            BayesParams,
            FittedBayes,
            (Topic("bells", "Bells", explain_bells), Topic("independence", "Why naive?", explain_independence)),
            sklearn=in_sklearn,
            figures={"largest_correlation": "largest correlation within a class"},
            needs_two_classes=True,
        )
    },
    sklearn_imports=["naive_bayes.GaussianNB"],
    place=Place(parametric=True, complexity=2),
)

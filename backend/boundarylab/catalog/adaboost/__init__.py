"""AdaBoost's catalog entry."""

from boundarylab.catalog.adaboost.by_hand import explain_stump
from boundarylab.catalog.adaboost.fitted import boost
from boundarylab.catalog.adaboost.params import BoostClassifierParams, BoostRegressorParams
from boundarylab.catalog.adaboost.sklearn import in_sklearn
from boundarylab.catalog.adaboost.topics import explain_rounds, explain_weights
from boundarylab.catalog.entry import Entry, Place, Progress, Start, Variant
from boundarylab.catalog.topic import Topic

_TOPICS = (Topic("rounds", "Rounds", explain_rounds), Topic("weights", "Weights", explain_weights))

ENTRY = Entry(
    "adaboost",
    "AdaBoost",
    "Weak learners in a row, each attending to the mistakes of those before.",
    {
        "classification": Variant(
            BoostClassifierParams,
            boost,
            (*_TOPICS, Topic("stump", "Your stump", explain_stump)),
            sklearn=in_sklearn,
            progress=Progress("error", "Weighted error ε"),
            starts=[Start()],
            needs_two_classes=True,
        ),
        "regression": Variant(
            BoostRegressorParams,
            boost,
            _TOPICS,
            sklearn=in_sklearn,
            progress=Progress("error", "Weighted loss ε"),
            starts=[Start()],
            random=True,
        ),
    },
    sklearn_imports=["base.ClassifierMixin", "ensemble.AdaBoostClassifier", "ensemble.AdaBoostRegressor"],
    place=Place(parametric=False, complexity=4),
)

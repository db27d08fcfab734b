"""AdaBoost's catalog entry."""

from boundarylab.catalog.adaboost.by_hand import explain_stump
from boundarylab.catalog.adaboost.fitted import boost
from boundarylab.catalog.adaboost.params import BoostClassifierParams, BoostRegressorParams
from boundarylab.catalog.adaboost.topics import explain_rounds, explain_weights
from boundarylab.catalog.model import Entry, Topic, Variant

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
            progress=("error", "Weighted error ε"),
            on_wall=True,
            needs_two_classes=True,
        ),
        "regression": Variant(
            BoostRegressorParams, boost, _TOPICS, progress=("error", "Weighted loss ε"), on_wall=True, random=True
        ),
    },
)

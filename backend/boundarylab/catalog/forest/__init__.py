"""The random forest's catalog entry."""

from functools import partial

from boundarylab.catalog.entry import Entry, Place, Progress, Start, Variant
from boundarylab.catalog.forest.fitted import FittedForest
from boundarylab.catalog.forest.params import ForestClassifierParams, ForestRegressorParams
from boundarylab.catalog.forest.sklearn import in_sklearn
from boundarylab.catalog.forest.topics import explain_trees
from boundarylab.catalog.topic import Topic

_variant = partial(
    Variant,
    fit=FittedForest,
    sklearn=in_sklearn,
    topics=(Topic("trees", "Trees", explain_trees),),
    starts=[Start()],
    random=True,
)

ENTRY = Entry(
    "forest",
    "Random forest",
    "Many trees, each grown on its own random sample, vote.",
    {
        "classification": _variant(
            ForestClassifierParams, progress=Progress("oob_error", "Out-of-bag error", percent=True)
        ),
        "regression": _variant(ForestRegressorParams, progress=Progress("oob_error", "Out-of-bag RMSE")),
    },
    sklearn_imports=["ensemble.BaggingClassifier", "ensemble.RandomForestClassifier", "ensemble.RandomForestRegressor"],
    place=Place(parametric=False, complexity=4),
)

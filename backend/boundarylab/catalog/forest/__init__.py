"""The random forest's catalog entry."""

from functools import partial

from boundarylab.catalog.forest.fitted import FittedForest
from boundarylab.catalog.forest.params import ForestClassifierParams, ForestRegressorParams
from boundarylab.catalog.forest.topics import explain_trees
from boundarylab.catalog.model import Entry, Topic, Variant

_variant = partial(
    Variant,
    fit=FittedForest,
    topics=(Topic("trees", "Trees", explain_trees),),
    progress=("oob_error", "Out-of-bag error"),
    on_wall=True,
    random=True,
)

ENTRY = Entry(
    "forest",
    "Random forest",
    "Many trees, each grown on its own random sample, vote.",
    {"classification": _variant(ForestClassifierParams), "regression": _variant(ForestRegressorParams)},
)

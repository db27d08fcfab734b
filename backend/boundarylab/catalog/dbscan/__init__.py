"""DBSCAN's catalog entry."""

from boundarylab.catalog.dbscan.fitted import FittedDBSCAN
from boundarylab.catalog.dbscan.params import DBSCANParams
from boundarylab.catalog.dbscan.topics import explain_neighbours
from boundarylab.catalog.entry import Entry, Place, Progress, Start, Variant
from boundarylab.catalog.sklearn import scaled
from boundarylab.catalog.source import call, keyword
from boundarylab.catalog.topic import Topic


def _in_sklearn(params: DBSCANParams, fitted: FittedDBSCAN) -> str:
    model = call("DBSCAN", keyword("eps", params.eps), keyword("min_samples", params.min_samples))
    return scaled(model, fitted.problem, standardize=params.standardize)


_CLUSTERING = Variant(
    DBSCANParams,
    FittedDBSCAN,
    (Topic("neighbours", "Neighbours", explain_neighbours),),
    sklearn=_in_sklearn,
    progress=Progress("n_clustered", "In a cluster"),
    figures={"n_clusters": "clusters", "n_core": "core points", "n_border": "border points", "n_noise": "noise points"},
    starts=[Start()],
)

ENTRY = Entry(
    "dbscan",
    "DBSCAN",
    "Follows crowds of points, whatever their shape, and calls the stragglers noise.",
    {"clustering": _CLUSTERING},
    sklearn_imports=["cluster.DBSCAN"],
    place=Place(parametric=False, complexity=3),
)

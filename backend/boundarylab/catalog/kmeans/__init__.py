"""K-Means' catalog entry."""

from boundarylab.catalog.entry import Entry, Place, Progress, Start, Variant
from boundarylab.catalog.kmeans.choosing_k import explain_k
from boundarylab.catalog.kmeans.fitted import FittedKMeans
from boundarylab.catalog.kmeans.params import KMeansParams
from boundarylab.catalog.kmeans.sklearn import in_sklearn
from boundarylab.catalog.kmeans.topics import explain_restarts, explain_similar, explain_start
from boundarylab.catalog.topic import Topic

_TOPICS = (
    Topic("start", "Start", explain_start),
    Topic("restarts", "Restarts", explain_restarts),
    Topic("k", "Choosing k", explain_k, slow=True),
    Topic("similar", "Similar", explain_similar),
)

_CLUSTERING = Variant(
    KMeansParams,
    FittedKMeans,
    _TOPICS,
    sklearn=in_sklearn,
    sklearn_headline="-{model}.score({X})",
    progress=Progress("inertia", "Inertia", digits=4),
    figures={"inertia": "inertia"},
    starts=[Start("classification"), Start()],
    random=True,
)

ENTRY = Entry(
    "kmeans",
    "K-Means",
    "Ignores the labels, and groups points around k centres.",
    {"clustering": _CLUSTERING},
    sklearn_imports=["cluster.KMeans", "metrics.pairwise.manhattan_distances"],
    place=Place(parametric=True, complexity=2),
)

"""K-Means' catalog entry."""

from boundarylab.catalog.kmeans.choosing_k import explain_k
from boundarylab.catalog.kmeans.fitted import FittedKMeans
from boundarylab.catalog.kmeans.params import KMeansParams
from boundarylab.catalog.kmeans.topics import explain_restarts, explain_similar, explain_start
from boundarylab.catalog.model import Entry, Topic, Variant

_TOPICS = (
    Topic("start", "Start", explain_start),
    Topic("restarts", "Restarts", explain_restarts),
    Topic("k", "Choosing k", explain_k, slow=True),
    Topic("similar", "Similar", explain_similar),
)

ENTRY = Entry(
    "kmeans",
    "K-Means",
    "Ignores the labels, and groups points around k centres.",
    {
        "clustering": Variant(
            KMeansParams, FittedKMeans, _TOPICS, progress=("inertia", "Inertia"), on_wall=True, random=True
        )
    },
)

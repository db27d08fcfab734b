"""The catalog entry of hierarchical clustering."""

from boundarylab.catalog.agglomerative.fitted import FittedAgglomerative
from boundarylab.catalog.agglomerative.params import AgglomerativeParams
from boundarylab.catalog.agglomerative.topics import explain_dendrogram, explain_linkage
from boundarylab.catalog.entry import Entry, Place, Progress, Start, Variant
from boundarylab.catalog.sklearn import scaled
from boundarylab.catalog.source import call, keyword
from boundarylab.catalog.topic import Topic


def _in_sklearn(params: AgglomerativeParams, fitted: FittedAgglomerative) -> str:
    settings = keyword("n_clusters", params.n_clusters), keyword("linkage", params.linkage)
    return scaled(call("AgglomerativeClustering", *settings), fitted.problem, standardize=params.standardize)


_CLUSTERING = Variant(
    AgglomerativeParams,
    FittedAgglomerative,
    (Topic("dendrogram", "Dendrogram", explain_dendrogram), Topic("linkage", "Linkage", explain_linkage, slow=True)),
    sklearn=_in_sklearn,
    progress=Progress("merge_height", "Last merge", digits=4),
    figures={"merge_height": "height of the last merge"},
    starts=[Start()],
)

ENTRY = Entry(
    "agglomerative",
    "Hierarchical clustering",
    "Merges the two closest clusters again and again, into a tree that you cut.",
    {"clustering": _CLUSTERING},
    sklearn_imports=["cluster.AgglomerativeClustering"],
    place=Place(parametric=False, complexity=2),
)

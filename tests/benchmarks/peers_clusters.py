"""The clusterers beside scikit-learn's. DBSCAN and AgglomerativeClustering have no `predict`, so they only fit."""

from sklearn.cluster import DBSCAN, AgglomerativeClustering
from sklearn.mixture import GaussianMixture

K = "clustering"
PEERS = {
    "DBSCAN": ("dbscan", K, {"eps": 0.3}, lambda: DBSCAN(0.3)),
    "Gaussian mixture": ("gaussian_mixture", K, {"n_components": 3}, lambda: GaussianMixture(3)),
    "Hierarchical, Ward": ("agglomerative", K, {}, AgglomerativeClustering),
    "Hierarchical, average": (
        "agglomerative",
        K,
        {"linkage": "average"},
        lambda: AgglomerativeClustering(linkage="average"),
    ),
    "Hierarchical, single": (
        "agglomerative",
        K,
        {"linkage": "single"},
        lambda: AgglomerativeClustering(linkage="single"),
    ),
}

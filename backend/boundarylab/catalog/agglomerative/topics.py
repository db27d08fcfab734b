"""The topics "Dendrogram" and "Linkage"."""

from weakref import WeakKeyDictionary

import numpy as np

from boundarylab.algorithms.arrays import Ints
from boundarylab.algorithms.run import OUT_OF_TIME
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.boundaries import marks
from boundarylab.catalog import blocks
from boundarylab.catalog.agglomerative.fitted import MOST_LEAVES, FittedAgglomerative
from boundarylab.catalog.agglomerative.params import LINKAGE_NAMES
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Json, Look
from boundarylab.catalog.words import count
from boundarylab.limits import MAX_CLUSTERS, RefusalError

_HEADROOM = 1.12
_MOST_DOTS = 400
_LINKAGES = {
    "ward": ("The inertia that merging adds", "Round clusters of like size, much as K-Means"),
    "complete": ("Their farthest two points", "Compact clusters of like width"),
    "average": ("The mean over every pair", "Between complete and single"),
    "single": ("Their nearest two points", "Chains of any shape; stragglers stay alone"),
}

_clusterings: WeakKeyDictionary[FittedAgglomerative, dict[str, Ints]] = WeakKeyDictionary()
"""By linkage, for as long as a fit lives, since every step and zoom asks for the same ones."""


def explain_dendrogram(fitted: FittedAgglomerative, look: Look) -> Explanation:
    n = fitted.tree.n_points
    if fitted.stop == OUT_OF_TIME:
        return Explanation([blocks.text("Time ran out before the tree was whole.", lead=True)])
    if n == 1:
        return Explanation([blocks.text("One point has nothing to merge with. Draw some more.", lead=True)])
    leaves = "Each leaf is a point."
    if n > MOST_LEAVES:
        leaves = f"Each leaf is one of the last {MOST_LEAVES} clusters."
    told = [
        blocks.text("Each bar joins two clusters, at their distance. Drag the cut to choose how many.", lead=True),
        _dendrogram(fitted, look),
        _linkage_buttons(fitted),
        blocks.text(
            f"{leaves} A tall stretch with no bar is a natural place to cut. Point at a bar to see its points."
        ),
    ]
    return Explanation(told)


def _dendrogram(fitted: FittedAgglomerative, look: Look) -> Block:
    tree = fitted.tree
    n = tree.n_points
    made = fitted.n_merges[look.step]
    merges = np.arange(max(n - MOST_LEAVES, 0), n - 1)
    children = tree.children[merges]
    leaves = children[children < n + merges[0]]
    across = np.zeros(2 * n - 1)
    across[leaves[np.argsort(tree.first[leaves])]] = (np.arange(len(leaves)) + 0.5) / len(leaves)
    for node, (a, b) in enumerate(children.tolist(), n + merges[0]):
        across[node] = (across[a] + across[b]) / 2
    height = np.append(np.zeros(n + merges[0]), fitted.heights[merges])
    cluster = tree.cut(made).tolist()

    def color(node: int) -> int | None:
        return cluster[node] if node < n + made else None

    bars = [
        {"height": float(height[node]), "color": color(node), "points": [int(tree.first[node]), int(tree.sizes[node])]}
        | {
            "legs": [
                {"x": round(float(across[leg]), 4), "foot": float(height[leg]), "color": color(leg)} for leg in legs
            ]
        }
        for node, legs in enumerate(children.tolist(), n + merges[0])
    ]
    top = _HEADROOM * float(fitted.heights[-1]) or 1.0
    levels = [0.0, *fitted.heights.tolist(), top]

    def cut(n_merges: int) -> Block:
        return {"low": levels[n_merges], "high": levels[n_merges + 1], "text": count(n - n_merges, "cluster")}

    ks = range(1, min(MAX_CLUSTERS, fitted.n_distinct) + 1)
    unit = " in standard deviations" if fitted.params.standardize else ""
    return blocks.dendrogram(
        f"{LINKAGE_NAMES[fitted.params.linkage]} distance{unit}",
        top,
        bars,
        fitted.problem.rows[tree.order],
        cut=cut(made),
        cuts=[cut(n - k) | {"action": {"params": {"n_clusters": k}}} for k in ks],
        chosen=fitted.params.n_clusters - 1,
    )


def _linkage_buttons(fitted: FittedAgglomerative) -> Block:
    chosen = fitted.params.linkage
    each = [blocks.button(t, {"params": {"linkage": v}}, current=v == chosen) for v, t in LINKAGE_NAMES.items()]
    return blocks.buttons("Linkage", each)


def _each_linkage(fitted: FittedAgglomerative, look: Look) -> list[Json]:
    """A thumbnail of the k clusters under each linkage that takes so many points, and for which there is time."""
    X = fitted.problem.X
    shown = fair_sample(len(X), _MOST_DOTS)
    found = _clusterings.setdefault(fitted, {})
    tiles = []
    for linkage, name in LINKAGE_NAMES.items():
        own = linkage == fitted.params.linkage
        if linkage not in found:
            params = fitted.params.model_copy(update={"linkage": linkage})
            try:
                trial = fitted if own else FittedAgglomerative(fitted.problem, params, look.clock)
            except RefusalError:
                continue
            if trial.stop == OUT_OF_TIME:
                continue
            found[linkage] = trial.labels(trial.last)
        labels = found[linkage]
        whole_pies = marks.pies(look.view, X[shown], np.eye(fitted.params.n_clusters)[labels[shown]])
        dots = [whole_pies, marks.point_styles([], others=0)]
        note = f"{np.bincount(labels).max():,} in the largest"
        tiles.append(blocks.thumbnail(name, note, dots, {"params": {"linkage": linkage}}, current=own))
    return tiles


def explain_linkage(fitted: FittedAgglomerative, look: Look) -> Explanation:
    rows = [
        blocks.row(
            [name, *_LINKAGES[linkage]],
            action={"params": {"linkage": linkage}},
            current=linkage == fitted.params.linkage,
        )
        for linkage, name in LINKAGE_NAMES.items()
    ]
    ends = {"single": "nearest points", "complete": "farthest points"}.get(fitted.params.linkage, "means")
    told = [
        blocks.text("The closest two clusters merge, and the linkage says what “closest” means.", lead=True),
        blocks.strip(_each_linkage(fitted, look), abreast=True),
        blocks.table("", ["Linkage", "Measures", "Tends to find"], rows),
    ]
    if fitted.last:
        watch = blocks.button("▶ Watch the last merges", {"step": max(fitted.last - 15, 0), "play": True})
        told.append(blocks.buttons("", [watch]))
    if look.step:
        told.append(blocks.text(f"The pink line marks the latest merge. It joins the two clusters' {ends}."))
    return Explanation(told, fitted.picture(Look(look.view, look.step, stepping=True)))

"""Hierarchical clustering, merge by merge."""

import numpy as np

from boundarylab.algorithms.agglomerative.hierarchy import Hierarchy
from boundarylab.algorithms.agglomerative.merging import agglomerate, merge_closest
from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Stop, record
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog.agglomerative.params import LINKAGE_NAMES, MOST_POINTS_IN_A_TABLE, AgglomerativeParams
from boundarylab.catalog.model import Headline, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.space import Space, distinct, require_points_for
from boundarylab.catalog.transductive import MOST_LINKS, Transductive
from boundarylab.catalog.words import count, number
from boundarylab.limits import RefusalError

MOST_LEAVES = 200
"""Merges are steps, and branches of the dendrogram, from when this many clusters are left."""
_MEASURES = {
    "ward": "Ward's distance is",
    "complete": "their farthest points are apart by",
    "average": "their points are on average apart by",
    "single": "their nearest points are apart by",
}


class FittedAgglomerative(Transductive):
    """The whole tree is built, and the timeline follows it until k clusters are left."""

    code = (agglomerate, merge_closest)

    def __init__(self, problem: Problem, params: AgglomerativeParams, clock: Clock) -> None:
        self.problem = problem
        self.params = params
        n = len(problem.X)
        if params.linkage in ("complete", "average") and n > MOST_POINTS_IN_A_TABLE:
            raise RefusalError(
                "params.linkage",
                f"{LINKAGE_NAMES[params.linkage]} linkage keeps the distance between every two points, so it takes at "
                f"most {MOST_POINTS_IN_A_TABLE:,}, and there are {n:,}. Ward and single linkage take any number.",
            )
        self.n_distinct = len(distinct(problem.X))
        require_points_for(params.n_clusters, self.n_distinct, "n_clusters")
        self.space = Space(problem.X, standardize=params.standardize)
        run = record(agglomerate(self.space.X, params.linkage), clock)
        self.tree = Hierarchy(problem.X, np.concatenate([np.empty((0, 3)), *run.steps]))
        self.heights = self.tree.heights * self.space.length

        left = count(params.n_clusters, "cluster is", "clusters are")
        whole = len(self.heights) == n - 1
        self.stop = Stop(True, f"It merged until {left} left.") if whole else OUT_OF_TIME
        most = min(n - params.n_clusters, len(self.heights))
        self.n_merges = [0, *range(min(max(n - MOST_LEAVES, 1), max(most, 1)), most + 1)]
        """How many are made after each step."""
        self.n_steps = len(self.n_merges)

    def labels(self, step: int) -> Ints:
        return self.tree.cut(self.n_merges[step])[: self.tree.n_points]

    def steps(self) -> list[Json]:
        n = self.tree.n_points
        start = f"Start with each point as a cluster of its own: {count(n, 'cluster')}."
        told = [{"title": "Start", "caption": start} | self.summary(0)]
        merges = np.array(self.n_merges[1:], dtype=np.int64) - 1
        sizes = self.tree.sizes[self.tree.children[merges]].tolist()
        measure = _MEASURES[self.params.linkage]
        for merge, height, (a, b) in zip(merges.tolist(), self.heights[merges].tolist(), sizes, strict=True):
            left = n - merge - 1
            caption = (
                f"Merge the closest two of {left + 1} clusters, of sizes {a} and {b}: {measure} {number(height, 4)}."
            )
            if merge and len(told) == 1:
                caption = f"Make the first {merge + 1:,} merges at once, up to a height of {number(height, 4)}."
                caption += f" That leaves {count(left, 'cluster')}."
            told.append({"title": "Merge", "caption": caption, "n_clusters": left, "merge_height": height})
        return told

    def picture(self, look: Look) -> list[Mark]:
        """The tree from above: each merge is a line between its clusters' means, or in single linkage their points."""
        tree = self.tree
        made = self.n_merges[look.step]
        cluster = tree.cut(made)
        shown = np.arange(max(made - MOST_LINKS, 0), made)
        ends = tree.means[(tree.pairs if self.params.linkage == "single" else tree.children)[shown]]
        picture = [marks.links(look.view, ends[:, 0], ends[:, 1], cluster[tree.n_points + shown])]
        picture += self.tags(look.view, look.step)
        if look.step < self.last:
            labels = cluster[: tree.n_points]
            alone = np.bincount(labels)[labels] == 1
            picture.append(marks.point_styles(self.problem.rows, scale=np.where(alone, 0.625, 1), others=1))
        if look.stepping and made:
            picture += self._measured(look, made - 1)
        return picture

    def _measured(self, look: Look, merge: int) -> list[Mark]:
        """What the linkage measured for a merge."""
        ends = self._ends(merge)
        return [marks.lines(look.view, ends, "accent"), marks.rings(look.view, ends, "accent")]

    def _ends(self, merge: int) -> Floats:
        tree = self.tree
        if self.params.linkage != "complete":
            ends: Floats = tree.means[(tree.pairs if self.params.linkage == "single" else tree.children)[merge]]
            return ends
        a, b = (tree.members(node) for node in tree.children[merge])
        places = self.space.X.view(np.complex128)[:, 0]
        i, j = divmod(int(np.abs(places[a, None] - places[b]).argmax()), len(b))
        return self.problem.X[[a[i], b[j]]]

    def summary(self, step: int) -> Json:
        made = self.n_merges[step]
        return {"n_clusters": self.tree.n_points - made, "merge_height": float(self.heights[made - 1]) if made else 0.0}

    def headline(self, step: int) -> Headline:
        return Headline("merge_height", "last merge", self.summary(step)["merge_height"])

    def size(self, step: int) -> str:
        return count(self.tree.n_points, "point")

    def why_point(self, point: int, look: Look) -> Reasons:
        tree = self.tree
        n = tree.n_points
        leaf = tree.first[point]
        merges = np.flatnonzero((tree.first[n:] <= leaf) & (leaf < tree.first[n:] + tree.sizes[n:]))
        made = merges[merges < self.n_merges[look.step]]
        at = f"The point at {self.problem.place(self.problem.X[point])}"
        lines = [f"{at} is still a cluster of its own."]
        if len(made):
            lines = [
                f"{at} first merged at a height of {number(self.heights[made[0]], 4)}. After "
                f"{count(len(made), 'merge')} it is one of {tree.sizes[n + made[-1]]:,} in its cluster."
            ]
        if len(made) < len(merges):
            height = number(self.heights[merges[len(made)]], 4)
            lines.append(f"Its cluster would next merge at {height}, above the cut.")
        return Reasons(lines, [marks.lines(look.view, tree.means[[point, *(n + made)]], "accent")])

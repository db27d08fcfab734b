"""DBSCAN, step by step."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats, Ints
from boundarylab.algorithms.dbscan.neighbourhoods import Neighbourhoods
from boundarylab.algorithms.dbscan.spreading import Spread, dbscan
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Stop, record
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.boundaries import marks
from boundarylab.boundaries.contours import ellipse
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.dbscan.params import DBSCANParams
from boundarylab.catalog.model import NOISE, UNASSIGNED, Headline, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.space import Space
from boundarylab.catalog.transductive import MOST_LINKS, Transductive
from boundarylab.catalog.words import count, number

_MOST_STEPS = 200
_MOST_CIRCLES = 40
_MOST_CANDIDATES = 40
_MOST_AVOIDED = 500
_LABEL = (0.13, 0.035)
"""About half a label's width and height, as shares of the view."""


class FittedDBSCAN(Transductive):
    """The first step finds the core points, and the last names the noise. Clusters spread in those between."""

    code = (dbscan,)

    def __init__(self, problem: Problem, params: DBSCANParams, clock: Clock) -> None:
        self.problem = problem
        self.params = params
        self.space = Space(problem.X, standardize=params.standardize)
        self.eps = params.eps / self.space.length
        self._semi_axes = params.eps * (self.space.unit if params.standardize else np.ones(2))
        neighbourhoods = Neighbourhoods(self.space.X, self.eps)
        self.n_neighbours = neighbourhoods.sizes
        self.core = self.n_neighbours >= params.min_samples
        run = record(dbscan(neighbourhoods, params.min_samples), clock)
        advice = "Try a larger ε." if len(problem.X) >= params.min_samples else "Add points, or lower Min. points."
        self.stop = run.stop if run.steps else Stop(True, f"No point is a core point, so all are noise. {advice}")

        self._spreads_a_step = max(math.ceil(len(run.steps) / _MOST_STEPS), 1)
        self.n_steps = math.ceil(len(run.steps) / self._spreads_a_step) + 2
        self.cluster = np.full(len(problem.X), NOISE)
        self.reached_from = np.arange(len(problem.X))
        self.decided_at = np.full(len(problem.X), self.last)
        if run.steps:
            self._note(run.steps)
        self._starts = (self.cluster != NOISE) & (self.reached_from == np.arange(len(problem.X)))

    def _note(self, spreads: tuple[Spread, ...]) -> None:
        clusters, joined, reached_from = zip(*spreads, strict=True)
        points = np.concatenate(joined)
        spread = np.repeat(np.arange(len(spreads)), [len(some) for some in joined])
        self.cluster[points] = np.array(clusters)[spread]
        self.reached_from[points] = np.concatenate(reached_from)
        self.decided_at[points] = 1 + spread // self._spreads_a_step

    def labels(self, step: int) -> Ints:
        return np.where(self.decided_at <= step, self.cluster, UNASSIGNED)

    def kinds(self, step: int) -> dict[str, Bools]:
        """Which points are known to be of each kind after a step."""
        labels = self.labels(step)
        return {"core": self.core, "border": ~self.core & (labels >= 0), "noise": labels == NOISE}

    def steps(self) -> list[Json]:
        def each_step(points: Bools) -> list[int]:
            return list(np.bincount(self.decided_at[points], minlength=self.n_steps).tolist())

        n_core = int(self.core.sum())
        crowd = f"at least {count(self.params.min_samples, 'point')} within ε = {number(self.params.eps)}"
        caption = f"Find the core points, which have {crowd}: {n_core:,} of the {len(self.core):,}, drawn large."
        told = [{"title": "Core", "caption": caption, "n_clusters": 0, "n_clustered": 0}]
        n_clusters = n_clustered = 0
        counts = zip(each_step(self._starts), each_step(self.cluster != NOISE), each_step(self.core), strict=True)
        for started, joined, core in list(counts)[1:-1]:
            n_clusters += started
            n_clustered += joined
            title = "Start" if started else "Spread"
            caption = self._caption(started, joined, core)
            told.append({"title": title, "caption": caption, "n_clusters": n_clusters, "n_clustered": n_clustered})
        left = count(len(self.core) - n_clustered, "point")
        caption = (
            f"Every core point is in a cluster: {count(n_clusters, 'cluster')} in all. That leaves {left} as noise."
        )
        if self.stop == OUT_OF_TIME:
            caption = f"Time ran out with {left} not yet reached, shown as noise."
        return [*told, {"title": "Noise", "caption": caption, "n_clusters": n_clusters, "n_clustered": n_clustered}]

    def _caption(self, started: int, joined: int, core: int) -> str:
        if self._spreads_a_step > 1:
            new = f", and {count(started, 'new cluster starts', 'new clusters start')}" if started else ""
            return f"Spread {self._spreads_a_step} times: {count(joined, 'point joins', 'points join')}{new}."
        if started:
            return "Start a new cluster at a core point that is in none yet."
        reached = f"The cluster spreads to {count(joined, 'point')} within ε of its newest core points."
        if core == 0:
            return f"{reached} No core point is among them, so it stops here."
        return f"{reached} {count(core, 'is a core point, and passes', 'are core points, and pass')} it on."

    def circles(self, centres: Floats) -> Floats:
        """The path of the ε circle around each place. On standardised axes it is an ellipse."""
        ring = ellipse(np.zeros(2), self._semi_axes)[::3]
        return marks.joined(centre + ring for centre in centres.reshape(-1, 2))

    def clusters(self, view: View, step: int) -> list[Mark]:
        """Core points large and the others small, each tied to the core point that reached it."""
        X = self.problem.X
        shown = fair_sample(len(X), MOST_LINKS)
        shown = shown[(self.decided_at[shown] <= step) & (self.cluster[shown] != NOISE)]
        scale = np.where(self.core | (self.labels(step) == NOISE), 1.125, 0.625)
        return [
            marks.links(view, X[shown], X[self.reached_from[shown]], self.cluster[shown]),
            marks.point_styles(self.problem.rows, scale=scale, others=1),
        ]

    def examples(self, view: View, groups: dict[str, Bools]) -> list[Mark]:
        """The ε circle of one point of each group, labelled. "{}" in a label stands for the points within it."""
        X = self.problem.X
        everyone = np.clip(view.fractions(X[fair_sample(len(X), _MOST_AVOIDED)]), -1, 2)
        taken: list[Floats] = []
        drawn = []
        for text, group in groups.items():
            candidates = np.flatnonzero(group)[fair_sample(int(group.sum()), _MOST_CANDIDATES)]
            if len(candidates) == 0:
                continue
            # A label goes under its circle, where it hides fewest points, near the middle and away from the others.
            labels = X[candidates] - [0, self._semi_axes[1] + _LABEL[1] * np.ptp(view.y)]
            at = np.clip(view.fractions(labels), -1, 2)
            hidden = (np.abs(at[:, :1] - everyone[:, 0]) < _LABEL[0]) & (np.abs(at[:, 1:] - everyone[:, 1]) < _LABEL[1])
            cost = hidden.sum(axis=1) + 10 * np.hypot(*(at - 0.5).T) ** 2
            cost += sum(20 * (np.hypot(*(at - other).T) < 2 * _LABEL[0]) for other in taken)
            best = cost.argmin()
            taken.append(at[best])
            drawn += [
                marks.lines(view, self.circles(X[candidates[best]]), "accent"),
                marks.rings(view, X[candidates[best]], "accent"),
                marks.label(view, labels[best], text.format(f"{self.n_neighbours[candidates[best]]:,}")),
            ]
        return drawn

    def picture(self, look: Look) -> list[Mark]:
        X = self.problem.X
        picture = [*self.clusters(look.view, look.step), *self.tags(look.view, look.step)]
        if not 0 < look.step < self.last:
            return [*picture, *self.examples(look.view, {"ε": self.core if self.core.any() else ~self.core})]
        frontier = np.unique(self.reached_from[self.decided_at == look.step])
        frontier = frontier[fair_sample(len(frontier), _MOST_CIRCLES)]
        return [*picture, marks.lines(look.view, self.circles(X[frontier]), "slack")]

    def summary(self, step: int) -> Json:
        figures = {f"n_{kind}": int(points.sum()) for kind, points in self.kinds(step).items()}
        return {"n_clusters": self._n_clusters(step)} | figures

    def _n_clusters(self, step: int) -> int:
        return int((self.decided_at[self._starts] <= step).sum())

    def headline(self, step: int) -> Headline:
        return Headline("n_clusters", "clusters", self._n_clusters(step))

    def size(self, step: int) -> str:
        return count(len(self.core), "point")

    def why_point(self, point: int, look: Look) -> Reasons:
        X = self.problem.X
        within = count(int(self.n_neighbours[point]), "point")
        needed = self.params.min_samples
        has = f"The point at {self.problem.place(X[point])} has {within} within ε, counting itself."
        drawn = [marks.lines(look.view, self.circles(X[point]), "accent")]
        if self.core[point]:
            kind = f"It takes {needed:,}, so this is a core point."
        elif self.decided_at[point] > look.step:
            kind = f"It takes {needed:,} to be a core point, and no cluster has reached this one yet."
        elif self.cluster[point] == NOISE:
            kind = f"It takes {needed:,} to be a core point, and no cluster reached this one, so it is noise."
        else:
            core = X[self.reached_from[point]]
            kind = f"It takes {needed:,} to be a core point, but the one at {self.problem.place(core)} reaches it."
            kind += " So it is a border point."
            drawn.append(marks.lines(look.view, np.array([X[point], core]), "accent"))
        return Reasons([has, kind], drawn)

    def near(self, place: Floats, look: Look) -> Reasons:
        within = np.hypot(*(self.space.X - self.space.into(place)).T) <= self.eps
        core = count(int(self.core[within].sum()), "core point")
        said = f"The ε circle here holds {count(int(within.sum()), 'point')}, with {core} among them."
        lines = [said if within.any() else "The ε circle here is empty."]
        return Reasons(lines, [marks.lines(look.view, self.circles(place), "accent")])

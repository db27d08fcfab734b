"""K-Means, step by step."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.kmeans.distance import nearest
from boundarylab.algorithms.kmeans.lloyd import KMeansStep, lloyd
from boundarylab.algorithms.kmeans.seeding import chances
from boundarylab.algorithms.run import OUT_OF_TIME, Clock
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.boundaries import marks
from boundarylab.boundaries.cells import cells
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.kmeans.params import KMeansParams
from boundarylab.catalog.kmeans.space import KMeansSpace
from boundarylab.catalog.model import UNASSIGNED, Answers, Fitted, Headline, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.space import require_points_for
from boundarylab.catalog.words import count, number, to_within

_MOST_LINKS = 1500
_FRAMES = 16
_STARTS = {
    "k-means++": "k-means++ has spread {} over the points.",
    "random": "Place {} on points drawn at random.",
    "random-locations": "Place {} at random.",
}


class FittedKMeans(Fitted):
    code = (lloyd,)

    def __init__(self, problem: Problem, params: KMeansParams, clock: Clock) -> None:
        self.problem = problem
        self.params = params
        self.space = KMeansSpace(problem, params)
        self.ordered_clusters = not isinstance(params.init, str)
        self.objective = "total distance" if self.space.manhattan else "inertia"
        k = params.n_clusters
        require_points_for(k, len(self.space.distinct), "n_clusters")

        self.endings: list[KMeansStep] = []
        self.shown = 0
        for restart in range(params.n_init if isinstance(params.init, str) else 1):
            run = self.space.run(k, params.init, restart, clock)
            if run.stop == OUT_OF_TIME and restart:
                self.stop = OUT_OF_TIME
                break
            self.endings.append(run.steps[-1])
            better = self.inertia(run.steps[-1]) < self.inertia(self.endings[self.shown])
            if restart in (0, params.replay) or (better and self.shown != params.replay):
                self.shown = restart
                self.history = run.steps
                self.stop = run.stop
        if params.watch_seeding and params.init == "k-means++":
            self.history = (*(KMeansStep("seed", self.history[0].centres[:n]) for n in range(1, k)), *self.history)
        self.n_steps = len(self.history)

    def inertia(self, step: KMeansStep) -> float:
        return np.nan if step.inertia is None else step.inertia * self.space.cost_unit

    def centres(self, step: int) -> Floats:
        return self.space.back(self.history[step].centres)

    def steps(self) -> list[Json]:
        return [
            {"title": step.phase.title(), "caption": self._caption(i), "phase": step.phase} | self._figures(i)
            for i, step in enumerate(self.history)
        ]

    def _figures(self, step: int) -> Json:
        return {"centers": self.centres(step).tolist(), "inertia": self.headline(step).value}

    def headline(self, step: int) -> Headline:
        assigned = self.history[step].inertia is not None
        return Headline("inertia", self.objective, self.inertia(self.history[step]) if assigned else None)

    def _caption(self, i: int) -> str:
        step = self.history[i]
        before = self.history[i - 1]
        if step.phase == "seed":
            # By no number, since the one that a centre wears is its colour's.
            how = "first centre is a point drawn at random" if i == 0 else "next is the best of a few such draws"
            grows = "distance" if self.space.manhattan else "squared distance"
            return f"The {how}. Darker points are likelier next: the chance follows the {grows} to a centre."
        if step.phase == "start":
            init = self.params.init
            said = _STARTS[init] if isinstance(init, str) else "Start from your {}."
            return said.format(count(len(step.centres), "centre"))
        if before.labels is None:
            return f"Assign each point to its nearest centre: {self.objective} {number(self.inertia(step), 4)}."

        old, new = self.inertia(before), self.inertia(step)
        precision = min(old - new, new / 1000) if old > new else new / 1000  # At least the headline's four digits.
        change = f"{self.objective} {to_within(old, precision)} → {to_within(new, precision)}"
        if step.phase == "assign":
            changed = int(np.count_nonzero(step.labels != before.labels))
            who = "none changes" if changed == 0 else f"{changed:,} change{'s' if changed == 1 else ''}"
            return f"Assign each point to its nearest centre: {who} cluster, {change}."
        if (step.centres == before.centres).all():
            return f"No centre moves, so K-Means has finished, with {self.objective} {number(new, 4)}."
        said = f"Move each centre to the {'median' if self.space.manhattan else 'mean'} of its points: {change}."
        if step.n_empty == 1:
            return f"{said} An empty centre jumps to the point that was farthest from its own."
        return f"{said} {step.n_empty} empty centres jump to the farthest points." if step.n_empty else said

    def predict(self, X: Floats, step: int) -> Answers:
        if self.history[step].labels is None:
            return np.full(len(X), UNASSIGNED, dtype=np.int8)
        # After a move, points still belong where the assignment before it put them.
        assignment = self.history[step - (self.history[step].phase == "move")]
        return nearest(self.space.into(X), assignment.centres, self.space.manhattan)[0]

    def training_predictions(self, step: int, clock: Clock) -> Answers:
        labels = self.history[step].labels
        return self.predict(self.problem.X, step) if labels is None else labels

    def regions(self, view: View, centres: Floats) -> list[Mark]:
        outlines, borders = cells(view, centres, self.space.unit, self.space.manhattan)
        areas = [marks.area(view, outline, color) for color, outline in enumerate(outlines)]
        return [*areas, marks.lines(view, borders, "boundary")]

    def picture(self, look: Look) -> list[Mark]:
        step = self.history[look.step]
        centres = self.centres(look.step)
        view = look.view
        pins = marks.centres(view, centres, np.arange(len(centres)))
        if step.phase == "seed":
            chance = chances(self.space.X, step.centres, self.space.manhattan)
            likely = chance / chance.max()
            candidates = marks.point_styles(self.problem.rows, fade=0.12 + 0.88 * likely, scale=0.8 + 0.6 * likely)
            return [candidates, pins]
        if step.phase == "start":
            return [pins]
        if not look.stepping:
            return [*self.regions(view, centres), pins]
        links = self._links(view, step) if step.phase == "assign" else []
        return [*self.regions(view, centres), *links, *self.trails(view, look.step, centres), pins]

    def _links(self, view: View, step: KMeansStep) -> list[Mark]:
        shown = fair_sample(len(self.problem.X), _MOST_LINKS)
        labels = np.asarray(step.labels)[shown]
        paths = marks.segments(self.problem.X[shown], self.space.back(step.centres)[labels]).reshape(-1, 3, 2)
        return [marks.lines(view, paths[labels == color], "link", color) for color in range(len(step.centres))]

    def trails(self, view: View, step: int, now: Floats) -> list[Mark]:
        """Each centre's way from its start to where it is `now`, during `step`."""
        stops = [self.centres(i) for i in range(step) if self.history[i].phase in ("start", "move")]
        ways = np.stack([*stops, now], axis=1)
        return [marks.lines(view, way, "trail", color) for color, way in enumerate(ways)]

    def motion(self, look: Look) -> list[list[Mark]]:
        if self.history[look.step].phase != "move":
            return []
        old, new = self.centres(look.step - 1), self.centres(look.step)
        frames = []
        for share in np.arange(1, _FRAMES) / _FRAMES:
            now = old + (new - old) * share * share * (3 - 2 * share)  # Setting off and arriving gently.
            pins = marks.centres(look.view, now, np.arange(len(now)))
            frames.append([*self.regions(look.view, now), *self.trails(look.view, look.step, now), pins])
        return frames

    def summary(self, step: int) -> Json:
        return self._figures(step) | {"objective": self.objective}

    def size(self, step: int) -> str:
        return count(len(self.history[step].centres), "centre")

    def why(self, place: Floats, look: Look) -> Reasons:
        centres = self.centres(look.step)
        gaps = (centres - place) / (self.space.unit if self.params.standardize else 1)
        distances = np.abs(gaps).sum(axis=1) if self.space.manhattan else np.hypot(*gaps.T)
        unit = " standard deviations" if self.params.standardize else ""
        ranked = np.argsort(distances, kind="stable")
        lines = [
            f"The {which}, at {self.problem.place(centres[i])}, is {number(distances[i])}{unit} away."
            for which, i in zip(("nearest centre", "next"), ranked, strict=False)
        ]
        return Reasons(lines, [marks.lines(look.view, np.array([place, centres[ranked[0]]]), "accent")])

    @property
    def nbytes(self) -> int:
        return super().nbytes + (self.n_steps + len(self.endings)) * len(self.problem.X)

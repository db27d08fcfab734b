"""The remembered points, and what they answer."""

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.knn.boxes import k_nearest_by_boxes
from boundarylab.algorithms.knn.neighbours import k_nearest, share_votes
from boundarylab.algorithms.planes import winner_and_lead, with_two_columns
from boundarylab.algorithms.run import Clock, Stop
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.algorithms.scaling import Scaling
from boundarylab.boundaries import marks
from boundarylab.boundaries.contest import regions
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import Answers, Fitted, Json, Look, Reasons
from boundarylab.catalog.params import Params, setting, standardize_setting
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, listed, number

_MOST_NEIGHBOURS = 200
_PIXELS_AT_A_TIME = 2**14
_SMALLEST_SPREAD = 1e-100  # Dividing by less could overflow a squared distance.


class KnnParams(Params):
    n_neighbors: int = setting(
        5, "Neighbours, k", "How many of the nearest points have a vote. Few overfit, many underfit.",
        place="panel", slider=(1, 100), log=True, ge=1, le=_MOST_NEIGHBOURS,
    )  # fmt: skip
    standardize: bool = standardize_setting()


class KnnRegressorParams(KnnParams):
    standardize: bool = setting(
        False, "Standardise", "With x alone, its units change no neighbour.", place="hidden", sklearn=False
    )


class FittedNeighbours(Fitted):
    n_steps = 1
    code = (k_nearest, share_votes)

    def __init__(self, problem: Problem, params: KnnParams, clock: Clock) -> None:
        self.problem = problem
        self.params = params
        self.k = min(params.n_neighbors, len(problem.X))
        self.X = with_two_columns(problem.X)
        self.y = np.eye(len(problem.classes))[problem.y] if problem.classifying else problem.y.reshape(-1, 1)
        self.scale = 1 / np.maximum(Scaling.learn(self.X, standardize=params.standardize).spread, _SMALLEST_SPREAD)
        self.stop = Stop(True, "There is nothing to learn: it keeps the points, and does its work when asked.")

    def steps(self) -> list[Json]:
        rule = "vote" if self.problem.classifying else "mean"
        caption = f"Keep {count(len(self.X), 'point')}. An answer is the {rule} of the nearest {self.k}."
        return [{"title": "Remember", "caption": caption}]

    def _means(self, X: Floats) -> Floats:
        """As [class, place], or in regression one row. Shared votes are rounded, so that ⅓ + ⅓ + ⅓ ties with 1."""
        means = k_nearest_by_boxes(self.X, self.y, self.k, self.scale, with_two_columns(X)).T / self.k
        return means.round(12) if self.problem.classifying else means

    def predict(self, X: Floats, step: int) -> Answers:
        means = self._means(X)
        return winner_and_lead(means)[0] if self.problem.classifying else np.ravel(means)

    def probability(self, X: Floats, step: int) -> Floats:
        """The second class's share of the vote."""
        return np.asarray(self._means(X)[1])

    def _pixel_means(self, view: View, clock: Clock) -> Floats:
        """As [class, row, column]."""
        pixels = view.pixels()
        bands = []
        for first in range(0, len(pixels), _PIXELS_AT_A_TIME):
            clock.checkpoint()  # The picture is this model's real work, so here is where a server may pause it.
            bands.append(self._means(pixels[first : first + _PIXELS_AT_A_TIME]))
        return np.hstack(bands).reshape(-1, view.resolution, view.resolution)

    def grid_in_time(self, view: View, step: int, clock: Clock) -> Answers:
        if not self.problem.classifying:
            return super().grid_in_time(view, step, clock)
        return winner_and_lead(self._pixel_means(view, clock))[0]

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        return np.asarray(self._pixel_means(view, clock)[1])

    def picture(self, look: Look) -> list[Mark]:
        view = look.view
        if not self.problem.classifying:
            xs = view.along_x()
            return [marks.lines(view, np.column_stack([xs, self.predict(xs, look.step)]), "fit")]
        winner, lead = winner_and_lead(self._pixel_means(view, look.clock))
        # Votes jump, so they say nothing of where between two pixels a boundary lies: take the middle.
        return regions(view, winner, np.ones_like(lead), lead)

    def summary(self, step: int) -> Json:
        if self.k < self.params.n_neighbors:
            return {"n_neighbors": self.k, "notice": f"With only {count(self.k, 'training point')}, k is {self.k}."}
        return {"n_neighbors": self.k}

    def size(self, step: int) -> str:
        return count(len(self.X), "point")

    def neighbours(self, place: Floats) -> tuple[Ints, Floats, Floats]:
        """The points that have a vote at one place, nearest first, with their distances and their votes."""
        squared = (((self.X - with_two_columns(self.problem.inputs(place))) * self.scale) ** 2).sum(axis=1)
        votes = np.empty(len(squared))
        share_votes(squared, self.k, votes)
        nearest = np.flatnonzero(votes)
        nearest = nearest[np.lexsort((self.problem.y[nearest], squared[nearest]))]
        distances = np.sqrt(squared[nearest])
        rounding = 1e-15 * np.abs(self.X[nearest] * self.scale).max()
        return nearest, np.where(distances > rounding, distances, 0), votes[nearest]

    def why(self, place: Floats, look: Look) -> Reasons:
        problem = self.problem
        nearest, _, votes = self.neighbours(place)
        means = self._means(problem.inputs(place))[:, 0]
        if problem.classifying:
            lines = self._vote_told((means * self.k).tolist())
        else:
            low, high = (problem.answer(end(problem.y[nearest])) for end in (np.min, np.max))
            among = count(len(nearest), "point")
            lines = [
                f"Nearest along {problem.axes[0].name}: {among}, with values from {low} to {high}.",
                f"Their {'weighted ' if len(nearest) > self.k else ''}mean is {problem.answer(means[0])}.",
            ]
            place = np.array([place[0], means[0]])
        if n_tied := int(np.count_nonzero(votes < 1)):
            left = count(self.k - len(nearest) + n_tied, "vote")
            lines.insert(1, f"{n_tied:,} points are equally far away, and share {left}.")
        ends = problem.places[nearest[fair_sample(len(nearest), _MOST_NEIGHBOURS)]]
        links = marks.segments(np.broadcast_to(place, ends.shape), ends)
        return Reasons(lines, [marks.lines(look.view, links, "link"), marks.rings(look.view, ends, "accent")])

    def _vote_told(self, votes: list[float]) -> list[str]:
        ranked = sorted((label for label, n in enumerate(votes) if n), key=lambda label: -votes[label])
        counted = listed([f"{number(votes[label], 4)} for {self.problem.classes[label]}" for label in ranked])
        winner = self.problem.classes[ranked[0]]
        outcome = f"The tie goes to {winner}, which sorts first." if votes.count(max(votes)) > 1 else f"{winner} wins."
        return [f"The vote of the nearest {count(self.k, 'point')}: {counted}.", outcome]

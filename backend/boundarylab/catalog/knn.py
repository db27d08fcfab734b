"""The catalog entry of k nearest neighbours."""

from functools import partial

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.knn import Neighbours
from boundarylab.algorithms.run import Clock, Stop
from boundarylab.algorithms.scaling import Scaling
from boundarylab.boundaries import marks
from boundarylab.boundaries.contest import regions, winner_and_lead
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog import blocks
from boundarylab.catalog.entry import Entry, Variant
from boundarylab.catalog.model import Answers, Explanation, Fitted, Json, Look, Reasons
from boundarylab.catalog.params import Params, setting, standardize_setting
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.sklearn import scaled
from boundarylab.catalog.source import call, keyword, noted
from boundarylab.catalog.topic import Topic
from boundarylab.catalog.words import count, listed, number

_MOST_NEIGHBOURS = 200
_PIXELS_AT_A_TIME = 2**14
_MOST_LISTED = 15
_SMALLEST_SPREAD = 1e-100  # Dividing by less could overflow a squared distance.


class KnnParams(Params):
    n_neighbors: int = setting(
        5, "Neighbours, k", "How many of the nearest points have a say. Few overfit, many underfit.",
        place="panel", slider=(1, 100), log=True, ge=1, le=_MOST_NEIGHBOURS,
    )  # fmt: skip
    standardize: bool = standardize_setting()


class KnnRegressorParams(KnnParams):
    standardize: bool = setting(False, "Standardise", "With x alone, its units change no neighbour.", place="hidden")


class FittedNeighbours(Fitted):
    n_steps = 1

    def __init__(self, problem: Problem, params: KnnParams, clock: Clock) -> None:
        self.problem, self.params = problem, params
        self.k = min(params.n_neighbors, len(problem.xy))
        spread = Scaling.learn(problem.xy, standardize=params.standardize).spread
        on_x, on_y = (np.maximum(spread, _SMALLEST_SPREAD) ** -2).tolist()
        if problem.classifying:
            self.neighbours = Neighbours(problem.xy, np.eye(len(problem.classes))[problem.labels], self.k, (on_x, on_y))
        else:
            self.neighbours = Neighbours(problem.xy, problem.target.reshape(-1, 1), self.k, (on_x, 0.0))
        self.stop = Stop(True, "There is nothing to learn: it keeps the points, and does its work when asked.")

    def steps(self) -> list[Json]:
        kept, rule = count(len(self.problem.xy), "point"), "vote" if self.problem.classifying else "mean"
        return [{"title": "Remember", "caption": f"Keep {kept}. An answer is the {rule} of the nearest {self.k}."}]

    def predict(self, xy: Floats, step: int) -> Answers:
        means = self.neighbours.mean_at(np.pad(xy, ((0, 0), (0, 2 - xy.shape[1]))))  # TRANSITIONAL
        return winner_and_lead(means.T)[0] if self.problem.classifying else means[:, 0].copy()

    def picture(self, look: Look) -> list[Mark]:
        view = look.view
        if not self.problem.classifying:
            places = view.along_x()
            return [marks.lines(view, np.column_stack([places[:, 0], self.predict(places, look.step)]), "fit")]
        pixels, bands = view.pixels(), []
        for first in range(0, len(pixels), _PIXELS_AT_A_TIME):
            look.clock.checkpoint()  # The picture is this model's real work, so here is where a server may pause it.
            bands.append(self.neighbours.mean_at(pixels[first : first + _PIXELS_AT_A_TIME]))
        winner, lead = winner_and_lead(np.concatenate(bands).T.reshape(-1, view.resolution, view.resolution))
        # Votes jump, so they say nothing of where between two pixels a border lies: take the middle.
        return regions(view, winner, np.ones_like(lead), lead)

    def summary(self, step: int) -> Json:
        if self.k < self.params.n_neighbors:
            return {"n_neighbors": self.k, "notice": f"With only {count(self.k, 'training point')}, k is {self.k}."}
        return {"n_neighbors": self.k}

    def size(self, step: int) -> str:
        return count(len(self.problem.xy), "point")

    def why(self, place: Floats, look: Look) -> Reasons:
        problem, nearest = self.problem, self.neighbours.of(place)[0]
        answer = self.predict(place[None], look.step)[0]
        if problem.classifying:
            lines = self._vote_told(np.bincount(problem.labels[nearest]).tolist())
        else:
            low, high = (problem.answer(end(problem.xy[nearest, 1])) for end in (np.min, np.max))
            lines = [
                f"Nearest along {problem.axes[0].name}: {count(self.k, 'point')}, with values from {low} to {high}.",
                f"Their mean is {problem.answer(answer)}.",
            ]
            place = np.array([place[0], answer])
        xy = problem.xy[nearest]
        links = marks.segments(np.broadcast_to(place, xy.shape), xy)
        return Reasons(lines, [marks.lines(look.view, links, "link"), marks.rings(look.view, xy, "accent")])

    def _vote_told(self, votes: list[int]) -> list[str]:
        ranked = sorted((label for label, n in enumerate(votes) if n), key=lambda label: -votes[label])
        tally = listed([f"{votes[label]} for {self.problem.classes[label]}" for label in ranked])
        winner = self.problem.classes[ranked[0]]
        outcome = f"The tie goes to {winner}, which sorts first." if votes.count(max(votes)) > 1 else f"{winner} wins."
        return [f"The vote of the nearest {count(self.k, 'point')}: {tally}.", outcome]


def explain_neighbours(fitted: FittedNeighbours, look: Look) -> Explanation:
    problem, place = fitted.problem, _place_chosen(look)
    reasons = fitted.why(place, look)
    nearest, distances = fitted.neighbours.of(place)
    nearest, distances = nearest[:_MOST_LISTED], distances[:_MOST_LISTED]
    rows = [
        blocks.row(
            [problem.place(problem.xy[i]), number(distance), problem.answer(says)], points=[int(problem.rows[i])]
        )
        for i, distance, says in zip(nearest, distances, problem.target[nearest], strict=True)
    ]
    told = [
        blocks.text("Slide the handle sideways to see which points decide the answer there.", lead=True),
        blocks.text(" ".join(reasons.lines)),
        blocks.table(f"The nearest {len(rows)}", ["Point", "Distance", "Says"], rows),
    ]
    return Explanation(told, [*fitted.picture(look), *reasons.marks, _handle(fitted, place, look)])


def _place_chosen(look: Look) -> Floats:
    """The middle of the view, moved along one axis if the handle was dragged."""
    place = (look.view.low + look.view.high) / 2
    if look.cut:
        place["xy".index(look.cut[0])] = look.cut[1]
    return np.clip(place, look.view.low, look.view.high)


def _handle(fitted: FittedNeighbours, place: Floats, look: Look) -> Mark:
    at = place if fitted.problem.classifying else [place[0], fitted.predict(place[None], look.step)[0]]
    return marks.handle(look.view, at, "x", {"look": {"cut": ["x", "$x"]}}, "The place to ask about")


def in_sklearn(params: KnnParams, fitted: FittedNeighbours) -> str:
    ties = "Of two points equally far away, scikit-learn may take either. Boundary Lab takes the earlier."
    name = "KNeighborsClassifier" if fitted.problem.classifying else "KNeighborsRegressor"
    model = noted(ties, call(name, keyword("n_neighbors", fitted.k)))
    return scaled(model, fitted.problem, standardize=params.standardize)


_variant = partial(
    Variant, fit=FittedNeighbours, sklearn=in_sklearn, topics=(Topic("neighbours", "Neighbours", explain_neighbours),)
)

ENTRY = Entry(
    "knn",
    "Nearest neighbours",
    "Ask the k closest training points, and take their vote or their mean.",
    {"classification": _variant(KnnParams, needs_two_classes=True), "regression": _variant(KnnRegressorParams)},
    sklearn_imports=["neighbors.KNeighborsClassifier", "neighbors.KNeighborsRegressor"],
)

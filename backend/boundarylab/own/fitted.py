"""A person's fitted model as the wall sees it. Every answer comes from a worker."""

import uuid
from typing import Any

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import Clock, Stop
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.outlines import pixel_borders, smooth_borders
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import NOISE, OUTLIER, Answers, Fitted, Headline, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.transductive import Transductive
from boundarylab.catalog.words import count, listed, number, percent
from boundarylab.limits import MAX_CLUSTERS
from boundarylab.own import pixels
from boundarylab.own.trained import Outcome, Recipe, labels_for
from boundarylab.own.workers import Patience, Workers

_WALL_SECONDS = 0.1  # For a picture that follows a hand.
_EXACT_SECONDS = 1.5  # For one that is compared with another model's.
_ROWS_AT_A_TIME = 2**14  # A model that measures every distance at once needs memory for rows × points.
_MOST_DISTANCES = 2**24


class Remote:
    """A fit in a worker. Any other worker of the same source can take it over."""

    def __init__(self, workers: Workers, recipe: Recipe, clock: Clock) -> None:
        self.workers = workers
        self.recipe = recipe
        self.key = uuid.uuid4().hex
        self.outcome: Outcome
        self.pickled: bytes | None
        self.n_bytes: int
        with workers.one(clock) as worker:
            self.outcome, self.pickled, self.n_bytes = worker.call(clock, "fit", self.key, recipe)

    def ask(self, method: str, X: Floats, stage: int | None, clock: Clock) -> Any:
        size = min(_ROWS_AT_A_TIME, _MOST_DISTANCES // len(self.recipe.X))
        batches = []
        with self.workers.one(clock) as worker:
            if not worker.call(clock, "holds", self.key):
                worker.call(clock, "restore", self.key, self.recipe, self.pickled)
            patience = Patience.on(clock)
            for first in range(0, len(X), size):
                rows = X[first : first + size]
                batches.append(worker.call(clock, "ask", self.key, method, rows, stage, patience=patience))
        return np.concatenate(batches)


class FittedOwn(Fitted):
    def __init__(self, problem: Problem, remote: Remote) -> None:
        self.problem = problem
        self.remote = remote
        self.outcome = remote.outcome
        self.n_steps = len(self.outcome.errors)
        self.stop = Stop(True, f"It took {self.n_steps:,} stages." if self.n_steps > 1 else "It has been fitted.")

    def steps(self) -> list[Json]:
        errors = self.outcome.errors
        if self.problem.task in ("clustering", "anomaly"):
            return [{"title": "Fit", "caption": f"It was fitted to {count(len(self.problem.X), 'point')}."}]
        name, told = ("error", percent) if self.problem.classifying else ("RMSE", number)
        if self.n_steps == 1:
            caption = f"The training {name} is {told(errors[0])}. With a staged_predict, it would have a timeline."
            return [{"title": "Fit", "caption": caption, "error": errors[0]}]
        return [
            {"title": "Stage", "caption": f"After stage {stage}, the training {name} is {told(error)}.", "error": error}
            for stage, error in enumerate(errors, 1)
        ]

    def _stage(self, step: int) -> int | None:
        return None if step == self.last else step

    def predict(self, X: Floats, step: int) -> Answers:
        return self.predict_many(X, step, Clock())

    def predict_many(self, X: Floats, step: int, clock: Clock) -> Answers:
        return np.asarray(self.remote.ask("predict", X, self._stage(step), clock))

    def training_predictions(self, step: int, clock: Clock) -> Answers:
        return self.outcome.answers if step == self.last else super().training_predictions(step, clock)

    def grid(self, view: View, step: int) -> Answers:
        return self.grid_in_time(view, step, Clock())

    def grid_in_time(self, view: View, step: int, clock: Clock, seconds: float = _EXACT_SECONDS) -> Answers:
        return pixels.answers_on(view, lambda at: self.predict_many(self.problem.inputs(at), step, clock), seconds)

    def _score_method(self, step: int) -> str | None:
        return self.outcome.score if step == self.last or self.outcome.staged_score else None

    def _scores(self, X: Floats, step: int, clock: Clock) -> Floats:
        return np.asarray(self.remote.ask("scores", X, self._stage(step), clock))

    def _second_score(self, method: str, X: Floats, step: int) -> Floats | None:
        two = len(self.problem.classes) == 2
        return self.score_many(X, step, Clock()) if two and self._score_method(step) == method else None

    def probability(self, X: Floats, step: int) -> Floats | None:
        return self._second_score("predict_proba", X, step)

    def decision_function(self, X: Floats, step: int) -> Floats | None:
        return self._second_score("decision_function", X, step)

    def score_many(self, X: Floats, step: int, clock: Clock) -> Floats:
        first, second = self._scores(X, step, clock).T
        return np.asarray(second if self.outcome.score == "predict_proba" else (second - first) / 2)

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        return pixels.values_on(view, lambda at: self.score_many(at, step, clock), _EXACT_SECONDS)

    def picture(self, look: Look) -> list[Mark]:
        view = look.view
        if self.problem.task == "regression":
            xs = view.along_x()
            return [marks.lines(view, np.column_stack([xs, self.predict_many(xs, look.step, look.clock)]), "fit")]
        winner = self.grid_in_time(view, look.step, look.clock, _WALL_SECONDS)
        if self.problem.task == "anomaly":
            winner = np.where(winner == OUTLIER, NOISE, winner)
        # Smooth borders are traced one colour at a time, and a clusterer may have thousands.
        few = winner.max() < MAX_CLUSTERS
        borders = smooth_borders(view, winner - NOISE, np.ones(winner.shape)) if few else pixel_borders(view, winner)
        return [*marks.rasters(winner, self._shade(look)), marks.lines(view, borders, "boundary")]

    def _shade(self, look: Look) -> Floats | float:
        """The best class's lead over the next. The colours are always those of `predict`."""
        method = self._score_method(look.step)
        if not method:
            return 0.7

        def lead(places: Floats) -> Floats:
            ranked = np.sort(self._scores(places, look.step, look.clock), axis=1)
            return np.asarray(ranked[:, -1] - ranked[:, -2])

        leads = pixels.values_on(look.view, lead, _WALL_SECONDS / 2)
        return leads if method == "predict_proba" else leads / (leads.max() or 1)

    def summary(self, step: int) -> Json:
        return {}

    def headline(self, step: int) -> Headline | None:
        found = int(self.outcome.answers.max()) + 1
        return Headline("found", "clusters", found) if self.problem.task == "clustering" else None

    def size(self, step: int) -> str:
        return count(self.remote.n_bytes, "byte") if self.remote.n_bytes else "unknown"

    def why(self, place: Floats, look: Look) -> Reasons:
        problem = self.problem
        X = problem.inputs(place)
        staged = "" if look.step == self.last else "staged_"
        answer = self.predict_many(X, look.step, look.clock)[0]
        if problem.task == "clustering":
            return Reasons([f"Its predict puts this place in {'no' if answer == NOISE else 'this'} cluster."])
        if problem.task == "anomaly":
            return Reasons([f"Its predict gives {'−1' if answer == OUTLIER else '1'} here."])
        said = problem.answer(answer)
        if problem.classifying and said != (label := str(labels_for(problem.classes)[answer])):
            said = f"{label}, which stands for {said}"
        lines = [f"Its {staged}predict gives {said}."]
        if method := self._score_method(look.step):
            told = percent if method == "predict_proba" else number
            scores = zip(self._scores(X, look.step, look.clock)[0].tolist(), problem.classes, strict=True)
            lines.append(f"Its {staged}{method} gives {listed([f'{told(s)} for {name}' for s, name in scores])}.")
        return Reasons(lines)

    @property
    def nbytes(self) -> int:
        return super().nbytes + len(self.remote.pickled or b"")


class FittedOwnTransductive(Transductive, FittedOwn):
    """One that has only `fit_predict`."""

    def labels(self, step: int) -> Ints:
        return self.outcome.answers

    def predict_many(self, X: Floats, step: int, clock: Clock) -> Answers:
        return self.predict(X, step)

    def picture(self, look: Look) -> list[Mark]:
        return self.tags(look.view, look.step)

    def why_point(self, point: int, look: Look) -> Reasons:
        noise = self.outcome.answers[point] == NOISE
        return Reasons([f"Its fit_predict put this point in {'no' if noise else 'this'} cluster."])

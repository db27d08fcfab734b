"""A model fitted to a set of points, and its answers for all of them."""

from functools import cached_property
from typing import Any

import numpy as np

from boundarylab.algorithms.arrays import Ints
from boundarylab.algorithms.run import OUT_OF_TIME, Clock
from boundarylab.catalog.entry import Spec
from boundarylab.catalog.model import UNASSIGNED, Answers, Json
from boundarylab.catalog.problem import Points


class OutOfTimeError(Exception):
    """The deadline came before a fit was finished."""


class Fit:
    """Trained on the points at `rows`, by default all that are not test points."""

    def __init__(self, spec: Spec, points: Points, clock: Clock, rows: Ints | None = None) -> None:
        self.spec = spec
        self.points = points
        self.problem = points.problem(spec.task, spec.seed, rows)
        self.fitted = spec.fit(self.problem, clock)
        self._latest: tuple[int, Answers] | None = None

    @classmethod
    def finished(cls, spec: Spec, points: Points, clock: Clock, rows: Ints | None = None) -> "Fit":
        """A fit that may be scored, or `OutOfTimeError`. Half a forest may be shown, but a score would mislead."""
        clock.checkpoint()
        if clock.expired():  # A quick model never asks, but many quick fits add up.
            raise OutOfTimeError
        return cls(spec, points, clock, rows).require_finished()

    @property
    def out_of_time(self) -> bool:
        return self.fitted.stop == OUT_OF_TIME

    def require_finished(self) -> "Fit":
        if self.out_of_time:
            raise OutOfTimeError
        return self

    @cached_property
    def steps(self) -> list[Json]:
        return self.fitted.steps()

    def answers(self, step: int, clock: Clock) -> Answers:
        """One for every point, test points included. The latest are kept, since zooming asks for them again."""
        latest = self._latest
        if latest is None or latest[0] != step:
            latest = self._latest = (step, self._answers(step, clock))
        return latest[1]

    def _answers(self, step: int, clock: Clock) -> Answers:
        answers = np.empty(len(self.points.xy), dtype=np.float64 if self.spec.task == "regression" else np.int64)
        answers[self.problem.rows] = self.fitted.training_predictions(step, clock)
        unseen = np.ones(len(answers), dtype=bool)
        unseen[self.problem.rows] = False
        if unseen.any():
            answers[unseen] = self.fitted.predict_many(self.problem.inputs(self.points.xy[unseen]), step, clock)
        return answers

    def named(self, answers: Answers) -> list[Any]:
        """Answers as a person reads them: a label, a number, a cluster (None before it has one), inlier or outlier."""
        if self.spec.task == "regression":
            return list(answers.tolist())
        if self.spec.task == "clustering":
            return [None if cluster == UNASSIGNED else cluster for cluster in answers.tolist()]
        names = self.problem.classes if self.problem.classifying else ("inlier", "outlier")
        return list(np.array(names, dtype=object)[answers].tolist())

    @property
    def nbytes(self) -> int:
        return self.fitted.nbytes

"""What a fitted model must be able to do: predict, and show and explain itself at every step."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock, Stop
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.problem import Points, Problem

Json: TypeAlias = dict[str, Any]
Answers: TypeAlias = NDArray[Any]
"""One a row: a place in `Problem.classes`, a value, a cluster (or NOISE, or UNASSIGNED), or INLIER / OUTLIER."""

NOISE = -1
"""In no cluster."""
UNASSIGNED = -2
"""Not given to a cluster: not yet at this step, or never, at a new place of a transductive model."""
INLIER = 0
OUTLIER = 1

_ROWS_BETWEEN_CHECKPOINTS = 2048


@dataclass(frozen=True)
class Look:
    """Which picture of a fit is wanted. None of this changes the model."""

    view: View
    step: int
    """An index into the steps; −1 if there are none."""
    stepping: bool = False
    """The timeline is in use, so show what this step did. Otherwise show the finished model, calmly."""
    probe: Floats | None = None
    """The place whose answer is being explained, if any."""
    clock: Clock = field(default_factory=Clock)
    points: Points | None = None
    """All the points, so that a topic may score the test points. The model has learnt from none of those."""


@dataclass(frozen=True)
class Reasons:
    """Why the answer at one place is what it is."""

    lines: list[str]
    marks: list[Mark] = field(default_factory=list)
    """Drawn over the picture: the leaf, the neighbours, the nearest centre."""
    answer: str | float | None = None
    """The answer as it is shown, where it is not the whole model's."""


@dataclass(frozen=True)
class Explanation:
    blocks: list[Block]
    picture: list[Mark] | None = None
    """Shown in place of the model's own picture."""
    subject: str | None = None
    """What that picture is of, where it is not the whole model: "Tree 3 of 100"."""
    why: Callable[[Floats], Reasons] | None = None
    """Why the subject answers as it does at a place."""


@dataclass(frozen=True)
class Headline:
    """The one figure on a panel's head, where the task's scores will not do."""

    field: str
    label: str
    value: float | None


class Fitted(ABC):
    """A model fitted to a problem, with every step on the way. It never changes, so threads may share it."""

    problem: Problem
    stop: Stop
    n_steps: int
    code: Sequence[Callable[..., Any]] = ()
    """The functions that did the work, as the Code tab shows them: the main loop first."""
    ordered_clusters = False
    """Whether a person chose the clusters' numbers, so that they are not renumbered to match an earlier fit's."""
    transductive = False
    """Whether it only sorts its training points, and has no rule for new places. There it predicts UNASSIGNED."""

    @abstractmethod
    def steps(self) -> list[Json]:
        """One light record a step: a `title` of a word or two, a `caption` with its real numbers, and figures."""

    @abstractmethod
    def predict(self, X: Floats, step: int) -> Answers: ...

    @abstractmethod
    def picture(self, look: Look) -> list[Mark]: ...

    @abstractmethod
    def summary(self, step: int) -> Json:
        """Figures about the model as it stood after `step`, in the data's units."""

    @abstractmethod
    def size(self, step: int) -> str:
        """How much the model must remember, such as "12 leaves"."""

    @abstractmethod
    def why(self, place: Floats, look: Look) -> Reasons:
        """Why it answers as it does at one place (x, y) in the plot."""

    def probability(self, X: Floats, step: int) -> Floats | None:
        """With two classes, the probability of the second, if the model gives one. Above ½ it answers that class."""
        return None

    def decision_function(self, X: Floats, step: int) -> Floats | None:
        """With two classes and no probability, a number that is above 0 where it answers the second."""
        return None

    def score_many(self, X: Floats, step: int, clock: Clock) -> Floats:
        """The probability, or else the decision function, for any number of rows. It must have one of the two."""

        def score(rows: Floats) -> Any:
            probability = self.probability(rows, step)
            return self.decision_function(rows, step) if probability is None else probability

        return _in_batches(score, X, clock)

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        """`score_many` on the view's pixels, as [row, column]. Override it where there is a quicker way."""
        return self.score_many(view.pixels(), step, clock).reshape(view.resolution, view.resolution)

    def headline(self, step: int) -> Headline | None:
        return None

    def predict_many(self, X: Floats, step: int, clock: Clock) -> Answers:
        """`predict` for any number of rows, with a checkpoint between batches."""
        return _in_batches(lambda rows: self.predict(rows, step), X, clock)

    def training_predictions(self, step: int, clock: Clock) -> Answers:
        """The answers at the training points. Override it where fitting has found them already."""
        return self.predict_many(self.problem.X, step, clock)

    def grid(self, view: View, step: int) -> Answers:
        """The answers on the view's pixels, as [row, column]. Override it where there is a quicker way."""
        return self.predict(self.problem.inputs(view.pixels()), step).reshape(view.resolution, view.resolution)

    def grid_in_time(self, view: View, step: int, clock: Clock) -> Answers:
        """`grid`, on a clock. Override it where one grid takes long enough to need checkpoints of its own."""
        clock.checkpoint()
        return self.grid(view, step)

    def motion(self, look: Look) -> list[list[Mark]]:
        """Pictures on the way from the step before to this one, where things glide."""
        return []

    @property
    def last(self) -> int:
        return self.n_steps - 1

    @property
    def nbytes(self) -> int:
        """Roughly the memory held, for the cache. Override it where that grows with the steps."""
        return 2_000 * self.n_steps + 500 * len(self.problem.X)


def _in_batches(answer: Callable[[Floats], Answers], X: Floats, clock: Clock) -> Answers:
    batches = []
    for first in range(0, len(X), _ROWS_BETWEEN_CHECKPOINTS):
        clock.checkpoint()
        batches.append(answer(X[first : first + _ROWS_BETWEEN_CHECKPOINTS]))
    return np.concatenate(batches)


class Majority(Fitted):
    """Stands in for a classifier that found nothing to learn. It always answers the commonest class."""

    n_steps = 0

    def __init__(self, problem: Problem, stop: Stop) -> None:
        self.problem = problem
        self.stop = stop
        self.answer = int(np.bincount(problem.y).argmax())

    def steps(self) -> list[Json]:
        return []

    def predict(self, X: Floats, step: int) -> Answers:
        return np.full(len(X), self.answer)

    def picture(self, look: Look) -> list[Mark]:
        return [marks.raster(np.full((1, 1), self.answer), 1.0 if len(self.problem.classes) == 1 else 0.0)]

    def summary(self, step: int) -> Json:
        return {}

    def size(self, step: int) -> str:
        return "1 answer"

    def why(self, place: Floats, look: Look) -> Reasons:
        return Reasons([self.stop.reason])

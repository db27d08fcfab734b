"""What the catalog asks of a model. Meet this, add an `Entry`, and the API and the page offer it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock, Stop
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.blocks import Block, text
from boundarylab.catalog.params import Params
from boundarylab.catalog.problem import Problem, Task

Json: TypeAlias = dict[str, Any]
Answers: TypeAlias = NDArray[Any]
"""One a place: a place in `Problem.classes`, a value, a cluster (or UNASSIGNED), or INLIER / OUTLIER."""

UNASSIGNED = -1
INLIER, OUTLIER = 0, 1


@dataclass(frozen=True)
class Look:
    """Which picture of a fit is wanted. None of this changes the model."""

    view: View
    step: int
    """An index into the steps; −1 if there are none."""
    stepping: bool = False
    """The timeline is in use, so show what this step did. Otherwise show the finished model, calmly."""
    member: int | None = None
    """One tree, machine or run out of many."""
    node: int | None = None
    root: int | None = None
    """The node that a large diagram starts from."""
    cut: tuple[Literal["x", "y"], float] | None = None
    """A split that the student is trying."""
    choice: str | None = None
    """Which of a topic's own buttons is chosen."""
    clock: Clock = field(default_factory=Clock)


class Fitted(ABC):
    """A model fitted to a problem, with every step on the way. It never changes, so threads may share it."""

    problem: Problem
    stop: Stop
    n_steps: int

    @abstractmethod
    def steps(self) -> list[Json]:
        """One light record a step: a `title` of a word or two, a `caption` with its real numbers, and figures."""

    @abstractmethod
    def predict(self, xy: Floats, step: int) -> Answers: ...

    @abstractmethod
    def picture(self, look: Look) -> list[Mark]: ...

    @abstractmethod
    def summary(self, step: int) -> Json:
        """Figures about the model as it stood after `step`, in the data's units."""

    @abstractmethod
    def size(self, step: int) -> str:
        """How much the model must remember, such as "12 leaves"."""

    @abstractmethod
    def why(self, place: Floats, look: Look) -> "Reasons":
        """Why it answers as it does at one place."""

    def predictor(self, xy: Floats) -> Callable[[int], Answers]:
        """The answers at these places, by step. Override it where the steps can share work."""
        return lambda step: self.predict(xy, step)

    def grid(self, view: View, step: int) -> Answers:
        """The answers on the view's pixels, as [row, column]. Override it where there is a quicker way."""
        return self.predict(view.pixels(), step).reshape(view.resolution, view.resolution)

    def motion(self, look: Look) -> list[list[Mark]]:
        """Pictures on the way from the step before to this one, where things glide."""
        return []

    @property
    def last(self) -> int:
        return self.n_steps - 1

    @property
    def nbytes(self) -> int:
        """Roughly the memory held, for the cache. Override it where that grows with the steps."""
        return 2_000 * self.n_steps + 500 * len(self.problem.xy)


@dataclass(frozen=True)
class Reasons:
    lines: list[str]
    marks: list[Mark] = field(default_factory=list)
    """Drawn over the picture: the leaf, the neighbours, the nearest centre."""


@dataclass(frozen=True)
class Explanation:
    blocks: list[Block]
    picture: list[Mark] | None = None
    """Shown in place of the model's own picture."""


@dataclass(frozen=True)
class Topic:
    """One tab of an opened panel."""

    id: str
    title: str
    explain: Callable[[Any, Look], Explanation]
    slow: bool = False
    """It fits further models, so the page waits for the hand to rest before it asks."""


@dataclass(frozen=True)
class Variant:
    """A model at one task."""

    params: type[Params]
    fit: Callable[[Problem, Any, Clock], Fitted]
    topics: tuple[Topic, ...] = ()
    progress: tuple[str, str] | None = None
    """The step field that the timeline charts, and its name."""
    on_wall: bool = False
    """Whether this task's wall starts with it."""
    random: bool = False
    """Whether another seed gives another fit, with the settings that the page starts on."""
    needs_two_classes: bool = False
    blurb: str | None = None
    """The idea at this task, where the entry's sentence does not fit."""
    combines: bool = False
    """Its `members` parameter takes the other panels of its task, which the page fills in."""

    def fitted(self, problem: Problem, params: Params, clock: Clock) -> Fitted:
        if self.needs_two_classes and len(problem.classes) == 1:
            return Majority(
                problem, Stop(True, f"Every point is {problem.classes[0]}, so there is nothing to separate.")
            )
        return self.fit(problem, params, clock)

    def explain(self, topic: Topic, fitted: Fitted, look: Look) -> Explanation:
        if fitted.n_steps == 0:
            return Explanation([text(fitted.stop.reason, lead=True)])
        return topic.explain(fitted, look)


@dataclass(frozen=True)
class Entry:
    id: str
    title: str
    blurb: str
    """The idea, in one sentence."""
    variants: Mapping[Task, Variant]
    """The first is the default task."""


class Majority(Fitted):
    """Stands in for a classifier that found nothing to learn. It always answers the commonest class."""

    n_steps = 0

    def __init__(self, problem: Problem, stop: Stop) -> None:
        self.problem, self.stop = problem, stop
        self.answer = int(np.bincount(problem.labels).argmax())

    def steps(self) -> list[Json]:
        return []

    def predict(self, xy: Floats, step: int) -> Answers:
        return np.full(len(xy), self.answer)

    def picture(self, look: Look) -> list[Mark]:
        return [marks.raster(np.full((1, 1), self.answer), 1.0 if len(self.problem.classes) == 1 else 0.0)]

    def summary(self, step: int) -> Json:
        return {}

    def size(self, step: int) -> str:
        return "1 answer"

    def why(self, place: Floats, look: Look) -> Reasons:
        return Reasons([self.stop.reason])

"""A model with its settings, which a comparison fits again and again: to the end, or not at all."""

from dataclasses import dataclass

from boundarylab.algorithms.arrays import Ints
from boundarylab.algorithms.run import Clock
from boundarylab.catalog.model import Fitted, Variant
from boundarylab.catalog.params import Params
from boundarylab.catalog.problem import Points, Task


class OutOfTimeError(Exception):
    """The deadline came before a fit was finished."""


class AllOrNothing(Clock):
    """A clock that ends the work at the deadline. Half a forest may be shown, but must never be scored."""

    def __init__(self, clock: Clock) -> None:
        self.deadline = clock.deadline
        self._clock = clock

    def expired(self) -> bool:
        if self._clock.expired():
            raise OutOfTimeError
        return False


@dataclass(frozen=True)
class Recipe:
    task: Task
    variant: Variant
    params: Params
    seed: int

    def fit(self, points: Points, rows: Ints | None, clock: Clock) -> Fitted:
        """Fit the points at `rows`, by default all training points, or raise `OutOfTimeError`."""
        strict = AllOrNothing(clock)
        strict.expired()  # A quick model never asks, but many quick fits add up.
        return self.variant.fitted(points.problem(self.task, self.seed, rows), self.params, strict)

"""How an algorithm runs: it yields a frozen step at a time, and returns why it stopped.

Fitting and animating are therefore the same code. The fitted model is simply the last step.
"""

import math
import time
from collections.abc import Generator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

Step = TypeVar("Step")


@dataclass(frozen=True)
class Stop:
    """Why an algorithm ended. `converged` is false only when a cap or the deadline cut it short."""

    converged: bool
    reason: str


OUT_OF_TIME = Stop(False, "Time ran out, so this is the model as far as it got.")

Steps: TypeAlias = Generator[Step, None, Stop]


class Clock:
    """A deadline. Long loops ask it often, which is also where a server may pause or abandon them."""

    def __init__(self, seconds: float = math.inf) -> None:
        self.deadline = time.monotonic() + seconds

    def expired(self) -> bool:
        return time.monotonic() > self.deadline


class Sooner(Clock):
    """Another clock, with some seconds kept back for work that must follow."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self.clock, self.deadline = clock, clock.deadline - seconds

    def expired(self) -> bool:
        return self.clock.expired() or super().expired()


this_threads_clock: ContextVar[Clock | None] = ContextVar("clock", default=None)


def may_pause() -> None:
    """For long work that has to finish, such as predicting: it has no deadline, but a server may pause it here."""
    if clock := this_threads_clock.get():
        clock.expired()


@dataclass(frozen=True)
class Run(Generic[Step]):
    steps: tuple[Step, ...]
    stop: Stop


def record(algorithm: Steps[Step], clock: Clock, *, at_least: int = 1) -> Run[Step]:
    """Run an algorithm to its end, or to the first step past the deadline once it has made `at_least` so many."""
    steps = []
    while True:
        try:
            steps.append(next(algorithm))
        except StopIteration as end:
            return Run(tuple(steps), end.value)
        if clock.expired() and len(steps) >= at_least:
            return Run(tuple(steps), OUT_OF_TIME)

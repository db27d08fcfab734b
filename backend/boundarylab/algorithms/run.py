"""How an algorithm runs: it yields a frozen step at a time, and returns why it stopped.

Fitting and animating are therefore the same code. The fitted model is simply the last step.
"""

import math
import time
from collections.abc import Generator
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

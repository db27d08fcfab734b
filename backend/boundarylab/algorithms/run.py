"""How an algorithm runs: it yields a frozen step at a time, and returns why it stopped.

Fitting and animating are therefore the same code. The fitted model is simply the last step.
"""

import math
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

Step = TypeVar("Step")


@dataclass(frozen=True)
class Stop:
    """Why an algorithm ended. `converged` is false only when a cap or the deadline cut it short."""

    converged: bool
    reason: str


OUT_OF_TIME = Stop(False, "Time ran out, so this is the model as far as it got.")
"""Every fit that the deadline cuts short ends with this very stop. Such a fit may be shown, but is never scored."""

Steps: TypeAlias = Generator[Step, None, Stop]


class Clock:
    """What long work needs from its caller: a deadline, and a place to be interrupted.

    `expired()` only asks whether time is up. `checkpoint()` says that this is a good moment for a server
    to pause the work, or to drop it by raising. Long loops call both; work that must finish calls only the second.
    """

    def __init__(self, seconds: float = math.inf, checkpoint: Callable[[], None] = lambda: None) -> None:
        self.deadline = time.monotonic() + seconds
        self.checkpoint = checkpoint

    def left(self) -> float:
        return self.deadline - time.monotonic()

    def expired(self) -> bool:
        return time.monotonic() > self.deadline

    def sooner(self, seconds: float) -> "Clock":
        """This clock, with some seconds kept back for work that must follow."""
        return Clock(self.deadline - seconds - time.monotonic(), self.checkpoint)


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
        clock.checkpoint()
        if clock.expired() and len(steps) >= at_least:
            return Run(tuple(steps), OUT_OF_TIME)

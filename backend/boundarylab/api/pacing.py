"""Keeping a crowd's pictures fresh.

Points that wait in the server's queue grow old, while the hand that sent them moves on. So each wall is told how long
the queue is, and a page that is being drawn in does that waiting itself, and then sends its newest points.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_MEMORY = 20  # About this many walls make up the usual cost.


class Pacing:
    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._usual_seconds = 0.0
        self._n_in_hand = 0
        self._due_back: list[float] = []

    def took(self, seconds: float) -> None:
        """Note a wall's processor time."""
        self._usual_seconds += (seconds - self._usual_seconds) / _MEMORY

    @contextmanager
    def turn(self) -> Iterator[float]:
        """For the time that a wall is in hand: the seconds to pause after it, in which all others can have a turn."""
        now = time.monotonic()
        self._due_back = [due for due in self._due_back if due > now]
        pause = (self._n_in_hand + len(self._due_back)) * self._usual_seconds / self._cores
        self._n_in_hand += 1
        try:
            yield pause
        finally:
            self._n_in_hand -= 1
            self._due_back.append(time.monotonic() + pause)

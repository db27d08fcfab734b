"""A piece of work that somebody waits for, with its deadline, and the queue that it waits in."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from boundarylab.algorithms.run import Clock
from boundarylab.api.compiling import this_thread
from boundarylab.limits import FIT_SECONDS, RefusalError

FITTING_SECONDS = FIT_SECONDS - 1  # As a rule, the last second is plenty for the picture and the predictions.
DRAWING_SECONDS = 3.0  # Of processor time, after the fit's deadline. Work that needs even more is refused.
LOOK_SECONDS = 0.005


class AbandonedError(Exception):
    """Nobody is waiting for this work any more."""


class PostponedError(BaseException):
    """There is no room for this work now, so it is to begin again later. Only the scheduler catches this."""


class _OverdueError(Exception):
    """Not a refusal yet, since work that fits several models catches those and goes on."""


class _WorkClock(Clock):
    """It stands still while its thread compiles."""

    def __init__(self, seconds: float, checkpoint: Callable[[], None]) -> None:
        super().__init__(seconds, checkpoint)
        self._compiled = this_thread.seconds

    def left(self) -> float:
        return self.deadline + this_thread.seconds - self._compiled - time.monotonic()

    def expired(self) -> bool:
        return self.left() < 0

    def sooner(self, seconds: float) -> Clock:
        return _WorkClock(self.left() - seconds, self.checkpoint)


class Job:
    """Made and awaited on the event loop, and run on a thread. Cancelling `result` drops the work."""

    def __init__(self, sender: str, work: Callable[[Clock], Any]) -> None:
        self.sender = sender
        self.result: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.used = 0.0
        """Its seconds of processor time so far."""
        self._work = work

    @property
    def abandoned(self) -> bool:
        return self.result.cancelled()

    def run(self, share: Callable[["Job", float], None]) -> None:
        """Do the work from its beginning. Every few milliseconds `share` may pause it, for so many seconds at most."""
        began = time.thread_time()
        next_look = time.monotonic() + LOOK_SECONDS
        most = math.inf

        def checkpoint() -> None:
            nonlocal next_look, most
            # Reading a thread's processor time is a system call, too slow to make after every small step.
            if time.monotonic() > next_look:
                self.used = time.thread_time() - began
                most = min(most, self.used + DRAWING_SECONDS) if clock.expired() else math.inf
                if self.used > most:
                    raise _OverdueError
                share(self, clock.left())
                next_look = time.monotonic() + LOOK_SECONDS
            if self.abandoned:
                raise AbandonedError

        clock = _WorkClock(FITTING_SECONDS, checkpoint)
        try:
            checkpoint()
            self._settle(self.result.set_result, self._work(clock))
        except _OverdueError:
            cause = "Time ran out before the answer was ready. Try fewer points or lighter settings."
            self._settle(self.result.set_exception, RefusalError("request", cause))
        except Exception as error:
            self._settle(self.result.set_exception, error)

    def _settle(self, setter: Callable[[Any], None], outcome: object) -> None:
        with suppress(RuntimeError):  # The server was stopped meanwhile.
            self.result.get_loop().call_soon_threadsafe(lambda: None if self.abandoned else setter(outcome))


class FairQueue:
    """Senders take turns, so one who sends a great deal keeps only their own jobs waiting."""

    def __init__(self) -> None:
        self._of_sender: dict[str, deque[Job]] = {}

    def __bool__(self) -> bool:
        return bool(self._of_sender)

    def discard(self, job: Job) -> None:
        jobs = self._of_sender.get(job.sender)
        if jobs and job in jobs:
            jobs.remove(job)
            if not jobs:
                del self._of_sender[job.sender]

    def put(self, job: Job) -> None:
        self._of_sender.setdefault(job.sender, deque()).append(job)

    def take(self) -> Job:
        sender = next(iter(self._of_sender))
        jobs = self._of_sender.pop(sender)
        job = jobs.popleft()
        if jobs:
            self._of_sender[sender] = jobs
        return job

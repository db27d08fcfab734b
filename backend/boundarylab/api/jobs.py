"""A piece of work that somebody waits for, with its deadline, and the queue that it waits in."""

import asyncio
import contextvars
import math
import time
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from boundarylab.algorithms.run import Clock
from boundarylab.api.compiling import this_thread
from boundarylab.limits import FIT_SECONDS, InterruptionError, RefusalError

FITTING_SECONDS = FIT_SECONDS - 1  # As a rule, the last second is plenty for the picture and the predictions.
DRAWING_SECONDS = 3.0  # Of processor time, after the fit's deadline. Work that needs even more is refused.
LOOK_SECONDS = 0.005


class AbandonedError(InterruptionError):
    """Nobody is waiting for this work any more."""


class PostponedError(InterruptionError):
    """There is no room for this work now, so it is to begin again later."""


class _OverdueError(InterruptionError):
    """Not a refusal yet, since work that fits several models catches those and goes on."""


class _WorkClock(Clock):
    """It goes by `now`, which may stand still."""

    def __init__(self, seconds: float, checkpoint: Callable[[], None], now: Callable[[], float]) -> None:
        self.deadline = now() + seconds
        self.checkpoint = checkpoint
        self._now = now

    def left(self) -> float:
        return self.deadline - self._now()

    def expired(self) -> bool:
        return self.left() < 0

    def sooner(self, seconds: float) -> Clock:
        return _WorkClock(self.left() - seconds, self.checkpoint, self._now)


class Job:
    """Made and awaited on the event loop, and run on a thread. Cancelling `result` drops the work."""

    def __init__(self, sender: str, work: Callable[[Clock], Any], seconds: float) -> None:
        self.sender = sender
        self.result: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.used = 0.0
        """Its seconds of processor time so far."""
        self.excused = 0.0
        """Seconds of waiting that do not count towards its deadline. Nor do those of compiling."""
        self._work = work
        self._context = contextvars.copy_context()  # It goes on with its request's catalog.
        self._seconds = seconds

    @property
    def abandoned(self) -> bool:
        return self.result.cancelled()

    def _now(self) -> float:
        return time.monotonic() - self.excused - this_thread.seconds

    def run(self, share: Callable[["Job", float, float], None]) -> bool:
        """Do the work from its beginning, calling `share` every few milliseconds. False if that postponed it."""
        began = time.thread_time()
        next_look = time.monotonic() + LOOK_SECONDS
        most = math.inf
        self.used = 0.0

        def checkpoint() -> None:
            nonlocal next_look, most
            # Reading a thread's processor time is a system call, too slow to make after every small step.
            if time.monotonic() > next_look:
                lap = time.thread_time() - began - self.used
                self.used += lap
                most = min(most, self.used - lap + DRAWING_SECONDS) if clock.expired() else math.inf
                if self.used > most:
                    raise _OverdueError
                share(self, lap, clock.left())
                next_look = time.monotonic() + LOOK_SECONDS
            if self.abandoned:
                raise AbandonedError

        clock = _WorkClock(self._seconds, checkpoint, self._now)
        try:
            checkpoint()
            self._settle(self.result.set_result, self._context.run(self._work, clock))
        except PostponedError:
            return False
        except _OverdueError:
            cause = "Time ran out before the answer was ready. Try fewer points or lighter settings."
            self._settle(self.result.set_exception, RefusalError("request", cause))
        except Exception as error:
            traceback.clear_frames(error.__traceback__)  # They hold the work's arrays.
            self._settle(self.result.set_exception, error)
        self.used = time.thread_time() - began
        return True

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

"""Sharing the processor, so that everyone is answered and heavy work cannot starve light work.

A job is light until it has used 50 ms of processor time, then heavy, and after half a second long.

Light jobs start in turn, at most two at a time: more would spend their time handing the GIL to and fro. One that
outlasts its head start keeps its thread, and the next starts beside it.

Heavy and long jobs take turns on the cores that light ones leave. Each kind has a lane with room for only a few, since
they hold memory while they wait. A job that finds its lane full is postponed, and begins again when there is room.

Algorithms need know nothing of this: they call their clock's `checkpoint`, and that is where they are paused, or
dropped once their client has gone.
"""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from fastapi import Request, Response
from starlette.types import Scope

from boundarylab.algorithms.run import Clock
from boundarylab.api import memory
from boundarylab.api.jobs import FITTING_SECONDS, AbandonedError, FairQueue, Job, PostponedError
from boundarylab.api.replies import JsonReply

Result = TypeVar("Result")

HEAD_START_SECONDS = 0.03
TURN_SECONDS = 0.05
LONG_SECONDS = 0.5
QUIET_SECONDS = 0.3
MOST_STARTING = 2
LANE_ROOM = 4
MOST_THREADS = 24
MOST_REQUESTS = 600  # From one address, which a whole class may share. A browser makes six at a time.


class OverloadedError(Exception):
    """The server has as much of this sender's work as it will hold."""


def sender_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


class Lane:
    def __init__(self) -> None:
        self.turns: dict[Job, int] = {}
        """Its jobs, and how many turns each has had."""
        self.postponed = FairQueue()

    def next_postponed(self) -> Job | None:
        if not self.postponed or len(self.turns) >= LANE_ROOM:
            return None
        job = self.postponed.take()
        self.turns[job] = 0
        return job


class Scheduler:
    def __init__(self, cores: int) -> None:
        self.cores = cores
        self.ready = asyncio.Event()
        self.in_hand: Counter[str] = Counter()
        self.waiting = FairQueue()
        self.light: dict[Job, float] = {}
        """The light jobs under way, and when each one's head start ends."""
        self.heavy = Lane()
        self.long = Lane()
        self._changed = threading.Condition()
        self._threads = ThreadPoolExecutor(MOST_THREADS, "work")
        self._timer: asyncio.TimerHandle | None = None
        self._last_busy = 0.0

    @property
    def busy(self) -> bool:
        """Whether it has work in hand, or had some so lately that a hand is probably still moving."""
        return bool(self.in_hand) or time.monotonic() < self._last_busy + QUIET_SECONDS

    @asynccontextmanager
    async def working(
        self, request: Request, works: Sequence[Callable[[Clock], Result]], seconds: float = FITTING_SECONDS
    ) -> AsyncIterator[list[asyncio.Future[Result]]]:
        """The results to come. They are cancelled if the client goes, and so is whatever is left at the end."""
        sender = sender_of(request.scope)
        if self.in_hand[sender] >= MOST_REQUESTS:
            raise OverloadedError
        self.in_hand[sender] += 1
        jobs = [Job(sender, work, seconds) for work in works]
        # The body has been read, so the only message still to come is that the client has gone.
        gone = asyncio.ensure_future(request.receive())
        gone.add_done_callback(lambda _: self._drop(jobs))
        try:
            await self.ready.wait()
            with self._changed:
                for job in jobs:
                    self.waiting.put(job)
            self._start_more()
            yield [job.result for job in jobs]
        except asyncio.CancelledError:
            raise AbandonedError from None  # The client has gone, or the server is stopping.
        finally:
            gone.cancel()
            self.in_hand -= Counter([sender])
            self._last_busy = time.monotonic()

    def _drop(self, jobs: list[Job]) -> None:
        with self._changed:
            for job in jobs:
                if job.result.cancel() or job.abandoned:
                    for queue in (self.waiting, self.heavy.postponed, self.long.postponed):
                        queue.discard(job)
                    self._changed.notify_all()

    def _start_more(self) -> None:
        """Start what there is room for, and look again when a head start ends."""
        if self._timer:
            self._timer.cancel()
        with self._changed:
            while job := self._next_waiting():
                self._threads.submit(self._work, job)
            if self.waiting:
                seconds = min(self._head_starts(), default=HEAD_START_SECONDS)
                self._timer = asyncio.get_running_loop().call_later(seconds, self._start_more)

    def _head_starts(self) -> list[float]:
        """What is left of those that have not ended."""
        now = time.monotonic()
        return [end - now for end in self.light.values() if end > now]

    def _next_waiting(self) -> Job | None:
        no_thread = len(self.light) + 2 * LANE_ROOM >= MOST_THREADS
        if not self.waiting or no_thread or len(self._head_starts()) >= min(self.cores, MOST_STARTING):
            return None
        job = self.waiting.take()
        self.light[job] = time.monotonic() + HEAD_START_SECONDS
        return job

    def _work(self, job: Job | None) -> None:
        """A thread goes straight on to the next job, since waking another would take as long as a small fit."""
        while job:
            settled = job.run(self._share)
            if job.used > LONG_SECONDS:
                memory.give_back()
            with self._changed:
                self._leave(job)
                if not settled:
                    self._lane_of(job).postponed.put(job)
                job = self.heavy.next_postponed() or self.long.next_postponed() or self._next_waiting()

    def _leave(self, job: Job) -> None:
        for jobs in (self.light, self.heavy.turns, self.long.turns):
            jobs.pop(job, None)
        self._changed.notify_all()

    def _lane_of(self, job: Job) -> Lane:
        return self.long if job.used > LONG_SECONDS or job in self.long.turns else self.heavy

    def _share(self, job: Job, lap: float, seconds_left: float) -> None:
        """Hold up a job, on its own thread, while others should go first. It has just run for `lap` seconds."""
        if job.used < TURN_SECONDS:
            return
        with self._changed:
            lane = self._lane_of(job)
            if job not in lane.turns:
                if len(lane.turns) >= LANE_ROOM:
                    raise PostponedError
                self._leave(job)
                if successor := self.heavy.next_postponed():
                    self._threads.submit(self._work, successor)
            turns = int(job.used / TURN_SECONDS)
            if turns != lane.turns.get(job):
                lane.turns[job] = turns
                self._changed.notify_all()

            paused = time.monotonic()
            self._changed.wait_for(lambda: job.abandoned or self._has_turn(job), seconds_left)
            # Even with a core of its own it competes for the GIL, so it leaves others four fifths of the time.
            self._changed.wait_for(
                lambda: not (self.waiting or (lane is self.long and self._light_is_running())), 4 * lap
            )
            if lane is self.heavy:  # A crowd must not make modest work run out of time.
                job.excused += time.monotonic() - paused

    def _light_is_running(self) -> bool:
        """A job that has stayed light for long is only waiting for a person's own model, and needs no GIL."""
        return any(time.monotonic() < end + LONG_SECONDS for end in self.light.values())

    def _has_turn(self, job: Job) -> bool:
        """Those that have had the fewest turns run, on the cores that light work leaves, and at least one."""
        turns = self.heavy.turns | self.long.turns
        return job in sorted(turns, key=turns.__getitem__)[: max(self.cores - len(self.light), 1)]


async def answered(request: Request, work: Callable[[Clock], Any], seconds: float = FITTING_SECONDS) -> Response:
    """Reply with the result of `work`, done on a thread, under a deadline, for as long as the client waits."""
    scheduler: Scheduler = request.app.state.scheduler
    async with scheduler.working(request, [lambda clock: JsonReply(work(clock))], seconds) as (reply,):
        return await reply

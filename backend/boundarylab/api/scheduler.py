"""Sharing the processor, so that everyone is answered and heavy work cannot starve light work.

    waiting ──► starting ──► heavy ◄──► postponed

Jobs start in the order that they came, only two at a time: more would spend their time handing the GIL to and fro.
A job that outlasts its head start keeps its thread, and the next starts beside it. One that turns out to be heavy
must from then on take turns with the other heavy ones. Algorithms need know nothing of this: they call their clock's
`checkpoint`, and that is where they are paused, or dropped once their client has gone.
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

from boundarylab.algorithms.run import Clock
from boundarylab.api.jobs import LOOK_SECONDS, AbandonedError, FairQueue, Job, PostponedError
from boundarylab.api.replies import JsonReply

Result = TypeVar("Result")

HEAD_START_SECONDS = 0.03
TURN_SECONDS = 0.05  # Work that needs more processor time than this is heavy.
QUIET_SECONDS = 0.3
MOST_STARTING = 2
MOST_HEAVY = 6  # Each may hold much memory while it waits for its turn.
MOST_THREADS = 32
MOST_REQUESTS = 600  # From one address, which a whole class may share. A browser makes six at a time.


class OverloadedError(Exception):
    """The server has as much of this sender's work as it will hold."""


class Scheduler:
    def __init__(self, cores: int) -> None:
        self.cores = cores
        self.ready = asyncio.Event()
        self.in_hand: Counter[str] = Counter()
        self._last_busy = 0.0
        self._waiting = FairQueue()
        self._starting: dict[Job, float] = {}  # Each with the time when its head start ends.
        self._heavy: dict[Job, int] = {}  # Each with the number of turns that it has had.
        self._postponed = FairQueue()
        self._changed = threading.Condition()
        self._threads = ThreadPoolExecutor(MOST_THREADS, "work")
        self._timer: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        """Whether it has work in hand, or had some so lately that a hand is probably still moving."""
        return bool(self.in_hand) or time.monotonic() < self._last_busy + QUIET_SECONDS

    @asynccontextmanager
    async def working(
        self, request: Request, works: Sequence[Callable[[Clock], Result]]
    ) -> AsyncIterator[list[asyncio.Future[Result]]]:
        """The results to come. They are cancelled if the client goes, and so is whatever is left at the end."""
        sender = request.client.host if request.client else ""
        if self.in_hand[sender] >= MOST_REQUESTS:
            raise OverloadedError
        self.in_hand[sender] += 1
        jobs = [Job(sender, work) for work in works]
        # The body has been read, so the only message still to come is that the client has gone.
        gone = asyncio.ensure_future(request.receive())
        gone.add_done_callback(lambda _: self._drop(jobs))
        try:
            await self.ready.wait()
            with self._changed:
                for job in jobs:
                    self._waiting.put(job)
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
                    self._waiting.discard(job)
                    self._postponed.discard(job)
                    self._changed.notify_all()

    def _start_more(self) -> None:
        """Start what there is room for, and look again when a head start ends."""
        if self._timer:
            self._timer.cancel()
        with self._changed:
            while job := self._next_waiting():
                self._threads.submit(self._work, job)
            if self._waiting:
                seconds = min(self._starting.values()) - time.monotonic()
                self._timer = asyncio.get_running_loop().call_later(seconds, self._start_more)

    def _next_waiting(self) -> Job | None:
        now = time.monotonic()
        self._starting = {job: until for job, until in self._starting.items() if until > now}
        if not self._waiting or len(self._starting) >= min(self.cores, MOST_STARTING):
            return None
        job = self._waiting.take()
        self._starting[job] = now + HEAD_START_SECONDS
        return job

    def _next_postponed(self) -> Job | None:
        if not self._postponed or len(self._heavy) >= MOST_HEAVY:
            return None
        job = self._postponed.take()
        self._heavy[job] = 1
        return job

    def _work(self, job: Job | None) -> None:
        """A thread goes straight on to the next job, since waking another would take as long as a small fit."""
        while job:
            try:
                job.run(self._share)
            except PostponedError:
                with self._changed:
                    self._postponed.put(job)
            with self._changed:
                self._starting.pop(job, None)
                self._heavy.pop(job, None)
                self._changed.notify_all()
                job = self._next_postponed() or self._next_waiting()

    def _share(self, job: Job, seconds_left: float) -> None:
        """Called on the job's own thread, which it holds up for as long as others should go first."""
        if job.used < TURN_SECONDS:
            return
        with self._changed:
            if job not in self._heavy and len(self._heavy) >= MOST_HEAVY:
                raise PostponedError
            turns = int(job.used / TURN_SECONDS)
            if turns != self._heavy.get(job):
                self._heavy[job] = turns
                self._changed.notify_all()
            self._changed.wait_for(lambda: job.abandoned or self._has_turn(job), seconds_left)
        if self._waiting:
            time.sleep(4 * LOOK_SECONDS)  # While others wait to start, it stands aside for four fifths of the time.

    def _has_turn(self, job: Job) -> bool:
        """Those that have had the fewest turns run, on the cores that light work leaves, and at least one."""
        free = max(self.cores - len(self._starting), 1)
        return job in sorted(self._heavy, key=self._heavy.__getitem__)[:free]


async def answered(request: Request, work: Callable[[Clock], Any]) -> Response:
    """Reply with the result of `work`, done on a thread, under a deadline, for as long as the client waits."""
    scheduler: Scheduler = request.app.state.scheduler
    async with scheduler.working(request, [lambda clock: JsonReply(work(clock))]) as (reply,):
        return await reply

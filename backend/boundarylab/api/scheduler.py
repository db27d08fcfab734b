"""Sharing the processor, so that heavy work cannot starve light work.

Every request gets a thread of its own. One that turns out to be heavy must from then on
take turns with the other heavy ones, on all cores but one. Algorithms need know nothing of this: they
call their clock's `checkpoint`, and that is where they are paused, or dropped once their client has gone.
"""

import asyncio
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fastapi import Request, Response

from boundarylab.algorithms.run import Clock
from boundarylab.api.replies import JsonReply
from boundarylab.limits import FIT_SECONDS

Result = TypeVar("Result")

MOST_REQUESTS = 96
MOST_HEAVY_WAITING = 8
TURN_SECONDS = 0.05
# Small fits are quicker one after another than all at once, when they hand the GIL to and fro after every
# kernel. So each request has the server to itself for this long, unless it finishes sooner.
HEAD_START_SECONDS = 0.02
CROWD = 3  # With this many requests waiting to start, heavy work stands aside for four fifths of the time.
_DRAWING_SECONDS = 1.0  # Kept back from the deadline, for the picture and the predictions.


class OverloadedError(Exception):
    """The queue is full."""


class AbandonedError(Exception):
    """Nobody is waiting for this work any more."""


class HeavyLane:
    """A queue in which the first few may run."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.at_the_door = 0
        self._queue: deque[Turn] = deque()
        self._moved = threading.Condition()

    def wait_for_turn(self, turn: "Turn") -> None:
        with self._moved:
            if turn not in self._queue and len(self._queue) >= self.width + MOST_HEAVY_WAITING:
                raise OverloadedError
            self.leave(turn)
            self._queue.append(turn)
            self._moved.wait_for(
                lambda: turn.abandoned or self._queue.index(turn) < self.width, turn.clock.deadline - time.monotonic()
            )

    def give_way(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while self.at_the_door >= CROWD and time.monotonic() < until:
            time.sleep(TURN_SECONDS / 10)

    def leave(self, turn: "Turn") -> None:
        with self._moved:
            if turn in self._queue:
                self._queue.remove(turn)
                self._moved.notify_all()

    def wake(self) -> None:
        with self._moved:
            self._moved.notify_all()


class Turn:
    """One request's share of the processor."""

    def __init__(self, lane: HeavyLane, seconds: float) -> None:
        self.clock = Clock(seconds, self._checkpoint)
        self.abandoned = False
        self._lane = lane
        self._heavy = False
        self._turn_ends = self._used = self._next_look = 0.0

    def run(self, work: Callable[[Clock], Result]) -> Result:
        self._turn_ends = time.thread_time() + TURN_SECONDS
        try:
            self._checkpoint()  # Its client may have gone while it waited.
            return work(self.clock)
        finally:
            self._lane.leave(self)

    def _checkpoint(self) -> None:
        # Reading a thread's processor time is a system call, too slow to make after every small step.
        if time.monotonic() > self._next_look:
            used = time.thread_time()
            if used > self._turn_ends:
                self._lane.wait_for_turn(self)
                self._heavy = True
                self._turn_ends = used + TURN_SECONDS
            if self._heavy:
                self._lane.give_way(min(4 * (used - self._used), self.clock.deadline - time.monotonic()))
            self._used = used
            self._next_look = time.monotonic() + TURN_SECONDS / 10
        if self.abandoned:
            raise AbandonedError

    def abandon(self) -> None:
        self.abandoned = True
        self._lane.wake()


class Scheduler:
    def __init__(self) -> None:
        self.ready = asyncio.Event()
        self.lane = HeavyLane(max((os.cpu_count() or 1) - 1, 1))
        self.in_hand = 0
        self._door = asyncio.Lock()
        self._threads = ThreadPoolExecutor(MOST_REQUESTS, "work")

    async def run(self, request: Request, work: Callable[[Clock], Result]) -> Result:
        if self.in_hand >= MOST_REQUESTS:
            raise OverloadedError
        self.in_hand += 1
        try:
            await self.ready.wait()
            return await self._while_wanted(request, work)
        finally:
            self.in_hand -= 1

    async def _while_wanted(self, request: Request, work: Callable[[Clock], Result]) -> Result:
        turn = Turn(self.lane, FIT_SECONDS - _DRAWING_SECONDS)
        # The body has been read, so the only message still to come is that the client has gone.
        gone = asyncio.ensure_future(request.receive())
        gone.add_done_callback(lambda _: turn.abandon())
        try:
            return await (await self._start(turn, work))
        except asyncio.CancelledError:
            raise AbandonedError from None  # The server is stopping.
        finally:
            gone.cancel()

    async def _start(self, turn: Turn, work: Callable[[Clock], Result]) -> asyncio.Future[Result]:
        self.lane.at_the_door += 1
        try:
            async with self._door:
                running = asyncio.wrap_future(self._threads.submit(turn.run, work))
                await asyncio.wait([running], timeout=HEAD_START_SECONDS)
                return running
        finally:
            self.lane.at_the_door -= 1


async def answered(request: Request, work: Callable[[Clock], object]) -> Response:
    """Reply with the result of `work`, done on a thread, under a deadline, for as long as the client waits."""
    scheduler: Scheduler = request.app.state.scheduler
    return await scheduler.run(request, lambda clock: JsonReply(work(clock)))

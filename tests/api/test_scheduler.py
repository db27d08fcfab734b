"""Who may run when. Work here spins until it is told to stop, so nothing depends on the machine's speed."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import asynccontextmanager

import pytest

from boundarylab.api import scheduler as scheduling
from boundarylab.api.scheduler import AbandonedError, HeavyLane, OverloadedError, Scheduler
from tests.servers import wait_until


class Client:
    """Stands in for a request, and holds a job that is heavy for as long as it is wanted."""

    def __init__(self):
        self.gone, self.enough, self.laps = asyncio.Event(), threading.Event(), 0

    async def receive(self):
        await self.gone.wait()

    def spin(self, clock):
        while not self.enough.is_set():
            clock.checkpoint()
            if clock.expired():
                return "out of time"
            self.laps += 1
        return "done"


@asynccontextmanager
async def busy(n):
    """A scheduler with one heavy lane, and n heavy jobs in it."""
    scheduler, clients = Scheduler(), [Client() for _ in range(n)]
    scheduler.lane = HeavyLane(1)
    scheduler.ready.set()
    jobs = [asyncio.ensure_future(scheduler.run(client, client.spin)) for client in clients]
    await asyncio.to_thread(wait_until, lambda: len(scheduler.lane._queue) == n)
    try:
        yield scheduler, clients, jobs
    finally:
        for client in clients:
            client.enough.set()
        await asyncio.gather(*jobs, return_exceptions=True)
    assert scheduler.in_hand == 0


@pytest.fixture(autouse=True)
def short_turns(monkeypatch):
    monkeypatch.setattr(scheduling, "TURN_SECONDS", 0.002)
    monkeypatch.setattr(scheduling, "FIT_SECONDS", 600)


def run(coroutine):
    """On a thread of its own, since the browser tests leave an event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, coroutine).result()


def test_light_work_passes_heavy_work_which_takes_turns():
    async def scenario():
        async with busy(3) as (scheduler, clients, jobs):
            assert await scheduler.run(Client(), lambda clock: clock.expired()) is False
            laps = [client.laps for client in clients]
            await asyncio.to_thread(wait_until, lambda: all(c.laps > n for c, n in zip(clients, laps, strict=True)))
            assert not any(job.done() for job in jobs)

    run(scenario())


def test_heavy_work_stands_aside_for_a_crowd_but_not_for_ever():
    lane = HeavyLane(1)
    lane.give_way(10**6)  # Nobody is waiting, so this returns.
    lane.at_the_door = scheduling.CROWD
    lane.give_way(0.01)
    with ThreadPoolExecutor(1) as thread:
        aside = thread.submit(lane.give_way, 10**6)
        assert not wait([aside], 0.05).done
        lane.at_the_door = 0


def test_work_with_no_deadline_of_its_own_stops_too():
    def predict_for_ever(clock):
        while True:
            clock.checkpoint()

    async def scenario():
        async with busy(0) as (scheduler, _, _):
            client = Client()
            job = asyncio.ensure_future(scheduler.run(client, predict_for_ever))
            await asyncio.to_thread(wait_until, lambda: scheduler.lane._queue)
            client.gone.set()
            with pytest.raises(AbandonedError):
                await job

    run(scenario())


def test_work_stops_when_its_client_goes():
    async def scenario():
        async with busy(2) as (_, clients, jobs):
            clients[1].gone.set()
            with pytest.raises(AbandonedError):
                await jobs[1]
            assert not jobs[0].done()

    run(scenario())


def test_the_queue_is_bounded(monkeypatch):
    monkeypatch.setattr(scheduling, "MOST_HEAVY_WAITING", 2)

    async def scenario():
        async with busy(3) as (scheduler, _, _):
            late = Client()
            with pytest.raises(OverloadedError):
                await scheduler.run(late, late.spin)
            assert await scheduler.run(Client(), lambda _: "light") == "light"
            monkeypatch.setattr(scheduling, "MOST_REQUESTS", 3)
            with pytest.raises(OverloadedError):
                await scheduler.run(Client(), lambda _: "light")

    run(scenario())


def test_a_request_waits_for_the_warm_up_outside_its_deadline():
    async def scenario():
        scheduler = Scheduler()
        job = asyncio.ensure_future(scheduler.run(Client(), lambda clock: clock.deadline))
        await asyncio.sleep(0.1)
        assert not job.done()
        from_now = time.monotonic() + scheduling.FIT_SECONDS - scheduling._DRAWING_SECONDS
        scheduler.ready.set()
        assert await job >= from_now

    run(scenario())


def test_work_ends_at_its_deadline(monkeypatch):
    monkeypatch.setattr(scheduling, "FIT_SECONDS", scheduling._DRAWING_SECONDS + 0.05)

    async def scenario():
        async with busy(0) as (scheduler, _, _):
            client = Client()
            assert await scheduler.run(client, client.spin) == "out of time"

    run(scenario())

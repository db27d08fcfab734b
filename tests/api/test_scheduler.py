"""Who may run when. Work here spins until it is told to stop, so nothing depends on the machine's speed."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import wraps

import numba
import pytest

from boundarylab.api import jobs as working
from boundarylab.api import scheduler as scheduling
from boundarylab.api.compiling import this_thread
from boundarylab.api.jobs import AbandonedError
from boundarylab.api.scheduler import OverloadedError, Scheduler
from boundarylab.limits import RefusalError
from tests.servers import wait_until


class Client:
    """Stands in for a request, and holds a job that is heavy for as long as it is wanted."""

    def __init__(self, address="a"):
        self.scope = {"client": (address, 1)}
        self.gone, self.enough, self.laps = asyncio.Event(), threading.Event(), 0

    async def receive(self):
        await self.gone.wait()

    async def ask(self, scheduler, work, seconds=600):
        async with scheduler.working(self, [work], seconds) as (result,):
            return await result

    def spin(self, clock):
        while not self.enough.is_set():
            clock.checkpoint()
            if clock.expired():
                return "out of time"
            self.laps += 1
        return "done"


async def until(condition):
    await asyncio.to_thread(wait_until, condition, 60)


@asynccontextmanager
async def busy(n):
    """A scheduler of one core, with n heavy jobs."""
    scheduler, clients = Scheduler(1), [Client() for _ in range(n)]
    scheduler.ready.set()
    jobs = [asyncio.ensure_future(client.ask(scheduler, client.spin)) for client in clients]
    try:
        await until(lambda: all(client.laps for client in clients) and not scheduler.light)
        yield scheduler, clients, jobs
    finally:
        for client in clients:
            client.enough.set()
        await asyncio.gather(*jobs, return_exceptions=True)
    await until(lambda: not (scheduler.in_hand or scheduler.light or scheduler.heavy.turns or scheduler.long.turns))


@pytest.fixture(autouse=True)
def short_turns(monkeypatch):
    monkeypatch.setattr(scheduling, "TURN_SECONDS", 0.002)
    monkeypatch.setattr(scheduling, "LONG_SECONDS", 600)
    monkeypatch.setattr(scheduling.memory, "give_back", lambda: None)


def scenario(test):
    """On a thread of its own, since the browser tests leave an event loop running on this one."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


@scenario
async def test_light_work_passes_heavy_work_which_takes_turns():
    async with busy(3) as (scheduler, clients, jobs):
        assert await Client().ask(scheduler, lambda clock: clock.expired()) is False
        laps = [client.laps for client in clients]
        await until(lambda: all(client.laps > n for client, n in zip(clients, laps, strict=True)))
        assert not any(job.done() for job in jobs)


@scenario
async def test_work_that_never_offers_to_pause_holds_back_nobody():
    async with busy(0) as (scheduler, _, _):
        last_has_run = threading.Event()
        works = [lambda _: last_has_run.wait(60)] * 3 + [lambda _: last_has_run.set()]
        async with scheduler.working(Client(), works) as results:
            assert await asyncio.gather(*results) == [True, True, True, None]


@scenario
async def test_jobs_start_in_order_and_senders_take_turns(monkeypatch):
    monkeypatch.setattr(scheduling, "HEAD_START_SECONDS", 600)
    async with busy(0) as (scheduler, _, _):
        order, all_sent = [], threading.Event()
        works = [lambda _, name=name: order.append(name) for name in ("a1", "a2", "a3", "b1", "b2")]
        async with (
            scheduler.working(Client("a"), [lambda _: all_sent.wait(60), *works[:3]]) as first,
            scheduler.working(Client("b"), works[3:]) as second,
        ):
            all_sent.set()
            await asyncio.gather(*first, *second)
    assert order == ["a1", "b1", "a2", "b2", "a3"]


@scenario
async def test_heavy_work_with_no_room_is_postponed_and_not_refused(monkeypatch):
    monkeypatch.setattr(scheduling, "LANE_ROOM", 2)
    async with busy(4) as (scheduler, clients, jobs):
        assert len(scheduler.heavy.turns) == 2
        assert scheduler.heavy.postponed
        assert await Client().ask(scheduler, lambda _: "light") == "light"
        for client in clients:
            client.enough.set()
        assert await asyncio.gather(*jobs) == ["done"] * 4


@scenario
async def test_long_work_leaves_room_for_work_that_is_only_heavy(monkeypatch):
    def modest(clock):
        until = time.thread_time() + 0.02
        while time.thread_time() < until:
            clock.checkpoint()
        return "modest"

    monkeypatch.setattr(scheduling, "LANE_ROOM", 1)
    monkeypatch.setattr(scheduling, "LONG_SECONDS", 0.1)
    async with busy(3) as (scheduler, _, jobs):
        assert await Client().ask(scheduler, modest) == "modest"
        assert not any(job.done() for job in jobs)


@pytest.mark.parametrize("leaving", [0, 2], ids=["running", "postponed"])
@scenario
async def test_work_stops_when_its_client_goes(monkeypatch, leaving):
    monkeypatch.setattr(scheduling, "LANE_ROOM", 2)
    async with busy(3) as (scheduler, clients, jobs):
        clients[leaving].gone.set()
        with pytest.raises(AbandonedError):
            await jobs[leaving]
        await until(
            lambda: not scheduler.heavy.postponed and not any(job.abandoned for job in list(scheduler.heavy.turns))
        )
        assert not jobs[1].done()


@scenario
async def test_one_sender_may_have_only_so_much_in_hand(monkeypatch):
    monkeypatch.setattr(scheduling, "MOST_REQUESTS", 2)
    async with busy(2) as (scheduler, _, _):
        with pytest.raises(OverloadedError):
            await Client("a").ask(scheduler, lambda _: "light")
        assert await Client("b").ask(scheduler, lambda _: "light") == "light"


@scenario
async def test_a_request_waits_for_the_warm_up_outside_its_deadline():
    scheduler = Scheduler(1)
    job = asyncio.ensure_future(Client().ask(scheduler, lambda clock: clock.deadline + this_thread.seconds, 5))
    await asyncio.sleep(0.1)
    assert not job.done()
    from_now = time.monotonic() + 5
    scheduler.ready.set()
    assert await job >= from_now


@scenario
async def test_compiling_does_not_count_towards_a_deadline():
    def work(clock):
        sooner = clock.sooner(1)
        left = sooner.left()
        began = time.monotonic()
        numba.njit(lambda x: x + 1)(1)
        return left - sooner.left(), time.monotonic() - began

    async with busy(0) as (scheduler, _, _):
        counted, taken = await Client().ask(scheduler, work)
    assert counted < taken / 2


@scenario
async def test_a_fit_ends_at_its_deadline_and_what_follows_it_soon_after(monkeypatch):
    def predict_for_ever(clock):
        while True:
            clock.checkpoint()

    monkeypatch.setattr(working, "DRAWING_SECONDS", 0.05)
    async with busy(0) as (scheduler, _, _):
        client = Client()
        assert await client.ask(scheduler, client.spin, 0.05) == "out of time"
        with pytest.raises(RefusalError, match="Time ran out"):
            await client.ask(scheduler, predict_for_ever, 0.05)

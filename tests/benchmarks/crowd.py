"""A whole class at once, beside the release with two workers.

The students are coroutines in this process, and share the machine's cores with the server. Each has an address of its
own, takes compressed replies, and asks as its version's page does: see `_drag`.
"""

import asyncio
import gzip
import time
from contextlib import asynccontextmanager

import numpy as np
import orjson

from tests.benchmarks.release import release_server
from tests.benchmarks.workload import FIVE, fresh, ms, settled
from tests.servers import Server

PANELS = [{"model": model, "params": params} for model, (params, _) in FIVE.items()]
SECONDS = 20
PERIOD = 10
DRAG = 3
MOVES_A_SECOND = 60
LAG = 0.033
now = time.perf_counter


class Student:
    def __init__(self, server, number):
        self.port = server.port
        self.address = f"192.0.2.{number + 1}"
        self.rng = np.random.default_rng(number)
        self.data = fresh(200)
        self.sent = self.refused = self.pause = 0

    def points_at(self, move):
        return self.data | {"y": [self.data["y"][0] + move / 1000, *self.data["y"][1:]]}

    @asynccontextmanager
    async def connection(self):
        """A way to post. Plain streams, since an HTTP library would take a good part of a core."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)

        async def post(path, body):
            nonlocal reader, writer
            content = orjson.dumps(body)
            request = (
                f"POST /api/{path} HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {self.address}\r\n"
                f"Accept-Encoding: gzip\r\nContent-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
            )
            while True:
                writer.write(request.encode() + content)
                self.sent += 1
                status, headers, reply = await _reply(reader)
                self.pause = float(headers.get("x-pause", 0))
                if headers.get("connection") == "close":
                    writer.close()
                    reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
                if status != 503:
                    assert status == 200, reply
                    return reply
                self.refused += 1
                await asyncio.sleep(self.rng.uniform(0.5, 1.5))

        try:
            yield post
        finally:
            writer.close()


async def _reply(reader):
    status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().strip().split("\r\n")
    headers = dict(line.split(": ", 1) for line in lines)
    if "content-length" in headers:
        body = await reader.readexactly(int(headers["content-length"]))
    else:
        body = b""
        while chunk := (await reader.readexactly(int(await reader.readline(), 16) + 2))[:-2]:
            body += chunk
    body = gzip.decompress(body) if "content-encoding" in headers else body
    return int(status.split()[1]), headers, body


async def _wall(post, points, lagging):
    coarse = {"view": {"resolution": 128}, "omit_steps": True} if lagging else {}
    panels = [PANELS[0], *(panel | coarse for panel in PANELS[1:])]
    assert (await post("wall", {"points": points, "panels": panels})).count(b',"reply":{') == len(PANELS)


def _one_panel(panel):
    async def ask(post, points, _):
        await post(f"fit/{panel['model']}", {"points": points, "params": panel["params"]})

    return ask


async def _follow(student, ask, moves, first):
    """One request at a time, always for the newest move. Gives when each move, or a later one, was answered."""
    answered = []
    lagging = False
    async with student.connection() as post:
        while len(answered) < len(moves):
            await asyncio.sleep(moves[len(answered)] - now())
            made = max(int(np.searchsorted(moves, now())), len(answered) + 1)
            sent = now()
            await ask(post, student.points_at(first + made), lagging and made < len(moves))
            answered += [now()] * (made - len(answered))
            lagging |= now() - sent > LAG
            await asyncio.sleep(min(student.pause, moves[-1] - now()))
    return answered


async def _drag(student, asks, start):
    """The wait from each move to its five replies.

    A 503 is tried again after a second or so. While the hand is down, a student pauses when the server says so, and
    once the wall lags takes coarser pictures and no steps for the four panels that the hand is not in.
    """
    waits = []
    for turn, begins in enumerate(np.arange(start + student.rng.uniform(0, PERIOD), start + SECONDS, PERIOD)):
        await asyncio.sleep(begins - now())
        moves = begins + np.arange(DRAG * MOVES_A_SECOND) / MOVES_A_SECOND
        answered = await asyncio.gather(*(_follow(student, ask, moves, turn * len(moves)) for ask in asks))
        waits.append(np.max(answered, axis=0) - moves)
    return np.concatenate(waits)


async def _compare(student, start):
    """The wait for a whole scoreboard: for one panel after another, its scores and then its thumbnail."""
    await asyncio.sleep(start - now())
    async with student.connection() as post:
        for panel in PANELS:
            assert orjson.loads(await post("compare/score", {"points": student.data, "panel": panel}))["size"]
            thumbnail = {"points": student.data, "params": panel["params"], "view": {"resolution": 128}}
            await post(f"fit/{panel['model']}", thumbnail)
    return [now() - start]


def _beside_the_release(n_students, theirs, ours):
    async def everyone(students, act):
        start = now() + 0.5
        return np.concatenate(await asyncio.gather(*(act(student, start) for student in students)))

    yield ["Server", "Median", "95th percentile", "Requests", "503s", "Quicker"]
    sides = {
        "0.1.0, two workers": (release_server("--workers", "2"), theirs),
        "This, as behind a proxy": (Server("--root-path", "/lab"), ours),
    }
    slowest = []
    for name, (server, act) in sides.items():
        with settled(server):
            students = [Student(server, number) for number in range(n_students)]
            waits = asyncio.run(everyone(students, act))
        slowest.append(np.percentile(waits, 95))
        counts = [f"{sum(student.sent for student in students):,}", f"{sum(student.refused for student in students):,}"]
        yield [name, ms(np.median(waits)), ms(slowest[-1]), *counts, f"{slowest[0] / slowest[-1]:.1f}×"]


def dragging():
    """From a move to its five replies, while 100 students each drag one of 200 points for 3 s in every 10."""
    five_requests = [_one_panel(panel) for panel in PANELS]
    yield from _beside_the_release(
        100,
        lambda student, start: _drag(student, five_requests, start),
        lambda student, start: _drag(student, [_wall], start),
    )


def comparing():
    """From 30 students pressing Compare in the same instant, with 200 points each, to a whole scoreboard."""
    yield from _beside_the_release(30, _compare, _compare)

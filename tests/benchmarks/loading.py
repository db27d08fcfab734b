"""Loading the page, beside version 0.1.0. Both run as a bare `boundarylab` does on a laptop: one process."""

import asyncio
import time
from collections import deque
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
from httptools import HttpResponseParser
from playwright.sync_api import sync_playwright

from tests.benchmarks.release import release_server
from tests.benchmarks.workload import beside
from tests.browser.lab import FILES_ASKED_FOR, LAPTOP, Lab, launch
from tests.servers import Server

STUDENTS = 100
CONNECTIONS = 6  # A browser's limit for one host.
ROUNDS = 3
# Notes when five panels first show a score.
_STOPWATCH = """new MutationObserver((_, observer) => {
    const scores = [...document.querySelectorAll(".panel .scores")];
    if (scores.filter((one) => /\\d/.test(one.textContent)).length < 5) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => { window.wallShown = performance.now() / 1000; }));
}).observe(document, { childList: true, subtree: true })"""


@contextmanager
def _both():
    with Server() as ours, release_server() as release:
        yield ours, release


def _first_visit(server):
    """Every request that Chromium makes on a first visit, files and API calls alike, as another machine's."""
    requests = []
    with sync_playwright() as playwright, launch(playwright) as browser:
        page = browser.new_page(viewport=LAPTOP)
        page.on("request", lambda request: requests.append(_written(request, server)))
        Lab(page).open(server.url)
    return requests


def _written(request, server):
    body = request.post_data_buffer or b""
    lines = [
        f"{request.method} {request.url.removeprefix(server.url)} HTTP/1.1",
        f"Host: 127.0.0.1:{server.port}",
        "X-Forwarded-For: 192.0.2.1",
        "Accept-Encoding: gzip",
        *(["Content-Type: application/json", f"Content-Length: {len(body)}"] if body else []),
    ]
    return "\r\n".join([*lines, "", ""]).encode() + body


async def _status(reader):
    """Read one whole reply."""
    ended = []
    parser = HttpResponseParser(SimpleNamespace(on_message_complete=lambda: ended.append(True)))
    while not ended:
        received = await reader.read(2**20)
        assert received, "the server hung up"
        parser.feed_data(received)
    return parser.get_status_code()


async def _ask(port, waiting):
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
    while waiting:
        request = waiting.popleft()
        writer.write(request)
        while (status := await _status(reader)) == 503:  # The page tries again after a second.
            await asyncio.sleep(1)
            writer.write(request)
        assert status == 200, request[:80]
    writer.close()


async def _arrive_together(port, requests):
    start = time.perf_counter()
    queues = [deque(requests) for _ in range(STUDENTS)]
    await asyncio.gather(*(_ask(port, waiting) for waiting in queues for _ in range(CONNECTIONS)))
    return time.perf_counter() - start


def first_loads_at_once():
    """100 first visits at once, until the last has all its files and its wall. Each repeats what Chromium asked."""
    yield ["Requests a visit", "In 0.1.0", "Boundary Lab", "0.1.0, in one process", "Quicker"]
    with _both() as servers:
        visits = {server.port: _first_visit(server) for server in servers}
        times = [[asyncio.run(_arrive_together(*visit)) for visit in visits.items()] for _ in range(ROUNDS)]
        yield [*map(len, visits.values()), *beside(*np.transpose(times))]


def _two_visits(browser, server):
    """The files asked for and the seconds until the wall, in a new profile and then again."""
    with browser.new_context(viewport=LAPTOP) as profile:
        profile.add_init_script(_STOPWATCH)
        for _ in range(2):
            with profile.new_page() as page:
                seconds = Lab(page).open(server.url).until("window.wallShown")
                yield len(page.evaluate(FILES_ASKED_FOR)), seconds


def visits():
    """One visitor in Chromium: the files that the server is asked for, and the wait for five scored panels."""
    yield ["Visit", "Files", "In 0.1.0", "Wait", "In 0.1.0", "Quicker"]
    with _both() as servers, sync_playwright() as playwright, launch(playwright) as browser:
        rounds = [[list(_two_visits(browser, server)) for server in servers] for _ in range(ROUNDS)]
    for name, (files, seconds) in zip(("First", "Second"), np.transpose(rounds, (2, 3, 1, 0)), strict=True):
        yield [name, *files.max(axis=1).astype(int), *beside(*seconds)]

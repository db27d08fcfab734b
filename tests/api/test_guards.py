"""Nothing that one client sends may stall or end the server."""

import json
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import numpy as np
import psutil
import pytest
import uvicorn
from fastapi import FastAPI, Request, Response
from hypothesis import given
from hypothesis import strategies as st

from boundarylab.algorithms.run import Clock
from boundarylab.api import connections, guards, replies
from boundarylab.api.errors import handle_errors
from boundarylab.data.tables.model import MAX_ROWS, Options
from boundarylab.data.tables.reader import read_table
from boundarylab.limits import InterruptionError, RefusalError
from tests.data.test_tables_workbook import workbook
from tests.helpers import points, sample
from tests.servers import Server, free_port, processor_percent, wait_until

JSON = {"Content-Type": "application/json"}


def upload(port, path, length, sent=b""):
    """A connection on which a request has been begun."""
    connection = socket.create_connection(("127.0.0.1", port))
    head = b"POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % (path, length)
    connection.sendall(head + sent)
    return connection


def selection(rows):
    column = b'{"name":"a","kind":"number","values":[%s1]}' % (b"1," * (rows - 1))
    return b'{"x":%s,"y":%s,"sample":true}' % (column, column)


@pytest.fixture(scope="module")
def capped(server):
    """A server with 3 GB, which must log nothing."""
    with Server(stderr=subprocess.PIPE, text=True) as own:
        if psutil.LINUX:
            psutil.Process(own.process.pid).rlimit(psutil.RLIMIT_DATA, (3 * 2**30,) * 2)
        yield own
        assert own.client.post("/api/fit/tree", json={"points": sample()}).status_code == 200
    assert own.process.communicate()[1] == ""


@pytest.mark.parametrize(("rows", "status"), [(MAX_ROWS, 200), (MAX_ROWS + 1, 413), (13_000_000, 413)])
def test_columns_past_the_row_limit_are_refused(capped, rows, status):
    reply = capped.client.post("/api/import/points", content=selection(rows), headers=JSON)
    assert reply.status_code == status
    assert reply.is_success or "1,000,000" in reply.json()["cause"]


def test_every_route_weighs_its_json_before_reading_it(capped):
    body = json.dumps(dict.fromkeys(range(replies.MOST_PARTS), 0))
    routes = capped.client.get("/openapi.json").json()["paths"]
    posts = {path: route["post"]["requestBody"]["content"] for path, route in routes.items() if "post" in route}
    answers = {
        path: capped.client.post(path, content=body, headers=JSON)
        for path in posts
        if JSON["Content-Type"] in posts[path]
    }
    assert len(answers) > 20
    assert [path for path, reply in answers.items() if "more names, lists and objects" not in reply.text] == []


def test_many_unknown_names_get_one_complaint(capped):
    reply = capped.client.post("/api/fit/tree", json={"points": dict.fromkeys(range(1000), 0)})
    assert reply.json()["detail"] == "points: There are 1,000 names here, and most of them are no field."


@given(labels=st.lists(st.text('\\",:[{a'), min_size=2))
def test_punctuation_within_strings_weighs_nothing(labels):
    text = json.dumps(labels).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(replies, "_PIECE_BYTES", 7)
        replies.weigh(text, len(labels) - 1, 1, "")
        with pytest.raises(RefusalError, match="too many values"):
            replies.weigh(text, len(labels) - 2, 1, "")


def test_pictures_and_predictions_can_be_stopped(capped):
    rng = np.random.default_rng(0)
    members = [{"model": "knn", "params": {"n_neighbors": 200 - i}} for i in range(11)]
    data = points(*rng.normal(size=(2, 20_000)), rng.integers(10, size=20_000))
    with pytest.raises(httpx.ReadTimeout):
        capped.client.post(
            "/api/fit/vote",
            json={"points": data, "params": {"members": members}, "view": {"resolution": 1024}},
            timeout=2,
        )
    used = psutil.Process(capped.process.pid).cpu_times().user
    wait_until(lambda: processor_percent(capped) < 5)
    assert psutil.Process(capped.process.pid).cpu_times().user - used < 30  # It would take minutes.


@pytest.mark.parametrize("path", [b"/api/import", b"/api/import/points", b"/api/wall", b"/api/split"])
def test_a_client_may_leave_during_or_after_its_upload(capped, path):
    table = b"x,y\n" + b"1.5,2\n" * 900_000
    upload(capped.port, path, len(table), table[:100_000]).close()
    upload(capped.port, path, len(table), table).close()
    assert capped.client.get("/api/health").json()["ready"]


@pytest.mark.parametrize("content", [b"x,y\n" + b"1,2\n" * 30, workbook(a=[["x", "y"], [1, 2]])], ids=["csv", "xlsx"])
def test_reading_a_table_can_be_dropped_at_every_checkpoint(content):
    def read(dropping_at):
        reached = iter(range(10**6))

        def checkpoint():
            if next(reached) == dropping_at:
                raise InterruptionError

        read_table(content, Options(), Clock(checkpoint=checkpoint))
        return next(reached)

    n_checkpoints = read(None)
    assert n_checkpoints > 10
    for place in range(n_checkpoints):
        with pytest.raises(InterruptionError):
            read(place)


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("localhost", "LocalHost:80", "lab.localhost", "127.0.0.1:1", "[::1]:8000")),
        *((host, 400) for host in ("other.example", "localhost.example", "127.0.0.1.example:80", "")),
    ],
)
def test_a_server_on_loopback_answers_only_to_its_own_names(client, host, status):
    for path in ("/", "/api/health"):
        reply = client.get(path, headers={"Host": host})
        assert reply.status_code == status
        assert reply.is_success or "--allow-host" in reply.json()["cause"]


@pytest.fixture
def impatient(monkeypatch):
    """Our connections and budget, with small limits, around an application that echoes and has a large file."""
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr(guards, "MOST_BYTES_OF_SENDER", 2**21)
    app = FastAPI()
    answer = threading.Event()
    answer.set()

    @app.post("/length")
    async def length(request: Request):
        return len(await request.body())

    @app.post("/slow")
    def slow():
        return answer.wait(60)

    @app.post("/large")
    async def large():
        return Response(bytes(50_000_000))

    handle_errors(app)
    budget = guards.MemoryBudget(app)
    config = uvicorn.Config(budget, port=free_port(), http=connections.Connection, ws="none", log_config=None)
    own = uvicorn.Server(config)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(own.run)
        wait_until(lambda: own.started)
        own.port, own.budget, own.answer = config.port, budget, answer
        yield own
        own.should_exit = True


def test_connections_that_stall_are_closed_but_not_one_that_waits_for_its_answer(impatient):
    impatient.answer.clear()
    open_now = impatient.server_state.connections
    with ExitStack() as stack:
        waiting = stack.enter_context(upload(impatient.port, b"/slow", 0))
        silent, in_head = (stack.enter_context(socket.create_connection(("127.0.0.1", impatient.port))) for _ in "ab")
        in_head.sendall(b"POST /length HT")
        for _ in range(50):
            stack.enter_context(upload(impatient.port, b"/length", 10**6, b"x,y"))
        stack.enter_context(upload(impatient.port, b"/large", 0))
        trickling = stack.enter_context(upload(impatient.port, b"/length", 10**6))

        def trickle():
            try:
                trickling.send(b"1")
            except OSError:
                return True

        wait_until(trickle, 60)
        assert silent.recv(1) == b""
        wait_until(lambda: len(open_now) == 1, 60)
        impatient.answer.set()
        assert waiting.recv(100).startswith(b"HTTP/1.1 200")


def test_endless_headers_are_cut_off(impatient, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 600)
    with socket.create_connection(("127.0.0.1", impatient.port)) as connection, pytest.raises(ConnectionError):
        connection.sendall(b"GET / HTTP/1.1\r\nX: " + b"a" * 50_000_000)


def test_a_reply_is_not_copied_for_a_client_that_does_not_read_it(impatient, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 600)
    with upload(impatient.port, b"/large", 0):
        held = wait_until(
            lambda: sum(c.transport.get_write_buffer_size() for c in list(impatient.server_state.connections))
        )
    assert held < 1_000_000
    assert (
        len(httpx.post(f"http://127.0.0.1:{impatient.port}/large", trust_env=False, timeout=60).content) == 50_000_000
    )


def test_uploads_share_a_budget_that_leaves_room_for_small_ones_and_for_other_senders(impatient, monkeypatch):
    def post(size, **headers):
        url = f"http://127.0.0.1:{impatient.port}/length"
        return httpx.post(url, content=bytes(size), headers=headers, trust_env=False, timeout=60)

    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 600)
    with upload(impatient.port, b"/length", 10**7, bytes(2_000_000)):
        wait_until(lambda: impatient.budget.held.total() == 2_000_000)
        refused = post(100_000)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert post(1000).json() == 1000
        assert post(100_000, **{"X-Forwarded-For": "192.0.2.1"}).json() == 100_000
    wait_until(lambda: not impatient.budget.held)
    assert post(100_000).json() == 100_000

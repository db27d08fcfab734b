"""The server as a process: starting, stopping, sharing and serving files."""

import asyncio
import mimetypes
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import httpx
import numpy as np
import psutil
import pytest
from fastapi import FastAPI

from boundarylab.api import warmup
from boundarylab.api.page import FRONTEND, serve_page
from boundarylab.catalog.entries import CATALOG
from tests.helpers import points, sample
from tests.servers import Server, wait_until

MODELS = ("tree", "forest", "adaboost", "svm", "kmeans")


def heaviest(seed):
    """A forest that would take minutes: every tree is thousands of levels deep."""
    data = points(range(20_000), [0] * 20_000, "ab" * 10_000)
    return {"points": data, "seed": seed, "params": {"n_estimators": 500, "bootstrap": False, "criterion": "entropy"}}


def test_a_port_in_use_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "boundarylab", "--no-browser", "--port", str(port)]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ended.returncode == 1
    assert (
        ended.stderr == f"Port {port} is in use. Stop the program that has it, or choose another: --port {port + 1}\n"
    )


def test_after_the_warm_up_nothing_is_left_to_compile(server):
    program = """
import gc, numba
from boundarylab.api.warmup import warm_up
warm_up()
kernels = [k for k in gc.get_objects() if isinstance(k, numba.core.dispatcher.Dispatcher)]
print(len(kernels) > 20, [k.__name__ for k in kernels if k.stats.cache_misses and "boundarylab" in k.__module__])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True []\n"


def test_fits_at_once_and_several_workers_answer_as_one_does(server):
    bodies = [(model, {"points": sample(n=600, seed=seed), "seed": seed}) for seed in range(3) for model in MODELS]

    def ask(url, model, body):
        return httpx.post(f"{url}/api/fit/{model}", json=body, timeout=120, trust_env=False).raise_for_status().content

    alone = [ask(server.url, *job) for job in bodies]
    with Server("--workers", "2", "--allow-host", "lab.example") as replica, ThreadPoolExecutor(8) as threads:
        assert [replica.client.get("/", headers={"Host": host}).status_code for host in ("lab.example", "b")] == [
            200,
            400,
        ]
        assert list(threads.map(lambda job: ask(replica.url, *job), bodies)) == alone


def test_light_work_passes_a_dozen_of_the_heaviest_and_ctrl_c_stops_them(server):
    with Server(stderr=subprocess.PIPE, text=True) as own, ThreadPoolExecutor(12) as threads:
        process = psutil.Process(own.process.pid)
        before = process.num_threads()
        replies = [threads.submit(own.client.post, "/api/fit/forest", json=heaviest(seed)) for seed in range(12)]
        wait_until(lambda: process.num_threads() >= before + 4 and len(process.net_connections()) > 12)
        assert own.client.post("/api/fit/tree", json={"points": sample()}).status_code == 200
        assert not all(reply.done() for reply in replies)

        children = process.children()
        own.process.send_signal(signal.SIGINT)
        _, errors = own.process.communicate(timeout=60)
        assert "Traceback" not in errors
        assert 503 in {reply.result().status_code for reply in replies} <= {200, 503}
        wait_until(lambda: not any(map(is_alive, children)), 60)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def test_the_first_wall_is_warmed_first_and_no_model_is_left_out():
    first, rest = warmup.stages()
    assert {entry.id for entry, _ in first} == set(MODELS)
    everything = [(entry.id, task) for entry in CATALOG.values() for task in entry.variants]
    assert sorted((entry.id, task) for entry, task in first + rest) == sorted(everything)


def test_work_is_dropped_when_the_connection_closes(server):
    process = psutil.Process(server.process.pid)
    with pytest.raises(httpx.ReadTimeout):
        server.client.post("/api/fit/forest", json=heaviest(99), timeout=1)
    wait_until(lambda: process.cpu_percent(0.2) < 10)
    # Had it run on to its deadline, the fit would now be in the cache and answer at once.
    with pytest.raises(httpx.ReadTimeout):
        server.client.post("/api/fit/forest", json=heaviest(99), timeout=1)


@pytest.mark.parametrize("path", ["/", "/js/main.js", "/plotly.min.js"])
def test_files_are_compressed_and_checked_for_changes(client, path):
    first = client.get(path)
    assert (first.headers["Content-Encoding"], first.headers["Cache-Control"]) == ("gzip", "no-cache")
    assert "default-src 'self';" in first.headers["Content-Security-Policy"]
    assert client.get(path, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    assert client.get(path, headers={"If-None-Match": '"older"'}).content == first.content


def test_files_have_their_types_whatever_the_system_says(monkeypatch):
    right = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".json": "application/json"}
    right[".svg"] = "image/svg+xml"
    mimetypes.init()
    for suffix in right:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("main.js")[0] == "text/plain"

    async def served(path):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1") as own:
            return (await own.get(path.relative_to(FRONTEND).as_posix())).headers["Content-Type"].split(";")[0]

    app = FastAPI()
    serve_page(app)
    examples = {path.suffix: path for path in FRONTEND.rglob("*.*")}
    with ThreadPoolExecutor(1) as thread:  # Playwright keeps an event loop running in this one.
        assert {suffix: thread.submit(asyncio.run, served(path)).result() for suffix, path in examples.items()} == right


def test_fits_are_compressed_for_other_machines_only(client):
    def encoding(headers):
        return client.post("/api/fit/svm", json={"points": sample()}, headers=headers).headers.get("Content-Encoding")

    assert (encoding({}), encoding({"X-Forwarded-For": "192.0.2.1"})) == (None, "gzip")


def test_no_fit_at_the_limit_holds_an_n_by_n_matrix(server):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 20_000))
    data = points(x, y, x + 0.2 * rng.normal(size=20_000) > 0)
    process = psutil.Process(server.process.pid)
    with ThreadPoolExecutor(1) as thread:
        for model in MODELS:
            peak = before = process.memory_info().rss
            reply = thread.submit(server.client.post, f"/api/fit/{model}", json={"points": data})
            while wait([reply], 0.002).not_done:
                peak = max(peak, process.memory_info().rss)
            assert reply.result().status_code == 200
            assert peak - before < 300e6, model


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can cap the memory of a running process")
def test_under_a_cap_on_memory_what_is_past_a_limit_is_refused(server):
    with Server() as own:
        process = psutil.Process(own.process.pid)
        process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 400 * 2**20,) * 2)
        megabyte = b"1,2\n" * 2**18
        json_type = {"Content-Type": "application/json"}
        million = b'{"points":{"x":[%s0],"y":[%s0]}}' % (b"1.5," * 10**6, b"1.5," * 10**6)
        replies = [
            own.client.post("/api/fit/kmeans", content=million, headers=json_type),
            own.client.post("/api/fit/kmeans", content=(megabyte for _ in range(600)), headers=json_type),
            own.client.post("/api/import", content=megabyte * 26),
            own.client.post("/api/import", content=megabyte * 24),
            own.client.post("/api/fit/forest", json={"points": sample(), "view": {"resolution": 10**6}}),
            own.client.post("/api/fit/forest", json={"points": sample(), "params": {"n_estimators": 10**9}}),
            own.client.post("/api/fit/forest", json={"points": sample()}),
        ]
    assert [reply.status_code for reply in replies] == [413, 413, 413, 413, 422, 422, 200]

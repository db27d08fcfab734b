"""Time, memory and start-up."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import psutil

from tests.benchmarks.classroom import heaviest_bodies
from tests.benchmarks.page import opened
from tests.benchmarks.workload import FIVE, JSON, fresh, ms, timed
from tests.servers import Server


def megabytes(n):
    return f"{n / 2**20:,.0f} MB"


def measured(server, model, **request):
    """A request's time, and the most memory that the server used beyond what it had before."""
    process = psutil.Process(server.process.pid)
    peak = before = process.memory_info().rss
    with ThreadPoolExecutor(1) as thread:
        seconds = thread.submit(timed, lambda: server.client.post(f"/api/fit/{model}", **request).raise_for_status())
        while wait([seconds], 0.002).not_done:
            peak = max(peak, process.memory_info().rss)
    return f"{ms(seconds.result())}, {megabytes(peak - before)}"


def time_and_memory():
    """One request's time and peak memory, on a server started for that row."""
    yield ["Model", "500 points", "5,000", "20,000", "Heaviest allowed"]
    heavy = heaviest_bodies()
    for model, (params, _) in FIVE.items():
        with Server() as server:
            server.client.post(f"/api/fit/{model}", json={"points": fresh(20)})
            row = [measured(server, model, json={"points": fresh(n), "params": params}) for n in (500, 5000, 20_000)]
            yield [model, *row, measured(server, model, content=heavy[model], headers=JSON) if model in heavy else "–"]


def growth():
    """Memory while a point is dragged, after garbage collection. Each move refits five panels."""
    yield ["Moves", "Server", "Page's heap", "Nodes", "Listeners"]
    with opened() as (server, _, lab):
        devtools = lab.page.context.new_cdp_session(lab.page)
        moves = 0
        for total in (100, 600, 1100):
            for i in range(moves, total):
                lab.js("store.show({ points: scene.points.with(0, { ...scene.points[0], y: arg / 1000 }) })", i)
                lab.until("views.every((v) => results.resultOf(v.panel.id).current)")
            moves = total
            lab.settle()
            devtools.send("HeapProfiler.collectGarbage")
            counters = devtools.send("Memory.getDOMCounters")
            heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
            rss = psutil.Process(server.process.pid).memory_info().rss
            yield [
                f"{total:,}",
                megabytes(rss),
                f"{heap / 2**20:.1f} MB",
                counters["nodes"],
                counters["jsEventListeners"],
            ]


def second_start():
    """From the command to a healthy server, with the kernels already on disk."""
    yield ["Ready after", "Imports alone"]
    imports = [sys.executable, "-c", "import boundarylab.cli, boundarylab.api.app, os; os._exit(0)"]
    ready = []
    for _ in range(4):
        server = Server()
        ready.append(timed(server.start))
        server.stop()
    yield [ms(np.median(ready[1:])), ms(np.median([timed(subprocess.check_call, imports) for _ in range(3)]))]

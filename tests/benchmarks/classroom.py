"""A class on one server process. The simulated users run on the same machine, and share its cores."""

import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np

from tests.benchmarks.workload import JSON, fresh, ms, one_wall
from tests.helpers import points
from tests.servers import Server

USERS = 30
PERIOD = 2
ROUNDS = 15
HEAVIEST = {
    "forest": {"n_estimators": 500, "criterion": "entropy", "max_features": None},
    "svm": {"C": 1e4, "gamma": 100},
    "adaboost": {"n_estimators": 500, "max_depth": 12, "criterion": "entropy"},
    "kmeans": {"n_clusters": 50, "n_init": 100},
}


def heaviest_bodies():
    """Everything at its limit: 20,000 points of pure noise in 10 classes, and a picture of 1024 × 1024."""
    rng = np.random.default_rng(0)
    shared = {
        "points": points(*rng.normal(size=(2, 20_000)), rng.integers(10, size=20_000)),
        "view": {"resolution": 1024},
    }
    return {model: json.dumps(shared | {"params": params}) for model, params in HEAVIEST.items()}


def waits(server, n_heavy):
    """How long each refit of a wall took, from when it was due to its fifth reply."""
    heavy = heaviest_bodies()
    walls = [[fresh(200) for _ in range(ROUNDS)] for _ in range(USERS)]
    offsets = np.random.default_rng(0).uniform(0, PERIOD, (USERS, ROUNDS))
    start = time.perf_counter() + 2
    end = start + PERIOD * ROUNDS

    def student(number):
        for turn, data in enumerate(walls[number]):
            due = start + PERIOD * turn + offsets[number, turn]
            time.sleep(max(due - time.perf_counter(), 0))
            one_wall(server, data)
            yield time.perf_counter() - due

    def hog(number):
        with httpx.Client(base_url=server.url, timeout=60, trust_env=False, headers=JSON) as client:
            for seed, model in enumerate(itertools.cycle(np.roll(list(heavy), number))):
                if time.perf_counter() > end:
                    return
                client.post(
                    f"/api/fit/{model}", content=f'{heavy[model][:-1]},"seed":{2 * seed + number}}}'
                ).raise_for_status()

    with ThreadPoolExecutor(USERS + n_heavy) as threads:
        hogs = [threads.submit(hog, number) for number in range(n_heavy)]
        times = np.concatenate(list(threads.map(lambda number: list(student(number)), range(USERS))))
        for done in hogs:
            done.result()
    return times


def with_heavy_neighbours():
    """The wait for a wall of five at 200 points, with 30 users each refitting once in every 2 s."""
    yield ["Load", "Median", "95th percentile", "Longer"]
    with Server() as server:
        alone = waits(server, 0)
        for name, times in (("30 users", alone), ("and two asking for the heaviest fits", waits(server, 2))):
            slow = np.percentile(times, 95)
            yield [name, ms(np.median(times)), ms(slow), f"{slow / np.percentile(alone, 95):.1f}×"]

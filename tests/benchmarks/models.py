"""Fits and pictures beside scikit-learn, taking turns on the same points."""

import os
import sys

import numpy as np
import psutil
from sklearn.svm import SVC

from boundarylab.algorithms.run import Clock
from boundarylab.api.fitting import reply_to
from boundarylab.api.schemas import FitRequest
from boundarylab.api.warmup import warm_up
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.problem import Points
from tests.benchmarks.workload import FIVE, beside, five_replies, fresh, ms, peer_seconds, timed
from tests.helpers import xy_of
from tests.servers import Server

REPEATS = {500: 31, 5000: 9}


def over_http():
    """Five replies with 256 × 256 pictures, one after another, from writing the JSON to reading it."""
    yield ["Points", "Boundary Lab", "scikit-learn", "Quicker"]
    with Server() as server:
        for n, repeats in REPEATS.items():
            sets = (fresh(n) for _ in range(repeats))
            times = [
                (timed(five_replies, server, data), sum(peer_seconds(model, data) for model in FIVE)) for data in sets
            ]
            yield [f"{n:,}", *beside(*zip(*times, strict=True))]


def beside_a_checkout(folder):
    """As `over_http`, on the same points, with the two servers taking turns to go first."""
    python = folder / ".venv/bin/python"
    environment = os.environ | {"PYTHONPATH": str((folder / "backend").resolve(strict=True))}
    yield ["Points", "This", folder.name, "Longer by", "The server's processor time longer by"]
    with Server() as ours, Server(python=python if python.exists() else sys.executable, env=environment) as theirs:
        for n, repeats in REPEATS.items():
            for server in (ours, theirs):
                five_replies(server, fresh(n))
            times = {ours: [], theirs: []}
            before = {server: _processor_seconds(server) for server in times}
            for turn in range(4 * repeats):
                data = fresh(n)
                for server in (ours, theirs) if turn % 2 else (theirs, ours):
                    times[server].append(timed(five_replies, server, data))
            wall = [np.median(times[server]) for server in times]
            used = [_processor_seconds(server) - before[server] for server in times]
            yield [f"{n:,}", *map(ms, wall), f"{wall[0] / wall[1] - 1:+.0%}", f"{used[0] / used[1] - 1:+.0%}"]


def _processor_seconds(server):
    used = psutil.Process(server.process.pid).cpu_times()
    return used.user + used.system


def in_process():
    """Each model alone: the fit, its steps, its scores and its picture."""
    yield ["Model", "Points", "Boundary Lab", "scikit-learn", "Quicker"]
    warm_up()
    for model, (params, _) in FIVE.items():
        for n, repeats in REPEATS.items():
            times = []
            for data in (fresh(n) for _ in range(repeats)):
                request = FitRequest.model_validate({"points": data, "params": params})
                times.append((timed(reply_to, request, CATALOG[model], Clock()), peer_seconds(model, data)))
            yield [model, f"{n:,}", *beside(*zip(*times, strict=True))]


def solver_alone():
    """The RBF SVM's fit alone."""
    yield ["C", "Points", "Boundary Lab", "LIBSVM", "Quicker"]
    warm_up()
    for cost in (1, 1000):
        for n, repeats in REPEATS.items():
            times = []
            for data in (fresh(n) for _ in range(repeats)):
                problem = Points.of(xy_of(data), data["label"]).problem("classification")
                gamma = float(1 / np.var(problem.X, axis=0).sum())
                ours = timed(CATALOG["svm"].spec(params={"C": cost, "gamma": gamma}).fit, problem, Clock())
                times.append((ours, timed(SVC(C=cost, gamma=gamma).fit, problem.X, problem.y)))
            yield [cost, f"{n:,}", *beside(*zip(*times, strict=True))]

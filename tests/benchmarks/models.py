"""Fits and pictures beside scikit-learn, taking turns on the same points."""

import time

import numpy as np
from sklearn.svm import SVC

from boundarylab.algorithms.run import Clock
from boundarylab.api.fitting import reply_to
from boundarylab.api.schemas import FitRequest
from boundarylab.api.warmup import warm_up
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.problem import Points
from tests.benchmarks.workload import FIVE, beside, five_replies, fresh, one_wall, peer_seconds, settled, timed
from tests.helpers import xy_of
from tests.servers import Server

REPEATS = {500: 31, 5000: 9}
REST = 0.2  # The threads of scikit-learn spin on for a while, and would take a core from the server.


def over_http():
    """Five replies with their steps and 256 × 256 pictures, from writing the JSON to reading it."""
    yield ["Asked as", "Points", "Boundary Lab", "scikit-learn", "Quicker"]
    ways = {"One request": one_wall, "Five, one after another": five_replies}
    with settled(Server()) as server:
        for n, repeats in REPEATS.items():
            ours = {name: [] for name in ways}
            theirs = []
            for _ in range(repeats):
                for name, ask in ways.items():
                    data = fresh(n)
                    ours[name].append(timed(ask, server, data))
                theirs.append(sum(peer_seconds(model, data) for model in FIVE))
                time.sleep(REST)
            yield from ([name, f"{n:,}", *beside(times, theirs)] for name, times in ours.items())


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

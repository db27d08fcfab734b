"""The five models, ours and scikit-learn's, with the same settings."""

import itertools
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import numpy as np
import orjson
import psutil
from sklearn.cluster import KMeans
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from boundarylab.boundaries.view import View
from tests.helpers import sample, xy_of
from tests.servers import wait_until

FIVE = {
    "tree": ({}, DecisionTreeClassifier),
    "forest": ({"n_estimators": 100}, lambda: RandomForestClassifier(100)),
    "adaboost": ({"n_estimators": 100}, lambda: AdaBoostClassifier(n_estimators=100)),
    "svm": ({}, SVC),
    "kmeans": ({"n_clusters": 5, "n_init": 10}, lambda: KMeans(5, n_init=10)),
}
JSON = {"Content-Type": "application/json"}
_seeds = itertools.count()


def fresh(n):
    """Noisy moons that no fit has seen."""
    return sample("moons", n, noise=0.4, seed=next(_seeds))


@contextmanager
def settled(server):
    """Started, with every worker done with its kernels."""
    with server:
        parent = psutil.Process(server.process.pid)
        wait_until(lambda: all(each.cpu_percent(0.5) < 5 for each in [parent, *parent.children()]))
        yield server


def timed(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def five_replies(server, data):
    """Through the standard library's client, since httpx itself takes a millisecond a request."""
    written = orjson.Fragment(orjson.dumps(data))  # Once for all five.
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for model, (params, _) in FIVE.items():
            connection.request("POST", f"/api/fit/{model}", orjson.dumps({"points": written, "params": params}), JSON)
            assert orjson.loads(connection.getresponse().read())["boundary"]


def one_wall(server, data):
    panels = [{"model": model, "params": params} for model, (params, _) in FIVE.items()]
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("POST", "/api/wall", orjson.dumps({"points": data, "panels": panels}), JSON)
        lines = connection.getresponse().read().splitlines()
    assert [bool(orjson.loads(line)["reply"]["boundary"]) for line in lines] == [True] * len(FIVE)


def peer_seconds(model, data):
    xy = xy_of(data)
    label = np.array(data["label"]).astype(int)
    grid = View.around(xy).pixels()
    return timed(lambda: FIVE[model][1]().fit(xy, label).predict(grid))


def ms(seconds):
    return f"{1000 * seconds:,.{1 if seconds < 0.1 else 0}f} ms"


def beside(ours, theirs):
    """Both medians, and how many times quicker ours is."""
    ours = np.median(ours)
    theirs = np.median(theirs)
    return [ms(ours), ms(theirs), f"{theirs / ours:.1f}×"]

"""The last few fits, so that scrubbing, zooming and explaining need not fit again. It never changes an answer."""

import hashlib
import threading

import numpy as np
import orjson
from cachetools import TLRUCache

from boundarylab.algorithms.run import OUT_OF_TIME, Clock
from boundarylab.api.replies import to_json
from boundarylab.catalog.model import Answers, Fitted, Variant
from boundarylab.catalog.params import Params
from boundarylab.catalog.problem import Points, Task

CACHE_BYTES = 256 * 2**20
_SMALLEST_SHARE = CACHE_BYTES // 64  # However small the fits, at most 64 are kept.
_OUT_OF_TIME_SECONDS = 60


class Fit:
    """A fitted model, with its answers for all of a request's points."""

    def __init__(self, fitted: Fitted, points: Points) -> None:
        self.fitted, self.points = fitted, points
        self._train = fitted.predictor(fitted.problem.xy)
        self._test = fitted.predictor(points.xy[points.test]) if points.test.any() else None
        self._steps: orjson.Fragment | None = None

    def answers(self, step: int) -> Answers:
        trained = self._train(step)
        if self._test is None:
            return trained
        answers = np.empty(len(self.points.xy), dtype=trained.dtype)
        answers[~self.points.test], answers[self.points.test] = trained, self._test(step)
        return answers

    def steps(self) -> orjson.Fragment:
        if self._steps is None:
            self._steps = orjson.Fragment(to_json(self.fitted.steps()))
        return self._steps


def _expiry(_: bytes, fit: Fit, now: float) -> float:
    # A fit that ran out of time may have been slowed by others, so it earns another try before long.
    return now + (_OUT_OF_TIME_SECONDS if fit.fitted.stop == OUT_OF_TIME else 3600)


_fits: TLRUCache[bytes, Fit] = TLRUCache(
    CACHE_BYTES, _expiry, getsizeof=lambda fit: min(max(fit.fitted.nbytes, _SMALLEST_SHARE), CACHE_BYTES)
)
_lock = threading.Lock()


def fit(points: Points, task: Task, variant: Variant, params: Params, seed: int, clock: Clock) -> Fit:
    digest = hashlib.sha256(repr((id(variant), params, seed, points.names, points.axes, len(points.xy))).encode())
    for column in (points.xy, points.test, points.labels):
        digest.update(b"" if column is None else column.tobytes())
    key = digest.digest()
    with _lock:
        found = _fits.get(key)
    if found is None:
        found = Fit(variant.fitted(points.problem(task, seed), params, clock), points)
        with _lock:
            _fits[key] = found
    return found

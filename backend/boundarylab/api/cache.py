"""Recent results, so that scrubbing, zooming and explaining need not fit again. It never changes an answer."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import TLRUCache

from boundarylab.algorithms.run import Clock
from boundarylab.catalog.entry import Spec
from boundarylab.catalog.problem import Points
from boundarylab.core.fit import Fit

Result = TypeVar("Result")

CACHE_BYTES = 256 * 2**20
_SMALLEST_FIT = CACHE_BYTES // 64  # A fit only estimates its size, so however small they are, at most 64 are kept.
_SECONDS = 3600
_OUT_OF_TIME_SECONDS = 60  # Such a fit may have been slowed by others, so it earns another try before long.


def _expiry(_: Hashable, result: Any, now: float) -> float:
    return now + (_OUT_OF_TIME_SECONDS if isinstance(result, Fit) and result.out_of_time else _SECONDS)


def _size(result: Any) -> int:
    return min(max(int(result.nbytes), _SMALLEST_FIT if isinstance(result, Fit) else 0), CACHE_BYTES)


_results: TLRUCache[Hashable, Any] = TLRUCache(CACHE_BYTES, _expiry, getsizeof=_size)
_lock = threading.Lock()


def remembered(spec: Spec, points: Points, what: Hashable, work: Callable[[], Result]) -> Result:
    """The result of `work`, which `spec`, `points` and `what` must decide. It needs an `nbytes`."""
    key = (spec.key, points.digest, what)
    with _lock:
        result: Result | None = _results.get(key)
    if result is None:
        result = work()
        with _lock:
            _results[key] = result
    return result


def fit(spec: Spec, points: Points, clock: Clock) -> Fit:
    return remembered(spec, points, "fit", lambda: Fit(spec, points, clock))


def fit_or_nothing(spec: Spec, points: Points, clock: Clock) -> Fit:
    """The wall's own fit if it is still here, else a finished one or `OutOfTimeError`.

    This is for work that shares one deadline among several fits, and so must not leave half a fit for the wall.
    """
    return remembered(spec, points, "fit", lambda: Fit.finished(spec, points, clock))


def clear() -> None:
    with _lock:
        _results.clear()

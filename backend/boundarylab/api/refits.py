"""The resamples fitted lately, so that asking for ten after five costs five. It never changes an answer."""

import hashlib
import threading

from cachetools import LRUCache

from boundarylab.algorithms.run import Clock
from boundarylab.boundaries.view import View
from boundarylab.catalog.problem import Points
from boundarylab.evaluation.recipe import OutOfTimeError, Recipe
from boundarylab.evaluation.stability import Refit, refit

CACHE_BYTES = 32 * 2**20

_refits: LRUCache[tuple[bytes, int], Refit] = LRUCache(CACHE_BYTES, getsizeof=lambda kept: kept.nbytes)
_lock = threading.Lock()


def first_refits(recipe: Recipe, points: Points, view: View, seed: int, count: int, clock: Clock) -> list[Refit | None]:
    """The fits to the first `count` resamples, or to as many as there is time for."""
    digest = hashlib.sha256(repr((id(recipe.variant), recipe.params, recipe.seed, view, seed, len(points.xy))).encode())
    for column in (points.xy, points.test, points.labels):
        digest.update(b"" if column is None else column.tobytes())
    done: list[Refit | None] = []
    for index in range(count):
        key = (digest.digest(), index)
        with _lock:
            found = _refits.get(key)
        try:
            found = found or refit(recipe, points, view, seed, index, clock)
        except OutOfTimeError:
            break
        if found:
            with _lock:
                _refits[key] = found
        done.append(found)
    return done

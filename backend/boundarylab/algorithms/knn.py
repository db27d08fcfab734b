"""k nearest neighbours: remember every point, and answer with the vote or the mean of the k closest.

    answer(q) = 1/k · Σ value(p), over the k points p with the least |q − p|²

A value is y in regression. In classification it is a row with a 1 for the point's class, so the mean is
each class's share of the vote. Of two points equally far, the earlier one counts as closer.

Places that lie together have much the same neighbours, so they are answered a box at a time. Seen from a
box, most points are surely no neighbour of any place in it, and some are surely a neighbour of all.
Only those in doubt are handed on to the two halves of the box.

References: Cover and Hart, Nearest neighbor pattern classification, 1967. The boxes follow the filtering
idea of Kanungo and others, An efficient k-means clustering algorithm, 2002.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled

Pair: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]
"""Left, right, bottom, top."""

_FEW_PLACES = 24


@dataclass(frozen=True)
class Neighbours:
    xy: Floats
    values: Floats
    """A row for each point."""
    k: int
    stretch: Pair
    """What a squared difference on each axis counts for. Subtracting first keeps the digits of far-off data."""

    def mean_at(self, places: Floats) -> Floats:
        """The mean of the neighbours' values, a row for each place."""
        sums = np.zeros((len(places), self.values.shape[1]))
        if len(places):
            rows, candidates = np.arange(len(places)), np.arange(len(self.xy))
            found = (np.empty(self.k), np.empty(self.k, dtype=np.int64))
            places = np.array(places, dtype=np.float64, order="C")
            _add_neighbours(self.xy, self.values, self.stretch, places, rows, candidates, found, sums)
        return sums / self.k

    def of(self, place: Floats) -> tuple[Ints, Floats]:
        """The neighbours of one place and their distances, nearest first, straight from the definition."""
        squared = ((self.xy - place) ** 2 * self.stretch).sum(axis=1)
        nearest = np.argsort(squared, kind="stable")[: self.k]
        return nearest, np.sqrt(squared[nearest])


@compiled
def _add_neighbours(
    xy: Floats, values: Floats, stretch: Pair, places: Floats, rows: Ints, candidates: Ints,
    found: tuple[Floats, Ints], sums: Floats,
) -> None:  # fmt: skip
    """Add to each row of `sums` the values of that place's neighbours.

    A job is a stretch of `rows`, how many of the first `candidates` are in doubt for it, and how many
    neighbours it still lacks. A job only reorders its own candidates, so the jobs that wait keep theirs.
    """
    distances, nearest = found
    shared = np.zeros(values.shape[1])
    jobs = [(0, len(rows), len(candidates), len(nearest))]
    while jobs:
        start, end, n_doubtful, k = jobs.pop()
        box = _box_around(places, rows[start:end])
        n_doubtful, n_kept = _sift(xy, stretch, box, candidates[:n_doubtful], distances[:k], nearest[:k])
        if n_kept > n_doubtful:
            k -= n_kept - n_doubtful
            for column in range(len(shared)):
                shared[column] = 0
                for point in candidates[n_doubtful:n_kept]:
                    shared[column] += values[point, column]
                for row in rows[start:end]:
                    sums[row, column] += shared[column]
        if k == 0:
            continue
        middle = start + _halve(places, rows[start:end], box, stretch) if end - start > _FEW_PLACES else start
        if start < middle < end:
            jobs.append((start, middle, n_doubtful, k))
            jobs.append((middle, end, n_doubtful, k))
            continue
        doubtful, few_distances, few_nearest = candidates[:n_doubtful], distances[:k], nearest[:k]
        for row in rows[start:end]:
            _find_nearest(xy, stretch, places[row, 0], places[row, 1], doubtful, few_distances, few_nearest)
            for point in few_nearest:
                for column in range(len(shared)):
                    sums[row, column] += values[point, column]


@compiled
def _find_nearest(
    xy: Floats, stretch: Pair, x: float, y: float, candidates: Ints, distances: Floats, nearest: Ints
) -> None:
    """Fill `nearest` and their squared `distances`, in order, by sliding each closer candidate into its slot."""
    k = len(nearest)
    for seen in range(len(candidates)):
        point, slot = candidates[seen], min(seen, k)
        distance = (xy[point, 0] - x) ** 2 * stretch[0] + (xy[point, 1] - y) ** 2 * stretch[1]
        while slot > 0 and _closer(distance, point, distances[slot - 1], nearest[slot - 1]):
            if slot < k:
                distances[slot], nearest[slot] = distances[slot - 1], nearest[slot - 1]
            slot -= 1
        if slot < k:
            distances[slot], nearest[slot] = distance, point


@compiled
def _closer(distance: float, point: int, other_distance: float, other: int) -> bool:
    return distance < other_distance or (distance == other_distance and point < other)


@compiled
def _sift(xy: Floats, stretch: Pair, box: Box, candidates: Ints, distances: Floats, nearest: Ints) -> tuple[int, int]:
    """Reorder the candidates: in doubt, sure neighbours, the rest. Returns where the first two groups end."""
    x, y = (box[0] + box[1]) / 2, (box[2] + box[3]) / 2
    reach = (max(x - box[0], box[1] - x), max(y - box[2], box[3] - y))
    _find_nearest(xy, stretch, x, y, candidates, distances, nearest)

    # A point is out if, even at its luckiest, it loses to all of the centre's neighbours.
    rivals, n_kept = _box_around(xy, nearest), 0
    for i in range(len(candidates)):
        point = candidates[i]
        distance = (xy[point, 0] - x) ** 2 * stretch[0] + (xy[point, 1] - y) ** 2 * stretch[1]
        luck = _luck(xy[point, 0], xy[point, 1], rivals, reach, stretch)
        if not _closer(distances[-1], nearest[-1], distance - luck, point):
            candidates[i], candidates[n_kept] = candidates[n_kept], point
            n_kept += 1
    if n_kept == len(nearest):
        return 0, n_kept

    # A point is in if, even at its unluckiest, it beats all that are no nearer than the centre's last neighbour.
    rivals, n_doubtful = _box_around(xy, candidates[:n_kept]), 0
    for i in range(n_kept):
        point = candidates[i]
        distance = (xy[point, 0] - x) ** 2 * stretch[0] + (xy[point, 1] - y) ** 2 * stretch[1]
        if not distance + _luck(xy[point, 0], xy[point, 1], rivals, reach, stretch) < distances[-1]:
            candidates[i], candidates[n_doubtful] = candidates[n_doubtful], point
            n_doubtful += 1
    return n_doubtful, n_kept


@compiled
def _luck(x: float, y: float, rivals: Box, reach: Pair, stretch: Pair) -> float:
    """The most that the point p = (x, y) gains or loses on any rival r, as the place q leaves a box's centre.

    |q − p|² − |q − r|² is linear in q: moving q by m changes it by 2 m · (r − p).
    """
    along_x = reach[0] * max(x - rivals[0], rivals[1] - x) * stretch[0]
    along_y = reach[1] * max(y - rivals[2], rivals[3] - y) * stretch[1]
    if along_x + along_y == 0:
        return 0.0
    # From the centre of a vast box, rounding makes points look equally far that some place in it can tell apart.
    return 2.000001 * (along_x + along_y) + 1e-14 * (reach[0] ** 2 * stretch[0] + reach[1] ** 2 * stretch[1])


@compiled
def _box_around(xy: Floats, rows: Ints) -> Box:
    left, right, bottom, top = np.inf, -np.inf, np.inf, -np.inf
    for row in rows:
        left, right = min(left, xy[row, 0]), max(right, xy[row, 0])
        bottom, top = min(bottom, xy[row, 1]), max(top, xy[row, 1])
    return left, right, bottom, top


@compiled
def _halve(places: Floats, rows: Ints, box: Box, stretch: Pair) -> int:
    """Cut the box across its longer side. Put the rows of the lower half first, and count them."""
    axis = 0 if (box[1] - box[0]) ** 2 * stretch[0] >= (box[3] - box[2]) ** 2 * stretch[1] else 1
    cut, n_lower = (box[2 * axis] + box[2 * axis + 1]) / 2, 0
    for i in range(len(rows)):
        if places[rows[i], axis] < cut:
            rows[i], rows[n_lower] = rows[n_lower], rows[i]
            n_lower += 1
    return n_lower

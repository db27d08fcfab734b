"""Random choices that stay put when the data changes a little.

An ordinary generator hands out its numbers in a row, so one more point shifts every later choice and a
forest's whole picture boils under the student's hand. Here each choice has a key of its own, and its
number is a hash of that key (the SplitMix64 finaliser; Steele, Lea and Flood, 2014).
"""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import compiled


@compiled
def subkey(key: int, branch: int) -> int:
    """A well-mixed key for one of the choices under `key`. It has 63 bits, so it is never negative."""
    z = np.uint64(key) + np.uint64(branch + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(1)))


@compiled
def bootstrap(n_points: int, n_draws: int, key: int) -> Floats:
    """How often each point comes up in `n_draws` fair draws with replacement.

    A draw rolls a die whose number of faces is a power of two, again and again until it names a point.
    A new point takes a face that was blank, so it changes only the draws that now land on it.
    """
    faces = 1
    while faces < n_points:
        faces *= 2
    drawn = np.zeros(n_points)
    for draw in range(n_draws):
        roll = subkey(key, draw)
        while roll & (faces - 1) >= n_points:
            roll = subkey(roll, 0)
        drawn[roll & (faces - 1)] += 1
    return drawn

"""Made-up sets, each showing something about the models. All lie within about ±4, with equal scales.

A shape places every point from that point's own random numbers, so asking for more points keeps
those already there, and more noise moves each point further along its own direction.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints


@dataclass(frozen=True)
class Draws:
    """Each point's number, two uniform draws from 0 to 1, and a normal offset in the plane."""

    index: Ints
    u: Floats
    v: Floats
    offset: Floats


Sample = tuple[Floats, Ints]


@dataclass(frozen=True)
class Generator:
    title: str
    shape: Callable[[Draws, float], Sample]
    n_groups: int = 2
    length_scale: float = 1.0
    """About the size of its finest detail."""
    regression: bool = False

    def sample(self, n: int, noise: float, seed: int) -> Sample:
        uniform, normal = np.random.default_rng(seed).spawn(2)
        u, v = uniform.random((n, 2)).T
        return self.shape(Draws(np.arange(n), u, v, normal.normal(size=(n, 2))), noise)


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blobs(draws: Draws, noise: float) -> Sample:
    label = draws.index % 3
    return np.array([[-2.0, -1.0], [2.0, -0.9], [0.0, 1.5]])[label] + (0.25 + 1.1 * noise) * draws.offset, label


def _unequal(draws: Draws, noise: float) -> Sample:
    label = np.array([0, 1, 2, 0, 0, 0, 1, 0, 0, 0])[draws.index % 10]
    spread = np.array([1.0, 0.4, 0.25])[label, None] * (0.7 + noise)
    return np.array([[-1.2, 0.0], [2.2, 1.0], [2.4, -1.0]])[label] + spread * draws.offset, label


def _imbalanced(draws: Draws, noise: float) -> Sample:
    """One point in ten is of the second class, which lies within the edge of the first."""
    label = (draws.index % 10 == 1).astype(np.int64)
    spread = np.array([1.0, 0.7])[label, None] * (0.6 + 1.2 * noise)
    return np.array([[-0.4, -0.3], [1.0, 0.7]])[label] + spread * draws.offset, label


def _stretched(draws: Draws, noise: float) -> Sample:
    label = draws.index % 3
    along, across = np.array([0.85, 0.53]), np.array([-0.53, 0.85])
    sideways = 1.15 * (label - 1) + (0.08 + 0.4 * noise) * draws.offset[:, 1]
    return np.outer(1.3 * draws.offset[:, 0], along) + np.outer(sideways, across), label


def _moons(draws: Draws, noise: float) -> Sample:
    label = draws.index % 2
    moon = _polar(np.full(len(label), 2.0), np.pi * draws.u) - [1.0, 0.5]
    return np.where(label[:, None] == 0, moon, -moon) + 1.2 * noise * draws.offset, label


def _circles(draws: Draws, noise: float) -> Sample:
    label = draws.index % 2
    return _polar(np.where(label == 0, 2.3, 0.9), 2 * np.pi * draws.u) + 0.8 * noise * draws.offset, label


def _xor(draws: Draws, noise: float) -> Sample:
    corner = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])[draws.index % 4]
    return corner * (0.15 + 2.3 * np.column_stack([draws.u, draws.v])) + 0.8 * noise * draws.offset, draws.index % 2


def _spirals(draws: Draws, noise: float) -> Sample:
    label = draws.index % 2
    along = np.sqrt(0.01 + 0.99 * draws.u)
    return _polar(2.8 * along, np.pi * (3 * along + label)) + 0.4 * noise * draws.offset, label


def _diagonal(draws: Draws, noise: float) -> Sample:
    xy = 5 * np.column_stack([draws.u, draws.v]) - 2.5
    label = (xy[:, 0] > xy[:, 1]).astype(np.int64)
    return xy + np.outer(label - 0.5, [0.2, -0.2]) + 0.8 * noise * draws.offset, label


def _curve(height: Callable[[Floats], Floats], outliers: float = 0.0) -> Callable[[Draws, float], Sample]:
    def shape(draws: Draws, noise: float) -> Sample:
        x = 7 * draws.u - 3.5
        y = np.where(draws.v < outliers, 2.4 + 0.3 * draws.offset[:, 0], height(x) + noise * draws.offset[:, 1])
        return np.column_stack([x, y]), np.zeros(len(x), dtype=np.int64)

    return shape


GENERATORS = {
    "moons": Generator("Moons", _moons),
    "blobs": Generator("Blobs", _blobs, n_groups=3),
    "unequal": Generator("Unequal blobs", _unequal, n_groups=3),
    "stretched": Generator("Stretched blobs", _stretched, n_groups=3),
    "circles": Generator("Circles", _circles),
    "xor": Generator("XOR", _xor, n_groups=4),
    "spirals": Generator("Spirals", _spirals, length_scale=0.5),
    "diagonal": Generator("Diagonal", _diagonal),
    "imbalanced": Generator("Imbalanced", _imbalanced),
    "line": Generator("Line", _curve(lambda x: 0.6 * x), regression=True),
    "step": Generator("Step", _curve(lambda x: np.select([x < -1, x < 1.5], [-1.5, 1.5], 0.0)), regression=True),
    "sine": Generator("Sine", _curve(lambda x: 1.7 * np.sin(1.4 * x)), regression=True),
    "outliers": Generator("Curve with outliers", _curve(lambda x: 0.25 * x**2 - 2, outliers=0.08), regression=True),
}

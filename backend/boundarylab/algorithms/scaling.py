"""Moving points to where the arithmetic is well behaved, and back to the data's units."""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats

_ROUNDING = 4 * np.finfo(np.float64).eps
_TINY = np.finfo(np.float64).smallest_normal


def _is_constant(column: Floats) -> bool:
    """Whether the values differ by no more than rounding, as 0.3 and 0.1 + 0.2 do."""
    low = column.min()
    high = column.max()
    return bool(high - low <= max(_ROUNDING * max(-low, high), _TINY))


def without_rounding_noise(columns: Floats) -> Floats:
    """With each column that is constant up to rounding made exactly so. Standardising would blow its noise up."""
    exact = columns.copy()
    for column in exact.T:
        if _is_constant(column):
            column[:] = column.min()
    return exact


@dataclass(frozen=True)
class Scaling:
    """The map (value − centre) / spread, for each column."""

    centre: Floats
    spread: Floats

    @classmethod
    def learn(cls, columns: Floats, *, standardize: bool) -> "Scaling":
        """Always centre, which keeps the digits of numbers like Unix times; divide by the deviation if asked."""
        shifted = columns - columns[0]  # Exactly 0 in a constant column, whatever its value.
        deviation = shifted.std(axis=0)
        spread = np.where(deviation > 0, deviation, 1.0) if standardize else np.ones_like(deviation)
        return cls(columns[0] + shifted.mean(axis=0), spread)

    def apply(self, columns: Floats) -> Floats:
        return (columns - self.centre) / self.spread

    def undo(self, scaled: Floats) -> Floats:
        return scaled * self.spread + self.centre

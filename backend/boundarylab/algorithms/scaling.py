"""Moving points to where the arithmetic is well behaved, and back to the data's units."""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats


@dataclass(frozen=True)
class Scaling:
    """The map (value − centre) / spread, for each column."""

    centre: Floats
    spread: Floats

    @classmethod
    def learn(cls, columns: Floats, *, standardize: bool) -> "Scaling":
        """Always centre, which keeps the digits of numbers like Unix times; divide by the deviation if asked."""
        deviation = (columns - columns[0]).std(axis=0)  # Exactly 0 for a constant column, whatever its value.
        spread = np.where(deviation > 0, deviation, 1.0) if standardize else np.ones_like(deviation)
        return cls(columns[0] + (columns - columns[0]).mean(axis=0), spread)

    def apply(self, columns: Floats) -> Floats:
        return (columns - self.centre) / self.spread

    def undo(self, scaled: Floats) -> Floats:
        return scaled * self.spread + self.centre

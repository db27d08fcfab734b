"""One column's cells, kept small: as Python strings, the cells of a file take ten times the room of the file."""

import marshal
from collections.abc import Iterator
from itertools import chain

from boundarylab.algorithms.run import Clock
from boundarylab.data.tables.model import Cell

TAIL = 100
_BATCH = 5000


class Cells:
    """All but the last few cells are packed into bytes, and unpacked a batch at a time on the way out.

    Every pass over a column comes this way, so this is where reading a large table can be paused or dropped.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._batches: list[bytes] = []
        self.tail: list[Cell] = []
        """The last cells, at least `TAIL` if there are that many. A footer is taken off from here."""

    def extend(self, cells: list[Cell]) -> None:
        self.tail += cells
        if len(self.tail) > 2 * TAIL:
            packed = self.tail[:-TAIL]
            self._batches += (marshal.dumps(packed[start : start + _BATCH]) for start in range(0, len(packed), _BATCH))
            del self.tail[:-TAIL]

    def __iter__(self) -> Iterator[Cell]:
        return chain.from_iterable(self._unpacked())

    def _unpacked(self) -> Iterator[list[Cell]]:
        for batch in self._batches:
            yield marshal.loads(batch)
            self._clock.checkpoint()
        yield self.tail
        self._clock.checkpoint()

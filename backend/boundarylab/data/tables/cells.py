"""One column's cells, kept small: as Python strings, the cells of a file take ten times the room of the file."""

import marshal
from collections.abc import Iterator
from itertools import chain

from boundarylab.data.tables.model import Cell

TAIL = 100


class Cells:
    """All but the last few cells are packed into bytes, and unpacked a batch at a time on the way out."""

    def __init__(self) -> None:
        self._batches: list[bytes] = []
        self.tail: list[Cell] = []
        """The last cells, at least `TAIL` if there are that many. A footer is taken off from here."""

    def extend(self, cells: list[Cell]) -> None:
        self.tail += cells
        if len(self.tail) > 2 * TAIL:
            self._batches.append(marshal.dumps(self.tail[:-TAIL]))
            del self.tail[:-TAIL]

    def __iter__(self) -> Iterator[Cell]:
        return chain(chain.from_iterable(map(marshal.loads, self._batches)), self.tail)

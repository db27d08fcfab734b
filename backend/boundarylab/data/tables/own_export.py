"""The CSV that Boundary Lab exports: x, y, `class`, `test`, then a `predicted: …` column for each panel.

We wrote it, so nothing in it needs forgiving: `1`, `01` and `NA` are three classes, letter for letter.
"""

import re
from collections.abc import Sequence

from boundarylab.data.tables.model import Cell
from boundarylab.data.tables.words import spell

CLASS_COLUMN = 2
PREDICTION_PREFIX = "predicted: "


def is_header(cells: Sequence[Cell]) -> bool:
    predictions = (spell(cell).startswith(PREDICTION_PREFIX) for cell in cells[4:])
    return list(cells[2:4]) == ["class", "test"] and all(predictions)


def unprotect(cell: Cell) -> str:
    """Take off the apostrophe that kept a spreadsheet from running the text as a formula."""
    return re.sub(r"\A'(?=[-=+@\t\r'])", "", spell(cell))

"""Which mark is the decimal one.

`1,5` and `1,234.5` can be read in only one way, so they settle it for their column and for columns with no such cell.
`1,234` can be read in two. If nothing settles it, the person is asked.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from boundarylab.data.tables.cells import Cells
from boundarylab.data.tables.model import Choice, Decimal, Delimiter, Question, Remarks
from boundarylab.data.tables.numbers import parse
from boundarylab.data.tables.words import quote, spell

_ENOUGH_VOTES = 100


def choose_marks(
    columns: Sequence[Cells], lines: Sequence[int], delimiter: Delimiter | None, remarks: Remarks
) -> list[Decimal]:
    """The decimal mark of each of these columns of numbers."""
    votes = [Counter(islice(_votes(cells), _ENOUGH_VOTES)) for cells in columns]
    unsettled = [cells for cells, own in zip(columns, votes, strict=True) if not own]
    seen = {mark for own in votes for mark in own}
    shared = seen.pop() if len(seen) == 1 else _assume(unsettled, lines, delimiter, remarks)
    return [own.most_common(1)[0][0] if own else shared for own in votes]


def _readings(cells: Cells) -> Iterator[tuple[int, str, float | None, float | None]]:
    """For each cell in which the mark matters: its row, its text, its value with a point, and with a comma."""
    for row, cell in enumerate(cells):
        if isinstance(cell, str) and ("." in cell or "," in cell):
            point, comma = parse(cell, "point"), parse(cell, "comma")
            if point != comma:
                yield row, cell, point, comma


def _votes(cells: Cells) -> Iterator[Decimal]:
    for _, _, point, comma in _readings(cells):
        if comma is None:
            yield "point"
        elif point is None:
            yield "comma"


def _assume(columns: list[Cells], lines: Sequence[int], delimiter: Delimiter | None, remarks: Remarks) -> Decimal:
    for cells in columns:
        for row, cell, point, comma in _readings(cells):
            has_comma = "," in cell
            # Where commas separate the cells, 1.234 is just an ordinary number.
            if point is None or comma is None or (delimiter == "comma" and not has_comma):
                continue
            chosen: Decimal = "comma" if has_comma and delimiter != "comma" else "point"
            text = f"Line {lines[row]} has {quote(cell)}, which could be {spell(point)} or {spell(comma)}."
            choices = [
                Choice("point", f"{spell(point)} (decimal point)"),
                Choice("comma", f"{spell(comma)} (decimal comma)"),
            ]
            remarks.questions.append(Question("decimal", text + " Which is it?", chosen, choices))
            return chosen
    return "point"

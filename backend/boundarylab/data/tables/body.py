"""Rows become named columns of cells. Whatever is not data is left out, and said to be."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import countOf

from boundarylab.algorithms.run import Clock
from boundarylab.catalog.words import count
from boundarylab.data.tables import own_export
from boundarylab.data.tables.cells import TAIL, Cells
from boundarylab.data.tables.header import Start, filled, find_start
from boundarylab.data.tables.model import MAX_CELLS, MAX_COLUMNS, Cell, Delimiter, Remarks, Row
from boundarylab.data.tables.numbers import is_number, is_word
from boundarylab.data.tables.words import quote_row, tidy, unique_names
from boundarylab.limits import RefusalError, TooLargeError

_HEAD_ROWS = 200
_BATCH_CELLS = 200_000
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|mean|average|summe|gesamt|totale|итого|合计|合計):?", re.IGNORECASE)


@dataclass(frozen=True)
class Body:
    names: list[str]
    columns: list[Cells]
    lines: "array[int]"
    has_header: bool
    is_own_export: bool


def read_body(
    rows: Iterable[Row], has_header: bool | None, delimiter: Delimiter | None, remarks: Remarks, clock: Clock
) -> Body:
    rows = _not_empty(rows, clock)
    head = list(islice(rows, _HEAD_ROWS))
    if not head:
        raise RefusalError("file", "it is empty.")
    start = find_start(head, has_header, remarks, clock)
    data = head[start.first_row :]
    if not data:
        raise RefusalError("file", f"there are no rows under the header {quote_row(head[-1].cells)}.")
    header = _aligned_header(start.header, data, delimiter)
    if header and delimiter == "space" and len(header) != _usual_width(data):
        remarks.notes.append(f"Skipped {quote_row(header)} above the table: it does not have one name for each column.")
        header = None
    width = len(header) if header else _usual_width(data)
    columns, lines = _transpose(_fitting(chain(data, rows), width, header, delimiter, remarks), width, clock)
    if not start.is_own_export:
        _drop_footer(columns, lines, start, remarks)
    spelling = own_export.unprotect if start.is_own_export else tidy
    names = [spelling(cell) or f"column {place}" for place, cell in enumerate(header or [""] * width, 1)]
    return Body(unique_names(names), columns, lines, header is not None, start.is_own_export)


def _not_empty(rows: Iterable[Row], clock: Clock) -> Iterator[Row]:
    for row in rows:
        clock.checkpoint()
        if len(row.cells) > MAX_COLUMNS:
            raise RefusalError("file", f"line {row.line} has {len(row.cells):,} cells; the limit is {MAX_COLUMNS:,}.")
        if _holds_something(row.cells):
            yield row


def _holds_something(cells: list[Cell]) -> bool:
    for cell in cells:  # noqa: SIM110 (run for every row, and three times as quick as `any`)
        if not isinstance(cell, str) or cell.strip(" \t\xa0\x00\x1a"):
            return True
    return False


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def _aligned_header(header: list[Cell] | None, data: list[Row], delimiter: Delimiter | None) -> list[Cell] | None:
    """Two customs put the names one place off from the values."""
    if header is None or delimiter is None:
        return header
    header = list(header)
    if tidy(header[0]) == "#" and len(header) == _usual_width(data) + 1:  # NumPy writes `# x y`
        return header[1:]
    if tidy(header[0]).startswith("# ") and delimiter != "space":
        header[0] = tidy(header[0]).removeprefix("# ")
    if len(header) == _usual_width(data) - 1 and _starts_with_row_names(data):  # R gives that column no name
        return ["", *header]
    return header


def _starts_with_row_names(data: list[Row]) -> bool:
    firsts = [tidy(row.cells[0]) for row in data]
    are_names = all(map(is_word, firsts)) or all(name.isdigit() for name in firsts)
    counts_up = not firsts[0].isdigit() or firsts == sorted(firsts, key=lambda name: (len(name), name))
    return are_names and counts_up and len(set(firsts)) == len(firsts) and any(tidy(row.cells[-1]) for row in data)


def _fitting(
    rows: Iterable[Row], width: int, header: list[Cell] | None, delimiter: Delimiter | None, remarks: Remarks
) -> Iterator[Row]:
    """The rows that fit the columns. In one with too many cells there is no telling which value belongs where."""
    kept = misfits = headers = 0
    example = ""
    for row in rows:
        size = len(row.cells)
        # Between spaces an empty cell leaves no trace, so there a short row has the same trouble.
        if (size > width and _holds_something(row.cells[width:])) or (size < width and delimiter == "space"):
            misfits += 1
            example = example or f"line {row.line} has {count(size, 'cell')}, not {width}: {quote_row(row.cells)}"
        elif row.cells == header and any(map(is_word, row.cells)):
            headers += 1
        else:
            kept += 1
            yield row if size == width else Row(row.line, (row.cells + [""] * width)[:width])
    if misfits > kept:
        raise RefusalError("file", f"{example}. Put quotation marks around values that contain the delimiter.")
    if misfits:
        remarks.notes.append(f"Left out {count(misfits, 'row')} that did not fit the columns; {example}.")
    if headers:
        remarks.notes.append(f"Left out {count(headers, 'repetition')} of the header.")


def _transpose(rows: Iterator[Row], width: int, clock: Clock) -> tuple[list[Cells], "array[int]"]:
    """A batch at a time: millions of rows would not fit in memory as rows."""
    columns: list[Cells] = [Cells(clock) for _ in range(width)]
    lines = array("I")
    while True:
        cells: list[Cell] = []
        for row in islice(rows, _BATCH_CELLS // width):
            lines.append(row.line)
            cells += row.cells
        if not cells:
            return columns, lines
        if len(lines) * width > MAX_CELLS:
            raise TooLargeError("file", f"the table has more than {MAX_CELLS:,} cells, empty ones included.")
        for place, column in enumerate(columns):
            column.extend(cells[place::width])


def _drop_footer(columns: list[Cells], lines: "array[int]", start: Start, remarks: Remarks) -> None:
    dropped: list[Row] = []
    while len(lines) > 1 and len(dropped) < TAIL and _ends_with_footer(columns, start):
        dropped.append(Row(lines.pop(), [column.tail.pop() for column in columns]))
    if dropped:
        line, cells = dropped[-1].line, dropped[-1].cells
        remarks.notes.append(
            f"Skipped {count(len(dropped), 'line')} below the table, starting with line {line}: {quote_row(cells)}."
        )


def _ends_with_footer(columns: list[Cells], start: Start) -> bool:
    cells = [column.tail[-1] for column in columns]
    first = next((place for place, cell in enumerate(cells) if tidy(cell)), 0)
    if _TOTAL.fullmatch(tidy(cells[first])):
        return countOf(columns[first], cells[first]) == 1  # otherwise it is the name of a class
    if not is_word(cells[first]) or any(map(is_number, cells)):
        return False
    among_numbers = (cells[place] for place in start.number_places if place < len(cells))
    return len(filled(cells)) == 1 or any(map(is_word, among_numbers))

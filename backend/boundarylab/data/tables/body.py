"""Rows become named columns of cells. Whatever is not data is left out, and said to be."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from statistics import multimode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundarylab.catalog.words import count
from boundarylab.data.tables.cells import is_number, is_word
from boundarylab.data.tables.header import Places, at, find_header
from boundarylab.data.tables.model import MAX_CELLS, MAX_COLUMNS, Cell, Line, Reading, Row
from boundarylab.data.tables.names import column_names, with_second_row
from boundarylab.data.tables.words import filled, quote_row, shorten, spell, spell_row, tidy
from boundarylab.limits import RefusalError, TooLargeError

_HEAD_ROWS = 200
_TAIL_ROWS = 100
_MISFIT = "not fitting the columns"
_SUMMARY = re.compile(
    r"(?i)((grand |sub)?totals?|sum|mean|average|avg|median|count|variance|range|m(in|ax)imum|(std?|standard)\W*"
    r"(dev\w*|err\w*)?|summe|gesamt|mittelwert|moyenne|totale|итого|合计|合計|(source|note)s?:.*|"
    r"\[\d+$|\[?\d+ rows . \d+ columns|(?P<or_a_name>min|max|s\.?[de]|sem|var|n))\W*"
)


@dataclass(frozen=True)
class Body:
    names: list[Cell]
    header_line: int | None
    cells: NDArray[Any]
    """Rows by columns. As Python's strings, the cells of a text file would take ten times the room of the file."""
    lines: NDArray[np.int64]
    """The line of each of those rows."""
    kept: NDArray[np.intp]
    """Which of them are data."""
    shown: list[Line]


def read_body(source: Iterable[Row], reading: Reading) -> Body:
    rows = _not_empty(source, reading)
    head = list(islice(rows, _HEAD_ROWS))
    wanted = [row for row in head if row.line not in reading.options.skip] or head
    if not head:
        raise RefusalError("file", " ".join(["it is empty.", *reading.notes]))
    reading.is_own_export = reading.options.header is not False and _is_own_header(head[0].cells)
    header, start, places = (head[0], 2, frozenset[int]()) if reading.is_own_export else find_header(wanted, reading)
    first_rows = [row for row in wanted if row.line >= start] or head
    names = column_names(header, first_rows, _width(first_rows, places, reading), reading)
    if header and not reading.is_own_export:
        names = with_second_row(names, [row for row in wanted if header.line - 1 <= row.line < start], reading)
    tail: deque[Row] = deque(maxlen=_TAIL_ROWS)
    data = _data(chain(head, rows), header, start, len(names), places, tail, reading)
    cells, lines = _grid(data, len(names), object if reading.sheet else np.dtypes.StringDType())
    footer = [] if reading.is_own_export else _footer(cells, lines, places, reading)
    kept = np.flatnonzero(~np.isin(lines, footer))
    if not len(kept):
        raise RefusalError("file", f"there are no rows under the header {quote_row(names, reading.delimiter)}.")
    texts = {row.line: shorten(spell_row(row.cells[:50], reading.delimiter), 200) for row in [*head, *tail]}
    row_of = {int(lines[kept[row]]): int(row) for row in np.flatnonzero(np.isin(lines[kept], list(texts)))}
    shown = [Line(line, text, row_of.get(line)) for line, text in texts.items()]
    return Body(names, header.line if header else None, cells, lines, kept, shown)


def too_few_columns(reading: Reading) -> RefusalError:
    advice = reading.notes if reading.sheet else ["Separate them with commas, semicolons, tabs or spaces."]
    return RefusalError("file", " ".join(["a point needs two values, and there are not two columns here.", *advice]))


def _is_own_header(cells: list[Cell]) -> bool:
    """Boundary Lab exports x, y, `class`, `test`, and a column for each panel."""
    return cells[2:4] == ["class", "test"] and all(spell(cell).startswith("predicted: ") for cell in cells[4:])


def _not_empty(rows: Iterable[Row], reading: Reading) -> Iterator[Row]:
    for row in rows:
        reading.clock.checkpoint()
        if len(row.cells) > MAX_COLUMNS:
            raise RefusalError("file", f"line {row.line} has {len(row.cells):,} cells; the limit is {MAX_COLUMNS:,}.")
        if "".join(map(str, row.cells)).strip(" \t\xa0\x00\x1a."):  # pandas prints dots for the rows that it skips.
            yield row


def _width(data: list[Row], places: Places, reading: Reading) -> int:
    width = max(multimode(len(row.cells) for row in data))
    if width == 1 == min(len(row.cells) for row in data[:2]) and not places:  # Prose, with a comma here and there.
        raise too_few_columns(reading)
    return width


def _data(
    rows: Iterable[Row], header: Row | None, start: int, width: int, places: Places, tail: deque[Row], reading: Reading
) -> Iterator[Row]:
    """The rows that are data, or a footer. `tail` is given all the rows."""
    skip, keep = reading.options.skip, reading.options.keep
    repeated = header.cells if header and any(map(is_word, header.cells)) else None
    counts: Counter[str | None] = Counter()
    firsts: dict[str, Row] = {}
    for row in rows:
        tail.append(row)
        reason, size = None, len(row.cells)
        if row is header or row.line in skip:
            continue
        if row.line < start:
            reason = "under the header" if header and row.line > header.line else "above the table"
        elif row.cells == repeated:
            reason = "repeating the header"
        elif _is_commented_out(row.cells, width, places):
            reason = "starting with #"
        # With too many cells there is no telling which belongs where. Between spaces, too few are the same trouble.
        elif size != width and (filled(row.cells[width:]) or reading.delimiter == "space"):
            reason = _MISFIT
        if reason and row.line not in keep:
            counts[reason] += 1
            firsts.setdefault(reason, row)
        else:
            counts[None] += 1
            if reason == _MISFIT:
                doubt = "so its values may be in the wrong columns"
                reading.notes.append(f"Line {row.line} has {count(size, 'cell')}, not {width}, {doubt}.")
            yield row if size == width else Row(row.line, (row.cells + [""] * width)[:width])
    for reason, row in firsts.items():
        holds = f"has {count(len(row.cells), 'cell')}, not {width}:" if reason == _MISFIT else "is"
        example = f"line {row.line} {holds} {quote_row(row.cells, reading.delimiter)}"
        if reason == _MISFIT and counts[reason] > counts[None]:
            raise RefusalError("file", f"{example}. Put quotation marks around values that contain the delimiter.")
        reading.notes.append(f"Left out {count(counts[reason], 'line')} {reason}; {example}.")


def _is_commented_out(cells: list[Cell], width: int, places: Places) -> bool:
    """In a column of text, `#1` or `#FF0000` is a value."""
    first = spell(cells[0])
    if not first.startswith("#") or not is_word(first):
        return False
    is_set_off = re.match(r"# \D", first) is not None
    return 0 in places or is_set_off or (len(cells) < width and not any(map(is_number, cells)))


def _grid(rows: Iterator[Row], width: int, dtype: Any) -> tuple[NDArray[Any], NDArray[np.int64]]:
    lines: list[int] = []

    def cells() -> Iterator[list[Cell]]:
        for row in rows:
            lines.append(row.line)
            if len(lines) * width > MAX_CELLS:
                raise TooLargeError("file", f"the table has more than {MAX_CELLS:,} cells, empty ones included.")
            yield row.cells

    return np.fromiter(chain.from_iterable(cells()), dtype).reshape(-1, width), np.array(lines, dtype=np.int64)


def _footer(grid: NDArray[Any], lines: NDArray[np.int64], places: Places, reading: Reading) -> list[int]:
    """The last lines, as far up as each is a note, or a summary such as a total."""
    found: list[tuple[int, bool]] = []
    for index in range(len(grid) - 1, max(0, len(grid) - _TAIL_ROWS), -1):
        cells = grid[index].tolist()
        place = next((place for place, cell in enumerate(cells) if tidy(cell)), 0)
        summary = _SUMMARY.fullmatch(tidy(cells[place]))
        is_note = is_word(cells[place]) and not any(map(is_number, cells))
        is_note &= len(filled(cells)) == 1 or any(map(is_word, at(cells, places)))
        if grid[:, place].tolist().count(cells[place]) > 1 if summary else not is_note:  # A class may be called Total.
            break
        found.insert(0, (index, bool(summary and summary["or_a_name"])))
    if found and found[0][1] and not (found[1:] and found[1][1]):  # Max may be a person, and SD a state.
        del found[0]
    footer = [index for index, _ in found if lines[index] not in reading.options.keep]
    if footer:
        example = f"line {lines[footer[0]]} is {quote_row(grid[footer[0]], reading.delimiter)}"
        reading.notes.append(f"Left out {count(len(footer), 'line')} below the table; {example}.")
    return [int(lines[index]) for index in footer]

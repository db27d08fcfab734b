"""Columns of cells become columns of numbers or of text."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import compress, islice

import numpy as np
from numpy.typing import NDArray

from boundarylab.catalog.words import count
from boundarylab.data.tables import own_export
from boundarylab.data.tables.body import Body
from boundarylab.data.tables.cells import Cells
from boundarylab.data.tables.decimals import choose_marks
from boundarylab.data.tables.model import MAX_TICKS, Cell, Column, Decimal, Delimiter, Remarks
from boundarylab.data.tables.numbers import is_missing, is_number, is_word, parse_either
from boundarylab.data.tables.words import quote, tidy
from boundarylab.limits import MAX_CLASSES

_SAMPLE = 500
_CACHE = 4096


def read_columns(body: Body, decimal: Decimal | None, delimiter: Delimiter | None, remarks: Remarks) -> list[Column]:
    """Every column that holds something."""
    exact = _exact_places(body)
    numeric = [place for place, cells in enumerate(body.columns) if place not in exact and _holds_numbers(cells)]
    if decimal is None:
        marks = choose_marks([body.columns[place] for place in numeric], body.lines, delimiter, remarks)
    else:
        marks = [decimal] * len(numeric)
    mark_at = dict(zip(numeric, marks, strict=True))
    columns = []
    for place, (name, cells) in enumerate(zip(body.names, body.columns, strict=True)):
        if place in mark_at:
            columns.append(number_column(name, _numbers(name, cells, mark_at[place], body.lines, remarks)))
        elif place in exact:
            columns.append(_text_column(name, _texts(cells, own_export.unprotect)))
        else:
            columns.append(_text_column(name, _texts(cells, tidy)))
            _note_lookalikes(columns[-1], remarks)
    return [column for column in columns if column.distinct]


def number_column(name: str, values: NDArray[np.float64]) -> Column:
    gaps = np.isnan(values)
    missing = int(gaps.sum())
    ordered = np.sort(values)[: len(values) - missing]  # NaN sorts last
    distinct = int(np.count_nonzero(ordered[1:] != ordered[:-1])) + bool(len(ordered))
    return Column(name, "number", values, distinct, missing, True, distinct <= MAX_CLASSES)


def _text_column(name: str, values: list[str | None]) -> Column:
    distinct = len(set(values) - {None})
    return Column(name, "text", values, distinct, values.count(None), distinct <= MAX_TICKS, distinct <= MAX_CLASSES)


def _exact_places(body: Body) -> set[int]:
    """In our own export: the class column, and predictions that are classes too."""
    if not body.is_own_export:
        return set()
    classes = set(body.columns[own_export.CLASS_COLUMN])
    return {place for place, cells in enumerate(body.columns) if place >= 2 and classes.issuperset(cells)}


def _holds_numbers(cells: Cells) -> bool:
    present = sum(cell != "" for cell in cells)
    # An odd stride, so that rows which alternate between two kinds are both seen.
    sample = Counter(islice((cell for cell in cells if cell != ""), 0, None, present // _SAMPLE | 1))
    numbers = sum(times for cell, times in sample.items() if is_number(cell))
    words = [times for cell, times in sample.items() if is_word(cell)]
    # `0`, `1`, `2`, `3+` over and over are categories, while one `about 7` among numbers is a slip.
    are_categories = len(sample) <= MAX_CLASSES and max(words, default=0) > 1
    return numbers > sum(words) and not are_categories


def _numbers(name: str, cells: Cells, decimal: Decimal, lines: Sequence[int], remarks: Remarks) -> NDArray[np.float64]:
    read = lru_cache(_CACHE)(partial(parse_either, preferred=decimal))

    def read_quickly(cell: Cell) -> float:
        try:
            return float(cell)
        except ValueError:
            return read(cell)

    values = np.fromiter(map(read_quickly if decimal == "point" else read, cells), np.float64, len(lines))
    values[np.isinf(values)] = np.nan
    _note_strays(name, compress(zip(lines, cells, strict=True), np.isnan(values)), remarks)
    return values


def _note_strays(name: str, gaps: Iterable[tuple[int, Cell]], remarks: Remarks) -> None:
    """`gaps` are the line and the cell wherever there is no number. A usual mark for missing needs no note."""
    is_marked = lru_cache(_CACHE)(is_missing)
    strays = ((line, cell) for line, cell in gaps if not is_marked(cell))
    if first := next(strays, None):
        total = 1 + sum(1 for _ in strays)
        remarks.notes.append(
            f"In {quote(name)}, {count(total, 'cell')} could not be read as a number and became missing; "
            f"line {first[0]} has {quote(first[1])}."
        )


def _texts(cells: Cells, spelling: Callable[[Cell], str]) -> list[str | None]:
    """Only an empty cell is missing here: among words, `NA` may well be North America."""

    @lru_cache(_CACHE)
    def read(cell: Cell) -> str | None:
        return spelling(cell) or None

    return list(map(read, cells))


def _note_lookalikes(column: Column, remarks: Remarks) -> None:
    """`Gentoo` and `gentoo.` are probably one class, but `A` and `a` may be two, so only the person can merge them."""
    if not column.can_be_axis:
        return
    seen: dict[str, str] = {}
    for value in map(str, filter(None, dict.fromkeys(column.values))):
        twin = seen.setdefault(unicodedata.normalize("NFKC", value).casefold().rstrip("."), value)
        if twin != value:
            remarks.notes.append(
                f"In {quote(column.name)}, {quote(twin)} and {quote(value)} are spelled differently, "
                "so they count as two values."
            )
            return

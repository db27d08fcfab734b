"""Columns of cells become columns of numbers, of dates or of text.

`1,5` and `30/01/2024` can be read in only one way, so they settle how their column is read, and other columns too.
`1,234` and `01/02/2024` can be read in two. If nothing settles it, the person is asked.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from boundarylab.catalog.words import count, date, listed
from boundarylab.data.tables.body import Body
from boundarylab.data.tables.cells import as_date, as_number, is_missing, is_number, is_word
from boundarylab.data.tables.header import UNIT
from boundarylab.data.tables.model import MAX_TICKS, Cell, Column, Kind, Reading
from boundarylab.data.tables.words import natural_order, quote, spell, tidy, unique_names
from boundarylab.limits import MAX_CLASSES

_SAMPLE = 300
_WITH_UNIT = re.compile(r"(.*\d)( ?)([^\W\d]\S{0,19}|° ?[CF]?)")
_CLOCK_OR_AMOUNT = re.compile(rf"\d+(:\d\d)+|[\d.,]+ ?({UNIT.pattern})")
_WAYS = {
    "number": {"point": "decimal point", "comma": "decimal comma"},
    "time": {"dmy": "day first", "mdy": "month first", "ymd": "year first"},
}


@dataclass(frozen=True)
class _Form:
    """How a column's cells are written."""

    kind: Kind
    read: Callable[[Cell, str], float]
    ways: tuple[str, ...] = ()
    """The decimal marks, or the orders of a date's parts, that read the most cells."""
    doubt: Cell | None = None
    """A cell that those ways read differently."""


def read_columns(body: Body, reading: Reading) -> list[Column]:
    """Every column that holds something."""

    def all_cells() -> Iterator[list[Cell]]:
        for column in body.cells.T:
            reading.clock.checkpoint()
            yield column[body.kept].tolist()

    spelling = _unprotect if reading.is_own_export else tidy
    names = unique_names([spelling(name) or f"column {place}" for place, name in enumerate(body.names, 1)])
    # In our own export `1`, `01` and `NA` are three classes, letter for letter, and so they are among the predictions.
    classes = set(body.cells[:, 2].tolist() if reading.is_own_export else ())
    exact = {place for place, cells in enumerate(all_cells() if classes else ()) if place > 1 and classes >= set(cells)}
    forms = [None if place in exact else _form(cells) for place, cells in enumerate(all_cells())]
    settled = {form.ways[0] for form in forms if form and len(form.ways) == 1}
    lines = body.lines[body.kept]
    columns = []
    for place, (name, form, cells) in enumerate(zip(names, forms, all_cells(), strict=True)):
        if form is None:
            columns.append(_text_column(name, cells, _unprotect if place in exact else tidy, reading))
        else:
            line = int(lines[0 if form.doubt is None else cells.index(form.doubt)])
            columns.append(_read_column(name, cells, form, _way(form, settled, line, reading), lines, reading))
    return [column for column in columns if column.distinct]


def number_column(name: str, values: NDArray[np.float64], kind: Kind = "number") -> Column:
    present = values[~np.isnan(values)]
    distinct = len(np.unique(present))
    return Column(name, kind, values, distinct, len(values) - len(present), True, distinct <= MAX_CLASSES)


def _unprotect(cell: Cell) -> str:
    """Take off the apostrophe that kept a spreadsheet from running the text as a formula."""
    return re.sub(r"\A'(?=[-=+@\t\r'])", "", spell(cell))


def _sample(cells: list[Cell]) -> list[Cell]:
    return cells[:: len(cells) // _SAMPLE | 1]  # An odd stride, so that rows which alternate are both seen.


def _form(cells: list[Cell]) -> _Form | None:
    """None for text."""
    sample = Counter(_sample([cell for cell in cells if cell != ""]))
    words = {cell: times for cell, times in sample.items() if is_word(cell)}
    numbers = sum(times for cell, times in sample.items() if is_number(cell))
    dates = sum(times for cell, times in words.items() if any(as_date(cell, way) < math.inf for way in _WAYS["time"]))
    if 2 * dates > numbers + sum(words.values()) and not all(map(_is_season, words)):
        return _with_ways(_Form("time", as_date), cells)
    if numbers <= sum(words.values()) and (unit := _unit(list(words))):
        return _with_ways(_Form("number", lambda cell, way: as_number(_without(unit, cell), way)), cells)
    # `0`, `1`, `3+` over and over are categories, and so are `none`, `10`, `20`. One `about 7` among numbers is a slip.
    has_none = {"none", "nil"} & {tidy(cell).lower() for cell in sample} and len(sample) <= max(3, sample.total() / 1.5)
    is_whole = all(tidy(cell).isdigit() for cell in sample if is_number(cell))
    are_categories = len(sample) <= MAX_CLASSES and (max(words.values(), default=0) > 1 or (has_none and is_whole))
    if numbers <= sum(words.values()) or are_categories:
        return None
    return _with_ways(
        _Form("number", as_number), [cell for cell in cells if isinstance(cell, str) and not cell.isdigit()]
    )


def _is_season(cell: Cell) -> bool:
    """`2001-02` is no month in a column that goes on with `2002-03`."""
    years = re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", tidy(cell))
    return years is not None and int(years[2]) == int(years[1]) + 1


def _unit(words: list[Cell]) -> str | None:
    """What follows the number in each of these, if it is always the same. `2WD` is a name, and `2kg` an amount."""
    parts = [_WITH_UNIT.fullmatch(tidy(word)[:100]) for word in words]
    units = [part[3] for part in parts if part and is_number(part[1]) and (part[2] or UNIT.fullmatch(part[3]))]
    singular = {unit.removesuffix("s") if len(unit) > 2 else unit for unit in units}
    return singular.pop() if len(singular) == 1 and len(units) > 0.9 * len(words) else None


def _without(unit: str, cell: Cell) -> Cell:
    return tidy(cell).removesuffix(f"{unit}s").removesuffix(unit) if isinstance(cell, str) else cell


def _with_ways(form: _Form, cells: list[Cell]) -> _Form:
    sample = _sample(list(dict.fromkeys(cells)))
    values = {way: np.array([form.read(cell, way) for cell in sample]) for way in _WAYS[form.kind]}
    unread = {way: int(np.isnan(values[way]).sum()) for way in values}
    ways = tuple(way for way in values if unread[way] == min(unread.values()))
    doubts = [sample[index] for index in np.flatnonzero(np.ptp([values[way] for way in ways], axis=0) > 0)]
    if any(re.match(r"[-(\s]*[$£]", str(cell)) for cell in doubts):
        return replace(form, ways=("point",))
    return replace(form, ways=ways, doubt=doubts[0] if doubts else None)


def _way(form: _Form, settled: set[str], line: int, reading: Reading) -> str:
    options, is_time = reading.options, form.kind == "time"
    if told := options.dates if is_time else options.decimal:
        return told
    ways = [way for way in form.ways if way in settled] or form.ways
    has_comma = "," in str(form.doubt)
    # Where commas separate the cells, 1.234 is just an ordinary number.
    if form.doubt is None or len(ways) == 1 or (not is_time and reading.delimiter == "comma" and not has_comma):
        return ways[0]
    as_written = "comma" if has_comma and reading.delimiter != "comma" else "point"
    is_telling = has_comma and reading.delimiter == "semicolon"  # Semicolons are used where the comma is taken.
    usual = options.usual_dates if is_time else as_written if is_telling else options.usual_decimal or as_written
    chosen = usual if usual in ways else ways[0]
    values = {way: (date if is_time else spell)(form.read(form.doubt, way)) for way in ways}
    text = f"Line {line} has {quote(form.doubt)}, which could be {listed(list(values.values()), 'or')}. Which is it?"
    labels = {way: f"{values[way]} ({_WAYS[form.kind][way]})" for way in ways}
    reading.ask("dates" if is_time else "decimal", text, chosen, labels)
    return chosen


def _read_column(
    name: str, cells: list[Cell], form: _Form, way: str, lines: NDArray[np.int64], reading: Reading
) -> Column:
    if form.read is as_number and way == "point":
        with suppress(ValueError):  # Most columns of a large file hold plain numbers, which NumPy reads at once.
            values = np.array(cells, dtype=np.float64)
            return number_column(name, np.where(np.isfinite(values), values, np.nan))
    known: dict[Cell, float] = dict.fromkeys(cells, math.nan)
    # A number that makes sense only with the other mark is still a number. A date in another order is not.
    other = {"point": "comma", "comma": "point"}.get(way)
    for cell in known:
        reading.clock.checkpoint()
        value = form.read(cell, way)
        known[cell] = form.read(cell, other) if other and math.isnan(value) else value
    strays = {cell for cell, value in known.items() if math.isnan(value) and not is_missing(cell)}
    unread = [row for row, cell in enumerate(cells) if cell in strays] if strays else []
    if unread:
        what = f"{count(len(unread), 'cell')} could not be read as a {'date' if form.kind == 'time' else 'number'}"
        example = f"line {lines[unread[0]]} has {quote(cells[unread[0]])}"
        reading.notes.append(f"In {quote(name)}, {what} and became missing; {example}.")
    return replace(number_column(name, np.array([known[cell] for cell in cells]), form.kind), unread=len(unread))


def _text_column(name: str, cells: list[Cell], spelling: Callable[[Cell], str], reading: Reading) -> Column:
    """Only an empty cell is missing here: among words, `NA` may well be North America."""
    known = {cell: spelling(cell) or None for cell in dict.fromkeys(cells)}
    values, distinct = [known[cell] for cell in cells], list(dict.fromkeys(filter(None, known.values())))
    order = natural_order(distinct) if len(distinct) <= MAX_TICKS else None
    # `Gentoo` and `gentoo.` are probably one class, but `A` and `a` may be two, so only the person can merge them.
    seen: dict[str, str] = {}
    for value in distinct if order and spelling is tidy else ():
        if (twin := seen.setdefault(unicodedata.normalize("NFKC", value).casefold().rstrip("."), value)) != value:
            pair = f"{quote(twin)} and {quote(value)}"
            reading.notes.append(f"In {quote(name)}, {pair} are spelled differently, so they count as two values.")
            break
    if order and all(_CLOCK_OR_AMOUNT.fullmatch(value) for value in order):
        what = f"values such as {quote(order[0])} are read as words, so an axis spaces them evenly"
        reading.notes.append(f"In {quote(name)}, {what}. For a scale, write numbers in one unit.")
    n = len(distinct)
    return Column(name, "text", values, n, values.count(None), n <= MAX_TICKS, n <= MAX_CLASSES, order)

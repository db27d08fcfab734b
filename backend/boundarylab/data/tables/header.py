"""Where a table starts, judged from a file's first rows.

Rows of data have their numbers in the same places. The header is the row above them with words in those places.
Anything higher up is a title.
"""

import re
from collections import Counter
from dataclasses import dataclass

from boundarylab.algorithms.run import Clock
from boundarylab.catalog.words import count
from boundarylab.data.tables import own_export
from boundarylab.data.tables.model import Cell, Choice, Question, Remarks, Row
from boundarylab.data.tables.numbers import is_number, is_word, parse_either
from boundarylab.data.tables.words import quote_row, tidy

_UNIT = re.compile(r"[(\[].*[)\]]|:?-+:?|[%$€£°]|°[CF]|[kcmµ]?m|[km]?g|m?[sl]|min|h|years?|units?")


@dataclass(frozen=True)
class Start:
    header: list[Cell] | None
    first_row: int
    number_places: frozenset[int]
    is_own_export: bool = False


def find_start(rows: list[Row], has_header: bool | None, remarks: Remarks, clock: Clock) -> Start:
    """`rows` are the first rows that are not empty, and `has_header` is the person's word, if given."""
    if has_header is not False and own_export.is_header(rows[0].cells):
        return Start(rows[0].cells, 1, frozenset({0, 1}), is_own_export=True)
    places, typical = _typical_row(rows, clock)
    top = _top_row(rows[: typical + 1], places)
    if top:
        title = quote_row(rows[0].cells)
        remarks.notes.append(f"Skipped {count(top, 'line')} above the table, starting with {title}.")
    if has_header is None:
        has_header = _decide(rows[top], rows[top + 1 :], places, remarks)
    if not has_header:
        return Start(None, top, places)
    first = top + 1
    while first < typical and _is_subheading(rows[first].cells, places):
        remarks.notes.append(f"Skipped line {rows[first].line}, under the header: {quote_row(rows[first].cells)}.")
        first += 1
    return Start(rows[top].cells, first, places)


def filled(cells: list[Cell]) -> list[str]:
    return [text for text in map(tidy, cells) if text]


def _at(cells: list[Cell], places: frozenset[int]) -> list[Cell]:
    return [cells[place] for place in sorted(places) if place < len(cells)]


def _typical_row(rows: list[Row], clock: Clock) -> tuple[frozenset[int], int]:
    """The places where rows usually have numbers, and the first row that has them all."""
    patterns = []
    for row in rows:
        clock.checkpoint()
        patterns.append(frozenset(place for place, cell in enumerate(row.cells) if is_number(cell)))
    counts = Counter(patterns)
    places = max(counts, key=lambda pattern: counts[pattern] * len(pattern))
    if not places or counts[frozenset()] > 10 * counts[places]:  # a table of words, perhaps with a stray number
        sizes = [len(filled(row.cells)) for row in rows]
        return frozenset(), sizes.index(max(sizes))
    first = next(index for index, pattern in enumerate(patterns) if pattern >= places)
    if len(places) == 1:
        # With one column of numbers, a detail such as `Year, 2024` above the header looks like data too.
        wordy = (index for index, row in enumerate(rows[:10]) if _is_header_below_details(row, rows, index, places))
        first = next((index + 1 for index in wordy if index > first), first)
    return places, first


def _is_header_below_details(row: Row, rows: list[Row], index: int, places: frozenset[int]) -> bool:
    is_widest = all(len(filled(above.cells)) < len(filled(row.cells)) for above in rows[:index])
    return is_widest and index + 1 < len(rows) and any(map(is_word, _at(row.cells, places)))


def _top_row(rows: list[Row], places: frozenset[int]) -> int:
    """The table's first row, header or not. `rows` end with the first typical one."""
    wide = [index for index, row in enumerate(rows) if _spans_table(row.cells, rows[-1].cells)] or [len(rows) - 1]

    def fitness(index: int) -> tuple[bool, int, int, int]:
        cells = rows[index].cells
        is_units = index - 1 in wide and _is_units(cells)
        return not is_units, sum(map(is_word, _at(cells, places))), len(filled(cells)), index

    named = [index for index in wide if any(map(is_word, _at(rows[index].cells, places)))]
    return max(named, key=fitness) if named else wide[0]


def _spans_table(cells: list[Cell], typical: list[Cell]) -> bool:
    """A title fills a cell or two. A header fills most, though it may leave the first, over the row names, empty."""
    size, usual = len(filled(cells)), len(filled(typical))
    return size >= min(usual, max(2, usual / 2)) or (len(cells) == len(typical) and not tidy(cells[0]))


def _is_units(cells: list[Cell]) -> bool:
    return all(_UNIT.fullmatch(text) for text in filled(cells))


def _is_subheading(cells: list[Cell], places: frozenset[int]) -> bool:
    among_numbers = _at(cells, places)
    return _is_units(cells) or (any(map(is_word, among_numbers)) and not any(map(is_number, among_numbers)))


def _decide(row: Row, below: list[Row], places: frozenset[int], remarks: Remarks) -> bool:
    is_header, is_sure = _judge_among_numbers(row, below, places) if places else _judge_among_words(row, below)
    if not is_sure:
        text = f"Line {row.line} is {quote_row(row.cells)}. Does it name the columns?"
        choices = [Choice("true", "Yes, these are names"), Choice("false", "No, it is data")]
        remarks.questions.append(Question("header", text, str(is_header).lower(), choices))
    elif not is_header:
        remarks.notes.append("The first row is data, so the columns are numbered.")
    return is_header


def _judge_among_numbers(row: Row, below: list[Row], places: frozenset[int]) -> tuple[bool, bool]:
    """Whether the row is a header, and whether that is sure."""
    words = sum(map(is_word, _at(row.cells, places)))
    numbered = [place for place in sorted(places) if place < len(row.cells) and is_number(row.cells[place])]
    if words and not numbered:
        return True, True
    if _numbers_are_names(row, below, numbered):
        return True, False
    return words >= max(1, len(numbered)), not words


def _numbers_are_names(row: Row, below: list[Row], places: list[int]) -> bool:
    """Columns are sometimes called 0, 1, 2 or 2019, 2020, and then the values under them look different."""
    names = [parse_either(row.cells[place]) for place in places]
    values = [parse_either(cell) for other in below for cell in _at(other.cells, frozenset(places)) if is_number(cell)]
    if len(names) < 2 or not values or not all(tidy(row.cells[place]).isdigit() for place in places):
        return False
    if names == list(range(len(names))):
        return not all(value.is_integer() for value in values)
    are_years = all(1800 <= name <= 2100 for name in names) and len(set(names)) == len(names)
    return are_years and 2 * sum(value.is_integer() and 1800 <= value <= 2100 for value in values) < len(values)


def _judge_among_words(row: Row, below: list[Row]) -> tuple[bool, bool]:
    """With no numbers to go by: a value comes again further down its column, and a name does not."""
    columns = [filled([other.cells[i] for other in below if i < len(other.cells)]) for i in range(len(row.cells))]
    if any(tidy(cell) in column for cell, column in zip(row.cells, columns, strict=True)):
        return False, False
    return True, any(2 * len(set(column)) <= len(column) for column in columns if column)

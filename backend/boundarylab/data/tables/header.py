"""Where a table starts, judged from a file's first rows.

Rows of data have their numbers in the same places. The header is the row above them with words in those places.
Anything higher up is a title. Where this goes wrong, the person points at the right line.
"""

import re
from collections import Counter
from statistics import mode

from boundarylab.data.tables.cells import YEAR, as_number, is_number, is_word
from boundarylab.data.tables.model import Cell, Reading, Row
from boundarylab.data.tables.words import filled, quote_row, tidy
from boundarylab.limits import RefusalError

UNIT = re.compile(
    r"([kMGcdmµμun]?(m|g|s|[lL]|V|A|W|Wh|J|N|Pa|Hz|Ω|mol|bar|cal|B)|°[CF]?|[%$€£CFK]|deg ?[CF]?|min|h|sec|lbs?|oz|ft|in"
    r"|lux|lx|mph|rpm|ppm|dB|mmHg|bpm|USD|EUR|GBP|(?i:second|minute|hour|day|year|unit|volt|amp(ere)?|ohm|watt|newton|met(er|re)|gram)s?)\^?[23²³]?(/.+)?"
)
# Under a header: units, also in brackets; a ruled line; the types and roles of Orange's columns.
_SUBHEADINGS = (rf"#|{UNIT.pattern}|[(\[<].*[)\]>]|[-+=:]+", "[cdst]|continuous|discrete|string|time|class|meta|ignore")
_RULE = re.compile(r"[-#=+]+")
Places = frozenset[int]


def find_header(rows: list[Row], reading: Reading) -> tuple[Row | None, int, Places]:
    """The header if there is one, the line at which the data starts, and the places of its numbers."""
    options = reading.options
    places, typical = _typical_row(rows, reading)
    top = next((at for at, row in enumerate(rows) if row.line == options.header_line), None)
    if top is None and options.header_line is not None:
        raise RefusalError("header_line", f"line {options.header_line} is not among the first {len(rows)} filled ones.")
    # A value comes again further down its column, and a name does not.
    data = [row for row in rows[typical:] if any(map(is_number, at(row.cells, places)))] if places else rows
    seen = Counter(pair for row in data for pair in enumerate(row.cells) if pair[1] != "")
    values = {pair for pair, times in seen.items() if places or times > 1}
    if top is None:
        top = _top_row(rows[: typical + 1], places, values, reading)
        has_header = _decide(rows[top:], places, values, reading) if options.header is None else options.header
        if not has_header:
            return None, rows[top].line, places
    below = (row.line for row in rows[top + 1 :] if not _is_subheading(row.cells, places, values))
    return rows[top], next(below, rows[top].line + 1), places


def at(cells: list[Cell], places: Places) -> list[Cell]:
    return [cell for place, cell in enumerate(cells) if place in places]


def _typical_row(rows: list[Row], reading: Reading) -> tuple[Places, int]:
    """The places where rows usually have numbers, and the first row that has them all and is as full as most."""
    patterns = []
    for row in rows:
        reading.clock.checkpoint()
        patterns.append(frozenset(place for place, cell in enumerate(row.cells) if is_number(cell)))
    counts = Counter(patterns)
    places = max(counts, key=lambda pattern: counts[pattern] * len(pattern))
    if counts[frozenset()] > 10 * counts[places]:  # a table of words, with a stray number
        places = frozenset()
    sizes = {index: len(filled(row.cells)) for index, row in enumerate(rows) if patterns[index] >= places}
    usual = sorted(sizes.values())[len(sizes) // 2] if places else max(sizes.values())
    full = [index for index, size in sizes.items() if size >= usual]
    width = mode(len(rows[index].cells) for index in full)
    return places, next(index for index in full if len(rows[index].cells) <= width)


def _top_row(rows: list[Row], places: Places, values: set[tuple[int, Cell]], reading: Reading) -> int:
    """The table's first row, header or not. `rows` end with the first typical one."""
    usual, width = len(filled(rows[-1].cells)), len(rows[-1].cells)
    remarks = _remarks(rows, reading)

    def spans_table(row: Row) -> bool:
        """A title fills a cell or two. A header fills most, but may leave the one over the row names empty."""
        over_row_names = len(row.cells) == width and not tidy(row.cells[0])
        return over_row_names or len(filled(row.cells)) >= min(usual, max(2, usual / 2))

    def is_attached(index: int) -> bool:
        return index + 1 < len(rows) and rows[index + 1].line == rows[index].line + 1

    def fitness(index: int) -> tuple[int, ...]:
        """Of two rows that fit alike, the lower if the upper could be a title: it is short, a comment, or set apart."""
        cells = rows[index].cells
        names = {cell for place, cell in enumerate(cells) if tidy(cell).strip("#") and (place, cell) not in values}
        is_units = index - 1 in wide and is_attached(index - 1) and _are_units(cells)
        is_prose = usual <= 2 or reading.delimiter == "space" or _is_comment(rows[index])
        is_apart = not is_attached(index) or len(rows[index + 1].cells) < usual
        precedence = index - len(rows) * 2 if is_apart or is_prose else -index
        return not is_units, sum(map(is_word, at(cells, places))), _fits(cells, width), len(names), precedence

    def ends_preamble(index: int) -> bool:
        """A wider table of details may come first. Or prose, any few words of which could pass for spaced names."""
        cells = rows[index].cells
        if len(cells) <= width:
            return False
        if any(map(is_number, cells)):
            return is_attached(index - 1) and not is_attached(index)
        return reading.delimiter == "space" and not _is_comment(rows[index])

    start = max(filter(ends_preamble, range(len(rows))), default=-1) + 1
    wide = [i for i in range(start, len(rows)) if spans_table(rows[i]) and i not in remarks] or [len(rows) - 1]
    first = next((i for i in wide if is_attached(i) or len(rows[i].cells) == width), wide[0])
    return max((i for i in wide if any(map(is_word, at(rows[i].cells, places)))), key=fitness, default=first)


def _remarks(rows: list[Row], reading: Reading) -> set[int]:
    """The rows that cannot be names, such as `Date: 1 May`.

    A comment can be, if it has a name for each column, and either its names are short or only the table follows it.
    """
    width, is_spaced = len(rows[-1].cells), reading.delimiter == "space"
    if len(rows) == 2 and [row.cells[0] for row in rows] == ["#", "1"] and len(rows[0].cells) == width:
        return set()  # That `#` names a column of 1, 2, 3.
    remarks, is_table = set(), True
    for index, row in reversed(list(enumerate(rows[:-1]))):
        first, words = tidy(row.cells[0]), row.cells[is_spaced and row.cells[0] == "#" :]
        is_table &= _fits(words, width) or all(map(_RULE.fullmatch, filled(row.cells)))
        is_terse = not is_spaced and _fits(words, width) and all(len(name.split()) <= 3 for name in filled(words))
        is_prose = first.startswith("#" if is_spaced else "# ") and not is_table and not is_terse
        is_detail = first.endswith(":") and (not is_table or rows[-1].line - row.line > len(rows) - 1 - index)
        if is_prose or is_detail or row.line in reading.comments or (is_spaced and words[width:]):
            remarks.add(index)
    return remarks


def _fits(cells: list[Cell], width: int) -> bool:
    return len(filled(cells)) <= width <= len(cells)


def _is_subheading(cells: list[Cell], places: Places, values: set[tuple[int, Cell]]) -> bool:
    among_numbers = at(cells, places)
    if any(map(is_number, among_numbers)) or not values.isdisjoint(enumerate(cells)):
        return False
    return any(map(is_word, among_numbers)) or _are_units(cells)


def _is_comment(row: Row) -> bool:
    return tidy(row.cells[0]).startswith("#")


def _are_units(cells: list[Cell]) -> bool:
    return any(all(re.fullmatch(kind, cell) for cell in filled(cells)) for kind in _SUBHEADINGS)


def _decide(rows: list[Row], places: Places, values: set[tuple[int, Cell]], reading: Reading) -> bool:
    """Whether the first of these rows is a header. In doubt, the person is asked."""
    cells = rows[0].cells
    words, numbers = (list(filter(test, at(cells, places))) for test in (is_word, is_number))
    recurs = not values.isdisjoint(enumerate(cells))
    if not places:
        below = [filled(column) for column in zip(*(row.cells for row in rows[1:]), strict=False)]
        is_header, is_sure = (
            not recurs,
            not recurs and any(2 * len(set(column)) <= len(column) for column in below if column),
        )
    elif words and not numbers:
        is_header = is_sure = not recurs or len(set(words)) == len(words)
    elif rows[1:] and _are_units(rows[1].cells) and any(map(is_word, at(rows[1].cells, places))):
        is_header = is_sure = True
    elif _are_names(numbers, [cell for row in rows[1:] for cell in at(row.cells, places)]):
        is_header, is_sure = True, False
    else:
        is_header, is_sure = len(words) >= max(1, len(numbers)), not words
    if not is_sure:
        text = f"Line {rows[0].line} is {quote_row(cells, reading.delimiter)}. Does it name the columns?"
        reading.ask("header", text, str(is_header).lower(), {"true": "Yes, these are names", "false": "No, it is data"})
    elif not is_header:
        reading.notes.append("The first row is data, so the columns are numbered.")
    return is_header


def _are_names(numbers: list[Cell], below: list[Cell]) -> bool:
    """Columns are sometimes called 0, 1, 2 or 2019, 2020, and then the values under them look different."""
    names = filled(numbers)
    if names == list(map(str, range(max(2, len(names))))):
        return not all(as_number(cell, "point").is_integer() for cell in below if is_number(cell))
    year = YEAR.fullmatch
    return len(set(filter(year, names))) == len(names) > 1 and 2 * sum(1 for c in filled(below) if year(c)) < len(below)

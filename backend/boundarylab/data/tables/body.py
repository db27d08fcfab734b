"""Rows become named columns of cells. Whatever is not data is left out, and said to be."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, islice, pairwise
from statistics import multimode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundarylab.catalog.words import count
from boundarylab.data.tables.cells import is_number, is_quantity, is_word
from boundarylab.data.tables.header import Places, at, find_header
from boundarylab.data.tables.model import MAX_CELLS, MAX_COLUMNS, Cell, Line, Reading, Row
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
    names = _names(header, [row for row in wanted if row.line >= start] or head, places, reading)
    if header and not reading.is_own_export:
        names = _with_second_row(names, [row for row in wanted if header.line - 1 <= row.line < start], reading)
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


def _names(header: Row | None, data: list[Row], places: Places, reading: Reading) -> list[Cell]:
    """A name for each column, empty where it has none."""
    width = max(multimode(len(row.cells) for row in data))
    if width == 1 == min(len(row.cells) for row in data[:2]) and not places:  # Prose, with a comma here and there.
        raise too_few_columns(reading)
    names = list(header.cells) if header else []
    if names and reading.delimiter and not reading.is_own_export:
        # NumPy writes `# x y`, but `# of seeds` is a count.
        names[0] = re.sub(r"^# (?!of )", "", tidy(names[0]))
        if names[0] == "#" and len(names) == width + 1:
            del names[0]
        if len(names) == 1 and len(words := spell(names[0]).split()) == width:  # NumPy's header is free text.
            names = list(words)
        row_names = {row.cells[0] for row in data if is_word(row.cells[0]) or tidy(row.cells[0]).isdigit()}
        has_row_names = len(row_names) == len(data) and not _starts_with_cut_date(data[0], reading)
        if len(names) == width - 1 and has_row_names and filled(row.cells[-1] for row in data):
            names.insert(0, "")  # R gives that column no name.
    if names and reading.delimiter == "space" and len(names) != width:
        line = quote_row(names, reading.delimiter)
        reading.notes.append(f"Skipped {line} above the table: it does not have one name for each column.")
        names = []
    if reading.options.header_line is not None:  # The person knows that these are the names, however few.
        names += [""] * (width - len(names))
    return names or [""] * width


def _with_second_row(names: list[Cell], rows: list[Row], reading: Reading) -> list[Cell]:
    """The rows next to the header may mark the class, as Orange's do, or tell equal names apart: `Petal` over `len`."""
    cells = [row.cells for row in rows if len(row.cells) == len(names) or "class" in row.cells[: len(names)]]
    for roles in cells:
        if "class" in roles and set(filled(roles)) <= {"class", "meta", "ignore"}:
            reading.outcome = tidy(names[roles.index("class")])
    twins = {name for name, times in Counter(filled(names)).items() if times > 1}
    for upper, lower in pairwise(cells) if twins else ():
        groups: Iterable[Cell] = accumulate(upper, lambda last, group: group if tidy(group) else last)
        both = (" ".join(dict.fromkeys(filled(pair))) for pair in zip(groups, lower, strict=False))
        joined = [long if tidy(name) in {"", *twins} else name for name, long in zip(names, both, strict=False)]
        if len(set(joined)) == len(names):
            return joined
    return names


def _starts_with_cut_date(row: Row, reading: Reading) -> bool:
    """Without quotation marks, `Jan 1, 2024` becomes two cells."""
    return reading.delimiter == "comma" and is_word(row.cells[0]) and is_quantity(", ".join(filled(row.cells[:2])))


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
        elif spell(row.cells[0]).startswith("#") and is_word(row.cells[0]) and _is_comment(row.cells, width, places):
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


def _is_comment(cells: list[Cell], width: int, places: Places) -> bool:
    """In a column of text, `#1` or `#FF0000` is a value."""
    is_set_off = re.match(r"# \D", spell(cells[0])) is not None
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

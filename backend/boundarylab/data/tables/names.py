"""The columns' names, from the header and the rows next to it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, pairwise

from boundarylab.data.tables.cells import is_quantity, is_word
from boundarylab.data.tables.model import Cell, Reading, Row
from boundarylab.data.tables.words import filled, quote_row, spell, tidy


def column_names(header: Row | None, data: list[Row], width: int, reading: Reading) -> list[Cell]:
    """A name for each column, empty where it has none."""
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


def with_second_row(names: list[Cell], rows: list[Row], reading: Reading) -> list[Cell]:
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

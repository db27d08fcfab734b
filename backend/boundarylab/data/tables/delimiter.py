"""Which sign parts a text file's cells. Where this goes wrong, the person chooses it."""

import csv
import re
from itertools import groupby, pairwise

from boundarylab.data.tables.cells import is_quantity
from boundarylab.data.tables.model import Delimiter

# Those that seldom occur inside a cell come first.
DELIMITERS: dict[Delimiter, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
_SIGNS = "".join(DELIMITERS.values())
_COMMENT_OR_TITLE = re.compile(r"(?m)^#(?!\S).*|^.+\n\n+(?=.+\n.)")


def find_delimiter(sample: str) -> Delimiter:
    """The sniffer gives up at a title or a short row, and takes an apostrophe for a quotation mark. So it is shown
    only the table's rows, and of each only which signs it holds."""
    rows = _table_rows(sample)
    sniffer = csv.Sniffer()
    sniffer.preferred = sorted(_SIGNS, key=lambda sign: _numbers_parted(rows[0], sign), reverse=True)
    found = sniffer.sniff("\n".join("a".join(["", *(s for s in _SIGNS if s in row), ""]) for row in rows), _SIGNS)
    return next(name for name, sign in DELIMITERS.items() if sign == found.delimiter)


def _table_rows(sample: str) -> list[str]:
    """The longest run of lines that hold some sign equally often. Only its upper half, since a note may end it."""
    text = _COMMENT_OR_TITLE.sub("", re.sub('"[^"]*"', "a", "\n".join(sample.splitlines())))
    lines = [re.sub(" +", " ", line) for line in text.split("\n") if line.strip()][:200]
    runs = [run for sign in "\t;|," for run in _runs(lines, sign)]
    for run in _runs([" ".join(line.split()) for line in lines], " "):  # Tabs may only line the values up.
        # `Greenhouse log` is no header of `2024-01-30 10:00,21.5,40`, where no number follows a space.
        runs.append(run if any(map(is_quantity, run[-1].split()[1:])) else run[1:])
    rows = max(runs, key=len, default=[]) or [","]
    return rows[: len(rows) // 2 + 1]


def _runs(lines: list[str], sign: str) -> list[list[str]]:
    return [list(run) for times, run in groupby(lines, lambda line: line.count(sign)) if times]


def _numbers_parted(row: str, sign: str) -> tuple[float, bool]:
    """For a choice between signs that every row holds. Between spaces, only numbers side by side count: those of
    `Room 2 floor 3` are part of a text."""
    numbers = list(map(is_quantity, row.split(sign)))
    return sum(map(all, pairwise(numbers))) / max(1, len(numbers) - 1), sign != " " and sum(numbers) > 1

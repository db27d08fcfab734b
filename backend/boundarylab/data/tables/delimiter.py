"""Which sign parts a text file's cells. Where this goes wrong, the person chooses it."""

import csv
import re
from collections.abc import Callable
from itertools import dropwhile, groupby, pairwise

from boundarylab.data.tables.cells import is_quantity
from boundarylab.data.tables.model import Delimiter

# Those that seldom occur inside a cell come first.
DELIMITERS: dict[Delimiter, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
_SIGNS = "".join(DELIMITERS.values())
WIDE_GAP = re.compile(r"\s{2,}|\t")
_PROSE = re.compile(r"[^,;|\t]*(, [^,;|\t]*)?")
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
    lines = [line for line in text.split("\n") if line.strip()][:200]
    runs = [_longest_run(lines, sign, str) for sign in "\t;|,"]
    rows = max(*runs, _longest_run(lines, " ", _spaced), _longest_run(lines, " ", _lined_up), key=len) or [","]
    return rows[: len(rows) // 2 + 1]


def _longest_run(lines: list[str], sign: str, spell: Callable[[str], str]) -> list[str]:
    runs = (list(run) for times, run in groupby(lines, lambda line: spell(line).count(sign)) if times)
    run = max(runs, key=len, default=[""])
    row = run[len(run) // 2]
    # A title may hold the sign as often by chance. Then another sign parts the numbers better.
    if max(_numbers_parted(row, other) for other in "\t;|,") > _numbers_parted(spell(row), sign):
        run = list(dropwhile(_PROSE.fullmatch, run))
    return [spell(line) for line in run if line]


def _spaced(line: str) -> str:
    """Tabs may only line the values up, and the space after a comma parts nothing."""
    return " ".join(line.split()).replace(", ", ",")


def _lined_up(line: str) -> str:
    return " ".join(cell.replace(" ", "_") for cell in WIDE_GAP.split(line.strip()))


def _numbers_parted(row: str, sign: str) -> tuple[float, bool]:
    """For a choice between signs that every row holds. Between spaces, only numbers side by side count: those of
    `Room 2 floor 3` are part of a text."""
    numbers = [is_quantity(cell) for cell in row.split(sign) if cell]
    side_by_side = sum(map(all, pairwise(numbers))) / max(1, len(numbers) - 1)
    return side_by_side, side_by_side > 0 if sign == " " else sum(numbers) > 1

"""Which sign parts a text file's cells. Where this goes wrong, the person chooses it."""

import csv
import re
from itertools import dropwhile, groupby, pairwise

from boundarylab.data.tables.cells import is_quantity
from boundarylab.data.tables.model import Delimiter

# Those that seldom occur inside a cell come first.
DELIMITERS: dict[Delimiter, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
WIDE_GAP = re.compile(r"(?<=\S)(?:\s{2,}|\t)(?=\S)")
_BLANKS = re.compile(r"(?<=[^\s,;|])\s+(?=\S)")  # Tabs may only line values up. A space after a comma parts nothing.
_SIGNS = {sign: re.compile(r"(?<![,;| ]) +" if sign == " " else re.escape(sign)) for sign in DELIMITERS.values()}
_NOT_SPACES = [gap for sign, gap in _SIGNS.items() if sign != " "]
_COMMENT_OR_DOUBLE_SPACING = re.compile(r"(?m)^(#(?!\S)|> [a-z][\w.]*[(\[]).*\n|(?<!\n)\n+(?=\n(?!\n|.+\n.))")
_AMOUNTS = re.compile(r"(?:[^\d,\r\n]+[\r\n]+)?(?:-?[$£€]?\d{1,3}(?:,\d{3})*(?:\.\d+)?(?:[\r\n]+|$))+")
_NO_PAIR = re.compile(r"(?m),0|^[$£€]|^[\d.]+\s*$")
_LABELLED = re.compile(r"\w(:| =) +-?\d")
_PROSE = re.compile(r"[^,;|\t]*([,;] [^,;|\t]*)?")


def find_delimiter(sample: str) -> Delimiter:
    """The sniffer gives up at a title or a short row, and takes an apostrophe for a quotation mark. So it is shown
    only the table's rows, and of each only which signs it holds."""
    if _AMOUNTS.fullmatch(sample.strip()) and 5 * len(_NO_PAIR.findall(sample)) >= len(sample.split()):
        return "tab"  # `52,000` over `980` is one column.
    rows = _table_rows(sample)
    first = next(dropwhile(_PROSE.fullmatch, rows), rows[0])
    sniffer = csv.Sniffer()
    sniffer.preferred = sorted(_SIGNS, key=lambda sign: _numbers_parted(first, _SIGNS[sign]), reverse=True)
    signs = ("a".join(["", *(sign for sign in _SIGNS if sign in row), ""]) for row in rows)
    found = sniffer.sniff("\n".join(signs), "".join(_SIGNS)).delimiter
    return next(name for name, sign in DELIMITERS.items() if sign == found)


def _table_rows(sample: str) -> list[str]:
    """The longest run of lines that hold some sign equally often. Only its upper half, since a note may end it."""
    text = re.sub('"[^"]*"', "a", "\n".join(line.strip(" ") for line in sample.strip("\r\n").splitlines()))
    lines = _COMMENT_OR_DOUBLE_SPACING.sub("", text).split("\n")[:200]
    rows = max((_longest_run(lines, gap) for gap in [*_NOT_SPACES, _BLANKS, WIDE_GAP]), key=len) or [","]
    return rows[: len(rows) // 2 + 1]


def _longest_run(lines: list[str], gap: re.Pattern[str]) -> list[str]:
    runs = (list(run) for times, run in groupby(lines, lambda line: len(gap.findall(line))) if times)
    run = max(runs, key=len, default=[""])
    row = run[len(run) // 2]
    # A title may hold the sign as often by chance. Then another sign parts the numbers better.
    if max(_numbers_parted(row, other) for other in _NOT_SPACES) > _numbers_parted(row, gap):
        run = list(dropwhile(_PROSE.fullmatch, run))
    return [" ".join(line.split()) if gap in (_BLANKS, WIDE_GAP) else line for line in run if line]


def _numbers_parted(row: str, gap: re.Pattern[str]) -> tuple[float, bool]:
    """For a choice between signs that every row holds. Between spaces, only numbers side by side count, or those
    of `Temp: 21 Hum: 40`: those of `Room 2 floor 3` are part of a text."""
    numbers = [is_quantity(cell) for cell in gap.split(row)[:50] if cell]
    side_by_side = sum(map(all, pairwise(numbers))) / max(1, len(numbers) - 1)
    if gap in (_BLANKS, _SIGNS[" "]):
        return side_by_side, side_by_side > 0 or len(_LABELLED.findall(row)) > 1
    return side_by_side, sum(numbers) > 1

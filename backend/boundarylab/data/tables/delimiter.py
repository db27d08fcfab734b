"""Which sign parts a text file's cells. Where this goes wrong, the person chooses it."""

import csv
import re
from itertools import filterfalse, pairwise

from boundarylab.data.tables.cells import is_number, is_quantity
from boundarylab.data.tables.model import Delimiter

# Those that seldom occur inside a cell come first.
DELIMITERS: dict[Delimiter, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
# What says nothing about the delimiter, or would mislead.
_SET_ASIDE = (
    (r'"[^"]*"', "a"),
    (r"(?m)^#[ \t].*|^ +|(?<! ) +(?=\r|$)", ""),
    (r"(?m)^[-\d.]+  +[-\d.]+ .*", "0 0"),  # Numbers lined up with spaces, whatever follows them
)
_NUMBER = re.compile(r"(?<![^,| ])-?[\d.]*\d(?![^,| ])")
_IN_A_LIST = re.compile(r"(?<=[^\W\d])[,;|](?=[^\W\d])")  # `1 2 Comedy|Drama`
_PROSE = re.compile(r"(?![-\d.:/ ]+[,;])[^,;|\t]+([,;] [^,;|\t]+)*")


def find_delimiter(sample: str) -> Delimiter:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(DELIMITERS.values())
    try:
        found = sniffer.sniff(_signs_by_row(sample), "".join(sniffer.preferred)).delimiter
    except csv.Error:
        return "comma"
    return next(name for name, sign in DELIMITERS.items() if sign == found)


def _signs_by_row(sample: str) -> str:
    """The signs that each row holds, once each. Given the file itself, the sniffer would take an apostrophe for a
    quotation mark, and give up at a title or a short row: it wants a sign that every line has equally often."""
    for pattern, replacement in _SET_ASIDE:
        sample = re.sub(pattern, replacement, sample)
    lines = [line for line in sample.splitlines()[:200] if re.search("[,;|\t ]", line)]
    rows = _without_titles(lines)
    if rows and _has_two_numbers(rows[0]):  # No header says which sign is the one, so numbers do.
        rows = [_IN_A_LIST.sub("", row) for row in rows]
    rows = (
        list(filterfalse(_splits_either_way, rows))
        or ["a a" for row in rows if _splits_better_at_spaces(row)]
        or list(filterfalse(_splits_either_way, lines))
    )
    if len({len(re.findall("\t+", row)) for row in rows}) == 1 < len({row.count("\t") for row in rows}):
        return "a a"  # These tabs only line the values up.
    with_numbers = set(filter(_has_two_numbers, rows))
    signs = [sign for sign in DELIMITERS.values() if sign == "\t" or not _is_inside_cells(sign, rows, with_numbers)]
    return "\n".join("a".join(["", *(sign for sign in signs if sign in row), ""]) for row in rows)


def _is_inside_cells(sign: str, rows: list[str], with_numbers: set[str]) -> bool:
    """The comma of `Reno, NV 1.5 2.5`: it parts off no number, another sign does, and no header has it."""
    inside = [row in with_numbers and not any(map(is_quantity, row.split(sign))) for row in rows if sign in row]
    return 2 * sum(inside) > len(inside) and (inside[0] or sign not in rows[0])


def _has_two_numbers(row: str) -> bool:
    """Between spaces they must stand side by side: those of `Room 2 floor 3` are part of a text."""
    is_value = [is_quantity(word) and not word.endswith(",") for word in row.split()]
    return any(map(all, pairwise(is_value))) or any(sum(map(is_quantity, row.split(sign))) > 1 for sign in ",;|\t")


def _without_titles(lines: list[str]) -> list[str]:
    rows = list(filterfalse(_is_prose, lines))
    is_block = any(lines[at : at + 3] == rows[-3:] for at in range(len(lines) - 2))
    if not rows or (3 * len(rows) < len(lines) and not is_block):  # The rows read as prose too, so go by their place.
        return lines[len(lines) // 3 : len(lines) - len(lines) // 3]
    usual = rows[len(rows) * 2 // 3]
    rows = [row for row in rows if _are_split_alike(row, usual)]
    if (at := lines.index(rows[0])) and lines[at - 1].count(", ") == rows[0].count(", ") > 1:
        rows.insert(0, lines[at - 1])  # `name, year, genres` is no prose above `Up, 2009, Comedy|Drama`.
    headers = [at for at, row in enumerate(rows[: len(rows) // 2]) if not re.search(r"\d", row)]
    return rows[headers[-1] :] if headers and re.search(r"\d", usual) else rows


def _are_split_alike(one: str, other: str) -> bool:
    return ("\t" in one and "\t" in other) or any(one.count(sign) == other.count(sign) > 0 for sign in ",;| ")


def _splits_either_way(line: str) -> bool:
    """`Ann 1,5` or `Day 1,20`: its only signs are spaces, and commas that could belong to numbers."""
    with_comma = [word for word in line.split(" ") if "," in word]
    is_plain = " " in line and not re.search(r"[;|\t]|,( |$)|(^| ),", line)
    return is_plain and bool(with_comma) and all(map(is_number, with_comma))


def _splits_better_at_spaces(line: str) -> bool:
    return sum(map(is_quantity, line.split())) > 1 and not all(map(is_quantity, line.split(",")))


def _is_prose(line: str) -> bool:
    numbers = len(_NUMBER.findall(line))
    return bool(_PROSE.fullmatch(line)) and (numbers < 2 or 2 * numbers < len(line.split()))

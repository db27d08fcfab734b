"""The rows of a text file: CSV, TSV, values with spaces between them, or ARFF."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import filterfalse
from typing import cast

import chardet

from boundarylab.data.tables import arff
from boundarylab.data.tables.cells import is_number, is_quantity
from boundarylab.data.tables.model import MAX_LINES, Cell, Delimiter, Reading, Row
from boundarylab.data.tables.words import quote
from boundarylab.limits import RefusalError, TooLargeError

# Those that seldom occur inside a cell come first.
_DELIMITERS: dict[Delimiter, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
# A table holds few words to judge by. Offered every encoding, the detector often picks a rare one.
_LIKELY_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "cp1251"]
_CONTROLS_OF_TEXT = bytes.maketrans(b"\x1a\x1b", b"  ")  # It takes an end mark or a terminal's colours for binary.
_SCRIPTS = {
    "utf_8": "Unicode (UTF-8)", "cp1252": "Western European", "cp1250": "Central European", "cp1251": "Cyrillic",
    "cp1253": "Greek", "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "cp1257": "Baltic",
    "cp1258": "Vietnamese", "cp874": "Thai", "cp932": "Japanese", "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese", "cp949": "Korean", "mac_roman": "Western European (old Mac)",
}  # fmt: skip
_OTHER_FORMATS = {
    "JSON, XML or a web page": r"\s*(\{[\"\r\n]|\[[{[\r\n]|<[!?]|<html|<table)",
    "in the format of LIBSVM": r"(#.*\n)*[-+\d.,]+( +qid:\d+)?(?!( +\d\d?:\d\d)+\s)( +\d+:[-+\d.eE]+)+\s",
}
# What says nothing about the delimiter, or would mislead.
_SET_ASIDE = (
    (r'"[^"]*"', "a"),
    (r"(?m)^#[ \t].*|^ +|(?<! ) +(?=\r|$)", ""),
    (r"(?m)^[-\d.]+  +[-\d.]+ .*", "0 0"),  # Numbers lined up with spaces, whatever follows them
)
_NUMBER = re.compile(r"(?<![^,| ])-?[\d.]*\d(?![^,| ])")
_IN_A_LIST = re.compile(r"(?<=[^\W\d])[,;|](?=[^\W\d])")  # `1 2 Comedy|Drama`
_PROSE = re.compile(r"(?![-\d.:/ ]+[,;])[^,;|\t]+([,;] [^,;|\t]+)*")
_PROSE_COMMENT = re.compile(r"#+ ?[A-Z][^,;\t|]*, [^A-Z]*$")
_SAMPLE = 50_000
_LONGEST_LINE = 1_000_000


def read_rows(content: bytes, reading: Reading) -> Iterator[Row]:
    text = _decode(content, reading)
    for name, start in _OTHER_FORMATS.items():
        if re.match(start, text[:1000]):
            raise RefusalError("file", f"this is {name}. Save the table as CSV UTF-8 or xlsx.")
    if (lines := max(text.count("\n"), text.count("\r"))) > MAX_LINES:
        cause = f"it has {lines:,} lines, empty ones included, and the limit is {MAX_LINES:,}. Save a part of it."
        raise TooLargeError("file", cause)
    if arff.SIGNATURE.search(text[:_SAMPLE]):
        return arff.read_rows(_lines(text), reading)
    reading.comments = {n for n, line in enumerate(text[:_SAMPLE].splitlines(), 1) if _PROSE_COMMENT.match(line)}
    reading.delimiter = reading.options.delimiter or _find_delimiter(text[:_SAMPLE])
    return _delimited_rows(text, reading.delimiter, reading)


def _decode(content: bytes, reading: Reading) -> str:
    chosen = reading.options.encoding
    shown = content.translate(_CONTROLS_OF_TEXT)
    found = chosen or chardet.detect(shown, max_bytes=len(shown) + 1, include_encodings=_LIKELY_ENCODINGS)["encoding"]
    if found is None:
        raise RefusalError("file", "this is neither text in a usual encoding nor xlsx. Save it as CSV UTF-8 or xlsx.")
    found = codecs.lookup(found).name
    try:
        text = content.decode(found).removeprefix("\ufeff")
    except UnicodeError:
        raise RefusalError(
            "encoding", f"this is not {_SCRIPTS.get(found, found)} text. Choose another, or save it as UTF-8."
        ) from None
    if not chosen and found in _SCRIPTS and (odd := re.search(r"[^\0-\x7f][^,;\t|\r\n]*", text)):
        line = text.count("\n", 0, odd.start()) + 1
        cell = re.split(r"[,;\t|\r\n]", text[max(0, odd.start() - 30) : odd.end()])[-1]
        doubt = f"The file does not say which alphabet it uses. Line {line} now reads {quote(cell)}."
        reading.ask("encoding", f"{doubt} If that is wrong, choose another.", found, _SCRIPTS)
    return text


def _find_delimiter(sample: str) -> Delimiter:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS.values())
    try:
        found = sniffer.sniff(_signs_by_row(sample), "".join(sniffer.preferred)).delimiter
    except csv.Error:
        return "comma"
    return next(name for name, sign in _DELIMITERS.items() if sign == found)


def _signs_by_row(sample: str) -> str:
    """The signs that each row holds, once each. Given the file itself, the sniffer would take an apostrophe for a
    quotation mark, and give up at a title or a short row: it wants a sign that every line has equally often."""
    for pattern, replacement in _SET_ASIDE:
        sample = re.sub(pattern, replacement, sample)
    lines = [line for line in sample.splitlines()[:200] if re.search("[,;|\t ]", line)]
    rows = _without_titles(lines)
    if all(len(_NUMBER.findall(row)) > 1 for row in rows):  # No header says which sign is the one, so numbers do.
        rows = [_IN_A_LIST.sub("", row) for row in rows]
    rows = (
        list(filterfalse(_splits_either_way, rows))
        or ["a a" for row in rows if _splits_better_at_spaces(row)]
        or list(filterfalse(_splits_either_way, lines))
    )
    if len({len(re.findall("\t+", row)) for row in rows}) == 1 < len({row.count("\t") for row in rows}):
        return "a a"  # These tabs only line the values up.
    return "\n".join("a".join(["", *(sign for sign in _DELIMITERS.values() if sign in row), ""]) for row in rows)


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


def _lines(text: str) -> Iterator[str]:
    # StringIO would do, but it takes four bytes for each character.
    for line in io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline=""):
        if len(line) > _LONGEST_LINE:
            raise RefusalError("file", "a line is over a million characters long. A table has one row a line.")
        yield line
    yield "\n"  # This ends the file with an empty row, unless an open quotation swallows it.


def _delimited_rows(text: str, delimiter: Delimiter, reading: Reading) -> Iterator[Row]:
    lines = (line.replace("\t", " ").strip() + "\n" for line in _lines(text)) if delimiter == "space" else _lines(text)
    reader = csv.reader(lines, delimiter=_DELIMITERS[delimiter], skipinitialspace=True)
    start, line, told = 1, 1, False
    try:
        for cells in reader:
            start, line = line, reader.line_num + 1
            if line - start > 1 and not told:
                reading.notes.append(f"Lines {start} to {line - 1} were read as one row: a quotation spans them.")
                told = True
            yield Row(start, cast("list[Cell]", cells))
    except csv.Error as error:
        raise RefusalError("file", f"line {line} has an enormous cell. Is a closing quotation mark missing?") from error
    if cells:
        raise RefusalError("file", f"line {start} opens a quotation mark that is never closed.")

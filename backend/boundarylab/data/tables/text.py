"""The rows of a text file: CSV, TSV, values with spaces between them, or ARFF."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from typing import cast

import chardet

from boundarylab.data.tables import arff
from boundarylab.data.tables.delimiter import DELIMITERS, find_delimiter
from boundarylab.data.tables.model import MAX_LINES, Cell, Delimiter, Reading, Row
from boundarylab.data.tables.spaced import with_cells_quoted
from boundarylab.data.tables.words import quote
from boundarylab.limits import RefusalError, TooLargeError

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
# `# Plots, spring`, `> head(cars)` or `card initialized.`
_PROSE_OR_PROMPT = re.compile(
    r"#+ ?[A-Z][a-z]{2}[^,;\t|(]*, [^A-Z,]*$|>+ [a-z][\w.]*([ (\[$]|$)|[^,;\t|]* [a-z]{4,}[.!]+$"
)
_BEFORE_EVERY_LINE = re.compile(r"(?m)^(##|#>|\d\d:\d\d:\d\d\.\d{3} ->)( |\r?$)")  # knitr's, reprex's and Arduino's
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
    top = text[:1000].strip()  # Between spaces, Arduino's time is a column like any other.
    if all(map(_BEFORE_EVERY_LINE.match, top.splitlines()[:-1] or [top])) and re.search(r"[#,;\t]", top):
        text = _BEFORE_EVERY_LINE.sub("", text)
    reading.comments = {n for n, line in enumerate(text[:_SAMPLE].splitlines(), 1) if _PROSE_OR_PROMPT.match(line)}
    reading.delimiter = reading.options.delimiter or find_delimiter(text[:_SAMPLE])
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


def _lines(text: str) -> Iterator[str]:
    # StringIO would do, but it takes four bytes for each character.
    for line in io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline=""):
        if len(line) > _LONGEST_LINE:
            raise RefusalError("file", "a line is over a million characters long. A table has one row a line.")
        yield line
    yield "\n"  # This ends the file with an empty row, unless an open quotation swallows it.


def _delimited_rows(text: str, delimiter: Delimiter, reading: Reading) -> Iterator[Row]:
    lines = with_cells_quoted(_lines(text), text[:_SAMPLE]) if delimiter == "space" else _lines(text)
    reader = csv.reader(lines, delimiter=DELIMITERS[delimiter], skipinitialspace=True)
    start, line, told = 1, 1, False
    try:
        for cells in reader:
            start, line = line, reader.line_num + 1
            if line - start > 1 and not told:
                reading.notes.append(f"Lines {start} to {line - 1} were read as one row: a quotation spans them.")
                told = True
            if delimiter == "space":  # People write `x, y`, and a logger `Temp: 21.5, Hum: 40`.
                cells[:] = (cell.removesuffix(",") for cell in cells)
            yield Row(start, cast("list[Cell]", cells))
    except csv.Error as error:
        raise RefusalError("file", f"line {line} has an enormous cell. Is a closing quotation mark missing?") from error
    if cells:
        raise RefusalError("file", f"line {start} opens a quotation mark that is never closed.")

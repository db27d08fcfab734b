"""The rows of a text file: CSV, TSV, or values with spaces between them."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import cast

from charset_normalizer import CharsetMatch, from_bytes

from boundarylab.data.tables import own_export
from boundarylab.data.tables.model import MAX_LINES, Cell, Choice, Delimiter, Encoding, Question, Remarks, Row
from boundarylab.data.tables.numbers import is_number
from boundarylab.data.tables.words import quote
from boundarylab.limits import RefusalError, TooLargeError

DELIMITERS: dict[Delimiter, str] = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}

# A table holds few words to judge by. Offered every encoding, the detector takes `°C` for Chinese.
_LIKELY_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251"]
_SCRIPTS: dict[Encoding, str] = {
    "utf_8": "Unicode (UTF-8)", "cp1252": "Western European", "cp1250": "Central European", "cp1251": "Cyrillic",
    "cp1253": "Greek", "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "cp1257": "Baltic",
    "cp1258": "Vietnamese", "cp874": "Thai", "cp932": "Japanese", "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese", "cp949": "Korean", "mac_roman": "Western European (old Mac)",
}  # fmt: skip
_NOT_TEXT = re.compile(r"\A%PDF|([\x01-\x08\x0e-\x19][^\x01-\x08\x0e-\x19]*){5}|(\x00[^\x00]){4}")
_RARE_IN_CELLS = re.compile("[\t;|]")
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 50_000
_LONGEST_LINE = 1_000_000


def decode(content: bytes, encoding: Encoding | None, remarks: Remarks) -> str:
    # Digits and punctuation look like noise to the detector, so no amount of it may rule an encoding out.
    matches = from_bytes(content, cp_isolation=[encoding] if encoding else _LIKELY_ENCODINGS, threshold=math.inf)
    match = min(matches, key=_unlikeliness, default=None)
    if match is None and encoding:
        raise RefusalError("encoding", f"this is not {_SCRIPTS[encoding]} text. Choose another character set.")
    if match is None or _NOT_TEXT.search(str(match), endpos=1000):
        raise RefusalError("file", "this is neither text in a usual encoding nor xlsx. Save it as CSV UTF-8 or xlsx.")
    if encoding is None and not match.encoding.startswith("utf"):
        _ask_about_encoding(str(match), match.encoding, remarks)
    return str(match)


def _unlikeliness(match: CharsetMatch) -> tuple[bool, float, bool]:
    """Bytes are hardly ever valid UTF-8 by chance. After that the cleanest text wins, and then the commonest."""
    return "utf_8" not in match.could_be_from_charset, match.chaos, "cp1252" not in match.could_be_from_charset


def _ask_about_encoding(text: str, chosen: str, remarks: Remarks) -> None:
    if found := re.search(r"[^\x00-\x7f]", text):
        line = text.count("\n", 0, found.start()) + 1
        before = re.split(r"[,;\t|\r\n]", text[max(0, found.start() - 30) : found.start()])[-1]
        after = re.split(r"[,;\t|\r\n]", text[found.start() : found.start() + 30])[0]
        question = (
            f"The file does not say which alphabet it uses. Line {line} now reads {quote(before + after)}. "
            "If that is wrong, choose another."
        )
        choices = [Choice(value, label) for value, label in _SCRIPTS.items()]
        remarks.questions.append(Question("encoding", question, chosen, choices))


def find_delimiter(text: str) -> Delimiter:
    """The delimiter that cuts the first lines most evenly, and into the most numbers."""
    lines = text[:_SAMPLE_CHARACTERS].replace("\0", "").splitlines()[:_SAMPLE_LINES]
    if lines and own_export.is_header(next(csv.reader(lines))):
        return "comma"  # whatever punctuation the class names hold
    sample = "\n".join(line for line in lines if line.strip() and not line.startswith("# "))
    return max(DELIMITERS, key=lambda name: _score(sample, DELIMITERS[name]))


def _score(sample: str, delimiter: str) -> float:
    # Spaces also occur inside cells, so they give way to a character that seldom does.
    weight = 0.5 if delimiter == " " and _RARE_IN_CELLS.search(sample) else 1.0
    if delimiter == " ":
        sample = "\n".join(" ".join(line.split()) for line in sample.splitlines())
    else:
        sample = "\n".join(delimiter.join(map(str.strip, line.split(delimiter))) for line in sample.splitlines())
    rows = [row for row in csv.reader(io.StringIO(sample), delimiter=delimiter) if row]
    cells = [cell for row in rows for cell in row if cell]
    if delimiter not in sample or not cells:
        return 0.0
    fully_cut = fmean(not _RARE_IN_CELLS.search(cell) for cell in cells)
    return weight * _evenness(rows) * (0.1 + fully_cut) * (0.1 + fmean(map(is_number, cells)))


def _evenness(rows: list[list[str]]) -> float:
    """High when many rows have the same number of cells, and that number is more than one."""
    widths = Counter(len(row) for row in rows)
    return fmean(n_rows * max(width - 1, 0.001) / width for width, n_rows in widths.items())


def read_rows(text: str, delimiter: Delimiter, remarks: Remarks) -> Iterator[Row]:
    reader = csv.reader(_lines(text, delimiter), delimiter=DELIMITERS[delimiter], skipinitialspace=True)
    start = line = 1
    cells: list[str] = []
    told = False
    try:
        for cells in reader:
            start, line = line, reader.line_num + 1
            if line - start > 1 and not told:
                remarks.notes.append(f"Lines {start} to {line - 1} were read as one row: a quotation spans them.")
                told = True
            yield Row(start, cast("list[Cell]", cells))
    except csv.Error as error:
        raise RefusalError("file", f"line {line} has an enormous cell. Is a closing quotation mark missing?") from error
    if cells:
        raise RefusalError("file", f"line {start} opens a quotation mark that is never closed.")


def _lines(text: str, delimiter: Delimiter) -> Iterator[str]:
    if (lines := max(text.count("\n"), text.count("\r"))) > MAX_LINES:
        raise TooLargeError(
            "file", f"it has {lines:,} lines, empty ones included, and the limit is {MAX_LINES:,}. Save a part of it."
        )
    # StringIO would do, but it takes four bytes for each character.
    for line in io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline=""):
        if len(line) > _LONGEST_LINE:
            raise RefusalError("file", "a line is over a million characters long. A table has one row a line.")
        yield line.replace("\t", " ").strip() + "\n" if delimiter == "space" else line
    # This ends the file with an empty row, unless an open quotation swallows it.
    yield "\n"

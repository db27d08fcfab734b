"""An xlsx file is a zip of XML, and a small one can stand for gigabytes. This weighs it before it is read.

The workbook library lays a sheet out as a full rectangle and copies shared text into every cell that uses it.
If that does not fit in memory it ends the whole process, so the size has to be known beforehand.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from boundarylab.algorithms.run import Clock
from boundarylab.limits import MAX_FILE_BYTES, RefusalError, TooLargeError

MAX_SHEET_CELLS = 4_000_000
_MAX_PARTS = 5_000
_LIMIT = f"the limit is {MAX_FILE_BYTES // 2**20} MB"


def checked_copy(content: bytes, clock: Clock) -> io.BytesIO:
    """The workbook packed anew from what was weighed, so that a false size in the original cannot matter."""
    parts = _unpack(content)
    text_lengths = _shared_text_lengths(parts, clock)
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, part in parts.items():
            if b"sheetData" in part:
                _weigh_sheet(part, text_lengths, clock)
            archive.writestr(name, part)
    copy.seek(0)
    return copy


def _unpack(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        entries = archive.infolist()
        size = sum(entry.file_size for entry in entries)
        if size > MAX_FILE_BYTES:
            raise TooLargeError("file", f"it unpacks to {size / 2**20:,.1f} MB; {_LIMIT}. As CSV it may fit.")
        names = {entry.filename.lower().replace("\\", "/") for entry in entries}
        is_xlsx = "xl/workbook.xml" in names and not names & {"content.xml", "xl/workbook.bin"}
        is_plain_zip = all(entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries)
        if not is_xlsx or not is_plain_zip or len(entries) > _MAX_PARTS:
            raise RefusalError("file", "this archive is not an xlsx workbook. Unpack it, or save it as xlsx or CSV.")
        return {entry.filename: archive.open(entry).read(entry.file_size) for entry in entries}


def _elements(part: bytes, clock: Clock, *tags: str) -> Iterator[tuple[str, Element]]:
    """Each finished element with one of these tags. It is emptied afterwards, to keep the tree small."""
    for _, element in iterparse(io.BytesIO(part)):
        clock.checkpoint()
        tag = element.tag.rpartition("}")[2]
        if tag in tags:
            yield tag, element
            element.clear()


def _shared_text_lengths(parts: dict[str, bytes], clock: Clock) -> list[int]:
    lengths = []
    for name, part in parts.items():
        if "sharedstrings" in name.lower() and part:
            for tag, element in _elements(part, clock, "si", "sst"):
                if tag == "si":
                    lengths.append(sum(map(len, element.itertext())))
                elif int(element.get("uniqueCount", 0)) > MAX_SHEET_CELLS:  # the library reserves room for them all
                    raise TooLargeError("file", f"the workbook claims more than {MAX_SHEET_CELLS:,} pieces of text.")
    return lengths


def _weigh_sheet(part: bytes, text_lengths: list[int], clock: Clock) -> None:
    height = width = characters = 0
    for row, column, cell in _filled_cells(part, clock):
        height, width = max(height, row), max(width, column)
        if height * width > MAX_SHEET_CELLS:
            raise TooLargeError(
                "file",
                f"a sheet reaches row {height:,} and column {width:,}; the limit is {MAX_SHEET_CELLS:,} cells, "
                "empty ones included. Copy the table to a new workbook.",
            )
        if cell.get("t") == "s":
            characters += sum(text_lengths[int(value.text or 0)] for value in cell.iterfind("{*}v"))
        if characters > MAX_FILE_BYTES:
            raise TooLargeError("file", f"a sheet's text is too large once unpacked; {_LIMIT}.")


def _filled_cells(part: bytes, clock: Clock) -> Iterator[tuple[int, int, Element]]:
    """Each cell that holds something, with its row and column. One without an address follows the one before."""
    row = 0
    for tag, element in _elements(part, clock, "row", "sheetData"):
        if tag == "sheetData":
            _expect(element.find(".//{*}c") is None)  # the rows are emptied by now, so this cell is in none
            continue
        row, column = int(element.get("r", row + 1)), 0
        for cell in element.iterfind(".//{*}c"):
            address = re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", "").upper())
            _expect(address is not None or "r" not in cell.attrib)
            column = _column_number(address[1]) if address else column + 1
            if len(cell):
                yield int(address[2]) if address else row, column, cell


def _expect(is_regular: bool) -> None:
    if not is_regular:
        raise ValueError("a cell that cannot be placed cannot be weighed")


def _column_number(letters: str) -> int:
    """A is 1, Z is 26, AA is 27."""
    number = 0
    for letter in letters[:10]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number

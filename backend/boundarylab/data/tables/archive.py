"""An xlsx file is a zip of XML, and a small one can stand for gigabytes. This weighs it before it is read.

The workbook library lays a sheet out as a full rectangle and copies shared text into every cell that uses it.
If that does not fit in memory it ends the whole process, so the size has to be known beforehand.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import reduce
from xml.etree.ElementTree import Element, iterparse

from boundarylab.catalog.words import count
from boundarylab.data.tables.model import Reading
from boundarylab.limits import MAX_FILE_BYTES, RefusalError, TooLargeError

MAX_SHEET_CELLS = 4_000_000
_MAX_PARTS = 5_000
_LIMIT = f"the limit is {MAX_FILE_BYTES // 2**20} MB"
TOO_MUCH_TEXT = f"a sheet's text is too large once unpacked; {_LIMIT}."


def checked_copy(content: bytes, reading: Reading) -> io.BytesIO:
    """The workbook packed anew from what was weighed, so that a false size in the original cannot matter."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        entries = archive.infolist()
        if (size := sum(entry.file_size for entry in entries)) > MAX_FILE_BYTES:
            raise TooLargeError("file", f"it unpacks to {size / 2**20:,.1f} MB; {_LIMIT}. As CSV it may fit.")
        names = {entry.filename.lower().replace("\\", "/") for entry in entries}
        is_xlsx = "xl/workbook.xml" in names and not names & {"content.xml", "xl/workbook.bin"}
        is_plain_zip = all(entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries)
        if not is_xlsx or not is_plain_zip or len(entries) > _MAX_PARTS:
            raise RefusalError("file", "this archive is not an xlsx workbook. Unpack it, or save it as xlsx or CSV.")
        parts = {entry.filename: archive.open(entry).read(entry.file_size) for entry in entries}
    shared = (part for name, part in parts.items() if "sharedstrings" in name.lower() and part)
    text_lengths = [length for part in shared for length in _text_lengths(part, reading)]
    if unsaved := sum(_weigh_sheet(part, text_lengths, reading) for part in parts.values() if b"sheetData" in part):
        advice = "Open it in a spreadsheet program and save it again."
        reading.notes.append(
            f"The workbook has {count(unsaved, 'formula')} with no saved value, read as empty. {advice}"
        )
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return io.BytesIO(copy.getvalue())


def _elements(part: bytes, reading: Reading, *tags: str) -> Iterator[Element]:
    """Each finished element with one of these tags. It is emptied afterwards, to keep the tree small."""
    for _, element in iterparse(io.BytesIO(part)):
        reading.clock.checkpoint()
        if element.tag.rpartition("}")[2] in tags:
            yield element
            element.clear()


def _text_lengths(part: bytes, reading: Reading) -> Iterator[int]:
    for element in _elements(part, reading, "si", "sst"):
        if element.tag.endswith("si"):
            yield sum(map(len, element.itertext()))
        elif int(element.get("uniqueCount", 0)) > MAX_SHEET_CELLS:  # the library reserves room for them all
            raise TooLargeError("file", f"the workbook claims more than {MAX_SHEET_CELLS:,} pieces of text.")


def _weigh_sheet(part: bytes, text_lengths: list[int], reading: Reading) -> int:
    """Refuses a sheet that is too large. Gives its number of formulas with no value, of which the library is silent."""
    height = width = characters = unsaved = 0
    for row, column, cell in _filled_cells(part, reading):
        height, width = max(height, row), max(width, column)
        if height * width > MAX_SHEET_CELLS:
            cause = f"a sheet reaches row {height:,} and column {width:,}; the limit is {MAX_SHEET_CELLS:,} cells"
            raise TooLargeError("file", f"{cause}, empty ones included. Copy the table to a new workbook.")
        if cell.get("t") == "s":
            characters += sum(text_lengths[int(value.text or 0)] for value in cell.iterfind("{*}v"))
        if characters > MAX_FILE_BYTES:
            raise TooLargeError("file", TOO_MUCH_TEXT)
        unsaved += cell[0].tag.endswith("}f") and cell.get("t") != "str" and not cell.findtext("{*}v")
    return unsaved


def _filled_cells(part: bytes, reading: Reading) -> Iterator[tuple[int, int, Element]]:
    """Each cell that holds something, with its row and column. One without an address follows the one before."""
    row = 0
    for element in _elements(part, reading, "row", "sheetData"):
        row, column = int(element.get("r", row + 1)), 0
        for cell in element.iterfind(".//{*}c"):
            address = re.fullmatch(r"([A-Z]{1,9})(\d+)", cell.get("r", "").upper())
            if element.tag.endswith("sheetData") or ("r" in cell.attrib and not address):
                raise ValueError("a cell in no row, or with no proper address, cannot be weighed")
            column = reduce(lambda n, letter: 26 * n + int(letter, 36) - 9, address[1], 0) if address else column + 1
            if len(cell):
                yield int(address[2]) if address else row, column, cell

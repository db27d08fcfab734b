"""The rows of one sheet of an xlsx workbook."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from boundarylab.algorithms.run import Clock
from boundarylab.data.tables.archive import checked_copy
from boundarylab.data.tables.model import Cell, Row
from boundarylab.data.tables.numbers import is_number
from boundarylab.data.tables.words import quote, quote_row
from boundarylab.limits import InterruptionError, RefusalError

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Sheet:
    name: str
    all_names: list[str]
    rows: list[Row]


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


def read_sheet(content: bytes, wanted: str | None, clock: Clock) -> Sheet:
    """The wanted sheet, or else the first that looks like data: many workbooks open on a page of notes."""
    if content.startswith(_OLD_OFFICE):
        raise RefusalError("file", "this is an old .xls workbook, or one with a password. Save it as xlsx or CSV.")
    with _refusing_damage(), CalamineWorkbook.from_filelike(checked_copy(content, clock)) as book:
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        if not names:
            raise RefusalError("file", "the workbook has no visible sheet.")
        if wanted is None:
            wanted = (
                next((name for name in names[:20] if _holds_data(book, name, clock)), names[0])
                if names[1:]
                else names[0]
            )
        if wanted not in names:
            raise RefusalError("sheet", f"there is no sheet {quote(wanted)}. The workbook has {quote_row(names)}.")
        return Sheet(wanted, names, _rows(book, wanted, clock))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (RefusalError, InterruptionError, KeyboardInterrupt, SystemExit):
        raise
    # Zip, XML and workbook readers each fail in many ways, and a panic in Rust is not even an Exception.
    except BaseException as error:
        raise RefusalError("file", "the workbook is damaged. Open it and save it again, as xlsx or CSV.") from error


def _holds_data(book: CalamineWorkbook, name: str, clock: Clock) -> bool:
    rows = [row.cells for row in _rows(book, name, clock, limit=200)]
    return sum(any(map(is_number, cells)) and len(cells) - cells.count("") > 1 for cells in rows) > 1


def _rows(book: CalamineWorkbook, name: str, clock: Clock, limit: int | None = None) -> list[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    first_line = sheet.start[0] + 1 if sheet.start else 1
    rows = []
    for line, row in enumerate(sheet.to_python(nrows=limit), first_line):
        clock.checkpoint()
        rows.append(Row(line, list(map(_cell, row))))
    return rows


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return float(value)
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)

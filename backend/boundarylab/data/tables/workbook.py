"""The rows of one sheet of an xlsx workbook."""

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from boundarylab.data.tables.archive import TOO_MUCH_TEXT, checked_copy
from boundarylab.data.tables.cells import is_number
from boundarylab.data.tables.model import Cell, Reading, Row
from boundarylab.data.tables.words import filled, quote, quote_row, spell
from boundarylab.limits import MAX_FILE_BYTES, InterruptionError, RefusalError, TooLargeError

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
SIGNATURES = (b"PK\x03\x04", _OLD_OFFICE)


def read_rows(content: bytes, reading: Reading) -> list[Row]:
    if content.startswith(_OLD_OFFICE):
        raise RefusalError("file", "this is an old .xls workbook, or one with a password. Save it as xlsx or CSV.")
    try:
        with CalamineWorkbook.from_filelike(checked_copy(content, reading)) as book:
            reading.sheet = _choose_sheet(book, reading)
            return _rows(book, reading.sheet, reading)
    except (RefusalError, InterruptionError, KeyboardInterrupt, SystemExit):
        raise
    # Zip, XML and workbook readers each fail in many ways, and a panic in Rust is not even an Exception.
    except BaseException as error:
        raise RefusalError("file", "the workbook is damaged. Open it and save it again, as xlsx or CSV.") from error


def _choose_sheet(book: CalamineWorkbook, reading: Reading) -> str:
    """Many workbooks open on a page of notes. The first sheet with rows of numbers wins, or else the fullest."""

    def likeness_to_data(name: str) -> tuple[bool, int]:
        rows = [row.cells for row in _rows(book, name, reading, limit=200) if len(filled(row.cells)) > 1]
        return (True, 0) if sum(any(map(is_number, cells)) for cells in rows) > 1 else (False, len(rows))

    ordinary = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    names = reading.sheets = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == ordinary]
    if not names:
        raise RefusalError("file", "the workbook has no visible sheet.")
    name = reading.options.sheet or (max(names[:20], key=likeness_to_data) if names[1:] else names[0])
    if name not in names:
        raise RefusalError("sheet", f"there is no sheet {quote(name)}. The workbook has {quote_row(names)}.")
    if name not in (names[0], reading.options.sheet):
        reading.notes.append(f"Read the sheet {quote(name)}, which looks most like a table.")
    return name


def _rows(book: CalamineWorkbook, name: str, reading: Reading, limit: int | None = None) -> list[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    rows = []
    for line, cells in enumerate(sheet.to_python(skip_empty_area=False, nrows=limit), 1):
        reading.clock.checkpoint()
        rows.append(Row(line, list(map(_cell, cells))))
    copied = 0
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        # A merged cell stands for each that it covers. One that is alone in its row is a title.
        first = rows[top].cells if top < len(rows) else []
        span = first[left : left + 1] * (len(first[left : right + 1]) if first.count("") < len(first) - 1 else 1)
        for row in rows[top : bottom + 1] if span else ():
            reading.clock.checkpoint()
            row.cells[left : left + len(span)] = span
            if (copied := copied + len(span) * (len(spell(span[0])) + 1)) > MAX_FILE_BYTES:
                raise TooLargeError("file", TOO_MUCH_TEXT)
    return rows


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).lower()
    return float(value) if isinstance(value, int | float) else str(value)

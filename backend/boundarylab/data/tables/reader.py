"""From a file's bytes to a table."""

from collections.abc import Iterable
from dataclasses import replace

from boundarylab.algorithms.run import Clock
from boundarylab.data.tables import text, workbook
from boundarylab.data.tables.body import read_body
from boundarylab.data.tables.columns import read_columns
from boundarylab.data.tables.guess import guess_columns
from boundarylab.data.tables.model import Delimiter, Options, Remarks, Row, Table
from boundarylab.data.tables.words import quote
from boundarylab.limits import MAX_FILE_BYTES, RefusalError, TooLargeError


def read_table(content: bytes, options: Options, clock: Clock | None = None) -> Table:
    if len(content) > MAX_FILE_BYTES:
        raise TooLargeError("file", f"it is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    read = _read_workbook if workbook.is_workbook(content) else _read_text
    return read(content, options, clock or Clock())


def _read_workbook(content: bytes, options: Options, clock: Clock) -> Table:
    sheet = workbook.read_sheet(content, options.sheet, clock)
    remarks = Remarks()
    if options.sheet is None and sheet.name != sheet.all_names[0]:
        remarks.notes.append(f"Read the sheet {quote(sheet.name)}, the first that holds a table of numbers.")
    return replace(_tabulate(sheet.rows, None, options, remarks, clock), sheets=sheet.all_names, sheet=sheet.name)


def _read_text(content: bytes, options: Options, clock: Clock) -> Table:
    remarks = Remarks()
    decoded = text.decode(content, options.encoding, remarks)
    if decoded[:100].lstrip().startswith(('{"', "{\n", "{\r", "[{", "[[", "[\n", "[\r", "<!", "<?", "<html", "<table")):
        raise RefusalError("file", "this is JSON, XML or a web page, not a table. Save the table as CSV or xlsx.")
    delimiter = options.delimiter or text.find_delimiter(decoded)
    return _tabulate(text.read_rows(decoded, delimiter, remarks), delimiter, options, remarks, clock)


def _tabulate(
    rows: Iterable[Row], delimiter: Delimiter | None, options: Options, remarks: Remarks, clock: Clock
) -> Table:
    body = read_body(rows, options.header, delimiter, remarks, clock)
    if not body.lines:
        raise RefusalError("file", "there are no rows under the header.")
    columns = read_columns(body, options.decimal, delimiter, remarks)
    if len(columns) < 2:
        raise RefusalError(
            "file",
            "a point needs two values, and there are not two columns here. "
            "In a text file, separate them with commas, semicolons, tabs or spaces.",
        )
    guess = guess_columns(columns, body.is_own_export)
    return Table(columns, len(body.lines), body.has_header, guess, remarks.notes, remarks.questions)

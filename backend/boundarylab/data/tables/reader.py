"""From a file's bytes to a table."""

from boundarylab.algorithms.run import Clock
from boundarylab.data.tables import text, workbook
from boundarylab.data.tables.body import read_body, too_few_columns
from boundarylab.data.tables.columns import read_columns
from boundarylab.data.tables.guess import guess_columns, guess_own_export, with_ids_marked
from boundarylab.data.tables.model import Options, Reading, Table
from boundarylab.limits import MAX_FILE_BYTES, TooLargeError


def read_table(content: bytes, options: Options, clock: Clock | None = None) -> Table:
    if len(content) > MAX_FILE_BYTES:
        raise TooLargeError("file", f"it is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    reading = Reading(options, clock or Clock())
    read_rows = workbook.read_rows if content.startswith(workbook.SIGNATURES) else text.read_rows
    body = read_body(read_rows(content, reading), reading)
    columns = read_columns(body, reading)
    if len(columns) < 2:
        raise too_few_columns(reading)
    columns = with_ids_marked(columns, first_is_unnamed=any(body.names) and columns[0].name == "column 1")
    guess, task = (
        guess_own_export(columns, body) if reading.is_own_export else (guess_columns(columns, reading.outcome), None)
    )
    remarks = reading.notes, reading.questions, reading.sheets, reading.sheet, reading.delimiter
    return Table(columns, len(body.kept), any(body.names), body.header_line, body.shown, guess, task, *remarks)

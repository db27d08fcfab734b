"""Workbooks: their sheets, their cells, and small files that stand for huge ones."""

import datetime
import io
import re
import zipfile

import openpyxl
import pytest

from boundarylab.data.tables.model import Options
from boundarylab.data.tables.reader import read_table
from boundarylab.limits import MAX_FILE_BYTES, RefusalError, TooLargeError

ROWS = [["x", "y", "c"], [1.234, 2, "a"], [5.678, 4, "b"]]
EXPECTED = {"x": [1.234, 5.678], "y": [2, 4], "c": ["a", "b"]}
SHEET = "xl/worksheets/sheet1.xml"
STRINGS = "xl/sharedStrings.xml"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def edited(content, part, pattern, replacement):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
        parts = {name: old.read(name).decode() for name in old.namelist()}
        parts[part], changes = re.subn(pattern, replacement, parts.get(part, ""), count=1)
        assert changes == 1
        for name, text in parts.items():
            new.writestr(name, text)
    return result.getvalue()


def with_rows(xml):
    return edited(workbook(data=ROWS), SHEET, "</sheetData>", xml + "</sheetData>")


def values(table):
    return {column.name: list(column.values) for column in table.columns}


def test_stored_numbers_are_never_in_doubt():
    table = read_table(workbook(data=ROWS), Options())
    assert (values(table), table.questions, table.notes) == (EXPECTED, [], [])


def test_numbers_stored_as_text_can_be():
    table = read_table(workbook(data=[[], ["x", "y"], ["1,234", 2.5]]), Options())
    assert "Line 3 has “1,234”" in table.questions[0].text


def test_a_size_tag_that_says_a1_hides_no_row():
    content = edited(workbook(data=ROWS), SHEET, r'<dimension ref="[^"]*"', '<dimension ref="A1"')
    assert values(read_table(content, Options())) == EXPECTED


def test_a_title_margins_and_a_note():
    rows = [[], [None, "Results"], [], *([None, *row] for row in ROWS), [], [None, "Source: us"]]
    assert values(read_table(workbook(data=rows), Options())) == EXPECTED


def test_dates_are_days_and_flags_and_mixed_classes_are_text():
    day = datetime.datetime(2024, 1, 2)
    rows = [["x", "day", "ok", "c"], [1, day, True, 1], [2, day, False, "a"], [3, day, True, "a"]]
    assert values(read_table(workbook(data=rows), Options())) == {
        "x": [1, 2, 3],
        "day": [19724] * 3,
        "ok": ["true", "false", "true"],
        "c": ["1", "a", "a"],
    }


def test_choice_of_sheet():
    content = workbook(notes=[["Read me"], ["Version", 2]], data=ROWS, more=[["p", "q"], [7, 8]])
    table = read_table(content, Options())
    assert (table.sheets, table.sheet, values(table)) == (["notes", "data", "more"], "data", EXPECTED)
    assert values(read_table(content, Options(sheet="more"))) == {"p": [7], "q": [8]}
    with pytest.raises(RefusalError, match=r"sheet: there is no sheet “less”.*notes, data, more"):
        read_table(content, Options(sheet="less"))


def test_an_empty_cell_far_away_does_no_harm():
    content = with_rows('<row r="1048576"><c r="XFD1048576" s="0"/></row>')
    assert values(read_table(content, Options())) == EXPECTED


def repeated_text():
    content = with_rows('<row><c t="s"><v>0</v></c></row>' * 1000)
    return edited(content, STRINGS, r"(?s)\A.*", f"<sst><si><t>{'a' * 30_000}</t></si>{'<si><t>b</t></si>' * 9}</sst>")


TOO_LARGE = {
    "unpacks to": lambda: with_rows(" " * MAX_FILE_BYTES),
    "row 1,048,576 and column 16,384": lambda: with_rows('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "column 3,000": lambda: with_rows(f"<row>{'<c><v>1</v></c>' * 3000}</row>" + "<row><c><v>1</v></c></row>" * 3000),
    "text is too large": repeated_text,
    "pieces of text": lambda: edited(workbook(data=ROWS), STRINGS, r"(?s)\A.*", '<sst uniqueCount="99999999999"/>'),
}


@pytest.mark.parametrize("cause", TOO_LARGE)
def test_a_small_file_that_stands_for_a_huge_one_is_refused(cause):
    content = TOO_LARGE[cause]()
    assert len(content) < 100_000
    with pytest.raises(TooLargeError, match=cause):
        read_table(content, Options())


UNREADABLE = {
    "cut short": (lambda: workbook(data=ROWS)[:-200], "damaged"),
    "broken XML": (lambda: with_rows("<row>"), "damaged"),
    "no such text": (lambda: with_rows('<row><c t="s"><v>99</v></c></row>'), "damaged"),
    "cell outside a row": (lambda: with_rows('<a><c r="XFD1048576"><v>1</v></c></a>'), "damaged"),
    "another kind of zip": (lambda: edited(workbook(data=ROWS), "content.xml", "", "<a/>"), "not an xlsx"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), r"old \.xls"),
    "empty sheet": (lambda: workbook(data=[]), "empty"),
}


@pytest.mark.parametrize(("make", "cause"), UNREADABLE.values(), ids=UNREADABLE)
def test_refuses_with_a_cause(make, cause):
    with pytest.raises(RefusalError, match=cause):
        read_table(make(), Options())

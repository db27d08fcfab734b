"""Text files as people save them give the same table as a clean one."""

import csv
import io
import math

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boundarylab.data.tables.model import Options
from boundarylab.data.tables.reader import read_table
from boundarylab.limits import MAX_FILE_BYTES, RefusalError, TooLargeError

CLEAN = "height,mass,kind\n1.5,3750,Adélie\n-2.25,4100.5,Gentoo\n10,980,Adélie\n"
EXPECTED = {"height": [1.5, -2.25, 10], "mass": [3750, 4100.5, 980], "kind": ["Adélie", "Gentoo", "Adélie"]}
HEADER, ROWS = CLEAN.split("\n", 1)


def read(content, **options):
    return read_table(content.encode() if isinstance(content, str) else content, Options(**options))


def values(table):
    return {c.name: [None if isinstance(v, float) and math.isnan(v) else v for v in c.values] for c in table.columns}


def guessed(table):
    places = (table.guess.x, table.guess.y, table.guess.label, table.guess.test)
    return tuple(None if place is None else table.columns[place].name for place in places)


SAME_TABLE = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": "  " + CLEAN.replace(",", "   "),
    "aligned with tabs": CLEAN.replace("5,", "5\t\t").replace(",", "\t"),
    "tabs and spaces mixed": "height\tmass  kind\n1.5   3750\tAdélie\n-2.25 \t4100.5\t Gentoo\n10\t\t980 Adélie\n",
    "spaces in the header, tabs below": HEADER.replace(",", " ") + "\n" + ROWS.replace(",", "\t"),
    "an empty line after each": CLEAN.replace("\n", "\n\n"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "padded": CLEAN.replace(",", " , "),
    "all quoted": "\n".join('"' + line.replace(",", '", "') + '"' for line in CLEAN.splitlines()),
    "grouped with commas": CLEAN.replace("3750", '"3,750"').replace("4100.5", '"4,100.5"'),
    "grouped with points": "height;mass;kind\n1,5;3.750;Adélie\n-2,25;4.100,5;Gentoo\n10;980;Adélie",
    "grouped with spaces": "height;mass;kind\n1,5;3\xa0750;Adélie\n-2,25;4\u202f100,5;Gentoo\n10;980;Adélie",
    "typographic minus": CLEAN.replace("-", "−"),
    "accountants' minus": CLEAN.replace("-2.25", "(2.25)"),
    "currency": CLEAN.replace("3750", "$3750").replace("980", "980 €"),
    "exponent": CLEAN.replace("3750", "3.75E+03"),
    "one accent apart": CLEAN.replace("é", "e\u0301", 1),
    "terminal colours and an end mark": f"\x1b[1m{HEADER}\x1b[0m\n{ROWS}\x1a",
    "a NUL": CLEAN.replace("Gentoo", "Gentoo\0"),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n,,\n  \n"),
    "empty columns": "\n".join("," + line.replace(",", ",,") + ",," for line in CLEAN.splitlines()),
    "numpy's header": "# " + CLEAN.replace(",", " "),
    "byte-order mark": ('"height"' + CLEAN.removeprefix("height")).encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
}


@pytest.mark.parametrize("content", SAME_TABLE.values(), ids=SAME_TABLE)
def test_reads_the_same_table_without_a_word(content):
    table = read(content)
    assert values(table) == EXPECTED
    assert (table.notes, table.questions) == ([], [])


SURROUNDED = {
    "title": ("Penguins, 2024\n\n" + CLEAN, "Penguins"),
    "details": ("# Exported: today\nYear,2024\n" + CLEAN, "2 lines above"),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";"), "sep="),
    "group names": ("Size,,Name\n" + CLEAN, "Size"),
    "units": (f"{HEADER}\n(cm),(g),(name)\n{ROWS}", "(cm)"),
    "note below": (CLEAN + "\nSource: our own notes\n", "line 6"),
    "source below": (CLEAN + "\nSource: Palmer Station, 2024\n", "line 6"),
    "title over spaces": ("Penguins of the Palmer islands\n" + CLEAN.replace(",", "  "), "Penguins"),
    "long preamble": ("Read this first, and cite us\nWe thank the crew\n" * 2 + CLEAN.replace(",", ", "), "4 lines"),
    "comments with tabs": ("#\tOur own measurements\n" * 5 + CLEAN.replace(",", "  "), "5 lines above"),
    "title with another sign": ("Palmer|2024\n" + CLEAN.replace(",", " "), "Palmer"),
    "title over decimal commas": ("Year,2024\nMarks:a,b\n" + CLEAN.replace(",", ";").replace(".", ","), "2 lines"),
    "a table of details": ("lat,lon,level,zone\n-64.8,-64.1,8,GMT\n\n" + CLEAN, "2 lines above"),
    "totals": (CLEAN + "Total,8830.5,\n", "Total"),
    "code fence": (f"```csv\n{CLEAN}```\n", "below the table"),
    "markdown": (
        "|height|mass|kind|\n|---|--:|---|\n" + ROWS.replace(",", "|").replace("\n", "|\n|").join("| "),
        "---",
    ),
    "header again": (CLEAN.replace("10,", HEADER + "\n10,"), "1 line repeating the header"),
    "a comment among the rows": (CLEAN.replace("10,", "# Second day\n10,"), "1 line starting with #"),
    "a row commented out": (CLEAN.replace("10,", "#7,900,Gentoo\n10,"), "line 4 is “#7,900,Gentoo”"),
    "a row too long": (CLEAN + "1,5,200,Gentoo\n", "line 5 has 4 cells, not 3"),
}


@pytest.mark.parametrize(("content", "said"), SURROUNDED.values(), ids=SURROUNDED)
def test_leaves_out_what_is_not_data_and_says_so(content, said):
    table = read(content)
    assert values(table) == EXPECTED
    assert said in " ".join(table.notes)
    assert table.questions == []


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("x;y;c\n1,5;2,25;a", {"x": [1.5], "y": [2.25], "c": ["a"]}),
        ("1,5;2,25\n3,5;4,75", {"column 1": [1.5, 3.5], "column 2": [2.25, 4.75]}),
        ("1,5 2,25\n3,5 4,75", {"column 1": [1.5, 3.5], "column 2": [2.25, 4.75]}),
        ("420,5\t255,25\n541,5\t310,75", {"column 1": [420.5, 541.5], "column 2": [255.25, 310.75]}),
        ("Greenhouse log\n1970-01-01 12:00,21\n1970-01-02 12:00,22", {"column 1": [0.5, 1.5], "column 2": [21, 22]}),
        (
            "Plot 1, 55, 61\nControl, 70, 72",
            {"column 1": ["Plot 1", "Control"], "column 2": [55, 70], "column 3": [61, 72]},
        ),
        ("2019,12 400\n2020,13 150", {"column 1": [2019, 2020], "column 2": [12400, 13150]}),
        ("2 Jan 1970,100\n3 Jan 1970,137", {"column 1": [1, 2], "column 2": [100, 137]}),
        ("1970-01-02 48,5\n1970-01-03 7,25", {"column 1": [1, 2], "column 2": [48.5, 7.25]}),
        ("1,2\n3,4", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("My points\n1,2\n3,4", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("Our three points\n1 2\n3 4", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("NA,2,a\n3,4,b\n5,6,a", {"column 1": [None, 3, 5], "column 2": [2, 4, 6], "column 3": list("aba")}),
        ("x,y,c\n1,2,NA\nNA,3,EU\n4,5,EU", {"x": [1, None, 4], "y": [2, 3, 5], "c": ["NA", "EU", "EU"]}),
        ("x,y,c\n1,2\n3,4,a", {"x": [1, 3], "y": [2, 4], "c": [None, "a"]}),
        (
            '18.0   8   307.0\t"ford pinto"',
            {"column 1": [18], "column 2": [8], "column 3": [307], "column 4": ["ford pinto"]},
        ),
        (
            "Golf, in May\n\nsky,air,play\nsun,dry,no\nsun,wet,no",
            {"sky": ["sun"] * 2, "air": ["dry", "wet"], "play": ["no"] * 2},
        ),
        ("c,v,note\n#1,2\n#F00,3,a", {"c": ["#1", "#F00"], "v": [2, 3], "note": [None, "a"]}),
        ("x,x\n1,2", {"x": [1], "x (2)": [2]}),
        ('"x" "y"\n"1" 5 6\n"2" 7 8', {"column 1": [1, 2], "x": [5, 7], "y": [6, 8]}),
        ("day\tv\n1 May 2024\t5\n2 May 2024\t6", {"day": [19844, 19845], "v": [5, 6]}),
        ("Year,2024\nname,c,v\nA,a,5\nB,a,6", {"name": ["A", "B"], "c": ["a", "a"], "v": [5, 6]}),
        ("c,v\nTotal,1\nPart,2\nTotal,3", {"c": ["Total", "Part", "Total"], "v": [1, 2, 3]}),
        ("x,n\n1,0\n2,1\n3,3+\n4,3+\n5,2", {"x": [1, 2, 3, 4, 5], "n": ["0", "1", "3+", "3+", "2"]}),
        ("x,c\n1,≥5\n2,½\n3,●", {"x": [1, 2, 3], "c": ["≥5", "½", "●"]}),
        (
            "sky,play\nsun,no\nsun,no\nrain,yes\nsun,no",
            {"sky": ["sun", "sun", "rain", "sun"], "play": ["no", "no", "yes", "no"]},
        ),
        # Nothing to ask: commas separate the cells, or another cell shows which mark is the decimal one.
        ("x,y\n1.234,5.678", {"x": [1.234], "y": [5.678]}),
        ("x;y\n1,234;2\n5,678;2,5", {"x": [1.234, 5.678], "y": [2, 2.5]}),
        ("x;y\n1.234;2\n5.678;2,5", {"x": [1234, 5678], "y": [2, 2.5]}),
        ("x\ty\n1.234\t2\n0.125\t3", {"x": [1.234, 0.125], "y": [2, 3]}),
        ('x,y\n"1,234",2\n"1,234,567",3', {"x": [1234, 1234567], "y": [2, 3]}),
    ],
)
def test_reads_without_asking(content, expected):
    table = read(content)
    assert values(table) == expected
    assert table.questions == []


@pytest.mark.parametrize("mark", ["", "NA", "n/a", "NaN", "null", "?", "-", "***", "#N/A", "#DIV/0!", "inf"])
def test_marks_for_missing(mark):
    table = read(f"x,y\n{mark},1\n{mark},2\n5,3")
    assert values(table)["x"] == [None, None, 5]
    assert (table.columns[0].missing, table.columns[0].distinct, table.notes) == (2, 1, [])


def test_a_word_among_numbers_is_named_with_its_line():
    table = read("x,y\n1,2\n\nabout 3,4\n5,6")
    assert values(table)["x"] == [1, None, 5]
    assert "line 4 has “about 3”" in table.notes[0]


def test_classes_spelled_two_ways_are_pointed_out():
    assert "“Gentoo” and “gentoo.”" in read(CLEAN + "1,2,gentoo.").notes[0]


@pytest.mark.parametrize(
    ("content", "default"), [("x;y\n1,234;2", 1.234), ("x\ty\n1.234\t2", 1.234), ('x,y\n"1,234",2', 1234)]
)
def test_asks_about_a_number_with_two_readings(content, default):
    table = read(content)
    (question,) = table.questions
    assert question.parameter == "decimal"
    assert "Line 2 has “1" in question.text
    answers = {choice["value"]: read(content, decimal=choice["value"]) for choice in question.choices}
    assert sorted(values(answer)["x"] for answer in answers.values()) == [[1.234], [1234]]
    assert values(table)["x"] == values(answers[question.chosen])["x"] == [default]
    assert [answer.questions for answer in answers.values()] == [[], []]


@pytest.mark.parametrize(
    ("content", "chosen"),
    [
        ("country,2019,2020\nPeru,5,6\nChad,7,8", "true"),
        ("0,1\n0.5,2.5\n3.5,1.5", "true"),
        ("about 1,2,3\n4,5,6\n7,8,9", "false"),
        ("red,small\nblue,large\ngreen,tiny", "true"),
    ],
)
def test_asks_whether_the_first_row_is_a_header(content, chosen):
    (question,) = read(content).questions
    assert (question.parameter, question.chosen) == ("header", chosen)
    assert question.text.startswith("Line 1 is")
    with_names, without = read(content, header=True), read(content, header=False)
    assert (with_names.rows, without.rows) == (2, 3)
    assert with_names.columns[0].name == content.split(",")[0]
    assert with_names.questions == without.questions == []


@pytest.mark.parametrize(("encoding", "word"), [("cp1252", "Größe °C"), ("cp1252", "niño"), ("cp1251", "кошка")])
def test_a_windows_encoding_is_read_and_shown_for_checking(encoding, word):
    table = read(f"x;y;c\n1;2;{word}\n".encode(encoding))
    assert values(table)["c"] == [word]
    assert f"Line 2 now reads “{word}”" in table.questions[0].text


@pytest.mark.parametrize(("encoding", "word"), [("cp1250", "Łódź"), ("cp932", "ねこ")])
def test_another_encoding_can_be_chosen(encoding, word):
    content = f"x;y;c\n1;2;{word}\n".encode(encoding)
    assert encoding in [choice["value"] for choice in read(content).questions[0].choices]
    assert values(read(content, encoding=encoding))["c"] == [word]


@pytest.mark.parametrize("above", ["", "Plots, 2024\nSource: us; them\n"], ids=["bare", "titled"])
@pytest.mark.parametrize("below", ["", "Measured in May, by hand\n"], ids=["bare", "a note"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_short_row_does_not_make_a_delimiter_of_the_spaces_in_times(delimiter, above, below):
    mass = "1.5" if delimiter == "," else "1,5"
    rows = [["leaf mass", "seen", "town"]] + [[mass, f"1970-01-0{day} 12:00", "Rome"] for day in (1, 2, 3, 4)]
    del rows[2][-1]
    table = read(above + "".join(delimiter.join(row) + "\n" for row in rows) + below)
    assert values(table) == {
        "leaf mass": [1.5] * 4,
        "seen": [0.5, 1.5, 2.5, 3.5],
        "town": ["Rome", None, "Rome", "Rome"],
    }


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("x, y, tags\n1, 2, a|b\n3, 4, c|d", {"x": [1, 3], "y": [2, 4], "tags": ["a|b", "c|d"]}),
        ("who mass\nAnn 1,5\nBo 2,25", {"who": ["Ann", "Bo"], "mass": [1.5, 2.25]}),
        ("age pay\n20 $30,500\n30 $41,250", {"age": [20, 30], "pay": [30500, 41250]}),
        ("n,v\nDay 1,5\nDay 2,7\n\nSeen by us\nIn the rain\nAsk Ann", {"n": ["Day 1", "Day 2"], "v": [5, 7]}),
        ("who,when\nAnn,Jan 2 1970\nBo,Jan 3 1970", {"who": ["Ann", "Bo"], "when": [1, 2]}),
        ("day,n\nJan 2 1970,35\nJan 3 1970,36", {"day": [1, 2], "n": [35, 36]}),
        ("year  people\n1990  6,217,444\n1991  3,113,824", {"year": [1990, 1991], "people": [6217444, 3113824]}),
        ("years pay\n4.8 77,185.00\n2.5 61,000.50", {"years": [4.8, 2.5], "pay": [77185, 61000.5]}),
        (
            "t u v\n5,5E-01 +2,25 1.912,50\n1,5E+00 -0,5 3,75%",
            {"t": [0.55, 1.5], "u": [2.25, -0.5], "v": [1912.5, 3.75]},
        ),
        ("when,mass\nDay 1,5\nDay 2,25", {"when": ["Day 1", "Day 2"], "mass": [5, 25]}),
    ],
)
def test_the_header_settles_rows_that_either_sign_would_split(content, expected):
    assert values(read(content)) == expected


@pytest.mark.parametrize("header", [True, False], ids=["named", "bare"])
@pytest.mark.parametrize(("delimiter", "inside"), [(d, i) for d in [",", ", ", "|", " "] for i in ",;|" if i not in d])
def test_a_list_in_every_row_stays_one_cell(delimiter, inside, header):
    tags = [inside.join(words) for words in (["Comedy", "Drama"], ["War", "Epic", "Drama"], ["Crime", "Noir"])]
    rows = [["len", "wid", "tags"]] * header + [[str(row), "2.5", tag] for row, tag in enumerate(tags)]
    table = read("".join(delimiter.join(row) + "\n" for row in rows))
    assert list(values(table).values()) == [[0, 1, 2], [2.5] * 3, tags]


@pytest.mark.parametrize("header", [True, False], ids=["named", "bare"])
@pytest.mark.parametrize(
    ("delimiter", "cell"),
    [(d, cell) for d in [" ", "  "] for cell in ["Austin, TX", "Jan 1, 2024"]]
    + [(d, "wet; cold") for d in [",", ", ", "|", " "]],
)
def test_a_sign_that_parts_off_no_number_is_not_the_delimiter(delimiter, cell, header):
    rows = [["note", "len", "wid"]] * header + [[cell, f"{row}.5", str(10 + row)] for row in range(12)]
    table = read("".join(delimiter.join(row) + "\n" for row in rows))
    assert list(values(table).values())[-2:] == [[row + 0.5 for row in range(12)], list(range(10, 22))]


@pytest.mark.parametrize("delimiter", [",", ", ", ";"])
@pytest.mark.parametrize("names", [["item", "kind"], ["Week 1 item", "Week 2 kind"]])
def test_numbers_inside_a_text_do_not_make_a_delimiter_of_its_spaces(delimiter, names):
    items, kinds = [f"Pack of {size} x 330 ml" for size in range(12)], ["can", "jar"] * 6
    table = read("".join(delimiter.join(row) + "\n" for row in [names, *zip(items, kinds, strict=True)]))
    assert values(table) == {names[0]: items, names[1]: kinds}


@pytest.mark.parametrize(("delimiter", "inside"), [(d, i) for d in ",;|\t " for i in ";|" if i != d])
def test_the_header_says_that_a_list_of_numbers_is_one_cell(delimiter, inside):
    throws = [inside.join(dice) for dice in ("345", "126", "661")]
    rows = [["throws", "len", "wid"]] + [[throw, f"{row}.5", "7"] for row, throw in enumerate(throws)]
    table = read("".join(delimiter.join(row) + "\n" for row in rows))
    assert values(table) == {"throws": throws, "len": [0.5, 1.5, 2.5], "wid": [7] * 3}


@pytest.mark.parametrize(
    ("top", "row", "expected"),
    [
        ("Old Faithful\nlen, wait", "3.600, 79", [3.6, 79]),
        ("Sample rate: 10\nGain: 2\nlen, wait", "3.600, 79", [3.6, 79]),
        ("Some flowers of ours", "5.1\t3.5\tIris setosa", [5.1, 3.5, "Iris setosa"]),
        ("Greenhouse log March 1970", "1970-01-01 12:00\t3.6\t79", [0.5, 3.6, 79]),
        ("Messung 1, Gruppe B", "3,6;79", [3.6, 79]),
        ("Operator,Ann Lee\nRate,10\n", "3,6;79", [3.6, 79]),
        ("Name:\tAnn Lee\nGroup:\tB\nlen; wait; n", "3.6; 79; 4", [3.6, 79, 4]),
        ("// logger v1.2, ready", "39,1\t3750,0\tAdelie", [39.1, 3750, "Adelie"]),
        ("Messung 1, Gruppe B", "3,6\t79", [3.6, 79]),
    ],
)
def test_a_title_that_holds_a_sign_as_often_as_the_rows_does_not_make_it_the_delimiter(top, row, expected):
    table = read(top + f"\n{row}" * 5)
    assert list(values(table).values()) == [[value] * 5 for value in expected]


def test_names_with_spaces_may_be_lined_up_with_tabs():
    table = read("who\t\tleaf len\tn\nAnn\t\t3.6\t\t79\nMary Jane\t1.8\t\t54\nBob\t\t3.3\t\t74\n")
    assert values(table) == {"who": ["Ann", "Mary Jane", "Bob"], "leaf len": [3.6, 1.8, 3.3], "n": [79, 54, 74]}


def test_nothing_in_a_report_above_spaced_values_passes_for_names_or_a_row():
    report = "Field notes\nslope 0.25\nfit of 3 runs 0.5 0.75\n\nHere are the values\n"
    assert values(read(report + "1 2\n3 4\n5 6\n")) == {"column 1": [1, 3, 5], "column 2": [2, 4, 6]}
    assert values(read(report + "len wid\n1 2\n3 4\n5 6\n")) == {"len": [1, 3, 5], "wid": [2, 4, 6]}


@pytest.mark.parametrize("cell", ["wet; cold", "Comedy|Drama"])
def test_a_cell_with_a_sign_may_stand_between_the_numbers(cell):
    table = read(f"3.6,{cell},79\n1.8,{cell},54\n3.3,{cell},74\n")
    assert list(values(table).values()) == [[3.6, 1.8, 3.3], [cell] * 3, [79, 54, 74]]


@pytest.mark.parametrize("title", ["", "Our own count\n\n"])
@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["Jan 2, 1970", "Jan 3, 1970", "Jan 12, 1970"], [1, 2, 11]),
        (["Austin, TX", "San Diego, CA", "Reno, NV"], ["Austin, TX", "San Diego, CA", "Reno, NV"]),
        (["Mazda RX4", "Datsun 710", "Valiant"], ["Mazda RX4", "Datsun 710", "Valiant"]),
    ],
)
def test_cells_lined_up_with_wide_gaps_keep_their_spaces(cells, expected, title):
    rows = [("what", "leaf mass", "n"), *zip(cells, ["3.6", "1.8", "3.3"], ["79", "54", "74"], strict=True)]
    table = read(title + "".join(f"{what:16}{mass:12}{n}\n" for what, mass, n in rows))
    assert values(table) == {"what": expected, "leaf mass": [3.6, 1.8, 3.3], "n": [79, 54, 74]}


@pytest.mark.parametrize("index", [["Mazda RX4", "Audi 80 4", "Valiant"], ["Week 1", "Week 2", "Week 3"], [0, 1, 2]])
@pytest.mark.parametrize("names", [["mpg", "cyl"], ["leaf length (cm)", "leaf mass"]])
@pytest.mark.parametrize("index_name", [None, "car"])
def test_a_table_as_pandas_prints_it(index, names, index_name):
    columns = dict(zip(names, [[21.5, None, 18.25], [6, None, 8]], strict=True))
    table = read(pd.DataFrame(columns, index=pd.Index(index, name=index_name)).to_string())
    assert values(table) == {"column 1": index, **columns}


def test_a_printed_column_of_times_stays_whole_beside_a_wide_index():
    frame = pd.DataFrame(
        {"time": pd.date_range("1970-01-01 12:00", periods=12), "heat": [row + 0.5 for row in range(12)]}
    )
    days = frame["heat"].tolist()
    assert values(read(frame.to_string())) == {"column 1": list(range(12)), "time": days, "heat": days}


def test_numbers_one_space_apart_are_not_a_thousand():
    table = read("     Jan Feb\n1949 112 118\n1950 115 126\n")
    assert values(table) == {"column 1": [1949, 1950], "Jan": [112, 115], "Feb": [118, 126]}


def test_a_table_printed_in_blocks_is_refused_by_its_cause():
    frame = pd.DataFrame({f"measurement_{n}": [n + 0.5, n + 1.5] for n in range(8)})
    with pytest.raises(RefusalError, match=r"printed in blocks.*to_csv"):
        read(frame.to_string(line_width=80))


@pytest.mark.parametrize("indent", [" " * 17, ""], ids=["whole", "copied from its first word"])
def test_a_table_as_r_prints_it(indent):
    printed = [
        "> head(cars, 3)",
        indent + "len doors   town",
        "Small van 2      3.5     4   Rome",
        "Very long wagon 12.0     5 Le Puy",
        "Bus             10.5     2   Oslo",
    ]
    assert values(read("\n".join(printed))) == {
        "column 1": ["Small van 2", "Very long wagon", "Bus"],
        "len": [3.5, 12, 10.5],
        "doors": [4, 5, 2],
        "town": ["Rome", "Le Puy", "Oslo"],
    }


def test_a_tibbles_row_numbers_are_not_part_of_its_first_column():
    printed = ["# A tibble: 2 x 2", "  kind  length", "  <fct>  <dbl>", "1 oak     39.1", "2 elm     46.5"]
    assert values(read("\n".join(printed))) == {"column 1": [1, 2], "kind": ["oak", "elm"], "length": [39.1, 46.5]}


@pytest.mark.parametrize("line", ["Humidity: {} %\tHeat: {}", "Humidity: {}, Heat: {}", "sensor = {}\t out = {}"])
def test_numbers_behind_labels_as_a_logger_prints_them(line):
    table = read("\n".join(line.format(*row) for row in [(79, 3.5), (72, 4.5), (70, 6.5)]))
    assert [values(table)[name] for name in guessed(table)[:2]] == [[79, 72, 70], [3.5, 4.5, 6.5]]


def test_a_date_cut_at_its_comma_is_not_taken_for_a_row_name():
    with pytest.raises(RefusalError, match=r"line 2 has 3 cells, not 2.*quotation marks"):
        read("Date,Waiting\nJan 1, 2024,79\nJan 2, 2024,54\nJan 3, 2024,74\n")


@pytest.mark.parametrize("delimiter", [",", "; ", "|", " "])
def test_a_note_quotes_a_line_with_its_own_delimiter(delimiter):
    table = read("x y\n1 2\n3 4\n5 6 7\n8 9\n".replace(" ", delimiter))
    assert f"“{delimiter.join('567')}”" in table.notes[0]


@pytest.mark.parametrize("delimiter", [",", ", ", ";", "\t", "|", " "])
def test_a_preamble_may_be_longer_than_the_table(delimiter):
    preamble = "We measured size, weight, and kind\n" + "Read this first, and cite us\nWe thank the crew\n" * 7
    table = read(preamble + CLEAN.replace(",", delimiter))
    assert values(table) == EXPECTED
    assert "15 lines above" in table.notes[0]


def test_the_delimiter_can_be_chosen():
    assert values(read("1,5 2,5", delimiter="comma")) == {"column 1": [1], "column 2": ["5 2"], "column 3": [5]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (" \n,,\n", "empty"),
        ("x,y\n", "no rows under the header"),
        ("x\n1\n2\n", "two values"),
        (
            "Dear Ann, hello\nWe left, at last\nIt rained all day\nSo we sat\nand read\nour books in the tent\n",
            "two values",
        ),
        ('x,y,c\n1,2,"a\n3,4,b\n', "line 2 opens a quotation mark"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "line 2 has 4 cells, not 2"),
        ('[{"x": 1, "y": 2}]', "JSON"),
        (bytes(range(256)), "neither text"),
        ("1," * 6000, "the limit is 5,000"),
    ],
    ids=range(10),
)
def test_refuses_with_a_cause(content, cause):
    with pytest.raises(RefusalError, match=cause):
        read(content)


def test_refuses_past_the_size_limit():
    with pytest.raises(TooLargeError, match="25 MB"):
        read(b"1" * (MAX_FILE_BYTES + 1))


@pytest.mark.parametrize("line", [b"1,2\n", b"1,2\r", b"\r\n"])
def test_refuses_too_many_lines_and_states_the_limit(line):
    with pytest.raises(TooLargeError, match=r"1,000,001 lines.*limit is 1,000,000"):
        read(line * 1_000_001)


def test_a_long_table_keeps_every_row_in_order():
    table = read("x,y\n" + "".join(f"{row},{row % 7}.5\n" for row in range(120_000)) + "Total,5\nSource: us")
    assert values(table) == {"x": list(range(120_000)), "y": [row % 7 + 0.5 for row in range(120_000)]}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,a,b,kind\n7,1.5,2,u\n9,2.5,3,u\n4,3.5,4,v", ("a", "b", "kind", None)),
        (",a,b\n0,1.5,2.5\n1,2.5,3.5\n2,3.5,4.5", ("a", "b", None, None)),
        ("label,y,x\n0,1,2\n1,3,4", ("x", "y", "label", None)),
        ("x1,x2,y\n1,2,0\n3,4,1\n5,6,1", ("x1", "x2", "y", None)),
        ("hours,score\n1,5\n2,5\n3,7", ("hours", "score", None, None)),
        ("day,tip\nMon,1\nMon,2\nTue,3", ("day", "tip", None, None)),
        ("a,b,split,c\n1,2,train,u\n3,4,test,u\n5,6,train,v", ("a", "b", "c", "split")),
        ("a,b,test\n1.5,2,0\n3.5,4,1\n5.5,6,1", ("a", "b", "test", None)),
    ],
)
def test_guess(content, expected):
    assert guessed(read(content)) == expected


def test_columns_say_what_they_can_be():
    table = read("n,few,some,many\n" + "".join(f"{row},{row % 10},s{row % 30},m{row}\n" for row in range(31)))
    found = [(column.distinct, column.can_be_axis, column.can_be_class) for column in table.columns]
    assert found == [(31, True, False), (10, True, True), (30, True, False), (31, False, False)]


@pytest.mark.parametrize(
    "classes",
    [
        ["1", "01", "1.0"],
        ["NA", "=1+1", "+", "-1", "@", "'", "'=", "it's", "<b>big</b>", "Total"],
        ["a;b;c;d;e;f", "a\tb", "\ta", "two\nlines", " a", "a", 'say "a"', "e\u0301", "é"],
    ],
)
@pytest.mark.parametrize("names", [("x", "y"), ("=x", "%{y}"), ("1", "2"), ("id", "index")])
def test_our_own_export_comes_back_letter_for_letter(classes, names):
    def protect(text):
        return "'" + text if text.startswith(tuple("=+-@\t\r'")) else text

    xs = [1.234 + row for row in range(len(classes))]
    ys = [-1e-7 * row for row in range(len(classes))]
    flags = [str(row == 1).lower() for row in range(len(classes))]
    export = io.StringIO()
    writer = csv.writer(export, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*map(protect, names), "class", "test", "predicted: Tree"])
    writer.writerows(zip(xs, ys, map(protect, classes), flags, map(protect, classes), strict=True))
    table = read(export.getvalue())
    assert guessed(table) == (*names, "class", "test")
    assert list(values(table).values()) == [xs, ys, classes, flags, classes]
    assert table.questions == []


def test_our_own_export_without_classes():
    assert guessed(read("a,b,class,test,predicted: K-Means\n1,2,,false,0\n3,4,,true,1")) == ("a", "b", None, "test")


PIECES = [*',,,;\t| \n\n\n\r"#\0\x1a\u2003', "1", "2.5", "1,234", "a", "NA", "Total", "1e999", "²", "x,y,class,test\n"]


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([None, True, False]))
def test_any_text_gives_a_table_or_a_refusal(pieces, header):
    try:
        table = read("".join(pieces), header=header)
    except RefusalError:
        return
    assert {len(column.values) for column in table.columns} == {table.rows}

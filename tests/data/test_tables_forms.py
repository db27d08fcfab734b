"""Dates, units, odd headers, footers and other programs' formats; and what a person can correct."""

import io

import openpyxl
import pytest

from boundarylab.catalog.words import date
from boundarylab.limits import RefusalError, TooLargeError
from tests.data.test_tables_text import guessed, read, values
from tests.data.test_tables_workbook import SHEET, edited, workbook


def lines(text):
    return text.replace(" / ", "\n") + "\n"


def beside(cells, **options):
    """A table with these cells as its first column."""
    return read("v\tn\n" + "".join(f"{cell}\t{5 + row}\n" for row, cell in enumerate(cells.split(" / "))), **options)


def dates(table):
    assert table.columns[0].kind == "time"
    return " / ".join("?" if days is None else date(days) for days in values(table)["v"])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("30/01/2024 / 31/01/2024 / 01/02/2024", "2024-01-30 / 2024-01-31 / 2024-02-01"),
        ("1/30/24 / 2/1/24", "2024-01-30 / 2024-02-01"),
        ("30.01.99 / 01.02.00", "1999-01-30 / 2000-02-01"),
        ("Jan-24 / Feb-24 / Mar-24", "2024-01-01 / 2024-02-01 / 2024-03-01"),
        ("Dec-05 / January 2006 / 02/2006 / 2006-03", "2005-12-01 / 2006-01-01 / 2006-02-01 / 2006-03-01"),
        ("2024-02-01 / 2024/2/3 / NA / 1850-12-31", "2024-02-01 / 2024-02-03 / ? / 1850-12-31"),
        ("5-Mar-24 / March 6, 2024 / Thu 7th March 2024", "2024-03-05 / 2024-03-06 / 2024-03-07"),
        ("2024-01-02T03:04:05Z / 2024-01-02 1:30 PM", "2024-01-02 03:04:05 / 2024-01-02 13:30"),
        ("13/01/2024 09:30 / 14/01/2024 00:00:00.25", "2024-01-13 09:30 / 2024-01-14 00:00:00.250"),
        ("01/01/2024 / 02/02/2024", "2024-01-01 / 2024-02-02"),
    ],
)
def test_dates_are_a_time_axis(cells, expected):
    table = beside(cells)
    assert (dates(table), table.questions, table.notes, guessed(table)[0]) == (expected, [], [], "v")


def test_a_number_after_a_time_does_not_move_the_date():
    assert dates(beside("2024-01-01 10:00 48 / 2024-01-02 / 2024-01-03")) == "? / 2024-01-02 / 2024-01-03"


def test_a_date_in_the_other_order_is_not_turned_round():
    table = beside("13/01/2024 / 14/01/2024 / 01/15/2024")
    assert dates(table) == "2024-01-13 / 2024-01-14 / ?"
    assert "as a date and became missing; line 4 has “01/15/2024”" in table.notes[0]


def test_day_and_month_are_asked_about_until_something_settles_them():
    cells = "01/02/2024 / 03/02/2024"
    (question,) = beside(cells).questions
    assert question.text.startswith("Line 2 has “01/02/2024”, which could be 2024-02-01 or 2024-01-02")
    assert (question.parameter, question.chosen, dates(beside(cells))) == ("dates", "dmy", "2024-02-01 / 2024-02-03")
    usual, told = beside(cells, usual_dates="mdy"), beside(cells, dates="mdy")
    assert dates(usual) == dates(told) == "2024-01-02 / 2024-03-02"
    assert (usual.questions[0].chosen, told.questions) == ("mdy", [])
    settled = read(lines("v,end,n / 01/02/2024,01/20/2024,5"))
    assert (dates(settled), settled.questions) == ("2024-01-02", [])
    assert dates(beside("24-01-30 / 24-01-31", dates="ymd")) == "2024-01-30 / 2024-01-31"


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("-10 C / -5 C / 2.5 C", [-10, -5, 2.5]),
        ("10°C / 2,5°C / NA", [10, 2.5, None]),
        ("5kg / 7 kg / 9", [5, 7, 9]),
        ("1 year / 2 years / 10 years", [1, 2, 10]),
        ("1 200 km/h / 80 km/h", [1200, 80]),
        ("$30,500 / $980", [30500, 980]),
        ("£1.250 / £2", [1.25, 2]),
        ("1.5 / none / 2.5", [1.5, None, 2.5]),
    ],
)
def test_amounts(cells, expected):
    table = beside(cells, usual_decimal="comma")
    assert (values(table)["v"], table.questions) == (expected, [])


@pytest.mark.parametrize("odd", ["136A", "200 g"])
def test_a_unit_on_one_cell_among_bare_numbers_is_not_dropped_unsaid(odd):
    table = beside(f"1 / 2 / {odd} / 3")
    assert values(table)["v"] == [1, 2, None, 3]
    assert f"line 4 has “{odd}”" in table.notes[0]


@pytest.mark.parametrize(
    "in_order",
    [
        "5 kg / 300 g",
        "2WD / 4WD",
        "1.2.3 / 1.2.10",
        "18.00.00 / 19.00.00",
        "10 / 20 / none",
        "April / May",
        "2010-11 / 2011-12 / 2012-13",
        "30 Jan / 1 Feb",
        "low / Medium / high",
    ],
)
def test_what_is_text_stays_text_and_has_an_order(in_order):
    names = in_order.split(" / ")
    column = beside(" / ".join(reversed(names))).columns[0]
    assert (column.values, column.order) == (names[::-1], names)


@pytest.mark.parametrize("cells", ["0:30 / 1:00 / 20:00", "500 g / 1.2 kg"])
def test_clock_times_and_mixed_units_are_said_to_be_words(cells):
    assert "are read as words, so an axis spaces them evenly" in beside(cells).notes[0]


@pytest.mark.parametrize(
    "text", ["52,000 / 61,500 / 980", "52,000 / 61,500", "52,100 / 980", "Pay / $52,100.50 / $48,500.00"]
)
def test_a_lone_column_of_amounts_is_not_cut_at_its_commas(text):
    with pytest.raises(RefusalError, match="not two columns"):
        read(lines(text))
    assert next(iter(values(read(lines(text), delimiter="comma")).values()))[0] == 52


def test_a_log_of_pairs_that_is_cut_short_is_no_column_of_amounts():
    assert list(values(read("368,591\n" * 9 + "368")).values()) == [[368] * 10, [591] * 9 + [None]]


@pytest.mark.parametrize(("usual", "first"), [("point", 52_000), ("comma", 52)])
def test_a_number_in_doubt_follows_the_persons_language_and_is_still_asked_about(usual, first):
    table = beside("52,000 / 61,500 / 980", usual_decimal=usual)
    assert (values(table)["v"][0], [question.chosen for question in table.questions]) == (first, [usual])


@pytest.mark.parametrize(
    ("footer", "left"),
    [
        ("Mean,3,5 / SD,2,3.6", ""),
        ("Min,1,2 / Max,5,9 / Std. dev.,2,3 / n,3,3 / Source: us", ""),
        ("Max,7,7 / Average:,4,5", "Max"),
        ("SD,7,7", "SD"),
    ],
)
def test_summaries_are_no_rows(footer, left):
    assert "".join(values(read(lines(f"name,len,wid / A,1,2 / B,3,4 / C,5,9 / {footer}")))["name"]) == "ABC" + left


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("voltage,current / V,mA / 1.5,2.5", "voltage,current", 1),
        ("speed,force / km/h,kN / 1.5,2.5", "speed,force", 1),
        ("speed,force,run / knots,poundals,name / 1.5,2.5,a", "speed,force,run", 1),
        ("Author,Ann / x,y / 1.5,2.5", "x,y", 1),
        ("name,t1,t2,result / Ann,absent,absent,fail / Bob,5,6,pass", "name,t1,t2,result", 2),
        ("name,t1,t2,result / Ann,ill,late,fail / Bob,5,6,pass / Cy,1,2,fail", "name,t1,t2,result", 3),
        ("Ann,ill,ill,fail / Bob,5,6,pass / Cy,1,2,fail", "column 1,column 2,column 3,column 4", 3),
        ("# Plots, spring / len,wid / 1,2 / 3,4", "len,wid", 2),
        ("# Plots, spring / len wid / 1 2 / 3 4", "len,wid", 2),
        ("# Plots, spring / 1,2 / 3,4", "column 1,column 2", 2),
        ("# Plots, spring / 1 2 / 3 4", "column 1,column 2", 2),
        ("# Plots, spring / 1,2,a / 3,4,b", "column 1,column 2,column 3", 2),
        ("sky,play / sun,no / rain,yes / Seen by us / in May / Ask Ann", "sky,play", 2),
        ("sun,no / sun,no / rain,yes", "column 1,column 2", 3),
        ("Exported 1/2/2024 10:30; v1.2 /  / len\twho / 1\tLee, Ann / 2\tRoy, Bo", "len,who", 2),
        ("My data / len,town / 1,New York / 2,Rome / Note: see 1, 2 and 3", "len,town", 2),
        ("Run,Monday /  / s,V / 1,2", "s,V", 1),
        ("# plots, spring / 1,2,3 / 3,4,5", "column 1,column 2,column 3", 2),
        ("voltage,current / Volts,Amps / 1.5,2.5", "voltage,current", 1),
        ("term,v / Q1 2024,1 / Q2 2024,2", "term,v", 2),
        ("# len, wid / 1,2 / 3,4", "len,wid", 2),
        ("# Our plots / # Free to use and share / # today / 1 2 / 3 4", "column 1,column 2", 2),
        ("# Our plots / # len wid / # cm mm / # / 1 2 / 3 4", "len,wid", 2),
        ("len wid / # Our plots / # Free to use and share / 1 2 / 3 4", "len,wid", 2),
        ("+---+---+ / | len | wid | / +---+---+ / | 1 | 2 | / | 3 | 4 | / +---+---+", "len,wid", 2),
        ("# eruptions,waiting / 1,2 / 3,4", "eruptions,waiting", 2),
        ("# time temp / # s C / 1 2 / 3 4", "time,temp", 2),
        ("Run 1 / time\tvolts / 0.5\t2 / 1.5\t4", "time,volts", 2),
        ("# Geyser, Wyoming, 1990 / len,wait / 1,2 / 3,4", "len,wait", 2),
        ("Seen by Ann, Bob, Cy / len,wait / 1,2 / 3,4", "len,wait", 2),
        ("# Geyser, Wyoming, 1990 / 1,2 / 3,4", "column 1,column 2", 2),
        ("a,b,c / 1,cat / dog,c / 3,b,c", "a,b,c", 3),
        ("x-axis,1,2 / second,Volt,Volt / 0.1,0.5,1.6 / 0.2,0.6,1.4", "x-axis,1,2", 2),
        ("Physics lab / 12/03/2024 /  / 0.5\t1.4 / 0.6\t1.5", "column 1,column 2", 2),
        ("Country      2019  2020 / Chad         2.5   2.6 / New Zealand  3.1   3.3", "Country,2019,2020", 2),
        ("# len, wid / 1 2 / 3 4", "len,wid", 2),
        ("# name len / 1 Ann 3 / 2 Bo 4", "#,name,len", 2),
        ("# made by hand / 5 6 7 8 / 1 2 3 4", "column 1,column 2,column 3,column 4", 2),
        ("#YY MM wind gust / #yr mo m/s m/s / 2024 1 5.5 6 / 2024 2 4.5 7", "#YY,MM,wind,gust", 2),
        ("# You are free to use it, And to copy / # and share / 1,2 / 3,4", "column 1,column 2", 2),
        ("# Share it / # as you / like it best / 1 2 / 3 4", "column 1,column 2", 2),
        ("card initialized. / 3.6\t79 / 1.8\t54", "column 1,column 2", 2),
        ("Name:\tAnn / Group:\tB /  / 1\t2\t3 / 4\t5\t6", "column 1,column 2,column 3", 2),
        ("Trial:,len,wid / 1,2,3 / 4,5,6", "Trial:,len,wid", 2),
        ("# Sample, time, voltage / 1,2,3 / 4,5,6", "Sample,time,voltage", 2),
        ("> age,score / 1,2 / 3,4", "> age,score", 2),
        ("# X, y / 1,2 / 3,4", "X,y", 2),
        ("# Time (s), voltage (v) / 1,2 / 3,4", "Time (s),voltage (v)", 2),
        ("# len,wid / # units: cm / 1,2 / 3,4", "len,wid", 2),
        ("Price Displacement. / 1 2 / 3 4", "Price,Displacement.", 2),
        ("Time Light / s lux / 1 2 / 3 4", "Time,Light", 2),
        ("Top,,End,, / len,wid,len,wid,n / 1,2,3,4,5", "Top len,Top wid,End len,End wid,n", 1),
        ("len\twid / 1\t2\t3 / ...\t...\t... / 150\t5\t6", "column 1,len,wid", 2),
        ("a b c d / 0 1 2 3 4 / .. ... ... ... ... / 9 5 6 7 8 /  / [10 rows x 4 columns]", "column 1,a,b,c,d", 2),
        ("     [,1] [,2] / [1,]    1    4 / [2,]    2    5 / [3,]    3    6", "column 1,[,1],[,2]", 3),
        ("14:02:10.123 -> 400 / 14:02:11.123 -> 410", "column 1,column 2,column 3", 2),
        ("weight      feed / 1    179 horsebean / 2    160 horsebean", "column 1,weight,feed", 2),
        ("##   len wid / ## 1 3.6  79 / ## 2 1.8  54", "column 1,len,wid", 2),
        ("10:15:00.123 -> len,wid / 10:15:01.123 -> 3.6,79", "len,wid", 1),
        ("kind,len,wid / a,1,2 / # b,3,4 / b,5,6", "kind,len,wid", 2),
        ("len:,wid: / 1,2 / 3,4", "len:,wid:", 2),
        ("  len   wid /   <dbl> <dbl> / 1 3.6    79 / 2 1.8    54 / # 5 more rows", "column 1,len,wid", 2),
        ("> head(plots, 2) /   len wid / 1 3.6 79 / 2 1.8 54", "column 1,len,wid", 2),
        ("# of seeds,wid / 1,2 / 3,4", "# of seeds,wid", 2),
        ("f,1,2 / m,-,- / k,3,4", "column 1,column 2,column 3", 3),
        ("#id len wid / #1 1 2 / #2 3 4", "#id,len,wid", 2),
        ("len\twid\tkind / c\tc\td / \t\tclass / 1\t2\ta / 3\t4\tb", "len,wid,kind", 2),
        ("len\twid\tkind / continuous\tcontinuous\ta b / \t\tclass / 1\t2\ta / 3\t4\tb", "len,wid,kind", 2),
        ("sky\tplay / d\td / \tclass / sun\tno / rain\tyes", "sky,play", 2),
        ('"len" "wid" / "9" 5.1 3.5 / "3" 4.9 3.1', "column 1,len,wid", 2),
    ],
)
def test_the_real_header(text, names, rows):
    table = read(lines(text))
    assert (",".join(values(table)), table.rows) == (names, rows)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (",len,wid,kind / 0,1.5,2,a / 1,2.5,3,b / 3,3.5,5,a", "len wid kind"),
        ('"len" "wid" / "9" 5.1 3.5 / "3" 4.9 3.1', "len wid"),
        ("Gender,Age,Pay,Bought / M,19,190,0 / F,35,200,1 / F,26,430,0", "Age Pay Bought"),
        ("age,pain,pulse,ill / 30,mild,70,no / 41,bad,80,yes / 52,mild,95,yes", "age pulse ill"),
        ("Class label,len,wid / 1,1.5,2.5 / 2,2.5,3.5 / 1,3.5,1.5", "len wid Class label"),
        ("Age,Ticket,Fare / 22,21171,7.25 / 38,X/1 204,71.3 / 26,3101,7.9", "Age Fare"),
        (
            ",Horns,Color,Legs,Label / Animal 1,No,Brown,4,Dog / Animal 2,Yes,White,4,Goat / Animal 3,No,White,2,Hen",
            "Horns Legs Label",
        ),
        ("student,hours,mark / Ann,1,52 / Bob,3,64 / Cy,5,79 / Di,4,64", "hours mark"),
        ("name,len,ill / Ann,1.5,0 / Bob,3.5,1 / Cy,5.5,1", "len ill"),
        ("len,wid,age / 1.5,2,30 / 2.5,3,41 / 3.5,5,41 / 4.5,6,52 / 5.5,8,63", "len wid"),
        ("kind,len,wid,site / d,c,c,d / class,,,meta / a,1.5,2,n / b,2.5,3,n / a,3.5,5,s", "len wid kind"),
        ("hours,there,pass / 1,50,0 / 2,65,0 / 3,80,1 / 4,70,1", "hours there pass"),
        ("month,sales,season / Jan,5,cold / Feb,7,cold / Jun,9,warm", "month sales season"),
        ("n,height,weight / 1,170,60 / 2,180,80 / 3,175,60", "height weight"),
        ("point,x,y / A,1,2 / B,3,4 / C,5,9", "x y"),
        ("mass,day / 1.5,2024-01-30 / 2.5,2024-01-31", "day mass"),
        ("day,len,wid,kind / 2024-01-30,1.5,2,a / 2024-01-31,2.5,3,a / 2024-02-01,3.5,4,b", "len wid kind"),
        ("pet,fur,size,label / Rex,yes,big,dog / Tom,yes,small,cat / Bo,no,big,dog", "fur size label"),
    ],
)
def test_the_guess_takes_the_outcome_and_clean_measurements(text, expected):
    assert " ".join(filter(None, guessed(read(lines(text))))) == expected


WEKA = (
    "% Plots / @RELATION plots / @ATTRIBUTE 'leaf len' NUMERIC / @attribute wid real / @attribute kind {a,'b c'} / "
    "@data / 1.234,2,a / % more / ?,4,'b c' / {0 5, 1 6}"
)
KEEL = (
    "@relation plots / @attribute 'leaf len' real [1.0, 5.0] / @attribute wid integer[2,6] / "
    "@attribute kind{a, 'b c'} / @inputs len, wid / @outputs kind / @data / 1.234, 2, a / <null>, 4, 'b c' / 5, 6, a"
)


@pytest.mark.parametrize("text", [WEKA, KEEL, WEKA.replace(",'b c' / {", ", b c / {")], ids=["Weka", "KEEL", "bare"])
def test_arff(text):
    table = read(lines(text))
    assert values(table) == {"leaf len": [1.234, None, 5], "wid": [2, 4, 6], "kind": ["a", "b c", "a"]}
    assert (guessed(table), table.notes, table.questions) == (("leaf len", "wid", "kind", None), [], [])


def test_an_arff_name_may_have_spaces_and_no_quotation_marks():
    attributes = "@attribute leaf len real [1,2] / @attribute real real / @attribute leaf kind{a,b}"
    assert list(values(read(lines(f"@relation r / {attributes} / @data / 1,2,a")))) == ["leaf len", "real", "leaf kind"]


def test_keel_says_which_column_is_the_class():
    attributes = "@attribute kind {a,b} / @attribute len real / @attribute wid real / @attribute sex {f,m}"
    text = f"@relation r / {attributes} / @inputs len,wid,sex / @outputs kind / @data / a,1,2,f / b,3,4,f / a,5,6,m"
    assert guessed(read(lines(text))) == ("len", "wid", "kind", None)


def test_arff_text_keeps_its_commas_quotes_and_accents():
    rows = [r"'it\'s 5\%, or\nso',1 % a remark", r'"Öl {b}, \"c\"" 2', r"'a\\n',3"]
    table = read("\n".join(["@relation r", "@attribute note string", "@attribute n real", "@data", *rows]))
    assert values(table) == {"note": ["it's 5%, or so", 'Öl {b}, "c"', r"a\n"], "n": [1, 2, 3]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WEKA + " / 1,2", "ARFF, but line 11"),
        (WEKA + " / 1,2,'a", "ARFF, but line 11"),
        (WEKA + " / {3 1}", "ARFF, but line 11"),
        ("@relation a / @attribute x / @data", "ARFF, but line 2"),
        ("@relation a / @data", "ARFF"),
        pytest.param(WEKA + " / 1,2," + "a" * 100_000, "line 11 is over 100,000 characters", id="a long line"),
        ("+1 1:2.5 2:1.5 / -1 1:0.5 2:1", "LIBSVM"),
        ("3 qid:1 7:1 / 2 qid:1 9:1", "LIBSVM"),
        ("# two rows / 1 3:2.5 / 2 4:1.5", "LIBSVM"),
    ],
)
def test_other_formats_are_refused_by_name(text, cause):
    with pytest.raises(RefusalError, match=cause):
        read(lines(text))


def merged(rows, *ranges):
    book, content = openpyxl.load_workbook(io.BytesIO(workbook(data=rows))), io.BytesIO()
    for cells in ranges:
        book.active.merge_cells(cells)
    book.save(content)
    return content.getvalue()


def test_a_merged_cell_stands_for_all_that_it_covers():
    rows = [["Plots"], ["kind", "Size"], [None, "len", "wid"], ["a", 1, 2], [None, 3, 4], ["b", 5, 6]]
    table = read(merged(rows, "A1:C1", "A2:A3", "B2:C2", "A4:A5"))
    assert values(table) == {"kind": ["a", "a", "b"], "len": [1, 3, 5], "wid": [2, 4, 6]}
    assert list(values(read(merged([["kind", "Size"], ["a", 1, 2]], "B1:C1")))) == ["kind", "Size", "Size (2)"]
    table = read(merged([["Petal", None, "Sepal"], ["len", "wid", "len", "wid"], [1, 2, 3, 4]], "A1:B1", "C1:D1"))
    assert list(values(table)) == ["Petal len", "Petal wid", "Sepal len", "Sepal wid"]


def test_a_merged_cell_cannot_stand_for_a_huge_text():
    content = workbook(data=[["a" * 30_000, 1], *[[None, 2]] * 1000])
    merge = '</sheetData><mergeCells><mergeCell ref="A1:A1048576"/></mergeCells>'
    with pytest.raises(TooLargeError, match="text is too large"):
        read(edited(content, SHEET, "</sheetData>", merge))


@pytest.mark.parametrize("first", [[], [["Read me"], ["Made by", "us"]]])
def test_a_table_of_words_is_found_behind_the_first_sheet(first):
    table = read(workbook(notes=first, data=[["sky", "play"], ["sun", "no"], ["rain", "yes"]]))
    assert (table.sheets, table.sheet, table.rows) == (["notes", "data"], "data", 2)


def test_formulas_with_no_saved_value_are_told_of():
    assert "2 formulas with no saved" in read(workbook(data=[["a", "b", "c"], [1, 2, "=A2"], [3, 4, "=A3"]])).notes[0]
    with pytest.raises(RefusalError, match=r"not two columns.*1 formula with no saved value"):
        read(workbook(data=[["a", "b"], [1, "=A2"]]))


@pytest.mark.parametrize(
    ("text", "task", "label"),
    [
        ("x,y,class,test,predicted: Tree / 1,2,A,false,2.5 / 3,4,A,true,2.5", "regression", None),
        ("x,y,class,test / 1,2,A,false / 3,4,A,true", "regression", None),
        ("x,y,class,test,predicted: Tree / 1,2,A,false,2.5 / 3,4,B,true,2.5", "regression", "class"),
        ("x,y,class,test,predicted: Tree / 1,2,A,false,2.0 / 3,4,A,true,4.0", "regression", None),
        ("x,y,class,test,predicted: K-Means / 1,2,A,false,1 / 3,4,A,true,2", None, None),
        ("x,y,class,test,predicted: Tree / 1,2,0.5,false,0.5 / 3,4,1.5,true,0.5", None, "class"),
    ],
)
def test_our_own_export_tells_of_regression(text, task, label):
    table = read(lines(text))
    assert (table.task, guessed(table)) == (task, ("x", "y", label, "test"))


def test_a_person_points_at_the_header_and_says_which_lines_are_data():
    text = lines("len,wid / short,long /  / 1,2 / 3,4 / 5,6 / Total,12")
    table = read(text)
    assert (table.header_line, values(table)) == (2, {"short": [1, 3, 5], "long": [2, 4, 6]})
    table = read(text, header_line=1, skip=[5], keep=[7])
    assert (table.header_line, values(table)) == (1, {"len": [1, 5, None], "wid": [2, 6, 12]})
    assert [(line.line, line.row) for line in table.lines] == [(1, None), (2, None), (4, 0), (5, None), (6, 1), (7, 2)]
    assert table.lines[3].text == "3,4"
    with pytest.raises(RefusalError, match="header_line: line 3"):
        read(text, header_line=3)
    assert values(read(lines("len / 1,2,3 / 4,5,6"), header_line=1)) == {
        "len": [1, 4],
        "column 2": [2, 5],
        "column 3": [3, 6],
    }


def test_a_comment_that_is_pointed_at_may_have_spaces_between_its_names():
    assert values(read(lines("# len wid / 1,2 / 3,4"), header_line=1)) == {"len": [1, 3], "wid": [2, 4]}


def test_keeping_a_line_that_does_not_fit_is_warned_of():
    table = read(lines("len,wid / 1,2 / 3,5,4 / 6,7"), keep=[3])
    assert values(table) == {"len": [1, 3, 6], "wid": [2, 5, 7]}
    assert table.notes == ["Line 3 has 3 cells, not 2, so its values may be in the wrong columns."]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("len,Patient ID,wid / 1,8423,2 / 3,517,4 / 5,90,6", ["Patient ID"]),
        (",len,wid / 9,1,2 / 3,3,4 / 4,5,6", ["column 1"]),
        ("Tid,len,wid / 1,1,2 / 2,3,4 / 3,5,6", ["Tid"]),
        ("NO,CO,site id / 1.5,2,7 / 3.5,4,7 / 5.5,6,8", []),
        ("day,len,wid / 1,1,2 / 2,3,4 / 3,5,6", []),
    ],
)
def test_ids_are_told_from_measurements(text, ids):
    assert [column.name for column in read(lines(text)).columns if column.is_id] == ids

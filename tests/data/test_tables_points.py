"""Chosen columns become points."""

import pytest

from boundarylab.data.tables.points import Selection, make_points
from boundarylab.limits import MAX_NAME_LENGTH, MAX_POINTS, RefusalError


def column(name, values):
    kind = "text" if any(isinstance(value, str) for value in values) else "number"
    return {"name": name, "kind": kind, "values": list(values)}


def points(sample=False, seed=0, **columns):
    rows = range(len(next(iter(columns.values()))))
    chosen = {name: column(name, values) for name, values in ({"x": rows, "y": rows} | columns).items()}
    return make_points(Selection(**chosen, sample=sample, seed=seed))


def test_only_rows_without_a_place_are_left_out_and_they_are_counted():
    result = points(x=[1, None, 4, 1e31, 6], y=[2, 3, 5, 0, None], label=["NA", "EU", "EU", "AS", "AF"])
    assert (result.points.x, result.points.y, result.points.label) == ([1, 4], [2, 5], ["NA", "EU"])
    assert (result.rows, result.classes) == ([0, 2], ["EU", "NA"])
    assert result.notes == [
        "Left out 2 of 5 rows with no value for “x” or “y”.",
        "Left out 1 of 5 rows with a value beyond ±1e+30 for “x” or “y”.",
    ]


def test_no_class_column_gives_no_labels():
    result = points(x=[1, 2])
    assert (result.points.label, result.points.test, result.classes, result.notes) == (None, None, [], [])


def test_a_text_axis_has_named_ticks():
    result = points(x=["Sun", "Thur", None, "Fri", "Sun"])
    assert (result.axes["x"].ticks, result.axes["y"].ticks) == (("Thur", "Fri", "Sun"), None)
    assert (result.points.x, result.points.y) == ([2, 0, 1, 2], [0, 1, 3, 4])


def test_a_text_column_keeps_the_order_it_is_given_and_other_values_follow():
    size = column("size", ["big", "tiny", "odd", "big"]) | {"order": ["tiny", "gone", "big"]}
    result = make_points(Selection(x=size, y=column("y", range(4)), label=size))
    assert list(result.axes["x"].ticks) == result.classes == ["tiny", "big", "odd"]
    assert result.points.x == [1, 0, 2, 1]


def test_dates_are_a_time_axis_and_name_their_classes():
    day = {"name": "day", "kind": "time", "values": [19752.5, 0, -1]}
    result = make_points(Selection(x=day, y=column("y", range(3)), label=day))
    assert (result.axes["x"].time, result.axes["y"].time, result.points.x) == (True, False, [19752.5, 0, -1])
    assert result.classes == ["1969-12-31", "1970-01-01", "2024-01-30 12:00"]


@pytest.mark.parametrize(
    ("label", "classes"),
    [
        ([10.0, 2.0, -1.0, 0.5, -0.0, 0.0], ["-1", "0", "0.5", "2", "10"]),
        (["b", "a10", "A2", "Émile", "z"], ["A2", "a10", "b", "Émile", "z"]),
        (["1.0", "1", "01"], ["01", "1", "1.0"]),
    ],
)
def test_classes_are_tidy_and_in_natural_order(label, classes):
    result = points(label=label)
    assert result.classes == classes
    assert set(result.points.label) == set(classes)


def test_long_class_names_are_cut_and_stay_apart():
    result = points(label=["a" * 300 + "1", "a" * 300 + "2"])
    assert len(set(result.points.label)) == 2
    assert max(map(len, result.classes)) == MAX_NAME_LENGTH


def test_rows_without_a_class_form_their_own():
    result = points(label=["b", None, "a"])
    assert (result.points.label, result.classes) == (["b", "(no class)", "a"], ["a", "b", "(no class)"])
    assert "1 row with no value for “label”" in result.notes[0]


def test_rows_without_a_class_are_counted_when_no_class_is_free():
    result = points(label=[None, *range(10)])
    assert result.points.x == list(range(1, 11))
    assert result.notes[0].startswith("Left out 1 row with no value")


@pytest.mark.parametrize("test", [["TRUE", "false", None], [1, 0, 0], ["test", "train", "train"]])
def test_the_split(test):
    assert points(test=test).points.test == [True, False, False]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"label": [n / 7 for n in range(94)]}, r"^label: .*94 different values.*limit is 10 classes.*regression"),
        ({"y": [f"name {n}" for n in range(31)]}, r"^y: .*31 different values.*at most 30"),
        ({"x": range(MAX_POINTS + 1)}, r"^sample: there are 20,001 rows"),
        ({"x": [1, None], "y": [None, 2]}, "no row has both"),
        ({"x": [1, 2], "label": ["a"]}, "^label: it has 1 value, and x has 2"),
        ({"test": ["true", "maybe"]}, "^test: .*“maybe”"),
    ],
)
def test_refuses_with_a_cause(columns, message):
    with pytest.raises(RefusalError, match=message):
        points(**columns)


def test_the_limit_counts_only_rows_that_become_points():
    assert len(points(x=[None, *range(MAX_POINTS)]).points.x) == MAX_POINTS


def test_a_sample_is_seeded_and_keeps_rows_whole():
    label = [row % 3 for row in range(30_000)]
    first, again, other = (points(label=label, sample=True, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.points.x != other.points.x
    assert len(set(first.points.x)) == MAX_POINTS
    assert first.points.y == first.points.x
    assert first.points.label == [str(int(x) % 3) for x in first.points.x]
    assert first.notes == ["Took a random sample of 20,000 of 30,000 rows, with seed 1."]

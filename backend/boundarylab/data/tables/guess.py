"""A first choice of x, y, class and test columns, for the person to accept or change."""

import re

import numpy as np

from boundarylab.data.tables.model import Column, Guess
from boundarylab.data.tables.points import TEST_FLAGS
from boundarylab.data.tables.words import spell
from boundarylab.limits import MAX_CLASSES

_ID = re.compile(r"(?i:(.*[ _.-])?id|index|idx|row ?(names?|number)?|no\.?|nr\.?|#|unnamed: 0)|.*[a-z]I[dD]")
_CLASS = re.compile(r"(?i)class(es)?|labels?|target|species|category|group|cluster|outcome|type|variety|diagnosis")
_TEST = re.compile(r"(?i)(is[ _]?)?test|split|set")
_AXIS_NAMES = (("x", "y"), ("x1", "x2"), ("longitude", "latitude"), ("lon", "lat"), ("lng", "lat"))

Columns = dict[int, Column]


def guess_columns(columns: list[Column], is_own_export: bool) -> Guess:
    free = dict(enumerate(columns))
    test = next((place for place, column in free.items() if _marks_test_rows(column)), None)
    if is_own_export and len(columns) > 2:
        return Guess(0, 1, 2 if columns[2].name.startswith("class") else None, test)
    free = _without(free, test)
    if axes := _named_axes(free):
        return Guess(*axes, _label(_without(free, *axes), spare=True), test)
    useful = {place: column for place, column in free.items() if not _is_id(column, place)}
    if sum(column.kind == "number" for column in useful.values()) >= 2:
        free = useful
    label = _label(free, spare=False)
    x, y = _best_axes(_without(free, label))
    return Guess(x, y, label, test)


def _without(columns: Columns, *places: int | None) -> Columns:
    return {place: column for place, column in columns.items() if place not in places}


def _marks_test_rows(column: Column) -> bool:
    if column.distinct > 2 or column.missing or not _TEST.fullmatch(re.sub(r" \(\d+\)$", "", column.name)):
        return False
    flags = {spell(value if isinstance(value, str) else float(value or 0)).lower() for value in set(column.values)}
    # A `test` of 0 and 1, or yes and no, is as likely to be a medical result.
    return flags <= {"true", "false", "train", "test"} or (column.name.startswith("is") and flags <= set(TEST_FLAGS))


def _named_axes(columns: Columns) -> tuple[int, int] | None:
    places = {column.name.lower(): place for place, column in columns.items() if column.kind == "number"}
    return next(((places[x], places[y]) for x, y in _AXIS_NAMES if x in places and y in places), None)


def _is_id(column: Column, place: int) -> bool:
    if _ID.fullmatch(column.name):
        return True
    values = column.values
    if place > 0 or not isinstance(values, np.ndarray) or len(values) < 3:
        return False
    return values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))


def _label(columns: Columns, spare: bool) -> int | None:
    """The likeliest class column. Unless all these columns are `spare`, two must be left over for the axes."""
    axes = {place for place, column in columns.items() if column.can_be_axis}
    usable = {
        place: column
        for place, column in columns.items()
        if column.can_be_class and (spare or len(axes - {place}) >= 2)
    }
    named = [place for place, column in usable.items() if _CLASS.fullmatch(column.name)]
    words = [place for place, column in usable.items() if column.kind == "text"]
    repeating = [place for place in words if 1 < usable[place].distinct < len(usable[place].values)]
    # By custom a class written as a number comes last.
    coded = [place for place, column in usable.items() if place == max(columns) and _holds_codes(column)]
    last = [place for place in words if place == max(columns)]
    return next(iter(named + repeating + coded + last), None)


def _holds_codes(column: Column) -> bool:
    values = column.values
    if not isinstance(values, np.ndarray) or not 1 < column.distinct < len(values):
        return False
    return np.array_equal(values, np.round(values), equal_nan=True)


def _best_axes(columns: Columns) -> tuple[int | None, int | None]:
    """Measurements make a better picture than counts or words, and full columns a better one than sparse ones."""

    def drawbacks(place: int) -> tuple[bool, ...]:
        column = columns[place]
        rows = len(column.values)
        is_coarse = column.distinct <= MAX_CLASSES and 2 * column.distinct <= rows
        return column.kind == "text", column.distinct == 1, 2 * column.missing > rows, is_coarse

    best = sorted(sorted((place for place in columns if columns[place].can_be_axis), key=drawbacks)[:2])
    return (best[0] if best else None), (best[1] if best[1:] else None)

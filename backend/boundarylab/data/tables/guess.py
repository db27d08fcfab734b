"""A first choice of x, y, class and test columns, for the person to accept or change."""

import re
from dataclasses import replace

import numpy as np

from boundarylab.catalog.problem import Task
from boundarylab.data.tables.body import Body
from boundarylab.data.tables.cells import is_number
from boundarylab.data.tables.model import Column, Guess
from boundarylab.data.tables.points import TEST_FLAGS
from boundarylab.data.tables.words import filled, places_on_scale
from boundarylab.limits import MAX_CLASSES

_ID = re.compile(r"(?i:(.*[ _.-]|[prt])?id|index|idx|row ?(names?|number)?|no\.?|nr\.?|#|unnamed: 0)|.*[a-z]I[dD]")
_OUTCOME = re.compile(r"(?i)(class(es)?|labels?|target|outcome)([ _.-]?(label|name|id))?|species|diagnosis|survived")
_GROUPING = re.compile(r"(?i)category|group|cluster|type|variety")
_TEST = re.compile(r"(?i)((is[ _]?)?test|split|set)( \(\d+\))?")
_AXIS_NAMES = (("x", "y"), ("x1", "x2"), ("longitude", "latitude"), ("lon", "lat"), ("lng", "lat"))

Columns = dict[int, Column]


def with_ids_marked(columns: list[Column], first_is_unnamed: bool) -> list[Column]:
    """An id tells the rows apart and measures nothing. R and pandas write theirs first, and give it no name."""

    def is_id(place: int, column: Column) -> bool:
        rows = len(column.values)
        if place == 0 and first_is_unnamed:
            return column.kind != "time" and column.distinct == rows and len(columns) > 2
        return _has_id_name(column) and column.distinct > 0.9 * rows and (column.kind == "text" or _is_whole(column))

    return [replace(column, is_id=is_id(place, column)) for place, column in enumerate(columns)]


def guess_columns(columns: list[Column], outcome: str | None) -> Guess:
    test = next((place for place, column in enumerate(columns) if _marks_test_rows(column)), None)
    free = _without(dict(enumerate(columns)), test)
    numbers = {column.name.lower(): place for place, column in free.items() if column.kind == "number"}
    for x, y in ((numbers[x], numbers[y]) for x, y in _AXIS_NAMES if x in numbers and y in numbers):
        return Guess(x, y, _label(_without(free, x, y), outcome, spare=True), test)
    if columns[0].is_id and not _has_id_name(columns[0]) and len(free) > 2:
        free = _without(free, 0)  # Row names are no axis, even if only words are left.
    useful = {place: column for place, column in free.items() if not _may_be_id(column, place)}
    # Hours 1, 2, 3 are a measurement if, without them, the class would have to be an axis.
    is_needed = len(free) == 3 and set(columns[-1].values) == {0, 1} and not any(map(_has_id_name, columns))
    if sum(column.kind != "text" for column in useful.values()) >= 2 and not is_needed:
        free = useful
    label = _label(free, outcome, spare=False)
    usable = [place for place, column in free.items() if column.can_be_axis and place != label]
    best = sorted(usable, key=lambda place: _drawbacks(free[place], label is not None))[:2]
    axes = [*sorted(best, key=lambda place: (free[place].kind != "time", place)), None, None]
    return Guess(axes[0], axes[1], label, test)


def guess_own_export(columns: list[Column], body: Body) -> tuple[Guess, Task | None]:
    """Points drawn for regression all have one class, and its predictions, unlike clusters, have a decimal point."""
    places = {column.name.split(" ")[0]: place for place, column in enumerate(columns) if place > 1}
    label = places.get("class") if "class" in places and columns[places["class"]].distinct > 1 else None
    predictions = filled(body.cells[0, 4:])
    quantities = {cell for cell in predictions if "." in cell and is_number(cell)} - set(filled(body.cells[:, 2]))
    regresses = bool(quantities) if predictions else label is None
    return Guess(0, 1, label, places.get("test")), "regression" if regresses else None


def _without(columns: Columns, *places: int | None) -> Columns:
    return {place: column for place, column in columns.items() if place not in places}


def _is_whole(column: Column) -> bool:
    return column.kind == "number" and not (np.asarray(column.values) % 1 > 0).any()


def _names_rows(column: Column) -> bool:
    is_unique = column.kind == "text" and column.distinct == len(column.values) > 2
    return is_unique and not places_on_scale(column.order or ())


def _marks_test_rows(column: Column) -> bool:
    if column.distinct > 2 or column.missing or not _TEST.fullmatch(column.name):
        return False
    flags = {flag.lower() for flag in column.order or filled(np.unique(np.asarray(column.values)).tolist())}
    # A `test` of 0 and 1, or yes and no, is as likely to be a medical result.
    return flags <= {"true", "false", "train", "test"} or (column.name.startswith("is") and flags <= set(TEST_FLAGS))


def _has_id_name(column: Column) -> bool:
    return bool(_ID.fullmatch(column.name) and not _OUTCOME.fullmatch(column.name))


def _may_be_id(column: Column, place: int) -> bool:
    values = np.asarray(column.values if place == 0 and column.kind == "number" else [])
    counts_up = len(values) > 2 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    return counts_up or _has_id_name(column)


def _label(columns: Columns, outcome: str | None, spare: bool) -> int | None:
    """The likeliest class column. Unless all these columns are `spare`, two must be left over for the axes."""
    axes = {place for place, column in columns.items() if column.can_be_axis and not _names_rows(column)}

    def merits(place: int) -> list[bool]:
        """By custom the outcome comes last, and only there is a number taken for a class."""
        column, is_last = columns[place], place == max(columns)
        repeats, is_text = 1 < column.distinct < len(column.values), column.kind == "text"
        is_coded = is_last and repeats and _is_whole(column) and column.distinct <= max(3, len(column.values) / 2)
        named = [bool(name.fullmatch(column.name)) for name in (_OUTCOME, _GROUPING)]
        is_last_of_few = is_last and repeats and (is_text or (is_coded and column.distinct == 2))
        is_last_word = is_last and is_text and place > 0
        return [column.name == outcome, *named, is_last_of_few, is_text and repeats, is_coded, is_last_word]

    usable = [place for place in columns if columns[place].can_be_class and (spare or len(axes - {place}) >= 2)]
    return max((place for place in usable if any(merits(place))), key=merits, default=None)


def _drawbacks(column: Column, classifies: bool) -> tuple[bool, ...]:
    """Clean measurements make a better picture than counts or words, and full columns a better one than sparse ones."""
    rows, is_text = len(column.values), column.kind == "text"
    is_coarse = column.distinct <= MAX_CLASSES and 2 * column.distinct <= rows
    is_sparse, is_aside = 2 * column.missing > rows, classifies and column.kind == "time"
    is_constant = column.distinct == 1
    is_filler = is_text and is_constant
    return is_filler, _names_rows(column), is_text, is_constant, is_sparse, is_aside, is_coarse, column.unread > 0

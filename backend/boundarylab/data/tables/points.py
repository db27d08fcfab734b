"""The columns that a person chose become points."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from boundarylab.algorithms.run import Clock
from boundarylab.catalog.problem import Axis
from boundarylab.catalog.words import count, date
from boundarylab.data.tables.model import MAX_LINES, MAX_ROWS, MAX_TICKS, Cell, Kind
from boundarylab.data.tables.words import natural_order, quote, shorten, spell, unique_names
from boundarylab.limits import MAX_CLASSES, MAX_COORDINATE, MAX_NAME_LENGTH, MAX_POINTS, RefusalError, TooLargeError

NO_CLASS = "(no class)"
TEST_FLAGS = dict.fromkeys(["true", "yes", "1", "test"], True) | dict.fromkeys(["false", "no", "0", "train"], False)

Rows = NDArray[np.intp]
Names = dict[Cell | None, str]
Filled = Annotated[str, Field(min_length=1)]  # a missing value is null, never ""


class ChosenColumn(BaseModel):
    """A column as the import gave it. Its other fields may be sent along, and are ignored."""

    model_config = ConfigDict(allow_inf_nan=False)

    name: Filled
    kind: Kind
    values: list[float | Filled | None] = Field(fail_fast=True)
    order: list[str] | None = Field(None, max_length=MAX_TICKS, description="Of a text column's values.")


class Selection(BaseModel):
    model_config = ConfigDict(extra="forbid")

    x: ChosenColumn
    y: ChosenColumn
    label: ChosenColumn | None = None
    test: ChosenColumn | None = None
    sample: bool = Field(False, description=f"Above {MAX_POINTS:,} rows, take that many at random.")
    seed: int = Field(0, ge=0)


@dataclass(frozen=True)
class ImportedPoints:
    x: list[float]
    y: list[float]
    label: list[str] | None
    test: list[bool] | None


@dataclass(frozen=True)
class Imported:
    points: ImportedPoints
    rows: list[int]
    classes: list[str]
    axes: dict[str, Axis]
    notes: list[str]
    sampled: bool


def make_points(chosen: Selection, clock: Clock | None = None) -> Imported:
    checkpoint = (clock or Clock()).checkpoint
    checkpoint()
    _check_lengths(chosen)
    notes: list[str] = []
    (x, x_axis), (y, y_axis) = positions(chosen.x, "x"), positions(chosen.y, "y")
    checkpoint()
    rows = _placeable_rows(x, y, f"{quote(x_axis.name)} or {quote(y_axis.name)}", notes)
    names, rows = _classes(chosen.label, rows, notes) if chosen.label else ({}, rows)
    checkpoint()
    if sampled := len(rows) > MAX_POINTS:
        rows = _sample(rows, chosen, notes)
    labels = [names[chosen.label.values[row]] for row in rows] if chosen.label else None
    test = [_is_test(chosen.test, row) for row in rows] if chosen.test else None
    present = set(labels or ())
    notes += [f"The sample has no row of the class {quote(name)}." for name in names.values() if name not in present]
    classes = [name for name in names.values() if name in present]
    points = ImportedPoints(x[rows].tolist(), y[rows].tolist(), labels, test)
    return Imported(points, rows.tolist(), classes, {"x": x_axis, "y": y_axis}, notes, sampled)


def _check_lengths(chosen: Selection) -> None:
    rows = len(chosen.x.values)
    if rows > MAX_ROWS:
        raise TooLargeError("x", f"it has {rows:,} rows, and the limit is {MAX_LINES:,}.")
    for field, column in (("y", chosen.y), ("label", chosen.label), ("test", chosen.test)):
        if column and len(column.values) != rows:
            raise RefusalError(field, f"it has {count(len(column.values), 'value')}, and x has {rows:,}.")


def _names(column: ChosenColumn, values: set[Cell]) -> Names:
    """A name for each value: first those in the column's own order, then the rest in natural order."""
    told = {
        value: date(value) if column.kind == "time" and isinstance(value, float) else spell(value) for value in values
    }
    order = [*(column.order or ()), *natural_order(told.values())]
    ordered = sorted(values, key=lambda value: (order.index(told[value]), isinstance(value, str)))
    return dict(zip(ordered, unique_names([told[value] for value in ordered]), strict=True))


def positions(column: ChosenColumn, field: str = "x") -> tuple[NDArray[np.float64], Axis]:
    """Each row's position along the axis, NaN where it has none; and that axis."""
    name = shorten(column.name, MAX_NAME_LENGTH)
    if column.kind != "text":
        if str in set(map(type, column.values)):
            raise RefusalError(field, f"{quote(name)} is said to hold numbers, but it holds text.")
        return np.array(column.values, dtype=np.float64), Axis(name, time=column.kind == "time")
    values = {value for value in column.values if value is not None}
    if len(values) > MAX_TICKS:
        cause = f"{quote(name)} is text with {len(values):,} different values, and an axis can name at most {MAX_TICKS}"
        raise RefusalError(field, f"{cause}. Choose a column of numbers.")
    names = _names(column, values)
    position = {value: place for place, value in enumerate(names)}
    return np.array(list(map(position.get, column.values)), dtype=np.float64), Axis(name, tuple(names.values()))


def _placeable_rows(x: NDArray[np.float64], y: NDArray[np.float64], names: str, notes: list[str]) -> Rows:
    missing = np.isnan(x) | np.isnan(y)
    too_far = ~missing & ((np.abs(x) > MAX_COORDINATE) | (np.abs(y) > MAX_COORDINATE))
    for left_out, reason in ((missing, "no value"), (too_far, f"a value beyond ±{MAX_COORDINATE:g}")):
        if left_out.any():
            notes.append(f"Left out {int(left_out.sum()):,} of {count(len(x), 'row')} with {reason} for {names}.")
    if (missing | too_far).all():
        raise RefusalError("x", " ".join(["no row has both an x and a y.", *notes]))
    return np.flatnonzero(~missing & ~too_far)


def _classes(column: ChosenColumn, rows: Rows, notes: list[str]) -> tuple[Names, Rows]:
    """Each value's class, and the rows to keep. Rows with no class form one of their own while there is room."""
    values = [column.values[row] for row in rows]
    distinct = {value for value in values if value is not None}
    if len(distinct) > MAX_CLASSES:
        cause = f"{quote(column.name)} has {len(distinct):,} different values, and the limit is {MAX_CLASSES} classes"
        raise RefusalError("label", f"{cause}. To predict a quantity, put it on the y axis and use regression.")
    names = _names(column, distinct)
    if None not in values:
        return names, rows
    what = f"{count(values.count(None), 'row')} with no value for {quote(column.name)}"
    if len(names) == MAX_CLASSES:
        notes.append(f"Left out {what}: all {MAX_CLASSES} classes are taken.")
        return names, rows[[value is not None for value in values]]
    name = unique_names([*names.values(), NO_CLASS])[-1]
    notes.append(f"Put {what} in the class {quote(name)}.")
    return names | {None: name}, rows


def _sample(rows: Rows, chosen: Selection, notes: list[str]) -> Rows:
    if not chosen.sample:
        cause = f"there are {len(rows):,} rows, and the limit is {MAX_POINTS:,} points. A random sample would fit."
        raise RefusalError("sample", cause)
    notes.append(f"Took a random sample of {MAX_POINTS:,} of {len(rows):,} rows, with seed {chosen.seed}.")
    return np.sort(np.random.default_rng(chosen.seed).choice(rows, MAX_POINTS, replace=False))


def _is_test(column: ChosenColumn, row: int) -> bool:
    flag = spell(column.values[row] or 0.0).lower()
    if flag not in TEST_FLAGS:
        cause = f"{quote(column.name)} holds {quote(flag)}. Use true and false, 1 and 0, or test and train."
        raise RefusalError("test", cause)
    return TEST_FLAGS[flag]

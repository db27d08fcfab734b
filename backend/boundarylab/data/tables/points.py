"""The columns that a person chose become points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from boundarylab.algorithms.run import Clock
from boundarylab.catalog.words import count
from boundarylab.data.tables.model import MAX_LINES, MAX_ROWS, MAX_TICKS, Cell, Kind
from boundarylab.data.tables.words import natural_order, quote, shorten, spell, unique_names
from boundarylab.limits import MAX_CLASSES, MAX_COORDINATE, MAX_NAME_LENGTH, MAX_POINTS, RefusalError, TooLargeError

NO_CLASS = "(no class)"
TEST_FLAGS = {
    "true": True, "yes": True, "1": True, "test": True,
    "false": False, "no": False, "0": False, "train": False,
}  # fmt: skip

Rows = NDArray[np.intp]
Filled = Annotated[str, Field(min_length=1)]  # a missing value is null, never ""


class ChosenColumn(BaseModel):
    """A column as the import gave it. Its other fields may be sent along, and are ignored."""

    model_config = ConfigDict(allow_inf_nan=False)

    name: Filled
    kind: Kind
    values: list[float | Filled | None] = Field(fail_fast=True)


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
class NamedAxis:
    name: str
    ticks: list[str] | None


@dataclass(frozen=True)
class NamedAxes:
    x: NamedAxis
    y: NamedAxis


@dataclass(frozen=True)
class Imported:
    points: ImportedPoints
    classes: list[str]
    axes: NamedAxes
    notes: list[str]
    sampled: bool


def make_points(chosen: Selection, clock: Clock | None = None) -> Imported:
    checkpoint = (clock or Clock()).checkpoint
    checkpoint()
    _check_lengths(chosen)
    notes: list[str] = []
    (x, x_axis), (y, y_axis) = _axis("x", chosen.x), _axis("y", chosen.y)
    checkpoint()
    rows = _placeable_rows(chosen, x, y, notes)
    names: dict[Cell | None, str] = {}
    if chosen.label:
        names, rows = _classes(chosen.label, rows, notes)
    checkpoint()
    sampled = len(rows) > MAX_POINTS
    rows = _within_limit(rows, chosen, notes)
    labels = [names[value] for value in _pick(chosen.label, rows)] if chosen.label else None
    test = _test_flags(chosen.test, rows) if chosen.test else None
    present = set(labels or ())
    notes += [f"The sample has no row of the class {quote(name)}." for name in names.values() if name not in present]
    classes = [name for name in names.values() if name in present]
    points = ImportedPoints(x[rows].tolist(), y[rows].tolist(), labels, test)
    return Imported(points, classes, NamedAxes(x_axis, y_axis), notes, sampled)


def _check_lengths(chosen: Selection) -> None:
    rows = len(chosen.x.values)
    if rows > MAX_ROWS:
        raise TooLargeError("x", f"it has {rows:,} rows, and the limit is {MAX_LINES:,}.")
    for field, column in (("y", chosen.y), ("label", chosen.label), ("test", chosen.test)):
        if column and len(column.values) != rows:
            raise RefusalError(field, f"it has {count(len(column.values), 'value')}, and x has {rows:,}.")


def _pick(column: ChosenColumn, rows: Rows) -> list[Cell | None]:
    return [column.values[row] for row in rows]


def _distinct(values: Sequence[Cell | None]) -> set[Cell]:
    return {value for value in set(values) if value is not None}


def _names(values: set[Cell]) -> dict[Cell | None, str]:
    """A name for each value, in natural order."""
    place = {text: place for place, text in enumerate(natural_order(map(spell, values)))}
    ordered = sorted(values, key=lambda value: (place[spell(value)], isinstance(value, str)))
    return dict(zip(ordered, unique_names([spell(value) for value in ordered]), strict=True))


def _axis(field: str, column: ChosenColumn) -> tuple[NDArray[np.float64], NamedAxis]:
    """Each row's position along the axis, NaN where it has none."""
    name = shorten(column.name, MAX_NAME_LENGTH)
    if column.kind == "number":
        if str in set(map(type, column.values)):
            raise RefusalError(field, f"{quote(name)} is said to hold numbers, but it holds text.")
        return np.array(column.values, dtype=np.float64), NamedAxis(name, None)
    values = _distinct(column.values)
    if len(values) > MAX_TICKS:
        raise RefusalError(
            field,
            f"{quote(name)} is text with {len(values):,} different values, and an axis can name at most {MAX_TICKS}. "
            "Choose a column of numbers.",
        )
    names = _names(values)
    position = {value: place for place, value in enumerate(names)}
    positions = np.array([position.get(value) for value in column.values], dtype=np.float64)
    return positions, NamedAxis(name, list(names.values()))


def _placeable_rows(chosen: Selection, x: NDArray[np.float64], y: NDArray[np.float64], notes: list[str]) -> Rows:
    names = f"{quote(chosen.x.name)} or {quote(chosen.y.name)}"
    missing = np.isnan(x) | np.isnan(y)
    too_far = ~missing & ((np.abs(x) > MAX_COORDINATE) | (np.abs(y) > MAX_COORDINATE))
    for left_out, reason in ((missing, "no value"), (too_far, f"a value beyond ±{MAX_COORDINATE:g}")):
        if left_out.any():
            notes.append(f"Left out {int(left_out.sum()):,} of {count(len(x), 'row')} with {reason} for {names}.")
    rows = np.flatnonzero(~missing & ~too_far)
    if not len(rows):
        raise RefusalError("x", " ".join(["no row has both an x and a y.", *notes]))
    return rows


def _classes(column: ChosenColumn, rows: Rows, notes: list[str]) -> tuple[dict[Cell | None, str], Rows]:
    """Each value's class, and the rows to keep. Rows with no class form one of their own while there is room."""
    values = _pick(column, rows)
    distinct = _distinct(values)
    if len(distinct) > MAX_CLASSES:
        raise RefusalError(
            "label",
            f"{quote(column.name)} has {len(distinct):,} different values, and the limit is {MAX_CLASSES} classes. "
            "To predict a quantity, put it on the y axis and use regression.",
        )
    names = _names(distinct)
    unlabelled = np.array([value not in names for value in values])
    if not unlabelled.any():
        return names, rows
    what = f"{count(int(unlabelled.sum()), 'row')} with no value for {quote(column.name)}"
    if len(names) == MAX_CLASSES:
        notes.append(f"Left out {what}: all {MAX_CLASSES} classes are taken.")
        return names, rows[~unlabelled]
    name = unique_names([*names.values(), NO_CLASS])[-1]
    notes.append(f"Put {what} in the class {quote(name)}.")
    return names | {None: name}, rows


def _within_limit(rows: Rows, chosen: Selection, notes: list[str]) -> Rows:
    if len(rows) <= MAX_POINTS:
        return rows
    if not chosen.sample:
        raise RefusalError(
            "sample",
            f"there are {len(rows):,} rows, and the limit is {MAX_POINTS:,} points. A random sample would fit.",
        )
    notes.append(f"Took a random sample of {MAX_POINTS:,} of {len(rows):,} rows, with seed {chosen.seed}.")
    return np.sort(np.random.default_rng(chosen.seed).choice(rows, MAX_POINTS, replace=False))


def _test_flags(column: ChosenColumn, rows: Rows) -> list[bool]:
    flags = ["false" if value is None else spell(value).lower() for value in _pick(column, rows)]
    for flag in flags:
        if flag not in TEST_FLAGS:
            raise RefusalError(
                "test", f"{quote(column.name)} holds {quote(flag)}. Use true and false, 1 and 0, or test and train."
            )
    return [TEST_FLAGS[flag] for flag in flags]

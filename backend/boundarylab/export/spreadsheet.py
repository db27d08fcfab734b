"""The points and the predictions as CSV, which a spreadsheet opens safely and our importer reads back exactly."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from boundarylab.catalog.model import Answers
from boundarylab.catalog.problem import Axis, Points, Problem
from boundarylab.catalog.words import date

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read UTF-8.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_FARTHEST_DAY = 350_000  # The importer knows the years from 1000 to 2999.
_NEEDS_QUOTES = re.compile(r'\A\s|\s\Z|[",;\t\r\n]')
# A spreadsheet makes 123 of 00123, 100000 of 1E5 and a date of 12-3456, and rounds a long row of digits.
_MISREAD_AS_NUMBER = re.compile(r"0\d+|\d{12,}|\d+[Ee]\d+|\d+([-/]\d+){1,2}")


def text_cell(text: str) -> str:
    """Not left to the csv module, which cannot quote one cell for the space that it starts with."""
    guarded = f"'{text}" if text.startswith(_FORMULA_STARTS) else text
    return '"' + guarded.replace('"', '""') + '"' if _NEEDS_QUOTES.search(guarded) else guarded


def _named(names: Sequence[str], places: Answers) -> list[str]:
    cells = [text_cell(name) for name in names]
    return [cells[int(place)] for place in places.tolist()]


def _coordinates(axis: Axis, values: Answers) -> list[str]:
    are_dates = axis.time and np.abs(values).max(initial=0) < _FARTHEST_DAY
    return list(map(date if are_dates else repr, values.tolist()))


def on_ticks(points: Points, axis: int) -> bool:
    """Whether the axis has named ticks, and every point lies on one."""
    ticks = points.axes[axis].ticks
    return ticks is not None and bool(np.isin(points.xy[:, axis], np.arange(len(ticks))).all())


def prediction_cells(problem: Problem, answers: Answers) -> list[str]:
    if problem.task == "regression":
        return [repr(answer) for answer in answers.tolist()]
    return _named(problem.classes if problem.classifying else ("inlier", "outlier"), answers)


def write_csv(points: Points, predictions: Sequence[tuple[str, list[str]]], named_axes: Collection[int]) -> str:
    """`predictions` are each panel's name and cells. On `named_axes`, a tick's name stands for its position."""
    columns = [
        _named(axis.ticks, values) if axis.ticks and i in named_axes else _coordinates(axis, values)
        for i, (axis, values) in enumerate(zip(points.axes, points.xy.T, strict=True))
    ]
    columns.append([""] * len(points.xy) if points.labels is None else _named(points.names, points.labels))
    columns.append(_named(("false", "true"), points.test))
    columns += [cells for _, cells in predictions]
    header = [*(axis.name for axis in points.axes), "class", "test", *(f"predicted: {name}" for name, _ in predictions)]
    rows = [[text_cell(name) for name in header], *zip(*columns, strict=True)]
    return _file_of(rows)


def write_table(rows: Sequence[Sequence[str | float | None]]) -> str:
    """Any table. Text stays text, even an id such as 00123 or what looks like a formula, and None is an empty cell."""

    def cell(value: str | float | None) -> str:
        if not isinstance(value, str):
            return "" if value is None else repr(value)
        return f"'{value}" if _MISREAD_AS_NUMBER.fullmatch(value) else text_cell(value)

    return _file_of([list(map(cell, row)) for row in rows])


def _file_of(rows: Sequence[Sequence[str]]) -> str:
    return _BYTE_ORDER_MARK + "".join(",".join(row) + "\r\n" for row in rows)

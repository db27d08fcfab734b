"""A person's X and y, as arrays, lists, or pandas or polars frames, checked and turned into points."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats
from boundarylab.catalog.words import count, listed
from boundarylab.limits import MAX_COORDINATE, RefusalError


def column_names(X: Any) -> list[Any] | None:
    """A frame's, or a series' one name."""
    if hasattr(X, "columns"):
        return list(X.columns)
    return [X.name] if getattr(X, "name", None) else None


def numbers(values: Any, name: str) -> Floats:
    """A table of finite numbers. A flat list is one column."""
    try:
        table = np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError):
        raise RefusalError(name, _why_not_numbers(values)) from None
    if table.ndim not in (1, 2):
        raise RefusalError(name, f"This should have a row for each point, but its shape is {table.shape}.")
    table = table[:, None] if table.ndim == 1 else table
    _refuse_rows(np.isnan(table), name, "A value is missing", "Drop or fill such rows first.")
    _refuse_rows(np.abs(table) > MAX_COORDINATE, name, "A value lies beyond ±1e30", "Scale it first.")
    return table


def _why_not_numbers(values: Any) -> str:
    cells = np.array(values, dtype=object)
    if cells.ndim not in (1, 2):
        return f"This should be a list, an array or a data frame, and is a {type(values).__name__}."
    names = column_names(values)
    for (row, column), cell in np.ndenumerate(cells.reshape(len(cells), -1)):
        if np.ndim(cell):
            return "Every row should have the same number of values."
        try:
            float(cell)
        except (TypeError, ValueError):
            where = f"Column {names[column] if names else column!r}"
            if _is_missing(cell):
                return f"{where} has a missing value in row {row}, counting from 0. Drop or fill such rows first."
            return f"{where} should hold only numbers, but row {row}, counting from 0, has {cell!r:.40}."
    return "This should hold only numbers."


def require_columns(table: Floats, wanted: int, names: list[Any] | None, purpose: str) -> None:
    found = table.shape[1]
    if found == wanted:
        return
    cause = f"{purpose} takes {count(wanted, 'column')}, and this has {found}."
    if found > wanted:
        choice = f"X[{names[:wanted]!r}]" if names else f"np.asarray(X)[:, {list(range(wanted))}]"
        cause += f" Choose {'two' if wanted == 2 else 'one'}, such as {choice}."
    elif len(table) == 2:
        cause += " If it is one point, write [[x, y]]."
    raise RefusalError("X", cause)


def labels(y: Any) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """The distinct labels, sorted and in their own type, and each point's place among them."""
    column = np.asarray(y)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        raise RefusalError("y", f"This should have one label for each point, but its shape is {column.shape}.")
    given = np.asarray(y, dtype=object).ravel()  # Beside text, an array would hold NaN and 1 as words.
    missing = [_is_missing(label) for label in given]
    _refuse_rows(np.array(missing, dtype=bool)[:, None], "y", "The label is missing", "Drop or fill such rows first.")
    if len({isinstance(label, str) for label in given}) > 1:
        types = listed(sorted({type(label).__name__ for label in given}))
        raise RefusalError("y", f"The labels should be of one type, but they are {types}.")
    distinct, codes = np.unique(column, return_inverse=True)
    return distinct, codes.astype(np.int64)


def _is_missing(value: Any) -> bool:
    """None, or one of the values that do not equal themselves: NaN, NaT and pandas' NA."""
    same = value == value
    return value is None or not (isinstance(same, bool | np.bool_) and same)


def _refuse_rows(bad_cells: NDArray[np.bool_], name: str, problem: str, advice: str) -> None:
    rows = np.flatnonzero(bad_cells.any(axis=1))
    if len(rows):
        others = f" and {count(len(rows) - 1, 'other')}" if len(rows) > 1 else ""
        raise RefusalError(name, f"{problem} in row {rows[0]}{others}, counting from 0. {advice}")

"""The vocabulary of explanations. An explanation is a list of blocks, and the page has one view for each kind.

Text is always plain text. An *action* is what a click does, and may combine these keys:

    {"step": 3}                  go to that step of the timeline, and with "play": true play on from there
    {"params": {"C": 2}}         change the panel's settings
    {"look": {"member": 7}}      look at another part of the same fit (see `Topic`)
"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from boundarylab.boundaries.marks import Mark

Block: TypeAlias = dict[str, Any]
Action: TypeAlias = dict[str, Any]

STRIP_LENGTH = 10
THUMBNAIL_RESOLUTION = 64


def text(words: str, *, lead: bool = False) -> Block:
    """A short paragraph. The `lead` is the one thing to read, and is set stronger."""
    return {"kind": "text", "text": words, "lead": lead}


def formula(lines: str) -> Block:
    """Mathematics as plain text, in which spaces and line breaks matter."""
    return {"kind": "formula", "text": lines}


def code(file: str, lines: Sequence[Sequence[tuple[str, str]]]) -> Block:
    """Source code, each line as pieces (style, text): keyword, function, string, number, comment or ""."""
    return {"kind": "code", "file": file, "first_line": 1, "lines": lines}


def facts(items: dict[str, str]) -> Block:
    """A few named figures."""
    return {"kind": "facts", "items": [{"label": name, "value": value} for name, value in items.items()]}


def button(label: str, action: Action, *, current: bool | None = None) -> dict[str, Any]:
    """Give `current` to each of several buttons of which one is always chosen."""
    return {"label": label, "action": action, "current": current}


def buttons(label: str, items: Sequence[dict[str, Any]]) -> Block:
    return {"kind": "buttons", "label": label, "items": list(items)}


def field(label: str, value: float, action: Action, *, time: bool = False) -> Block:
    """A number to type, or on a time axis a date. The page puts it for "$value" in `action`."""
    return {"kind": "field", "label": label, "value": value, "action": action, "time": time}


def choices(groups: Sequence[Block]) -> Block:
    """Several blocks of `buttons`, side by side."""
    return {"kind": "choices", "items": list(groups)}


def slider(label: str, value: float, action: Action, *, low: float, high: float, step: float, start: float) -> Block:
    """A number to drag or type, and to reset to `start`. The page puts it for "$value" in `action`."""
    stops = {"low": low, "high": high, "step": step, "start": start}
    return {"kind": "slider", "label": label, "value": value, "action": action} | stops


def series(
    name: str,
    x: ArrayLike,
    y: ArrayLike,
    style: Literal["line", "dashed", "steps", "dots", "points"] = "line",
    *,
    color: int | None = None,
    ink: bool = False,
    keyless: bool = False,
) -> dict[str, Any]:
    """One curve of a chart. "dots" are joined and "points" are not. NaN leaves a gap.

    It has the `color` of a class, or with `ink` that of the text, or else its own. A `keyless` one is not in the key.
    """
    look = {"style": style, "color": color, "ink": ink, "keyless": keyless}
    return {"name": name, "x": _numbers(x), "y": _numbers(y)} | look


def chart(
    x_label: str,
    y_label: str,
    curves: Sequence[dict[str, Any]],
    *,
    current: float | None = None,
    actions: Sequence[Action] | None = None,
    log_x: bool = False,
    time_x: bool = False,
    percent: bool = False,
) -> Block:
    """Curves over one x axis, with `current` marked. A click takes the action of the first curve's nearest x."""
    axes = {"x_label": x_label, "y_label": y_label, "log_x": log_x, "time_x": time_x, "percent": percent}
    return {"kind": "chart", "series": list(curves), "current": current, "actions": actions} | axes


def square(of: Block, title: str, note: str, about: str, dot: tuple[float, float] | None, dot_name: str) -> Block:
    """A chart of one share against another, each from 0 to 1, with a `dot` on the place that is in force."""
    heading = {"title": title, "note": note, "about": about}
    return of | {"percent": True, "square": heading, "dot": dot, "dot_name": dot_name}


def bars(title: str, names: Sequence[str], values: ArrayLike, reach: float) -> Block:
    """Bars up and down from 0, in the colours of a chart's curves. The axis goes at least to ±`reach`."""
    items = [{"label": name, "value": value} for name, value in zip(names, _numbers(values).tolist(), strict=True)]
    return {"kind": "bars", "title": title, "items": items, "reach": reach}


def figures() -> Block:
    """The reply's own scores, headline and size."""
    return {"kind": "figures"}


def confusion(part: str, title: str, positive: str | None) -> Block:
    """The confusion matrix of one part of the reply's `metrics`, beside each class's precision, recall and F1."""
    return {"kind": "confusion", "part": part, "title": title, "positive": positive}


def row(
    cells: Sequence[str], *, points: Sequence[int] = (), action: Action | None = None, current: bool = False
) -> dict[str, Any]:
    """Pointing at a row lights `points`, which are places in the request, and pointing at one of them lights it."""
    return {"cells": list(cells), "points": list(points), "action": action, "current": current}


def table(title: str, columns: Sequence[str], rows: Sequence[dict[str, Any]]) -> Block:
    return {"kind": "table", "title": title, "columns": list(columns), "rows": list(rows)}


def thumbnail(label: str, note: str, picture: list[Mark], action: Action, *, current: bool) -> dict[str, Any]:
    """A small picture of the same view as the plot."""
    return {"label": label, "note": note, "marks": picture, "action": action, "current": current}


def strip(
    items: Sequence[dict[str, Any]],
    *,
    earlier: Action | None = None,
    later: Action | None = None,
    abreast: bool = False,
) -> Block:
    """A row of thumbnails, with the actions that turn to the pages before and after it. A few `abreast` fill it."""
    return {"kind": "strip", "items": list(items), "earlier": earlier, "later": later, "abreast": abreast}


def page_of(chosen: int, total: int) -> range:
    """The items of a long strip that share a page with the chosen one."""
    first = chosen // STRIP_LENGTH * STRIP_LENGTH
    return range(first, min(first + STRIP_LENGTH, total))


def network(layers: Sequence[dict[str, Any]], heading: dict[str, Any]) -> Block:
    """Columns of `neurons`, each with a small picture and its `weights` from the column before.

    A layer, and the `heading` above them all, has a `title` and may have the buttons `fewer` and `more`.
    """
    return {"kind": "network", "layers": list(layers), "heading": heading}


def dendrogram(
    y_label: str,
    top: float,
    merges: Sequence[dict[str, Any]],
    rows: ArrayLike,
    *,
    cut: dict[str, Any],
    cuts: Sequence[dict[str, Any]],
    chosen: int,
) -> Block:
    """A bar for each merge: its `height`, its two `legs`, and its `points` as a start and a length in `rows`.

    A cut lies between a `low` and a `high`. `cut` is drawn, and dragging it takes the action of one of `cuts`.
    """
    tree = {"y_label": y_label, "top": top, "bars": list(merges), "rows": np.array(rows)}
    return {"kind": "dendrogram", "cut": cut, "cuts": list(cuts), "chosen": chosen} | tree


def surface(
    z_label: str, xs: ArrayLike, ys: ArrayLike, sheet: ArrayLike, plane: ArrayLike, rows: ArrayLike, heights: ArrayLike
) -> Block:
    """A 3D view: the request's points at `rows` rise to `heights` on a curved `sheet`, cut by a flat `plane`.

    Both are heights on the grid `xs` × `ys`, as [row, column].
    """
    grid = {"x": _numbers(xs), "y": _numbers(ys), "sheet": _numbers(sheet), "plane": _numbers(plane)}
    return {"kind": "surface", "z_label": z_label, "rows": np.array(rows), "heights": _numbers(heights)} | grid


def _numbers(values: ArrayLike) -> Any:
    return np.ascontiguousarray(values, dtype=np.float64)

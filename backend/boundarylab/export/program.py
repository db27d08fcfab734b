"""A wall as a program, in sections, and those as a script or a notebook."""

import json
import math
import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from boundarylab.boundaries.view import View
from boundarylab.catalog.problem import Points, Task
from boundarylab.catalog.source import STAND_IN, WIDTH, call, comment, keyword, packed, prefixed
from boundarylab.export.library import OLDEST_SKLEARN, helpers_for, imports_for
from boundarylab.export.panel import Panel
from boundarylab.export.scores import our_scores, own_figure, why_they_differ

_TITLE = "Your Boundary Lab wall, in scikit-learn"
_INTRODUCTION = f"""This holds your points, fits each panel's model again and plots it. It prints scikit-learn's
scores beside Boundary Lab's, with the reason where they differ.

It needs:

    pip install "scikit-learn>={OLDEST_SKLEARN}" matplotlib"""

_FIT_AND_SHOW: dict[Task, tuple[list[str], str]] = {
    "classification": (["X[train]", "label[train]"], "show_classes"),
    "regression": (["x[train, None]", "y[train]"], "show_curve"),
    "clustering": (["X[train]"], "show_clusters"),
    "anomaly": (["X[train]"], "show_outliers"),
}


class Section(NamedTuple):
    """Only the code may hold people's text."""

    heading: str
    text: str
    code: str


def _points_section(points: Points, view: View) -> Section:
    lines = [f"{name} = np.array({packed(values.tolist())})" for name, values in zip("xy", points.xy.T, strict=True)]
    lines.append("X = np.column_stack([x, y])\n")
    if points.labels is not None:
        lines.append(f"CLASSES = np.array({packed(points.names)}, dtype=object)")
        lines.append(f"label = CLASSES[{packed(points.labels.tolist())}]\n")
    lines += [
        f"test = np.isin(np.arange(len(X)), {packed(np.flatnonzero(points.test).tolist())})",
        "train = ~test\n",
        f"AXIS_NAMES = {packed(axis.name for axis in points.axes)}",
        f"TICK_NAMES = {packed(axis.ticks for axis in points.axes)}",
        f"DATE_AXES = {[axis.time for axis in points.axes]}",
        f"X_RANGE = {packed(map(float, view.x))}",
        f"Y_RANGE = {packed(map(float, view.y))}",
    ]
    return Section("The points", "Test points are scored, and never trained on.", "\n".join(lines))


def _long_text(text: str) -> str:
    """A string literal over several lines."""
    lines = textwrap.wrap(text, WIDTH - 20, drop_whitespace=False, break_on_hyphens=False)
    return "(\n" + "".join(f"    {line!r}\n" for line in lines) + ")"


def _panel_section(panel: Panel, place: int, plot: str) -> Section:
    spec = panel.fit.spec
    variable = f"{spec.entry.id}_{place}"
    model = spec.sklearn(panel.fit.fitted)
    data, show = _FIT_AND_SHOW[spec.task]
    lines = [prefixed(f"{variable} = ", model), f"{variable}.fit({', '.join(data)})\n"]
    lines += [f"ax = {plot}", f"scores = {show}(ax, {variable})"]
    ours = our_scores(panel)
    if figure := own_figure(panel, variable, data[0]):
        label, value, theirs = figure
        ours[label] = value
        lines.append(f"scores[{label!r}] = {theirs}")
    name = f"{panel.name} (a stand-in)" if STAND_IN in model else panel.name
    why = _long_text(why_they_differ(panel, model))
    lines.append(call("report", "ax", repr(name), "scores", keyword("boundary_lab", ours), f"why={why}"))
    return Section(f"{place}. {spec.entry.title}", spec.variant.blurb or spec.entry.blurb, "\n".join(lines))


def _parts(
    points: Points, view: View, panels: Sequence[Panel], plot: Callable[[int], str]
) -> tuple[str, list[Section], list[Section]]:
    """The imports, the sections that prepare, and one for each panel. `plot(place)` is code for its axes."""
    models = [_panel_section(panel, place, plot(place)) for place, panel in enumerate(panels, 1)]
    calls = "\n".join(section.code for section in models)
    helpers = "\n\n\n".join(helpers_for(calls))
    tools = Section("Helpers", "Scoring and plotting, and anything that scikit-learn lacks.", helpers)
    return imports_for(f"{helpers}\n{calls}"), [_points_section(points, view), tools], models


def write_script(points: Points, view: View, panels: Sequence[Panel]) -> str:
    rows = math.isqrt(len(panels)) + (len(panels) in (7, 8))
    columns = math.ceil(len(panels) / rows)
    imports, preparing, models = _parts(points, view, panels, lambda n: f"figure.add_subplot({rows}, {columns}, {n})")
    figure = f"figure = plt.figure(figsize=({4.5 * columns}, {3.8 * rows:.1f}), layout='constrained')"
    sections = [*preparing, Section("The figure", "", figure), *models]
    blocks = [f"# %% {section.heading}\n{comment(section.text)}\n{section.code}" for section in sections]
    return f'"""{_TITLE}.\n\n{_INTRODUCTION}\n"""\n\n' + "\n\n\n".join([imports, *blocks]) + "\n\nplt.show()\n"


def write_notebook(points: Points, view: View, panels: Sequence[Panel]) -> str:
    imports, preparing, models = _parts(points, view, panels, lambda _: "plt.figure().gca()")
    cells: list[dict[str, object]] = []
    for i, section in enumerate([Section(_TITLE, _INTRODUCTION, imports), *preparing, *models]):
        words = f"{'##' if i else '#'} {section.heading}\n\n{section.text}"
        unrun: dict[str, object] = {"execution_count": None, "outputs": []}
        cells.append({"cell_type": "markdown", "id": f"text-{i}", "metadata": {}, "source": words})
        cells.append({"cell_type": "code", "id": f"code-{i}", "metadata": {}, "source": section.code, **unrun})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"

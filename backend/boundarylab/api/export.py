"""The routes that write a wall out. Each answers with a file's text, and notes on what it could not hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from boundarylab.algorithms.run import Clock
from boundarylab.api import cache
from boundarylab.api.replies import JsonRoute
from boundarylab.api.scheduler import answered
from boundarylab.api.schemas import MOST_PANELS, AxesIn, PanelIn, PointsIn, Schema, ViewIn
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import NOISE, UNASSIGNED
from boundarylab.catalog.params import Coordinate
from boundarylab.catalog.problem import Points
from boundarylab.catalog.topic import Name
from boundarylab.core.figure.film import film
from boundarylab.core.figure.stage import RESOLUTION, Stage
from boundarylab.core.fit import OutOfTimeError
from boundarylab.data.tables.model import Options
from boundarylab.data.tables.reader import read_table
from boundarylab.data.tables.words import natural_order
from boundarylab.evaluation.matching import match_colors
from boundarylab.evaluation.metrics import scores_by_part
from boundarylab.export.panel import Panel
from boundarylab.export.program import write_notebook, write_script
from boundarylab.export.spreadsheet import on_ticks, prediction_cells, write_csv, write_table
from boundarylab.export.web_page import write_web_page
from boundarylab.limits import MAX_CLASSES, MAX_CLUSTERS, RefusalError

router = APIRouter(prefix="/export", tags=["export"], route_class=JsonRoute)


class NamedPanelIn(PanelIn):
    name: Name | None = Field(None, description="By default, the model's title.")
    anchors: Annotated[list[tuple[Coordinate, Coordinate] | None], Field(max_length=MAX_CLUSTERS)] = Field(
        [], description="Those of the panel's last fit, so that its clusters keep their numbers."
    )


class ExportRequest(Schema):
    points: PointsIn
    axes: AxesIn = AxesIn()
    panels: list[NamedPanelIn] = Field([], max_length=MOST_PANELS)
    view: ViewIn | None = Field(None, description="What the code's plots show.")


class FigureRequest(Schema):
    points: PointsIn
    axes: AxesIn = AxesIn()
    panel: NamedPanelIn
    view: ViewIn | None = Field(None, description="What the plot shows. Its resolution is not used.")
    equal: bool = Field(False, description="Draw both axes to one scale.")
    classes: list[Name] = Field([], max_length=MAX_CLASSES, description="The labels, in the order of their colours.")
    title: Name | None = Field(None, description="Of the data. It follows the panel's name.")


_Cell = Annotated[str, Field(max_length=2000)] | float | None


class TableRequest(Schema):
    rows: Annotated[list[Annotated[list[_Cell], Field(max_length=60)]], Field(max_length=1001, fail_fast=True)]


@dataclass(frozen=True)
class Exported:
    text: str
    notes: list[str]


def _fit_wall(
    body: ExportRequest, clock: Clock, *, as_code: bool = False
) -> tuple[Points, list[tuple[NamedPanelIn, Panel]], list[str]]:
    """The points, the panels that can be fitted, and notes on the others: one of those must not hold up the rest."""
    points = body.points.points(body.axes)
    if len(points.xy) == 0:
        raise RefusalError("points", "There are no points yet. Draw a few.")
    panels = []
    notes = []
    for i, wanted in enumerate(body.panels):
        try:
            spec = wanted.named_spec(f"panels[{i}]")
        except RefusalError as refusal:
            if refusal.field != f"panels[{i}].model":
                raise
            notes.append(f"{wanted.name or wanted.model} is left out: this server has no such model.")
            continue
        name = wanted.name or spec.entry.title
        try:
            fit = cache.fit_or_nothing(spec, points, clock)
            answers = fit.answers(fit.fitted.last, clock)
            if as_code:
                spec.sklearn(fit.fitted)  # It refuses a model that it cannot write.
        except RefusalError as refusal:
            notes.append(f"{name} is left out: {refusal.cause}")
        except OutOfTimeError:
            notes.append(f"{name} is left out: time ran out before it was fitted.")
        else:
            panels.append((wanted, Panel(name, fit, answers, scores_by_part(fit, answers))))
            if fit.out_of_time:
                notes.append(f"{name} ran out of time before it had finished.")
    return points, panels, notes


def _cells(wanted: NamedPanelIn, panel: Panel, clock: Clock) -> list[str]:
    if panel.fit.spec.task != "clustering":
        return prediction_cells(panel.fit.problem, panel.answers)
    numbers = dict(enumerate(match_colors(panel.fit, wanted.anchors, clock)[0]))
    cells = {cluster: str(numbers.get(cluster, cluster) + 1) for cluster in set(panel.answers.tolist())}
    cells |= {NOISE: "noise", UNASSIGNED: ""}
    return [cells[cluster] for cluster in panel.answers.tolist()]


def _names_read_back(points: Points, axis: int, clock: Clock) -> bool:
    """Whether the importer, given an axis as its ticks' names, would put every point back in its place."""
    if not on_ticks(points, axis):
        return False
    try:
        column = read_table(write_csv(points, [], [axis]).encode(), Options(), clock).columns[axis]
    except RefusalError:
        return False
    ticks = list(points.axes[axis].ticks or ())
    names = [ticks[int(position)] for position in points.xy[:, axis]]
    return column.can_be_axis and list(column.values) == names and natural_order(set(names)) == ticks


def _csv(body: ExportRequest, clock: Clock) -> Exported:
    points, panels, notes = _fit_wall(body, clock)
    named = [i for i in range(2) if _names_read_back(points, i, clock)]
    notes += [
        f"{axis.name} is written as positions from 0, since its names would not give the same points again."
        for i, axis in enumerate(points.axes)
        if axis.ticks and i not in named
    ]
    predictions = [(panel.name, _cells(wanted, panel, clock)) for wanted, panel in panels]
    return Exported(write_csv(points, predictions, named), notes)


def _code(write: Callable[[Points, View, Sequence[Panel]], str], body: ExportRequest, clock: Clock) -> Exported:
    points, panels, notes = _fit_wall(body, clock, as_code=True)
    if not panels:
        raise RefusalError("panels", " ".join(["There is no fitted model to write code for.", *notes]))
    return Exported(write(points, (body.view or ViewIn()).view(points), [panel for _, panel in panels]), notes)


def _figure(body: FigureRequest, clock: Clock) -> Exported:
    spec = body.panel.named_spec()
    points = body.points.points(body.axes)
    try:
        fit = cache.fit_or_nothing(spec, points, clock)
    except OutOfTimeError:
        raise RefusalError("panel", "Time ran out before the model was fitted.") from None
    classes = body.classes or points.names
    if fit.problem.classifying and not set(points.names) <= set(classes):
        raise RefusalError("classes", "This should hold every label of the points.")
    ordinals = match_colors(fit, body.panel.anchors, clock)[0] if spec.task == "clustering" else []
    view = (body.view or ViewIn()).view(points).at(RESOLUTION)
    stage = Stage(fit, view, body.equal, list(dict.fromkeys(classes)), ordinals)
    steps = film(stage, fit.fitted.last, clock)
    title = " · ".join(filter(None, [body.panel.name or spec.entry.title, body.title]))
    return Exported(write_web_page(title, stage, steps), [steps.left_out] if steps.left_out else [])


@router.post("/csv", response_model=Exported)
async def export_csv(body: ExportRequest, request: Request) -> Response:
    """The points, their classes and test flags, and each panel's final predictions."""
    return await answered(request, partial(_csv, body))


@router.post("/script", response_model=Exported)
async def export_script(body: ExportRequest, request: Request) -> Response:
    """A Python script that holds the points, and rebuilds each panel with scikit-learn."""
    return await answered(request, partial(_code, write_script, body))


@router.post("/notebook", response_model=Exported)
async def export_notebook(body: ExportRequest, request: Request) -> Response:
    """The same code as a Jupyter notebook."""
    return await answered(request, partial(_code, write_notebook, body))


@router.post("/figure", response_model=Exported)
async def export_figure(body: FigureRequest, request: Request) -> Response:
    """One panel as an HTML file that plays its steps offline."""
    return await answered(request, partial(_figure, body))


@router.post("/table", response_model=Exported)
async def export_table(body: TableRequest, request: Request) -> Response:
    """Rows of text and numbers, such as the scoreboard's, as CSV."""
    return await answered(request, lambda _: Exported(write_table(body.rows), []))

"""The routes that compare models. Each request is one unit of work, so a client can show progress and stop."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from boundarylab.algorithms.run import Clock
from boundarylab.api import cache
from boundarylab.api.replies import JsonRoute
from boundarylab.api.scheduler import answered
from boundarylab.api.schemas import MOST_PANELS, AxesIn, PanelIn, PointsIn, Schema, ViewIn
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import Json
from boundarylab.catalog.params import Seed
from boundarylab.catalog.problem import Task
from boundarylab.catalog.topic import Name
from boundarylab.core.fit import Fit, OutOfTimeError
from boundarylab.evaluation.disagreement import disagreement
from boundarylab.evaluation.scoreboard import TOO_SLOW, score_row, verdict
from boundarylab.evaluation.stability import N_RESAMPLES, refit, variation
from boundarylab.evaluation.sweeps import sweep
from boundarylab.evaluation.validation import METRICS, Validation, cross_validate, score_on
from boundarylab.limits import ModelError, RefusalError

router = APIRouter(prefix="/compare", tags=["compare"], responses={200: {"model": Json}}, route_class=JsonRoute)

_Score = Annotated[float, Field(ge=-1e100, le=1)]


class Comparison(Schema):
    seed: Seed = Field(0, description="Chooses the folds and the resamples. Send the same for every panel.")


class OnPoints(Comparison):
    points: PointsIn
    axes: AxesIn = AxesIn()


class ScoreRequest(OnPoints):
    panel: PanelIn


class RowIn(Schema):
    name: Name
    folds: Annotated[list[_Score], Field(max_length=100)] | None = None


class VerdictRequest(Comparison):
    task: Task
    rows: Annotated[list[RowIn], Field(max_length=100)]


class SweepRequest(Comparison):
    panel: PanelIn
    name: Name


class DisagreementRequest(OnPoints):
    panels: Annotated[list[PanelIn], Field(max_length=MOST_PANELS)]
    view: ViewIn | None = None


class StabilityRequest(ScoreRequest):
    view: ViewIn | None = None
    count: int = Field(N_RESAMPLES, ge=1, le=N_RESAMPLES)


def score(body: ScoreRequest, clock: Clock) -> Json:
    return score_row(body.panel.named_spec(), body.points.points(body.axes), body.seed, clock)


def judge(body: VerdictRequest, clock: Clock) -> Json:
    winner, text = verdict(body.task, [row.name for row in body.rows], [row.folds for row in body.rows])
    return {"winner": winner, "text": text}


def sweep_values(body: SweepRequest, clock: Clock) -> Json:
    return sweep(body.panel.named_spec().variant.params, body.name)


def validate(body: ScoreRequest, clock: Clock) -> Json:
    spec = body.panel.named_spec()
    points = body.points.points(body.axes)
    train = None
    found = Validation(note=TOO_SLOW)
    with suppress(OutOfTimeError):
        fit = Fit.finished(spec, points, clock)
        train = score_on(fit, fit.problem.rows, clock)
        found = cross_validate(spec, points, body.seed, clock)
    figures = {"train": train, "folds": found.folds, "mean": found.mean, "spread": found.spread}
    return {"metric": METRICS[spec.task]} | figures | {"note": found.note}


def disagree(body: DisagreementRequest, clock: Clock) -> Json:
    specs = [panel.named_spec(f"panels[{i}]") for i, panel in enumerate(body.panels)]
    if len(specs) < 2:
        raise RefusalError("panels", "It takes at least two models to disagree. Add another.")
    if len({spec.task for spec in specs}) > 1:
        raise RefusalError("panels", "These models do different tasks, so their answers cannot be compared.")
    points = body.points.points(body.axes)
    try:
        models = [cache.fit_or_nothing(spec, points, clock).require_finished().fitted for spec in specs]
        view = (body.view or ViewIn()).view(points)
        found = disagreement(models, view, clock)
    except OutOfTimeError:
        raise RefusalError("panels", "Time ran out before every model was fitted. Try fewer or lighter ones.") from None
    classes = models[0].problem.classes
    return {"boundary": _boundary(view, found.marks), "classes": classes, "share": found.share, "text": found.text}


def stability(body: StabilityRequest, clock: Clock) -> Json:
    spec = body.panel.named_spec()
    points = body.points.points(body.axes)
    problem = points.problem(spec.task)
    view = (body.view or ViewIn()).view(points)
    refits = []
    refused = 0
    with suppress(OutOfTimeError):
        for index in range(body.count):
            work = partial(refit, spec, points, view, body.seed, index, clock)
            try:
                refits.append(cache.remembered(spec, points, (view, body.seed, index), work))
            except ModelError:
                raise
            except RefusalError:
                refused += 1
        if not refits:
            Fit.finished(spec, points, clock)  # If the model cannot be fitted at all, its own refusal says why.
    done = len(refits) + refused
    picture, figure, text = variation(problem, refits, view)
    if refused:
        text += f" {refused} of the resamples had too few distinct points to fit."
    if done < body.count:
        text += f" Time ran out after {done} of {body.count}."
    boundary = _boundary(view, picture)
    return {"boundary": boundary, "classes": problem.classes, "variation": figure, "text": text, "done": done}


def _boundary(view: View, picture: list[Mark]) -> Json:
    return {"view": {"x": view.x, "y": view.y}, "marks": picture}


@router.post("/score", name="score")
async def score_route(body: ScoreRequest, request: Request) -> Response:
    """One row of the scoreboard: training, test and cross-validated scores, size and measured times."""
    return await answered(request, partial(score, body))


@router.post("/verdict", name="judge")
async def judge_route(body: VerdictRequest, request: Request) -> Response:
    """The row that wins on its folds, unless the gap is within the spread."""
    return await answered(request, partial(judge, body))


@router.post("/sweep-values", name="sweep_values")
async def sweep_values_route(body: SweepRequest, request: Request) -> Response:
    """The values at which to try one slider, and those to lay out as a row of panels."""
    return await answered(request, partial(sweep_values, body))


@router.post("/cross-validate", name="validate")
async def validate_route(body: ScoreRequest, request: Request) -> Response:
    """One place on a sweep's curves. Test points play no part."""
    return await answered(request, partial(validate, body))


@router.post("/disagreement", name="disagree")
async def disagree_route(body: DisagreementRequest, request: Request) -> Response:
    """A map of where the panels answer differently."""
    return await answered(request, partial(disagree, body))


@router.post("/stability", name="stability")
async def stability_route(body: StabilityRequest, request: Request) -> Response:
    """The boundaries of the fits to the first `count` resamples. Those of an earlier request are not fitted again."""
    return await answered(request, partial(stability, body))

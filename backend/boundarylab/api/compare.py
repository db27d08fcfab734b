"""The routes that compare models. Each request is one unit of work, so a client can show progress and stop."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from boundarylab.algorithms.run import OUT_OF_TIME, Clock
from boundarylab.api import fit_cache
from boundarylab.api.refits import first_refits
from boundarylab.api.replies import JsonReply
from boundarylab.api.scheduler import scheduled
from boundarylab.api.schemas import AxesIn, ModelIn, Name, PointsIn, Schema, Seed, ViewIn
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.model import Fitted, Json
from boundarylab.catalog.problem import Points, Task
from boundarylab.catalog.words import listed
from boundarylab.evaluation.disagreement import disagreement
from boundarylab.evaluation.recipe import AllOrNothing, OutOfTimeError, Recipe
from boundarylab.evaluation.scoreboard import TOO_SLOW, score_row, verdict
from boundarylab.evaluation.stability import N_RESAMPLES, variation
from boundarylab.evaluation.sweeps import sweep
from boundarylab.evaluation.validation import METRICS, Validation, cross_validate, score_on
from boundarylab.limits import RefusalError

router = APIRouter(prefix="/compare", tags=["compare"], responses={200: {"model": Json}})

MOST_PANELS = 12
_Score = Annotated[float, Field(ge=-1e100, le=1)]


class PanelIn(ModelIn):
    model: Name

    def recipe(self, field: str = "panel") -> Recipe:
        if self.model not in CATALOG:
            raise RefusalError(f"{field}.model", f"There is no such model. There are: {listed(list(CATALOG))}.")
        try:
            return Recipe(*self.resolve(CATALOG[self.model]), self.seed)
        except RefusalError as refusal:
            raise RefusalError(f"{field}.{refusal.field}", refusal.cause) from None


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
    """One row of the scoreboard: training, test and cross-validated scores, size and measured times."""
    return score_row(body.panel.recipe(), body.points.points(body.axes), body.seed, clock)


def judge(body: VerdictRequest, clock: Clock) -> Json:
    """The row that wins on its folds, unless the gap is within the spread."""
    winner, text = verdict(body.task, [row.name for row in body.rows], [row.folds for row in body.rows])
    return {"winner": winner, "text": text}


def sweep_values(body: SweepRequest, clock: Clock) -> Json:
    """The values at which to try one slider, and those to lay out as a row of panels."""
    return sweep(body.panel.recipe().variant.params, body.name)


def validate(body: ScoreRequest, clock: Clock) -> Json:
    """One place on a sweep's curves. Test points play no part."""
    recipe, points = body.panel.recipe(), body.points.points(body.axes)
    train, found = None, Validation(note=TOO_SLOW)
    with suppress(OutOfTimeError):
        fitted = recipe.fit(points, None, clock)
        train = score_on(fitted, points, fitted.problem.rows)
        found = cross_validate(recipe, points, body.seed, clock)
    figures = {"train": train, "folds": found.folds, "mean": found.mean, "spread": found.spread}
    return {"metric": METRICS[recipe.task]} | figures | {"note": found.note}


def disagree(body: DisagreementRequest, clock: Clock) -> Json:
    """A map of where the panels answer differently."""
    recipes = [panel.recipe(f"panels[{i}]") for i, panel in enumerate(body.panels)]
    if len(recipes) < 2:
        raise RefusalError("panels", "It takes at least two models to disagree. Add another.")
    if len({recipe.task for recipe in recipes}) > 1:
        raise RefusalError("panels", "These models do different tasks, so their answers cannot be compared.")
    points, strict = body.points.points(body.axes), AllOrNothing(clock)
    try:
        models = [_as_on_the_wall(recipe, points, strict) for recipe in recipes]
        view = (body.view or ViewIn()).view(points)
        found = disagreement(models, view, strict)
    except OutOfTimeError:
        raise RefusalError("panels", "Time ran out before every model was fitted. Try fewer or lighter ones.") from None
    classes = models[0].problem.classes
    return {"boundary": _boundary(view, found.marks), "classes": classes, "share": found.share, "text": found.text}


def _as_on_the_wall(recipe: Recipe, points: Points, clock: AllOrNothing) -> Fitted:
    """The panel's own fit, which the cache most likely holds. This clock never leaves half a fit there."""
    fitted = fit_cache.fit(points, recipe.task, recipe.variant, recipe.params, recipe.seed, clock).fitted
    if fitted.stop == OUT_OF_TIME:
        raise OutOfTimeError
    return fitted


def stability(body: StabilityRequest, clock: Clock) -> Json:
    """The boundaries of the fits to the first `count` resamples. Those of an earlier request are not fitted again."""
    recipe, points = body.panel.recipe(), body.points.points(body.axes)
    problem = points.problem(recipe.task)
    view = (body.view or ViewIn()).view(points)
    tried = first_refits(recipe, points, view, body.seed, body.count, clock)
    refits = [each for each in tried if each]
    if tried and not refits:
        with suppress(OutOfTimeError):
            recipe.fit(points, None, clock)  # If the model cannot be fitted at all, its own refusal says why.
    figure, text = variation(problem, refits)
    if len(refits) < len(tried):
        text += f" {len(tried) - len(refits)} of the resamples had too few distinct points to fit."
    if len(tried) < body.count:
        text += f" Time ran out after {len(tried)} of {body.count}."
    boundary = _boundary(view, [mark for each in refits for mark in each.outline])
    return {"boundary": boundary, "classes": problem.classes, "variation": figure, "text": text, "done": len(tried)}


def _boundary(view: View, picture: list[Mark]) -> Json:
    return {"view": {"x": view.x, "y": view.y}, "marks": picture}


def _add_route(path: str, work: Callable[[Any, Clock], Json]) -> None:
    async def route(body: Comparison, request: Request) -> Response:
        return await scheduled(request, lambda clock: JsonReply(work(body, clock)))

    route.__annotations__["body"] = work.__annotations__["body"]
    router.post(path, name=work.__name__, description=work.__doc__)(route)


_add_route("/score", score)
_add_route("/verdict", judge)
_add_route("/sweep-values", sweep_values)
_add_route("/cross-validate", validate)
_add_route("/disagreement", disagree)
_add_route("/stability", stability)

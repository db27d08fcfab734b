"""The route of the learning curve. Each request is one place on it, so a client can show progress and stop."""

from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import Field

from boundarylab.algorithms.run import Clock
from boundarylab.api.compare import ScoreRequest
from boundarylab.api.replies import JsonRoute
from boundarylab.api.scheduler import answered
from boundarylab.catalog.model import Json
from boundarylab.evaluation.learning import scores_at, sizes_for
from boundarylab.evaluation.validation import METRICS
from boundarylab.limits import RefusalError

router = APIRouter(prefix="/compare", tags=["compare"], route_class=JsonRoute, responses={200: {"model": Json}})


class LearningRequest(ScoreRequest):
    index: int = Field(0, ge=0, description="Which of the reply's `sizes` to score.")


def learn(body: LearningRequest, clock: Clock) -> Json:
    spec = body.panel.named_spec()
    points = body.points.points(body.axes)
    sizes = sizes_for(points.problem(spec.task))
    if body.index >= len(sizes):
        raise RefusalError("index", f"This should be below {len(sizes)}, the number of sizes for these points.")
    # Folds may differ by a point. The last size takes all of each, and so ends on the scoreboard's figure.
    size = None if body.index == len(sizes) - 1 else sizes[body.index]
    train, found = scores_at(spec, points, size, body.seed, clock)
    figures = {"train": train, "folds": found.folds, "mean": found.mean, "spread": found.spread, "note": found.note}
    return {"metric": METRICS[spec.task], "sizes": sizes} | figures


@router.post("/learning-curve", name="learn")
async def learn_route(body: LearningRequest, request: Request) -> Response:
    """One place on a learning curve: the scores from so many training points. Test points play no part."""
    return await answered(request, partial(learn, body))

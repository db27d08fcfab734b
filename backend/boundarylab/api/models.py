"""The routes of the catalog: what models there are, and one route to fit each."""

import operator
from collections.abc import Mapping
from functools import cache, partial, reduce
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field, SkipValidation, create_model
from starlette.exceptions import HTTPException

from boundarylab import limits
from boundarylab.algorithms.run import Stop
from boundarylab.api import offered, personal
from boundarylab.api.fitting import reply_to
from boundarylab.api.replies import JsonRoute, to_json
from boundarylab.api.scheduler import answered
from boundarylab.api.schemas import FitRequest
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.entry import Entry, Variant
from boundarylab.catalog.model import Headline, Json
from boundarylab.catalog.params import controls
from boundarylab.catalog.problem import Task
from boundarylab.evaluation.scores_tab import topics_of

router = APIRouter(tags=["models"], route_class=JsonRoute)


class FitReply(BaseModel):
    task: Task
    classes: list[str] = Field(description="The model's classes, sorted. A mark's `color` is a place in this list.")
    labels: list[str] = Field(description="The labels of all points, sorted: the rows and columns of `confusion`.")
    predictions: list[str | float | None]
    query_predictions: list[str | float | None]
    boundary: Json = Field(description="The picture: its `view`, and `marks` placed in fractions of that view.")
    subject: str | None = Field(description="What the picture shows, where that is not the whole model.")
    steps: list[Json] | None
    step: int | None = Field(description="The step that this reply stands after.")
    summary: Json
    headline: Headline | None
    size: str
    metrics: dict[str, Json | None]
    stop: Stop
    explanation: list[Json] | None = None
    probe: Json | None = None
    threshold: float | None = Field(
        None, description="Set where the Scores topic moved it. All answers are then at it."
    )
    colors: list[int] | None = Field(None, description="For each cluster, the colour that it should wear.")
    anchors: list[tuple[float, float] | None] | None = None


@router.get("/catalog", response_model=Json)
async def catalog(request: Request) -> Response:
    """Every model with its tasks, controls and topics, and the limits. The page builds itself from this."""
    lab = personal.state_of(request)
    is_plain = all(value in (None, "") for value in lab.values())
    content = _plain_catalog() if is_plain else to_json(_catalog(offered.offer().entries) | {"lab": lab})
    return Response(content, media_type="application/json")


@cache
def _plain_catalog() -> bytes:
    return to_json(_catalog(CATALOG))


def _catalog(entries: Mapping[str, Entry]) -> Json:
    models = [
        {"id": entry.id, "title": entry.title, "place": entry.place}
        | {"tasks": {task: _offered(entry, task, variant) for task, variant in entry.variants.items()}}
        | ({"own": entry.own, "revision": entry.revision} if entry.revision else {})
        for entry in entries.values()
    ]
    stated = {name.removeprefix("MAX_").lower(): value for name, value in vars(limits).items() if name[:4] == "MAX_"}
    return {"models": models, "limits": stated}


def _offered(entry: Entry, task: Task, variant: Variant) -> Json:
    return {
        "blurb": variant.blurb or entry.blurb,
        "controls": controls(variant.params),
        "topics": [
            {"id": topic.id, "title": topic.title, "slow": topic.slow, "looks_at": list(topic.looks_at.model_fields)}
            for topic in topics_of(variant).values()
        ],
        "progress": variant.progress,
        "figures": [{"field": field, "label": label} for field, label in variant.figures.items()],
        "starts": [
            {"wall": start.wall or task, "params": start.params, "seed": start.seed} for start in variant.starts
        ],
        "random": variant.random,
        "combines": variant.combines,
    }


def _add_fit_route(entry: Entry) -> None:
    # OpenAPI shows every task's parameters; they are validated once the task is known.
    any_task: Any = reduce(operator.or_, [variant.params for variant in entry.variants.values()])
    params: Any = Annotated[any_task | None, SkipValidation]
    schema = create_model(f"{entry.id.title()}Request", __base__=FitRequest, params=(params, None))

    @router.post(f"/fit/{entry.id}", summary=entry.title, description=entry.blurb, response_model=FitReply)
    async def fit(body: schema, request: Request) -> Response:
        return await answered(request, partial(reply_to, body, offered.entry(entry.id)))


for _entry in CATALOG.values():
    _add_fit_route(_entry)


async def _entry_in_path(model: str) -> Entry:
    if model not in offered.offer().entries:
        raise HTTPException(404, "There is no such model here")
    return offered.entry(model)


@router.post("/fit/{model}", include_in_schema=False)
async def fit_own(entry: Annotated[Entry, Depends(_entry_in_path)], body: FitRequest, request: Request) -> Response:
    """A person's own models come and go, so they share one route."""
    return await answered(request, partial(reply_to, body, entry))

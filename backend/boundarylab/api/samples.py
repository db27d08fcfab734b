"""The routes that make points, and set some aside for testing."""

from functools import cache, partial
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Request, Response
from pydantic import Field

from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.sampling import hold_out
from boundarylab.api.replies import JsonReply, JsonRoute, to_json
from boundarylab.api.scheduler import answered
from boundarylab.api.schemas import Labels, Schema
from boundarylab.catalog.entries import suits
from boundarylab.catalog.model import Json
from boundarylab.catalog.params import DataTraits, Seed
from boundarylab.catalog.words import listed
from boundarylab.data.generators import GENERATORS
from boundarylab.limits import MAX_CLASSES, MAX_POINTS, RefusalError

router = APIRouter(tags=["data"], route_class=JsonRoute)
Share = Annotated[float, Field(ge=0, le=0.9, description="The share of each class to mark as test points.")]
_CLASS_NAMES = np.array(list("ABC"))


class SampleRequest(Schema):
    size: int = Field(200, ge=1, le=MAX_POINTS)
    noise: float = Field(0.3, ge=0, le=1)
    seed: Seed = 0
    test_share: Share = 0.25


class SplitRequest(Schema):
    label: Labels
    test_share: Share = 0.25
    seed: Seed = 0


@router.get("/samples", response_model=list[Json])
async def samples() -> Response:
    """The generated sets, each with a few points for a preview."""
    return Response(_listing(), media_type="application/json")


@cache
def _listing() -> bytes:
    sets = [
        {"id": name, "title": generator.title, "regression": generator.regression}
        | {"preview": _points(name, SampleRequest(size=120, noise=0.2, test_share=0))}
        for name, generator in GENERATORS.items()
    ]
    return to_json(sets)


@router.post("/samples/{name}", responses={200: {"model": Json}})
def sample(name: str, body: SampleRequest) -> Response:
    """A generated set, and the settings that suit it."""
    if name not in GENERATORS:
        raise RefusalError("name", f"There is no such set. There are: {listed(list(GENERATORS))}.")
    generator = GENERATORS[name]
    points = _points(name, body)
    places = np.column_stack([points["x"], points["y"]])[~np.array(points["test"])]
    traits = DataTraits(generator.n_groups, same_units=True, length_scale=generator.length_scale, places=places)
    return JsonReply({"points": points, "suits": suits(traits)})


@router.post("/split", response_model=dict[str, list[bool]])
async def split(body: SplitRequest, request: Request) -> Response:
    """A seeded test share with every class in proportion. Every class keeps a training point."""
    return await answered(request, partial(_split, body))


def _split(body: SplitRequest, _: Clock) -> Json:
    groups = np.unique(np.array(body.label, dtype=object), return_inverse=True)[1]
    if groups.max(initial=0) >= MAX_CLASSES:
        raise RefusalError("label", f"There are more classes than the limit of {MAX_CLASSES}.")
    return {"test": hold_out(groups, body.test_share, body.seed).tolist()}


def _points(name: str, wanted: SampleRequest) -> Json:
    xy, label = GENERATORS[name].sample(wanted.size, wanted.noise, wanted.seed)
    x, y = xy.round(4).T.tolist()
    test = hold_out(label, wanted.test_share, wanted.seed)
    return {"x": x, "y": y, "label": _CLASS_NAMES[label].tolist(), "test": test.tolist()}

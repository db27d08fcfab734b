"""Routes that turn a person's file, or a bundled data set, into a table and then into points."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import numpy as np
import orjson
from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic_core import from_json

from boundarylab.algorithms.run import Clock
from boundarylab.api.replies import JsonReply, to_json, weigh
from boundarylab.api.scheduler import answered
from boundarylab.catalog.entries import suits
from boundarylab.catalog.model import Json
from boundarylab.catalog.params import USUAL_LENGTH_SCALE, DataTraits, Value
from boundarylab.catalog.refusals import validated
from boundarylab.data.bundled import LISTINGS, Listing, load_table
from boundarylab.data.tables.model import MAX_LINES, MAX_ROWS, Options, Table
from boundarylab.data.tables.points import Imported, Selection, make_points
from boundarylab.data.tables.reader import read_table
from boundarylab.data.tables.words import quote
from boundarylab.limits import MAX_FILE_BYTES, TABLE_SECONDS, RefusalError

router = APIRouter(tags=["tables"])

_LARGE_BYTES = 2**20
_FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}
_SCHEMA_AT = "#/paths/~1api~1import~1points/post/requestBody/content/application~1json/schema"
_SELECTION_BODY = {
    "required": True,
    "content": {
        "application/json": {"schema": Selection.model_json_schema(ref_template=_SCHEMA_AT + "/$defs/{model}")}
    },
}
_MOST_PARTS = 1000


@dataclass(frozen=True)
class ImportReply(Imported):
    suits: dict[str, Value]


async def _from_body(request: Request, read: Callable[[bytes, Clock], object]) -> Response:
    """These bodies are too large to be parsed on the event loop, where everyone would wait for them."""
    content = await request.body()
    async with request.app.state.large_tables if len(content) > _LARGE_BYTES else nullcontext():
        return await answered(request, partial(read, content), TABLE_SECONDS)


def _table(options: Options, content: bytes, clock: Clock) -> Json:
    table = read_table(content, options, clock)
    columns = []
    for column in table.columns:  # One at a time, since writing JSON holds the GIL.
        clock.checkpoint()
        columns.append(orjson.Fragment(to_json(column)))
    return vars(table) | {"columns": columns}


def _points(content: bytes, clock: Clock) -> ImportReply:
    weigh(content, 4 * MAX_ROWS + _MOST_PARTS, _MOST_PARTS, f"{MAX_LINES:,} rows")
    clock.checkpoint()
    try:
        given = from_json(content)
    except ValueError:
        raise RefusalError("body", "This cannot be read as JSON.") from None
    clock.checkpoint()
    selection = validated(Selection, given, "")
    del given
    imported = make_points(selection, clock)
    n_groups = len(imported.classes) if len(imported.classes) > 1 else None
    points = imported.points
    places = np.column_stack([points.x, points.y])[np.logical_not(points.test or [False] * len(points.x))]
    traits = DataTraits(n_groups, same_units=False, length_scale=USUAL_LENGTH_SCALE, places=places)
    return ImportReply(**vars(imported), suits=suits(traits))


@router.post("/import", response_model=Table, max_body_size=MAX_FILE_BYTES, openapi_extra={"requestBody": _FILE_BODY})
async def import_table(request: Request, options: Annotated[Options, Query()]) -> Response:
    """Read a CSV, TSV, space-separated, ARFF or xlsx file, sent as the body."""
    return await _from_body(request, partial(_table, options))


@router.post(
    "/import/points",
    response_model=ImportReply,
    max_body_size=2 * MAX_FILE_BYTES,  # Columns can be longer as JSON than in the file, and one may be chosen twice.
    openapi_extra={"requestBody": _SELECTION_BODY},
)
async def import_points(request: Request) -> Response:
    """Turn the chosen columns of a table into points, with the settings that suit them."""
    return await _from_body(request, _points)


@router.get("/tables")
def list_tables() -> list[Listing]:
    """The bundled real data sets."""
    return list(LISTINGS.values())


@router.get("/tables/{table_id}", response_model=Table, responses={404: {"description": "No such data set"}})
def get_table(table_id: str) -> Response:
    """A bundled data set, in the same form as an imported file."""
    if table_id not in LISTINGS:
        raise HTTPException(404, f"There is no data set {quote(table_id)}. Choose from {', '.join(LISTINGS)}")
    return JsonReply(load_table(table_id))

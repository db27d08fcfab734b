"""Routes that turn a person's file, or a bundled data set, into a table and then into points."""

import asyncio
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response

from boundarylab.api.replies import JsonReply
from boundarylab.catalog.entries import suits
from boundarylab.catalog.params import DataTraits, Value
from boundarylab.data.bundled import LISTINGS, Listing, load_table
from boundarylab.data.tables.model import Options, Table
from boundarylab.data.tables.points import Imported, Selection, make_points
from boundarylab.data.tables.reader import read_table
from boundarylab.data.tables.words import quote
from boundarylab.limits import MAX_FILE_BYTES

router = APIRouter(tags=["tables"])

# A file at the size limit takes a few hundred megabytes to read, so only two are read at once.
_readers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="import")
_FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}
_USUAL_GROUPS = 3
_USUAL_LENGTH_SCALE = math.sqrt(0.5)


@dataclass(frozen=True)
class ImportReply(Imported):
    suits: dict[str, Value]


@router.post("/import", response_model=Table, max_body_size=MAX_FILE_BYTES, openapi_extra={"requestBody": _FILE_BODY})
async def import_table(request: Request, options: Annotated[Options, Query()]) -> Response:
    """Read a CSV, TSV, space-separated or xlsx file, sent as the body."""
    content = await request.body()
    return await asyncio.wrap_future(_readers.submit(lambda: JsonReply(read_table(content, options))))


# Columns can be longer as JSON than they were in the file, and one column may be chosen twice.
@router.post("/import/points", max_body_size=2 * MAX_FILE_BYTES)
def import_points(selection: Selection) -> ImportReply:
    """Turn the chosen columns of a table into points, with the settings that suit them."""
    imported = make_points(selection)
    n_groups = len(imported.classes) if len(imported.classes) > 1 else _USUAL_GROUPS
    traits = DataTraits(n_groups, same_units=False, length_scale=_USUAL_LENGTH_SCALE)
    return ImportReply(**vars(imported), suits=suits(traits))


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

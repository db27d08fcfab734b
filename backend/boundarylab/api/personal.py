"""What a person started this lab with, besides models: a file to open, or a scene that is shared with their Python."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ValidationError, model_validator
from starlette.exceptions import HTTPException

from boundarylab.api import offered
from boundarylab.api.replies import JsonReply
from boundarylab.api.schemas import Columns, Coordinates
from boundarylab.catalog.model import Json
from boundarylab.catalog.problem import Task
from boundarylab.catalog.refusals import refusal_from
from boundarylab.catalog.topic import Index, Name
from boundarylab.limits import MAX_FILE_BYTES, RefusalError

router = APIRouter(prefix="/lab", include_in_schema=False)
_UNKEPT = {"Cache-Control": "no-store"}


@dataclass(frozen=True)
class GivenFile:
    path: str
    id: str
    """Another at each start, so that a tab opens the file once and a reload keeps its edits."""


class _StoredPoints(Columns):
    y: Coordinates
    label: list[Index]
    test: list[bool]


class _Axis(BaseModel):
    name: Name


class _Axes(BaseModel):
    x: _Axis
    y: _Axis


class Standing(BaseModel):
    """What Python reads of a stored scene."""

    points: _StoredPoints
    classes: list[Name]
    axes: _Axes
    wall: Task

    @model_validator(mode="after")
    def _every_label_is_a_class(self) -> Self:
        if max(self.points.label, default=0) >= len(self.classes):
            raise ValueError("a point's label names no class")
        return self


class SharedScene:
    """The scene as it now stands. The page sends it after each change, and Python reads the points from it."""

    def __init__(self, content: bytes) -> None:
        self.edition = -1
        self.replace(content)

    def replace(self, content: bytes) -> None:
        try:
            self.standing = Standing.model_validate_json(content)
        except ValidationError as error:
            raise refusal_from(error.errors()) from None
        self.content = content
        self.edition += 1


def state_of(request: Request) -> Json:
    offer = offered.offer()
    file: GivenFile | None = request.app.state.file
    scene: SharedScene | None = request.app.state.scene
    return {
        "revision": offer.revision,
        "trouble": offer.trouble,
        "file": file and {"name": Path(file.path).name.encode(errors="replace").decode(), "id": file.id},
        "edition": scene and scene.edition,
    }


@router.get("")
async def lab(request: Request) -> Response:
    """The page asks this again and again, to learn of a saved file and of other tabs' changes."""
    return JsonReply(state_of(request), headers=_UNKEPT)


@router.get("/file")
def file(request: Request) -> Response:
    given: GivenFile | None = request.app.state.file
    if not given:
        raise HTTPException(404)
    try:
        return Response(Path(given.path).read_bytes(), media_type="application/octet-stream", headers=_UNKEPT)
    except OSError as error:
        raise RefusalError("file", f"The file that the command named cannot be read: {error.strerror}.") from None


def _scene_of(request: Request) -> SharedScene:
    scene: SharedScene | None = request.app.state.scene
    if not scene:
        raise HTTPException(404)
    return scene


@router.get("/scene")
async def scene(request: Request) -> Response:
    shared = _scene_of(request)
    content = b'{"edition":%d,"scene":%s}' % (shared.edition, shared.content)
    return Response(content, media_type="application/json", headers=_UNKEPT)


@router.post("/scene", max_body_size=MAX_FILE_BYTES)
async def replace_scene(request: Request) -> Response:
    shared = _scene_of(request)
    shared.replace(await request.body())
    return JsonReply({"edition": shared.edition})

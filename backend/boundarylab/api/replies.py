"""JSON in and out, quickly: a wall sends every point five times for each move of the hand."""

from collections.abc import Callable, Coroutine
from typing import Any

import orjson
from fastapi import Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic_core import from_json


def to_json(content: Any) -> bytes:
    """NumPy arrays go as they are. NaN and infinity become null."""
    return orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY)


class JsonReply(JSONResponse):
    def render(self, content: Any) -> bytes:
        return to_json(content)


class _JsonRequest(Request):
    async def json(self) -> Any:
        # Not orjson, which refuses 1e999 outright: validation can then name the field that holds it.
        return from_json(await self.body())


class JsonRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_quickly(request: Request) -> Response:
            return await handle(_JsonRequest(request.scope, request.receive))

        return handle_quickly

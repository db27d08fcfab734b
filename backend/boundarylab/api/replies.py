"""JSON in and out, quickly: a wall sends every point for each move of the hand."""

from collections.abc import Callable, Coroutine
from typing import Any

import numpy as np
import orjson
from fastapi import Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic_core import from_json

from boundarylab.limits import MAX_POINTS, RefusalError, TooLargeError

MOST_VALUES = 15 * MAX_POINTS
MOST_PARTS = 50_000  # Names, lists and objects. A dozen panels with 500 stumps each have 36,000.
_PIECE_BYTES = 2**18


def to_json(content: Any) -> bytes:
    """NumPy arrays go as they are. NaN and infinity become null."""
    return orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY)


class JsonReply(JSONResponse):
    def render(self, content: Any) -> bytes:
        return to_json(content)


def weigh(text: bytes, most_values: int, most_parts: int, limit: str) -> None:
    """Refuse JSON that holds too much, by its punctuation: parsed, it could take a hundred times its size."""
    if len(text) <= most_parts or (text.count(b",") <= most_values and sum(map(text.count, b":[{")) <= most_parts):
        return
    # Punctuation within a string does not count.
    unescaped = np.frombuffer(text.replace(b"\\\\", b"").replace(b'\\"', b""), np.uint8)
    counts = np.zeros(256, dtype=np.int64)
    in_string = np.array([False])
    for start in range(0, len(unescaped), _PIECE_BYTES):
        piece = unescaped[start : start + _PIECE_BYTES]
        in_string = np.logical_xor.accumulate(piece == ord('"')) ^ in_string[-1]
        counts += np.bincount(piece[~in_string], minlength=256)
        if counts[ord(",")] > most_values:
            raise TooLargeError("body", f"There are too many values. The limit is {limit}.")
        if counts[list(b":[{")].sum() > most_parts:
            raise RefusalError("body", f"There are more names, lists and objects than the limit of {most_parts:,}.")


class _JsonRequest(Request):
    async def json(self) -> Any:
        # Not orjson, which refuses 1e999 outright: validation can then name the field that holds it.
        return from_json(await self.body())


class JsonRoute(APIRoute):
    """Every route that declares a JSON body is one of these."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_quickly(request: Request) -> Response:
            request = _JsonRequest(request.scope, request.receive)
            weigh(await request.body(), MOST_VALUES, MOST_PARTS, f"{MAX_POINTS:,} points")
            return await handle(request)

        return handle_quickly

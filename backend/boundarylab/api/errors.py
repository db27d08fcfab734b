"""Every refusal as {"detail", "field", "cause"}, in a person's words and never echoing the input."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from boundarylab.api.jobs import AbandonedError
from boundarylab.api.replies import JsonReply
from boundarylab.api.scheduler import OverloadedError
from boundarylab.catalog.refusals import refusal_from
from boundarylab.limits import (
    MAX_FILE_BYTES,
    MAX_NAME_LENGTH,
    MAX_REQUEST_BYTES,
    RefusalError,
    TooLargeError,
)

_TOO_LARGE = (
    f"This is too large. A file may have {MAX_FILE_BYTES >> 20} MB, and a fit request {MAX_REQUEST_BYTES >> 20} MB."
)
BUSY = "It is busy. Try again in a moment."


class Refusal(BaseModel):
    detail: str
    field: str
    cause: str


REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"model": Refusal, "description": "Past a size limit"},
    422: {"model": Refusal, "description": "It cannot be read or fitted"},
    503: {"model": Refusal, "description": "The server is busy; see Retry-After"},
}


def refusal_of(field: str, cause: str) -> dict[str, str]:
    field = field[:MAX_NAME_LENGTH].encode(errors="replace").decode()  # An unknown name is the sender's own text.
    return {"detail": f"{field}: {cause}", "field": field, "cause": cause}


def refuse(status: int, field: str, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    return JsonReply(refusal_of(field, cause), status, headers)


class WordedSizeRefusals:
    """Starlette refuses a body that declares too great a length in plain text, past every exception handler."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reworded = False

        async def in_our_words(message: Message) -> None:
            nonlocal reworded
            if message.get("status") == 413 and "json" not in Headers(scope=message).get("Content-Type", ""):
                reworded = True
                await refuse(413, "body", _TOO_LARGE)(scope, receive, send)
            elif not reworded:
                await send(message)

        await self.app(scope, receive, in_our_words)


def handle_errors(app: FastAPI) -> None:
    app.add_middleware(WordedSizeRefusals)

    @app.exception_handler(RefusalError)
    async def refused(_: Request, error: RefusalError) -> Response:
        return refuse(413 if isinstance(error, TooLargeError) else 422, error.field, error.cause)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return await refused(request, refusal_from(error.errors()))

    @app.exception_handler(HTTPException)
    async def unanswerable(_: Request, error: HTTPException) -> Response:
        if error.status_code == 400:
            return refuse(422, "body", "This cannot be read as JSON.")
        if error.status_code == 413:
            return refuse(413, "body", _TOO_LARGE)
        if error.status_code == 503:
            return refuse(503, "server", error.detail, {"Retry-After": "1"})
        return refuse(error.status_code, "request", f"{error.detail}.", error.headers)

    @app.exception_handler(OverloadedError)
    async def overloaded(_: Request, __: OverloadedError) -> Response:
        return refuse(503, "server", BUSY, {"Retry-After": "1"})

    @app.exception_handler(ClientDisconnect)
    @app.exception_handler(AbandonedError)
    async def abandoned(_: Request, __: Exception) -> Response:
        """If anyone is still there to read this, it was not the client that left."""
        return refuse(503, "server", "It is stopping.", {"Retry-After": "1"})

"""Every refusal as {"detail", "field", "cause"}, in a person's words and never echoing the input."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from boundarylab.api.replies import JsonReply
from boundarylab.api.scheduler import AbandonedError, OverloadedError
from boundarylab.catalog.words import number
from boundarylab.limits import (
    MAX_COORDINATE,
    MAX_FILE_BYTES,
    MAX_NAME_LENGTH,
    MAX_REQUEST_BYTES,
    RefusalError,
    TooLargeError,
)

_CAUSES = {
    "missing": "This is required",
    "extra_forbidden": "There is no such field",
    "json_invalid": "This is not valid JSON",
    "finite_number": "This must be a finite number",
    "model_attributes_type": "This should be a JSON object, sent as application/json",
}
_TOO_LARGE = (
    f"This is too large. A file may have {MAX_FILE_BYTES >> 20} MB, and a fit request {MAX_REQUEST_BYTES >> 20} MB."
)
_BOUNDS = {"le": "at most", "ge": "at least", "lt": "below", "gt": "above"}


class Refusal(BaseModel):
    detail: str
    field: str
    cause: str


REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"model": Refusal, "description": "Past a size limit"},
    422: {"model": Refusal, "description": "It cannot be read or fitted"},
    503: {"model": Refusal, "description": "The server is busy; see Retry-After"},
}


def refusal_from(errors: Sequence[Mapping[str, Any]], within: str = "") -> RefusalError:
    """The first of pydantic's complaints. Where several types are allowed, it complains once for each."""
    field = _field(errors[0], within)
    causes = dict.fromkeys(_cause(error) for error in errors if _field(error, within) == field)
    cause = ", or ".join(causes).replace(", or This should", ", or")
    too_many = errors[0]["type"] == "too_long" and field.startswith(("points.", "queries."))
    return (TooLargeError if too_many else RefusalError)(field, f"{cause[0].upper()}{cause[1:]}.")


def _field(error: Mapping[str, Any], within: str) -> str:
    steps = [] if error["type"] == "json_invalid" else [step for step in error["loc"] if step not in ("body", "query")]
    # Below a parameter's name, pydantic's path only says which of its types was being tried.
    path = within + "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in (steps[:1] if within else steps))
    return path.lstrip(".") or "body"


def _cause(error: Mapping[str, Any]) -> str:
    context = error.get("ctx", {})
    if error["type"] == "too_long":
        return f"There are more entries than the limit of {context['max_length']:,}"
    if abs(context.get("le", context.get("ge", 0))) == MAX_COORDINATE:
        return "This must be a finite number within ±1e30"
    for bound, words in _BOUNDS.items():
        if bound in context:
            return f"This should be {words} {number(context[bound])}"
    said = str(error["msg"]).removeprefix("Value error, ").replace("Input should", "This should").rstrip(".")
    return _CAUSES.get(error["type"], said)


def refuse(status: int, field: str, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    field = field[:MAX_NAME_LENGTH].encode(errors="replace").decode()  # An unknown name is the sender's own text.
    return JsonReply({"detail": f"{field}: {cause}", "field": field, "cause": cause}, status, headers)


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
        return refuse(error.status_code, "request", f"{error.detail}.", error.headers)

    @app.exception_handler(OverloadedError)
    async def overloaded(_: Request, __: OverloadedError) -> Response:
        return refuse(503, "server", "It is busy. Try again in a moment.", {"Retry-After": "1"})

    @app.exception_handler(AbandonedError)
    async def abandoned(_: Request, __: AbandonedError) -> Response:
        return refuse(503, "server", "It is stopping.", {"Retry-After": "1"})

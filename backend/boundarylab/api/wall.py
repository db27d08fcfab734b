"""A wall of panels in one request, answered a line at a time."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from starlette.types import Receive, Scope, Send

from boundarylab.algorithms.run import Clock
from boundarylab.api.assistant import MOST_POINTS, Assistant
from boundarylab.api.errors import Refusal, refusal_of
from boundarylab.api.models import FitReply
from boundarylab.api.pacing import Pacing
from boundarylab.api.panels import panel_reply
from boundarylab.api.replies import JsonRoute, to_json
from boundarylab.api.scheduler import HEAD_START_SECONDS, TURN_SECONDS, Scheduler
from boundarylab.api.schemas import WallRequest
from boundarylab.limits import RefusalError

router = APIRouter(tags=["models"], route_class=JsonRoute)
_log = logging.getLogger("uvicorn.error")


class WallLine(BaseModel):
    panel: int = Field(description="Its place in the request's `panels`.")
    reply: FitReply | None = None
    refusal: Refusal | None = None


class Lines(Response):
    """The line that each of `works` writes, sent as soon as it is ready."""

    media_type = "application/x-ndjson"

    def __init__(self, works: Sequence[Callable[[Clock], bytes]], status_code: int = 200) -> None:
        self.works = works
        self.status_code = status_code
        self.background = None
        self.init_headers()
        self._seconds = [0.0] * len(works)

    def _timed(self, index: int, clock: Clock) -> bytes:
        began = time.thread_time()
        line = self.works[index](clock)
        self._seconds[index] = min(time.thread_time() - began, TURN_SECONDS)  # After that it gives way to others.
        return line

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scheduler: Scheduler = scope["app"].state.scheduler
        pacing: Pacing = scope["app"].state.pacing
        works = [partial(self._timed, index) for index in range(len(self.works))]
        async with scheduler.working(Request(scope, receive), works) as results:
            with pacing.turn() as pause:
                # Without the first, nginx would hold the lines back until it had several.
                self.init_headers({"X-Accel-Buffering": "no", "X-Pause": f"{pause:.3f}"})
                await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
                with suppress(asyncio.CancelledError):  # The client has gone, or the server is stopping.
                    async for lines, more in _as_ready(results):
                        await send({"type": "http.response.body", "body": lines, "more_body": more})
                    pacing.took(sum(self._seconds))
                    return
                await send({"type": "http.response.body"})


async def _as_ready(results: list[asyncio.Future[bytes]]) -> AsyncIterator[tuple[bytes, bool]]:
    """The lines that are ready, and whether more will follow. The first panel's comes first, unless it is slow."""
    unsent = dict(enumerate(results))
    while unsent:
        await asyncio.wait(unsent.values(), return_when=asyncio.FIRST_COMPLETED)
        if len(unsent) == len(results) and not results[0].done():
            await asyncio.wait(results[:1], timeout=HEAD_START_SECONDS)
        ready = [index for index, result in unsent.items() if result.done()]
        yield b"".join(_line(index, unsent.pop(index)) for index in ready), bool(unsent)


def _line(index: int, result: asyncio.Future[bytes]) -> bytes:
    try:
        return b'{"panel":%d,"reply":%s}\n' % (index, result.result())
    except RefusalError as error:
        refusal = refusal_of(error.field, error.cause)
    except Exception:  # The status has been sent, and one panel's fault must not cost the others their answers.
        _log.exception("A panel of a wall failed")
        refusal = refusal_of("server", "The server failed (500).")
    return to_json({"panel": index, "refusal": refusal}) + b"\n"


def _assisted(assistant: Assistant, text: bytes, body: WallRequest, index: int, clock: Clock) -> bytes:
    panel = body.panels[index]
    kind = repr((panel.model, panel.task, panel.params, panel.explain))
    return assistant.reply(text, index, kind) or panel_reply(body, index, clock)


@router.post("/wall", response_class=Lines, responses={200: {"model": WallLine, "description": "One line a panel"}})
async def wall(body: WallRequest, request: Request) -> Response:
    """Fit several models to the same points. They start in the order given, and each is answered when it is ready."""
    body.points.points(body.axes)  # Now, so that no two panels both make them.
    assistant = request.app.state.assistant
    small = len(body.points.x) <= MOST_POINTS
    later = partial(_assisted, assistant, await request.body()) if assistant and small else panel_reply
    return Lines([partial(later if index else panel_reply, body, index) for index in range(len(body.panels))])

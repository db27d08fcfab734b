"""Spreading a class over the workers.

A connection stays with the worker that accepted it, and one worker may accept those of a whole class at once.
"""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_IN_HAND = 2


class Spreading:
    """A worker with a queue closes each connection after its reply. An idle worker is quicker to accept the next."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def closing(message: Message) -> None:
            if message["type"] == "http.response.start" and scope["app"].state.scheduler.in_hand.total() > MOST_IN_HAND:
                MutableHeaders(scope=message)["Connection"] = "close"
            await send(message)

        await self.app(scope, receive, closing if scope.get("method") == "POST" else send)

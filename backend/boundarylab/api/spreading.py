"""Spreading a class over the workers.

A connection stays with the worker that accepted it, and one worker may accept those of a whole class at once.
"""

from starlette.types import ASGIApp, Receive, Scope, Send

from boundarylab.api.headers import with_header

MOST_IN_HAND = 2


class Spreading:
    """A worker with a queue closes each connection after its reply. An idle worker is quicker to accept the next."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def has_queue() -> bool:
            return bool(scope["app"].state.scheduler.in_hand.total() > MOST_IN_HAND)

        closing = with_header(send, "Connection", "close", when=has_queue)
        await self.app(scope, receive, closing if scope.get("method") == "POST" else send)

"""The catalog that a request is answered from: its own lab's, as it stood when the request came."""

from contextvars import ContextVar

from starlette.types import ASGIApp, Receive, Scope, Send

from boundarylab.catalog.entry import Entry, entry_named
from boundarylab.own.offers import Models, Offer

_offer: ContextVar[Offer] = ContextVar("offer")


def offer() -> Offer:
    """Outside a request, that is Boundary Lab's own models."""
    return _offer.get(Models.offer)


def entry(name: str) -> Entry:
    return entry_named(name, offer().entries)


class Offering:
    def __init__(self, app: ASGIApp, models: Models) -> None:
        self.app = app
        self.models = models

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = _offer.set(self.models.offer)
        try:
            await self.app(scope, receive, send)
        finally:
            _offer.reset(token)

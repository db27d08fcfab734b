"""Letting embed.html run in a frame that is sandboxed without `allow-same-origin`."""

from starlette.datastructures import MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_ROUTES = ("/api/health", "/api/catalog", "/api/wall")


class SandboxedEmbeds(CORSMiddleware):
    """Such a frame has the origin "null", so its own modules and requests count as another site's.

    Any site can make such a frame. So this opens only what a figure needs, all of which follows from the package and
    the request alone. It is only for a server that is meant for others, and holds nobody's own models or data.
    """

    def __init__(self, app: ASGIApp) -> None:
        waits = ["Retry-After", "X-Pause"]
        super().__init__(app, allow_origins=["null"], allow_methods=["GET", "POST"], expose_headers=waits, max_age=7200)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def whoever_asks(message: Message) -> None:
            """A script is fetched with no origin and then imported with one. Both must find it in the cache."""
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Access-Control-Allow-Origin"] = "null"
            await send(message)

        path = scope.get("path", "")
        if path.endswith(_ROUTES):
            await super().__call__(scope, receive, send)
        else:
            await self.app(scope, receive, whoever_asks if path.endswith(".js") else send)

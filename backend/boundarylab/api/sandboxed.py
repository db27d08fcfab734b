"""Letting embed.html run in a frame that is sandboxed without `allow-same-origin`."""

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from boundarylab.api.headers import with_header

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
        path = scope.get("path", "")
        if path.endswith(_ROUTES):
            await super().__call__(scope, receive, send)
        elif path.endswith(".js"):
            # A script is fetched with no origin and then imported with one. Both must find it in the cache.
            await self.app(scope, receive, with_header(send, "Access-Control-Allow-Origin", "null"))
        else:
            await self.app(scope, receive, send)

"""Serving the page, compressed, and with the headers that keep it fresh and to its own origin."""

import gzip
import hashlib
import mimetypes
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the page inside the package. A checkout has it at its root, and must serve that one.
FRONTEND = _PACKAGE / "frontend" if (_PACKAGE / "frontend").is_dir() else _PACKAGE.parents[1] / "frontend"

# Plotly writes style attributes, and draws its exports through data: and blob: images.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


@cache
def _plotly() -> tuple[bytes, bytes, str]:
    script = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js"))).read_bytes()
    return script, gzip.compress(script, 6), f'W/"{hashlib.sha256(script).hexdigest()[:16]}"'


def serve_page(app: FastAPI) -> None:
    # Windows' registry may call a script or a style sheet text/plain, which browsers refuse.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)

    @app.get("/plotly.min.js", include_in_schema=False)
    def plotly(request: Request) -> Response:
        """At nearly 5 MB it is worth compressing once, not once for each student."""
        script, packed, tag = _plotly()
        headers = {"ETag": tag, "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == tag:
            return Response(status_code=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return Response(packed, media_type="text/javascript", headers=headers | {"Content-Encoding": "gzip"})
        return Response(script, media_type="text/javascript", headers=headers)

    app.frontend("/", directory=FRONTEND, fallback=None)


class Compression(GZipMiddleware):
    """Replies to this very machine go as they are: packing them would take longer than sending them."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        local = (scope.get("client") or [None])[0] in ("127.0.0.1", "::1") and scope.get("method") == "POST"
        await (self.app if local else super().__call__)(scope, receive, send)


class PageHeaders:
    """Browsers may keep every file, but must ask whether it has changed, so an upgrade is never stale."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # Swagger UI is started by an inline script.
                inline = "; script-src 'self' 'unsafe-inline'" if scope["path"].endswith("/docs") else ""
                headers["Content-Security-Policy"] = _POLICY + inline
                headers["Cache-Control"] = "no-cache"
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        await self.app(scope, receive, with_headers)

"""Serving the page from memory, compressed, and with the headers that keep it fresh and to its own origin."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from boundarylab.api.page_files import INDEX, PAGES, File, read_page

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the page inside the package. A checkout has it at its root, and must serve that one.
FRONTEND = _PACKAGE / "frontend" if (_PACKAGE / "frontend").is_dir() else _PACKAGE.parents[1] / "frontend"

# Plotly writes style attributes, and draws its exports through data: and blob: images.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)
_FOR_EVER = "public, max-age=31536000, immutable"


def serve_page(app: FastAPI, folder: Path = FRONTEND) -> None:
    app.add_middleware(PageFiles, folder=folder)


class PageFiles:
    """Answers for the page's files ahead of the routes, since a class that arrives asks for thousands at once.

    `name?v=digest` is that very content or 404, so that an old tab never runs a mixture of two versions.
    A bare `name` is the file as it is on disk now.
    """

    def __init__(self, app: ASGIApp, folder: Path) -> None:
        self.app = app
        self._folder = folder
        self._files: Mapping[str, File] = {}
        self._reading = asyncio.Lock()
        self._n_readings = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = scope.get("path", "").removeprefix(scope.get("root_path", "")).removeprefix("/") or INDEX
        may_be_file = scope.get("method") in ("GET", "HEAD") and not name.startswith("api/")
        reply = await self._reply(name, scope) if may_be_file else None
        await (reply or self.app)(scope, receive, send)

    async def _reply(self, name: str, scope: Scope) -> Response | None:
        query = scope["query_string"].decode("latin-1")
        wanted = query.removeprefix("v=") if query.startswith("v=") and name not in PAGES else None
        if name not in self._files or self._files[name].digest != wanted:
            await self._read_again()
        file = self._files.get(name)
        if file is None or wanted not in (None, file.digest):
            return None

        asked = Headers(scope=scope)
        headers = {"ETag": f'W/"{file.digest}"', "Vary": "Accept-Encoding"}
        if wanted:
            headers["Cache-Control"] = _FOR_EVER
        if file.script_hash:
            headers["Content-Security-Policy"] = f"{_POLICY}; script-src 'self' '{file.script_hash}'"
        if asked.get("If-None-Match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        if "gzip" in asked.get("Accept-Encoding", ""):
            return Response(file.packed, media_type=file.kind, headers=headers | {"Content-Encoding": "gzip"})
        return Response(file.content, media_type=file.kind, headers=headers)

    async def _read_again(self) -> None:
        """Requests that have waited together share one look at the disk."""
        before = self._n_readings
        async with self._reading:
            if self._n_readings == before:
                self._n_readings += 1
                self._files = await asyncio.to_thread(read_page, self._folder)


class Compression(GZipMiddleware):
    """Replies to this very machine go as they are: packing them would take longer than sending them."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        local = (scope.get("client") or [None])[0] in ("127.0.0.1", "::1") and scope.get("method") == "POST"
        await (self.app if local else super().__call__)(scope, receive, send)


class PageHeaders:
    """Unless a reply says otherwise, a browser must ask whether it has changed, so an upgrade is never stale."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # Swagger UI is started by an inline script.
                inline = "; script-src 'self' 'unsafe-inline'" if scope["path"].endswith("/docs") else ""
                headers.setdefault("Content-Security-Policy", _POLICY + inline)
                headers.setdefault("Cache-Control", "no-cache")
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        await self.app(scope, receive, with_headers)

"""What every request passes through first: is it meant for this server, and is there room for it?"""

import ipaddress
import re
import secrets
from collections import Counter
from collections.abc import Collection
from fnmatch import fnmatch

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from boundarylab.api.errors import BUSY, refuse
from boundarylab.api.headers import with_header
from boundarylab.api.scheduler import sender_of

SMALL_BODY_BYTES = 2**16  # A wall of a thousand points. There is always room for one of these.
READ_BODY_BYTES = 2**20  # The least that a larger body counts for once it is whole, since its numbers are then objects.
MOST_BYTES = 300 * 2**20
MOST_BYTES_OF_SENDER = 200 * 2**20
_SLICE_BYTES = 2**18


class KnownHosts:
    """Refuses a request that was addressed to another name.

    Any web site can point its own name at 127.0.0.1, and its scripts could then use a server that was meant for this
    machine alone. An address in figures cannot be borrowed so.
    """

    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        self.app = app
        self.patterns = ["localhost", "*.localhost", *map(_name, names)]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not self._known(_name(Headers(scope=scope).get("Host", "localhost"))):
            cause = "This server does not answer to that name. To allow it, start the server with --allow-host NAME."
            await refuse(400, "Host", cause)(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    def _known(self, name: str) -> bool:
        try:
            ipaddress.ip_address(name.strip("[]"))
        except ValueError:
            return any(fnmatch(name, pattern) for pattern in self.patterns)
        return True


def _name(host: str) -> str:
    return re.sub(r":\d*$", "", host).lower().removesuffix(".")


class SecretPath:
    """Serves only under a path that nobody can guess, so that other users of the machine and other sites stay out.

    It is no cookie, since a browser sends those to every port of a host, and withholds them from frames.
    `ticket` is a second path, which leads to the first once.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.path = f"/lab-{secrets.token_hex(16)}/"
        self.ticket = f"/open-{secrets.token_hex(16)}"
        self._ticket_is_used = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def is_under(secret: str) -> bool:
            return secrets.compare_digest(scope["raw_path"][: len(secret)], secret.encode())

        if scope["type"] != "http":
            await self.app(scope, receive, send)
        elif is_under(self.path):
            telling_nobody = with_header(send, "Referrer-Policy", "same-origin")
            await self.app({**scope, "root_path": self.path.rstrip("/")}, receive, telling_nobody)
        elif is_under(self.ticket) and not self._ticket_is_used:
            self._ticket_is_used = True
            await RedirectResponse(self.path)(scope, receive, send)
        else:
            cause = "This lab is private. Open the whole address that lab.url gives."
            await refuse(403, "request", cause)(scope, receive, send)


class MemoryBudget:
    """Bounds the memory that requests hold while they arrive and wait, and that replies hold while they are read."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.held: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sender = sender_of(scope)
        size = counted = 0

        async def counting() -> Message:
            nonlocal size, counted
            message = await receive()
            size += len(message.get("body", b""))
            if size > SMALL_BODY_BYTES and message["type"] == "http.request":
                due = size if message.get("more_body") else max(size, READ_BODY_BYTES)
                self.held[sender] += due - counted
                counted = due
                if self.held[sender] > MOST_BYTES_OF_SENDER or self.held.total() > MOST_BYTES:
                    raise HTTPException(503, BUSY)
            return message

        async def in_slices(message: Message) -> None:
            """Each waits for the one before to be read. Sent whole, a file would be copied for every slow reader."""
            body = message.get("body", b"")
            if len(body) <= _SLICE_BYTES:
                return await send(message)
            for start in range(0, len(body), _SLICE_BYTES):
                more = start + _SLICE_BYTES < len(body) or message.get("more_body", False)
                await send({"type": message["type"], "body": body[start : start + _SLICE_BYTES], "more_body": more})
            return None

        try:
            await self.app(scope, counting, in_slices)
        finally:
            if counted:
                self.held -= Counter({sender: counted})

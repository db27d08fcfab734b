"""A connection whose client stalls, whether sending or reading, is closed. Uvicorn alone would keep it for ever."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

PATIENCE_SECONDS = 15.0
LEAST_BYTES = 15_000  # In that time. Without it, a byte now and then would keep a connection.
MOST_HEAD_BYTES = 2**19  # More than two reads of the socket, which may also hold the start of the body.


class Connection(HttpToolsProtocol):
    _in_head = True
    _head_bytes = 0
    _moved = 0
    _held_up = True

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch = self.loop.call_later(PATIENCE_SECONDS, self._look)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._moved += len(data)
        super().data_received(data)
        self._head_bytes = self._head_bytes + len(data) if self._in_head else 0
        if self._head_bytes > MOST_HEAD_BYTES:
            self.transport.abort()

    def on_headers_complete(self) -> None:
        self._in_head = False
        self._head_bytes = 0
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._held_up = False
        self._in_head = True
        super().on_message_complete()

    def resume_writing(self) -> None:
        self._held_up = False
        super().resume_writing()

    def _look(self) -> None:
        """It has stalled if we were waiting for the client at the last look, still are, and little has moved since."""
        answering = self.cycle is not None and not self.cycle.more_body and not self.cycle.response_complete
        held_up = not answering or self.transport.get_write_buffer_size() > 0
        if held_up and self._held_up and self._moved < LEAST_BYTES:
            self.transport.abort()
        self._held_up = held_up
        self._moved = 0
        self._watch = self.loop.call_later(PATIENCE_SECONDS, self._look)

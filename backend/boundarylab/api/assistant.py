"""A second process that answers some of a small wall's panels.

A fit to a few hundred points calls hundreds of brief kernels, so two threads would only hand the GIL to and fro.
The assistant just saves time: whatever it is too busy or too slow for, or cannot do, the server does itself.
"""

import multiprocessing
import signal
import threading
from collections.abc import Hashable
from contextlib import suppress
from multiprocessing.connection import Connection

from cachetools import TTLCache

MOST_POINTS = 2000  # With more, the kernels are long enough for threads.
PATIENCE_SECONDS = 0.06
_SHUN_SECONDS = 5


class Assistant:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), name="assistant", daemon=True)
        self._process.start()
        self._in_use = threading.Lock()
        self._owes_message = True  # That it is ready, or an answer that came too late.
        self._too_slow: TTLCache[Hashable, bool] = TTLCache(100, _SHUN_SECONDS)

    def reply(self, wall: bytes, index: int, kind: Hashable) -> bytes | None:
        """The reply to one panel of a wall's JSON, or None. Panels of one `kind` should take about as long."""
        if not self._in_use.acquire(blocking=False):
            return None
        try:
            return self._ask(wall, index, kind)
        except (EOFError, OSError):  # It has died.
            return None
        finally:
            self._in_use.release()

    def _ask(self, wall: bytes, index: int, kind: Hashable) -> bytes | None:
        if self._owes_message and self._pipe.poll():
            self._pipe.recv_bytes()
            self._owes_message = False
        if self._owes_message or kind in self._too_slow:
            return None
        self._pipe.send((wall, index))
        self._owes_message = not self._pipe.poll(PATIENCE_SECONDS)
        reply = b"" if self._owes_message else self._pipe.recv_bytes()
        if not reply:
            self._too_slow[kind] = True
        return reply or None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server.
    from boundarylab.api import assisting  # Only now, since it takes a while.

    with suppress(EOFError, OSError):  # The server has gone.
        assisting.serve(pipe)

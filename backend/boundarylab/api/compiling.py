"""Who is compiling kernels, and for how long. That time is not held against a request's deadline."""

import threading
import time
from collections.abc import Callable

from numba.core import event


class _ThisThread(threading.local):
    depth = 0
    since = 0.0
    seconds = 0.0
    between_passes: Callable[[], None] | None = None


this_thread = _ThisThread()
threads: set[int] = set()
"""Those that are compiling or waiting to. Numba lets one compile at a time."""


class _Stopwatch(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        if this_thread.depth == 0:
            this_thread.since = time.monotonic()
            threads.add(threading.get_ident())
        this_thread.depth += 1
        if this_thread.between_passes:
            this_thread.between_passes()

    def on_end(self, _: object) -> None:
        this_thread.depth -= 1
        if this_thread.depth == 0:
            this_thread.seconds += time.monotonic() - this_thread.since
            threads.discard(threading.get_ident())


# Numba takes this lock, again and again, for each kernel and for each of its compiler's passes.
event.register("numba:compiler_lock", _Stopwatch())

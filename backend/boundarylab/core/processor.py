"""The processor time that this thread's work takes, with what other processes do on its behalf."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class _Elsewhere(threading.local):
    seconds = 0.0


_elsewhere = _Elsewhere()


def seconds() -> float:
    return time.thread_time() + _elsewhere.seconds


def add(used: float) -> None:
    _elsewhere.seconds += used


@contextmanager
def uncounted() -> Iterator[None]:
    """For what is no part of the work, such as starting the process that is to do it."""
    before = seconds()
    try:
        yield
    finally:
        add(before - seconds())

"""When memory is collected, and given back to the system."""

import ctypes
import gc
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def collect_less_often() -> None:
    """A fit makes thousands of small records and hardly a cycle."""
    gc.set_threshold(20_000)


def give_back() -> None:
    """glibc keeps a heap for each thread, and by itself returns only what is free at the very top of each."""
    gc.collect()
    if _GLIBC:
        _GLIBC.malloc_trim(0)

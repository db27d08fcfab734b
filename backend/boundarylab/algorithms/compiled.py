"""The one way that an inner loop is compiled.

Kernels release the GIL and stay serial, so that two fits run side by side on two threads. Numba's
`parallel=True` would abort the process as soon as two threads entered it.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])


def _cache_folder() -> Path:
    """A folder for this very version of the kernels.

    Numba notices an edit to a kernel's own file, but not to a kernel that it calls in another file.
    """
    sources = (path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
    version = hashlib.sha256(b"".join(source for source in sources if b"@compiled" in source)).hexdigest()[:16]
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("boundarylab")) / version


numba.config.CACHE_DIR = str(_cache_folder())


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """The cache only saves time, so a damaged file or a full disk must cost nothing but time."""

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()  # An empty index, so that the kernel is compiled and saved anew.
            return None

    def save_overload(self, signature: object, kernel: object) -> None:
        with suppress(Exception):  # Saving reads the index too, which a full disk may have left damaged.
            super().save_overload(signature, kernel)


def compiled(function: Function) -> Function:
    """Compile `function` on its first call, and keep the machine code on disk for the next start."""
    kernel = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # Where no folder can be written, every start compiles anew.
        kernel._cache = _ForgivingCache(function)
    return cast(Function, kernel)

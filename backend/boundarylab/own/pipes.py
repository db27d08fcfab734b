"""Messages between a process and one that it starts, over the child's standard input and output.

This is not `multiprocessing`, which would run the parent's script again in the child, and so need a `__main__` guard.
"""

import io
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import IO, Any

_HEAD = b"\0message "


def start(module: str) -> subprocess.Popen[bytes]:
    """Run one of our modules, out of reach of Ctrl-C, and of files in the current folder that are named as modules."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def to_parent() -> tuple[IO[bytes], IO[bytes]]:
    """The child's two ends. From now on `input` reads nothing, and `print` writes to standard error."""
    ends = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    return ends


def send(pipe: IO[bytes], message: object) -> None:
    content = pickle.dumps(message)
    pipe.write(b"%s%d\n%s" % (_HEAD, len(content), content))
    pipe.flush()


def messages(pipe: IO[bytes], stray: Callable[[bytes], object] = lambda line: None) -> Iterator[Any]:
    """Each message, until the other side has gone. Lines that are no part of one go to `stray`."""
    for line in pipe:
        if line.startswith(_HEAD):
            size = int(line.removeprefix(_HEAD))
            if len(content := pipe.read(size)) == size:
                yield pickle.loads(content)
        else:
            stray(line)

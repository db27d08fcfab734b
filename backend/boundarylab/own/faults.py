"""What went wrong in a person's model, and at which line of their code."""

import linecache
import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from boundarylab.own.inspection import is_own_file
from boundarylab.own.sources import Source

_LONGEST = 300
_DUMPED_FRAME = re.compile(r'File "(.*)", line (\d+) in')


class AnswerError(Exception):
    """A method cannot be called, or has answered with nothing that can be shown."""

    def __init__(self, method: Callable[..., object], what: str) -> None:
        super().__init__(f"{getattr(method, '__name__', 'It')} {what}")
        code = getattr(method, "__code__", None)
        self.frames = [(code.co_filename, code.co_firstlineno)] if code else []


@dataclass(frozen=True)
class Fault:
    what: str
    frames: list[tuple[str, int]]
    """Files and lines, the innermost first."""

    @classmethod
    def of(cls, error: BaseException) -> "Fault":
        frames = [(frame.filename, frame.lineno or 0) for frame in traceback.extract_tb(error.__traceback__)][::-1]
        said = str(error)
        if isinstance(error, AnswerError):
            return cls(said, error.frames)
        if isinstance(error, SyntaxError) and error.filename:
            said = error.msg
            frames.insert(0, (error.filename, error.lineno or 0))
        elif isinstance(error, SystemExit):
            said = "the code called exit()"
        said = " ".join(said.split())
        said = said if len(said) <= _LONGEST else f"{said[:_LONGEST]}…"
        return cls(": ".join(filter(None, [type(error).__name__, said])), frames)

    @classmethod
    def dumped(cls, what: str, dump: str) -> "Fault":
        """From what `faulthandler` wrote as the process ended. It lists the main thread last, and writes only ASCII."""
        of_python = dump.partition("C stack trace")[0]  # From Python 3.14 on, that follows.
        frames = _DUMPED_FRAME.findall(of_python.rpartition("most recent call first")[2])
        return cls(what, [(re.sub(r"\\x[89a-f]\w|\\u[0-9a-f]{4}", _unescaped, file), int(n)) for file, n in frames])

    def told(self, source: Source) -> str:
        """The cause, and under it the innermost line that is the person's own."""
        texts = source.texts
        told = self.what
        for file, number in self.frames:
            if file in texts or (is_own_file(file) and Path(file).is_file()):
                linecache.checkcache(file)
                lines = texts[file].split("\n") if file in texts else linecache.getlines(file)
                code = "".join(lines[number - 1 : number]).strip()[:_LONGEST]
                told += f"\n{source.label(file)}, line {number}\n{code}".rstrip()
                break
        return told.encode(errors="replace").decode()


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[0][2:], 16))

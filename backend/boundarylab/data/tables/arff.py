"""The rows of an ARFF file, as Weka and KEEL write it.

ARFF quotes, escapes and comments much as a shell does, so `shlex` splits its lines. The ARFF libraries will not do:
SciPy's refuses columns of text, and liac-arff has no wheel and refuses KEEL's ranges.
"""

import re
import shlex
from collections.abc import Iterable, Iterator

from boundarylab.data.tables.model import Cell, Reading, Row
from boundarylab.limits import RefusalError

SIGNATURE = re.compile(r"(?im)^[ \t]*@relation\s")
_BARE_NAME = re.compile(r"(?i)^(\s*\S+\s+)(\w[^{%'\"]{0,200}?)(?=\s*{|\s+(numeric|real|integer|string|date)\b)")
_LONGEST_LINE = 100_000  # The time that `shlex` takes grows with the square of a word's length.
_NOT_THE_SHELLS = {r"\%": "%", r"\n": " ", r"\r": " ", r"\t": " "}


def read_rows(lines: Iterable[str], reading: Reading) -> Iterator[Row]:
    reading.delimiter = "comma"
    names: list[Cell] = []
    zeros: list[Cell] = []  # What a sparse row leaves out: 0, or the first of an attribute's named values.
    numbered = _numbered(lines, reading)
    at = 0
    try:
        for at, line in numbered:  # noqa: B007
            lower = line.lstrip().lower()
            if lower.startswith("@attribute"):
                _, name, kind, *_ = _words(_BARE_NAME.sub(r'\1"\2"', line))
                names.append(name)
                zeros.append(kind if "{" in line else "0")
            elif lower.startswith("@output"):
                reading.outcome = _words(line)[-1]
            elif names and lower.startswith("@data"):
                break
        else:
            raise RefusalError("file", "this is ARFF, but it has no @attribute lines with @data below them.")
        reading.options = reading.options.model_copy(update={"header_line": at, "decimal": "point"})
        yield Row(at, names)
        for at, line in numbered:
            if cells := _cells(line, zeros):
                yield Row(at, cells)
    except RefusalError:
        raise
    except ValueError as error:
        raise RefusalError("file", f"this is ARFF, but line {at} does not fit its attributes or its form.") from error


def _numbered(lines: Iterable[str], reading: Reading) -> Iterator[tuple[int, str]]:
    for at, line in enumerate(lines, 1):
        reading.clock.checkpoint()
        if len(line) > _LONGEST_LINE:
            raise RefusalError("file", f"line {at} is over {_LONGEST_LINE:,} characters long, the limit in ARFF.")
        yield at, line


def _words(line: str, between: str = " \t\r\n,{}") -> list[str]:
    words = shlex.shlex(re.sub(r"\\.", lambda escape: _NOT_THE_SHELLS.get(escape[0], escape[0]), line), posix=True)
    words.whitespace, words.commenters, words.escapedquotes, words.whitespace_split = between, "%", "'\"", True
    return list(words)


def _cells(line: str, zeros: list[Cell]) -> list[Cell]:
    words = _words(line)
    cells: list[Cell] = list(words)
    if line.lstrip().startswith("{"):  # A sparse row: a column's number, then its value.
        given = dict(zip(map(int, words[::2]), words[1::2], strict=True))
        cells = [given.pop(place, zero) for place, zero in enumerate(zeros)] + list(given.values())
    elif len(words) > len(zeros):  # Many files do not quote a value with spaces in it.
        cells = [word.strip() for word in _words(line, ",")]
    if cells and len(cells) != len(zeros):
        raise ValueError("a row has one value for each attribute")
    return ["" if cell in ("?", "<null>") else cell for cell in cells]

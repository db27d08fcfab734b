"""Writing Python that a person would like to read.

People's text enters the code only through `repr`, as a string literal, and never a comment or Markdown.
"""

import re
import textwrap
from collections.abc import Iterable

WIDTH = 100
STAND_IN = "NOT THE SAME MODEL:"
"""Opens the comment wherever scikit-learn has no equal, and something like it is fitted."""
MAY_DIFFER = "May differ:"
"""Opens a comment that says why the scores may not be the panel's. The code prints it where they are not."""
_DIFFERENCE = re.compile(f"# (?:{MAY_DIFFER} |(?={STAND_IN}))(.*(?:\n *#   .*)*)")
_LEADING_COMMENTS = re.compile(r"(?:#.*\n)*")


def comment(text: str) -> str:
    hanging = "  " if text.startswith((MAY_DIFFER, STAND_IN)) else ""
    lines = textwrap.wrap(text, WIDTH - 14, subsequent_indent=hanging, break_on_hyphens=False)
    return "".join(f"# {line}\n" for line in lines)


def differences_in(code: str) -> list[str]:
    """What its comments that open with MAY_DIFFER or STAND_IN say, each once."""
    return list(dict.fromkeys(re.sub(r"\n *# +", " ", said) for said in _DIFFERENCE.findall(code)))


def noted(note: str, code: str) -> str:
    """Code under a comment, unless the note is empty."""
    return comment(note) + code


def prefixed(prefix: str, code: str) -> str:
    """Such as `name = ` before the code, and so below any comments that it starts with."""
    return _LEADING_COMMENTS.sub(lambda comments: comments[0] + prefix, code, count=1)


def _enclosed(opening: str, items: Iterable[str], closing: str) -> str:
    present = [item for item in items if item]
    line = opening + ", ".join(present) + closing
    if "\n" not in line and len(line) <= WIDTH - 24:
        return line
    return opening + "\n" + textwrap.indent("".join(f"{item},\n" for item in present), "    ") + closing


def call(function: str, *arguments: str) -> str:
    """Empty arguments are left out."""
    return _enclosed(f"{function}(", arguments, ")")


def list_of(items: Iterable[str]) -> str:
    return _enclosed("[", items, "]")


def keyword(name: str, value: object, default: object = ...) -> str:
    """An argument, or nothing if it would only repeat the default."""
    return "" if value == default else f"{name}={value!r}"


def packed(values: Iterable[object]) -> str:
    """A long list of literals, several to a line."""
    lines = [""]
    for literal in map(repr, values):
        if lines[-1] and len(lines[-1]) + len(literal) > WIDTH - 14:
            lines.append("")
        lines[-1] += f"{literal}, "
    if len(lines) == 1:
        return f"[{lines[0].removesuffix(', ')}]"
    return "[\n" + "".join(f"    {line.rstrip()}\n" for line in lines) + "]"

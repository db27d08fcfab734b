"""The topic "Code": the functions that made a fit, read from the installed source."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from functools import cache
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, is_token_subtype

from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Fitted, Look
from boundarylab.catalog.topic import Topic

_FOR_TOOLS = re.compile(r" *# (fmt: skip|noqa\b.*|type: ignore.*)$", re.MULTILINE)
"""Comments that speak to the formatter and the checkers, and not to the reader."""
_STYLES = {
    Keyword: "keyword",
    Operator.Word: "keyword",
    Name.Function: "function",
    String: "string",
    Number: "number",
    Comment: "comment",
}


def explain_code(fitted: Fitted, look: Look) -> Explanation:
    return Explanation([block for function in fitted.code for block in _listing(function)])


@cache
def _listing(function: Callable[..., Any]) -> list[Block]:
    """A function's docstring as prose and formulas, then the rest of it as code."""
    function = inspect.unwrap(function)
    lines = textwrap.dedent(inspect.getsource(function)).splitlines()
    definition = ast.parse("\n".join(lines)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    docstring = ast.get_docstring(definition)
    if docstring:
        del lines[definition.body[0].lineno - 1 : definition.body[0].end_lineno]
    told = [_paragraph(text, first=i == 0) for i, text in enumerate(docstring.split("\n\n") if docstring else [])]
    file = function.__module__.replace(".", "/") + ".py"
    return [*told, blocks.code(file, highlighted(_FOR_TOOLS.sub("", "\n".join(lines))))]


def _paragraph(text: str, *, first: bool) -> Block:
    if text.startswith(" "):
        return blocks.formula(textwrap.dedent(text))
    return blocks.text(" ".join(text.replace("`", "").split()), lead=first)


def highlighted(source: str) -> list[list[tuple[str, str]]]:
    lines: list[list[tuple[str, str]]] = [[]]
    for token, text in PythonLexer(ensurenl=False).get_tokens(source):
        style = next((style for kind, style in _STYLES.items() if is_token_subtype(token, kind)), "")
        first, *further = text.split("\n")
        lines[-1].append((style, first))
        lines += [[(style, part)] for part in further]
    return [[piece for piece in line if piece[1]] for line in lines]


CODE = Topic("code", "Code", explain_code)

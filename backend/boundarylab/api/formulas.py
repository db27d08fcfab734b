"""The route that turns a lesson's LaTeX into MathML, as data: the page makes the elements, and reads no markup."""

import html
import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from fastapi import APIRouter
from latex2mathml.converter import convert_to_element
from pydantic import Field

from boundarylab.api.replies import JsonRoute
from boundarylab.api.schemas import Schema
from boundarylab.limits import RefusalError

router = APIRouter(tags=["lessons"], route_class=JsonRoute)

_DEEPEST = 40
# A few nested definitions can expand to more than any memory holds.
_DEFINITION = re.compile(r"\\(newcommand|newenvironment|def|DeclareMathOperator)(?![a-zA-Z])")
_N_PARTS = dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2) | {"msubsup": 3, "munderover": 3}
# Those that could link, load or colour something are left out.
_LAYOUT = {"accent", "accentunder", "columnalign", "display", "displaystyle", "fence", "form", "height"}
_LAYOUT |= {"largeop", "linethickness", "lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace"}
_LAYOUT |= {"scriptlevel", "stretchy", "width"}
# Common in this subject, and known to the library by another name.
_SYNONYMS = {r"\{aligned\}": "{align*}", r"\\arg(min|max)?(?![a-zA-Z])": r"\\operatorname{arg\1}"}


class FormulaRequest(Schema):
    latex: str = Field(min_length=1, max_length=2000, description="Without its dollar signs.")
    block: bool = Field(False, description="Whether it stands on a line of its own.")


@dataclass(frozen=True)
class MathNode:
    tag: str
    attributes: dict[str, str]
    text: str
    children: list["MathNode"]


def _fault(cause: str) -> RefusalError:
    return RefusalError("latex", cause)


def _node(element: Element, depth: int = 0) -> MathNode:
    """The library passes on what it does not understand, so that is looked for here."""
    written = element.text or ""
    if depth > _DEEPEST:
        raise _fault("It is nested too deeply.")
    if element.tag != "mtext" and (written.startswith("\\") or written == "&"):
        raise _fault(f"{written} is not known here.")
    if element.get("linebreak"):
        raise _fault(r"For several lines, use \begin{aligned} … \end{aligned}.")
    if len(element) != _N_PARTS.get(element.tag, len(element)):
        raise _fault("A fraction, root or index lacks a part.")
    attributes = {name: value for name, value in element.items() if name in _LAYOUT}
    text = html.unescape(written)
    if element.tag in ("mi", "mo") and len(text) > 1 and text.isalpha():  # Or "log p" would read "logp".
        return MathNode("mo", attributes | {"lspace": "0.1em", "rspace": "0.17em"}, text, [])
    return MathNode(element.tag, attributes, text, [_node(child, depth + 1) for child in element])


@router.post("/formula")
def formula(body: FormulaRequest) -> MathNode:
    """A LaTeX formula as a tree of MathML elements."""
    latex = body.latex
    if definition := _DEFINITION.search(latex):
        raise _fault(f"{definition[0]} cannot be used here. Write the formula out.")
    unescaped = re.sub(r"\\.", "", latex)
    if unescaped.count("{") != unescaped.count("}"):
        raise _fault("Its braces do not match.")
    if "%" in unescaped:
        raise _fault(r"Write \% for a percent sign.")
    for ours, theirs in _SYNONYMS.items():
        latex = re.sub(ours, theirs, latex)
    try:
        math = convert_to_element(latex, display="block" if body.block else "inline")
    except Exception as error:  # The library's errors have no common class.
        raise _fault("It is not complete LaTeX.") from error
    return _node(math)

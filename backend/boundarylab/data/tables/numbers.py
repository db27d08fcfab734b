"""One cell as a number, in the ways people write them: `1,234.5`, `1.234,5`, `1 234`, `(12)`, `−3`, `$5`, `40%`."""

import math
import re

from boundarylab.data.tables.model import Cell, Decimal
from boundarylab.data.tables.words import tidy

_MISSING = re.compile(
    r"|n/?a|n\.[ad]\.?|n/d|nan|nat|null|none|nil|missing|unknown|undefined|<na>|\\n|[-–—?.*…]+"
    r"|[+-]?(inf|infinity|∞)|#(n/a|nv|[\w/]+[!?]|#+)",
    re.IGNORECASE,
)
_LOOKALIKES = str.maketrans("−–’０１２３４５６７８９．，－＋", "--'0123456789.,-+")
_UNIT = re.compile(r"^([-+(]?) ?[$€£¥₹] ?| ?[$€£¥₹%](?=\)?$)")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_LONGEST = 400


def _pattern(mark: str, group: str) -> re.Pattern[str]:
    # The second form of grouping is the Indian one, 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    plain = rf"(?:\d+(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?"
    return re.compile(rf"[+-]?(?:{plain}|(?:{grouped})(?:[{mark}]\d*)?)")


_PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}
_PLAIN = {"point": re.compile(r" *-?\d+(?:\.\d+)?"), "comma": re.compile(r" *-?\d+(?:,\d+)?")}
_TO_PYTHON = {"point": str.maketrans("", "", ", '"), "comma": str.maketrans(",", ".", ". '")}


def parse(cell: Cell, decimal: Decimal) -> float | None:
    """The cell's value if `decimal` is the decimal mark, or None if it is then no number."""
    if not isinstance(cell, str):
        return cell
    if len(cell) > _LONGEST:
        return None
    if _PLAIN[decimal].fullmatch(cell):  # nearly every cell of a large file, so worth the short cut
        return float(cell.replace(",", "."))
    text = _UNIT.sub(r"\1", tidy(cell).translate(_LOOKALIKES))
    if negative := _NEGATIVE.fullmatch(text):
        text = "-" + (negative[1] or negative[2])
    return float(text.translate(_TO_PYTHON[decimal])) if _PATTERNS[decimal].fullmatch(text) else None


def parse_either(cell: Cell, preferred: Decimal = "point") -> float:
    """The cell's value, or NaN. `preferred` only decides a cell that makes sense with both marks."""
    value = parse(cell, preferred)
    if value is None:
        value = parse(cell, "comma" if preferred == "point" else "point")
    return value if value is not None and math.isfinite(value) else math.nan


def is_number(cell: Cell) -> bool:
    return not math.isnan(parse_either(cell))


def is_missing(cell: Cell) -> bool:
    """Whether the cell, found among numbers, says that there is no value."""
    return _MISSING.fullmatch(tidy(cell)) is not None


def is_word(cell: Cell) -> bool:
    return not is_number(cell) and not is_missing(cell)

"""One cell as a number or a date, in the ways people write them. A cell that is neither gives NaN."""

import math
import re
from datetime import datetime, timedelta
from functools import lru_cache

from dateutil import parser

from boundarylab.catalog.words import EPOCH
from boundarylab.data.tables.model import Cell
from boundarylab.data.tables.words import spell, tidy

_MISSING = re.compile(
    r"(?i)|n/?a|n\.[ad]\.?|n/d|nan|nat|null|none|nil|missing|unknown|undefined|absent|<na>|<null>|\\n|[-–—?.*…]+"
    r"|[+-]?(inf|infinity|∞)|#(n/a|nv|[\w/]+[!?]|#+)"
)
_LOOKALIKES = str.maketrans("−–’０１２３４５６７８９．，－＋", "--'0123456789.,-+")
_SIGN = re.compile(r"^([-+(]?) ?[$€£¥₹] ?| ?[$€£¥₹%](?=\)?$)")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
# Digits in groups of three, or the Indian way, 12,34,567. Written for a decimal point.
_NUMBER = re.compile(
    r"[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|([1-9]\d{0,2}([, ']\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?)"
)
_SWAP_MARKS = str.maketrans(".,", ",.")
_LONGEST = 400

YEAR = re.compile(r"(18|19|20)\d\d")
_DAY_AND_TIME = re.compile(r"(.+?)(?:,?[ T](\d\d?:\d\d.{0,24}))?")
_IN_DIGITS = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})|(\d\d?(?=[-/])|\d\d)([-/.])(\d\d|(?<!\.)\d)\6(\d\d)")
_MONTH_AND_YEAR = re.compile(r"(?i)[a-z]{3,9}([-/']\d\d|[-/ ]\d{4})|\d\d?[-/][12]\d{3}")
_YEAR_FIRST = re.compile(r"[12]\d{3}([-/]\d\d|([-/.])\d\d?\2\d\d?)")
_WITH_MONTH_NAME = re.compile(r"(?i)(?=.*[a-z]{3})\D*\d+\D+\d{2,4}|\d{4}\W[a-z]{3,9}\W\d")


def as_number(cell: Cell, decimal: str) -> float:
    """`1,234.5`, `1 234`, `(12)`, `−3`, `$5` or `40%`, if `decimal` is the decimal mark."""
    if not isinstance(cell, str):
        return cell
    text = cell[:_LONGEST].translate(_SWAP_MARKS) if decimal == "comma" else cell[:_LONGEST]
    try:
        value = float(text) if "_" not in text else math.nan  # Python reads 1_2 as 12.
    except ValueError:
        text = _SIGN.sub(r"\1", tidy(text).translate(_LOOKALIKES))
        if negative := _NEGATIVE.fullmatch(text):
            text = "-" + (negative[1] or negative[2])
        value = float(re.sub("[, ']", "", text)) if _NUMBER.fullmatch(text) else math.nan
    return value if math.isfinite(value) and len(cell) <= _LONGEST else math.nan


def as_date(cell: Cell, order: str) -> float:
    """Days since 1970, if a date in digits has its day, month and year in this `order`."""
    parts = _DAY_AND_TIME.fullmatch(spell(cell)[:100].strip())
    try:
        return (_day(parts[1], order) - EPOCH + _time(parts[2] or "0:00")) / timedelta(days=1) if parts else math.nan
    except (ValueError, ArithmeticError):
        return math.nan


@lru_cache(4096)  # The library is slow, and a long table has few different days.
def _day(text: str, order: str) -> datetime:
    """The library would find a date in nearly anything, and swap day and month at will, so it gets only clear ones."""
    if _IN_DIGITS.fullmatch(text) and (order != "ymd" or re.fullmatch(r"\d\d-\d\d-\d\d", text)):
        part = dict(zip(order, re.split(r"\D", text), strict=True))
        return datetime.strptime("{d} {m} {y}".format(**part), "%d %m %Y" if part["y"][2:] else "%d %m %y")
    if _MONTH_AND_YEAR.fullmatch(text):
        return parser.parse("1 " + re.sub(r"\W", " ", text), default=EPOCH, dayfirst=True, ignoretz=True)
    if _YEAR_FIRST.fullmatch(text) or _WITH_MONTH_NAME.fullmatch(text):
        return parser.parse(text, default=EPOCH, ignoretz=True)
    raise ValueError("not a date")


@lru_cache(86_400)
def _time(text: str) -> timedelta:
    """As the clock showed it, whatever its zone."""
    moment = parser.parse(text, default=EPOCH, ignoretz=True)
    if moment.date() != EPOCH.date():  # The library takes the 48 of `10:00 48` for a year.
        raise ValueError("not a time")
    return moment - EPOCH


def is_number(cell: Cell) -> bool:
    return not (math.isnan(as_number(cell, "point")) and math.isnan(as_number(cell, "comma")))


def is_quantity(cell: Cell) -> bool:
    """A number or a date."""
    return is_number(cell) or not all(math.isnan(as_date(cell, order)) for order in ("dmy", "mdy"))


def is_missing(cell: Cell) -> bool:
    """Whether the cell, found among numbers, says that there is no value."""
    return _MISSING.fullmatch(tidy(cell)) is not None


def is_word(cell: Cell) -> bool:
    return not is_number(cell) and not is_missing(cell)

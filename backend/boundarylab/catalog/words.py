"""Numbers and names as captions write them."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

EPOCH = datetime(1970, 1, 1)
"""A time axis counts days from here."""


@lru_cache(4096)  # A run's captions repeat their numbers: a node's impurity is told as a child, then as a parent.
def number(value: float, digits: int = 3) -> str:
    """`value` to so many significant digits, with a true minus sign. Whole numbers below a billion keep theirs."""
    text = "%.*g" % (digits, value + 0.0)  # noqa: UP031  A nested f-string takes twice as long.
    if "e" in text:
        mantissa, power = text.split("e")
        text = f"{value:,.0f}" if 1 < abs(value) < 1e9 else f"{mantissa}e{int(power)}"
    return text.replace("-", "−")


def to_within(value: float, precision: float) -> str:
    """`value` with enough digits to tell it from one that is `precision` away."""
    if not (value and precision > 0 and math.isfinite(value)):
        return number(value)
    digits = math.floor(math.log10(abs(value))) - math.floor(math.log10(precision)) + 1
    return number(value, 1 if digits < 1 else 16 if digits > 16 else digits)


def date(days: float, precision: float = 0) -> str:
    """A place on a time axis, as 2024-01-30. It has a time of day only if that tells it from one `precision` away."""
    seconds = next((unit for unit in (86_400, 60, 1) if unit <= 86_400 * precision), 0.001)
    try:
        moment = EPOCH + timedelta(seconds=round(days * 86_400 / seconds) * seconds)
    except (OverflowError, ValueError):
        return f"day {number(days)}"  # Beyond the years 1 to 9999.
    return moment.isoformat(" ", "milliseconds").removesuffix(".000").removesuffix(":00").removesuffix(" 00:00")


def pair(x: str, y: str) -> str:
    """Two numbers in brackets, without the thousands' commas that would make them read as more."""
    return f"({x.replace(',', '')}, {y.replace(',', '')})"


@lru_cache(1024)
def percent(share: float) -> str:
    """A share to one decimal, a half rounding up. It reads 0% or 100% only when it is."""
    tenths = math.floor(1000 * share + 0.5)
    if tenths in (0, 1000) and tenths != 1000 * share:
        tenths += 1 if 1000 * share > tenths else -1
    return f"{tenths / 10:,.1f}%".replace(".0%", "%").replace("-", "−")


def two_decimals(score: float) -> str:
    """A score such as R², which is at most 1 and has no floor."""
    return number(score) if score < -10 else f"{round(score, 2) + 0.0:.2f}".replace("-", "−")


@lru_cache(1024)
def count(n: int, singular: str, plural: str | None = None) -> str:
    return f"{n:,} {singular if n == 1 else plural or singular + 's'}"


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} {conjunction} {names[-1]}"

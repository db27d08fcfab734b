"""Users' text: tidied, shortened, ordered and quoted in messages."""

import calendar
import re
import unicodedata
from collections.abc import Iterable, Sequence

from boundarylab.data.tables.model import Cell, Delimiter
from boundarylab.limits import MAX_NAME_LENGTH

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_BETWEEN_CELLS: dict[Delimiter | None, str] = {"comma": ",", "semicolon": "; ", "bar": "|", "space": " "}
_SCALES = (list(calendar.day_name), list(calendar.month_name), ["low", "medium", "high"], ["small", "medium", "large"])


def spell(cell: Cell) -> str:
    """A cell as text. A whole number has no `.0`, and adding zero turns −0 into 0."""
    return cell if isinstance(cell, str) else repr(cell + 0.0).removesuffix(".0")


def tidy(cell: Cell) -> str:
    """Text that looks the same becomes the same: no padding, nothing invisible, one way to write an accent."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", spell(cell))).split())


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quote(cell: Cell) -> str:
    return f"“{shorten(tidy(cell), 60)}”"


def filled(cells: Iterable[Cell]) -> list[str]:
    return [text for text in map(tidy, cells) if text]


def spell_row(cells: Iterable[Cell], delimiter: Delimiter | None) -> str:
    return _BETWEEN_CELLS.get(delimiter, ", ").join(filled(cells))


def quote_row(cells: Iterable[Cell], delimiter: Delimiter | None = None) -> str:
    return quote(spell_row(cells, delimiter))


def unique_names(names: Sequence[str]) -> list[str]:
    """The names within the length limit, numbered where two would otherwise be the same."""
    taken: dict[str, None] = {}
    copies: dict[str, int] = {}
    for name in names:
        candidate = short = shorten(name, MAX_NAME_LENGTH)
        while candidate in taken:
            copies[short] = copies.get(short, 1) + 1
            suffix = f" ({copies[short]})"
            candidate = shorten(name, MAX_NAME_LENGTH - len(suffix)) + suffix
        taken[candidate] = None
    return list(taken)


def natural_order(names: Iterable[str]) -> list[str]:
    """As a person sorts: −1 before 2 before 10, `a2` before `a10`, Thursday before Friday, 9 May before 1 June."""
    ordered = sorted(names, key=_natural_key)
    places = places_on_scale(ordered)
    return sorted(ordered, key=places.__getitem__) if places else ordered


def places_on_scale(names: Sequence[str]) -> dict[str, int] | None:
    """If they are all weekdays, months or sizes."""
    tries = ({name: _place_in(scale, name.strip("0123456789 -./").casefold()) for name in names} for scale in _SCALES)
    return next((places for places in tries if -1 not in places.values()), None)


def _natural_key(name: str) -> tuple[list[tuple[str, float]], str]:
    if re.fullmatch(r"[+-]?\d+(\.\d+)?(e[+-]?\d+)?", name):
        return [("", float(name))], name
    pieces = re.findall(r"(\D*)(\d*)", unicodedata.normalize("NFD", name.casefold()))
    return [(letters, float(digits or "-inf")) for letters, digits in pieces], name


def _place_in(scale: Sequence[str], word: str) -> int:
    return next((place for place, full in enumerate(scale) if len(word) >= 3 and full.lower().startswith(word)), -1)

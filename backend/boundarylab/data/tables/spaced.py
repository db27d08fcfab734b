"""Values with spaces between them. Where they are lined up under a header, a cell may have spaces of its own."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from statistics import mode

from boundarylab.data.tables.cells import YEAR, is_missing, is_number, is_quantity
from boundarylab.data.tables.delimiter import WIDE_GAP


def with_cells_quoted(lines: Iterable[str], sample: str) -> Iterator[str]:
    cuts, width = _layout([line for line in sample.splitlines()[:200] if line.strip()])
    for line in lines:
        if width and '"' not in line and len(cells := _split(line, cuts)) == width:
            yield " ".join(f'"{cell}"' for cell in cells) + "\n"
        else:
            yield line.replace("\t", " ").strip() + "\n"


def _layout(lines: list[str]) -> tuple[list[int], int]:
    """Where a single space parts two cells, and the number of columns: 0 if every space does.

    R and pandas print lines of one length. Their columns end where all of those lines have a space.
    """
    printed = max((list(run) for _, run in groupby(lines, len)), key=len, default=[])
    ink = "".join(map(max, zip(*printed, strict=True))) if 2 * len(printed) > len(lines) else ""
    ends = [gap.start() for gap in re.finditer(r"(?<=\S) ", ink)]
    while ends[1:] and printed[0][: ends[1]].isspace():  # Row names such as `Week 1` stay whole.
        del ends[0]
    for cuts in (ends[:1], ends) if ends else ():
        rows = [cells for line in printed if len(cells := _split(line, cuts)) > 1]
        if len(set(map(len, rows))) == 1 and (width := _width(rows)):
            return cuts, width
    return [], _width([_split(line, []) for line in lines])


def _split(line: str, cuts: list[int]) -> list[str]:
    """At wide gaps, and at a space in one of these places. Over the row names, the header is blank."""
    if not cuts or line.isspace():
        return WIDE_GAP.split(line.strip())
    widened = re.sub(" ", lambda space: "  " if space.start() in cuts else " ", line)
    return [""] * line[: cuts[0]].isspace() + _split(widened, [])


def _width(rows: list[list[str]]) -> int:
    """The number of columns, if these are a header and its rows, which would not fit if split at every space."""
    width = mode(map(len, rows)) if rows else 0
    table = [cells for cells in rows if len(cells) == width]
    data = table[2:] or table[1:]  # The second row may give units.
    is_lined_up = (
        width > 1
        and not any(is_quantity(name) and not YEAR.fullmatch(name) for name in table[0])
        and all(cells[0] and any(is_quantity(cell) or is_missing(cell) for cell in cells) for cells in data)
        and len({len(" ".join(cells).split()) for cells in table}) > 1
        and all(is_quantity(cell) or sum(map(is_number, cell.split())) < 2 for cells in table for cell in cells)
    )
    return width if is_lined_up else 0

"""Values with spaces between them. Where they are lined up under a header, a cell may have spaces of its own."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise
from statistics import mode

from boundarylab.data.tables.cells import YEAR, is_number, is_quantity
from boundarylab.data.tables.delimiter import WIDE_GAP
from boundarylab.limits import RefusalError

Split = Callable[[str], list[str]]
"""A line's cells, or none if it is not lined up with the table."""

_BETWEEN_DATE_AND_TIME = re.compile(r"(?<=\d{4}-\d\d-\d\d) (?=\d\d:)")


def with_cells_quoted(lines: Iterable[str], sample: str) -> Iterator[str]:
    filled = [line for line in sample.splitlines() if line.strip()]
    _refuse_blocks(filled)
    split = _as_printed(filled[:200]) or _at_wide_gaps(filled[:200])
    for line in lines:
        if split and '"' not in line and (cells := split(line.rstrip("\r\n"))):
            yield " ".join(f'"{cell.strip()}"' for cell in cells) + "\n"
        else:
            yield line.replace("\t", " ").strip() + "\n"


def _refuse_blocks(lines: list[str]) -> None:
    """R and pandas print a wide table in blocks. Each has its own header, and starts again from the first row."""
    first = next((at for at, line in enumerate(lines) if _has_values(line.split())), None)
    if first is None:
        return
    name = lines[first].split(maxsplit=1)[0] + " "
    for header, row in pairwise(lines[first:]):
        is_indented = row.startswith(name) and header[: len(name)].isspace()
        if is_indented and not _has_values(header.split()) and header not in lines[:first]:
            advice = "Print it wider, or save it with write.csv in R or to_csv in pandas."
            raise RefusalError("file", f"this table was printed in blocks, a few columns at a time. {advice}")


def _as_printed(lines: list[str]) -> Split | None:
    """R and pandas print lines of one length. The header is shorter if its first spaces were lost in copying."""
    run = max((list(run) for _, run in groupby(lines, len)), key=len, default=[])
    if 2 * len(run) <= max(2, len(lines)) or "\t" in "".join(run):
        return None
    start = lines.index(run[0])
    return _under(run[0], run[1:]) or (_under(lines[start - 1], run) if start else None)


def _under(copied: str, rows: list[str]) -> Split | None:
    """A column ends where the header and all its rows have a space."""
    header = copied.rjust(len(rows[0]))
    if copied.startswith("#") or len(header) > len(rows[0]):
        return None
    ends = _column_ends(header, [_BETWEEN_DATE_AND_TIME.sub("T", row) for row in rows])

    def split(line: str) -> list[str]:
        line = header if line == copied else line
        is_row = len(line) == len(header) and len(line.split()) > 1
        return [line[start:end] for start, end in pairwise([0, *ends])] if is_row else []

    names = split(header)
    if len(ends) < 2 or _has_values(names):
        return None
    cells = [cell.strip() for row in rows for cell in split(row)]
    if header == copied and header.startswith(" "):  # It is surely in its place, so `Audi 80 4` is one name.
        return split if _are_single([cell for cell in cells if not cell[:1].isalpha()]) else None
    # Any short line can be pushed to the right. It must then be aligned, and undo no split at spaces that fits.
    is_aligned = header == copied or (len(ends) > 2 and " " not in (header[end - 1] for end in ends[1:]))
    fits_anyway = {len(row.split()) - len(copied.split()) for row in rows} in ({0}, {1})
    joins_words = any(" " in cell.strip() for cell in cells + names)
    return split if is_aligned and _are_single(cells) and not (fits_anyway and joins_words) else None


def _column_ends(header: str, rows: list[str]) -> list[int]:
    values = "".join(map(max, zip(*rows, strict=True)))
    ends: list[int] = []
    for piece in re.finditer(r"\S+", "".join(map(max, header, values))):
        start, end = piece.span()
        if header[:end].isspace():  # Row names, such as `Week 1`, unless only the longest values reach here.
            ends = [end] if 2 * sum(row[:end].isspace() for row in rows) < len(rows) else []
        elif header[start:end].strip() and values[start:end].strip():
            ends.append(end)
        elif not re.match(r" \S", header[end:]):  # Only the first words of a long name stand over nothing.
            return []
    return ends


def _at_wide_gaps(lines: list[str]) -> Split | None:
    rows = [WIDE_GAP.split(line.strip()) for line in lines]
    width = mode(map(len, rows)) if rows else 0
    table = [cells for cells in rows if len(cells) == width]
    is_lined_up = (
        width > 1
        and not _has_values(table[0])
        and all(any(map(is_quantity, cells)) for cells in table[1:])
        and len({len(" ".join(cells).split()) for cells in table}) > 1  # Split at every space, they would not fit.
        and all(map(_are_single, table))
    )
    return (lambda line: cells if len(cells := WIDE_GAP.split(line.strip())) == width else []) if is_lined_up else None


def _has_values(cells: list[str]) -> bool:
    return any(is_quantity(cell) and not YEAR.fullmatch(cell) for cell in cells[:50])


def _are_single(cells: list[str]) -> bool:
    """Only a date may hold two numbers. Between spaces, `1 115` is not a thousand."""
    return all(sum(map(is_number, cell.split())) < 2 or (is_quantity(cell) and not is_number(cell)) for cell in cells)

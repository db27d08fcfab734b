"""For each kind of mark, the traces that look as the page's layer does."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.core.figure import regions
from boundarylab.core.figure.regions import filled
from boundarylab.core.figure.stage import ACCENT, CURVE, INK, PAPER, Stage, Trace, literal, rgba

Layer: TypeAlias = Callable[[Stage, Mark], Iterator[Trace]]

LINE_STYLES = {
    "boundary": (INK, 1.8, 0.9),
    "fit": (CURVE, 2.4, 1),
    "margin": (INK, 1.2, 0.6),
    "split": (INK, 1, 0.22),
    "faint": (INK, 1.1, 0.17),
    "link": (INK, 1, 0.45),
    "trail": (INK, 2.9, 1),
    "accent": (ACCENT, 2.6, 1),
    "slack": (ACCENT, 1.4, 0.8),
}
"""Each style's colour, width and opacity."""
_HALO = ", ".join([f"0 0 2px {PAPER}"] * 4)


def _stroke(stage: Stage, path: Floats, color: str, width: float, dash: str = "solid") -> Trace:
    return stage.scatter(path, "lines", line={"color": color, "width": width, "dash": dash})


def _write(stage: Stage, at: Floats, texts: Sequence[str], size: int, color: Any = INK, side: str = "middle") -> Trace:
    font = {"size": size, "color": color, "weight": 600, "shadow": "none" if color == PAPER else _HALO}
    written = [literal(text) for text in texts]
    return stage.scatter(at, "text", text=written, textfont=font, textposition=f"{side} center")


def lines(stage: Stage, mark: Mark) -> Iterator[Trace]:
    plain, width, alpha = LINE_STYLES[mark["style"]]
    color = plain if mark["color"] is None else stage.color(mark["color"])
    path = stage.places(mark["path"])
    yield _stroke(stage, path, rgba(color, alpha), width, "5px,5px" if mark["style"] == "margin" else "solid")
    if mark["style"] == "trail":
        yield stage.scatter(path[:-1], "markers", marker={"color": INK, "size": 4})


def links(stage: Stage, mark: Mark) -> Iterator[Trace]:
    ends = stage.places(mark["at"]).reshape(-1, 2, 2)
    colors = np.array([stage.color(index) for index in mark["color"].tolist()])
    for color in np.unique(colors).tolist():
        own = ends[colors == color]
        yield _stroke(stage, marks.segments(own[:, 0], own[:, 1]), rgba(color, 0.6), 1.5)


def spotlight(stage: Stage, mark: Mark) -> Iterator[Trace]:
    left, bottom, right, top = mark["corners"]
    around = stage.places([0, 0, 1, bottom, 0, top, 1, 1, 0, bottom, left, top, right, bottom, 1, top])
    yield filled(stage, regions.rectangles(around.reshape(-1, 4)), rgba(PAPER, 0.6))


def pies(stage: Stage, mark: Mark) -> Iterator[Trace]:
    at = stage.places(mark["at"])
    if len(at) == 0:
        return
    shares = np.array(mark["shares"])
    starts = np.cumsum(shares, axis=1) - shares
    for cluster in np.flatnonzero(shares.any(axis=0)).tolist():
        rows = shares[:, cluster] > 0
        angle = 2 * np.pi * (starts[rows, cluster, None] + shares[rows, cluster, None] * np.linspace(0, 1, 12))
        middle = at[rows, None]
        rim = middle + 1.35 * stage.radius * stage.pixel * np.stack([np.sin(angle), np.cos(angle)], axis=-1)
        yield filled(stage, marks.joined(np.concatenate([middle, rim], axis=1)), stage.color(cluster))


def rings(stage: Stage, mark: Mark) -> Iterator[Trace]:
    at = stage.places(mark["at"])
    crowded = len(at) > 300
    loud = mark["style"] not in ("support", "validation")
    radius = stage.radius * (1.2 * mark.get("scale", 1) + 0.25 + 0.55 * mark.get("size", 0.7))
    marker = {
        "symbol": "square-open" if mark["style"] == "validation" else "circle-open",
        "size": 2 * radius,
        "color": ACCENT if loud else INK,
        "opacity": 0.4 if crowded else 1 if loud else 0.7,
        "line": {"width": 1.6 if loud and not crowded else 1},
    }
    yield stage.scatter(at, "markers", marker=marker)


def _numbered(stage: Stage, mark: Mark) -> tuple[list[str], list[str]]:
    """The numbers and the colours of a mark's clusters."""
    clusters = mark["color"].tolist()
    return [str(stage.ordinal(cluster) + 1) for cluster in clusters], [stage.color(cluster) for cluster in clusters]


def centres(stage: Stage, mark: Mark) -> Iterator[Trace]:
    at = stage.places(mark["at"])
    texts, colors = ([], [INK] * len(at)) if mark["color"] is None else _numbered(stage, mark)
    marker = {"color": colors, "size": 21 if texts else 10, "opacity": 1, "line": {"color": INK, "width": 1.7}}
    yield stage.scatter(at, "markers", marker=marker)
    if texts:
        yield _write(stage, at, texts, 12, PAPER)


def tags(stage: Stage, mark: Mark) -> Iterator[Trace]:
    texts, colors = _numbered(stage, mark)
    yield _write(stage, stage.places(mark["at"]) + stage.pixel * [0, stage.radius], texts, 16, colors, "top")


def edge(stage: Stage, mark: Mark) -> Iterator[Trace]:
    along = [mark["at"][0], *mark["at"], mark["at"][-1]]
    height = 0.16 * np.pad(mark["height"], 1)
    curve = stage.places(np.column_stack([along, height] if mark["axis"] == "x" else [height, along]))
    color = stage.color(mark["color"]) if "color" in mark else CURVE
    yield filled(stage, curve, rgba(color, 0.22))
    yield _stroke(stage, curve[1:-1], color, 1.5)
    if mark["text"]:
        yield _write(stage, curve[[height.argmax()]], [f"gain {mark['text']}"], 12, color, "top")


def arrow(stage: Stage, mark: Mark) -> Iterator[Trace]:
    ends = stage.places(mark["path"])
    head = {"symbol": "arrow", "angleref": "previous", "size": [0, 12], "color": INK, "opacity": 1}
    yield stage.scatter(ends, "lines+markers", line={"color": INK, "width": 2.4}, marker=head)
    yield _write(stage, ends[1:], [mark["text"]], 16, side="top")


def numbers(stage: Stage, mark: Mark) -> Iterator[Trace]:
    yield _write(stage, stage.places(mark["at"]) + stage.pixel * (stage.radius + 6), mark["text"], 12)


def label(stage: Stage, mark: Mark) -> Iterator[Trace]:
    yield _write(stage, stage.places(mark["at"]), [mark["text"]], 12)


# Both from the bottom up.
UNDER_THE_POINTS: dict[str, Layer] = {
    "raster": regions.raster,
    "heat": regions.heat,
    "boxes": regions.boxes,
    "area": regions.area,
    "lines": lines,
    "links": links,
}
OVER_THE_POINTS: dict[str, Layer] = {
    "fit": lines,  # A regression's curve runs through the thick of the points.
    "spotlight": spotlight,
    "pies": pies,
    "rings": rings,
    "centres": centres,
    "tags": tags,
    "edge": edge,
    "arrow": arrow,
    "numbers": numbers,
    "label": label,
}


def drawn(stage: Stage, picture: list[Mark], layers: dict[str, Layer]) -> list[list[Trace]]:
    """The traces of each of these layers. Marks that only a live page can use, such as handles, have none."""
    found: dict[str, list[Trace]] = {name: [] for name in layers}
    for mark in picture:
        name = "fit" if mark.get("style") == "fit" else mark["kind"]
        if name in layers:
            found[name] += layers[name](stage, mark)
    return list(found.values())

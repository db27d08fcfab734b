"""The pale colour of where a model answers what. It is stronger where the model is surer."""

import base64
import io
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from boundarylab.algorithms.arrays import Floats
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import SHADES, Mark
from boundarylab.core.figure.stage import CLUSTERS, NEUTRAL, PAPER, Stage, Trace, rgba

_BOX_SHADES = 6  # A trace has one fill, so boxes are grouped by shade.


def _alpha(shade: float) -> float:
    return 0.055 + 0.155 * shade


def filled(stage: Stage, outlines: Floats, color: str) -> Trace:
    return stage.scatter(outlines, "none", fill="toself", fillcolor=color)


def raster(stage: Stage, mark: Mark) -> Iterator[Trace]:
    runs = np.frombuffer(base64.b64decode(mark["runs"]), dtype=np.uint8)
    codes = np.repeat(runs[0::2], runs[1::2]).reshape(mark["size"], -1)
    inks = [(stage.color(mark.get("first", 0) + index), 1.0) for index in range(marks.NEUTRAL)]
    inks += [(NEUTRAL, 2.2), (PAPER, 0)]
    palette = [(color, strength * _alpha(shade / (SHADES - 1))) for color, strength in inks for shade in range(SHADES)]
    yield _image(stage, codes, palette, mark["smooth"])


def heat(stage: Stage, mark: Mark) -> Iterator[Trace]:
    codes = np.frombuffer(base64.b64decode(mark["values"]), dtype=np.uint8).reshape(-1, mark["width"])
    levels = np.arange(256, dtype=np.uint8).view(np.int8).tolist()
    yield _image(stage, codes, [(CLUSTERS[3 if level < 0 else 0], 0.34 * abs(level) / 127) for level in levels], True)


def boxes(stage: Stage, mark: Mark) -> Iterator[Trace]:
    corners = stage.places(mark["corners"]).reshape(-1, 4)
    shades = np.round(np.clip(mark["shade"], 0, 1) * _BOX_SHADES) / _BOX_SHADES
    for color, shade in sorted(set(zip(mark["color"].tolist(), shades.tolist(), strict=True))):
        alike = corners[(mark["color"] == color) & (shades == shade)]
        yield filled(stage, rectangles(alike), rgba(stage.color(color), _alpha(shade)))


def rectangles(corners: Floats) -> Floats:
    """The outlines of rows (low x, low y, high x, high y)."""
    return marks.joined(corners[:, [[0, 1], [2, 1], [2, 3], [0, 3]]])


def area(stage: Stage, mark: Mark) -> Iterator[Trace]:
    color = rgba(NEUTRAL, 0.1) if mark["color"] is None else rgba(stage.color(mark["color"]), _alpha(0.7))
    yield filled(stage, stage.places(mark["path"]), color)


def _image(stage: Stage, codes: NDArray[np.uint8], palette: list[tuple[str, float]], smooth: bool) -> Trace:
    """`codes` run from the top left. As a PNG they take a twentieth of the room that a heatmap's numbers would."""
    dx, dy = (stage.size / codes.shape[::-1]).tolist()
    return {
        "type": "image",
        "source": "data:image/png;base64," + base64.b64encode(_png(codes[::-1], palette)).decode(),
        "x0": stage.view.x[0] + dx / 2,
        "y0": stage.view.y[0] + dy / 2,
        "dx": dx,
        "dy": dy,
        "zsmooth": "fast" if smooth else False,
        "hoverinfo": "skip",
    }


def _png(codes: NDArray[np.uint8], palette: list[tuple[str, float]]) -> bytes:
    """Each pixel is a place in a palette of colours and their opacities."""
    image = Image.fromarray(codes)
    image.putpalette(
        b"".join(bytes([*bytes.fromhex(color[1:]), round(255 * alpha)]) for color, alpha in palette), "RGBA"
    )
    content = io.BytesIO()
    image.save(content, "PNG")
    return content.getvalue()

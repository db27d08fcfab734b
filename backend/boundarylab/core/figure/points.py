"""The points, as a trace for each class, or for what a model without classes made of them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog.model import NOISE, OUTLIER, UNASSIGNED, Look
from boundarylab.core.figure.stage import ACCENT, CLASSES, PAPER, PLAIN, Stage, Trace, literal

SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "x", "star", "pentagon", "hourglass")
# Plotly draws these smaller than a circle of the same size.
_ENLARGED = {"triangle-up": 1.3, "triangle-down": 1.3, "cross": 1.1, "x": 1.1, "star": 1.1}
_LONGEST_NAME = 32


class Group(NamedTuple):
    name: str
    members: Bools
    color: str = PLAIN
    shape: str = "circle"
    in_legend: bool = False


def _groups(stage: Stage, look: Look) -> Iterator[Group]:
    points = stage.fit.points
    task = stage.fit.spec.task
    if task == "regression":
        yield Group("", np.ones(len(points.xy), dtype=bool))
    elif task == "classification":
        for place, name in enumerate(stage.classes):
            if name in points.names:
                yield Group(
                    name, np.asarray(points.labels) == points.names.index(name), CLASSES[place], SHAPES[place], True
                )
    elif task == "anomaly":
        outside = stage.fit.answers(look.step, look.clock) == OUTLIER
        yield Group("inlier", ~outside, in_legend=True)
        yield Group("outlier", outside, ACCENT, "x", True)
    else:
        clusters = stage.fit.answers(look.step, look.clock)
        yield Group("no cluster", clusters == UNASSIGNED)
        yield Group("noise", clusters == NOISE, stage.color(NOISE), "x", True)
        wearing = defaultdict(list)
        for cluster in np.unique(clusters[clusters >= 0]).tolist():
            wearing[stage.color(cluster)].append(cluster)
        for color, alike in wearing.items():
            name = f"cluster {stage.ordinal(alike[0]) + 1}" if len(alike) == 1 else ""
            yield Group(name, np.isin(clusters, alike), color)


def _styles(stage: Stage, picture: list[Mark]) -> tuple[Floats, Floats, Bools]:
    """The scale, the opacity and the hollowness that the picture gives each point."""
    points = stage.fit.points
    scale = np.ones(len(points.xy))
    opacity = np.ones(len(points.xy))
    hollow = np.zeros(len(points.xy), dtype=bool)
    for mark in picture:
        if mark["kind"] == "dress":
            opacity[:] = mark["others"]
            for index in mark["classes"]:
                opacity[points.labels == points.names.index(stage.fit.problem.classes[index])] = 1
            scale[mark["rows"]] = mark.get("scale", 1)
            opacity[mark["rows"]] = mark.get("fade", 1)
            hollow[mark["rows"]] = mark.get("hollow", 0)
    return scale, opacity, hollow | points.test


def _each(values: Floats) -> object:
    """One number for all, if they are alike."""
    return values.astype(np.float32) if len(np.unique(values)) > 1 else float(values.max(initial=0))


def drawn(stage: Stage, picture: list[Mark], look: Look) -> list[Trace]:
    points = stage.fit.points
    scale, opacity, hollow = _styles(stage, picture)
    plain_axes = not any(axis.ticks or axis.time for axis in points.axes)
    traces = []
    for group in _groups(stage, look):
        size = 2 * stage.radius * _ENLARGED.get(group.shape, 1)
        for is_hollow in (False, True) if hollow.any() else (False,):
            rows = group.members & (hollow == is_hollow)
            rim = 0.4 * stage.radius if is_hollow else 0.2 * stage.radius * (stage.radius > 2.5)
            marker = {
                "symbol": group.shape,
                "size": _each((0.85 if is_hollow else 1) * size * scale[rows]),
                "opacity": _each(opacity[rows]),
                "color": PAPER if is_hollow else group.color,
                "line": {"color": group.color if is_hollow else PAPER, "width": rim},
            }
            # A class that has only test points is named by those.
            names_it = group.in_legend and is_hollow == bool(hollow[group.members].all())
            traces.append(
                stage.scatter(
                    points.xy[rows],
                    "markers",
                    marker=marker,
                    name=literal(group.name, _LONGEST_NAME),
                    showlegend=names_it,
                    hoverinfo="x+y+name" if plain_axes else "name",
                )
            )
    return traces

"""A fit's steps as frames. A frame holds only what changes, and a long run keeps as many steps as there is room for."""

import base64
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import orjson
from numpy.typing import NDArray

from boundarylab.algorithms.run import Clock
from boundarylab.catalog.model import Json, Look
from boundarylab.catalog.words import count
from boundarylab.core.figure import layers, points
from boundarylab.core.figure.stage import Stage, Trace

MOST_FRAMES = 100
MOST_BYTES = 4 * 2**20

Picture: TypeAlias = dict[tuple[int, str, int], Trace]
"""Traces by their slot: layer, mode, and place in the layer. Plotly lays a frame over what was there, so the traces
that take turns in one slot must set the same attributes."""


@dataclass(frozen=True)
class Film:
    data: list[Trace]
    """The picture that it opens on."""
    caption: str
    frames: list[Json]
    """As Plotly takes them. Each is named by its step's number, from 1."""
    captions: list[str]
    n_steps: int

    @property
    def left_out(self) -> str:
        """A sentence, or nothing if every step has its frame."""
        if len(self.frames) == self.n_steps:
            return ""
        return f"This shows {len(self.frames)} of the {count(self.n_steps, 'step')}, to keep it small and quick."

    @property
    def ms_a_frame(self) -> int:
        """As on the page: long enough to read when there are few, and a quarter of a minute in all when many."""
        return min(15_000 // max(len(self.frames), 1), 1300)


def to_json(content: Any) -> bytes:
    """With arrays in Plotly's binary form."""

    def packed(array: NDArray[Any]) -> Json:
        return {"dtype": array.dtype.str[1:], "bdata": base64.b64encode(array.tobytes()).decode()}

    return orjson.dumps(content, default=packed)


def film(stage: Stage, last: int, clock: Clock) -> Film:
    """The steps up to `last`. It opens on that one, or if it is the fit's last, on the finished model."""
    fit = stage.fit
    finished = last == fit.fitted.last
    opening = _picture(stage, Look(stage.view, last, not finished, None, clock, fit.points))
    pictures: dict[int, Picture] = {}
    size = 0
    for step in _ever_finer(steps_to_show(last + 1)):
        if len(pictures) >= 2 and (size > MOST_BYTES or clock.expired()):
            break
        clock.checkpoint()
        pictures[step] = _picture(stage, Look(stage.view, step, True, None, clock, fit.points))
        size += _size_of_changes(pictures[step], opening)

    steps = sorted(pictures)
    data, frames = _as_changes(opening, [pictures[step] for step in steps])
    named = [{"name": str(step + 1)} | frame for step, frame in zip(steps, frames, strict=True)]
    captions = [fit.steps[step]["caption"] for step in steps]
    return Film(data, fit.fitted.stop.reason if finished else captions[-1], named, captions, last + 1)


def steps_to_show(n_steps: int) -> list[int]:
    """Of too many, the early ones come singly, since they change most, and then the strides grow."""
    shown = min(n_steps, MOST_FRAMES)
    return [i + round((n_steps - shown) * (i / max(shown - 1, 1)) ** 3) for i in range(shown)]


def _ever_finer(steps: list[int]) -> Iterator[int]:
    """The ends, the middle, the quarters and so on: wherever this is cut short, it covers the whole run."""
    yield from dict.fromkeys(steps[:1] + steps[-1:])
    gaps = deque([steps[1:-1]])
    while gaps:
        if gap := gaps.popleft():
            middle = len(gap) // 2
            yield gap[middle]
            gaps += [gap[:middle], gap[middle + 1 :]]


def _picture(stage: Stage, look: Look) -> Picture:
    marks = stage.fit.fitted.picture(look)
    stacked = [
        *layers.drawn(stage, marks, layers.UNDER_THE_POINTS),
        points.drawn(stage, marks, look),
        *layers.drawn(stage, marks, layers.OVER_THE_POINTS),
    ]
    return {
        (level, trace.get("mode", ""), place): trace | {"visible": True}
        for level, traces in enumerate(stacked)
        for place, trace in enumerate(traces)
    }


def _size_of_changes(picture: Picture, opening: Picture) -> int:
    return sum(
        len(written)
        for slot, trace in picture.items()
        for name, value in trace.items()
        if (written := to_json(value)) != to_json(opening.get(slot, {}).get(name))
    )


def _as_changes(opening: Picture, pictures: list[Picture]) -> tuple[list[Trace], list[Json]]:
    """A trace for every slot that any picture fills, and for each picture whatever is not the same in all."""
    data = []
    frames: list[Json] = [{"data": [], "traces": []} for _ in pictures]
    for index, slot in enumerate(sorted(set(opening).union(*pictures))):
        versions = [picture[slot] for picture in (opening, *pictures) if slot in picture]
        data.append(versions[0] | {"visible": slot in opening})
        names = {name for version in versions for name in version}
        changing = {name for name in names if len({to_json(version.get(name)) for version in versions}) > 1}
        if not changing and len(versions) > len(pictures):
            continue
        for frame, picture in zip(frames, pictures, strict=True):
            trace = picture.get(slot, {"type": versions[0]["type"], "visible": False})
            frame["data"].append({name: trace[name] for name in trace if name in {"type", "visible", *changing}})
            frame["traces"].append(index)
    return data, frames

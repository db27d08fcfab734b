"""Compiling every kernel before the first student needs it, by doing each kind of work once on a few points."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from boundarylab.algorithms.run import Clock
from boundarylab.api.fitting import reply_to
from boundarylab.api.schemas import FitRequest
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.entry import Entry, Variant
from boundarylab.catalog.model import Json
from boundarylab.catalog.params import controls
from boundarylab.catalog.problem import Task
from boundarylab.evaluation.scores_tab import topics_of


def _requests(variant: Variant) -> Iterator[Json]:
    yield {"at_step": 2, "motion": True, "probe": (0, 0)}
    for control in controls(variant.params):
        if "slider" not in control:
            yield from ({"params": {control["name"]: option["value"]}} for option in control.get("options", []))
    yield from ({"explain": {"topic": topic}} for topic in topics_of(variant))


def _walls(task: Task, variant: Variant) -> set[Task]:
    return {start.wall or task for start in variant.starts}


def stages() -> tuple[list[tuple[Entry, Task]], list[tuple[Entry, Task]]]:
    """The panels that the page opens on; and all others, beginning with those that another wall starts with."""
    walls = [(entry, task, _walls(task, v)) for entry in CATALOG.values() for task, v in entry.variants.items()]
    walls.sort(key=lambda each: not each[2])
    first = [(entry, task) for entry, task, starts_on in walls if "classification" in starts_on]
    rest = [(entry, task) for entry, task, starts_on in walls if "classification" not in starts_on]
    return first, rest


def exercise(models: Iterable[tuple[Entry, Task]], checkpoint: Callable[[], None] = lambda: None) -> None:
    x, y = np.random.default_rng(0).normal(size=(2, 24)).tolist()
    points = {"x": x, "y": y, "label": list("abc" * 8), "test": [i >= 21 for i in range(24)]}
    shared: dict[str, Any] = {"points": points, "view": {"resolution": 8}}
    for entry, task in models:
        for fields in _requests(entry.variants[task]):
            reply_to(FitRequest.model_validate(shared | {"task": task} | fields), entry, Clock(checkpoint=checkpoint))


def warm_up() -> None:
    for stage in stages():
        exercise(stage)


if __name__ == "__main__":
    warm_up()

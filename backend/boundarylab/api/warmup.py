"""Compiling every kernel before the first student needs it, by doing each kind of work once on a few points."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from boundarylab.algorithms.run import Clock
from boundarylab.api.fitting import reply_to
from boundarylab.api.schemas import FitRequest
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.entry import Variant
from boundarylab.catalog.model import Json
from boundarylab.catalog.params import controls


def _requests(variant: Variant) -> Iterator[Json]:
    yield {"at_step": 2, "motion": True, "probe": (0, 0)}
    for control in controls(variant.params):
        if "slider" not in control:
            yield from ({"params": {control["name"]: option["value"]}} for option in control.get("options", []))
    yield from ({"explain": {"topic": topic}} for topic in variant.all_topics)


def warm_up() -> None:
    x, y = np.random.default_rng(0).normal(size=(2, 24)).tolist()
    points = {"x": x, "y": y, "label": list("abc" * 8), "test": [i >= 21 for i in range(24)]}
    shared: dict[str, Any] = {"points": points, "view": {"resolution": 8}}
    for entry in CATALOG.values():
        for task, variant in entry.variants.items():
            for fields in _requests(variant):
                reply_to(FitRequest.model_validate(shared | {"task": task} | fields), entry, Clock())


if __name__ == "__main__":
    warm_up()

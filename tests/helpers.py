"""Asking for a fit as a client does, without the network."""

import base64
import json

import numpy as np

from boundarylab.algorithms.run import Clock
from boundarylab.api.fitting import reply_to
from boundarylab.api.replies import to_json
from boundarylab.api.schemas import FitRequest
from boundarylab.catalog.entries import CATALOG
from boundarylab.data.generators import GENERATORS


def points(x, y, label=None, test=None):
    made = {"x": [float(v) for v in x], "y": [float(v) for v in y]}
    if label is not None:
        made["label"] = [str(v) for v in label]
    if test is not None:
        made["test"] = [bool(v) for v in test]
    return made


def sample(name="moons", n=120, noise=0.4, seed=0):
    xy, label = GENERATORS[name].sample(n, noise, seed)
    return points(*xy.T, label)


def random_problem(seed, n=80, n_classes=3):
    """Overlapping clouds, on a grid coarse enough that scikit-learn's float32 trees see the same numbers."""
    rng = np.random.default_rng(seed)
    label = np.arange(n) % n_classes
    xy = 1.5 * rng.normal(size=(n_classes, 2))[label] + rng.normal(size=(n, 2))
    return np.round(xy * 2**16) / 2**16, label


def xy_of(data):
    return np.column_stack([data["x"], data["y"]])


def fit(model, data, params=None, clock=None, **fields):
    request = FitRequest.model_validate({"points": data, "params": params, **fields})
    return json.loads(to_json(reply_to(request, CATALOG[model], clock or Clock())))


def marks_of(reply, kind, style=None):
    return [m for m in reply["boundary"]["marks"] if m["kind"] == kind and style in (None, m.get("style"))]


def blocks_of(reply, kind):
    return [block for block in reply["explanation"] if block["kind"] == kind]


def in_data_units(reply, fractions):
    """A mark's places as rows (x, y), with NaN where the pen lifts."""
    low, high = np.array([reply["boundary"]["view"]["x"], reply["boundary"]["view"]["y"]]).T
    return low + np.array(fractions, dtype=float).reshape(-1, 2) * (high - low)


def raster_colors(mark):
    runs = np.frombuffer(base64.b64decode(mark["runs"]), dtype=np.uint8)
    return np.repeat(runs[0::2], runs[1::2]).reshape(mark["size"], mark["size"])[::-1] // 16

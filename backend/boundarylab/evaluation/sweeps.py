"""The values at which to try a parameter, to see a model go from underfitting to overfitting."""

import numpy as np

from boundarylab.catalog.model import Json
from boundarylab.catalog.params import Params, controls
from boundarylab.catalog.words import listed
from boundarylab.limits import RefusalError

N_VALUES = 10
ROW_LENGTH = 5


def sweep(params: type[Params], name: str) -> Json:
    """Values from one end of the parameter's slider to the other, and a few of them for a row of panels."""
    sliders = {control["name"]: control for control in controls(params) if "slider" in control}
    if name not in sliders:
        raise RefusalError("name", f"Only a slider can be swept. This model has: {listed(list(sliders) or ['none'])}.")
    slider = sliders[name]["slider"]
    values = _counts(slider["low"], slider["high"]) if slider["whole"] else _amounts(slider)
    row = [values[i] for i in np.unique(np.linspace(0, len(values) - 1, ROW_LENGTH).round().astype(int))]
    return {"name": name, "label": sliders[name]["label"], "log": slider["log"], "values": values, "row": row}


def _counts(low: int, high: int) -> list[float]:
    """Whole numbers that crowd at the low end, since depth 2 differs from 1 far more than 20 from 19."""
    values: list[float] = [low]
    while len(values) < N_VALUES and values[-1] < high:
        ratio = (high / max(values[-1], 1)) ** (1 / (N_VALUES - len(values)))
        values.append(max(round(values[-1] * ratio), values[-1] + 1))
    return values


def _amounts(slider: Json) -> list[float]:
    inner = (np.geomspace if slider["log"] else np.linspace)(slider["low"], slider["high"], N_VALUES)[1:-1]
    return sorted({slider["low"], *(float(f"{value:.2g}") for value in inner), slider["high"]})

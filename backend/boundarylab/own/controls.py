"""A constructor's numbers and switches, declared as settings."""

import math
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import create_model

from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.model import Json
from boundarylab.catalog.params import Params, controls, setting
from boundarylab.own.inspection import Argument

# scikit-learn's names for what changes no answer.
_PLUMBING = {"verbose", "verbosity", "n_jobs", "copy", "copy_X", "copy_x", "warm_start", "cache_size", "leaf_size"}
_PLUMBING |= {"verbose_interval", "compute_distances", "oob_score"}
_MOST_IN_SIGHT = 5
_LONGEST_UNDER_PLOT = 13  # Characters of a name that leave a small panel room for its control.


@cache
def _our_sliders() -> dict[str, Json]:
    variants = [variant for entry in CATALOG.values() for variant in entry.variants.values()]
    declared = [control for variant in reversed(variants) for control in controls(variant.params)]
    return {control["name"]: control for control in declared if control["sklearn"] and "slider" in control}


def params_for(arguments: Sequence[Argument], *, installed: bool) -> type[Params]:
    """The first stands under the plot. An `installed` class has dozens, so those that ours show come first."""
    usable = [argument for argument in arguments if _is_usable(argument)]
    if installed:
        places = ["panel", "main", "more", None]
        usable.sort(key=lambda each: places.index(_our_sliders().get(_short(each), {}).get("place")))
    shorts = [_short(argument) for argument in usable]
    labels = [short if shorts.count(short) == 1 else each.name for short, each in zip(shorts, usable, strict=True)]
    under_plot = next((label for label in labels if len(label) <= _LONGEST_UNDER_PLOT), None)
    fields: dict[str, Any] = {}
    for i, (label, argument) in enumerate(zip(labels, usable, strict=True)):
        place: Any = "panel" if label == under_plot else "main" if i < _MOST_IN_SIGHT else "more"
        kind, control = _control(argument)
        fields[argument.name] = (kind, setting(argument.value, label, "", place=place, sklearn=False, **control))
    return create_model("OwnParams", __base__=Params, **fields)


def _short(argument: Argument) -> str:
    """Without the step of a pipeline that it belongs to."""
    return argument.name.split("__")[-1]


def _is_usable(argument: Argument) -> bool:
    name = argument.name
    if _short(argument) in _PLUMBING or name.startswith(("_", "model_dump", "model_validate")) or hasattr(Params, name):
        return False
    numeric = re.match(r"(typing\.|Optional\[|<class ')*(int|float)\b", argument.annotation) is not None
    return argument.value is not None or numeric or _short(argument) in _our_sliders()


def _control(argument: Argument) -> tuple[Any, Json]:
    value = argument.value
    if isinstance(value, bool):
        return bool, {}
    ours = _our_sliders().get(_short(argument), {}).get("slider")
    if "float" in argument.annotation or isinstance(value, float):
        whole = False
    else:
        whole = "int" in argument.annotation or not ours or ours["whole"]
    kind: Any = int if whole else float
    if ours and ours["whole"] == whole and (value is None or ours["low"] <= value <= ours["high"]):
        low, high, log = ours["low"], ours["high"], ours["log"]
    else:
        low, high, log = _ends(1 if value is None else value, whole=whole)
    control: Json = {"slider": (kind(low), kind(high)), "log": log}
    return (kind | None, control | {"options": {None: "None"}}) if value is None else (kind, control)


def _ends(value: float, *, whole: bool) -> tuple[float, float, bool]:
    """A slider's ends around a value, and whether it is logarithmic. Any other value can be typed."""
    if value <= 0:
        reach = max(-5 * value, 10 if whole else 1)
        return (-reach if value < 0 else 0), reach, False
    if whole:
        return 1, max(10 * value, 20), value > 2
    power = min(max(round(math.log10(value)), -300), 300)
    return float(f"1e{power - 2}"), float(f"1e{power + 2}"), True

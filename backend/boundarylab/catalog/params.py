"""A parameter is declared once, with `setting`. Validation, OpenAPI and the page's control all come from that."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from boundarylab.algorithms.arrays import Floats
from boundarylab.limits import MAX_COORDINATE

Coordinate: TypeAlias = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE, allow_inf_nan=False)]
Seed: TypeAlias = Annotated[int, Field(ge=0, lt=2**53, description="The same request gives the same answer.")]
Value: TypeAlias = str | int | float | bool | None
_DEFAULT: Any = object()
_BOUNDS = {"minimum": "ge", "exclusiveMinimum": "gt", "maximum": "le", "exclusiveMaximum": "lt"}


class Params(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


USUAL_LENGTH_SCALE = 0.5**0.5
"""In standard deviations, for data of which nothing more is known."""


@dataclass(frozen=True)
class DataTraits:
    """What is known of a data set, from which settings can take a start that suits it."""

    n_groups: int | None
    """None where nothing tells, as in a table with no classes."""
    same_units: bool
    length_scale: float
    """About the size of its finest detail; in standard deviations unless its axes have the same units."""
    places: Floats
    """The training points."""

    @property
    def y_unit(self) -> float:
        """The power of ten that is nearest to the standard deviation of y."""
        y = self.places[:, 1]
        if not len(y) or np.ptp(y) < 1 / MAX_COORDINATE:
            return 1.0
        return float(f"1e{round(math.log10(y.std()))}")


@dataclass(frozen=True)
class _Suits:
    value_for: Callable[[DataTraits], Value]


def setting(
    default: Value | tuple[int, ...],
    label: str,
    help: str,
    *,
    place: Literal["panel", "main", "more", "hidden"] = "main",
    start: Value | tuple[int, ...] = _DEFAULT,
    slider: tuple[float, float] | None = None,
    log: bool = False,
    options: Mapping[Any, str] | None = None,
    when: Mapping[str, Sequence[Value]] | None = None,
    custom: str | None = None,
    resets: Sequence[str] = (),
    sklearn: bool = True,
    by_hand: bool = False,
    class_keys: Sequence[str] = (),
    suits: Callable[[DataTraits], Value] | None = None,
    y_power: int = 0,
    random: bool = False,
    **constraints: Any,
) -> Any:
    """Declare a parameter.

    place     "panel": also under the plot; "main": in the settings; "more": folded away; "hidden": no control
    start     where the page starts, if that teaches better than the default
    slider    a slider's ends, in whole steps if both are ints, and evenly spaced in ratio with `log`
    options   named values. Alone they make a choice; with a slider they are offered beside it
    when      show the control only while other parameters have one of these values
    custom    what to call a value that is none of the options, such as centres placed by hand
    resets    parameters whose custom or hidden values no longer apply once this control is moved
    sklearn   whether scikit-learn has a parameter of this name, which the page then shows
    by_hand   a custom value belongs to these very points and this seed, and the page marks a panel that has one
    class_keys  the keys under which a value holds class names, so that it can follow when one is renamed
    suits     the start that suits a data set, or None for the usual one
    y_power   in regression it is in the units of y to this power, so its start and slider follow the data's `y_unit`
    random    any value but its start draws random numbers, so the page then offers a new start

    A parameter with a true or false default and no options is a switch. `constraints` are pydantic's.
    """
    control: dict[str, Any] = {"place": place, "start": default if start is _DEFAULT else start, "sklearn": sklearn}
    if slider:
        whole = all(isinstance(end, int) for end in slider)
        control["slider"] = {"low": slider[0], "high": slider[1], "whole": whole, "log": log}
    if options:
        control["options"] = [{"value": value, "label": name} for value, name in options.items()]
    if when:
        control["when"] = {name: list(values) for name, values in when.items()}
    if resets:
        control["resets"] = list(resets)
    if custom:
        control["custom"] = custom
    if by_hand:
        control["by_hand"] = True
    if class_keys:
        control["class_keys"] = list(class_keys)
    if y_power:
        control["y_power"] = y_power
    if random:
        control["random"] = True
    field: Any = Field(default, title=label, description=help, json_schema_extra={"x-control": control}, **constraints)
    if suits:
        field.metadata.append(_Suits(suits))
    return field


def standardize_setting() -> Any:
    help = "Measure each axis in its own standard deviations, so that its units do not matter."
    return setting(False, "Standardise", help, sklearn=False, suits=lambda data: None if data.same_units else True)


def suited(params: type[Params], data: DataTraits) -> dict[str, Value]:
    """The starts that suit this data, of the settings that have one."""
    starts = {
        name: declared.value_for(data)
        for name, field in params.model_fields.items()
        for declared in field.metadata
        if isinstance(declared, _Suits)
    }
    return {name: value for name, value in starts.items() if value is not None}


def controls(params: type[Params]) -> list[dict[str, Any]]:
    """The declarations as the page reads them."""
    described = params.model_json_schema()["properties"]
    return [
        {"name": name, "label": field["title"], "help": field["description"], "default": field["default"]}
        | field["x-control"]
        | {"sklearn": name if field["x-control"]["sklearn"] else None, "allowed": _bounds(field)}
        for name, field in described.items()
    ]


def _bounds(field: Mapping[str, Any]) -> dict[str, float]:
    """Of a field's numbers, whether or not it may also be something else."""
    return {name: kind[key] for kind in field.get("anyOf", [field]) for key, name in _BOUNDS.items() if key in kind}

"""Pydantic's complaints as refusals, in a person's words and never echoing the input."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from boundarylab.catalog.words import number
from boundarylab.limits import MAX_COORDINATE, RefusalError, TooLargeError

Checked = TypeVar("Checked", bound=BaseModel)

_CAUSES = {
    "missing": "This is required",
    "extra_forbidden": "There is no such field",
    "json_invalid": "This is not valid JSON",
    "finite_number": "This must be a finite number",
    "model_attributes_type": "This should be a JSON object, sent as application/json",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "This should be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "This should be a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "This should be true or false"),
    **dict.fromkeys(("list_type", "tuple_type"), "This should be a list"),
    "model_type": "This should be an object of names and values",
    "string_type": "This should be text",
}
_BOUNDS = {"le": "at most", "ge": "at least", "lt": "below", "gt": "above"}


def validated(schema: type[Checked], values: Mapping[str, Any], within: str) -> Checked:
    try:
        return schema.model_validate(values)
    except ValidationError as error:
        raise refusal_from(error.errors(), within) from None


def refusal_from(errors: Sequence[Mapping[str, Any]], within: str = "") -> RefusalError:
    """The first of pydantic's complaints. Where several types are allowed, it complains once for each."""
    field = _field(errors[0], within)
    causes = dict.fromkeys(_cause(error) for error in errors if _field(error, within) == field)
    cause = ", or ".join(causes).replace(", or This should", ", or")
    too_many = errors[0]["type"] == "too_long" and field.startswith(("points.", "queries."))
    return (TooLargeError if too_many else RefusalError)(field, f"{cause[0].upper()}{cause[1:]}.")


def _field(error: Mapping[str, Any], within: str) -> str:
    steps = [] if error["type"] == "json_invalid" else [step for step in error["loc"] if step not in ("body", "query")]
    # Below a parameter's name, pydantic's path only says which of its types was being tried.
    path = within + "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in (steps[:1] if within else steps))
    return path.lstrip(".") or "body"


def _cause(error: Mapping[str, Any]) -> str:
    context = error.get("ctx", {})
    if error["type"] == "too_long":
        return f"There are more entries than the limit of {context['max_length']:,}"
    if abs(context.get("le", context.get("ge", 0))) == MAX_COORDINATE:
        return "This must be a finite number within ±1e30"
    for bound, words in _BOUNDS.items():
        if bound in context:
            return f"This should be {words} {number(context[bound])}"
    said = str(error["msg"]).removeprefix("Value error, ").replace("Input should", "This should").rstrip(".")
    return _CAUSES.get(error["type"], said)

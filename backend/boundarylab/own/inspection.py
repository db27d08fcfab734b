"""What a person's model can do and what can be set on it, found by looking at it. A model is a class or an instance."""

import ast
import copy
import inspect
import linecache
import numbers
import site
import sys
import sysconfig
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_LIBRARIES = tuple(
    Path(folder)
    for folder in (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
    if Path(folder) != Path(sys.prefix)  # Windows lists the environment itself, which may hold a person's files.
)
_PACKAGE = Path(__file__).parents[1]
_TASKS = {
    "classifier": "classification",
    "regressor": "regression",
    "clusterer": "clustering",
    "density_estimator": "clustering",
    "outlier_detector": "anomaly",
}
_LARGEST = 1e14  # A number beyond this stands for "no limit", and no slider can be laid around it.
_SEEDS = ("random_state", "seed")


@dataclass(frozen=True)
class Argument:
    """One of a constructor's, whose value is a number, a switch or None."""

    name: str
    value: bool | int | float | None
    annotation: str


@dataclass(frozen=True)
class Listing:
    file: str
    first_line: int
    text: str


@dataclass(frozen=True)
class Description:
    blurb: str
    tasks: list[str]
    """Those that it may do, the likeliest first."""
    arguments: list[Argument]
    seeded: bool
    """Whether it takes a seed and has been given none."""
    listing: Listing


def is_own_file(file: str) -> bool:
    """Whether this is a person's file or cell, and not part of Python or of an installed package."""
    installed = any(Path(file).is_relative_to(folder) for folder in (*_LIBRARIES, _PACKAGE))
    return not installed and not file.startswith(("<frozen", "<string>"))


def class_of(model: Any) -> type:
    return model if isinstance(model, type) else type(model)


def has(model: Any, method: str) -> bool:
    return callable(getattr(model, method, None))


def takes(model: Any, method: str, n_arguments: int) -> bool:
    """Whether the method can be called with so many arguments."""
    if not has(model, method):
        return False
    unbound = isinstance(model, type) and inspect.isfunction(getattr(model, method))
    try:
        inspect.signature(getattr(model, method)).bind(*range(n_arguments + unbound))
    except TypeError:
        return False
    except ValueError:  # Compiled code may have no signature.
        return True
    return True


def is_model(model: Any) -> bool:
    fits = takes(model, "fit", 2) or takes(model, "fit", 1)
    return (fits and has(model, "predict")) or has(model, "fit_predict")


def _parameters(model: Any) -> dict[str, inspect.Parameter]:
    try:
        declared = inspect.signature(class_of(model)).parameters
    except ValueError:
        return {}
    return {name: p for name, p in declared.items() if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}


def needed_arguments(model: Any) -> list[str]:
    """Those of a class that have no default. An instance has been given its own."""
    declared = _parameters(model) if isinstance(model, type) else {}
    return [name for name, parameter in declared.items() if parameter.default is parameter.empty]


def _sets_itself(model: Any) -> bool:
    return not isinstance(model, type) and has(model, "get_params") and has(model, "set_params")


def _values(model: Any) -> dict[str, Any]:
    """The constructor's arguments, as far as they can be told: a class's defaults, or an instance's attributes."""
    if _sets_itself(model):
        with suppress(AttributeError):  # It does not keep its arguments as scikit-learn asks.
            return dict(model.get_params())
        return {}
    declared = _parameters(model)
    if isinstance(model, type):
        return {name: p.default for name, p in declared.items() if p.default is not p.empty}
    return {name: getattr(model, name) for name in declared if hasattr(model, name)}


def _unset_seeds(values: dict[str, Any]) -> list[str]:
    return [name for name, value in values.items() if value is None and name.split("__")[-1] in _SEEDS]


def build(model: Any, settings: dict[str, Any], seed: int) -> Any:
    """A new instance with these settings. The model itself is never fitted."""
    values = _values(model)
    changes = {name: value for name, value in settings.items() if value != values[name]}
    changes |= dict.fromkeys(_unset_seeds(values), seed)
    if isinstance(model, type):
        return model(**changes)
    if not _sets_itself(model) and values and values.keys() == _parameters(model).keys():
        return type(model)(**copy.deepcopy(values) | changes)
    twin = copy.deepcopy(model)
    if _sets_itself(model):
        twin.set_params(**changes)
    else:
        for name, value in changes.items():
            setattr(twin, name, value)
    return twin


def describe(model: Any) -> Description:
    values = _values(model)
    seeds = _unset_seeds(values)
    annotations = {name: str(p.annotation) for name, p in _parameters(model).items() if p.annotation is not p.empty}
    arguments = [
        Argument(name, _plain(value), annotations.get(name, ""))
        for name, value in values.items()
        if name not in seeds and (value is None or (isinstance(value, numbers.Real) and _has_room(value)))
    ]
    blurb = " ".join(inspect.cleandoc(class_of(model).__doc__ or "").split("\n\n")[0].split())
    return Description(blurb, _tasks(model), arguments, bool(seeds), _listing(model))


def _has_room(value: Any) -> bool:
    return bool(abs(value) < _LARGEST)


def _plain(value: Any) -> bool | int | float | None:
    if value is None or isinstance(value, bool):
        return value
    return int(value) if isinstance(value, numbers.Integral) else float(value)


def _tasks(model: Any) -> list[str]:
    said = getattr(model, "task", None)
    if isinstance(said, str) and said in _TASKS.values():
        return [said]
    kind = getattr(model, "_estimator_type", None)
    with suppress(Exception):  # Only scikit-learn's kind of model has tags. No constructor runs, as it might not end.
        instance = object.__new__(model) if isinstance(model, type) else model
        kind = instance.__sklearn_tags__().estimator_type
    if isinstance(kind, str) and kind in _TASKS:
        return [_TASKS[kind]]
    if has(model, "fit_predict") or not takes(model, "fit", 2):
        return ["clustering"]
    if has(model, "predict_proba") or has(model, "decision_function"):
        supervised = ["classification"]
    elif "regress" in (name := class_of(model).__name__.lower()) and "logistic" not in name:
        supervised = ["regression", "classification"]
    else:
        supervised = ["classification", "regression"]
    return ["clustering", *supervised] if takes(model, "fit", 1) else supervised


def _listing(model: Any) -> Listing:
    """The source of a person's class; of an installed one, how the model is made.

    The class is found through one of its methods, since `inspect` cannot find one that was defined in a notebook.
    """
    kind = class_of(model)
    for method in filter(inspect.isfunction, vars(kind).values()):
        code = inspect.unwrap(method).__code__
        lines = linecache.getlines(code.co_filename) if is_own_file(code.co_filename) else []
        with suppress(SyntaxError):
            for node in ast.walk(ast.parse("".join(lines))):
                if isinstance(node, ast.ClassDef) and node.lineno <= code.co_firstlineno <= (node.end_lineno or 0):
                    return Listing(code.co_filename, node.lineno, "".join(lines[node.lineno - 1 : node.end_lineno]))
    shows_itself = not isinstance(model, type) and kind.__repr__ is not object.__repr__  # type: ignore[comparison-overlap]
    return Listing("", 1, repr(model) if shows_itself else f"{kind.__name__}(...)")

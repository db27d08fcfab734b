"""Where a person's models come from: a file named on the command line, or objects of the calling Python."""

import importlib.util
import inspect
import linecache
import pickle
import sys
import types
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import cloudpickle

from boundarylab.own.inspection import class_of, is_model, is_own_file, needed_arguments
from boundarylab.own.pickling import pickled

IN_WORKER = "BOUNDARYLAB_IN_WORKER"
"""This variable is set where a person's code runs, which must not open another lab."""


@dataclass(frozen=True)
class Script:
    """A file as it was when it was read, so that every worker runs the same code."""

    path: Path
    content: bytes
    reserved: Collection[str]
    """The names that other models have."""

    @property
    def texts(self) -> dict[str, str]:
        return {str(self.path): self.content.decode(errors="replace")}

    def label(self, file: str) -> str:
        return Path(file).name

    def load(self) -> dict[str, Any]:
        """Its models by name. It is run as a module, so what stands under a `__main__` guard is not."""
        sys.path.insert(0, str(self.path.parent))
        sys.dont_write_bytecode = True  # Bytecode goes by whole seconds, and would miss a quick second save.
        # A file may have the name of a package that it imports.
        found = importlib.util.find_spec(self.path.stem) if self.path.stem.isidentifier() else None
        module = types.ModuleType(self.path.stem if found and found.origin == str(self.path) else "_own_models")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module
        exec(compile(self.content, self.path, "exec"), vars(module))
        return _models_in(module, self.reserved)


def _models_in(module: types.ModuleType, reserved: Collection[str]) -> dict[str, Any]:
    """The classes that it defines and the instances that it makes; or, given `__all__`, those that this names."""
    chosen = vars(module).get("__all__")
    models = {
        name: value
        for name, value in vars(module).items()
        if (name in chosen if chosen else not name.startswith("_") and not _is_imported_class(value, module))
        and not inspect.ismodule(value)
        and not inspect.isabstract(value)
        and is_model(value)
    }
    made = {type(value) for value in models.values()}
    named: dict[str, Any] = {}
    for variable, model in models.items():
        if not (needed_arguments(model) and model in made):
            named[free_name(model, [*reserved, *named], variable)] = model
    return named


def _is_imported_class(value: object, module: types.ModuleType) -> bool:
    return isinstance(value, type) and value.__module__ != module.__name__


def free_name(model: Any, taken: Collection[str], suffix: object) -> str:
    """Its class's name, if that is free."""
    name = class_of(model).__name__
    while name in taken:
        name += f"_{suffix}"
    return name


@dataclass(frozen=True)
class Pickled:
    """One model of the calling Python, with the code of any class that a notebook or a script defines."""

    name: str
    content: bytes
    texts: dict[str, str]
    """The cells and files that its code stands in."""
    import_path: list[str]

    @classmethod
    def of(cls, name: str, model: Any) -> "Pickled":
        # A person's module may have changed on disk since it was imported, or be one that no worker could import.
        module = inspect.getmodule(class_of(model))
        file = getattr(module, "__file__", None)
        by_value = (
            file and is_own_file(file) and class_of(model).__module__ not in cloudpickle.list_registry_pickle_by_value()
        )
        if by_value:
            cloudpickle.register_pickle_by_value(module)
        try:
            content, files = pickled(model)
        finally:
            if by_value:
                cloudpickle.unregister_pickle_by_value(module)
        texts = {file: "".join(linecache.getlines(file)) for file in files if is_own_file(file)}
        return cls(name, content, texts, list(sys.path))

    def label(self, file: str) -> str:
        return "your cell" if file in self.texts and not Path(file).is_file() else Path(file).name

    def load(self) -> dict[str, Any]:
        sys.path[:] = self.import_path
        return {self.name: pickle.loads(self.content)}


Source: TypeAlias = Script | Pickled

"""Pickling a person's objects with their code, so that another process can run it and still name its lines."""

import io
import marshal
import types
from typing import Any

import cloudpickle


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.files: set[str] = set()

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, types.CodeType):  # cloudpickle itself would drop the file's name.
            self.files.add(value.co_filename)
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def pickled(value: object) -> tuple[bytes, set[str]]:
    """The pickle, and the files and cells whose code is in it."""
    content = io.BytesIO()
    pickler = _Pickler(content)
    pickler.dump(value)
    return content.getvalue(), pickler.files

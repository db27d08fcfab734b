"""The catalog of one lab: Boundary Lab's models and a person's own, kept in step with the file that defines them."""

import logging
import threading
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from boundarylab.algorithms.run import Clock
from boundarylab.catalog.entries import CATALOG, catalog_with
from boundarylab.catalog.entry import Entry
from boundarylab.limits import InterruptionError, ModelError
from boundarylab.own.entries import entry_for
from boundarylab.own.inspection import Description
from boundarylab.own.sources import Pickled, Script
from boundarylab.own.workers import Workers

_LOOK_SECONDS = 0.2
_STARTING_SECONDS = 15  # A file that takes longer has its models hung when they come.
_log = logging.getLogger("uvicorn.error")


@dataclass(frozen=True)
class Offer:
    """What a lab offers at one moment."""

    entries: Mapping[str, Entry] = field(default_factory=lambda: CATALOG)
    revision: str = ""
    """Another one whenever the person's code is."""
    trouble: str | None = None
    """Why the person's file gave no models."""


class Models:
    """Boundary Lab's own, and no others."""

    offer = Offer()

    def start(self) -> None:
        pass

    def stop(self) -> None:
        pass


def _offer(found: Iterable[tuple[str, Description, Workers]], trouble: str | None = None) -> Offer:
    revision = uuid.uuid4().hex
    return Offer(catalog_with([entry_for(*each, revision) for each in found]), revision, trouble)


class GivenModels(Models):
    """With those that the calling Python gave."""

    def __init__(self, given: Sequence[tuple[Pickled, Description]]) -> None:
        self._found = [(source.name, description, Workers(source)) for source, description in given]
        self.offer = _offer(self._found)

    def stop(self) -> None:
        for *_, workers in self._found:
            workers.close()


class ModelsOfFile(Models):
    """With those of a file. It is read again when it, or a module of the person's that it imports, is saved."""

    def __init__(self, path: Path) -> None:
        self.offer = _offer([], f"{path.name} is still being run.")
        self._path = path
        self._watched: set[Path] = set()
        """Until the file has been run to its end, there are none, and any module beside it may matter."""
        self._contents: dict[Path, bytes] = {}
        self._descriptions: dict[str, Description] = {}
        self._workers: Workers | None = None
        self._stopped = threading.Event()
        self._offered = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="models' file", daemon=True)

    def start(self) -> None:
        self._thread.start()
        self._offered.wait(_STARTING_SECONDS)

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _read(self) -> dict[Path, bytes]:
        """An editor may remove a file for a moment as it saves, so one that is not there stands as it was."""
        contents = {}
        for path in self._watched or {self._path, *self._path.parent.glob("*.py")}:
            try:
                contents[path] = path.read_bytes()
            except OSError:
                contents[path] = self._contents.get(path, b"")
        return contents

    def _watch(self) -> None:
        seen = self._read()
        while not self._stopped.is_set():
            # Only once it has been the same twice, so that half a save is never run.
            before, seen = seen, self._read()
            if seen == before != self._contents:
                self._contents = seen
                self._load()
            self._stopped.wait(_LOOK_SECONDS)
        if self._workers:
            self._workers.close()

    def _load(self) -> None:
        def checkpoint() -> None:
            if self._stopped.is_set() or self._read() != self._contents:
                raise InterruptionError

        workers = Workers(Script(self._path, self._contents[self._path], list(CATALOG)))
        clock = Clock(checkpoint=checkpoint)
        trouble = None
        try:
            with workers.one(clock) as worker:
                self._descriptions = worker.call(clock, "describe")
                imported = map(Path, worker.call(clock, "own_files"))
                self._watch_only({self._path, *(file for file in imported if file.is_relative_to(self._path.parent))})
            if not self._descriptions:
                trouble = f"{self._path.name} defines no class that has fit(X, y) and predict(X), or fit_predict(X)."
        except InterruptionError:
            self._contents = {}
            return workers.close()
        except ModelError as error:  # The panels stay, and show the cause.
            trouble = workers.broken = error.cause
            self._watch_only(set())
        if trouble:
            _log.warning(trouble)
        found = [(name, description, workers) for name, description in self._descriptions.items()]
        self.offer = _offer(found, trouble)
        self._offered.set()
        if self._workers:
            self._workers.close()
        self._workers = workers
        return None

    def _watch_only(self, files: set[Path]) -> None:
        self._watched = files
        now = self._read()
        self._contents = {path: self._contents.get(path, content) for path, content in now.items()}

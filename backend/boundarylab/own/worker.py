"""The process in which a person's code runs. The server calls the methods of `Host`, one at a time."""

import faulthandler
import os
import pickle
import queue
import sys
import threading
import time
from contextlib import suppress
from typing import IO, Any

from cachetools import LRUCache
from threadpoolctl import threadpool_limits

from boundarylab.own import pipes
from boundarylab.own.faults import Fault
from boundarylab.own.inspection import Description, describe, is_own_file
from boundarylab.own.pickling import pickled
from boundarylab.own.sources import IN_WORKER, Source
from boundarylab.own.trained import Outcome, Recipe, Trained

_MOST_FITS = 16


class Host:
    def __init__(self) -> None:
        self.models: dict[str, Any] = {}
        self.fits: LRUCache[str, Trained] = LRUCache(_MOST_FITS)

    def load(self, source: Source) -> None:
        self.models = source.load()
        threadpool_limits(1)  # The server shares out the cores.

    def describe(self) -> dict[str, Description]:
        return {name: describe(model) for name, model in self.models.items()}

    def own_files(self) -> list[str]:
        """Those of the person's modules that have been imported."""
        files = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
        return [file for file in files if isinstance(file, str) and is_own_file(file)]

    def fit(self, key: str, recipe: Recipe) -> tuple[Outcome, bytes | None, int]:
        """Also a pickle, so that another worker can answer for the very same model, and the size of what it holds."""
        trained = self.fits[key] = Trained(self.models[recipe.name], recipe)
        with suppress(Exception):
            held = getattr(trained.model, "__dict__", trained.model)
            return trained.outcome, pickled(trained)[0], len(pickled(held)[0])
        return trained.outcome, None, 0

    def restore(self, key: str, recipe: Recipe, content: bytes | None) -> None:
        try:
            self.fits[key] = pickle.loads(content or b"")
        except Exception:
            self.fit(key, recipe)

    def holds(self, key: str) -> bool:
        return key in self.fits

    def ask(self, key: str, method: str, *arguments: Any) -> Any:
        return getattr(self.fits[key], method)(*arguments)


def _listen(pipe: IO[bytes], calls: queue.SimpleQueue[Any]) -> None:
    for call in pipes.messages(pipe):
        calls.put(call)
    os._exit(0)  # The server has gone.


def main() -> None:
    incoming, outgoing = pipes.to_parent()
    calls: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, calls), daemon=True).start()
    os.environ["MPLBACKEND"] = "agg"  # A file that ends in plt.show() must not wait for a window to be closed.
    os.environ[IN_WORKER] = "1"
    host = Host()
    # On a crash, and when time is up, this tells the server which line was running. It needs no GIL to do so.
    faulthandler.enable(outgoing, all_threads=False)
    while True:
        method, arguments, seconds = calls.get()
        faulthandler.dump_traceback_later(seconds, file=outgoing, exit=True)
        began = time.process_time()
        try:
            result = getattr(host, method)(*arguments)
        except BaseException as error:
            result = Fault.of(error)
        faulthandler.cancel_dump_traceback_later()
        pipes.send(outgoing, (result, time.process_time() - began))


if __name__ == "__main__":
    main()

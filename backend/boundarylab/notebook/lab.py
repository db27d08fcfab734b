"""A lab, as the Python that opened it holds it."""

import atexit
import json
import os
import subprocess
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from boundarylab.catalog.model import Json
from boundarylab.limits import RefusalError
from boundarylab.notebook import cells, data
from boundarylab.notebook.panels import Given, panels_for
from boundarylab.own import pipes
from boundarylab.own.sources import IN_WORKER

_PATIENCE_SECONDS = 5
_open: list["Lab"] = []


class Lab:
    """A running lab. It ends with `close`, when its cell is run again, or with this Python."""

    def __init__(self, scene: Json, given: Given, form: data.Form) -> None:
        self._standing = scene
        self._form = form
        self._run = cells.current_run()
        self._is_watched = False
        self._asking = threading.Lock()
        self._server = pipes.start("boundarylab.notebook.server")
        assert self._server.stdout
        self._answers = pipes.messages(self._server.stdout)
        _open.append(self)
        try:
            started = self._ask((json.dumps(scene).encode(), given))
            if started is None:
                raise RuntimeError("The lab's server did not start. Its own message is on standard error.")
        except BaseException:
            self._end()
            raise
        self._port, self._path, self._ticket = started

    @property
    def url(self) -> str:
        """Its address on this machine. It holds the secret that lets one in."""
        return f"http://127.0.0.1:{self._port}{self._path}"

    @property
    def X(self) -> Any:
        """The points as they now stand: two columns, or one in regression. A data frame if one was given."""
        return self._form.X(self._now())

    @property
    def y(self) -> Any:
        """Their labels, or in regression their values. None if none were given or drawn."""
        return self._form.y(self._now())

    def close(self) -> None:
        """Stop its server. `X` and `y` stay as they last stood."""
        if self in _open:
            self._now()
            self._end()

    def __enter__(self) -> "Lab":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Boundary Lab at {self.url}>" if self in _open else "<Boundary Lab, closed>"

    def _ask(self, question: object) -> Any:
        """The server's answer, or None if it has gone."""
        assert self._server.stdin
        with self._asking, suppress(OSError):
            pipes.send(self._server.stdin, question)
            return next(self._answers, None)
        return None

    def _now(self) -> Json:
        if self in _open:
            standing = self._ask("points")
            if standing is None:
                self._end()
                raise RuntimeError("The lab's server has stopped. Ask again for the points as they were last read.")
            self._standing = standing
        return self._standing

    def _end(self) -> None:
        _open.remove(self)
        with suppress(OSError, subprocess.TimeoutExpired):
            self._server.communicate(timeout=_PATIENCE_SECONDS)  # It ends once its input does.
        self._server.kill()
        self._server.wait()

    def _show(self, browser: bool) -> None:
        if self._run:
            for earlier in [lab for lab in _open if lab._run and self._run.outdates(lab._run)]:
                with suppress(RuntimeError):
                    earlier.close()
            cells.show_in_cell(self._port, self._path)
        elif browser:
            self._is_watched = True
            print(f"Boundary Lab is at {self.url}", flush=True)
            # Other users can read a browser's command line, so it gets an address that works only once.
            webbrowser.open(f"http://127.0.0.1:{self._port}{self._ticket}")


def show(X: Any, y: Any, models: Sequence[Any] | None, browser: bool) -> Lab:
    if IN_WORKER in os.environ:
        raise RuntimeError('In a file of models, call show only under: if __name__ == "__main__"')
    if X is None and y is not None:
        raise RefusalError("X", "This is needed with y.")
    fields, form = data.blank() if X is None else data.read(X, y)
    wall, panels, given = panels_for(models, form.task)
    lab = Lab({"format": "boundarylab-scene", "version": 1, **fields, "wall": wall, "panels": panels}, given, form)
    lab._show(browser)
    return lab


@atexit.register
def _at_exit() -> None:
    """A script that has opened a browser stays for it, unless it has failed, or a person has left its prompt."""
    ran_to_its_end = not hasattr(sys, "ps1") and not hasattr(sys, "last_value")
    if ran_to_its_end and any(lab._is_watched for lab in _open):
        with suppress(KeyboardInterrupt):
            print("Ctrl-C stops it.", flush=True)
            while any(lab._is_watched and lab._server.poll() is None for lab in _open):
                time.sleep(0.2)
    for lab in list(_open):
        lab._end()

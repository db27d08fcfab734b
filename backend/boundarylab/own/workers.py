"""The workers of one source. A call has one to itself, so code that hangs or crashes costs no other call its answer."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from boundarylab.algorithms.run import Clock
from boundarylab.core import processor
from boundarylab.core.fit import OutOfTimeError
from boundarylab.limits import FIT_SECONDS, ModelError
from boundarylab.own import pipes
from boundarylab.own.faults import Fault
from boundarylab.own.sources import Source

LOADING_SECONDS = 60.0
_LEAST_SECONDS = 3.0  # What a call gets after the deadline, since a finished fit must still be drawn.
_LOOK_SECONDS = 0.01
_QUEUE_SECONDS = 0.3  # How long a call waits for a busy worker, before it starts another.
_GRACE_SECONDS = 1.0  # How long a worker may go on with a call that nobody waits for.
_MOST_IDLE = 3


class NoAnswerError(ModelError, OutOfTimeError):
    """A person's code was still running when its time was up."""


class Patience(Clock):
    """How long a person's code may take."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds

    @classmethod
    def on(cls, clock: Clock) -> "Patience":
        return cls(min(max(clock.left(), _LEAST_SECONDS), FIT_SECONDS))


class Worker:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.loaded = False
        self.owes_reply = False
        self.process = pipes.start("boundarylab.own.worker")
        self._replies: queue.SimpleQueue[tuple[Any, float] | None] = queue.SimpleQueue()
        self._last_words = bytearray()
        threading.Thread(target=self._listen, name="own model", daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdin
        assert self.process.stdout
        with self.process.stdout:
            for reply in pipes.messages(self.process.stdout, self._last_words.extend):
                self._replies.put(reply)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(1)
        self.stop()
        self._replies.put(None)
        with suppress(OSError):
            self.process.stdin.close()

    def stop(self) -> None:
        if sys.platform != "win32" and self.process.poll() is None:
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)  # With any processes that the person's code has started.
        self.process.kill()
        self.process.wait()

    def call(self, clock: Clock, method: str, *arguments: Any, patience: Patience | None = None) -> Any:
        """The result of one of `Host`'s methods, or a `ModelError`. Several calls may share one `patience`."""
        patience = patience or Patience.on(clock)
        seconds = max(patience.left(), _LOOK_SECONDS)
        assert self.process.stdin
        self.owes_reply = True
        with suppress(OSError, ValueError):  # It has died, which the reply will say.
            pipes.send(self.process.stdin, (method, arguments, seconds))
        reply = self.reply(clock, seconds + _LEAST_SECONDS)  # It ends itself in time, unless its code prevents that.
        if reply is None:
            raise self._ending(patience.seconds)
        result, used = reply
        processor.add(used)
        if isinstance(result, Fault):
            raise ModelError("model", result.told(self.source))
        return result

    def reply(self, clock: Clock, seconds: float) -> tuple[Any, float] | None:
        """None if it has ended, or is ended now for taking longer."""
        patience = Clock(seconds)
        while not patience.expired():
            with suppress(queue.Empty):
                reply = self._replies.get(timeout=_LOOK_SECONDS)
                self.owes_reply = False
                return reply
            clock.checkpoint()
        self._last_words += b"Timeout ("
        self.stop()
        return None

    def _ending(self, seconds: float) -> ModelError:
        dump = self._last_words.decode(errors="replace")
        if "Timeout (" in dump:
            what = f"It had not returned after {seconds:.0f} seconds, and was stopped."
            return NoAnswerError("model", Fault.dumped(what, dump).told(self.source))
        what = f"It crashed, or ended Python (exit code {self.process.returncode})."
        return ModelError("model", Fault.dumped(what, dump).told(self.source))


class Workers:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.broken: str | None = None
        """Why the source cannot be loaded, once that is known."""
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []
        self._closed = False
        self._changed = threading.Condition()

    @contextmanager
    def one(self, clock: Clock) -> Iterator[Worker]:
        """A worker that has been told to load the source. The time that this takes is added to the clock's."""
        if self.broken:
            raise ModelError("model", self.broken)
        began = time.monotonic()
        worker = self._take()
        try:
            if not worker.loaded:
                with processor.uncounted():
                    worker.call(clock, "load", self.source, patience=Patience(LOADING_SECONDS))
                worker.loaded = True
            clock.deadline += time.monotonic() - began
            yield worker
        except ModelError:
            if self._closed:
                raise ModelError("model", "Its code has changed, or its lab has closed.") from None
            raise
        finally:
            if worker.owes_reply:
                threading.Thread(target=self._release, args=(worker,), daemon=True).start()
            else:
                self._release(worker)

    def _take(self) -> Worker:
        with self._changed:
            self._changed.wait_for(lambda: self._idle or not self._all, _QUEUE_SECONDS)
            while self._idle:
                worker = self._idle.pop()
                if worker.process.poll() is None:
                    return worker
                self._all.discard(worker)
            worker = Worker(self.source)
            self._all.add(worker)
            return worker

    def _release(self, worker: Worker) -> None:
        if worker.owes_reply:
            # Loading is worth waiting for, or a hand that keeps moving would never see a slow import finish.
            reply = worker.reply(Clock(), _GRACE_SECONDS if worker.loaded else LOADING_SECONDS)
            worker.loaded |= reply is not None and not isinstance(reply[0], Fault)
        with self._changed:
            if worker.loaded and worker.process.poll() is None and not self._closed and len(self._idle) < _MOST_IDLE:
                self._idle.append(worker)
            else:
                self._all.discard(worker)
                worker.stop()
            self._changed.notify_all()

    def close(self) -> None:
        """End them all. A call that comes later still gets one, for as long as it lasts."""
        with self._changed:
            self._closed = True
            for worker in self._all:
                worker.stop()

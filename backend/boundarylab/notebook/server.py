"""A lab's server. It has a process to itself, so that it changes nothing in the caller's, and ends when that does."""

import os
import socket
import threading
from collections.abc import Callable, Iterator
from typing import IO

import uvicorn

from boundarylab.api.app import create_app
from boundarylab.api.connections import Connection
from boundarylab.api.guards import SecretPath
from boundarylab.api.personal import SharedScene
from boundarylab.own import pipes
from boundarylab.own.offers import GivenModels


def _answer(questions: Iterator[object], outgoing: IO[bytes], scene: SharedScene, stop: Callable[[], None]) -> None:
    for _ in questions:
        pipes.send(outgoing, scene.standing.model_dump())
    stop()


def main() -> None:
    incoming, outgoing = pipes.to_parent()
    questions = pipes.messages(incoming)
    content, given = next(questions)
    scene = SharedScene(content)
    models = GivenModels(given)
    # A proxy passes on a name that is not known here. The secret keeps other sites out, under any name.
    app = SecretPath(create_app(["*"], own_models=models, scene=scene))
    config = uvicorn.Config(app, http=Connection, ws="none", log_level="warning", timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)

    def stop() -> None:
        models.stop()  # First, so that no request is left waiting for one.
        server.should_exit = True

    listening = socket.create_server(("127.0.0.1", 0))
    pipes.send(outgoing, (listening.getsockname()[1], app.path, app.ticket))
    threading.Thread(target=_answer, args=(questions, outgoing, scene, stop), daemon=True).start()
    server.run([listening])
    os._exit(0)  # Without waiting for kernels that are being compiled.


if __name__ == "__main__":
    main()

"""What runs in the assistant's process."""

import gc
from functools import lru_cache
from multiprocessing.connection import Connection

from threadpoolctl import threadpool_limits

from boundarylab.algorithms.run import Clock
from boundarylab.api import memory, warmup
from boundarylab.api.assistant import PATIENCE_SECONDS
from boundarylab.api.panels import panel_reply
from boundarylab.api.schemas import WallRequest
from boundarylab.limits import InterruptionError


def serve(pipe: Connection) -> None:
    memory.collect_less_often()
    threadpool_limits(1)
    warmup.exercise(warmup.stages()[0])
    gc.freeze()
    pipe.send_bytes(b"")
    while True:
        pipe.send_bytes(_reply(*pipe.recv()))


@lru_cache(1)
def _read(wall: bytes) -> WallRequest:
    return WallRequest.model_validate_json(wall)


def _reply(wall: bytes, index: int) -> bytes:
    wanted = Clock(PATIENCE_SECONDS)

    def checkpoint() -> None:
        if wanted.expired():
            raise InterruptionError

    try:
        return panel_reply(_read(wall), index, Clock(checkpoint=checkpoint))
    except Exception:  # The server then does the panel itself, and tells of any fault.
        return b""

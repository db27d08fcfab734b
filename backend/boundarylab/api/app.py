"""The application, put together."""

import asyncio
import gc
import json
import math
import os
import sys
import threading
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi_offline import FastAPIOffline
from threadpoolctl import threadpool_limits

from boundarylab.api import (
    columns,
    compare,
    compiling,
    export,
    formulas,
    learning,
    memory,
    models,
    personal,
    samples,
    tables,
    wall,
    warmup,
)
from boundarylab.api.assistant import Assistant
from boundarylab.api.cores import usable_cores
from boundarylab.api.errors import REFUSALS, handle_errors
from boundarylab.api.guards import KnownHosts, MemoryBudget
from boundarylab.api.offered import Offering
from boundarylab.api.pacing import Pacing
from boundarylab.api.page import Compression, PageHeaders, serve_page
from boundarylab.api.sandboxed import SandboxedEmbeds
from boundarylab.api.scheduler import Scheduler
from boundarylab.api.spreading import Spreading
from boundarylab.limits import MAX_REQUEST_BYTES
from boundarylab.own.offers import Models, ModelsOfFile

status = APIRouter(tags=["status"])


@status.get("/health")
async def health(request: Request) -> dict[str, bool]:
    """`ready` is false while the first wall's kernels compile. A fit sent before then waits."""
    return {"ready": request.app.state.scheduler.ready.is_set()}


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    scheduler = app.state.scheduler = Scheduler(app.state.cores)
    app.state.pacing = Pacing(app.state.cores)
    app.state.large_tables = asyncio.Semaphore(2)  # A file at the size limit takes some hundred megabytes to read.
    app.state.assistant = None
    loop = asyncio.get_running_loop()

    def stand_aside() -> None:
        """Compiling holds the GIL, so it waits for a quiet moment, unless a request is waiting for the compiler."""
        while scheduler.busy and compiling.threads <= {threading.get_ident()}:
            time.sleep(0.05)

    def get_ready() -> None:
        first, rest = warmup.stages()
        try:
            warmup.exercise(first)
            gc.freeze()  # Numba leaves so many lasting objects that every full collection would be a visible pause.
        finally:
            with suppress(RuntimeError):  # The server was stopped meanwhile.
                loop.call_soon_threadsafe(scheduler.ready.set)
        if app.state.assisted:  # Only now, so that it finds the kernels on disk.
            app.state.assistant = Assistant()
        compiling.this_thread.between_passes = stand_aside
        warmup.exercise(rest, stand_aside)
        gc.freeze()

    memory.collect_less_often()
    sys.setswitchinterval(0.0005)  # A light fit needs the GIL back after every kernel, and should not wait 5 ms.
    threading.Thread(target=get_ready, name="warm-up", daemon=True).start()
    await asyncio.to_thread(app.state.models.start)
    with threadpool_limits(1):  # The scheduler shares out the cores, so BLAS must not take them all.
        yield
    app.state.models.stop()
    if app.state.assistant:
        app.state.assistant.stop()


def create_app(
    allowed_hosts: Collection[str] = (),
    workers: int = 1,
    assisted: bool = False,
    *,
    for_others: bool = False,
    own_models: Models | None = None,
    file: personal.GivenFile | None = None,
    scene: personal.SharedScene | None = None,
) -> FastAPI:
    """It answers to localhost, to addresses and to `allowed_hosts`, and shares the cores with so many `workers`.

    If `assisted`, and there is a core to spare, it starts a second process. Only if it is `for_others` can
    their sandboxed frames read it. The rest is what a person brought.
    """
    app = FastAPIOffline(
        title="Boundary Lab",
        version=version("boundarylab"),
        redoc_url=None,
        lifespan=_lifespan,
        swagger_ui_parameters={"validatorUrl": None},
    )
    app.state.cores = math.ceil(usable_cores() / workers)
    app.state.assisted = assisted and app.state.cores > 1
    app.state.models = own_models or Models()
    app.state.file = file
    app.state.scene = scene
    for router in (
        status,
        personal.router,
        *(part.router for part in (models, wall, samples, tables, columns, export, compare, learning, formulas)),
    ):
        app.include_router(router, prefix="/api", responses=REFUSALS, max_body_size=MAX_REQUEST_BYTES)
    serve_page(app)
    handle_errors(app)
    app.add_middleware(Offering, models=app.state.models)
    app.add_middleware(Compression, compresslevel=1)
    app.add_middleware(PageHeaders)
    app.add_middleware(MemoryBudget)
    if workers > 1:
        app.add_middleware(Spreading)
    if for_others and not (own_models or file or scene):  # Any site can make a sandboxed frame.
        app.add_middleware(SandboxedEmbeds)
    app.add_middleware(KnownHosts, names=allowed_hosts)
    return app


def app_of_worker() -> FastAPI:
    """Uvicorn calls this in each process, and can pass it nothing, so the command leaves the arguments here."""
    given = json.loads(os.environ["BOUNDARYLAB_APP"])
    script, file = given.pop("models"), given.pop("file")
    return create_app(
        **given, own_models=script and ModelsOfFile(Path(script)), file=file and personal.GivenFile(*file)
    )

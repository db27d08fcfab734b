"""The `boundarylab` command."""

import errno
import ipaddress
import json
import os
import socket
import sys
import threading
import time
import uuid
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
import uvicorn

from boundarylab.api.connections import Connection
from boundarylab.api.cores import usable_cores
from boundarylab.limits import MAX_FILE_BYTES

app = typer.Typer(add_completion=False)
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_MOST_WORKERS = 8  # Unless more are asked for. Each needs memory of its own.
_OPEN_FILES = 10_000


@app.command()
def serve(
    file: Annotated[
        Path | None, typer.Argument(exists=True, dir_okay=False, help="A table or a scene to open on.")
    ] = None,
    models: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A Python file of your own models, refitted on each save."),
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 serves the whole network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
    workers: Annotated[
        int | None,
        typer.Option(
            min=1,
            envvar="BOUNDARYLAB_WORKERS",
            help=f"How many server processes to run. To serve others, one for each core, up to {_MOST_WORKERS}.",
        ),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page once the server is up.")] = True,
    root_path: Annotated[str, typer.Option(help="The sub-path that a reverse proxy serves this under.")] = "",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name to answer to besides localhost, such as a proxy's. May be repeated."),
    ] = None,
) -> None:
    """Start Boundary Lab, a playground for learning machine learning by hand."""
    if file and file.suffix == ".py":
        raise typer.BadParameter(f"for the models in it, write --models {file}", param_hint="FILE")
    if file and file.stat().st_size > MAX_FILE_BYTES:
        raise typer.BadParameter(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MB", param_hint="FILE")
    if models and (workers or 1) > 1:
        raise typer.BadParameter("with --models there is one, and your models get their own", param_hint="--workers")
    _require_free(host, port)
    local = _is_loopback(host)
    for_others = not local or bool(root_path or allow_host)
    if workers is None:
        workers = min(usable_cores(), _MOST_WORKERS) if for_others and not models else 1
    names = [host, *(allow_host or [])] if local or allow_host else ["*"]
    brought = {"models": models and str(models.resolve()), "file": file and [str(file.resolve()), uuid.uuid4().hex]}
    serving = {"allowed_hosts": names, "workers": workers, "assisted": workers == 1, "for_others": for_others}
    os.environ["BOUNDARYLAB_APP"] = json.dumps(serving | brought)
    _allow_many_connections()
    here = _EVERY_ADDRESS.get(host, host)
    url = f"http://[{here}]:{port}/" if ":" in here else f"http://{here}:{port}/"
    typer.echo(f"Boundary Lab is at {url} (Ctrl-C stops it)")
    if browser:
        threading.Thread(target=_open_when_up, args=(here, port, url), daemon=True).start()
    uvicorn.run(
        "boundarylab.api.app:app_of_worker",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        root_path=root_path,
        http=Connection,
        ws="none",
        log_level="warning",
        timeout_graceful_shutdown=1,
        timeout_worker_healthcheck=30,  # A worker that is compiling answers slowly, and is not dead.
    )


def _is_loopback(host: str) -> bool:
    addresses = socket.getaddrinfo(host or "0.0.0.0", None)
    return all(ipaddress.ip_address(address[4][0]).is_loopback for address in addresses)


def _allow_many_connections() -> None:
    """A browser opens six, and a Mac lets a process have only 256 unless it asks for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most if 0 <= most < _OPEN_FILES else _OPEN_FILES, most))


def _require_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is in use. Stop the program that has it, or choose another: --port {port + 1}"
        else:
            problem = f"Cannot listen on {host}, port {port}: {error.strerror}"
        typer.echo(problem, err=True)
        raise typer.Exit(1) from None


def _open_when_up(host: str, port: int, url: str) -> None:
    while True:
        with suppress(OSError):
            socket.create_connection((host, port), timeout=1).close()
            break
        time.sleep(0.1)
    webbrowser.open(url)

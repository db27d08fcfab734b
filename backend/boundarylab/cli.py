"""The `boundarylab` command."""

import errno
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer
import uvicorn

app = typer.Typer(add_completion=False)
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 serves the whole network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="How many server processes to run.")] = 1,
    browser: Annotated[bool, typer.Option(help="Open the page once the server is up.")] = True,
    root_path: Annotated[str, typer.Option(help="The sub-path that a reverse proxy serves this under.")] = "",
) -> None:
    """Start Boundary Lab, a playground for learning machine learning by hand."""
    _require_free(host, port)
    here = _EVERY_ADDRESS.get(host, host)
    url = f"http://[{here}]:{port}/" if ":" in here else f"http://{here}:{port}/"
    typer.echo(f"Boundary Lab is at {url} (Ctrl-C stops it)")
    if browser:
        threading.Thread(target=_open_when_up, args=(here, port, url), daemon=True).start()
    uvicorn.run(
        "boundarylab.api.app:create_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        root_path=root_path,
        log_level="warning",
        timeout_graceful_shutdown=1,
        timeout_worker_healthcheck=30,  # A worker that is compiling answers slowly, and is not dead.
    )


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

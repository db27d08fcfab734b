"""The notebook that is running us, if any: which cell this is, and showing a lab in it."""

import html
import os
import sys
from dataclasses import dataclass
from typing import Any

_HEIGHT = 680
_FITTING_HEIGHT = f"clamp(520px, 100vh - 170px, {_HEIGHT}px)"  # On a laptop, it fits between the notebook's own bars.
_NOTE = "Ctrl and the wheel zoom. If the lab has stopped, run the cell again."
_HUB_NOTE = "If the frame says 404, this JupyterHub needs jupyter-server-proxy."


@dataclass(frozen=True)
class Run:
    """One run of one cell."""

    cell: str
    id: str
    deleted_cells: list[str]

    def outdates(self, earlier: "Run") -> bool:
        return earlier.id != self.id and earlier.cell in (self.cell, *self.deleted_cells)


def current_run() -> Run | None:
    shell: Any = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel"):
        return None
    request = shell.get_parent()
    about = request.get("metadata") or {}
    # A front end that does not name its cells leaves only their text to go by.
    cell = about.get("cellId") or about.get("colab", {}).get("cell_id") or request.get("content", {}).get("code", "")
    return Run(cell, request.get("header", {}).get("msg_id", ""), about.get("deletedCells") or [])


def show_in_cell(port: int, path: str) -> None:
    """Where the kernel is on another machine than the browser, the frame goes through that service's proxy."""
    if "google.colab" in sys.modules:
        sys.modules["google.colab"].output.serve_kernel_port_as_iframe(port, path=path, height=str(_HEIGHT))
        return
    hub = os.environ.get("JUPYTERHUB_SERVICE_PREFIX")
    url = f"{hub.rstrip('/')}/proxy/{port}{path}" if hub else f"http://127.0.0.1:{port}{path}"
    address = html.escape(url)
    note = f"{_NOTE} {_HUB_NOTE}" if hub else _NOTE
    frame = (
        f'<iframe src="{address}" title="Boundary Lab" allow="fullscreen; clipboard-write" '
        f'style="box-sizing: border-box; width: 100%; height: {_FITTING_HEIGHT}; border: 1px solid #8884"></iframe>'
        f'<p><a href="{address}" target="_blank" rel="noopener">Open it in a tab</a>. {note}</p>'
    )
    sys.modules["IPython.display"].display({"text/html": frame, "text/plain": f"Boundary Lab is at {url}"}, raw=True)

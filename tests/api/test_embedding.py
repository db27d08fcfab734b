"""What embed.html loads, and what a sandboxed frame may read."""

import asyncio
import re

import httpx
import pytest
from typer.testing import CliRunner

from boundarylab import cli
from boundarylab.api.app import app_of_worker
from tests.api.test_page import linked


def test_no_module_of_the_embed_knows_of_storage(client):
    page = client.get("/embed.html")
    assert "frame-ancestors" not in page.headers["Content-Security-Policy"]
    modules = {address: client.get(address[1:]).text for address in linked(page) if ".js?" in address}
    storage = re.compile(r"localStorage|sessionStorage|indexedDB|\.cookie|navigator\.storage")
    assert len(modules) > 30
    assert [address for address, text in modules.items() if storage.search(text)] == []


@pytest.mark.parametrize(
    ("arguments", "path", "origin", "allowed"),
    [
        ("--host 0.0.0.0", "/js/embedded/main.js", "null", "null"),
        ("--allow-host lab.example", "/api/catalog", "null", "null"),
        ("--root-path /lab", "/api/catalog", "null", "null"),
        ("--host 0.0.0.0", "/api/samples", "null", None),
        ("--host 0.0.0.0", "/api/catalog", "http://localhost:1", None),
        ("", "/api/catalog", "null", None),
        ("--workers 2", "/js/embedded/main.js", "null", None),
        ("--host 0.0.0.0 mine.csv", "/api/catalog", "null", None),
        ("--host 0.0.0.0 --models mine.py", "/api/catalog", "null", None),
    ],
)
def test_only_a_server_for_others_lets_a_sandboxed_frame_read_and_only_what_a_figure_needs(
    monkeypatch, tmp_path, arguments, path, origin, allowed
):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.csv", "mine.py"):
        (tmp_path / name).touch()
    monkeypatch.setattr(cli, "_require_free", lambda *_: None)
    monkeypatch.setattr(cli.uvicorn, "run", lambda *_, **__: None)
    monkeypatch.setenv("BOUNDARYLAB_APP", "")
    assert CliRunner().invoke(cli.app, ["--no-browser", *arguments.split()]).exit_code == 0

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app_of_worker())) as client:
            return await client.get(f"http://localhost{path}", headers={"Origin": origin})

    reply = asyncio.run(ask())
    assert (reply.status_code, reply.headers.get("Access-Control-Allow-Origin")) == (200, allowed)
    if path.endswith(".js"):
        assert "Origin" not in reply.headers["Vary"]  # Or a browser would ask again for a part that it has.

"""What embed.html loads, and what a sandboxed frame may read."""

import re

import pytest

from tests.api.test_page import linked


def test_no_module_of_the_embed_knows_of_storage(client):
    page = client.get("/embed.html")
    assert "frame-ancestors" not in page.headers["Content-Security-Policy"]
    modules = {address: client.get(address[1:]).text for address in linked(page) if ".js?" in address}
    storage = re.compile(r"localStorage|sessionStorage|indexedDB|\.cookie|navigator\.storage")
    assert len(modules) > 30
    assert [address for address, text in modules.items() if storage.search(text)] == []


@pytest.mark.parametrize(
    ("path", "origin", "allowed"),
    [
        ("/js/embedded/main.js", "null", "null"),
        ("/api/catalog", "null", "null"),
        ("/api/samples", "null", None),
        ("/api/catalog", "http://localhost:1", None),
    ],
)
def test_only_a_sandboxed_frame_may_read_across_origins_and_only_what_a_figure_needs(client, path, origin, allowed):
    assert client.get(path, headers={"Origin": origin}).headers.get("Access-Control-Allow-Origin") == allowed

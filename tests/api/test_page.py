"""The page's files: their addresses, and how long a browser may keep them."""

import asyncio
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import httpx
import pytest
from fastapi import FastAPI

from boundarylab.api.page import FRONTEND, PageHeaders, serve_page


class Worker:
    """Serves a folder as the page, in this process."""

    def __init__(self, folder, root_path=""):
        app = FastAPI()
        serve_page(app, folder)
        app.add_middleware(PageHeaders)
        transport = httpx.ASGITransport(app, root_path=root_path)
        self._client = httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1")

    def get(self, path, **options):
        with ThreadPoolExecutor(1) as thread:  # Playwright keeps an event loop running in this one.
            return thread.submit(asyncio.run, self._client.get(path, **options)).result()


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FRONTEND, tmp_path / "frontend")


def linked(index):
    return set(re.findall(r'(?:href|src)="([^"]+)"', index.text))


def parts(index):
    return json.loads(re.search(r'id="parts">(.*?)</script>', index.text)[1])


def test_every_address_is_relative_and_kept_for_ever_and_any_worker_knows_it():
    index = Worker(FRONTEND, root_path="/lab").get("/lab/")
    assert index.headers["Cache-Control"] == "no-cache"
    other_worker = Worker(FRONTEND, root_path="/lab")
    for address in linked(index).union(*parts(index).values()):
        reply = other_worker.get(urljoin("/lab/", address))
        assert (reply.status_code, reply.url.path[:5]) == (200, "/lab/")
        assert "immutable" in reply.headers["Cache-Control"]


def test_each_module_comes_at_the_start_or_with_a_part_and_never_both():
    index = Worker(FRONTEND).get("/")
    first = linked(index)
    later = set().union(*parts(index).values())
    assert first & later == set()
    embedded = linked(Worker(FRONTEND).get("/embed.html"))
    names = {address.removeprefix("./").partition("?")[0] for address in first | later | embedded}
    modules = {path.relative_to(FRONTEND).as_posix() for path in FRONTEND.rglob("*.js") if path.name != "types.js"}
    assert modules - names == set()


@pytest.mark.parametrize(("edited", "served"), [("js/lib/dom.js", "js/lib/dom.js"), ("css/wall.css", "styles.css")])
def test_an_edit_gives_that_file_alone_a_new_address_and_the_old_one_no_other_content(folder, edited, served):
    worker, other_worker = Worker(folder), Worker(folder)
    before = worker.get("/")
    assert other_worker.get("/", headers={"If-None-Match": before.headers["ETag"]}).status_code == 304
    with (folder / edited).open("a") as file:
        file.write("/* new */")

    after = worker.get("/", headers={"If-None-Match": before.headers["ETag"]})
    (old,) = linked(before) - linked(after)
    (new,) = linked(after) - linked(before)
    assert new.startswith(f"./{served}?")
    assert "/* new */" in other_worker.get(new[1:]).text
    gone = worker.get(old[1:])
    assert (gone.status_code, gone.headers["Cache-Control"]) == (404, "no-cache")


def test_only_the_pages_own_files_are_served(folder):
    (folder.parent / "outside.json").write_text("{}")
    (folder / ".hidden.json").write_text("{}")
    client = Worker(folder)
    assert [client.get(path).status_code for path in ("/%2e%2e/outside.json", "/.hidden.json", "/js")] == [404] * 3
    plain = client.get("/icon.svg", headers={"Accept-Encoding": "identity"})
    assert (plain.content, plain.headers.get("Content-Encoding")) == ((folder / "icon.svg").read_bytes(), None)

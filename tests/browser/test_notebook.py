"""`boundarylab.show` in a real JupyterLab, and through stand-ins for the proxies of JupyterHub and Colab."""

import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import httpx
import nbformat
import pytest
from playwright.sync_api import expect

import boundarylab
from tests.servers import end, wait_until

HUB_PREFIX = "/user/ada/"
SHOW = """import boundarylab, os, pandas as pd

class Cut:
    def fit(self, X, y):
        assert len(X) == 4, "too many"
    def predict(self, X):
        return X[:, 0] > 1.5

X = pd.DataFrame({"length": [0, 1, 2, 3], "width": [3, 0, 2, 1]})
lab = boundarylab.show(X, ["cat", "cat", "dog", "dog"], models=[Cut(), "tree"])"""
READ = f"""os.environ["JUPYTERHUB_SERVICE_PREFIX"] = "{HUB_PREFIX}"
print("now", lab.X.shape, list(lab.X), lab.y[-1])"""


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1366, "height": 1300})
    context.set_default_timeout(120_000)
    yield context.new_page()
    context.close()


@pytest.fixture
def notebook_url(tmp_path):
    """It stands in for a JupyterHub's single-user server: under a prefix, behind a sign-in, with the real proxy."""
    cells = [nbformat.v4.new_code_cell(source) for source in (SHOW, READ)]
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), tmp_path / "lab.ipynb")
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", f"--ServerApp.base_url={HUB_PREFIX}"),
        *("--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"),
        *("--LabApp.extension_manager=readonly", "--log-level=ERROR", "--LanguageServerManager.autodetect=False"),
    ]
    environment = os.environ | {name: str(tmp_path / name) for name in folders}
    jupyter = subprocess.Popen([sys.executable, "-m", "jupyterlab", *options], cwd=tmp_path, env=environment)
    try:
        written = wait_until(lambda: "".join(file.read_text() for file in tmp_path.glob("*/jpserver-*.json")))
        running = json.loads(written)
        yield f"{running['url']}lab/tree/lab.ipynb?token={running['token']}"
    finally:
        end(jupyter)


def draw_in(frame):
    frame.locator("#rail").get_by_role("button", name="Point").first.click()
    frame.locator('.panel[data-model="tree"] .plot').click()


def test_a_cell_shows_the_lab_and_gets_back_what_is_drawn(page, notebook_url):
    def run(cell):
        page.locator(".jp-Notebook .cm-content").nth(cell).click()
        page.keyboard.press("Control+Enter")

    page.goto(notebook_url)
    page.get_by_text("| Idle").wait_for()
    iframe = page.locator(".jp-OutputArea iframe")
    frame = iframe.content_frame
    own = frame.locator('.panel[data-model="Cut"]')
    run(0)
    own.get_by_text("train 100%").wait_for()
    first = iframe.get_attribute("src")
    with page.expect_response(re.compile("/api/lab/scene$")):
        draw_in(frame)
    expect(own.locator(".notice")).to_contain_text("AssertionError: too manyyour cell, line 5")
    run(1)
    expect(page.get_by_text("now (5, 2) ['length', 'width'] cat")).to_be_visible()
    assert own.evaluate("() => localStorage.length + sessionStorage.length") == 0
    frame.get_by_role("button", name="Share").click()
    expect(frame.get_by_label("Link to this scene")).to_have_value(re.compile(r"^http://127\.0\.0\.1:8000/#"))

    run(0)
    page.locator(f'.jp-OutputArea iframe[src^="{HUB_PREFIX}proxy/"]').wait_for()
    own.get_by_text("train 100%").wait_for()
    with pytest.raises(httpx.ConnectError):
        httpx.get(first, trust_env=False)


class ColabProxy(BaseHTTPRequestHandler):
    """Another origin, which passes on a name of its own, and holds each reply back until it is whole."""

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {"Host": "8000-kernel.colab.example", "Content-Type": self.headers.get("Content-Type", "")}
        reply = self.server.kernel.request(self.command, self.path, content=body, headers=headers)
        self.send_response(reply.status_code)
        for name in ("Content-Type", "Content-Security-Policy"):
            self.send_header(name, reply.headers[name])
        self.end_headers()
        self.wfile.write(reply.content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Endless:
    def fit(self, X, y):
        threading.Event().wait()

    def predict(self, X):
        pass


def test_colab_shows_it_through_its_proxy_and_two_views_keep_in_step(page, monkeypatch):
    served = []
    output = SimpleNamespace(serve_kernel_port_as_iframe=lambda port, path, height: served.append((port, path)))
    shell = SimpleNamespace(kernel=None, get_parent=lambda: {"metadata": {"colab": {"cell_id": "a"}}})
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "google.colab", SimpleNamespace(output=output))
        patch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
        lab = boundarylab.show([[0, 0], [1, 1]], [3, 5], models=[Endless, "tree"])
    ((port, path),) = served
    proxy = ThreadingHTTPServer(("127.0.0.1", 0), ColabProxy, bind_and_activate=False)
    proxy.request_queue_size = 100
    proxy.handle_error = lambda *_: None  # The page withdraws requests.
    proxy.kernel = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)
    with proxy, proxy.kernel, lab:
        proxy.server_bind()
        proxy.server_activate()
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            address = f"http://127.0.0.1:{proxy.server_port}{path}"
            page.goto(f"http://127.0.0.1:{port}/")  # Any page of another origin will do for the notebook's.
            page.set_content(f'<iframe src="{address}" width="1000" height="680"></iframe><p style="height: 200vh">')
            frame = page.frame_locator("iframe")
            frame.locator('.panel[data-model="tree"]').get_by_text("train 100%").wait_for()
            frame.locator('.panel[data-model="tree"] .surface').hover()
            page.mouse.wheel(0, 60)
            page.wait_for_function("scrollY === 60")
            tab = page.context.new_page()
            tab.goto(lab.url)
            tab.locator("#data-name").get_by_text("2 points").wait_for()
            draw_in(frame)
            wait_until(lambda: lab.y.tolist() == [3, 5, 3])
            expect(tab.locator("#data-name")).to_contain_text("3 points")
        finally:
            proxy.shutdown()

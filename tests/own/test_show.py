"""`boundarylab.show` from Python, with the page's part played over HTTP."""

import json
import re
import signal
import subprocess
import sys
import webbrowser
from pathlib import Path

import httpx
import numpy as np
import pandas as pd
import polars as pl
import psutil
import pytest

import boundarylab
from boundarylab.notebook import data
from tests.helpers import points, sample
from tests.servers import end, wait_until

EXAMPLE = Path(__file__).parents[2] / "examples/nearest_mean.py"
FRAME = pd.DataFrame({"length": [1.0, 2, 3, 4], "width": [4.0, 1, 3, 2], "kind": [10, 10, 2, 2]})


def client_of(url):
    return httpx.Client(base_url=url, timeout=120, trust_env=False)


def always(label):
    class Mine:
        def fit(self, X, y):
            self.gap = X[2] - X[0]

        def predict(self, X):
            return [label] * len(X)

    return Mine


def test_two_labs_keep_their_own_data_and_models_and_let_nobody_else_in(monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    before = set(psutil.Process().children(recursive=True))
    with (
        boundarylab.show(FRAME[["length", "width"]], FRAME.kind, ["tree", always(0)()]) as first,
        boundarylab.show(models=[always(1)], browser=False) as second,
        client_of(first.url) as one,
        client_of(second.url) as two,
    ):
        wall = {"points": points([0, 1, 2], [0, 1, 2], "ABA"), "panels": [{"model": "Mine"}]}
        assert [lab.post("api/wall", json=wall).json()["reply"]["predictions"][0] for lab in (one, two)] == ["A", "B"]
        refusal = one.post("api/fit/Mine", json={"points": points([0, 1], [0, 1], "AB")}).json()
        assert re.fullmatch(r"IndexError.*\ntest_show.py, line \d+\nself.gap = X\[2\] - X\[0\]", refusal["cause"])

        scene = one.get("api/lab/scene").json()["scene"]
        assert [panel["model"] for panel in scene["panels"]] == ["tree", "Mine"]
        for name, drawn in {"x": 9, "y": 8, "label": scene["classes"].index("10"), "test": True}.items():
            scene["points"][name].append(drawn)
        assert one.post("api/lab/scene", json=scene).json() == {"edition": 1}
        assert one.post("api/lab/scene", json=scene | {"classes": []}).status_code == 422
        assert second.X.shape == (0, 2)

        root = one.base_url.join("/")
        others = [root.join(path) for path in ("", "api/lab/scene", "api/catalog", f"{two.base_url.path}api/lab/scene")]
        assert {one.get(url).status_code for url in others} == {403}
        assert "access-control-allow-origin" not in one.get("api/catalog", headers={"Origin": "null"}).headers
        assert one.get("api/lab/scene").headers["cache-control"] == "no-store"
        (ticket,) = opened
        assert one.base_url.path not in ticket
        assert [one.get(ticket).headers.get("location") for _ in range(2)] == [one.base_url.path, None]
        started = set(psutil.Process().children(recursive=True)) - before
    assert len(started) >= 4
    wait_until(lambda: not any(process.is_running() and process.status() != "zombie" for process in started))
    pd.testing.assert_frame_equal(first.X, pd.DataFrame({"length": [1.0, 2, 3, 4, 9], "width": [4.0, 1, 3, 2, 8]}))
    pd.testing.assert_series_equal(first.y, pd.Series([10, 10, 2, 2, 10], name="kind"))


@pytest.mark.parametrize(
    ("X", "y"),
    [
        (np.array([[0.1, 2], [3, 4]]), np.array([True, False])),
        (np.array([[0.1, 2], [3, 4]]), None),
        (np.array([[0.1], [3]]), np.array([0.5, 7])),
        (pl.DataFrame({"a": [1.0, 2], "b": [3.0, 4]}), pl.Series("c", ["cat", "dog"])),
        (pd.DataFrame({0: [1.0, 2]}), pd.Series([3.0, 4])),
    ],
)
def test_data_comes_back_as_it_went_in(X, y):
    fields, form = data.read(X, y)
    standing = json.loads(json.dumps(fields)) | {"wall": "anomaly"}
    assert (repr(form.X(standing)), repr(form.y(standing))) == (repr(X), repr(y))


@pytest.mark.parametrize("n_groups", [2, 5])
def test_unlabelled_data_is_not_taken_to_have_three_groups(n_groups):
    X = np.random.default_rng(0).normal(size=(n_groups, 60, 2)) + 15 * np.arange(n_groups)[:, None, None]
    suits = data.read(X.reshape(-1, 2), None)[0]["source"]["suits"]
    found = boundarylab.fit("dbscan", X.reshape(-1, 2), eps=suits["eps"], min_samples=suits["min_samples"])
    assert (found.summary["n_clusters"], suits.get("n_clusters")) == (n_groups, None)


@pytest.mark.parametrize(("name", "labels"), [("7", [7, 1]), ("cat", ["cat", "1"]), ("01", ["01", "1"])])
def test_a_renamed_class_keeps_the_labels_type_if_it_can(name, labels):
    fields, form = data.read([[0, 0], [1, 1]], [0, 1])
    assert form.y(fields | {"classes": [name, "1"]}).tolist() == labels


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"X": FRAME, "y": FRAME.kind}, r"Choose two, such as X\[\['length', 'width'\]\]"),
        ({"X": np.eye(11)[:, :2], "y": range(11)}, "11 classes"),
        ({"y": [1]}, "needed with y"),
        ({"models": ["trees"]}, r"models\[0\]: There is no such model"),
        ({"models": ["tree", 3]}, r"models\[1\]: int needs fit"),
        ({"models": [always(n for n in "AB")]}, "cannot be pickled"),
    ],
)
def test_what_cannot_be_shown_is_refused_before_anything_starts(arguments, told):
    with pytest.raises(ValueError, match=told) as refusal:
        boundarylab.show(**arguments, browser=False)
    assert [frame.name for frame in refusal.traceback[1:]] == ["show"]


@pytest.mark.skipif(sys.platform == "win32", reason="It sends Ctrl-C as a signal.")
def test_the_example_runs_with_no_guard_and_stays_until_it_is_stopped(tmp_path):
    script = tmp_path / "unguarded.py"
    no_browser = "import signal, webbrowser\nwebbrowser.open = str\nsignal.signal(2, signal.default_int_handler)\n"
    script.write_text(no_browser + EXAMPLE.read_text().replace('__name__ == "__main__"', "True"))
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True, cwd=tmp_path) as running:
        try:
            with client_of(running.stdout.readline().split()[-1]) as client:
                assert running.stdout.readline() == "Ctrl-C stops it.\n"
                panels = [{"model": "NearestMean"}, {"model": "logistic"}]
                request = {"points": sample("blobs", noise=0.1), "panels": panels}
                assert 0 <= client.post("api/compare/disagreement", json=request).json()["share"] < 0.3
                fit = client.post("api/fit/NearestMean", json={"points": request["points"]}).json()
                assert fit["metrics"]["train"]["accuracy"] == 1
            (server,) = psutil.Process(running.pid).children()
            running.send_signal(signal.SIGINT)
            assert (running.wait(), running.stdout.read(), server.is_running()) == (0, "", False)
        finally:
            end(running)

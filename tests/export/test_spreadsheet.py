"""The CSV, as a spreadsheet and as our own importer read it."""

import csv
import io

import pytest

from tests.export.running import AWKWARD, clouds, export, run
from tests.helpers import points

TREE = [{"model": "tree"}]


def rows_of(text):
    assert text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(text[1:], newline="")))


def imported(client, text):
    table = client.post("/api/import", content=text.encode()).json()
    chosen = {part: table["columns"][place] for part, place in table["guess"].items() if place is not None}
    return client.post("/api/import/points", json=chosen).json()


def test_it_holds_each_panels_final_predictions(client):
    data = clouds()
    panels = [{"model": "knn", "name": "Near, by"}, {"model": "linear"}, {"model": "svm", "task": "anomaly"}]
    header, *rows = rows_of(export(client, "csv", data, panels, axes={"x": {"name": "é"}})["text"])
    assert header[:4] == ["é", "y", "class", "test"]
    assert header[4:] == ["predicted: Near, by", "predicted: Linear regression", "predicted: SVM"]
    for place, panel in enumerate(panels, 4):
        reply = client.post(f"/api/fit/{panel['model']}", json={"points": data, "task": panel.get("task")}).json()
        assert [row[place] for row in rows] == [str(answer) for answer in reply["predictions"]]


def test_clusters_have_the_numbers_that_the_wall_shows(client):
    data = points([0, 1, 10, 11], [0, 0, 0, 0])
    for anchors, numbers in (([[0, 0], [10, 0]], "1122"), ([[10, 0], [0, 0]], "2211")):
        panel = {"model": "kmeans", "params": {"n_clusters": 2}, "anchors": anchors}
        assert "".join(row[4] for row in rows_of(export(client, "csv", data, [panel])["text"])[1:]) == numbers


@pytest.mark.parametrize(
    "classes",
    [["1", "01", "1.0", "NA", "=1+1", "+", "-", "@a", "'", "'="], AWKWARD, [" a", "a ", "\ta", "\ra", "a;b", "ü,"]],
)
@pytest.mark.parametrize("names", [("x", "y"), ("=x", " -y"), ("a\n;b", '"%{y}"'), ("1", "2")])
def test_it_imports_again_exactly(client, classes, names):
    n = len(classes)
    data = points([-i / 3 for i in range(n)], [1.7e9 + i * 1e-6 for i in range(n)], classes, [i % 3 for i in range(n)])
    axes = {axis: {"name": name, "ticks": None, "time": False} for axis, name in zip("xy", names, strict=True)}
    text = export(client, "csv", data, TREE, axes=axes)["text"]
    back = imported(client, text)
    assert (back["points"], back["axes"]) == (data, axes)
    header, *rows = rows_of(text)
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in header + [c for row in rows for c in row[2:]])


@pytest.mark.parametrize(
    ("ticks", "x", "by_name"),
    [
        (["Fri", "Sat", "Sun"], [2, 0, 1, 1], True),
        (["Fri", "Sat", "Sun"], [2, 0, 1, 0.5], False),
        (["Fri", "Sat", "Sun"], [2, 0, 0, 2], False),
        (["low", "mid", "high"], [2, 0, 1, 1], False),
        (["10", "20", "30"], [2, 0, 1, 1], False),
        (["=a", "b", "c"], [2, 0, 1, 1], False),
        (["", "", ""], [2, 0, 1, 1], False),
    ],
)
def test_ticks_are_named_whenever_that_gives_the_same_points(client, ticks, x, by_name):
    data = points(x, [1, 2, 3, 4], "abab", [0, 0, 0, 1])
    reply = export(client, "csv", data, TREE, axes={"x": {"name": "day", "ticks": ticks}})
    back = imported(client, reply["text"])
    assert back["points"] == data
    assert back["axes"]["x"]["ticks"] == (ticks if by_name else None)
    assert len(reply["notes"]) == (not by_name)


def test_a_regression_over_time_comes_back_as_one(client):
    data = points([19752, 19753.5, 19760], [1, 2, 4], "aaa", [0, 0, 1])
    panels, axes = [{"model": "tree", "task": "regression"}], {"x": {"name": "day", "time": True}}
    text = export(client, "csv", data, panels, axes=axes)["text"]
    assert [row[0] for row in rows_of(text)] == ["day", "2024-01-30", "2024-01-31 12:00", "2024-02-07"]
    assert client.post("/api/import", content=text.encode()).json()["task"] == "regression"
    back = imported(client, text)
    assert (back["points"], back["axes"]["x"]["time"]) == (data | {"label": None}, True)
    (plot,) = run(export(client, "script", data, panels, axes=axes)["text"])["figure"].axes
    assert "2024-02-01" in [text.get_text() for text in plot.get_xticklabels()]


def test_a_table_keeps_text_as_text_and_numbers_whole(client):
    reply = client.post("/api/export/table", json={"rows": [["=1+1", 'a,\n"b', "0.5"], [-1 / 3, None, 2]]})
    assert rows_of(reply.json()["text"]) == [["'=1+1", 'a,\n"b', "0.5"], [repr(-1 / 3), "", "2.0"]]


def test_a_table_guards_just_those_ids_that_a_spreadsheet_would_change(client):
    changed, safe = ["00123", "1E5", "12-3456", "123456789012"], ["20231234", "0", "s00123"]
    reply = client.post("/api/export/table", json={"rows": [changed + safe]})
    assert rows_of(reply.json()["text"]) == [[f"'{text}" for text in changed] + safe]


def test_a_panel_that_cannot_be_fitted_is_left_out_aloud(client):
    reply = export(client, "csv", points([0, 1], [0, 1], "ab"), [{"model": "kmeans"}, *TREE])
    assert rows_of(reply["text"])[0][4:] == ["predicted: Decision tree"]
    assert "K-Means is left out: k is 8" in reply["notes"][0]


def test_a_model_that_is_not_here_is_left_out_and_the_rest_is_written(client):
    made = export(client, "csv", points([0, 1], [0, 1], "ab"), [{"model": "Elsewhere"}, {"model": "tree"}])
    assert made["notes"] == ["Elsewhere is left out: this server has no such model."]
    assert made["text"].count("predicted:") == 1

"""Requests over real HTTP: what is refused, and in what words."""

import json

import pytest

from boundarylab import limits
from tests.helpers import points, sample

PAIR = points([0, 1], [0, 1], "ab")
JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("model", "body", "status", "detail"),
    [
        ("tree", {}, 422, "points: This is required."),
        ("tree", {"points": points([], [], [])}, 422, "points: There are no points yet. Draw a few."),
        ("tree", {"points": points([0, 1], [0], "ab")}, 422, "differ in length: x has 2 and y has 1."),
        ("tree", {"points": points([0], [0])}, 422, "points.label: To classify, every point needs a label."),
        ("tree", {"points": PAIR | {"x": [0, 2e30]}}, 422, "points.x[1]: This must be a finite number within ±1e30."),
        ("tree", {"points": PAIR | {"y": [0, "1"]}}, 422, "points.y[1]: This should be a number."),
        ("tree", {"points": PAIR | {"test": [True, True]}}, 422, "points.test: Every point is a test point"),
        ("tree", {"points": points(range(11), range(11), range(11))}, 422, "11 classes, and the limit is 10"),
        ("tree", {"points": PAIR, "params": {"max_dept": 2}}, 422, "params.max_dept: For classification there is no"),
        ("tree", {"points": PAIR, "params": {"max_depth": 0}}, 422, "params.max_depth: This should be at least 1."),
        ("tree", {"points": PAIR, "params": {"criterion": "squared_error"}}, 422, "params.criterion: This should be"),
        ("tree", {"points": PAIR, "params": [1]}, 422, "params: This should be an object"),
        ("tree", {"points": PAIR, "params": []}, 422, "params: This should be an object"),
        ("tree", {"points": PAIR, "task": "anomaly"}, 422, "task: Decision tree does classification and regression"),
        ("tree", {"points": PAIR, "view": {"x": [1, 1]}}, 422, "view.x: The low end must come first"),
        ("tree", {"points": PAIR, "view": {"resolution": 1025}}, 422, "view.resolution: This should be at most 1,024."),
        ("tree", {"points": PAIR, "queries": {"x": [1]}}, 422, "queries.y: This is required, except in regression."),
        ("tree", {"points": PAIR, "at_step": -1}, 422, "at_step: This should be at least 0."),
        ("tree", {"points": PAIR, "explain": {"topic": "x"}}, 422, "explain.topic: There is no such topic"),
        ("forest", {"points": PAIR, "params": {"n_estimators": 501}}, 422, "n_estimators: This should be at most 500."),
        ("kmeans", {"points": PAIR, "params": {"n_clusters": 51}}, 422, "n_clusters: This should be at most 50."),
        ("kmeans", {"points": PAIR, "params": {"n_init": 101}}, 422, "n_init: This should be at most 100."),
        ("svm", {"points": PAIR, "params": {"degree": 7}}, 422, "params.degree: This should be at most 6."),
        ("kmeans", {"points": points(range(20_001), range(20_001))}, 413, "points.x: There are more entries than"),
        ("oracle", {"points": PAIR}, 404, "no such model"),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(client, model, body, status, detail):
    reply = client.post(f"/api/fit/{model}", json=body)
    assert reply.status_code == status
    assert detail in reply.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [
        b'{"points":{"x":[1e999,1],"y":[0,1],"label":["a","b"]}}',
        b'{"points":{"x":[NaN,1],"y":[0,1],"label":["a","b"]}}',
        b'{"points":{"x":[0,1],"y":[0,1],"label":["\\ud800","b"]}}',
        b'{"points":{"x":[0,1],"y":[0,1],"label":["a","b"]},"params":{"\\ud800":1}}',
        b'{"points":{"x":[0,1],"y":[0,1],"label":["a","b"]},"params":{"ccp_alpha":1e999}}',
        b'{"points":{"x":[1' + b"0" * 400 + b'],"y":[0],"label":["a"]}}',
        b"[" * 100_000,
        b"\xff\xfe\x00",
        b"{",
        b"",
    ],
    ids=range(10),
)
def test_a_body_that_cannot_be_read_is_a_422(client, body):
    reply = client.post("/api/fit/tree", content=body, headers=JSON)
    assert reply.status_code == 422
    assert reply.json()["detail"]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_a_413_in_words(client, chunked):
    body = b" " * (limits.MAX_REQUEST_BYTES + 1)
    reply = client.post("/api/fit/tree", content=iter([body]) if chunked else body, headers=JSON)
    assert reply.status_code == 413
    assert "8 MB" in reply.json()["detail"]


def test_r2_of_a_constant_is_null(client):
    reply = client.post("/api/fit/tree", json={"points": points(range(3), [0.1] * 3), "task": "regression"})
    assert reply.json()["metrics"] == {"train": {"r2": None, "rmse": 0}, "test": None}


def test_a_class_seen_only_in_test_points_counts_as_wrong(client):
    data = points([0, 1, 0, 0], [0, 1, 0, 0], "acab", [False, False, True, True])
    reply = client.post("/api/fit/tree", json={"points": data}).json()
    assert (reply["classes"], reply["labels"]) == (["a", "c"], ["a", "b", "c"])
    scores = reply["metrics"]["test"]
    assert (scores["accuracy"], scores["confusion"]) == (0.5, [[1, 0, 0], [1, 0, 0], [0, 0, 0]])


def test_whole_numbers_may_be_written_as_floats(client):
    body = json.dumps({"points": sample(), "params": {"max_depth": 2.0, "max_features": 2.0}})
    assert client.post("/api/fit/tree", content=body, headers=JSON).json()["summary"]["depth"] == 2


def test_openapi_and_the_page_read_one_declaration(client):
    declared = client.get("/openapi.json").json()["components"]["schemas"]["KMeansParams"]["properties"]["n_init"]
    models = {model["id"]: model for model in client.get("/api/catalog").json()["models"]}
    control = next(c for c in models["kmeans"]["tasks"]["clustering"]["controls"] if c["name"] == "n_init")
    assert (declared["default"], declared["maximum"], declared["description"]) == (10, 100, control["help"])
    assert (control["default"], control["start"]) == (10, 1)

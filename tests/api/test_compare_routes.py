import pytest

from tests.helpers import points, sample

TREE, KNN, LINE = {"model": "tree"}, {"model": "knn"}, {"model": "linear"}


@pytest.mark.parametrize(
    ("route", "body", "field"),
    [
        ("score", {"points": sample(), "panel": {"model": "nothing"}}, "panel.model"),
        ("cross-validate", {"points": points([], [], []), "panel": TREE}, "points"),
        ("verdict", {"task": "regression", "rows": [{"name": "a", "folds": [2]}]}, "rows[0].folds[0]"),
        ("sweep-values", {"panel": TREE, "name": "criterion"}, "name"),
        ("disagreement", {"points": sample(), "panels": [TREE]}, "panels"),
        ("disagreement", {"points": sample(), "panels": [TREE, LINE]}, "panels"),
        ("disagreement", {"points": sample(), "panels": [TREE, KNN | {"params": {"k": 1}}]}, "panels[1].params.k"),
        ("stability", {"points": sample(), "panel": TREE, "count": 31}, "count"),
    ],
)
def test_refusals_name_the_field(client, route, body, field):
    reply = client.post(f"/api/compare/{route}", json=body)
    assert (reply.status_code, reply.json()["field"]) == (422, field)


def test_scores_from_the_server_make_a_verdict(client):
    data = sample("circles", noise=0.2)
    rows = [
        {"name": model, "folds": client.post("/api/compare/score", json=body).json()["folds"]}
        for model in ("logistic", "knn")
        for body in [{"points": data, "panel": {"model": model}}]
    ]
    assert client.post("/api/compare/verdict", json={"task": "classification", "rows": rows}).json()["winner"] == 1

"""The table routes, over HTTP."""

import pytest

from boundarylab.limits import MAX_FILE_BYTES


def choose(table):
    return {role: None if place is None else table["columns"][place] for role, place in table["guess"].items()}


def test_a_file_becomes_points(client):
    table = client.post("/api/import", content=b"x;y;c;note\n1,5;2,25;NA;\n;3;EU;ok\n4;5;EU;\n").json()
    assert table["columns"][0] == {
        "name": "x",
        "kind": "number",
        "values": [1.5, None, 4],
        "distinct": 2,
        "missing": 1,
        "can_be_axis": True,
        "can_be_class": True,
        "order": None,
        "unread": 0,
        "is_id": False,
    }
    placed = client.post("/api/import/points", json=choose(table)).json()
    assert placed.pop("suits").items() >= {"gamma": 1, "n_clusters": 2, "standardize": True}.items()
    assert placed == {
        "points": {"x": [1.5, 4], "y": [2.25, 5], "label": ["NA", "EU"], "test": None},
        "classes": ["EU", "NA"],
        "rows": [0, 2],
        "axes": {name: {"name": name, "ticks": None, "time": False} for name in "xy"},
        "notes": ["Left out 1 of 3 rows with no value for “x” or “y”."],
        "sampled": False,
    }


def test_an_export_gives_the_same_points_labels_and_split(client):
    export = b"'=a,b,class,test,predicted: Tree\n1.234,-2,01,true,1\n3,4,1,false,1\n5,6,'+,false,'+\n"
    reply = client.post("/api/import/points", json=choose(client.post("/api/import", content=export).json())).json()
    assert reply["points"] == {
        "x": [1.234, 3, 5],
        "y": [-2, 4, 6],
        "label": ["01", "1", "+"],
        "test": [True, False, False],
    }
    assert reply["axes"]["x"]["name"] == "=a"


def test_a_question_is_answered_with_a_query_parameter(client):
    content = b"x;y\n1,234;2\n"
    (question,) = client.post("/api/import", content=content).json()["questions"]
    answers = {
        choice["value"]: client.post("/api/import", content=content, params={question["parameter"]: choice["value"]})
        for choice in question["choices"]
    }
    found = {value: answer.json()["columns"][0]["values"] for value, answer in answers.items()}
    assert found == {"point": [1234], "comma": [1.234]}


@pytest.mark.parametrize("kind", ["application/json", "multipart/form-data", "text/csv"])
def test_the_declared_type_does_not_matter(client, kind):
    assert client.post("/api/import", content=b"x,y\n1,2", headers={"content-type": kind}).json()["rows"] == 1


def test_an_unreadable_file_is_refused_with_its_cause(client):
    reply = client.post("/api/import", content=b"")
    assert (reply.status_code, reply.json()["detail"]) == (422, "file: it is empty.")


def test_the_size_limit_is_the_files_own(client):
    padded = b"x,y\n1,2\n" + (b" " * 1023 + b"\n") * (MAX_FILE_BYTES // 1024)
    assert client.post("/api/import", content=padded[:MAX_FILE_BYTES]).json()["rows"] == 1
    assert client.post("/api/import", content=padded[: MAX_FILE_BYTES + 1]).status_code == 413


@pytest.mark.parametrize(
    ("kind", "value"),
    [("number", "1e999"), ("number", "NaN"), ("number", '"a"'), ("number", "[1]"), ("text", '"\\ud800"')],
)
def test_a_column_that_no_import_gave_is_refused(client, kind, value):
    column = f'{{"name": "a", "kind": "{kind}", "values": [{value}]}}'
    body = f'{{"x": {column}, "y": {column}}}'
    reply = client.post("/api/import/points", content=body, headers={"content-type": "application/json"})
    assert reply.status_code == 422


def test_every_listed_table_is_credited_and_becomes_points(client):
    classes = {}
    for listing in client.get("/api/tables").json():
        assert all(listing[field] for field in ("title", "description", "credit"))
        table = client.get(f"/api/tables/{listing['id']}").json()
        classes[listing["id"]] = client.post("/api/import/points", json=choose(table)).json()["classes"]
    assert classes == {
        "iris": ["setosa", "versicolor", "virginica"],
        "gapminder": ["Africa", "Americas", "Asia", "Europe", "Oceania"],
        "tips": ["Dinner", "Lunch"],
        "carshare": [],
    }


@pytest.mark.parametrize(
    ("model", "said"),
    [
        ("tree", "day ≤ 2024-01-31?"),
        ("linear", "mass = 2 × days since 2024-01-30 + 0"),
        ("linear", "(2024-01-31 12:00, 3)"),
    ],
)
def test_captions_quote_a_time_axis_as_dates(client, model, said):
    table = client.post("/api/import", content=b"day,mass\n30/01/2024,0\n31/01/2024,2\n1/2/2024,4\n2/2/2024,6").json()
    placed = client.post("/api/import/points", json=choose(table)).json()
    asked = {"points": placed["points"], "axes": placed["axes"], "task": "regression", "probe": [19752, 0]}
    assert said in client.post(f"/api/fit/{model}", json=asked).text


def test_lines_to_leave_out_are_a_repeated_parameter(client):
    assert client.post("/api/import?skip=2&skip=4", content=b"x,y\n1,2\n3,4\n5,6").json()["columns"][0]["values"] == [3]


def test_an_unknown_table(client):
    reply = client.get("/api/tables/wind")
    assert reply.status_code == 404
    assert "iris" in reply.json()["detail"]

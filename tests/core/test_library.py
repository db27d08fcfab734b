"""`boundarylab.fit`, as a student calls it."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.tree import DecisionTreeClassifier

import boundarylab
from boundarylab.catalog.entries import CATALOG
from tests.helpers import fit, random_problem, sample, xy_of

X, Y = random_problem(0)
NAMES = np.array(["gentoo", "adelie", "chinstrap"])[Y]
COLUMNS = {"bill": X[:, 0], "flipper": X[:, 1]}


@pytest.mark.parametrize(("model", "task"), [(entry.id, task) for entry in CATALOG.values() for task in entry.variants])
def test_python_and_http_give_the_same_model_at_every_step(model, task):
    data = sample("sine" if task == "regression" else "blobs", n=50, noise=0.7)
    inputs = data["x"] if task == "regression" else xy_of(data)
    target = {"regression": data["y"], "classification": data["label"]}.get(task)
    fitted = boundarylab.fit(model, inputs, target, seed=4)  # The task follows from the shape of the data.
    assert fitted.steps == fit(model, data, task=task, seed=4)["steps"]
    for step in (0, 1, 10**6):
        reply = fit(model, data, task=task, seed=4, at_step=step, queries={"x": data["x"], "y": data["y"]})
        assert fitted.at(step).predict(inputs).tolist() == reply["query_predictions"]
        assert fitted.at(step).summary == reply["summary"]
        assert fitted.at(step).steps == reply["steps"][: step + 1]


def test_a_tree_agrees_with_scikit_learn():
    places = np.random.default_rng(1).normal(size=(5000, 2))
    expected = DecisionTreeClassifier(max_depth=2).fit(X, Y).predict(places)
    assert (boundarylab.fit("tree", X, Y, max_depth=np.int64(2)).predict(places) == expected).all()


@pytest.mark.parametrize("y", [Y, Y * 5 + 2, Y.astype(np.uint8), Y == 1, Y / 2, NAMES, NAMES.astype(object)], ids=repr)
def test_answers_come_in_the_labels_own_type(y):
    answers = boundarylab.fit("tree", X, y).predict(X)
    assert answers.dtype == y.dtype
    assert (answers == y).all()


@pytest.mark.parametrize(
    ("inputs", "target"),
    [
        (X.tolist(), NAMES.tolist()),
        (np.asfortranarray(X), NAMES[:, None]),
        (pd.DataFrame(COLUMNS, index=range(80, 0, -1)), pd.Series(NAMES, dtype="category")),
        (pl.DataFrame(COLUMNS), pl.Series("species", NAMES)),
    ],
)
def test_lists_and_frames_fit_as_arrays_do(inputs, target):
    expected = boundarylab.fit("svm", X, NAMES).predict(X)
    assert boundarylab.fit("svm", inputs, target).predict(inputs).tolist() == expected.tolist()


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frames_columns_are_known_by_name(frame):
    model = boundarylab.fit("tree", frame(COLUMNS), NAMES)
    assert "bill ≤" in str(model.steps)
    assert (model.predict(frame({"mass": Y, "flipper": X[:, 1], "bill": X[:, 0]})) == NAMES).all()
    with pytest.raises(ValueError, match=r"fitted to the columns \['bill', 'flipper'\]"):
        model.predict(frame({"bill": X[:, 0], "mass": X[:, 1]}))


def test_regression_takes_one_column_and_a_target():
    model = boundarylab.fit("linear", pd.Series([0, 1, 2], name="hours"), pd.Series([1, 3, 5], name="mark"))
    assert model.predict([10, 20]) == pytest.approx([21, 41])
    assert "mark = 2 × hours + 1" in model.steps[0]["caption"]


def test_a_model_does_not_follow_changes_to_what_it_was_given_or_gave_out():
    inputs = X.copy()
    model = boundarylab.fit("knn", inputs, Y, n_neighbors=1)
    inputs[:] = 0
    model.steps[0].clear()
    assert (model.predict(X) == Y).all()
    assert model.steps[0]["caption"]


def test_steps_count_as_python_counts():
    model = boundarylab.fit("kmeans", X, n_clusters=3, init=X[:3])
    assert model.at(-2).steps == model.steps[:-1]
    assert model.at(0).summary["centers"] == X[:3].tolist()
    with pytest.raises(ValueError, match="no step -999"):
        model.at(-999)


@pytest.mark.parametrize(
    ("arguments", "named", "said"),
    [
        (("oak", X, Y), {}, "model: There is no such model. There are: tree, forest"),
        (("tree", X, Y), {"depth": 2}, "depth: For classification there is no such parameter. There are: criterion"),
        (("tree", X, Y), {"max_depth": 1.5}, "max_depth: This should be a whole number"),
        (("tree", X, Y), {"seed": -1}, "seed: This should be at least 0"),
        (("tree", X, Y), {"task": "guess"}, "task: This should be 'classification'"),
        (("kmeans", X, Y), {"task": "regression"}, "task: K-Means does clustering, not regression"),
        (("tree", X), {}, "y: Classification needs a target"),
        (("tree", X, Y[1:]), {}, "y: This has 79 values, but X has 80 rows"),
        (("tree", X, X[:, 0]), {}, "y: There are 80 classes, and the limit is 10. To predict a number"),
        (("tree", np.ones((80, 3)), Y), {}, "has 3. Choose two, such as np.asarray(X)[:, [0, 1]]"),
        (("tree", pd.DataFrame(COLUMNS | {"mass": Y}), Y), {}, "Choose two, such as X[['bill', 'flipper']]"),
        (("linear", X, Y), {}, "X: Regression takes 1 column, and this has 2. Choose one"),
        (("tree", [], []), {}, "X: This should have from 1 to 20,000 rows, and has 0"),
        (("tree", np.zeros((20_001, 2)), Y), {}, "and has 20,001"),
        (("tree", [[0, 1], [2, None]], "ab"), {}, "X: A value is missing in row 1"),
        (("tree", [[0, 1], [2, np.inf]], [0, 1]), {}, "X: A value lies beyond ±1e30 in row 1"),
        (("tree", [[0, "tall"], [2, 3]], [0, 1]), {}, "X: Column 1 should hold only numbers, but row 0"),
        (("tree", pd.DataFrame(COLUMNS | {"kind": "Adelie"}), Y), {}, "X: Column 'kind' should hold only numbers"),
        (("tree", pl.DataFrame({"a": ["1", "NA"], "b": [1, 2]}), [0, 1]), {}, "row 1, counting from 0, has 'NA'"),
        (("tree", pd.DataFrame({"a": [1, None], "b": [1, 2]}, dtype="Int64"), [0, 1]), {}, "missing"),
        (("tree", [[0, 1], [2]], [0, 1]), {}, "X: Every row should have the same number of values"),
        (("tree", COLUMNS, Y), {}, "X: This should be a list, an array or a data frame, and is a dict"),
        (("tree", X, Y), {"random_state": 1}, "random_state: Here this is called seed"),
        (("vote", X, Y), {"members": ["tree"]}, "members: This should be an object of names and values"),
        (("tree", X[:2], ["a", np.nan]), {}, "y: The label is missing in row 1"),
        (("tree", X[:2], pd.Series(["a", None], dtype="string")), {}, "y: The label is missing in row 1"),
        (("tree", X[:2], pl.Series(["a", None])), {}, "y: The label is missing in row 1"),
        (("tree", X[:2], ["a", 1]), {}, "y: The labels should be of one type, but they are int and str"),
        (("tree", X[:2, 0], ["a", "b"]), {}, "X: Classification takes 2 columns, and this has 1"),
        (("linear", X[:2, 0], ["a", "b"]), {}, "y: Column 0 should hold only numbers"),
        (("kmeans", X[:2]), {"n_clusters": 3}, "n_clusters: k is 3, but there are only 2 distinct points"),
    ],
)
def test_what_cannot_be_fitted_is_a_value_error_that_names_the_cause(arguments, named, said):
    with pytest.raises(ValueError, match=":") as error:
        boundarylab.fit(*arguments, **named)
    assert said in str(error.value)
    assert str(pickle.loads(pickle.dumps(error.value))) == str(error.value)


def test_importing_loads_nothing_heavy_and_fitting_no_web_framework():
    script = """
import sys, boundarylab
assert not {"numpy", "numba", "pydantic"} & set(sys.modules)
assert boundarylab.fit("linear", [0, 1], [0, 2]).predict([2]) == [4]
assert not {"fastapi", "starlette", "uvicorn", "sklearn", "pandas"} & set(sys.modules)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr


def test_the_example_in_the_manual_gives_what_it_says():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    names = {"array": np.array}
    exec(example, names)
    claims = re.findall(r"^(model.*?)  # (.*)", example, re.MULTILINE)
    assert len(claims) == 3
    for expression, said in claims:
        assert np.array_equal(eval(expression, names), eval(said, names))

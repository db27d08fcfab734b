"""The script and the notebook as wholes."""

import io
import os
import subprocess
import sys

import nbformat
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from sklearn.cluster import DBSCAN

from boundarylab.api.schemas import MOST_PANELS
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.sklearn import OTHER_RANDOM_NUMBERS
from boundarylab.catalog.words import number, percent
from tests.export.running import AWKWARD, clouds, export, run
from tests.helpers import points

WALL = [{"model": "tree", "params": {"max_depth": 2}}, {"model": "svm"}, {"model": "kmeans"}, {"model": "linear"}]


def printed_scores(text):
    """For each model, its figures as (scikit-learn's, Boundary Lab's), and what is said under them."""
    found = {}
    for block in text.strip().split("\n\n"):
        table, _, why = block.partition("They differ.")
        name, _, *lines = table.strip().splitlines()
        cells = [line.strip().rsplit(maxsplit=2) for line in lines]
        found[name] = {figure: (theirs, ours) for figure, theirs, ours in cells}, " ".join(why.split())
    return found


def test_the_script_runs_alone_without_warnings_and_prints_both_scores(client, tmp_path):
    data = clouds()
    script = tmp_path / "wall.py"
    script.write_text(export(client, "script", data, WALL)["text"], encoding="utf-8")
    environment = os.environ | {"MPLBACKEND": "agg", "PYTHONUTF8": "1"}
    command = [sys.executable, "-Werror", "-Wignore:FigureCanvasAgg is non-interactive", script]
    said = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, check=True)
    svm, kmeans, line = (client.post(f"/api/fit/{p['model']}", json={"points": data}).json() for p in WALL[1:])
    printed = printed_scores(said.stdout)
    accuracies = {f"{part} accuracy": (percent(scores["accuracy"]),) * 2 for part, scores in svm["metrics"].items()}
    assert printed["SVM"] == (accuracies, "")
    inertia = number(kmeans["summary"]["inertia"], 4)
    assert printed["K-Means"] == ({"clusters": ("8", "8"), "noise": ("0", "0"), "inertia": (inertia, inertia)}, "")
    assert printed["Linear regression"][0]["test R²"] == (f"{line['metrics']['test']['r2']:.2f}",) * 2


def test_scores_that_differ_come_with_their_reason(client, capsys):
    data = clouds()
    forest = {"params": {"n_estimators": 1}}
    ours = client.post("/api/fit/forest", json={"points": data, **forest}).json()["metrics"]["train"]["accuracy"]
    variables = run(export(client, "script", data, [{"model": "forest", **forest}])["text"])
    train = variables["train"]
    theirs = variables["forest_1"].score(variables["X"][train], variables["label"][train])
    figures, why = printed_scores(capsys.readouterr().out)["Random forest"]
    assert theirs != ours
    assert figures["train accuracy"] == (percent(theirs), percent(ours))
    assert OTHER_RANDOM_NUMBERS in why


def test_a_clusterer_needs_no_centres_and_may_leave_noise(client):
    data = points([0, 0.1, 0.2, 5, 5.1, 5.2, 9, 0.1], [0] * 8, None, [0] * 7 + [1])
    variables = run(export(client, "script", data, [{"model": "kmeans", "params": {"n_clusters": 2}}])["text"])
    model = DBSCAN(eps=0.5, min_samples=2).fit(variables["X"][:7])
    ax = Figure().gca()
    assert variables["show_clusters"](ax, model) == {"clusters": "2", "noise": "1"}
    assert sum(len(dots.get_offsets()) for dots in ax.collections) == 8


def test_an_old_scikit_learn_stops_it_with_a_clear_line(client, monkeypatch):
    monkeypatch.setattr("sklearn.__version__", "1.5.2")
    with pytest.raises(SystemExit, match=r"needs scikit-learn 1\.6 or newer, and you have 1\.5\.2"):
        run(export(client, "script", clouds(), WALL[:1])["text"])


def test_the_notebook_is_valid_and_prints_what_the_script_does(client, capsys):
    panels = [panel | {"name": name} for panel, name in zip(WALL, AWKWARD, strict=False)]
    notebook = nbformat.reads(export(client, "notebook", clouds(), panels)["text"], as_version=4)
    nbformat.validate(notebook)
    run("\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code"))
    printed = capsys.readouterr().out
    run(export(client, "script", clouds(), panels)["text"])
    assert printed == capsys.readouterr().out
    assert printed.startswith(AWKWARD[0])
    assert not any(name in cell.source for cell in notebook.cells if cell.cell_type == "markdown" for name in AWKWARD)


def test_peoples_text_stays_text(client):
    data = points(range(7), [0.1, 1e-20, 3, 1 / 3, 2, 5, 4], AWKWARD)
    axes = {"x": {"name": AWKWARD[4], "ticks": AWKWARD}, "y": {"name": AWKWARD[5]}}
    name = "\n".join(AWKWARD)
    variables = run(export(client, "script", data, [{"model": "tree", "name": name}], axes=axes)["text"])
    assert (list(variables["label"]), variables["y"].tolist()) == (AWKWARD, data["y"])
    variables["figure"].savefig(io.BytesIO())  # As a formula, $x^$ would raise here.
    (ax,) = variables["figure"].axes
    assert ax.get_title().split()[: len(name.split())] == name.split()
    assert (ax.get_xlabel(), ax.get_ylabel()) == (AWKWARD[4], AWKWARD[5])
    assert [text.get_text() for text in ax.get_xticklabels()] == AWKWARD
    assert set(AWKWARD) <= {text.get_text() for text in ax.get_legend().findobj(Text)}


@pytest.mark.parametrize("x", [[1], [2, 2, 2], [-1e30, 0, 1e30], [0, 5e-324, 1e-300]], ids=str)
@pytest.mark.parametrize("task", ["classification", "regression", "clustering", "anomaly"])
def test_degenerate_points_give_code(client, x, task):
    settings = {"kmeans": {"n_clusters": 1}, "tree": {"ccp_alpha": 1e300}, "forest": {"n_estimators": 2}}
    panels = [{"model": m, "task": task, "params": settings.get(m)} for m in CATALOG if task in CATALOG[m].variants]
    if task == "classification":
        panels.append({"model": "svm", "params": {"kernel": "poly", "hard_margin": True, "gamma": 1e100}})
    for wall in filter(None, (panels[:MOST_PANELS], panels[MOST_PANELS:])):
        reply = export(client, "script", points(x, x, "aba"[: len(x)]), wall)
        compile(reply["text"], "exported.py", "exec")
        assert reply["text"].count(".add_subplot(") + len(reply["notes"]) == len(wall)


@pytest.mark.parametrize(
    ("data", "panels", "field"),
    [
        (points([], []), WALL, "points"),
        (clouds(), [], "panels"),
        (points([1], [1]), [{"model": "kmeans"}], "panels"),
        (clouds(), [{"model": "net"}], "panels"),
        (clouds(), [WALL[0], {"model": "svm", "params": {"C": -1}}], "panels[1].params.C"),
    ],
)
def test_refusals_name_the_field(client, data, panels, field):
    reply = client.post("/api/export/notebook", json={"points": data, "panels": panels})
    assert (reply.status_code, reply.json()["field"]) == (422, field)

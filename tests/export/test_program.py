"""The script and the notebook as wholes."""

import io
import os
import subprocess
import sys

import nbformat
import pytest
from matplotlib.text import Text

from boundarylab.catalog.entries import CATALOG
from tests.export.running import AWKWARD, clouds, export, run
from tests.helpers import points

WALL = [{"model": "tree", "params": {"max_depth": 2}}, {"model": "svm"}, {"model": "kmeans"}, {"model": "linear"}]


def test_the_script_runs_alone_and_prints_our_scores(client, tmp_path):
    data, script = clouds(), tmp_path / "wall.py"
    script.write_text(export(client, "script", data, WALL)["text"], encoding="utf-8")
    environment = os.environ | {"MPLBACKEND": "agg", "PYTHONUTF8": "1"}
    said = subprocess.run([sys.executable, script], capture_output=True, encoding="utf-8", env=environment, check=True)
    svm, kmeans, line = (client.post(f"/api/fit/{p['model']}", json={"points": data}).json() for p in WALL[1:])
    train, test = svm["metrics"]["train"]["accuracy"], svm["metrics"]["test"]["accuracy"]
    assert f"SVM: accuracy: train {train:.1%}, test {test:.1%}" in said.stdout
    assert f"inertia: {kmeans['summary']['inertia']:.4g}" in said.stdout
    assert f"R²: train {line['metrics']['train']['r2']:.3f}" in said.stdout
    assert f"{train:.1%}" in script.read_text(encoding="utf-8")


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
    assert ax.get_title().startswith(name)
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
    reply = export(client, "script", points(x, x, "aba"[: len(x)]), panels)
    compile(reply["text"], "exported.py", "exec")
    assert reply["text"].count(".add_subplot(") + len(reply["notes"]) == len(panels)


@pytest.mark.parametrize(
    ("data", "panels", "field"),
    [
        (points([], []), WALL, "points"),
        (clouds(), [], "panels"),
        (points([1], [1]), [{"model": "kmeans"}], "panels"),
        (clouds(), [{"model": "net"}], "panels[0].model"),
        (clouds(), [WALL[0], {"model": "svm", "params": {"C": -1}}], "panels[1].params.C"),
    ],
)
def test_refusals_name_the_field(client, data, panels, field):
    reply = client.post("/api/export/notebook", json={"points": data, "panels": panels})
    assert (reply.status_code, reply.json()["field"]) == (422, field)

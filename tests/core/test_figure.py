"""`fit(…).figure()` and the exported web page, read back as Plotly would draw them."""

import base64
import io
import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path as Polygon
from PIL import Image

import boundarylab
from boundarylab.algorithms.run import Clock
from boundarylab.api.page import FRONTEND
from boundarylab.boundaries import marks
from boundarylab.boundaries.view import View
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.problem import Axis, Points
from boundarylab.core.figure import film, layers, layout, stage
from boundarylab.core.fit import Fit
from tests.export.running import AWKWARD
from tests.helpers import points, random_problem

XY, LABEL = random_problem(0, 24)


def fitted(model, task=None, xy=XY, **params):
    if task == "regression":
        return boundarylab.fit(model, xy[:, 0], xy[:, 1], task, **params)
    return boundarylab.fit(model, xy, None if task in ("clustering", "anomaly") else LABEL, task, **params)


def after(figure, frames):
    """The traces on show once these frames have been played, each laid over what was there."""
    traces = [trace.to_plotly_json() for trace in figure.data]
    for frame in frames:
        for index, change in zip(frame.traces, frame.data, strict=True):
            traces[index] = traces[index] | change.to_plotly_json()
    return [trace for trace in traces if trace["visible"]]


def xy_of(trace):
    return np.column_stack([trace["x"], trace["y"]])


def colors_at(traces, places):
    """The colour of the region at each place."""
    found = np.full(len(places), "#000000")
    for trace in traces:
        if trace["type"] == "image":
            image = Image.open(io.BytesIO(base64.b64decode(trace["source"].partition(",")[2]))).convert("RGBA")
            pixels = np.round((places - [trace["x0"], trace["y0"]]) / [trace["dx"], trace["dy"]]).astype(int)
            found[:] = ["#" + bytes(image.getpixel(tuple(pixel))[:3]).hex() for pixel in pixels]
        elif trace.get("fillcolor", "").startswith("rgba") and not trace["fillcolor"].startswith("rgba(255,255,255"):
            color = "#" + bytes(map(int, re.findall(r"\d+", trace["fillcolor"])[:3])).hex()
            for part in np.split(xy_of(trace), np.flatnonzero(np.isnan(trace["x"]))):
                if len(outline := part[~np.isnan(part[:, 0])]):
                    found[Polygon(outline).contains_points(places)] = color
    return found


@pytest.mark.parametrize(("model", "task"), [(entry.id, task) for entry in CATALOG.values() for task in entry.variants])
def test_every_model_has_its_points_and_its_steps_captions_in_any_order_of_play(model, task, monkeypatch):
    monkeypatch.setattr(film, "MOST_FRAMES", 4)
    members = {"members": [{"model": "tree"}, {"model": "knn"}]} if CATALOG[model].variants[task].combines else {}
    fit = fitted(model, task, **members)
    figure = fit.figure()
    assert len(figure.frames) == min(len(fit.steps), 4)
    assert len(figure.layout.sliders) == (len(fit.steps) > 1)
    for frame in figure.frames:
        caption = fit.steps[int(frame.name) - 1]["caption"]
        assert frame.layout.annotations[0].text.replace("<br>", "").replace(" ", "") == stage.literal(caption).replace(
            " ", ""
        )
        shown = after(figure, [frame])
        assert film.to_json(shown) == film.to_json(after(figure, [*figure.frames[::-1], frame]))
        drawn = np.concatenate([xy_of(trace) for trace in shown if trace["hoverinfo"] != "skip"])
        assert sorted(drawn.tolist()) == sorted(XY.tolist())


@pytest.mark.parametrize("model", ["tree", "logistic", "kmeans"])
def test_each_frames_regions_are_that_steps_predictions_however_far_from_zero(model):
    xy = XY * [1, 1000] + [1e9, 0]
    fit = fitted(model, "clustering", xy, n_clusters=3, standardize=True) if model == "kmeans" else fitted(model, xy=xy)
    palette = np.array(stage.CLUSTERS if model == "kmeans" else stage.CLASSES)
    figure = fit.figure()
    places = np.random.default_rng(0).uniform(xy.min(axis=0), xy.max(axis=0), (200, 2))
    for frame in figure.frames[-2:]:
        expected = palette[fit.at(int(frame.name) - 1).predict(places)]
        assert np.mean(colors_at(after(figure, [frame]), places) == expected) > 0.98
    across, up = np.ptp(figure.layout.xaxis.range), np.ptp(figure.layout.yaxis.range)
    assert figure.layout.yaxis.scaleratio * up / across == pytest.approx(400 / 680)


def test_a_regression_draws_its_predictions_and_an_earlier_model_ends_on_its_own_step():
    fit = fitted("mlp", "regression", max_iter=9).at(3)
    figure = fit.figure()
    assert [frame.name for frame in figure.frames] == ["1", "2", "3", "4"]
    (curve,) = (trace for trace in figure.data if trace.mode == "lines")
    np.testing.assert_allclose(curve.y, fit.predict(curve.x), atol=2e-3)


def test_a_long_or_heavy_run_keeps_its_ends_and_says_what_it_left_out(monkeypatch):
    fit = fitted("mlp", "regression", max_iter=2000)
    figure = fit.figure()
    names = [frame.name for frame in figure.frames]
    assert (len(names), names[:3], names[-1]) == (100, ["1", "2", "3"], str(len(fit.steps)))
    assert f"100 of the {len(fit.steps):,} steps" in figure.layout.title.subtitle.text

    monkeypatch.setattr(film, "MOST_BYTES", 50_000)
    light = fit.figure()
    assert len(light.to_json()) < 100_000 < len(figure.to_json())
    assert (light.frames[0].name, light.frames[-1].name) == (names[0], names[-1])
    assert f"shows {len(light.frames)} of" in light.layout.title.subtitle.text


def test_names_stay_text():
    frame = pd.DataFrame(XY, columns=["<i>cost</i> in $", "a & $b$"])
    figure = boundarylab.fit("tree", frame, np.array(["<b>big</b>", "$x$", "%{y}"])[LABEL]).figure()
    assert {trace.name for trace in figure.data if trace.showlegend} == {
        "&lt;b&gt;big&lt;/b&gt;",
        "&#36;x&#36;",
        "%{y}",
    }
    assert not re.search(r"<[bi]>|\$", json.dumps(json.loads(figure.to_json())))


def test_every_layer_and_colour_of_the_page_is_here_too():
    def source(name):
        return (FRONTEND / "js" / name).read_text(encoding="utf-8")

    under, over = (names.split(", ") for names in re.findall(r"_POINTS = { (.*) }", source("layers/index.js")))
    assert (list(layers.UNDER_THE_POINTS), list(layers.OVER_THE_POINTS)) == (under, ["fit", *over])
    assert set(layers.LINE_STYLES) == set(re.findall(r"(\w+): { width", source("layers/lines.js")))
    light = source("lib/theme.js").partition("const DARK")[0]
    inks = [stage.PAPER, stage.INK, stage.MUTED, stage.GRID, stage.ACCENT, stage.PLAIN, stage.NEUTRAL, stage.CURVE]
    assert [ink for ink in [*inks, " ".join(stage.CLASSES), " ".join(stage.CLUSTERS)] if ink not in light] == []


def test_any_fitted_may_draw_any_mark_on_named_and_dated_axes():
    axes = (Axis("day", time=True), Axis("size", ("<small>", "large")))
    view = View((19_723, 19_733), (-1, 2))
    data = Points.of(np.array([[19_725, 0], [19_730, 1]]), "ab", axes=axes)
    fit = Fit(CATALOG["knn"].spec(params={"n_neighbors": 1}), data, Clock())
    fit.fitted.picture = lambda look: [
        marks.arrow(view, *data.xy, "<w>"),
        marks.numbers(view, data.xy, ["1", "2"]),
        marks.label(view, data.xy[0], "here"),
        {"kind": "heat", "width": 2, "values": base64.b64encode(bytes([127, 0, 0, 129])).decode()},
        marks.target({}),
    ]
    on = stage.Stage(fit, view, False, data.names)
    figure = layout.figure(on, replace(film.film(on, 0, Clock()), caption=""))
    assert [trace["text"] for trace in figure["data"] if "text" in trace] == [["&lt;w&gt;"], ["1", "2"], ["here"]]
    assert list(colors_at(figure["data"], np.array([[19_724, 1.9], [19_732, -0.9]]))) == ["#7c4fd6", "#0c9aa8"]
    assert figure["layout"]["xaxis"]["ticktext"][:2] == ["2024-01-02", "2024-01-04"]
    assert figure["layout"]["yaxis"]["ticktext"] == ["&lt;small&gt;", "large"]


def test_the_web_page_has_the_walls_colours_and_no_name_can_end_its_script(client):
    names = ["</script><!--", *AWKWARD[:2]]
    body = {"points": points(*XY.T, np.array(names)[LABEL]), "panel": {"model": "tree"}, "title": "</title>$plotly"}
    text = client.post("/api/export/figure", json=body | {"classes": names[::-1]}).json()["text"]
    figure = json.loads(re.search(r'id="figure">(.*?)</script>', text)[1])
    legend = [(trace["name"], trace["marker"]["color"]) for trace in figure["data"] if trace.get("showlegend")]
    assert legend == list(zip(map(stage.literal, names[::-1]), stage.CLASSES, strict=False))
    assert "<title>Decision tree · &lt;/title&gt;$plotly</title>" in text
    assert client.post("/api/export/figure", json=body | {"classes": names[:1]}).json()["field"] == "classes"

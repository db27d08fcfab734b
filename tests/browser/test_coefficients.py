"""The bars and paths of a penalised curve, as a person uses them."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_explanations import pictures
from tests.helpers import sample


def test_the_paths_set_alpha_and_the_bars_follow_it_to_zero(lab):
    data = sample("sine", n=40)
    lab.put(data["x"], data["y"], data["label"])
    panel = {"id": 900, "wall": "regression", "task": "regression", "model": "lasso", "seed": 0}
    wall = {"wall": "regression", "panels": [panel | {"params": {"degree": 5, "alpha": 0.005}}], "chosen": 900}
    lab.js("store.edit(arg)", wall)
    pane = lab.settle().explain("lasso")
    bars = pane.get_by_role("img", name="Coefficient w of each standardised power")
    paths = pane.get_by_role("slider")

    w = lab.reply("lasso")["summary"]["coefficients"]
    drawn = [bar.bounding_box() for bar in bars.locator("rect").all()]
    assert len(drawn) == sum(value != 0 for value in w)
    assert w[0] > 0 > w[2]
    assert drawn[0]["y"] < drawn[2]["y"]

    box = paths.bounding_box()
    paths.click(position={"x": box["width"] - 10, "y": box["height"] / 2})
    expect(pane).to_contain_text("here 5 of 5")
    expect(bars.locator("rect")).to_have_count(0)
    assert bars.get_attribute("aria-label").endswith("x: 0, x²: 0, x³: 0, x⁴: 0, x⁵: 0")

    for _ in range(5):
        paths.press("ArrowLeft")
        lab.settle()
    expect(bars.locator("rect").first).to_be_visible()

    assert "x⁵" in " ".join(pictures(lab)["Coefficients by α"])

    box = lab.set("lasso", "alpha", 0.00000125).page.get_by_label("α, exactly")
    expect(box).to_have_value("0.00000125")
    assert box.evaluate("(input) => input.scrollWidth - input.clientWidth") == 0


def test_the_lasso_starts_and_slides_alike_in_any_units_of_y(lab, client):
    data = sample("sine", n=40)
    panel = {"id": 900, "wall": "regression", "task": "regression", "model": "lasso", "seed": 0, "params": {}}
    lab.js("store.edit({wall: 'regression', panels: [arg], chosen: 900})", panel)
    for unit in (1, 1000, 0.001):
        y = [unit * value for value in data["y"]]
        columns = {name: {"name": name, "kind": "number", "values": v} for name, v in (("x", data["x"]), ("y", y))}
        suits = client.post("/api/import/points", json=columns).json()["suits"]
        lab.put(data["x"], y, data["label"], source={"title": "Table", "equal": False, "suits": suits})
        start = [w / unit for w in lab.reply("lasso")["summary"]["coefficients"]]
        if unit == 1:
            usual = start
        assert start == pytest.approx(usual)
        lab.panel("lasso").get_by_role("slider").press("End")
        assert lab.settle().reply("lasso")["summary"]["n_nonzero"] == 0
        lab.press("Compare").press("Tuning").press("Lay out as panels")
        alphas = lab.js("scene.panels.map(({ params }) => params.alpha)")
        assert (min(alphas), max(alphas)) == pytest.approx((1e-4 * unit, 10 * unit))
        lab.js("store.undo()")

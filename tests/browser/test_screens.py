"""What is in view on a laptop, a projector and a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import serious_faults
from tests.browser.test_lessons import Student

CUT = """(all) => all.filter((e) => {
    const box = e.getBoundingClientRect(), panel = e.closest(".panel").getBoundingClientRect();
    return e.scrollWidth > e.clientWidth + 1 || box.right > panel.right;
}).map((e) => e.textContent)"""


def boxes(lab):
    return [panel.bounding_box() for panel in lab.page.locator(".panel").all()]


def height_of_data(lab, model):
    """As a share of the plot's."""
    heights = [point["y"] for point in lab.points]
    tall = lab.pixel(model, 0, min(heights))[1] - lab.pixel(model, 0, max(heights))[1]
    return tall / lab.panel(model).locator(".surface").bounding_box()["height"]


def test_the_wall_is_as_it_was_after_a_panel_whose_data_fills_its_plot(lab):
    before = boxes(lab)
    lab.explain("forest")
    assert height_of_data(lab, "forest") > 0.75
    assert lab.page.locator("#explanation").bounding_box()["width"] >= 690
    expect(lab.page.locator('#settings [data-name="n_estimators"] code')).to_be_in_viewport()
    lab.page.keyboard.press("Escape")
    assert boxes(lab.settle()) == before


def test_on_a_small_screen_the_data_fills_its_plots_on_the_wall_and_in_a_lesson(lab):
    lab.page.set_viewport_size({"width": 1024, "height": 768})
    assert height_of_data(lab.settle(), "tree") > 0.75
    Student(lab).start("pruning", 3)
    assert lab.panel("tree").locator(".surface").bounding_box()["height"] > 230
    expect(lab.page.locator("#explanation .node").last).to_be_in_viewport(ratio=0.99)


def test_a_panels_buttons_do_what_was_meant(lab):
    panels = lab.page.locator(".panel")
    lab.panel("tree").get_by_role("button", name="Duplicate").dblclick()
    assert lab.settle().page.locator(".panel").count() == 6
    lab.panel("tree").get_by_role("button", name="Remove").dblclick()
    assert lab.settle().page.locator(".panel").count() == 5

    slider = lab.panel("tree").get_by_role("slider")
    before = slider.bounding_box()
    lab.set("tree", "max_depth", "")
    expect(lab.panel("tree").locator("footer")).to_contain_text("No limit")
    assert slider.bounding_box() == before

    lab.explain("adaboost", "Your stump")
    lab.panel("adaboost").locator(".handle").first.press("ArrowRight")
    lab.settle().press("Back to the wall")
    expect(lab.panel("adaboost").get_by_text("Your stumps")).to_be_visible()
    assert len({surface.bounding_box()["height"] for surface in panels.locator(".surface").all()}) == 1

    lab.press("K-Means").press("Four starts")
    assert lab.js("views.filter((v) => v.panel.model === 'kmeans').map((v) => v.panel.seed)") == [0, 1, 2, 3]


def test_a_plot_that_overflows_while_it_shrinks_cannot_scroll_the_name_away(lab):
    name = lab.panel("tree").locator(".panel-name")
    before = name.bounding_box()
    lab.panel("tree").locator(".plot").evaluate(
        "(plot) => { plot.style.height = '200%'; plot.scrollIntoView({ block: 'end' }); }"
    )
    assert name.bounding_box() == before


def test_one_try_again_brings_back_every_panel(lab):
    fits = re.compile("/api/(fit/|wall)")
    lab.page.route(fits, lambda route: route.fulfill(status=500))
    lab.click("tree", 0, 2)
    expect(lab.page.get_by_role("button", name="Try again")).to_have_count(5)
    lab.page.unroute(fits)
    assert lab.press("Try again").js("views.map((v) => reply(v.panel.id)?.predictions.length)") == [201] * 5


def fill_the_wall(lab):
    lab.js("""store.edit({ chosen: 1, panels: Array.from({ length: 12 }, (_, i) => ({
        id: i + 1, wall: "classification", task: "classification", seed: i,
        model: i % 2 ? "logistic" : "tree", params: i % 2 ? { C: i } : { max_depth: i + 1, min_samples_leaf: i + 1 },
    })) })""")
    return lab.settle()


def test_on_a_full_wall_the_data_has_over_half_of_a_panels_height(lab):
    panel = fill_the_wall(lab).panel("logistic")
    assert height_of_data(lab, "logistic") > 0.85
    lab.load("Iris flowers")
    for width in (1366, 1024):
        lab.page.set_viewport_size({"width": width, "height": 768})
        tall = height_of_data(lab.settle(), "logistic") * panel.locator(".surface").bounding_box()["height"]
        assert tall > 0.5 * panel.bounding_box()["height"]
        expect(lab.page.locator(".panel").last).to_be_in_viewport(ratio=0.99)
        assert serious_faults(lab) == []
    expect(lab.page.get_by_label("Column on x")).to_be_in_viewport()
    lab.explain("logistic")
    expect(panel.get_by_text("petal length (cm)")).to_be_visible()
    expect(panel.get_by_role("slider")).to_be_visible()


def test_under_an_opened_tree_on_iris_nothing_is_shortened_clipped_or_covered(lab):
    pane = lab.explain("tree")
    lab.load("Iris flowers")
    toast = lab.page.locator("#toast div").bounding_box()
    assert toast["x"] + toast["width"] < pane.bounding_box()["x"]
    shortfalls = lab.page.locator("#columns select").evaluate_all("""(all) => all.map((select) => {
        const shown = select.offsetWidth;
        select.style.flex = "none";
        const whole = select.offsetWidth;
        select.style.flex = "";
        return whole - shown;
    })""")
    assert shortfalls == [0, 0, 0]
    for words in ("Size", "Mark mistakes", "More settings"):
        expect(lab.page.locator("#settings").get_by_text(words, exact=True)).to_be_in_viewport(ratio=0.99)


def test_no_name_or_score_is_cut_on_a_full_wall(lab):
    fill_the_wall(lab)
    for width, height in [(1366, 768), (1024, 768), (390, 720), (320, 640)]:
        lab.js("store.setSession({ presenting: arg })", width == 390)
        lab.page.set_viewport_size({"width": width, "height": height})
        assert lab.settle().page.locator(".panel :is(.panel-name, .scores, .open)").evaluate_all(CUT) == []
        setting = lab.page.locator("#settings") if width == 1024 else lab.panel("tree")
        expect(setting.get_by_role("slider", name="Depth")).to_be_visible()
        assert lab.js("document.documentElement.scrollWidth") == width


def test_each_wall_shows_off_on_its_own_set_until_the_data_is_touched(new_lab):
    lab = new_lab()
    hint = lab.page.get_by_text("Click to add a point")
    assert lab.press("Regress").reply("forest")["metrics"]["test"]["r2"] > 0.8
    assert len(set(lab.press("Cluster").page.locator(".panel .scores").all_inner_texts())) > 1
    assert hint.is_visible()
    lab.click("kmeans", 0, 0)
    drawn = lab.settle().points
    assert not hint.is_visible()
    assert lab.press("Classify").points == drawn


def test_a_click_on_a_loaded_table_only_chooses_the_panel(lab):
    loaded = lab.load("Iris flowers").points
    lab.panel("svm").locator(".surface").click()
    assert (lab.settle().points, lab.page.locator("#settings h2").inner_text()) == (loaded, "SVM")
    lab.load("Moons").click("svm", 0, 2)
    assert len(lab.settle().points) == 201


def test_a_lecturer_has_everything_in_view_on_a_small_projector(lab):
    lab.page.set_viewport_size({"width": 1024, "height": 768})
    lab.js("store.setSession({ presenting: true })")
    lab.settle().panel("kmeans").locator(".panel-name").click()
    lab.press("Settings")
    in_hand = lab.page.locator("#rail [aria-pressed=true]").all()
    offered = [lab.page.get_by_role("button", name=name) for name in ("Cluster", "Moons", "Play all", "New start")]
    assert len(in_hand) == 2
    for part in [*lab.page.locator(".panel, #legend, #settings h2").all(), *in_hand, *offered]:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_long_legend_leaves_a_lecturer_the_settings_of_an_opened_panel(lab):
    lab.page.set_viewport_size({"width": 1024, "height": 768})
    lab.js("store.setSession({ presenting: true })")
    lab.put(list(range(6)), [0, 5] * 3, [f"Penguin of the species number {i}" for i in range(6)]).explain("tree")
    expect(lab.page.locator('#settings [data-name="max_depth"] input[type=range]')).to_be_in_viewport(ratio=0.99)


def test_a_new_start_is_offered_once_a_setting_draws_random_numbers(lab):
    again = [lab.page.get_by_role("button", name=name) for name in ("New start", "Four starts")]
    panel = {"id": 99, "wall": "classification", "task": "classification", "model": "gradient_boosting", "seed": 0}
    lab.js("store.edit({chosen: 99, panels: [{...arg, params: {}}]})", panel)
    lab.settle()
    assert [button.is_visible() for button in again] == [False, False]
    loss = lab.set("gradient_boosting", "subsample", 0.5).reply(99)["summary"]["loss"]
    assert [button.is_visible() for button in again] == [True, True]
    assert lab.press("New start").reply(99)["summary"]["loss"] != loss


def test_choosing_a_panel_leaves_the_wall_where_it_is(lab):
    lab.page.set_viewport_size({"width": 1024, "height": 768})
    lab.js("store.setSession({ presenting: true })")
    before = boxes(lab.settle())
    assert boxes(lab.press("AdaBoost")) == before


def test_a_small_panel_names_its_last_tick_and_keeps_a_notice_off_its_points(lab):
    axes = {"x": {"name": "island", "ticks": ["Biscoe", "Dream", "Torgersen"]}, "y": {"name": "depth"}}
    panels = [
        {"id": i + 1, "wall": "classification", "task": "classification", "seed": 0, "model": model, "params": {}}
        for i, model in enumerate(["perceptron", *["tree"] * 11])
    ]
    source = {"title": "Islands", "equal": False, "suits": {}}
    lab.put([0, 0, 1, 1, 2, 2], [0, 1, 0, 1, 0, 1], "abbaab", axes=axes, source=source)
    lab.js("store.edit({ panels: arg })", panels)
    panel = lab.settle().panel("perceptron")
    ticks = [tick.text_content()[:3] for tick in panel.locator(".xtick text").all() if tick.is_visible()]
    assert ticks == ["Bis", "Dre", "Tor"]
    expect(panel.locator(".notice")).to_contain_text("cannot separate")
    assert panel.locator(".notice").bounding_box()["y"] > lab.pixel("perceptron", 1, 0.25)[1]
    lab.page.set_viewport_size({"width": 1024, "height": 768})
    lab.js("store.setSession({ presenting: true })")
    lab.load("Moons").press("Settings").panel("tree").locator(".panel-name").click()
    lowest = lab.settle().pixel("perceptron", 0, min(point["y"] for point in lab.points))[1]
    assert panel.locator(".notice").bounding_box()["y"] > lowest


LONG_NAMES = ["Adelie penguin (Pygoscelis adeliae)", "Chinstrap penguin (Pygoscelis antarcticus)"]


def test_a_long_class_name_leaves_the_pin_and_the_models_name_whole(lab):
    def middle_of_the_pin(names):
        lab.put([0, 1, 2, 3], [0, 1, 2, 3], names * 2).js("store.show({ probe: [1.5, 1.5] })")
        lab.settle()
        return [lab.color_at("svm", 1.5 + aside, 1.5, canvas=2) for aside in (-0.03, 0, 0.03)]

    assert middle_of_the_pin(["a", "b"]) == middle_of_the_pin(LONG_NAMES)
    assert len({name.bounding_box()["height"] for name in lab.page.locator("#reasons h3 span").all()}) == 1


def test_at_320_pixels_a_table_with_long_names_shows_every_cell_under_its_name(lab):
    axes = {"x": {"name": "Culmen length in millimetres"}, "y": {"name": "Culmen depth in millimetres"}}
    lab.put(list(range(8)), [0, 3, 1, 2, 2, 0, 3, 3], LONG_NAMES * 4, axes=axes)
    lab.page.set_viewport_size({"width": 320, "height": 640})
    for topic in ("Rounds", "Weights"):
        table = lab.explain("adaboost", topic).locator(".table")
        assert table.evaluate("(table) => table.scrollWidth - table.clientWidth") == 0
        row = table.locator("tbody tr").first
        assert row.bounding_box()["height"] < 150
        names = row.locator("> *").evaluate_all("(all) => all.map((c) => getComputedStyle(c, '::before').content)")
        assert [name.split('"')[1] for name in names] == table.locator("thead th").all_inner_texts()
    assert serious_faults(lab) == []


def test_on_a_phone_a_swipe_scrolls_and_everything_is_within_reach(new_lab):
    lab = new_lab(viewport={"width": 390, "height": 720}, has_touch=True, is_mobile=True)
    touch = lab.page.context.new_cdp_session(lab.page)

    def swipe(x, y):
        for kind, rise in [("touchStart", 0), *(("touchMove", rise) for rise in (20, 60, 100, 100))]:
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - rise}]})
        lab.until("scrollY > 50")
        touch.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})  # Lifting would fling it.

    slider = lab.panel("tree").locator(".slim-control")
    setting, box = slider.inner_text(), slider.locator("input").bounding_box()
    swipe(box["x"] + 0.1 * box["width"], box["y"] + box["height"] / 2)
    lab.settle()
    assert slider.inner_text() == setting
    lab.js("scrollTo(0, 0)")
    swipe(*lab.pixel("svm", 0, 0))
    assert (len(lab.settle().points), lab.page.locator("#settings h2").inner_text()) == (200, "Decision tree")
    lab.panel("forest").locator(".panel-name").tap()
    assert lab.settle().js("document.documentElement.scrollWidth") == 390
    assert lab.page.get_by_role("slider", name="Step").bounding_box()["width"] > 200

    lab.press("Duplicate", lab.panel("svm")).press("Remove", lab.panel("forest")).press("Why?")
    lab.panel("tree").locator(".surface").tap()
    expect(lab.page.locator("#reasons .reason").first).to_be_in_viewport(ratio=0.99)
    pin = [float(part.replace("−", "-")) for part in lab.page.locator("#reasons h2").inner_text()[8:-2].split(", ")]
    assert pin == pytest.approx(lab.js("scene.probe"), abs=0)
    lab.page.locator("#data-button").tap()
    lab.page.get_by_role("button", name="Circles").tap()
    expect(lab.page.locator("#data-menu")).to_be_hidden()

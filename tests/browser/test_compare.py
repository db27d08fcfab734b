"""The Compare view, worked as a person works it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import serious_faults

TABS = ["Scoreboard", "Tuning", "Disagreement", "Variance"]
FINISHED = "document.querySelector('#compare .job').dataset.state === 'done' && !document.querySelector('.outdated')"
OVERFLOWING = """(view) => [...view.querySelectorAll("tbody :is(th, td), figcaption, .picker, li, p")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.innerText)"""


def begin(lab, tab):
    view = lab.page.locator("#compare")
    if not view.is_visible():
        lab.page.locator("#compare-button").click()
    view.get_by_role("button", name=tab, exact=True).click()
    return view


def finish(lab):
    for _ in range(2):  # A plot learns its size a frame after it appears, and only then asks.
        lab.frames()
        lab.until(FINISHED)
    assert not re.search(r"NaN|undefined\b(?!\.)|null|Infinity", lab.page.locator("#compare").inner_text())


def compare(lab, tab):
    view = begin(lab, tab)
    finish(lab)
    return view


def asked(lab, route):
    return sum(f"/api/compare/{route}" in url for url in lab.requests)


def hold(lab, route, after):
    """Let some requests through and leave the rest unanswered, as a slow server would. Returns those held."""
    seen = []
    held = []

    def handle(request):
        seen.append(request)
        request.continue_() if len(seen) <= after else held.append(request)

    lab.page.route(f"**/api/compare/{route}", handle)
    return held


def curves(view):
    plot = view.locator(".chart .js-plotly-plot")
    return plot.evaluate("(plot) => Object.fromEntries(plot.data.map((t) => [t.name, t.y]))")


def ink(picture):
    """How many pixels of a plot's picture are painted."""
    return picture.locator("canvas").first.evaluate(
        "(c) => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.filter((v, i) => i % 4 == 3 && v).length"
    )


def test_it_covers_the_wall_and_works_only_while_open(lab):
    assert asked(lab, "") == 0
    lab.page.locator("#compare-button").press("Enter")
    view = lab.page.locator("#compare")
    expect(view.get_by_role("button", name="Scoreboard")).to_be_focused()
    assert lab.js("document.getElementById('wall').inert")
    finish(lab)
    lab.page.keyboard.press("Escape")
    expect(view).to_be_hidden()
    expect(lab.page.locator("#compare-button")).to_be_focused()

    before = asked(lab, "")
    n = len(lab.points)
    lab.click("tree", 3, 2)
    lab.set("tree", "max_depth", 7).load("Circles")
    assert (asked(lab, ""), lab.js("(store.undo(), store.scene.points.length)")) == (before, n + 1)


def test_a_lesson_can_show_a_tab_and_playing_brings_the_wall_back(lab):
    lab.js("(await import(new URL('js/compare/index.js', location.href))).showCompare('variance')")
    expect(lab.page.locator("#compare .resampled")).to_have_count(2)
    lab.page.keyboard.press("Space")
    expect(lab.panel("tree")).to_be_visible()


def test_the_scoreboard_agrees_with_the_wall_and_sets_clusters_apart(lab):
    on_wall = re.findall(r"[\d.]+%", lab.panel("tree").locator(".scores").inner_text())
    view = compare(lab, "Scoreboard")
    tree = view.locator("tr[data-model=tree]")
    expect(tree.locator(".train, .test")).to_have_text(on_wall)
    expect(tree.locator(".size")).to_have_text(lab.reply("tree")["size"])
    expect(tree.locator(".time")).to_have_text([re.compile(r"\d ms")] * 2)
    expect(view.locator(".apart tbody th")).to_have_text(["K-Means"])
    expect(view.locator(".verdict")).to_contain_text("No clear winner")
    expect(view.locator("mark")).to_have_count(0)
    written = [float(text.split("%")[0]) for text in view.locator(".validated strong").all_inner_texts()]
    drawn = [dot.bounding_box()["x"] for dot in view.locator(".mean").all()]
    assert [score for _, score in sorted(zip(drawn, written, strict=True))] == sorted(written)
    assert len(set(drawn)) > 1


def test_a_clear_lead_wins(lab):
    lab.load("Circles").set("tree", "max_depth", 1)
    for model in ("forest", "adaboost"):
        lab.press("Remove", lab.panel(model))
    view = compare(lab, "Scoreboard")
    expect(view.locator(".verdict")).to_contain_text(re.compile(r"^SVM .* wins"))
    expect(view.locator("tr[data-model=svm] mark")).to_have_text("Winner")


def test_rows_arrive_one_by_one_and_an_outdated_one_is_taken_down(lab):
    hold(lab, "score", after=2)
    view = begin(lab, "Scoreboard")
    expect(view.locator(".job")).to_contain_text("2 of 5 models")
    expect(view.locator("td.train")).to_have_count(2)
    lab.page.unroute_all(behavior="ignoreErrors")
    compare(lab, "Tuning")
    compare(lab, "Scoreboard")

    held = hold(lab, "score", after=0)
    lab.page.locator("#settings").get_by_label("Depth, exactly").fill("1")
    lab.page.keyboard.press("Enter")
    expect(view.locator("tr[data-model=tree]")).to_contain_text("Not scored yet")
    expect(view.locator(".verdict")).to_be_empty()
    expect(view.locator("td.train")).to_have_count(4)
    expect(view.locator(".job")).to_contain_text("0 of 5")
    lab.frames()
    held[0].continue_()
    finish(lab)
    expect(view.locator("tr[data-model=tree] .size")).to_have_text("2 leaves")


def test_a_click_or_a_key_sets_the_value_without_sweeping_again(lab):
    view = compare(lab, "Tuning")
    found = curves(view)
    before = asked(lab, "cross-validate")
    chart = view.get_by_role("slider")
    assert found["Training"][0] < found["Training"][-1] == 1 > found["Cross-validated"][-1]
    chart.click(position={"x": 60, "y": 100})
    expect(view.locator(".preview figcaption")).to_have_text("Depth = 1" + "2 leaves")
    chart.press("ArrowRight")
    finish(lab)
    expect(view.locator(".preview strong")).to_have_text("Depth = 2")
    assert lab.js("scene.panels[0].params") == {"max_depth": 2}
    assert asked(lab, "cross-validate") == before
    assert ink(view.locator(".preview")) > 0


def test_test_points_take_no_part_in_tuning(lab):
    view = compare(lab, "Tuning")
    before = curves(view), asked(lab, "cross-validate")
    lab.js("store.edit({ points: scene.points.map((p) => (p.test ? { ...p, label: 1 - p.label } : p)) })")
    finish(lab)
    assert (curves(view), asked(lab, "cross-validate")) == (before[0], 2 * before[1])


def test_a_sweep_is_laid_out_as_panels_in_one_undo_step(lab):
    view = compare(lab, "Tuning")
    view.get_by_label("Panel", exact=True).select_option(label="SVM")
    view.get_by_label("Parameter").select_option("gamma")
    finish(lab)
    swept = view.locator(".chart .js-plotly-plot").evaluate("(chart) => chart.data[0].x")
    assert lab.reply("svm")["summary"]["gamma"] in swept
    lab.press("Lay out as panels")
    expect(view).to_be_hidden()
    gammas = lab.js("views.flatMap((v) => v.panel.params.gamma ?? [])")
    assert (len(set(gammas)), gammas) == (5, sorted(gammas))
    lab.page.keyboard.press("Control+z")
    expect(lab.page.locator(".panel")).to_have_count(5)


def test_a_sweep_can_be_cancelled_and_resumed(lab):
    hold(lab, "cross-validate", after=3)
    view = begin(lab, "Tuning")
    expect(view.locator(".job")).to_contain_text("3 of 10 values")
    view.get_by_role("button", name="Cancel").press("Enter")
    expect(view.locator(".job")).to_contain_text("Stopped at 3 of 10")
    assert curves(view)["Training"].count(None) == 7
    lab.page.unroute_all(behavior="ignoreErrors")
    lab.page.keyboard.press("Enter")
    finish(lab)
    assert None not in curves(view)["Training"]
    assert lab.js("document.getElementById('compare').contains(document.activeElement)")


def test_disagreement_of_all_and_of_any_two(lab):
    view = compare(lab, "Disagreement")
    expect(view.locator(".finding")).to_contain_text("The 4 models differ on")
    expect(view.locator(".legend")).to_contain_text("All say B")
    assert ink(view) > 0
    view.get_by_label("Compare", exact=True).select_option(label="SVM")
    with lab.page.expect_request(lambda r: "disagreement" in r.url and "adaboost" in r.post_data) as sent:
        view.get_by_label("with", exact=True).select_option(label="AdaBoost")
    assert [panel["model"] for panel in sent.value.post_data_json["panels"]] == ["svm", "adaboost"]
    expect(view.locator(".finding")).to_contain_text("The 2 models differ on")
    lab.press("Regress")
    finish(lab)
    expect(view.locator(".legend")).to_contain_text("2Random forest")


def test_a_tree_varies_more_than_a_forest_and_the_work_can_be_cancelled(lab):
    hold(lab, "stability", after=4)
    view = begin(lab, "Variance")
    expect(view.locator(".job")).to_contain_text("6 of 30 resamples")
    lab.press("Cancel")
    expect(view.locator("figcaption")).to_contain_text(["Over 6 resamples"] * 2)
    early = ink(view)
    lab.page.unroute_all(behavior="ignoreErrors")
    lab.press("Resume")
    finish(lab)
    expect(view.locator("figcaption")).to_contain_text(["Over 30 resamples"] * 2)
    expect(view.locator("option:checked")).to_have_text(["Decision tree", "Random forest"])
    tree, forest = (float(text[:-1]) for text in view.locator("figcaption strong").all_inner_texts())
    assert tree > forest
    assert ink(view) > early > 0


def hang(lab, *settings):
    """Make the wall one K-Means panel for each of these settings."""
    panels = "arg.map((params, i) => ({ ...view('kmeans').panel, id: 100 + i, params }))"
    lab.js(f"store.edit({{ panels: {panels}, chosen: 100 }})", list(settings))
    return lab.settle()


def test_a_start_chosen_by_hand_is_marked_in_every_tab_also_with_twelve_clusters(lab):
    hang(lab, {"n_clusters": 12, "n_init": 2, "replay": 1}, {"n_clusters": 12, "n_init": 2})
    expect(compare(lab, "Scoreboard").locator("tbody th")).to_have_text([re.compile("A chosen start"), "K-Means2"])
    expect(compare(lab, "Tuning").locator(".finding")).to_contain_text(
        "leaves out what was set by hand: A chosen start"
    )
    expect(compare(lab, "Disagreement").locator(".key")).to_contain_text(re.compile("2 models differ.*A chosen start"))
    expect(compare(lab, "Variance").locator("figure")).to_contain_text(
        [re.compile("A chosen start.*Over 30"), "Over 30"]
    )


def draw_above_the_view(lab):
    """A plot whose axes have one scale shows more than the scene's view. Add a point up there, and return its y."""
    lab.js("store.show({ view: { x: [-8, 8], y: [-2.5, 2.5] } })")
    lab.settle().click("tree", 0, lab.js("view('tree').plot.frame.y[1]") - 0.3)
    y = lab.settle().points[-1]["y"]
    assert y > lab.js("scene.view.y[1]")
    return y


def test_a_point_beyond_the_scenes_view_stays_on_the_map(lab):
    y = draw_above_the_view(lab)
    with lab.page.expect_request("**/disagreement") as sent:
        begin(lab, "Disagreement")
    assert sent.value.post_data_json["view"]["y"][1] > y


ONE_PANEL = "store.edit({ panels: scene.panels.slice(0, 1) })"
REFUSED = "store.edit({ panels: scene.panels.map((p) => ({ ...p, params: { min_samples_leaf: -1 } })) })"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("store.edit({ points: [] })", ["no points"] * 4),
        ("store.edit({ panels: [] })", ["wall is empty", "wall is empty", "takes two models", "wall is empty"]),
        (ONE_PANEL, ["at least two models", "Best of these", "takes two models", "Add a second model"]),
        (REFUSED, ["or equal to 1|at least 1|1 or more"] * 4),
        (
            "store.edit({ points: scene.points.slice(0, 3).map((p, i) => ({ ...p, label: i % 2, test: false })) })",
            ["no test points.*at least 5 training", "at least 5 training", "of 3 training points", "Over 30"],
        ),
        (
            "store.edit({ points: scene.points.map((p, i) => (i ? p : { ...p, label: 2, test: false })) })",
            ["Class C has only 1", "Class C has only 1", "All say C", "Over 30"],
        ),
    ],
    ids=["no points", "no panels", "one panel", "refused", "three points", "tiny class"],
)
def test_what_cannot_be_compared_is_said_plainly(lab, change, said):
    lab.js(change)
    for tab, words in zip(TABS, said, strict=True):
        expect(compare(lab, tab)).to_contain_text(re.compile(words))


@pytest.mark.parametrize(
    ("wall", "options"),
    [
        ("Classify", {}),
        ("Regress", {"color_scheme": "dark"}),
        ("Cluster", {"viewport": {"width": 1024, "height": 768}}),
        ("Outliers", {"viewport": {"width": 320, "height": 720}}),
    ],
)
def test_every_tab_fits_and_is_accessible(new_lab, wall, options):
    lab = new_lab(**options).press(wall)
    for tab in TABS:
        view = compare(lab, tab)
        assert view.locator(".compare-body").evaluate("(body) => body.scrollWidth <= body.clientWidth")
        assert view.evaluate(OVERFLOWING) == []
        assert serious_faults(lab, "#compare") == []

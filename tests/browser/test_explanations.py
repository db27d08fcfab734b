"""Opened panels: the views that are linked to the plot."""

import inspect
from itertools import pairwise
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from playwright.sync_api import expect

from boundarylab.algorithms.kmeans.lloyd import lloyd
from tests.browser.lab import Lab, launch

EIGHT = ([-1, -0.5, 0, 0.5, 1, 1, 0, 0], [0, 0.5, 1, 1, 0, -1, -1, 0], "++−−++−−")
STRIPES = ([0, 1, 2, 3, 4, 5], [0, 0, 0, 0, 0, 0], "aabbba")


def facts(pane):
    return dict(
        zip(pane.locator(".facts dt").all_inner_texts(), pane.locator(".facts dd").all_inner_texts(), strict=True)
    )


def ticks(plot):
    """The numbers that are written along a y axis."""
    return [float(text.replace("−", "-").replace(",", "")) for text in plot.locator(".ytick text").all_text_contents()]


def pictures(lab):
    """The words in each picture that the open tab can be saved as, by its name."""
    saved = lab.js("""Promise.all((await import("./js/blocks/pictures.js"))
        .picturesIn(document.getElementById("explanation")).map(async ({ name, svg }) => [name, await svg()]))""")
    return {name: ["".join(text.itertext()) for text in fromstring(svg).findall(".//{*}text")] for name, svg in saved}


def drag_handle(lab, model, to, which=0):
    lab.panel(model).locator(".handle").nth(which).hover()
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.pixel(model, *to), steps=4)
    lab.page.mouse.up()
    lab.settle()


def click_chart(lab, chart, x):
    offset = chart.locator(".js-plotly-plot").evaluate(
        "(p, x) => p._fullLayout.xaxis._offset + p._fullLayout.xaxis.d2p(x)", x
    )
    chart.click(position={"x": offset, "y": 50})
    lab.settle()


def titles(nodes):
    return nodes.locator("text:first-of-type").all_text_contents()


def test_the_diagram_and_the_plot_light_each_other(lab):
    pane = lab.put(*STRIPES).explain("tree")
    assert pane.locator(".sheet > svg text").all_text_contents() == ["yes", "no", "yes", "no"]
    root, yes, no = (pane.locator(".node").nth(i).bounding_box() for i in range(3))
    assert root["y"] + root["height"] < yes["y"] == no["y"]
    assert yes["x"] < root["x"] < no["x"]
    assert pane.get_by_role("button", name="Depth 2, yes to x ≤ 4.5? Leaf: b. 3 b; Gini 0").count() == 1
    lab.page.mouse.move(*lab.pixel("tree", 3, 1))
    assert titles(pane.locator(".node.lit")) == ["x ≤ 1.5?", "x ≤ 4.5?", "b"]

    pane.locator(".node.lit .face").last.hover()
    assert lab.settle().js("session.lit.points.map((point) => point.x)") == [2, 3, 4]
    assert (lab.color_at("tree", 3.5, 0, canvas=2)[3], lab.color_at("tree", 0.5, 0, canvas=2)[3] > 0) == (0, True)


def test_a_full_tree_of_depth_four_with_long_names_is_whole_and_legible_and_can_be_saved(lab):
    # A staircase of sixteen steps, which every split cuts in the middle.
    x = np.arange(64) * 10.25 + 1000
    axes = {"x": {"name": "flipper_length_mm", "ticks": None}, "y": {"name": "body_mass_g", "ticks": None}}
    lab.put(x.tolist(), (np.arange(64) // 4).tolist(), "a" * 64, axes=axes, wall="regression")
    pane = lab.set("tree", "max_depth", 4).explain("tree")
    window = pane.locator(".window").bounding_box()
    cards = pane.locator(".node").evaluate_all(
        "(all) => all.map((node) => [node, ...node.querySelectorAll('text')].map((e) => e.getBoundingClientRect()))"
    )
    assert len(cards) == 31
    for card, *lines in cards:
        assert window["x"] <= card["left"] < card["right"] <= window["x"] + window["width"]
        assert window["y"] <= card["top"] < card["bottom"] <= window["y"] + window["height"]
        assert all(card["left"] < line["left"] < line["right"] < card["right"] for line in lines)
        assert all(line["height"] >= 11 for line in lines)
    in_rows = sorted((card["top"], card["left"], card["right"]) for card, *_ in cards)
    assert all(a[0] < b[0] or a[2] < b[1] for a, b in pairwise(in_rows))

    (saved,) = pictures(lab).values()
    assert sorted(saved) == sorted(pane.locator(".sheet text").all_text_contents())
    assert "…" not in "".join(saved)


def cut_nodes(pane):
    """The words of the nodes that reach past the diagram's window, once they have stopped sliding."""
    return pane.locator(".window").evaluate("""async (window) => {
        await Promise.allSettled(window.getAnimations({ subtree: true }).map(({ finished }) => finished));
        const room = window.getBoundingClientRect();
        return [...window.querySelectorAll(".node:not(.leaving)")].filter((node) => {
            const { left, top, right, bottom } = node.getBoundingClientRect();
            return left < room.left || top < room.top || right > room.right || bottom > room.bottom;
        }).map((node) => node.textContent);
    }""")


def test_a_pin_unfolds_and_lights_its_path_even_beside_a_threshold_and_the_rest_folds_above(lab):
    pane = lab.put(list(range(20)), [0] * 20, "ab" * 10).set("tree", "max_depth", 30).explain("tree")
    pane.locator(".fold").first.click()
    assert pane.locator(".node:not([inert])").count() == 1
    for x, answer in ((10.500001, "b"), (10.5, "a")):
        lab.js("store.show({ probe: [arg, 0] })", x)
        lit = titles(lab.settle().page.locator(".node.lit:not([inert])"))
        assert "x ≤ 10.5?" in lit
        assert cut_nodes(pane) == []
        above = len(lab.reply("tree")["probe"]["lines"]) - len(lit)
        assert pane.get_by_role("button", name=f"Show the {above} questions above").is_visible()
        assert lit[-1] == lab.reply("tree")["probe"]["answer"] == answer
    while (climb := pane.locator(".node:not(.leaving) .up:visible")).count():
        climb.press("Enter")
    assert (titles(pane.locator(".node:not(.leaving)"))[0], cut_nodes(pane)) == ("x ≤ 0.5?", [])


def test_a_tree_of_300_leaves_folds_to_fit_each_screen_and_unfolds_and_zooms(lab):
    rng = np.random.default_rng(0)
    lab.put(*rng.random((2, 800)).tolist(), rng.choice(list("abc"), 800).tolist()).set("tree", "max_depth", 60)
    n_leaves, pane = lab.reply("tree")["summary"]["n_leaves"], lab.explain("tree")
    nodes = pane.locator(".node:not(.leaving)")
    assert n_leaves > 300
    assert nodes.count() < 50
    assert pane.locator(".window").evaluate("(w) => w.scrollWidth == w.clientWidth && w.scrollHeight == w.clientHeight")
    assert nodes.first.bounding_box()["height"] > 30

    for width, height in [(1920, 1080), (390, 720), (1024, 768), (1366, 768)]:
        lab.page.set_viewport_size({"width": width, "height": height})
        lab.settle()
        for _ in range(2):
            opened = nodes.filter(has=lab.page.locator(".fold[aria-expanded=false]:visible")).last.get_attribute(
                "data-node"
            )
            fold = pane.locator(f'.node[data-node="{opened}"]:not(.leaving) .fold[aria-expanded]')
            fold.click()
            assert (cut_nodes(pane), fold.get_attribute("aria-expanded")) == ([], "true")
            assert nodes.first.bounding_box()["height"] > 30
    lab.press("Unfold all")
    assert nodes.count() == min(2 * n_leaves - 1, 801)
    height = nodes.first.bounding_box()["height"]
    lab.press("Zoom out")
    assert nodes.first.bounding_box()["height"] == pytest.approx(0.8 * height, abs=0.1)
    lab.press("Fold to fit").press("Zoom in").press("Zoom in")
    assert cut_nodes(pane) != []
    lab.press("Fold to fit")
    assert cut_nodes(pane) == []


def test_the_keyboard_keeps_its_place_when_a_diagrams_button_goes(lab):
    pane = lab.put(list(range(20)), [0] * 20, "ab" * 10).set("tree", "max_depth", 30).explain("tree")
    window = pane.get_by_role("group", name="Tree diagram")
    lab.js("store.show({ probe: null, look: { ...scene.look, root: 20 } })")
    expect(window).to_contain_text("10 questions above")
    lab.settle().press("Show the 10 questions above")
    assert titles(lab.settle().page.locator(".node:not(.leaving)"))[0] == "x ≤ 0.5?"
    lab.js("store.show({ probe: [18, 0], look: { ...scene.look, root: 20 } })")
    lab.settle().press("Back to the root")
    expect(window).to_be_focused()
    assert titles(pane.locator(".node:not(.leaving)"))[0] == "x ≤ 0.5?"
    lab.put(*STRIPES).set("tree", "max_depth", 3).explain("tree")
    lab.press("Zoom in").press("Fold to fit")
    expect(window).to_be_focused()


def test_dragging_a_split_shows_its_gain_beside_the_best(lab):
    pane = lab.put(*STRIPES).explain("tree", "Splits")
    drag_handle(lab, "tree", (4.4, 0))
    assert (facts(pane)["Your gain"], facts(pane)["Best"]) == ("0.1", "0.25")
    assert len(lab.points) == 6
    pane.locator(".face", has_text="4.5").click()
    lab.settle()
    assert facts(pane)["Best"] == "0.375"


def test_pruning_folds_branches_away_on_the_timeline(lab):
    pane = lab.explain("tree", "Pruning")
    grown = lab.reply("tree")["summary"]["n_leaves"]
    leaves, gini = (ticks(pane.get_by_role("slider", name=name)) for name in ("Leaves by", "Gini by"))
    assert leaves[0] <= 1 < grown <= leaves[-1]
    assert 0 <= gini[0] <= 0.12 < 0.5 <= gini[-1] <= 0.6
    click_chart(lab, pane.locator(".chart").first, 0.2)
    assert lab.reply("tree")["summary"]["n_leaves"] == 1
    lab.page.get_by_label("Speed").select_option("4")
    lab.press("▶ Watch the pruning").until("!session.playing")
    assert lab.settle().js("scene.step") >= grown
    assert lab.page.locator(".caption").inner_text().startswith("Prune")
    assert pane.locator(".node:not(.leaving)").count() == 1


def test_twenty_thumbnails_are_drawn_and_choosing_one_shows_its_sample(lab):
    pane, pictures = lab.explain("forest"), set()
    for _ in range(2):
        pictures |= set(pane.locator(".strip canvas").evaluate_all("(all) => all.map((canvas) => canvas.toDataURL())"))
        lab.press("Later ones")
    assert len(pictures) == 20
    assert "Tree 21 made 150 draws" in pane.inner_text()
    assert pane.locator(".node").count() > 2
    lab.press("Back to the whole forest")
    assert pane.locator(".chart").count() == 1


def test_the_eight_points_give_both_versions_of_round_three(lab):
    pane = lab.put(*EIGHT).set("adaboost", "n_estimators", 3).explain("adaboost")
    assert pane.locator("tbody tr").last.locator("td").all_inner_texts()[1:] == ["0.1", "1.099", "0.6"]
    lab.explain("adaboost", "Your stump")
    lab.press("3", pane)
    drag_handle(lab, "adaboost", (0, 0.25))
    lab.press("Below", pane)
    assert facts(pane) == {"ε": "0.35", "α": "0.3095", "Z": "0.9539", "Best stump's ε": "0.1"}
    assert "gets 1 point wrong" in pane.inner_text()
    lab.press("Let AdaBoost choose this round")
    assert facts(pane)["ε"] == "0.1"


def test_the_weights_table_and_the_plot_light_each_other(lab):
    pane = lab.put(*EIGHT).explain("adaboost", "Weights")
    pane.locator("tbody tr").nth(4).hover()
    assert lab.js("session.lit.points.map(({ x, y }) => [x, y])") == [[1, 0]]
    lab.page.mouse.move(*lab.pixel("adaboost", -0.5, 0.5))
    assert pane.locator("tr.lit > *").all_inner_texts()[:2] == ["2", "(−0.5, 0.5)"]


def test_the_numbers_of_two_close_points_stand_on_their_own_sides(lab):
    first, second, alone = lab.js(
        """await import("/js/layers/annotations.js").then(({ numbers }) => {
            const written = [];
            const stage = { pixels: (at) => at, theme: session.theme, weight: 1, radius: 4, widthOf: () => 7 };
            const pen = { text: (x, y) => written.push([x, y]) };
            numbers({ ...stage, pen, frame: { width: 300, height: 300 } }, arg);
            return written;
        })""",
        {"at": [100, 100, 103, 100, 200, 200], "text": ["1", "2", "3"]},
    )
    assert first[0] < 100 < 103 < second[0]
    assert alone[0] > 200 > alone[1]


def test_points_swell_with_their_weights(new_lab):
    lab = new_lab(reduced_motion="reduce").put(*EIGHT)
    lab.panel("adaboost").locator(".panel-name").click()
    beside = 1 - 6.3 / (lab.pixel("adaboost", 1, 0)[0] - lab.pixel("adaboost", 0, 0)[0])
    assert lab.color_at("adaboost", beside, 0, canvas=1)[3] < 128
    assert lab.press("First step").color_at("adaboost", beside, 0, canvas=1)[3] > 200


def test_a_confusion_cell_lights_its_points(lab):
    lab.put(*STRIPES).set("tree", "max_depth", 1).explain("tree", "Scores").get_by_label("1 of a called b").hover()
    assert lab.js("session.lit.points.map((point) => point.x)") == [5]


def test_the_hard_margin_says_when_no_line_separates(lab):
    lab.panel("svm").locator(".panel-name").click()
    lab.press("Linear").page.get_by_role("switch", name="Hard margin").click()
    assert "No line" in lab.settle().panel("svm").locator(".notice").inner_text()
    assert facts(lab.put([0, 2], [0, 0], "ab").explain("svm"))["Width 2/|w|"] == "2"


def lifted(lab):
    pane = lab.load("Circles").explain("svm", "Lift")
    pane.locator(".lift[aria-busy=false]").wait_for()
    return pane.locator(".js-plotly-plot").evaluate("(plot) => plot._fullData.map(({ type }) => type)")


def test_the_lift_is_a_3d_view_that_turns(new_lab):
    lab = new_lab(reduced_motion="reduce")
    assert lifted(lab) == ["scatter3d"] * 4 + ["surface"]
    plot = lab.page.locator(".lift .js-plotly-plot")
    eye = plot.evaluate("(plot) => plot.layout.scene.camera.eye")
    lab.press("Turn")
    assert plot.evaluate("(plot) => plot.layout.scene.camera.eye") != eye
    assert sorted(pictures(lab)["Lifted points"]) == ["A", "B", "The plane"]


def test_without_webgl_the_lift_is_seen_from_the_side(playwright, server):
    browser = launch(playwright, "--disable-3d-apis")
    lab = Lab(browser.new_page()).open(server.url)
    assert (lifted(lab), lab.errors) == (["scatter"] * 4, [])
    browser.close()


def test_a_two_class_machine_fades_only_the_class_that_it_never_saw(lab):
    pane = lab.put([0, 0, 2, 2, 4, 4], [0, 1, 2, 3, 0, 1], "AABBCC").explain("svm", "Many classes")

    def solid():
        return [lab.settle().color_at("svm", p["x"], p["y"], canvas=1)[3] == 255 for p in lab.points]

    assert solid() == [True] * 6
    pane.get_by_role("button", name="A vs C").click()
    assert solid() == [True, True, False, False, True, True]


def test_noise_is_drawn_as_grey_crosses_and_forty_clusters_differ(lab):
    looks = lab.js("""(async () => {
        const [{ markersFor }, { stageFor }, { probeAnswer }] = await Promise.all(
            ["plot/point-styles", "plot/stage", "layers/overlays"].map((m) => import(`./js/${m}.js`)));
        const predictions = scene.points.map((_, row) => (row % 41) - 1);
        const found = { task: "clustering", predictions, boundary: { marks: [] }, probe: { answer: -1 } };
        const stage = stageFor(null, view("tree").plot.frame, scene, found, session);
        const markers = markersFor(scene.points, "clustering", { reply: found, scene }, stage).slice(0, 41);
        return [probeAnswer(found), markers.map(({ shape }) => shape), markers.map(({ color }) => color)];
    })()""")
    said, shapes, colors = looks
    assert (said, shapes, colors[0], len(set(colors))) == ("noise", [6] + [0] * 40, "#6b7280", 41)


def test_a_thinned_sample_keeps_each_class_and_each_repeating_group_in_its_share(lab):
    rows = lab.js("""(await import("./js/plot/thumbnail.js"))
        .fairSample(Array.from({ length: 4001 }, (_, row) => ({ row, label: row < 4000 ? row % 2 : 2 })), 200)
        .map(({ row }) => row)""")
    assert rows[-1] == 4000
    assert np.bincount(np.array(rows[:-1]) % 4) == pytest.approx([50] * 4, abs=3)


def test_named_ticks_do_not_overprint_and_a_small_panel_has_several_ticks(lab):
    months = [f"Month number {n}" for n in range(1, 13)]
    axes = {"x": {"name": "month", "ticks": months}, "y": {"name": "mass", "ticks": None}}
    source = {"title": "Months", "equal": False, "suits": {}}
    lab.put(list(range(12)), np.linspace(5200, 9400, 12).tolist(), "ab" * 6, axes=axes, source=source)
    panel = lab.panel("tree")
    boxes = [tick.bounding_box() for tick in panel.locator(".xtick text").all()]
    assert len(set(panel.locator(".xtick text").all_text_contents())) == len(boxes) > 1
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes))
    assert len(ticks(panel)) > 1


def test_the_code_tab_shows_the_installed_loop_line_for_line(lab):
    pane = lab.explain("kmeans", "Code")
    lines = pane.locator(".code").first.locator(".line")
    source = inspect.getsource(lloyd).splitlines()
    assert lines.all_text_contents()[-5:] == source[-5:]
    assert lines.last.get_attribute("data-number") == str(lines.count())
    assert len(set(lines.evaluate_all("(all) => all.map((line) => line.offsetHeight)"))) == 1, "a line has wrapped"
    colors = pane.locator(".line span").evaluate_all("(all) => all.map((word) => getComputedStyle(word).color)")
    assert len(set(colors)) >= 3
    assert "Σ" in pane.locator(".formula").first.inner_text()


def test_the_other_walls_keep_the_points(lab):
    before = lab.load("Moons").points
    assert lab.press("Regress").reply("tree")["task"] == "regression"
    assert lab.press("Outliers").js("views.map((v) => 'center' in reply(v.panel.id).summary)") == [False, True]
    answered = lab.press("Cluster").js("views.map((v) => [v.panel.model, reply(v.panel.id).predictions.length])")
    assert dict(answered) == dict.fromkeys(["kmeans", "gaussian_mixture", "dbscan", "agglomerative"], len(before))
    assert lab.points == before


def test_starting_centres_are_placed_and_dragged_by_hand(lab):
    lab.explain("kmeans")
    lab.press("Place them one by one")
    for x in (-2, 2):
        lab.click("kmeans", x, 1.5)
        lab.settle()
    drag_handle(lab, "kmeans", (0, -1.5), which=1)
    assert np.ravel(lab.reply("kmeans")["steps"][0]["centers"]) == pytest.approx([-2, 1.5, 0, -1.5], abs=0.03)
    assert len(lab.points) == 200
    assert len(lab.set("kmeans", "n_clusters", 4).reply("kmeans")["summary"]["centers"]) == 4


def test_a_restart_can_be_replayed_and_a_click_on_the_elbow_sets_k(lab):
    pane = lab.set("kmeans", "n_clusters", 6).explain("kmeans", "Restarts")
    best = lab.press("Try ten starts").reply("kmeans")["summary"]["inertia"]
    pane.get_by_role("button", name="stuck").first.click()
    assert lab.settle().reply("kmeans")["steps"][-1]["inertia"] > best
    click_chart(lab, lab.explain("kmeans", "Choosing k").locator(".chart").first, 3)
    assert len(lab.reply("kmeans")["summary"]["centers"]) == 3


def test_a_regressions_pin_sits_at_its_answer_and_not_where_the_click_was(lab):
    lab.press("Regress").load("Sine")
    lab.page.keyboard.press("w")
    lab.click("tree", 1.5, -1)
    answer = lab.settle().until("reply('tree').probe")["answer"]
    lab.frames()
    assert answer > 1
    assert lab.color_at("tree", 1.54, answer, canvas=2)[3] == 255
    assert lab.color_at("tree", 1.6, -1, canvas=2)[3] == 0

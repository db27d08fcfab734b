"""Panels, settings, data and the timeline."""

from collections import Counter
from itertools import pairwise

import numpy as np
import psutil
import pytest

from boundarylab.catalog.entries import CATALOG
from tests.servers import Server, wait_until

TASKS = sorted({task for entry in CATALOG.values() for task in entry.variants})
WALLS = {"classification": "Classify", "regression": "Regress", "clustering": "Cluster", "anomaly": "Outliers"}


def test_a_model_can_stand_twice_with_different_settings(lab):
    lab.press("Duplicate", lab.panel("tree")).set("tree", "max_depth", 1)
    assert lab.js("views.slice(0, 2).map((v) => reply(v.panel.id).summary.depth)") == [1, 4]
    assert [lab.page.locator(".panel").nth(i).get_attribute("aria-label") for i in (0, 1)] == [
        "Decision tree · Depth 1",
        "Decision tree · Depth 4",
    ]
    lab.press("Remove", lab.panel("tree"))
    assert lab.reply("tree")["summary"]["depth"] == 4
    assert lab.press("Undo").page.locator(".panel").count() == 6


@pytest.mark.parametrize("task", TASKS)
def test_every_model_of_the_catalog_can_be_added_and_opened_on_every_topic(lab, client, task):
    models = [model for model in client.get("/api/catalog").json()["models"] if task in model["tasks"]]
    assert models
    lab.press(WALLS[task])
    for model in models:
        lab.press("Add a model", lab.page.locator("#rail"))
        lab.page.locator(".card", has=lab.page.get_by_text(model["title"], exact=True)).click()
        lab.settle().page.keyboard.press("o")
        lab.settle()
        for topic in model["tasks"][task]["topics"]:
            assert lab.explain(None, topic["title"]).locator("> *").count() > 0
        lab.press("Undo")


def test_the_ensemble_follows_the_other_panels(lab):
    lab.press("Add a model", lab.page.locator("#rail")).page.get_by_text("Your ensemble").click()
    assert len(lab.settle().reply("vote")["steps"]) == 4
    for model in ("forest", "adaboost", "svm"):
        lab.press("Remove", lab.panel(model))
    assert lab.reply("vote")["predictions"] == lab.reply("tree")["predictions"]


def test_a_slider_refits_while_it_moves_and_is_one_undo_step(lab):
    box = lab.panel("tree").get_by_role("slider").bounding_box()
    lab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"], box["y"], steps=5)
    lab.until("reply('tree').summary.depth === 1")
    lab.page.mouse.up()
    assert lab.press("Undo").reply("tree")["summary"]["depth"] == 4


def test_a_stored_setting_out_of_range_is_named_and_can_be_reset(lab):
    lab.js("store.edit({ panels: scene.panels.with(1, { ...scene.panels[1], params: { n_estimators: 900 } }) })")
    assert "Trees should be at most 500." in lab.settle().panel("forest").inner_text()
    assert lab.press("Reset settings").reply("forest")["summary"]["n_trees"] == 100


def test_generated_sets_follow_their_size_and_seed_and_bring_their_k(lab):
    assert len(lab.load("XOR").reply("kmeans")["summary"]["centers"]) == 4
    first = lab.points[0]["x"]
    lab.page.locator("#data-button").click()
    for label, value in (("Points, exactly", "50"), ("Seed", "7")):
        lab.page.locator("#data-menu").get_by_label(label, exact=True).fill(value)
        lab.page.keyboard.press("Enter")
    lab.until("scene.source.recipe.seed === 7")
    assert len(lab.points) == 50
    assert lab.points[0]["x"] != first


def test_one_action_splits_a_drawing_and_adding_a_point_reshuffles_nothing(lab):
    lab.put(list(range(16)), [0, 1] * 8, "ab" * 8).page.locator("#data-button").click()
    lab.press("Hold out 25%").until("scene.points.some((point) => point.test)")
    lab.page.keyboard.press("Escape")
    held = [point["test"] for point in lab.settle().points]
    lab.click("tree", 5, 3)
    lab.press("Test pen").click("tree", 6, 3)
    assert sum(held) == 4
    assert [point["test"] for point in lab.settle().points] == [*held, False, True]


def test_k_means_plays_assign_and_move_in_turn(lab):
    lab.load("Blobs").panel("kmeans").locator(".panel-name").click()
    caption, step = lab.page.locator(".caption"), lab.page.locator("#timeline .next")
    said = []
    for _ in range(4):
        step.click()
        lab.settle()
        said.append((caption.inner_text().split()[0], step.inner_text()))
    assert said == [("Place", "Assign"), ("Assign", "Move"), ("Move", "Assign"), ("Assign", "Move")]
    step.click()
    assert len(lab.settle().reply("kmeans")["boundary"]["motion"]) > 5
    assert lab.page.locator("#timeline .progress circle").count() == 1

    start = lab.reply("kmeans")["steps"][0]["centers"]
    assert lab.press("New start").reply("kmeans")["steps"][0]["centers"] != start
    lab.page.get_by_label("Speed").select_option("4")
    lab.press("Play", lab.page.locator("#timeline")).until("!session.playing")
    assert "finished" in lab.settle().page.locator(".caption").inner_text()


def test_blobs_drawn_one_by_one_wear_the_same_colours_in_every_panel(lab):
    def worn(model):
        """The colour that most points of each blob are drawn in."""
        reply = lab.reply(model)
        colors = [reply["colors"][cluster] if cluster >= 0 else None for cluster in reply["predictions"]]
        return [Counter(colors[start:end]).most_common(1)[0][0] for start, end in pairwise(ends)]

    lab.press("Cluster").load("Blank canvas").set("kmeans", "n_init", 10)
    rng = np.random.default_rng(0)
    ends = [0]
    for centre in (2.5, 1.5), (-2.5, 1.5), (0, -1.8):
        lab.js("drawing.addPoints(arg)", (centre + rng.uniform(-0.4, 0.4, (30, 2))).tolist())
        ends.append(len(lab.settle().points))
    first = worn("kmeans")
    assert sorted(first) == [0, 1, 2]
    models = "kmeans", "gaussian_mixture", "dbscan", "agglomerative"
    assert [worn(model) for model in models] == [first] * 4
    lab.set("kmeans", "n_clusters", 1).set("kmeans", "n_clusters", 3)
    assert [worn(model) for model in models] == [first] * 4
    lab.js("store.beginGesture()")  # A hand on the mixture's k, which takes it down and back.
    for k in 2, 1, 2, 3:
        lab.js(
            """store.edit({ panels: scene.panels.map((panel) =>
                panel === view("gaussian_mixture").panel ? { ...panel, params: { n_components: arg } } : panel) })""",
            k,
        )
        lab.until("reply('gaussian_mixture').colors.length === arg", k)
        assert [worn(model) for model in ("kmeans", "dbscan", "agglomerative")] == [first] * 3
    lab.js("store.endGesture()")
    assert worn("gaussian_mixture") == first
    lab.open(lab.page.url)
    assert [worn(model) for model in models] == [first] * 4


def test_the_scrubber_and_play_all(lab):
    lab.panel("forest").locator(".panel-name").click()
    lab.page.get_by_role("slider", name="Step").fill("4")
    assert lab.settle().js("[reply('forest').summary.n_trees, reply('adaboost').summary.n_rounds]") == [5, 50]
    lab.press("Play all").page.keyboard.press("PageDown")
    assert lab.settle().js("[reply('forest').summary.n_trees, reply('adaboost').summary.n_rounds]") == [6, 6]


def test_loading_data_stops_an_animation(lab):
    lab.press("Play step by step", lab.panel("forest")).until("scene.step > 1")
    lab.load("Circles").page.wait_for_timeout(400)
    assert lab.js("[session.playing, scene.step, reply('forest').summary.n_trees]") == [False, None, 100]


def test_a_slow_reply_never_lands_on_newer_data(lab):
    held = []
    lab.page.route("**/api/wall", lambda route: held.append(route), times=1)
    lab.click("tree", 0, 2)
    wait_until(lambda: lab.frames() or held)
    lab.page.locator(".panel[data-model=svm][aria-busy=true]").wait_for()
    lab.press("Clear all points")
    held[0].continue_()
    lab.page.wait_for_timeout(300)
    assert (lab.reply("svm"), lab.color_at("svm", 0, 0)[3]) == (None, 0)


def test_display_options_ask_nothing_of_the_models(lab):
    asked = len(lab.requests)
    wrong = next(
        p for p, said in zip(lab.points, lab.reply("tree")["predictions"], strict=True) if "AB"[p["label"]] != said
    )
    lab.page.get_by_role("switch", name="Mark mistakes").click()
    assert lab.settle().color_at("tree", wrong["x"], wrong["y"], canvas=2)[3] > 0
    lab.page.emulate_media(color_scheme="dark")
    lab.until("session.theme.paper !== '#ffffff'")
    assert len(lab.settle().requests) == asked


def test_the_page_rides_out_a_busy_server(lab):
    busy = {"status": 503, "headers": {"Retry-After": "0"}, "json": {"detail": "busy"}}
    lab.page.route("**/api/wall", lambda route: route.fulfill(**busy), times=3)
    lab.click("tree", 0, 2)
    assert lab.settle().js("views.map((v) => reply(v.panel.id).predictions.length)") == [201] * 5


def test_the_page_says_when_the_server_goes_and_recovers_by_itself(new_lab):
    with Server() as own:
        lab = new_lab(own.url)
        own.stop()
        lab.click("tree", 0, 2)
        lab.page.get_by_text("The server is not answering").wait_for()
        lab.click("tree", 1, 2)
        own.start()
        assert len(lab.settle().reply("svm")["predictions"]) == 202
        assert lab.page.locator("#connection").inner_text() == ""


def test_killing_the_workers_mid_stroke_loses_no_drawing(new_lab):
    with Server("--workers", "2") as own:
        lab = new_lab(own.url).press("Brush")
        lab.drag("tree", (-3, 2), (0, 2), release=False)
        workers = [
            child for child in psutil.Process(own.process.pid).children() if "spawn_main" in str(child.cmdline())
        ]
        for worker in workers:
            worker.kill()
        lab.page.mouse.move(*lab.pixel("tree", 3, 2), steps=8)
        lab.page.mouse.up()
        drawn = lab.points
        assert (len(workers), max(point["x"] for point in drawn[200:]) > 2) == (2, True)
        assert lab.settle().points == drawn
        assert lab.js("views.map((v) => reply(v.panel.id).predictions.length)") == [len(drawn)] * 5


def test_two_hundred_refits_leave_no_handlers_or_nodes_behind(lab):
    devtools = lab.page.context.new_cdp_session(lab.page)

    def refit(times):
        for i in range(times):
            lab.js("store.show({ points: scene.points.with(0, { ...scene.points[0], y: arg % 2 }) })", i)
            lab.settle()
        devtools.send("HeapProfiler.collectGarbage")
        return devtools.send("Memory.getDOMCounters")

    before, after = refit(2), refit(40)  # Each refits five panels.
    assert after["jsEventListeners"] <= before["jsEventListeners"]
    assert after["nodes"] <= before["nodes"] + 10
    lab.click("tree", 3, 2)
    assert len(lab.settle().points) == 201


def test_the_probe_has_every_panel_explain_itself(lab):
    lab.press("Why?").click("tree", -1, 1.5)
    reasons = lab.settle().page.locator("#reasons .reason").all_inner_texts()
    for said, telling in zip(
        reasons, ["? No.", "of 100 trees", "Σ α·h", "support vector at", "nearest centre"], strict=True
    ):
        assert telling in said
    assert len(lab.points) == 200
    assert not lab.press("Remove the pin").page.locator("#reasons").is_visible()


def test_the_api_docs_work_offline(lab, server):
    lab.page.goto(f"{server.url}/docs")
    assert lab.page.get_by_text("/api/fit/kmeans").first.text_content()

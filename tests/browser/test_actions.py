"""An action does what it says and nothing else, and loses nothing."""

import numpy as np
import pytest
from playwright.sync_api import expect

from boundarylab.catalog import words
from tests.servers import wait_until

EIGHT = ([-1, -0.5, 0, 0.5, 1, 1, 0, 0], [0, 0.5, 1, 1, 0, -1, -1, 0], "++−−++−−")


class Held:
    """Holds back the requests to a route until it is left."""

    def __init__(self, lab, route):
        self.lab, self.pattern, self.routes = lab, f"**/api/{route}", []

    def __enter__(self):
        self.holding = True
        self.lab.page.route(self.pattern, lambda route: self.routes.append(route) if self.holding else route.fallback())
        return self

    def __exit__(self, *_):
        wait_until(lambda: self.lab.frames() or self.routes)
        self.holding = False
        for route in self.routes:
            route.fallback()


def type_into(box, value):
    box.fill(str(value))
    box.press("Enter")


def test_the_page_rounds_as_the_captions_do(lab):
    random = np.random.default_rng(0)
    halves = [n / 2**k for n in range(1, 200, 3) for k in (1, 3, 4, 6)]
    edges = [0, 999.5, 1002.5, 9999.5, 1e9, 999_999_999.5, 1e-4, 9.996e-5, 1e-5, 1e30, 1e-300]
    values = [*halves, *edges, *(random.normal(size=300) * 10.0 ** random.integers(-8, 12, 300)).tolist()]
    shares = [k / n for n in (3, 16, 80, 150, 400, 20_000) for k in {0, n - 1, n, *range(1, min(n, 80))}] + [
        -0.2,
        1.0002,
        12.505,
    ]
    written = lab.js(
        """(({ number, percent, twoDecimals }) => [
            arg.values.flatMap((value) => [number(value), number(value, 4), twoDecimals(1 - value * value)]),
            arg.shares.map((share) => percent(share)),
        ])(await import(new URL("js/lib/format.js", location.href)))""",
        {"values": values, "shares": shares},
    )
    assert written[0] == [
        text for v in values for text in (words.number(v), words.number(v, 4), words.two_decimals(1 - v * v))
    ]
    assert written[1] == [words.percent(share) for share in shares]


def test_a_click_that_closes_or_removes_something_does_nothing_more(lab):
    lab.page.locator("#data-button").click()
    lab.click("tree", 0, 2)
    expect(lab.page.locator("#data-menu")).to_be_hidden()
    lab.panel("tree").get_by_role("button", name="Remove").dblclick()
    expect(lab.settle().page.locator(".panel:visible")).to_have_count(4)
    lab.panel("forest").get_by_role("button", name="Open, and see why").dblclick()
    assert lab.settle().page.locator("#explanation").is_visible()
    lab.page.keyboard.press("0")
    assert (len(lab.settle().points), lab.page.locator(".chip").count()) == (200, 3)


def test_a_double_click_that_leaves_a_lesson_does_not_reset_the_panel_under_it(lab):
    lab.set("tree", "max_depth", 2).press("Lessons").page.locator(".lesson-entry").first.click()
    lab.page.get_by_role("button", name="Leave the lesson").dblclick()
    assert lab.settle().page.get_by_label("Depth, exactly").input_value() == "2"


def test_after_a_click_space_and_the_arrows_drive_the_timeline(lab):
    lab.click("forest", 0, 2)
    lab.settle().page.keyboard.press("ArrowRight")
    expect(lab.page.locator("#timeline .counter")).to_have_text("1 / 100")
    lab.press("Duplicate", lab.panel("forest")).page.keyboard.press("Space")
    expect(lab.page.locator("#timeline .play")).to_have_attribute("aria-label", "Pause")
    assert lab.page.locator(".panel").count() == 6

    lab.page.keyboard.press("Shift+Tab")
    lab.panel("tree").get_by_role("button", name="Duplicate").press("Space")
    expect(lab.page.locator(".panel")).to_have_count(7)


def test_a_model_changed_from_a_tab_is_shown_finished(lab):
    lab.explain("kmeans", "Similar")
    lab.press("First step")
    assert lab.panel("kmeans").locator(".step-badge").is_visible()
    lab.press("Manhattan", lab.page.locator("#explanation"))
    assert not lab.panel("kmeans").locator(".step-badge").is_visible()


def test_clicks_and_drags_wait_for_late_replies_and_are_marked_on_the_wall(lab):
    lab.set("kmeans", "n_clusters", 3).explain("kmeans")
    with Held(lab, "wall"):
        lab.page.get_by_role("button", name="Place them one by one").click()
        for x in (-2, 0, 2):
            lab.click("kmeans", x, 1)
    handles = lab.panel("kmeans").locator(".handle")
    expect(handles).to_have_count(3)
    lab.settle()
    with Held(lab, "wall"):
        for x in (-2, 2):
            lab.drag("kmeans", (x, 1), (x, -1))
    starts = lab.settle().reply("kmeans")["steps"][0]["centers"]
    assert np.ravel(starts) == pytest.approx([-2, -1, 0, 1, 2, -1], abs=0.03)
    assert len(lab.points) == 200

    lab.press("Back to the wall").press("Your centres: clear")
    assert lab.reply("kmeans")["steps"][0]["centers"] != starts
    assert lab.page.locator(".by-hand:visible").count() == 0


def test_stumps_chosen_by_hand_follow_a_renamed_class(lab):
    lab.put(*EIGHT).set("adaboost", "n_estimators", 3).explain("adaboost", "Your stump")
    lab.panel("adaboost").locator(".handle").first.press("ArrowRight")
    errors = lab.settle().page.locator("#explanation .facts dd").all_inner_texts()
    assert lab.panel("adaboost").locator(".by-hand").inner_text() == "Your stumps"
    lab.page.keyboard.press("2")
    lab.page.keyboard.press("r")
    type_into(lab.page.get_by_label("Name", exact=True), "plus")
    expect(lab.page.locator("#legend")).to_contain_text("plus")
    assert lab.settle().page.locator("#explanation .facts dd").all_inner_texts() == errors


def test_a_button_pressed_before_the_reply_keeps_what_was_just_typed(lab):
    pane = lab.put(*EIGHT).explain("adaboost", "Your stump")
    sides = pane.get_by_role("group", name="Predicts").get_by_role("button")
    other = [side.get_attribute("aria-pressed") for side in sides.all()].index("false")
    with Held(lab, "wall"):
        pane.get_by_label("Threshold").fill("0.77")
        sides.nth(other).click()
    expect(sides.nth(other)).to_have_attribute("aria-pressed", "true")
    assert pane.get_by_label("Threshold").input_value() == "0.77"


def test_redo_goes_to_what_it_redoes_though_each_wall_has_its_own_set(lab):
    lab.press("Regress").set("tree", "max_depth", 1).press("Cluster").press("Undo").press("Redo")
    assert lab.page.locator("#walls [aria-pressed=true]").inner_text() == "Regress"
    assert lab.panel("tree").locator(".slim-control .value").inner_text() == "1"


def test_a_set_chosen_after_the_cluster_walls_own_has_test_points(lab):
    lab.press("Cluster").click("kmeans", 0, 0)
    assert "test" in lab.press("Classify").load("Circles").panel("tree").locator(".scores").inner_text()


def test_undo_goes_to_what_it_undoes(lab):
    lab.load("Moons").set("forest", "n_estimators", 7).press("Cluster").press("Undo")
    assert lab.panel("forest").locator(".slim-control .value").inner_text() == "100"
    assert lab.page.locator("#settings h2").inner_text() == "Random forest"
    assert lab.press("Outliers").press("Redo").panel("forest").locator(".slim-control .value").inner_text() == "7"


def test_a_refused_value_is_named_and_taken_back(lab):
    lab.set("forest", "n_estimators", 900)
    assert lab.page.locator("#toast").inner_text() == "Trees must be a whole number from 1 to 500."
    assert lab.page.get_by_label("Trees, exactly").input_value() == "100"
    lab.set("tree", "max_depth", 0)
    assert lab.page.locator("#toast").inner_text() == "Depth must be a whole number, at least 1."
    lab.page.locator("#data-button").click()
    type_into(lab.page.get_by_label("Points, exactly"), 2.5)
    assert lab.page.locator("#toast").inner_text() == "Points must be a whole number from 1 to 20,000."
    assert lab.page.get_by_label("Points, exactly").input_value() == "200"


def test_noise_and_size_keep_what_was_done_to_a_set(lab):
    lab.load("Circles").click("tree", 0, 0)
    lab.page.keyboard.press("r")
    type_into(lab.page.get_by_label("Name", exact=True), "ring")
    lab.js("store.edit({ points: scene.points.slice(1) })")
    lab.page.locator("#data-button").click()
    lab.press("Train on all").until("!scene.points.some((point) => point.test)")
    before = lab.points
    type_into(lab.page.get_by_label("Noise, exactly"), 0.6)
    lab.until("scene.source.recipe.noise === 0.6")
    lab.open(lab.page.url).page.locator("#data-button").click()
    type_into(lab.page.get_by_label("Points, exactly"), 300)
    expect(lab.page.locator("#data-name")).to_contain_text("300 points")
    after = lab.points
    assert [after[-1][axis] for axis in "xy"] == [before[-1][axis] for axis in "xy"]
    assert after[0]["x"] != before[0]["x"]
    assert lab.page.locator("#legend li").all_inner_texts() == ["ring", "B"]


def test_a_set_that_comes_late_does_not_replace_a_later_drawing(lab):
    with Held(lab, "samples/circles"):
        lab.page.locator("#data-button").click()
        lab.page.get_by_role("button", name="Circles").click()
        lab.page.keyboard.press("Escape")
        lab.click("tree", 0, 2)
    lab.page.get_by_text("You have drawn since you chose Circles.").wait_for()
    expect(lab.page.locator("#data-name")).to_have_text("Moons201 points")
    expect(lab.press("Load it now").page.locator("#data-name")).to_contain_text("Circles")


def test_a_lasting_502_is_reported_and_can_be_tried_again(lab):
    lab.page.route("**/api/wall", lambda route: route.fulfill(status=502, body="Bad gateway"))
    lab.click("tree", 0, 2)
    expect(lab.panel("svm").locator(".notice")).to_contain_text("The server failed (502).")
    lab.page.unroute("**/api/wall")
    assert len(lab.press("Try again").reply("svm")["predictions"]) == 201


def test_holding_out_says_when_it_fails(lab):
    lab.page.route("**/api/split", lambda route: route.fulfill(status=500))
    lab.page.locator("#data-button").click()
    lab.press("Train on all").press("Hold out 25%")
    expect(lab.page.locator("#toast")).to_have_text("No points could be held out. The server failed (500).")


def test_a_server_that_hangs_is_reported_and_old_scores_recede(new_lab):
    lab = new_lab()
    # The page's own waits run twenty times as fast.
    lab.page.evaluate("""() => {
        const { setInterval: every } = window, timeout = AbortSignal.timeout;
        window.setInterval = (run, wait) => every(run, wait / 20);
        AbortSignal.timeout = (wait) => timeout.call(AbortSignal, wait / 20);
        window.hurried = () => { window.setInterval = every; AbortSignal.timeout = timeout; };
    }""")
    scores = lab.panel("svm").locator(".scores")
    with Held(lab, "**"):
        lab.click("tree", 0, 2)
        lab.page.get_by_text("The server is not answering").wait_for()
        expect(scores).to_have_css("opacity", "0.3")
        lab.page.evaluate("hurried()")
    assert len(lab.settle().reply("svm")["predictions"]) == 201
    expect(scores).to_have_css("opacity", "1")

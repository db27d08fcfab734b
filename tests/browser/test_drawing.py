"""Drawing with mouse, fingers and keys."""

import pytest

MODELS = ("tree", "forest", "adaboost", "svm", "kmeans")


def assert_click_lands(lab, model, x, y):
    before, pixel = len(lab.points), lab.pixel(model, x, y)
    lab.page.mouse.click(*pixel)
    (added,) = lab.settle().points[before:]
    assert lab.pixel(model, added["x"], added["y"]) == pytest.approx(pixel, abs=1)


def test_the_page_opens_on_five_fitted_models_and_needs_no_scrolling(lab):
    assert lab.js("views.map((v) => v.panel.model)") == list(MODELS)
    for model in MODELS:
        assert lab.color_at(model, -3.9, 0)[3] > 0
        assert lab.panel(model).locator(".scores").inner_text()
    assert lab.js(
        "[document.documentElement, document.getElementById('wall')].map((e) => e.scrollHeight - e.clientHeight)"
    ) == [0, 0]
    assert lab.page.locator(".modebar").count() == 0
    assert lab.pixel("tree", 1, 0)[0] - lab.pixel("tree", 0, 0)[0] == pytest.approx(
        lab.pixel("tree", 0, 0)[1] - lab.pixel("tree", 0, 1)[1], abs=0.05
    )


def test_a_click_in_any_panel_adds_one_training_point_and_refits_all(lab):
    lab.page.keyboard.press("3")
    for i, model in enumerate(MODELS):
        assert_click_lands(lab, model, 3 + i / 10, 2.5)
    assert {(point["label"], point["test"]) for point in lab.points[200:]} == {(2, False)}
    assert [len(lab.reply(model)["predictions"]) for model in MODELS] == [205] * 5
    assert lab.reply("forest")["predictions"][200:] == ["C"] * 5


def test_clicks_land_after_zooming_panning_resizing_and_scrolling(lab):
    lab.page.mouse.move(*lab.pixel("tree", 1, 1))
    width = lab.js("scene.view.x[1] - scene.view.x[0]")
    lab.page.mouse.wheel(0, -300)
    lab.until(f"scene.view.x[1] - scene.view.x[0] < {0.9 * width}")
    assert_click_lands(lab.settle(), "svm", 0.3, 0.2)
    lab.page.keyboard.down("Shift")
    lab.drag("tree", (0, 0), (1, 0.5))
    lab.page.keyboard.up("Shift")
    assert lab.settle().js("new Set(views.map((v) => v.plot.frame.x.map((x) => x.toFixed(1)).join())).size") == 1
    assert_click_lands(lab, "forest", -1, -1)
    lab.page.set_viewport_size({"width": 800, "height": 700})
    lab.settle().page.evaluate("scrollTo(0, 260)")
    assert_click_lands(lab.settle(), "svm", 0.5, 0)


def test_a_hand_that_slips_still_places_one_point_where_it_pressed(lab):
    x, y = lab.pixel("tree", 3, 2)
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    lab.page.mouse.move(x + 2, y - 2)
    lab.page.mouse.up()
    (added,) = lab.settle().points[200:]
    assert lab.pixel("tree", added["x"], added["y"]) == pytest.approx([x, y], abs=1)


def test_five_quick_clicks_make_five_points_and_leave_the_axes_alone(lab):
    pixels, origin = [lab.pixel("tree", x, 2.7) for x in range(-2, 3)], lab.pixel("tree", 4, 3)
    for pixel in pixels:
        lab.page.mouse.click(*pixel)
        lab.page.wait_for_timeout(150)
    assert [point["x"] for point in lab.settle().points[200:]] == pytest.approx(range(-2, 3), abs=0.03)
    assert lab.pixel("tree", 4, 3) == origin


def test_a_stroke_refits_as_it_goes_and_is_one_undo_step(lab):
    lab.press("Brush")
    lab.drag("svm", (-3, 2.5), (3, 2.5), release=False)
    lab.until("views.every((v) => reply(v.panel.id).predictions.length > 210)")
    lab.page.mouse.up()
    sprayed = lab.settle().points
    assert all(abs(point["y"] - 2.5) < 0.6 for point in sprayed[200:])
    lab.page.keyboard.press("Control+z")
    assert lab.settle().points == sprayed[:200]
    lab.page.keyboard.press("Control+Shift+z")
    assert lab.settle().points == sprayed


def test_escape_takes_back_the_stroke_under_way(lab):
    before = lab.press("Erase").points
    lab.drag("tree", (-3, 0), (3, 0), release=False)
    assert len(lab.points) < 190
    lab.page.keyboard.press("Escape")
    lab.page.mouse.move(*lab.pixel("tree", 0, -1))
    lab.page.mouse.up()
    assert lab.settle().points == before
    assert lab.page.get_by_role("button", name="Undo").is_disabled()


def test_moving_and_erasing_leave_no_trace_on_the_canvas(lab):
    lab.put([-2, 0, 2], [0, 1, 0], "aba").press("Move")
    lab.drag("tree", (0, 1), (1, -1))
    assert [lab.settle().points[1][axis] for axis in "xy"] == pytest.approx([1, -1], abs=0.02)
    assert (lab.color_at("svm", 0, 1, canvas=1)[3], lab.color_at("svm", 1, -1, canvas=1)[3]) == (0, 255)
    lab.press("Erase").click("forest", -2, 0)
    assert len(lab.settle().points) == 2
    assert (lab.color_at("svm", -2, 0, canvas=1)[3], lab.color_at("svm", 2, 0, canvas=1)[3]) == (0, 255)


def test_from_nothing_to_two_classes_every_panel_has_a_picture_or_a_friendly_line(lab):
    lab.press("Clear all points")
    assert [lab.panel(model).locator(".notice").inner_text() for model in MODELS] == [
        "There are no points yet. Draw a few."
    ] * 5
    assert lab.color_at("tree", 0, 0)[3] == 0
    lab.click("tree", 0, 0)
    assert "only 1 distinct point" in lab.settle().panel("kmeans").locator(".notice").inner_text()
    assert "nothing to separate" in lab.panel("svm").locator(".notice").inner_text()
    assert all(lab.color_at(model, 2, 2)[3] > 0 for model in MODELS[:4])
    lab.page.keyboard.press("2")
    lab.click("tree", 2, 0)
    assert lab.settle().page.locator(".notice:visible").count() == 0


def hue(color):
    return sorted(range(3), key=color.__getitem__)


def test_regions_match_points_and_erasing_a_class_recolours_no_other(lab):
    lab.put([-3, 0, 3, 3, 3], [0, 0, 0, 0, 0], ["3", "7", "100", "100", "lost"])
    wanted = {x: hue(lab.color_at("tree", x, 0, canvas=1)) for x in (-3, 0)} | {3: [0, 2, 1]}
    assert len({tuple(order) for order in wanted.values()}) == 3
    for model in ("tree", "svm"):
        assert {x: hue(lab.color_at(model, x, 0.5)) for x in wanted} == wanted
    lab.press("Erase").click("tree", -3, 0)
    for model in ("tree", "svm"):
        assert [hue(lab.settle().color_at(model, x, 0.5)) for x in (0, 3)] == [wanted[0], wanted[3]]


def test_clusters_keep_their_colours_as_points_are_added(lab):
    lab.load("Blobs").panel("kmeans").locator(".panel-name").click()
    lab.press("k-means++")
    places = [(-2.5, -2), (2.5, -2), (0, 2.8)]
    before = [lab.color_at("kmeans", *place) for place in places]
    for i in range(8):
        lab.click("tree", i / 2 - 2, 0.3)
        assert [lab.settle().color_at("kmeans", *place) for place in places] == before


def test_an_axis_that_is_constant_up_to_rounding_is_shown_as_constant(lab):
    lab.put([1, 2, 3, 4], [0.3, 0.1 + 0.2] * 2, "aabb", source={"title": "Table", "equal": False, "suits": {}})
    assert {"0", "1"} <= set(lab.panel("tree").locator(".ytick").all_text_contents())


@pytest.mark.parametrize(
    ("y", "equal"),
    [
        ((-2.2, 2.2), True),
        ((-1.26, -1.24), True),
        ((-123456, -123400), False),
        ((1.70291e9, 1.70299e9), False),
        ((1e-20, 9e-20), False),
    ],
)
def test_no_tick_loses_its_sign_or_a_digit(lab, y, equal):
    x = [0, y[1] - y[0]]
    lab.put(x, list(y), "ab", source={"title": "Table", "equal": equal, "suits": {}}).explain("tree")
    plot = lab.panel("tree").locator(".plot")
    ticks = plot.locator(".ytick text:visible").evaluate_all("all => all.map(one => one.getBoundingClientRect().x)")
    assert len(ticks) > 1
    assert min(ticks) >= plot.bounding_box()["x"]


def test_the_plot_does_not_shift_while_a_point_is_moved(lab):
    lab.put([0, 1, 2], [-33.871, -33.865, -33.5], "aba", source={"title": "Table", "equal": False, "suits": {}})
    surface = lab.panel("tree").locator(".surface")
    before = surface.bounding_box()
    lab.page.keyboard.press("m")
    lab.drag("tree", (2, -33.5), (2, -33.868), release=False)
    lab.frames()
    assert lab.points[2]["y"] < -33.86
    assert surface.bounding_box() == before
    lab.page.mouse.up()


def test_ordinary_ticks_stay_beside_the_plot_and_those_inside_it_keep_their_colour(new_lab):
    lab = new_lab(color_scheme="dark")
    panel = lab.panel("tree")
    ordinary = [[-6000, 6000], [0, 0.0005], [-0.004, 0.004], [-33.871, -33.865]]
    for y, inside in [*((y, False) for y in ordinary), ([1e9, 1e9 + 4], True)]:
        lab.put([0, 1], y, "ab", source={"title": "Table", "equal": False, "suits": {}})
        tick, x_tick = (panel.locator(f".{axis}tick text:visible").first for axis in "yx")
        assert (tick.bounding_box()["x"] >= panel.locator(".surface").bounding_box()["x"]) == inside
        assert tick.evaluate("(text) => text.style.fill") == x_tick.evaluate("(text) => text.style.fill")


def test_a_class_name_stays_text(lab):
    lab.page.locator(".chip").first.dblclick()
    lab.page.get_by_label("Name", exact=True).fill("<b>big</b>")
    lab.page.keyboard.press("Enter")
    lab.settle().press("First step")
    assert "<b>big</b>" in lab.page.locator(".caption").inner_text()
    assert "<b>big</b>" in lab.explain("tree").inner_text()
    assert lab.page.locator("b").count() == 0


def test_points_are_placed_and_moved_from_the_keyboard(lab):
    lab.load("Blank canvas").panel("tree").locator(".surface").focus()
    for key in ["Enter", "2", *["ArrowRight"] * 5, "Enter", "m", "Enter", *["ArrowUp"] * 3, "Enter"]:
        lab.page.keyboard.press(key)
    first, second = (lab.pixel("tree", point["x"], point["y"]) for point in lab.settle().points)
    assert [second[0] - first[0], second[1] - first[1]] == pytest.approx([50, -30], abs=0.5)
    assert lab.reply("svm")["predictions"] == ["A", "B"]


def test_on_a_phone_a_finger_draws_and_two_fingers_only_zoom(new_lab):
    lab = new_lab(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True, device_scale_factor=2)
    assert lab.js("document.documentElement.scrollWidth") == 390
    x, y = lab.pixel("tree", 0, 0)
    lab.page.touchscreen.tap(x, y)
    assert len(lab.settle().points) == 201

    width, touch = lab.js("scene.view.x[1] - scene.view.x[0]"), lab.page.context.new_cdp_session(lab.page)
    for kind, offsets in [("touchStart", [-15]), ("touchStart", [-15, 15]), ("touchMove", [-30, 30]), ("touchEnd", [])]:
        fingers = [{"x": x + offset, "y": y, "id": i} for i, offset in enumerate(offsets)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert len(lab.settle().points) == 201
    assert lab.js("scene.view.x[1] - scene.view.x[0]") == pytest.approx(width / 2, rel=0.05)
    lab.press("Play", lab.page.locator("#timeline")).until("scene.step >= 1")

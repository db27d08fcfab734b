"""Add a model: the map, its pictures, and the ways to choose from it."""

from playwright.sync_api import expect

# The colours at two opposite corners of a picture, as a class each: the first class is blue, and the second orange.
CORNERS = """(canvas) => [[4, 4], [canvas.width - 4, canvas.height - 4]].map(([x, y]) => {
    const [red, , blue] = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
    return blue > red ? "first" : "second";
})"""


def open_map(lab):
    lab.press("Add a model")
    expect(lab.page.locator(".card:not(:has(canvas))")).to_have_count(0)
    return lab.page.get_by_role("dialog")


def card(lab, title):
    return lab.page.get_by_role("dialog").get_by_role("button", name=title, exact=True)


def test_every_model_stands_in_its_place_and_in_view_on_a_small_projector(lab, client):
    lab.page.set_viewport_size({"width": 1024, "height": 768})
    dialog = open_map(lab.settle())
    across = []
    for model in client.get("/api/catalog").json()["models"]:
        family = "Parametric A fixed number" if model["place"]["parametric"] else "Non-parametric"
        found = dialog.get_by_role("group", name=family).get_by_role("button", name=model["title"], exact=True)
        assert len(found.locator(".tasks").inner_text().split()) == len(model["tasks"])
        across.append((found.bounding_box()["x"], model["place"]["complexity"]))
    levels = [level for _, level in sorted(across)]
    assert levels == sorted(levels)
    assert dialog.evaluate("(d) => [d.scrollHeight - d.clientHeight, d.scrollWidth - d.clientWidth]") == [0, 0]

    lab.page.set_viewport_size({"width": 320, "height": 640})
    assert dialog.evaluate("(d) => d.scrollWidth - d.clientWidth") == 0


def test_a_picture_is_the_answer_on_your_points_and_is_asked_for_once(lab):
    for labels, corners in [("aabb", ["first", "second"]), ("abba", ["first", "first"])]:
        lab.put([0, 1, 4, 5], [0, 1, 0, 1], labels)
        expect(open_map(lab)).to_contain_text("on your points")
        assert card(lab, "Decision tree").locator("canvas").evaluate(CORNERS) == corners
        lab.press("Close")
    asked = len(lab.requests)
    open_map(lab)
    assert lab.requests[asked:] == []
    lab.press("Close").press("Clear all points")
    expect(open_map(lab)).to_contain_text("on an example set")
    lab.press("Close")


def test_the_keyboard_chooses_a_model_and_one_for_another_task_leads_to_its_wall(lab):
    open_map(lab)
    expect(card(lab, "Perceptron")).to_be_focused()
    expect(lab.page.locator("dialog footer")).to_contain_text("A straight boundary")
    lab.page.keyboard.press("ArrowUp")
    expect(card(lab, "Linear regression")).to_be_focused()
    assert "Adds it to the Regress wall" in card(lab, "Linear regression").text_content()
    lab.page.keyboard.press("Enter")
    assert lab.settle().js("[scene.wall, views.at(-1).panel.model]") == ["regression", "linear"]


def test_a_double_click_on_a_card_adds_one_panel_and_no_point(lab):
    open_map(lab)
    cards = [one.bounding_box() for one in lab.page.locator(".card:not([data-elsewhere])").all()]
    plots = [one.bounding_box() for one in lab.page.locator(".panel .surface").all()]
    middles = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in cards]
    over_plots = [
        (x, y)
        for x, y in middles
        for plot in plots
        if 0 < x - plot["x"] < plot["width"] and 0 < y - plot["y"] < plot["height"]
    ]
    lab.page.mouse.dblclick(*over_plots[0])
    assert lab.settle().js("[views.length, scene.points.length]") == [6, 200]

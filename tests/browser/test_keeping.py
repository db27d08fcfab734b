"""Autosave, the Recent list, links and scene files."""

import re

from playwright.sync_api import expect

from tests.browser.fixtures import FIXTURES, paste, serious_faults
from tests.browser.lab import Lab

LINK = (FIXTURES / "scene-v1.link").read_text().strip()
PREDICTIONS = "views.map((v) => reply(v.panel.id).predictions)"
SAVE_NOW = '(await import("/js/keeping/autosave.js")).saveNow()'
FILL_STORAGE = """() => {
    for (let size = 2 ** 23, i = 0; size >= 1; i++) {
        try { localStorage.setItem(i, "x".repeat(size)); } catch { size /= 2; }
    }
}"""


def places(lab):
    return lab.js("scene.points.map(({x, y, label, test}) => [x, y, label, test])")


def reload(lab):
    lab.page.reload()
    lab.page.locator("#share-button").wait_for()
    return lab.settle()


def share(lab):
    lab.page.locator("#share-button").click()
    return lab.page.locator("#share-menu")


def recent(lab, words):
    return lab.page.locator(".recent .entry").filter(has_text=words)


def generate(lab, **recipe):
    lab.js('(await import("/js/views/data-menu.js")).generate(arg)', recipe)


def browse_sets(lab):
    """Look at more untouched sets than are kept."""
    for seed in range(8):
        generate(lab, id="blobs", seed=seed, size=20)
    lab.js(SAVE_NOW)


def test_a_copied_link_gives_the_same_predictions_in_a_fresh_browser(lab, new_lab):
    lab.page.evaluate("delete Navigator.prototype.clipboard")  # as on plain http
    lab.click("tree", -2, -2)
    lab.page.keyboard.press("3")
    lab.click("tree", 2, 2)
    lab.set("svm", "C", 30)
    lab.js("store.show({ step: 3 })")
    lab.settle()
    menu = share(lab)
    menu.get_by_role("button", name="Copy link").click()
    expect(menu).to_contain_text("Copied")
    lab.page.evaluate("document.querySelector('#share-menu').append(document.createElement('textarea'))")
    menu.locator("textarea").press("ControlOrMeta+v")

    other = new_lab(menu.locator("textarea").input_value())
    assert len(places(other)) == 202
    assert places(other) == places(lab)
    assert other.js(PREDICTIONS) == lab.js(PREDICTIONS)
    assert other.js("scene.view") == lab.js("wall.viewOnShow()")
    shown = "[scene.step, scene.chosen, scene.panels]"
    assert other.js(shown) == lab.js(shown)


def test_a_scene_too_big_for_a_link_travels_as_a_file(lab, new_lab):
    lab.press("Cluster")
    generate(lab, size=20_000)
    menu = share(lab.settle())
    expect(menu).to_contain_text("too big for a link")
    expect(menu.get_by_role("button", name="Copy link")).to_be_hidden()
    with lab.page.expect_download() as saved:
        menu.get_by_role("button", name="Save as a file").click()
    other = new_lab()
    with other.page.expect_file_chooser() as chooser:
        share(other).get_by_role("button", name="Open a file…").click()
    assert chooser.value.element.evaluate("(input) => input.isConnected")
    chooser.value.set_files(saved.value.path())
    other.until("scene.points.length === 20000")
    for same in "scene.points.map(({x, y}) => [x, y])", PREDICTIONS:
        assert other.settle().js(f"JSON.stringify({same})") == lab.js(f"JSON.stringify({same})")


def test_a_link_spares_the_drawing_and_a_reload_spares_edits_to_the_link(lab, server):
    lab.click("tree", 0, 0)
    mine = places(lab)
    lab.page.goto(server.url + LINK)
    lab.until("scene.points.length === 8")
    lab.settle().page.keyboard.press("p")
    lab.click("tree", 25, 0)
    assert len(places(reload(lab))) == 9
    share(lab)
    recent(lab, "201 points").click()
    lab.until("scene.points.length === 201")
    assert places(lab) == mine


def test_a_link_to_another_host_opens_when_pasted_onto_the_page(lab):
    paste(lab, "http://classroom.invalid:8000/" + LINK)
    lab.until("scene.source.title === 'Version 1'")
    lab.page.keyboard.press("Control+z")
    assert len(places(lab)) == 200


def test_two_tabs_each_keep_their_own_drawing(lab, server):
    lab.click("tree", 0, 0)
    lab.until("Object.values(localStorage).some((text) => text.includes('\"size\":201'))")
    second = Lab(lab.page.context.new_page()).open(server.url)
    assert places(second) == places(lab)
    second.click("tree", 1, 1)
    second.click("tree", 2, 1)
    lab.click("tree", -1, -1)
    drawn = places(lab), places(second)
    assert (places(reload(lab)), places(reload(second))) == drawn
    second.page.close()
    share(lab)
    expect(recent(lab, "203 points")).to_have_count(1)


def test_a_cleared_drawing_outlasts_any_number_of_untouched_sets(lab):
    lab.click("kmeans", 0, 0)
    mine = places(lab)
    lab.js('(await import("/js/state/drawing.js")).clearPoints()')
    assert places(reload(lab)) == []
    browse_sets(lab)
    assert lab.js("localStorage.length") == 8  # The drawing, six spares and the scene on show.
    share(reload(lab))
    recent(lab, "201 points").press("Enter")
    lab.until("scene.points.length === 201")
    assert places(lab) == mine


def test_starting_afresh_resets_the_panels_and_keeps_the_drawing_in_recent(lab):
    first = lab.js("scene.panels")
    lab.click("tree", 0, 0)
    lab.set("svm", "C", 30)
    share(lab).get_by_role("button", name="Start afresh").click()
    lab.until("scene.points.length === 200")
    assert lab.js("scene.panels") == first
    share(lab)
    expect(recent(lab, "201 points")).to_have_count(1)
    assert serious_faults(lab, "#share-menu") == []


def test_a_walls_own_set_does_not_take_the_place_of_a_drawing_on_it(lab):
    size = len(lab.press("Regress").points)
    lab.click("tree", 0, 0)
    share(lab).get_by_role("button", name="Start afresh").click()
    assert len(lab.settle().press("Regress").points) == size
    share(lab)
    expect(recent(lab, f"{size + 1} points")).to_have_count(1)


def test_only_a_set_that_nobody_chose_gives_way_to_another_walls(lab):
    name = lab.page.locator("#data-name")
    link = share(lab).get_by_label("Link to this scene")
    expect(link).not_to_have_value("")
    address = link.input_value()
    expect(reload(lab).press("Cluster").page.locator("#data-name")).to_contain_text("Stretched blobs")
    lab.page.goto(address)
    expect(name).to_contain_text("Moons")
    reload(lab).press("Cluster")
    assert "Moons" in name.inner_text()


def test_a_double_click_does_not_answer_its_own_question(lab):
    lab.click("tree", 0, 0)
    share(lab.load("Circles")).get_by_role("button", name="Remove Moons").first.dblclick()
    assert recent(lab, "201 points").count() == 1
    lab.press("Remove", lab.page.locator(".recent"))
    expect(recent(lab, "201 points")).to_have_count(0)


def test_nothing_is_written_during_a_stroke(lab):
    lab.js(SAVE_NOW)
    lab.page.clock.install()
    stored = "Object.values(localStorage)"
    before = lab.js(stored)
    lab.page.keyboard.press("b")
    lab.drag("tree", (-2, -2), (2, 2), release=False)
    lab.page.clock.fast_forward(5000)
    assert lab.js("scene.points.length") > 200
    assert lab.js(stored) == before
    lab.page.mouse.up()
    lab.until(f"JSON.stringify({stored}) !== JSON.stringify(arg)", before)


def test_a_borrowed_playground_is_not_saved(lab):
    suspend = 'void (window.resume = (await import("/js/keeping/index.js")).suspendSaving())'
    lab.click("tree", 0, 0)
    lab.js(suspend)
    lab.put([0, 1], [0, 1], "ab")
    assert len(places(reload(lab))) == 201
    lab.js(suspend)
    lab.js("resume()")
    lab.click("tree", 1, 1)
    assert len(places(reload(lab))) == 202


def test_blocked_storage_is_reported_and_the_rest_works(lab):
    lab.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });""")
    lab.page.reload()
    expect(lab.page.locator("#toast")).to_contain_text("blocks storage")
    lab.settle().click("tree", 0, 0)
    assert len(places(lab)) == 201
    menu = share(lab)
    expect(menu).to_contain_text("blocks storage")
    expect(menu.get_by_label("Link to this scene")).not_to_have_value("")


def test_full_storage_is_reported_and_only_the_person_removes_a_drawing(lab):
    lab.click("tree", 0, 0)
    lab.put([0, 1], [0, 1], "ab").js(SAVE_NOW)
    lab.page.evaluate(FILL_STORAGE)
    for i in range(1, 9):  # Enough to outgrow the old entry, whatever else in it has become shorter.
        lab.click("tree", i / 10, 0.5)
    expect(lab.page.locator("#toast")).to_contain_text("storage is full")
    menu = share(lab)
    menu.get_by_role("button", name="Remove Moons").press("Enter")
    expect(recent(lab, "201 points")).to_have_count(1)
    lab.page.keyboard.press("Enter")
    expect(menu).to_contain_text("Saved in this browser")
    assert len(places(reload(lab))) == 10


def test_a_saved_scene_from_a_newer_release_is_left_as_it_is(lab, server):
    lab.click("tree", 0, 0)
    lab.page.goto(f"{server.url}/icon.svg")
    lab.page.evaluate("""Object.entries(localStorage).map(
        ([key, text]) => localStorage.setItem(key, text.replace('"version":1', '"version":3')))""")
    lab.page.goto(server.url)
    expect(lab.page.locator("#toast")).to_contain_text("newer Boundary Lab")
    lab.page.locator("#share-button").wait_for()
    assert lab.js("Object.values(localStorage).filter((text) => text.includes('\"version\":3')).length") == 1
    assert len(places(lab)) == 200


def test_scenes_with_the_same_points_are_copies_only_if_all_else_is_the_same(lab):
    lab.put([0, 1, 2], [0, 1, 0], "aba")
    for change in (
        "drawing.renameClass(0, 'cats')",
        "store.edit({ panels: scene.panels.slice(1) })",
        "store.show({ step: 1 })",
    ):
        lab.put([5, 6], [5, 6], "xy")
        share(lab)
        recent(lab, "3 points").last.click()
        lab.until("scene.points.length === 3")
        lab.js(change)
    lab.put([5, 6], [5, 6], "xy")
    browse_sets(lab)
    share(reload(lab))
    expect(recent(lab, "3 points")).to_have_text(
        [re.compile(words) for words in ("a, b3 points · 4", "cats, b", "a, b3 points · 5")]
    )


def test_no_drawing_is_dropped_unasked_and_nor_are_settings(lab, server):
    lab.set("svm", "C", 30)
    lab.page.goto(server.url + LINK)
    lab.until("scene.points.length === 8")
    lab.js("store.edit({ panels: [] })")
    for i in range(40):
        lab.js(
            """drawing.loadData({ points: [scenes.newPoint(arg, 0, 0, false)],
                source: { title: `Drawing ${arg}`, equal: true, suits: {} } })""",
            i,
        )
    browse_sets(lab)
    share(lab)
    expect(recent(lab, "Drawing")).to_have_count(40)
    recent(lab, "Moons").filter(has_text="200 points").click()
    assert lab.until("scene.panels.find((panel) => panel.params.C)?.params") == {"C": 30}


def test_a_set_made_again_stays_one_drawing(lab):
    lab.click("tree", 0, 0)
    for noise in 0.1, 0.2:
        generate(lab, noise=noise)
        lab.js(SAVE_NOW)
    browse_sets(lab)
    share(lab)
    expect(recent(lab, "201 points")).to_have_count(1)


def test_a_table_that_finds_no_room_outlasts_other_data_and_a_reload(lab):
    asked = []
    lab.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    lab.click("tree", 0, 0)
    lab.put([0, 1], [0, 1], "ab").js(SAVE_NOW)
    lab.page.evaluate(FILL_STORAGE)
    table = places(lab.put(list(range(30)), [0, 1] * 15, "abc" * 10))
    share(reload(lab.load("Blobs")))
    assert asked == ["beforeunload"]
    expect(recent(lab, "30 points")).to_contain_text("only in this tab")
    lab.press("Remove Moons").press("Remove", lab.page.locator("#share-menu"))
    expect(recent(lab, "30 points")).not_to_contain_text("only in this tab")
    recent(lab, "30 points").click()
    lab.until("scene.points.length === 30")
    lab.page.evaluate("sessionStorage.clear()")
    assert places(reload(lab)) == table
    assert asked == ["beforeunload"]


def test_the_browser_is_asked_to_keep_the_first_work_and_the_menu_tells_its_answer(lab):
    lab.page.add_init_script("""let granted = false;
        navigator.storage.persist = async () => (granted = true);
        navigator.storage.persisted = async () => granted;""")
    expect(share(reload(lab))).to_contain_text("Safari after seven days")
    lab.page.keyboard.press("Escape")
    lab.click("tree", 0, 0)
    expect(share(lab)).to_contain_text("until you clear its site data")


def test_a_link_shows_what_the_screen_did_in_a_window_of_another_shape(lab, new_lab):
    lab.page.set_viewport_size({"width": 1100, "height": 1300})
    top = lab.settle().js("view('tree').plot.frame.y[1]") - 0.2
    assert top > lab.js("scene.view.y[1]") + 0.5
    lab.click("tree", 0, top)
    field = share(lab.settle()).get_by_label("Link to this scene")
    expect(field).not_to_have_value("")
    wide = new_lab(field.input_value(), viewport={"width": 1900, "height": 600})
    assert wide.points[-1]["y"] < wide.js("Math.min(...views.map((v) => v.plot.frame.y[1]))")

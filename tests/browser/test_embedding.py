"""Share → Embed, in a course page on another site; and the exported web page, with no server at all."""

import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import boundarylab
from tests.browser.fixtures import serious_faults
from tests.browser.test_exporting import in_module, take
from tests.servers import Server

# Blocked storage throws when it is named, so even that counts as a use.
WATCH_STORAGE = """
window.touched = [];
for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
  Object.defineProperty(window, name, { get: () => void touched.push(name) });
Object.defineProperty(document, "cookie", { get: () => touched.push("cookie"), set: () => touched.push("cookie") });
Object.defineProperty(navigator, "storage", { get: () => void touched.push("storage") });
"""
CUT_OFF = """[...document.querySelectorAll("button, a, input, .surface")].filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
}).map((element) => element.outerHTML)"""


@contextmanager
def course_page(folder, snippet):
    """Its address. It is on localhost and the lab on 127.0.0.1, so the frame is a third party's."""
    head = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    (folder / "index.html").write_text(f'{head}<input autofocus><br>{snippet}<p style="height: 300vh">', "utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, args=[0.01]).start()
        try:
            yield f"http://localhost:{host.server_port}/"
        finally:
            host.shutdown()


@pytest.fixture
def for_others():
    with Server("--allow-host", "lab.example", "--workers", "1") as running:
        yield running


def make_snippet(lab):
    lab.press("Share")
    lab.page.get_by_role("button", name="Embed").click()
    dialog = lab.page.get_by_role("dialog")
    expect(dialog.frame_locator("iframe").locator(".panel h2")).to_have_text(["Decision tree"])
    dialog.get_by_role("checkbox", name="SVM").check()
    dialog.get_by_role("group", name="Controls of Decision tree").get_by_label("Impurity").check()
    expect(dialog.frame_locator("iframe").locator(".slim-control > :first-child")).to_have_text(
        ["Impurity", "Depth", "C"]
    )
    assert serious_faults(lab, "dialog") == []
    snippet = dialog.get_by_label("Snippet").input_value()
    dialog.get_by_role("button", name="Close").click()
    return snippet


def test_an_embed_is_live_and_leaves_the_page_around_it_alone(lab, browser, server, for_others, tmp_path):
    snippet = make_snippet(lab).replace("<iframe", '<iframe sandbox="allow-scripts"')
    snippet = snippet.replace(server.url, for_others.url)
    with course_page(tmp_path, snippet) as address, browser.new_context(has_touch=True) as profile:
        page = profile.new_page()
        page.on("pageerror", lambda error: lab.errors.append(error.stack))
        page.add_init_script(WATCH_STORAGE)
        page.goto(address)
        visits = page.evaluate("history.length")
        frame = page.frames[1]
        scores = frame.locator(".scores").first
        expect(scores).to_have_text(lab.panel("tree").locator(".scores").text_content())
        expect(frame.locator(".panel:has(.xtick)")).to_have_count(2)
        expect(page.locator("input")).to_be_focused()
        assert frame.evaluate(CUT_OFF) == []

        first = scores.text_content()
        frame.get_by_role("slider", name="Depth").press("Home")
        expect(frame.locator(".counter")).to_have_text("2 / 2")
        link = frame.get_by_role("link", name="Open in Boundary Lab")
        before = link.get_attribute("href")
        frame.locator(".surface").first.click()
        expect(link).not_to_have_attribute("href", before)
        edited = link.evaluate("(link) => link.href")
        frame.get_by_role("button", name="Reset").click()
        expect(scores).to_have_text(first)
        frame.get_by_role("button", name="Step forward").click()
        expect(frame.locator(".step-badge").first).to_have_text(re.compile("step 1 of"))
        frame.locator("h2").first.dblclick()
        expect(frame.locator(".panel:visible")).to_have_count(2)

        frame.locator(".surface").first.hover()
        page.mouse.wheel(0, 120)
        page.wait_for_function("scrollY === 120")

        page.set_viewport_size({"width": 360, "height": 720})
        page.evaluate("scrollTo(0, 0)")
        frame.get_by_role("navigation").get_by_role("button", name="SVM").tap()
        expect(frame.locator(".panel:visible h2")).to_have_text(["SVM"])
        assert frame.evaluate(CUT_OFF) == []
        assert frame.locator(".surface:visible").bounding_box()["height"] > 170
        touch = partial(profile.new_cdp_session(page).send, "Input.dispatchTouchEvent")
        for start in (frame.get_by_role("slider", name="C", exact=True), frame.locator(".surface:visible")):
            page.evaluate("scrollTo(0, 0)")
            box = start.bounding_box()
            x, y = box["x"] + 0.9 * box["width"], box["y"] + 0.7 * box["height"]
            for step, kind in enumerate(["touchStart", *["touchMove"] * 5]):
                touch({"type": kind, "touchPoints": [{"x": x, "y": y - 25 * step}]})
            page.wait_for_function("scrollY > 50")
            touch({"type": "touchCancel", "touchPoints": []})  # Lifting the finger would fling the page.
        expect(frame.locator(".panel:visible .slim-control .value")).to_have_text("1")
        assert (frame.evaluate("touched"), page.evaluate("history.length")) == ([], visits)

        frame.goto(frame.url[:-40])
        expect(frame.get_by_role("alert")).to_contain_text("damaged")

    lab.page.goto(edited.replace(for_others.url, server.url))
    expect(lab.page.locator("#data-button")).to_contain_text("201 points")
    expect(lab.page.locator(".panel h2")).to_have_text(["Decision tree", "SVM"])


def test_the_exported_web_page_plays_offline_with_names_as_text(lab, browser, tmp_path):
    lab.put([0, 1, 2, 3, 4], [0, 1, 0, 1, 0], ["<b>x</b>", "</script>", "</script>", "<b>x</b>", "$y$"])
    steps = lab.reply("tree")["steps"]
    name, content = take(lab, "Its steps", "HTML")
    (tmp_path / name).write_bytes(content)
    with browser.new_context(offline=True, viewport={"width": 360, "height": 500}) as profile:
        page = profile.new_page()
        page.on("pageerror", lambda error: lab.errors.append(error.stack))
        page.goto((tmp_path / name).as_uri())
        expect(page.locator(".legendtext")).to_have_text(["<b>x</b>", "</script>", "$y$"])
        finished = page.locator("#plot .js-fill").count()
        page.get_by_role("slider").press("Home")
        expect(page.locator("#caption")).to_have_text(steps[0]["caption"])
        expect(page.locator("#plot .js-fill")).not_to_have_count(finished)
        page.get_by_role("slider").fill(str(len(steps) - 2))
        page.get_by_role("button", name="Play").click()
        expect(page.locator("#caption")).to_have_text(steps[-1]["caption"])
        assert page.evaluate(CUT_OFF) == []


def test_a_figure_fits_a_narrow_notebook(browser, tmp_path):
    model = boundarylab.fit("adaboost", [[0, 0], [1, 1], [2, 0], [3, 1], [4, 0]], list("abbab"), n_estimators=4)
    model.at(2).figure().write_html(tmp_path / "figure.html", auto_play=False)
    with browser.new_context(viewport={"width": 620, "height": 720}) as profile:
        page = profile.new_page()
        page.goto((tmp_path / "figure.html").as_uri())
        expect(page.locator(".annotation-text")).to_contain_text("Round 3")
        boxes = [page.locator(part).bounding_box() for part in (".annotation-text", ".legend", ".slider-rail-rect")]
        assert max(box["x"] + box["width"] for box in boxes) < 620


def test_an_embed_holds_an_ensembles_members_but_no_other_panel_or_column(lab):
    lab.load("Iris flowers")
    in_module(lab, "state/panels", 'm.addPanels([{ model: "vote", task: "classification", params: {}, seed: 0 }])')
    shown = '[{ id: view("vote").panel.id, controls: [] }]'
    stored = in_module(lab.settle(), "keeping/embed-format", f"m.storedEmbed({{ scene, shown: {shown} }})")["scene"]
    assert [panel["model"] for panel in stored["panels"]] == ["tree", "forest", "adaboost", "svm", "vote"]
    assert lab.js("scene.table.columns.length") > 3
    assert "table" not in stored

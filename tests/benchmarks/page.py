"""The page in headless Chromium, with the server's work included."""

import json
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from boundarylab.boundaries.view import View
from tests.benchmarks.release import release_server
from tests.benchmarks.workload import FIVE, beside, fresh, ms, settled
from tests.browser.lab import LAPTOP, Lab, launch
from tests.helpers import xy_of
from tests.servers import Server

HERE = Path(__file__).parent
# Resolves once the panels of the models in `arg` have the answer to the scene as it now is.
ALL_CURRENT = """void (window.shown = async () => {
    await new Promise((next) => queueMicrotask(next));
    const current = () => arg.every((model) => results.resultOf(view(model).panel.id).current);
    const watching = new AbortController();
    let stop;  // The release's `watch` takes no signal, and returns this.
    await new Promise((done) => { stop = store.watch(() => [current()], () => current() && done(), watching.signal); });
    watching.abort();
    stop?.();
})"""


@contextmanager
def opened(server=None):
    with settled(server or Server()) as running, sync_playwright() as playwright:
        browser = launch(playwright)
        page = browser.new_page(viewport=LAPTOP)
        page.add_init_script(path=HERE / "stopwatch.js")
        yield running, browser, Lab(page).open(running.url)
        browser.close()


def laps(page, pixels, between=lambda: None):
    """Move the mouse to each pixel, waiting each time until the result is on screen."""
    page.evaluate("laps.length = 0")
    for i, pixel in enumerate(pixels):
        page.mouse.move(*pixel)
        page.evaluate("(i) => laps.length > i || new Promise((done) => { lapEnded = done; })", i)
        between()
    return page.evaluate("(window.shown = null, laps.slice(2))")


def load(lab, data):
    lab.put(data["x"], data["y"], data["label"])
    lab.set("adaboost", "n_estimators", 100).set("kmeans", "n_clusters", 5).set("kmeans", "n_init", 10)


def stroke(lab, tool, n_moves, over="tree", awaited=tuple(FIVE), stride=2):
    """The times of one stroke across a panel, until the `awaited` panels are repainted."""
    lab.press(tool)
    x, y = lab.pixel(over, -3, 1)
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()

    def wall_at_rest():
        if awaited:
            lab.until("views.every((v) => results.resultOf(v.panel.id).current)")

    wall_at_rest()
    lab.js(ALL_CURRENT, list(awaited))
    times = laps(lab.page, [(x + 10 + stride * i, y + i % 2) for i in range(n_moves)], wall_at_rest)
    lab.page.mouse.up()
    lab.settle()
    return times


def ready_made_wall(data):
    xy = xy_of(data)
    label = np.array(data["label"]).astype(int)
    view = View.around(xy)
    shared = {"xs": view.xs.tolist(), "ys": view.ys.tolist(), "classes": [xy[label == c].T.tolist() for c in (0, 1)]}
    grids = (peer().fit(xy, label).predict(view.pixels()).reshape(256, 256) for _, peer in FIVE.values())
    return [shared | {"z": grid.tolist()} for grid in grids]


def plain_page(server, browser, n):
    page = browser.new_page(viewport=LAPTOP)
    page.add_script_tag(content=server.client.get("/plotly.min.js").text)
    for script in ("stopwatch.js", "plain.js"):
        page.add_script_tag(path=HERE / script)
    page.evaluate("(walls) => startPlainPage(JSON.parse(walls))", json.dumps([ready_made_wall(fresh(n)) for _ in "ab"]))
    times = laps(page, [(100 + i, 100) for i in range(12)])
    page.close()
    return times


def following_the_hand():
    """From a pointer move, dragging one point, to five refitted and repainted panels."""
    yield ["Points", "Boundary Lab", "Plotly.react alone", "Quicker"]
    with opened() as (server, browser, lab):
        for n in (500, 5000):
            load(lab, fresh(n))
            yield [f"{n:,}", *beside(stroke(lab, "Point", 32), plain_page(server, browser, n))]


def under_the_hand():
    """At 500 points, from a pointer move to the repainted panel that it moved in, beside the release's whole wall."""
    yield ["Panel", "Boundary Lab", "The release's wall", "Quicker"]
    with opened(release_server()) as (_, _, lab):
        load(lab, fresh(500))
        theirs = stroke(lab, "Point", 32)
    with opened() as (_, _, lab):
        for model in FIVE:
            load(lab, fresh(500))
            yield [model, *beside(stroke(lab, "Point", 32, over=model, awaited=[model]), theirs)]


def at_the_limit():
    """Near 20,000 points: from a pointer move to the frame that shows it."""
    yield ["Gesture", "Median", "Slowest"]
    with opened() as (_, _, lab):
        load(lab, fresh(19_500))
        times = stroke(lab, "Brush", 30, awaited=(), stride=7)
        yield ["Brush, while five models refit", ms(np.median(times)), ms(max(times))]

        lab.set("forest", "n_estimators", 500)
        box = lab.page.get_by_role("slider", name="Step").bounding_box()
        x = box["x"] + box["width"] - 20
        y = box["y"] + box["height"] / 2
        lab.page.mouse.move(x, y)
        lab.page.mouse.down()
        # A slider's own event comes after the pointer's.
        lab.js(
            ALL_CURRENT.replace("queueMicrotask(next)", "addEventListener('input', next, { once: true })"), list(FIVE)
        )
        times = laps(lab.page, [(x - 10 * i, y) for i in range(1, 32)])
        yield [f"Scrubbing a forest of {len(lab.reply('forest')['steps'])} trees", ms(np.median(times)), ms(max(times))]

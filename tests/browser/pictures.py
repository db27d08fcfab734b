"""The README's recording and the guide's screenshot: the real page, photographed after each move."""

import io
import math
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.lab import Lab, launch
from tests.servers import Server

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def tour(lab):
    """Does things, and yields for how many milliseconds each result should stay."""
    yield 1500
    lab.press("Brush").page.keyboard.press("3")
    path = [lab.pixel("tree", 3.2 * math.cos(1.25 - i / 14), 2.9 * math.sin(1.25 - i / 14)) for i in range(12)]
    lab.page.mouse.move(*path[0])
    for pixel in path:
        lab.page.mouse.move(*pixel)
        lab.page.mouse.down()
        lab.page.mouse.up()
        yield 170
    lab.press("Point")
    yield 900

    lab.load("Blobs").explain("kmeans")
    for _ in range(7):
        lab.page.locator("#timeline .next").click()
        lab.settle().page.wait_for_timeout(700)
        yield 850

    lab.press("Back to the wall").explain("tree")
    for place in ((-2, -1), (0, 1.5), (2, -1)):
        lab.page.mouse.move(*lab.pixel("tree", *place))
        lab.page.wait_for_timeout(400)
        yield 1100


with Server() as server, sync_playwright() as playwright:
    lab = Lab(launch(playwright).new_page(viewport={"width": 1366, "height": 768})).open(server.url)
    lab.page.screenshot(path=IMAGES / "wall.png")
    frames = []
    durations = []
    for duration in tour(lab):
        photo = Image.open(io.BytesIO(lab.settle().page.screenshot())).convert("RGB")
        frames.append(photo.quantize(255, Image.Quantize.MEDIANCUT, kmeans=2, dither=Image.Dither.NONE))
        durations.append(duration)
    frames[0].save(IMAGES / "tour.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0)

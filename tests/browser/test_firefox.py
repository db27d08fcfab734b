import os
import shutil

import pytest

from tests.browser.firefox import launch
from tests.browser.lab import LAPTOP
from tests.browser.walk.walker import SIGHT

FIREFOX = os.environ.get("BOUNDARYLAB_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
ESCAPE = "\ue00c"
# How many panels show a score, and a picture that is not blank.
PAINTED = """[...document.querySelectorAll(".panel")].filter((panel) => {
    const canvas = panel.querySelector("canvas");
    const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    return /\\d/.test(panel.querySelector(".scores").innerText) && pixels.some((value) => value > 0);
}).length"""


def says(selector, words):
    return f"document.querySelector({selector!r})?.innerText.includes({words!r})"


@pytest.mark.skipif(not FIREFOX, reason="there is no Firefox on PATH: install one, or name it in BOUNDARYLAB_FIREFOX")
def test_firefox_draws_fits_explains_compares_and_keeps_the_drawing(server, client, tmp_path):
    models = [model["title"] for model in client.get("/api/catalog").json()["models"]]
    with launch(FIREFOX, tmp_path) as firefox:
        firefox.open(server.url, LAPTOP)
        firefox.until(f"{PAINTED} === 5 && {says('#data-button', '200 points')}")
        assert firefox.evaluate(f"({SIGHT})({models}).faults") == []

        firefox.click(".panel .surface")
        firefox.until(says("#data-button", "201 points"))
        firefox.press("o")
        firefox.until(says("#explanation", "≤"))
        firefox.press(ESCAPE)
        firefox.press("c")
        firefox.until(says("#compare .scoreboard", "±"))

        firefox.open(server.url, LAPTOP)
        firefox.until(f"{PAINTED} === 5 && {says('#data-button', '201 points')}")
    assert firefox.errors == []

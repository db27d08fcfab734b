"""Using the page at random, and then tab by tab, while checking everything that `sight.js` can see."""

import itertools

import pytest

from tests.browser.walk.actions import SIZES, open_buttons, tabs, usable, wall_buttons
from tests.browser.walk.walker import Walk


def pytest_generate_tests(metafunc):
    """Short unless asked: each size on one set, and the tabs at one size. With --walk-data, every pair."""
    sets = metafunc.config.getoption("walk_data")
    short = [("laptop", "Iris flowers"), ("projector", "Moons"), ("phone", "Moons")]
    pairs = list(itertools.product(SIZES, sets)) or short
    if metafunc.function is test_a_random_walk:
        metafunc.parametrize("seed", metafunc.config.getoption("walk_seeds"))
    else:
        metafunc.parametrize("seed", [0])
        pairs = pairs if sets else pairs[:1]
    metafunc.parametrize(("size", "data"), pairs)


@pytest.fixture
def walk(new_lab, client, tmp_path, size, data, seed):
    options = {"viewport": SIZES[size], "reduced_motion": "reduce"} | ({"has_touch": True} if size == "phone" else {})
    models = [model["title"] for model in client.get("/api/catalog").json()["models"]]
    return Walk(new_lab(**options), lambda: new_lab(**options), models, data, f"{seed}/{size}", tmp_path)


def test_a_random_walk(walk, request):
    walk.wander(request.config.getoption("walk_steps"))
    if report := walk.report():
        pytest.fail(report, pytrace=False)


def test_every_tab_of_every_starting_panel(walk):
    def click(button, name):
        button.click()
        walk.look(f"Click {name}", beside_a_reload=False)

    for wall in usable(wall_buttons(walk.page)):
        click(*wall)
        for panel in usable(open_buttons(walk.page)):
            click(*panel)
            for tab in usable(tabs(walk.page))[1:]:
                click(*tab)
            walk.page.keyboard.press("Escape")
            walk.look("Press Escape")
    if report := walk.report():
        pytest.fail(report, pytrace=False)

"""What the page fetches, and when; and what a person sees while a part of it has not come."""

import re

from playwright.sync_api import expect

from tests.browser.fixtures import FIXTURES, drop
from tests.browser.lab import FILES_ASKED_FOR

LATER = re.compile(r"js/(compare/tabs|lessons/start|exporting/menu|importing/dialog)\.js")


def test_parts_wait_until_they_are_wanted_and_a_second_visit_asks_for_one_file(new_lab, server):
    lab = new_lab(locale="en-GB")  # Any option of its own gives it a new profile, with an empty cache.
    assert len(lab.page.evaluate(FILES_ASKED_FOR)) > 50
    assert list(filter(LATER.search, lab.requests)) == []
    lab.page.goto("about:blank")
    assert lab.open(server.url).page.evaluate(FILES_ASKED_FOR) == [f"{server.url}/"]

    lab.page.keyboard.press("c")
    expect(lab.page.locator("#compare")).to_contain_text("±")
    lab.press("Export")
    expect(lab.page.locator("#export-menu .on-show")).to_contain_text("Scoreboard")
    lab.page.keyboard.press("Escape")
    drop(lab, "lesson.json", (FIXTURES / "lesson-v1.json").read_text())
    expect(lab.page.locator("#lesson")).to_be_visible()


def test_the_wall_works_before_plotly_has_come_and_then_gets_its_axes(lab):
    held = []
    lab.page.route("**/plotly.min.js?*", lambda route: held.append(route))
    lab.page.reload(wait_until="commit")
    expect(lab.panel("tree").locator(".scores")).to_contain_text("%")
    lab.panel("tree").locator(".surface").click()
    expect(lab.page.locator("#data-button")).to_contain_text("201 points")
    assert lab.page.locator(".xtick").count() == 0
    held[0].continue_()
    expect(lab.page.locator(".panel:has(.xtick)")).to_have_count(5)


def test_a_file_dropped_while_the_server_is_away_opens_when_it_is_back(lab):
    lab.page.reload()
    lab.settle().page.route("**/*", lambda route: route.abort())
    drop(lab, "birds.csv", "mass,height,kind\n10,1,a\n20,2,a\n40,4,b\n")
    expect(lab.page.locator("#toast")).to_contain_text("It will open when the server is back")
    lab.page.keyboard.press("c")
    expect(lab.page.locator("#compare")).to_contain_text("Loading…")
    lab.page.keyboard.press("Escape")

    lab.page.unroute_all()
    expect(lab.page.locator(".import")).to_contain_text("3 rows")
    expect(lab.settle().page.locator("#toast")).to_be_empty()
    expect(lab.page.locator("#compare")).to_be_hidden()


def test_a_tab_from_before_an_upgrade_offers_a_reload_that_keeps_the_drawing(lab):
    lab.page.reload()
    lab.settle().click("tree", 0, 0)
    lab.page.route(LATER, lambda route: route.continue_(url=f"{route.request.url}-older"))
    lab.page.locator("#lessons-button").click()
    expect(lab.page.locator("#toast")).to_contain_text("has been updated")
    expect(lab.page.locator("#lessons-menu")).to_be_hidden()

    lab.page.unroute_all()
    with lab.page.expect_event("load"):
        lab.page.get_by_role("button", name="Reload").click()
    expect(lab.page.locator("#data-button")).to_contain_text("201 points")
    lab.page.locator("#lessons-button").click()
    expect(lab.page.locator("#lessons-menu")).to_contain_text("Make a lesson")

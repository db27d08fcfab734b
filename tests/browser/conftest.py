import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import Lab, launch

# As patient as the other waits, so that a busy machine fails nothing.
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    running = launch(playwright)
    yield running
    running.close()


@pytest.fixture
def new_lab(browser, server):
    """Opens the page in a fresh browser profile. A test fails if the page throws, or asks any other host."""
    opened = []

    def open_lab(url=server.url, **options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        opened.append((context, Lab(context.new_page())))
        return opened[-1][1].open(url)

    yield open_lab
    for context, _ in opened:
        context.close()
    for _, lab in opened:
        assert lab.errors == []
        assert [url for url in lab.requests if not url.startswith(("http://127.0.0.1:", "blob:", "data:"))] == []


@pytest.fixture
def lab(new_lab):
    return new_lab()

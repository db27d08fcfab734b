import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import LAPTOP, THRIFTY, Lab, launch
from tests.browser.reuse import SETTINGS, SharedPage

# As patient as the other waits, so that a busy machine fails nothing.
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    running = launch(playwright, *THRIFTY)
    yield running
    running.close()


@pytest.fixture(scope="session")
def shared_pages(browser, server):
    """A test's first page, and its second. Each has a browser profile of its own."""
    return [SharedPage(browser, server.url) for _ in range(2)]


@pytest.fixture
def new_lab(request, browser, server, shared_pages):
    """Opens the page as on a first visit. A test fails if the page throws, or asks any other host.

    It lends a shared page if the options allow, and otherwise makes a new browser profile.
    """
    borrowed = []
    own = []
    failures = request.session.testsfailed

    def open_lab(url=server.url, **options):
        if len(borrowed) < len(shared_pages) and url.startswith(server.url) and options.keys() <= SETTINGS.keys():
            borrowed.append(shared_pages[len(borrowed)].lend(url, **options))
            return borrowed[-1]
        own.append(Lab(browser.new_context(**{"viewport": LAPTOP, **options}).new_page()))
        return own[-1].open(url)

    yield open_lab
    for lab in own:
        lab.page.context.close()
    for shared_page in shared_pages[: len(borrowed)]:
        shared_page.take_back(passed=request.session.testsfailed == failures)
    errors = [error for lab in borrowed + own for error in lab.errors]
    requests = [url for lab in borrowed + own for url in lab.requests]
    for lab in borrowed:
        lab.errors.clear()
        lab.requests.clear()
    assert errors == []
    assert [url for url in requests if not url.startswith(("http://127.0.0.1:", "blob:", "data:"))] == []


@pytest.fixture
def lab(new_lab):
    return new_lab()

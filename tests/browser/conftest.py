import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import LAPTOP, Lab, launch
from tests.browser.reuse import SETTINGS, SharedPage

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


@pytest.fixture(scope="session")
def shared_page(browser, server):
    return SharedPage(browser, server.url)


@pytest.fixture
def new_lab(request, browser, server, shared_page):
    """Opens the page as on a first visit. A test fails if the page throws, or asks any other host.

    A test's first page is the shared one, if its options allow. Any other has a browser profile of its own.
    """
    borrowed = []
    own = []
    failures = request.session.testsfailed

    def open_lab(url=server.url, **options):
        if not borrowed and url.startswith(server.url) and options.keys() <= SETTINGS.keys():
            borrowed.append(shared_page.lend(url, **options))
            return borrowed[0]
        own.append(Lab(browser.new_context(**{"viewport": LAPTOP, **options}).new_page()))
        return own[-1].open(url)

    yield open_lab
    for lab in own:
        lab.page.context.close()
    if borrowed:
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

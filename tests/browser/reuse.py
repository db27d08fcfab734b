"""One page for many tests, since loading it costs more than most tests do.

After a test the page is put back, and compared with how it was when it had just loaded: every element, the scene, and
the variables of its modules. If anything differs, it is reloaded with empty storage. If the test did something that
outlasts a reload, a new tab takes its place. Only what outlasts that costs a new browser profile, in which Plotly has
to be compiled again.
"""

import difflib
import logging
import re
from pathlib import Path

from playwright.sync_api import BrowserContext, Page

from boundarylab.api.page import FRONTEND
from tests.browser.lab import LAPTOP, Lab, show_only_a_corner

log = logging.getLogger(__name__)

# The options of a new profile that can also be set on an open page.
SETTINGS = {"viewport": LAPTOP, "color_scheme": "light", "reduced_motion": "no-preference"}
# What a test may use of Playwright's page. Anything else, such as `on` or `add_init_script`, costs a new tab.
_UNDONE_BY_RESET = re.compile(
    r"_.*|(get_by|wait_for|expect)_.*|locator|evaluate(_handle)?|mouse|keyboard|screenshot|url|title|viewport_size"
    r"|set_viewport_size|emulate_media|dispatch_event|context|route|unroute(_all)?"
)
_UNDONE_BY_RELOAD = {"goto", "reload", "add_style_tag"}
# What it may use of the page's `context`, at the cost of a new tab. Anything else, such as `clock`, costs a profile.
_UNDONE_WITH_TABS = re.compile(r"_.*|new_page|pages|new_cdp_session|grant_permissions")

_STATE = re.compile(rb"^(export )?(let |const picked )", re.M)
_STATEFUL = [path for path in FRONTEND.rglob("*.js") if _STATE.search(path.read_bytes())]
# Numbers are timers and counters, which never come back to where they were. Nor does having asked the browser to keep
# the storage, or fetched the lessons' index, or looked for WebGL, which change nothing on the page.
_VARIABLES = """(...chains) => chains.flatMap((chain) => {
    const { object } = Array.from(chain).find(({ description }) => description === "Module");
    const shown = (value) => value?.size ?? (Object(value) === value || typeof value === "number" ? "set" : value);
    const { askedToPersist, index, webgl, picked, ...others } = object;
    return [`picked ${picked}`, ...Object.entries(others).map(([name, value]) => `variable ${name} ${shown(value)}`)];
})"""


class _Watched:
    def __getattribute__(self, name):
        object.__getattribute__(self, "__dict__").setdefault("_used", set()).add(name)
        return super().__getattribute__(name)


class _WatchedPage(_Watched, Page):
    def set_viewport_size(self, viewport_size):
        super().set_viewport_size(viewport_size)
        show_only_a_corner(self._devtools)


class _WatchedProfile(_Watched, BrowserContext):
    pass


def _lasting(watched, undone):
    return {name for name in watched._used.copy() if not undone.fullmatch(name)}


class SharedPage:
    def __init__(self, browser, url):
        self._browser = browser
        self._url = url
        self._lab = None
        self._as_loaded = None

    def lend(self, url, **settings):
        """The page as on a first visit to `url`."""
        first_visit = url == self._url and not settings
        if self._lab is None:
            self._profile = self._browser.new_context(**SETTINGS)
            self._profile.__class__ = _WatchedProfile
            self._open_tab()
        self._release(**SETTINGS | settings)
        if not (first_visit and self._as_loaded and self._reset()):
            self._load(url)
            self._as_loaded = self._remember() if first_visit else None
        self._lab.page._used.clear()
        self._profile._used.clear()
        self._lab.tampered = False
        return self._lab

    def take_back(self, passed):
        in_profile = _lasting(self._profile, _UNDONE_WITH_TABS) | self._lab.page._used & {"clock"}
        in_tab = _lasting(self._lab.page, _UNDONE_BY_RESET) | _lasting(self._profile, re.compile("_.*"))
        if self._lab.tampered:
            in_tab.add("reload")
        if in_tab:
            log.info("The test used %s", in_tab)
            self._as_loaded = None
        if in_profile or not passed:
            self._profile.close()
            self._lab = self._as_loaded = None
        elif in_tab - _UNDONE_BY_RELOAD:
            self._replace_tabs()
        elif in_tab:
            self._leave()
        elif "route" in self._lab.page._used:
            self._lab.page.unroute_all(behavior="ignoreErrors")

    def _open_tab(self):
        self._lab = Lab(self._profile.new_page())
        self._devtools = self._lab.page._devtools = self._profile.new_cdp_session(self._lab.page)
        self._lab.page.__class__ = _WatchedPage

    def _replace_tabs(self):
        """The new one is at the same origin before the old ones close, so that their process lives on."""
        old = self._profile.pages
        self._open_tab()
        self._lab.page.goto(f"{self._url}/icon.svg")
        for page in old:
            page.close()
        self._profile.clear_permissions()
        self._leave()

    def _release(self, viewport, **media):
        page = self._lab.page
        page.mouse.move(0, 0)
        page.mouse.up()
        for key in ("Shift", "Control", "Alt", "Meta"):
            page.keyboard.up(key)
        page.set_viewport_size(viewport)
        page.emulate_media(**media, forced_colors="none", contrast="no-preference", media="screen")

    def _leave(self):
        """Go to a file of the same origin. The page saves itself as it goes, so storage is emptied afterwards."""
        page = self._lab.page
        page.unroute_all(behavior="ignoreErrors")
        page.goto(f"{self._url}/icon.svg")
        page.evaluate("sessionStorage.clear()")
        self._devtools.send("Storage.clearDataForOrigin", {"origin": self._url, "storageTypes": "all"})

    def _load(self, url):
        if self._lab.page.url not in ("about:blank", f"{self._url}/icon.svg"):
            self._leave()
        self._lab.open(url)
        self._devtools.send("Page.resetNavigationHistory")

    def _remember(self):
        self._keeper = self._lab.page.evaluate_handle(Path(__file__).with_suffix(".js").read_text().rstrip(";\n"))
        addresses = [f"{self._url}/{path.relative_to(FRONTEND).as_posix()}" for path in _STATEFUL]
        # A function of each module, through which the debugger can see the module's own variables.
        expression = f"""Promise.all({addresses}.map((address) => import(address))).then((modules) =>
            modules.flatMap((module) => Object.values(module).find((value) => value instanceof Function) ?? []))"""
        found = self._devtools.send("Runtime.evaluate", {"expression": expression, "awaitPromise": True})["result"]
        self._functions = [item["value"] for item in self._inside(found)["result"] if item["name"].isdigit()]
        return self._describe()

    def _inside(self, remote):
        return self._devtools.send("Runtime.getProperties", {"objectId": remote["objectId"], "ownProperties": True})

    def _describe(self):
        elements = self._keeper.evaluate("(keeper) => (keeper.restoreBrowser(), keeper.describe())")
        internals = (item for function in self._functions for item in self._inside(function)["internalProperties"])
        chains = [{"objectId": item["value"]["objectId"]} for item in internals if item["name"] == "[[Scopes]]"]
        call = {"functionDeclaration": _VARIABLES, "arguments": chains, "returnByValue": True, **chains[0]}
        variables = self._devtools.send("Runtime.callFunctionOn", call)["result"]["value"]
        return sorted(variables) + elements

    def _reset(self):
        """Put the page back, and say whether it is now just as when it had loaded."""
        for _ in range(3):  # A menu, over Compare, over an opened panel.
            self._lab.page.keyboard.press("Escape")
        self._keeper.evaluate("(keeper) => keeper.restoreScene()")
        self._lab.settle()
        now = self._describe()
        if now != self._as_loaded:
            log.info("Reloading because of %.600s", list(difflib.unified_diff(self._as_loaded, now, n=0)))
        return now == self._as_loaded

"""A person who looks at the page after everything they do, and notes what is wrong with it."""

import random
import re
from functools import cached_property
from pathlib import Path

from playwright.sync_api import Error

from tests.browser.walk import actions

SIGHT = Path(__file__).with_name("sight.js").read_text().rstrip(";\n")
_AT_REST = """![...document.querySelectorAll("[aria-busy=true], progress")]
        .some((one) => one.checkVisibility({ visibilityProperty: true }))
    && document.getAnimations().every((one) => one.playState !== "running")"""
# The page saves what it has not saved yet when it is told that it may be hidden.
_READ_STORAGE = """() => {
    document.dispatchEvent(new Event("visibilitychange"));
    return [localStorage, sessionStorage].map(Object.entries);
}"""
_WRITE_STORAGE = """(contents) => [localStorage, sessionStorage].forEach((storage, i) => {
    storage.clear();
    for (const [key, value] of contents[i]) storage.setItem(key, value);
})"""


def _rest(lab):
    for _ in range(2):  # A plot learns its size a frame after it appears, and only then asks.
        lab.settle().until(_AT_REST)


class Walk:
    """A second browser, the twin, does the reloading, so that the first keeps what its history has done to it."""

    def __init__(self, lab, new_twin, models, data, seed, folder):
        self.lab = lab
        self.page = lab.page
        self.size = lab.page.viewport_size
        self.data = data
        self.random = random.Random(seed)
        self._new_twin = new_twin
        self._models = models
        self._folder = folder
        self._layouts = []
        self._done = [f"Seed {seed}, {self.size['width']} × {self.size['height']}"]
        self._faults = {}
        self.page.on("console", self._hear)
        actions.load(lab, data)
        self.look(f"Load {data}", beside_a_reload=False)

    @cached_property
    def _twin(self):
        return self._new_twin()

    @property
    def presenting(self):
        return self.lab.js("session.presenting")

    def wander(self, n_actions):
        while n_actions:
            (action,) = self.random.choices(list(actions.WEIGHTS), list(actions.WEIGHTS.values()))
            try:
                if done := action(self):
                    self.look(done)
                    n_actions -= 1
            except Error as error:
                self._note([f"Stuck in {action.__name__}: {error.message[:1500]}"])
                return

    def look(self, done, beside_a_reload=True):
        self._done.append(done)
        self.lab.js("store.setSession({ playing: false })")  # A run that plays never comes to rest.
        _rest(self.lab)
        sight = self.page.evaluate(SIGHT, self._models)
        moved = self._beside_a_reload(sight["layout"]) if beside_a_reload else []
        self._note(sight["faults"] + moved + self.lab.errors)
        self.lab.errors.clear()

    def report(self):
        """Nothing if all was well. Or else each fault, and the actions as far as the last fault."""
        last = max((number for number, _ in self._faults.values()), default=-1)
        faults = [f"After action {number}: {fault}" for number, fault in self._faults.values()]
        done = [f"{number:3}  {words}" for number, words in enumerate(self._done[: last + 1])]
        return "\n".join([*faults, f"Screenshots are in {self._folder}", *done]) if faults else ""

    def _hear(self, said):
        # The browser logs every refusal, which the page then explains.
        if said.type == "error" and "status of 422" not in said.text:
            self.lab.errors.append(f"Console: {said.text}")

    def _note(self, faults):
        """Faults that differ only in their numbers are one."""
        number = len(self._done) - 1
        known = len(self._faults)
        for fault in faults:
            self._faults.setdefault(re.sub(r"[−\d.,%-]+", "0", fault), (number, fault))
        if len(self._faults) > known:
            self.page.screenshot(path=self._folder / f"{number}.png")

    def _beside_a_reload(self, layout):
        """A layout that a reload has already given for the same view in the same window needs no other."""
        comparing = self.page.locator(":root").get_attribute("data-compare")
        shown = self.lab.js("[scene.wall, scene.look?.topic, scene.source.title, views.length, session.presenting]")
        case = (layout, shown, comparing, self.page.viewport_size)
        if case in self._layouts:
            return []
        reloaded = self._reload(comparing)
        if reloaded == layout:
            self._layouts.append(case)
            return []
        self._twin.page.screenshot(path=self._folder / f"{len(self._done) - 1}-reloaded.png")
        here = next((box for box in layout if box not in reloaded), "nothing")
        there = next((box for box in reloaded if box not in layout), "nothing")
        return [f"The layout has {here} where after a reload it has {there}"]

    def _reload(self, comparing):
        twin = self._twin.page
        twin.goto(f"{self.page.url}icon.svg")
        twin.set_viewport_size(self.page.viewport_size)
        twin.evaluate(_WRITE_STORAGE, self.page.evaluate(_READ_STORAGE))
        twin.goto(self.page.url)
        twin.get_by_role("navigation", name="Task").get_by_role("button").first.wait_for()
        if self.presenting:
            twin.keyboard.press("f")
        if comparing:
            twin.keyboard.press("c")
            twin.locator("#compare").wait_for()
            self._twin.js("(await import('/js/compare/index.js')).showCompare(arg)", comparing)
        _rest(self._twin)
        return twin.evaluate(SIGHT)["layout"]

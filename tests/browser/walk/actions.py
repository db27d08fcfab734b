"""What a person does, found by role and name. Each returns what it did, in words, or None if it cannot be done now."""

from pathlib import Path

from tests.browser.fixtures import drop

SIZES = {
    "laptop": {"width": 1366, "height": 768},
    "projector": {"width": 1024, "height": 768},
    "phone": {"width": 390, "height": 720},
}
_SETS = ["Moons", "Blobs", "Circles", "Iris flowers", "Restaurant tips"]
# The names of those of a list of elements that can be used, with their places in the list.
_USABLE = """(elements) => elements.flatMap((one, i) =>
    one.checkVisibility({ visibilityProperty: true }) && !one.closest("[inert], :disabled")
        ? [[i, [one.closest(".panel")?.ariaLabel, one.ariaLabel ?? one.textContent.slice(0, 40)].join(" ").trim()]]
        : [])"""


def usable(locator):
    return [(locator.nth(i), name) for i, name in locator.evaluate_all(_USABLE)]


def wall_buttons(page):
    return page.get_by_role("navigation", name="Task").get_by_role("button")


def open_buttons(page):
    return page.get_by_role("button", name="Open, and see why")


def tabs(page):
    return page.locator(".tabs").get_by_role("button")


def load(lab, data):
    """A set of the Data menu by its name, or a file by its path."""
    if Path(data).is_file():
        drop(lab, Path(data).name, Path(data).read_text())
        lab.page.get_by_role("dialog").get_by_role("button", name="Load ").click()
        lab.settle()
    else:
        lab.load(data)


def _click(locator, random):
    if choices := usable(locator):
        element, name = random.choice(choices)
        element.click()
        return f"Click {name}"
    return None


def _click_inside(locator, random):
    if choices := usable(locator):
        element, name = random.choice(choices)
        box = element.bounding_box()
        across = round(random.uniform(0.15, 0.85), 2)
        down = round(random.uniform(0.15, 0.85), 2)
        # Forced, since a notice may lie on a plot.
        element.click(position={"x": across * box["width"], "y": down * box["height"]}, force=True)
        return f"Click at ({across}, {down}) of {name}"
    return None


def _key(walk, *keys):
    key = walk.random.choice(keys)
    walk.page.evaluate("document.activeElement.blur()")
    walk.page.keyboard.press(key)
    return f"Press {key}"


def draw(walk):
    plots = walk.page.get_by_label("Plot of")
    if not usable(plots):
        return None
    return "; ".join([_key(walk, "p"), _key(walk, "1", "2", "3"), _click_inside(plots, walk.random)])


def open_panel(walk):
    return _click(open_buttons(walk.page), walk.random)


def go_back(walk):
    return _key(walk, "Escape") if usable(tabs(walk.page)) or walk.presenting else None


def choose_tab(walk):
    return _click(tabs(walk.page), walk.random)


def use_tab(walk):
    inside = walk.page.get_by_role("group", name="Explanation")
    if walk.random.random() < 0.5:
        return _click_inside(inside.get_by_role("slider"), walk.random)
    return _click(inside.locator("button"), walk.random)


def change_setting(walk):
    return _click_inside(walk.page.locator(".panel").get_by_role("slider"), walk.random)


def step(walk):
    return _key(walk, "ArrowRight", "ArrowRight", "ArrowLeft", "End")


def change_wall(walk):
    return _click(wall_buttons(walk.page), walk.random)


def change_panels(walk):
    name = walk.random.choice(["Add a model", "Duplicate", "Remove"])
    done = _click(walk.page.get_by_role("button", name=name, exact=True), walk.random)
    if done and name == "Add a model":
        return f"{done}; {_click(walk.page.get_by_role('dialog').locator('.card'), walk.random)}"
    return done


def change_data(walk):
    if not walk.page.locator("#data-button").is_visible():
        return None
    data = walk.random.choice([walk.data, walk.random.choice(_SETS)])
    load(walk.lab, data)
    return f"Load {data}"


def undo(walk):
    return _key(walk, "Control+z", "Control+z", "Control+y")


def compare(walk):
    return _key(walk, "c")


def present(walk):
    return _key(walk, "f")


def resize(walk):
    """To another size, and the next time back. A window that fills the screen cannot be resized."""
    if walk.presenting:
        return None
    others = [size for size in SIZES.values() if size != walk.size]
    size = walk.random.choice(others) if walk.page.viewport_size == walk.size else walk.size
    walk.page.set_viewport_size(size)
    return "Resize to {width} × {height}".format(**size)


WEIGHTS = {
    draw: 3,
    open_panel: 6,
    go_back: 5,
    choose_tab: 6,
    use_tab: 4,
    change_setting: 1,
    step: 2,
    change_wall: 2,
    change_panels: 2,
    change_data: 1,
    undo: 2,
    compare: 1,
    present: 1,
    resize: 2,
}

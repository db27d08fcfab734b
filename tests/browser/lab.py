"""Driving the page as a person does, and reading back what it holds."""

import os
import re

LAPTOP = {"width": 1366, "height": 768}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Without a graphics card, an emulated one is far slower than painting in software.
SOFTWARE = ["--disable-gpu"]
# Tabs of one profile share a process, and keep the Plotly that it has compiled. A test ends before optimised code has
# repaid its making. Fewer processes have less to say to each other. The benchmarks use none of these.
THRIFTY = [
    "--process-per-site",
    "--js-flags=--no-flush-bytecode --no-maglev --no-opt --min-semi-space-size=32",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]
# What came over the network and not from the browser's cache, other than the API's answers.
FILES_ASKED_FOR = """performance.getEntries()
    .filter(({ name, transferSize }) => transferSize > 0 && !name.includes("/api/")).map(({ name }) => name)"""
_MODULES = """
const [store, results, wall, scenes, drawing, plotly] = await Promise.all(
  ["state/store", "state/results", "views/wall", "state/scene", "state/drawing", "lib/plotly"]
    .map((m) => import(new URL(`js/${m}.js`, location.href))));
// The benchmarks also drive the first release, which loads everything at once.
const parts = document.getElementById("parts") && await import(new URL("js/net/parts.js", location.href));
const { scene, session } = store;
const views = [...wall.panelViews.values()]
  .sort((a, b) => scene.panels.indexOf(a.panel) - scene.panels.indexOf(b.panel));
const view = (model) => views.find((v) => v.panel.model === model || v.panel.id === model);
const reply = (model) => results.resultOf(view(model).panel.id).fit?.reply;
"""
# What outlasts a test unseen: a listener, or an assignment to something that a module holds.
_TAMPERS = re.compile(r"addEventListener|Observer\(|import\(.*\.\w+ = ", re.DOTALL)
_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_SETTLED = """plotly.library !== null && !parts?.coming.size && !session.gesturing
    && views.every((v) => !v.plot.frame || results.resultOf(v.panel.id).current)"""


def _until(expression):
    return f"""async (arg) => {{
        for (const end = Date.now() + 60_000; Date.now() < end; ) {{
            {_MODULES}
            const value = {expression};
            if (value && value.length !== 0) return value;
            await new Promise((done) => setTimeout(done, 20));
        }}
        throw new Error("it never happened");
    }}"""


def launch(playwright, *arguments):
    """Chromium as scripts/test found it, or else Playwright's own."""
    path = os.environ.get("BOUNDARYLAB_CHROMIUM")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *SOFTWARE, *arguments])


def show_only_a_corner(devtools):
    """The page keeps its size, its canvases and its input, and a screenshot is whole. Only the screen is not drawn."""
    devtools.send("Emulation.setVisibleSize", {"width": 32, "height": 32})


class Lab:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.requests = []
        self.tampered = False  # Whether a test may have changed the page's modules or left a listener.
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda said: "Content Security" in said.text and self.errors.append(said.text))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, url):
        self.page.goto(url)
        self.page.locator(".panel").first.wait_for(state="attached")
        return self.settle()

    def js(self, expression, arg=None):
        """Evaluate in the page, with `scene`, `session`, `store`, `view(model)` and `reply(model)` at hand."""
        self.tampered |= bool(_TAMPERS.search(expression))
        return self.page.evaluate(f"async (arg) => {{ {_MODULES} return {expression}; }}", arg)

    def until(self, expression, arg=None):
        """Wait for an expression of `js` to be true, and return it. The limit only keeps a failure from hanging."""
        return self.page.evaluate(_until(expression), arg)

    def frames(self):
        self.page.evaluate(_FRAMES)

    def settle(self):
        """Wait until every panel on screen shows the answer to the scene as it is."""
        self.page.evaluate(f"async () => {{ await {_FRAMES}; await ({_until(_SETTLED)})(); await {_FRAMES}; }}")
        return self

    def panel(self, model):
        return self.page.locator(f'.panel[data-model="{model}"]').first

    def reply(self, model):
        return self.js("reply(arg)", model)

    @property
    def points(self):
        return self.js("scene.points")

    def pixel(self, model, x, y):
        """Where a place in the data's units is on the screen, by the axes that Plotly drew."""
        return (
            self.panel(model)
            .locator(".axes")
            .evaluate(
                """(axes, [x, y]) => {
                const [{ left, top }, { xaxis, yaxis }] = [axes.getBoundingClientRect(), axes._fullLayout];
                return [left + xaxis._offset + xaxis.d2p(x), top + yaxis._offset + yaxis.d2p(y)];
            }""",
                [x, y],
            )
        )

    def click(self, model, x, y):
        self.page.mouse.click(*self.pixel(model, x, y))

    def drag(self, model, start, end, release=True):
        self.page.mouse.move(*self.pixel(model, *start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(model, *end), steps=8)
        if release:
            self.page.mouse.up()

    def press(self, name, within=None):
        """Click the button with this name, and wait for the models."""
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()
        return self.settle()

    def load(self, name):
        """Choose a set in the Data menu."""
        self.page.locator("#data-button").click()
        before = self.page.evaluate_handle(f"async () => {{ {_MODULES} return scene.source; }}")
        self.page.locator("#data-menu").get_by_role("button", name=name, exact=True).click()
        self.until("scene.source !== arg", before)
        self.page.keyboard.press("Escape")
        return self.settle()

    def put(self, x, y, label, **scene):
        """Load these points, as a file would."""
        self.js(
            """drawing.loadData({
                points: scenes.pointsFrom(arg.points, arg.classes), classes: arg.classes,
                source: { title: "Example", equal: true, suits: {} }, ...arg.scene })""",
            {"points": {"x": x, "y": y, "label": list(label)}, "classes": list(dict.fromkeys(label)), "scene": scene},
        )
        return self.settle()

    def set(self, model, name, value):
        """Choose a panel, and type a setting's exact value."""
        self.panel(model).locator(".panel-name").click()
        box = self.page.locator(f'#settings [data-name="{name}"] input[type=number]')
        if not box.is_visible():
            self.page.get_by_text("More settings").click()
        box.fill(str(value))
        box.press("Enter")
        box.blur()
        return self.settle()

    def explain(self, model, topic=None):
        """Open a panel, on one of its topics."""
        if not self.js("scene.look"):
            self.press("Open, and see why", self.panel(model))
        if topic:
            self.press(topic, self.page.locator("#explanation .tabs"))
        return self.page.locator("#explanation .blocks")

    def color_at(self, model, x, y, canvas=0):
        """The [r, g, b, a] that a panel's picture (canvas 0), points (1) or top layer (2) has at a place."""
        return self.js(
            """((v, c) => [...c.getContext("2d").getImageData(
                v.plot.frame.px(arg.x) * devicePixelRatio, v.plot.frame.py(arg.y) * devicePixelRatio, 1, 1).data]
            )(view(arg.model), view(arg.model).plot.surface.children[arg.canvas])""",
            {"model": model, "x": x, "y": y, "canvas": canvas},
        )

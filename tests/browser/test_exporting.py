"""The Export menu, and the files that it hands over."""

import csv
import io
import json
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from tests.browser.fixtures import serious_faults
from tests.browser.test_compare import compare, draw_above_the_view

SVG = "{http://www.w3.org/2000/svg}"


def offer(lab, group, name):
    menu = lab.page.locator("#export-menu")
    if not menu.is_visible():
        lab.page.locator("#export-button").click()
    return menu.get_by_role("group", name=group).get_by_role("button", name=name)


def take(lab, group, name):
    """The file's name and bytes."""
    with lab.page.expect_download() as caught:
        offer(lab, group, name).click()
    lab.page.keyboard.press("Escape")
    return caught.value.suggested_filename, caught.value.path().read_bytes()


def texts_of(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def in_module(lab, name, expression):
    return lab.js(f'((m) => {expression})(await import(new URL("js/{name}.js", location.href)))')


def test_the_csv_and_the_code_are_those_of_the_wall(lab):
    lab.set("tree", "max_depth", 2)
    name, content = take(lab, "The points", "CSV")
    header, *rows = (line.split(",") for line in content.decode().splitlines())
    assert (name, header[0]) == ("moons.csv", "\ufeffx")
    column = dict(zip(header, zip(*rows, strict=True), strict=True))
    assert list(column["predicted: Decision tree"]) == lab.reply("tree")["predictions"]
    clusters = lab.reply("kmeans")
    assert list(column["predicted: K-Means"]) == [str(clusters["colors"][k] + 1) for k in clusters["predictions"]]
    assert b"max_depth=2," in take(lab, "The code", "Script")[1]
    assert json.loads(take(lab, "The code", "Notebook")[1])["nbformat"] == 4


def test_png_and_svg_are_the_same_light_slide_on_a_dark_screen(new_lab):
    lab = new_lab(color_scheme="dark")
    png = Image.open(io.BytesIO(take(lab, "The wall", "PNG")[1]))
    svg = take(lab, "The wall", "SVG")[1]
    assert (png.size, png.convert("RGB").getpixel((2, 2))) == ((2560, 1440), (255, 255, 255))
    assert {"Moons · 200 points", "Decision tree", "K-Means", "A", "B", "test point", "−2"} <= set(texts_of(svg))
    tree = ElementTree.fromstring(svg).find(f"{SVG}g[@class='plot']")
    assert (len(tree.findall(f"{SVG}use")), tree.findall(f"{SVG}image")) == (200, [])
    assert len(tree.findall(f"{SVG}rect")) == lab.reply("tree")["summary"]["n_leaves"]

    viewer = lab.page.context.new_page()
    viewer.set_content(f"<body style='margin:0'>{svg.decode()}")
    drawn = Image.open(io.BytesIO(viewer.locator("svg").first.screenshot()))
    ours, theirs = (np.asarray(image.convert("RGB").resize((320, 180)), dtype=float) for image in (png, drawn))
    assert abs(ours - theirs).mean() < 1.5


def test_peoples_text_stays_text_in_svg(lab):
    classes = ["<b>big</b>", "=1+1", "it's", "a\x01\n&amp;"]
    axes = {"x": {"name": "%{y} <i>$x$</i>", "ticks": None}, "y": {"name": "&lt;\x02", "ticks": ["<br>", "]]>"]}}
    lab.put([0, 1, 2, 3], [0, 1, 0, 1], classes, axes=axes)
    texts = set(texts_of(take(lab, "One panel", "SVG")[1]))
    assert {*classes[:3], "a  &amp;", "%{y} <i>$x$</i>", "&lt; ", "<br>", "]]>"} <= texts


def test_a_panel_is_pictured_at_its_step_and_one_that_cannot_fit_says_why(lab):
    lab.js("store.show({ step: 1 })")
    steps = lab.settle().reply("tree")["steps"]
    said = " ".join(texts_of(take(lab, "One panel", "SVG")[1]))
    assert f"step 2 of {len(steps)}" in said
    assert steps[1]["caption"] in said
    lab.put([0], [0], "A")
    assert "only 1 distinct point" in " ".join(texts_of(take(lab, "The wall", "SVG")[1]))


def test_a_point_beyond_the_scenes_view_is_in_the_picture_and_the_script(lab):
    y = draw_above_the_view(lab)
    plot = ElementTree.fromstring(take(lab, "One panel", "SVG")[1]).find(f"{SVG}g[@class='plot']")
    assert min(float(point.get("y")) for point in plot.findall(f"{SVG}use")) > 0
    script = take(lab, "The code", "Script")[1].decode()
    assert json.loads(script.partition("Y_RANGE = ")[2].splitlines()[0])[1] > y


def test_one_tree_of_a_forest_is_titled_as_that_and_not_scored(lab):
    lab.explain("forest")
    lab.js("store.show({ look: { topic: 'trees', member: 2 } })")
    name, svg = take(lab.settle(), "One panel", "SVG")
    assert name == "moons-random-forest-tree-3-of-100.svg"
    assert "Random forest · Tree 3 of 100" in texts_of(svg)
    assert not any("%" in text for text in texts_of(svg))
    assert "test point" not in texts_of(svg)  # Here a hollow point is one that the tree did not draw.


def test_a_tabs_charts_and_tables_are_offered_as_pictures(lab):
    lab.explain("tree", "Pruning")
    rows = offer(lab, "The wall", "SVG").page.locator(".on-show strong").all_inner_texts()
    (chart,) = [row for row in rows if row.startswith("Leaves")]
    assert {"Decision tree · Moons · 200 points", "Leaves"} <= set(texts_of(take(lab, chart, "SVG")[1]))
    png = Image.open(io.BytesIO(take(lab, chart, "PNG")[1]))
    assert (np.ptp(np.asarray(png.convert("RGB")), axis=2) > 60).sum() > 1000  # The curve is all that has colour.


def test_saved_pictures_stand_alone_with_long_names(lab):
    names = {
        "x": "Culmen length in millimetres, along the dorsal ridge",
        "y": "Culmen depth in millimetres, at the base",
    }
    classes = [f"Penguin of the {side} colony, as it was recorded in the field in 2007" for side in ("north", "south")]
    source = {"title": "The penguins of the Palmer Archipelago, " * 4, "equal": False, "suits": {}}
    axes = {axis: {"name": name} for axis, name in names.items()}
    lab.put(list(range(20)), [0, 1, 2, 3, 4] * 4, classes * 10, axes=axes, source=source)
    wall = take(lab, "The wall", "SVG")[1]
    assert {f"{axis}: {name}" for axis, name in names.items()} <= set(texts_of(wall))
    title = next(text for text in ElementTree.fromstring(wall).iter(f"{SVG}text") if "Palmer" in (text.text or ""))
    assert float(title.get("y")) > float(title.get("font-size"))

    lab.explain("adaboost", "Weights")
    assert "✗ marks where the learner got it wrong" in " ".join(texts_of(take(lab, "Table", "SVG")[1]))
    lab.press("Back to the wall").set("tree", "max_depth", 30).explain("tree")
    lab.page.locator(".node .fold").first.click()
    assert "Under “…” the tree goes on." in texts_of(take(lab, "Tree diagram", "SVG")[1])


def test_the_scoreboard_is_saved_as_it_is_shown(lab):
    stump = {"round": 1, "axis": "x", "threshold": 0, "below": "A", "above": "B"}
    lab.js(
        "store.edit({ panels: [view('tree').panel, { ...view('adaboost').panel, params: { stumps: [arg] } }] })", stump
    )
    shown = compare(lab.settle(), "Scoreboard").locator("td.train, td.test, td.validated").all_inner_texts()
    svg = take(lab, "Scoreboard", "SVG")[1]
    texts = texts_of(svg)
    assert set(map(str.strip, shown)) <= set(texts)
    assert "AdaBoost · Your stumps" in " ".join(texts)
    assert {"A", "B", "Predicted class", "Decision boundary"} <= set(texts)
    thumbnails = ElementTree.fromstring(svg).findall(f"{SVG}g[@class='thumbnail']")
    assert [len(each.findall(f"{SVG}use")) for each in thumbnails] == [150, 150]
    assert len(thumbnails[0].findall(f"{SVG}rect")) == lab.reply("tree")["summary"]["n_leaves"]
    rows = list(csv.DictReader(io.StringIO(take(lab, "Scoreboard", "CSV")[1].decode("utf-8-sig"))))
    assert [row["model"] for row in rows] == ["Decision tree", "AdaBoost · Your stumps"]
    assert float(rows[0]["test"]) == lab.reply("tree")["metrics"]["test"]["accuracy"]
    assert np.isclose(float(rows[1]["cross-validated"]), np.mean([float(rows[1][f"fold {i}"]) for i in range(1, 6)]))
    for tab, part in (("Tuning", ".finding"), ("Disagreement", ".finding"), ("Variance", "figcaption span")):
        said = compare(lab, tab).locator(part).last.inner_text()
        assert said in " ".join(texts_of(take(lab, tab, "SVG")[1]))
    assert "AdaBoost · Your stumps" in texts_of(take(lab, "The wall", "SVG")[1])


def test_saved_curves_have_their_preview_and_a_key_to_every_line(lab):
    lab.set("svm", "C", 3)
    size = compare(lab, "Tuning").locator(".preview small").inner_text()
    svg = take(lab, "Tuning", "SVG")[1]
    bars = "Mean of five folds, and their spread"
    of_preview = {"A", "B", "test point", "Decision boundary", "Edge of the margin", "Support vector"}
    assert {"C = 3", bars, f"C = 3 · {size}", *of_preview} <= set(texts_of(svg))
    preview = ElementTree.fromstring(svg).find(f"{SVG}g[@class='plot']")
    assert len(preview.findall(f"{SVG}use")) == 200
    assert f"{len(preview.findall(f'{SVG}circle'))} support vectors" == size
    compare(lab, "Learning curve")
    assert bars in texts_of(take(lab, "Learning curve", "SVG")[1])
    lab.press("Compare")
    lab.js("store.show({ chosen: view('forest').panel.id, look: { topic: 'trees' } })")
    assert "Trees: 100" in texts_of(take(lab.settle(), "Out-of-bag error", "SVG")[1])


_WEBM_DURATION = """async ([source, zeroed]) => {
  const { withDuration } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const canvas = document.createElement("canvas");
  canvas.getContext("2d");
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm" });
  const pieces = [];
  recorder.ondataavailable = ({ data }) => pieces.push(data) === 4 && recorder.stop();
  recorder.start(50); // In pieces, Chromium too writes a stream of unknown length.
  const painting = setInterval(() => canvas.getContext("2d").fillRect(0, 0, 9, 9), 20);
  await new Promise((done) => (recorder.onstop = done));
  clearInterval(painting);
  let video = new Blob(pieces, { type: "video/webm" });
  if (zeroed) video = await withDuration(video, 0); // As Firefox writes it.
  const player = Object.assign(document.createElement("video"), {
    src: URL.createObjectURL(await withDuration(video, 4321)),
  });
  await new Promise((done, fail) => Object.assign(player, { onloadedmetadata: done, onerror: fail }));
  return player.duration;
}"""


def test_a_webm_video_is_told_its_duration(browser, client):
    source = client.get("/js/exporting/webm.js").text
    with browser.new_page() as page:
        assert [page.evaluate(_WEBM_DURATION, [source, zeroed]) for zeroed in (False, True)] == [4.321] * 2


_WATCH_VIDEO = """async (bytes) => {
  const video = document.createElement("video");
  video.src = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
  const canvas = new OffscreenCanvas(96, 72).getContext("2d");
  const colourfulness = async (time) => {
    video.currentTime = time;
    await new Promise((done) => (video.onseeked = done));
    canvas.drawImage(video, 0, 0, 96, 72);
    const { data } = canvas.getImageData(0, 0, 96, 72);
    return data.filter((green, i) => i % 4 === 1 && Math.abs(green - data[i + 1]) > 10).length / (96 * 72);
  };
  await new Promise((done, fail) => Object.assign(video, { onloadeddata: done, onerror: fail }));
  return [video.videoWidth, await colourfulness(0.01), await colourfulness(1e3)];
}"""


def test_the_video_plays_from_the_start_to_the_finished_model(lab):
    lab.put([0, 1, 10, 11], [0, 5, 0, 5], "AABB")
    lab.js("store.edit({ panels: [{ ...view('kmeans').panel, params: { n_clusters: 2, init: [[0, 0], [9, 0]] } }] })")
    lab.settle()
    with lab.page.expect_response(lambda r: "fit/kmeans" in r.url and r.json()["boundary"]["motion"] != []):
        name, content = take(lab, "One panel", "Video")
    assert name in ("example-k-means-your-centres.mp4", "example-k-means-your-centres.webm")
    width, at_first, at_last = lab.page.context.new_page().evaluate(_WATCH_VIDEO, list(content))
    assert width == 1440
    assert at_first < 0.05 < 0.3 < at_last  # The cells get their colours at the first assignment.


def test_a_long_run_is_thinned_to_sixty_steps(lab):
    one, few, many = in_module(lab, "exporting/video", "[1, 7, 500].map((n) => m.stepsToShow(n))")
    assert (one, few) == ([0], list(range(7)))
    assert (len(many), many[:4], many[-1]) == (60, [0, 1, 2, 3], 499)
    assert many == sorted(set(many))


def test_the_keyboard_starts_and_cancels_a_video(lab):
    page = lab.page
    downloads = []
    page.on("download", lambda download: downloads.append(download.suggested_filename))
    page.locator("#export-button").focus()
    for key in ["Enter", *["Tab"] * 5, "Enter"]:
        page.keyboard.press(key)
    page.get_by_text("Recording…").wait_for()
    for key in [*["Tab"] * 5, "Enter"]:
        page.keyboard.press(key)
    page.locator(".export-progress").wait_for(state="hidden")
    assert page.evaluate("document.activeElement.textContent") == "Video"
    with page.expect_download():
        for key in ["Tab", "Tab", "Space"]:
            page.keyboard.press(key)
    assert downloads == ["moons.csv"]


def test_the_menu_is_accessible_and_offers_nothing_without_points(lab):
    offer(lab, "One panel", "Video").click()
    lab.page.locator(".export-progress").wait_for()
    assert serious_faults(lab, "#export-menu") == []
    lab.js("store.edit({ points: [] })")
    lab.settle()
    assert lab.page.locator("#export-menu .offers button:enabled").count() == 0

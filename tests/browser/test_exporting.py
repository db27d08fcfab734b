"""The Export menu, and the files that it hands over."""

import io
import json
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from tests.browser.fixtures import serious_faults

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
    png, svg = Image.open(io.BytesIO(take(lab, "The wall", "PNG")[1])), take(lab, "The wall", "SVG")[1]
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
    assert name in ("example-k-means.mp4", "example-k-means.webm")
    width, at_first, at_last = lab.page.context.new_page().evaluate(_WATCH_VIDEO, list(content))
    assert width == 1440
    assert at_first < 0.05 < 0.3 < at_last  # The cells get their colours at the first assignment.


def test_a_long_run_is_thinned_to_sixty_steps(lab):
    one, few, many = in_module(lab, "exporting/video", "[1, 7, 500].map((n) => m.stepsToShow(n))")
    assert (one, few) == ([0], list(range(7)))
    assert (len(many), many[:4], many[-1]) == (60, [0, 1, 2, 3], 499)
    assert many == sorted(set(many))


def test_the_keyboard_starts_and_cancels_a_video(lab):
    page, downloads = lab.page, []
    page.on("download", lambda download: downloads.append(download.suggested_filename))
    page.locator("#export-button").focus()
    for key in ["Enter", *["Tab"] * 5, "Enter"]:
        page.keyboard.press(key)
    page.get_by_text("Recording…").wait_for()
    for key in [*["Tab"] * 4, "Enter"]:
        page.keyboard.press(key)
    page.locator(".export-progress").wait_for(state="hidden")
    assert page.evaluate("document.activeElement.textContent") == "Video"
    with page.expect_download():
        for key in ["Tab", "Space"]:
            page.keyboard.press(key)
    assert downloads == ["moons.csv"]


def test_the_menu_is_accessible_and_offers_nothing_without_points(lab):
    offer(lab, "One panel", "Video").click()
    lab.page.locator(".export-progress").wait_for()
    assert serious_faults(lab, "#export-menu") == []
    lab.js("store.edit({ points: [] })")
    lab.settle()
    assert lab.page.locator("#export-menu .offers button:enabled").count() == 0

"""How the wall follows a moving hand."""

from playwright.sync_api import expect

# Notes each request for the wall, and holds back the SVM's line while `slowSvm` is a promise.
WATCHING = """
window.walls = [];
const fetched = window.fetch;
window.fetch = async (address, request) => {
    if (address !== "api/wall") return fetched(address, request);
    const models = JSON.parse(request.body).panels.map(({ model }) => model);
    walls.push(models);
    const lines = (await (await fetched(address, request)).text()).match(/.*\\n/g);
    const isSvm = (line) => models[JSON.parse(line).panel] === "svm";
    const start = async (stream) => {
        for (const line of lines.toSorted((a, b) => isSvm(a) - isSvm(b))) {
            if (isSvm(line)) await window.slowSvm;
            const bytes = new TextEncoder().encode(line);
            stream.enqueue(bytes.slice(0, 999));  // A network cuts lines anywhere.
            stream.enqueue(bytes.slice(999));
        }
        stream.close();
    };
    return new Response(new ReadableStream({ start }));
};
"""
FITTED_AT = "results.resultOf(view(arg).panel.id).fit.scene.points.at(-1).x"


def test_a_move_is_one_request_that_begins_under_the_hand_and_a_slow_panel_holds_back_no_other(lab):
    lab.page.add_init_script(WATCHING)
    lab.open(lab.page.url).page.evaluate("walls.length = 0")
    lab.drag("adaboost", (0, 2), (1, 2), release=False)
    lab.until(f"{FITTED_AT} > 0.9", "svm")
    assert {(wall[0], len(wall)) for wall in lab.page.evaluate("walls")} == {("adaboost", 5)}
    lab.page.mouse.up()
    lab.settle().page.evaluate("walls.length = 0")

    lab.page.evaluate("void (window.slowSvm = new Promise((done) => { window.finishSvm = done; }))")
    lab.drag("tree", (-2, 2), (2, 2), release=False)
    lab.until(f"{FITTED_AT} > 1.9", "forest")
    expect(lab.panel("svm")).to_have_attribute("aria-busy", "true")
    assert sum("svm" in wall for wall in lab.page.evaluate("walls")) == 1

    lab.page.evaluate("finishSvm()")
    lab.page.mouse.up()
    assert lab.settle().js(FITTED_AT, "svm") > 1.9


# A busy server: it is slow, and asks for a pause.
CROWDED = """
window.sharpness = [];
window.pause = "0";
const fetched = window.fetch;
window.fetch = async (address, request) => {
    const reply = await fetched(address, request);
    if (address !== "api/wall") return reply;
    sharpness.push(JSON.parse(request.body).panels.map(({ view }) => view.resolution));
    await new Promise((done) => setTimeout(done, 50));
    await window.held;
    return new Response(await reply.text(), { headers: { "X-Pause": pause } });
};
"""


def test_in_a_crowd_the_pictures_are_coarser_and_rarer_until_the_hand_lifts(lab):
    lab.page.evaluate(f"() => {{ {CROWDED} }}")
    lab.drag("svm", (0, 2), (1, 2), release=False)
    lab.until(f"views.every((v) => results.resultOf(v.panel.id).current) && {FITTED_AT} > 0.9", "forest")
    lab.page.evaluate("void (window.pause = '3600')")
    for x in (2, 3):
        lab.page.mouse.move(*lab.pixel("svm", x, 2))
        lab.until(f"{FITTED_AT} > 1.9", "forest")
    expect(lab.panel("forest")).to_have_attribute("aria-busy", "true")
    assert lab.js(FITTED_AT, "forest") < 2.1
    assert lab.page.evaluate("sharpness.at(-1)") == [256, 128, 128, 128, 128]
    assert lab.reply("forest")["steps"] == []

    lab.page.mouse.up()
    assert lab.settle().js(FITTED_AT, "forest") > 2.9
    assert lab.page.evaluate("sharpness.at(-1)") == [256] * 5
    lab.panel("forest").locator(".panel-name").click()
    expect(lab.settle().page.locator("#timeline")).to_contain_text("100 / 100")


def test_a_panel_plays_that_is_asked_to_before_its_steps_are_back(lab):
    lab.page.evaluate(f"() => {{ {CROWDED} }}")
    lab.drag("svm", (0, 2), (1, 2), release=False)
    lab.until("session.lagging")
    lab.page.mouse.move(*lab.pixel("svm", 2, 2))
    lab.until("reply('forest').steps.length === 0")
    lab.page.evaluate("void (window.held = new Promise((done) => { window.release = done; }))")
    lab.page.mouse.up()
    lab.panel("forest").get_by_role("button", name="Play step by step").click()
    expect(lab.page.locator("#timeline").get_by_role("button", name="Pause")).to_be_enabled()
    lab.page.evaluate("release()")
    expect(lab.panel("forest").locator(".step-badge")).to_contain_text("of 100")

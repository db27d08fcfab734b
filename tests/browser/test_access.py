"""The projector, the keyboard and screen readers."""

import pytest

from boundarylab.catalog.words import percent
from tests.browser.fixtures import serious_faults

VIEWS = {
    "tree": ["Questions", "Splits", "Scores"],
    "forest": ["Trees"],
    "adaboost": ["Rounds", "Weights", "Your stump"],
    "svm": ["Margin", "Lift"],
    "kmeans": ["Start", "Choosing k"],
}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_lab, theme):
    lab = new_lab(color_scheme=theme, reduced_motion="reduce")
    lab.press("Why?").click("tree", 0, 0)
    faults = {"wall": serious_faults(lab.settle())}
    lab.press("Remove the pin")
    for name, opener in (("data", "#data-button"), ("models", ".add-tile"), ("keys", "[title='Keys (?)']")):
        lab.page.locator(opener).click()
        faults[name] = serious_faults(lab)
        lab.page.keyboard.press("Escape")
    for model, topics in VIEWS.items():
        for topic in topics:
            lab.explain(model, topic)
            faults[topic] = serious_faults(lab)
        lab.press("Back to the wall")
    assert {view: found for view, found in faults.items() if found} == {}


def test_each_plot_has_a_summary_in_words(lab):
    described = lab.panel("tree").get_by_role("application").get_attribute("aria-describedby")
    accuracy = lab.reply("tree")["metrics"]["train"]["accuracy"]
    assert f"200 points. Training accuracy: {percent(accuracy)}." in lab.page.locator(f"#{described}").text_content()


def test_a_question_mark_lists_the_keys(lab):
    lab.page.keyboard.press("?")
    assert "Step forward" in lab.page.get_by_role("dialog", name="Keys").inner_text()


def test_presenting_hides_the_chrome_and_a_clicker_steps(lab):
    small = lab.panel("tree").bounding_box()["width"]
    for key in ("f", "PageDown", "PageDown", "PageDown", "PageUp"):
        lab.page.keyboard.press(key)
        lab.settle()
    assert lab.reply("tree")["step"] == 1
    assert not any(lab.page.locator(part).is_visible() for part in ("#lessons-button", "#rail .foot", "#side"))
    assert lab.panel("tree").bounding_box()["width"] > 1.25 * small
    lab.page.keyboard.press("Escape")
    assert lab.settle().page.locator("#side").is_visible()


def test_with_reduced_motion_centres_do_not_glide(new_lab):
    def pictures_during_a_move(motion):
        lab = new_lab(reduced_motion=motion)
        lab.panel("kmeans").locator(".panel-name").click()
        lab.press("First step").page.keyboard.press("PageDown")
        return lab.settle().js("""await new Promise((done) => {
            const [seen, canvas] = [new Set(), view("kmeans").plot.surface.children[0]];
            // The test hands the page its time, so that a slow machine sees the same frames.
            let now = performance.now();
            performance.now = () => now;
            store.show({ step: 2 });
            let left = 12;
            const look = () => {
                if (reply("kmeans").step === 2 && left-- < 12) { seen.add(canvas.toDataURL()); now += 50; }
                if (left) requestAnimationFrame(look); else done(seen.size);
            };
            look();
        })""")

    assert pictures_during_a_move("no-preference") > 5
    assert pictures_during_a_move("reduce") == 1

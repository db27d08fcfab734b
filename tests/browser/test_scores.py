"""The Scores tab's threshold, and Compare's learning curve, as a person uses them."""

import re

from playwright.sync_api import expect

from tests.browser.test_exporting import take

# Among three neighbours, the shares of b are 0, 0, ⅓, ⅓, ⅔, ⅔, 1, 1.
ROW = ([0, 1, 2.1, 3.3, 4.6, 6, 7.5, 9.1], [0, 0.1, 0, 0.1, 0, 0.1, 0, 0.1], "aaababbb")


def test_the_threshold_moves_the_boundary_the_matrix_and_the_dots_together(lab):
    lab.put(*ROW).js("store.edit({ panels: [{ ...scene.panels[0], model: 'knn', params: { n_neighbors: 3 } }] })")
    pane = lab.settle().explain("knn", "Scores")
    roc = pane.get_by_role("img", name="ROC curve")
    box = pane.get_by_label("Threshold, exactly")

    def is_painted_as_b(x):
        red, _, blue, _ = lab.settle().color_at("knn", x, 0.05)
        return red > blue

    expect(pane.get_by_label("3 of b called b")).to_be_visible()
    assert not is_painted_as_b(2.7)
    before = roc.locator(".in-force").bounding_box()

    pane.get_by_role("slider", name="Threshold").fill("0.3")
    expect(pane.get_by_label("4 of b called b")).to_be_visible()
    expect(pane.get_by_label("2 of a called b")).to_be_visible()
    expect(pane.locator(".by-class tbody tr").last).to_have_text(re.compile(r"b\s*66.7%\s*100%\s*80%"))
    expect(roc).to_have_accessible_name(re.compile("False positive rate 50%, True positive rate 100%"))
    assert is_painted_as_b(2.7)
    after = roc.locator(".in-force").bounding_box()
    assert after["x"] > before["x"]
    assert after["y"] < before["y"]

    # A drag outruns the replies, and none of them may pull the thumb back.
    track = pane.get_by_role("slider", name="Threshold").bounding_box()
    middle = track["y"] + track["height"] / 2
    lab.page.mouse.move(track["x"] + 0.3 * track["width"], middle)
    lab.page.mouse.down()
    lab.page.mouse.move(track["x"] + track["width"] + 5, middle, steps=12)
    lab.page.mouse.up()
    lab.settle()
    expect(box).to_have_value("1")
    expect(lab.panel("knn").locator(".scores")).to_contain_text("75%")

    lab.page.mouse.click(after["x"] + after["width"] / 2, after["y"] + after["height"] / 2)
    expect(pane.get_by_label("2 of a called b")).to_be_visible()
    box.fill("0")
    box.press("Enter")
    expect(pane.locator(".by-class tbody tr").first).to_contain_text("not defined")
    expect(lab.panel("knn").locator(".scores")).to_contain_text("50%")

    lab.press("a", pane)
    expect(box).to_have_value("0.5")
    expect(pane.get_by_label("3 of a called a")).to_contain_text("TP")


def test_the_learning_curve_ends_on_the_scoreboards_figure_and_can_be_saved(lab):
    lab.panel("tree").locator(".panel-name").click()
    lab.press("Compare").press("Learning curve")
    findings = lab.page.locator("#compare .findings p")
    expect(findings).to_contain_text("With 120 points")
    (figure,) = re.findall(r"([\d.]+%) ±", findings.inner_text())

    lab.page.get_by_label("Beside").select_option(label="SVM")
    expect(findings).to_have_count(2)
    expect(lab.page.locator("#compare .chart")).to_contain_text("SVM, training")

    picture = take(lab, "Learning curve", "SVG")[1].decode()
    assert "Number of training points" in picture
    assert figure in picture

    lab.press("Scoreboard")
    expect(lab.page.locator("#compare tr", has_text="Decision tree").first).to_contain_text(figure)

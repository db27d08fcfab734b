"""The neural network's diagram, used by pointer and by keyboard."""

from playwright.sync_api import expect

from tests.browser.test_explanations import pictures
from tests.browser.test_exporting import take, texts_of

ALONE = """store.edit({chosen: 99,
    panels: [{id: 99, wall: "classification", task: "classification", model: "mlp", params: {}, seed: 0}]})"""


def test_a_network_is_reshaped_looked_into_and_saved(lab):
    lab.load("Circles").js(ALONE)
    pane = lab.settle().explain("mlp")
    neurons = pane.locator(".neuron")
    lines = pane.locator(".field > svg > path")
    expect(neurons).to_have_count(2 + 6 + 4 + 1)
    expect(lines).to_have_count(2 * 6 + 6 * 4 + 4)
    expect(pane.locator(".chart")).to_contain_text("Test")
    shapes = lab.page.locator('#settings [data-name="hidden_layer_sizes"]')
    expect(shapes.get_by_role("button", pressed=True)).to_have_text("6, 4")

    # Presses that come faster than replies add up, and the focus stays on the button.
    pane.get_by_role("button", name="Remove a neuron from layer 1").focus()
    for _ in range(3):
        lab.page.keyboard.press("Enter")
    expect(neurons).to_have_count(2 + 3 + 4 + 1)
    lab.press("Remove the last hidden layer", pane)
    expect(neurons).to_have_count(2 + 3 + 1)
    expect(pane.get_by_role("button", name="Remove the last hidden layer")).to_be_disabled()

    whole = lab.color_at("mlp", 0, 0)
    pane.get_by_role("button", name="Layer 1, neuron 2").click()
    expect(lab.settle().panel("mlp")).to_contain_text("Layer 1, neuron 2")
    expect(pane.locator(".lead")).to_contain_text("tanh(")
    expect(pane.locator(".field > svg > path:not(.aside)")).to_have_count(2 + 1)
    assert lab.color_at("mlp", 0, 0) != whole
    saved = " ".join(texts_of(take(lab, "Network", "SVG")[1]))
    assert "Neural network · Circles" in saved  # It shows every neuron, and not the chosen one alone.
    pane.get_by_role("button", name="A or B").click()
    assert lab.settle().color_at("mlp", 0, 0) == whole

    assert "3 neurons" in pictures(lab)["Network"]

    names = [f"Class {i}" for i in range(8)]
    lab.put(list(range(8)), [0, 1] * 4, names)
    expect(pane.locator(".field > svg > text")).to_have_text(["x", "y", *names])
    lab.js("store.edit({axes: {x: {name: 'flipper_length_mm'}, y: {name: 'y'}}})")
    assert "flipper_length_mm" in pictures(lab.settle())["Network"]

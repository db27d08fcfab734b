"""The topic "Neurons": what each one sees, and how the loss fell."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.mlp.network import activations
from boundarylab.boundaries import marks
from boundarylab.boundaries.contours import Contours
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.held_out import held_out_losses
from boundarylab.catalog.mlp.diagram import MOST_SHOWN, Neuron, diagram, full_strength, heat, name_of
from boundarylab.catalog.mlp.fitted import FittedNetwork, rounded
from boundarylab.catalog.model import Explanation, Look, Reasons
from boundarylab.catalog.topic import Index

_LARGE_RESOLUTION = 128
_FUNCTIONS = {"tanh": "tanh", "relu": "ReLU", "logistic": "σ", "identity": ""}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def explain_neurons(
    fitted: FittedNetwork, look: Look, *, layer: Index | None = None, neuron: Index | None = None
) -> Explanation:
    sizes = dict(enumerate(fitted.params.hidden_layer_sizes, 1))
    chosen = Neuron(layer, neuron) if layer and neuron is not None and neuron < sizes.get(layer, 0) else None
    figures = [diagram(fitted, look, chosen), loss_chart(fitted, look)]
    if chosen is None:
        lead = "Each neuron weighs the pictures to its left, and bends their sum. Click one to see it large."
        return Explanation([blocks.text(lead, lead=True), *figures])
    return Explanation(
        [blocks.text(_in_words(fitted, look.step, chosen), lead=True), *figures],
        _large_picture(fitted, look, chosen),
        name_of(fitted, chosen),
        lambda place: _why(fitted, look.step, chosen, place),
    )


def loss_label(fitted: FittedNetwork) -> str:
    return "Log loss" if fitted.problem.classifying else "Half the squared error, standardised"


def loss_chart(fitted: FittedNetwork, look: Look) -> Block:
    epochs = [epoch.number for epoch in fitted.epochs]
    curves = [blocks.series("Training", epochs, [epoch.loss for epoch in fitted.epochs])]
    if test_losses := held_out_losses(fitted, look, fitted.losses):
        curves.append(blocks.series("Test", epochs, test_losses, "dashed"))
    actions = [{"step": step} for step in range(fitted.n_steps)]
    return blocks.chart("Epoch", loss_label(fitted), curves, current=epochs[look.step], actions=actions)


def _in_words(fitted: FittedNetwork, step: int, neuron: Neuron) -> str:
    """Its formula, with its real weights."""
    W, b = fitted.layer(step, neuron.layer)
    if neuron.layer == 1:
        names = ["x", "y"][: len(W)]
        sources = "on standardised inputs"
    else:
        names = [f"a{j + 1}".translate(_SUBSCRIPTS) for j in range(len(W))]
        sources = f"from layer {neuron.layer - 1}"
    terms = [f"{rounded(w)}\N{NO-BREAK SPACE}{name}" for w, name in zip(W[:, neuron.index], names, strict=True)]
    told = terms if len(terms) <= MOST_SHOWN else [*terms[:3], "…"]
    total = " + ".join([*told, rounded(b[neuron.index])]).replace("+ −", "− ")
    stretched = "" if fitted.problem.classifying else " Its curve is stretched to fit the plot."
    return f"This neuron gives {_FUNCTIONS[fitted.params.activation]}({total}), {sources}.{stretched}"


def _large_picture(fitted: FittedNetwork, look: Look, neuron: Neuron) -> list[Mark]:
    """Its output over the plot, and the line on which its weighted sum is 0; in regression, its curve."""
    view = look.view.at(min(look.view.resolution, _LARGE_RESOLUTION))
    if not fitted.problem.classifying:
        xs = view.along_x()
        outputs = fitted.activations(xs, look.step)[neuron.layer][neuron.index]
        levels = outputs / full_strength(fitted, neuron.layer, outputs)
        heights = np.interp(levels, (-1.25, 1.25), view.y)  # It has no units, so it is stretched to fit the plot.
        whole = np.column_stack([xs, fitted.predict(xs, look.step)])
        own = np.column_stack([xs, heights])
        return [heat(levels[None]), marks.lines(view, whole, "margin"), marks.lines(view, own, "accent")]

    W, b = fitted.layer(look.step, neuron.layer)
    sums = []
    rows = []
    for band in np.array_split(fitted.pixel_inputs(view), 8, axis=1):  # A wide network's activations are large.
        look.clock.checkpoint()
        a = activations(fitted.net, fitted.epochs[look.step].weights, band)
        sums.append(W[:, neuron.index] @ a[neuron.layer - 1] + b[neuron.index])
        rows.append(a[neuron.layer][neuron.index].copy())
    square = (view.resolution, view.resolution)
    outputs = np.concatenate(rows).reshape(square)
    zero = Contours.of_pixels(view, np.concatenate(sums).reshape(square)).lines(0)
    return [heat(outputs / full_strength(fitted, neuron.layer, outputs)), marks.lines(view, zero, "margin")]


def _why(fitted: FittedNetwork, step: int, neuron: Neuron, place: Floats) -> Reasons:
    a = fitted.activations(fitted.problem.inputs(place), step)
    W, b = fitted.layer(step, neuron.layer)
    z = W[:, neuron.index] @ a[neuron.layer - 1][:, 0] + b[neuron.index]
    output = rounded(a[neuron.layer][neuron.index, 0])
    function = _FUNCTIONS[fitted.params.activation]
    bent = f"{function}({rounded(z)}) = {output}" if function else "With no activation, that is its output"
    return Reasons([f"Its inputs times their weights, plus its bias, come to {rounded(z)}.", f"{bent}."], answer=output)

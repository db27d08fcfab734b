"""The network as a diagram, in which every neuron is a small picture of its own output."""

import base64
from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.mlp.network import activations
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog.blocks import Action, Block
from boundarylab.catalog.mlp.fitted import FittedNetwork
from boundarylab.catalog.mlp.params import MOST_LAYERS, MOST_NEURONS
from boundarylab.catalog.model import Json, Look
from boundarylab.catalog.words import count, number

MOST_SHOWN = 8
TILE_RESOLUTION = 28
_LEVELS = 127


@dataclass(frozen=True)
class Neuron:
    layer: int
    index: int


def heat(values: Floats) -> Mark:
    """A mark: a number from −1 to 1 at each pixel, given as [row, column] with the bottom row first."""
    levels = np.round(np.clip(values[::-1], -1, 1) * _LEVELS).astype(np.int8)
    return {"kind": "heat", "width": levels.shape[1], "values": base64.b64encode(levels.tobytes()).decode()}


def full_strength(fitted: FittedNetwork, layer: int, outputs: Floats) -> float:
    """The output that gets the strongest colour: 1 where the activation is bounded, and else the neuron's largest."""
    bounded = layer > 0 and fitted.params.activation in ("tanh", "logistic")
    return 1.0 if bounded else float(np.abs(outputs).max()) or 1.0


def name_of(fitted: FittedNetwork, neuron: Neuron) -> str:
    problem = fitted.problem
    if neuron.layer == 0:
        return problem.axes[neuron.index].name
    if neuron.layer < len(fitted.net.sizes) - 1:
        return f"Layer {neuron.layer}, neuron {neuron.index + 1}"
    if not problem.classifying:
        return problem.axes[1].name
    return " or ".join(problem.classes) if len(problem.classes) == 2 else problem.classes[neuron.index]


def shown_of(fitted: FittedNetwork, layer: int) -> Ints:
    """Of a wide hidden layer, the neurons whose weights end up largest. They stay the same through the epochs."""
    size = fitted.net.sizes[layer]
    if size <= MOST_SHOWN or layer == len(fitted.net.sizes) - 1:
        return np.arange(size)
    incoming = np.linalg.norm(fitted.layer(fitted.last, layer)[0], axis=0)
    outgoing = np.linalg.norm(fitted.layer(fitted.last, layer + 1)[0], axis=1)
    return np.sort(np.argsort(-incoming * outgoing, kind="stable")[:MOST_SHOWN])


def diagram(fitted: FittedNetwork, look: Look, chosen: Neuron | None) -> Block:
    """The block "network": columns of neurons, each with its picture and the weights from the column before."""
    problem = fitted.problem
    view = look.view.at(TILE_RESOLUTION)
    places = fitted.pixel_inputs(view) if problem.classifying else fitted.inputs(view.along_x())
    outputs = activations(fitted.net, fitted.epochs[look.step].weights, places)
    last = len(outputs) - 1
    shown = [shown_of(fitted, layer) for layer in range(last + 1)]

    def told(neuron: Neuron) -> Json:
        hidden = 0 < neuron.layer < last
        weights = (
            fitted.layer(look.step, neuron.layer)[0][shown[neuron.layer - 1], neuron.index] if neuron.layer else []
        )
        return {
            "name": name_of(fitted, neuron),
            "weights": [float(f"{weight:.3g}") for weight in weights],
            "current": neuron == chosen if hidden else neuron.layer == last and chosen is None,
            "action": None if neuron.layer == 0 else look_at(neuron if hidden and neuron != chosen else None),
        } | _tile(fitted, look, neuron, outputs[neuron.layer])

    layers = [
        _heading(fitted, layer) | {"neurons": [told(Neuron(layer, int(index))) for index in shown[layer]]}
        for layer in range(last + 1)
    ]
    sizes = fitted.params.hidden_layer_sizes
    depth = {
        "title": count(len(sizes), "hidden layer"),
        "fewer": _resize("Remove the last hidden layer", sizes[:-1]),
        "more": _resize("Add a hidden layer", (*sizes, min(sizes[-1], MOST_SHOWN))),
    }
    return {"kind": "network", "layers": layers, "depth": depth}


def look_at(neuron: Neuron | None) -> Action:
    return {"look": {"layer": neuron and neuron.layer, "neuron": neuron and neuron.index}}


def _tile(fitted: FittedNetwork, look: Look, neuron: Neuron, layer_outputs: Floats) -> Json:
    """Over a plane, a `heat` mark, with the classes whose `colors` it takes; over a line, a `curve` from −1 to 1."""
    problem = fitted.problem
    is_output = neuron.layer == len(fitted.net.sizes) - 1
    values = layer_outputs[neuron.index]
    if not problem.classifying:
        if is_output:  # Just as it lies in the plot.
            low, high = look.view.y
            with np.errstate(over="ignore"):
                heights = np.clip(2 * (fitted.target_scaling.undo(values) - low) / (high - low) - 1, -2, 2)
        else:
            heights = values / full_strength(fitted, neuron.layer, values)
        return {"curve": np.round(heights, 2)}
    square = (TILE_RESOLUTION, TILE_RESOLUTION)
    if not is_output:
        return {"heat": heat(values.reshape(square) / full_strength(fitted, neuron.layer, values))}
    p = fitted.probabilities(layer_outputs)[neuron.index].reshape(square)
    if len(problem.classes) == 2:
        return {"heat": heat(2 * p - 1), "colors": [0, 1]}
    return {"heat": heat(p), "colors": [neuron.index, neuron.index]}


def _heading(fitted: FittedNetwork, layer: int) -> Json:
    sizes = fitted.params.hidden_layer_sizes
    if layer == 0 or layer > len(sizes):
        return {"title": "Input" if layer == 0 else "Output"}
    size = sizes[layer - 1]
    before, after = sizes[: layer - 1], sizes[layer:]
    return {
        "title": count(size, "neuron"),
        "note": f"{number(size - MOST_SHOWN)} more" if size > MOST_SHOWN else None,
        "fewer": _resize(f"Remove a neuron from layer {layer}", (*before, size - 1, *after)),
        "more": _resize(f"Add a neuron to layer {layer}", (*before, size + 1, *after)),
    }


def _resize(label: str, sizes: tuple[int, ...]) -> Json:
    """A button, which has no action if there can be no such network."""
    allowed = 1 <= len(sizes) <= MOST_LAYERS and all(1 <= size <= MOST_NEURONS for size in sizes)
    return {"label": label, "action": {"params": {"hidden_layer_sizes": sizes}} if allowed else None}

"""The network as a diagram, in which every neuron is a small picture of its own output.

The pictures frame the training points, so they keep their shape however the plot is zoomed or stretched.
"""

import base64
from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.mlp.network import activations
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Action, Block
from boundarylab.catalog.mlp.fitted import FittedNetwork
from boundarylab.catalog.mlp.params import MOST_LAYERS, MOST_NEURONS
from boundarylab.catalog.model import Json, Look
from boundarylab.catalog.words import count

MOST_SHOWN = 8
_HIDDEN_RESOLUTION = 32
_OUTPUT_RESOLUTION = 64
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
    """The network as it stood at the step, with the chosen neuron marked."""
    last = len(fitted.net.sizes) - 1
    shown = [shown_of(fitted, layer) for layer in range(last + 1)]
    tiles = [*_inner_tiles(fitted, look, shown), _output_tiles(fitted, look)]

    def told(neuron: Neuron) -> Json:
        name = name_of(fitted, neuron)
        if neuron.layer == 0:
            return {"name": name, "weights": [], "current": False, "action": None}
        W, _ = fitted.layer(look.step, neuron.layer)
        weights = [float(f"{weight:.3g}") for weight in W[shown[neuron.layer - 1], neuron.index]]
        own = neuron if neuron.layer < last else None  # The output's picture is the whole model's.
        action = _look_at(None if own == chosen else own)
        return {"name": name, "weights": weights, "current": own == chosen, "action": action}

    def column(layer: int) -> list[Json]:
        return [told(Neuron(layer, int(index))) | tile for index, tile in zip(shown[layer], tiles[layer], strict=True)]

    layers = [_heading(fitted, layer) | {"neurons": column(layer)} for layer in range(last + 1)]
    sizes = fitted.params.hidden_layer_sizes
    depth = {
        "title": count(len(sizes), "hidden layer"),
        "fewer": _resize("Remove the last hidden layer", sizes[:-1]),
        "more": _resize("Add a hidden layer", (*sizes, min(sizes[-1], MOST_SHOWN))),
    }
    return blocks.network(layers, depth)


def _look_at(neuron: Neuron | None) -> Action:
    return {"look": {"layer": neuron and neuron.layer, "neuron": neuron and neuron.index}}


def _inner_tiles(fitted: FittedNetwork, look: Look, shown: list[Ints]) -> list[list[Json]]:
    """The inputs' and the hidden neurons' pictures: over a plane a `heat` mark, and over a line a `curve`."""
    view = View.around(fitted.problem.places, _HIDDEN_RESOLUTION)
    planar = fitted.problem.classifying
    places = fitted.pixel_inputs(view) if planar else fitted.inputs(view.along_x())
    outputs = activations(fitted.net, fitted.epochs[look.step].weights, places)

    def tile(layer: int, values: Floats) -> Json:
        levels = values / full_strength(fitted, layer, values)
        return {"heat": heat(levels.reshape(view.resolution, -1))} if planar else {"curve": np.round(levels, 2)}

    return [[tile(layer, values) for values in outputs[layer][shown[layer]]] for layer in range(len(outputs) - 1)]


def _output_tiles(fitted: FittedNetwork, look: Look) -> list[Json]:
    """Probabilities, with the classes whose `colors` they take; or the curve, as it lies among the points."""
    view = View.around(fitted.problem.places, _OUTPUT_RESOLUTION)
    if not fitted.problem.classifying:
        xs = view.along_x()
        heights = view.fractions(np.column_stack([xs, fitted.predict(xs, look.step)]))[:, 1]
        return [{"curve": np.round(2 * np.clip(heights, -1, 2) - 1, 2)}]
    p = fitted.probabilities(fitted.pixel_scores(view, look.step, look.clock))
    if len(p) == 1:
        return [{"heat": heat(2 * p[0] - 1), "colors": [0, 1]}]
    return [{"heat": heat(own), "colors": [label, label]} for label, own in enumerate(p)]


def _heading(fitted: FittedNetwork, layer: int) -> Json:
    sizes = fitted.params.hidden_layer_sizes
    if layer == 0 or layer > len(sizes):
        return {"title": "Input" if layer == 0 else "Output"}
    size = sizes[layer - 1]
    before, after = sizes[: layer - 1], sizes[layer:]
    return {
        "title": count(size, "neuron"),
        "size": size,
        "note": f"{size - MOST_SHOWN} more" if size > MOST_SHOWN else None,
        "fewer": _resize(f"Remove a neuron from layer {layer}", (*before, size - 1, *after)),
        "more": _resize(f"Add a neuron to layer {layer}", (*before, size + 1, *after)),
    }


def _resize(label: str, sizes: tuple[int, ...]) -> Json:
    """A button, which has no action if there can be no such network."""
    allowed = 1 <= len(sizes) <= MOST_LAYERS and all(1 <= size <= MOST_NEURONS for size in sizes)
    return {"label": label, "action": {"params": {"hidden_layer_sizes": sizes}} if allowed else None}

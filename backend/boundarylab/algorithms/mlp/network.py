"""A network's layers, what it answers, and how wrong that is.

Layer 0 is the input and the last layer is the output. All the weights and biases lie in one vector, layer after
layer, so that a step of gradient descent is one loop. Points run along the last axis of every array.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.mlp.arithmetic import sigmoid, tanh
from boundarylab.algorithms.svm.exponential import exp_of_minus

IDENTITY, LOGISTIC, TANH, RELU, SOFTMAX = range(5)
CHUNK = 200
"""So many points pass through the network together, which keeps their activations in the processor's cache."""


class Network(NamedTuple):
    sizes: Ints
    """How many neurons each layer has."""
    activation: int
    """Of the hidden layers."""
    output: int
    """IDENTITY for a number, LOGISTIC for two classes, and SOFTMAX for more."""


def initial_weights(net: Network, random: np.random.RandomState) -> Floats:
    """Random, or all of a layer's neurons would learn the same; and small (Glorot and Bengio, 2010).

    They are drawn in scikit-learn's order, so that the same seed gives the same network there.
    """
    parts = []
    for n_in, n_out in itertools.pairwise(net.sizes.tolist()):
        bound = math.sqrt((2 if net.activation == LOGISTIC else 6) / (n_in + n_out))
        parts.append(random.uniform(-bound, bound, (n_in + 1) * n_out))
    return np.concatenate(parts)


@compiled
def layer_of(weights: Floats, sizes: Ints, layer: int) -> tuple[Floats, Floats]:
    """Views of one layer's W and b. W[j, k] leads from neuron j of the layer before to neuron k of this one."""
    first = 0
    for earlier in range(1, layer):
        first += (sizes[earlier - 1] + 1) * sizes[earlier]
    n_in = sizes[layer - 1]
    n_out = sizes[layer]
    biases = first + n_in * n_out
    return weights[first:biases].reshape(n_in, n_out), weights[biases : biases + n_out]


@compiled
def room_for(net: Network, n: int) -> Floats:
    """Room for a number at each [layer, neuron, point]."""
    widest = 0
    for size in net.sizes:
        widest = max(widest, size)
    return np.empty((len(net.sizes), widest, n))


@compiled
def forward(net: Network, weights: Floats, a: Floats, n: int) -> None:
    """The forward pass: work out each layer from the one before.

        zₖ = bₖ + Σⱼ Wⱼₖ aⱼ
        aₖ = f(zₖ)

    a[layer, neuron, point] holds the activations of n points, and comes with the
    inputs in layer 0. The last layer is left as scores z.
    """
    last = len(net.sizes) - 1
    for layer in range(1, last + 1):
        W, b = layer_of(weights, net.sizes, layer)
        for k in range(net.sizes[layer]):
            z = a[layer, k, :n]
            for i in range(n):
                z[i] = b[k]
            for j in range(net.sizes[layer - 1]):
                w = W[j, k]
                for i in range(n):
                    z[i] += w * a[layer - 1, j, i]
            if layer < last:
                activate(net.activation, z)


@compiled
def activate(activation: int, z: Floats) -> None:
    """Replace each z by f(z)."""
    if activation == TANH:
        for i in range(len(z)):
            z[i] = tanh(z[i])
    elif activation == LOGISTIC:
        for i in range(len(z)):
            z[i] = sigmoid(z[i])
    elif activation == RELU:
        for i in range(len(z)):
            z[i] = z[i] if z[i] > 0 else 0.0


@compiled
def slope(activation: int, a: float) -> float:
    """f′(z), from a = f(z)."""
    if activation == TANH:
        return 1 - a * a
    if activation == LOGISTIC:
        return a * (1 - a)
    if activation == RELU:
        return 1.0 if a > 0 else 0.0
    return 1.0


@compiled
def softmax(z: Floats, n: int) -> None:
    """Replace the scores z[class, point] by each class's share of exp(z)."""
    for i in range(n):
        top = z[0, i]
        for k in range(1, len(z)):
            top = max(top, z[k, i])
        total = 0.0
        for k in range(len(z)):
            z[k, i] = exp_of_minus(top - z[k, i])
            total += z[k, i]
        for k in range(len(z)):
            z[k, i] /= total


@compiled
def scores(net: Network, weights: Floats, X: Floats) -> Floats:
    """The last layer's z, as [output, point], for inputs X[input, point]."""
    last = len(net.sizes) - 1
    z = np.empty((net.sizes[last], X.shape[1]))
    a = room_for(net, CHUNK)
    for first in range(0, X.shape[1], CHUNK):
        n = min(CHUNK, X.shape[1] - first)
        for j in range(len(X)):
            _copy(X[j, first : first + n], a[0, j])
        forward(net, weights, a, n)
        for k in range(len(z)):
            _copy(a[last, k, :n], z[k, first : first + n])
    return z


@compiled
def _copy(source: Floats, target: Floats) -> None:
    for i in range(len(source)):  # Assigning to a slice takes seconds longer to compile.
        target[i] = source[i]


def activations(net: Network, weights: Floats, X: Floats) -> list[Floats]:
    """Every layer's, as [neuron, point], with scores for the last."""
    n = X.shape[1]
    a = room_for(net, n)
    a[0, : len(X)] = X
    forward(net, weights, a, n)
    return [a[layer, :size] for layer, size in enumerate(net.sizes)]


def mean_loss(net: Network, weights: Floats, X: Floats, T: Floats) -> float:
    """Half the squared error for a number, and for a class −ln of the probability that it is given.

    The targets T[output, point] are the numbers, or 1 for a point's own class and 0 for the others.
    """
    z = scores(net, weights, X)
    if net.output == IDENTITY:
        losses = (z - T) ** 2 / 2
    elif net.output == LOGISTIC:
        losses = np.maximum(z, 0) - T * z + np.log1p(np.exp(-np.abs(z)))
    else:
        z -= z.max(axis=0)  # So that exp cannot overflow.
        losses = np.log(np.exp(z).sum(axis=0)) - (T * z).sum(axis=0)
    return float(losses.sum()) / X.shape[1]

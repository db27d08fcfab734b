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
from boundarylab.algorithms.mlp.arithmetic import multiply, sigmoid, tanh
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
    """Room for a number at each [neuron, point], with the neurons of all the layers one below the other."""
    return np.empty((net.sizes.sum(), n))


@compiled
def narrowed(room: Floats, n: int) -> Floats:
    """The same memory, as room for only n points."""
    return room.reshape(-1)[: len(room) * n].reshape(len(room), n)


@compiled
def rows_of(a: Floats, sizes: Ints, layer: int) -> Floats:
    """A view of one layer's rows."""
    first = 0
    for earlier in range(layer):
        first += sizes[earlier]
    return a[first : first + sizes[layer]]


@compiled
def forward(net: Network, weights: Floats, a: Floats) -> Floats:
    """The forward pass: work out each layer from the one before.

        zₖ = bₖ + Σⱼ Wⱼₖ aⱼ
        aₖ = f(zₖ)

    `a` has a row for every neuron and a column for every point, and comes with the
    inputs filled in. The last layer is returned as scores z, with no activation f.
    """
    last = len(net.sizes) - 1
    before = rows_of(a, net.sizes, 0)
    for layer in range(1, last + 1):
        W, b = layer_of(weights, net.sizes, layer)
        z = rows_of(a, net.sizes, layer)
        multiply(W.T, before, b, z)  # z = Wᵀ before + b
        if layer < last:
            activate(net.activation, z)
        before = z
    return before


@compiled
def activate(activation: int, rows: Floats) -> None:
    """Replace each z by f(z)."""
    z = rows.reshape(-1)
    if activation == TANH:
        for i in range(len(z)):
            z[i] = tanh(z[i])
    elif activation == LOGISTIC:
        for i in range(len(z)):
            z[i] = sigmoid(z[i])
    elif activation == RELU:
        for i in range(len(z)):
            z[i] = (z[i] + abs(z[i])) / 2  # max(z, 0), several times as quickly.
    elif activation == SOFTMAX:
        softmax(rows)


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
def softmax(z: Floats) -> None:
    """Replace the scores z[class, point] by each class's share of exp(z)."""
    for i in range(z.shape[1]):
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
    n = X.shape[1]
    z = np.empty((net.sizes[-1], n))
    room = room_for(net, CHUNK)
    for first in range(0, n, CHUNK):
        a = narrowed(room, min(CHUNK, n - first))
        for j in range(len(X)):
            _copy(X[j, first : first + CHUNK], a[j])
        found = forward(net, weights, a)
        for k in range(len(z)):
            _copy(found[k], z[k, first : first + CHUNK])
    return z


@compiled
def _copy(source: Floats, target: Floats) -> None:
    for i in range(len(source)):  # Assigning to a slice takes seconds longer to compile.
        target[i] = source[i]


def activations(net: Network, weights: Floats, X: Floats) -> list[Floats]:
    """Every layer's, as [neuron, point], with scores for the last."""
    a = room_for(net, X.shape[1])
    a[: len(X)] = X
    forward(net, weights, a)
    return np.split(a, np.cumsum(net.sizes[:-1]))


@compiled
def mean_loss(net: Network, weights: Floats, X: Floats, T: Floats) -> float:
    """Half the squared error for a number, and for a class −ln of the probability that it is given.

    The targets T[output, point] are the numbers, or 1 for a point's own class and 0 for the others.
    """
    z = scores(net, weights, X)
    loss = 0.0
    for i in range(z.shape[1]):
        if net.output == IDENTITY:
            loss += (z[0, i] - T[0, i]) ** 2 / 2
        elif net.output == LOGISTIC:
            loss += max(z[0, i], 0.0) - T[0, i] * z[0, i] + math.log(1 + math.exp(-abs(z[0, i])))
        else:
            top = z[:, i].max()  # Taken off, so that exp cannot overflow.
            total = 0.0
            for k in range(len(z)):
                total += math.exp(z[k, i] - top)
                loss += T[k, i] * (top - z[k, i])
            loss += math.log(total)
    return loss / len(T[0])

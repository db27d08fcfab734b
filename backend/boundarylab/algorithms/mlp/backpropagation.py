"""The gradient of the loss: how it changes with each weight. The chain rule gives it a layer at a time, backwards."""

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.mlp.arithmetic import dot, total
from boundarylab.algorithms.mlp.network import CHUNK, SOFTMAX, Network, activate, forward, layer_of, slope, softmax


@compiled
def backpropagate(
    net: Network, weights: Floats, a: Floats, delta: Floats, n: int, gradient: Floats
) -> None:  # fmt: skip
    """Backpropagation: hand the error back through the layers, by the chain rule.

    δ is the slope of a point's loss against a neuron's z. At the output it is simply
    prediction − target, and `delta` comes with that filled in.

        ∂loss/∂bₖ  = δₖ
        ∂loss/∂Wⱼₖ = aⱼ δₖ
        δⱼ = f′(zⱼ) Σₖ Wⱼₖ δₖ
    """
    for layer in range(len(net.sizes) - 1, 0, -1):
        W, _ = layer_of(weights, net.sizes, layer)
        dW, db = layer_of(gradient, net.sizes, layer)
        n_in, n_out = W.shape
        for k in range(n_out):
            db[k] += total(delta[layer, k, :n])
            for j in range(n_in):
                dW[j, k] += dot(a[layer - 1, j, :n], delta[layer, k, :n])
        if layer == 1:
            break  # The inputs have nothing to learn.

        for j in range(n_in):
            earlier = delta[layer - 1, j]
            for i in range(n):
                earlier[i] = 0.0
            for k in range(n_out):
                w = W[j, k]
                for i in range(n):
                    earlier[i] += w * delta[layer, k, i]
            for i in range(n):
                earlier[i] *= slope(net.activation, a[layer - 1, j, i])


@compiled
def batch_gradient(
    net: Network, weights: Floats, X: Floats, T: Floats, batch: Ints, alpha: float, room: tuple[Floats, Floats, Floats]
) -> Floats:
    """The gradient of (Σ loss + α/2 Σ W²) / n, over the n points of a batch. Biases have no penalty.

    `room` is for the activations, the δs and the gradient itself.
    """
    a, delta, gradient = room
    last = len(net.sizes) - 1
    for layer in range(1, last + 1):
        W, _ = layer_of(weights, net.sizes, layer)
        dW, db = layer_of(gradient, net.sizes, layer)
        for k in range(len(db)):
            db[k] = 0.0
            for j in range(len(W)):
                dW[j, k] = alpha * W[j, k]

    for first in range(0, len(batch), CHUNK):
        rows = batch[first : first + CHUNK]
        n = len(rows)
        for j in range(len(X)):
            for i in range(n):
                a[0, j, i] = X[j, rows[i]]
        forward(net, weights, a, n)
        if net.output == SOFTMAX:
            softmax(a[last, : len(T)], n)
        else:
            activate(net.output, a[last, 0, :n])
        for k in range(len(T)):
            for i in range(n):
                delta[last, k, i] = a[last, k, i] - T[k, rows[i]]
        backpropagate(net, weights, a, delta, n, gradient)

    for i in range(len(gradient)):
        gradient[i] /= len(batch)
    return gradient

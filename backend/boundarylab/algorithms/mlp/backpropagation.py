"""The gradient of the loss: how it changes with each weight. The chain rule gives it a layer at a time, backwards."""

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.mlp.arithmetic import add_products, add_row_sums, multiply
from boundarylab.algorithms.mlp.network import CHUNK, Network, activate, forward, layer_of, narrowed, rows_of, slope


@compiled
def backpropagate(
    net: Network, weights: Floats, a: Floats, deltas: Floats, gradient: Floats
) -> None:  # fmt: skip
    """Backpropagation: hand the error back through the layers, by the chain rule.

    δ is the slope of a point's loss against a neuron's z. At the output it is simply
    prediction − target, and `deltas` comes with that filled in.

        ∂loss/∂bₖ  = δₖ
        ∂loss/∂Wⱼₖ = aⱼ δₖ
        δⱼ = f′(zⱼ) Σₖ Wⱼₖ δₖ
    """
    for layer in range(len(net.sizes) - 1, 0, -1):
        W, _ = layer_of(weights, net.sizes, layer)
        dW, db = layer_of(gradient, net.sizes, layer)
        before = rows_of(a, net.sizes, layer - 1)
        delta = rows_of(deltas, net.sizes, layer)
        add_row_sums(delta, db)  # db += δ, summed over the points
        add_products(before, delta, dW)  # dW += before δᵀ
        if layer > 1:  # The inputs have nothing to learn.
            earlier = rows_of(deltas, net.sizes, layer - 1)
            multiply(W, delta, None, earlier)  # earlier = W δ
            for j in range(len(earlier)):
                for i in range(earlier.shape[1]):
                    earlier[j, i] *= slope(net.activation, before[j, i])


@compiled
def batch_gradient(
    net: Network, weights: Floats, X: Floats, T: Floats, batch: Ints, alpha: float, room: tuple[Floats, Floats, Floats]
) -> Floats:
    """The gradient of (Σ loss + α/2 Σ W²) / n, over the n points of a batch. Biases have no penalty.

    `room` is for the activations, the δs and the gradient itself.
    """
    gradient = room[2]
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
        a = narrowed(room[0], n)
        deltas = narrowed(room[1], n)
        for j in range(len(X)):
            for i in range(n):
                a[j, i] = X[j, rows[i]]
        predicted = forward(net, weights, a)
        activate(net.output, predicted)
        delta = rows_of(deltas, net.sizes, last)
        for k in range(len(T)):
            for i in range(n):
                delta[k, i] = predicted[k, i] - T[k, rows[i]]
        backpropagate(net, weights, a, deltas, gradient)

    for i in range(len(gradient)):
        gradient[i] /= len(batch)
    return gradient

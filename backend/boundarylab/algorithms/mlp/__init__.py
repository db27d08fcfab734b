"""A multilayer perceptron: layers of neurons, each a weighted sum of the layer before, bent by an activation.

    network.py          the layers, the forward pass and the loss
    backpropagation.py  the gradient of the loss
    descent.py          the training loop, with plain gradient descent or Adam
    arithmetic.py       matrix products and a tanh, written for speed

Reference: Goodfellow, Bengio and Courville, Deep Learning, sections 6.5, 8.3 and 8.5.
"""

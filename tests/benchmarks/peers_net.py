"""The neural network beside scikit-learn's, for the same 200 epochs."""

from sklearn.neural_network import MLPClassifier, MLPRegressor

SMALL = {"hidden_layer_sizes": (6, 4), "activation": "tanh", "learning_rate_init": 0.03}
EVERY_EPOCH = {"n_iter_no_change": 200}
PEERS = {
    "Neural network, 6 and 4 tanh": ("mlp", "classification", SMALL, lambda: MLPClassifier(**SMALL, **EVERY_EPOCH)),
    "Neural network, 100 ReLU": ("mlp", "classification", {}, lambda: MLPClassifier(**EVERY_EPOCH)),
    "Neural network, regression": ("mlp", "regression", SMALL, lambda: MLPRegressor(**SMALL, **EVERY_EPOCH)),
}

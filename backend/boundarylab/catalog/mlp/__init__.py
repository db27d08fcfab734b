"""The neural network's catalog entry."""

from functools import partial

from boundarylab.catalog.entry import Entry, Place, Progress, Variant
from boundarylab.catalog.mlp.fitted import FittedNetwork
from boundarylab.catalog.mlp.neurons import explain_neurons
from boundarylab.catalog.mlp.params import NetworkParams
from boundarylab.catalog.mlp.rates import explain_rates
from boundarylab.catalog.mlp.sklearn import in_sklearn
from boundarylab.catalog.topic import Topic

_variant = partial(
    Variant,
    NetworkParams,
    FittedNetwork,
    (Topic("neurons", "Neurons", explain_neurons), Topic("rates", "Learning rate", explain_rates, slow=True)),
    sklearn=in_sklearn,
    progress=Progress("loss", "Loss"),
    figures={"loss": "training loss", "n_neurons": "hidden neurons", "n_weights": "weights"},
    random=True,
)

ENTRY = Entry(
    "mlp",
    "Neural network",
    "Layers of simple neurons, whose weights are nudged downhill on the loss, step after step.",
    {"classification": _variant(needs_two_classes=True), "regression": _variant()},
    sklearn_imports=["exceptions.ConvergenceWarning", "neural_network.MLPClassifier", "neural_network.MLPRegressor"],
    place=Place(parametric=True, complexity=5),
)

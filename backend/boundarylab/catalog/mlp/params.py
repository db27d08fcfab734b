"""A neural network's settings. The defaults are scikit-learn's; the page starts on a network small enough to see."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from boundarylab.catalog.params import Params, setting
from boundarylab.limits import MAX_POINTS

MOST_LAYERS = 3
MOST_NEURONS = 128
HIGHEST_RATE = 1e6
_ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU", "logistic": "Sigmoid", "identity": "None"}
_SHAPES = [(2,), (4,), (8,), (6, 4), (8, 8, 8)]


def _few_layers(sizes: tuple[int, ...]) -> tuple[int, ...]:
    if not 1 <= len(sizes) <= MOST_LAYERS:
        raise ValueError(f"This should list the neurons of 1 to {MOST_LAYERS} hidden layers, such as [6, 4]")
    return sizes


LayerSizes: TypeAlias = Annotated[tuple[Annotated[int, Field(ge=1, le=MOST_NEURONS)], ...], AfterValidator(_few_layers)]


class NetworkParams(Params):
    learning_rate_init: float = setting(
        0.001, "Learning rate", "The length of a step downhill. Too small a rate crawls, and too large overshoots.",
        place="panel", start=0.03, slider=(0.0001, 10.0), log=True, gt=0, le=HIGHEST_RATE,
    )  # fmt: skip
    hidden_layer_sizes: LayerSizes = setting(
        (100,), "Hidden layers", "The neurons in each layer. Open the panel to add or remove one at a time.",
        start=(6, 4), options={shape: ", ".join(map(str, shape)) for shape in _SHAPES}, custom="Other",
    )  # fmt: skip
    activation: Literal["identity", "logistic", "tanh", "relu"] = setting(
        "relu", "Activation", "How a neuron bends its weighted sum. With none, the whole network is linear.",
        start="tanh", options=_ACTIVATIONS,
    )  # fmt: skip
    max_iter: int = setting(
        200, "Epochs", "How often it goes through all the training points.",
        slider=(1, 2000), log=True, ge=1, le=10_000,
    )  # fmt: skip
    solver: Literal["adam", "sgd"] = setting(
        "adam", "Solver", "SGD steps straight down the gradient. Adam adds momentum, and a rate for each weight.",
        options={"adam": "Adam", "sgd": "SGD"},
    )  # fmt: skip
    batch_size: Annotated[int, Field(ge=1, le=MAX_POINTS)] | Literal["auto"] = setting(
        "auto", "Batch size", "The points behind each step. Small batches take more steps, and noisier. Auto is 200.",
        place="more", slider=(1, 500), log=True, options={"auto": "Auto"},
    )  # fmt: skip
    alpha: float = setting(
        0.0001, "Penalty, α", "The L2 penalty on the weights. A large one keeps them small, and the model smooth.",
        place="more", slider=(0.0001, 10.0), log=True, ge=0, le=1e6,
    )  # fmt: skip

"""The neural network, against numerical gradients, scikit-learn, and what it shows of itself."""

import base64
import re
from dataclasses import asdict

import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import StandardScaler, scale

from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.mlp import network
from boundarylab.algorithms.mlp.arithmetic import sigmoid, tanh
from boundarylab.algorithms.mlp.backpropagation import batch_gradient
from boundarylab.algorithms.run import OUT_OF_TIME, Clock
from boundarylab.boundaries.view import View
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.mlp.fitted import ACTIVATIONS
from boundarylab.catalog.mlp.history import _overshoot
from boundarylab.catalog.params import controls
from boundarylab.catalog.problem import Points
from boundarylab.limits import RefusalError
from tests.helpers import blocks_of, fit, marks_of, points, random_problem, sample, xy_of

START = {control["name"]: control["start"] for control in controls(CATALOG["mlp"].variants["regression"].params)}
VIEW = {"x": [-4, 4], "y": [-3, 3], "resolution": 32}
sklearn_runs_out_of_epochs = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def trained(data, params, task="classification", seed=0, clock=None):
    problem = Points.of(xy_of(data), data["label"]).problem(task, seed)
    return CATALOG["mlp"].spec(task, params, seed).fit(problem, clock or Clock())


def opened(data, params=START, look=None, **fields):
    reply = fit("mlp", data, params, explain={"topic": "neurons"} | (look or {}), **{"view": VIEW} | fields)
    return reply, blocks_of(reply, "network")[0]


def levels(mark):
    """A heat mark's values, bottom row first."""
    return np.frombuffer(base64.b64decode(mark["values"]), np.int8).reshape(-1, mark["width"])[::-1] / 127


def test_the_quick_activations_are_the_plain_ones():
    z = np.concatenate([np.linspace(-45, 45, 9001), [1e-200, 1e300, -1e300]])
    quick_tanh = compiled(tanh)
    assert [quick_tanh(value) for value in z] == pytest.approx(np.tanh(z), rel=0, abs=1e-14)
    assert [sigmoid(value) for value in z[:-2]] == pytest.approx(1 / (1 + np.exp(-z[:-2])), rel=0, abs=1e-14)


@pytest.mark.parametrize("activation", ACTIVATIONS.values())
@pytest.mark.parametrize(("output", "n_out"), [(network.IDENTITY, 1), (network.LOGISTIC, 1), (network.SOFTMAX, 3)])
def test_backpropagation_gives_the_numerical_gradient(activation, output, n_out):
    rng = np.random.default_rng(1)
    net = network.Network(np.array([2, 5, 4, 3, n_out]), activation, output)
    weights = network.initial_weights(net, np.random.RandomState(1))
    n = network.CHUNK + 31  # So that a batch goes through in two parts.
    X = rng.normal(size=(2, n))
    T = np.eye(3)[:n_out, rng.integers(3, size=n)].copy()

    def objective(w):
        penalty = sum((network.layer_of(w, net.sizes, layer)[0] ** 2).sum() for layer in range(1, 5))
        return network.mean_loss(net, w, X, T) + 0.7 / 2 * penalty / n

    room = network.room_for(net, network.CHUNK), network.room_for(net, network.CHUNK), np.empty(len(weights))
    numerical = [(objective(weights + h) - objective(weights - h)) / 2e-7 for h in 1e-7 * np.eye(len(weights))]
    assert batch_gradient(net, weights, X, T, rng.permutation(n), 0.7, room) == pytest.approx(numerical, abs=1e-7)


@sklearn_runs_out_of_epochs
@pytest.mark.parametrize("seed", range(12))
def test_from_the_same_seed_it_learns_the_weights_that_scikit_learn_does(seed):
    params = {
        "hidden_layer_sizes": [(100,), (6, 4), (3, 1, 5)][seed % 3],
        "activation": list(ACTIVATIONS)[seed % 4],
        "solver": ["adam", "sgd"][seed // 3 % 2],
        "batch_size": ["auto", 7, 230, 1, 64][seed % 5],
        "max_iter": [1, 6][seed % 2],
        "learning_rate_init": 0.01,
        "alpha": 0.05,
    }
    xy, label = random_problem(seed, n=230, n_classes=2 + seed // 2 % 2)
    regressing = seed >= 8
    ours = trained(points(*xy.T, label), params, "regression" if regressing else "classification", seed)
    X, y = (scale(xy[:, :1]), scale(xy[:, 1])) if regressing else (scale(xy), label)
    theirs = (MLPRegressor if regressing else MLPClassifier)(**params, momentum=0, random_state=seed).fit(X, y)
    for layer, (W, b) in enumerate(zip(theirs.coefs_, theirs.intercepts_, strict=True), 1):
        assert ours.layer(ours.last, layer)[0] == pytest.approx(W, abs=1e-9)
        assert ours.layer(ours.last, layer)[1] == pytest.approx(b, abs=1e-9)
    loss = np.mean((theirs.predict(X) - y) ** 2) / 2 if regressing else log_loss(y, theirs.predict_proba(X))
    assert ours.summary(ours.last)["loss"] == pytest.approx(loss)


@pytest.mark.parametrize("name", ["circles", "xor"])
@pytest.mark.parametrize("params", [{}, START], ids=["defaults", "the page's start"])
def test_it_learns_circles_and_xor_whatever_the_seed(name, params):
    for seed in range(12):
        fitted = trained(sample(name, n=150, noise=0.2, seed=seed), params, seed=seed)
        assert np.mean(fitted.predict(fitted.problem.X, fitted.last) == fitted.problem.y) >= 0.95
        assert not fitted.overshot


def test_units_do_not_matter():
    data = sample("circles")
    moved = points(*(xy_of(data) * [1e6, 1e-6] + [1.7e9, 3]).T, data["label"])
    assert fit("mlp", moved, START)["summary"] == pytest.approx(fit("mlp", data, START)["summary"], rel=1e-4)


@pytest.mark.parametrize(
    ("name", "params", "said"),
    [
        ("sine", {"solver": "sgd", "learning_rate_init": 3}, "blew up in epoch"),
        ("sine", {"solver": "sgd", "learning_rate_init": 1e6, "batch_size": 1}, "blew up in epoch 1,"),
        # Such a descent is chaotic, so how it fails depends on the processor's rounding.
        ("circles", {"solver": "sgd", "learning_rate_init": 30}, "the loss"),
        ("circles", {"activation": "relu", "learning_rate_init": 10}, "the loss"),
    ],
)
def test_too_high_a_rate_fails_and_says_so_in_finite_numbers(name, params, said):
    data = sample(name, n=150, noise=0.3) | {"test": [i % 5 == 0 for i in range(150)]}
    task = "regression" if name == "sine" else "classification"
    for topic in ("neurons", "rates"):
        reply = fit("mlp", data, START | params, task=task, explain={"topic": topic}, probe=[1, 1], view=VIEW)
        assert not reply["stop"]["converged"]
        assert re.match(f"The learning rate is too high: .*{said}", reply["stop"]["reason"])
        assert not re.search(r"\b(nan|inf)\b", str([reply["steps"], reply["probe"]["lines"], reply["stop"]]))
        assert None not in reply["predictions"]
        assert all(None not in curve["y"] for curve in blocks_of(reply, "chart")[0]["series"])
    assert reply["metrics"]["train"]["r2" if name == "sine" else "accuracy"] < 0.8


@pytest.mark.parametrize(
    ("losses", "said"),
    [
        ([0.7, 0.6, 2], "the loss rose from 0.7 to 2"),
        ([0.7, 9, 0.4], "the loss shot up to 9, and came back only to 0.4"),
        ([0.7, 0.1, 0.3], "the loss keeps jumping between 0.1 and 0.3"),
        ([0.7, 0.1, 0.3, 0.3], "the loss was down to 0.1, and jumped back to 0.3"),
        ([0.7, 9, 0.1, 0.05], None),
    ],
)
def test_each_way_of_overshooting_is_told_apart(losses, said):
    assert _overshoot(np.array(losses), guessing=0.7) == said


def test_too_low_a_rate_says_that_it_was_not_done():
    stop = trained(sample("moons"), START | {"learning_rate_init": 1e-4}).stop
    assert not stop.converged
    assert "still falling" in stop.reason


def test_a_long_run_keeps_few_epochs_and_each_is_a_shorter_run():
    data = sample("moons", n=40)
    long = trained(data, START | {"max_iter": 1003})
    assert [step["epoch"] for step in long.steps()] == [*range(0, 1003, 6), 1003]
    assert long.steps()[2]["caption"].startswith("Epochs 7 to 12")
    short = trained(data, START | {"max_iter": 12})
    assert short.summary(short.last)["loss"] == long.summary(2)["loss"]


def test_the_deadline_ends_it_between_epochs():
    assert trained(sample("moons"), START, clock=Clock(-1)).stop == OUT_OF_TIME


@pytest.mark.parametrize("sizes", [[], [1, 1, 1, 1], [0], [129], [2.5], 8, "wide"])
def test_impossible_layers_are_refused(sizes):
    with pytest.raises(RefusalError, match="hidden_layer_sizes"):
        CATALOG["mlp"].spec(params={"hidden_layer_sizes": sizes})


def test_an_epoch_too_long_to_interrupt_is_refused_with_a_batch_that_will_do():
    data = sample("moons", n=1000)
    params = {"hidden_layer_sizes": [128] * 3, "batch_size": 1, "max_iter": 1}
    with pytest.raises(RefusalError, match="at least 2"):
        trained(data, params)
    assert trained(data, params | {"batch_size": 2}, clock=Clock(-1)).n_batches == 500


@sklearn_runs_out_of_epochs
def test_the_test_loss_is_that_of_the_held_out_points_of_known_classes():
    data = sample("blobs", n=90, noise=0.8)
    xy, label, test = xy_of(data), np.array(data["label"]), np.arange(90) >= 60
    params = START | {"max_iter": 15}
    stranger = points([*xy[:, 0], 0], [*xy[:, 1], 0], [*label, "!"], [*test, True])
    training, testing = blocks_of(opened(stranger, params)[0], "chart")[0]["series"]
    X = StandardScaler().fit(xy[~test]).transform(xy)
    theirs = MLPClassifier(**params, random_state=0).fit(X[~test], label[~test])
    assert training["y"][-1] == pytest.approx(log_loss(label[~test], theirs.predict_proba(X[~test])))
    assert testing["y"][-1] == pytest.approx(log_loss(label[test], theirs.predict_proba(X[test])))
    assert len(blocks_of(opened(data, params)[0], "chart")[0]["series"]) == 1


def test_a_neurons_picture_is_what_its_weights_make_of_the_pictures_before_it():
    data = sample("circles")
    _, diagram = opened(data)
    first, second = (layer["neurons"] for layer in diagram["layers"][1:3])
    before = np.array([levels(neuron["heat"]) for neuron in first])
    biases = trained(data, START).layer(-1, 2)[1]
    for neuron, bias in zip(second, biases, strict=True):
        made = np.tanh(np.tensordot(neuron["weights"], before, 1) + bias)
        assert levels(neuron["heat"]) == pytest.approx(made, abs=0.06)
    x, y = (levels(neuron["heat"]) for neuron in diagram["layers"][0]["neurons"])
    assert x[0, 0] < 0 < x[0, -1]
    assert y[0, 0] < 0 < y[-1, 0]


def test_a_click_on_a_neuron_shows_it_large_and_another_goes_back():
    data = sample("circles")
    frame = View.around(xy_of(data), 32)
    small = opened(data)[1]["layers"][2]["neurons"][1]
    reply, diagram = opened(data, look=small["action"]["look"], view=asdict(frame), probe=[frame.xs[16], frame.ys[16]])
    assert reply["subject"] == "Layer 2, neuron 2"
    assert levels(marks_of(reply, "heat")[0]) == pytest.approx(levels(small["heat"]))
    assert float(reply["probe"]["answer"].replace("−", "-")) == pytest.approx(levels(small["heat"])[16, 16], abs=0.01)
    again = diagram["layers"][2]["neurons"][1]
    assert again["current"]
    for look in (again["action"]["look"], {"layer": 3, "neuron": 0}, {"layer": 2, "neuron": 4}):
        assert opened(data, look=look)[0]["subject"] is None


def test_the_diagram_offers_only_networks_that_can_be_and_leaves_out_neurons_of_a_wide_layer():
    _, diagram = opened(sample("blobs"), {"hidden_layer_sizes": [128, 1, 3], "max_iter": 2})
    _, wide, narrow, _, output = diagram["layers"]
    assert (len(wide["neurons"]), wide["note"], len(output["neurons"])) == (8, "120 more", 3)
    assert wide["more"]["action"] is narrow["fewer"]["action"] is diagram["heading"]["more"]["action"] is None
    assert narrow["more"]["action"] == {"params": {"hidden_layer_sizes": [128, 2, 3]}}
    assert diagram["heading"]["fewer"]["action"] == {"params": {"hidden_layer_sizes": [128, 1]}}

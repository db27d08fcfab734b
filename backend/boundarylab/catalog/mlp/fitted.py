"""A trained network at each of its epochs: its answers, its picture and its reasons."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.logistic import log_softmax
from boundarylab.algorithms.mlp import network
from boundarylab.algorithms.mlp.backpropagation import backpropagate
from boundarylab.algorithms.mlp.descent import Descent, adam_step, one_epoch, train
from boundarylab.algorithms.mlp.network import Network, activations, forward, layer_of, mean_loss, scores
from boundarylab.algorithms.planes import winner_and_lead
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.scaling import Scaling
from boundarylab.boundaries import marks
from boundarylab.boundaries.contest import regions
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.mlp.history import record_epochs, verdict
from boundarylab.catalog.mlp.params import NetworkParams
from boundarylab.catalog.model import Answers, Fitted, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, listed, number, percent
from boundarylab.limits import RefusalError

ACTIVATIONS = {"identity": network.IDENTITY, "logistic": network.LOGISTIC, "tanh": network.TANH, "relu": network.RELU}
AUTO_BATCH = 200
MOST_UPDATES = 20_000_000
"""Of single weights in one epoch, which cannot be interrupted."""
_FARTHEST = 1e12  # In standard deviations. With bounded weights, no score can then overflow.
_PIXELS_AT_A_TIME = 2**14
_MOST_TOLD = 8


def _standardised(scaling: Scaling, columns: Floats) -> Floats:
    """As the network takes them: [column, point]."""
    with np.errstate(over="ignore"):
        return np.ascontiguousarray(np.clip(scaling.apply(columns), -_FARTHEST, _FARTHEST).T)


class FittedNetwork(Fitted):
    def __init__(self, problem: Problem, params: NetworkParams, clock: Clock) -> None:
        self.problem = problem
        self.params = params
        self.scaling = Scaling.learn(problem.X, standardize=True)
        self.target_scaling = Scaling.learn(problem.places[:, 1:], standardize=True)
        self.X = self.inputs(problem.X)
        self.T = self._targets(problem.y)
        output = {0: network.IDENTITY, 2: network.LOGISTIC}.get(len(problem.classes), network.SOFTMAX)
        sizes = np.array([len(self.X), *params.hidden_layer_sizes, len(self.T)])
        self.net = Network(sizes, ACTIVATIONS[params.activation], output)
        self.n_weights = int((sizes[:-1] + 1) @ sizes[1:])
        self.batch_size = min(AUTO_BATCH if params.batch_size == "auto" else params.batch_size, len(problem.X))
        self.n_batches = math.ceil(len(problem.X) / self.batch_size)
        if self.n_batches * self.n_weights > MOST_UPDATES:
            least = math.ceil(len(problem.X) / (MOST_UPDATES // self.n_weights))
            cause = f"With {self.n_weights:,} weights and so many points, a batch should have at least {least}."
            raise RefusalError("params.batch_size", cause)

        how = Descent(
            params.solver == "adam", params.learning_rate_init, self.batch_size, params.alpha, params.max_iter
        )
        training = train(self.net, self.X, self.T, how, problem.seed % 2**32)
        self.epochs, stop = record_epochs(training, params.max_iter, self.training_loss, clock)
        self.stop, self.overshot = verdict(self.epochs, stop, self._loss_of_guessing())
        self.n_steps = len(self.epochs)
        self.code = (train, one_epoch, forward, backpropagate, *([adam_step] if how.adam else []))

    def inputs(self, X: Floats) -> Floats:
        return _standardised(self.scaling, X)

    def _targets(self, y: Answers) -> Floats:
        if not self.problem.classifying:
            return _standardised(self.target_scaling, y[:, None])
        n_classes = len(self.problem.classes)
        taught = np.arange(1 if n_classes == 2 else 0, n_classes)  # One output serves two classes.
        return np.array(y == taught[:, None], dtype=np.float64, order="C")

    def _loss_of_guessing(self) -> float:
        if not self.problem.classifying:
            return 0.5  # Half the variance of a standardised target.
        shares = np.bincount(self.problem.y) / len(self.problem.y)
        return float(-shares @ np.log(shares))

    def training_loss(self, weights: Floats) -> float:
        return mean_loss(self.net, weights, self.X, self.T)

    def losses(self, X: Floats, y: Answers, clock: Clock) -> list[float]:
        """On other points, at every step."""
        inputs, targets = self.inputs(X), self._targets(y)
        losses = []
        for epoch in self.epochs:
            clock.checkpoint()
            losses.append(mean_loss(self.net, epoch.weights, inputs, targets))
        return losses

    def steps(self) -> list[Json]:
        start = self.epochs[0]
        caption = f"The {self.n_weights:,} weights start small and random. The loss is {number(start.loss)}."
        records = [{"title": "Start", "caption": caption, "epoch": 0, "loss": start.loss}]
        batches = f"{self.n_batches:,} steps downhill, one for each batch"
        taken = "one step downhill, on all the points" if self.n_batches == 1 else batches
        for before, now in zip(self.epochs, self.epochs[1:], strict=False):
            if now.number == before.number + 1:
                told = f"Epoch {now.number:,}: {taken}."
            else:
                told = f"Epochs {before.number + 1:,} to {now.number:,}: in each, {taken}."
            was, is_now = number(before.loss), number(now.loss)
            change = "stays at" if was == is_now else f"{'falls' if now.loss < before.loss else 'rises'} from {was} to"
            caption = f"{told} The loss {change} {is_now}."
            records.append({"title": "Epoch", "caption": caption, "epoch": now.number, "loss": now.loss})
        return records

    def layer(self, step: int, layer: int) -> tuple[Floats, Floats]:
        """The W and b that lead into a layer."""
        return layer_of(self.epochs[step].weights, self.net.sizes, layer)

    def activations(self, X: Floats, step: int) -> list[Floats]:
        return activations(self.net, self.epochs[step].weights, self.inputs(X))

    def scores(self, X: Floats, step: int) -> Floats:
        return scores(self.net, self.epochs[step].weights, self.inputs(X))

    def pixel_inputs(self, view: View) -> Floats:
        """Every pixel as the network takes it, bottom row first."""
        xs, ys = self.inputs(np.column_stack([view.xs, view.ys]))
        return np.array([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])

    def pixel_scores(self, view: View, step: int, clock: Clock) -> Floats:
        """As [output, row, column]."""
        pixels = self.pixel_inputs(view)
        bands = []
        for first in range(0, pixels.shape[1], _PIXELS_AT_A_TIME):
            clock.checkpoint()
            band = pixels[:, first : first + _PIXELS_AT_A_TIME].copy()
            bands.append(scores(self.net, self.epochs[step].weights, band))
        return np.hstack(bands).reshape(-1, view.resolution, view.resolution)

    @staticmethod
    def _contest(z: Floats) -> tuple[Answers, Floats]:
        """The winning class and its lead. A single output is the second class's lead over the first."""
        return ((z[0] > 0).astype(np.int8), np.abs(z[0])) if len(z) == 1 else winner_and_lead(z)

    def probabilities(self, z: Floats) -> Floats:
        """Each output's, from the scores."""
        return (1 + np.tanh(z / 2)) / 2 if len(z) == 1 else np.exp(log_softmax(z))

    def predict(self, X: Floats, step: int) -> Answers:
        z = self.scores(X, step)
        return self._contest(z)[0] if self.problem.classifying else self.target_scaling.undo(z[0])

    def probability(self, X: Floats, step: int) -> Floats | None:
        return self.probabilities(self.scores(X, step))[0] if len(self.problem.classes) == 2 else None

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        second: Floats = self.probabilities(self.pixel_scores(view, step, clock))[0]
        return second

    def grid(self, view: View, step: int) -> Answers:
        if not self.problem.classifying:
            return np.tile(self.predict(view.xs[:, None], step), (view.resolution, 1))
        return self._contest(self.pixel_scores(view, step, Clock()))[0]

    def picture(self, look: Look) -> list[Mark]:
        view = look.view
        if not self.problem.classifying:
            xs = view.along_x()
            return [marks.lines(view, np.column_stack([xs, self.predict(xs, look.step)]), "fit")]
        winner, lead = self._contest(self.pixel_scores(view, look.step, look.clock))
        # Between the two strongest classes, tanh(lead / 2) is the difference of their probabilities.
        return regions(view, winner, lead, np.tanh(lead.astype(np.float32) / 2))

    def summary(self, step: int) -> Json:
        epoch = self.epochs[step]
        return {
            "epoch": epoch.number,
            "loss": epoch.loss,
            "n_neurons": sum(self.params.hidden_layer_sizes),
            "n_weights": self.n_weights,
            "batch_size": self.batch_size,
            "overshot": self.overshot,
        }

    def size(self, step: int) -> str:
        return count(self.n_weights, "weight")

    def why(self, place: Floats, look: Look) -> Reasons:
        problem = self.problem
        inputs, *hidden, z = (layer[:, 0] for layer in self.activations(problem.inputs(place), look.step))
        lines = [f"Standardised, the input is {_told(inputs)}."]
        lines += [f"Layer {layer} turns that into {_told(a)}." for layer, a in enumerate(hidden, 1)]
        if not problem.classifying:
            answer = problem.answer(self.target_scaling.undo(z)[0])
            return Reasons([*lines, f"Their weighted sum is {_told(z)}, which in the data's units is {answer}."])
        p = self.probabilities(z)
        if len(z) == 1:
            chances = (
                f"{percent(p[0])} for {problem.classes[1]}, which leaves {percent(1 - p[0])} for {problem.classes[0]}"
            )
            return Reasons([*lines, f"Their weighted sum is {_told(z)}. The sigmoid makes that {chances}."])
        likeliest = [f"{percent(p[k])} for {problem.classes[k]}" for k in np.argsort(-z, kind="stable")[:3]]
        return Reasons([*lines, f"Each class takes a weighted sum of those. The softmax gives {listed(likeliest)}."])

    @property
    def nbytes(self) -> int:
        return super().nbytes + 8 * self.n_weights * self.n_steps


def rounded(value: float) -> str:
    """A weight or an activation, to two decimals at most."""
    return number(round(float(value), 2))


def _told(values: Floats) -> str:
    if len(values) > _MOST_TOLD:
        return f"{len(values)} numbers, from {rounded(values.min())} to {rounded(values.max())}"
    return listed([rounded(value) for value in values])

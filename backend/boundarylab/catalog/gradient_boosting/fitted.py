"""Gradient boosting, round by round. Step t is the sum after round t + 1."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.gradient_boosting import (
    Learner,
    best_constant,
    gradient_boosting,
    newton_steps,
    residuals_and_loss,
)
from boundarylab.algorithms.planes import winner_and_lead
from boundarylab.algorithms.run import Clock, Stop, record
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.algorithms.tree.presorted import Examples
from boundarylab.algorithms.tree_sum import TreeSum
from boundarylab.boundaries import marks, outlines
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.ensemble import staircase
from boundarylab.catalog.gradient_boosting.params import GradientBoostingParams
from boundarylab.catalog.model import Answers, Fitted, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, number, percent

START = -1
"""The step before the first tree."""
_DECIMALS = 9  # Of a sum of log-odds. The picture adds in another order, and rounding must not break a tie.
_BYTES_A_NODE = 60
_CLEARLY_WORSE = 1.1  # A round on a share of the points may raise the loss a little.
MOST_RESIDUALS_DRAWN = 500


def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


class FittedGradientBoosting(Fitted):
    def __init__(self, problem: Problem, params: GradientBoostingParams, clock: Clock) -> None:
        self.problem = problem
        self.params = params
        self.n_classes = len(problem.classes)
        self.examples = Examples.sorted(problem.X, problem.y, self.n_classes)
        starts = best_constant(self.examples.y, self.n_classes)
        F = np.repeat(starts[:, None], len(problem.y), axis=1)
        self.first_loss = residuals_and_loss(self.examples.y, F, self.n_classes)[1]
        run = record(gradient_boosting(self.learner(clock), F, params.n_estimators, params.learning_rate), clock)
        self._last_F = F
        self.rounds = run.steps
        self.n_steps = len(run.steps)
        self.sums = [
            TreeSum(start, params.learning_rate, [round.trees[k] for round in self.rounds])
            for k, start in enumerate(starts.tolist())
        ]
        self.loss_name = "log loss" if problem.classifying else "mean squared error"
        self.stop = self._verdict(run.stop) if run.stop.converged else run.stop
        self.code = [gradient_boosting, residuals_and_loss, *([newton_steps] if problem.classifying else [])]

    def _verdict(self, done: Stop) -> Stop:
        """Every tree is meant to lower the loss, so a sum that ends worse than it began has failed."""
        if self.loss(self.last) <= _CLEARLY_WORSE * self.first_loss:
            return done
        change = _change(self.first_loss, self.loss(self.last))
        return Stop(False, f"The trees overshoot: the {self.loss_name} {change}. Lower the learning rate.")

    def learner(self, clock: Clock) -> Learner:
        return Learner(self.examples, self.params.rules(), self.params.subsample, self.problem.seed, clock)

    def F(self, X: Floats, step: int) -> Floats:
        """The running sums, as [sum, place]."""
        return np.array([running.at(X, step + 1) for running in self.sums])

    def residuals(self, step: int, clock: Clock) -> Floats:
        """What is left at the training points after a step. They are found again, since keeping them all is dear."""
        F = []
        for running in self.sums:
            clock.checkpoint()
            F.append(running.at(self.examples.X, step + 1))
        return residuals_and_loss(self.examples.y, np.array(F), self.n_classes)[0]

    def _class_scores(self, F: Floats) -> Floats:
        """A row for each class. Of two, the first stays at 0."""
        return np.round(np.concatenate([np.zeros_like(F), F]) if self.n_classes == 2 else F, _DECIMALS)

    def _on_grid(self, view: View, step: int) -> Floats:
        return np.array([running.on_grid(view.xs, view.ys, step + 1) for running in self.sums])

    def _contest(self, view: View, step: int) -> tuple[Answers, Floats]:
        """The winner on each pixel, and its lead in log-odds."""
        F = self._on_grid(view, step)
        if self.n_classes == 2:
            return (np.round(F[0], _DECIMALS) > 0).astype(np.int8), np.abs(F[0])
        return winner_and_lead(self._class_scores(F))

    def predict(self, X: Floats, step: int) -> Answers:
        return self._answers(self.F(X, step))

    def training_predictions(self, step: int, clock: Clock) -> Answers:
        return self._answers(self._last_F) if step == self.last else super().training_predictions(step, clock)

    def _answers(self, F: Floats) -> Answers:
        return np.asarray(self._class_scores(F).argmax(axis=0) if self.problem.classifying else F[0])

    def probabilities(self, X: Floats, step: int) -> Floats:
        """As [class, place]."""
        return _probabilities(self._class_scores(self.F(X, step)))

    def probability(self, X: Floats, step: int) -> Floats | None:
        return self.probabilities(X, step)[1] if self.n_classes == 2 else None

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        second: Floats = _probabilities(self._class_scores(self._on_grid(view, step)))[1]
        return second

    def grid(self, view: View, step: int) -> Answers:
        if self.problem.classifying:
            return self._contest(view, step)[0]
        return np.tile(self.predict(view.xs.reshape(-1, 1), step), (view.resolution, 1))

    def loss(self, step: int) -> float:
        return self.first_loss if step == START else self.rounds[step].loss

    def losses(self, X: Floats, y: Answers, clock: Clock) -> list[float]:
        """On other points, at the start and after each round."""
        y = y.astype(np.float64)
        F = self.F(X, START)
        losses = [residuals_and_loss(y, F, self.n_classes)[1]]
        for round in self.rounds:
            clock.checkpoint()
            F += self.params.learning_rate * np.array([tree.predict(X) for tree in round.trees])
            losses.append(residuals_and_loss(y, F, self.n_classes)[1])
        return losses

    def start_in_words(self) -> str:
        if self.problem.classifying:
            return "the classes' shares"
        return f"the mean, {self.problem.answer(self.sums[0].start)}"

    def steps(self) -> list[Json]:
        rate = number(self.params.learning_rate)
        records = []
        for t, (trees, loss) in enumerate(self.rounds):
            start = "" if t else f"Start from {self.start_in_words()}. "
            if len(trees) == 1:
                added = f"a tree with {count(trees[0].n_leaves, 'leaf', 'leaves')}, fitted to the residuals"
            else:
                added = f"a tree for each of the {len(trees)} classes, fitted to its residuals"
            change = _change(self.loss(t - 1), loss)
            caption = f"{start}Round {t + 1}: add {rate} × {added}. The {self.loss_name} {change}."
            records.append({"title": "Add a tree", "caption": caption, "loss": loss})
        return records

    def curve(self, view: View, step: int, style: marks.LineStyle = "fit") -> Mark:
        along = view.along_x()
        heights = self.sums[0].on_grid(along[:, 0], np.zeros(1), step + 1)[0]
        return marks.lines(view, staircase(along, heights), style)

    def running_sum(self, view: View, step: int) -> list[Mark]:
        if not self.problem.classifying:
            return [self.curve(view, step)]
        winner, lead = self._contest(view, step)
        # Between the two strongest classes, tanh(lead / 2) is the difference of their probabilities.
        regions = marks.raster(winner, np.tanh(lead.astype(np.float32) / 2), smooth=False)
        return [regions, marks.lines(view, outlines.pixel_borders(view, winner), "boundary")]

    def residual_marks(self, view: View, step: int, clock: Clock) -> Mark:
        """What is left after a step: a line from each point to the curve, or a point as large as its residual."""
        residuals = self.residuals(step, clock)
        if self.problem.classifying:
            return self.by_residual(residuals.max(axis=0) if self.n_classes > 2 else residuals[0])
        shown = fair_sample(len(self.problem.y), MOST_RESIDUALS_DRAWN)
        places = self.problem.places[shown]
        return marks.lines(view, marks.segments(places, places - np.outer(residuals[0, shown], [0, 1])), "link")

    def by_residual(self, residuals: Floats) -> Mark:
        """Points whose areas follow these residuals, within what can be seen."""
        return marks.point_styles(self.problem.rows, scale=np.maximum(2 * np.sqrt(np.abs(residuals)), 0.5))

    def picture(self, look: Look) -> list[Mark]:
        picture = self.running_sum(look.view, look.step)
        if not look.stepping:
            return picture
        before = [] if self.problem.classifying else [self.curve(look.view, look.step - 1, "margin")]
        return [*picture, *before, self.residual_marks(look.view, look.step, look.clock)]

    def summary(self, step: int) -> Json:
        return {"n_rounds": step + 1, "loss": self.loss(step)}

    def size(self, step: int) -> str:
        return f"{count((step + 1) * len(self.sums), 'tree')}, {count(self._n_leaves(step), 'leaf', 'leaves')}"

    def _n_leaves(self, step: int) -> int:
        return sum(running.n_leaves(step + 1) for running in self.sums)

    def why(self, place: Floats, look: Look) -> Reasons:
        X = self.problem.inputs(place)
        F = self.F(X, look.step)[:, 0]
        rate = self.params.learning_rate
        trees = f"{count(look.step + 1, 'tree')}"
        if not self.problem.classifying:
            start = self.sums[0].start
            added = signed((F[0] - start) / rate)
            return Reasons([
                f"The sum starts from {self.start_in_words()}.",
                f"Its {trees} here: {added} in all, times the learning rate {number(rate)}.",
                f"That makes {self.problem.answer(F[0])}.",
            ])  # fmt: skip
        classes = self.problem.classes
        p = self.probabilities(X, look.step)[:, 0]
        worked = [
            f"{number(running.start)} {'−' if total < running.start else '+'} "
            f"{number(rate)} × {number(abs(total - running.start) / rate)} = {number(round(total, _DECIMALS))}"
            for running, total in zip(self.sums, F, strict=True)
        ]
        recipe = f"start + learning rate × the sum of {trees}"
        if self.n_classes == 2:
            return Reasons([
                f"The log-odds of {classes[1]} are {recipe}: {worked[0]}.",
                f"The sigmoid gives {classes[1]} the probability {percent(p[1])}, "
                f"which leaves {percent(p[0])} for {classes[0]}.",
            ])  # fmt: skip
        lines = [f"{classes[k]}: {worked[k]}, probability {percent(p[k])}." for k in np.argsort(-p, kind="stable")]
        return Reasons([f"Each class scores {recipe}.", *lines])

    @property
    def nbytes(self) -> int:
        trees = 2 * _BYTES_A_NODE * self._n_leaves(self.last) + 500 * self.n_steps * len(self.sums)
        return super().nbytes + trees + self._last_F.nbytes


def _probabilities(class_scores: Floats) -> Floats:
    odds = np.exp(class_scores - class_scores.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))


def _change(before: float, after: float) -> str:
    old, new = number(before), number(after)
    return f"stays at about {new}" if old == new else f"{'falls' if after < before else 'rises'} from {old} to {new}"

"""AdaBoost, round by round."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from boundarylab.algorithms.adaboost import ROUNDING, Round, WeakLearner, adaboost, adaboost_r2
from boundarylab.algorithms.arrays import Bools, Floats, Ints
from boundarylab.algorithms.run import Clock, Run, record
from boundarylab.algorithms.tree.compact import CompactTree
from boundarylab.algorithms.tree.nodes import LEAF
from boundarylab.algorithms.tree.presorted import Examples
from boundarylab.algorithms.voting import count_votes, weighted_median
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.adaboost.params import BoostClassifierParams, BoostParams, Stump
from boundarylab.catalog.ensemble import Ensemble
from boundarylab.catalog.model import Fitted, Json, Look, Majority, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.tree.questions import Question, Wording, gap_around
from boundarylab.catalog.words import count, number
from boundarylab.limits import RefusalError


def boost(problem: Problem, params: BoostParams, clock: Clock) -> Fitted:
    examples = Examples.sorted(problem.X, problem.y, len(problem.classes))
    stumps = {s.round - 1: s for s in params.stumps or ()} if isinstance(params, BoostClassifierParams) else {}
    by_hand = {t: _as_tree(stump, problem.classes) for t, stump in stumps.items()}
    learner = WeakLearner(examples, params.rules(), by_hand, clock)
    if problem.classifying:
        run = record(adaboost(learner, params.n_estimators, params.learning_rate), clock)
    else:
        run = record(adaboost_r2(learner, params.n_estimators, params.learning_rate, problem.seed), clock)
    return FittedBoost(problem, examples, stumps, run) if run.steps else Majority(problem, run.stop)


def _as_tree(stump: Stump, classes: Sequence[str]) -> CompactTree:
    for label in (stump.below, stump.above):
        if label not in classes:
            reason = f"Your stump of round {stump.round} predicts {label}, which no training point is."
            raise RefusalError("params.stumps", reason)
    return CompactTree.stump("xy".index(stump.axis), stump.threshold, *map(classes.index, (stump.below, stump.above)))


def signed(value: float, digits: int = 3) -> str:
    """An α or a sum of them. Where the terms cancel, what rounding leaves is written as 0."""
    return number(value if abs(value) > ROUNDING else 0, digits)


class FittedBoost(Ensemble):
    def __init__(self, problem: Problem, examples: Examples, stumps: dict[int, Stump], run: Run[Round]) -> None:
        self.examples = examples
        self.stumps = stumps
        self.rounds = run.steps
        self.stop = run.stop
        self.code = [adaboost, count_votes] if problem.classifying else [adaboost_r2, weighted_median]
        self._wording = Wording(problem)
        self._stump_questions: dict[tuple[int, float], str] = {}  # Rounds keep coming back to the same few.
        super().__init__(problem, self.rounds, [round.alpha for round in self.rounds])

    def average(self, predictions: Floats) -> Floats:
        return weighted_median(predictions, self.tree_weights)

    def decision_function(self, X: Floats, step: int) -> Floats:
        """Σ α·h, where h is +1 for the second class and −1 for the first."""
        votes = count_votes(self.tree_predictions(X, step), self.whole_weights, 2)
        return self._in_alphas(votes[:, 1] - votes[:, 0])

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        winner, lead = self._map.tally(view, step + 1)
        return self._in_alphas(np.where(winner == 1, lead, -lead))

    def _in_alphas(self, votes: Ints | Floats) -> Floats:
        """Votes are counted in whole weights, so that equal sums are equal exactly."""
        unit = np.abs(self.tree_weights).sum() / (np.abs(self.whole_weights).sum() or 1)
        return votes.astype(np.float64) * float(unit)

    @property
    def plus(self) -> int:
        """Which of two classes counts as +1: the one that sorts last, unless the other is called +."""
        return 0 if self.problem.classes[0] == "+" else 1

    def weights_into(self, t: int) -> Floats:
        n = len(self.problem.y)
        return self.rounds[t - 1].weights if t else np.full(n, 1 / n)

    def wrong_in(self, t: int) -> Bools:
        return np.asarray(self.rounds[t].predictions != self.problem.y)

    @cached_property
    def _coordinates(self) -> Floats:
        return np.take_along_axis(self.examples.X.T, self.examples.order, axis=1)

    def _first_question(self, tree: CompactTree) -> Question:
        axis = tree.axis.item(0)
        threshold = tree.value.item(0)
        return Question(axis, threshold, gap_around(threshold, self._coordinates[axis]))

    def learner_in_words(self, t: int) -> str:
        tree = self.trees[t]
        n_leaves = tree.n_leaves
        if n_leaves > 2:
            return f"a tree with {count(n_leaves, 'leaf', 'leaves')}"
        if n_leaves == 1:
            return f"always {self.problem.answer(tree.value[0])}"
        split = (tree.axis.item(0), tree.value.item(0))
        if split not in self._stump_questions:
            self._stump_questions[split] = self._wording(self._first_question(tree))
        question = self._stump_questions[split]
        yes, no = map(self.problem.answer, tree.value.tolist()[1:])
        return f"{yes} on both sides of {question}" if yes == no else f"{yes} where {question}, else {no}"

    def steps(self) -> list[Json]:
        return [
            {"title": "Boost", "caption": self._caption(t, r), "error": r.error, "alpha": r.alpha, "z": r.z}
            for t, r in enumerate(self.rounds)
        ]

    def _caption(self, t: int, round: Round) -> str:
        said = f"Round {t + 1}{', by hand' if t in self.stumps else ''}: {self.learner_in_words(t)}."
        if round.error == 0:
            return f"{said} It makes no mistake, so α would be infinite; {number(round.alpha)} outvotes all the rest."
        figures = f"ε = {number(round.error)}, so α = {signed(round.alpha)}; Z = {number(round.z)}."
        if self.problem.classifying:
            return f"{said} It gets {np.count_nonzero(self.wrong_in(t)):,} wrong: {figures}"
        return f"{said} Its weighted loss is {figures}"

    def by_weight(self, weights: Floats, view: View, wrong_in: int | None = None) -> list[Mark]:
        """Points whose areas follow their weights, within what can be seen, and a round's mistakes ringed."""
        scale = np.clip(np.sqrt(weights * len(weights)), 0.35, 4)
        shown = [marks.point_styles(self.problem.rows, scale=scale)]
        if wrong_in is not None and self.problem.classifying:
            wrong = self.wrong_in(wrong_in)
            shown.append(marks.rings(view, self.problem.places[wrong], "wrong", scale=scale[wrong]))
        return shown

    def picture(self, look: Look) -> list[Mark]:
        picture = self.combined(look.view, look.step)
        if not look.stepping:
            return picture
        weights = self.by_weight(self.rounds[look.step].weights, look.view, look.step)
        return [*picture, self.learner_line(look.step, look.view), *weights]

    def learner_line(self, t: int, view: View) -> Mark:
        left, axis, value = self.trees[t]
        if len(left) != 3 or not self.problem.classifying:
            return self.alone(t, view, "accent")[-1]
        cut = np.array([view.low, view.high])  # A stump's cut is drawn even where both sides predict the same.
        cut[:, axis[0]] = value[0]
        return marks.lines(view, cut, "accent")

    def summary(self, step: int) -> Json:
        return {"n_rounds": step + 1}

    def why(self, place: Floats, look: Look) -> Reasons:
        answers = self.tree_predictions(self.problem.inputs(place), look.step)
        alphas = self.tree_weights[: look.step + 1]
        if not self.problem.classifying:
            low, high, median = map(self.problem.answer, (answers.min(), answers.max(), self.average(answers)[0]))
            learners = count(len(alphas), "learner")
            return Reasons([f"Its {learners} predict from {low} to {high}.", f"Weighted by α, the median is {median}."])
        backing = [answers[:, 0] == label for label in range(len(self.problem.classes))]
        sums = [float(alphas[backers].sum()) for backers in backing]
        lines = [
            f"{self.problem.classes[label]}: {count(int(backing[label].sum()), 'learner')}, Σα = {signed(sums[label])}."
            for label in np.argsort(np.negative(sums), kind="stable")
            if backing[label].any()
        ]
        if len(sums) == 2:
            total = signed(sums[self.plus] - sums[1 - self.plus])
            lines.append(f"Σ α·h = {total}, where above 0 means {self.problem.classes[self.plus]}.")
        return Reasons(lines)

    def why_learner(self, t: int, place: Floats) -> Reasons:
        prediction = self.trees[t].predict(self.problem.inputs(place)).item()
        lines = self._wording.answered(self._path(self.trees[t], place), place)
        told = self.problem.answer(prediction)
        lines.append(f"This learner predicts {told}, with the weight α = {signed(self.rounds[t].alpha)}.")
        return Reasons(lines, answer=told if self.problem.classifying else prediction)

    def _path(self, tree: CompactTree, place: Floats) -> Iterator[Question]:
        bounds = [[-math.inf, math.inf], [-math.inf, math.inf]]
        node = 0
        while tree.left[node] != LEAF:
            axis = tree.axis.item(node)
            threshold = tree.value.item(node)
            yield Question(axis, threshold, bounds=tuple(bounds[axis])) if node else self._first_question(tree)
            no = int(place[axis] > threshold)
            bounds[axis][1 - no] = threshold
            node = tree.left[node] + no

    @property
    def nbytes(self) -> int:
        return super().nbytes + sum(round.weights.nbytes for round in self.rounds)

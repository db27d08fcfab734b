"""AdaBoost, round by round."""

from collections.abc import Sequence

import numpy as np

from boundarylab.algorithms.adaboost import Round, boost_classes, boost_values
from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock, Run, record
from boundarylab.algorithms.tree.builder import Examples
from boundarylab.algorithms.tree.flowchart import Flowchart
from boundarylab.algorithms.voting import weighted_median
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.adaboost.params import BoostClassifierParams, BoostParams, Stump
from boundarylab.catalog.ensemble import Ensemble
from boundarylab.catalog.model import Answers, Fitted, Json, Look, Majority, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, number
from boundarylab.limits import RefusalError


def boost(problem: Problem, params: BoostParams, clock: Clock) -> Fitted:
    examples = Examples.sorted(problem.xy, problem.target, len(problem.classes))
    shared = (examples, params.rules(classifying=problem.classifying), params.n_estimators, params.learning_rate)
    stumps = {s.round - 1: s for s in params.stumps or ()} if isinstance(params, BoostClassifierParams) else {}
    if problem.classifying:
        by_hand = {t: _flowchart(stump, problem.classes) for t, stump in stumps.items()}
        run = record(boost_classes(*shared, by_hand, clock), clock)
    else:
        run = record(boost_values(*shared, problem.seed, clock), clock)
    return FittedBoost(problem, params, examples, stumps, run) if run.steps else Majority(problem, run.stop)


def _flowchart(stump: Stump, classes: Sequence[str]) -> Flowchart:
    for label in (stump.below, stump.above):
        if label not in classes:
            raise RefusalError("params.stumps", f"Your stump of round {stump.round} says {label}, which no point is.")
    return Flowchart.stump("xy".index(stump.axis), stump.threshold, *map(classes.index, (stump.below, stump.above)))


class FittedBoost(Ensemble):
    def __init__(
        self, problem: Problem, params: BoostParams, examples: Examples, stumps: dict[int, Stump], run: Run[Round]
    ) -> None:
        self.params, self.examples, self.stumps = params, examples, stumps
        self.rounds, self.stop = run.steps, run.stop
        super().__init__(problem, self.rounds, [round.alpha for round in self.rounds])

    def average(self, ballots: Floats) -> Floats:
        return weighted_median(ballots, self.says[: len(ballots)])

    @property
    def plus(self) -> int:
        """Which of two classes counts as +1: the one that sorts last, unless the other is called +."""
        return 0 if self.problem.classes[0] == "+" else 1

    def weights_into(self, t: int) -> Floats:
        n = len(self.problem.xy)
        return self.rounds[t - 1].weights if t else np.full(n, 1 / n)

    def wrong_in(self, t: int) -> Answers:
        return np.asarray(self.rounds[t].ballot != self.problem.labels)

    def learner_in_words(self, t: int) -> str:
        flowchart = self.flowcharts[t]
        if flowchart.n_leaves > 2:
            return f"a tree with {count(flowchart.n_leaves, 'leaf', 'leaves')}"
        first, *answers = flowchart.number.tolist()
        if not answers:
            return f"always {self.problem.answer(first)}"
        question, (yes, no) = self.problem.question(flowchart.axis.item(0), first), map(self.problem.answer, answers)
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
        figures = f"ε = {number(round.error)}, so α = {number(round.alpha)}; Z = {number(round.z)}."
        if self.problem.classifying:
            return f"{said} It gets {np.count_nonzero(self.wrong_in(t)):,} wrong: {figures}"
        return f"{said} Its weighted loss is {figures}"

    def weighed(self, weights: Floats, view: View, wrong_in: int | None = None) -> list[Mark]:
        """Points whose areas follow their weights, within what can be seen, and a round's mistakes ringed."""
        scale = np.clip(np.sqrt(weights * len(weights)), 0.35, 4)
        shown = [marks.point_styles(self.problem.rows, scale=scale)]
        if wrong_in is not None and self.problem.classifying:
            wrong = self.wrong_in(wrong_in)
            shown.append(marks.rings(view, self.problem.xy[wrong], "wrong", scale=scale[wrong]))
        return shown

    def picture(self, look: Look) -> list[Mark]:
        picture = self.combined(look.view, look.step)
        if not look.stepping:
            return picture
        weights = self.weighed(self.rounds[look.step].weights, look.view, look.step)
        return [*picture, self.learner_line(look.step, look.view), *weights]

    def learner_line(self, t: int, view: View) -> Mark:
        left, axis, numbers = self.flowcharts[t]
        if len(left) != 3 or not self.problem.classifying:
            return self.alone(t, view, "accent")[-1]
        cut = np.array([view.low, view.high])  # A stump's cut is drawn even where both sides say the same.
        cut[:, axis[0]] = numbers[0]
        return marks.lines(view, cut, "accent")

    def summary(self, step: int) -> Json:
        return {"n_rounds": step + 1}

    def why(self, place: Floats, look: Look) -> Reasons:
        answers, says = self.ballots(place[None], look.step + 1), self.says[: look.step + 1]
        if not self.problem.classifying:
            low, high, median = map(self.problem.answer, (answers.min(), answers.max(), self.average(answers)[0]))
            learners = count(len(says), "learner")
            return Reasons([f"Its {learners} answer from {low} to {high}.", f"Weighted by α, the median is {median}."])
        backing = [answers[:, 0] == label for label in range(len(self.problem.classes))]
        sums = [float(says[backers].sum()) for backers in backing]
        lines = [
            f"{self.problem.classes[label]}: {count(int(backing[label].sum()), 'learner')}, Σα = {number(sums[label])}."
            for label in np.argsort(np.negative(sums), kind="stable")
            if backing[label].any()
        ]
        if len(sums) == 2:
            signed = number(sums[self.plus] - sums[1 - self.plus])
            lines.append(f"Σ α·h = {signed}, where above 0 means {self.problem.classes[self.plus]}.")
        return Reasons(lines)

    @property
    def nbytes(self) -> int:
        return super().nbytes + sum(round.weights.nbytes for round in self.rounds)

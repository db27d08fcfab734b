"""The topic "Scores", which every model has. Unlike a model's own topics, it is about all the points of a fit."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal, TypeAlias

import numpy as np
from pydantic import Field

from boundarylab.algorithms.arrays import Bools, Floats
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.entry import Variant
from boundarylab.catalog.model import Answers, Explanation, Json, Look
from boundarylab.catalog.topic import Name, Topic
from boundarylab.catalog.words import listed, number, to_within
from boundarylab.core.fit import Fit
from boundarylab.evaluation.curves import Curves
from boundarylab.evaluation.metrics import scores_by_part
from boundarylab.evaluation.thresholds import Scale, Threshold

Part: TypeAlias = Literal["train", "test"]
Remember: TypeAlias = Callable[[Hashable, Callable[[], Floats]], Floats]
"""Gives the result of some work on a fit, perhaps from the last time that it was asked for under that name."""

_PARTS: dict[Part, str] = {"train": "Training", "test": "Test"}
_MOST_CORNERS = 300
_LEADS = {
    "classification": "Crosses mark the mistakes. Point at a cell to light its points.",
    "regression": "Each line is a residual. R² is the share of the variance explained, and RMSE the typical miss.",
    "clustering": "The adjusted Rand index (ARI) is 1 when the clusters are the classes, and near 0 by chance.",
    "anomaly": "Crosses mark the points that lie outside the boundary.",
}
_NO_CLASSES = "Clusters are scored by how well they match the points' classes, and that takes at least two."
_UNTESTED = "The model learned from these points, so their scores flatter it. Test points are the fair check."
_TUNED_ON_TEST = "A threshold chosen on the test points flatters their scores. Choose it on the training points."
_MEANINGS = (
    "Precision is the share of the points called a class that belong to it. Recall is the share of a class that is "
    "found. F1 is their harmonic mean. A threshold and the ROC curve take two classes."
)


@dataclass(frozen=True, kw_only=True)
class Scores(Explanation):
    answers: Answers
    """For every point, at the threshold."""
    metrics: dict[str, Json | None]
    """Those of `answers`, and with two classes the areas under the curves."""
    threshold: Threshold | None = None
    """None while the model answers by its own."""


def explain_scores(
    fit: Fit,
    look: Look,
    remember: Remember,
    *,
    part: Part | None = None,
    positive: Name | None = None,
    threshold: Annotated[float, Field(ge=-1e100, le=1e100)] | None = None,
) -> Scores:
    task = fit.spec.task
    answers = fit.answers(look.step, look.clock)
    tested = bool(fit.points.test.any())
    lead = blocks.text(_LEADS[task], lead=True)
    last_word = blocks.text(fit.fitted.stop.reason if tested or task in ("clustering", "anomaly") else _UNTESTED)
    if task == "clustering" and len(fit.points.names) < 2:
        lead = blocks.text(_NO_CLASSES, lead=True)
    if task != "classification":
        return Scores([lead, blocks.figures(), last_word], answers=answers, metrics=scores_by_part(fit, answers))

    part = (part or "test") if tested else "train"
    parts = [blocks.button(title, {"look": {"part": name}}, current=name == part) for name, title in _PARTS.items()]
    choices = [blocks.buttons("Points", parts)] if tested else []
    if _has_threshold(fit, look):
        return _TwoClasses(fit, look, remember, part, positive, threshold).scores(choices)
    metrics = scores_by_part(fit, answers)
    told = [lead, *choices, *_by_class(metrics, part), blocks.text(_MEANINGS), last_word]
    return Scores(told, answers=answers, metrics=metrics)


SCORES = Topic("scores", "Scores", explain_scores)


def topics_of(variant: Variant) -> dict[str, Topic]:
    """Every tab of an opened panel."""
    return variant.all_topics | {SCORES.id: SCORES}


def _has_threshold(fit: Fit, look: Look) -> bool:
    scores = (fit.fitted.probability, fit.fitted.decision_function)
    return len(fit.problem.classes) == 2 and any(score(fit.problem.X[:1], look.step) is not None for score in scores)


def _by_class(metrics: dict[str, Any], part: Part, positive: str | None = None) -> list[Block]:
    """The confusion matrix beside each class's figures, and why any of those is undefined."""
    figures = metrics[part]["by_class"]
    never_called = [name for name, own in figures.items() if own["precision"] is None]
    absent = [name for name, own in figures.items() if own["recall"] is None]
    reasons = []
    if never_called:
        reasons.append(f"No point is called {listed(never_called, 'or')}, so that precision would be 0 / 0.")
    if absent:
        reasons.append(f"None of these points is {listed(absent, 'or')}, so that recall would be 0 / 0.")
    matrix = blocks.confusion(part, f"{_PARTS[part]} points", positive)
    return [matrix, blocks.text(" ".join(reasons))] if reasons else [matrix]


class _TwoClasses:
    """The tab of a model that gives a score, and so has a threshold to move and curves to draw."""

    def __init__(
        self, fit: Fit, look: Look, remember: Remember, part: Part, positive: str | None, threshold: float | None
    ) -> None:
        self.fit = fit
        self.look = look
        self.remember = remember
        self.part = part
        classes = fit.problem.classes
        # As in scikit-learn, the class that sorts last; but + sorts before − and before any word.
        self.positive = positive if positive in classes else "+" if "+" in classes else classes[1]
        self.raw = remember(("scores", look.step), partial(fit.fitted.score_many, fit.points.xy, look.step, look.clock))
        is_probability = fit.fitted.probability(fit.problem.X[:1], look.step) is not None
        self.scale = Scale.of(classes, classes.index(self.positive), self.raw, is_probability=is_probability)
        self.moved = None if threshold in (None, self.scale.middle) else Threshold(self.scale, threshold)
        self.answers = self.moved.answers(self.raw) if self.moved else fit.answers(look.step, look.clock)
        self.actual: Bools = np.asarray(fit.points.labels) == fit.points.names.index(self.positive)
        self.among: dict[Part, Bools] = {"train": ~fit.points.test, "test": fit.points.test}

    def scores(self, choices: list[Block]) -> Scores:
        metrics = scores_by_part(self.fit, self.answers)
        curves = {}
        for part, among in self.among.items():
            if figures := metrics[part]:
                found = curves[part] = Curves.of(self.scale.ranking(self.raw[among]), self.actual[among])
                figures |= {"roc_auc": found.roc_auc, "average_precision": found.average_precision}
        matrix, *undefined = _by_class(metrics, self.part, self.positive)
        told = [
            blocks.text(self._rule(), lead=True),
            blocks.choices([self._class_buttons(), *choices]),
            self._slider(),
            matrix,
            *self._charts(curves[self.part]),
            *undefined,
            blocks.text(self._advice()),
        ]
        if not self.moved:
            return Scores(told, answers=self.answers, metrics=metrics)
        why = partial(self.moved.why, self.fit.fitted, self.look)
        picture = self.moved.picture(self.look.view, self._pixel_scores())
        return Scores(told, picture, why=why, answers=self.answers, metrics=metrics, threshold=self.moved)

    def _pixel_scores(self) -> Floats:
        look = self.look
        work = partial(self.fit.fitted.score_grid, look.view, look.step, look.clock)
        return self.remember(("pixel scores", look.step, look.view), work)

    def _rule(self) -> str:
        rule = f"It answers {self.positive} where the {self.scale.name} is"
        return f"{rule} {'at least' if self.moved else 'above'} {self._threshold_text}."

    @property
    def _threshold_text(self) -> str:
        return self.moved.text if self.moved else number(self.scale.middle)

    def _advice(self) -> str:
        if not self.fit.points.test.any():
            return _UNTESTED
        if self.moved and self.part == "test":
            return _TUNED_ON_TEST
        if self.moved:
            return "The dashed line is the model's own boundary. The threshold holds while this tab is open."
        score = "" if self.scale.is_probability else "The score is the decision function, and no probability. "
        return f"{score}Move the threshold, or click a curve. Point at a cell to light its points."

    def _class_buttons(self) -> Block:
        """Another class's score runs the other way, so the threshold starts afresh."""
        items = [
            blocks.button(name, {"look": {"positive": name, "threshold": None}}, current=name == self.positive)
            for name in self.scale.classes
        ]
        return blocks.buttons("Positive class", items)

    def _slider(self) -> Block:
        low, high, step = self.scale.slider()
        value = self.moved.value if self.moved else self.scale.middle
        action = {"look": {"threshold": "$value"}}
        return blocks.slider("Threshold", value, action, low=low, high=high, step=step, start=self.scale.middle)

    def _charts(self, curves: Curves) -> list[Block]:
        points = f"{_PARTS[self.part].lower()} point"
        if curves.average_precision is None:
            return [blocks.text(f"No {points} is {self.positive}, so there is no ROC or precision-recall curve.")]
        among = self.among[self.part]
        called = self.answers[among] == self.scale.positive
        tp = int(np.count_nonzero(called & self.actual[among]))
        fp = int(np.count_nonzero(called)) - tp
        recall = tp / curves.n_positive
        shown = curves.spread_out(_MOST_CORNERS)
        # The first corner calls no point positive, which may take a threshold past the slider's end.
        thresholds = np.append(self.scale.slider()[1], self.scale.thresholds_for(curves.thresholds[1:]))[shown]
        share = curves.n_positive / (curves.n_positive + curves.n_negative)

        # Backwards, so that each step stands at the precision that its rise in recall was won with.
        steps = blocks.series("Curve", curves.recall[shown][::-1], curves.precision[shown][::-1], "steps", keyless=True)
        precision_recall = self._chart(
            ("Recall", "Precision"),
            ("Precision-recall curve", f"Area (AP) {_area(curves.average_precision)}"),
            [steps, blocks.series("Guessing", [0, 1], [share, share], "dashed", ink=True)],
            (recall, tp / (tp + fp)) if tp + fp else None,
            thresholds[::-1],
        )
        if curves.roc_auc is None:
            return [precision_recall, blocks.text(f"Every {points} is {self.positive}, so there is no ROC curve.")]
        line = blocks.series("Curve", curves.false_positive_rate[shown], curves.recall[shown], keyless=True)
        roc = self._chart(
            ("False positive rate", "True positive rate"),
            ("ROC curve", f"Area (AUC) {_area(curves.roc_auc)}"),
            [line, blocks.series("Guessing", [0, 1], [0, 1], "dashed", ink=True)],
            (fp / curves.n_negative, recall),
            thresholds,
        )
        return [roc, precision_recall]

    def _chart(
        self,
        labels: tuple[str, str],
        heading: tuple[str, str],
        curves: list[Json],
        dot: tuple[float, float] | None,
        thresholds: Floats,
    ) -> Block:
        """A click sets the threshold of the first curve's nearest corner."""
        actions = [{"look": {"threshold": threshold}} for threshold in thresholds.tolist()]
        about = f"{_PARTS[self.part]} points, with {self.positive} as the positive class"
        chart = blocks.chart(*labels, curves, actions=actions)
        return blocks.square(chart, *heading, about, dot, f"Threshold {self._threshold_text}")


def _area(area: float) -> str:
    """To three decimals, or as many more as it takes not to read 1 when it is less."""
    return to_within(area, min(0.001, 1 - area))

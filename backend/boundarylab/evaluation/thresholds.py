"""A classifier of two classes with its threshold moved: its answers, its picture and its reasons."""

import math
from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.boundaries import marks
from boundarylab.boundaries.contest import regions
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.outlines import smooth_borders
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import Fitted, Look, Reasons
from boundarylab.catalog.words import number, to_within

_SLIDER_STEPS = 200
_MOST_DECIMALS = 15


@dataclass(frozen=True)
class Scale:
    """A model's score, read as evidence for the positive class. A *raw* score is the model's own, for the second."""

    classes: tuple[str, ...]
    positive: int
    is_probability: bool
    reach: float
    """How far from the model's own threshold the scores go."""

    @classmethod
    def of(cls, classes: tuple[str, ...], positive: int, raw: Floats, *, is_probability: bool) -> "Scale":
        return cls(classes, positive, is_probability, 0.5 if is_probability else float(np.abs(raw).max()) or 1.0)

    @property
    def middle(self) -> float:
        """The model's own threshold."""
        return 0.5 if self.is_probability else 0.0

    @property
    def name(self) -> str:
        return f"{'probability of' if self.is_probability else 'score for'} {self.classes[self.positive]}"

    def read(self, raw: Floats) -> Floats:
        return raw if self.positive else 2 * self.middle - raw

    def ranking(self, raw: Floats) -> Floats:
        """In the same order as `read`, in which 1 − p would round the smallest probabilities into a tie."""
        return raw if self.positive else -raw

    def above(self, raw: Floats, threshold: float) -> Floats:
        """How far each score is above a threshold. Rounding makes 1 − 0.9 exactly the 0.1 that it is compared with."""
        if self.positive or not self.is_probability:
            return self.ranking(raw) - threshold
        return round(1 - threshold, _MOST_DECIMALS) - raw

    def slider(self) -> tuple[float, float, float]:
        """Its low end, high end and step: round numbers, with the model's own threshold in the middle."""
        if self.is_probability:
            return 0.0, 1.0, 0.01
        least = 2 * max(self.reach, 1e-100) / _SLIDER_STEPS
        power = math.floor(math.log10(least))
        step = next(step for step in (float(f"{digit}e{power}") for digit in (1, 2, 5, 10)) if step >= least)
        end = float(f"{(math.floor(self.reach / step) + 1) * step:.12g}")
        return -end, end, step

    def thresholds_for(self, rankings: Floats) -> Floats:
        """For each of some falling rankings, a short number between its score and the next."""
        high = self.read(self.ranking(rankings))
        low = np.append(high[1:], self.slider()[0])
        between = (low + high) / 2
        found: Floats = between
        for decimals in range(_MOST_DECIMALS, -1, -1):
            rounded = between.round(decimals)
            found = np.where((low < rounded) & (rounded < high), rounded, found)
        return found


@dataclass(frozen=True)
class Threshold:
    """Answers the positive class wherever the score is at least `value`, as scikit-learn does."""

    scale: Scale
    value: float

    @property
    def text(self) -> str:
        return number(self.value, _MOST_DECIMALS)

    def answers(self, raw: Floats) -> Ints:
        positive = self.scale.positive
        return np.where(self.scale.above(raw, self.value) >= 0, positive, 1 - positive)

    def picture(self, view: View, raw: Floats) -> list[Mark]:
        """From the raw scores on the view's pixels. The model's own boundary stays, faintly, to show the move."""
        scale = self.scale
        lead = np.abs(scale.above(raw, self.value))
        regions_and_border = regions(view, self.answers(raw), lead, 0.15 + lead / scale.reach)
        own = smooth_borders(view, (raw > scale.middle).astype(np.int64), np.abs(raw - scale.middle))
        top = [(view.x[0] + view.x[1]) / 2, view.y[1]]
        rule = f"{scale.classes[scale.positive]} where the {scale.name} ≥ {self.text}"
        return [*regions_and_border, marks.lines(view, own, "margin"), marks.label(view, top, rule)]

    def why(self, fitted: Fitted, look: Look, place: Floats) -> Reasons:
        scale = self.scale
        raw = fitted.score_many(place[None], look.step, look.clock)
        answer = int(self.answers(raw)[0])
        score = float(scale.read(raw)[0])
        gap = abs(float(scale.above(raw, self.value)[0]))
        told = to_within(score, min(gap, abs(score) / 100)) if gap else self.text
        side = "at least" if answer == scale.positive else "below"
        own = fitted.why(place, look)
        own_answer = scale.classes[fitted.predict(place[None], look.step)[0]]
        lines = [
            f"The {scale.name} is {told}, which is {side} the threshold of {self.text}.",
            f"At its own threshold of {number(scale.middle)}, the model answers {own_answer}:",
        ]
        return Reasons(lines + own.lines, own.marks, scale.classes[answer])

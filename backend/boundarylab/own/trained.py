"""A person's model once it is fitted, inside a worker: asking it, and checking what it answers."""

import itertools
import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats
from boundarylab.catalog.words import listed
from boundarylab.own.faults import AnswerError
from boundarylab.own.inspection import build, has, needed_arguments, takes

MOST_STAGES = 2000
_SCORES = ("predict_proba", "decision_function")


@dataclass(frozen=True)
class Recipe:
    """Everything that decides a fit."""

    name: str
    settings: dict[str, Any]
    seed: int
    task: str
    X: Floats
    y: NDArray[Any]
    classes: tuple[str, ...]


@dataclass(frozen=True)
class Outcome:
    answers: NDArray[Any]
    """At the training points."""
    errors: list[float]
    """After each stage: the share that is wrong, or the root of the mean squared error. At least the final one."""
    score: str | None
    """The method that says how sure it is."""
    staged_score: bool
    predicts: bool


def labels_for(classes: tuple[str, ...]) -> list[int | float]:
    """What a model is given for each class: its name if all names are numbers, and otherwise 0, 1, 2, …"""
    for kind in (int, float):
        with suppress(ValueError):
            labels = [kind(name.replace("−", "-")) for name in classes]
            if len(set(labels)) == len(labels) and all(abs(label) < 2**53 for label in labels):
                return labels
    return list(range(len(classes)))


class Trained:
    def __init__(self, model: Any, recipe: Recipe) -> None:
        self.recipe = recipe
        self.labels = labels_for(recipe.classes)
        self.clusters: list[Any] | None = None
        seed = recipe.seed % 2**32
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002 - For models that draw from the global generators.
        if needed := needed_arguments(model):
            instance = f"model = {model.__name__}({', '.join(f'{name}=…' for name in needed)})"
            raise AnswerError(model.__init__, f"needs a default for {listed(needed)}. Or make an instance: {instance}")
        self.model = build(model, recipe.settings, seed)
        self.outcome = self._fit()

    def _fit(self) -> Outcome:
        model, recipe = self.model, self.recipe
        X = recipe.X
        supervised = recipe.task in ("classification", "regression")
        predicts = has(model, "predict") and has(model, "fit")
        if predicts:
            y = np.array(self.labels)[recipe.y] if self.labels else recipe.y.copy()
            if supervised or not takes(model, "fit", 1):
                model.fit(X.copy(), y if supervised else None)
            else:
                model.fit(X.copy())
        method = model.predict if predicts else model.fit_predict
        answers = self._checked(method, method(X.copy()), len(X))
        errors = [0.0]
        if supervised:
            stages = self._stages("predict", X) if has(model, "staged_predict") else ()
            errors = [self._error(self._checked(model.staged_predict, said, len(X))) for said in stages]
            errors[-1:] = [self._error(answers)]  # The last step is the model as `predict` has it.
        score = next((name for name in _SCORES if has(model, name)), None) if len(self.labels) > 1 else None
        return Outcome(answers, errors, score, has(model, f"staged_{score}"), predicts)

    def _error(self, answers: NDArray[Any]) -> float:
        y = self.recipe.y
        return float(np.mean(answers != y) if self.labels else np.sqrt(np.mean((answers - y) ** 2)))

    def _stages(self, method: str, X: Floats) -> Iterator[Any]:
        return itertools.islice(getattr(self.model, f"staged_{method}")(X.copy()), MOST_STAGES)

    def _ask(self, name: str, X: Floats, stage: int | None) -> tuple[Callable[..., Any], Any]:
        if stage is None:
            return getattr(self.model, name), getattr(self.model, name)(X.copy())
        method = getattr(self.model, f"staged_{name}")
        for said in itertools.islice(self._stages(name, X), stage, None):
            return method, said
        raise AnswerError(method, f"ended before stage {stage + 1}, which it reached on the training points.")

    def predict(self, X: Floats, stage: int | None) -> NDArray[Any]:
        return self._checked(*self._ask("predict", X, stage), len(X))

    def scores(self, X: Floats, stage: int | None) -> Floats:
        """A column for each class. Where it gives one number for two classes, that speaks for the higher label."""
        method, said = self._ask(str(self.outcome.score), X, stage)
        scores = _finite(method, said)
        n_classes = len(self.labels)
        if n_classes == 2 and scores.shape in ((len(X),), (len(X), 1)):
            other = 1 - scores if self.outcome.score == "predict_proba" else -scores
            scores = np.column_stack([other, scores])
        if scores.shape != (len(X), n_classes):
            raise AnswerError(method, f"gave the shape {scores.shape}, where ({len(X)}, {n_classes}) was due.")
        order = list(getattr(self.model, "classes_", ()))
        order = order if len(order) == n_classes and set(order) == set(self.labels) else sorted(self.labels)
        return scores[:, [order.index(label) for label in self.labels]]

    def _checked(self, method: Callable[..., Any], said: Any, n_rows: int) -> NDArray[Any]:
        """The answers in Boundary Lab's terms."""
        if said is None:
            raise AnswerError(method, "gave None. Is a return missing?")
        try:
            answers = np.asarray(said)
        except ValueError:
            raise AnswerError(method, "gave rows of different shapes, where one answer a row was due.") from None
        if answers.shape not in ((n_rows,), (n_rows, 1)):
            raise AnswerError(method, f"gave the shape {answers.shape} for {n_rows} rows, where ({n_rows},) was due.")
        answers = answers.ravel()
        if self.recipe.task == "regression":
            return _finite(method, answers)
        if self.recipe.task == "clustering":
            return self._clusters(method, answers)
        if self.recipe.task == "anomaly":
            return _places(method, answers, [1, -1], "It should be 1 for an inlier and -1 for an outlier.")
        names = self.recipe.classes
        given = [name if name == str(n) else f"{n} for {name}" for n, name in zip(self.labels, names, strict=True)]
        known = names if answers.dtype.kind in "UO" and isinstance(answers[0], str) else self.labels
        hint = f"It was fitted to {', '.join(given)}."
        if len(names) == 2 and -1 not in self.labels and (answers == -1).any():
            hint += " For ±1, name the classes -1 and 1."
        return _places(method, answers, list(known), hint)

    def _clusters(self, method: Callable[..., Any], answers: NDArray[Any]) -> NDArray[np.int64]:
        """Numbered from 0 as they occur at the training points. One that holds none of those counts as noise."""
        numbers = _finite(method, answers)
        if (odd := numbers[(numbers % 1 != 0) | (numbers < -1)]).size:
            raise AnswerError(method, f"gave {odd[0]:g}. A cluster is a whole number from 0, and noise is -1.")
        if self.clusters is None:
            self.clusters = np.unique(numbers[numbers >= 0]).tolist()
        return np.where(np.isin(numbers, self.clusters), np.searchsorted(self.clusters, numbers), -1)


def _places(method: Callable[..., Any], answers: NDArray[Any], known: list[Any], hint: str) -> NDArray[np.int64]:
    places = np.full(len(answers), -1, dtype=np.int64)
    for place, label in enumerate(known):
        places[answers == label] = place
    if places.min() < 0:
        raise AnswerError(method, f"gave the unknown label {answers[places < 0].tolist()[0]!r:.40}. {hint}")
    return places


def _finite(method: Callable[..., Any], said: Any) -> Floats:
    try:
        numbers = np.array(said, dtype=np.float64)
    except (TypeError, ValueError):
        raise AnswerError(method, "gave something other than an array of numbers.") from None
    if (odd := numbers[~(np.abs(numbers) < 1e150)]).size:  # The square of any larger would overflow in a score.
        raise AnswerError(method, f"gave {'None' if said is None else format(odd[0], 'g')}, where a number was due.")
    return numbers

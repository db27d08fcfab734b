"""Boundary Lab's side of the scores that exported code prints, under the names that its helpers give them."""

import numpy as np

from boundarylab.catalog.model import NOISE
from boundarylab.catalog.source import differences_in
from boundarylab.catalog.words import number, percent
from boundarylab.export.panel import Panel

_UNSETTLED = "Boundary Lab's fit stopped at a limit before it had settled."
_CLOSE_CALLS = "It is the same model, but ties and a solver's tolerance can decide the closest cases either way."


def our_scores(panel: Panel) -> dict[str, str]:
    if panel.fit.spec.task == "clustering":
        found = panel.answers[panel.fit.problem.rows]
        return {"clusters": f"{len(set(found) - {NOISE}):,}", "noise": f"{np.sum(found == NOISE):,}"}
    written = {}
    for part, scores in panel.metrics.items():
        match scores:
            case {"accuracy": accuracy}:
                written[f"{part} accuracy"] = percent(accuracy)
            case {"r2": r2}:
                written[f"{part} R²"] = "undefined" if r2 is None else f"{r2:.2f}"
            case {"outliers": outliers}:
                written[f"{part} outliers"] = f"{outliers:,}"
    return written


def own_figure(panel: Panel, variable: str, inputs: str) -> tuple[str, str, str] | None:
    """A model's headline figure: its name, Boundary Lab's value, and code for scikit-learn's."""
    figure = panel.fit.fitted.headline(panel.fit.fitted.last)
    expression = panel.fit.spec.variant.sklearn_headline
    if not (figure and figure.value is not None and expression):
        return None
    return figure.label, number(figure.value, 4), f"number({expression.format(model=variable, X=inputs)}, 4)"


def why_they_differ(panel: Panel, model: str) -> str:
    """`model` is the code that builds it in scikit-learn."""
    unsettled = [] if panel.fit.fitted.stop.converged else [_UNSETTLED]
    said = [text if text.startswith("scikit-learn") else text[0].upper() + text[1:] for text in differences_in(model)]
    sentences = " ".join(said + unsettled).replace(". ", ".\n").splitlines()
    return " ".join(dict.fromkeys(sentences)) or _CLOSE_CALLS

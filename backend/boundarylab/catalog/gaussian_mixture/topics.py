"""The topics "E and M", "Choosing k" and "Covariance"."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from boundarylab.algorithms.run import OUT_OF_TIME, Clock
from boundarylab.catalog import blocks
from boundarylab.catalog.gaussian_mixture.fitted import FittedMixture
from boundarylab.catalog.gaussian_mixture.params import MOST_ON_SLIDER, SHAPES
from boundarylab.catalog.model import Explanation, Json, Look
from boundarylab.catalog.words import count, listed, number, percent
from boundarylab.limits import MAX_CLUSTERS

_STARTS = 3
_USUAL_K = 8
_PAST_THE_BEST = 3
_LEADS = {
    "start": "Each ellipse is a bell, seen from above. This is where they start.",
    "expect": "E step: the ellipses stand still, and share out the points. A pie is a point that several share.",
    "maximise": "M step: the shares stand still, and each ellipse moves, turns and stretches to fit its own.",
}
_FINISHED = (
    "Each ellipse is a bell, seen from above. A point that several could have made is shared, and drawn as a pie."
)

_Changes = list[dict[str, Any]]
_finished_trials: WeakKeyDictionary[FittedMixture, dict[str, list[FittedMixture]]] = WeakKeyDictionary()
"""For as long as a fit lives, since every step and zoom asks for the same ones."""


def explain_em(mixture: FittedMixture, look: Look) -> Explanation:
    step = mixture.history[look.step]
    steps = np.arange(1, mixture.n_steps + 1)
    rising = blocks.series("Log-likelihood", steps, [mixture.log_likelihood(i) for i in range(mixture.n_steps)], "dots")
    labels = mixture.training_predictions(look.step, look.clock)
    means = mixture.scaling.undo(step.mixture.means)
    rows = []
    for k, weight in enumerate(step.mixture.weights):
        own = mixture.problem.rows[labels == k].tolist()
        held = "–" if step.phase == "start" else f"{len(own):,}"  # Nothing has been shared out yet.
        rows.append(blocks.row([mixture.problem.place(means[k]), percent(weight), held], points=own))
    told = [
        blocks.text(_LEADS[step.phase] if look.stepping else _FINISHED, lead=True),
        blocks.buttons("", [blocks.button("▶ Watch E and M", {"step": 0, "play": True})]),
        blocks.chart(
            "Step", "Mean log-likelihood", [rising],
            current=look.step + 1, actions=[{"step": i} for i in range(mixture.n_steps)],
        ),
        blocks.table("", ["Mean", "Weight", "Points it is likeliest for"], rows),
        blocks.text("The ellipses lie one and two standard deviations out. The outer holds 86% of its bell."),
    ]  # fmt: skip
    if look.stepping:
        return Explanation(told)
    return Explanation(told, [*mixture.picture(look), mixture.pies(look.view, look.step)])


def explain_k(mixture: FittedMixture, look: Look) -> Explanation:
    own_k = mixture.params.n_components
    trials, in_time = _try_each_k(mixture, look.clock)
    if not trials:
        return Explanation([blocks.text("Time ran out before any other k was tried.", lead=True)])
    ks = np.arange(1, len(trials) + 1)
    bics = [trial.bic(trial.last) for trial in trials]
    likelihoods = [trial.log_likelihood(trial.last) for trial in trials]
    actions = [{"params": _best_with(k)} for k in ks.tolist()]
    curves = [
        blocks.series(f"Best of {_STARTS} starts", ks, bics, "dots"),
        blocks.series("This panel", [own_k], [mixture.bic(mixture.last)], "points"),
    ]
    lead = f"More components fit better, so BIC charges for each. {_verdict(trials, len(mixture.distinct))}"
    note = "A click shows that fit." + ("" if in_time else " Time ran out before the larger values of k.")
    if passed_over := [str(k) for k, trial in zip(ks, trials, strict=True) if _cheats(trial, trials)]:
        note += f" At k = {listed(passed_over)} a component has shrunk onto a point or a line, which fools BIC."
    told = [
        blocks.text(lead, lead=True),
        blocks.formula("BIC = parameters · ln n − 2 n · mean log-likelihood"),
        blocks.chart("k", "BIC", curves, current=own_k, actions=actions),
        blocks.chart(
            "k", "Mean log-likelihood", [blocks.series("Log-likelihood", ks, likelihoods, "dots")],
            current=own_k, actions=actions,
        ),
        blocks.text(note),
    ]  # fmt: skip
    return Explanation(told)


def _best_with(k: int) -> Json:
    return {"n_components": k, "n_init": _STARTS}


def _try_each_k(mixture: FittedMixture, clock: Clock) -> tuple[list[FittedMixture], bool]:
    """The fits from k = 1 on, until BIC has turned; and whether there was time for them all."""
    usual = max(_USUAL_K, mixture.params.n_components + _PAST_THE_BEST)
    trials: list[FittedMixture] = []
    for k in range(1, min(max(usual, MOST_ON_SLIDER), MAX_CLUSTERS, len(mixture.distinct)) + 1):
        if k > usual and k > _least_bic(trials) + _PAST_THE_BEST:
            break
        trials += _try(mixture, [_best_with(k)], clock)
        if len(trials) < k:
            return trials, False
    return trials, True


def _cheats(trial: FittedMixture, trials: list[FittedMixture]) -> bool:
    """If all the points lie on one line, every fit has collapsed, and none gains by it."""
    return trial.collapsed and not trials[0].collapsed


def _least_bic(trials: list[FittedMixture]) -> int:
    fair = [trial for trial in trials if not _cheats(trial, trials)]
    return min(fair, key=lambda trial: trial.bic(trial.last)).params.n_components


def _verdict(trials: list[FittedMixture], n_distinct: int) -> str:
    best = _least_bic(trials)
    if 1 < best == len(trials) < n_distinct:
        return f"It is still falling at k = {best}, the largest tried."
    if any(_cheats(trial, trials) for trial in trials):
        return f"Of the fits in which no component collapses, it is least at k = {best}."
    return f"It is least at k = {best}."


def explain_covariance(mixture: FittedMixture, look: Look) -> Explanation:
    changes = [{"covariance_type": shape} for shape in SHAPES]
    small = look.view.at(blocks.THUMBNAIL_RESOLUTION)
    items = []
    for change, trial in zip(changes, _try(mixture, changes, look.clock), strict=False):
        shape = trial.params.covariance_type
        note = f"{count(trial.n_parameters, 'parameter')}, BIC {number(trial.bic(trial.last), 4)}"
        picture = trial.picture(Look(small, trial.last))
        current = shape == mixture.params.covariance_type
        items.append(blocks.thumbnail(SHAPES[shape], note, picture, {"params": change}, current=current))
    told = [
        blocks.text("The freer the ellipses, the more parameters there are to fit. Lower BIC is better.", lead=True),
        blocks.strip(items),
        blocks.text(
            "Full lets each ellipse stretch and turn freely. Tied gives all the same one, so borders are straight. "
            "Diagonal keeps them along the axes. Spherical allows only circles, much as K-Means does."
        ),
    ]
    return Explanation(told)


def _try(mixture: FittedMixture, changes: _Changes, clock: Clock) -> list[FittedMixture]:
    """The fits with these changes to the settings, as many as there is time for."""
    kept = _finished_trials.setdefault(mixture, {})
    if repr(changes) in kept:
        return kept[repr(changes)]
    trials: list[FittedMixture] = []
    for change in changes:
        trial = FittedMixture(mixture.problem, mixture.params.model_copy(update=change), clock)
        if trial.stop == OUT_OF_TIME:
            return trials
        trials.append(trial)
    kept[repr(changes)] = trials
    return trials

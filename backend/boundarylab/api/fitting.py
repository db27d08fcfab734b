"""From a fit request to its reply."""

from collections.abc import Callable, Hashable
from functools import partial

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock
from boundarylab.api import cache
from boundarylab.api.schemas import ExplainIn, FitRequest, ViewIn
from boundarylab.catalog.entry import Entry
from boundarylab.catalog.model import Explanation, Json, Look
from boundarylab.catalog.refusals import validated
from boundarylab.catalog.words import listed
from boundarylab.core.fit import Fit
from boundarylab.evaluation.matching import match_colors
from boundarylab.evaluation.metrics import scores_by_part
from boundarylab.evaluation.scores_tab import SCORES, Scores, explain_scores, topics_of
from boundarylab.limits import RefusalError


def reply_to(request: FitRequest, entry: Entry, clock: Clock) -> Json:
    fit = cache.fit(request.spec(entry), request.points.points(request.axes), clock)
    fitted = fit.fitted
    points = fit.points
    step = fitted.last if request.at_step is None else min(request.at_step, fitted.last)
    view = (request.view or ViewIn()).view(points)
    probe = np.array(request.probe) if request.probe else None
    look = Look(view, step, request.at_step is not None, probe, clock, points)
    explanation = _explanation(fit, look, request.explain) if request.explain else Explanation([])
    scores = explanation if isinstance(explanation, Scores) else None
    threshold = scores.threshold if scores else None
    answers = scores.answers if scores else fit.answers(step, clock)

    reply: Json = {
        "task": fit.spec.task,
        "classes": fit.problem.classes,
        "labels": points.names if fit.problem.classifying else (),
        "predictions": fit.named(answers),
        "query_predictions": [],
        "boundary": {
            "view": {"x": view.x, "y": view.y},
            "marks": fitted.picture(look) if explanation.picture is None else explanation.picture,
            "motion": fitted.motion(look) if request.motion and explanation.picture is None else [],
        },
        "subject": explanation.subject,
        "steps": None if request.omit_steps else fit.steps,
        "step": step if fitted.n_steps else None,
        "summary": fitted.summary(step),
        "headline": fitted.headline(step),
        "size": fitted.size(step),
        "metrics": scores.metrics if scores else scores_by_part(fit, answers),
        "stop": fitted.stop,
    }
    if request.queries and request.queries.x:
        X = request.queries.inputs(fit.spec.task)
        said = (
            threshold.answers(fitted.score_many(X, step, clock)) if threshold else fitted.predict_many(X, step, clock)
        )
        reply["query_predictions"] = fit.named(said)
    if threshold:
        reply["threshold"] = threshold.value
    if request.explain:
        reply["explanation"] = explanation.blocks
    if look.probe is not None:
        reply["probe"] = _probe(fit, look.probe, look, explanation)
    if fit.spec.task == "clustering":
        reply["colors"], reply["anchors"] = match_colors(fit, request.anchors, clock)
    return reply


def _explanation(fit: Fit, look: Look, wanted: ExplainIn) -> Explanation:
    topics = topics_of(fit.spec.variant)
    if wanted.topic not in topics:
        raise RefusalError("explain.topic", f"There is no such topic. There are: {listed(list(topics))}.")
    if wanted.topic != SCORES.id:
        return topics[wanted.topic].explanation(fit.fitted, look, wanted.model_extra or {})
    looked_at = dict(validated(SCORES.looks_at, wanted.model_extra or {}, "explain"))
    return explain_scores(fit, look, partial(_remembered, fit), **looked_at)


def _remembered(fit: Fit, what: Hashable, work: Callable[[], Floats]) -> Floats:
    """A fit that ran out of time may come out differently the next time, so nothing that follows from it is kept."""
    return work() if fit.out_of_time else cache.remembered(fit.spec, fit.points, what, work)


def _probe(fit: Fit, place: Floats, look: Look, shown: Explanation) -> Json:
    """The answer at a place, and the reasons for it: of what the picture shows, or else saying whose they are."""
    reasons = shown.why(place) if shown.why else fit.fitted.why(place, look)
    lines = reasons.lines
    if shown.subject and not shown.why:
        lines = [f"This is the whole model's answer, though the picture shows “{shown.subject}”.", *lines]
    answer = reasons.answer
    if answer is None:
        answer = fit.named(fit.fitted.predict(fit.problem.inputs(place), look.step))[0]
    text = fit.problem.answer(answer) if isinstance(answer, float) else None
    return {"answer": answer, "text": text, "lines": lines, "marks": reasons.marks}

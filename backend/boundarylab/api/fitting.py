"""From a fit request to its reply."""

from dataclasses import replace
from typing import Any

import numpy as np

from boundarylab.algorithms.run import Clock
from boundarylab.api import fit_cache
from boundarylab.api.fit_cache import Fit
from boundarylab.api.schemas import ExplainIn, FitRequest, ViewIn
from boundarylab.catalog.model import UNASSIGNED, Answers, Entry, Explanation, Fitted, Json, Look, Variant
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import listed
from boundarylab.evaluation.matching import match_colors
from boundarylab.evaluation.metrics import scores
from boundarylab.limits import RefusalError


def reply_to(request: FitRequest, entry: Entry, clock: Clock) -> Json:
    task, variant, params = request.resolve(entry)
    fit = fit_cache.fit(request.points.points(request.axes), task, variant, params, request.seed, clock)
    return described(fit, variant, request, clock)


def described(fit: Fit, variant: Variant, request: FitRequest, clock: Clock) -> Json:
    fitted, points, problem = fit.fitted, fit.points, fit.fitted.problem
    step = fitted.last if request.at_step is None else min(request.at_step, fitted.last)
    look = Look((request.view or ViewIn()).view(points), step, request.at_step is not None, clock=clock)
    answers = fit.answers(step)
    queries = request.queries.places(problem.task) if request.queries else np.empty((0, 2))
    explanation = _explanation(fitted, variant, look, request.explain) if request.explain else Explanation([])

    reply = {
        "task": problem.task,
        "classes": problem.classes,
        "labels": points.names if problem.classifying else (),
        "predictions": _named(problem, answers),
        "query_predictions": _named(problem, fitted.predict(queries, step)) if len(queries) else [],
        "boundary": {
            "view": {"x": look.view.x, "y": look.view.y},
            "marks": fitted.picture(look) if explanation.picture is None else explanation.picture,
            "motion": fitted.motion(look) if request.motion and explanation.picture is None else [],
        },
        "steps": None if request.omit_steps else fit.steps(),
        "step": step if fitted.n_steps else None,
        "summary": fitted.summary(step),
        "size": fitted.size(step),
        "metrics": {
            part: scores(points, problem, answers[among], among)
            for part, among in (("train", ~points.test), ("test", points.test))
        },
        "stop": fitted.stop,
    }
    if request.explain:
        reply["explanation"] = explanation.blocks
    if request.probe:
        place = np.array(request.probe)
        reasons = fitted.why(place, look)
        answer = _named(problem, fitted.predict(place[None], step))[0]
        reply["probe"] = {"answer": answer, "lines": reasons.lines, "marks": reasons.marks}
    if problem.task == "clustering":
        centres = np.array(fitted.summary(fitted.last)["centers"])
        reply["colors"], reply["anchors"] = match_colors(points.xy, fit.answers(fitted.last), centres, request.anchors)
    return reply


def _explanation(fitted: Fitted, variant: Variant, look: Look, wanted: ExplainIn) -> Explanation:
    for topic in variant.topics:
        if topic.id == wanted.topic:
            return variant.explain(topic, fitted, replace(look, **wanted.model_dump(exclude={"topic"})))
    known = listed([topic.id for topic in variant.topics] or ["none"])
    raise RefusalError("explain.topic", f"There is no such topic. There are: {known}.")


def _named(problem: Problem, answers: Answers) -> list[Any]:
    if problem.task == "regression":
        return list(answers.tolist())
    if problem.task == "clustering":
        return [None if cluster == UNASSIGNED else cluster for cluster in answers.tolist()]
    names = problem.classes if problem.classifying else ("inlier", "outlier")
    return list(np.array(names, dtype=object)[answers].tolist())

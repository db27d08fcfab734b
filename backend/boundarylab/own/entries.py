"""A person's model as an entry of the catalog."""

import hashlib
import pickle
import textwrap
import threading
from functools import partial
from typing import Any, NoReturn, cast

from cachetools import TTLCache

from boundarylab.algorithms.run import Clock
from boundarylab.catalog import blocks
from boundarylab.catalog.code import CODE, highlighted
from boundarylab.catalog.entry import Entry, Place, Progress, Start, Variant
from boundarylab.catalog.model import Explanation, Fitted, Look
from boundarylab.catalog.params import Params
from boundarylab.catalog.problem import Problem, Task
from boundarylab.catalog.topic import Topic
from boundarylab.limits import FIT_SECONDS, RefusalError
from boundarylab.own.controls import params_for
from boundarylab.own.fitted import FittedOwn, FittedOwnTransductive, Remote
from boundarylab.own.inspection import Description, Listing
from boundarylab.own.trained import Recipe
from boundarylab.own.workers import NoAnswerError, Workers

_PROGRESS = {
    "classification": Progress("error", "Training error", percent=True),
    "regression": Progress("error", "Training RMSE"),
}
_LONGEST_BLURB = 200
_REMEMBERED_SECONDS = 60


class _Fitter:
    """Fits one model. A fit that never returned is not tried again for every zoom and export."""

    def __init__(self, name: str, workers: Workers) -> None:
        self.name = name
        self.workers = workers
        self._endless: TTLCache[bytes, str] = TTLCache(100, _REMEMBERED_SECONDS)
        self._lock = threading.Lock()

    def __call__(self, problem: Problem, params: Params, clock: Clock) -> Fitted:
        recipe = Recipe(self.name, dict(params), problem.seed, problem.task, problem.X, problem.y, problem.classes)
        key = hashlib.sha256(pickle.dumps((repr(params), problem.seed, problem.X.tobytes(), problem.y.tobytes())))
        with self._lock:
            cause = self._endless.get(key.digest())
        if cause:
            raise NoAnswerError("model", cause)
        had_its_time = clock.left() > 0.8 * FIT_SECONDS
        try:
            remote = Remote(self.workers, recipe, clock)
        except NoAnswerError as error:
            if had_its_time:
                with self._lock:
                    self._endless[key.digest()] = error.cause
            raise
        return (FittedOwn if remote.outcome.predicts else FittedOwnTransductive)(problem, remote)


def _explain_code(listing: Listing, label: str, fitted: Fitted, look: Look) -> Explanation:
    lead = "Your code, as the panel runs it." if listing.file else "This is how your model was made."
    code = blocks.code(label or "Python", highlighted(textwrap.dedent(listing.text).rstrip()))
    return Explanation([blocks.text(lead, lead=True), code | {"first_line": listing.first_line}])


def _no_sklearn(name: str, params: Any, fitted: Any) -> NoReturn:
    raise RefusalError("model", f"{name} is your own model, which Boundary Lab cannot write out.")


def entry_for(name: str, found: Description, workers: Workers, revision: str) -> Entry:
    listing = found.listing
    variant = partial(
        Variant,
        params_for(found.arguments, installed=not listing.file),
        _Fitter(name, workers),
        [Topic(CODE.id, CODE.title, partial(_explain_code, listing, workers.source.label(listing.file)))],
        sklearn=partial(_no_sklearn, name),
        random=found.seeded,
    )
    variants = {
        cast(Task, task): variant(
            progress=_PROGRESS.get(task),
            starts=[Start()] if task == found.tasks[0] else [],
            needs_two_classes=task == "classification",
        )
        for task in found.tasks
    }
    blurb = textwrap.shorten(found.blurb, _LONGEST_BLURB, placeholder="…") or "Your own model."
    return Entry(name, name, blurb, variants, place=Place(parametric=False, complexity=5), own=True, revision=revision)

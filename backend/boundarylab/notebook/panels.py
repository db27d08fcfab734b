"""The `models` of `show`, checked and turned into the panels of a scene."""

from collections.abc import Sequence
from typing import Any, TypeAlias, cast

from boundarylab.api.schemas import MOST_PANELS
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.entry import entry_named
from boundarylab.catalog.model import Json
from boundarylab.catalog.problem import Task
from boundarylab.limits import RefusalError
from boundarylab.own.inspection import Description, class_of, describe, is_model
from boundarylab.own.sources import Pickled, free_name

Given: TypeAlias = list[tuple[Pickled, Description]]


def panels_for(models: Any, task: Task | None) -> tuple[Task, list[Json], Given]:
    """The wall to open on, the panels, and the person's own models. `task` is the one that the data suggests."""
    models = [] if models is None else models if isinstance(models, list | tuple) else [models]
    if len(models) > MOST_PANELS:
        raise RefusalError("models", f"A wall holds {MOST_PANELS} panels, and these are {len(models)}.")
    given: Given = []
    panels: list[Json] = []
    for i, model in enumerate(models):
        try:
            if isinstance(model, str):
                name, tasks = model, list(entry_named(model, CATALOG).variants)
            else:
                taken = [*CATALOG, *(source.name for source, _ in given)]
                given.append(_own(free_name(model, taken, i + 1), model))
                name, tasks = given[-1][0].name, cast(list[Task], given[-1][1].tasks)
        except RefusalError as refusal:
            raise RefusalError(f"models[{i}]", refusal.cause) from None
        panels.append({"model": name, "task": _task_among(tasks, task or (panels[0]["task"] if panels else None))})
    done = {panel["task"] for panel in panels}
    beside_classifiers = task == "classification" and "clustering" in done
    wall = task if task and (task in done or not done or beside_classifiers) else None
    wall = wall or (cast(Task, panels[0]["task"]) if panels else "classification")
    for panel in panels:  # Clustering beside the classifiers shows what can be found without the labels.
        panel["wall"] = wall if (wall, panel["task"]) == ("classification", "clustering") else panel["task"]
    return wall, panels, given


def _task_among(tasks: Sequence[Task], wanted: Any) -> Task:
    suiting = ["clustering", "anomaly"] if wanted == "clustering" else [wanted]
    return next((task for task in tasks if task in suiting), tasks[0])


def _own(name: str, model: Any) -> tuple[Pickled, Description]:
    kind = class_of(model).__name__
    if not is_model(model):
        cause = f"{kind} needs fit(X, y) and predict(X), or fit_predict(X). One of Boundary Lab's goes by its id."
        raise RefusalError("models", cause)
    try:
        pickled = Pickled.of(name, model)
    except Exception as error:
        cause = f"{kind} runs in a process of its own, but it or a global that it uses cannot be pickled: {error}."
        raise RefusalError("models", cause) from None
    return pickled, describe(model)

"""How a model is declared, and how a request for one is checked against that declaration."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from boundarylab.algorithms.run import Clock, Stop
from boundarylab.catalog.code import CODE
from boundarylab.catalog.model import Fitted, Majority
from boundarylab.catalog.params import Params
from boundarylab.catalog.problem import Problem, Task
from boundarylab.catalog.refusals import validated
from boundarylab.catalog.source import noted
from boundarylab.catalog.topic import Topic
from boundarylab.catalog.words import listed
from boundarylab.limits import RefusalError


@dataclass(frozen=True)
class Start:
    """A panel that a wall starts with."""

    wall: Task | None = None
    """By default, the wall of the panel's own task."""
    params: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0


@dataclass(frozen=True)
class Progress:
    """The field of the steps that the timeline charts."""

    field: str
    label: str
    percent: bool = False
    digits: int = 3
    """As many as the captions give it."""


@dataclass(frozen=True)
class Variant:
    """A model at one task."""

    params: type[Params]
    fit: Callable[[Problem, Any, Clock], Fitted]
    topics: Sequence[Topic] = ()
    sklearn: Callable[[Any, Any], str] = field(kw_only=True)
    """From the parameters and the fit, an expression that builds the same in scikit-learn, still to be fitted."""
    sklearn_headline: str | None = None
    """An expression for the fit's headline figure, from scikit-learn's fitted `{model}` and its inputs `{X}`."""
    progress: Progress | None = None
    figures: Mapping[str, str] = field(default_factory=dict)
    """The summary's fields that a lesson may quote or set a goal for, and their names."""
    starts: Sequence[Start] = ()
    random: bool = False
    """Whether another seed gives another fit, with the settings that the page starts on."""
    needs_two_classes: bool = False
    blurb: str | None = None
    """The idea at this task, where the entry's sentence does not fit."""
    combines: bool = False
    """Its `members` parameter takes the other panels of its task, which the page fills in."""

    @property
    def all_topics(self) -> dict[str, Topic]:
        """Its own, and those that every model has."""
        topics = {topic.id: topic for topic in self.topics}
        topics.setdefault(CODE.id, CODE)
        return topics


@dataclass(frozen=True)
class Place:
    """Where a model stands on the map of models."""

    parametric: bool
    """Whether its size is fixed beforehand, and does not grow with the data."""
    complexity: int
    """From 1, which a person can read at a glance, to 5."""


@dataclass(frozen=True)
class Entry:
    id: str
    title: str
    blurb: str
    """The idea, in one sentence."""
    variants: Mapping[Task, Variant]
    """The first is the default task."""
    sklearn_imports: Sequence[str] = ()
    """What its exported code may use, such as "tree.DecisionTreeClassifier"."""
    place: Place = field(kw_only=True)
    own: bool = field(default=False, kw_only=True)
    """Whether a person brought it."""
    revision: str = field(default="", kw_only=True)
    """Tells apart entries of one id that run different code of a person's."""

    def spec(self, task: Task | None = None, params: Any = None, seed: int = 0) -> "Spec":
        """Check a task and parameters, however they came: from Python, over HTTP or as a member of a vote."""
        task = task or next(iter(self.variants))
        if task not in self.variants:
            raise RefusalError("task", f"{self.title} does {listed(list(self.variants))}, not {task}.")
        if not isinstance(params, dict | None):
            raise RefusalError("params", "This should be an object of names and values.")
        declared = self.variants[task].params
        for name in params or ():
            if name not in declared.model_fields:
                known = listed(list(declared.model_fields) or ["none"])
                raise RefusalError(f"params.{name}", f"For {task} there is no such parameter. There are: {known}.")
        return Spec(self, task, validated(declared, params or {}, "params"), seed)


@dataclass(frozen=True)
class Spec:
    """A model with its task, parameters and seed: everything that decides a fit, except the points."""

    entry: Entry
    task: Task
    params: Params
    seed: int

    @property
    def variant(self) -> Variant:
        return self.entry.variants[self.task]

    @property
    def key(self) -> str:
        """Equal only for specs that give the same fit."""
        return repr((self.entry.id, self.entry.revision, self.task, self.params, self.seed))

    def fit(self, problem: Problem, clock: Clock) -> Fitted:
        if self.variant.needs_two_classes and len(problem.classes) == 1:
            stop = Stop(True, f"Every point is {problem.classes[0]}, so there is nothing to separate.")
            return Majority(problem, stop)
        return self.variant.fit(problem, self.params, clock)

    def sklearn(self, fitted: Fitted) -> str:
        if isinstance(fitted, Majority):
            why = "Boundary Lab found nothing to learn here, so the panel always answers the commonest class."
            return noted(why, "DummyClassifier(strategy='most_frequent')")
        return self.variant.sklearn(self.params, fitted)


def entry_named(name: str, entries: Mapping[str, Entry]) -> Entry:
    if name not in entries:
        raise RefusalError("model", f"There is no such model. There are: {listed(list(entries))}.")
    return entries[name]

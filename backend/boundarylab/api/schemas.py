"""What requests may hold."""

from functools import cached_property
from typing import Annotated, Any, Self, TypeAlias

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, StrictBool, field_validator, model_validator

from boundarylab import limits
from boundarylab.algorithms.arrays import Floats
from boundarylab.api import offered
from boundarylab.boundaries.view import View
from boundarylab.catalog.entry import Entry, Spec
from boundarylab.catalog.params import Coordinate, Seed
from boundarylab.catalog.problem import Axis, Points, Task, inputs
from boundarylab.catalog.topic import Index, Name, Position
from boundarylab.limits import RefusalError

MOST_PANELS = 12
_MOST_NAMES = 100
_PER_POINT = Field(max_length=limits.MAX_POINTS, fail_fast=True)
Coordinates: TypeAlias = Annotated[list[Annotated[Coordinate, Field(strict=True)]], _PER_POINT]
Labels: TypeAlias = Annotated[list[Name], _PER_POINT]


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _few_names(cls, given: Any) -> Any:
        """Otherwise each unknown name would get a complaint of its own."""
        if isinstance(given, dict) and len(given) > _MOST_NAMES:
            raise ValueError(f"there are {len(given):,} names here, and most of them are no field")
        return given


class AxisIn(Schema):
    name: Name
    ticks: Annotated[list[Name], Field(max_length=100)] | None = Field(None, description="Names for 0, 1, 2, …")
    time: bool = Field(False, description="Whether the coordinates are dates, as days since 1 January 1970.")

    def axis(self) -> Axis:
        return Axis(self.name, tuple(self.ticks) if self.ticks else None, self.time)


class AxesIn(Schema):
    x: AxisIn = AxisIn(name="x")
    y: AxisIn = AxisIn(name="y")


class Columns(Schema):
    """Lists with one entry a point."""

    x: Coordinates

    @model_validator(mode="after")
    def _equally_long(self) -> Self:
        for name in type(self).model_fields:
            column = getattr(self, name)
            if column is not None and len(column) != len(self.x):
                raise ValueError(f"the lists differ in length: x has {len(self.x):,} and {name} has {len(column):,}")
        return self


class PointsIn(Columns):
    y: Coordinates
    label: Labels | None = Field(None, description="Needed only to classify.")
    test: Annotated[list[StrictBool], _PER_POINT] | None = Field(None, description="Scored, and never trained on.")

    @cached_property
    def _made(self) -> dict[tuple[Axis, Axis], Points]:
        return {}

    def points(self, axes: AxesIn) -> Points:
        """The same object each time, so that a wall's panels share its arrays and its digest."""
        named = (axes.x.axis(), axes.y.axis())
        if named not in self._made:
            xy = np.column_stack([np.fromiter(column, np.float64, len(column)) for column in (self.x, self.y)])
            self._made[named] = Points.of(xy, self.label, self.test, named)
        return self._made[named]


class QueriesIn(Columns):
    y: Coordinates | None = Field(None, description="Regression ignores it.")

    def inputs(self, task: Task) -> Floats:
        if self.y is None and task != "regression":
            raise RefusalError("queries.y", "This is required, except in regression.")
        return inputs(task, np.column_stack([self.x, self.y or self.x]))


class ViewIn(Schema):
    x: tuple[Position, Position] | None = Field(None, description="[low, high]; by default the points' extent.")
    y: tuple[Position, Position] | None = None
    resolution: int = Field(256, ge=2, le=limits.MAX_RESOLUTION)

    @field_validator("x", "y")
    @classmethod
    def _rising(cls, edges: tuple[float, float] | None) -> tuple[float, float] | None:
        if edges and not edges[0] < edges[1]:
            raise ValueError("the low end must come first, and lie below the high end")
        return edges

    def view(self, points: Points) -> View:
        around = View.around(points.xy)
        return View(self.x or around.x, self.y or around.y, self.resolution)


class ModelIn(Schema):
    """How a model is to be fitted."""

    task: Task | None = Field(None, description="By default, the model's first.")
    params: dict[str, Any] | None = None
    seed: Seed = 0

    def spec(self, entry: Entry) -> Spec:
        return entry.spec(self.task, self.params, self.seed)


class PanelIn(ModelIn):
    model: Name

    def named_spec(self, field: str = "panel") -> Spec:
        """`field` is where the panel stands in the request."""
        try:
            return self.spec(offered.entry(self.model))
        except RefusalError as refusal:
            raise refusal.within(field) from None


class ExplainIn(Schema):
    """One of the model's topics, and a value for any of the names that the catalog says it `looks_at`."""

    model_config = ConfigDict(extra="allow")

    topic: Name


class WantedIn(ModelIn):
    """What is wanted of a fit."""

    view: ViewIn | None = Field(None, description="What the picture shows. It never changes the model.")
    queries: QueriesIn | None = Field(None, description="More places to predict.")
    at_step: Index | None = Field(None, description="Answer as the model stood after this step.")
    omit_steps: bool = Field(False, description="Send null for `steps`, to a client that has them already.")
    motion: bool = Field(False, description="Add the pictures on the way to `at_step`, where things glide.")
    probe: tuple[Position, Position] | None = Field(None, description="A place at which to explain the answer.")
    explain: ExplainIn | None = None
    anchors: Annotated[list[tuple[Position, Position] | None], Field(max_length=limits.MAX_CLUSTERS)] = Field(
        [], description="The `anchors` of the reply before, so that clusters keep their colours."
    )


class FitRequest(WantedIn):
    points: PointsIn
    axes: AxesIn = Field(AxesIn(), description="How captions name the axes.")


class WallPanelIn(WantedIn):
    model: Name


class WallRequest(Schema):
    points: PointsIn
    axes: AxesIn = Field(AxesIn(), description="How captions name the axes.")
    view: ViewIn | None = Field(None, description="For the panels that have no `view` of their own.")
    panels: list[WallPanelIn] = Field(min_length=1, max_length=MOST_PANELS)

"""The routes that work on the columns of a kept table: logarithms, principal components and the ranking of pairs."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, Self, TypeVar

import numpy as np
from fastapi import APIRouter, Request, Response
from pydantic import Field, StrictBool, model_validator
from pydantic_core import from_json

from boundarylab.algorithms.arrays import Bools, Floats
from boundarylab.algorithms.pca import principal_components
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.algorithms.scaling import without_rounding_noise
from boundarylab.api.replies import weigh
from boundarylab.api.scheduler import answered
from boundarylab.api.schemas import Schema
from boundarylab.catalog.model import Json
from boundarylab.catalog.refusals import validated
from boundarylab.catalog.words import count
from boundarylab.data.tables.points import ChosenColumn, positions
from boundarylab.evaluation import pairs
from boundarylab.limits import (
    MAX_CLASSES,
    MAX_COORDINATE,
    MAX_KEPT_CELLS,
    MAX_KEPT_COLUMNS,
    MAX_POINTS,
    RefusalError,
)

router = APIRouter(prefix="/columns", tags=["tables"], responses={200: {"model": Json}})

Body = TypeVar("Body", bound=Schema)
_PER_ROW = Field(max_length=MAX_POINTS, fail_fast=True)
_MOST_PARTS = 20 * MAX_KEPT_COLUMNS
_PICTURED_ROWS = 1000


class LogarithmRequest(Schema):
    values: Annotated[list[float | None], _PER_ROW]


class ColumnsRequest(Schema):
    columns: list[ChosenColumn] = Field(min_length=1, max_length=MAX_KEPT_COLUMNS, fail_fast=True)
    test: Annotated[list[StrictBool], _PER_ROW] = Field(description="For each row, whether it is held out.")

    @model_validator(mode="after")
    def _equally_long(self) -> Self:
        for column in self.every_column():
            if len(column.values) != len(self.test):
                raise ValueError(f"a column has {count(len(column.values), 'value')}, and test has {len(self.test):,}")
        return self

    def every_column(self) -> list[ChosenColumn]:
        return self.columns

    def training(self) -> Bools:
        return ~np.array(self.test, dtype=bool)


class PairsRequest(ColumnsRequest):
    task: Literal["classification", "regression"] = "classification"
    target: ChosenColumn | None = Field(None, description="What to predict. Without it, no pair has a score.")

    def every_column(self) -> list[ChosenColumn]:
        return [*self.columns, self.target] if self.target else self.columns


def _matrix(columns: list[ChosenColumn], clock: Clock) -> Floats:
    """As [row, column], with NaN for whatever could not be a coordinate."""
    found = []
    for column in columns:
        clock.checkpoint()
        found.append(positions(column, "columns")[0])
    X = np.column_stack(found)
    return np.where(np.abs(X) <= MAX_COORDINATE, X, np.nan)


def _logarithm(body: LogarithmRequest, _: Clock) -> Json:
    values = np.array(body.values, dtype=np.float64)
    return {"values": np.log10(np.where(values > 0, values, np.nan))}


def _components(body: ColumnsRequest, clock: Clock) -> Json:
    if len(body.columns) < 2:
        raise RefusalError("columns", "Choose at least two columns.")
    X = _matrix(body.columns, clock)
    learnt = X[body.training() & ~np.isnan(X).any(axis=1)]
    if len(learnt) < 3:
        cause = f"Principal components need 3 training rows with a value in every column, and have {len(learnt)}."
        raise RefusalError("columns", cause)
    exact = without_rounding_noise(learnt)
    if not (exact - exact[0]).std(axis=0).any():
        raise RefusalError("columns", "None of these columns varies among the training rows.")
    found = principal_components(learnt, 2)
    with np.errstate(over="ignore", invalid="ignore"):  # A test row may be absurdly far away, and then has no place.
        scores = found.scores(X).round(6)
    return {
        "scores": np.ascontiguousarray(scores.T),
        "shares": found.shares.tolist(),
        "loadings": found.loadings.tolist(),
        "rows": len(learnt),
    }


def _pairs(body: PairsRequest, clock: Clock) -> Json:
    training = body.training()
    X = _matrix(body.columns, clock)[training]
    y = _matrix([body.target], clock)[training, 0] if body.target else np.full(len(X), np.nan)
    if body.task == "regression":
        ranking = pairs.rank_inputs(X, y, clock)
    elif len(np.unique(y[~np.isnan(y)])) > MAX_CLASSES:
        raise RefusalError("target", f"There are more classes than the limit of {MAX_CLASSES}.")
    else:
        ranking = pairs.rank_pairs(X, y, clock)
    shown = fair_sample(len(X), _PICTURED_ROWS)
    sample = {"rows": np.flatnonzero(training)[shown], "columns": np.ascontiguousarray(X[shown].T), "target": y[shown]}
    return vars(ranking) | {"neighbours": pairs.NEIGHBOURS, "sample": sample}


async def _answer(request: Request, schema: type[Body], work: Callable[[Body, Clock], Json]) -> Response:
    """A whole table is too large to be parsed on the event loop, where everyone would wait for it."""

    def read(content: bytes, clock: Clock) -> Json:
        weigh(content, MAX_KEPT_CELLS + 3 * MAX_POINTS, _MOST_PARTS, f"{MAX_KEPT_CELLS:,} cells")
        try:
            given = from_json(content)
        except ValueError:
            raise RefusalError("body", "This cannot be read as JSON.") from None
        clock.checkpoint()
        return work(validated(schema, given, ""), clock)

    return await answered(request, partial(read, await request.body()))


def _documented(name: str, schema: type[Schema]) -> dict[str, Any]:
    here = f"#/paths/~1api~1columns~1{name}/post/requestBody/content/application~1json/schema"
    content = {"application/json": {"schema": schema.model_json_schema(ref_template=here + "/$defs/{model}")}}
    return {"requestBody": {"required": True, "content": content}}


@router.post("/logarithm", openapi_extra=_documented("logarithm", LogarithmRequest))
async def logarithm(request: Request) -> Response:
    """Logarithms to base 10, with null for a value that has none."""
    return await _answer(request, LogarithmRequest, _logarithm)


@router.post("/components", openapi_extra=_documented("components", ColumnsRequest))
async def components(request: Request) -> Response:
    """The first two principal components of the standardised columns. Test rows get scores, and play no other part."""
    return await _answer(request, ColumnsRequest, _components)


@router.post("/pairs", openapi_extra=_documented("pairs", PairsRequest))
async def ranked_pairs(request: Request) -> Response:
    """Pairs of columns, or in regression single ones, by cross-validated score. Test rows play no part."""
    return await _answer(request, PairsRequest, _pairs)

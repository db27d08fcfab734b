"""A tab of an opened panel, and what it looks at."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, create_model

from boundarylab.catalog.blocks import text
from boundarylab.catalog.model import Explanation, Fitted, Look
from boundarylab.catalog.refusals import validated
from boundarylab.limits import MAX_COORDINATE, MAX_NAME_LENGTH

Index: TypeAlias = Annotated[int, Field(ge=0)]
Name: TypeAlias = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]
Position: TypeAlias = Annotated[float, Field(ge=-100 * MAX_COORDINATE, le=100 * MAX_COORDINATE)]
"""A coordinate in a view, which may reach a little past the points that it frames."""


@dataclass(frozen=True)
class Topic:
    """`explain(fitted, look)` declares what else it looks at by its keyword-only parameters:

        def explain_trees(forest, look, *, member: Index | None = None) -> Explanation

    The action {"look": {"member": 7}} sets one. A value may outlive the part that it names, so expect stale ones.
    """

    id: str
    title: str
    explain: Callable[..., Explanation]
    slow: bool = False
    """It fits further models, so the page waits for the hand to rest before it asks."""

    @cached_property
    def looks_at(self) -> type[BaseModel]:
        parameters = inspect.signature(self.explain).parameters.values()
        fields: dict[str, Any] = {p.name: (p.annotation, p.default) for p in parameters if p.kind is p.KEYWORD_ONLY}
        return create_model(self.id, __config__=ConfigDict(allow_inf_nan=False), **fields)

    def explanation(self, fitted: Fitted, look: Look, wanted: Mapping[str, Any]) -> Explanation:
        """Keys that this topic does not look at are another topic's, and are passed over."""
        own = dict(validated(self.looks_at, wanted, "explain"))
        if fitted.n_steps == 0:
            return Explanation([text(fitted.stop.reason, lead=True)])
        return self.explain(fitted, look, **own)

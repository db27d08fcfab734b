"""What is exported: a fitted panel of the wall."""

from dataclasses import dataclass

from boundarylab.catalog.model import Answers, Json
from boundarylab.core.fit import Fit


@dataclass(frozen=True)
class Panel:
    name: str
    fit: Fit
    answers: Answers
    """The finished model's answer for every point, test points included."""
    metrics: dict[str, Json | None]
    """Its scores on the "train" and the "test" points, as the page has them."""

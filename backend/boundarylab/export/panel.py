"""What is exported: a fitted panel of the wall."""

from dataclasses import dataclass

from boundarylab.catalog.model import Answers
from boundarylab.core.fit import Fit


@dataclass(frozen=True)
class Panel:
    name: str
    fit: Fit
    answers: Answers
    """The finished model's answer for every point, test points included."""

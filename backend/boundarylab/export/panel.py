"""What is exported: a fitted panel of the wall."""

from dataclasses import dataclass

from boundarylab.catalog.model import Answers, Entry, Fitted
from boundarylab.catalog.params import Params


@dataclass(frozen=True)
class Panel:
    name: str
    entry: Entry
    params: Params
    fitted: Fitted
    answers: Answers
    """The finished model's answer for every point, test points included."""

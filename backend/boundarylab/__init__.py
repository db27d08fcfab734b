"""Boundary Lab: a playground for learning machine learning by hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from boundarylab.limits import RefusalError

if TYPE_CHECKING:
    from boundarylab.core.library import Model
    from boundarylab.notebook.lab import Lab


def fit(model: str, X: Any, y: Any = None, task: str | None = None, seed: int = 0, **params: Any) -> "Model":
    """Fit one of Boundary Lab's models, such as `fit("tree", X, y, max_depth=2)`.

    X has two columns, or one in regression, where y is the target. To cluster or to find outliers, leave y out.
    Arrays, lists, and pandas or polars frames will do. Input that cannot be fitted raises a ValueError.
    """
    from boundarylab.core import library  # Not at the top, so that `import boundarylab` does not wait for Numba.

    try:
        return library.fit(model, X, y, task, seed, params)
    except RefusalError as refusal:  # The fault is in the call, and a notebook would bury it under our own frames.
        raise refusal.with_traceback(None) from None


def show(X: Any = None, y: Any = None, models: Sequence[Any] | None = None, browser: bool = True) -> "Lab":
    """Open the live lab on your data: in the cell of a notebook, or from a script in the browser.

    X has two columns, or one in regression. `models` lists ids, such as "tree", and models of your own: anything with
    `fit(X, y)` and `predict(X)`, or `fit_predict(X)`. The lab's `X` and `y` are the points as they now stand.
    """
    from boundarylab.notebook import lab

    try:
        return lab.show(X, y, models, browser)
    except RefusalError as refusal:
        raise refusal.with_traceback(None) from None

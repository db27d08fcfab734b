"""Boundary Lab: a playground for learning machine learning by hand."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from boundarylab.core.library import Model


def fit(model: str, X: Any, y: Any = None, task: str | None = None, seed: int = 0, **params: Any) -> "Model":
    """Fit one of Boundary Lab's models, such as `fit("tree", X, y, max_depth=2)`.

    X has two columns, or one in regression, where y is the target. To cluster or to find outliers, leave y out.
    Arrays, lists, and pandas or polars frames will do. Input that cannot be fitted raises a ValueError.
    """
    from boundarylab.core import library  # Not at the top, so that `import boundarylab` does not wait for Numba.

    return library.fit(model, X, y, task, seed, params)

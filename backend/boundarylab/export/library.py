"""What exported code calls on: scikit-learn's names, and helpers kept as text in `helpers/` and the models' folders.

They are text because Boundary Lab itself never imports scikit-learn. An export holds only those that it uses.
"""

import ast
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.source import WIDTH

_PACKAGE = Path(__file__).parents[1]
_HELPERS = {
    file.stem: file.read_text(encoding="utf-8").rstrip()
    for file in (*_PACKAGE.glob("export/helpers/*.txt"), *_PACKAGE.glob("catalog/*/*.txt"))
}
_SHARED_IMPORTS = [
    "base.BaseEstimator",
    "base.clone",
    "base.is_classifier",
    "compose.TransformedTargetRegressor",
    "dummy.DummyClassifier",
    "metrics.r2_score",
    "pipeline.Pipeline",
    "pipeline.make_pipeline",
    "preprocessing.StandardScaler",
    "utils.get_tags",
]
_IMPORTS = sorted(
    {tuple(path.rsplit(".", 1)) for entry in CATALOG.values() for path in (*entry.sklearn_imports, *_SHARED_IMPORTS)}
)


def _names_in(code: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}


def helpers_for(code: str) -> list[str]:
    """The helpers that the code uses, each after those that it uses in turn."""
    used = [_HELPERS[name] for name in sorted(_names_in(code) & _HELPERS.keys())]
    return list(dict.fromkeys(each for helper in used for each in (*helpers_for(helper), helper)))


def imports_for(code: str) -> str:
    names, lines = _names_in(code), ["import matplotlib.pyplot as plt", "import numpy as np"]
    for module, offered in groupby(_IMPORTS, itemgetter(0)):
        if used := [name for _, name in offered if name in names]:
            line = f"from sklearn.{module} import {', '.join(used)}"
            tall = f"from sklearn.{module} import (\n" + "".join(f"    {name},\n" for name in used) + ")"
            lines.append(line if len(line) <= WIDTH else tall)
    return "\n".join(lines)

"""What exported code calls on: scikit-learn's names, and helpers kept as text in `helpers/` and the models' folders.

They are text because Boundary Lab itself never imports scikit-learn. An export holds only those that it uses.
"""

import ast
import inspect
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from boundarylab.catalog import words
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.source import WIDTH

_PACKAGE = Path(__file__).parents[1]
_HELPERS = {
    file.stem: file.read_text(encoding="utf-8").rstrip()
    for file in (*_PACKAGE.glob("export/helpers/*.txt"), *_PACKAGE.glob("catalog/*/*.txt"))
}
# Figures are written by the very functions that write them for the page, less their decorators.
_HELPERS |= {
    write.__name__: "def " + inspect.getsource(write).partition("def ")[2].rstrip()
    for write in (words.number, words.percent)
}
_STANDARD_MODULES = ("math", "textwrap", "warnings")
OLDEST_SKLEARN = "1.6"
# Before the imports from scikit-learn, some of which an older one lacks.
_PREAMBLE = f"""import matplotlib.pyplot as plt
import numpy as np
import sklearn
from packaging.version import Version

if Version(sklearn.__version__) < Version("{OLDEST_SKLEARN}"):
    raise SystemExit(
        f"This needs scikit-learn {OLDEST_SKLEARN} or newer, and you have {{sklearn.__version__}}. "
        "Run: pip install --upgrade scikit-learn"
    )
"""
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
    names = _names_in(code)
    lines = [*(f"import {module}" for module in _STANDARD_MODULES if module in names), "", _PREAMBLE]
    for module, offered in groupby(_IMPORTS, itemgetter(0)):
        if used := [name for _, name in offered if name in names]:
            line = f"from sklearn.{module} import {', '.join(used)}"
            tall = f"from sklearn.{module} import (\n" + "".join(f"    {name},\n" for name in used) + ")"
            lines.append(line if len(line) <= WIDTH else tall)
    return "\n".join(lines)

"""What exported code calls on: scikit-learn's names, and the helpers kept as text in `helpers/`, one a file.

They are text because Boundary Lab itself never imports scikit-learn. An export holds only those that it uses.
"""

import ast
from importlib.resources import files

from boundarylab.export.source import WIDTH

_HELPERS = {
    file.name.removesuffix(".txt"): file.read_text(encoding="utf-8").rstrip()
    for file in files("boundarylab.export").joinpath("helpers").iterdir()
}
_SKLEARN = {
    "base": "BaseEstimator clone is_classifier",
    "cluster": "KMeans",
    "compose": "TransformedTargetRegressor",
    "dummy": "DummyClassifier",
    "ensemble": "AdaBoostClassifier AdaBoostRegressor BaggingClassifier RandomForestClassifier RandomForestRegressor "
    "VotingClassifier VotingRegressor",
    "linear_model": "LinearRegression LogisticRegression Perceptron",
    "metrics": "r2_score",
    "metrics.pairwise": "manhattan_distances",
    "multiclass": "OneVsRestClassifier",
    "neighbors": "KNeighborsClassifier KNeighborsRegressor",
    "pipeline": "Pipeline make_pipeline",
    "preprocessing": "StandardScaler",
    "svm": "SVC SVR OneClassSVM",
    "tree": "DecisionTreeClassifier DecisionTreeRegressor",
    "utils": "get_tags",
}


def _names_in(code: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}


def helpers_for(code: str) -> list[str]:
    """The helpers that the code uses, each after those that it uses in turn."""
    used = [_HELPERS[name] for name in sorted(_names_in(code) & _HELPERS.keys())]
    return list(dict.fromkeys(each for helper in used for each in (*helpers_for(helper), helper)))


def imports_for(code: str) -> str:
    names, lines = _names_in(code), ["import matplotlib.pyplot as plt", "import numpy as np"]
    for module, offered in _SKLEARN.items():
        if used := [name for name in offered.split() if name in names]:
            line = f"from sklearn.{module} import {', '.join(used)}"
            tall = f"from sklearn.{module} import (\n" + "".join(f"    {name},\n" for name in used) + ")"
            lines.append(line if len(line) <= WIDTH else tall)
    return "\n".join(lines)

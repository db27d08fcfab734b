"""Gradient boosting and the best tree, and their peers with the same settings."""

from importlib.util import find_spec

from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

PEERS = {
    "Gradient boosting, 100 trees": ("gradient_boosting", "classification", {}, GradientBoostingClassifier),
    "Gradient boosting to regress, 100 trees": ("gradient_boosting", "regression", {}, GradientBoostingRegressor),
}
if find_spec("pycontree"):
    from pycontree import ConTree

    PEERS["Best tree, depth 3"] = ("optimal_tree", "classification", {"max_depth": 3}, lambda: ConTree(max_depth=3))

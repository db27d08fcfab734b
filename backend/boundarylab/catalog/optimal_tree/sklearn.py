"""How the best tree is built beside scikit-learn, which has none."""

from boundarylab.catalog.optimal_tree.fitted import GREEDY, FittedOptimalTree, OptimalTreeParams
from boundarylab.catalog.sklearn import random_state
from boundarylab.catalog.source import call, keyword, noted
from boundarylab.catalog.tree.sklearn import TIES, guarded


def in_sklearn(params: OptimalTreeParams, fitted: FittedOptimalTree) -> str:
    depth = keyword("max_depth", params.max_depth)
    if fitted.last == GREEDY:
        greedy = call("DecisionTreeClassifier", depth, random_state(fitted.problem, TIES))
        why = "On these points the search found no tree better than the greedy one, so the panel shows that."
        return noted(why, guarded(greedy, fitted.problem))
    return noted("scikit-learn's trees are greedy, so this search is our own.", call("OptimalTree", depth))

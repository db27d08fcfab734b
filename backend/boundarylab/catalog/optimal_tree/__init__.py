"""The best tree's catalog entry."""

from boundarylab.catalog.entry import Entry, Place, Progress, Variant
from boundarylab.catalog.optimal_tree.fitted import FittedOptimalTree, OptimalTreeParams
from boundarylab.catalog.optimal_tree.sklearn import in_sklearn
from boundarylab.catalog.optimal_tree.topics import explain_beside_greedy, explain_questions, explain_search
from boundarylab.catalog.topic import Topic

ENTRY = Entry(
    "optimal_tree",
    "Best tree",
    "Of all trees of a given depth, the one with the fewest mistakes, and then the fewest leaves.",
    {
        "classification": Variant(
            OptimalTreeParams,
            FittedOptimalTree,
            (
                Topic("greedy", "Beside greedy", explain_beside_greedy),
                Topic("questions", "Questions", explain_questions),
                Topic("search", "Search", explain_search),
            ),
            sklearn=in_sklearn,
            progress=Progress("n_mistakes", "Mistakes"),
            figures={"n_mistakes": "training mistakes", "n_leaves": "leaves", "greedy_mistakes": "greedy mistakes"},
        ),
    },
    sklearn_imports=["base.ClassifierMixin", "tree.DecisionTreeClassifier"],
    place=Place(parametric=False, complexity=3),
)

"""The straight-line models, and nearest neighbours."""

from boundarylab.catalog.knn import FittedNeighbours, KnnParams
from boundarylab.catalog.linear import LinearParams
from boundarylab.catalog.logistic import LogisticParams
from boundarylab.catalog.model import Fitted
from boundarylab.catalog.perceptron import PerceptronParams
from boundarylab.export.models.shared import OTHER_RANDOM_NUMBERS, random_state, scaled
from boundarylab.export.source import STAND_IN, call, keyword, noted


def linear(params: LinearParams, fitted: Fitted) -> str:
    return scaled("LinearRegression()", fitted.problem, standardize=False)


def logistic(params: LogisticParams, fitted: Fitted) -> str:
    model = call("LogisticRegression", keyword("C", params.C), "solver='newton-cholesky'", "tol=1e-8")
    return scaled(model, fitted.problem, standardize=params.standardize)


def perceptron(params: PerceptronParams, fitted: Fitted) -> str:
    shuffled = random_state(fitted.problem, f"It also shuffles anew for each pass. {OTHER_RANDOM_NUMBERS}")
    order = shuffled if params.shuffle else "shuffle=False"
    model = call("Perceptron", keyword("max_iter", params.max_iter), "tol=None", order)
    if len(fitted.problem.classes) > 2:
        model = noted(
            f"{STAND_IN} scikit-learn trains each class against the rest. "
            "Boundary Lab trains all together, each point against its strongest rival.",
            model,
        )
    return scaled(model, fitted.problem, standardize=True)


def knn(params: KnnParams, fitted: FittedNeighbours) -> str:
    ties = "Of two points equally far away, scikit-learn may take either. Boundary Lab takes the earlier."
    name = "KNeighborsClassifier" if fitted.problem.classifying else "KNeighborsRegressor"
    model = noted(ties, call(name, keyword("n_neighbors", fitted.k)))
    return scaled(model, fitted.problem, standardize=params.standardize)

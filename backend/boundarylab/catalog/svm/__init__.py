"""The support vector machine's catalog entry."""

from functools import partial

from boundarylab.catalog.model import Entry, Variant
from boundarylab.catalog.svm.ball import FittedBall
from boundarylab.catalog.svm.classifier import FittedClassifier
from boundarylab.catalog.svm.params import BallParams, ClassifierParams, RegressorParams
from boundarylab.catalog.svm.regressor import FittedRegressor

_variant = partial(Variant, progress=("objective", "Objective"), on_wall=True)

ENTRY = Entry(
    "svm",
    "SVM",
    "The widest margin between the classes, held up by a few support vectors.",
    {
        "classification": _variant(ClassifierParams, FittedClassifier, needs_two_classes=True),
        "regression": _variant(RegressorParams, FittedRegressor),
        "anomaly": _variant(BallParams, FittedBall),
    },
)

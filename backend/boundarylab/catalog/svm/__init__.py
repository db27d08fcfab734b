"""The support vector machine's catalog entry."""

from functools import partial

from boundarylab.catalog.entry import Entry, Place, Progress, Start, Variant
from boundarylab.catalog.svm import sklearn
from boundarylab.catalog.svm.ball import FittedBall
from boundarylab.catalog.svm.classes import explain_classes
from boundarylab.catalog.svm.classifier import FittedClassifier
from boundarylab.catalog.svm.enclosure import explain_ball
from boundarylab.catalog.svm.lift import explain_lift
from boundarylab.catalog.svm.margin import explain_margin
from boundarylab.catalog.svm.params import BallParams, ClassifierParams, RegressorParams
from boundarylab.catalog.svm.regressor import FittedRegressor
from boundarylab.catalog.svm.tube import explain_tube
from boundarylab.catalog.topic import Topic

_variant = partial(
    Variant,
    progress=Progress("objective", "Objective", digits=4),
    starts=[Start()],
    figures={"n_support": "support vectors", "margin_width": "margin width", "radius": "radius"},
)
_CLASSIFIER_TOPICS = (
    Topic("margin", "Margin", explain_margin),
    Topic("lift", "Lift", explain_lift, slow=True),
    Topic("classes", "Many classes", explain_classes),
)

ENTRY = Entry(
    "svm",
    "SVM",
    "The widest margin between the classes, held up by a few support vectors.",
    {
        "classification": _variant(
            ClassifierParams, FittedClassifier, _CLASSIFIER_TOPICS, sklearn=sklearn.classifier, needs_two_classes=True
        ),
        "regression": _variant(
            RegressorParams,
            FittedRegressor,
            (Topic("tube", "Tube", explain_tube),),
            sklearn=sklearn.regressor,
            blurb="The flattest curve whose tube holds the points, nearly.",
        ),
        "anomaly": _variant(
            BallParams,
            FittedBall,
            (Topic("ball", "Ball", explain_ball),),
            sklearn=sklearn.ball,
            starts=[Start(), Start(params={"kernel": "linear"})],
            blurb="The smallest ball around the points. Outliers lie outside.",
        ),
    },
    sklearn_imports=["multiclass.OneVsRestClassifier", "svm.SVC", "svm.SVR", "svm.OneClassSVM"],
    place=Place(parametric=False, complexity=4),
)

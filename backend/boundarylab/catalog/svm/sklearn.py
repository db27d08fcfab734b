"""The support vector machine at its three tasks."""

import math

import numpy as np

from boundarylab.catalog.sklearn import scaled, with_standard_target
from boundarylab.catalog.source import MAY_DIFFER, STAND_IN, call, keyword, noted
from boundarylab.catalog.svm.ball import FittedBall
from boundarylab.catalog.svm.classifier import FittedClassifier
from boundarylab.catalog.svm.fitted import FittedSvm
from boundarylab.catalog.svm.params import BallParams, ClassifierParams, RegressorParams, SvmParams
from boundarylab.catalog.svm.regressor import FittedRegressor

# scikit-learn's solver keeps kernel values as float32, and takes more steps the greater C times those is.
_MOST_KERNEL_DIGITS = 12
_MOST_DIGITS_SOLVED = 5
_MOST_POINTS_PAIRED = 5000


def _kernel_digits(params: SvmParams, fitted: FittedSvm) -> float:
    """The logarithm of the greatest kernel value between two training points."""
    if params.kernel == "rbf":
        return 0
    raw = params.kernel == "poly" and not params.standardize
    longest = float(((fitted.inputs if raw else fitted.scaling.apply(fitted.inputs)) ** 2).sum(axis=1).max())
    if fitted.gamma is None:
        return math.log10(max(longest, 1))
    return params.degree * math.log10(max(fitted.gamma * longest + params.coef0, 1))


def _overflows(params: SvmParams, fitted: FittedSvm) -> bool:
    return _kernel_digits(params, fitted) > _MOST_KERNEL_DIGITS


def _shape(params: SvmParams, fitted: FittedSvm) -> list[str]:
    """The kernel's own settings."""
    if params.kernel == "linear":
        return []
    overflows = _overflows(params, fitted)
    gamma = keyword("gamma", 0.5 if overflows else fitted.gamma)
    if params.gamma == "scale" and not overflows:
        gamma = noted("The panel's 'scale' is 1 / (the sum of the inputs' variances); scikit-learn's differs.", gamma)
    if params.kernel == "rbf":
        return [gamma]
    return [gamma, keyword("degree", params.degree), keyword("coef0", 1.0 if overflows else params.coef0)]


def _patience(params: SvmParams, fitted: FittedSvm, cost: float) -> str:
    if _kernel_digits(params, fitted) + math.log10(cost) <= _MOST_DIGITS_SOLVED:
        return ""
    why = (
        f"{MAY_DIFFER} with numbers this large scikit-learn's solver can run for hours, so it is cut short. "
        "It may then miss the optimum that the panel shows."
    )
    return noted(why, "max_iter=5_000_000")


def _with_scaler(model: str, params: SvmParams, fitted: FittedSvm) -> str:
    if _overflows(params, fitted):
        why = f"{STAND_IN} the panel's kernel values are too large for scikit-learn, so these are scaled down."
        return call("make_pipeline", noted(why, "StandardScaler()"), model)
    if params.kernel == "poly" and not params.standardize:
        return model  # This kernel depends on where zero is.
    return scaled(model, fitted.problem, standardize=params.standardize)


def _cost(params: ClassifierParams, fitted: FittedClassifier) -> tuple[float, str]:
    if not params.hard_margin:
        return params.C, ""
    if len(fitted.inseparable) == len(fitted.pairs):
        return params.C, "No hard margin was found, so this is the soft one that the panel shows."
    if fitted.inseparable:
        return params.C, f"{STAND_IN} only some of the panel's machines found a hard margin. Here all are soft."
    greatest = float(np.max(fitted.support(fitted.last)[1], initial=1e-300))
    note = "scikit-learn has no hard margin. A C above every point's α is never reached, and so gives the same."
    return 10.0 ** math.ceil(math.log10(2 * greatest)), note


def classifier(params: ClassifierParams, fitted: FittedClassifier) -> str:
    cost, note = _cost(params, fitted)
    settings = [keyword("kernel", params.kernel), noted(note, keyword("C", cost)), *_shape(params, fitted)]
    settings.append(_patience(params, fitted, cost))
    if len(fitted.pairs) == 1:
        model = call("SVC", *settings)
    elif params.multiclass == "ovr":
        model = call("OneVsRestClassifier", call("SVC", *settings))
    else:
        model = call("SVC", *settings, "break_ties=True")
    return _with_scaler(model, params, fitted)


def regressor(params: RegressorParams, fitted: FittedRegressor) -> str:
    unit = fitted.duals[0].unit
    model = call(
        "SVR",
        keyword("kernel", params.kernel),
        keyword("C", params.C),
        keyword("epsilon", params.epsilon),
        *_shape(params, fitted),
        noted("The usual tolerance is too coarse for so small a y.", f"tol={1e-3 * unit:.0e}") if unit < 0.1 else "",
        _patience(params, fitted, params.C),
    )
    model = _with_scaler(model, params, fitted)
    why = "The panel standardises y too, so C and epsilon are in its standard deviations."
    return with_standard_target(model, why) if params.standardize else model


def ball(params: BallParams, fitted: FittedBall) -> str:
    if params.kernel == "rbf":
        same = "With this kernel, the one-class SVM has the same boundary as the panel's smallest ball (SVDD)."
        kernel = [noted(same, "kernel='rbf'"), *_shape(params, fitted)]
    else:
        note = f"scikit-learn has no smallest ball (SVDD), and kernel={params.kernel!r} would be another model."
        if len(fitted.inputs) > _MOST_POINTS_PAIRED:
            note += f" This way holds every pair of points, in about {24e-9 * len(fitted.inputs) ** 2:.0f} GB."
        kernel = [noted(note, "kernel=" + call("ball_kernel", *_shape(params, fitted)))]
    nu = keyword("nu", fitted.nu) if fitted.nu < 1 else noted("scikit-learn fails at exactly 1.", "nu=0.999999")
    return _with_scaler(call("OneClassSVM", *kernel, nu, "tol=1e-7", _patience(params, fitted, 1)), params, fitted)

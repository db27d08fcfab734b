"""An SVM's settings, and the kernel that they describe."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.scaling import Scaling
from boundarylab.algorithms.svm.kernels import Kernel, Linear, Polynomial, Rbf
from boundarylab.catalog.params import Params, setting, standardize_setting
from boundarylab.limits import MAX_COORDINATE, MAX_DEGREE

SCHEMES = {"ovo": "One-vs-one", "ovr": "One-vs-rest"}
_POLYNOMIAL = {"kernel": ["poly"]}


def _cost(help: str) -> Any:
    return setting(1.0, "C", help, place="panel", slider=(1e-3, 1e4), log=True, ge=1e-12, le=1e12)


class SvmParams(Params):
    kernel: Literal["linear", "poly", "rbf"] = setting(
        "rbf", "Kernel", "How alike two points count as, which sets the shapes that the machine can draw.",
        options={"linear": "Linear", "poly": "Polynomial", "rbf": "RBF"},
    )  # fmt: skip
    gamma: Annotated[float, Field(gt=0, le=1e100)] | Literal["scale", "auto"] = setting(
        "scale", "Gamma, γ", "Larger bends more: with RBF, each point's influence reaches about 1/√γ.",
        start=0.5, slider=(1e-3, 100.0), log=True, options={"scale": "Scale", "auto": "Auto"},
        when={"kernel": ["rbf", "poly"]}, suits=lambda data: round(0.5 / data.length_scale**2, 6),
    )  # fmt: skip
    degree: int = setting(
        3, "Degree", "The highest power in the polynomial. 2 draws circles, ellipses and hyperbolas.",
        slider=(1, MAX_DEGREE), when=_POLYNOMIAL, ge=1, le=MAX_DEGREE,
    )  # fmt: skip
    coef0: float = setting(
        0.0, "Constant term", "The c in (γ x·x′ + c)ᵈ. At 0 only the highest power is used.",
        place="more", start=1.0, slider=(0.0, 5.0), when=_POLYNOMIAL, ge=0, le=1e12,
    )  # fmt: skip
    standardize: bool = standardize_setting()

    def gamma_for(self, scaled: Floats, n_axes: int) -> float:
        if self.gamma == "auto":
            return 1 / n_axes
        if self.gamma == "scale":
            variance = float(scaled.var(axis=0).sum())
            return 1 / variance if variance > 1e-100 else 1.0
        return self.gamma

    def kernel_for(self, X: Floats, scaling: Scaling, gamma: float) -> Kernel:
        if self.kernel == "rbf":
            return Rbf(X, scaling, gamma)
        if self.kernel == "linear":
            return Linear(X, scaling)
        # Unlike the others this kernel depends on where zero is, and only standardising may move that.
        origin = np.zeros(2) if self.standardize else scaling.centre
        return Polynomial(X, scaling, origin, gamma, self.coef0, self.degree)


class ClassifierParams(SvmParams):
    C: float = _cost(
        "The price of a point inside the margin. Small is a wide, forgiving margin; large is a strict one."
    )
    hard_margin: bool = setting(
        False, "Hard margin", "Allow no point inside the margin. C is then used only if that cannot be done.",
        sklearn=False,
    )  # fmt: skip
    multiclass: Literal["ovo", "ovr"] = setting(
        "ovo", "Many classes", "A machine for each pair of classes, or one for each class against the rest.",
        place="more", options=SCHEMES, sklearn=False,
    )  # fmt: skip


class RegressorParams(SvmParams):
    C: float = _cost("The price of a point outside the tube. Small is a flat curve; large follows the points.")
    epsilon: float = setting(
        0.1, "Tube, ε", "Errors up to this size are free. With Standardise it is in standard deviations of y.",
        start=0.4, slider=(0.0, 2.0), ge=0, le=MAX_COORDINATE,
    )  # fmt: skip


class BallParams(SvmParams):
    nu: Annotated[float, Field(gt=0, le=1)] | Literal["auto"] = setting(
        0.5, "Outliers, ν",
        "Up to this share of the points is left outside: the strays, and then the rim. Auto is 5% and five more.",
        place="panel", start="auto", slider=(0.01, 1.0), log=True, options={"auto": "Auto"},
    )  # fmt: skip

    def nu_for(self, n_points: int) -> float:
        """A point is outside only if its α reaches 1/(νn). With room for under five or so, the ball goes to it."""
        return min(0.05 + 5 / n_points, 0.35) if self.nu == "auto" else self.nu

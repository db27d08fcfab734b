"""Polynomials and naive Bayes, and the same models in scikit-learn."""

from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler


def on_powers(degree, model):
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler(), model)


def converged_lasso(alpha):
    return Lasso(alpha, precompute=True, tol=1e-8, max_iter=10**7)


R = "regression"
PEERS = {
    "Polynomial, degree 15": ("linear", R, {"degree": 15}, lambda: on_powers(15, LinearRegression())),
    "Ridge, degree 9": ("ridge", R, {"degree": 9, "alpha": 0.1}, lambda: on_powers(9, Ridge(0.1))),
    "Lasso, degree 9": ("lasso", R, {"degree": 9, "alpha": 0.005}, lambda: on_powers(9, converged_lasso(0.005))),
    "Lasso, degree 15": ("lasso", R, {"degree": 15, "alpha": 1e-4}, lambda: on_powers(15, converged_lasso(1e-4))),
    "Naive Bayes": ("naive_bayes", "classification", {}, GaussianNB),
}

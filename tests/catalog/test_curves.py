"""Polynomials by least squares, ridge and the lasso."""

import re
from decimal import Decimal, localcontext

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from boundarylab.algorithms.lasso import condensed
from boundarylab.algorithms.run import Clock
from tests.helpers import blocks_of, fit, points, sample

BETWEEN = np.linspace(-3, 3, 25)
_rng = np.random.default_rng(0)
_skewed = _rng.lognormal(size=80)
_far_point = np.append(_rng.random(50), 100)
SETS = {
    "sine": sample("sine", n=120),
    "few": sample("sine", n=20, seed=1),
    "skewed": points(_skewed, np.log(_skewed) + _rng.normal(0, 0.2, 80)),
    "one far point": points(_far_point, np.sin(6 * _far_point) + _rng.normal(0, 0.2, 51)),
}


def features(data, degree):
    """scikit-learn's features of the points, and of the places BETWEEN."""
    powers = make_pipeline(StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler())
    return powers.fit_transform(np.array(data["x"])[:, None]), powers.transform(BETWEEN[:, None])


def exact(values):
    return np.vectorize(Decimal, otypes=[object])(values)


def solved(A, b):
    """Gauss-Jordan elimination, for numbers of any precision."""
    rows = np.column_stack([A, b])
    for i in range(len(rows)):
        pivot = rows[i] / rows[i, i]
        rows -= np.outer(rows[:, i], pivot)
        rows[i] = pivot
    return rows[:, -1]


@pytest.mark.parametrize("name", SETS)
def test_degree_15_is_what_400_digits_give(name):
    data = SETS[name]
    with localcontext(prec=400):
        powers = np.column_stack([exact(data["x"]) ** k for k in range(16)])
        best = powers @ solved(powers.T @ powers, powers.T @ exact(data["y"]))
    assert fit("linear", data, {"degree": 15})["predictions"] == pytest.approx(best.astype(float), abs=1e-10)


@pytest.mark.parametrize(("n", "degree"), [(120, 2), (120, 7), (120, 15), (2, 6), (5, 9), (8, 15)])
def test_least_squares_takes_the_smallest_of_the_best_coefficients(n, degree):
    data = sample("sine", n=n)
    Z, between = features(data, degree)
    w = np.linalg.lstsq(Z, data["y"] - np.mean(data["y"]), rcond=1e-12)[0]
    reply = fit("linear", data, {"degree": degree}, queries={"x": BETWEEN.tolist()})
    assert reply["summary"]["coefficients"] == pytest.approx(w, rel=1e-6, abs=1e-6)
    assert reply["query_predictions"] == pytest.approx(between @ w + np.mean(data["y"]), rel=1e-6, abs=1e-6)
    assert ("many curves" in reply["stop"]["reason"]) == (n <= degree)


def test_an_exact_parabola_shows_no_rounding():
    reply = fit("linear", points(range(-5, 6), np.arange(-5, 6) ** 2 / 10), {"degree": 6})
    assert np.flatnonzero(reply["summary"]["coefficients"]).tolist() == [1]
    assert reply["steps"][0]["caption"].endswith("squared errors, 0.")


def test_a_curve_does_not_tell_rounding_apart():
    reply = fit("linear", points([0.3, 0.1 + 0.2, 1, 2], [0, 2, 1, 1]), {"degree": 3})
    assert reply["predictions"] == pytest.approx([1, 1, 1, 1])


@pytest.mark.parametrize(("model", "params"), [("linear", {}), ("ridge", {"alpha": 0.01}), ("lasso", {"alpha": 0.001})])
def test_the_units_of_x_do_not_matter(model, params):
    x = np.arange(40)
    y = np.sin(x / 5) + np.random.default_rng(0).normal(0, 0.2, 40)
    plain = fit(model, points(x, y), params | {"degree": 15})["predictions"]
    for moved in (x + 1.7e9, x * 1e-20, x * 1e25):
        assert fit(model, points(moved, y), params | {"degree": 15})["predictions"] == pytest.approx(plain, abs=1e-8)


def test_the_chart_of_degrees_gives_each_degrees_error_and_sets_it():
    data = sample("sine", n=12)
    (chart,) = blocks_of(fit("linear", data, explain={"topic": "coefficients"}), "chart")
    errors = [fit("linear", data, action["params"])["metrics"]["train"]["rmse"] for action in chart["actions"]]
    assert chart["series"][0]["y"] == pytest.approx(errors, abs=1e-10)
    assert len(errors) == 15


@pytest.mark.parametrize(
    ("model", "degree", "alpha"),
    [
        ("ridge", 1, 1),
        ("ridge", 9, 30),
        ("ridge", 15, 1e-6),
        ("lasso", 1, 0.05),
        ("lasso", 9, 0.02),
        ("lasso", 15, 1e-4),
    ],
)
def test_the_penalised_curve_is_scikit_learns(model, degree, alpha):
    data = SETS["sine"]
    Z, between = features(data, degree)
    oracle = (
        Ridge(alpha, solver="svd") if model == "ridge" else Lasso(alpha, precompute=True, tol=1e-11, max_iter=10**7)
    )
    oracle.fit(Z, data["y"])
    reply = fit(model, data, {"degree": degree, "alpha": alpha}, queries={"x": BETWEEN.tolist()})
    assert reply["summary"]["coefficients"] == pytest.approx(oracle.coef_, abs=1e-5)
    assert reply["summary"]["n_nonzero"] == np.count_nonzero(oracle.coef_)
    assert reply["query_predictions"] == pytest.approx(oracle.predict(between), abs=1e-6)


@pytest.mark.parametrize("model", ["ridge", "lasso"])
def test_with_no_penalty_it_is_least_squares(model):
    data = SETS["sine"]
    line = fit("linear", data)["summary"]
    assert {key: fit(model, data, {"alpha": 0})["summary"][key] for key in line} == pytest.approx(line)
    curve = fit("linear", data, {"degree": 15})["predictions"]
    assert fit(model, data, {"alpha": 0, "degree": 15})["predictions"] == pytest.approx(curve, abs=1e-8)


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("alpha", [1e-3, 1e-5, 1e-7])
def test_the_lasso_meets_the_conditions_for_a_minimum_in_few_steps(name, alpha):
    data = SETS[name]
    reply = fit("lasso", data, {"degree": 15, "alpha": alpha})
    w = np.array(reply["summary"]["coefficients"])
    Z = features(data, 15)[0]
    pull = Z.T @ (data["y"] - np.mean(data["y"]) - Z @ w) / len(Z) / alpha
    assert pull[w != 0] == pytest.approx(np.sign(w[w != 0]), abs=1e-3)
    assert np.abs(pull).max() < 1.001
    assert reply["stop"]["converged"]
    assert len(reply["steps"]) < 60
    assert np.diff([step["objective"] for step in reply["steps"]]).max() < 1e-12


def test_a_step_of_the_lasso_is_a_pass_of_scikit_learns(recwarn):
    data = SETS["sine"]
    oracle = Lasso(0.001, max_iter=3, tol=0).fit(features(data, 6)[0], data["y"])
    reply = fit("lasso", data, {"degree": 6, "alpha": 0.001}, at_step=3)
    assert reply["summary"]["coefficients"] == pytest.approx(oracle.coef_)
    assert reply["steps"][3]["title"] == "Pass 3"


def test_a_lasso_that_is_cut_short_says_so():
    assert not fit("lasso", sample("sine", seed=5), {"degree": 9, "alpha": 0.01}, clock=Clock(-1))["stop"]["converged"]


@pytest.mark.parametrize("n", [3, 200])
def test_condensed_rows_keep_the_mean_squared_error(n):
    rng = np.random.default_rng(n)
    Z, y, w = rng.normal(size=(n, 5)), rng.normal(size=n), rng.normal(size=5)
    rows, targets = condensed(Z, y)
    assert np.mean((targets - rows @ w) ** 2) == pytest.approx(np.mean((y - Z @ w) ** 2))


@pytest.mark.parametrize("model", ["ridge", "lasso"])
def test_a_click_on_the_paths_gives_the_bars_that_they_show_there(model):
    def opened(params):
        reply = fit(model, SETS["sine"], {"degree": 9} | params, explain={"topic": "coefficients"})
        return [bar["value"] for bar in blocks_of(reply, "bars")[0]["items"]], blocks_of(reply, "chart")[0]

    _, chart = opened({"alpha": 0.01})
    paths = np.array([curve["y"] for curve in chart["series"][:9]]).T
    for place in (0, 17, 30, -1):
        bars, clicked = opened(chart["actions"][place]["params"])
        assert bars == pytest.approx(paths[place], abs=1e-8)
        assert clicked["series"][0]["x"] == chart["series"][0]["x"]
    assert np.count_nonzero(paths[-1]) == (0 if model == "lasso" else 9)


def test_the_reasons_add_up():
    data = points([-1, 0, 1], [3, 0, 3])
    probe = fit("linear", data, {"degree": 2}, probe=[2, 0])["probe"]
    assert probe["answer"] == pytest.approx(12)
    assert probe["lines"][0] == "It starts from the mean of y, 2."
    assert probe["lines"][1].endswith("x² adds 10.")
    assert "beyond the training points" in probe["lines"][-1]


@pytest.mark.parametrize("x", [-2.9, 1.3, 2.7])
def test_the_terms_of_why_add_up_though_they_all_but_cancel(x):
    probe = fit("linear", SETS["sine"], {"degree": 15}, probe=[x, 0])["probe"]
    terms = re.findall(r"(?:y,|adds?) (-?[\d,.]*\d)", " ".join(probe["lines"]).replace("−", "-"))
    assert len(terms) == 5
    assert sum(float(term.replace(",", "")) for term in terms) == pytest.approx(probe["answer"], abs=0.025)

"""The solvers' answers meet the optimality conditions, whatever the kernel, C and the units."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boundarylab.algorithms.run import OUT_OF_TIME, Clock, record
from boundarylab.algorithms.scaling import Scaling
from boundarylab.algorithms.svm import kkt, rbf, shrinking
from boundarylab.algorithms.svm.cache import empty_cache, kernel_row
from boundarylab.algorithms.svm.dual import classification, enclosing_ball, regression
from boundarylab.algorithms.svm.grid import sums_on_grid
from boundarylab.algorithms.svm.kernels import Linear, Polynomial, Rbf
from boundarylab.algorithms.svm.smo import smo
from boundarylab.data.generators import GENERATORS

KERNELS = ["linear", "poly", "rbf"]
TASKS = ["classification", "regression", "anomaly"]


def kernel_of(name, xy, degree=3, coef0=1.0):
    scaling = Scaling.learn(xy, standardize=False)
    gamma = 1 / scaling.apply(xy).var(axis=0).sum()
    if name == "poly":
        return Polynomial(xy, scaling, scaling.centre, gamma, coef0, degree)
    return Linear(xy, scaling) if name == "linear" else Rbf(xy, scaling, gamma)


def solved(kernel, dual):
    return record(kernel.solve(dual, Clock()), Clock())


def moons(n, name, cost=1.0):
    xy, label = GENERATORS["moons"].sample(n, 0.5, 0)
    return xy, kernel_of(name, xy), classification(np.arange(n), 2.0 * label - 1, cost)


def assert_optimal(kernel, dual, xy, machine, tolerance):
    coef = np.zeros(len(xy))
    coef[machine.support] = machine.dual_coef
    alpha = np.maximum(dual.y * coef[dual.rows], 0)
    surplus = dual.y * kernel.values([machine], xy)[0, dual.rows] + dual.p
    assert alpha.max() <= dual.C
    assert abs(coef.sum() - dual.delta) <= 1e-4 * alpha.sum()
    assert (surplus[alpha > 0] <= tolerance).all(), "a point with room to spare is a support vector"
    assert (surplus[alpha < dual.C * (1 - 1e-4)] >= -tolerance).all(), "a violator's α could grow"


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("name", KERNELS)
@given(
    shape=st.sampled_from(["moons", "circles", "xor", "diagonal"]),
    n=st.sampled_from([4, 15, 60]),
    seed=st.integers(0, 999),
    cost=st.sampled_from([1e-3, 0.1, 1.0, 100.0, 1e4]),
    nu=st.sampled_from([0.01, 0.2, 0.5, 1.0]),
    units=st.tuples(*[st.sampled_from([1, 1e-3, 1e5])] * 2),
    shift=st.tuples(*[st.sampled_from([0, 2000, 1.7e9])] * 2),
    degree=st.integers(1, 6),
    coef0=st.sampled_from([0.0, 1.0]),
)
def test_the_optimality_conditions_hold(task, name, shape, n, seed, cost, nu, units, shift, degree, coef0):
    plain, label = GENERATORS[shape].sample(n, 0.4, seed)
    label[:2] = 0, 1
    xy = (plain * units + shift) * [1, task != "regression"]
    kernel = kernel_of(name, xy, degree, coef0)
    dual = {
        "classification": classification(np.arange(n), 2.0 * label - 1, cost),
        "regression": regression(plain[:, 1] * units[1], 0.1 * units[1], cost),
        "anomaly": enclosing_ball(kernel.diagonal(xy), nu, kernel.variance),
    }[task]
    run = solved(kernel, dual)
    assert run.stop.converged
    assert len(run.steps) <= 60
    tolerance = 1.01 * shrinking.TOLERANCE * dual.unit if name == "rbf" else 1e-4 * np.abs(dual.p).max()
    assert_optimal(kernel, dual, xy, run.steps[-1], tolerance)


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize("cost", [1e-3, 1, 1e4])
def test_the_machine_is_the_sum_of_its_terms_and_has_no_duality_gap(name, cost):
    xy, kernel, dual = moons(80, name, cost)
    machine = solved(kernel, dual).steps[-1]
    values = kernel.values([machine], xy)[0]
    assert [kernel.terms(machine, place).sum() + machine.bias for place in xy] == pytest.approx(values, abs=1e-3)
    primal = machine.norm**2 / 2 + cost * np.maximum(1 - dual.y * values, 0).sum()
    lower_bound = machine.alpha.sum() - machine.norm**2 / 2
    assert [primal, lower_bound] == pytest.approx([machine.objective] * 2, rel=1e-2 if name == "rbf" else 1e-7)


@pytest.mark.parametrize("coef0", [0, 1])
@pytest.mark.parametrize("shift", [0, 2000, 1.7e9])
def test_the_written_out_features_give_the_polynomial_kernel(coef0, shift):
    xy = np.array([[0, 1], [1, 3], [2, -2], [5, 2.0]]) + np.array([shift, 0])
    scaling = Scaling.learn(xy, standardize=False)
    kernel = Polynomial(xy, scaling, scaling.centre, 0.5, coef0, 4)

    def exact(p, q):
        return (sum(Fraction(a) * Fraction(b) for a, b in zip(p, q, strict=True)) / 2 + coef0) ** 4

    mean = scaling.centre
    from_mean = [[float(exact(p, q) - exact(p, mean) - exact(mean, q) + exact(mean, mean)) for q in xy] for p in xy]
    assert (kernel.basis * kernel.features.sizes) @ kernel.basis.T == pytest.approx(np.array(from_mean), rel=1e-9)


def test_the_rbf_kernel_is_the_exponential():
    along = np.linspace(0, 30, 3001)
    found = rbf.matrix(np.zeros((2, 1)), np.array([along, along]), 0.5)[0]
    assert found == pytest.approx(np.exp(-(along**2)), abs=1e-13)


def test_the_factored_grid_is_the_sum_of_the_bumps():
    rng = np.random.default_rng(0)
    points, coef, xs, ys = rng.normal(size=(2, 2500)), rng.normal(size=2500), np.arange(3.0), np.arange(-2.0, 2)
    plain = [[coef @ np.exp(-0.7 * ((points.T - [x, y]) ** 2).sum(axis=1)) for x in xs] for y in ys]
    assert sums_on_grid(xs, ys, points, coef, 0.7) == pytest.approx(np.array(plain))


def test_one_smo_step_solves_two_points_as_by_hand():
    alpha = np.zeros(2)
    gradient = -np.ones(2)
    K = empty_cache(np.array([[0.0, 1.0], [0.0, 0.0]]), np.log(2))  # K₁₂ = ½, so α = 1 / (1 − ½).
    assert smo(K, np.array([1.0, -1.0]), 10.0, alpha, gradient, 1e-3, 100) == 1
    assert [*alpha, *gradient] == pytest.approx([2, 2, 0, 0])


def test_the_cache_gives_true_rows_and_keeps_the_one_before():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(2, 12))
    cache = empty_cache(points, 0.7)._replace(rows=np.empty((4, 12)), owner=np.full(4, -1))
    plain = np.exp(-0.7 * ((points[:, :, None] - points[:, None]) ** 2).sum(axis=0))
    for pair in rng.integers(12, size=(200, 2)):
        assert np.array([kernel_row(cache, i) for i in pair]) == pytest.approx(plain[pair])


def test_shrinking_ends_where_smo_alone_does():
    _, kernel, dual = moons(300, "rbf", cost=30.0)
    alpha = np.zeros(300)
    gradient = dual.p.copy()
    smo(empty_cache(kernel.points, kernel.gamma), dual.y, dual.C, alpha, gradient, 1e-6, 10**7)
    assert solved(kernel, dual).steps[-1].objective == pytest.approx(-alpha @ (gradient + dual.p) / 2, rel=1e-5)


def test_smo_stays_optimal_through_shrinking_and_a_full_cache():
    xy, kernel, dual = moons(1500, "rbf", cost=100)
    run = solved(kernel, dual)
    assert_optimal(kernel, dual, xy, run.steps[-1], shrinking.TOLERANCE)
    assert all(before.objective <= after.objective for before, after in pairwise(run.steps))


@pytest.mark.parametrize("name", KERNELS)
def test_a_solver_out_of_time_yields_what_it_has(name):
    _, kernel, dual = moons(200, name)
    run = record(kernel.solve(dual, Clock(-1)), Clock())
    assert (len(run.steps), run.stop) == (1, OUT_OF_TIME)


def test_a_solver_that_meets_its_cap_says_so_within_sixty_snapshots(monkeypatch):
    monkeypatch.setattr(kkt.KktConditions, "hold", lambda *_: False)
    monkeypatch.setattr(shrinking, "MAX_ITER", 10)
    for name in ("linear", "rbf"):
        run = solved(*moons(100, name)[1:])
        assert not run.stop.converged
        assert "had not settled" in run.stop.reason
        assert len(run.steps) <= 60

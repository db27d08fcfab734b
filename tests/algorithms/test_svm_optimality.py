"""The solvers' answers meet the optimality conditions, whatever the kernel, C and the units."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boundarylab.algorithms.run import OUT_OF_TIME, Clock, record
from boundarylab.algorithms.scaling import Scaling
from boundarylab.algorithms.svm import interior, rbf, smo
from boundarylab.algorithms.svm.demands import enclose, follow, separate
from boundarylab.algorithms.svm.kernels import Linear, Polynomial, Rbf
from boundarylab.data.generators import GENERATORS

KERNELS = ["linear", "poly", "rbf"]
TASKS = ["classification", "regression", "anomaly"]


def kernel_of(name, xy, degree=3, coef0=1.0):
    scaling = Scaling.learn(xy, standardize=False)
    gamma = 1 / scaling.apply(xy).var(axis=0).sum()
    if name == "poly":
        return Polynomial(xy, scaling, scaling.centre, gamma, coef0, degree)
    return Linear(xy, scaling) if name == "linear" else Rbf(xy, scaling, gamma)


def solved(kernel, demands):
    return record(kernel.solve(demands, Clock()), Clock())


def moons(n, name, cost=1.0):
    xy, label = GENERATORS["moons"].sample(n, 0.5, 0)
    return xy, kernel_of(name, xy), separate(np.arange(n), label == 1, cost)


def assert_optimal(kernel, demands, xy, machine, tolerance):
    pull = np.zeros(len(xy))
    pull[machine.support] = machine.pull
    alpha = np.maximum(demands.side * pull[demands.rows], 0)
    surplus = demands.side * (kernel.values([machine], xy)[0, demands.rows] - demands.target)
    assert alpha.max() <= demands.cost
    assert abs(pull.sum() - demands.total) <= 1e-4 * alpha.sum()
    assert (surplus[alpha > 0] <= tolerance).all(), "a point with room to spare pulls"
    assert (surplus[alpha < demands.cost * (1 - 1e-4)] >= -tolerance).all(), "a violator could pull harder"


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
    demands = {
        "classification": separate(np.arange(n), label == 1, cost),
        "regression": follow(plain[:, 1] * units[1], 0.1 * units[1], cost),
        "anomaly": enclose(kernel.squared_lengths(xy), nu, kernel.variance),
    }[task]
    run = solved(kernel, demands)
    assert run.stop.converged
    assert len(run.steps) <= 60
    tolerance = 1.01 * smo.TOLERANCE * demands.unit if name == "rbf" else 1e-4 * np.abs(demands.target).max()
    assert_optimal(kernel, demands, xy, run.steps[-1], tolerance)


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize("cost", [1e-3, 1, 1e4])
def test_the_machine_is_the_sum_of_its_pulls_and_has_no_duality_gap(name, cost):
    xy, kernel, demands = moons(80, name, cost)
    machine = solved(kernel, demands).steps[-1]
    values = kernel.values([machine], xy)[0]
    assert [kernel.terms(machine, place).sum() + machine.bias for place in xy] == pytest.approx(values, abs=1e-3)
    primal = machine.norm**2 / 2 + cost * np.maximum(1 - demands.side * values, 0).sum()
    dual = np.abs(machine.pull).sum() - machine.norm**2 / 2
    assert [primal, dual] == pytest.approx([machine.objective] * 2, rel=1e-2 if name == "rbf" else 1e-7)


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
    found = rbf.between(np.zeros((2, 1)), np.array([along, along]), 0.5)[0]
    assert found == pytest.approx(np.exp(-(along**2)), abs=1e-13)


def test_the_factored_grid_is_the_sum_of_the_bumps():
    rng = np.random.default_rng(0)
    points, pull, xs, ys = rng.normal(size=(2, 2500)), rng.normal(size=2500), np.arange(3.0), np.arange(-2.0, 2)
    plain = [[pull @ np.exp(-0.7 * ((points.T - [x, y]) ** 2).sum(axis=1)) for x in xs] for y in ys]
    assert rbf.sums_on_grid(xs, ys, points, pull, 0.7) == pytest.approx(np.array(plain))


def test_smo_stays_optimal_through_shrinking_and_a_full_cache():
    xy, kernel, demands = moons(1500, "rbf", cost=100)
    run = solved(kernel, demands)
    assert_optimal(kernel, demands, xy, run.steps[-1], smo.TOLERANCE)
    assert all(before.objective <= after.objective for before, after in pairwise(run.steps))


@pytest.mark.parametrize("name", KERNELS)
def test_a_solver_out_of_time_yields_what_it_has(name):
    _, kernel, demands = moons(200, name)
    run = record(kernel.solve(demands, Clock(-1)), Clock())
    assert (len(run.steps), run.stop) == (1, OUT_OF_TIME)


def test_a_solver_that_meets_its_cap_says_so_within_sixty_snapshots(monkeypatch):
    monkeypatch.setattr(interior._Conditions, "hold", lambda *_: False)
    monkeypatch.setattr(smo, "MOST_MOVES", 10)
    for name in ("linear", "rbf"):
        run = solved(*moons(100, name)[1:])
        assert not run.stop.converged
        assert "had not settled" in run.stop.reason
        assert len(run.steps) <= 60

"""The SVM's answers, beside scikit-learn's and on inputs that have tripped up other libraries."""

import tracemalloc

import numpy as np
import pytest
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC, SVR, OneClassSVM

from boundarylab.algorithms.run import OUT_OF_TIME, Clock
from boundarylab.catalog.params import controls
from boundarylab.catalog.problem import Points
from boundarylab.catalog.svm import ENTRY
from boundarylab.limits import RefusalError
from tests.helpers import blocks_of, fit, points, random_problem, sample, xy_of

KERNELS = [
    {"kernel": "linear"},
    {"kernel": "poly", "degree": 2, "gamma": 0.5},
    {"kernel": "poly", "degree": 3, "gamma": 0.2, "coef0": 1},
    {"kernel": "rbf", "gamma": 0.7},
    {"kernel": "rbf", "gamma": "auto"},
]
every_kernel = pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: "-".join(map(str, kernel.values())))
every_kind = pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])


def fitted(task, xy, label=None, **params):
    names = None if label is None else [str(name) for name in label]
    return ENTRY.spec(task, params).fit(Points.of(xy, names).problem(task), Clock())


def values(model, xy):
    return model.kernel.values(model.machines(model.last), xy).T


def close_to(expected):
    return pytest.approx(expected, abs=0.01, rel=0.01)


@every_kernel
@pytest.mark.parametrize(("seed", "cost"), [(0, 0.01), (1, 1), (2, 10)])
def test_one_vs_one_agrees_with_scikit_learn(kernel, seed, cost):
    xy, label = random_problem(seed, n_classes=4)
    ours, places = fitted("classification", xy, label, C=cost, **kernel), random_problem(seed, 400, 4)[0]
    theirs = SVC(C=cost, tol=1e-7, break_ties=True, **kernel).fit(xy, label)
    assert (ours.predict(places, ours.last) == theirs.predict(places)).mean() > 0.99
    theirs.set_params(decision_function_shape="ovo")
    assert values(ours, xy) == close_to(-theirs.decision_function(xy))


@every_kernel
def test_one_vs_rest_agrees_with_scikit_learn(kernel):
    xy, label = random_problem(1)
    ours = fitted("classification", xy, label, multiclass="ovr", **kernel)
    theirs = OneVsRestClassifier(SVC(tol=1e-7, **kernel)).fit(xy, label)
    assert values(ours, xy) == close_to(theirs.decision_function(xy))
    assert (ours.predict(xy, ours.last) == theirs.predict(xy)).all()


@every_kernel
def test_the_support_vectors_are_scikit_learns(kernel):
    xy, label = random_problem(4, n_classes=2)
    ours = fitted("classification", xy, label, **kernel)
    assert set(ours.support(ours.last)[0]) == set(SVC(tol=1e-7, **kernel).fit(xy, label).support_)


@every_kernel
@pytest.mark.parametrize(("cost", "epsilon"), [(0.1, 0.5), (1, 0), (10, 0.1)])
def test_regression_agrees_with_scikit_learn(kernel, cost, epsilon):
    xy = xy_of(sample("sine", n=71))
    ours = fitted("regression", xy, C=cost, epsilon=epsilon, **kernel)
    theirs = SVR(C=cost, epsilon=epsilon, tol=1e-7, **kernel).fit(xy[:, :1], xy[:, 1])
    assert ours.predict(xy[:, :1], ours.last) == close_to(theirs.predict(xy[:, :1]))


@pytest.mark.parametrize("nu", [0.05, 0.3, 0.9])
def test_the_rbf_ball_is_scikit_learns_one_class_svm(nu):
    xy = random_problem(5)[0]
    ours, theirs = fitted("anomaly", xy, gamma=0.3, nu=nu), OneClassSVM(gamma=0.3, nu=nu, tol=1e-7).fit(xy)
    assert ours.room(xy, ours.last) * nu * len(xy) / 2 == close_to(theirs.decision_function(xy))


@every_kernel
def test_standardising_is_scaling_first(kernel):
    xy, label = random_problem(6, n_classes=2)
    raw = xy * [1000, 0.01] + [5e4, -3]
    ours = fitted("classification", raw, label, standardize=True, **kernel)
    assert values(ours, raw)[:, 0] == close_to(
        SVC(tol=1e-7, **kernel).fit(scale(xy), label).decision_function(scale(xy))
    )
    curve = fitted("regression", raw, standardize=True, **kernel)
    theirs = SVR(tol=1e-7, **kernel).fit(scale(xy[:, :1]), scale(xy[:, 1])).predict(scale(xy[:, :1]))
    assert (curve.predict(raw[:, :1], curve.last) - raw[:, 1].mean()) / raw[:, 1].std() == close_to(theirs)


@pytest.mark.parametrize("standardize", [False, True])
def test_w_and_b_are_in_the_datas_units(standardize):
    data = points([10, 10, 14, 14], [0, 500, 0, 500], "aabb")
    summary = fit("svm", data, {"kernel": "linear", "C": 100, "standardize": standardize})["summary"]
    assert [*summary["w"], summary["b"], summary["margin_width"]] == pytest.approx([0.5, 0, -6, 4], abs=1e-6)
    params = {"kernel": "linear", "epsilon": 0, "C": 100, "standardize": standardize}
    line = fit("svm", points([10, 11, 12], [5, 8, 11]), params, task="regression")["summary"]
    assert [line["slope"], line["intercept"]] == pytest.approx([3, -25])


def test_unscaled_columns_reach_the_optimum():
    data = points(range(2001, 2007), [50000, 52000, 51000, 53000, 50500, 52500], "abbaba")
    reply = fit("svm", data, {"kernel": "linear"})
    w, b = np.array(reply["summary"]["w"]), reply["summary"]["b"]
    slack = np.maximum(1 - np.array([-1, 1, 1, -1, 1, -1]) * (xy_of(data) @ w + b), 0)
    assert [w @ w / 2 + slack.sum(), reply["summary"]["objective"]] == pytest.approx([4.0247] * 2, abs=1e-4)
    assert reply["stop"]["converged"]


@pytest.mark.parametrize("names", ["AABBCC", "CCBBAA"])
def test_a_tied_vote_goes_to_the_summed_confidence(names):
    data = points([9, 5, 0, 0, 4, 1], [2, 2, 7, 2, 4, 9], names)
    probe = fit("svm", data, {"kernel": "linear", "C": 10}, probe=[3, 3])["probe"]
    assert probe["answer"] == "B"
    assert probe["lines"][0] == "A, B and C tie on 1 vote; B is the most confident."


@pytest.mark.parametrize("task", ENTRY.variants)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_shifting_an_axis_changes_nothing(task, kernel):
    xy, label = random_problem(7)
    plain, far = (
        fit("svm", points(xy[:, 0] + by, xy[:, 1], label), {"kernel": kernel}, task=task) for by in (0, 1.7e9)
    )
    assert far["predictions"] == pytest.approx(plain["predictions"], abs=5e-3)


def test_where_no_line_helps_there_is_no_boundary():
    reply = fit("svm", points([0.1, 0.7, 0.1, 0.7], [0.2, 0.9, 0.9, 0.2], "aabb"), {"kernel": "linear"})
    assert (reply["summary"]["w"], reply["summary"]["margin_width"]) == ([0, 0], None)
    assert len(set(reply["predictions"])) == 1


@pytest.mark.parametrize("cost", [1, 1e6])
def test_an_exam_example_has_clean_figures(cost):
    data = points([-1, 1, 1], [0, 0, 1], "abb")  # The last lies on the margin without holding it.
    reply = fit("svm", data, {"kernel": "linear", "C": cost}, probe=[0, 7], explain={"topic": "margin"})
    facts = {item["label"]: item["value"] for item in blocks_of(reply, "facts")[0]["items"]}
    assert facts == {"Width 2/|w|": "2", "Support vectors": "2", "Violators": "0", "w": "(1, 0)", "b": "0"}
    assert reply["probe"]["lines"][0] == "f = 0, on the boundary."


@pytest.mark.parametrize("start", ENTRY.variants["anomaly"].starts, ids=str)
@pytest.mark.parametrize(("n", "strays"), [(15, [[3, 2.5]]), (30, [[3, 2.5]]), (50, [[3, 2.5], [3, -2.5]])])
def test_the_starting_panels_mark_the_strays_of_a_drawing(start, n, strays):
    params = {control["name"]: control["start"] for control in controls(ENTRY.variants["anomaly"].params)}
    for seed, spread in enumerate(np.linspace(0.2, 0.7, 15)):
        xy = np.vstack([np.random.default_rng(seed).normal([-1, 0], spread, (n, 2)), strays])
        model = fitted("anomaly", xy, **params | start.params)
        outside = model.predict(xy, model.last)
        assert outside[n:].all()
        assert outside[:n].sum() <= 6


@every_kind
@pytest.mark.parametrize("params", [{}, {"hard_margin": True}, {"multiclass": "ovr"}], ids=str)
def test_a_fit_cut_short_says_that_time_ran_out(kernel, params):
    problem = Points.of(random_problem(0)[0], list("abc" * 27)[:80]).problem("classification")
    spec = ENTRY.spec("classification", {"kernel": kernel, **params})
    assert spec.fit(problem, Clock(-1)).stop == OUT_OF_TIME


def test_time_kept_back_for_predicting_counts_as_running_out():
    data = sample(n=20_000)
    problem = Points.of(xy_of(data), data["label"]).problem("classification")
    assert ENTRY.spec("classification").fit(problem, Clock(2.5)).stop == OUT_OF_TIME


def test_gamma_scale_is_one_over_the_summed_variance():
    assert fit("svm", points([100, 102], [0, 4], "ab"))["summary"]["gamma"] == pytest.approx(1 / 5)


@every_kind
@pytest.mark.parametrize("nu", [0.01, 0.2, 0.5, 1])
@pytest.mark.parametrize(
    "data", [points([0, 0.1, 0, 0.1, 0.05], [0, 0, 0.1, 0.1, 0.05]), points([3] * 6, [4] * 6), sample(n=90)]
)
def test_at_most_a_share_nu_is_outside(kernel, nu, data):
    reply = fit("svm", data, {"kernel": kernel, "gamma": 1, "nu": nu}, task="anomaly")
    n = len(data["x"])
    assert reply["predictions"].count("outlier") <= min(nu * n, n - 1)
    assert reply["stop"]["converged"]
    assert np.isfinite(reply["summary"]["radius"])


def test_the_linear_ball_is_the_smallest_circle():
    data, params = points([1, 7, 4, 4], [5, 5, 6, 3]), {"kernel": "linear", "nu": 0.01}
    reply = fit("svm", data, params, task="anomaly", queries=points([4, 4], [7.99, 8.01]))
    assert [*reply["summary"]["center"], reply["summary"]["radius"]] == pytest.approx([4, 5, 3])
    assert (reply["query_predictions"], reply["summary"]["n_support"]) == (["inlier", "outlier"], 2)


@every_kind
@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_a_hard_margin_leaves_no_slack_whatever_c(kernel, unit):
    data = sample("diagonal", n=60, noise=0)
    xy = unit * xy_of(data)
    model = fitted("classification", xy, data["label"], kernel=kernel, coef0=1, C=1e-3, hard_margin=True)
    margins = values(model, xy)[:, 0] * model.duals[0].y
    assert margins.min() == pytest.approx(1, abs=1e-3)
    assert "notice" not in model.summary(model.last)


@pytest.mark.parametrize(
    ("kernel", "data", "said"),
    [
        ("linear", points([0, 1, 0, 1], [0, 1, 1, 0], "aabb"), "No line separates b from a"),
        ("poly", sample(n=200, noise=1), "No curve of this kernel separates"),
        ("rbf", sample(n=200, noise=1), "no margin wider than 0.002"),
        ("rbf", points([0, 0, 1], [0, 0, 1], "abb"), "on the same spot"),
    ],
)
def test_a_hard_margin_that_cannot_be_had_says_so_and_shows_the_soft_one(kernel, data, said):
    hard, soft = (fit("svm", data, {"kernel": kernel, "C": 2, "hard_margin": on}) for on in (True, False))
    notice = hard["summary"].pop("notice")
    assert said in notice
    assert notice in hard["stop"]["reason"]
    assert (hard["summary"], hard["predictions"]) == (soft["summary"], soft["predictions"])


def test_only_the_inseparable_pair_falls_back():
    xy = np.array([[0, 0], [2, 0], [1, 0], [9, 0.0]])
    model = fitted("classification", xy, "aabc", kernel="linear", C=1e-3, hard_margin=True)
    assert model.inseparable == [0]
    assert [model.margin_width(machine) for machine in model.machines(model.last)[1:]] == pytest.approx([7, 8])


@every_kind
def test_forty_five_machines_share_at_most_sixty_steps(kernel):
    xy, label = random_problem(8, n=200, n_classes=10)
    reply = fit("svm", points(*xy.T, label), {"kernel": kernel, "C": 1e4})
    assert (reply["summary"]["n_machines"], reply["stop"]["converged"]) == (45, True)
    assert len(reply["steps"]) <= 60


def test_no_matrix_of_all_pairs_is_held():
    data = sample(n=6000)
    fitted("classification", xy_of(data)[:20], data["label"][:20])  # Compiling is not what is measured.
    tracemalloc.start()
    try:
        model = fitted("classification", xy_of(data), data["label"])
        model.predict(xy_of(data), model.last)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 6000**2  # Less than one byte a pair.


@pytest.mark.parametrize("params", [{"C": 0}, {"gamma": -1}, {"gamma": "wide"}, {"degree": 7}, {"coef0": -1}])
def test_settings_that_make_no_kernel_are_refused(params):
    with pytest.raises(RefusalError, match=next(iter(params))):
        fit("svm", sample(n=10), params)

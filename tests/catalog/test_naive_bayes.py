import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from boundarylab.algorithms.run import Clock
from boundarylab.boundaries.view import View
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.problem import Points
from tests.helpers import blocks_of, fit, in_data_units, marks_of, points, random_problem, sample, xy_of

# a has the mean (0, 0) and the deviations (1, 1); b, with twice the points, has (3, 0) and (1, 2).
WORKED = points([-1, 1, 2, 4, 2, 4], [-1, 1, 2, 2, -2, -2], "aabbbb")


@pytest.mark.parametrize("seed", range(4))
def test_the_bells_and_answers_are_scikit_learns(seed):
    xy, label = random_problem(seed, n=80, n_classes=2 + seed)
    oracle = GaussianNB().fit(xy, label)
    around = np.random.default_rng(seed).uniform(-6, 6, (300, 2))
    reply = fit("naive_bayes", points(*xy.T, label), queries=points(*around.T))
    assert reply["query_predictions"] == [str(k) for k in oracle.predict(around)]
    for ours, theirs in (("priors", oracle.class_prior_), ("means", oracle.theta_), ("variances", oracle.var_)):
        assert np.array(reply["summary"][ours]) == pytest.approx(theirs)


@pytest.mark.parametrize("smoothing", [0, 1e-9, 0.5])
@pytest.mark.parametrize(("stretch", "shift"), [((1, 1), 0), ((1e9, 1e-9), 0), ((1, 1), 2**30)])
def test_each_axis_is_smoothed_alone_so_units_do_not_matter(smoothing, stretch, shift):
    xy, label = random_problem(1, n=61, n_classes=2)
    oracle = make_pipeline(StandardScaler(), GaussianNB(var_smoothing=smoothing)).fit(xy, label)
    problem = Points.of(xy * stretch + shift, label.astype(str).tolist()).problem("classification")
    fitted = CATALOG["naive_bayes"].spec(params={"var_smoothing": smoothing}).fit(problem, Clock())
    assert fitted.probability(problem.X, fitted.last) == pytest.approx(oracle.predict_proba(xy)[:, 1], abs=1e-9)


def test_the_priors_decide_alone_at_first_and_then_each_class_gets_its_bells():
    reply = fit("naive_bayes", WORKED, at_step=0)
    assert reply["predictions"] == ["b"] * 6
    assert "a 33.3% and b 66.7%" in reply["steps"][0]["caption"]
    assert [step["caption"].split(": ")[1] for step in reply["steps"][1:]] == [
        "x = 0 ± 1 and y = 0 ± 1.",
        "x = 3 ± 1 and y = 0 ± 2.",
    ]
    colors = [[bell["color"] for bell in marks_of(fit("naive_bayes", WORKED, at_step=i), "edge")] for i in range(3)]
    assert colors == [[-1, -1], [0, -1, 0, -1], [0, 1, 0, 1]]


def test_bayes_rule_is_worked_at_the_handle_and_at_the_pin():
    by_handle = fit("naive_bayes", WORKED, explain={"topic": "bells", "place": [1, 0]})
    by_pin = fit("naive_bayes", WORKED, explain={"topic": "bells"}, probe=[1, 0])
    for reply in (by_handle, by_pin):
        assert [(row["cells"], row["current"]) for row in blocks_of(reply, "table")[0]["rows"]] == [
            (["a", "0.333", "0.242", "0.399", "0.0322", "81.8%"], True),
            (["b", "0.667", "0.054", "0.199", "0.00718", "18.2%"], False),
        ]
    assert by_pin["probe"]["lines"][1] == "a: 0.333 × 0.242 × 0.399 = 0.0322, or 81.8% of the total."


def test_the_dots_on_the_bells_stand_at_the_place_and_at_the_likelihoods():
    reply = fit("naive_bayes", WORKED, explain={"topic": "bells", "place": [1, 0]})
    bells = marks_of(reply, "edge")
    at = [bell["at"][bell["dot"]] for bell in bells]
    assert in_data_units(reply, [at[0], at[2], at[1], at[3]]) == pytest.approx(np.array([[1, 0], [1, 0]]), abs=1e-3)
    heights = [bell["height"][bell["dot"]] for bell in bells]
    assert heights == pytest.approx([np.exp(-0.5), np.exp(-2), 1, 0.5], abs=1e-4)


def test_a_constant_axis_has_no_say_however_far_the_place():
    data = points([0, 1, 5, 6], [2] * 4, "aabb")
    reply = fit("naive_bayes", data, queries=points([0, 6], [1e20, 1e20]), probe=[6, 1e20])
    assert reply["query_predictions"] == ["a", "b"]
    assert [bell["axis"] for bell in reply["probe"]["marks"] if bell["kind"] == "edge"] == ["x", "x"]


def test_a_class_on_one_spot_keeps_it_without_smoothing():
    reply = fit("naive_bayes", points([0, 1, 2, 1], [0, 2, 1, 1], "aaab"), {"var_smoothing": 0})
    assert reply["predictions"] == list("aaab")


def test_the_correlation_that_it_ignores_is_told():
    data = sample("stretched")
    reply = fit("naive_bayes", data, explain={"topic": "independence"})
    within = [np.corrcoef(xy_of(data)[np.array(data["label"]) == name].T)[0, 1] for name in "012"]
    assert [row["cells"][-1] for row in blocks_of(reply, "table")[0]["rows"]] == [f"{r:.2f}" for r in within]
    assert reply["summary"]["largest_correlation"] == pytest.approx(max(within))


def test_the_probabilities_of_a_picture_are_those_of_its_pixels():
    problem = Points.of(xy_of(WORKED), WORKED["label"]).problem("classification")
    fitted = CATALOG["naive_bayes"].spec().fit(problem, Clock())
    view = View((-2, 5), (-1, 4), 8)
    assert fitted.score_grid(view, 2, Clock()).ravel() == pytest.approx(fitted.probability(view.pixels(), 2))


def test_a_class_on_one_spot_does_not_flatten_the_others_bells_and_its_width_is_put_down_to_smoothing():
    data = points([*WORKED["x"], 1], [*WORKED["y"], 3], "aabbbbc")
    reply = fit("naive_bayes", data, explain={"topic": "bells"})
    tops = [max(curve["y"]) for curve in blocks_of(reply, "chart")[0]["series"]]
    assert tops == pytest.approx(np.array([1, 1, 6]) / np.sqrt(2 * np.pi), rel=1e-3)
    narrow = blocks_of(reply, "chart")[0]["series"][2]
    assert np.interp([0.9, 1.1], narrow["x"], narrow["y"]) == pytest.approx([0, 0], abs=1e-6)
    assert "cut off" in blocks_of(reply, "text")[-1]["text"]
    assert ["smoothing" in step["caption"] for step in reply["steps"][1:]] == [False, False, True]


@pytest.mark.parametrize(("n", "said"), [(2, "by chance"), (20, "clearly go together")])
def test_it_takes_more_than_a_few_points_to_show_a_correlation(n, said):
    data = points([*range(n), 0, 1, 0, 1], [*range(n), 5, 5, 6, 6], "a" * n + "bbbb")
    assert said in blocks_of(fit("naive_bayes", data, explain={"topic": "independence"}), "text")[1]["text"]

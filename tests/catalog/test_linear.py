import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from tests.helpers import fit, marks_of, points, sample


def test_the_line_is_scikit_learns():
    data = sample("sine")
    oracle = LinearRegression().fit(np.array(data["x"])[:, None], data["y"])
    assert fit("linear", data)["summary"] == pytest.approx({"slope": oracle.coef_[0], "intercept": oracle.intercept_})


def test_unix_times_cost_no_digits():
    reply = fit("linear", points([1.7e9 + i for i in range(4)], [0.1, 0.2, 0.3, 0.4]))
    assert reply["predictions"] == pytest.approx([0.1, 0.2, 0.3, 0.4], abs=1e-14)


def test_an_exact_line_shows_no_rounding():
    reply = fit("linear", points([0.1, 0.2, 0.7], [0.3, 0.6, 2.1]))
    assert reply["steps"][0]["caption"] == "The line y = 3 × x + 0 has the least sum of squared errors, 0."


def test_points_above_each_other_give_a_level_line():
    reply = fit("linear", points([0.1] * 3, [1, 2, 6]))
    assert reply["predictions"] == [3, 3, 3]
    assert "same x" in reply["stop"]["reason"]


def test_the_topic_draws_a_stroke_for_each_error():
    reply = fit("linear", sample("line", n=20), explain={"topic": "errors"})
    assert marks_of(reply, "lines", "slack")[0]["path"].count(None) == 2 * 20

import numpy as np
import pytest

from boundarylab.algorithms.majority import majority_vote
from boundarylab.limits import RefusalError
from tests.helpers import blocks_of, fit, sample


def alone(member, data, **fields):
    return fit(member["model"], data, member.get("params"), seed=member.get("seed", 0), **fields)["predictions"]


def test_the_majority_of_the_members_wins():
    data = sample("spirals")
    members = [{"model": "tree", "params": {"max_depth": 2}}, {"model": "knn"}, {"model": "perceptron", "seed": 4}]
    ballots = zip(*(alone(member, data) for member in members), strict=True)
    assert fit("vote", data, {"members": members})["predictions"] == [max(b, key=b.count) for b in ballots]


def test_regression_takes_the_mean():
    data, members = sample("sine"), [{"model": "linear"}, {"model": "knn"}]
    expected = np.mean([alone(member, data, task="regression") for member in members], axis=0)
    assert fit("vote", data, {"members": members}, task="regression")["predictions"] == pytest.approx(expected)


def test_a_regressions_error_is_named_as_the_rmse():
    reply = fit("vote", sample("sine"), task="regression", explain={"topic": "members"})
    assert blocks_of(reply, "table")[0]["columns"][-1] == "Training RMSE"
    assert "Its training RMSE is" in reply["steps"][0]["caption"]


def test_a_tie_goes_to_the_earliest_member_among_the_tied():
    winner, lead = majority_vote([np.array([vote]) for vote in (0, 2, 1, 1, 2)], 3)
    assert (winner[0], lead[0]) == (2, 0)


def test_a_step_is_a_member_by_name():
    members = [{"model": "knn", "name": "Near"}, {"model": "logistic"}]
    first = fit("vote", sample(), {"members": members}, at_step=0)
    assert [step["caption"].split(" joins")[0] for step in first["steps"]] == ["Near", "Logistic regression"]
    assert first["predictions"] == alone(members[0], sample())


@pytest.mark.parametrize(
    ("members", "said"),
    [
        ([], "needs members"),
        ([{"model": "vote"}], "a member must be"),
        ([{"model": "linear"}], "a member must be"),
        ([{"model": "knn"}] * 12, "limit of 11"),
        ([{"model": "knn", "params": {"n_neighbors": 0}}], "n_neighbors"),
        ([{"model": "knn", "params": {"depth": 1}}], "depth"),
    ],
)
def test_impossible_members_are_refused(members, said):
    with pytest.raises(RefusalError, match=said) as refusal:
        fit("vote", sample(), {"members": members})
    assert refusal.value.field == "params.members"

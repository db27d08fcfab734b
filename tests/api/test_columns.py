"""Logarithms, principal components and the ranking of pairs, against scikit-learn."""

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.sampling import deal_folds
from boundarylab.evaluation.pairs import rank_pairs
from boundarylab.limits import RefusalError

WINE, KIND = load_wine(return_X_y=True)
WINE = WINE * np.random.default_rng(0).normal(1, 1e-3, WINE.shape)  # scikit-learn breaks ties in distance by order.
TEST = np.arange(len(WINE)) % 4 == 0


def column(values):
    return {"name": "c", "kind": "number", "values": [None if np.isnan(v) else float(v) for v in values]}


def ask(client, route, X, test=None, **more):
    test = np.zeros(len(X), dtype=bool) if test is None else test
    body = {"columns": [column(values) for values in X.T], "test": test.tolist(), **more}
    return client.post(f"/api/columns/{route}", json=body).json()


def test_only_a_positive_value_has_a_logarithm(client):
    reply = client.post("/api/columns/logarithm", json={"values": [1000, 0.01, 1, 0, -5, None]})
    assert reply.json() == {"values": [3, -2, 0, None, None, None]}


def test_components_are_scikit_learns_on_the_complete_training_rows(client):
    X = np.column_stack([WINE, np.full(len(WINE), 0.1)])
    X[[1, 4], 2] = np.nan
    complete = ~np.isnan(X).any(axis=1)
    oracle = make_pipeline(StandardScaler(), PCA(2)).fit(X[complete & ~TEST])
    found = ask(client, "components", X, TEST)
    scores = np.array(found["scores"], dtype=float).T
    assert found["rows"] == (complete & ~TEST).sum()
    np.testing.assert_allclose(found["shares"], oracle[1].explained_variance_ratio_)
    np.testing.assert_allclose(found["loadings"], oracle[1].components_, atol=1e-9)
    np.testing.assert_allclose(scores[complete], oracle.transform(X[complete]), atol=1e-6)
    assert np.isnan(scores[~complete]).all()


def test_pairs_are_ranked_by_scikit_learns_scores(client):
    X = WINE[:, :6].copy()
    X[::7, 1] = np.nan
    ranked = ask(client, "pairs", X, TEST, target=column(KIND))["ranked"]
    assert len(ranked) == 15
    assert [one["score"] for one in ranked] == sorted((one["score"] for one in ranked), reverse=True)
    for one in ranked:
        rows = ~TEST & ~np.isnan(X[:, one["columns"]]).any(axis=1)
        model = make_pipeline(StandardScaler(), KNeighborsClassifier())
        folds = PredefinedSplit(deal_folds(KIND[rows], 0))
        assert one["rows"] == rows.sum()
        assert one["score"] == pytest.approx(
            cross_val_score(model, X[rows][:, one["columns"]], KIND[rows], cv=folds).mean()
        )


def test_in_regression_single_columns_are_ranked_by_r_squared(client):
    ranked = ask(client, "pairs", WINE[:, :6], target=column(WINE[:, 6]), task="regression")["ranked"]
    folds = PredefinedSplit(deal_folds(np.zeros(len(WINE), dtype=int), 0))
    scores = [cross_val_score(KNeighborsRegressor(), WINE[:, [i]], WINE[:, 6], cv=folds).mean() for i in range(6)]
    assert [one["columns"] for one in ranked] == [[i] for i in np.argsort(scores)[::-1]]
    assert [one["score"] for one in ranked] == pytest.approx(sorted(scores, reverse=True))


def test_test_rows_play_no_part_in_the_ranking(client):
    spoilt = np.where(TEST[:, None], 1e6, WINE[:, :4])
    honest = ask(client, "pairs", WINE[:, :4], TEST, target=column(KIND))
    assert ask(client, "pairs", spoilt, TEST, target=column(np.where(TEST, 9, KIND))) == honest


def test_past_30_columns_the_weakest_are_left_out_and_a_nearly_empty_one_comes_last(client):
    kind = np.arange(60) % 2
    X = np.random.default_rng(1).normal(size=(60, 33)) + 4 * kind[:, None] * (np.arange(33) >= 3)
    found = ask(client, "pairs", X, target=column(kind))
    assert (found["left_out"], len(found["ranked"]), found["most_rows"]) == ([0, 1, 2], 435, 400)

    X[20:, 3] = np.nan
    ranked = ask(client, "pairs", X[:, 1:4], target=column(kind))["ranked"]
    assert [(one["rows"], one["few"]) for one in ranked] == [(60, False), (20, True), (20, True)]
    assert ranked[0]["score"] < ranked[1]["score"]


def test_with_nothing_to_predict_the_pairs_stay_in_order(client):
    for target in (None, column(np.zeros(len(WINE)))):
        ranked = ask(client, "pairs", WINE[:, :3], target=target)["ranked"]
        assert [(one["columns"], one["score"]) for one in ranked] == [([0, 1], None), ([0, 2], None), ([1, 2], None)]
    assert ask(client, "pairs", WINE[:, :2], TEST | True, target=column(KIND))["ranked"][0]["score"] is None


def test_a_ranking_that_the_deadline_cuts_short_is_refused():
    with pytest.raises(RefusalError, match="Time ran out"):
        rank_pairs(WINE, KIND.astype(float), Clock(-1))


@pytest.mark.parametrize(
    ("route", "X", "more", "cause"),
    [
        ("components", WINE[:, :1], {}, "at least two columns"),
        ("components", WINE[:2], {}, "need 3 training rows"),
        ("components", np.array([[0.3, 1], [0.1 + 0.2, 1], [0.3, 1]]), {}, "None of these columns varies"),
        ("components", WINE, {"test": TEST[:5]}, "178 values, and test has 5"),
        ("pairs", WINE, {"target": column(WINE[:, 0])}, "more classes than the limit"),
        ("pairs", np.zeros((2, 201)), {}, "limit of 200"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(client, route, X, more, cause):
    assert cause in ask(client, route, X, **more)["cause"]

import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score

import boundarylab
from boundarylab.algorithms.run import OUT_OF_TIME, Clock
from boundarylab.limits import RefusalError
from tests.helpers import blocks_of, fit, in_data_units, marks_of, points, random_problem, sample

LINKAGES = ["ward", "complete", "average", "single"]
ROW = points([0, 1, 3, 7], [0] * 4)


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_scikit_learn(linkage, seed):
    X = random_problem(seed, 270 if seed == 2 else 120)[0]
    X = np.vstack([X, X[: 10 * seed]])
    ours = boundarylab.fit("agglomerative", X, n_clusters=1, linkage=linkage)
    heights = AgglomerativeClustering(linkage=linkage, compute_distances=True).fit(X).distances_
    assert [step["merge_height"] for step in ours.steps[1:]] == pytest.approx(heights[-200:])
    for k in (2, 7, 40):
        found = ours.at(-k).predict(X)
        assert set(found) == set(range(k))
        assert adjusted_rand_score(found, AgglomerativeClustering(k, linkage=linkage).fit_predict(X)) == 1


@pytest.mark.parametrize(
    ("linkage", "heights", "measured"),
    [
        ("single", [1, 2, 4], [3, 7]),
        ("complete", [1, 3, 7], [0, 7]),
        ("average", [1, 2.5, 17 / 3], [4 / 3, 7]),
        ("ward", [1, 2.5 * (4 / 3) ** 0.5, 17 / 3 * 1.5**0.5], [4 / 3, 7]),
    ],
)
def test_four_points_by_hand(linkage, heights, measured):
    reply = fit("agglomerative", ROW, {"n_clusters": 1, "linkage": linkage}, at_step=3)
    assert [step["merge_height"] for step in reply["steps"]] == pytest.approx([0, *heights])
    line = in_data_units(reply, marks_of(reply, "lines", "accent")[0]["path"])
    assert sorted(line[:, 0]) == pytest.approx(measured, abs=0.01)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_units_and_shifts_change_nothing(linkage):
    X = random_problem(0)[0]

    def found(X, **params):
        return boundarylab.fit("agglomerative", X, n_clusters=5, linkage=linkage, **params).predict(X).tolist()

    assert found(X) == found(X * 2.0**-600) == found(X + 2.0**31)
    assert found(X, standardize=True) == found(X * [1e-9, 1e9], standardize=True)


def test_a_lower_cut_splits_one_cluster_and_renumbers_no_other():
    data = sample("blobs")
    four, five = (np.array(fit("agglomerative", data, {"n_clusters": k})["predictions"]) for k in (4, 5))
    assert set(five[four != five]) == {4}
    assert len(set(four[four != five])) == 1


def test_the_dendrogram_offers_each_cut():
    reply = fit("agglomerative", ROW, {"linkage": "single"}, explain={"topic": "dendrogram"})
    tree = blocks_of(reply, "dendrogram")[0]
    assert [bar["height"] for bar in tree["bars"]] == [1, 2, 4]
    assert [bar["color"] for bar in tree["bars"]] == [0, 0, None]
    assert [sorted(tree["rows"][first : first + n]) for first, n in (bar["points"] for bar in tree["bars"])] == [
        [0, 1],
        [0, 1, 2],
        [0, 1, 2, 3],
    ]
    assert tree["cut"] == {"low": 2, "high": 4, "text": "2 clusters"}
    offered = [(cut["low"], cut["action"]["params"]["n_clusters"]) for cut in tree["cuts"]]
    assert offered == [(4, 1), (2, 2), (1, 3), (0, 4)]


def test_many_points_have_few_steps_and_branches():
    reply = fit("agglomerative", sample(n=700), explain={"topic": "dendrogram"})
    assert [step["n_clusters"] for step in reply["steps"]] == [700, *range(200, 1, -1)]
    assert "first 500 merges" in reply["steps"][1]["caption"]
    assert len(blocks_of(reply, "dendrogram")[0]["bars"]) == 199


@pytest.mark.parametrize("linkage", ["complete", "average"])
def test_a_linkage_that_needs_a_table_states_its_limit(linkage):
    with pytest.raises(RefusalError, match="at most 3,000, and there are 3,001") as refusal:
        fit("agglomerative", sample(n=3001), {"linkage": linkage})
    assert refusal.value.field == "params.linkage"


def test_out_of_time_it_shows_the_merges_so_far():
    reply = fit("agglomerative", sample(n=300, seed=5), clock=Clock(-1), explain={"topic": "dendrogram"})
    assert reply["stop"]["reason"] == OUT_OF_TIME.reason
    assert set(reply["predictions"]) == set(range(300 - 256))


def test_each_linkages_thumbnail_shows_its_own_clusters():
    X = random_problem(0, 90)[0]
    reply = fit("agglomerative", points(*X.T), {"n_clusters": 3}, explain={"topic": "linkage"})
    for linkage, tile in zip(LINKAGES, blocks_of(reply, "strip")[0]["items"], strict=True):
        theirs = AgglomerativeClustering(3, linkage=linkage).fit(X).labels_
        assert adjusted_rand_score(theirs, np.argmax(tile["marks"][0]["shares"], axis=1)) == 1
        assert tile["action"] == {"params": {"linkage": linkage}}

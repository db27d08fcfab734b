"""A person's model is found, set, asked and drawn. scikit-learn's own answers are the oracle."""

import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.ensemble import AdaBoostClassifier, IsolationForest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from boundarylab.algorithms.run import Clock
from boundarylab.boundaries import marks
from boundarylab.boundaries.view import View
from boundarylab.catalog.params import controls
from boundarylab.catalog.problem import Points
from boundarylab.evaluation.scoreboard import score_row
from boundarylab.limits import RefusalError
from boundarylab.own import pixels
from tests.helpers import blocks_of, marks_of, points, raster_colors, sample, xy_of

MODELS = '''
    import time
    import numpy as np
    from sklearn.cluster import DBSCAN
    from sklearn.ensemble import AdaBoostClassifier, IsolationForest
    from sklearn.linear_model import LogisticRegression, Ridge
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    class Cut:
        """Right of a line, the highest label."""

        def __init__(self, at=0.0, steps=3, flip=False, most=9**99, depth: int | None = None, max_depth=None, C=1):
            self.at, self.flip = at, flip

        def fit(self, X, y):
            self.labels = np.unique(y)[::-1 if self.flip else 1]
            X[:] = y[:] = 0

        def predict(self, X):
            return np.where(X[:, 0] > self.at, self.labels[-1], self.labels[0])

    class Signs:
        def fit(self, X, y):
            assert set(y) == {-1, 1}

        def predict(self, X):
            return np.sign(X[:, 1])

        def decision_function(self, X):
            return X[:, 1]

    class Chance:
        def fit(self, X, y):
            self.at = np.random.normal()
            self.unpicklable = (n for n in y)
            end = time.process_time() + 0.03
            while time.process_time() < end:
                pass

        def predict(self, X):
            return X[:, 0] > self.at

    class Stump:
        def fit(self, X, y, weights): ...
        def predict(self, X): ...

    class _Hidden(Cut): ...

    logistic = make_pipeline(StandardScaler(), LogisticRegression(C=2.0))
    other = make_pipeline(StandardScaler(), Ridge())
    boost = AdaBoostClassifier(n_estimators=6)
    dense = DBSCAN(eps=0.4)
    odd = IsolationForest(n_estimators=5)

    if __name__ == "__main__":
        raise SystemExit
'''
DATA = sample(n=80)
X, Y = xy_of(DATA), np.array(DATA["label"])


@pytest.fixture(scope="module")
def mine(file_of):
    return file_of(MODELS)


def test_a_file_offers_its_classes_and_instances_for_the_tasks_that_they_do(mine):
    own = {entry.id: list(entry.variants) for entry in mine.models.offer.entries.values() if entry.own}
    assert own == {
        "Cut": ["classification", "regression"],
        "Signs": ["classification"],
        "Chance": ["classification", "regression"],
        "Pipeline": ["classification"],
        "Pipeline_other": ["regression"],
        "AdaBoostClassifier": ["classification"],
        "DBSCAN": ["clustering"],
        "IsolationForest": ["anomaly"],
    }
    assert mine.models.offer.entries["Cut"].blurb == "Right of a line, the highest label."


def test_numbers_and_switches_become_controls_that_reach_the_constructor(mine):
    declared = controls(mine.models.offer.entries["Cut"].variants["classification"].params)
    kinds = {c["name"]: (c["start"], c.get("slider", {}).get("whole")) for c in declared}
    assert kinds == {
        "at": (0, False),
        "steps": (3, True),
        "flip": (False, None),
        "depth": (None, True),
        "max_depth": (None, True),
        "C": (1, False),
    }
    reply = mine.fit("Cut", DATA, params={"at": 0.5, "flip": True})
    assert reply["predictions"] == np.where(X[:, 0] > 0.5, *reply["classes"]).tolist()
    with pytest.raises(RefusalError, match="whole number"):
        mine.fit("Cut", DATA, params={"steps": 0.5})


@pytest.mark.filterwarnings("ignore:'C' was deprecated")  # From scikit-learn 1.10 on. Before, it has no other name.
def test_a_pipeline_answers_shades_and_explains_as_it_does_in_python(mine):
    peer = make_pipeline(StandardScaler(), LogisticRegression(C=0.01)).fit(X, Y)
    reply = mine.fit("Pipeline", DATA, params={"logisticregression__C": 0.01}, probe=[1, 0])
    assert reply["predictions"] == peer.predict(X).tolist()
    assert f"{100 * peer.predict_proba([[1, 0]])[0, 1]:.1f}% for {peer.classes_[1]}" in reply["probe"]["lines"][1]
    view = View(**{axis: tuple(ends) for axis, ends in reply["boundary"]["view"].items()}, resolution=64)
    sure = peer.predict_proba(view.pixels()).reshape(64, 64, 2)
    (raster,) = marks_of(reply, "raster")
    assert (raster_colors(raster) == sure.argmax(axis=2)).all()
    assert raster["runs"] != marks.raster(sure.argmax(axis=2), 0.7)["runs"]


def test_staged_predict_gives_a_timeline(mine):
    stages = list(AdaBoostClassifier(n_estimators=6, random_state=0).fit(X, Y).staged_predict(X))
    reply = mine.fit("AdaBoostClassifier", DATA, at_step=1, explain={"topic": "scores"})
    assert [step["error"] for step in reply["steps"]] == [np.mean(stage != Y) for stage in stages]
    assert reply["predictions"] == stages[1].tolist() != stages[-1].tolist()


def test_it_may_regress_cluster_or_find_outliers(mine):
    curve = make_pipeline(StandardScaler(), Ridge()).fit(X[:, :1], X[:, 1]).predict(X[:, :1])
    assert mine.fit("Pipeline_other", DATA, probe=[0, 0])["predictions"] == pytest.approx(curve)
    clustered = mine.fit("DBSCAN", DATA, probe=[9, 9])
    assert clustered["predictions"] == DBSCAN(eps=0.4).fit_predict(X).tolist()
    assert (marks_of(clustered, "raster"), clustered["probe"]["answer"]) == ([], "no answer")
    outlying = IsolationForest(n_estimators=5, random_state=3).fit_predict(X) < 0
    assert mine.fit("IsolationForest", DATA, seed=3)["predictions"] == np.where(outlying, "outlier", "inlier").tolist()


def test_classes_named_by_numbers_are_given_as_those_numbers(mine):
    data = points([0, 1, 2, 3], [-1, 2, -3, 4], [-1, 1, -1, 1])
    reply = mine.fit("Signs", data, explain={"topic": "scores", "threshold": 3})
    assert reply["predictions"] == ["-1", "-1", "-1", "1"]


def test_a_fit_outlives_its_worker_and_the_seed_decides_its_chances(mine):
    entry = mine.models.offer.entries["Chance"]
    problem = Points.of(X, list(Y)).problem("classification")
    fitted = entry.spec().fit(problem, Clock())
    with fitted.remote.workers.one(Clock()) as worker:
        worker.stop()
    assert (fitted.predict(X, 0) == fitted.training_predictions(0, Clock())).all()
    assert mine.fit("Chance", DATA, seed=1)["predictions"] != mine.fit("Chance", DATA)["predictions"]


def test_the_scoreboard_counts_the_time_in_the_worker(mine):
    row = score_row(mine.models.offer.entries["Chance"].spec(), Points.of(X, list(Y)), 0, Clock())
    assert row["fit_seconds"] >= 0.03
    assert len(row["folds"]) == 5


def test_it_may_vote_and_shows_its_code(mine):
    members = [{"model": "Cut"}, {"model": "Cut"}, {"model": "tree"}]
    assert mine.fit("vote", DATA, params={"members": members})["predictions"] == mine.fit("Cut", DATA)["predictions"]
    (code,) = blocks_of(mine.fit("Cut", DATA, explain={"topic": "code"}), "code")
    assert mine.place_of("class Cut") == f"\n{code['file']}, line {code['first_line']}\nclass Cut:"
    assert len(code["lines"]) == 12


def test_a_slow_model_is_asked_only_along_its_borders_and_gives_the_same_picture():
    asked = []

    def ring(places):
        asked.append(len(places))
        return (np.abs(np.hypot(*places.T) - 2) < 0.7).astype(int)

    view = View((-4, 4), (-3, 3), 250)
    thrifty = pixels.answers_on(view, ring, quick_seconds=0)
    assert sum(asked) < 250**2 / 3
    assert (thrifty == ring(view.pixels()).reshape(250, 250)).all()

"""Whatever a person's code does, its panel says so with the line, and nothing else is touched."""

import sys

import psutil
import pytest

from boundarylab.algorithms.run import Clock
from boundarylab.limits import InterruptionError, ModelError
from boundarylab.own import workers
from tests.helpers import points
from tests.servers import wait_until

MODELS = """
    import ctypes, os, sys
    import numpy as np

    class Faulty:
        def __init__(self, fault=0):
            self.fault = fault

        def fit(self, X, y):
            print("what is printed breaks nothing")
            if self.fault == 1: np.linalg.inv(X)
            if self.fault == 2: sys.exit(0)
            if self.fault == 3: os._exit(7)
            if self.fault == 4: ctypes.string_at(0)
            if self.fault == 5: input()
            if self.fault == 6: sum(range(10**15))

        def predict(self, X):
            while self.fault == 7: pass
            return {8: X, 9: np.full(len(X), -1), 10: None, 11: X[:, 0] * np.nan}.get(self.fault, X[:, 0] > 0)

    class Needy(Faulty):
        def __init__(self, k, rate, fault=0): pass
"""
CONSTANT = """
    import helper

    class Same:
        def fit(self, X, y): pass
        def predict(self, X): return [helper.ANSWER] * len(X)
"""
DATA = points(range(20), range(20), "AB" * 10)


@pytest.fixture(scope="module")
def mine(file_of):
    return file_of(MODELS)


def cause_of(mine, fault, model="Faulty", **fields):
    with pytest.raises(ModelError) as refusal:
        mine.fit(model, DATA, params={"fault": fault} if fault else None, **fields)
    return refusal.value.cause


@pytest.mark.parametrize(
    ("fault", "told", "line"),
    [
        (1, "LinAlgError: Last 2 dimensions", "== 1:"),
        (2, "SystemExit", "== 2:"),
        (3, "exit code 7", None),
        pytest.param(4, "It crashed", "== 4:", marks=pytest.mark.skipif(sys.platform == "win32", reason="OSError")),
        (5, "EOFError", "== 5:"),
        (8, "predict gave the shape (20, 2) for 20 rows", "def predict"),
        (9, "unknown label -1. It was fitted to 0 for A, 1 for B. For ±1, name the classes -1 and 1.", "def predict"),
        (10, "Is a return missing?", "def predict"),
        (11, "unknown label nan", "def predict"),
    ],
)
def test_a_fault_is_told_with_its_line(mine, fault, told, line):
    cause = cause_of(mine, fault)
    assert told in cause
    assert line is None or cause.endswith(mine.place_of(line))


def test_a_class_that_cannot_be_made_says_what_it_needs(mine):
    told = "__init__ needs a default for k and rate. Or make an instance: model = Needy(k=…, rate=…)"
    assert cause_of(mine, 0, "Needy") == told + mine.place_of("k, rate")


@pytest.mark.parametrize("fault", [6, 7])
def test_code_that_never_returns_is_stopped_while_its_twin_answers(mine, monkeypatch, fault):
    monkeypatch.setattr(workers, "FIT_SECONDS", 1.0)
    twins = []

    def meanwhile():
        if not twins:
            twins.append(mine.fit("Faulty", DATA, seed=fault))

    cause = cause_of(mine, fault, clock=Clock(1, meanwhile))
    assert cause.startswith("It had not returned")
    assert cause.endswith(mine.place_of(f"== {fault}:"))
    assert len(twins[0]["predictions"]) == 20


def test_a_worker_that_nobody_waits_for_is_ended(mine):
    def leave():
        raise InterruptionError

    pool = mine.models.offer.entries["Faulty"].variants["classification"].fit.workers
    with pool.one(Clock()) as worker:
        assert psutil.pid_exists(worker.process.pid)
    with pytest.raises(InterruptionError):
        mine.fit("Faulty", DATA, Clock(checkpoint=leave), params={"fault": 6}, seed=1)
    wait_until(lambda: worker.process.poll() is not None)


def test_each_save_is_run_and_no_earlier_fit_is_taken_for_it(file_of):
    mine = file_of(CONSTANT)
    helper = mine.path.with_name("helper.py")
    assert mine.models.offer.trouble == "ModuleNotFoundError: No module named 'helper'" + mine.place_of("import")

    def save(path, text):
        before = mine.models.offer
        path.write_text(text)
        wait_until(lambda: mine.models.offer is not before)

    def answers():
        alone = mine.fit("Same", DATA)["predictions"]
        assert mine.fit("vote", DATA, params={"members": [{"model": "Same"}]})["predictions"] == alone
        return set(alone)

    save(helper, "ANSWER = 0")
    assert answers() == {"A"}
    save(helper, "ANSWER = 1")
    assert answers() == {"B"}
    save(mine.path, "\nclass Same(:")
    assert cause_of(mine, 0, "Same").endswith("mïne.py, line 2\nclass Same(:")
    save(mine.path, mine.text.replace("helper.ANSWER", "0"))
    assert answers() == {"A"}
    save(mine.path, "import boundarylab\nboundarylab.show()")
    assert "__main__" in mine.models.offer.trouble
    save(mine.path, "")
    assert "defines no class" in mine.models.offer.trouble
    assert "Same" not in mine.models.offer.entries

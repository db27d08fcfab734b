"""Valid requests at the edges of what is allowed, which a schema fuzzer seldom builds."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.params import controls
from boundarylab.evaluation.scores_tab import topics_of

number = st.sampled_from([0, 1, -1, 2, 0.5, 1e30, -1e30, 1e-300, 5e-324, 1.7e9, 1.7e9 + 1]) | st.floats(-5, 5)
span = st.lists(number, min_size=2, max_size=2, unique=True).map(sorted)
rows = st.lists(st.tuples(number, number, st.sampled_from("abc"), st.integers(0, 5)), min_size=1, max_size=10)


def values_of(control):
    ends = [control["slider"][end] for end in ("low", "high")] if "slider" in control else []
    switch = [True, False] if isinstance(control["default"], bool) else []
    return st.sampled_from([control["start"], *ends, *switch, *(o["value"] for o in control.get("options", []))])


@pytest.mark.parametrize(("model", "task"), [(entry.id, task) for entry in CATALOG.values() for task in entry.variants])
@settings(max_examples=30)
@given(data=st.data(), rows=rows)
def test_every_valid_request_is_answered_or_refused(client, model, task, data, rows):
    variant = CATALOG[model].variants[task]
    x, y, label, rolls = zip(*rows, strict=True)
    optional = {
        "params": st.fixed_dictionaries({}, optional={c["name"]: values_of(c) for c in controls(variant.params)}),
        "view": st.fixed_dictionaries({"x": span, "y": span, "resolution": st.sampled_from([2, 16])}),
        "at_step": st.integers(0, 4),
        "motion": st.just(True),
        "probe": st.tuples(number, number),
        "explain": st.fixed_dictionaries({"topic": st.sampled_from(list(topics_of(variant)))}),
    }
    body = {"points": {"x": x, "y": y, "label": label, "test": [roll == 5 for roll in rolls]}, "task": task}
    fields = data.draw(st.fixed_dictionaries({}, optional=optional))
    reply = client.post(f"/api/fit/{model}", json=body | fields)
    if reply.status_code == 422:
        refusal = reply.json()
        if refusal["field"] == "params.max_samples":
            assert fields["params"]["bootstrap"] is False
            return
        # The only other faults that these requests can have: no point to learn from, or fewer than a setting asks for.
        too_few = refusal["field"].startswith("params.") and "distinct point" in refusal["cause"]
        assert too_few if set(rolls) != {5} else refusal["field"] == "points.test", refusal
        return
    assert reply.status_code == 200
    if task != "clustering" or "at_step" not in fields:
        answers = reply.json()["predictions"]
        unanswered = getattr(variant.fit, "transductive", False)
        assert all(
            answer is not None or (unanswered and roll == 5) for answer, roll in zip(answers, rolls, strict=True)
        )

"""Connections that move from a busy worker to an idle one."""

from collections import Counter
from types import SimpleNamespace

import pytest
from starlette.testclient import TestClient

from boundarylab.api.app import create_app


@pytest.mark.parametrize(("workers", "in_hand", "closes"), [(2, 30, True), (2, 1, False), (1, 30, False)])
def test_only_a_worker_with_a_queue_and_a_fellow_closes_its_connections(workers, in_hand, closes):
    app = create_app(workers=workers)
    app.state.scheduler = SimpleNamespace(in_hand=Counter(range(in_hand)))
    reply = TestClient(app, "http://localhost").post("/api/wall", json={})
    assert (reply.status_code, reply.headers.get("Connection") == "close") == (422, closes)

"""Connections that move from a busy worker to an idle one."""

import asyncio
from collections import Counter
from types import SimpleNamespace

import httpx
import pytest

from boundarylab.api.app import create_app


@pytest.mark.parametrize(("workers", "in_hand", "closes"), [(2, 30, True), (2, 1, False), (1, 30, False)])
def test_only_a_worker_with_a_queue_and_a_fellow_closes_its_connections(workers, in_hand, closes):
    app = create_app(workers=workers)
    app.state.scheduler = SimpleNamespace(in_hand=Counter(range(in_hand)))

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.post("http://localhost/api/wall", json={})

    reply = asyncio.run(ask())
    assert (reply.status_code, reply.headers.get("Connection") == "close") == (422, closes)

import pytest
from hypothesis import HealthCheck, settings

from tests.servers import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server():
    """One real server for the whole run."""
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    return server.client

import gc

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from tests.servers import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    walk = parser.getgroup("the random walk through the page")
    walk.addoption("--walk-steps", type=int, default=20, help="How many actions a walk has.")
    walk.addoption("--walk-seeds", type=int, nargs="+", default=[0], help="One walk for each of these.")
    walk.addoption("--walk-data", action="append", default=[], help="A set of the Data menu, or a CSV file's path.")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    gc.disable()  # Importing makes many lasting objects and little garbage.
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()
        # Other tests have the other cores, so the threads of BLAS and OpenMP would only spin while they wait for one.
        threadpool_limits(1)


@pytest.fixture(scope="session")
def server():
    """One real server for the whole run."""
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    return server.client

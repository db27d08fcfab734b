from collections import Counter

import pytest

from boundarylab.data.generators import GENERATORS


@pytest.mark.parametrize("name", GENERATORS)
def test_a_set_follows_its_seed_and_keeps_its_points_as_it_grows(client, name):
    def made(**wanted):
        return client.post(f"/api/samples/{name}", json=wanted).json()["points"]

    small = made(size=40, seed=5)
    assert small == made(size=40, seed=5)
    assert small["y"] != made(size=40, seed=6)["y"]
    assert small["y"] != made(size=40, seed=5, noise=0.9)["y"]
    assert small["y"] == made(size=90, seed=5)["y"][:40]


def test_a_split_takes_its_share_of_every_class_and_leaves_each_a_training_point(client):
    label = ["a"] * 40 + ["b"] * 8 + ["c"]
    test = client.post("/api/split", json={"label": label, "test_share": 0.75}).json()["test"]
    assert Counter(name for name, held in zip(label, test, strict=True) if held) == {"a": 30, "b": 6}
    assert test != client.post("/api/split", json={"label": label, "test_share": 0.75, "seed": 1}).json()["test"]


def test_an_unknown_set_is_refused_with_the_known_ones(client):
    assert "moons, blobs" in client.post("/api/samples/pears", json={}).json()["detail"]

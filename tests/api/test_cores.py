"""How many cores the server takes itself to have, and what it does with them."""

import json
import math
import os

import psutil
import pytest
from typer.testing import CliRunner

from boundarylab import cli
from boundarylab.algorithms.run import Clock
from boundarylab.api import assistant as assistance
from boundarylab.api import cores
from boundarylab.api.panels import panel_reply
from boundarylab.api.schemas import WallRequest
from tests.helpers import sample
from tests.servers import wait_until


@pytest.mark.parametrize(
    ("groups", "files", "quota"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 1.5),
        ("0::/", {"cpu.max": "max 100000"}, math.inf),
        ("0::/a/b", {"a/cpu.max": "200000 100000", "a/b/cpu.max": "max 100000"}, 2),
        (
            "3:memory:/x\n2:cpu,cpuacct:/docker/x",
            {"cpu,cpuacct/cpu.cfs_quota_us": "50000", "cpu,cpuacct/cpu.cfs_period_us": "100000"},
            0.5,
        ),
        ("1:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, math.inf),
    ],
)
def test_a_containers_quota_is_read(tmp_path, groups, files, quota):
    for name, text in {"proc/self/cgroup": groups, **{f"sys/fs/cgroup/{name}": files[name] for name in files}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert cores.quota(tmp_path) == quota


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux has these limits")
@pytest.mark.parametrize(("quota", "usable"), [(math.inf, 3), (1.5, 2), (0.1, 1)])
def test_the_tighter_of_affinity_and_quota_counts(monkeypatch, quota, usable):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 5, 6})
    monkeypatch.setattr(cores, "quota", lambda: quota)
    assert cores.usable_cores() == usable


@pytest.mark.parametrize(
    ("arguments", "workers", "hosts"),
    [
        ("", 1, ["127.0.0.1"]),
        ("--host 0.0.0.0", 3, ["*"]),
        ("--host 0.0.0.0 --workers 2 --allow-host lab.example", 2, ["0.0.0.0", "lab.example"]),
        ("--root-path /lab", 3, ["127.0.0.1"]),
        ("--allow-host a.example --allow-host b.example", 3, ["127.0.0.1", "a.example", "b.example"]),
    ],
)
def test_serving_others_uses_every_core(monkeypatch, arguments, workers, hosts):
    started = {}
    monkeypatch.setattr(cli, "usable_cores", lambda: 3)
    monkeypatch.setattr(cli, "_require_free", lambda *_: None)
    monkeypatch.setattr(cli.uvicorn, "run", lambda _, **options: started.update(options))
    monkeypatch.setenv("BOUNDARYLAB_APP", "")
    assert CliRunner().invoke(cli.app, ["--no-browser", *arguments.split()]).exit_code == 0
    assert (started["workers"], json.loads(os.environ["BOUNDARYLAB_APP"])["allowed_hosts"]) == (workers, hosts)


def test_the_assistant_answers_as_the_server_does_or_not_at_all(server):
    def wall(seed):
        return json.dumps({"points": sample(seed=seed), "panels": [{"model": "tree"}, {"model": "oak"}]}).encode()

    def own(seed):
        return panel_reply(WallRequest.model_validate_json(wall(seed)), 0, Clock())

    helper = assistance.Assistant()
    try:
        assert wait_until(lambda: helper.reply(wall(0), 0, object())) == own(0)
        assert helper.reply(wall(0), 1, "refused") is None
        process = psutil.Process(helper._process.pid)
        process.suspend()
        assert helper.reply(wall(1), 0, "late") is None
        process.resume()
        # The late answer is not taken for the next one.
        assert wait_until(lambda: helper.reply(wall(2), 0, object())) == own(2)
    finally:
        helper.stop()
    assert helper.reply(wall(0), 0, "dead") is None

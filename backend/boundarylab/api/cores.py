"""How many cores this process really has, which in a container is often fewer than the machine has."""

import math
import os
import sys
from contextlib import suppress
from pathlib import Path


def usable_cores() -> int:
    if sys.platform != "linux":
        return os.cpu_count() or 1
    return math.ceil(min(len(os.sched_getaffinity(0)), quota()))


def quota(root: Path = Path("/")) -> float:
    """The tightest limit, in cores, of this process's control group and those above it."""
    limits = [math.inf]
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            group = Path(path.lstrip("/"))
            limits += [_limit(root / "sys/fs/cgroup" / controllers / folder) for folder in (group, *group.parents)]
    return min(limits)


def _limit(folder: Path) -> float:
    """Version 2 writes "200000 100000" or "max 100000" in one file. Version 1 has two, and writes -1 for no limit."""
    files = [folder / name for name in ("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    words = [word for file in files if file.exists() for word in file.read_text().split()]
    return int(words[0]) / int(words[1]) if words and words[0].isdigit() else math.inf

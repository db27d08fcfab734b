"""Version 0.1.0, installed apart, for the benchmarks that are taken beside it."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import platformdirs

from tests.servers import Server

COMMIT = "a774710"
_ROOT = Path(__file__).parents[2]


@cache
def _python():
    """The first run unpacks it from this repository's history into the user's cache folder, with its own pins."""
    folder = Path(platformdirs.user_cache_dir("boundarylab")) / f"release-{COMMIT}"
    python = folder / ".venv/bin/python"
    if not (folder / "installed").exists():
        folder.mkdir(parents=True, exist_ok=True)
        files = subprocess.run(["git", "archive", COMMIT], cwd=_ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "x"], cwd=folder, input=files, check=True)
        subprocess.run([sys.executable, "-m", "venv", ".venv"], cwd=folder, check=True)
        install = [python, "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt", "."]
        subprocess.run(install, cwd=folder, env=_environment(), check=True)
        (folder / "installed").touch()
    return python


def _environment():
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def release_server(*arguments):
    return Server(*arguments, python=_python(), env=_environment())

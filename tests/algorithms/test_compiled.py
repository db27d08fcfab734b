"""Whatever is wrong with the cache of kernels, they run. Each call of `compiled` stands for a start of the server."""

from contextlib import contextmanager

import numba
import psutil
import pytest
from numba.core import caching

from boundarylab.algorithms.compiled import compiled


def double(x):
    return 2 * x


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


@contextmanager
def full_disk():
    process = psutil.Process()
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (10, before[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


def truncate(folder, pattern, share):
    (file,) = folder.rglob(pattern)
    content = file.read_bytes()
    file.write_bytes(content[: int(share * len(content))])


@pytest.mark.parametrize("share", [0, 0.5])
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_truncated_file_is_written_anew(folder, pattern, share):
    compiled(double)(1)
    truncate(folder, pattern, share)
    assert compiled(double)(2) == 4
    kernel = compiled(double)
    assert kernel(3) == 6
    assert kernel.stats.cache_hits.total() == 1


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit the files of a running process")
def test_kernels_run_on_a_full_disk(folder):
    with full_disk():
        assert compiled(double)(2) == 4
    assert list(folder.rglob("*.nb?")) == []

    compiled(double)(1)
    truncate(folder, "*.nbi", 0.5)
    with full_disk():
        assert compiled(double)(2) == 4


def test_kernels_run_where_no_cache_can_be_written(folder, monkeypatch):
    """Root can write anywhere, so the test makes Numba's own check of each folder fail."""

    def read_only(self):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", read_only)
    assert compiled(double)(2) == 4
    assert list(folder.iterdir()) == []

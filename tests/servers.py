"""A real `boundarylab` process on a free port of this machine."""

import socket
import subprocess
import sys
import time
from contextlib import suppress

import httpx
import psutil


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=300):
    """Wait for something that must happen. The limit only keeps a failure from hanging; it is no speed test."""
    limit = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.02)
    return result


def end(process):
    """Kill a process of ours, and all that it started."""
    if process.poll() is None:
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
    process.wait()


def processor_percent(server):
    return psutil.Process(server.process.pid).cpu_percent(0.3)


class Server:
    def __init__(self, *arguments, python=sys.executable, **popen):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [python, "-m", "boundarylab", "--no-browser", "--port", str(self.port), *arguments]
        self._popen = popen

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL, **self._popen)
        self.client = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        try:
            wait_until(self._ready)
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self):
        self.client.close()
        end(self.process)

    def _ready(self):
        assert self.process.poll() is None, "the server stopped"
        with suppress(httpx.TransportError):
            return self.client.get("/api/health").json()["ready"]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

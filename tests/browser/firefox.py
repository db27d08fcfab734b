"""An ordinary Firefox, driven through WebDriver BiDi. Playwright can drive only its own build."""

import json
import subprocess
from contextlib import contextmanager, suppress

from websockets.sync.client import connect

from tests.servers import end, free_port, wait_until


@contextmanager
def launch(executable, profile):
    # With no name resolved, it asks no other host for anything.
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    port = free_port()
    command = [executable, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", str(port)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def connected():
        assert process.poll() is None, "Firefox stopped"
        with suppress(ConnectionError):
            return connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=120, ping_interval=None)

    try:
        with wait_until(connected) as socket:
            yield Firefox(socket)
    finally:
        end(process)


class Firefox:
    def __init__(self, socket):
        self.errors = []
        self._socket = socket
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(timeout=180)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url, viewport):
        self._send("browsingContext.setViewport", context=self._tab, viewport=viewport)
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        source = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        answer = self._send("script.evaluate", expression=source, target={"context": self._tab}, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def until(self, expression):
        return wait_until(lambda: self.evaluate(expression), 120)

    def click(self, selector):
        """With the mouse, in the middle."""
        box = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")
        middle = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
        moves = [{"type": "pointerMove", **middle}, *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))]
        self._act({"type": "pointer", "id": "mouse", "actions": moves})

    def press(self, key):
        strokes = [{"type": f"key{way}", "value": key} for way in ("Down", "Up")]
        self._act({"type": "key", "id": "keyboard", "actions": strokes})

    def _act(self, source):
        self._send("input.performActions", context=self._tab, actions=[source])

"""Drives a headless Chromium through its DevTools protocol, over a pair of pipes."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

from tests.commands import read_until

CHROMIUM = shutil.which("chromium")
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
)


class Tab:
    def __init__(self, process):
        self.events = []
        self._process, self._numbers, self._rest, self._session = process, count(1), b"", {}
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        self.call("Network.enable")

    def call(self, method, **params):
        request = {"id": next(self._numbers), "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()
        while (message := self._receive()).get("id") != request["id"]:
            self.events.append(message)
        return message.get("result", message)

    def _receive(self):
        if b"\0" not in self._rest:
            self._rest += read_until(self._process.stdout.fileno(), b"\0")
        message, _, self._rest = self._rest.partition(b"\0")
        return json.loads(message)

    def evaluate(self, script):
        """Return a script's value, or None if it fails, as it may while a page is loading."""
        answer = self.call(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        return answer.get("result", {}).get("value")

    def resize(self, width, height):
        size = {"width": width, "height": height, "mobile": width < height}
        self.call("Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=1)

    def list_requests(self):
        sent = (one for one in self.events if one.get("method") == "Network.requestWillBeSent")
        return [one["params"]["request"]["url"] for one in sent]


@contextmanager
def open_tab(profile):
    flags = [*_FLAGS.split(), f"--user-data-dir={profile}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    # Chromium reads commands from descriptor 3, and answers on 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", CHROMIUM, *flags]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, start_new_session=True) as process:
        try:
            yield Tab(process)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

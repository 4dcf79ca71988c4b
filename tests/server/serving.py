"""Runs `nmtkit serve` on a free port for the tests."""

import json
import os
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

from tests.commands import PATIENCE, read_until, start

KEY = "sesame"


class Server:
    def __init__(self, process, key):
        self.process, self.key = process, key
        self.url = read_until(process.stderr.fileno(), b"\n").decode().split()[-1]
        self.address = self.url.removeprefix("http://")

    def ask(self, path, fields=None, headers=None, body=None):
        """Return the status and the JSON of an answer. With fields or a body, it is a POST."""
        if fields is not None:
            body = json.dumps({"api_key": self.key, **fields})
        connection = HTTPConnection(self.address, timeout=PATIENCE)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            return response.status, json.loads(response.read())
        finally:
            connection.close()

    def translate(self, q, source="en", target="fr", **more):
        status, answer = self.ask(
            "/translate", {"q": q, "source": source, "target": target, **more}
        )
        assert status == 200, answer
        return answer["translatedText"]

    def list_workers(self):
        tasks = Path(f"/proc/{self.process.pid}/task")
        return [int(pid) for path in tasks.glob("*/children") for pid in path.read_text().split()]

    def wait_for_log(self, words):
        return read_until(self.process.stderr.fileno(), words.encode()).decode()

    def stop(self):
        """Stop the server, and return the rest of its log."""
        self.process.terminate()
        log = self.process.stderr.read().decode()
        assert self.process.wait(PATIENCE) == 0 and "Traceback" not in log and "bug" not in log, log
        return log


@contextmanager
def serving(*options, key=KEY, **settings):
    with start(
        "serve --port 0", *options, env=os.environ | {"NMTKIT_API_KEY": key}, **settings
    ) as process:
        try:
            yield Server(process, key)
        finally:
            process.kill()

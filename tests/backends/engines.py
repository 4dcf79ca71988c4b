"""Outside translators for the tests: a line filter, and a chat server on a free local port."""

import json
import shlex
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from nmtkit import Translator
from nmtkit.backends.engines.settings import EngineSettings
from nmtkit.backends.loading import open_engine

# Both turn the vowels of English words round, which leaves names such as X1 alone.
FILTER = "sed y/aeiou/eioua/"
_VOWELS = str.maketrans("aeiou", "eioua")


def turn(text):
    return text.translate(_VOWELS)


def write_filter(body, name="filter.py"):
    """Write a filter in Python, which has its input as `lines`, and return its command."""
    Path(name).write_text(f"import os, sys, time\nlines = sys.stdin.read().splitlines()\n{body}\n")
    return shlex.join([sys.executable, "-SE", name])


def open_translator(engine, timeout=None, **options):
    return Translator(open_engine(EngineSettings(engine, timeout=timeout), ("en", "fr")), **options)


def completion(content, finish_reason="stop", **more):
    choice = {"message": {"content": content, **more}, "finish_reason": finish_reason}
    return 200, {}, json.dumps({"choices": [choice]})


class _ChatHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(
            {**body, "path": self.path, "key": self.headers["Authorization"]}
        )
        answer = self.server.answer(body["messages"][-1]["content"])
        status, headers, content = completion(answer) if isinstance(answer, str) else answer
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content.encode())

    def log_message(self, *_):
        pass


@contextmanager
def open_chat_server(answer=turn):
    """`answer` takes the last message, and gives a text, or a status, headers and a body."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _ChatHandler) as server:
        server.answer, server.requests = answer, []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def script(*answers):
    """Return an `answer` that gives these in turn, and then the last one for ever."""
    left = list(answers)
    return lambda text: left.pop(0) if len(left) > 1 else left[0]

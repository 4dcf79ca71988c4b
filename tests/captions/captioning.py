"""Runs `nmtkit captions` for the tests, and reads its cues and its events."""

import html
import json
import os
import re
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import pairwise

from nmtkit.captions.timing import TimedCue
from nmtkit.formats.document import ReadOptions
from nmtkit.formats.subtitles import read_vtt
from nmtkit.io.reader import BytesSource
from tests.commands import PATIENCE, read_until, start


def parse_cues(text):
    """Return the cues that nmtkit's reader finds, which refuses any block that is damaged."""
    cues = read_vtt(BytesSource("talk.vtt", text.encode()), ReadOptions())._cues
    assert all(cue.shown < cue.hidden for cue in cues)
    assert all(first.hidden <= second.shown for first, second in pairwise(cues))
    return [
        TimedCue(cue.shown, cue.hidden, tuple(html.unescape(text[cue.start : cue.end]).split("\n")))
        for cue in cues
    ]


def list_lines(cues):
    return [line for cue in cues for line in cue.lines]


def find_port(log):
    return int(re.search(r"the captions are at http://127\.0\.0\.1:(\d+)/", log)[1])


class Talk:
    def __init__(self, process):
        self.process = process
        self.port = find_port(read_until(process.stderr.fileno(), b"\n").decode())
        self.url = f"http://127.0.0.1:{self.port}/"

    def say(self, text):
        self.process.stdin.write(text.encode())

    @contextmanager
    def get(self, path, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", path, headers=headers or {})
            yield connection.getresponse()


def read_screens(response):
    """Yield the lines of each event, until the stream ends."""
    for line in filter(bytes.strip, response):
        yield [one["text"] for one in json.loads(line.removeprefix(b"data: "))["lines"]]


@contextmanager
def talking(*options, port=0, key=""):
    environment = os.environ | {"NMTKIT_API_KEY": key}
    with start(f"captions --port {port}", *options, env=environment) as process:
        try:
            yield Talk(process)
        finally:
            process.kill()

"""Runs nmtkit's commands for the tests."""

import contextlib
import multiprocessing
import os
import select
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
DEMO = ROOT / "data" / "demo"
PROGRAM = [sys.executable, "-m", "nmtkit"]
SEED = int(os.environ.get("TEST_SEED", "1"))  # of the models that the fixtures train or draw
PATIENCE = 120  # seconds; only a hang takes this long

# Each command still gets a process of its own, but what it loads is loaded once for all of them.
SERVER = multiprocessing.get_context("forkserver")
SERVER.set_forkserver_preload(["tests.preload"])
_FOLDER = threading.RLock()  # `forked` changes the folder of all threads for a moment


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.split("\n")[:-1]


def forked(function, *arguments, daemon=False):
    process = SERVER.Process(target=function, args=arguments, daemon=daemon)
    with _FOLDER, contextlib.chdir(ROOT):  # the server looks for `tests.preload` where it starts
        process.start()
    return process


def _child(arguments, streams, folder, environment, before):
    from nmtkit.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, flags in enumerate((os.O_RDONLY, os.O_WRONLY, os.O_WRONLY)):
        os.dup2(os.open(streams / str(number), flags | os.O_CREAT), number)
    sys.stdin, sys.argv = os.fdopen(0), ["nmtkit", *arguments]
    if before:
        before()
    main()


def _arguments(command):
    """Strings are split as a shell would. Paths stay whole."""
    return [w for c in command for w in (shlex.split(c) if isinstance(c, str) else [str(c)])]


def run(*command, stdin="", status=0, env=None, before=None):
    """Run one command, and check its exit status unless that is None."""
    with tempfile.TemporaryDirectory() as name:
        streams = Path(name)
        (streams / "0").write_bytes(stdin.encode() if isinstance(stdin, str) else stdin)
        with _FOLDER:
            setting = _arguments(command), streams, Path.cwd(), os.environ | (env or {}), before
            process = forked(_child, *setting)
        process.join(PATIENCE)
        process.kill()
        result = Result(process.exitcode, *((streams / n).read_bytes().decode() for n in "12"))
    assert "Traceback" not in result.err and "is a bug" not in result.err, result.err
    assert status in (None, result.status), result
    return result


def pipe(text, *commands):
    for command in commands:
        text = run(*([command] if isinstance(command, str) else command), stdin=text).out
    return text


def refusal(*command, **options):
    """The one message of a command that must reject its input."""
    lines = run(*command, status=1, **options).err.splitlines()
    errors = [line for line in lines if line.startswith("nmtkit: error: ")]
    assert len(errors) == 1, lines
    return errors[0]


def start(*command, **options):
    """A real process with pipes, for tests of signals and timing."""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*PROGRAM, *_arguments(command)], bufsize=0, **streams | options)


def read_until(descriptor, ending):
    data = b""
    while ending not in data:
        assert select.select([descriptor], [], [], PATIENCE)[0], f"stuck after {data!r}"
        chunk = os.read(descriptor, 65536)
        assert chunk, f"ended after {data!r}"
        data += chunk
    return data


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def write(name, content):
    path = Path(name)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def demo(name, count=None):
    return "".join((DEMO / name).read_text("utf-8").splitlines(keepends=True)[:count])

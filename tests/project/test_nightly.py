import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.commands import PATIENCE, refusal, run, start, wait_for, write
from tests.project import resident
from tests.project.making import CORPUS, FOLDER, QUICK, history, product, table


def night():
    command = [Path(FOLDER, "nightly").absolute(), resident.assignment(), *QUICK]
    return subprocess.run(command, env={}, capture_output=True, text=True, timeout=PATIENCE)


def test_nights(project):
    held = {path: path.read_text() for path in Path(FOLDER).glob("held-out/es-en/*.tsv")}
    write(CORPUS, table(0, 200) + table(0, 150).lower())
    done = night()
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert [(row["decision"], "test_bleu" in row) for row in history()] == [("published", True)]
    assert len(held) == 2 and held == {path: path.read_text() for path in held}
    seen = run("detokenize -l es,en", product("train.tok")).out.lower().splitlines()
    assert len(seen) > 280 and set(seen).isdisjoint("".join(held.values()).lower().splitlines())

    published = Path(FOLDER, "published.model").read_bytes()
    write(CORPUS, table(0, 200).encode("cp1252"))
    failed = night()
    assert failed.returncode == 1 and failed.stderr.count("\n") == 2 and "UTF-8" in failed.stderr
    assert Path(FOLDER, "published.model").read_bytes() == published


def recipe(text):
    write("Makefile", f"publish:\n\t@{text}\n")


def is_locked():
    return "another run" in run("nightly . -n", status=None).err


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_the_lock_lasts_as_long_as_the_work(number):
    os.mkfifo("gate")
    recipe("trap '' TERM; touch begun; read line < gate")
    with start("nightly .") as wrapper:
        wait_for(Path("begun").exists)
        wrapper.send_signal(number)
        if number == signal.SIGKILL:
            wrapper.wait()
        locked = is_locked()
        write("gate", "go\n")
    assert locked
    wait_for(lambda: not is_locked())


@pytest.mark.parametrize(
    "text, cause",
    [("kill -9 $$PPID", "make was killed by signal 9"), ("echo no luck; exit 3", "no luck")],
)
def test_a_failure_has_a_cause(text, cause):
    recipe(text)
    assert f"failed: {cause}" in refusal("nightly .")


def test_gmake_is_preferred_and_an_empty_log_points_to_the_disk():
    recipe("true")
    write("gmake", "#!/bin/sh\nexit 2\n").chmod(0o755)  # all that make can say on a full disk
    path = f"{Path.cwd()}:{os.environ['PATH']}"
    assert "probably full" in refusal("nightly .", env={"PATH": path})

"""What every stage promises."""

import gzip
import lzma
import os
import signal
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from nmtkit import __version__
from tests.commands import PATIENCE, PROGRAM, demo, read_until, refusal, run, start, wait_for, write

# Each filter, and a line of its input.
FILTERS = {
    "pair": "el pájaro\tthe bird",
    "tokenize -l es": "El pájaro come.",
    "detokenize -l es": "El pájaro come .",
    "bpe apply -c codes": "el pájaro come",
    "bpe undo": "el pá@@ jaro come",
    "align --backend builtin": "el pájaro\tthe bird",
    "align --model table": "el pájaro\tthe bird",
    "epsilon-insert": "el pájaro\tthe bird\t0-0 1-1",
    "decode -m model": "El pájaro come .",
    "translate -m model": "El pájaro come.",
    "translate --stream -m model": "El pájaro come.",
    "score -m model": "El pájaro .\tThe bird .",
    "embed -m model": "El pájaro come .",
}


@pytest.fixture(autouse=True)
def _files(_scratch_folder, data, model):
    for name, path in {"codes": data / "codes", "table": data / "table", "model": model}.items():
        Path(name).symlink_to(path)


@pytest.mark.parametrize("command", FILTERS)
def test_every_filter_reads_files_as_people_have_them(command):
    line = FILTERS[command]
    text = f"{line}\n\n{line}\n"
    clean = run(command, "-q", stdin=text)
    assert [bool(line) for line in clean.lines] == [True, False, True] and clean.err == ""
    messy = unicodedata.normalize("NFD", text).replace("\n", "\r\n").replace(" ", "  ").rstrip()
    for content in ("\ufeff" + messy).encode(), gzip.compress(messy.encode("utf-16")):
        assert run(command, write("in", content), "-o out.xz").out == ""
        assert lzma.decompress(Path("out.xz").read_bytes()).decode() == clean.out
    inner = line.replace("ro", "r\r\u2028\x85\x0b\x0c\x1co")
    force = "--force" if command.split()[0] in ("decode", "score", "embed") else ""
    assert run(command, force, stdin=f"{inner}\n").out.count("\n") == 1


@pytest.mark.parametrize("command", [*FILTERS, "clean", "bpe learn"])
def test_bad_input_is_named_and_the_old_output_stays(command):
    line = FILTERS.get(command, "el pájaro\tthe bird") + "\n"
    old = write("out", "old\n")
    error = refusal(command, write("in", line.encode() + line.encode("cp1252")), "-o out")
    assert "in, line 2: not valid UTF-8" in error and old.read_text() == "old\n"
    assert "cannot read absent" in refusal(command, "absent")
    assert "also an input" in run(command, "in -o in", status=2).err


@pytest.mark.parametrize("command", ["tokenize -l es", "align --model table", "decode -m model"])
def test_a_slow_writer_is_answered_and_a_bare_environment_changes_nothing(command):
    line = FILTERS[command] + "\n"
    expected = run(command, stdin=line).out.encode()
    with start(command, env={"LC_ALL": "C", "PYTHONUTF8": "0"}) as process:
        for _ in range(2):
            process.stdin.write(line.encode())
            assert read_until(process.stdout.fileno(), b"\n") == expected
    assert process.returncode == 0


def test_a_closed_pipe_ends_a_stage_silently():
    with start("bpe undo", write("in", demo("train.es") * 5)) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == -signal.SIGPIPE


def test_a_full_output_is_an_error():
    with Path("/dev/full").open("w") as full, start("bpe undo", stdout=full) as process:
        error = process.communicate(b"a\n")[1]
    assert process.returncode == 1
    assert error == b"nmtkit: error: cannot write: No space left on device\n"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_killed_stage_leaves_the_old_file(number):
    old = write("out", "old\n")
    with start("bpe undo -o out") as process:
        process.stdin.write(b"new\n")
        wait_for(lambda: any(part.stat().st_size for part in Path().glob(".out.part")))
        process.send_signal(number)
        assert process.wait(PATIENCE) == -number and process.stderr.read() == b""
    assert old.read_text() == "old\n" and Path(".out.part").exists() == (number == signal.SIGKILL)
    run("bpe undo -o out", stdin="new\n")
    assert old.read_text() == "new\n" and not list(Path().glob(".*"))


@pytest.mark.parametrize(
    "command", ["--help", "tokenize -l en,fr", "align", "bpe apply -c codes", "info model"]
)
def test_torch_is_loaded_only_to_run_a_model(command):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], *command.split()],
        input="a\tb\n",
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded and "torch" not in loaded


def test_version_and_completion():
    assert run("--version").out == f"nmtkit {__version__}\n"
    assert "_NMTKIT_COMPLETE" in run("completion bash").out
    asked = {"_NMTKIT_COMPLETE": "bash_complete", "COMP_WORDS": "nmtkit tra", "COMP_CWORD": "1"}
    with start(env=os.environ | asked) as process:
        assert process.communicate()[0].split() == [b"plain,train", b"plain,translate"]

"""No copy is more open than its source, and no output erases another."""

import os
from functools import partial
from pathlib import Path

import pytest

from nmtkit.errors import NmtkitError
from nmtkit.io.writer import open_writer, write_lines
from tests.commands import run, write


def get_mode(path):
    return Path(path).stat().st_mode & 0o777


def append_to_log(descriptor):
    os.dup2(os.open("log", os.O_WRONLY | os.O_APPEND), descriptor)


@pytest.mark.parametrize(("source", "copy"), [(0o600, 0o600), (0o440, 0o640), (0o444, 0o644)])
def test_a_new_output_is_as_private_as_its_input(source, copy):
    write("in", "a\n").chmod(source)
    run("bpe undo in -o out", before=partial(os.umask, 0o022))
    assert get_mode("out") == copy


def test_a_private_model_gives_private_copies_but_open_translations(model):
    write("m", model.read_bytes()).chmod(0o600)
    write("in", "El gato come.\n").chmod(0o644)
    for command in "upgrade m -o copy", "translate -m m in -o out":
        run(command, before=partial(os.umask, 0o022))
    assert (get_mode("copy"), get_mode("out")) == (0o600, 0o644)


def test_a_scratch_file_is_as_private_as_the_one_it_replaces():
    write("out", "old\n").chmod(0o600)
    write(".out.part", "left by a killed run").chmod(0o644)
    with open_writer("out"):
        assert get_mode(".out.part") == 0o600


def test_a_read_only_file_stays():
    write("out", "old\n").chmod(0o444)
    with pytest.raises(NmtkitError, match="read-only"):
        write_lines("out", ["new"])
    assert Path("out").read_text() == "old\n"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_replaced_file_keeps_its_owner():
    os.chown(write("out", "old\n"), 1234, 5678)
    write_lines("out", ["new"])
    assert (Path("out").stat().st_uid, Path("out").stat().st_gid) == (1234, 5678)


@pytest.mark.parametrize(
    ("name", "descriptor"), [("/dev/stderr", 2), ("/dev/fd/1", 1), ("/dev/fd/99", 99), ("link", 2)]
)
def test_an_open_log_is_appended_to(name, descriptor):
    Path("link").symlink_to("/dev/stderr")
    log = write("log", "old\n")
    run("bpe undo -o", name, stdin="new\n", before=partial(append_to_log, descriptor))
    assert log.read_text() == "old\nnew\n"


@pytest.mark.parametrize("outputs", ["--review log", "-o log --review /dev/stdout"])
def test_an_output_that_would_replace_another_is_refused(outputs):
    log = write("log", "old\n")
    result = run("translate -m m", outputs, status=2, before=partial(append_to_log, 1))
    assert "log is also" in result.err and log.read_text() == "old\n"

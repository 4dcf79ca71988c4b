"""The mistakes of a first day at the command line get an answer that names them."""

import os
import pty
from pathlib import Path

import pytest

from tests.commands import PATIENCE, read_until, refusal, run, start, write

SRT = "1\n00:00:01,000 --> 00:00:02,000\nEl perro come.\n"
DOCUMENTS = {
    "srt": SRT,
    "vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\nEl perro come.\n",
    "po": '# A comment.\nmsgid ""\n"El perro come."\nmsgstr ""\n',
}


def test_help_cuts_no_sentence_short_and_a_misspelt_command_is_offered():
    listed = run("--help").out.partition("Options:")[2]
    assert "..." not in listed and "epsilon-insert" in listed and "\n  make " not in listed
    assert "'translate'" in run("translat", status=2).err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("bpe undo in out", "too many arguments (out); it reads one FILE"),
        ("train -o m --max-seconds 5m", "'5m' is not a valid number"),
        ("train -o m --max-seconds nan", "'nan' is not a valid number"),
        ("decode -m m --reward nan", "'nan' is not a valid number"),
        ("decode -m m --beam 0", "0 is not in the range"),
    ],
)
def test_wrong_usage(command, message):
    assert message in run(command, status=2).err


def test_a_redirection_onto_the_input_is_refused():
    with Path("in").open("w") as emptied, start("bpe undo in", stdout=emptied) as process:
        assert b"in is also standard output" in process.communicate()[1]
    assert process.returncode == 2


def test_a_stage_says_that_it_waits_for_the_keyboard():
    keyboard, terminal = pty.openpty()
    with start("pair", stdin=terminal) as process:
        try:
            assert b"Ctrl-D" in read_until(process.stderr.fileno(), b"\n")
        finally:
            os.write(keyboard, b"\x04")
        try:
            process.wait(PATIENCE)
        finally:
            process.kill()


def test_an_argument_in_the_wrong_place():
    sides = write("a", "uno\n"), write("b", "one\n")
    assert "cannot read out.tsv" in refusal("pair", *sides, "out.tsv")
    assert "name them with -i" in refusal("bleu", *sides)
    assert "on standard input" in refusal("translate -m m 'El perro come.'")


def test_training_says_at_once_that_the_model_will_not_translate(data):
    assert "not `translate`" in run("train -o m -l es,en", status=1).err
    assert "warning" not in run("train -o m -l es,en --codes", data / "codes", status=1).err


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_a_piped_document_is_recognised(model, kind):
    assert f"give --format {kind}" in refusal("translate -m", model, stdin=DOCUMENTS[kind])


def test_an_output_that_is_named_for_another_format_is_refused(model):
    assert (
        "would hold srt" in run("translate -o a.vtt -m", model, write("a.srt", SRT), status=1).err
    )
    assert "would hold a table" in run("pair -o a.tmx", stdin="a\tb\n", status=2).err
    assert not Path("a.vtt").exists() and not Path("a.tmx").exists()


def test_translate_warns_of_what_it_will_not_do(model, trained):
    assert "--format" not in run("translate --format text -m", model, stdin=SRT).err
    assert "`decode` BPE text" in run("translate -m", model, stdin="El per@@ ro\n").err
    for path, ignored in (trained("adaptive"), True), (model, False):
        assert ("for eager" in run("translate --stream --max-lag 2 -m", path).err) == ignored

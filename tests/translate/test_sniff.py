import pytest

from nmtkit.errors import NmtkitError
from nmtkit.translate.sniff import SniffingReader, check_ending
from tests.commands import refusal, run, write


def read(text, guessed=True):
    return list(SniffingReader(str(write("input", text)), guessed))


@pytest.mark.parametrize("name", ["a.csv", "a.DOCX", "a.ass", "a.toml.gz", "a.rst", "a.py"])
def test_another_kind_of_file_is_refused_by_its_ending(name):
    with pytest.raises(NmtkitError, match=f"{name} is .*--format text"):
        check_ending(name)


@pytest.mark.parametrize("name", ["-", "a.txt", "test.pl", "test.cs", "test.src", "notes"])
def test_text_may_have_any_other_ending(name):
    assert check_ending(name) is None


@pytest.mark.parametrize(
    "text, finding",
    [
        ('msgid "a"\nmsgstr ""\n', "--format po"),
        ("1\n00:00:01,000 --> 00:00:02,000\nHi.\n", "--format srt"),
        ("<!DOCTYPE html>\n<p>Hi.", "--format html"),
        ("Run it:\n\n```sh\nset -e\n```\n", "--format markdown"),
        ('{\n  "open": "Open"\n}\n', "(?i)json"),
        ("en:\n  open: Open\n", "(?i)yaml"),
        ('<?xml version="1.0"?>\n<xliff version="1.2">\n', "(?i)xliff"),
        ('<?xml version="1.0"?>\n<book/>\n', "structured data"),
        ("# Mine.\n[main]\nname = Hi\n", "structured data"),
        ("id,text\n1,Hi\n", "a table"),
        ("[Script Info]\nTitle: Hi\n", "convert it to SRT"),
        ("Title\n=====\n\n.. note::\n\n   Hi.\n", "marked-up"),
        ("#!/bin/sh\necho hi\n", "source code"),
    ],
)
def test_structure_is_refused_unless_it_is_said_to_be_text(text, finding):
    with pytest.raises(NmtkitError, match=finding):
        read(text)
    assert read(text, guessed=False) == text.splitlines()


@pytest.mark.parametrize(
    "text",
    [
        "{name} is here.\n",
        "[Music]\nIt rains.\n",
        "<b>Hi</b> there.\n",
        "Note:\n  this: that\n",
        "Yes, sir.\nNo, sir.\n",
        "cannot open the file for reading\ninvalid option given to it\n",
        "A dog runs in the park\nTwo cats sit on a mat.\n",
    ],
)
def test_text_is_not_mistaken(text, caplog):
    assert read(text) == text.splitlines() and not caplog.text


def test_wrapped_text_is_noticed_once(caplog):
    text = "A woman walks down the street in a blue\ndress.\n" * 3
    assert read(text, guessed=False) and not caplog.text
    assert read(text) == text.splitlines() and caplog.text.count("hard-wrapped") == 1


def test_the_command_refuses_before_it_writes(model):
    assert "a table" in refusal("translate -m", model, write("a.csv", "Hola.\n"))
    assert len(run("translate --format text a.csv -m", model).lines) == 1

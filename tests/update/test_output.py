"""Every route to a translated file has the same guards."""

import gzip
from pathlib import Path

import pytest

from nmtkit.errors import NmtkitError
from nmtkit.formats.registry import identify_format
from nmtkit.update.file import translate_file
from nmtkit.update.output import OutputFile
from tests.formats.resources.filling import ToyTranslator, put, text, update

SOURCES = {
    "a.json": '{"a": "Ant"}',
    "a.md": "Ant\n",
    "a.po": 'msgid "Ant"\nmsgstr ""\n',
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nAnt\n",
}


def translate(source, target, function=str.upper):
    translate_file(identify_format(source), source, target, ToyTranslator(function).updater())


@pytest.mark.parametrize("name", SOURCES)
def test_the_folder_is_made_and_a_private_source_stays_private(name):
    put({name: SOURCES[name]})
    Path(name).chmod(0o600)
    translate(name, f"new/deep/{name}")
    assert "ANT" in text(f"new/deep/{name}")
    assert {path.stat().st_mode & 0o777 for path in Path("new/deep").iterdir()} == {0o600}


@pytest.mark.parametrize(
    "name, target",
    [*((name, f"fr/{name}") for name in SOURCES), ("a.po", "a.po"), ("a.srt", "a.srt")],
)
def test_an_edit_during_the_run_is_not_lost(name, target):
    put({name: SOURCES[name]})
    with pytest.raises(NmtkitError, match="changed during the run"):
        translate(name, target, lambda words: put({target: "Mine"}) or words.upper())
    assert text(target) == "Mine"
    assert {str(path) for path in Path().rglob("*") if path.is_file()} == {name, target}


def test_a_copy_does_not_replace_a_file_that_appeared_meanwhile():
    output = OutputFile("a.png", "source.png")
    put({"a.png": "Mine"})
    with pytest.raises(NmtkitError, match="changed during the run"):
        output.write(b"Copy", verbatim=True)
    assert [path.read_text() for path in Path().iterdir()] == ["Mine"]


def test_a_linked_archive_is_copied_byte_for_byte_and_stays_private():
    archive = gzip.compress(b"data")
    put({"en/a.md": "[Ant](data.gz)\n", "en/data.gz": archive})
    Path("en/data.gz").chmod(0o600)
    update("en", "fr")
    assert Path("fr/data.gz").read_bytes() == archive
    assert Path("fr/data.gz").stat().st_mode & 0o777 == 0o600

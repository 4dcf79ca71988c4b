import gzip
from pathlib import Path

import pytest

from nmtkit.translate.documents import FORMATS, format_of, translate_document
from nmtkit.translate.review import Review, Translation
from tests.translate.documents.stand_ins import translated

CUE = "1\n00:00:01,000 --> 00:00:02,000\nHi.\n"


def test_the_ending_names_the_format():
    names = ["-", "a.po.txt", "fr.po", "b.POT", "talk.en.srt.gz", "talk.vtt"]
    assert list(map(format_of, names)) == ["text", "text", "po", "po", "srt", "vtt"]
    assert FORMATS == ("text", "po", "srt", "vtt")


def test_compressed_files_and_standard_output(capfd):
    def translate(lines):
        return [Translation(line.upper()) for line in lines]

    Path("a.srt.gz").write_bytes(gzip.compress(CUE.encode()))
    for output in (None, "a.srt.gz"):
        translate_document("srt", "a.srt.gz", output, translate, Review(None), ("en", "fr"))
    assert capfd.readouterr().out == CUE.upper()
    assert gzip.decompress(Path("a.srt.gz").read_bytes()).decode() == CUE.upper()


def test_an_interrupted_run_leaves_its_input():
    def interrupt(line):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        translated("srt", CUE, interrupt)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"document.srt": CUE}

import gzip
from pathlib import Path

import pytest

from nmtkit.formats.document import ReadOptions
from nmtkit.formats.registry import identify_format
from nmtkit.quality.issues import Translation
from nmtkit.quality.review import Review
from nmtkit.update.documents import translate_document
from nmtkit.update.output import OutputFile
from tests.commands import demo, pipe, refusal, run, write
from tests.formats import toy
from tests.formats.toy_models import translated

CUE = "1\n00:00:01,000 --> 00:00:02,000\nHi.\n"


def test_the_ending_names_the_format():
    names = ["-", "a.po.txt", "fr.po", "b.POT", "talk.en.srt.gz", "talk.vtt"]
    assert list(map(identify_format, names)) == ["text", "text", "po", "po", "srt", "vtt"]


def test_compressed_files_and_standard_output(capfd):
    def translate(units, known):
        return [Translation(unit.source.upper()) for unit in units]

    Path("a.srt.gz").write_bytes(gzip.compress(CUE.encode()))
    for output in (None, "a.srt.gz"):
        translate_document(
            "srt",
            "a.srt.gz",
            OutputFile(output, "a.srt.gz"),
            translate,
            Review(None),
            ReadOptions(),
        )
    assert capfd.readouterr().out == CUE.upper()
    assert gzip.decompress(Path("a.srt.gz").read_bytes()).decode() == CUE.upper()


def test_an_interrupted_run_leaves_its_input():
    def interrupt(line):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        translated("srt", CUE, interrupt)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"document.srt": CUE}


def test_a_format_that_is_only_read_is_refused(model):
    assert "can be a corpus" in refusal("translate -m", model, write("a.tmx", "<tmx/>"))


def test_a_new_format_is_one_module_and_one_entry(data, model):
    sides = [demo(f"train.{code}").splitlines() for code in ("es", "en")]
    write("old.toy", "".join(f"{a} = {b}\n" for a, b in zip(*sides, strict=True)))
    pairs = run("pair old.toy", before=toy.register).out
    assert pairs == (data / "train.tsv").read_text("utf-8")  # on which `model` was trained
    some = "".join(pairs.splitlines(keepends=True)[:50])
    cut = pipe(some, "tokenize -l es,en", ["bpe apply --codes", data / "codes"])
    options = "-l es,en --arch seq2seq --embedding 8 --hidden 8 --max-steps 1 -o toy.model"
    run("train", write("old.bpe", cut), "--valid old.bpe --codes", data / "codes", options)
    assert Path("toy.model").stat().st_size

    new = demo("test.es", 1).strip()
    write("new.toy", f"Hola. = Kept.\n{new} = \n")
    filled = run("translate --format toy new.toy -m", model, before=toy.register).out
    assert filled == f"Hola. = Kept.\n{new} = " + run("translate -m", model, stdin=new).out

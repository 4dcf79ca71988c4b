from pathlib import Path

import pytest

from nmtkit.io.reader import Reader
from nmtkit.metrics import plots
from tests.commands import DEMO, refusal, run, write


def test_alignment_shows_tokens_and_epsilon():
    pair = "El perro blanco\tThe white $dog$\t0-0 2-1 1-2\n"
    run("plot alignment --start-pads 0 -o a.svg", stdin=pair)
    picture = Path("a.svg").read_text()
    assert picture.count(">ε<") == 2 and ">$dog$<" in picture


def test_curves(model):
    run("plot curves -o a.png", model.with_suffix(".log"))
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_lengths():
    table = run("bleu", DEMO / "test.en", "-i", DEMO / "valid.en", "--by-length", DEMO / "test.es")
    run("plot lengths --names mine -o a.svg", stdin=table.out)
    assert ">mine<" in Path("a.svg").read_text()


def test_pca_and_latency():
    points, labels = Reader(write("p", "0 1\n\n2 3\n")), Reader(write("l", "one\n\ntwo\n"))
    plots.save_plot(lambda axes: plots.draw_pca(axes, points, labels), "a.svg", None)
    assert ">two<" in Path("a.svg").read_text()
    table = Reader(write("t", "system\tstart_pads\tAL\tbleu\nlive\t1\t2\t30\nwhole\t-\t-\t35\n"))
    plots.save_plot(lambda axes: plots.draw_latency(axes, table), "b.svg", None)
    assert ">whole<" in Path("b.svg").read_text()


@pytest.mark.parametrize("kind", ["curves", "latency"])
def test_other_input_is_refused(kind):
    assert "writes" in refusal("plot", kind, "-o a.png", stdin="some text\n")
    assert not Path("a.png").exists()


def test_any_title_and_name():
    table = write("_x", "words\tsentences\tbleu\n0-8\t5\t30\n")
    assert run("plot lengths --title 长度 -o a.svg", table).err == ""
    assert ">_x<" in Path("a.svg").read_text() and ">长度<" in Path("a.svg").read_text()
    (note,) = run("plot lengths --title 长度 -o a.png", table).err.splitlines()
    assert note.startswith("nmtkit: warning: a.png shows boxes")

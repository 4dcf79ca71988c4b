import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from subword_nmt.apply_bpe import BPE
from subword_nmt.learn_bpe import learn_bpe

from nmtkit.text.bpe import BpeSegmenter, undo
from tests.commands import demo, pipe, refusal, run, start, write

CODES = "#version: 0.2\na b\nab c</w>\n@ @\n"


def test_learn_and_apply_are_subword_nmt():
    text, codes = demo("train.es", 500), io.StringIO()
    learn_bpe(io.StringIO(text), codes, 150, min_frequency=5)
    learned = run("bpe learn --merges 150", stdin=text)
    assert (learned.out, learned.err) == (codes.getvalue(), "")
    library = BPE(codes)
    expected = [library.process_line(line) for line in demo("test.es").splitlines()]
    assert run("bpe apply -c", write("c", learned.out), stdin=demo("test.es")).lines == expected


@given(st.lists(st.text("abc@é", min_size=1).filter(lambda word: not word.endswith("@@"))))
def test_undo_inverts_apply(words):
    assert undo(BpeSegmenter(CODES)(" ".join(words))) == " ".join(words)


def test_a_final_marker_never_joins_lines_or_columns():
    assert pipe("Ju@@\n@@\na@@\tb@@ c\n", "bpe undo") == "Ju\n\na\tbc\n"


def test_one_letter_text_gives_usable_codes():
    codes = write("codes", pipe("a b a\n", "bpe learn"))
    assert run("bpe apply -c", codes, stdin="ab c\n").out == "a@@ b c\n"


def test_codes_may_have_a_bom_and_crlf():
    codes = write("codes", "\ufeff" + CODES.replace("\n", "\r\n"))
    assert run("bpe apply -c", codes, stdin="abc\tcab\n").out == "abc\tc@@ a@@ b\n"


def test_a_model_gives_its_codes(model, data):
    text = demo("test.es", 20)
    cut = run("bpe apply -c", data / "codes", stdin=text).out
    assert "@@" in cut and run("bpe apply -c", model, stdin=text).out == cut


def test_codes_may_come_from_a_pipe():
    process = start("bpe apply -c /dev/stdin", write("text", "abc\n"))
    assert process.communicate(CODES.encode()) == (b"abc\n", b"")


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("bpe learn", "\n", "no text"),
        ("bpe apply -c codes", "ok\nfoo@@ bar\n", "line 2: the token 'foo@@'"),
        ("bpe apply -c codes", "x" * 16_000, "4,096 characters"),
        ("bpe apply -c prose", "x\n", "prose, line 1"),
    ],
    ids=range(4),
)
def test_refusals(command, text, message):
    write("codes", CODES)
    write("prose", "this is not codes\n")
    assert message in refusal(command, stdin=text)

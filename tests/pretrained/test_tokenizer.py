"""What a pretrained model can read and write, when it translates and when it is fine-tuned."""

import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("ctranslate2")

from sentencepiece import SentencePieceTrainer

from nmtkit.backends.ct2.encoding import SourceEncoder
from nmtkit.backends.placeholders import MASKING_STYLES
from nmtkit.markup.segment import Span, build_segment
from nmtkit.models.pretrained.file import load_pretrained
from nmtkit.models.pretrained.tokenizer import PretrainedTokenizer, join_pieces
from nmtkit.training.finetune.data import add_missing_characters, encode_pairs, mask_pairs

LETTERS = "abcdefghijklmnopqrstuvwxyzRX0123456789é-,.!?你好世界ی"
WORDS = ("▁Êtes", "葡萄")  # their characters Ê, 葡 and 萄 are no tokens of their own


@pytest.fixture(scope="module")
def base(pretrained):
    """A tiny model whose vocabulary, like OPUS-MT's, has some characters only in longer pieces."""
    model, sentencepiece = load_pretrained(pretrained() / "base.model"), io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter([f"{LETTERS} Ê"]),
        model_writer=sentencepiece,
        user_defined_symbols=list(WORDS),
        **{"vocab_size": 100, "hard_vocab_limit": False, "character_coverage": 1},
        **{"num_threads": 1, "minloglevel": 2},
    )
    tokens = ["</s>", "<unk>", "▁", *LETTERS, *WORDS]
    spare = [f"<spare{i}>" for i in range(len(tokens), len(model.config.vocabularies[0]) - 1)]
    config = replace(model.config, vocabularies=((*tokens, *spare, "<pad>"),) * 2)
    return replace(model, config=config, sentencepiece=(sentencepiece.getvalue(),) * 2)


@pytest.mark.parametrize(
    "source, read",
    [
        ("你好，世界！", "你好,世界!"),
        ("你好葡萄", "你好葡萄"),
        ("你好萄", "你好X1"),
        ("Êtes-vous", "Êtes-vous"),
        ("Êtes-vous Êva", "Êtes-vous X1"),
        ("cafe\u0301", "café"),
        ("la 1ª", "la 1a"),
        ("ی\u200cی", "ی ی"),
        ("x² in ℝ", "xX1 in X2"),
        ("a \x01 b", "a X1 b"),
        ("a 👩\u200d🚀 b", "a X1 b"),
        ("Ｘ７ is taken", "X1 is taken"),
    ],
)
def test_only_what_the_tokenizer_would_lose_is_masked(base, source, read):
    masked, tokens = SourceEncoder(base).encode((source,), "hidden")
    assert join_pieces(tokens) == read
    assert masked.unmask(masked.text) == (source,)


def test_a_word_is_masked_if_a_placeholder_breaks_its_piece(base):
    segment = Span("code", "%s"), "Êtes"
    assert join_pieces(SourceEncoder(base).encode(segment, "hidden").tokens) == "X1"


TEXTS = st.lists(st.sampled_from([*"ae X1１，\u0301²猫葡▁", "Êtes", "葡萄"]), min_size=1).map(
    "".join
)
SPANS = st.builds(Span, st.sampled_from(["code", "number", "term"]), TEXTS, samples=st.just(()))


@given(st.lists(TEXTS | SPANS, min_size=1).map(build_segment), st.sampled_from(MASKING_STYLES))
def test_the_model_never_reads_an_unknown_token(base, segment, style):
    tokens = SourceEncoder(base).encode(segment, style).tokens
    assert set(tokens) <= set(base.config.vocabularies[0])


def test_fine_tuning_keeps_such_pairs_and_learns_to_write_their_targets(base):
    pairs = [("你好，葡萄！", "Êtes-vous, raisin!"), ("Êtes-vous, raisin!", "你好，葡萄！")]
    masked = mask_pairs(base, pairs)
    assert masked == pairs
    model = add_missing_characters(base, [target for _, target in masked])
    source, target = model.config.vocabularies
    assert target[len(base.config.vocabularies[1]) :] == ("！", "，")
    decoded = [
        (join_pieces(source[i] for i in pair.source), join_pieces(target[i] for i in pair.target))
        for pair in encode_pairs(model, masked)
    ]
    assert decoded == [
        ("你好,葡萄!</s>", "Êtes-vous, raisin!</s>"),
        ("Êtes-vous, raisin!</s>", "你好，葡萄！</s>"),
    ]


@given(TEXTS)
def test_every_target_can_be_written_once_its_characters_are_added(base, target):
    model = add_missing_characters(base, [target])
    tokenizer = PretrainedTokenizer(model.sentencepiece[1], model.config.vocabularies[1])
    assert set(tokenizer.encode(target)) <= tokenizer.tokens


def test_byte_pieces_in_an_output_are_read_as_utf8():
    assert join_pieces(["▁caf", "<0xC3>", "<0xA9>", "▁", "<0xFF>", "<", "0"]) == "café <0"

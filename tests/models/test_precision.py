"""int8, and the vocabulary shortlist that comes with it."""

import random
from dataclasses import replace

import numpy as np
import pytest

from nmtkit.errors import NmtkitError
from nmtkit.models.onnx.output import COMMON_TOKENS
from nmtkit.models.onnx.runtime import OnnxRuntime
from nmtkit.models.runtime import StepQuery, select_candidates
from nmtkit.models.settings import Decoding
from nmtkit.search.decoder import Decoder
from tests.networks import ARCHS, tiny_model

WORDS = [f"w{number:04}" for number in range(3 * COMMON_TOKENS)]


def build_wide_model(arch, rare_margin=3.0):
    """Large enough for int8 in most layers. Its rare words are unlikely, as real ones are."""
    model = tiny_model(arch, WORDS, embedding=64, hidden=128)
    model.weights["lexicon.bias"][COMMON_TOKENS:] -= 1
    return replace(model, config=replace(model.config, decoding=Decoding(rare_margin=rare_margin)))


def draw_sentences(count):
    draw = random.Random(0)
    return [draw.choices(range(2, 200), k=draw.randint(1, 6)) for _ in range(count)]


def take_first_step(runtime, query=None):
    sources = draw_sentences(64)
    given = runtime.start(sources), np.full(64, 2), np.arange(64) + 2
    return runtime.step(*given, query)[0] if query else runtime.compute_distribution(*given)[0]


@pytest.mark.parametrize("arch", ARCHS)
def test_int8_is_close_to_float32(arch):
    model = build_wide_model(arch)
    rounded, exact = (take_first_step(OnnxRuntime(model, int8)) for int8 in (True, False))
    assert 1e-4 < np.abs(rounded - exact).mean() < 0.04 * exact.std()


@pytest.mark.parametrize(("precision", "beam"), [("int8", 1), ("int8", 2), ("float32", 2)])
@pytest.mark.parametrize("arch", ARCHS)
def test_a_line_does_not_depend_on_its_batch(arch, precision, beam):
    decoder = Decoder([build_wide_model(arch)], device="cpu", precision=precision, beam=beam)
    found = []
    for decoder.batch_size in (1, 7, 512):
        found.append(decoder.search(draw_sentences(16), nbest=1))
    assert found[0] == found[1] == found[2]  # to the last bit of each score


@pytest.mark.parametrize("first_word", [2, 9, 40])
def test_ranking_by_blocks_finds_the_best_words(first_word):
    model = build_wide_model("seq2seq")
    model.weights["lexicon.bias"][:first_word] += 10  # the highest scores are not words
    runtime, query = OnnxRuntime(model), StepQuery(np.ones((64, 1), np.int64), 5, first_word)
    found = take_first_step(runtime, query)
    expected = select_candidates(take_first_step(runtime), query)
    assert found.tokens.tolist() == expected.tokens.tolist()
    np.testing.assert_allclose(found.scores, expected.scores, atol=1e-5)


def open_shortlist_runtime(arch):
    model = build_wide_model(arch)
    rare = model.weights["lexicon.tables.0"][COMMON_TOKENS:]
    rare[:] = 0.1 * rare + 3 * rare[0]  # as after training, they point one way
    return OnnxRuntime(model, int8=True)


def test_a_live_step_uses_the_shortlist_too():
    runtime, kinds = open_shortlist_runtime("adaptive"), set()
    for number, source in enumerate(draw_sentences(48)):
        asked = np.array([[2 * COMMON_TOKENS if number % 8 == 0 else 0]])
        given = np.array([len(source)]), np.array([number + 2]), StepQuery(asked, 2, 2, policy=True)
        found = runtime.step(runtime.read(None, source), *given)[0]
        expected = runtime.step(runtime.start([source]), *given)[0]
        assert found.tokens[0, :2].tolist() == expected.tokens[0, :2].tolist()
        np.testing.assert_allclose(found.scores[0, :2], expected.scores[0, :2], atol=0.3)
        np.testing.assert_allclose(found.change, expected.change, atol=0.1)
        kinds.add((found.tokens.max() >= COMMON_TOKENS, np.allclose(found.scores, expected.scores)))
    assert {(True, True), (False, False)} <= kinds


def test_rare_tokens_are_scored_where_they_matter_or_are_asked_for():
    runtime = open_shortlist_runtime("seq2seq")
    asked = np.zeros((64, 1), np.int64)
    asked[::4] = 2 * COMMON_TOKENS
    query = StepQuery(asked, best=2, first_word=2)
    found = take_first_step(runtime, query)
    expected = select_candidates(take_first_step(runtime), query)
    whole = (found.scores == expected.scores).all(1)
    best_is_rare = expected.tokens[:, 1] >= COMMON_TOKENS
    assert whole[::4].all() and best_is_rare[1::4].any() and not whole.all()
    assert found.tokens[:, :2].tolist() == expected.tokens[:, :2].tolist()
    np.testing.assert_allclose(found.scores[:, :2], expected.scores[:, :2], atol=0.3)


def test_a_model_without_a_rare_margin_has_every_token_scored():
    model, query = build_wide_model("seq2seq", None), StepQuery(np.zeros((64, 1), np.int64), 2, 2)
    model.weights["lexicon.bias"][COMMON_TOKENS:] -= 100
    model.weights["lexicon.bias"][2 * COMMON_TOKENS] = 3
    runtime = OnnxRuntime(model, int8=True)
    expected = select_candidates(take_first_step(runtime), query)
    assert (expected.tokens == 2 * COMMON_TOKENS).any()
    assert take_first_step(runtime, query).tokens.tolist() == expected.tokens.tolist()


def test_a_step_in_which_no_rare_token_matters():
    model, query = build_wide_model("seq2seq"), StepQuery(np.zeros((64, 1), np.int64), 2, 2)
    model.weights["lexicon.bias"][COMMON_TOKENS:] -= 100
    runtime = OnnxRuntime(model, int8=True)
    expected = select_candidates(take_first_step(runtime), query)
    assert take_first_step(runtime, query).tokens.tolist() == expected.tokens.tolist()


def test_choosing_the_precision(caplog):
    model, source = build_wide_model("eager"), [[5, 6, 7]]

    def score(model=model, **options):
        return Decoder([model], device="cpu", **options).score(source, source)

    assert score(exact=True) == score(precision="float32") != score(precision="int8") == score()
    assert score(replace(model, graphs={}), precision="int8") == pytest.approx(score(exact=True))
    assert "nmtkit upgrade" in caplog.text
    with pytest.raises(NmtkitError, match="computes in float32"):
        score(exact=True, precision="int8")
    with pytest.raises(NmtkitError, match="unknown precision 'int4'"):
        score(precision="int4")

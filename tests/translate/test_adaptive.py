"""Live translation with a policy."""

import json
import os
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nmtkit import LiveTranslator, NmtkitError, Translator
from nmtkit.io.reader import Reader
from nmtkit.models.file import load_model, read_config
from nmtkit.search.decoder import Decoder
from nmtkit.training.tune.validation import ValidationSet
from tests.commands import demo, pipe, read_until, refusal, run, start, write

SOURCES = demo("test.es", 40).splitlines()
PIECES = [*" ".join(SOURCES[:3]).split(), *[" "] * 30, "\n", ". ", "<b>", "</b>", "12", "%s", "犬"]


@pytest.fixture(scope="module")
def tuned(once, trained, data):
    def tune(path):
        pairs = "".join((data / "valid.tsv").read_text().splitlines(True)[:80])
        run("tune --raw --beam 2 -m", trained("adaptive"), "-o", path, stdin=pairs)

    return once("tuned.model", tune)


@pytest.fixture(scope="module")
def live(tuned):
    return LiveTranslator(tuned, latency=1.5)


def measured(model, options, count=80):
    references = write("r", demo("valid.en", count))
    run("translate --stream --delays d -o out -m", model, options, stdin=demo("valid.es", count))
    lag = json.loads(run("latency --json d", references).out)["LAAL"]
    return lag, float(run("bleu --score-only -i out", references).out)


def test_the_stored_curve_is_what_a_stream_does(tuned):
    curve = read_config(tuned)[0].decoding.curve
    assert curve[-1].latency > curve[0].latency + 2
    for point in curve[1], curve[-2]:
        found = measured(tuned, f"--latency {point.latency}")
        assert found == pytest.approx((point.latency, point.bleu), abs=0.06)


def test_the_policy_beats_wait_k_at_its_lag(tuned):
    lag, bleu = measured(tuned, "--wait-k 1")
    assert measured(tuned, f"--latency {lag}")[1] > bleu


def test_wait_k_begins_after_k_words_and_a_long_wait_is_the_whole_sentence(tuned):
    run("translate --stream --wait-k 3 --delays d -m", tuned, stdin=max(SOURCES, key=len))
    assert json.loads(Path("d").read_text())["delays"][0] == 3
    # Greedy, since with a beam only a whole line is searched again for a lost word.
    text = "\n".join(SOURCES)
    assert pipe(text, ["translate --stream --wait-k 99 --beam 1 -m", tuned]) == pipe(
        text, ["translate --beam 1 -m", tuned]
    )


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sets(st.integers(0, 150)))
def test_it_does_not_matter_where_the_text_is_cut(live, text, cuts):
    pieces = [text[a:b] for a, b in pairwise([0, *sorted(cuts), None])]
    assert "".join(map(live.feed, pieces)) + live.finish() == live.feed(text) + live.finish()


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_speech_is_cut_into_sentences(tuned, case):
    def spoken(text):
        return case(text.replace(".", "").replace(",", "").replace("\n", " "))

    found = pipe(spoken(demo("test.es", 30)), ["translate --stream --latency 3 -m", tuned])
    assert 24 <= found.count(".") <= 33
    references = write("r", spoken(demo("test.en", 30)))
    assert float(pipe(spoken(found), ["bleu --score-only", references])) > 75


@pytest.mark.parametrize("after", ["</b></p>", " 🙂 🙂 🙂", "\x1b[0m", "      "])
def test_a_line_that_ends_in_a_stop_is_not_speech_whatever_follows(trained, after):
    translator = Translator(trained("adaptive"))
    spoken = " ".join(SOURCES[:4]).lower().replace(".", "").replace(",", "")
    units = [translator.parse_line(spoken + end + after, translator.options) for end in ("", ".")]
    counts = [len(unit.list_sentences()) for unit in units]
    assert counts[0] > counts[1] == 1


def test_an_emoji_does_not_make_an_abbreviation_of_an_unknown_word(trained):
    assert Translator(trained("adaptive")).translate(["El perro come taco. 🙂"])[0].endswith(". 🙂")


def test_flush_finishes_the_sentence_and_the_line_goes_on(live):
    first = live.feed("El perro rojo come") + live.flush()
    assert first.endswith(".") and live.flush() == ""
    found = first + live.feed(" El gato canta.\n")
    assert found == live.feed("El perro rojo come. El gato canta.\n")


def test_a_pause_finishes_the_sentence(tuned):
    with start("translate --stream --flush-after 0.05 -m", tuned) as process:
        os.write(process.stdin.fileno(), b"El perro rojo come.")
        assert read_until(process.stdout.fileno(), b".") == b"The red dog eats."
        assert process.communicate()[0] == b"\n"


def test_an_ensemble_streams(tuned):
    text, command = "\n".join(SOURCES[:10]), ["translate --stream --latency 2 -m", tuned]
    assert pipe(text, [*command, "-m", tuned]) == pipe(text, command)


def test_a_lag_that_cannot_be_chosen_is_refused_with_advice(model, trained):
    for option in ("--latency 2", "--wait-k 2"):
        assert "--arch adaptive" in refusal("translate --stream -m", model, option)
    assert "nmtkit tune" in refusal("translate --stream --latency 2 -m", trained("adaptive"))
    with pytest.raises(NmtkitError, match="above 0"):
        LiveTranslator(trained("adaptive"), latency=-1)


@pytest.mark.parametrize(("seconds", "tokens"), [(10.0, 5000), (750.0, 9000), (None, 16_000)])
def test_tuning_takes_more_pairs_after_longer_training(trained, seconds, tokens):
    model = load_model(trained("adaptive"))
    model.config.training["seconds"] = seconds
    pairs = zip(demo("train.es").splitlines(), demo("train.en").splitlines(), strict=True)
    reader = Reader(write("pairs", "".join(f"{a}\t{b}\n" for a, b in pairs)))
    found = ValidationSet(Decoder([model]), reader, raw=True, force=False).sources
    assert len(pipe("\n".join(found), "tokenize -l es").split()) == pytest.approx(tokens, rel=0.15)

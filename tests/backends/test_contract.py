"""What every backend promises, whatever its model writes. The pretrained ones are random."""

from contextlib import suppress
from pathlib import Path

import pytest

from nmtkit import NmtkitError, Translator
from nmtkit.backends.base import DecodeOptions, FuzzyMatch, LagOptions, Request
from nmtkit.backends.engines.settings import EngineSettings
from nmtkit.backends.loading import load_backend, open_engine
from nmtkit.markup.segment import build_segment, flatten_segment, list_spans
from nmtkit.quality.issues import Issue
from tests.backends.engines import FILTER
from tests.translate.toy import ToyBackend

STORED = Path(__file__).parents[1] / "stored"
NATIVE = ["eager", "eager-window", "seq2seq", "attention", "adaptive"]
OPTIONS = DecodeOptions(beam=2)
LINES = [
    "El perro come %s y %d.",
    "El <b>perro <i>rojo</i></b> mira<br> {name} en /etc/hosts.",
    "Tostadora: {size}",
    "El gato mira la mesa roja con 12 y 3.5.",
    "el lobo %s " * 40 + "come.",
]


@pytest.fixture(scope="module", params=["toy", *NATIVE, "version 1", "marian", "t5", "filter"])
def backend(request, trained, pretrained):
    if request.param == "toy":
        return ToyBackend(languages=("es", "en"))
    if request.param == "filter":
        return open_engine(EngineSettings(FILTER), ("es", "en"))
    if request.param == "version 1":
        return load_backend(STORED / "v1" / "attention.model")
    if request.param in NATIVE:
        return load_backend(trained(request.param))
    return load_backend(pretrained(request.param) / "base.model")


def parse(backend, *lines):
    translator = Translator(backend, glossary={"mesa roja": "Round Table"})
    units = [translator.parse_line(line, translator.options) for line in lines]
    return [sentence for unit in units for sentence in unit.list_sentences()]


def assert_same_spans(sentence, segment):
    """A backend may copy a word as a further guessed span."""
    wanted = list_spans(sentence.segment)
    found = [span for span in list_spans(segment) if span in wanted or not span.guessed]
    assert sorted(found) == sorted(wanted)
    assert [span for span in found if span.ordered] == [span for span in wanted if span.ordered]


def test_each_request_gets_a_result_with_its_own_spans_and_typed_issues(backend):
    sentences = parse(backend, *LINES)
    results = backend.translate(list(map(Request, sentences)), OPTIONS)
    for sentence, result in zip(sentences, results, strict=True):
        assert_same_spans(sentence, result.segment)
        assert (result.score or 0) <= 0 and result.origin in ("model", "source")
        assert all(isinstance(issue, Issue) and issue.describe() for issue in result.issues)
        assert len(set(result.issues)) == len(result.issues)
    assert backend.translate([], OPTIONS) == []


def test_fuzzy_matches_never_cost_a_span(backend):
    sentences = parse(backend, *LINES[:4])
    match = FuzzyMatch(0.8, (("The dog",), ("eats 7 %s.",)))
    results = backend.translate([Request(one, [match]) for one in sentences], OPTIONS)
    for sentence, result in zip(sentences, results, strict=True):
        assert_same_spans(sentence, result.segment)


def test_a_sentence_without_words_is_copied(backend):
    (sentence,) = parse(backend, "%s: %d")
    (result,) = backend.translate([Request(sentence)], OPTIONS)
    assert build_segment(result.segment) == sentence.segment


def test_capitals_stay_capitals_and_a_label_gains_no_full_stop(backend):
    sentences = parse(backend, "EL PERRO ROJO COME.", "el perro rojo")
    results = backend.translate(list(map(Request, sentences)), OPTIONS)
    capitals, label = (flatten_segment(result.segment) for result in results)
    assert capitals == capitals.upper()
    assert not label.endswith(".") or label.endswith("..")


def test_a_stream_keeps_the_spans_or_is_refused_with_advice(backend):
    try:
        stream = backend.open_stream(DecodeOptions(beam=1), LagOptions())
    except NmtkitError as error:
        assert "--arch adaptive" in str(error)
        return
    for sentence in parse(backend, *LINES[:4]):
        *early, last = (sentence._replace(words=[word], complete=False) for word in sentence.words)
        parts = [stream.feed(part, 0) for part in (*early, last._replace(complete=True))]
        assert_same_spans(sentence, [piece for part in parts for piece in part.segment])


def test_an_nbest_list_is_ranked_or_refused_with_advice(backend):
    (sentence,) = parse(backend, LINES[0])
    try:
        (ranked,) = backend.translate_nbest([sentence], OPTIONS, 3)
    except NmtkitError as error:
        assert "--nbest" in str(error)
        return
    assert [one.total for one in ranked] == sorted((one.total for one in ranked), reverse=True)
    for one in ranked:
        assert_same_spans(sentence, one.segment)


def test_a_sentence_that_passes_the_length_check_is_translated_whole(backend):
    whole = DecodeOptions(beam=1, split=False)
    translated = 0
    for sentence in parse(backend, LINES[0], LINES[-1]):
        with suppress(NmtkitError):
            backend.check_length(sentence)
            (result,) = backend.translate([Request(sentence)], whole)
            assert_same_spans(sentence, result.segment)
            translated += 1
    assert translated

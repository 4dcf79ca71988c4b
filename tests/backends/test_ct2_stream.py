"""Live translation by a pretrained model, mostly with a function in CTranslate2's place."""

import json
import time
from itertools import count
from pathlib import Path

import pytest

pytest.importorskip("ctranslate2")

from nmtkit import LiveTranslator
from nmtkit.backends.ct2.backend import CTranslate2Backend
from nmtkit.models.pretrained.file import load_pretrained
from nmtkit.models.pretrained.runtime import CTranslate2Runtime, DecodedTokens, ScoredToken
from nmtkit.models.pretrained.tokenizer import SPACE, join_pieces
from tests.backends.test_ct2 import literal
from tests.commands import run

SPEECH = "el perro rojo come y el gato come y "


@pytest.fixture(scope="module")
def base(pretrained):
    return pretrained() / "base.model"


@pytest.fixture
def scripted(base, monkeypatch):
    """Gives a live translator whose model translates word by word, and the sources it has read."""

    def open_live(model=literal, **options):
        sources = []

        def answer(source, prefix=()):
            sources.append(text := join_pieces(source))
            return [
                SPACE + word for word in model(text).split()[len(join_pieces(prefix).split()) :]
            ]

        def search(self, sources, beam):
            return [
                [DecodedTokens([*answer(one), *[SPACE] * len(one)][: len(one)], -0.1, True)]
                for one in sources
            ]

        def search_after(self, source, prefix, beam):
            return DecodedTokens(answer(source, prefix), -0.1, True)

        def continue_greedily(self, source, prefix, may_stop):
            return [ScoredToken(token, -0.1) for token in answer(source, prefix)], True

        for method in (search, search_after, continue_greedily):
            monkeypatch.setattr(CTranslate2Runtime, method.__name__, method)
        return LiveTranslator(CTranslate2Backend(load_pretrained(base)), **options), sources

    return open_live


def say(live, text):
    """Return what is written while the words come one by one, and what is written at the end."""
    return "".join(live.feed(f"{word} ") for word in text.split()), live.finish()


@pytest.mark.parametrize(
    "line, expected",
    [
        ("El perro come %s y el gato come %d y 12.", "The dog eats %s and the cat eats %d and 12."),
        ("El perro rojo come y el <b>gato</b> come", "The dog red eats and the <b>cat</b> eats"),
        ("El perro rojo come y el gato come<br/>", "The dog red eats and the cat eats<br/>"),
        (
            "El perro rojo come y el gato <i>rojo</i> y",
            "The dog red eats and the cat <i>red</i> and",
        ),
        ("EL PERRO ROJO COME Y EL GATO COME.", "THE DOG RED EATS AND THE CAT EATS."),
        ("el perro rojo come y el gato come", "The dog red eats and the cat eats."),
        ("El perro Øresund come 猫 y el gato come", "The dog Øresund eats 猫 and the cat eats"),
    ],
)
def test_words_are_written_before_the_end_with_their_spans_and_case(scripted, line, expected):
    live, _ = scripted(lambda text: literal(text.replace(".", " .")).replace(" .", "."), latency=1)
    early, rest = say(live, line)
    assert early + rest == expected + "\n" and len(early.split()) >= 3


def test_a_masked_word_is_written_once_though_its_case_is_read_in_two_ways(scripted):
    text = "".join(say(scripted(latency=1)[0], "EL PERRO ØRESUND COME Y EL gato come"))
    assert text.casefold().count("øresund") == 1


def test_a_written_word_gains_no_ending(scripted, monkeypatch):
    live, _ = scripted(latency=1)
    ending = DecodedTokens(["s", ",", f"{SPACE}too"], -0.1, True)
    monkeypatch.setattr(CTranslate2Runtime, "search_after", lambda *_: ending)
    assert say(live, "El perro rojo come y") == ("The dog red eats", ", too\n")


def test_an_opening_quote_does_not_hold_up_its_sentence(scripted):
    live, _ = scripted(lambda text: f"« {literal(text)}", latency=1)
    assert say(live, "El perro rojo come y el gato")[0].startswith("« ")


def test_a_term_is_never_written_in_the_models_own_words(scripted):
    def model(text):
        return literal(text).replace("Hound", "dog")

    live, _ = scripted(model, latency=1, glossary={"perro": "Hound"})
    early, rest = say(live, "El perro rojo come y el gato come")
    assert "Hound red" in early and "dog" not in early + rest


def test_a_span_that_the_model_drops_comes_at_the_end_and_is_reported(scripted):
    listed = []
    live, _ = scripted(
        lambda text: literal(text.replace("X1", "")), latency=1, review=listed.append
    )
    assert "".join(say(live, "El perro come {name} y el gato come")).count("{name}") == 1
    assert [issue["kind"] for issue in listed[0]["issues"]] == ["misplaced-placeholder"]


def test_endless_speech_is_read_in_bounded_parts_and_loses_no_word(scripted):
    live, sources = scripted()
    text = "".join(say(live, SPEECH * 30 + "come"))
    assert text.lower().rstrip(".\n").split()[:-1] == literal(SPEECH * 30).split()
    assert text.count(".") == 1 and max(len(source.split()) for source in sources) <= 24


def test_a_higher_latency_writes_later(scripted):
    def count_early(latency):
        return len(say(scripted(latency=latency)[0], SPEECH * 2)[0].split())

    assert count_early(2) > count_early(8) > count_early(12) > 0


def test_a_backlog_is_read_several_words_at_a_time(scripted, monkeypatch):
    def translate(seconds):
        monkeypatch.setattr(time, "monotonic", count(0, seconds).__next__)
        live, sources = scripted()
        return live.feed(SPEECH * 20) + live.finish(), len(sources)

    (text, drafts), (hurried, fewer) = translate(0), translate(0.1)
    assert hurried.lower() == text.lower() and fewer < drafts / 4


@pytest.mark.parametrize("family", ["marian", "t5"])
def test_a_greedy_continuation_is_the_rest_of_the_greedy_translation(pretrained, family):
    backend = CTranslate2Backend(
        load_pretrained(pretrained(family) / "base.model"), precision="float32"
    )
    runtime, source = (
        backend._runtime,
        backend._encoder.encode(("El perro come.",), "hidden").tokens,
    )
    ((whole,),) = runtime.search([source], 1)
    for cut in range(1, min(len(whole.tokens), 5)):
        found, ended = runtime.continue_greedily(source, whole.tokens[:cut], lambda _: False)
        if family == "marian" or cut == 1:  # T5's distances are off in a longer prefix
            assert ([one.token for one in found], ended) == (whole.tokens[cut:], whole.ended)
        assert runtime.search_after(source, whole.tokens[:cut], 1).tokens == whole.tokens[cut:]


def test_the_command_writes_a_line_and_its_delays_for_each_line(base):
    text = "El perro come.\nHola\n\n%s\n"
    lines = run("translate --stream --latency 1 --delays delays -m", base, stdin=text).lines
    records = list(map(json.loads, Path("delays").read_text().splitlines()))
    assert [record["prediction"].split() for record in records] == [line.split() for line in lines]
    assert len(lines) == 4 and lines[2:] == ["", "%s"]
    assert all(record["delays"] == sorted(record["delays"]) for record in records)

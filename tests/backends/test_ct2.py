"""The backend's own work, with a function on strings in CTranslate2's place."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

pytest.importorskip("ctranslate2")

from nmtkit import NmtkitError, Translator
from nmtkit.backends.ct2.attempts import cut_in_half
from nmtkit.backends.ct2.backend import CTranslate2Backend
from nmtkit.backends.placeholders import MASKING_STYLES, MaskedSegment
from nmtkit.markup.segment import Span, build_segment, flatten_segment, list_spans
from nmtkit.models.pretrained.file import load_pretrained
from nmtkit.models.pretrained.runtime import CTranslate2Runtime, DecodedTokens
from nmtkit.models.pretrained.tokenizer import SPACE, PretrainedTokenizer, join_pieces
from tests.commands import demo, refusal, run, write

WORDS = {"el": "the", "perro": "dog", "rojo": "red", "come": "eats", "gato": "cat", "y": "and"}


@pytest.fixture(scope="module")
def base(pretrained):
    return pretrained() / "base.model"


@pytest.fixture
def scripted(base, monkeypatch):
    """Gives a function from a line to its translation and its issues. `model` gets the beam too."""

    def translate(line, model, **options):
        def answer(source, beam):
            words = [SPACE + word for word in model(join_pieces(source), beam).split()]
            # As many tokens as the source has, so that the length is no issue.
            spaces = [SPACE * n for n in range(len(words), len(source))]
            return [DecodedTokens(words + spaces, -0.1, True)]

        def search(self, sources, beam):
            assert all(len(source) <= self.room for source in sources)
            assert all(set(source) <= set(self.config.vocabularies[0]) for source in sources)
            return [answer(source, beam) for source in sources]

        monkeypatch.setattr(CTranslate2Runtime, "search", search)
        listed = []
        backend = CTranslate2Backend(load_pretrained(base))
        (text,) = Translator(backend, review=listed.append, **options).translate([line])
        return text, "; ".join(record["reason"] for record in listed)

    return translate


def literal(text, beam=1):
    return " ".join(WORDS.get(word.lower(), word) for word in text.split())


@pytest.mark.parametrize(
    "line, expected",
    [
        ("El perro come %s y %d", "The dog eats %s and %d"),
        ("el perro come 12 y 3.5", "the dog eats 12 and 3.5"),
        ("El <b>gato</b> come", "The <b>cat</b> eats"),
        ("El perro ≤ x² y Øresund X1", "The dog ≤ x² and Øresund X1"),
        ("El perro 猫 come ▁", "The dog 猫 eats ▁"),
    ],
)
def test_what_is_not_language_and_what_it_cannot_read_is_copied(scripted, line, expected):
    assert scripted(line, literal) == (expected, "")


def test_a_label_gains_no_capital_and_no_stop(scripted):
    assert scripted("perro rojo", lambda *_: "Red dog.")[0] == "red dog"


def test_capitals_are_read_as_small_letters(scripted):
    answers = {"El perro come.": "The dog eats"}
    assert scripted("EL PERRO COME.", lambda text, _: answers[text]) == ("THE DOG EATS.", "")


def test_tags_follow_their_phrase_when_the_order_changes(scripted):
    answers = {
        "perro": "a dog",
        "come mucho": "eats a lot",
        "el perro rojo come mucho": "lots eats the red dog",
    }
    found = scripted("el <b>perro</b> rojo <i>come mucho</i>", lambda text, _: answers[text])
    assert found == ("<i>lots eats</i> the red <b>dog</b>", "")


def test_a_count_is_shown_as_a_number(scripted):
    answers = {"X1 come 23 gatos": "X1 eats 23 cats"}
    assert scripted("%s come %d gatos", lambda text, _: answers[text]) == ("%s eats %d cats", "")


def test_a_number_is_seen_and_is_hidden_only_if_it_is_lost(scripted):
    answers = {"come 2": "eats two", "come X1": "eats X1", "come 1": "eats just 1"}
    assert scripted("come 1", lambda text, _: answers[text]) == ("eats just 1", "")
    assert scripted("come 2", lambda text, _: answers[text]) == ("eats 2", "")


@pytest.mark.parametrize(
    "answers, expected",
    [
        ({"el gato": "an animal"}, "an animal"),
        ({"el gato": "a cat", "el animal": "one animal"}, "one animal"),
        ({"el gato": "a cat", "el animal": "animals", "el X1": "the X1"}, "the animal"),
    ],
)
def test_a_term_is_shown_in_each_way_until_it_comes_out(scripted, answers, expected):
    found = scripted("el gato", lambda text, _: answers[text], glossary={"gato": "animal"})
    assert found == (expected, "")


def test_a_lost_placeholder_is_sought_with_a_wider_beam(scripted):
    assert scripted("come %s", lambda _, beam: "eats X1" if beam > 2 else "eats") == ("eats %s", "")


@pytest.mark.parametrize("output", ["eats and", "eats X2 and X1", "eats X1 X1 and X2 X3"])
def test_as_a_last_resort_placeholders_are_repaired_and_listed(scripted, output):
    text, listed = scripted("come %s y %d", lambda *_: output)
    assert text == "eats %s and %d"
    assert "placeholder" in listed


def test_an_overlong_sentence_is_cut_and_loses_nothing(scripted):
    text, _ = scripted("el perro come %s y " * 100 + "el gato", literal)
    assert text == "the dog eats %s and " * 100 + "the cat"


SPANS = st.builds(
    Span,
    st.sampled_from(["code", "number", "term"]),
    st.sampled_from(["%s", "7", "17", "X2", "dog"]),
    ordered=st.booleans(),
    guessed=st.booleans(),
    samples=st.sampled_from([(), ("1",), ("2", "17"), ("1.5",), ("1000000",)]),
)
TEXTS = st.text("aX x12.,é≤猫", min_size=1)
SEGMENTS = st.lists(TEXTS | SPANS, min_size=1).map(build_segment)


@settings(max_examples=40)
@given(SEGMENTS, st.sampled_from(MASKING_STYLES), TEXTS)
def test_placeholders_give_back_each_span_once(segment, style, output):
    masked = MaskedSegment(segment, style, lambda text: set(text) & set("é≤猫"))
    assert not set(masked.text) & set("é≤猫")
    copy = masked.unmask(masked.text)
    assert copy == segment or (copy is None and style != "hidden")
    repaired = list_spans(masked.unmask_with_repair(output))
    assert sorted(repaired) == sorted(list_spans(segment))
    assert [s for s in repaired if s.ordered] == [s for s in list_spans(segment) if s.ordered]


@settings(max_examples=40)
@given(SEGMENTS.filter(lambda segment: len(flatten_segment(segment).strip()) > 3))
def test_halves_lose_only_white_space(segment):
    first, second = cut_in_half(segment)
    assert first and second
    assert "".join(flatten_segment(first + second).split()) == "".join(
        flatten_segment(segment).split()
    )


@given(text=st.text().filter(lambda text: SPACE not in text))
def test_the_tokenizer_loses_no_character(base, text):
    model = load_pretrained(base)
    tokens = PretrainedTokenizer(model.sentencepiece[0], model.config.vocabularies[0]).encode(text)
    assert join_pieces(tokens) == " ".join(filter(None, text.split(" ")))


def test_an_output_that_does_not_end_is_listed(base, monkeypatch):
    search = CTranslate2Runtime.search

    def endless(self, sources, beam):
        return search(self, sources, beam, suppress_sequences=[["</s>"]])

    monkeypatch.setattr(CTranslate2Runtime, "search", endless)
    listed = []
    Translator(base, review=listed.append).translate(["el perro"])
    assert "did not end" in listed[0]["reason"]


def test_translating_needs_neither_torch_nor_transformers(base):
    program = (
        "import sys; sys.modules.update(torch=None, transformers=None, huggingface_hub=None);"
        "from nmtkit.cli import main; main()"
    )
    command = [sys.executable, "-c", program, "translate", "-m", base]
    done = subprocess.run(command, input=b"come %s\n", capture_output=True, check=True)
    assert done.stdout.count(b"%s") == 1


def test_without_the_extra_the_error_names_advice(base, monkeypatch):
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    with pytest.raises(NmtkitError, match=r"pip install .*\[pretrained\]"):
        Translator(base)


@pytest.mark.parametrize(
    "command, advice",
    [
        ("translate --reward 1", "leave out --reward"),
        ("translate --no-split", "leave out --no-split"),
        ("decode", "use `nmtkit translate`"),
        ("score", "use `nmtkit translate`"),
    ],
)
def test_what_it_cannot_do_is_refused_with_advice(base, command, advice):
    assert advice in refusal(command, "-m", base, stdin="el perro " * 200)


def test_tune_stores_a_beam_and_fits_the_estimate(base):
    sides = (demo(f"valid.{side}", 20).splitlines() for side in ("es", "en"))
    pairs = write("pairs", "\n".join(map("\t".join, zip(*sides, strict=True))))
    run("tune --raw --beam 1 -o m -m", base, pairs)
    before, after = (json.loads(run("info --json", m).out) for m in (base, "m"))
    assert after["decoding"]["beam"] == 1
    assert (before["quality_weights"], after["quality_weights"]) == ("general", "fitted")

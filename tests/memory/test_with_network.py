"""An app's strings through a real network with a memory, where fuzzy matches bias the search."""

import re

import pytest
from hypothesis import example, given, seed, settings
from hypothesis import strategies as st

from nmtkit import Translator
from nmtkit.formats.document import Unit
from nmtkit.markup.detection import detect_syntax
from tests.commands import SEED

KNOWN = {
    "el": "the",
    "perro": "dog",
    "gato": "cat",
    "mira": "watches",
    "no": "not",
    "mesa": "table",
}
UNKNOWN = ["tamaño", "Original", "tostadora", "URL", "犬"]  # the second search copies such words
PLACEHOLDERS = ["{size}", "{original}", "%(name)s", "%s", "%d"]
OTHERS = [":", ".", "?", "12", "(el lobo)", '"la mesa"', "<b>gato</b>", "mesa roja"]
WORDS = st.lists(st.sampled_from([*KNOWN, *UNKNOWN, *PLACEHOLDERS, *OTHERS]), max_size=3)


def join(*groups):
    return re.sub(r" (?=[:.?])", "", " ".join(word for group in groups for word in group))


def make_unit(source, **fields):
    return Unit("", source, detect_syntax(source), **fields)


@pytest.fixture(scope="module", params=["adaptive", "eager-window", "attention"])
def translator(request, trained):
    return Translator(trained(request.param), beam=2, glossary={"mesa roja": "Round Table"})


@seed(SEED)
@settings(max_examples=settings.default.max_examples // 2)
@given(before=WORDS, old=WORDS, new=WORDS, after=WORDS)
@example(before=[], old=["tamaño"], new=["tostadora"], after=[":", "{size}"])
@example(before=["el"], old=["perro"], new=["gato"], after=["mira", "la", "mesa roja", "%s"])
def test_a_string_near_the_memorys_keeps_its_placeholders(translator, before, old, new, after):
    sources = join(before, old, after), join(before, new, after)
    target = re.sub(r"(?<![%{(<\w])\w+", lambda word: KNOWN.get(word[0], word[0]), sources[0])
    known = make_unit(sources[0], target=target, state="approved")
    options = translator.options._replace(min_quality=0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NMTKIT_DEBUG", "1")  # or a bug would only leave the unit untranslated
        same, near = translator.translate_units(list(map(make_unit, sources)), options, [known])
    assert same.text == target
    if sources[1] and not near.text:
        assert [issue.kind for issue in near.issues][:1] == ["untranslated"]
        return
    for placeholder in [*PLACEHOLDERS, "<b>", "</b>"]:
        assert near.text.count(placeholder) == sources[1].count(placeholder)
    assert re.findall("%[sd]", near.text) == re.findall("%[sd]", sources[1])

import pytest
from hypothesis import given

from nmtkit.errors import NmtkitError
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.icu import ICU
from nmtkit.markup.segment import InvalidTranslation, Span
from tests.markup.fake_translator import awkward, translated


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{n, plural, one {# file} other {# files}}", "{n, plural, one {# FILE} other {# FILES}}"),
        ("on {day, date, short} by {name}", "ON {day, date, short} BY {name}"),
        (
            "{g, select, a {{n, plural, offset:1 =0 {no} other {# of {x}}}} other {it}}",
            "{g, select, a {{n, plural, offset:1 =0 {NO} other {# OF {x}}}} other {IT}}",
        ),
        ("{n, plural, other {a '}' and '#'}}", "{n, plural, other {A '}' AND '#'}}"),
        ("it's ''{name}'' or '{name}', boys'", "IT'S ''{name}'' OR '{name}', BOYS'"),
        ('<a href="{u}" title="to {n}">go</a>', '<a href="{u}" title="TO {n}">GO</a>'),
        ("{n, plural, other {<b>#</b> a & b}}", "{n, plural, other {<b>#</b> A & B}}"),
    ],
)
def test_only_text_and_branches_change(source, expected):
    assert translated(source, detect_syntax(source, "icu")) == expected


def test_an_apostrophe_does_not_quote_the_argument_after_it():
    assert ICU.write(("l'ami d'", Span("code", "{name}"))) == "l'ami d''{name}"


def test_a_broken_message_is_not_translated():
    with pytest.raises(InvalidTranslation, match="never closed"):
        translated("a {n, plural, other {b", ICU)


@given(awkward.filter(lambda text: "<" not in text))  # FormatJS would take it for a tag
def test_text_stays_text(text):
    text = f"{text}x{text}"
    written = translated("{n, plural, other {a#b}}", ICU, lambda _: text)
    (choice,) = ICU.parse(written)
    ((start, end, branch),) = choice.flows
    assert branch.parse(written[start:end]) == (text, Span("number", "#"), text)


def test_deep_nesting_is_refused():
    with pytest.raises(NmtkitError, match="more than 20 arguments"):
        ICU.parse("{a, select, b {" * 5000)

import html5lib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.markup.html import HTML, Html
from nmtkit.markup.segment import list_spans
from tests.markup.fake_translator import awkward, translated


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Open the <0>file</0> <1/> now.", "OPEN THE <0>FILE</0> <1/> NOW."),
        ("It is {{b}}empty{{/b}}, {{ a | b }}", "IT IS {{b}}EMPTY{{/b}}, {{ a | b }}"),
        ('<a   href="a>b" title="Go">it</a>', '<a   href="a>b" title="GO">IT</a>'),
        ("a <img alt=dog src=d.png>", 'A <img alt="DOG" src=d.png>'),
        ("use <code>a <b>b</b></code> so", "USE <code>a <b>b</b></code> SO"),
        ('a <i translate="no" title="t">b</i> c', 'A <i translate="no" title="t">b</i> C'),
        ("a &amp; b &lt; &eacute; &brand;<!-- c -->", "A &amp; B &lt; É &brand;<!-- c -->"),
        ("a&nbsp;b &copy; c&#8482;", "A&nbsp;B &copy; C&#8482;"),
        ("see <link>this</link><br>too", "SEE <link>THIS</link><br>TOO"),
        ("{% if a %}one{% endif %}", "{% if a %}ONE{% endif %}"),
    ],
)
def test_only_text_and_readable_attributes_change(source, expected):
    assert translated(source, HTML) == expected


def test_what_each_tag_is():
    spans = list_spans(HTML.parse("<p><b>a</b> <file> <i>b<br><img></u></p>"))
    kinds = "boundary open close code void boundary void void boundary"
    assert [span.kind for span in spans] == kinds.split()


def test_a_line_break_ends_a_sentence_unless_that_goes_on():
    spans = list_spans(HTML.parse("The user name<br/>is not valid<br/>Try again"))
    assert [span.kind for span in spans] == ["void", "boundary"]


def test_loose_html_gains_no_entities():
    assert translated("<0>a & b < c</0>", Html(loose=True)) == "<0>A & B < C</0>"


@given(awkward, st.sampled_from("\"'"), st.booleans())
def test_text_stays_text(text, quote, loose):
    text = f"x{text}"
    written = translated(f"<a title={quote}a{quote}>b</a>", Html(loose), lambda _: text)
    (link,) = html5lib.parseFragment(written)
    assert (link.attrib, link.text, len(link)) == ({"title": text}, text, 0)

import re
import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.markup.detection import MARKUPS, detect_file_markup, detect_syntax
from nmtkit.markup.format_strings import FormatString
from nmtkit.markup.segment import PLAIN, Span, Syntax, build_segment, list_spans
from tests.markup.fake_translator import awkward, translated


@dataclass(frozen=True)
class Percent(Syntax):
    """`%s` is an argument, and `%%` a per cent sign."""

    def parse(self, text):
        parts = re.split("(%[%s])", text)
        return build_segment(
            {"%s": Span("code", "%s", ordered=True), "%%": "%"}.get(p, p) for p in parts
        )

    def write(self, segment):
        return "".join(p.replace("%", "%%") if isinstance(p, str) else p.text for p in segment)


@pytest.mark.parametrize(
    "text",
    [
        "A dog runs.",
        "<b>%<name>s</b> has %<PRIu64>",
        "cannot open `%s' or ``this''",
        "Usage: copy <file> [-a][-b] [dir](s) m[i][j] f[0](x)",
        "2 * 3 ** 4, src/**/a/** and a < b > c",
        "Hello {name}, {{user}} and `</b>`",
        r"It's in 'C:\' now",
    ],
)
def test_auto_takes_nothing_that_could_be_a_mistake(text):
    assert detect_syntax(text) == PLAIN


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Call :func:`open` first.", "CALL :func:`open` FIRST."),
        ("Run ``make`` on *name*.", "RUN ``make`` ON *name*."),
        ("    - see [it](a.html)\n  and so ", "    - SEE [IT](a.html)\n  AND SO "),
        ("[the manual][guide]", "[THE MANUAL][guide]"),
        ("a `<i>b</i>` <b>c</b>", "A `<i>b</i>` <b>C</b>"),
        ("Open <0>it</0> & go", "OPEN <0>IT</0> & GO"),
        ("<b>a</b> &amp; b", "<b>A</b> &amp; B"),
        ("It is {{b}}empty{{/b}}.", "IT IS {{b}}EMPTY{{/b}}."),
        ("on {day, date, short}", "ON {day, date, short}"),
        (r"Can\'t <a href=\"x\">go</a>", r"CAN\'T <a href=\"x\">GO</a>"),
    ],
)
def test_auto_takes_what_is_unmistakable(source, expected):
    assert translated(source, detect_syntax(source)) == expected
    assert detect_syntax(source, "none") == PLAIN


def test_a_new_quote_is_escaped_as_the_source_s_are():
    source = r"Can\'t open"
    assert translated(source, detect_syntax(source), lambda _: "l'ouvrir") == r"l\'ouvrir"


def test_a_file_s_strings_choose_together():
    assert detect_file_markup(["Use *name*.", "Call :func:`f`.", "Plain."]) == "rst"
    assert detect_file_markup(["Call ``f``.", *["Plain."] * 50]) == "auto"
    assert detect_file_markup(["Hi {name}", "{n, plural, other {#}}"]) == "icu"
    assert detect_file_markup(["Call :func:`f`."], "none") == "none"


def test_a_placeholder_may_stand_inside_a_tag():
    source = '<a href="%s" title="5%% of %s">all 5%%</a> %s'
    syntax = detect_syntax(source, first=Percent())
    assert [span.ordered for span in list_spans(syntax.parse(source))] == [True, False, True]
    assert translated(source, syntax) == '<a href="%s" title="5%% OF %s">ALL 5%%</a> %s'


@given(st.lists(awkward).map("".join), st.sampled_from(MARKUPS))
def test_any_string_parses_into_spans_that_it_holds(text, markup):
    for span in list_spans(detect_syntax(text, markup).parse(text)):
        assert span.text
        assert all(0 <= start <= end <= len(span.text) for start, end, _ in span.flows)


def test_plain_text_imports_no_parser():
    program = (
        "import sys; from nmtkit.markup.detection import detect_syntax; detect_syntax('A dog.');"
        "print({'pyromark', 'html', 'nmtkit.markup.rst', 'nmtkit.markup.icu'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_syntaxes_keep_the_names_that_stored_memory_indexes_hold():
    assert repr(detect_syntax("<b>%s</b>", first=FormatString("c")).grammar) == (
        "Layered(first=FormatString(language='c', bare=True), then=Html(loose=False, language=''))"
    )
    assert repr(detect_syntax("``a``").grammar) == "Rst(names=False)"

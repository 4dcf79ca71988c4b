import shutil
import subprocess

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.markup.format_grammars import GRAMMARS
from nmtkit.markup.format_strings import FormatString, build_flag_syntax
from nmtkit.markup.segment import InvalidTranslation, Span, list_spans
from nmtkit.quality.spans import check_translation

# For each language, two directives that may change places, and two that may not.
DIRECTIVES = {
    "awk": ("%1$s %2$5.2f", "%s %-5d"),
    "boost": ("%1% %|2$-10|", "%s %|-10|"),
    "c": ("%1$s %2$-8.3lu", "%.*s %<PRIu64>"),
    "c++": ("{0} {1:>8}", "{} {:x}"),
    "csharp": ("{0,-8} {1:dd\xa0MMM}", ""),
    "d": ("%1$s %2$d", "%s %,3d"),
    "elisp": ("%1$s %2$d", "%S %-5d"),
    "gcc-internal": ("%1$qs %2$wu", "%q#T %<-f%s%>"),
    "gfc-internal": ("%1$s %2$d", "%s %L"),
    "go": ("%[1]s %6.2[2]f", "%+v %t"),
    "java": ("{0} {1,number,#.#}", ""),
    "java-printf": ("%1$s %2$tY", "%(d %<s"),
    "javascript": ("%1$s %2$d", "%j %5.2f"),
    "kde": ("%1 %2", ""),
    "kde-kuit": ("%1 %2", ""),
    "librep": ("%1$s %2$d", "%S %^5d"),
    "lisp": ("", "~a ~10,'0d"),
    "lua": ("", "%q %5.2f"),
    "modula2": ("", "%s %-5u"),
    "objc": ("%1$@ %2$ld", "%@ %lu"),
    "object-pascal": ("%0:s %1:8.2f", "%s %-5d"),
    "ocaml": ("%1$s %2$d", "%S %Ld"),
    "perl": ("%1$s %2$d", "%vd %lld"),
    "perl-brace": ("{a} {b_c}", ""),
    "php": ("%1$s %2$05d", "%'*10s %d"),
    "python": ("%(a)s %(b(c))5.2f", "%r %*d"),
    "python-brace": ("{a.b} {c:>{d}}", "{} {:x}"),
    "qt": ("%1 %L2", ""),
    "qt-plural": ("%n %Ln", ""),
    "ruby": ("%<name>s %{count}", "%s %-5d"),
    "rust": ("{a} {b:>8}", "{} {:?}"),
    "scheme": ("", "~s ~:d"),
    "sh": ("$a ${b}", ""),
    "sh-printf": ("%1$s %2$d", "%s %5d"),
    "smalltalk": ("%1 %2", ""),
    "tcl": ("%1$s %2$d", "%s %ld"),
    "ycp": ("%1 %2", ""),
}
CASES = [
    (language, *pair.split(" "), ordered)
    for language, pairs in DIRECTIVES.items()
    for pair, ordered in zip(pairs, (False, True), strict=True)
    if pair
]
SIGNS = st.lists(st.sampled_from([*"%{}~$'|<#\\ ", "s", "1", "%s", "{0}", "$x", "~a"]), max_size=5)


def test_every_language_has_a_case():
    assert set(GRAMMARS) - set(DIRECTIVES) == {"java-choice", "likely", "named-braces"}


@pytest.mark.parametrize("language, first, second, ordered", CASES)
def test_directives_are_whole_and_keep_their_order_if_they_must(language, first, second, ordered):
    syntax, source = FormatString(language), f"a {first}x, b {second}."
    spans = [Span("code", text, ordered=ordered) for text in (first, second)]
    if language == "sh":
        source = source.replace("x", "-")
    assert list_spans(syntax.grammar.parse(source)) == spans
    assert syntax.write(syntax.parse(source)) == source
    if ordered:
        with pytest.raises(InvalidTranslation, match="changed places"):
            check_translation(source, f"b {second}, a {first}.", syntax)
    else:
        check_translation(source, f"b {second}, a {first}.", syntax)


@pytest.mark.parametrize(
    "language, text, written",
    [
        ("c", "100% sûr", "100%% sûr"),
        ("java", "l'objet", "l''objet"),
        ("csharp", "a { b }", "a {{ b }}"),
        ("lisp", "~ 5", "~~ 5"),
        ("qt", "100% sûr", "100% sûr"),
    ],
)
def test_text_stays_text(language, text, written):
    assert FormatString(language).write((text,)) == written
    check_translation("words", written, FormatString(language))


@pytest.mark.parametrize(
    "code",
    ["`%s'", "%s.txt", "http://%s/a", "/tmp/%s/log", "--depth=%d", "file_%d", "%sMB", "%lds",
     "%dx%d", "argv[%d]", "0x%08x"],
)  # fmt: skip
def test_a_directive_stays_with_the_code_around_it(code):
    span = Span("code", code, ordered=True)
    assert FormatString("c").parse(f"see {code}, and %d-bit") == (
        *("see ", span, ", and "),
        *(Span("code", "%d", ordered=True), "-bit"),
    )


def test_the_branches_of_a_choice_are_text():
    (span,) = FormatString("java").parse("{0,choice,0#no files|1<{0,number} files}")
    assert [span.text[start:end] for start, end, _ in span.flows] == [
        "no files",
        "{0,number} files",
    ]


@pytest.mark.parametrize(
    "flags, found",
    [
        ("python-format python-brace-format", ["%s", "{a}"]),
        ("c-format python-format", ["%s"]),
        ("possible-c-format no-python-brace-format", ["%s"]),
        ("no-c-format unheard-of-format", []),
    ],
)
def test_flags_name_the_syntax(flags, found):
    syntax = build_flag_syntax(flags.split())
    assert [span.text for span in list_spans(syntax.parse("%s and {a}"))] == found
    assert syntax.write(("5%",)) == ("5%%" if found else "5%")


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
@given(SIGNS, SIGNS)
def test_msgfmt_accepts_whatever_passes_the_check(before, after):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for language, first, second, _ in CASES:
        syntax, source = FormatString(language), f"{first} a {second}"
        if language == "kde-kuit":  # it is XML too, which a catalogue sees to
            continue
        one, _, other = syntax.parse(source)
        target = syntax.write(("".join(before), one, " b ", other, "".join(after)))
        try:
            check_translation(source, target, syntax)
        except InvalidTranslation:
            assert language != "c", "any text can be written for printf"
            continue
        flags = [f"{language}-format"]
        catalogue.append(polib.POEntry(msgctxt=language, msgid=source, msgstr=target, flags=flags))
    command = ["msgfmt", "--check-format", "-o", "/dev/null", "-"]
    result = subprocess.run(command, input=str(catalogue), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr

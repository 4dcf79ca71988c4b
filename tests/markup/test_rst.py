import pytest
from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser
from hypothesis import given

from nmtkit.markup.rst import RST, Rst
from nmtkit.markup.segment import InvalidTranslation, Span
from nmtkit.quality.spans import check_translation
from tests.markup.fake_translator import awkward, translated


def read_with_docutils(text):
    settings = frontend.get_default_settings(Parser)
    settings.report_level = 5
    document = utils.new_document("test", settings)
    Parser().parse(text, document)
    return [node.tagname for node in document.findall(nodes.Element)][1:], document.astext()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Call :func:`open` first.", "CALL :func:`open` FIRST."),
        ("See :ref:`the guide <intro>`.", "SEE :ref:`THE GUIDE <intro>`."),
        ("A :term:`file`, :c:func:`f <g>`", "A :term:`file`, :c:func:`f <g>`"),
        ("Run ``make all`` first::", "RUN ``make all`` FIRST::"),
        ("Run this. ::", "RUN THIS. ::"),
        ("*sourcelines* may *not at all* be **so**", "*sourcelines* MAY *NOT AT ALL* BE **SO**"),
        ("`the site <http://a.org>`__ or `a name`_", "`THE SITE <http://a.org>`__ OR `a name`_"),
        ("Get |version| of python_ [1]_ [#n]_", "GET |version| OF python_ [1]_ [#n]_"),
        (r"Two :class:`T`\ s and \*args", r"TWO :class:`T`\ S AND \*ARGS"),
        ("Use '*' or 2 * 3, a|b and __c__", "USE '*' OR 2 * 3, A|B AND __C__"),
        ("- one ``x``\n- two\n", "- ONE ``x``\n- TWO\n"),
        (r"Open C:\Users\me now", r"OPEN C:\Users\me NOW"),
    ],
)
def test_only_text_and_labels_change(source, expected):
    assert translated(source, RST) == expected


@pytest.mark.parametrize(
    ("before", "markup", "after", "shown"),
    [
        ("l'", "``x``", " ici", "l'x ici"),
        ("l'", "``'x'``", "", "l''x'"),
        ("un", "``x``", "s", "unxs"),
        ("«\u00a0", "``x``", "\u00a0»", "«\u00a0x\u00a0»"),
        ("使用", "``x``", "函数", "使用x函数"),
        ("a=", "``x``", "(1)", "a=x(1)"),
    ],
)
def test_markup_is_recognised_beside_any_text(before, markup, after, shown):
    text = RST.write((before, Span("code", markup), after))
    assert read_with_docutils(text) == (["paragraph", "literal"], shown)


def test_a_french_colon_still_shows_before_a_literal_block():
    source = RST.parse("Thus::")
    assert RST.write(("Ainsi :", source[-1])) == "Ainsi\u00a0::"
    assert RST.write((Span("code", "``x``"), " :", source[-1])) == "``x``\u00a0::"
    assert RST.write(("Ainsi.", source[-1])) == "Ainsi. ::"


def test_spaces_move_out_of_emphasis_which_may_become_one_word():
    opening, _, closing = RST.parse("*very fast*")
    translation = RST.write(("si", opening, " rapide ", closing, "!"))
    assert translation == "si *rapide* !"
    check_translation("*very fast*", translation, RST)


def test_names_in_emphasis_can_be_words():
    assert translated("It is *not* so", Rst(names=False)) == "IT IS *NOT* SO"


def test_empty_emphasis_is_invalid():
    opening, _, closing = RST.parse("*very fast*")
    with pytest.raises(InvalidTranslation):
        RST.write(("vite ", opening, closing))


@given(awkward, awkward, awkward)
def test_text_stays_text(first, second, third):
    opening, _, closing = RST.parse("**a b**")
    segment = (f"{first}x", Span("code", "``c``"), f"x{second}", opening, f"x{third}x", closing)
    elements, text = read_with_docutils(RST.write(segment))
    assert elements == ["paragraph", "literal", "strong"]
    assert text.split() == f"{first}xcx{second}x{third}x".split()

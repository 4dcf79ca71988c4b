import pytest
from hypothesis import given
from markdown_it import MarkdownIt

from nmtkit.errors import NmtkitError
from nmtkit.markup.markdown import MARKDOWN
from tests.markup.fake_translator import awkward, translated

JUDGE = MarkdownIt().enable("strikethrough")


def read_with_markdown_it(text):
    opening, inline, _ = JUDGE.parse(text)
    assert opening.type == "paragraph_open"
    elements = [token.type for token in inline.children if token.type != "text"]
    return elements, "".join(token.content for token in inline.children)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('[the manual](doc.html "User manual")', '[THE MANUAL](doc.html "USER MANUAL")'),
        ("[the manual][guide] or [this]", "[THE MANUAL][guide] OR [THIS]"),
        ("Run `find . | head` at <http://a.org>", "RUN `find . | head` AT <http://a.org>"),
        ("***very** much* ~~so~~[^note]", "***VERY** MUCH* ~~SO~~[^note]"),
        ("[![a *dog*](d.png 'Rex')](big.png)", "[![A *DOG*](d.png 'REX')](big.png)"),
        ("a <b>big</b> <kbd>key</kbd>, $x^y$", "A <b>BIG</b> <kbd>key</kbd>, $x^y$"),
        ("See [it]({{ site.url }}/a) {{ a_ | b_ }}", "SEE [IT]({{ site.url }}/a) {{ a_ | b_ }}"),
        ("<Step a={{b: 1}}>one</Step>", "<Step a={{b: 1}}>ONE</Step>"),
        ("a wrapped\nline  \nand more\n", "A WRAPPED LINE  \nAND MORE\n"),
        ("# Title\n\n- one\n\n```\ncode\n```\n", "# TITLE\n\n- ONE\n\n```\ncode\n```\n"),
        ("a_b * c < d & e [f] 1. g", "A_B * C < D & E [F] 1. G"),
        (r"\*é\* in 2024. a_b", r"\*É\* IN 2024. A_B"),
    ],
)
def test_only_text_labels_and_titles_change(source, expected):
    assert translated(source, MARKDOWN) == expected


@pytest.mark.parametrize(
    ("before", "inside", "after"), [("un", " mot ", "!"), ("", "注意：", "这"), ("l", "«a»", "s")]
)
@pytest.mark.parametrize("source", ["**a**", "__a__"])
def test_emphasis_is_recognised_beside_any_text(source, before, inside, after):
    opening, _, closing = MARKDOWN.parse(source)
    text = MARKDOWN.write((before, opening, inside, closing, after))
    assert read_with_markdown_it(text) == (["strong_open", "strong_close"], before + inside + after)


def test_two_emphasised_words_do_not_fuse():
    opening, _, closing = MARKDOWN.parse("_a_")
    assert MARKDOWN.write((opening, "a", closing, opening, "b", closing)) == "_a_ _b_"


@given(awkward, awkward, awkward)
def test_text_stays_text(first, second, third):
    code, _, opening, _, closing = MARKDOWN.parse("`c` [a](b)")
    segment = (f"{first}x", code, f"x{second}", opening, f"x{third}", closing)
    elements, text = read_with_markdown_it(MARKDOWN.write(segment))
    assert elements == ["code_inline", "link_open", "link_close"]
    assert text.split() == f"{first}xcx{second}x{third}".split()


@given(awkward)
def test_an_alt_and_a_title_stay_text(text):
    written = translated('![a](b "c")', MARKDOWN, lambda _: f"x{text}x")
    (image,) = JUDGE.parse(written)[1].children
    assert image.attrs["title"].split() == f"x{text}x".split()
    assert "".join(token.content for token in image.children).split() == f"x{text}x".split()


def test_deep_nesting_is_refused():
    with pytest.raises(NmtkitError, match="nests more than 100"):
        MARKDOWN.parse("![" * 200 + "a" + "](b)" * 200)

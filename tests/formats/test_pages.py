import re

import html5lib
import pytest
import yaml
from hypothesis import given
from markdown_it import MarkdownIt

from nmtkit.errors import NmtkitError
from nmtkit.formats import pages
from nmtkit.formats.document import ReadOptions
from nmtkit.formats.page_pairs import pair_page_units
from nmtkit.formats.registry import identify_format, read_document
from nmtkit.io.reader import Source
from tests.markup.fake_translator import awkward, filled

# Each is the translation of a page that has its words in lower case.
MARKDOWN = [
    "---\ntitle: A DOG\nslug: a-dog\ndescription: 'IT''S BIG' # c\n---\n\nTEXT\n",
    '+++\ntitle = "A DOG"\nslug = "a"\n[menu]\ntitle = "main"\n+++\nTEXT\n',
    "---\nNO SETTINGS\n---\n",
    "# ONE {#one}\n\n## TWO `x` {/*two*/}\n\n### THREE ###\n\nFOUR\n====\n",
    "- [ ] ONE\n  1. TWO\n\n> [!note]\n> THREE  \n> FOUR\n\nA[^n]\n\n[^n]: NOTE\n",
    "```sh\nset -e\n:::tip a\n<Note>\n```\n\n    indented code\n",
    "| A | B \\| C |\n|---|:-:|\n| `a\\|b` | D |\n",
    ":::tip[A TITLE]\nTEXT\n:::\n\n::: warning A TITLE\nTEXT\n:::\n",
    '!!! note "A TITLE"\n\n    TEXT\n\n        code\n\nMORE\n',
    "import a from './a'\nexport const b = {\n\n  c: 1}\n\nTEXT {props.name}\n",
    '<Tabs>\n  <Tab value="a"\n    label="ONE">\n    TEXT `x`\n  </Tab>\n</Tabs>\n',
    "<Codeblock>\n\nnpm install\n\n</Codeblock>\n\nTEXT\n",
    '<div translate="no">\n\nkept\n\n</div>\n\nTEXT\n',
    '> <p align="center"\n> title="A">B <img alt="C">\n> </p>\n\n<!-- a\n\nb -->\n',
    "{% highlight ruby %}\n    puts a\n\nputs b\n{% endhighlight %}\n\n[toc]\n\nTEXT\n",
    "{{< note >}}\nSEE [[a page]]\n{: .wide}\n{{< /note >}}\n\nTERM\n: MEANING\n",
    "> [!info] A TITLE\n> TEXT\n",
]
HTML = [
    "<!doctype html><title>A DOG</title><meta name=description content='BIG'><p>TEXT",
    "<p>A <b>BIG</b> <code>dog</code>.</p>\n<pre>a <b>b</b></pre><textarea>c</textarea>",
    "<script>a<b</script><style>p{}</style><script><!--<script></script>a--></script>TEXT",
    '<p translate="no">a<p>B<div class="notranslate">c <i translate="yes">D</i> e</div>F',
    '<nav><a href="a" title="GO">HOME</a> | <a href="b"><img alt="A DOG"></a></nav>',
    '<input type="submit" value="SEND"><input value="a" placeholder="NAME">',
    '<html lang="fr"><p>A <i lang="de">hund</i> <svg><text>a</text></svg>',
    "---\nlayout: page\ntitle: A\n---\n<p>B {# c #} {{ f({d: 1}) }} <% if e < 1 %>F<%= g %>",
    "{{#if a}}B{{else}}C{{/if}}",
]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")

    def read(content, name="a.md"):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(identify_format(path), Source(path), ReadOptions(("en", "fr")))

    return read


@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize(
    ("name", "text"), [*(("a.md", text) for text in MARKDOWN), *(("a.html", text) for text in HTML)]
)
def test_only_text_changes(read, name, text, start, line_end):
    expected = start + text.replace("\n", line_end)
    source = re.sub(r"(?<!<)(?<!</)[A-Z]", lambda letter: letter[0].lower(), expected)
    assert filled(read(source, name)).decode() == expected
    assert filled(read(source, name), str).decode() == source


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.md", "> in a blue\n> dress\nnow\n", "> IN A BLUE DRESS NOW\n"),
        ("a.md", "[a b], [c][]\n\n[A b]: x\n[c]: y\n", "[A B][a b], [C][c]\n\n[A b]: x\n[c]: y\n"),
        ("a.md", "---\ntitle: >\n  a\n  b\nc: d\n---\n", '---\ntitle: "A B"\nc: d\n---\n'),
        ("a.mdx", "a \\{ b &lt;3\n", "A \\{ B &lt;3\n"),
        ("a.html", "<p>\n  in a blue\n  dress\n</p>", "<p>\n  IN A BLUE DRESS\n</p>"),
        ("a.html", "<html lang=en-GB><img alt=a>", '<html lang=fr><img alt="A">'),
    ],
)
def test_what_is_written_anew(read, name, source, expected):
    assert filled(read(source, name)).decode() == expected
    assert filled(read(source, name), str).decode() == source


def test_lines_may_end_in_carriage_returns(read):
    page = read("---\rtitle: a\rb: c\r---\r```\rd\r```\re\rf\r")
    assert filled(page) == b"---\rtitle: A\rb: c\r---\r```\rd\r```\rE F\r"


def test_a_page_keeps_its_charset(read):
    head = b'<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">'
    page = read(head + b"<p>caf\xe9", "a.html")
    assert filled(page, lambda text: text + "’ 犬") == head + b"<p>caf\xe9\x92 &#29356;"
    assert filled(read("<html><p>a", "a.html"), lambda _: "é") == b"<html><p>&#233;"
    wide = "\ufeff<p>a".encode("utf-16-be")
    assert filled(read(wide, "a.html")) == "\ufeff<p>A".encode("utf-16-be")


def elements_and_text(markup):
    root = html5lib.parse(markup)
    return [element.tag for element in root.iter()], "".join(root.itertext()).split()


@given(awkward, awkward)
def test_a_translation_stays_text_in_markdown(read, before, after):
    body = "# Q\n\nQ\n\n- Q\n\n> Q\n\n| Q |\n|---|\n\nQ\n===\n\n<div>\nQ\n</div>\n"
    text = f"{before}x{after}"
    written = filled(read(f"---\ntitle: Q\n---\n{body}"), lambda _: text).decode()
    settings, page = written.split("\n---\n", 1)
    assert yaml.safe_load(settings) == {"title": text}
    judge = MarkdownIt().enable(["table", "strikethrough"])
    elements, _ = elements_and_text(judge.render(body))
    assert elements_and_text(judge.render(page)) == (elements, text.split() * 7)


@given(awkward)
def test_a_translation_stays_text_in_html(read, text):
    source, text = "<title>a</title> <p title=a>a</p> <ul><li>a", f"{text}x{text}"
    written = filled(read(source, "a.html"), lambda _: text).decode()
    assert elements_and_text(written) == (elements_and_text(source)[0], text.split() * 3)
    assert html5lib.parse(written).find(".//{*}p").attrib == {"title": text}


def test_ids_stay_when_another_section_changes(read):
    page = "# A\n\nb\n\n{}## C {{#c}}\n\nd\n\n- e\n\n### F\n\ng\n"
    before, after = (
        {unit.source: unit.id for unit in read(page.format(more)).list_units()}
        for more in ("", "new\n\n## New\n\n")
    )
    assert before.items() < after.items()
    assert [(unit.id, unit.line) for unit in read(page.format("")).list_units()][-3:] == [
        ("#c/li 1", 9),
        ("#c.1/h3 1", 11),
        ("#c.1/p 1", 13),
    ]


def test_a_heading_that_its_page_links_to_keeps_its_id(read):
    page = read("[see](#first-steps)\n\n# First steps\n\n# Other\n")
    expected = b'[x](#first-steps)\n\n# x<a id="first-steps"></a>\n\n# x\n'
    assert filled(page, lambda _: "x") == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.md", "---\ntitle: a: b\n---\n", "a.md, line 1: the front matter is not valid YAML"),
        ("a.md", "> " * 200 + "a", "a.md: the Markdown nests more than 100"),
        ("a.md", b"a\ncaf\xe9", "a.md, line 2: not valid UTF-8"),
        ("a.html", "<meta charset=rot13>", "unknown charset 'rot13'"),
        ("a.html", "a" * 1001, "has over 1,000 bytes"),
    ],
)
def test_refusals_name_their_cause(read, monkeypatch, name, content, message):
    monkeypatch.setattr(pages, "MAX_PAGE", 1000)
    with pytest.raises(NmtkitError, match=message):
        read(content, name)


@pytest.mark.parametrize(
    ("original", "translation", "expected"),
    [
        ("# a|b|# c|d", "# A|B|# C|D", "a b c d"),
        ("# a|b|c|# d|e", "# A|C|# D|E", "d e"),  # a paragraph is new
        ("# a|b|# c|d", "# C|D", ""),  # so is a section
        ("# a|b|# c {#c}|d", "# C {#c}|D", "c d"),
        ("a|b `one`|c", "B `one`|C|D", "b `one`"),  # as many paragraphs, but not the same
        ("a `one`|b|c", "A `two`|B|c", "b"),  # changed, and untranslated
        ("a|b|" + "c" * 99, "A" * 99 + "|B|C", "b"),
    ],
)
def test_only_sure_pairs_are_given(read, original, translation, expected):
    pairs = pair_page_units(
        *(read(page.replace("|", "\n\n")).list_units() for page in (original, translation))
    )
    assert " ".join(source.source for source, _ in pairs) == expected
    assert all(source.source.lower() == target.source.lower() for source, target in pairs)

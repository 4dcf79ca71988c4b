import re

import pytest
from hypothesis import given

from tests.formats.resources.filling import filled, put, read, text, update
from tests.markup.fake_translator import awkward

# Each is the translation of a page that has its words in lower case.
PAGES = [
    # Hugo
    'A\n\n{{< figure\n    src="a b.png"\n\n    alt="THE \\"B\\" {C}" caption=`"D"\nE`\n/>}}\n\nF\n',
    'A {{< icon name="b" title="C" >}} D {{</* figure alt="e" */>}} F {{% param "g h" %}}\n',
    '[A]({{< ref "b c.md#d" >}}) [E][f]\n\n[f]: {{% relref path="g" %}}\n',
    '{{< chart title="A" >}}\nb: c\n\n- d *e*\n```\n{{< /chart >}}\n\nF\n',
    "- A {{< katex >}}\n  b % c\n  d{{< /katex >}} E {{< kbd >}}f{{< /kbd >}}\n",
    '{{< tabs >}}\n  {{< tab "a" >}}\n    B\n  {{< /tab >}}\n{{< /tabs >}}\n',
    '{{< tab lang="go" >}}\na\n{{< /tab >}}\n\n{{% any %}}\nB\n{{% /any %}}\n',
    '{{< grid >}}\n{{< card title="A" >}}B{{< /card >}}\n{{< /grid >}}\n',
    'A {{< button href="/b" >}}C{{< /button >}} D\n',
    '<div>\n{{< code >}}\na\n\nb\n{{< /code >}}\n<a href="{{< ref "c" >}}">D</a>\n</div>\n',
    '| A |\n|---|\n| {{< b c="d|e" title="F" >}} |\n',
    '{\n  "title": "a b",\n\n  "c": "d"\n}\n\nE\n',
    # Liquid and Jinja
    '{% include a.html\n   b="c d"\n   caption="E" title=f %}\n',
    "{% if a\n  and b %}\nC\n{% endif %}\n",
    "{% comment %}\na\n{% endcomment %}\n\n`{% comment %}` B `{% endcomment %}` {{ c\n| d }}\n",
    "{% raw %}\n## A\n\n```\n{{ b }}\n```\n{% endraw %}\n",
    # MkDocs
    "/// details | A\n    type: b\n\n//// tab | C\nD\n////\n///\n\n/// html | div.e\nF\n///\n",
    '!!! note inline end\n    A\n\n???+ tip "B"\n\n    ===! "C"\n\n        D\n\n            e\n',
    '[A](b){ .c } ![D](e){: width="1" title="F" } `g`{.h} *I*{ data-j }\n{ .k }\n\n# L { .m }\n',
    ":a-b:{ .c } D ++ctrl+e++ ==F **G**== ^^H^^ I^j^ {++K++} {~~L~>M~~} {>>N<<}\n",
    "*[a b]: C D\n\n[E][mod.name]\n\n::: mod.name\n    options:\n      f: g\n",
    'A\n--8<-- "b c"\nD\n\n--8<--\ne f\ng\n--8<--\n',
    '<figure markdown>\n  ![A](b){ c="d" }\n  <figcaption>E</figcaption>\n</figure>\n',
    "<!-- a -->\n\n:   B\n\n    C\n\n<!-- d -->\n\n:   !!! note\n\n        E\n",
    "**A**: B\n",
    # TeX
    "A \\(b + c\\) \\\\(d e\\\\) \\(f\\) \\[g = h\\] $$i$$ J\n$$\nk\n- l\n=\n$$\nM\n",
    "\\[\na \\\\[1pt]\nb\n\\]\n\n\\begin{a}\nb \\begin{c} d \\end{c}\n\n- e\n\\end{a}\n\nF\n",
    # DocFX
    'A [!include[b](c.md)] D\n[!code-csharp[e](f.cs "g")]\n\n> [!div class="h i"]\n> J\n',
    ':::image source="a b" alt-text="C":::\n\n::: zone pivot="d e"\nF\n::: zone-end\n',
]
HTML = '<p>A {{< b\n alt="C" >}} D</p>{{< e title="F" >}}'
HTML += "{% comment %}g{% endcomment %}{% h %}I{% endh %}"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("name", "page"), [*(("a.md", page) for page in PAGES), ("a.html", HTML)])
def test_only_prose_changes(name, page, line_end):
    put({name: page.lower().replace("\n", line_end)})
    run = update(name, f"fr/{name}")
    assert text(f"fr/{name}") == page.replace("\n", line_end) and not run.listed
    assert not update(name, f"fr/{name}").asked


@pytest.mark.parametrize(
    ("source", "function", "expected"),
    [
        ('{{< a alt="b" title=c >}}', '"`{}'.format, '{{< a alt="\\"`b" title="\\"`c" >}}'),
        ("{{< a caption=`b` >}}", '"`{}'.format, '{{< a caption=`"’b` >}}'),
        ("{% a alt=\"b\" title='c' %}", 'l\'"{}"'.format, '{% a alt="l\'”b”" title=\'l’"c"\' %}'),
        ('{{< a alt="b" >}}', "{}\\".format, '{{< a alt="b" >}}'),
        ("a \\(see the list\\) \\[b\\]", str.upper, "A (SEE THE LIST) [B]"),
        ("a", "#1 {}".format, "\\#1 a"),
        ("a", "/// {}".format, "&#47;// a"),
    ],
)
def test_a_translation_is_escaped_for_its_place(source, function, expected):
    assert filled("a.md", source, function) == expected


@given(awkward)
def test_a_translation_stays_within_its_argument(noise):
    page = filled("a.md", '{{< a alt="b" c="d" >}}', lambda _: f"x{noise}")
    assert re.fullmatch(r'\{\{< a alt="(?:[^"\\\n]|\\.)+" c="d" >\}\}', page)


@pytest.mark.parametrize(
    ("page", "kept"),
    [
        ("{{< any >}}\nsome\n\nwords\n{{< /any >}}\n", "some words"),
        ("A {{< any >}}some words{{< /any >}} B\n", "some words"),
        ("{% raw %}\nsome {{ words }}\n{% endraw %}\n", "some {{ words }}"),
        ("{% any %}\nsome words\n{% endany %}\n", "some words"),
        ('{{< any text="Some words" class="a b" >}}\n', "Some words"),
    ],
)
def test_what_is_not_understood_is_listed_until_a_person_edits_it(page, kept):
    put({"a.md": page.replace("A", "a").replace("B", "b")})
    for _ in range(2):
        (entry,) = update("a.md", "b.md").listed
        assert text("b.md") == page and repr(kept) in entry["reason"]
    put({"b.md": page.replace("words", "mots")})
    assert not update("a.md", "b.md").listed and "mots" in text("b.md")


def test_mkdocs_reads_links_and_comments_in_its_own_way():
    put({"mkdocs.yml": "", "a.md": "[a]\n[b.c] d\n\n<!-- e --> [f]\ng\n\n[f]: h\n"})
    update("a.md", "b.md")
    assert text("b.md") == "[A][b.c] D\n\n<!-- e --> [F][f] G\n\n[f]: h\n"


def test_paired_markup_is_known_as_such():
    page = read("a.md", "/// a\n::: b.c\n{{< code\n>}}\nd\n{{< /code >}}\n///\n\n///\n")
    pairs = [(a.cells[0].text, b and b.cells[0].text) for a, b in page.openers.items()]
    assert pairs == [("{{< /code >}}", "{{< code\n>}}"), ("///", "/// a"), ("///", None)]

import shutil
from pathlib import Path

import pytest

from nmtkit.formats.document import ReadOptions
from nmtkit.update.status import LocaleFile, PlannedFile
from tests.formats.resources.filling import edit, put, text, update

ATTR_LIST = {"mkdocs.yml": "markdown_extensions:\n  - attr_list\n"}
HUGO = {"hugo.toml": ""}


def reverse(words):
    return " ".join(word[::-1] for word in words.split(" "))


def run(source="en", target="fr", **options):
    """Update a tree, and check that a second run finds nothing to do."""
    first = update(source, target, reverse, **options)
    files = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    second = update(source, target, reverse)
    assert not (first.failed or second.asked or second.listed)
    assert files == {path: path.read_bytes() for path in files}
    return first


@pytest.mark.parametrize(
    ("project", "url", "page", "expected"),
    [
        ({}, "b.md#an-ant", "# An ant\n\n# Bee", '# nA tna<a id="an-ant"></a>\n\n# eeB'),
        ({}, "b.md#ant-1", "# Ant\n\n# Ant", '# tnA\n\n# tnA<a id="ant-1"></a>'),
        ({}, "b.html#caf%C3%A9-x", "Café `x`\n===", 'éfaC `x`<a id="café-x"></a>\n==='),
        ({}, "b.md#ant", "# Ant\n\n# Tna", '# tnA<a id="ant"></a>\n\n# anT'),
        ({}, "b.md#pop", "# pop", "# pop"),
        ({}, "https://x.org/b.md#ant", "# Ant", "# tnA"),
        ({}, "a.md#ant", "# Ant", "# tnA"),
        ({"mkdocs.yml": ""}, "b.md#cafe", "# Café", '# éfaC<a id="cafe"></a>'),
        (ATTR_LIST, "b.md#ant_1", "# Ant\n\n# Ant", "# tnA\n\n# tnA { #ant_1 }"),
        (ATTR_LIST, "b.md#ant", "# :an-icon: Ant { .a }", "# :an-icon: tnA { .a #ant }"),
        (ATTR_LIST, "b.md#An_Ant", "# An ant", "# nA tna { #An_Ant }"),
        (ATTR_LIST, "b.md#x-ant", '# X\n\n=== "Ant"', '# X\n\n=== "tnA<a id="x-ant"></a>"'),
        (HUGO, "/docs/b/#ant", "# Ant", "# tnA {#ant}"),
        (HUGO, "b.md#ant", "## Ant ##", "## tnA {#ant}"),
        (HUGO, "/a-permalink/#ant", "# Ant", "# tnA {#ant}"),
        (HUGO, "b.md#own", "# Ant {#own}", "# tnA {#own}"),
        ({}, '{{< relref "b#ant" >}}', "# Ant", "# tnA {#ant}"),
        ({"docusaurus.config.js": ""}, "./b#ant", "# Ant", "# tnA {#ant}"),
    ],
)
def test_a_linked_heading_keeps_its_id(project, url, page, expected):
    put({**project, "en/a.md": f"[Go]({url})\n", "en/b.md": f"{page}\n"})
    run()
    assert (text("fr/a.md"), text("fr/b.md")) == (f"[oG]({url})\n", f"{expected}\n")


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.md", "[x]: c.md\n[x]: b.md#ant\n"),
        ("a.md", '{{< card link="b#ant" >}}\n'),
        ("a.md", "---\nlinks:\n  - b.md#ant\n---\n"),
        ("a.html", '<a href="b.html#ant">Go</a>\n'),
    ],
)
def test_links_of_any_kind_count(name, page):
    put({f"en/{name}": page, "en/b.md": "# Ant\n"})
    run()
    assert '"ant"' in text("fr/b.md")


@pytest.mark.parametrize(("project", "pin"), [({}, '<a id="{}"></a>'), (HUGO, " {{#{}}}")])
def test_an_anchor_outlasts_changes(project, pin):
    put({**project, "en/a.md": "Go\n", "en/b.md": "# Ant\n\nBee\n"})
    run()
    put({"en/a.md": "[Go](b.md#ant)\n"})  # only the linking page changes
    assert run().asked == ["[Go](b.md#ant)"]
    assert run(again=True).asked[1:] == ["Ant", "Bee"]
    assert text("fr/b.md") == f"# tnA{pin.format('ant')}\n\neeB\n"
    put({"fr/b.md": "# Fourmi\n\neeB\n"})
    assert run().asked == []
    edit("en/b.md", "# Ant", "## Ant\n\nCat\n\n# Ant")  # a new heading takes the id
    run()
    first, _, second, _ = text("fr/b.md").split("\n\n")
    assert first.endswith(pin.format("ant")) and "ant" not in second and "Fourmi" in text("fr/b.md")


@pytest.mark.parametrize("heading", ["# Fourmi", "# Une {#fourmi}"])
@pytest.mark.parametrize("project", [HUGO, ATTR_LIST])
def test_a_translator_s_own_id_stays(project, heading):
    put({**project, "en/a.md": "Go\n", "en/b.md": "# Ant\n\nBee\n"})
    run()
    put({"fr/b.md": f"{heading}\n\n[Abeille](#fourmi)\n", "en/a.md": "[Go](b.md#ant)\n"})
    run()
    if project is HUGO:  # which has no second anchor for a heading
        assert text("fr/a.md") == "[oG](b.md#fourmi)\n" and heading + "\n" in text("fr/b.md")
    else:
        assert text("fr/b.md").replace('<a id="ant"></a>', "", 1).startswith(heading + "\n")
        assert '"ant"' in text("fr/b.md")
    assert run(again=True).asked == ["[Go](b.md#ant)"]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.md", '![X](@a.png?v=1 "X") [X](<@a b.txt>) [X](@a%20b.txt#x) [X](@src/)\n'),
        ("a.md", "[X][x] `[X](../a.png)` [X](../none) [X](b.md) [X](/a.png)\n\n[x]: @a.png\n"),
        ("a.md", "[X](@README.md) [X](@../README.md)\n"),
        ("a.md", "---\ncover: @a.png\n---\n\n[!INCLUDE [x](@README.md)]\n"),
        ("a.mdx", "import X from '@a.png'\n\n<Img src={require('@a.png')} />\n"),
        ("a.html", '<link href="@a.png"><p style="top: url(@a.png)">X <a href=@src>X</a></p>\n'),
        ("a.html", '<img srcset="@a.png 2x, @a.png"><script src="@a.png"></script>\n'),
    ],
)
def test_a_link_that_leaves_the_folder_still_resolves(name, page):
    others = [
        "a.png",
        "a b.txt",
        "src/a",
        "README.md",
        "../README.md",
        "docs/README.md",
        "docs/b.md",
    ]
    put({f"top/{path}": "X\n" for path in others} | {f"top/docs/{name}": page.replace("@", "../")})
    for again in False, True:
        run("top/docs", "top/docs/fr", again=again)
        assert text(f"top/docs/fr/{name}") == page.replace("@", "../../")


def test_a_person_s_text_gets_the_new_path_and_compares_as_before():
    put({"LICENSE": "", "docs/a.md": 'See <a href="../LICENSE">it</a> [here](fr/a.md)\n'})
    run("docs", "docs/fr")
    assert "(a.md)" in text("docs/fr/a.md")
    put({"docs/fr/a.md": 'Voir <a href="../LICENSE">ici</a>\n'})
    run("docs", "docs/fr")
    assert text("docs/fr/a.md") == 'Voir <a href="../../LICENSE">ici</a>\n'
    paths, options = (Path("docs/a.md"), Path("docs/fr/a.md")), ReadOptions(("en", "fr"))
    (unit,) = PlannedFile(LocaleFile("markdown", *paths, "", options, True)).list_approved()
    assert unit.target == 'Voir <a href="../LICENSE">ici</a>'


@pytest.mark.parametrize("project", [HUGO, {"mkdocs.yml": "plugins:\n  - i18n:\n      a: b\n"}])
def test_a_link_stays_if_the_generator_resolves_it(project):
    put({**project, "a.png": "", "docs/a.md": "![X](../a.png)\n"})
    run("docs", "docs/fr")
    assert text("docs/fr/a.md") == "![X](../a.png)\n"


def test_a_dry_run_names_the_pages_whose_links_it_would_repair(capsys):
    put({"en/a.md": "[Go](#ant)\n\n# Ant\n"})
    run()
    edit("fr/a.md", '<a id="ant"></a>', "")
    update("en", "fr", dry_run=True)
    assert capsys.readouterr().out == "relink\tfr/a.md\n" and "<a" not in text("fr/a.md")


def test_a_record_from_before_the_dialects_still_tells_who_wrote_what():
    shutil.copytree(Path(__file__).parents[1] / "stored/record-2-dialects", ".", dirs_exist_ok=True)
    expected = text("fr/a.md").replace("/// WARNING EEL ///", "/// warning\nleE\n///")
    result = run()
    assert (result.asked, result.listed) == (["Eel"], [])
    assert text("fr/a.md") == expected.replace("FLY\n\nGNU", "fly\n\ngnu")

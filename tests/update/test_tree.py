import logging
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import ReadOptions
from nmtkit.report import NOTICE
from nmtkit.update.file import Updater
from nmtkit.update.guards import check_not_linked, restrict_review
from nmtkit.update.tree import open_tree, translate_tree
from tests.commands import run, wait_for
from tests.formats.resources.filling import EN_FR, ToyTranslator, put, read, text, update


@pytest.fixture(autouse=True)
def _without_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


def snapshot():
    files = (path for path in Path().rglob("*") if path.is_file())
    return {str(path): (path.read_bytes(), path.stat().st_ino) for path in files}


def shown():
    return {name for name in snapshot() if not name.endswith(".nmtkit")}


def logged(caplog, level=NOTICE):
    return [record.getMessage() for record in caplog.records if record.levelno == level]


def opened(source, target, review=None):
    return open_tree(Path(source), Path(target), ReadOptions(EN_FR), review, dry_run=False)


JSON, PAGE = '{"a": "Ant"}', "Ant\n"
ANDROID = '<resources><string name="a">Ant</string></resources>'
COLOURS = '<resources><color name="a">#fff</color></resources>'
XLIFF = (
    '<xliff><file><body><trans-unit id="a"><source>Ant</source></trans-unit></body></file></xliff>'
)


def po(language="", *messages, target="", date=""):
    header = f'msgid ""\nmsgstr "Language: {language}\\nPOT-Creation-Date: {date}\\n"\n'
    return header + "".join(f'\nmsgid "{m}"\nmsgstr "{target}"\n' for m in messages or ["Ant"])


def ts(language, target=""):
    message = f"<message><source>Ant</source><translation>{target}</translation></message>"
    return f'<TS language="{language}"><context><name>A</name>{message}</context></TS>'


def catalogues(pattern, codes, write=po):
    return {pattern.format(code): write(code) for code in codes.split()}


DJANGO = "{}/LC_MESSAGES/a.po"


@pytest.mark.parametrize(
    "files, source, target, written",
    [
        ({"en.json": JSON, "de.json": JSON, "package.json": JSON}, ".", ".", {"fr.json"}),
        ({"en.json": JSON, "en-GB.json": JSON, "fr-FR.json": "{}"}, ".", ".", {"fr-FR.json"}),
        ({"app_en.arb": JSON, "a.en.yml": "en: {a: Ant}"}, ".", ".", {"app_fr.arb", "a.fr.yml"}),
        ({"en/x/a.json": JSON, "de/x/a.json": JSON}, ".", ".", {"fr/x/a.json"}),
        ({"en.lproj/a.strings": '"a" = "Ant";'}, ".", ".", {"fr.lproj/a.strings"}),
        ({"a.properties": "a=Ant"}, ".", ".", {"a_fr.properties"}),
        ({"a.md": PAGE, "a.de.md": PAGE}, ".", ".", {"a.fr.md"}),
        (
            {
                "values/s.xml": ANDROID,
                "values-de/s.xml": ANDROID,
                "values/c.xml": COLOURS,
                "layout/a.xml": "<a/>",
            },
            ".",
            ".",
            {"values-fr/s.xml"},
        ),
        ({"a.xlf": XLIFF, "de.xlf": XLIFF, "main.ts": "let a;"}, ".", ".", {"a.xlf"}),
        ({"a.properties": "a=Ant", "a_en.properties": ""}, ".", ".", {"a_fr.properties"}),
        (
            dict.fromkeys(["values/a.xml", "values/donottranslate.xml"], ANDROID),
            ".",
            ".",
            {"values-fr/a.xml"},
        ),
        ({"en/a.xlf": XLIFF, "de/a.xlf": XLIFF}, ".", ".", {"fr/a.xlf"}),
        ({"en/a.pot": 'msgid "Ant"\nmsgstr ""\n'}, "en", "out", {"out/a.po"}),
        ({"en/a.en.yml": "en: {a: Ant}", "fr/a.fr.yml": "fr:"}, "en", "fr", {"fr/a.fr.yml"}),
        (
            {"a.md": PAGE, "de/a.md": PAGE, "how.md": PAGE, "how-to.md": PAGE, "it/b.md": PAGE},
            ".",
            "fr",
            {"fr/a.md", "fr/how.md", "fr/how-to.md", "fr/it/b.md"},
        ),
        (
            {
                "en/a.md": "![Ant](img/a%20b.png)\n",
                "en/img/a b.png": "x",
                "en/Makefile": "x",
                "en/.git/a.md": PAGE,
            },
            "en",
            "fr",
            {"fr/a.md", "fr/img/a b.png"},
        ),
        ({"en/a.md": PAGE, "en/hr/a.md": PAGE}, "en", "fr", {"fr/a.md", "fr/hr/a.md"}),
        ({"en/x/a.md": PAGE, "en/x/it/a.md": PAGE}, "en/x", "fr/x", {"fr/x/a.md", "fr/x/it/a.md"}),
        ({"en/a.md": PAGE, "en/fr/a.md": PAGE}, ".", ".", {"fr/a.md", "fr/fr/a.md"}),
        ({"en/a.md": PAGE, "fr_FR/b.md": PAGE}, ".", ".", {"fr_FR/a.md"}),
        ({"en/a.md": PAGE, "fr/b.md": PAGE, "fr_CA/a.md": ""}, ".", ".", {"fr/a.md"}),
        (catalogues("{}.po", "ca@valencia de en_GB fr fr_CA shn"), ".", ".", {"fr.po"}),
        (catalogues("po/{}.po", "de en_GB fr fr_CA shn"), "po", "out", {"out/fr.po"}),
        (catalogues("{}.po", "de fr_FR") | {"a.pot": po()}, ".", ".", {"fr_FR.po"}),
        ({"french.po": po("fr"), "german.po": po("de")}, ".", ".", {"french.po"}),
        (catalogues(DJANGO, "de fr fr_CA"), ".", ".", {DJANGO.format("fr")}),
        (catalogues(DJANGO, "de en fr"), ".", ".", {DJANGO.format("fr")}),
        (catalogues(DJANGO, "de en") | {"a.pot": po()}, ".", ".", {DJANGO.format("fr")}),
        (catalogues("app_{}.ts", "de en fr fr_CA", ts), ".", ".", {"app_fr.ts"}),
    ],
)
def test_the_usual_layouts(files, source, target, written):
    put(files)
    assert not update(source, target).failed
    after = snapshot()
    assert {name for name in shown() if text(name) != files.get(name)} == written
    assert update(source, target).asked == [] and snapshot() == after


def test_a_picture_follows_its_source_until_a_person_replaces_it():
    for version, expected in ("one", "one"), ("two", "two"), ("three", "own"):
        put({"en/a.html": '<img src="a.png" alt="Ant">', "en/a.png": version})
        put({"fr/a.png": "own"} if expected == "own" else {})
        update("en", "fr")
        assert text("fr/a.png") == expected


def test_a_bad_file_is_named_and_stops_no_other(caplog):
    put({"en/a.json": "{", "en/b.json": JSON, "en/c.json": JSON, "fr/b.json": "<<<<<<< HEAD"})
    assert update("en", "fr").failed == 2
    errors = [record.getMessage() for record in caplog.records if record.levelno == logging.ERROR]
    assert [error.partition(",")[0] for error in errors] == ["en/a.json", "fr/b.json"]
    assert (text("fr/b.json"), text("fr/c.json")) == ("<<<<<<< HEAD", '{"a": "ANT"}')


def test_a_style_sheet_that_cannot_be_read_stops_no_other_file(caplog):
    page = '<link href="a.css"><p>Ant</p><img src="b.png">'
    put({"en/a.html": page, "en/a.css": b"\x1f\x8b\x08 damaged", "en/b.png": "b", "en/c.png": "c"})
    assert update("en", "fr").failed == 1
    assert "en/a.css is a truncated" in caplog.text and text("fr/b.png") == "b"


@pytest.mark.parametrize(
    "name, english, french, expected",
    [
        ("app_{}.ts", ts("en", "Ants"), None, ["ANT"]),
        ("{}.po", po("en", target="Ant"), None, ["ANT"]),
        (DJANGO, po("en", "Ant", "Bee"), po("fr"), ["ANT", "BEE"]),
        (DJANGO, po("en"), po("fr", "Ant", "Bee"), ["ANT", "BEE"]),
        (DJANGO, po("en", date="2020"), po("fr", "Bee", date="2021"), ["BEE"]),
    ],
)
def test_an_english_catalogue_is_the_template_unless_it_is_behind(name, english, french, expected):
    target = name.format("fr")
    put({name.format("en"): english} | ({target: french} if french else {}))
    for _ in range(2):
        assert not update(".", ".").failed
        document = read(target, text(target))
        assert [unit.target for unit in document.list_units()] == expected
        assert document.languages[1] == "fr" and text(name.format("en")) == english


@pytest.mark.parametrize(
    "name, content, copied",
    [
        ("a.md", "![](a.png?v=1) [b][b] [c](/c.png#top)\n\n[b]: <./b.png>", "x/a x/b c"),
        ("a.md", "a.png `![](a.png)` <!-- ![](a.png) -->\n\n```\n<img src=a.png>\n```", ""),
        ("a.md", "![](//a.png) ![](http://x/a.png) ![](c.png) ![](.d.png) ![](../../e.png)", ""),
        ("a.md", "![](out.png) ![](hidden.png) ![](%00) ![](.)", ""),
        ("a.md", "!!! note\n\n    ![](a.png)\n\n<video\nposter=b.png>", "x/a x/b"),
        ("a.md", '{{< figure src="a.png" alt="b.png" >}}\n\n`{{< figure src="b.png" >}}`', "x/a"),
        ("a.md", "![]({{ site.baseurl }}/c.png) ![]({{ '/x/a.png' | relative_url }})", "c x/a"),
        ("a.md", "---\ncover: {image: a.png}\nnote: see b.png\n---", "x/a"),
        ("a.md", '+++\nimages = ["a.png"]\n# "b.png"\n+++', "x/a"),
        ("a.mdx", "import A from './a.png'\n\n<Img src={require('../c.png')} />", "x/a c"),
        ("a.mdx", "{/*\n\n![](a.png)\n\n*/}", ""),
        ("a.html", '<img srcset="a.png, b.png 2x,../c.png 3x">', "x/a x/b c"),
        (
            "a.html",
            '<img alt="a.png"><!-- <img src=a.png> --><script>"<a href=a.png>"</script>',
            "",
        ),
        (
            "a.html",
            '<p style="top: url(&quot;a.png&quot;)"><style>@import "/s.css"</style>',
            "x/a s c",
        ),
    ],
)
def test_only_what_a_page_links_to_is_copied(name, content, copied):
    sheet = '/* url(x/b.png) */ a { content: "url(x/b.png)"; top: URL( c.png ) } @import "s.css";'
    pictures = ["en/x/a.png", "en/x/b.png", "en/c.png", "en/x/.d.png", "e.png"]
    put({f"en/x/{name}": f"{content}\n", "en/s.css": sheet} | dict.fromkeys(pictures, "x"))
    Path("en/x/out.png").symlink_to("../../e.png")
    Path("en/x/hidden.png").symlink_to(".d.png")
    assert not update("en", "fr").failed
    copies = {path[3:-4] for path in shown() - {f"fr/x/{name}"} if path.startswith("fr/")}
    assert copies == set(copied.split())


DATA = '{"scripts": {"a": "make"}, "title": "An ant"}'
QUIET = {"package.json": DATA, "main.ts": "let a;", "layout/a.xml": "<a/>", "a.txt": PAGE}
QUIET["Contents.json"] = '{"idiom": "universal", "scale": "2x", "a": 1, "b": 2, "c": 3}'


@pytest.mark.parametrize(
    "files, target, named",
    [
        ({"en.json": JSON, "de.json": JSON, "it/it.po": po("it")}, ".", []),
        ({"en.json": JSON, "oc-FR.json": JSON, "src.json": JSON}, ".", ["src.json"]),
        ({"en.json": JSON, "README.md": PAGE}, ".", ["README.md"]),
        ({"a.md": PAGE, "data.json": DATA, "b.yml": "de: {a: Ei}"}, "fr", ["b.yml", "data.json"]),
        (dict.fromkeys(["index.md", "hr/index.md", "pt-BR/index.md"], PAGE), "fr", ["hr"]),
        (dict.fromkeys(["a.md", "b.md", "de/a.md", "de/b.md"], PAGE), "fr", []),
        (dict.fromkeys(["index.md", "src/index.md", "mac/index.md"], PAGE), "src/out", []),
        (
            dict.fromkeys(["a.md", "b.md", "ts/a.md", "ts/b.md", "b.io.md"], PAGE),
            "fr",
            ["b.io.md", "ts"],
        ),
        ({"user.json": JSON, "user_id.json": JSON}, "fr", ["user_id.json"]),
    ],
)
def test_a_skipped_file_is_named_if_it_may_be_a_source(files, target, named, caplog):
    put(files | QUIET)
    assert not update(".", target).failed
    assert sorted(line.removeprefix("left out: ").split()[0] for line in logged(caplog)) == named


@pytest.mark.parametrize("source, target", [("en", "fr"), (".", ".")])
def test_an_orphan_is_named_and_offered_to_a_new_file(source, target, caplog, monkeypatch):
    put({"en/a.md": PAGE, "en/b.json": JSON, "en/c.md": PAGE})
    update(source, target)
    update("en", "de", languages=("en", "de"))
    Path("en/a.md").rename("en/new.md")
    Path("en/b.json").unlink()
    offers = {}
    monkeypatch.setattr(
        Updater, "update", lambda _, k, s, path, old: offers.update({path.name: old})
    )
    update(source, target)
    assert offers == {"c.md": [Path("fr/a.md")], "new.md": [Path("fr/a.md")]}
    assert [line.split()[0] for line in logged(caplog)] == ["fr/a.md", "fr/b.json"]


@pytest.mark.parametrize(
    "review", ["en/a.md", "fr/a.md", "en/b.png", "fr/b.png", "en/package.json", "fr", "link"]
)
def test_a_review_does_not_replace_a_file_of_the_tree(review):
    put({"en/a.md": "![Ant](b.png)", "en/b.png": "x", "en/package.json": DATA})
    Path("link").symlink_to("en/a.md")
    with pytest.raises(NmtkitError, match="--review"), opened("en", "fr", review):
        pass
    assert not Path("fr").exists()


@pytest.mark.parametrize("old", ["", '{"line": 1, "reason": "", "output": ""}\n' * 2])
def test_an_earlier_review_in_the_tree_is_no_source(old):
    put({"en/a.md": PAGE, "en/review.json": old})
    with opened("en", "fr", "en/review.json") as tree:
        assert tree.plan.targets == {"a.md": "a.md"}


def test_a_review_is_as_private_as_a_closed_folder_that_it_quotes():
    put({"en/closed/a.md": PAGE, "old.jsonl": ""})
    Path("en/closed").chmod(0o700)
    for name in ("new.jsonl", "old.jsonl"):
        with opened("en", "fr", name) as tree, restrict_review(name, tree.list_quoted(), 0):
            Path(name).touch()
        assert Path(name).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("target", ["de", "site/de/docs", "docs-de"])
def test_a_folder_for_another_language_is_refused(target):
    put({"en/a/b/c/d.md": PAGE})
    with pytest.raises(NmtkitError, match=f"{target} is for de"):
        update("en", target)
    assert list(Path().iterdir()) == [Path("en")]


@pytest.mark.parametrize("source, target", [("en", "fr"), (".", ".")])
@pytest.mark.parametrize(
    "link, original, name",
    [(os.symlink, "../en/a.po", "fr/a.po"), (os.link, "en/a.po", "fr/a.po")],
)
def test_a_target_that_links_to_its_source_fails_alone(source, target, link, original, name):
    put({"en/a.po": po(), "en/b.md": PAGE, "fr/b.md": ""})
    link(original, name)
    assert update(source, target).failed == 1
    assert (text("en/a.po"), text("fr/b.md")) == (po(), "ANT\n")
    with pytest.raises(NmtkitError, match="through a link"):
        check_not_linked(Path("en/a.po"), Path(name))
    check_not_linked(Path(name), Path("en/..", name).absolute())


@pytest.mark.parametrize("link, original", [("fr", "en"), ("fr", "en/x"), ("out/x", "../en/y")])
def test_no_link_to_a_folder_leads_a_run_into_its_sources(link, original):
    put({"en/x/a.po": po(), "en/y/b.txt": "", "out/c.txt": ""})
    Path(link).symlink_to(original)
    before = snapshot()
    if link == "fr":
        with pytest.raises(NmtkitError, match="through a link"):
            update("en", "fr")
    else:
        assert update("en", "out").failed == 1
    assert snapshot() == before


@pytest.mark.parametrize(
    "files, source, target, message",
    [
        (
            {"en/a.en.json": JSON, "en/a.fr.po": po(), "en/a.en.pot": po(), "fr/a.fr.po": ""},
            "en",
            "fr",
            "same file",
        ),
        (catalogues("{}.po", "fr_CA fr_FR") | {"en.json": JSON}, ".", ".", "fr_CA.po and fr_FR.po"),
    ],
)
def test_an_unclear_target_is_refused_once(files, source, target, message, caplog):
    put(files)
    assert update(source, target).failed
    (error,) = logged(caplog, logging.ERROR)
    assert message in error and all(text(name) == files[name] for name in files)


def test_a_second_run_waits_even_for_one_that_removes_the_folder(caplog):
    put({"en/a.md": PAGE})
    Path("en").chmod(0o750)
    with ThreadPoolExecutor() as pool:
        with opened("en", "new/fr"):
            second = pool.submit(update, "en", "new/fr")
            wait_for(lambda: "waiting for another run" in caplog.text)
            assert shown() == {"en/a.md"}
        assert second.result().asked == ["Ant"]
    assert Path("new/fr").stat().st_mode & 0o027 == 0


def test_a_dry_run_lists_the_copies_and_makes_no_folder(capsys, monkeypatch):
    put({"en/a.md": "![Ant](b.png)", "en/b.png": "x"})
    monkeypatch.setattr(Updater, "update", lambda *arguments: True)
    updater = ToyTranslator().updater()
    updater.dry_run = True
    translate_tree(Path("en"), Path("fr"), updater, None)
    assert capsys.readouterr().out == "copy\tfr/b.png\n" and not Path("fr").exists()


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("a.txt -o b.txt --dry-run", "--dry-run is for"),
        ("a.md --dry-run", "needs -o"),
        ("a.md -o b.md --review .b.md.nmtkit", "record"),
    ],
)
def test_options_that_would_write_the_wrong_file_are_refused(arguments, message):
    assert message in run("translate -m none", arguments, status=2).err

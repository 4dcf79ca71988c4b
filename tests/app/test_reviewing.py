"""`accept` and `export`."""

import json
import shlex
from xml.etree import ElementTree

import polib
import pytest

from tests.app.apps import (
    JSON,
    POT,
    DialectApp,
    configure,
    counts,
    listed,
    put_json,
    read,
    snapshot,
    sync,
)
from tests.commands import refusal, run
from tests.formats.resources.filling import edit, put, text
from tests.update.histories import DIALECTS

TEXTS = ["Open the door.", "Close a window.", "Cold tea tastes bad.", "We walk by night."]
XLIFF = "{urn:oasis:names:tc:xliff:document:1.2}"


def review(name, answers):
    """Approve the entries of an export that have these sources, with any new text."""
    if name.endswith(".po"):
        catalogue = polib.pofile(name, wrapwidth=30)
        for entry in catalogue:
            if entry.msgid in answers:
                entry.msgstr, entry.flags = answers[entry.msgid] or entry.msgstr, []
        catalogue.save()
        return
    tree = ElementTree.parse(name)
    for source, target, _ in tree.iter(f"{XLIFF}trans-unit"):
        if source.text in answers:
            target.text = answers[source.text] or target.text
            target.set("state", "translated")
    tree.write(name, "utf-8")


@pytest.mark.parametrize("name", DIALECTS)
def test_only_what_a_reviewer_has_approved_for_todays_source_comes_back(name):
    app = DialectApp(name, TEXTS)
    sync()
    export = "../review.po" if len(name) % 2 else "../review.xlf"
    run("export -l fr -o", export)
    assert run("accept", export).err.endswith("0 unit(s) accepted\n")
    edited = None if app.dialect.ending in ("srt", "vtt") else "Fermer la vitre."
    review(export, {TEXTS[0]: None, TEXTS[1]: edited, TEXTS[2]: "Trop tard."})
    app.write_source([*TEXTS[:2], "Cold tea tastes very bad.", TEXTS[3]])
    assert "its source has changed" in run("accept -q", export).err
    approved = [TEXTS[0].upper(), edited or TEXTS[1].upper()]
    assert app.read_texts()[:2] == approved and "Trop tard." not in app.read_texts()
    sync("--again")
    assert app.read_texts() == [*approved, "COLD TEA TASTES VERY BAD.", TEXTS[3].upper()]
    assert [unit["source"] for unit in listed("approved")] == TEXTS[:2]
    assert [entry.is_fuzzy for entry in app.read()] == [False] * 2 + [app.dialect.is_bilingual] * 2


@pytest.mark.parametrize("name", ["json", "android-array", "xliff", "markdown"])
def test_listed_lines_and_keys_are_accepted_and_can_go_out_of_date_again(name):
    app = DialectApp(name, TEXTS[:2])
    sync()
    run("accept -", stdin=run("status --list draft --json").out)
    app.write_source(["Open the front door.", TEXTS[1], TEXTS[2]])
    (unit,) = listed("outdated")
    run("accept -l fr", shlex.quote(unit["key"]))
    assert counts() == {"fr": {"missing": 1, "approved": 2}}
    sync()
    assert app.read_texts() == [one.upper() for one in TEXTS[:3]]
    assert counts() == {"fr": {"draft": 1, "approved": 2}}


def test_an_unclear_key_accepts_nothing():
    put(
        {
            f"en/{name}.json": f'{{"title": "The {name} page", "{name}": "Cold tea"}}'
            for name in "ab"
        }
    )
    configure(("en/*", "{locale}/*"))
    sync()
    before = snapshot()
    assert "did you mean 'title'?" in refusal("accept -l fr a titel")
    assert "'fr/a.json:title' or 'fr/b.json:title'" in refusal("accept -l fr a title")
    assert "-l" in run("accept title", status=2).err and snapshot() == before
    assert "line 1" in refusal("accept -", stdin=run("status --json").out)
    run("accept -l fr fr/b.json:title")
    assert [unit["source"] for unit in listed("approved")] == ["The b page"]


@pytest.mark.parametrize("export", ["a.po", "a.xlf"])
def test_a_broken_text_or_one_that_a_person_has_changed_meanwhile_is_not_taken(export):
    source = {"a": "Hello {{name}}", "b": "Cold tea", "c": 'Two\r\nlines & "<b>more</b>" '}
    put_json(en=source)
    configure(JSON)
    sync()
    run("export -o", export)
    review(export, {source["a"]: "Salut {{nom}}", source["b"]: "Thé froid", source["c"]: None})
    edit("l/fr.json", "COLD TEA", "Thé glacé")
    errors = run("accept", export, status=1).err
    assert "for '{{name}}'" in errors and "another translation meanwhile" in errors
    assert [read("l/fr.json")[key] for key in "ab"] == ["HELLO {{name}}", "Thé glacé"]
    assert [unit["key"] for unit in listed("draft,doubtful")] == ["a"]


def test_a_reviewer_can_translate_what_is_missing_with_every_plural_form():
    put({"po/app.pot": POT})
    put_json(en={"steps": ["First step", "Last step"], "a": "Cold tea"})
    configure(JSON, ("po/app.pot", "po/{locale}.po"), targets=["pl"], modelled=[])
    run("export -o a.po")
    catalogue = polib.pofile("a.po")
    forms = ["%d plik", "%d pliki", "%d plików"]
    plural = [entry for entry in catalogue if "%d" in entry.msgid]
    assert "n = 2, 3, 4, 22" in plural[1].comment
    for entry, form in zip(plural, forms, strict=True):
        entry.msgstr = form
    catalogue.find("Last step").msgstr = "Koniec"
    catalogue.save()
    run("accept a.po")
    written = polib.pofile("po/pl.po")
    assert list(written[1].msgstr_plural.values()) == forms and not written[1].fuzzy
    assert "nplurals=3" in written.metadata["Plural-Forms"] and written.metadata["Language"] == "pl"
    assert read("l/pl.json") == {"steps": ["First step", "Koniec"]}
    assert counts() == {"pl": {"missing": 3, "approved": 2}}


def test_a_draft_of_an_earlier_source_or_an_absent_text_is_not_accepted():
    put_json(en={"a": "Hello {{name}} there"})
    configure(JSON)
    assert "run sync first" in refusal("accept -l fr a")
    sync()
    put_json(en={"a": "Bye {{user}} now"})
    assert "run sync first" in refusal("accept -l fr a")
    run("accept -", stdin=run("status --list draft --json").out)
    assert counts() == {"fr": {"draft": 1}}


def test_an_edited_fuzzy_entry_loses_its_mark_and_nothing_else_changes():
    put({"po/app.pot": POT})
    configure(("po/app.pot", "po/{locale}.po"))
    sync()
    edit("po/fr.po", "OPEN THE DOOR", "Ouvrez")
    put({"po/app.pot": POT.partition("#, c-format")[0] + 'msgid "New words"\nmsgstr ""\n'})
    before = text("po/fr.po")
    run("accept -l fr 'Open the door'")
    assert text("po/fr.po") == before.replace("#, fuzzy\nmsgid", "msgid")


def test_a_reviewers_texts_follow_their_keys_and_may_have_the_count_in_the_singular():
    icu = "{n, plural, one {# rat} other {# rats}} here"
    put({"en/icu.json": json.dumps({"a": icu})})
    put_json(en={"cat": {"one": "One cat", "other": "{{count}} cats"}, "b": "Cold tea"})
    configure(JSON, ("en/*", "{locale}/*"), targets=["de"])
    sync()
    run("export -o a.po")
    review(
        "a.po",
        {"One cat": "{{count}} Katze", "Cold tea": "Thé", icu: "{n, plural, one {# rat} ici"},
    )
    assert "accept it first" in refusal("export -o a.po")
    edit("l/en.json", '"b"', '"drink"')
    assert "is never closed" in run("accept a.po", status=1).err
    assert (read("l/de.json")["cat"]["one"], read("l/de.json")["drink"]) == (
        "{{count}} Katze",
        "Thé",
    )


@pytest.mark.parametrize("marks", ['state="x-rejected"', ""])
def test_only_a_state_that_says_so_approves(marks):
    DialectApp("json", TEXTS)
    sync()
    run("export -o a.xlf")
    edit("a.xlf", 'state="needs-review-translation"', marks)
    assert run("accept a.xlf").err.endswith("0 unit(s) accepted\n")


def test_a_text_never_goes_to_another_unit_with_the_same_source():
    page = "# Door\n\nOpen it.\n\n# Shop\n\nOpen it.\n"
    put({"en/a.md": page, "en/a.json": '{"door": "Open", "shop": "Open"}'})
    configure(("en/*", "{locale}/*"))
    sync()
    run("export -o a.po")
    catalogue = polib.pofile("a.po")
    for entry, answer in zip(
        catalogue, ["Ouvrir", "", "", "La porte.", "", "Le magasin."], strict=True
    ):
        if answer:
            entry.msgstr, entry.flags = answer, []
    catalogue.save()
    put({"en/a.md": f"# Intro\n\n{page}", "en/a.json": '{"shop": "Open"}'})
    sync()
    assert "'Open' is not accepted" in run("accept a.po").err
    assert text("fr/a.md") == "# INTRO\n\n# DOOR\n\nLa porte.\n\n# SHOP\n\nLe magasin.\n"
    assert read("fr/a.json") == {"shop": "OPEN"}
    assert "a reviewer's work" in refusal("export -o a.po")
    put({"a.po": text("a.po")[:-5]})
    assert "no intact export" in refusal("export -o a.po")


def test_a_text_stays_one_block_of_its_page():
    put(
        {"en/a.md": "The first of May.\n\n# Big title\n\n| Cold tea |\n|---|\n\nThe last of May.\n"}
    )
    configure(("en/*", "{locale}/*"))
    sync()
    run("export -o a.po")
    review(
        "a.po", {"The first of May.": "1. Mai", "Big title": "Zwei\n\nZeilen", "Cold tea": "a | b"}
    )
    run("accept a.po")
    assert text("fr/a.md").startswith("1\\. Mai\n")
    edit("fr/a.md", "THE LAST OF MAY.", "31. Mai")
    sync()
    assert text("fr/a.md") == "1\\. Mai\n\n# Zwei Zeilen\n\n| a \\| b |\n|---|\n\n31\\. Mai\n"


def test_an_export_marks_its_drafts_and_tmx_has_only_approved_pairs():
    put_json(en={"a": "Open the door", "b": "Cold tea"}, fr={"a": "Ouvrir"})
    configure(JSON)
    sync()
    for name in ("a.po", "a.xlf"):
        run("export --list draft,approved -o", name)
    assert [(e.msgstr, e.fuzzy) for e in polib.pofile("a.po")] == [
        ("Ouvrir", False),
        ("COLD TEA", True),
    ]
    states = [target.get("state") for target in ElementTree.parse("a.xlf").iter(f"{XLIFF}target")]
    assert states == ["translated", "needs-review-translation"]
    run("export -o a.tmx")
    assert run("pair -l en,fr a.tmx").out == "Open the door\tOuvrir\n"
    assert "only approved" in run("export --list draft -o a.tmx", status=2).err
    assert json.loads(text("l/fr.json"))["b"] == "COLD TEA"


def test_an_export_never_replaces_a_file_of_the_app():
    put({"po/app.pot": POT})
    configure(("po/app.pot", "po/{locale}.po"))
    sync()
    assert "the app's own files" in refusal("export -o po/fr.po")
    assert "no entry from `nmtkit export`" in refusal("accept po/fr.po")

"""Where a draft's quality is shown, and what becomes of a unit whose draft is too bad."""

import json

import polib
import pytest
import yaml

from nmtkit.app import drafting
from nmtkit.quality.issues import LOW_QUALITY, Issue
from tests.app import apps
from tests.app.apps import JSON, DialectApp, configure, counts, listed, put_json, read
from tests.commands import refusal, run
from tests.formats.resources.filling import put, text
from tests.update.histories import DIALECTS

QUALITIES = {"Good": 90, "Fair": 60, "Poor": 40, "Awful": 10}


class Judged(apps.Shouting):
    """Its drafts have the quality that their first word says."""

    def build_estimator(self):
        return self

    def assess(self, unit, translation, memory):
        quality = QUALITIES[unit.source.split()[0]]
        issues = (Issue("low-quality"),) * (quality < LOW_QUALITY)
        return translation._replace(quality=quality, issues=translation.issues + issues)


def _use_judged():
    from nmtkit.backends import loading

    drafting.load_backend = loading.load_backend = lambda *_, **__: Judged()
    drafting.check_model = lambda *_: None


def sync(*arguments):
    return run("sync", *arguments, before=_use_judged)


@pytest.mark.parametrize("name", DIALECTS)
def test_in_every_format_the_worst_is_withheld_and_the_rest_is_ranked(name):
    app = DialectApp(name, ["Fair bee.", "Awful ant.", "Good cat.", "Poor dog."])
    assert "1 draft(s) are withheld" in sync().err
    assert "AWFUL" not in text(app.target) and "POOR DOG." in app.read_texts()
    assert counts() == {"fr": {"missing": 1, "draft": 2, "doubtful": 1}}
    units = listed("draft,doubtful,missing")
    assert [unit["quality"] for unit in units] == [None, 40, 60, 90]
    assert "'AWFUL ANT.' has a quality of 10" in units[0]["issues"][0]["detail"]
    sync("--min-quality 0")
    assert app.read_texts() == ["FAIR BEE.", "AWFUL ANT.", "GOOD CAT.", "POOR DOG."]
    sync("--again")
    assert "AWFUL" not in text(app.target) and counts()["fr"]["missing"] == 1


XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en">
<file id="f"><unit id="u"><segment><source>Awful ant.</source></segment>
<segment><source>Good bee.</source></segment></unit></file></xliff>"""
PLURAL = 'msgid "Good %d file"\nmsgid_plural "Awful %d files"\nmsgstr[0] ""\nmsgstr[1] ""\n'
CATALOG = json.dumps({"sourceLanguage": "en", "strings": {"Awful ant": {}}, "version": "1.0"})


@pytest.mark.parametrize(
    ("name", "content"), [("de.xlf", XLIFF_2), ("de.po", PLURAL), ("a.xcstrings", CATALOG)]
)
def test_a_draft_that_is_withheld_when_redone_leaves_a_bilingual_file(name, content):
    put({name: content})
    for flags, is_written in ("--min-quality 0", True), ("--again", False), ("", False):
        run("translate -m m", name, "-o", name, flags, before=_use_judged)
        assert ("AWFUL" in text(name)) == is_written
    assert "quality: 10" not in text(name) and "fuzzy" not in text(name)
    run("translate -m m --min-quality 0", name, "-o", name, before=_use_judged)
    assert "AWFUL" in text(name)


def test_an_app_lacks_the_key_so_that_it_falls_back():
    put_json(
        en={
            "a": "Awful ant",
            "b": "Good bee",
            "n_one": "Good {{count}} file",
            "n_other": "Awful {{count}} files",
            "mixed": ["Good cat", "Awful cow"],
            "bad": ["Awful dog", "Awful doe"],
            "m_one": "Awful {{count}} map",
            "m_other": "Awful {{count}} maps",
            "entry": {"message": "Awful $U$", "placeholders": {"u": {"content": "$1"}}},
        }
    )
    configure(JSON)
    sync()
    forms = {f"n_{form}": "Awful {{count}} files" for form in ("many", "other")}
    forms["n_one"] = "GOOD {{count}} FILE"
    assert read("l/fr.json") == {"b": "GOOD BEE", "mixed": ["GOOD CAT", "Awful cow"], **forms}


def test_nothing_is_left_out_that_the_rest_of_a_file_needs():
    anchored = "en:\n  a: &x Awful ant\n  b: *x\n  c: Good bee\n"
    items = [{"id": "a", "translation": "Awful ant"}, {"id": "b", "translation": "Good bee"}]
    put({"y/en.yml": anchored, "j/en.json": json.dumps(items)})
    put_json(en={"a": "Awful ant"}, fr={"a": ""})
    configure(JSON, ("y/en.yml", "y/{locale}.yml"), ("j/en.json", "j/{locale}.json"))
    sync()
    assert yaml.safe_load(text("y/fr.yml"))["fr"] == {
        "a": "Awful ant",
        "b": "Awful ant",
        "c": "GOOD BEE",
    }
    assert [item["translation"] for item in read("j/fr.json")] == ["Awful ant", "GOOD BEE"]
    assert read("l/fr.json") == {"a": "Awful ant"} and counts()["fr"]["missing"] == 3


def test_apples_strings_have_the_source_since_they_would_show_the_key():
    put({"en.lproj/a.strings": '"k" = "Awful ant";\n'})
    configure(("en.lproj/a.strings", "{locale}.lproj/a.strings"))
    sync()
    assert text("fr.lproj/a.strings") == '"k" = "Awful ant";\n' and counts()["fr"] == {"missing": 1}


def test_the_config_sets_the_limit_and_a_new_limit_is_no_rest():
    put_json(en={"a": "Fair ant", "b": "Good bee"})
    for limit, keys in (70, ["b"]), (60, ["a", "b"]):
        configure(JSON, top=f"min-quality = {limit}")
        sync()
        assert list(read("l/fr.json")) == keys
    for wrong in ('"20"', 101, 0.5, "true"):
        configure(JSON, top=f"min-quality = {wrong}")
        assert "min-quality must be a whole number from 0 to 100" in refusal("status")


def test_translate_reports_what_it_withholds_and_lists_qualities_again_later():
    put_json(en={"a": "Awful ant", "b": "Poor bee", "c": "Good cat"})
    for _ in range(2):
        said = run("translate -m m l/en.json -o l/de.json --review r", before=_use_judged).err
        review = {one["key"]: one for one in map(json.loads, text("r").splitlines())}
        found = {k: (v["output"], v["quality"], v["issues"][0]["kind"]) for k, v in review.items()}
        assert found == {"a": ("", 10, "withheld"), "b": ("POOR BEE", 40, "low-quality")}
        assert "AWFUL ANT" in review["a"]["reason"] and "1 draft(s) are withheld" in said
    assert "AWFUL" not in run("translate -m m l/en.json", before=_use_judged).out


def test_a_plain_line_is_never_withheld():
    assert run("translate -m m", stdin="Awful ant\n", before=_use_judged).lines == ["AWFUL ANT"]
    assert "for documents" in run("translate -m m --min-quality 20", status=2).err


def test_catalogues_and_exports_note_the_quality_until_it_is_accepted():
    for name, note in ("xliff", "quality: 60"), ("po", "# nmtkit quality: 60"):
        app = DialectApp(name, ["Fair bee."])
        sync()
        sync("--again")
        assert text(app.target).count(note) == 1
        run("export -l fr --list draft -o out.po")
        assert "quality: 60" in polib.pofile("out.po")[0].comment
        run("accept -", stdin=run("status --json --list draft").out)
        assert "quality" not in text(app.target) and listed("approved")[0]["quality"] is None

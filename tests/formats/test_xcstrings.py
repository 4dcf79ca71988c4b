"""Apple's String Catalogs, in which all languages share one file and one record."""

import json

import pytest

from nmtkit.errors import NmtkitError
from tests.app.apps import configure, counts, listed, snapshot, sync
from tests.commands import run
from tests.formats.resources.filling import edit, filled, put, read, text, update

NAME = "App/Localizable.xcstrings"


def unit(value, state="translated"):
    return {"stringUnit": {"state": state, "value": value}}


def draft(value):
    return unit(value, "needs_review")


def plural(make=unit, **forms):
    return {"variations": {"plural": {name: make(forms[name]) for name in sorted(forms)}}}


def write(strings):
    """Return a catalogue as Xcode lays it out."""
    data = {"sourceLanguage": "en", "strings": strings, "version": "1.0"}
    written = json.dumps(data, indent=2, separators=(",", " : "), ensure_ascii=False)
    return written.replace("{}", "{\n\n    }")


def key(**localizations):
    return {"localizations": dict(sorted(localizations.items()))}


def localizations(name, path=NAME):
    return json.loads(text(path))["strings"][name].get("localizations", {})


def test_only_the_missing_texts_are_added_in_xcodes_layout():
    files = plural(one="One file", other="%lld files")
    kept = {
        "": {},
        "%@": {},
        "Brand": {"shouldTranslate": False},
        "Gone": {"extractionState": "stale"},
        "Shut": key(ru=unit("Закрыть")),
    }
    before = {**kept, "Open": {}, "files": key(de=unit("Dateien"), en=files)}
    forms = {"one": "%lld FILE"} | dict.fromkeys(("few", "many", "other"), "%lld FILES")
    after = {**kept, "Open": key(ru=draft("OPEN"))}
    after["files"] = key(de=unit("Dateien"), en=files, ru=plural(draft, **forms))
    assert filled(NAME, write(before), languages=("en", "ru")) == write(after)


def test_substitutions_and_devices_are_translated_by_their_own_sources():
    def build(make, case, **forms):
        counted = {"argNum": 1, "formatSpecifier": "lld", **plural(make, **forms)}
        devices = {"mac": make(case("Click %#@n@")), "other": make(case("Tap %#@n@"))}
        return {"substitutions": {"n": counted}, "variations": {"device": devices}}

    source = write({"a": key(en=build(unit, str, one="%arg cat", other="%arg cats"))})
    found = json.loads(filled(NAME, source, languages=("en", "ja")))["strings"]["a"]
    expected = build(draft, lambda words: words[:-5].upper() + words[-5:], other="%arg CATS")
    assert found["localizations"]["ja"] == expected


def test_each_language_keeps_its_states_in_one_file():
    source = {"Open": key(de=unit("Öffnen")), "b": key(en=unit("Shut"), fr=draft("Fermer"))}
    put({NAME: write(source)})
    assert f'target = "{NAME}"' in run("scan").out and 'targets = ["de", "fr"]' in run("scan").out
    configure(("", NAME), targets=["de", "fr", "pt-BR"])
    sync("-j 2")
    rest = {"fr": {"draft": 1, "outdated": 1}, "pt-BR": {"draft": 2}}
    assert counts() == {"de": {"approved": 1, "draft": 1}, **rest}
    before = snapshot()
    sync()
    assert {k: v for k, v in snapshot().items() if "App" in k}.items() <= before.items()
    run("accept -l de b")
    assert localizations("b")["de"] == unit("SHUT")
    edit(NAME, '"Shut"', '"Shut it"')
    sync()
    assert [(one["locale"], one["key"]) for one in listed("outdated")] == [("de", "b"), ("fr", "b")]
    texts = {code: one["stringUnit"]["value"] for code, one in localizations("b").items()}
    assert texts == {"de": "SHUT", "en": "Shut it", "fr": "Fermer", "pt-BR": "SHUT IT"}
    assert run("pair -l en,de", NAME).lines[0] == "Open\tÖffnen"
    assert "--langs" in run("pair", NAME, status=1).err


def test_a_persons_plural_is_checked_and_completed():
    english = plural(one="%lld cat", other="%lld cats")
    put({NAME: write({"n": key(en=english, pl=plural(one="%@ kot", other="%lld kota"))})})
    configure(("", NAME), targets=["pl"])
    kinds = [json.loads(line)["kind"] for line in run("check --json", status=1).lines]
    assert sorted(kinds) == ["placeholder", "plural-form", "plural-form"]
    sync()
    forms = localizations("n")["pl"]["variations"]["plural"]
    assert (forms["many"]["stringUnit"]["state"], forms["other"]) == (
        "needs_review",
        unit("%lld kota"),
    )


@pytest.mark.parametrize("main, kinds", [("%@: %#@n@", []), ("%#@n@", ["placeholder"])])
def test_a_language_may_have_substitutions_of_its_own(main, kinds):
    counted = {"argNum": 2, "formatSpecifier": "lld", **plural(other="%arg匹")}
    japanese = {**unit(main), "substitutions": {"n": counted}}
    put({NAME: write({"%@ has %lld cats": key(ja=japanese)})})
    assert [json.loads(line)["kind"] for line in run("check --json", status=None).lines] == kinds


def test_another_output_loses_no_languages_text():
    put({"a.xcstrings": write({"a": key(en=unit("Ant")), "Bee": {}})})
    update("a.xcstrings", "b.xcstrings", languages=("en", "de"))
    put({"a.xcstrings": write({"a": key(en=unit("Ants"))})})
    update("a.xcstrings", "b.xcstrings")
    assert localizations("Bee", "b.xcstrings") == {"de": draft("BEE")}
    expected = {"de": draft("ANT"), "en": unit("Ants"), "fr": draft("ANTS")}
    assert localizations("a", "b.xcstrings") == expected


@pytest.mark.parametrize(
    "content, message",
    [
        ("{}", "is no String Catalog"),
        (write({"a": "b"}), "line 4: not a valid String Catalog"),
        (write({"a": key(en={"stringUnit": {"value": 1}})}), "no text as its value"),
        (write({"a": key(**{"pt-BR": unit("a"), "pt-PT": unit("a")})}), "has pt-BR and pt-PT"),
    ],
)
def test_a_bad_catalogue_is_refused(content, message):
    with pytest.raises(NmtkitError, match=message):
        read(NAME, content, ("en", "pt"))

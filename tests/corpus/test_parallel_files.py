import json

import pytest

from nmtkit.corpus.files import list_corpus_files
from nmtkit.corpus.pairing import CorpusOptions, read_pair_lines, read_unit_pairs
from nmtkit.errors import NmtkitError
from tests.commands import demo
from tests.formats.resources.filling import edit, put, text, update

EN = '{"a": "Ant", "b": {"c": "Cat", "ok": "OK"}, "l": ["One", "Two"], "u": "Unknown"}'
FR = '{"b": {"ok": "OK", "c": "Chat"}, "l": ["Deux"], "a": "Fourmi", "u": "", "x": "Seul"}'
DE = '{"a": "Ameise"}'
PAIRS = ["Ant\tFourmi", "Cat\tChat"]


def pairs(*paths, languages=("en", "fr")):
    return list(read_pair_lines(paths, CorpusOptions(languages, check_direction=False)))


def android(*texts):
    strings = (f'<string name="s{n}">{text}</string>' for n, text in enumerate(texts))
    return f"<resources>{''.join(strings)}</resources>"


XLIFF = """<xliff version="1.2"><file source-language="en" target-language="fr"><body>
<trans-unit id="1"><source><g id="1">Ant</g></source><target><g id="1">Fourmi</g></target>
</trans-unit>
<trans-unit id="2"><source>Cat</source><target state="translated">Chat</target></trans-unit>
<trans-unit id="3"><source>Dog</source>
<target state="needs-review-translation">Doge</target></trans-unit>
<trans-unit id="4"><source>Eel</source><target>Eel</target></trans-unit></body></file></xliff>"""
TS = """<TS language="fr_FR" sourcelanguage="en"><context><name>A</name>
<message><source>Ant</source><translation>Fourmi</translation></message>
<message><source>&amp;Cat</source><translation>C&amp;hat</translation></message>
<message><source>Dog</source><translation type="unfinished">Doge</translation></message>
</context></TS>"""


@pytest.mark.parametrize(
    "files, paths",
    [
        ({"en.json": EN, "fr.json": FR}, ["en.json", "fr.json"]),
        ({"l/en.json": EN, "l/fr-FR.json": FR, "l/de.json": DE, "l/package.json": DE}, ["l"]),
        ({"l/en/a.json": EN, "l/fr/a.json": FR, "l/de/a.json": DE}, ["l"]),
        ({"l/en/a.en.json": EN, "l/fr/a.fr.json": FR, "l/en/b.json": DE}, ["l/en", "l/fr"]),
        ({"l/en.yml": "en: {a: Ant, c: Cat}", "l/fr.yml": "fr: {c: Chat, a: Fourmi}"}, ["l"]),
        (
            {
                "l/values/s.xml": android("<b>Ant</b>", "Cat"),
                "l/values-fr-rFR/s.xml": android("<b>Fourmi</b>", "Chat"),
                "l/values-en-rGB/s.xml": android("Pismire"),
                "l/layout/a.xml": "<a/>",
            },
            ["l"],
        ),
        ({"l/a.properties": "a=Ant\nc=Cat", "l/a_fr.properties": "c=Chat\na=Fourmi"}, ["l"]),
        ({"en/a.md": "# Ant\n\nCat\n", "fr/a.md": "# Fourmi\n\nChat\n"}, ["en", "fr"]),
        ({"d/a.html": "<h1>Ant</h1><p>Cat", "d/fr/a.html": "<h1>Fourmi</h1><p>Chat"}, ["d"]),
        ({"d/a.md": "# Ant\n\nCat\n", "d/fr/a.md": "# Fourmi\n\nChat\n"}, ["d", "d/fr"]),
        ({"a.xlf": XLIFF}, ["a.xlf"]),
        ({"l/a.ts": TS, "l/main.ts": "let a;"}, ["l"]),
    ],
)
def test_files_are_paired_by_key_or_structure_in_either_direction(files, paths):
    put(files)
    assert pairs(*paths) == PAIRS
    backwards = pairs(*reversed(paths), languages=("fr", "en"))
    assert sorted(backwards) == ["Chat\tCat", "Fourmi\tAnt"]


@pytest.mark.parametrize(
    "name, content",
    [("a.json", '{"a": "Ant", "c": "Cat", "d": "Dog"}'), ("a.md", "Ant\n\nCat\n\nDog\n")],
)
def test_drafts_and_outdated_translations_are_no_pairs(name, content):
    put({f"l/en/{name}": content})
    update("l/en", "l/fr")
    assert pairs("l") == []
    edit(f"l/fr/{name}", "ANT", "Fourmi")
    edit(f"l/fr/{name}", "DOG", "Chien")
    assert pairs("l") == ["Ant\tFourmi", "Dog\tChien"]
    update("l/en", "l/fr")
    edit(f"l/en/{name}", "Dog", "Doe")
    assert pairs("l/en", "l/fr") == ["Ant\tFourmi"]
    assert pairs("l/fr", "l/en", languages=("fr", "en")) == ["Fourmi\tAnt"]
    assert [path.name for path in list_corpus_files(["l"])] == [name, name, f".{name}.nmtkit"]


def test_a_draft_is_approved_by_deleting_its_row():
    put({"en.json": '{"a": "Ant"}'})
    update("en.json", "fr.json")
    put({".fr.json.nmtkit": text(".fr.json.nmtkit").splitlines()[0]})
    (pair,) = read_unit_pairs(["en.json", "fr.json"], CorpusOptions())
    assert (pair.source, pair.target, pair.key) == ("Ant", "ANT", "a")
    assert update("en.json", "fr.json", again=True).asked == []


def test_two_folders_of_tables_are_still_parts():
    put(
        {
            "a/t.tsv": "Ant\tFourmi\n",
            "a/README.md": "A",
            "b/t.tsv": "Cat\tChat\n",
            "b/README.md": "B",
        }
    )
    assert pairs("a", "b") == PAIRS


@pytest.mark.parametrize(
    "paths, languages, message",
    [
        (["l/en.json"], (), "holds one language; name just it and its translation"),
        (["l"], (), "several locales; choose two with --langs"),
        (["l"], ("en", "de"), "several locales; correct the languages"),
    ],
)
def test_a_missing_side_is_named(paths, languages, message):
    put({"l/en.json": EN, "l/fr.json": FR})
    with pytest.raises(NmtkitError, match=message):
        pairs(*paths, languages=languages)


def test_the_text_shows_files_in_the_wrong_order_and_an_unnamed_language():
    spanish, english = (demo(f"train.{code}", 30).splitlines() for code in ("es", "en"))
    put({"l/a.json": json.dumps(english), "l/a.es.json": json.dumps(spanish)})
    with pytest.raises(NmtkitError, match="name the files in the other order"):
        list(read_pair_lines(["l/a.es.json", "l/a.json"], CorpusOptions(("en", "es"))))
    with pytest.raises(NmtkitError, match="holds no de"):
        list(read_pair_lines(["l"], CorpusOptions(("de", "es"))))

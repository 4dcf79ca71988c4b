import json
from pathlib import Path
from xml.etree import ElementTree

import polib
import pytest

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import ReadOptions, Unit
from nmtkit.formats.registry import identify_format
from nmtkit.memory.loader import select_similar_units
from nmtkit.models.profile import Profile
from nmtkit.quality.review import Review, open_review
from nmtkit.report import log
from nmtkit.update.file import Updater, translate_file
from tests.commands import write
from tests.memory.remembering import catalogue, remembering, table

OLD = 'Keep the "new" file open for all users today, and the cache too, if it is empty.'
PEOPLES = "Garder le fichier « neuf » ouvert aujourd’hui, et le cache s’il est vide."


def test_a_catalogue_shows_where_each_translation_came_from():
    memory = table([("Paste", "Coller"), ("Keep 3 copies", "Garde 3 copies"), (OLD, PEOPLES)])
    near = OLD.replace("empty", "open").replace('"', '\\"')
    stale = "# nmtkit memory: 60%", "#: a.c:1", "#, c-format", '#| msgid "Older"'
    catalogue([("Paste", ""), ("Keep 4 copies", "", *stale), (near, ""), ("Empty", "")], "fr.po")
    translator = remembering(memory)
    reading = ReadOptions(("en", "fr"))
    Updater(translator.translate_units, Review(None), reading).update("po", "fr.po", Path("fr.po"))
    found = [(e.msgstr, e.tcomment, e.previous_msgid, e.fuzzy) for e in polib.pofile("fr.po")]
    assert found == [
        ("Coller", "nmtkit memory: 100%", None, True),
        ("Garde 4 copies", "nmtkit memory: 99%", "Keep 3 copies", True),
        (PEOPLES.replace("vide", "ouvert"), "nmtkit memory: 95%", OLD, True),
        ("vide", "", None, True),
    ]


def update(source, target, translator=None, review=None):
    translator = translator or remembering(None)
    updater = Updater(translator.translate_units, review or Review(None), ReadOptions(("en", "fr")))
    translate_file(identify_format(source), source, target, updater)
    return Path(target).read_text("utf-8")


def test_a_catalogues_approved_entries_serve_its_empty_ones():
    approved, draft = ("Cancel", "Annuler", 'msgctxt "button"'), ("Open", "Faux", "#, fuzzy")
    entries = [approved, draft, ("Cancel", ""), ("Open", "", 'msgctxt "door"')]
    for memory, expected in (None, "Annuler"), (False, "CANCEL"):
        filled = update(str(catalogue(entries, "fr.po")), "fr.po", remembering(memory))
        assert [entry.msgstr for entry in polib.pofile(filled)][2:] == [expected, "ouvert"]


def test_a_long_document_lends_just_its_nearest_units():
    known = [Unit("", f"Entry {n} of a long list") for n in range(2500)] + [Unit("", "Cancel")]
    chosen = select_similar_units(known, [Unit("", "Cancel...")])
    assert known[-1] in chosen and len(chosen) < 100


def test_a_locale_is_its_own_memory_by_key_but_for_the_tools_drafts():
    english = {"menu": "Close", "state": "Close", "old": "Empty"}
    write("en.json", json.dumps(english))
    write("fr.json", json.dumps({"menu": "Fermer", "state": "Proche"}))
    update("en.json", "fr.json", remembering(False, lambda text: "Brouillon"))
    write("en.json", json.dumps(english | {"again": "Empty", "more": "Close..."}))
    found = json.loads(update("en.json", "fr.json"))
    assert (found["old"], found["again"], found["more"]) == ("Brouillon", "vide", "Proche...")

    Path("locales").mkdir()
    for name in ("en.json", "fr.json", ".fr.json.nmtkit"):
        Path(name).rename(Path("locales", name))
    write("new.json", json.dumps({"menu": "Close", "state": "Close", "old": "Empty"}))
    found = json.loads(update("new.json", "out.json", remembering("locales", str.upper)))
    assert found == {"menu": "Fermer", "state": "Proche", "old": "EMPTY"}


def test_xliff_and_the_review_show_the_origin_and_the_count_says_how_many(monkeypatch):
    sources = "Paste", "Keep the file open and new", "Empty"
    units = (f'<trans-unit id="{s[0]}"><source>{s}</source></trans-unit>' for s in sources)
    file = f'<file source-language="en" original="a"><body>{"".join(units)}</body></file>'
    write("a.xlf", f'<xliff version="1.2">{file}</xliff>')
    old = "Keep the file open & new"
    memory = table([("Paste", "Coller"), (old, "Garder le fichier ouvert et neuf")])
    translator = remembering(memory, lambda text: "Garder le fichier ouvert et neuf")
    monkeypatch.setattr(log, "info", lambda text, *values: said.append(text % values))
    said = []
    with open_review("review") as review:
        filled = ElementTree.fromstring(update("a.xlf", "a.xlf", translator, review))
    doubt = "'and' is new, and may not be translated"
    notes = [note.text for note in filled.iter("note")]
    assert notes == ["memory: 100%", f"{doubt}; memory: 83%, from: {old}"]
    (record,) = map(json.loads, Path("review").read_text("utf-8").splitlines())
    assert record.items() >= {"origin": "memory", "similarity": 83, "match": old}.items()
    assert said[-1] == "1 exact, 1 near and 1 new"


def test_a_run_that_writes_into_its_corpus_indexes_it_once():
    memories = remembering(table([("Paste", "Coller")])).options.memory.with_pinned_corpora()
    memories.load()
    table([("Paste", "Collez")])
    assert memories.load().find_verbatim("Paste").target == "Coller"


def test_a_draft_is_marked_in_a_template_without_a_header():
    update(str(write("a.pot", 'msgid "Empty"\nmsgstr ""\n')), "a.po")
    assert [(entry.msgstr, entry.fuzzy) for entry in polib.pofile("a.po")] == [("vide", True)]


def test_an_empty_catalogue_in_the_source_language_is_a_template():
    content = 'msgid ""\nmsgstr "Language: en\\n"\n\nmsgid "Empty"\nmsgstr ""\n'
    update(str(write("source.po", content)), "target.po")
    found = polib.pofile("target.po")
    assert (found.metadata["Language"], found[0].msgstr) == ("fr", "vide")
    with pytest.raises(NmtkitError, match="is for en"):
        update("source.po", "source.po")


def test_a_new_file_for_another_language_is_refused():
    with pytest.raises(NmtkitError, match="is for de"):
        update(str(write("en.json", '{"a": "The file"}')), "de.json")
    assert not Path("de.json").exists()


@pytest.mark.parametrize("blank", ["", "\n"])
def test_a_blank_file_is_filled_as_a_new_one_is(blank):
    write("en.json", '{"a": "The file"}')
    write("fr.json", blank)
    assert update("en.json", "fr.json") == update("en.json", "out.json")


def test_a_model_without_languages_writes_to_any_name():
    write("en.json", '{"a": "The file", "b": "Empty"}')
    write("fr.json", '{"b": "Vide"}')
    updater = Updater(remembering(None).translate_units, Review(None), ReadOptions(("und", "und")))
    updater.update("json", "en.json", Path("fr.json"))
    assert json.loads(Path("fr.json").read_text())["a"].lower() == "le fichier"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '{"a": "The file is open.", "b": "The cache is empty."}'),
        ("a.md", "The file is open.\n\nThe cache is empty.\n"),
        (
            "a.po",
            'msgid "The file is open."\nmsgstr ""\n\nmsgid "The cache is empty."\nmsgstr ""\n',
        ),
    ],
)
def test_a_correction_replaces_a_draft_and_no_other(name, content):
    def night(function):
        translator = remembering(None, function, folder=Path("folder"))
        reading, review = ReadOptions(("en", "fr")), Review(None)
        updater = Updater(
            translator.translate_units,
            review,
            reading,
            list_corrections=translator.list_corrections,
        )
        updater.update(identify_format(name), name, Path(f"new-{name}"))
        return Path(f"new-{name}").read_text(), updater.counts["translated"]

    Path("folder/corrections").mkdir(parents=True)
    write("folder/published.model", "")
    write(name, content)
    night(str.upper)
    table([("The file is open.", "Fichier ouvert.")], "folder/corrections/a.tsv")
    text, count = night(str.lower)
    assert "Fichier ouvert." in text and "THE CACHE IS EMPTY." in text and count == 1
    assert night(str.lower) == (text, 0)


def test_a_placeholder_that_people_left_out_of_plain_text_is_listed():
    listed = []
    memory = table([("Hi {name}", "Salut {nom}"), ("Keep %s", "Garde %s")])
    remembering(memory, review=listed.append).translate(["Hi {name}", "Keep %s"])
    assert [record["reason"] for record in listed] == ["the memory's translation lacks '{name}'"]


def test_a_model_without_word_links_is_asked_for_them():
    memory = table([("The new file is open today", "Ce jour nouveau fichier se voit ouvert")])
    translator = remembering(memory)
    known, translator.backend.profile = translator.backend.lexical_table, Profile()
    translator.backend.build_lexical_table = lambda words: {word: known[word] for word in words}
    (found,) = translator.translate(["The new folder is open today"])
    assert found.startswith("Ce jour nouveau dossier")

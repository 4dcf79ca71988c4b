import json
import pkgutil
import shutil
from contextlib import contextmanager
from pathlib import Path

import polib
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from nmtkit.errors import NmtkitError
from nmtkit.io.writer import open_writer
from nmtkit.update import output
from tests.commands import DEMO, run
from tests.formats.resources.filling import edit, put, read, sources, text, update


@pytest.fixture(autouse=True)
def _without_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


def snapshot(folder="."):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path): (path.read_bytes(), path.stat().st_ino) for path in files}


def shown(folder="."):
    return {name for name in snapshot(folder) if not name.endswith(".nmtkit")}


def lines(template, entries):
    return "".join(template.format(key, value) for key, value in entries.items())


UNIT = '<trans-unit id="{}"><source>{}</source></trans-unit>\n'
WRITERS = {
    "json": lambda entries: json.dumps({"app": entries}, indent=2),
    "yml": lambda entries: "en:\n  app:\n" + lines("    {}: {}\n", entries),
    "xml": lambda entries: (
        "<resources>\n" + lines('  <string name="{}">{}</string>\n', entries) + "</resources>"
    ),
    "properties": lambda entries: lines("{}={}\n", entries),
    "strings": lambda entries: lines('"{}" = "{}";\n', entries),
    "xlf": lambda entries: f"<xliff><file><body>\n{lines(UNIT, entries)}</body></file></xliff>",
    "md": lambda entries: "\n".join(f"{value}\n\n    {key}()\n" for key, value in entries.items()),
    "html": lambda entries: lines('<p id="{}">{}</p>\n<hr>\n', entries),
}


def texts(name):
    return [unit.target or unit.source for unit in read(name, text(name)).list_units()]


@pytest.mark.parametrize("ending", WRITERS)
def test_a_night_translates_what_has_changed_and_keeps_what_people_wrote(ending):
    source, target = f"en/a.{ending}", f"fr/a.{ending}"
    entries = {"a": "Ant", "b": "Bee", "c": "Cat", "d": "Dog", "e": "Eel", "f": "Fox"}
    put({source: WRITERS[ending](entries)})
    update("en", "fr")
    edit(target, "BEE", "Abeille")
    edit(target, "DOG", "Chien")
    del entries["f"]
    put({source: WRITERS[ending]({"a": "Ant", "n": "Newt", **entries, "c": "Cow", "d": "Doe"})})

    night = update("en", "fr", lambda words: f"{words} bis")
    assert night.asked == ["Newt", "Cow"]
    assert texts(target) == ["ANT", "Newt bis", "Abeille", "Cow bis", "Chien", "EEL"]
    (listed,) = night.listed
    assert listed["file"] == target and "Doe" in listed["source"] and "Chien" in listed["output"]
    assert "its source has changed" in listed["reason"]

    before = snapshot()
    again = update("en", "fr", str.lower)
    assert (again.asked, len(again.listed), snapshot()) == ([], 1, before)

    update("en", "fr", str.lower, again=True)
    assert texts(target) == ["ant", "newt", "Abeille", "cow", "Chien", "eel"]
    edit(target, "Chien", "Biche")
    assert update("en", "fr").listed == []


@pytest.mark.parametrize(
    "ending, source, old, new",
    [
        (
            "json",
            '{\n  "a": "Ant",\n  "b": {\n    "c": "Cat"\n  },\n  "d": "Dog",\n  "e": "Eel"\n}\n',
            '{\r\n\t"own": "À nous",\r\n\t"d": "",\r\n\t"a": "Fourmi" // vu\r\n}',
            '{\r\n\t"own": "À nous",\r\n\t"d": "DOG",\r\n\t"e": "EEL",\r\n\t"a": "Fourmi", // vu'
            '\r\n\t"b": {\r\n\t  "c": "CAT"\r\n\t}\r\n}',
        ),
        ("json", '{\n  "a": "Ant"\n}\n', "{}\n", '{\n  "a": "ANT"\n}\n'),
        ("json", '{"a": ["Ant", "Bee"]}', '{"a": ["Fourmi"]}', '{"a": ["Fourmi","BEE"]}'),
        ("json", '{"a": {"b": "Bee"}}', '{"a": "Fourmi"}', '{"a": "Fourmi"}'),
        (
            "arb",
            '{"@@locale": "en", "a": "Ant", "b": "Bee", "@b": {"description": "An insect"}}',
            '{"@@locale": "fr", "a": "Fourmi"}',
            '{"@@locale": "fr", "a": "Fourmi", "b": "BEE"}',
        ),
        (
            "yml",
            "en:\n  a: Ant\n  b:\n    c: Cat\n    d: |\n      Dog\n  e:\n  - Eel\n  - Fox\n",
            "# Notes\nfr:\n    b:\n        # vu\n        c: Chat # oui\n    e:\n      - Anguille\n",
            "# Notes\nfr:\n    a: ANT\n    b:\n        # vu\n        c: Chat # oui\n        d: |\n"
            "          DOG\n    e:\n      - Anguille\n      - FOX\n",
        ),
        ("yml", "en:\n  a: Ant\n", "# Notes\nfr:\n", "# Notes\nfr:\n  a: ANT\n"),
        (
            "xml",
            '<resources>\n  <string name="a">Ant</string>\n  <string name="b">Bee</string>\n'
            '  <string name="c" translatable="false">Cat</string>\n</resources>',
            '<resources>\n\t<string name="a">Fourmi</string> <!-- vu -->\n</resources>',
            '<resources>\n\t<string name="a">Fourmi</string> <!-- vu -->\n'
            '\t<string name="b">BEE</string>\n</resources>',
        ),
        ("properties", "a=Ant\nb=Bee\n", "# vu\nb=Abeille", "a=ANT\n# vu\nb=Abeille"),
        (
            "md",
            "# Ant\n\nBee\n\nCat\n",
            "# Fourmi\n\nAbeille et chat\n",
            "# Fourmi\n\nAbeille et chat\n",
        ),
        ("json", '{"a": "Ant"}', '{"a": "Ant"}', '{"a": "ANT"}'),
    ],
)
def test_the_first_run_onto_a_persons_file_only_adds_to_it(ending, source, old, new):
    put({f"en.{ending}": source, f"fr.{ending}": old})
    for _ in range(2):
        update(f"en.{ending}", f"fr.{ending}")
        assert text(f"fr.{ending}") == new


KEYS = st.sampled_from("abcd")
WORDS = st.sampled_from(["Ant", "Bee", "Two\nlines"])
VALUES = st.recursive(
    WORDS,
    lambda v: st.lists(v, min_size=1, max_size=3) | st.dictionaries(KEYS, v, min_size=1),
    max_leaves=6,
)
DUMPS = {
    "a.json": (json.dumps, json.loads),
    "b.json": (lambda tree: json.dumps(tree, indent=2), json.loads),
    "a.yml": (lambda tree: yaml.safe_dump({"en": tree}), lambda file: yaml.safe_load(file)["fr"]),
}


@pytest.mark.parametrize("name", DUMPS)
@settings(max_examples=25)
@given(st.lists(st.dictionaries(KEYS, VALUES, min_size=1), min_size=2, max_size=3))
def test_a_merged_file_says_what_a_new_one_would(name, versions):
    dump, load = DUMPS[name]
    Path("fr", name).unlink(missing_ok=True)
    for tree in versions:
        put({f"en/{name}": dump(tree)})
        update("en", "fr")
    Path("new", name).unlink(missing_ok=True)
    update("en", "new")
    assert load(text(f"fr/{name}")) == load(text(f"new/{name}"))


BLOCKS = ["# Ant\n\n", "Bee\nand cow\n\n", "- Cat\n- Dog\n\n", "- Eel\n", "```\na\n\nb\n```\n\n"]


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from(BLOCKS), min_size=1), min_size=2, max_size=3))
def test_a_merged_page_is_what_a_new_one_would_be(versions):
    Path("fr.md").unlink(missing_ok=True)
    for blocks in versions:
        put({"en.md": "".join(blocks).rstrip() + "\n"})
        update("en.md", "fr.md")
    Path("new.md").unlink(missing_ok=True)
    update("en.md", "new.md")
    assert text("fr.md") == text("new.md")


def test_a_page_keeps_what_a_person_added_or_outlived():
    put({"en.md": "# Ant\n\nBee\n\nCat\n\nEel\n"})
    update("en.md", "fr.md")
    put({"fr.md": "<!-- vu -->\n\n# ANT\n\nAbeille\n\nCAT\n\nEEL\n\nRenard\n"})
    put({"en.md": "# Ape\n\nCat\n\nEel\n\nFox\n"})
    listed = update("en.md", "fr.md").listed
    assert text("fr.md") == "<!-- vu -->\n\n# APE\n\nAbeille\n\nCAT\n\nEEL\n\nRenard\n\nFOX\n"
    assert [(one["output"], one["line"]) for one in listed] == [("Abeille", 5), ("Renard", 11)]
    edit("fr.md", "\nFOX\n", "")  # the new paragraph was its translation, and no note
    assert len(update("en.md", "fr.md").listed) == 1 and text("fr.md").endswith("Renard\n")


def test_edited_subtitles_are_merged_cue_by_cue():
    def write(name, *cues):
        timed = (
            f"{n}\n00:00:0{t},000 --> 00:00:0{t},900\n{w}\n" for n, (t, w) in enumerate(cues, 1)
        )
        put({name: "\n".join(timed)})

    write("en.srt", (1, "Ant."), (2, "Bee."), (3, "Cat."))
    update("en.srt", "fr.srt")
    write("fr.srt", (1, "Fourmi."), (2, "BEE."), (4, "CAT."), (5, "Merci."))
    write("en.srt", (0, "Newt."), (2, "Ant."), (3, "Cat."))
    assert update("en.srt", "fr.srt").listed == []
    write("wanted", (0, "NEWT."), (2, "Fourmi."), (4, "CAT."), (5, "Merci."))
    assert text("fr.srt") == text("wanted")


def test_a_template_is_merged_into_a_catalogue():
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
    entries = {
        word: f'\n#: a.c\nmsgid "{word}"\nmsgstr ""\n' for word in ("Ant", "Bee", "Cat", "Eel")
    }
    old = '\n# vu\nmsgid "Ant"\nmsgstr "Fourmi"\n\n#~ msgid "Eel"\n#~ msgstr "Anguille"\n'
    put({"po/app.pot": header + "".join(entries.values()), "po/fr.po": header + old})
    assert update("po", "po").asked == ["Bee", "Cat"]
    edit("po/app.pot", entries["Bee"], "")
    update("po", "po")
    added = '\n#: a.c\n#, fuzzy\nmsgid "Cat"\nmsgstr "CAT"\n'
    revived = '\n#: a.c\nmsgid "Eel"\nmsgstr "Anguille"\n'
    assert text("po/fr.po") == header + old.partition("\n#~")[0] + added + revived
    assert len(polib.pofile("po/fr.po")) == 3


def test_a_filled_copy_of_a_catalogue_follows_what_people_add_to_the_catalogue():
    put({"fr.po": 'msgid "Ant"\nmsgstr ""\n'})
    update("fr.po", "filled.po")
    edit("fr.po", '""', '"Fourmi"')
    update("fr.po", "filled.po")
    assert text("filled.po").endswith('\n\nmsgid "Ant"\nmsgstr "Fourmi"\n')


JSON = '{"a": "Ant"}'


def test_a_target_states_the_locale_of_its_name():
    put({"en.yml": "en:\n  a: Ant\n"})
    update("en.yml", "fr-CA.yml")
    assert text("fr-CA.yml") == "fr-CA:\n  a: ANT\n"


@pytest.mark.parametrize(
    "source, target, message",
    [
        ("en.json", "de.json", "de.json is for de"),
        ("de.json", "en.json", "en.json is for en"),
        ("en.json", "en.json", "its own source"),
        ("en.yml", "other.yml", "other.yml is for de"),
        ("other.yml", "fr.yml", "translates from en"),
    ],
)
def test_a_file_in_the_wrong_language_is_not_touched(source, target, message):
    put({"en.json": JSON, "de.json": "{}", "en.yml": "en: {a: Ant}", "other.yml": "de: {b: Ei}"})
    before = snapshot()
    with pytest.raises(NmtkitError, match=message):
        update(source, target)
    assert snapshot() == before


@pytest.mark.parametrize(
    "name, content, left", [("a.json", JSON, "{}"), ("a.md", "Ant\n\n    code\n", None)]
)
def test_a_unit_that_failed_is_tried_again(name, content, left):
    put({f"en/{name}": content})
    assert len(update("en", "fr", lambda words: "").listed) == 1
    assert text(f"fr/{name}") == (left or content)
    update("en", "fr")
    assert text(f"fr/{name}") == content.replace("Ant", "ANT")


def break_on(monkeypatch, method, word):
    """Give a method a bug, which is triggered by any call that has the word in its arguments."""
    working = pkgutil.resolve_name(method)

    def broken(self, *arguments):
        if word in repr(arguments):
            raise KeyError(7)
        return working(self, *arguments)

    monkeypatch.setattr(method, broken)


BUG = "KeyError(7), which is a bug; NMTKIT_DEBUG=1 shows where"
CATALOGUE = 'msgid "Ant"\nmsgstr ""\n\nmsgid "Bee"\nmsgstr ""\n'


@pytest.mark.parametrize(
    "ending, method",
    [
        ("json", "resources.json.JsonFile.quote_value"),
        ("md", "pages.Page.fill"),
        ("xlf", "xliff.XliffFile._build_target_edit"),
        ("po", "gettext.po.PoFile._build_msgstr_edit"),
    ],
)
def test_a_bug_in_filling_costs_only_its_unit(ending, method, monkeypatch, caplog):
    content = CATALOGUE if ending == "po" else WRITERS[ending]({"a": "Ant", "b": "Bee"})
    put({f"en/a.{ending}": content})
    with monkeypatch.context() as patch:
        break_on(patch, f"nmtkit.formats.{method}", "ANT")
        night = update("en", "fr")
        patch.setenv("NMTKIT_DEBUG", "1")
        with pytest.raises(KeyError):
            update("en", "fr")
    assert not night.failed and texts(f"fr/a.{ending}") == ["Ant", "BEE"]
    assert text(f"fr/a.{ending}").count("fuzzy") == (1 if ending == "po" else 0)
    assert [listed["reason"] for listed in night.listed] == [f"left untranslated: {BUG}"]
    assert f"'Ant' is left untranslated: {BUG}" in caplog.messages
    assert update("en", "fr").asked == ["Ant"]


@pytest.mark.parametrize(
    "method, word, name",
    [
        ("formats.resources.json.JsonFile.read_file", "", "a.json"),
        ("update.keyed.KeyedMerge.write", "", "a.json"),
        ("update.tree._TreeRun._copy_file", "a.png", "a.png"),
    ],
)
def test_a_bug_in_reading_or_merging_costs_only_its_file(method, word, name, monkeypatch, caplog):
    files = {"a.json": JSON, "a.png": "a", "b.md": "Bee ![](a.png) ![](b.png)", "b.png": "b"}
    put({f"en/{name}": content for name, content in files.items()})
    break_on(monkeypatch, f"nmtkit.{method}", word)
    assert update("en", "fr").failed == 1
    assert f"en/{name}: {BUG}" in caplog.messages
    assert shown("fr") == {f"fr/{other}" for other in files if other != name}
    monkeypatch.setenv("NMTKIT_DEBUG", "1")
    with pytest.raises(KeyError):
        update("en", "fr")


@pytest.mark.parametrize("written", [False, True])
def test_a_run_that_is_killed_while_it_writes_still_knows_its_drafts(written, monkeypatch):
    put({"en.json": JSON})
    update("en.json", "fr.json")

    @contextmanager
    def open_and_kill(path):
        if written:
            with open_writer(path) as writer:
                yield writer
        raise KeyboardInterrupt

    edit("en.json", "Ant", "Bee")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(output, "open_writer", open_and_kill)
        update("en.json", "fr.json")
    edit("en.json", "Bee", "Cat")
    update("en.json", "fr.json")
    assert sources("fr.json", text("fr.json")) == {"a": "CAT"}
    assert set(snapshot()) == {"en.json", "fr.json", ".fr.json.nmtkit"}


@pytest.mark.parametrize(
    "old, new, message",
    [("record 2", "record 3", "newer nmtkit"), ('{"key"', "=======", "damaged")],
)
def test_a_record_that_cannot_be_read_stops_its_file(old, new, message):
    put({"en.json": JSON})
    update("en.json", "fr.json")
    edit(".fr.json.nmtkit", old, new)
    with pytest.raises(NmtkitError, match=message):
        update("en.json", "fr.json")


def test_the_command_translates_the_demo_tree_and_reviews_it_despite_a_bad_file(model):
    shutil.copytree(DEMO / "locales" / "es", "es")
    put({"es/bad.json": "{", "en/messages.json": '{"story": "Mine"}'})
    result = run("translate es -o en --review review.jsonl -m", model, status=1)
    assert "es/bad.json, line 1" in result.err and "3 written, 1 failed" in result.err
    assert "grep zorro story.md" in text("en/story.md")
    assert text("en/story.md") == run("translate es/story.md -m", model).out
    listed = [json.loads(line) for line in text("review.jsonl").splitlines()]
    assert ("en/messages.json", "story.title") in [
        (entry["file"], entry["key"]) for entry in listed
    ]
    assert "name another one" in run("translate es -m", model, status=2).err

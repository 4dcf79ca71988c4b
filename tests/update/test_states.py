"""Each unit keeps its identity and its state, and the source gives the structure."""

import json
import logging
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import polib
import pytest
import yaml

from nmtkit.corpus.parallel_files import ParallelDocument
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import ReadOptions
from nmtkit.formats.record import Part, RecordRow, compute_fingerprint
from nmtkit.formats.registry import identify_format
from nmtkit.quality.issues import Issue, Translation
from nmtkit.update.plan import plan
from tests.formats.resources.filling import ToyTranslator, edit, put, text, update
from tests.update.histories import DIALECTS, Entry

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
CUE = "1\n00:00:01,000 --> 00:00:02,000\nAnt\n"


@pytest.fixture(autouse=True)
def _without_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


def array(*items):
    inside = "".join(f"<item>{item}</item>" for item in items)
    return f'<resources><string-array name="a">{inside}</string-array></resources>'


def xliff(unit):
    return f'<xliff version="1.2"><file><body>{unit}</body></file></xliff>'


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def change_record(name, pattern, new):
    record = Path(name).with_name(f".{Path(name).name}.nmtkit")
    changed, count = re.subn(pattern, new, record.read_text(), count=1, flags=re.MULTILINE)
    assert count
    record.write_text(changed)


def test_the_plan_gives_each_unit_its_state():
    def row(key, state, source, target):
        return RecordRow(key, state, *map(compute_fingerprint, (source, target)))

    sources = [Part(key, key.upper(), [object()]) for key in "abcdef"]
    targets = [Part(key, key) for key in "bcdefg"]
    rows = [row("b", "draft", "B", "b"), row("c", "doubtful", "C", "c")]
    rows += [row("d", "draft", "D", "old"), row("e", "approved", "old", "e")]
    rows += [row("f", "draft", "old", "f"), row("g", "draft", "G", "g")]
    assert [(action.state, action.verb) for action in plan(sources, targets, rows)] == [
        *(("missing", "draft"), ("draft", "keep"), ("doubtful", "keep"), ("approved", "keep")),
        *(("outdated", "keep"), ("draft", "draft"), (None, "remove")),
    ]


# The source, a person's replacements in its translation, the new source, the new translation, and
# the texts that are listed.
CHANGES = {
    "renamed.json": (
        '{"a": "Ant", "b": "Bee"}',
        {"ANT": "Fourmi"},
        '{"b": "Bee", "menu": {"c": "Ant"}}',
        '{"b": "BEE", "menu": {"c": "Fourmi"}}',
        [],
    ),
    "shifted.json": (
        '{"step1": "Ant", "step2": "Bee"}',
        {"ANT": "Fourmi", "BEE": "Abeille"},
        '{"step1": "Newt", "step2": "Ant", "step3": "Bee"}',
        '{"step1": "NEWT", "step2": "Fourmi", "step3": "Abeille"}',
        [],
    ),
    "same-source.json": (
        '{"a": {"verb": "Open", "state": "Open"}}',
        {'"verb": "OPEN"': '"verb": "Ouvrir"', "OPEN": "Ouvert"},
        '{"b": {"state": "Open", "verb": "Open"}}',
        '{"b": {"state": "Ouvert", "verb": "Ouvrir"}}',
        [],
    ),
    "numbered.json": (
        '[{"n": 1, "title": "Ant"}, {"n": 2, "title": "Bee"}]',
        {"ANT": "Fourmi"},
        '[{"n": 1, "title": "Newt"}, {"n": 2, "title": "Ant"}, {"n": 3, "title": "Bee"}]',
        '[{"n": 1, "title": "NEWT"}, {"n": 2, "title": "Fourmi"}, {"n": 3, "title": "BEE"}]',
        [],
    ),
    "commented.json": (
        '{\n  "a": "Ant",\n  "b": "Bee"\n}',
        {'"ANT",': '"ANT", // vu', '  "b"': '  // hm\n  "b"'},
        '{\n  "c": "Bee",\n  "a": "Ant"\n}',
        '{\n  // hm\n  "c": "BEE",\n  "a": "ANT" // vu\n}',
        [],
    ),
    "inserted.xml": (
        array("Ant", "Bee"),
        {"ANT": "Fourmi", "BEE": "Abeille"},
        array("Newt", "Ant", "Owl", "Bee"),
        array("NEWT", "Fourmi", "OWL", "Abeille"),
        [],
    ),
    "reordered.xml": (
        array("Ant", "Bee"),
        {"ANT": "Fourmi", "BEE": "Abeille"},
        array("Bee", "Newt", "Ant"),
        array("Abeille", "NEWT", "Fourmi"),
        ["Abeille", "Fourmi"],  # rewritten and reordered in one run, so the pairs are guesses
    ),
    "dropped.xml": (array("Ant", "Bee"), {"ANT": "Fourmi"}, array("Bee"), array("BEE"), ["Fourmi"]),
    "unlocked.xml": (
        '<resources><string name="a" translatable="false">Ant</string><string name="b">Bee</string>'
        "</resources>",
        {"BEE": "Abeille"},
        '<resources><string name="a">Ant</string><string name="b" formatted="false">Bee</string>'
        "</resources>",
        '<resources><string name="a">ANT</string><string name="b" formatted="false">Abeille'
        "</string></resources>",
        [],
    ),
    "alias.yml": (
        "en:\n  a:\n    b: Bee\n",
        {"BEE": "Abeille"},
        "en:\n  a: &x\n    b: Bee\n  c: *x\n  d:\n    <<: *x\n    e: Eel\n",
        "fr:\n  a: &x\n    b: Abeille\n  c: *x\n  d:\n    <<: *x\n    e: EEL\n",
        [],
    ),
    "scalar.yml": (
        "en:\n  a: Ant\n",
        {"ANT": "ANT # vu"},
        "en:\n  a: |\n    Ape\n",
        "fr:\n  # vu\n  a: |\n    APE\n",
        [],
    ),
    "flags.po": (
        f'{HEADER}\nmsgid "Ants"\nmsgstr ""\n',
        {"#, fuzzy": "# vu", '"ANTS"': '"Fourmis"'},
        f'{HEADER}\n#, c-format\nmsgid "Ants"\nmsgstr ""\n',
        f'{HEADER}\n# vu\n#, c-format\nmsgid "Ants"\nmsgstr "Fourmis"\n',
        [],
    ),
    "step.md": (
        "1. Open the door\n2. Close the window\n",
        {"CLOSE THE WINDOW": "Fermez"},
        "1. Knock\n2. Open the door\n3. Close the window\n",
        "1. KNOCK\n2. OPEN THE DOOR\n3. Fermez\n",
        [],
    ),
    "inserted-and-edited.md": (
        "Close the small window at night.\n",
        {"CLOSE THE SMALL WINDOW AT NIGHT.": "Fermez."},
        "Feed the dog.\n\nClose the small window every night.\n",
        "FEED THE DOG.\n\nFermez.\n",
        ["Fermez."],
    ),
    "nested.md": (
        "Ant\n\nBee\n",
        {"ANT": "Une\nfourmi"},
        "> - Ant\n\n## Bee\n",
        "> - Une fourmi\n\n## BEE\n",
        [],
    ),
    "uncommented.md": ("Ant\n\n<!--\n\nBee\n\n-->\n", {}, "Ant\n\nBee\n", "ANT\n\nBEE\n", []),
    "code.md": (
        "Ant\n\n```\na\n\n# b\n```\n\n```\nc\n```\n",
        {"# b": "# bé"},
        "Ant\n\n```\nd\n```\n\nBee\n",
        "ANT\n\n```\na\n\n# bé\n```\n\n```\nd\n```\n\nBEE\n",
        ["```\na\n\n# bé\n```"],
    ),
    "table.md": (
        "| Ant | Bee |\n|---|---|\n| Cat | Dog |\n| Eel | Fox |\n",
        {"CAT": "Chat", "FOX": "Renard"},
        "| Ant | Bee |\n|---|---|\n| Cat | Doe |\n",
        "| ANT | BEE |\n|---|---|\n| Chat | DOE |\n|  | Renard |\n",
        ["Renard"],
    ),
    "anchor.md": ("# Ant\n", {"ANT": "ANT {#ant}"}, "# Ape\n", "# APE {#ant}\n", []),
    "front.md": (
        "---\ntitle: Ant\nweight: 1\n---\n\nBee\n",
        {"ANT": '"Fourmi"\ntranslator: Ann'},
        "---\nweight: 2\ntitle: Ant\n---\n\nBee\n",
        '---\nweight: 2\ntitle: "Fourmi"\ntranslator: Ann\n---\n\nBEE\n',
        [],
    ),
    "joined.md": (
        "Ant\n\nThe bee flies home.\n\nThe cat stays there.\n",
        {"HOME.\n\nTHE": "HOME, et THE"},
        "Ape\n\nThe bee flies home.\n\nThe cat stays there.\n",
        "APE\n\nTHE BEE FLIES HOME, et THE CAT STAYS THERE.\n",
        [""],
    ),
    "deleted.md": ("Ant\n\nBee\n", {"ANT\n\n": ""}, "Ant\n\nBee\n", "ANT\n\nBEE\n", []),
    "formatted.md": (
        "* Ant\n  and bee\n\n|Cat|\n|-|\n",
        {"* ANT AND": "- ANT\n  AND", "|CAT|\n|-|": "| CAT |\n| --- |"},
        "* Ant\n  and bee\n\n|Cat|\n|-|\n",
        "- ANT\n  AND BEE\n\n| CAT |\n| --- |\n",
        [],
    ),
    "plural.yml": (
        "en:\n  a:\n    one: Ant\n    other: Ants\n",
        {"one: ANT": "zero: Aucune\n    one: Une"},
        "en:\n  b:\n    one: Ant\n    other: Ants\n",
        "fr:\n  b:\n    zero: Aucune\n    one: Une\n    many: ANTS\n    other: ANTS\n",
        [],
    ),
    "suffixes.json": (
        '{"a_one": "Ant", "a_other": "Ants"}',
        {'"a_one": "ANT"': '"a_zero": "Aucune", "a_one": "Une"'},
        '{"b_one": "Ant", "b_other": "Ants"}',
        '{"b_zero": "Aucune", "b_one": "Une", "b_many": "ANTS", "b_other": "ANTS"}',
        [],
    ),
    "before-comment.yml": (
        "en:\n  a: Ant\n  c: Cat\n",
        {"  c: CAT": "      # vu\n  c: CAT"},
        "en:\n  a: |\n    Ape\n  c: Cat\n",
        "fr:\n  a: |\n    APE\n# vu\n  c: CAT\n",
        [],
    ),
    "continued.properties": (
        "a=Ant\n",
        {"ANT\n": "Fourmi\\"},
        "a=Ant\nb=Bee\n",
        "a=Fourmi\\\n\nb=BEE",
        [],
    ),
    "now-plural.po": (
        f'{HEADER}\nmsgid "Ant"\nmsgstr ""\n',
        {"#, fuzzy\n": "", '"ANT"': '"Fourmi"'},
        f'{HEADER}\nmsgid "Ant"\nmsgid_plural "Ants"\nmsgstr[0] ""\nmsgstr[1] ""\n',
        f'{HEADER}\n#, fuzzy\nmsgid "Ant"\nmsgid_plural "Ants"\n'
        'msgstr[0] "Fourmi"\nmsgstr[1] "Fourmi"\n',
        ["Fourmi"],
    ),
    "rewrapped.xlf": (
        xliff('<trans-unit id="a"><source>An ant</source></trans-unit>'),
        {"needs-review-translation": "final", "AN ANT": "Une fourmi"},
        xliff('<trans-unit id="a"><source>An\n  ant</source></trans-unit>'),
        xliff(
            '<trans-unit id="a"><source>An ant</source>'
            '<target state="final" state-qualifier="mt-suggestion">Une fourmi</target></trans-unit>'
        ).replace("<file>", '<file target-language="fr">'),
        [],
    ),
    "respelled.md": ("An *ant*\n", {"*ANT*": "_ANT_"}, "An *ape*\n", "AN *APE*\n", []),
    "padded.srt": (CUE, {"ANT": "ANT  "}, f"{CUE}or bee\n", f"{CUE.upper()}OR BEE\n", []),
    "reference.md": (
        "See [Ant].\n",
        {},
        "See [Ant].\n\n[Ant]: /a\n",
        "SEE [ANT][Ant].\n\n[Ant]: /a\n",
        [],
    ),
    "unquoted.md": (
        "- Ant\n\n> Bee\n",
        {"ANT\n\n": "ANT\n- Note\n"},
        "- Ant\n\nBee\n",
        "- ANT\n- Note\n\nBEE\n",
        [],
    ),
    "wrapped.html": (
        "<p>Ant</p>\n<p>Bee</p>",
        {"<p>ANT</p>": "<aside>\n<p>Fourmi</p>\n</aside>"},
        "<div>\n<p>Bee</p>\n</div>\n<p>Ant</p>",
        "<div>\n<p>BEE</p>\n</div><aside>\n<p>Fourmi</p>\n</aside>",
        [],
    ),
    "unclosed.html": (
        "<ul>\n<li>Ant\n<li>Bee\n</ul>",
        {"BEE": "Abeille"},
        "<ul>\n<li>Bee\n<li>Cat\n</ul>",
        "<ul>\n<li>Abeille\n<li>CAT\n</ul>",
        [],
    ),
    "repeated.md": (
        "# Ant\n\nYes\n\n# Bee\n\nYes\n",
        {"ANT\n\nYES": "ANT\n\nOui", "YES": "Si"},
        "# Bee\n\nYes\n\n# Ant\n\nYes\n",
        "# BEE\n\nSi\n\n# ANT\n\nOui\n",
        [],
    ),
    "wrapped.json": (
        '{"file": {"open": "Open"}, "ticket": {"open": "Open"}}',
        {'"OPEN"}, ': '"Ouvrir"}, ', "OPEN": "Ouvert"},
        '{"app.tickets.open": "Open", "app.file.open": "Open"}',
        '{"app.tickets.open": "Ouvert", "app.file.open": "Ouvrir"}',
        [],
    ),
    "expanded.yml": (
        "en:\n  a: &x\n    b: Bee\n  c:\n    <<: *x\n    d: Dog\n",
        {" &x": "", "<<: *x": "b: BEE"},
        "en:\n  a: &x\n    b: Bat\n  c:\n    <<: *x\n    d: Dog\n",
        "fr:\n  a: &x\n    b: BAT\n  c:\n    <<: *x\n    d: DOG\n",
        [],
    ),
    "dropped-plural.yml": (
        "en:\n  a:\n    one: Ant\n    other: Ants\n  b: Bee\n",
        {"one: ANT": "one: Une"},
        "en:\n  b: Bee\n",
        "fr:\n  a:\n    one: Une\n    many: ANTS\n    other: ANTS\n  b: BEE\n",
        [],
    ),
    "cells.md": (
        "|1|2|3|\n|-|-|-|\n|Ant|Yes|Yes|\n|Bee|No|Yes|\n",
        {"YES|YES": "Oui|Si", "YES": "Bien"},
        "|1|2|3|\n|-|-|-|\n|Ant|No|Yes|\n|Bee|Yes|Yes|\n",
        "|1|2|3|\n|-|-|-|\n|ANT|NO|Si|\n|BEE|Oui|Bien|\n",
        ["Si", "Oui"],
    ),
    "stranded.md": ("Ant\n\nBee\n", {"BEE": "BEE\n\nNote"}, "Ant\n", "ANT\n\nNote\n", ["Note"]),
    "quotes.html": (
        "<p>An <a href='x'>ant</a></p>",
        {"'x'": '"x"'},
        "<p>An <a href='x'>ape</a></p>",
        "<p>AN <a href='x'>APE</a></p>",
        [],
    ),
    "unlocked.html": (
        '<div translate="no"><p>Ant</p></div>\n<p>Bee</p>\n<p>Cat</p>',
        {"<p>BEE": "<p>Abeille", "<p>CAT": '<p dir="rtl">CAT'},
        '<div><p>Ant</p></div>\n<h2 class="b">Bee</h2>\n<p>Cow</p>',
        '<div><p>ANT</p></div>\n<h2 class="b">Abeille</h2>\n<p dir="rtl">COW</p>',
        [],
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_text_follows_its_source(name):
    source, edits, changed, expected, outputs = CHANGES[name]
    put({f"en/{name}": source})
    update("en", "fr")
    for old, new in edits.items():
        edit(f"fr/{name}", old, new)
    put({f"en/{name}": changed})
    run = update("en", "fr")
    assert not run.failed and [line["output"] for line in run.listed] == outputs
    assert text(f"fr/{name}") == expected
    before = files()
    assert update("en", "fr", str.title).listed == run.listed and files() == before


# The source, a person's translation without a record, what it becomes, and the listed sources.
ADOPTIONS = {
    "ids.yml": (
        "en:\n- id: a\n  text: Ant\n- id: b\n  text: Bee\n- id: c\n  text: Cat\n",
        "fr:\n- id: c\n  text: Chat\n- id: a\n  text: Fourmi\n",
        "fr:\n- id: a\n  text: Fourmi\n- id: b\n  text: BEE\n- id: c\n  text: Chat\n",
        [],
    ),
    "merged.yml": (
        "en:\n  x:\n    a: Ant\n    b: Bee\n",
        "fr:\n  base: &b\n    a: Fourmi\n  x:\n    <<: *b\n",
        "fr:\n  base: &b\n    a: Fourmi\n  x:\n    b: BEE\n    <<: *b\n",
        [],
    ),
    "plural.yml": ("en:\n  a: Ants\n", "fr:\n  a:\n    one: Une\n    other: Des\n", None, []),
    "prefix.xml": (
        '<resources xmlns:x="urn:x"><string name="a">Ant <x:g>%d</x:g></string></resources>',
        "<resources></resources>",
        '<resources xmlns:x="urn:x"><string name="a">ANT <x:g>%d</x:g></string></resources>',
        [],
    ),
    "short.xml": (array("Ant", "Bee"), array("Fourmi"), array("Fourmi", "BEE"), ["Ant"]),
    "notes.json": (
        '{"e": {"message": "Ant", "description": "A small bee"}}',
        '{"e": {"message": "Fourmi"}}',
        '{"e": {"message": "Fourmi","description": "A SMALL BEE"}}',
        [],
    ),
    "short.md": (
        "# Ant\n\nUse `bee`.\n\nCat\n\n```\ndog\n```\n\nThe eel\n",
        "# Fourmi\n\nPrenez `bee`.\n\n```\ndog\n```\n\nThe eel\n",
        "# Fourmi\n\nPrenez `bee`.\n\nCAT\n\n```\ndog\n```\n\nThe eel\n",
        ["The eel"],
    ),
    "source.xlf": (
        xliff('<trans-unit id="a"><source>Ape</source></trans-unit>'),
        xliff('<trans-unit id="a"><source>Ant</source><target>Fourmi</target></trans-unit>'),
        xliff(
            '<trans-unit id="a"><source>Ape</source>'
            '<target state="needs-review-translation">Fourmi</target></trans-unit>'
        ),
        ["Ape"],
    ),
}


@pytest.mark.parametrize("name", ADOPTIONS)
def test_a_persons_file_is_completed(name):
    source, old, expected, sources = ADOPTIONS[name]
    put({f"en/{name}": source, f"fr/{name}": old})
    for _ in range(2):
        assert [line["source"] for line in update("en", "fr").listed] == sources
        assert text(f"fr/{name}") == (expected or old)


def notices(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno > logging.ERROR]


def test_a_noncharacter_in_yaml_is_text_like_any_other():
    put({"en.yml": "en:\n  a: Ant\n  b: |\n    Bee\n", "fr.yml": "fr:\n  a: Four\ufdd0mi\n"})
    update("en.yml", "fr.yml")
    assert yaml.safe_load(text("fr.yml")) == {"fr": {"a": "Four\ufdd0mi", "b": "BEE\n"}}


def test_a_lost_record_is_named_once(caplog):
    put({"en.json": '{"a": "Ant"}', "fr.json": '{"a": "ANT"}'})
    for _ in range(2):
        update("en.json", "fr.json")
    assert [notice.partition(",")[0] for notice in notices(caplog)] == [
        "fr.json has no record of drafts"
    ]


def test_a_page_that_cannot_be_aligned_is_named_and_left(caplog):
    put({"en.md": "Ant\n\n" * 30, "fr.md": "Fourmi\n\n" * 20})
    before = files()
    assert len(update("en.md", "fr.md").listed) == 1 and files() == before
    assert "cannot be aligned" in notices(caplog)[0]


@pytest.mark.parametrize("side", ["en", "fr"])
@pytest.mark.parametrize("count, step", [(300, 10), (1000, 2)])
def test_edited_texts_that_are_all_alike_stay_in_their_places(side, count, step):
    def write(folder, word, mark=""):
        put({f"{folder}/a.md": "\n".join(f"{word} {n}{mark * bool(n % step)}\n" for n in places)})

    places = range(count)
    write("en", "Step")
    write("fr", "Pas")
    update("en", "fr")
    write(side, "Step" if side == "en" else "Pas", "!")
    before = text("fr/a.md")
    assert update("en", "fr").asked == [] and text("fr/a.md") == before


def test_a_key_that_returns_with_another_meaning_is_outdated():
    for source in '{"a": "Ant", "b": "Bee"}', '{"a": "Ant"}', '{"a": "Ant", "b": "Cat"}':
        put({"en.json": source})
        listed = update("en.json", "fr.json").listed
        put({"fr.json": text("fr.json").replace("BEE", "Abeille")})
    assert [(line["source"], line["output"]) for line in listed] == [("Cat", "Abeille")]


@pytest.mark.parametrize("name", ["a.json", "a.md", "a.srt"])
def test_a_text_from_an_older_version_of_the_file_is_outdated(name):
    put({f"en/{name}": SINGLE[name]})
    update("en", "fr")
    older = text(f"fr/{name}")
    edit(f"en/{name}", "Ant", "Ape")
    for _ in range(2):
        update("en", "fr")
    put({f"fr/{name}": older})
    for _ in range(2):
        assert [line["output"] for line in update("en", "fr").listed] == ["ANT"]


def test_a_replacement_on_both_sides_changes_no_state():
    put({"en/a.md": "Acme ant\n\n```\nAcme\n```\n", "fr/a.md": "Acme fourmi\n\n```\nAcme\n```\n"})
    update("en", "fr")
    edit("en/a.md", "ant", "bee")
    update("en", "fr")
    put({name: text(name).replace("Acme", "Zeta") for name in ("en/a.md", "fr/a.md")})
    update("en", "fr")
    edit("en/a.md", "Zeta\n```", "Zeta 2\n```")
    assert [line["output"] for line in update("en", "fr").listed] == ["Zeta fourmi"]
    assert text("fr/a.md") == "Zeta fourmi\n\n```\nZeta 2\n```\n"


@pytest.mark.parametrize("name", ["json", "markdown"])
def test_a_record_with_both_sides_of_a_merge_conflict_is_read(name):
    def write(folder, words):
        entries = [Entry(f"a.k{n}", word) for n, word in enumerate(words.split())]
        put({f"{folder}/a.{dialect.ending}": dialect.write(entries, folder)})

    dialect, sides = DIALECTS[name], []
    record = f"fr/.a.{dialect.ending}.nmtkit"
    for words in "Ape Bee Cat", "Ant Bat Cat":
        write("en", words)
        update("en", "fr")
        sides.append(text(record).splitlines(keepends=True))
    write("en", "Ape Bat Cat")
    write("fr", "APE BAT CAT")
    ours, theirs = sides
    put({record: "".join([ours[0], "<<<<<<< a\n", *ours[1:-1], "=======\n", *theirs[1:]])})
    with pytest.raises(NmtkitError, match="keep both sides"):
        update(*(f"{folder}/a.{dialect.ending}" for folder in ("en", "fr")))
    put({record: "".join(ours[:-1] + theirs[1:])})
    run = update("en", "fr", str.swapcase, again=True)
    assert (run.asked, run.listed) == (["Ape", "Bat", "Cat"], [])
    assert [e.text for e in dialect.read(text(f"fr/a.{dialect.ending}"))] == ["aPE", "bAT", "cAT"]


def test_a_dropped_item_comes_back_with_its_text():
    for items in ("Ant", "Bee"), ("Ant",), ("Bee", "Ant"):
        put({"en.xml": array(*items)})
        listed = update("en.xml", "fr.xml").listed
        put({"fr.xml": text("fr.xml").replace("BEE", r"L\'<b>abeille</b>")})
    assert (text("fr.xml"), listed) == (array(r"L\'<b>abeille</b>", "ANT"), [])


def test_a_renamed_file_takes_its_translation_along():
    put({"en/a.md": "Ant\n\nBee\n\nCat\n"})
    update("en", "fr")
    edit("fr/a.md", "BEE", "Abeille")
    Path("en/a.md").rename("en/b.md")
    edit("en/b.md", "Cat", "Cow")
    assert update("en", "fr").asked == ["Cow"] and text("fr/b.md") == "ANT\n\nAbeille\n\nCOW\n"


def test_a_file_that_gets_its_name_back_keeps_the_edits_made_in_between():
    put({"en/a.md": "Ant\n\nBee\n"})
    update("en", "fr")
    Path("en/a.md").rename("en/b.md")
    update("en", "fr")
    edit("fr/b.md", "BEE", "Abeille")
    Path("en/b.md").rename("en/a.md")
    assert update("en", "fr").asked == [] and text("fr/a.md") == "ANT\n\nAbeille\n"


def test_a_deleted_file_leaves_the_texts_that_only_its_record_has():
    put({"en.xml": array("Ant", "Bee")})
    update("en.xml", "fr.xml")
    edit("fr.xml", "BEE", "Abeille")
    put({"en.xml": array("Ant")})
    update("en.xml", "fr.xml")
    Path("fr.xml").unlink()
    assert [line["output"] for line in update("en.xml", "fr.xml").listed] == ["Abeille"]


def test_an_order_that_is_set_back_is_named(caplog):
    put({"en.xml": array("Ant", "Bee")})
    update("en.xml", "fr.xml")
    put({"fr.xml": array("BEE", "ANT")})
    update("en.xml", "fr.xml")
    assert text("fr.xml") == array("ANT", "BEE") and "order" in notices(caplog)[0]


def test_a_file_stays_one_of_messages_whatever_keys_it_gains():
    for source in {"a": "Ant"}, {"a": "Ant", "jobs": {"one": "job", "all": "all jobs"}}:
        put({"en/a.json": json.dumps(source)})
        update("en", "fr")
    assert "ALL JOBS" in text("fr/a.json")


def test_an_android_resource_is_defined_once_in_its_folder():
    def strings(**values):
        inside = "".join(f'<string name="{key}">{value}</string>' for key, value in values.items())
        return f"<resources>{inside}</resources>"

    put({"values/a.xml": strings(a="Ant"), "values/b.xml": strings(b="Bee", c="Cat")})
    put({"values-fr/b.xml": strings(a="Fourmi")})
    update(".", ".")
    put({"values/a.xml": strings(a="Ape", c="Cat"), "values/b.xml": strings(b="Bee")})
    assert [line["output"] for line in update(".", ".").listed] == ["Fourmi"]
    found = [
        e.text for path in Path("values-fr").glob("*.xml") for e in ElementTree.parse(path).iter()
    ]
    assert sorted(filter(None, found)) == ["BEE", "CAT", "Fourmi"]


SINGLE = {
    "a.json": '{"a": "Ant"}',
    "a.md": "Bee\n\nAnt\n",
    "a.srt": CUE,
    "a.po": f'{HEADER}\nmsgid "Ant"\nmsgstr ""\n',
    "a.xlf": xliff('<trans-unit id="a"><source>Ant</source></trans-unit>'),
    "b.xlf": '<xliff version="2.0"><file><unit id="a"><segment><source>Ant</source></segment>'
    "</unit></file></xliff>",
    "a.ts": "<TS><context><message><source>Ant</source></message></context></TS>",
}
ROUTES = [(f"en/{name}", f"fr/{name}") for name in SINGLE]
ROUTES += [(f"fr/{name}",) * 2 for name in ("a.po", "a.xlf", "b.xlf", "a.ts")]


def run_with(source, target, function=str.upper, warnings=(), **options):
    translator = ToyTranslator(function, warnings)
    translator.updater(**options).update(identify_format(source), source, Path(target))
    return translator


@pytest.mark.parametrize("source, target", ROUTES)
def test_a_doubtful_draft_stays_listed_until_it_is_redone(source, target):
    put({source: SINGLE[Path(source).name]})
    first = run_with(source, target, warnings=["odd"])
    second = run_with(source, target)
    assert first.listed and (second.asked, second.listed) == ([], first.listed)
    assert run_with(source, target, str.swapcase, again=True).listed == []
    assert "aNT" in text(target) and "odd" not in text(target) and "<notes" not in text(target)


@pytest.mark.parametrize("source, target", ROUTES)
def test_a_draft_is_redone_when_its_correction_changes(source, target):
    put({source: SINGLE[Path(source).name]})
    asked = []
    for correction in "", "Fourmi", "Fourmi", "Fourmis":

        def find(units, correction=correction):
            return [correction * (unit.source == "Ant") for unit in units]

        asked.append("Ant" in run_with(source, target, list_corrections=find).asked)
    assert asked == [True, True, False, True]


def test_a_draft_is_known_by_its_text_whatever_msgmerge_does_around_it():
    put({"fr.po": f'{HEADER}\n#: a.c:1\nmsgid "Ant"\nmsgstr ""\n\nmsgid "Bee"\nmsgstr ""\n'})
    update("fr.po", "fr.po")
    edit("fr.po", "#: a.c:1", "# vu\n#: a.c:2")
    edit("fr.po", '"Bee"', '"Bees"')
    assert update("fr.po", "fr.po").asked == ["Bees"]
    edit("fr.po", '#, fuzzy\nmsgid "Bees"', 'msgid "Bees"')
    update("fr.po", "fr.po", str.lower, again=True)
    assert [(e.tcomment, e.msgstr) for e in polib.pofile("fr.po")] == [("vu", "ant"), ("", "BEES")]


@pytest.mark.parametrize("name", ["a.json", "a.md", "a.srt"])
def test_deleting_a_line_of_the_record_accepts_its_draft(name):
    put({f"en/{name}": SINGLE[name]})
    run_with(f"en/{name}", f"fr/{name}", warnings=["odd"])
    change_record(f"fr/{name}", f'^.*"{compute_fingerprint("Ant")}".*\n', "")
    before = text(f"fr/{name}")
    run = update("en", "fr", again=True)
    assert ("Ant" in run.asked, run.listed, text(f"fr/{name}")) == (False, [], before)


@pytest.mark.parametrize("name", ["a.json", "a.md", "a.po"])
def test_an_empty_text_stays_once_it_is_accepted(name):
    put({f"en/{name}": SINGLE[name]})
    update("en", "fr")
    edit(f"fr/{name}", "\nANT\n" if name == "a.md" else "ANT", "")
    change_record(f"fr/{name}", f'draft(?=","source":"{compute_fingerprint("Ant")})', "accepted")
    before = text(f"fr/{name}")
    for _ in range(2):
        assert update("en", "fr", again=True).listed == [] and text(f"fr/{name}") == before


def test_a_dry_run_prints_the_plan_and_writes_nothing(capfd):
    put({"en/a.json": '{"a": "Ant", "b": "Bee", "c": "Cat", "d": "Dog"}'})
    update("en", "fr")
    edit("fr/a.json", "DOG", "Chien")
    put({"en/a.json": '{"a": "Ape", "e": "Cat", "d": "Doe"}', "en/b/c.md": "Eel\n"})
    before = files()
    assert update("en", "fr", dry_run=True).asked == [] and files() == before
    assert not Path("fr/b").exists()
    assert [line.split("\t") for line in capfd.readouterr().out.splitlines()] == [
        *(["draft", "fr/a.json", "a"], ["move", "fr/a.json", "e"], ["remove", "fr/a.json", "b"]),
        *(["keep", "fr/a.json", "d"], ["draft", "fr/b/c.md", "/p 1"]),
    ]


def test_only_what_people_wrote_for_todays_source_is_a_corpus():
    put({"en.yml": "en:\n  a: [Ant, Bee, Cat]\n"})
    update("en.yml", "fr.yml")
    edit("fr.yml", "ANT, BEE", "Fourmi, Abeille")
    update("en.yml", "fr.yml")
    edit("en.yml", "Bee", "Bees")
    update("en.yml", "fr.yml")
    units = ParallelDocument("yaml", (Path("en.yml"), Path("fr.yml")), ReadOptions()).list_units()
    assert [unit.target for unit in units if unit.state == "approved"] == ["Fourmi"]
    assert yaml.safe_load(text("fr.yml")) == {"fr": {"a": ["Fourmi", "Abeille", "CAT"]}}


@pytest.mark.parametrize("source, target", [("en/a.json", "de/a.json"), ("a.json", "out/a.json")])
def test_a_target_with_a_record_is_still_checked_for_its_language(source, target):
    put({source: SINGLE["a.json"]})
    update(source, "fr/a.json")
    shutil.move("fr", Path(target).parent)
    with pytest.raises(NmtkitError, match="is for"):
        update(source, target, languages=("en", "fr" if "de" in target else "de"))


def test_a_record_keeps_its_mode_and_its_backups():
    put({"en.json": '{"a": "Ant"}', ".fr.json.nmtkit.bak": "mine"})
    update("en.json", "fr.json")
    Path(".fr.json.nmtkit").chmod(0o664)
    edit("en.json", "Ant", "Bee")
    update("en.json", "fr.json")
    assert Path(".fr.json.nmtkit").stat().st_mode & 0o777 == 0o664
    assert text(".fr.json.nmtkit.bak") == "mine"


def test_a_run_that_another_has_overtaken_leaves_its_record():
    def overtake(words):
        update("en.json", "fr.json")
        return words

    put({"en.json": '{"a": "Ant"}'})
    with pytest.raises(NmtkitError, match="changed during the run"):
        update("en.json", "fr.json", overtake)
    assert update("en.json", "fr.json", again=True).asked == ["Ant"]


def test_nothing_is_more_readable_than_its_source():
    put({"en/closed/a.md": "Ant\n", "en/b.md": "Bee\n"})
    Path("en/closed").chmod(0o700)
    update("en", "fr")
    Path("en/b.md").chmod(0o600)
    edit("en/b.md", "Bee", "Secret")
    update("en", "fr")
    assert [path for path in Path("fr").rglob("*") if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("mode, is_quoted", [(0o600, True), (0o644, False)])
def test_a_private_memory_is_quoted_only_into_a_private_file(mode, is_quoted):
    def translate(units, known):
        issues = (Issue("removed-source-words", "secret"),)
        return [Translation("Fourmi", issues, "memory", 80, "A secret ant") for _ in units]

    put({"fr.po": SINGLE["a.po"]})
    Path("fr.po").chmod(mode)
    updater = ToyTranslator().updater(memory_umask=0o077)
    updater.translate = translate
    updater.update("po", "fr.po", Path("fr.po"))
    assert {b"secret" in content for content in files().values()} == {is_quoted}


def test_front_matter_may_be_indented_on_one_side():
    put({"en/a.md": "---\n title: Big cat\n status: done\n---\n\nDog\n"})
    put({"fr/a.md": "---\ntitle: Grand chat\nstatus: done\n---\n"})
    update("en", "fr")
    assert text("fr/a.md") == "---\n title: Grand chat\n status: done\n---\n\nDOG\n"

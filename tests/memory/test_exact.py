import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nmtkit.formats.document import Unit
from nmtkit.markup.format_strings import FormatString
from nmtkit.markup.html import HTML
from nmtkit.markup.segment import PLAIN
from nmtkit.quality.issues import Issue
from tests.memory.remembering import catalogue, remembering, table, translation

PAIRS = {
    "Paste": "Coller",
    "Delete %(name)s?": "Supprimer %(name)s\u00a0?",
    "Copy %s to %d places": "Copier %s vers %d endroits",
    "Move {a} into {b}.": "Dans {b}, mettre {a}.",
    "It holds 1,500 rows for 3 days.": "Pendant 3 jours, il garde 1\u00a0500 lignes.",
    "Name:": "Nom\u00a0:",
    "Call :func:`open` first.": "Appelez d’abord :func:`open` (un *wrapper*).",
    'Read <a href="a">the <b>manual</b></a>.': 'Lisez <a href="a">le <b>manuel</b></a>.',
    "Use the Enum type": "Utilisez le type Enum",
    "STOP NOW": "ARRÊTEZ TOUT",
    "The disk is full. Nothing was saved.": "Le disque est plein. Rien n’a été écrit.",
    "It failed, as you see. Sorry about that.": "C’est raté, désolé.",
    "If the link drops, the upload stops. Then you have to begin again.": (
        "Le lien peut tomber. L’envoi cesse. Il vous faut alors tout recommencer."
    ),
}


@pytest.fixture(scope="module")
def translator():
    translator = remembering(None)
    units = [Unit("", source, target=target, state="approved") for source, target in PAIRS.items()]
    translator.options = translator.options.add_to_memory(units)
    return translator


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        *PAIRS.items(),
        ("Delete %(path)s?", "Supprimer %(path)s\u00a0?"),
        ("Copy %d to %s places", "Copier %d vers %s endroits"),
        ("Move {b} into {a}.", "Dans {a}, mettre {b}."),
        ("It holds 1,500 rows for 7 days.", "Pendant 7 jours, il garde 1\u00a0500 lignes."),
        ("It holds 20 rows for 3 days.", "Pendant 3 jours, il garde 20 lignes."),
        ("Call ``close()`` first.", "Appelez d’abord ``close()`` (un *wrapper*)."),
        ('Read <a href="b">the <i>manual</i></a>.', 'Lisez <a href="b">le <i>manuel</i></a>.'),
        *(("PASTE", "COLLER"), ("Stop now", "Arrêtez tout")),
        ("use the Enum type", "utilisez le type Enum"),
        *(("Paste...", "Coller..."), ("Paste:", "Coller\u00a0:"), ("Name", "Nom")),
        ("  - Paste", "  - Coller"),
        ("Nothing was saved. Paste", "Rien n’a été écrit. Coller"),
        ("it failed, as you see. Sorry about that", "c’est raté, désolé"),
        ("If the link drops, the upload stops.", "Le lien peut tomber. L’envoi cesse."),
    ],
)
def test_an_exact_match_comes_back_as_people_wrote_it(translator, source, expected):
    found = translation(translator, source)
    assert (found.text, found.origin, found.issues) == (expected, "memory", ())
    assert found.is_exact and translator.backend.asked == []


@pytest.mark.parametrize(
    ("old", "target", "new"),
    [
        ("Keep 3 copies.", "Garder trois copies.", "Keep 4 copies."),
        ("Page 5 of 5", "Sur 5 pages, la 5", "Page 3 of 5"),
        ("The file is open.", "Le fichier est ouvert.", "The file is open?"),
        ("The file is open.", "Le fichier est ouvert.", "The <b>file</b> is open."),
    ],
)
def test_what_cannot_be_substituted_is_no_exact_match(old, target, new):
    found = translation(remembering(table([(old, target)])), new)
    assert not found.is_exact and found.text not in ("", target)


TEXTS = st.text("ab É.%s{}<>/*`1 -", min_size=1, max_size=14).map(str.strip).filter(bool)


@settings(max_examples=25)
@given(st.lists(TEXTS, min_size=1, max_size=8, unique=True))
def test_each_of_a_documents_own_sources_comes_back(sources):
    units = [Unit("", text, target=f"«{text}»", state="approved") for text in sources]
    translator = remembering(None)
    found = translator.translate_units(units, translator.options.add_to_memory(units))
    assert [one.text for one in found] == [unit.target for unit in units]


def test_the_same_context_wins_then_the_newest_then_the_commonest(tmp_path):
    (tmp_path / "corpus").mkdir()
    menu = ("Open", "Ouvrir", 'msgctxt "menu"')
    catalogue([menu, ("Close", "Clore"), ("Save", "Sauver")], "corpus/z.po", "2019-01-01")
    catalogue([("Open", "Ouvert"), ("Close", "Fermer"), ("Quit", "Quitter")], "corpus/a.po")
    catalogue([("Quit", "Quitter"), ("Save", "Garder", "#, fuzzy")], "corpus/b.po")
    catalogue([("Quit", "Sortir")], "corpus/c.po")
    translator = remembering("corpus")
    assert translation(translator, "Open", context="menu").text == "Ouvrir"
    expected = ["Ouvert", "Fermer", "Quitter", "Sauver"]
    assert translator.translate(["Open", "Close", "Quit", "Save"]) == expected
    assert translator.translate(["Quit."]) == ["Quitter."]


def test_the_same_key_wins():
    pairs = [("menu.open", "Ouvrir"), ("door.open", "Ouverte")]
    units = [Unit(key, "Open", target=target, state="approved") for key, target in pairs]
    translator = remembering(None)
    found = translator.translate_units(units, translator.options.add_to_memory(units))
    assert [one.text for one in found] == ["Ouvrir", "Ouverte"]


def test_the_later_memory_wins_and_is_an_option_of_a_call():
    first, second = table([("Open", "Ouvrir")] * 2, "1.tsv"), table([("Open", "Ouvre")], "2.tsv")
    translator = remembering([first, second])
    assert translator.translate(["Open"]) == ["Ouvre"]
    assert translator.translate(["Open"], memory=[second, first]) == ["Ouvrir"]
    assert translator.translate(["Open"], memory=False) == ["ouvert"]
    assert translator.translate(["Open"]) == ["Ouvre"]


def test_a_translation_that_would_break_the_file_is_not_used_and_is_named():
    translator = remembering(table([("Open %s", "Ouvrir"), ("%s for %s", "%2$s pour %1$s")]))
    found = translation(translator, "Open %s", FormatString("c"))
    assert found.text == "ouvert %s" and "lacks '%s'" in found.issues[0].detail
    assert translation(translator, "%s for %s", FormatString("c")).text == "%2$s pour %1$s"


def test_text_from_another_syntax_stays_text():
    translator = remembering(table([("Less than all", "Moins <que> tout & rien")]))
    assert translation(translator, "Less than all", PLAIN).text == "Moins <que> tout & rien"
    found = translation(translator, "Less than all", HTML).text
    assert HTML.parse(found) == ("Moins <que> tout & rien",)


def test_peoples_wording_wins_over_the_glossary_and_is_listed():
    pairs = [("Open the folder", "Ouvrir le répertoire"), ("All folder names", "Noms de dossiers")]
    translator = remembering(table(pairs), glossary={"folder": "dossier"})
    found = [translation(translator, f"{source}.") for source, _ in pairs]
    assert [one.text for one in found] == [f"{target}." for _, target in pairs]
    assert [one.issues for one in found] == [
        (Issue("match-incomplete", "the term 'dossier'"),),
        (),
    ]


def test_one_line_stays_one_line():
    translator = remembering(catalogue([("Paste it here", "Collez-le\\nici")]))
    assert translator.translate(["Paste it here", "\ud800"])[0] == "Collez-le ici"


def test_a_sentence_does_not_bring_a_footnote_that_is_gone():
    old = "The ``file`` is open. [1]_  The cache is empty."
    memory = table([(old, "Le ``file`` est ouvert [1]_.  Le cache est vide.")])
    found = translation(remembering(memory), old.replace("[1]_", "[#]_")).text
    assert "[#]_" in found and "[1]_" not in found

"""Which of several translations of one source wins: by context, plural form and correction."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from nmtkit.formats.document import Unit
from nmtkit.project.publishing import apply_corrections
from tests.commands import write
from tests.memory.remembering import catalogue, remembering, table

SELECTED = "%d selected"


def choose(source, stored, context="", key="", language="fr"):
    """Each stored unit is a key, a context and a target."""
    known = [Unit(k, source, context=c, target=t, state="approved") for k, c, t in stored]
    translator, unit = remembering(None, language=language), Unit(key, source, context=context)
    (found,) = translator.translate_units([unit], known=known)
    return found.text, [issue.kind for issue in found.issues], found.is_exact


@pytest.mark.parametrize(
    ("stored", "context", "expected", "issues"),
    [
        ([("", "verb", "Ouvrir"), ("", "state", "Ouvert")], "verb", "Ouvrir", []),
        ([("", "", "Ouvrir"), ("", "state", "Ouvert")], "verb", "Ouvrir", []),
        ([("", "state", "Ouvert")], "verb", "Ouvert", ["match-context"]),
        ([("", "state", "Ouvert")], "", "Ouvert", []),
        ([("", "menu", "Ouvrir"), ("", "button", "Ouvrir")], "verb", "Ouvrir", []),
        ([("Dialog|Open", "Dialog", "Ouvrir")], "Window", "Ouvrir", []),
        ([("a", "", "Ouvrir"), ("b", "", "Ouvert")], "", "Ouvert", ["match-ambiguous"]),
        ([("a", "", "Ouvrir")] * 3 + [("b", "", "Ouvert")], "", "Ouvrir", []),
    ],
)
def test_a_choice_that_nothing_supports_is_listed(stored, context, expected, issues):
    assert choose("Open", stored, context)[:2] == (expected, issues)
    assert choose("Open the new file", stored, context)[:2] == (expected, [])


@pytest.mark.parametrize(
    ("key", "stored", "language", "is_exact"),
    [
        ("new_one", "old_other", "fr", False),
        ("plurals/new.few", "plurals/old.many", "ru", False),
        (SELECTED, f"{SELECTED}[plural]", "fr", False),
        (f"{SELECTED}[plural]", f"menu\x04{SELECTED}", "fr", False),
        ("new", "new_plural", "fr", False),
        ("new.other", f"{SELECTED}[plural]", "ru", False),
        ("new.other", f"{SELECTED}[plural]", "fr", True),
        ("new_one", "old.one", "fr", True),
        ("new_one", "old_other", "ja", True),
        ("new_other", "", "fr", True),
    ],
)
def test_only_the_same_plural_form_is_exact(key, stored, language, is_exact):
    found = choose(SELECTED, [(stored, "", "%d choisis")], key=key, language=language)
    assert found[1:] == ([] if is_exact else ["match-plural-form"], is_exact)


def test_the_same_plural_form_is_preferred():
    stored = [("a_one", "", "%d choisi"), ("b", "", "%d élus"), ("a_other", "", "%d choisis")]
    assert choose(SELECTED, stored, key="c_one") == ("%d choisi", [], True)
    assert choose("Other", [("sex.other", "", "Autre")], key="Other") == ("Autre", [], True)


@pytest.fixture
def project():
    Path("p/corrections").mkdir(parents=True)
    write("p/published.model", "")
    return Path("p")


def test_a_correction_applies_to_its_own_context_or_to_all(project):
    catalogue([("Open", "Ouvert", 'msgctxt "state"')], "p/corrections/a.po")
    table([("Keep it.", "Garde-le."), ("No.", "Nº")], "p/corrections/b.tsv")
    old = [("Open", "Ouvrir", 'msgctxt "verb"'), ("Keep it.", "Faux.", 'msgctxt "verb"')]
    translator = remembering(catalogue([*old, ("No", "Non")]), folder=project)
    cases = {
        ("Open", "verb"): ("Ouvrir", ""),
        ("Open…", "verb"): ("Ouvrir…", ""),
        ("Open", "state"): ("Ouvert", "Ouvert"),
        ("Keep it.", "verb"): ("Garde-le.", "Garde-le."),
        ("Empty. Keep it.", ""): ("vide. Garde-le.", "Garde-le."),
        ("No", ""): ("Non", ""),
    }
    units = [Unit("", source, context=context) for source, context in cases]
    texts = [found.text for found in translator.translate_units(units)]
    assert list(zip(texts, translator.list_corrections(units), strict=True)) == [*cases.values()]


@pytest.mark.parametrize("times", [(1, 2, 3, 4), (4, 3, 2, 1)])
def test_the_memory_and_training_take_the_same_correction_whatever_the_files_times(project, times):
    files = [
        catalogue([("Cut", "Couper")], "p/corrections/a.po", "2021-01-01"),
        catalogue([("Cut", "Tailler"), ("Open", "Ouvert", 'msgctxt "a"')], "p/corrections/b.po"),
        table([("Paste", "Insérer")] * 2, "p/corrections/c.tsv"),
        table([("Paste", "Mettre"), ("Paste", "Coller"), ("No.", "Nº")], "p/corrections/d.tsv"),
    ]
    for file, day in zip(files, times, strict=True):
        os.utime(file, (0, 1.7e9 + day * 1e5))
    assert remembering(None, folder=project).translate(["Cut", "Paste"]) == ["Couper", "Coller"]
    folder = SimpleNamespace(corrections=project / "corrections")
    corpus = table([("Paste:", "Faux :"), ("Open", "Ouvrir"), ("No", "Non")])
    lines = apply_corrections(SimpleNamespace(project=folder, languages=("en", "fr")), corpus)
    expected = {"Couper", "Coller", "Ouvert", "Ouvrir", "Nº", "Non"}
    assert {line.partition("\t")[2] for line in lines} == expected

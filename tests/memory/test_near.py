from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nmtkit.formats.document import Unit
from nmtkit.markup.detection import detect_syntax
from tests.memory.remembering import WORDS, remembering, table, translation, word_for_word

OLD = "Enable the cache of the file for all users today."
PEOPLES = "Activer le cache du fichier pour tous les utilisateurs (dès aujourd’hui)\u00a0."


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("file", "folder", "du fichier", "de le dossier"),
        ("Enable", "Disable", "Activer", "Désactiver"),
        ("the cache", "the new cache", "le cache", "le nouveau cache"),
        ("all users", "users", "tous les ", ""),
        ("the cache", "the <b>cache</b>", "le cache", "le <b>cache</b>"),
    ],
)
def test_only_what_has_changed_is_translated(old, new, before, after):
    found = translation(remembering(table([(OLD, PEOPLES)])), OLD.replace(old, new, 1))
    assert (found.text, found.issues) == (PEOPLES.replace(before, after), ())
    assert (found.origin, found.match) == ("memory", OLD) and 75 < found.similarity < 99


@pytest.mark.parametrize(
    ("old", "target", "new"),
    [
        (OLD, PEOPLES, OLD.replace("for all", "not for all")),
        (OLD, PEOPLES, OLD.replace("Enable", "Disable")),
        ("The file is not open.", "Le fichier est pas ouvert.", "The file is open."),
        ("Keep two copies of the file.", "Garder deux copies.", "Keep six copies of the file."),
        ("Enable cache", "Activer cache", "Disable cache"),
    ],
)
def test_a_change_of_meaning_that_the_model_misses_is_listed(old, target, new):
    found = translation(remembering(table([(old, target)]), lambda text: target), new)
    assert found.text == target and len(found.issues) == 1
    assert found.issues[0].kind in ("added-source-words", "removed-source-words")


def test_a_repair_leaves_no_quote_open():
    pair = "File {} was added.", "S’ha afegit el fitxer {}."
    translator = remembering(table([pair]), lambda text: f"Fitxer {text[5:8]} va ser afegit.")
    assert translation(translator, "File “{}” was added.").text == "Fitxer “{}” va ser afegit."


def test_a_changed_number_is_never_left_beside_the_old_one():
    translator = remembering(
        table([("Keep 3 copies of the file.", "Garder trois copies du fichier.")])
    )
    found = translation(translator, "Keep 4 copies of the file.")
    assert found.text == "Garder 4 copies du fichier."


def test_a_backend_gets_the_pieces_that_still_hold_with_the_requests_spans():
    pair = "Keep 3 copies of the file today.", "Garder 3 copies du fichier aujourd’hui."
    translator = remembering(table([pair]))
    backend = translator.backend
    backend.translate = Mock(wraps=backend.translate)
    translation(translator, "Keep 12 copies of the folder today.")
    (request,) = backend.translate.call_args.args[0]
    ((similarity, pieces, *_),) = request.matches
    assert pieces == (("Garder ", request.segment[1], " copies"), ("aujourd’hui.",))
    assert similarity == pytest.approx(6 / 7, abs=0.01)


def test_a_term_is_kept_in_a_repaired_match():
    translator = remembering(table([(OLD, PEOPLES)]), glossary={"file": "document"})
    found = translation(translator, OLD.replace("Enable", "Disable"))
    expected = PEOPLES.replace("Activer", "Désactiver").replace("du fichier", "de le document")
    assert found.text == expected


def test_an_unrelated_sentence_is_the_models():
    found = translation(remembering(table([(OLD, PEOPLES)])), "The folder is empty.")
    assert found[:5] == (word_for_word("The folder is empty."), (), "model", 0, "")


SPANS = "%s", "{a}", "7", "12", "<b>", "</b>", "``x``"
PARTS = [*WORDS, *SPANS, *"(),.:?É猫"]
PHRASES = st.lists(st.sampled_from(PARTS), min_size=1, max_size=4).map(" ".join)


@settings(max_examples=60)
@given(PHRASES, PHRASES, PHRASES, PHRASES)
def test_a_repaired_match_has_its_sources_spans_and_none_of_the_old(kept, old, new, more):
    source, before = (
        f"Keep the file {kept} {middle} for all users {more}" for middle in (new, old)
    )
    target = " ".join(WORDS.get(word.lower(), word) for word in before.split())
    known = Unit("", before, detect_syntax(before), target=target, state="approved")
    unit = Unit("", source, detect_syntax(source))
    (found,) = remembering(None).translate_units([unit], known=[known])
    for span in SPANS:
        assert found.text.count(span) == source.count(span)

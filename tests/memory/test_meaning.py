"""Matches whose small differences may change the meaning, and what a repair may carry over."""

import pytest

from nmtkit.formats.document import Unit
from nmtkit.memory.lookup import LineMatcher
from nmtkit.quality.issues import Issue, Translation
from tests.memory.remembering import remembering, table


def translate(old, target, new, language="es", function=str):
    known = Unit("", old, target=target, state="approved")
    translator = remembering(None, function, language=language)
    return translator.translate_units([Unit("", new)], known=[known])[0]


@pytest.mark.parametrize(
    ("language", "old", "target", "new", "expected"),
    [
        ("es", "Open", "Abrir", "Open…", "Abrir…"),
        ("es", "Done.", "Hecho.", "Done", "Hecho"),
        ("es", "OK", "Aceptar", "Ok", "Aceptar"),
        ("es", "Log in.", "Entrar.", "Log in", "Entrar"),
        ("es", "Save All Files", "Guardar todo", "save all files", "guardar todo"),
        ("es", "USB FAULT FOUND", "HAY FALLO USB", "USB fault found", "Hay fallo USB"),
        ("es", "Over 1,500 rows", "Más de 1.500 filas", "Over 2,500 rows", "Más de 2.500 filas"),
        ("es", "Wait 1.5 days", "Espere 1,5 días", "Wait 2.25 days", "Espere 2,25 días"),
        ("es", "Page 1 of 5", "Página 1 de 5", "Page 2 of 5", "Página 2 de 5"),
        ("es", "Limit: 1 MB", "Límite: 1 MB", "Limit: 5 MB", "Límite: 5 MB"),
        ("fr", "3 files", "3 fichiers", "4 files", "4 fichiers"),
        ("ru", "2 files", "2 файла", "23 files", "23 файла"),
        ("ja", "1 selected", "1 件を選択", "5 selected", "5 件を選択"),
    ],
)
def test_a_harmless_difference_stays_exact(language, old, target, new, expected):
    found = translate(old, target, new, language)
    assert (found.text, found.similarity, found.issues) == (expected, 99, ())


@pytest.mark.parametrize(
    ("language", "old", "target", "new", "kind"),
    [
        ("es", "Invoice No.", "N.º de factura", "Invoice No", "abbreviation"),
        ("es", "Contact us", "Contáctenos", "Contact US", "abbreviation"),
        ("es", "Polish", "Polaco", "polish", "spelling"),
        ("es", "FAILED", "La suma no coincide", "Failed", "spelling"),
        ("es", "bill", "factura", "Bill", "spelling"),
        ("es", "Polish the text", "Pulir el texto", "polish the text", "spelling"),
        ("es", "I like apple pie", "Amo la tarta", "I like Apple pie", "spelling"),
        ("es", "Windows Update", "Actualizar Windows", "windows update", "spelling"),
        ("es", "Delete the file?", "¿Borrar el archivo?", "Delete the file", "question"),
        ("es", "Due on 3/4/2024", "Vence el 4/3/2024", "Due on 5/6/2024", "number-rewritten"),
        ("es", "Step 1 takes 1 min", "Paso 1: un minuto", "Step 5 takes 5 min", "number-rewritten"),
        ("es", "Walk 5 miles", "Ande 8 km", "Walk 9 miles", "number-rewritten"),
        ("es", "Walk 5 miles", "Ande 5 millas (8 km)", "Walk 9 miles", "number-rewritten"),
        ("es", "Due on 3/3/2024", "Vence el 3/3/2024", "Due on 5/6/2024", "number-format"),
        ("es", "Keep 20 rows", "Guarde 20 filas", "Keep 2,500 rows", "number-format"),
        ("es", "Ends at 12:30 PM", "Acaba a las 12:30", "Ends at 1:30 PM", "number-format"),
        ("es", "1 selected", "1 elegido", "5 selected", "number-plural"),
        ("fr", "%d selected", "%d choisis", "0 selected", "number-plural"),
        ("ru", "2 files", "2 файла", "5 files", "number-plural"),
        ("ru", "We keep 2 files", "Храним 2 файла", "We now keep 5 files", "number-plural"),
    ],
)
def test_a_difference_that_may_change_the_meaning_is_listed(language, old, target, new, kind):
    found = translate(old, target, new, language)
    assert not found.is_exact and f"match-{kind}" in [issue.kind for issue in found.issues]


@pytest.mark.parametrize(("old", "new"), [("No.", "No"), ("IT", "It"), ("us", "US")])
def test_a_lone_abbreviation_is_another_word(old, new):
    found = translate(old, "Viejo", new, function=lambda _: "Nuevo")
    assert found == Translation("Nuevo", (Issue("match-abbreviation", repr(new)),))


def test_a_match_that_keeps_the_meaning_is_preferred_and_match_shows_the_difference():
    translator = remembering(
        table([("7 files", "7 файлов"), ("2 files", "2 файла")]), language="ru"
    )
    assert translator.translate(["5 files", "3 files"]) == ["5 файлов", "3 файла"]
    matcher = LineMatcher(translator.options.memory.load(), ("en", "ru"))
    assert [matcher(line)[:2] for line in ("5 files", "21 files")] == ["99", "98"]


@pytest.mark.parametrize(
    ("old", "written", "new"),
    [
        ("250000", "250.000", "3"),
        ("250000", "250.000", "some"),
        ("ceo@secret.example", "jefe@secret.example", "us"),
        ("https://secret.example/en", "https://secret.example/es", "the site"),
        ("{secret}", "{secret}", "it"),
        ("the boss", "ceo@secret.example", "the staff"),
    ],
)
def test_a_repair_carries_nothing_private_that_the_new_source_lacks(old, written, new):
    text = "The cache of the file is open for all users of {} today"
    target = f"{written}: le cache de le fichier est ouvert pour tous aujourd'hui"
    found = translate(text.format(old), target, text.format(new))
    assert found.text and new in found.text and written not in found.text


def test_a_translation_can_be_freed_of_the_memorys_text():
    kinds = "removed-source-words", "match-unusable", "match-unused", "match-context"
    issues = [Issue(kind, "'secret'") for kind in (*kinds, "match-ambiguous")]
    own = Issue("added-source-words", "'new'")
    found = Translation("text", (*issues, own), "memory", 80, "secret").without_quotes()
    assert "secret" not in repr(found) and found.issues[-1] == own and found.similarity == 80
    assert all(comment == comment.strip(" :") for comment in found.to_draft().comments)

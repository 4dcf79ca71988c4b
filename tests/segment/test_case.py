import pytest

from nmtkit.markup.segment import Span, flatten_segment
from nmtkit.segment.case import restore_case_and_stop


@pytest.mark.parametrize(
    ("source", "written", "language", "expected"),
    [
        ("open file", "Ouvrir le fichier.", "fr", "ouvrir le fichier"),
        ("Open it.", "ouvrez-le", "fr", "Ouvrez-le."),
        ("file name", "Dateiname.", "de", "Dateiname"),
        ("je vois", "I see", "en", "I see"),
        ("Use git", "git verwenden", "de", "git verwenden"),
        ("The macOS app", "macOS-App", "de", "macOS-App"),
        ("Delete it?", "Supprimez-le.", "fr", "Supprimez-le?"),
        ("Delete it?", "Le supprimer ?", "fr", "Le supprimer ?"),
        ("Why?", "Pourquoi ? .", "fr", "Pourquoi ?"),
        ("And so on, etc.?", "Et cetera.", "fr", "Et cetera?"),
        ("and more", "I więcej", "pl", "i więcej"),
        ("Loading", "Chargement...", "fr", "Chargement..."),
        ("See (below)", "Voir ci-dessous.", "fr", "Voir ci-dessous."),
        ("Saved.", "已保存", "zh", "已保存"),
        ("OPEN THE FILE", "Ouvrir le fichier.", "fr", "OUVRIR LE FICHIER"),
        ("URL", "Adresse", "fr", "Adresse"),
    ],
)
def test_a_translation_begins_and_ends_as_its_source_does(source, written, language, expected):
    assert flatten_segment(restore_case_and_stop((source,), (written,), language)) == expected


def test_a_span_keeps_its_case():
    name = Span("code", "{name}")
    assert restore_case_and_stop(("DELETE THE ", name), (name, " löschen."), "de") == (
        name,
        " LÖSCHEN",
    )

import pytest

from nmtkit.models.profile import LexicalEntry, Profile
from nmtkit.quality.concordance import Concordance, count_pairs
from nmtkit.quality.copies import CopyCheck
from nmtkit.text.words import split_content_words
from tests.translate.toy import toy_translator

PROFILE = Profile(
    words=("settings", "table", "dogs"),
    translations={"settings": ("réglages",), "table": ("table",), "ten": ("ten",), "six": ("six",)},
    source_counterparts={"six": LexicalEntry(("six",), False)},
)
TEAM = [("Add a webhook", "Ajouter un webhook"), *[("Share it", "Partagez-le")] * 2]


def find_copies(source, target, knows_language=False, team=TEAM):
    translator = toy_translator(glossary={"widget": None})
    sentences = translator.parse_line(source, translator.options).list_sentences()
    memory = Concordance([count_pairs(((a,), (b,)) for a, b in team)])
    check = CopyCheck(PROFILE, knows_language)
    return " ".join(check.find_copies(sentences, set(split_content_words(target)), memory))


@pytest.mark.parametrize(
    ("source", "target", "copies"),
    [
        ("Cancel", "Cancel", "Cancel"),
        ("CANCEL", "CANCEL", "CANCEL"),
        ("SAVE", "SAVE", "SAVE"),
        ("Sign Out", "Sign Out", "Sign Out"),
        ("Forgot Password?", "Forgot Password?", "Forgot Password"),
        ("Add Comment", "Ajouter Comment", "Comment"),
        ("He NEVER plays.", "Il NEVER joue.", "NEVER"),
        ("%1$s at %2$s", "%1$s at %2$s", "at"),
        ("走る", "It 走る.", "走る"),
        ("設定", "設定を開く", ""),
        ("Thirty dogs run.", "Thirty chiens courent.", "Thirty"),
        ("He is no longer skating.", "Il fait longer du skating.", "longer skating"),
        ("Open the Settings.", "Ouvrez les Settings.", "Settings"),
        ("Now press Share.", "Pressez Share.", "Share"),
        ("Delete Unread Messages", "Supprimer les Unread Messages", "Unread Messages"),
        ("Wait for %d ten times.", "Attendez %d ten fois.", "ten"),
        ("Ask Ada Lovelace in Paris.", "Demandez à Ada Lovelace à Paris.", ""),
        ("Ada Lovelace writes.", "Ada Lovelace écrit.", ""),
        ("Contributed by Ada Lovelace.", "Apporté par Ada Lovelace.", ""),
        ("Export as XLSX to GitHub", "Exporter en XLSX vers GitHub", ""),
        ("XLSX", "XLSX", ""),
        ("Run `git status` on {name}.", "Lancez `git status` sur {name}.", ""),
        ("It is 20 px wide.", "Il fait 20 px.", ""),
        ("Remove the webhook", "Retirer le webhook", ""),
        ("Move the widget", "Déplacer le widget", ""),
        ("A table for six", "Une table pour six", ""),
    ],
)
def test_only_names_code_and_what_the_team_copies_pass(source, target, copies):
    assert find_copies(source, target) == copies


@pytest.mark.parametrize(
    ("source", "target", "copies"),
    [
        ("It is an important question.", "C'est une question importante.", ""),
        ("Unsubscribe", "Unsubscribe", "Unsubscribe"),
        ("Stop the worker", "Остановить worker", "worker"),
        ("Do check whether it works", "Veuillez check whether it marche", "check whether it"),
        ("Please share that", "Merci de share cela", "share"),
    ],
)
def test_a_model_that_knows_the_language_may_use_a_word_of_both(source, target, copies):
    assert find_copies(source, target, knows_language=True) == copies


def test_a_large_memory_outweighs_the_model():
    assert find_copies("Edit the slug", "Modifier le slug", True, TEAM * 400) == "slug"

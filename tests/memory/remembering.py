"""A word-for-word backend, and memories written on the spot."""

import re

from nmtkit import Translator
from nmtkit.formats.document import Unit
from nmtkit.markup.detection import detect_syntax
from nmtkit.models.profile import Profile
from tests.commands import write
from tests.translate.toy import ToyBackend

WORDS = {
    **{"the": "le", "file": "fichier", "folder": "dossier", "is": "est", "not": "pas"},
    **{"open": "ouvert", "empty": "vide", "today": "aujourd'hui", "new": "nouveau"},
    **{"enable": "activer", "disable": "désactiver", "cache": "cache", "for": "pour"},
    **{"all": "tous", "users": "utilisateurs", "keep": "garder", "copies": "copies", "of": "de"},
}


def word_for_word(text):
    return re.sub(r"[A-Za-z]+", lambda word: WORDS.get(word[0].lower(), word[0].upper()), text)


def table(pairs, name="memory.tsv"):
    return write(name, "".join(f"{source}\t{target}\n" for source, target in pairs))


def catalogue(entries, name="memory.po", date="2020-01-01"):
    """Each entry is a source, a target, and any lines that go before them."""
    header = f'msgid ""\nmsgstr "Language: fr\\nPO-Revision-Date: {date} 12:00+0000\\n"\n'
    lines = ("\n".join([*more, f'msgid "{a}"', f'msgstr "{b}"\n']) for a, b, *more in entries)
    return write(name, "\n".join([header, *lines]))


def remembering(memory, function=word_for_word, folder=None, language="fr", **options):
    backend = ToyBackend(function, ("en", language))
    backend.profile = Profile(translations={word: (other,) for word, other in WORDS.items()})
    backend.folder = folder
    return Translator(backend, memory=memory, **options)


def translation(translator, source, syntax=None, context="", key=""):
    unit = Unit(key, source, syntax or detect_syntax(source), context=context)
    return translator.translate_units([unit])[0]

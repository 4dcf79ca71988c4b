"""Pairs from a gettext catalogue, whether it came as PO or MO."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from nmtkit.corpus.direction import is_mostly
from nmtkit.corpus.gettext import plural_forms
from nmtkit.corpus.messages import Pair, message_pairs
from nmtkit.errors import NmtkitError
from nmtkit.report import log
from nmtkit.text.languages import OtherLanguages, base_code, code_of_name, full_code

USUAL_MESSAGES = "en"  # the language of most catalogues' msgids
# Translators answer these with their own names and addresses.
_CREDITS = frozenset({"translator-credits", "translator_credits", "Your names", "Your emails"})


def folder_language(name: str) -> str:
    """The full code of the locale that a catalogue is installed in, or "" if it is in none."""
    folder = Path(name).absolute().parent
    installed = folder.name == "LC_MESSAGES" and 2 <= len(base_code(folder.parent.name)) <= 3
    return full_code(folder.parent.name) if installed else ""


def language_of(catalogue: Any, name: str) -> str:
    """The full code of the translations' language, or "" if nothing says."""
    if installed := folder_language(name):  # gettext goes by this, so headers may be stale
        return installed
    stated = catalogue.metadata.get("Language", "").strip()
    return full_code(stated) if len(base_code(stated)) <= 3 else code_of_name(stated) or ""


def check_messages(catalogue: Any, name: str, languages: Sequence[str]) -> None:
    """Refuse English messages where others are wanted. No header states their language."""
    own = base_code(language_of(catalogue, name))
    wanted = list(map(base_code, languages))
    if own not in wanted:
        return
    wanted.remove(own)
    messages = (entry.msgid for entry in catalogue)
    if wanted[0] not in (own, USUAL_MESSAGES) and is_mostly(USUAL_MESSAGES, messages):
        raise NmtkitError(
            f"{name} translates English into {own}, and holds no {wanted[0]}; correct the "
            "languages or its Language header, or give `pair` --no-check-direction"
        )


def catalogue_pairs(catalogue: Any, name: str, languages: Sequence[str]) -> Iterator[Pair]:
    """Message and translation, or the reverse if the source is the catalogue's own language."""
    own = base_code(language_of(catalogue, name))
    wanted = list(map(base_code, languages))
    if own and wanted and own not in wanted:
        raise OtherLanguages(f"{name} translates into {own}; correct the languages")
    reverse = bool(wanted) and wanted[0] == own != wanted[1]
    skipped = 0
    forms = None
    for entry in catalogue:
        if not entry.translated():
            skipped += 1
            continue
        messages = [(entry.msgid, entry.msgstr)]
        if entry.msgid_plural:
            forms = forms or _forms(catalogue, name, len(entry.msgstr_plural))
            # A language with one form has only the plural.
            originals = {forms[0]: entry.msgid, forms[1]: entry.msgid_plural}
            messages = [(text, entry.msgstr_plural.get(i, "")) for i, text in originals.items()]
        for message, translation in messages:
            if message and translation and message not in _CREDITS:
                composed = (unicodedata.normalize("NFC", text) for text in (message, translation))
                yield from ((b, a) if reverse else (a, b) for a, b in message_pairs(*composed))
    if skipped:
        log.info("%s: skipped %d untranslated, fuzzy or obsolete entries", name, skipped)


def _forms(catalogue: Any, name: str, count: int) -> tuple[int, int]:
    """The forms that translate the singular and the plural."""
    try:
        rule = plural_forms(catalogue.metadata.get("Plural-Forms", ""), name)
    except NmtkitError as error:
        if count > 2:
            log.warning("%s; the first two forms are taken for singular and plural", error)
        return 0, min(count - 1, 1)
    return rule.singular, rule.plural

"""Pairs from a gettext catalogue, whether it came as PO or MO."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from nmtkit.corpus.direction import is_mostly
from nmtkit.corpus.gettext.catalogue import Catalogue, is_credits, stated_language
from nmtkit.corpus.gettext.messages import Pair, message_pairs
from nmtkit.corpus.gettext.plurals import plural_forms
from nmtkit.errors import NmtkitError
from nmtkit.report import log
from nmtkit.text.languages import OtherLanguages, base_code, full_code

USUAL_MESSAGES = "en"  # the language of most catalogues' msgids


def folder_language(name: str) -> str:
    """The full code of the locale that a catalogue is installed in, or "" if it is in none."""
    folder = Path(name).absolute().parent
    installed = folder.name == "LC_MESSAGES" and 2 <= len(base_code(folder.parent.name)) <= 3
    return full_code(folder.parent.name) if installed else ""


def language_of(catalogue: Catalogue) -> str:
    """The full code of the translations' language, or "" if nothing says."""
    # gettext goes by the folder, so a header may be stale.
    return folder_language(catalogue.name) or stated_language(catalogue.field("Language"))


def check_messages(catalogue: Catalogue, languages: Sequence[str]) -> None:
    """Refuse English messages where others are wanted. No header states their language."""
    own = base_code(language_of(catalogue))
    wanted = list(map(base_code, languages))
    if own not in wanted:
        return
    wanted.remove(own)
    msgids = (message.msgid for message in catalogue.messages)
    if wanted[0] not in (own, USUAL_MESSAGES) and is_mostly(USUAL_MESSAGES, msgids):
        raise NmtkitError(
            f"{catalogue.name} translates English into {own}, and holds no {wanted[0]}; correct "
            "the languages or its Language header, or give `pair` --no-check-direction"
        )


def catalogue_pairs(catalogue: Catalogue, languages: Sequence[str]) -> Iterator[Pair]:
    """Message and translation, or the reverse if the source is the catalogue's own language."""
    own = base_code(language_of(catalogue))
    wanted = list(map(base_code, languages))
    if own and wanted and own not in wanted:
        raise OtherLanguages(f"{catalogue.name} translates into {own}; correct the languages")
    reverse = bool(wanted) and wanted[0] == own != wanted[1]
    for texts in _translations(catalogue):
        # An escape can spell NUL, which no later stage takes.
        composed = (unicodedata.normalize("NFC", text).replace("\0", " ") for text in texts)
        yield from ((b, a) if reverse else (a, b) for a, b in message_pairs(*composed))


def _translations(catalogue: Catalogue) -> Iterator[Pair]:
    """Each finished msgid and msgid_plural, with the form that translates it."""
    finished = [m for m in catalogue.messages if all(m.msgstrs) and not m.doubtful]
    forms = None
    for msgctxt, msgid, msgid_plural, msgstrs, _ in finished:
        originals = {0: msgid}
        if msgid_plural:
            forms = forms or _forms(catalogue, len(msgstrs))
            # A language with one form has only the plural.
            originals = {forms[0]: msgid, forms[1]: msgid_plural}
        for form, text in originals.items():
            if text and form < len(msgstrs) and not is_credits(msgctxt, msgid):
                yield text, msgstrs[form]
    if skipped := len(catalogue.messages) - len(finished):
        log.info("%s: skipped %d untranslated or fuzzy entries", catalogue.name, skipped)


def _forms(catalogue: Catalogue, count: int) -> tuple[int, int]:
    """The forms that translate the singular and the plural."""
    try:
        rule = plural_forms(catalogue.field("Plural-Forms"), catalogue.name)
    except NmtkitError as error:
        if count > 2:
            log.warning("%s; the first two forms are taken for singular and plural", error)
        return 0, min(count - 1, 1)
    return rule.singular, rule.plural

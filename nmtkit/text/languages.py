"""Language codes, locale codes and language names: normalising them and comparing them."""

import re
from functools import lru_cache
from pathlib import Path

from nmtkit.errors import NmtkitError

GENERIC = "und"  # ISO 639's code for an undetermined language
# The script subtag for each modifier of a POSIX locale, as in `sr@latin`.
_SCRIPTS = {"latin": "latn", "cyrillic": "cyrl", "devanagari": "deva", "arabic": "arab"}
_SCRIPTS |= {"iqtelif": "latn", "ijekavianlatin": "latn-ijekavian"}


class OtherLanguagesError(NmtkitError):
    """The error for a file that holds no text in the wanted languages."""


@lru_cache(1000)
def to_base_code(code: str) -> str:
    """Return the language code alone: `de` for `DE`, `deu`, `de-DE` and `de_DE@euro`.

    Text that is no language code is only put in lower case and cut at its first separator.
    """
    import langcodes  # slow to import, and translating with a model's own codes does without it

    base = re.split("[-_@.]", code.strip().lower())[0]
    if not (base.isascii() and langcodes.tag_is_valid(base)):
        return base
    found = langcodes.get(base)
    if len(found.language or "") == 3:
        found = found.prefer_macrolanguage()  # cmn is zh, and arb is ar
    # langcodes prefers fil, but models and users' file names have the two-letter code.
    return "tl" if found.language == "fil" else found.language or GENERIC


def validate_language(code: str) -> str:
    """Return a language's base code, or raise an error if ISO 639 does not know it.

    sacremoses would silently apply English rules to an unknown code.
    """
    import langcodes

    base = to_base_code(code)
    if base.isascii() and langcodes.tag_is_valid(base):
        return base
    raise NmtkitError(
        f"unknown language {code!r}; give an ISO 639 code such as en or ko, "
        f"or {GENERIC} for the general rules"
    )


@lru_cache(1000)
def to_locale_code(code: str) -> str:
    """Normalise a locale code: `pt_BR` becomes `pt-br`, and `sr@latin` becomes `sr-latn`."""
    name, _, modifier = code.lower().partition("@")
    parts = re.split("[-_]", name.partition(".")[0])[1:]
    if modifier := modifier.partition(".")[0]:
        parts.append(_SCRIPTS.get(modifier, modifier))
    return "-".join([to_base_code(code), *parts])


def is_compatible_locale(code: str, wanted: str) -> bool:
    """Return whether two normalised locales agree: `pt` does with `pt-br`, but `pt-pt` does not."""
    shorter, longer = sorted((code.split("-"), wanted.split("-")), key=len)
    return shorter[0] == longer[0] and set(shorter[1:]) <= set(longer[1:])


def is_compatible_locale_and_script(code: str, wanted: str) -> bool:
    """Return whether two locales agree, also in their usual script: `sr` and `sr-latn` do not."""
    locale, script = _split_off_script(code)
    wanted_locale, wanted_script = _split_off_script(wanted)
    return is_compatible_locale(locale, wanted_locale) and script == wanted_script


def _split_off_script(code: str) -> tuple[str, str]:
    """Return a locale without its script subtag, and its stated or usual script."""
    import langcodes

    base, *parts = code.split("-")
    scripts = [part for part in parts if len(part) == 4 and langcodes.tag_is_valid(f"und-{part}")]
    rest = [part for part in parts if part not in scripts]
    regions = [part for part in rest if len(part) == 2]
    tag = "-".join([base, *scripts[:1], *regions[:1]])
    script = langcodes.get(tag).maximize().script if langcodes.tag_is_valid(tag) else ""
    return "-".join([base, *rest]), script or ""


def fill_languages(pattern: str, source: str, target: str) -> str:
    """Replace `{source}` and `{target}` by the languages of two locales."""
    return pattern.replace("{source}", to_base_code(source)).replace(
        "{target}", to_base_code(target)
    )


def detect_folder_locale(name: str) -> str:
    """Return the locale of a catalogue at `LOCALE/LC_MESSAGES/name`, or "" for any other path."""
    folder = Path(name).absolute().parent
    installed = folder.name == "LC_MESSAGES" and 2 <= len(to_base_code(folder.parent.name)) <= 3
    return to_locale_code(folder.parent.name) if installed else ""


def name_locale(locale: str) -> str:
    """Return a locale's English name, with any script and region: `Portuguese (Brazil)`."""
    import langcodes

    code = to_locale_code(locale)
    return langcodes.get(code).display_name() if langcodes.tag_is_valid(code) else locale


def find_language_code(name: str) -> str | None:
    """Return the base code for a language's name in any language: `de` for `Allemand`."""
    import langcodes

    try:
        return to_base_code(langcodes.find(name).language or GENERIC)
    except LookupError:
        return None

"""Language codes and names. sacremoses applies English rules to any code it does not know."""

import re
from functools import lru_cache
from pathlib import Path

import langcodes

from nmtkit.errors import NmtkitError

GENERIC = "und"  # ISO 639's code for an undetermined language
# By the modifiers of POSIX locales.
_SCRIPTS = {"latin": "latn", "cyrillic": "cyrl", "devanagari": "deva", "arabic": "arab"}
_SCRIPTS |= {"iqtelif": "latn", "ijekavianlatin": "latn-ijekavian"}


class OtherLanguagesError(NmtkitError):
    """A file holds no text in the languages that are asked for."""


@lru_cache(1000)
def to_base_code(code: str) -> str:
    """`de` for `DE`, `deu`, `de-DE` and `de_DE@euro`. What is no code is only put in lower case."""
    base = re.split("[-_@.]", code.strip().lower())[0]
    if not (base.isascii() and langcodes.tag_is_valid(base)):
        return base
    found = langcodes.get(base)
    if len(found.language or "") == 3:
        found = found.prefer_macrolanguage()  # cmn is zh, and arb is ar
    # langcodes prefers fil, but models and users' file names have the two-letter code.
    return "tl" if found.language == "fil" else found.language or GENERIC


def validate_language(code: str) -> str:
    """The base code of a language that ISO 639 knows."""
    base = to_base_code(code)
    if base.isascii() and langcodes.tag_is_valid(base):
        return base
    raise NmtkitError(
        f"unknown language {code!r}; give an ISO 639 code such as en or ko, "
        f"or {GENERIC} for the general rules"
    )


@lru_cache(1000)
def to_locale_code(code: str) -> str:
    """The base code with any region or script: `pt-br` for `pt_BR`, `sr-latn` for `sr@latin`."""
    name, _, modifier = code.lower().partition("@")
    parts = re.split("[-_]", name.partition(".")[0])[1:]
    if modifier := modifier.partition(".")[0]:
        parts.append(_SCRIPTS.get(modifier, modifier))
    return "-".join([to_base_code(code), *parts])


def is_compatible_locale(code: str, wanted: str) -> bool:
    """Whether two full codes agree. `pt` fits `pt-br`, but `pt-pt` does not."""
    shorter, longer = sorted((code.split("-"), wanted.split("-")), key=len)
    return shorter[0] == longer[0] and set(shorter[1:]) <= set(longer[1:])


def is_compatible_locale_and_script(code: str, wanted: str) -> bool:
    """Whether they also have one script, stated or usual: `sr` does not fit `sr-latn`."""
    (ours, our_script), (theirs, their_script) = _script_apart(code), _script_apart(wanted)
    return is_compatible_locale(ours, theirs) and our_script == their_script


def _script_apart(code: str) -> tuple[str, str]:
    base, *parts = code.split("-")
    scripts = [part for part in parts if len(part) == 4 and langcodes.tag_is_valid(f"und-{part}")]
    rest = [part for part in parts if part not in scripts]
    regions = [part for part in rest if len(part) == 2]
    tag = "-".join([base, *scripts[:1], *regions[:1]])
    script = langcodes.get(tag).maximize().script if langcodes.tag_is_valid(tag) else ""
    return "-".join([base, *rest]), script or ""


def detect_folder_locale(name: str) -> str:
    """The full code of the locale that a catalogue is installed in, or "" if it is in none."""
    folder = Path(name).absolute().parent
    installed = folder.name == "LC_MESSAGES" and 2 <= len(to_base_code(folder.parent.name)) <= 3
    return to_locale_code(folder.parent.name) if installed else ""


def find_language_code(name: str) -> str | None:
    """The base code for a language's name in any language: `de` for `German` and `Allemand`."""
    try:
        return to_base_code(langcodes.find(name).language or GENERIC)
    except LookupError:
        return None

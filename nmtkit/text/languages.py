"""Language codes and names. sacremoses applies English rules to any code it does not know."""

import re
from functools import lru_cache
from pathlib import Path

import langcodes

from nmtkit.errors import NmtkitError

GENERIC = "und"  # ISO 639's code for an undetermined language


class OtherLanguages(NmtkitError):
    """A file holds no text in the languages that are asked for."""


@lru_cache(1000)
def base_code(code: str) -> str:
    """`de` for `DE`, `deu`, `de-DE` and `de_DE@euro`. What is no code is only put in lower case."""
    base = re.split("[-_@.]", code.strip().lower())[0]
    if not (base.isascii() and langcodes.tag_is_valid(base)):
        return base
    found = langcodes.get(base)
    if len(found.language or "") == 3:
        found = found.prefer_macrolanguage()  # cmn is zh, and arb is ar
    # langcodes prefers fil, but models and users' file names have the two-letter code.
    return "tl" if found.language == "fil" else found.language or GENERIC


def language(code: str) -> str:
    """The base code of a language that ISO 639 knows."""
    base = base_code(code)
    if base.isascii() and langcodes.tag_is_valid(base):
        return base
    raise NmtkitError(
        f"unknown language {code!r}; give an ISO 639 code such as en or ko, "
        f"or {GENERIC} for the general rules"
    )


@lru_cache(1000)
def full_code(code: str) -> str:
    """The base code with any region or script: `pt-br` for `pt_BR` and `por-BR`."""
    return "-".join([base_code(code), *re.split("[-_@]", code.lower().partition(".")[0])[1:]])


def fits(code: str, wanted: str) -> bool:
    """Whether two full codes agree. `pt` fits `pt-br`, but `pt-pt` does not."""
    shorter, longer = sorted((code.split("-"), wanted.split("-")), key=len)
    return shorter[0] == longer[0] and set(shorter[1:]) <= set(longer[1:])


def folder_language(name: str) -> str:
    """The full code of the locale that a catalogue is installed in, or "" if it is in none."""
    folder = Path(name).absolute().parent
    installed = folder.name == "LC_MESSAGES" and 2 <= len(base_code(folder.parent.name)) <= 3
    return full_code(folder.parent.name) if installed else ""


def code_of_name(name: str) -> str | None:
    """The base code for a language's name in any language: `de` for `German` and `Allemand`."""
    try:
        return base_code(langcodes.find(name).language or GENERIC)
    except LookupError:
        return None

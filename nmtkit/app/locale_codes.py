"""Locales as nmtkit.toml names them, and their codes in file names, such as `pt_BR` or `pt-rBR`."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

import langcodes
from weblate_language_data.aliases import ALIASES
from weblate_language_data.languages import LANGUAGES

from nmtkit.formats.locales import parse_path_locale
from nmtkit.text.languages import GENERIC, to_base_code, to_locale_code

_LOCALE = re.compile(r"[a-z]{2,3}(?:[-_+][a-z\d]{2,8}){0,3}(?:@[a-z]{4,16})?", re.IGNORECASE)
_ANDROID_LANGUAGES = {"he": "iw", "id": "in", "yi": "ji"}  # older Android knows only these
_KNOWN = frozenset(code for code, *_ in LANGUAGES)
# Countries' codes that people take for their languages'. Some apps name their files so.
MISTAKEN = {"jp": "ja", "cn": "zh", "ua": "uk", "dk": "da", "cz": "cs", "gr": "el", "vn": "vi"}
_UNDERSCORED = ("po", "ts", "properties")
# These are languages' codes too, but beside locales they nearly always mean something else.
_WORDS = {"new", "car", "man", "day", "bin", "got", "doc", "src", "mac", "log", "min", "map", "dev"}


def is_locale(text: str) -> bool:
    """Tell whether a user's text is a locale in any spelling, with a language that is known."""
    language = to_base_code(text)
    is_known = language in _KNOWN or (language.isascii() and langcodes.tag_is_valid(language))
    return bool(_LOCALE.fullmatch(text)) and is_known and language != GENERIC


@lru_cache(2000)
def read_code(code: str) -> str:
    """Return the locale for a code that stands where a path has its locale, or "" if it is none."""
    if code in _WORDS:
        return ""
    is_rare = re.fullmatch(r"([a-z]{2,3})(?:[-_][A-Z]{2,4}|[-_][A-Z][a-z]{3})?", code)
    is_listed = is_rare and (code in MISTAKEN or (is_rare[1] in _KNOWN and is_locale(code)))
    return to_tag(code) if parse_path_locale(code) or is_listed else ""


@lru_cache(2000)
def to_tag(code: str) -> str:
    """Spell a locale with hyphens and the usual capitals: `pt-BR` for `pt_br` or `pt-rBR`."""
    name, at, modifier = code.removeprefix("b+").partition("@")
    language, *parts = re.split(r"[-_+](?:r(?=[A-Z]{2}$))?", name)
    parts = [p.upper() if len(p) < 4 else p.title() if len(p) == 4 else p.lower() for p in parts]
    return "-".join([MISTAKEN.get(language, language.lower()), *parts]) + at + modifier


@lru_cache(2000)
def _complete(tag: str) -> tuple[str, ...]:
    """Return a locale's language, its usual or stated script and region, and anything further."""
    language, *parts = to_locale_code(tag).split("-")
    known = [part for part in parts if len(part) < 5 and langcodes.tag_is_valid(f"und-{part}")]
    known.sort(key=len, reverse=True)
    # CLDR takes plain `pt` for Brazil's, but apps that have both take it for Portugal's.
    stated = "-".join([language, *(known or ["pt"] * (language == "pt"))])
    full = langcodes.get(stated if langcodes.tag_is_valid(stated) else language).maximize()
    others = (part for part in parts if part not in known)
    return "nb" if language == "no" else language, full.script or "", full.territory or "", *others


def find_code(locale: str, codes: Collection[str], others: Collection[str] = ()) -> str | None:
    """Return which of these codes stands for a locale, as `de-rDE` may for `de`.

    A code that spells one of the `others` belongs to that locale.
    """
    tag = to_tag(locale)
    if same := [code for code in codes if to_tag(code) == tag]:
        return min(same)
    taken, wanted = set(map(to_tag, others)), _complete(tag)
    free = sorted(code for code in codes if to_tag(code) not in taken)
    if equal := [code for code in free if _complete(to_tag(code)) == wanted]:
        return equal[0]
    regional = [code for code in free if _complete(to_tag(code))[:2] == wanted[:2]]
    is_plain = tag.isalpha() and len(regional) == 1
    return regional[0] if is_plain and len(_complete(to_tag(regional[0]))) == 3 else None


def find_fallback(locale: str) -> str:
    """Return the plain language whose texts a regional locale shows where it has none, or ""."""
    tag = to_tag(locale)
    language = re.split("[-@]", tag)[0]
    return language if language != tag and _complete(language)[:2] == _complete(tag)[:2] else ""


def merge_codes(groups: Iterable[Collection[str]]) -> list[str]:
    """Return the locales for groups of codes, each from one place, where spellings may differ."""
    places = [set(map(to_tag, group)) for group in groups]
    locales: list[str] = []
    for tag in sorted(set().union(*places), key=lambda tag: (len(tag), tag)):
        related = [one for one in locales if _complete(one)[0] == _complete(tag)[0]]
        spelled = (
            all(
                find_code(one, place, set(related) - {one}) == tag
                for place in places
                if tag in place
            )
            for one in related
        )
        if not any(spelled):
            locales.append(tag)
    modern = {old: new for new, old in _ANDROID_LANGUAGES.items()}
    renamed = (re.sub("^[a-z]+", lambda found: modern.get(found[0], found[0]), t) for t in locales)
    return sorted(old if new in locales else new for old, new in zip(locales, renamed, strict=True))


def spell_code(locale: str, kind: str, path: str, codes: Collection[str]) -> str:
    """Return the code for a locale's first file: as the format demands, or like these others."""
    tag = to_tag(locale)
    if kind == "android":
        language, *parts = to_tag(to_locale_code(tag) if "@" in tag else tag).split("-")
        language = _ANDROID_LANGUAGES.get(language, language)
        if all(len(part) == 2 for part in parts):
            return "-r".join([language, *parts])
        return "+".join(["b", language, *parts])
    regional = [code for code in sorted(codes) if re.search("[-_]", code)]
    # Chrome, and gettext as most projects use it, have no codes for scripts.
    if "_locales/" in path or {"zh-CN", "zh-TW"}.intersection(map(to_tag, regional)):
        tag = {"zh-Hans": "zh-CN", "zh-Hant": "zh-TW"}.get(tag, tag)
    if kind == "po" and any("@" in code or code in ("zh_CN", "zh_TW") for code in codes):
        tag = tag.replace("-Latn", "@latin")
    usual = "_" if kind in _UNDERSCORED or path.endswith(".arb") or "_locales/" in path else "-"
    marks = Counter("_" if "_" in code else "-" for code in regional) or Counter(usual)
    is_lower = regional and all(map(str.islower, regional))
    return (tag.lower() if is_lower else tag).replace("-", marks.most_common(1)[0][0])


def list_spellings(locale: str) -> list[str]:
    """List a locale's code, and any other by which Weblate knows it, as `zh-Hans` for `zh-CN`."""
    tag, language = to_tag(locale), to_base_code(locale)
    is_usual_region = re.fullmatch(r"\w+-[A-Z]{2}", tag) and find_code(tag, [language])
    other = ALIASES.get(tag.lower().replace("-", "_")) or (language if is_usual_region else tag)
    return list(dict.fromkeys([tag, to_tag(other)]))


def match_locale(asked: str, locales: Collection[str]) -> str | None:
    """Return the locale for a client's code: `en` for `EN-US`, but no `zh` for `zh-TW`."""
    if asked in locales:
        return asked
    if not is_locale(asked):
        return None
    spelled = (locale for locale in sorted(locales) if to_tag(asked) in list_spellings(locale))
    found = find_code(asked, locales) or next(spelled, None)
    return found or ((language := find_fallback(asked)) and find_code(language, locales)) or None

"""The likely mistakes of meaning that show without a model: numbers, addresses and terms."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz.fuzz import partial_ratio

from nmtkit.errors import quote
from nmtkit.markup.segment import Syntax, extract_text, list_spans
from nmtkit.quality.issues import Issue
from nmtkit.segment.glossary import Glossary
from nmtkit.text.records import CACHE_SIZE

_INFLECTED_TERM = 80  # the likeness, out of 100, of a term to another form of it
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"(?<![A-Z]-)(?<![A-Za-z\d])\d+(?:[-.,'’:٫٬\s]\d+)*")  # and not UTF-8
_CLOCK = re.compile(r"(?i)(?<!\d)\d\d?(?::\d\d)?\s?[ap]\.?m\b")  # 6 p.m. may become 18:00
_ADDRESS = re.compile(
    r"""(?: https?://[\w-] | (?<![\w./])www\.\w ) [!#-&*-;=?-Z_a-z~]*+
    | (?<![\w.+-]) [\w.+-]++ @ [\w-]++ (?:\.[\w-]++)++""",
    re.VERBOSE | re.ASCII,
)
_LOCALE_IN_ADDRESS = re.compile(
    r"(?<=[/=])[a-z]{2}(?:[-_][A-Za-z]{2,4})?(?:[/.]|$)|^https?://|www\."
)


def has_term(text: str, term: str) -> bool:
    """Say whether a glossary's term is in a translation, perhaps inflected."""
    is_long_enough = len(text) >= _INFLECTED_TERM * len(term) // 100
    return is_long_enough and partial_ratio(term.casefold(), text.casefold()) >= _INFLECTED_TERM


@lru_cache(CACHE_SIZE // 2)
def _read_words(text: str, syntax: Syntax) -> str:
    return extract_text(syntax.parse(text))


def _list_numbers(text: str) -> dict[str, str]:
    """Return a text's numbers by their digits, in any script and with any separators."""
    numbers = _NUMBER.findall(_CLOCK.sub(" ", _ADDRESS.sub(" ", text)))
    plain = (re.sub(r"\D(?=\d{3}(?!\d))", "", number) for number in numbers)
    digits = ("".join(str(unicodedata.digit(c, ".")) for c in number) for number in plain)
    return {key.lstrip("0"): number for key, number in zip(digits, numbers, strict=True)}


def _list_addresses(text: str) -> dict[str, str]:
    """Return a text's URLs and e-mail addresses, by what their versions in any language share."""
    found = (address.rstrip(".,;:!?/*_") for address in _ADDRESS.findall(text))
    return {_LOCALE_IN_ADDRESS.sub("", f"{address}/").rstrip("/"): address for address in found}


def find_meaning_issues(
    source: str, translation: str, syntax: Syntax, glossary: Glossary | None
) -> Iterator[Issue]:
    """Report another number or address than the source's, and a term that is not followed."""
    grammar = syntax.grammar if glossary or _DIGIT.search(source) else None
    if grammar and _DIGIT.search(source) and _DIGIT.search(translation):
        texts = [_read_words(text, grammar) for text in (source, translation)]
        wanted, found = map(_list_numbers, texts)
        # A language may write a number out, or divide its digits otherwise, as in a date. It may
        # also join one to a name, as in XLIFF-1.2-Datei.
        lost = [n for key, n in wanted.items() if key not in found and f"-{n}" not in texts[1]]
        added = [n for key, n in found.items() if key not in wanted and f"-{n}" not in texts[0]]
        if lost and added and _list_groups(lost) != _list_groups(added):
            yield Issue("number", f"it has {quote(added[0])} for {quote(lost[0])}")
    if "://" in source or "@" in source or "www." in source:
        wanted, found = map(_list_addresses, (source, translation))
        lost = [a for key, a in wanted.items() if key not in found]
        lost = [address for address in lost if address not in translation or found.keys() - wanted]
        added = [address for key, address in found.items() if key not in wanted]
        if lost:
            detail = f"it has {quote(added[0], 80)} for" if added else "it lacks"
            yield Issue("address", f"{detail} {quote(lost[0], 80)}")
    if glossary and grammar:
        words, text = (re.sub("[_&]", "", _read_words(t, grammar)) for t in (source, translation))
        for term in dict.fromkeys(list_spans(one.part for one in glossary.find_terms(words))):
            if not has_term(text, term.text):
                yield Issue("glossary", f"it lacks {quote(term.text)} for {quote(term.name)}")


def _list_groups(numbers: list[str]) -> list[int]:
    return sorted(int(group[:100]) for number in numbers for group in re.findall(r"\d+", number))

"""sacremoses' own results, word by word, so that they can be cached.

It takes a fifth of a second to import, so it is loaded by the first word that needs it.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from runpy import run_path
from typing import Any

from nmtkit.errors import LineError
from nmtkit.text.records import Memo, check_word, split_tokens

# What sacremoses does with these depends on the ends of the line or on the word before.
_NEEDS_LINE = re.compile(r"(?:^|\s)[',]|[\x00-\x08\x0e-\x1b]|[',]\s*$")
_USUAL = re.compile(r"([A-Za-z][a-z]*(?:-[a-z]+)*)([.,;:!?]?)")


@cache
def _abbreviations() -> frozenset[str] | None:
    """The words on sacremoses' lists for all languages, or None if it has moved them.

    Importing it for a sentence's last word would make `translate` start two fifths later.
    """
    package = find_spec("sacremoses")
    assert package and package.origin
    with suppress(OSError, KeyError):
        data = run_path(str(Path(package.origin).with_name("_data_nonbreaking_prefixes.py")))
        return frozenset(" ".join(data["NONBREAKING_PREFIXES"].values()).split())
    return None


def _is_cut_off(word: str, mark: str, context: str) -> bool:
    """Whether any mark after a usual word surely is a token of its own."""
    if mark != ".":
        return True
    abbreviations = _abbreviations()
    return context != "a" and abbreviations is not None and word not in abbreviations


class MosesRules:
    """Tokenises one word. All that matters of its context is the character after it."""

    def __init__(self, language: str) -> None:
        self._language = language

    @cached_property
    def library(self) -> Any:
        from sacremoses import MosesTokenizer

        library = MosesTokenizer(self._language)
        # The library builds these sets anew for every word that ends in a full stop.
        alpha = frozenset(library.IsAlpha)
        library.islower = frozenset(library.IsLower).issuperset
        library.isanyalpha = lambda text: not alpha.isdisjoint(text)
        return library

    def context(self, following: str) -> str:
        """One stand-in for all following words that have the same effect."""
        first = following[:1]
        if first.islower() if first.isascii() else self.library.islower(first):
            return "a"
        return "0" if "0" <= first <= "9" else "A"

    def word(self, word: str, context: str, escape: bool) -> list[str]:
        check_word(word)
        if word.isascii() and word.isalnum() and "DOTMULTI" not in word:
            return [word]
        if (usual := _USUAL.fullmatch(word)) and _is_cut_off(usual[1], usual[2], context):
            return [part for part in usual.groups() if part]
        return list(self.library.tokenize(f"A {word} {context}", escape=escape)[1:-1])


def make_exact_tokenizer(language: str) -> Callable[[str], str]:
    """Gives what the `sacremoses tokenize` command gives."""
    rules = MosesRules(language)

    @lru_cache(50_000)
    def before(word: str, context: str) -> str:
        return " ".join(rules.word(word, context, escape=True))

    plain = Memo(lambda word: "" if word.endswith(".") else before.__wrapped__(word, "A"))

    def tokenize(line: str) -> str:
        words = line.split()
        if _NEEDS_LINE.search(line):
            check_word(max(words, key=len))
            return str(rules.library.tokenize(line, return_str=True))
        parts = list(map(plain.__getitem__, words))
        words.append("")
        position = -1
        for _ in range(parts.count("")):
            position = parts.index("", position + 1)
            parts[position] = before(words[position], rules.context(words[position + 1]))
        return " ".join(parts)

    return tokenize


def make_exact_detokenizer(language: str) -> Callable[[str], str]:
    """Gives what the `sacremoses detokenize` command gives."""
    from sacremoses import MosesDetokenizer

    library = MosesDetokenizer(language)

    def detokenize(line: str) -> str:
        try:
            return str(library.detokenize(split_tokens(line)))
        except TypeError:  # its Czech rule for dashes is broken
            raise LineError("sacremoses fails on this line; leave out --moses") from None

    return detokenize

"""The rules of sacremoses, applied word by word so that their results can be cached.

Importing sacremoses takes a third of a second. Common words and punctuation in Latin script are
therefore handled here, with the same results, and the first other word loads the library.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from runpy import run_path
from typing import Any

from nmtkit.errors import LineError
from nmtkit.text.records import CACHE_SIZE, Memo, check_word, split_tokens

ESCAPES = str.maketrans(
    {"&": "&amp;", "|": "&#124;", "<": "&lt;", ">": "&gt;"}
    | {"'": "&apos;", '"': "&quot;", "[": "&#91;", "]": "&#93;"}
)

# How sacremoses cuts these depends on the ends of the line or on the word before.
_NEEDS_LINE = re.compile(r"(?:^|\s)[',]|[\x00-\x08\x0e-\x1b]|[',]\s*$")

_LETTERS = "A-Za-zÀ-ÖØ-öø-ÿŒœǂ"
_COMMON = re.compile(rf"[!-~{_LETTERS}‘’„“”«»…–—]+")  # text that can do without the library
_IRREGULAR = re.compile(r",,|'.?'|\d'\w|DOTMULTI")  # where the library's rules interact
_UNCUT = rf"(?:[{_LETTERS}\d`-]|\.(?!\.)|(?<=\d),(?=\d))+"
_CUT = r"\.+|."  # an ellipsis, or any other mark
_APOSTROPHE = rf"(?<=[{_LETTERS}])'(?=[{_LETTERS}])"
_ELIDING = ("fr", "it", "ga")  # the languages in which `l'` joins the next word
_TOKEN_PATTERNS = {
    "en": rf"(?:{_APOSTROPHE})?{_UNCUT}|{_CUT}",  # dog 's
    **dict.fromkeys(("fr", "it"), rf"{_UNCUT}(?:{_APOSTROPHE})?|{_CUT}"),  # l' eau
}


@cache
def _load_abbreviation_lists() -> dict[str, str]:
    """Load sacremoses' lists of abbreviations by file name, without importing the library."""
    package = find_spec("sacremoses")
    assert package and package.origin
    with suppress(OSError, KeyError):
        data = run_path(str(Path(package.origin).with_name("_data_nonbreaking_prefixes.py")))
        return dict(data["NONBREAKING_PREFIXES"])
    return {}  # this version keeps its lists elsewhere


class MosesRules:
    """Moses' rules for one language: how a word is cut, and which neighbours a token joins."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._token_pattern = _TOKEN_PATTERNS.get(language, f"{_UNCUT}|{_CUT}")

    @cached_property
    def tokenizer(self) -> Any:
        from sacremoses import MosesTokenizer

        library = MosesTokenizer(self._language)
        # The library builds these sets anew for every word that ends in a full stop.
        alpha = frozenset(library.IsAlpha)
        library.islower = frozenset(library.IsLower).issuperset
        library.isanyalpha = lambda text: not alpha.isdisjoint(text)
        return library

    @cached_property
    def detokenizer(self) -> Any:
        from sacremoses import MosesDetokenizer

        return MosesDetokenizer(self._language)

    @cached_property
    def _needs_number(self) -> dict[str, bool]:
        """For each of the language's abbreviations, whether it is one only before a number."""
        lists = _load_abbreviation_lists()
        text = lists.get(f"nonbreaking_prefix.{self._language}", lists["nonbreaking_prefix.en"])
        lines = [line for line in map(str.strip, text.splitlines()) if not line.startswith("#")]
        numeric = [line.rpartition(" ")[0] for line in lines if " #NUMERIC_ONLY#" in line]
        return dict.fromkeys(lines, False) | dict.fromkeys(numeric, True)

    def classify_context(self, following: str) -> str:
        """Reduce the next word to what matters for a full stop before it: `a`, `0` or `A`."""
        first = following[:1]
        is_common = first.isascii() or _COMMON.match(first)
        if first.islower() if is_common else self.tokenizer.islower(first):
            return "a"
        return "0" if "0" <= first <= "9" else "A"

    def cut_word(self, word: str, context: str) -> list[str]:
        """Cut one word into unescaped Moses tokens. `context` is from `classify_context`."""
        check_word(word)
        if word.isascii() and word.isalnum() and "DOTMULTI" not in word:
            return [word]
        if not _COMMON.fullmatch(word) or _IRREGULAR.search(word) or not _load_abbreviation_lists():
            return list(self.tokenizer.tokenize(f"A {word} {context}", escape=False)[1:-1])
        tokens: list[str] = []
        for token, following in pairwise([*re.findall(self._token_pattern, word), context]):
            stem = token.rstrip(".")
            if stem and stem != token and not self._keeps_full_stop(stem, following):
                tokens += stem, "."
            else:
                tokens.append(token)
        return tokens

    def _keeps_full_stop(self, stem: str, following: str) -> bool:
        """Return whether Moses leaves a full stop on `stem`, before the token `following`."""
        if following[0].islower() or ("." in stem and any(map(str.isalpha, stem))):
            return True
        needs_number = self._needs_number.get(stem)
        return following[0].isdigit() if needs_number else needs_number is not None

    def is_currency(self, token: str) -> bool:
        return not token.strip("$" if _COMMON.fullmatch(token) else self.detokenizer.IsSc)

    def find_attachment(self, token: str) -> tuple[bool, bool]:
        """Return whether Moses joins an unescaped token to the word before it, and to the next."""
        if not _COMMON.fullmatch(token) or not token.strip("'\"„“`"):
            probe = self.detokenizer.detokenize(["a", token, "a"], unescape=False)
            return not probe.startswith("a "), not probe.endswith(" a")
        if not token.strip(",.?!:;\\%}])"):
            return not (self._language == "fr" and token in set("?!:;\\%")), False
        is_clitic = self._language == "en" and token[0] == "'" and token[1].isalpha()
        is_elided = self._language in _ELIDING and token[-1] == "'" and token[-2].isalpha()
        return is_clitic, is_elided or not token.strip("$([{")


def make_exact_tokenizer(language: str) -> Callable[[str], str]:
    """Return a function that tokenises a line exactly as `sacremoses tokenize` does."""
    rules = MosesRules(language)

    @lru_cache(CACHE_SIZE)
    def tokenize_word(word: str, context: str) -> str:
        return " ".join(rules.cut_word(word, context)).translate(ESCAPES)

    # A word that ends in a full stop depends on the next one, and is left blank at first.
    plain = Memo(lambda word: "" if word.endswith(".") else tokenize_word.__wrapped__(word, "A"))

    def tokenize(line: str) -> str:
        words = line.split()
        if _NEEDS_LINE.search(line):
            check_word(max(words, key=len))
            return str(rules.tokenizer.tokenize(line, return_str=True))
        parts = list(map(plain.__getitem__, words))
        words.append("")
        position = -1
        for _ in range(parts.count("")):
            position = parts.index("", position + 1)
            context = rules.classify_context(words[position + 1])
            parts[position] = tokenize_word(words[position], context)
        return " ".join(parts)

    return tokenize


def make_exact_detokenizer(language: str) -> Callable[[str], str]:
    """Return a function that detokenises a line exactly as `sacremoses detokenize` does."""
    library = MosesRules(language).detokenizer

    def detokenize(line: str) -> str:
        try:
            return str(library.detokenize(split_tokens(line)))
        except TypeError:  # its Czech rule for dashes is broken
            raise LineError("sacremoses fails on this line; leave out --moses") from None

    return detokenize

"""sacremoses' own results, word by word, so that they can be cached."""

import re
from collections.abc import Callable
from functools import lru_cache

from sacremoses import MosesDetokenizer, MosesTokenizer

from nmtkit.errors import LineError
from nmtkit.text.records import Memo, check_word, tokens

# What sacremoses does with these depends on the ends of the line or on the word before.
_NEEDS_LINE = re.compile(r"(?:^|\s)[',]|[\x00-\x08\x0e-\x1b]|[',]\s*$")


class MosesRules:
    """Tokenises one word. All that matters of its context is the character after it."""

    def __init__(self, language: str) -> None:
        self.library = MosesTokenizer(language)
        # The library builds these sets anew for every word that ends in a full stop.
        self._lower = frozenset(self.library.IsLower)
        alpha = frozenset(self.library.IsAlpha)
        self.library.islower = self._lower.issuperset
        self.library.isanyalpha = lambda text: not alpha.isdisjoint(text)

    def context(self, following: str) -> str:
        """One stand-in for all following words that have the same effect."""
        first = following[:1]
        if first in self._lower:
            return "a"
        return "0" if "0" <= first <= "9" else "A"

    def word(self, word: str, context: str, escape: bool) -> list[str]:
        check_word(word)
        if word.isascii() and word.isalnum() and "DOTMULTI" not in word:
            return [word]
        return list(self.library.tokenize(f"A {word} {context}", escape=escape)[1:-1])


def exact_tokenizer(language: str) -> Callable[[str], str]:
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


def exact_detokenizer(language: str) -> Callable[[str], str]:
    """Gives what the `sacremoses detokenize` command gives."""
    library = MosesDetokenizer(language)

    def detokenize(line: str) -> str:
        try:
            return str(library.detokenize(tokens(line)))
        except TypeError:  # its Czech rule for dashes is broken
            raise LineError("sacremoses fails on this line; leave out --moses") from None

    return detokenize

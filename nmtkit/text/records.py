"""The format of a line between pipeline stages: tokens, columns and reserved tokens."""

import os
import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from nmtkit.errors import LineError, quote

T = TypeVar("T")

EPSILON = "<eps>"
START = "<start>"
END = "</s>"
UNKNOWN = "<unk>"
RESERVED = frozenset({EPSILON, START, END})
# Tokens that stand for text which a model only moves: `copy` for anything, `number` for plurals.
PLACEHOLDERS = {
    "copy": tuple(f"<copy{n}>" for n in range(1, 17)),
    "number": tuple(f"<number{n}>" for n in range(1, 9)),
}
PLACEHOLDER_KINDS = {name: kind for kind, names in PLACEHOLDERS.items() for name in names}
PLACEHOLDER = re.compile(f"({'|'.join(PLACEHOLDER_KINDS)})")

MAX_WORD = 4096  # characters; subword-nmt's time grows faster than a word's length
_ESCAPE = re.compile(r"&(?:amp|lt|gt|apos|quot|#124|#91|#93|#64);")


def split_tokens(text: str) -> list[str]:
    """Split tokenised text into its tokens. Only the ASCII space separates them."""
    parts = text.split(" ")
    return [part for part in parts if part] if "" in parts else parts


def check_word(word: str, advice: str = "`nmtkit clean` drops such pairs") -> None:
    """Refuse an overlong word, counting each of the tokeniser's escapes as one character."""
    if len(word) > MAX_WORD and len(_ESCAPE.sub("&", word)) > MAX_WORD:
        raise LineError(
            f"{quote(word)} runs for more than {MAX_WORD:,} characters without a space; {advice}"
        )


def check_unreserved(sentence: Sequence[str]) -> None:
    """Refuse a sentence that holds a reserved token, such as `<eps>`."""
    if not RESERVED.isdisjoint(sentence):
        token = next(token for token in sentence if token in RESERVED)
        raise LineError(
            f"the token {token} is reserved; if it is ordinary text, `nmtkit tokenize` escapes "
            "it, and if this is the output of `epsilon-insert`, use the text from before that"
        )


def split_pair(line: str) -> tuple[str, str]:
    """Split a line at its tab into source and target. A blank line is a blank pair."""
    columns = line.split("\t")
    if len(columns) == 2:
        return columns[0], columns[1]
    if not line.strip(" \t"):
        return "", ""
    if len(columns) == 1:
        raise LineError("no tab, but pairs are source TAB target; `nmtkit pair` makes them")
    raise LineError(
        f"{len(columns)} columns, but pairs have two; `nmtkit pair --columns 1,2` picks two, "
        "and `nmtkit pair A B` turns a tab inside a sentence into a space"
    )


def split_token_pair(line: str) -> tuple[list[str], list[str]]:
    source, target = split_pair(line)
    return split_tokens(source), split_tokens(target)


def check_single_column(line: str) -> str:
    """Return the line unchanged, or raise an error if it holds a tab."""
    if "\t" in line:
        raise LineError("a tab, but one sentence a line is wanted; `cut -f1` picks the source")
    return line


def make_column_filter(functions: Sequence[Callable[[str], str]]) -> Callable[[str], str]:
    """Return a line filter that applies one function to plain text, or two to a pair's sides."""

    def filter_text(line: str) -> str:
        if "\t" in line.strip():
            raise LineError(
                "a tab; for pairs give two languages (-l en,fr), and for text with tabs "
                "inside, replace them with `tr '\\t' ' '`"
            )
        return functions[0](line)

    def filter_pair(line: str) -> str:
        source, target = split_pair(line)
        return f"{functions[0](source)}\t{functions[1](target)}" if "\t" in line else ""

    return filter_text if len(functions) == 1 else filter_pair


# The most entries in a cache of words or texts. A server's workers get a lower bound, so that their
# memory stops growing soon after they start.
CACHE_VARIABLE = "NMTKIT_CACHE_SIZE"
CACHE_SIZE = int(os.environ.get(CACHE_VARIABLE, 50_000))


class Memo(dict[str, T]):
    """A cache of a function's results by word. It empties itself when full, to bound memory."""

    def __init__(self, function: Callable[[str], T], size: int = 2 * CACHE_SIZE) -> None:
        self._function = function
        self._size = size

    def __missing__(self, word: str) -> T:
        if len(self) >= self._size:
            self.clear()
        value = self._function(word)
        if len(word) <= 64:
            self[word] = value
        return value

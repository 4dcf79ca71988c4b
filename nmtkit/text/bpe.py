"""Byte-pair encoding through subword-nmt: learning codes, applying them and undoing them.

Tokens that look like secrets are never learned, so that a model file does not spell them.
"""

import contextlib
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from pathlib import Path

from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.io.filters import pause_garbage_collection
from nmtkit.io.reader import Reader
from nmtkit.report import log
from nmtkit.text.records import MAX_WORD, PLACEHOLDER_KINDS, Memo, check_word, split_tokens

_SECRET = re.compile(
    r"""
      :// | www\. | \w@\w                           # https://host/?token=x, ann@example.org
    | \w\w\.[a-z]{2}                                # db.internal
    | (?<![^=:])~?/[\w.-]+/                         # /home/ann
    | \d(?:\W?\d){5} | (?:\d+\.){3}\d               # +1-555-0134, 10.0.0.5
    | ^(?!<)(?=.{8}).*?(?:[A-Za-z]\d | \d[A-Za-z])  # sk_live_4eC39H, but not <number1>
    | [a-z](?:[A-Z]+[a-z]{1,2}){2}[A-Z]             # wJalXUtnFEMI, but not getValueAt
    | [A-Z\d]{4}-[A-Z\d]{4}                         # ABCD-EFGH-1234
    """,
    re.VERBOSE,
)

MARKER = "@@"
_WORD_END = "</w>"  # in a codes file
_HEADER = "#version: 0.2"
_FEWEST_USES = 5  # of a merge; a name on both sides of two pairs must not be spelled out


def is_secret(token: str) -> bool:
    """Return whether a token holds what looks like an address, a long number or an access key."""
    return not (token.isalpha() and token[1:].islower()) and bool(_SECRET.search(token))


def learn(reader: Reader, merges: int) -> list[str]:
    """Learn up to `merges` BPE merges from all columns, and return the lines of the codes file."""
    from subword_nmt.learn_bpe import learn_bpe

    counts: Counter[str] = Counter()
    for line in reader.parse_lines(_prepare_line):
        counts.update(line.split(" "))
    for word in ("", *PLACEHOLDER_KINDS):
        del counts[word]
    if not counts:
        raise NmtkitError(f"{reader.name} holds no text to learn from")
    codes = io.StringIO()
    public = (word for word in counts if len(word) > 1 and not is_secret(word))
    if entries := [f"{word} {counts[word]}" for word in public]:
        # The library draws a bar, and fails when it runs out of pairs to merge.
        quiet = contextlib.redirect_stderr(io.StringIO())
        with pause_garbage_collection(), quiet, contextlib.suppress(ValueError):
            learn_bpe(entries, codes, merges, _FEWEST_USES, is_dict=True)
    learned = codes.getvalue().split("\n")[1:-1]
    if len(learned) < merges:
        log.info("learned %d merges of %d: the other pairs are too rare", len(learned), merges)
    return [_HEADER, *learned]


def _prepare_line(line: str) -> str:
    """Join a line's columns with spaces, and check that BPE can be learned from its words."""
    line = line.replace("\t", " ").replace("\r", " ")  # a codes file cannot hold either
    if MARKER in line or len(line) > MAX_WORD:
        for word in split_tokens(line):
            _check_token(word)
    return line


def _check_token(word: str) -> None:
    """Refuse a token that BPE cannot handle: an overlong one, or one that ends in `@@`."""
    check_word(word)
    if word.endswith(MARKER):
        raise LineError(
            f"the token {quote(word)} ends in {MARKER}, which marks subwords; if the text is "
            "segmented already, run `nmtkit bpe undo`, and otherwise `nmtkit tokenize`"
        )


def read_codes(path: str | Path) -> str:
    """Read and check a BPE codes file, and return its text with the white space normalised."""
    reader = Reader(path, compose=False)
    lines = [" ".join(split_tokens(line)) for line in reader]
    while lines and not lines[-1]:
        lines.pop()
    check_codes(lines, reader.name)
    return "\n".join(lines)


def check_codes(lines: list[str], name: str) -> None:
    """Raise an error unless these lines are a valid BPE codes file."""
    if not lines:
        raise NmtkitError(f"{name} is empty; `nmtkit bpe learn` writes codes")
    for number, line in enumerate(lines, 1):
        if number == 1 and line.startswith("#version:"):
            if line not in (_HEADER, "#version: 0.1"):
                raise NmtkitError(f"{name} has codes of an unknown version: {quote(line)}")
        elif len(line.strip("\r ").split(" ")) != 2 or "\t" in line:
            raise LineError(
                f"{quote(line)} is not a merge of two symbols; `nmtkit bpe learn` writes codes"
            ).at(name, number)


def _to_symbol(subword: str) -> str:
    """Spell a subword as a codes file does: `ab` for `ab@@`, and `ab</w>` for `ab`."""
    return subword.removesuffix(MARKER) if subword.endswith(MARKER) else subword + _WORD_END


def _parse_merges(codes: str) -> dict[str, list[str]]:
    """Map each merged symbol in the codes to the two symbols that it is first merged from."""
    return {line.replace(" ", ""): line.split(" ") for line in reversed(codes.split("\n"))}


def prune_codes(codes: str, removed: Collection[str], kept: Iterable[str]) -> str:
    """Return the codes without the merges that lead to a `removed` subword and to no `kept` one."""
    merges = _parse_merges(codes)

    def collect_symbols(subwords: Iterable[str]) -> set[str]:
        """Return the symbols of these subwords, and all those that they are merged from."""
        found, pending = set(), list(map(_to_symbol, subwords))
        while pending:
            if (symbol := pending.pop()) not in found:
                found.add(symbol)
                pending += merges.get(symbol, ())
        return found

    dropped = collect_symbols(removed) - collect_symbols(kept)
    return "\n".join(line for line in codes.split("\n") if line.replace(" ", "") not in dropped)


class _NoCache(dict[str, object]):
    """A cache that stores nothing. subword-nmt's own is unbounded, and unsafe to clear."""

    def __setitem__(self, word: str, subwords: object) -> None:
        pass


class BpeSegmenter:
    """A callable that splits a tokenised line into BPE subwords, column by column."""

    def __init__(self, codes: str) -> None:
        from subword_nmt.apply_bpe import BPE

        if codes.startswith("#version:") and "\n" not in codes:
            codes += "\n\t \t"  # the library exits on an empty list; this merge never applies
        self._codes = codes
        self._library = BPE(io.StringIO(codes, newline="\n"))
        self._library.cache = _NoCache()
        self._words = Memo(self._segment_word)

    def __call__(self, line: str) -> str:
        if "\t" in line:
            return "\t".join(map(self, line.split("\t")))
        return " ".join(map(self._words.__getitem__, split_tokens(line)))

    @cached_property
    def _merges(self) -> dict[str, list[str]]:
        return _parse_merges(self._codes)

    def split_merge(self, subword: str) -> tuple[str, ...]:
        """Return the two subwords that were merged into this one, or none for one character."""
        inside = subword.endswith(MARKER)
        if not (merge := self._merges.get(_to_symbol(subword))) or merge[1] == _WORD_END:
            return ()
        return merge[0] + MARKER, merge[1] + MARKER if inside else merge[1].removesuffix(_WORD_END)

    def _segment_word(self, word: str) -> str:
        _check_token(word)
        if word in PLACEHOLDER_KINDS:
            return word
        return " ".join(self._library.segment_tokens([word]))


def undo(line: str) -> str:
    """Join a line's subwords into words, dropping any `@@` that a model left at a column's end."""
    if "\t" in line:
        return "\t".join(map(undo, line.split("\t")))
    return (" ".join(split_tokens(line)) + " ").replace(MARKER + " ", "").rstrip(" ")


def join(subwords: Iterable[str]) -> str:
    """Join a sequence of subwords into a line of words."""
    return undo(" ".join(subwords))


def find_missegmented_line(lines: Sequence[str], segmenter: BpeSegmenter) -> tuple[int, str] | None:
    """Detect text that was not segmented with these BPE codes.

    If more than a fifth of the lines differ, return the index of the first one and a message.
    """
    faults = []
    for index, line in enumerate(lines):
        given = split_tokens(line)
        # A line of model output may end in a marker, or join into a word that cannot be cut.
        with contextlib.suppress(LineError):
            expected = split_tokens(segmenter(undo(line)))
            if given != expected:
                faults.append((index, given, expected))
    if len(faults) <= len(lines) / 5:
        return None
    index, given, expected = faults[0]
    words = (re.split(f"(?<!{MARKER}) ", " ".join(subwords)) for subwords in (given, expected))
    pairs = zip(*words, strict=False)
    actual, correct = next((pair for pair in pairs if pair[0] != pair[1]), (lines[index], ""))
    cause = "was cut with other codes" if any(MARKER in s for s in lines) else "is not segmented"
    return index, (
        f"{quote(actual)} should be {quote(correct)}, so the text {cause}; "
        "pass it through `nmtkit bpe apply` with the model's codes"
    )

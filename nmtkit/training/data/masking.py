"""Measures a corpus's conventions while `mask` reads it, and keeps them in a file for `train`.

The `mask` stage: raw pairs as a model will meet them, one sentence each, with placeholders.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import cycle, islice
from pathlib import Path

import regex

from nmtkit.io.reader import Reader
from nmtkit.io.stored import StoredFormat
from nmtkit.io.typed import convert_checked
from nmtkit.markup.detection import detect_file_markup, detect_syntax
from nmtkit.markup.masking import (
    MaskedRun,
    classify_masked,
    identify_literal,
    protect_literals,
    split_masked_runs,
)
from nmtkit.markup.segment import Segment, flatten_segment, list_spans
from nmtkit.segment.pairs import SentenceAligner
from nmtkit.segment.sentences import Sentence
from nmtkit.text.lexicon import SPACED_AFTER, SPACED_BEFORE, Conventions, hash_literal
from nmtkit.text.records import PLACEHOLDERS, split_pair
from nmtkit.text.sentence_ends import LETTERS, MASK

CONVENTIONS_FORMAT = StoredFormat("conventions file", 1)

_FEWEST_EXAMPLES = 10  # different words in a setting
_SPACE = r"[ \u00a0\u202f\u2009]"
_VARYING = regex.compile(
    rf"""(?x)
    (?<= \p{{L}} ) (?<apostrophe> ['’] ) (?= \p{{L}} )
    | (?<ellipsis> … | \.\.\. )
    | (?<space> {_SPACE} ) (?= (?<mark> [{SPACED_BEFORE}] ) (?! [\w:] ) )  # not :role: or %s
    | (?<mark> [{SPACED_AFTER}] ) (?<space> {_SPACE} )
    """
)
_CURLY_APOSTROPHE = regex.compile(r"(?<=\p{L})’(?=\p{L})")


def normalise_typography(text: str) -> str:
    """The one form in which a model learns it."""
    return text if text.isascii() else _CURLY_APOSTROPHE.sub("'", text).replace("…", "...")


class ConventionCounts:
    def __init__(self) -> None:
        self._forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._votes: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add_target(self, text: str) -> None:
        for found in _VARYING.finditer(text):
            self._forms[found["mark"] or str(found.lastgroup)][found["space"] or found[0]] += 1

    def add_literal(self, setting: str, word: str, copied: bool) -> None:
        self._votes[setting][word] += 1 if copied else -1

    def conventions(self) -> Conventions:
        usual = {what: forms.most_common(1)[0][0] for what, forms in self._forms.items()}
        apostrophe, ellipsis = usual.pop("apostrophe", "'"), usual.pop("ellipsis", "...")
        spaces = {mark: space for mark, space in usual.items() if space != " "}
        copies, exceptions = {}, []
        for setting, votes in self._votes.items():
            if len(votes) >= _FEWEST_EXAMPLES:
                copied = {word: balance > 0 for word, balance in votes.items() if balance}
                copies[setting] = usually = sum(copied.values()) > len(votes) / 2
                exceptions += [hash_literal(setting, w) for w in copied if copied[w] != usually]
        return Conventions(apostrophe, ellipsis, spaces, copies, tuple(sorted(exceptions)))


def write_conventions(path: str | Path, conventions: Conventions) -> None:
    CONVENTIONS_FORMAT.write(path, {"conventions": asdict(conventions)}, {})


def read_conventions(path: str | Path | None) -> Conventions:
    if path is None:
        return Conventions()
    with CONVENTIONS_FORMAT.read(path) as (record, _):
        conventions: Conventions = convert_checked(
            Conventions, record["conventions"], "conventions"
        )
        return conventions


_BLOCK = 1000  # pairs that share a markup, as the strings of one file do
_MARKS = regex.compile(
    r"""(?x)
    :[\w:.+-]+: (?=`)        # :term:
    | \s? <[^<>]+> (?=`)     # a link's target
    | `_+ | [`*]+ [~!]?
    """
)
_WORDS = regex.compile(r"\w[\w .'’/-]*")
_ATTACHED = regex.compile(rf"(?<=\w)-?(?={MASK})|(?<={MASK})-?(?=\w)")
_ELIDED = regex.compile(rf"(?<=\b\p{{L}}+)’(?={MASK})")


@dataclass(eq=False)
class _Protected:
    """What one placeholder could stand for."""

    content: Segment
    placeholder: str = ""  # it gets one if the other side has its twin

    @property
    def guessed(self) -> bool:
        return all(span.guessed for span in list_spans(self.content))

    @property
    def literal(self) -> tuple[str, str] | None:
        spans = list_spans(self.content)
        return identify_literal(spans[0]) if len(spans) == 1 else None

    @property
    def words(self) -> str | None:
        """It as plain text, or None if that is markup which a model should not learn to write."""
        text = flatten_segment(self.content)
        bare: str = _MARKS.sub("", text)
        if _WORDS.fullmatch(bare):
            return bare
        return text if self.guessed else None


Side = list[str | _Protected]


class Masker:
    def __init__(self, languages: Sequence[str], markup: str) -> None:
        self._splitter, self._markup = SentenceAligner(languages), markup
        self.conventions = ConventionCounts()
        self.counts: Counter[str] = Counter()

    def lines(self, reader: Reader) -> Iterator[list[str]]:
        """The masked pairs, a block at a time."""
        pairs = reader.parsed(split_pair)
        while block := list(islice(pairs, _BLOCK)):
            markup = detect_file_markup((source for source, _ in block), self._markup)
            yield [line for pair in block for line in self.masked(*pair, markup)]

    def masked(self, source: str, target: str, markup: str) -> list[str]:
        self.conventions.add_target(target)
        sentences = self._splitter(source, target, detect_syntax(source, markup))
        lines = [line for pair in sentences if (line := self._sentence(*pair))]
        self.counts.update(read=1, written=len(lines), wordless=not sentences)
        return lines

    def _sentence(self, source: Sentence, target: Sentence) -> str | None:
        ours, theirs = _side(source), _side(target)
        if not any(isinstance(part, str) and LETTERS.search(part) for part in ours) and not any(
            one.literal for one in _protected(ours)
        ):
            self.counts["wordless"] += 1
            return None
        twins = _twins(ours, theirs)
        names = {kind: cycle(pool) for kind, pool in PLACEHOLDERS.items()}
        for one in _protected(ours):
            if one.literal:
                self.conventions.add_literal(*one.literal, copied=one in twins)
            if one in twins:
                kind = "number" if classify_masked(one.content) == "number" else "copy"
                one.placeholder = twins[one].placeholder = next(names[kind])
        if any(not one.placeholder and one.words is None for one in _protected(ours + theirs)):
            self.counts["mismatched"] += 1
            return None
        return f"{_spelled(ours)}\t{_spelled(theirs)}"

    def summary(self) -> str:
        counts = self.counts
        reasons = {"wordless": "without words", "mismatched": "whose sides have different code"}
        left_out = "".join(
            f"; left out {counts[key]:,} {reason}" for key, reason in reasons.items() if counts[key]
        )
        return f"made {counts['written']:,} sentence pairs of {counts['read']:,} pairs{left_out}"


def _side(sentence: Sentence) -> Side:
    """Its text and what is protected in it, without its tags."""
    side: Side = []
    for word in sentence.words:
        side.append(" " if word.space else "")
        if word.bare.isalpha() and word.bare == word.text != MASK:
            side.append(word.text)
            continue
        for run in split_masked_runs(protect_literals(word.parts, lambda *_: True)):
            if isinstance(run, MaskedRun):
                first, *rest = run.text.split(MASK)
                side.append(first)
                for content, after in zip(run.masked, rest, strict=True):
                    _add_protected(side, _Protected(content))
                    side.append(after)
    return side


def _add_protected(side: Side, new: _Protected) -> None:
    """Guessed neighbours, such as the parts of `1 000 €`, move as one, as in translation."""
    space = ""
    for place in reversed(range(len(side))):
        part = side[place]
        if isinstance(part, _Protected) and part.guessed and new.guessed:
            part.content += space, *new.content
            del side[place + 1 :]
            return
        if isinstance(part, _Protected) or part.strip():
            break
        space = space or part
    side.append(new)


def _protected(side: Side) -> list[_Protected]:
    return [part for part in side if isinstance(part, _Protected)]


def _as_written(one: _Protected) -> str:
    return "".join(flatten_segment(one.content).split())


def _roughly(one: _Protected) -> str:
    """Equal for 3.5 and 3,5, and for a name in two kinds of markup."""
    return "".join(filter(str.isalnum, one.words or "")) or _as_written(one)


def _twins(ours: Side, theirs: Side) -> dict[_Protected, _Protected]:
    """What the target has for each protected part of the source. It may be plain text there."""
    twins: dict[_Protected, _Protected] = {}
    free = _protected(theirs)
    keys: list[Callable[[_Protected], str]] = [_as_written, _roughly]
    for key in keys:
        waiting: dict[str, list[_Protected]] = {}
        for other in reversed(free):
            waiting.setdefault(key(other), []).append(other)
        for one in _protected(ours):
            if one not in twins and (others := waiting.get(key(one))):
                twins[one] = others.pop()
        free = [other for others in waiting.values() for other in reversed(others)]
    for one in _protected(ours):
        if one not in twins and one.words and (twin := _protect(one.words, theirs)):
            twins[one] = twin
    return twins


def _protect(words: str, side: Side) -> _Protected | None:
    """Take the first place where the side's text has these words."""
    for place, part in enumerate(side):
        if isinstance(part, str) and words in part:
            before, _, after = part.partition(words)
            if not (before[-1:].isalnum() or after[:1].isalnum()):
                side[place : place + 1] = before, (twin := _Protected((words,))), after
                return twin
    return None


def _spelled(side: Side) -> str:
    names = iter([one.placeholder for one in _protected(side) if one.placeholder])
    parts = [p if isinstance(p, str) else MASK if p.placeholder else p.words or "" for p in side]
    text = normalise_typography("".join(parts))
    if MASK in text:
        text = _ATTACHED.sub(" ", _ELIDED.sub("'", text))
        text = regex.sub(MASK, lambda _: next(names, ""), text)
    return " ".join(text.split())

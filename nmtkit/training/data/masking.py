"""The `mask` stage, which brings raw pairs into the form in which `translate` feeds a model.

It splits pairs into sentences, and puts placeholders for code and numbers that both sides have.
It also measures the corpus's conventions, which `train` stores in the model: its typography, and
whether it copies a lone word in quotes or emphasis.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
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
from nmtkit.text.plurals import has_several_plurals, list_cldr_forms
from nmtkit.text.records import PLACEHOLDERS, split_pair
from nmtkit.text.sentence_ends import LETTERS, MASK

CONVENTIONS_FORMAT = StoredFormat("conventions file", 1)

_BLOCK = 1000  # pairs that are taken to share one markup, as the strings of one file do
_MIN_LITERALS = 10  # different quoted or emphasised words, to tell whether such words are copied
_SPACE = r"[ \u00a0\u202f\u2009]"
_TYPOGRAPHY = regex.compile(
    rf"""(?x)
    (?<= \p{{L}} ) (?<apostrophe> ['’] ) (?= \p{{L}} )
    | (?<ellipsis> … | \.\.\. )
    | (?<space> {_SPACE} ) (?= (?<mark> [{SPACED_BEFORE}] ) (?! [\w:] ) )  # not :role: or %s
    | (?<mark> [{SPACED_AFTER}] ) (?<space> {_SPACE} )
    """
)
_CURLY_APOSTROPHE = regex.compile(r"(?<=\p{L})’(?=\p{L})")
_INLINE_MARKUP = regex.compile(
    r"""(?x)
    :[\w:.+-]+: (?=`)        # :term:
    | \s? <[^<>]+> (?=`)     # a link's target
    | `_+ | [`*]+ [~!]?
    """
)
_PLAIN_WORDS = regex.compile(r"\w[\w .'’/-]*")
_WORD_TOUCHING_MASK = regex.compile(rf"(?<=\w)-?(?={MASK})|(?<={MASK})-?(?=\w)")
_APOSTROPHE_BEFORE_MASK = regex.compile(rf"(?<=\b\p{{L}}+)’(?={MASK})")


class _ConventionCounts:
    """Counts of a corpus's typography, and of whether it copies quoted and emphasised words."""

    def __init__(self) -> None:
        self._forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._votes: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def count_typography(self, target: str) -> None:
        """Count a translation's apostrophes, ellipses and spaces beside punctuation."""
        for found in _TYPOGRAPHY.finditer(target):
            self._forms[found["mark"] or str(found.lastgroup)][found["space"] or found[0]] += 1

    def count_literal(self, setting: str, word: str, copied: bool) -> None:
        """Record whether a word in `quotes` or in `emphasis` was copied into the translation."""
        self._votes[setting][word] += 1 if copied else -1

    def choose_conventions(self) -> Conventions:
        """Return the conventions that most of the counted text follows."""
        usual = {what: forms.most_common(1)[0][0] for what, forms in self._forms.items()}
        apostrophe, ellipsis = usual.pop("apostrophe", "'"), usual.pop("ellipsis", "...")
        spaces = {mark: space for mark, space in usual.items() if space != " "}
        copies, exceptions = {}, []
        for setting, votes in self._votes.items():
            if len(votes) >= _MIN_LITERALS:
                copied = {word: balance > 0 for word, balance in votes.items() if balance}
                copies[setting] = usually = sum(copied.values()) > len(votes) / 2
                exceptions += [hash_literal(setting, w) for w in copied if copied[w] != usually]
        return Conventions(apostrophe, ellipsis, spaces, copies, tuple(sorted(exceptions)))


def read_conventions(path: str | Path | None) -> Conventions:
    """Read the file that `mask --conventions` wrote. Without a path, return the defaults."""
    if path is None:
        return Conventions()
    with CONVENTIONS_FORMAT.read(path) as (record, _):
        found: Conventions = convert_checked(Conventions, record["conventions"], "conventions")
        return found


@dataclass(eq=False)
class _Protected:
    """Code, a number or other protected text, for which one placeholder could stand."""

    content: Segment
    placeholder: str = ""  # set only if the other side of the pair has the same text

    @property
    def is_guessed(self) -> bool:
        """Whether only patterns found the text, and no markup sets it off."""
        return all(span.guessed for span in list_spans(self.content))

    @property
    def literal(self) -> tuple[str, str] | None:
        """For a lone word in quotes or emphasis, which of the two it is in, and the word."""
        spans = list_spans(self.content)
        return identify_literal(spans[0]) if len(spans) == 1 else None

    @property
    def plain_text(self) -> str | None:
        """The text without its markup, or None for code that a model should not learn to write."""
        text = flatten_segment(self.content)
        bare: str = _INLINE_MARKUP.sub("", text)
        if _PLAIN_WORDS.fullmatch(bare):
            return bare
        return text if self.is_guessed else None


_Side = list[str | _Protected]  # one sentence of a pair


class Masker:
    """Turns raw pairs into masked sentence pairs, and counts what it reads and leaves out."""

    def __init__(self, languages: Sequence[str], markup: str) -> None:
        self._align_sentences, self._markup = SentenceAligner(languages), markup
        self._conventions = _ConventionCounts()
        self._counts: Counter[str] = Counter()
        # Where a noun's form depends on which number it follows, the model must see one of each.
        forms = list_cldr_forms(languages[1]).values() if has_several_plurals(languages[1]) else ()
        self._samples = {form.samples[0] for form in forms if not form.is_rare}

    def mask_blocks(self, reader: Reader) -> Iterator[list[str]]:
        """Read raw pairs, and yield the lines of masked pairs a block at a time."""
        pairs = reader.parse_lines(split_pair)
        while block := list(islice(pairs, _BLOCK)):
            markup = detect_file_markup((source for source, _ in block), self._markup)
            yield [line for pair in block for line in self.mask_pair(*pair, markup)]

    def mask_pair(self, source: str, target: str, markup: str) -> list[str]:
        """Split one raw pair into sentence pairs, and return a masked line for each usable one."""
        self._conventions.count_typography(target)
        sentences = self._align_sentences(source, target, detect_syntax(source, markup))
        lines = [line for pair in sentences if (line := self._mask_sentence_pair(*pair))]
        self._counts.update(read=1, written=len(lines), wordless=0 if sentences else 1)
        return lines

    def _mask_sentence_pair(self, *sentences: Sentence) -> str | None:
        """Return a source and a target sentence as one line, with matching placeholders.

        Return None if the source has no words, or if only one side has some piece of code.
        """
        source, target = map(_split_protected, sentences)
        has_words = any(isinstance(part, str) and LETTERS.search(part) for part in source)
        if not has_words and not any(part.literal for part in _list_protected(source)):
            self._counts["wordless"] += 1
            return None
        matches = _match_protected(source, target)
        names = {kind: cycle(pool) for kind, pool in PLACEHOLDERS.items()}
        for part in _list_protected(source):
            if part.literal:
                self._conventions.count_literal(*part.literal, copied=part in matches)
            if part in matches:
                kind = "number" if classify_masked(part.content) == "number" else "copy"
                text = flatten_segment(part.content)
                name = text if text in self._samples else next(names[kind])
                part.placeholder = matches[part].placeholder = name
        unmatched = (part for part in _list_protected(source + target) if not part.placeholder)
        if any(part.plain_text is None for part in unmatched):
            self._counts["mismatched"] += 1
            return None
        return f"{_render_side(source)}\t{_render_side(target)}"

    def write_conventions(self, path: str) -> None:
        """Save the conventions that most of the pairs follow, for `read_conventions`."""
        conventions = self._conventions.choose_conventions()
        CONVENTIONS_FORMAT.write(path, {"conventions": asdict(conventions)}, {})

    def summarise(self) -> str:
        """Return a sentence that says how many pairs were read, written and left out."""
        counts = self._counts
        reasons = {"wordless": "without words", "mismatched": "whose sides have different code"}
        left_out = "".join(
            f"; left out {counts[key]:,} {reason}" for key, reason in reasons.items() if counts[key]
        )
        return f"made {counts['written']:,} sentence pairs of {counts['read']:,} pairs{left_out}"


def _split_protected(sentence: Sentence) -> _Side:
    """Split a sentence into plain text and protected parts, and drop its tags."""
    side: _Side = []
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
                    _append_protected(side, _Protected(content))
                    side.append(after)
    return side


def _append_protected(side: _Side, new: _Protected) -> None:
    """Append a protected part, or merge it with the previous one if both were guessed.

    `translate` also gives one placeholder to such neighbours as the parts of `1 000 €`.
    """
    space = ""
    for place in reversed(range(len(side))):
        part = side[place]
        if isinstance(part, _Protected) and part.is_guessed and new.is_guessed:
            part.content += space, *new.content
            del side[place + 1 :]
            return
        if isinstance(part, _Protected) or part.strip():
            break
        space = space or part
    side.append(new)


def _list_protected(side: _Side) -> list[_Protected]:
    return [part for part in side if isinstance(part, _Protected)]


def _make_exact_key(part: _Protected) -> str:
    """Return a protected part's text without white space, for comparing it with others."""
    return "".join(flatten_segment(part.content).split())


def _make_loose_key(part: _Protected) -> str:
    """Return only the letters and digits of a protected part, so that 3.5 matches 3,5."""
    return "".join(filter(str.isalnum, part.plain_text or "")) or _make_exact_key(part)


def _match_protected(source: _Side, target: _Side) -> dict[_Protected, _Protected]:
    """Map each protected part of the source to the part of the target with the same text, if any.

    Where the target has that text as plain words, they become a protected part of `target`.
    """
    matches: dict[_Protected, _Protected] = {}
    free = _list_protected(target)
    for make_key in (_make_exact_key, _make_loose_key):
        waiting: dict[str, list[_Protected]] = {}
        for other in reversed(free):
            waiting.setdefault(make_key(other), []).append(other)
        for part in _list_protected(source):
            if part not in matches and (others := waiting.get(make_key(part))):
                matches[part] = others.pop()
        free = [other for others in waiting.values() for other in reversed(others)]
    for part in _list_protected(source):
        if part not in matches and part.plain_text and (new := _protect(part.plain_text, target)):
            matches[part] = new
    return matches


def _protect(words: str, side: _Side) -> _Protected | None:
    """Turn the first occurrence of these words in a side into a protected part, and return it."""
    for place, part in enumerate(side):
        if isinstance(part, str) and words in part:
            before, _, after = part.partition(words)
            if not (before[-1:].isalnum() or after[:1].isalnum()):
                side[place : place + 1] = before, (new := _Protected((words,))), after
                return new
    return None


def _render_side(side: _Side) -> str:
    """Join a side into training text, in which each matched part is its placeholder."""
    names = iter([part.placeholder for part in _list_protected(side) if part.placeholder])
    texts = [
        part if isinstance(part, str) else MASK if part.placeholder else part.plain_text or ""
        for part in side
    ]
    # A model learns only the ASCII apostrophe and ellipsis. `Conventions` restores the others.
    text = "".join(texts)
    if not text.isascii():
        text = _CURLY_APOSTROPHE.sub("'", text).replace("…", "...")
    if MASK in text:
        text = _WORD_TOUCHING_MASK.sub(" ", _APOSTROPHE_BEFORE_MASK.sub("'", text))
        text = regex.sub(MASK, lambda _: next(names, ""), text)
    return " ".join(text.split())

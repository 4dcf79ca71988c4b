"""Shows a pretrained model a segment as plain text, and finds its spans in what comes back.

Such a model has no placeholders, but it copies a name such as `X1`, even before fine-tuning.

A sentence as a pretrained model's tokens. Translating and fine-tuning both read this way.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import count, groupby
from typing import Any, Literal, NamedTuple

import regex

from nmtkit.formats.document import Edit, apply_edits
from nmtkit.markup.segment import (
    PROTECTED_KINDS,
    Segment,
    Span,
    build_segment,
    flatten_segment,
    list_spans,
)
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.pretrained.tokenizer import PretrainedTokenizer
from nmtkit.models.profile import PLAIN_TYPOGRAPHY
from nmtkit.text.patterns import UNSPACED
from nmtkit.text.sentence_ends import LETTERS

# Words agree with a number or a term only if the model sees it. So a term is first left in the
# source language, in case the model chooses it; then written in the target's; then hidden.
MaskingStyle = Literal["source terms", "target terms", "hidden"]
MASKING_STYLES: tuple[MaskingStyle, ...] = ("source terms", "target terms", "hidden")

_NAME = r"[Xx][0-9]+"
_SMALL_NUMBER = regex.compile("[0-9]{1,4}")
_COUNT = regex.compile(
    r"""(?xi)
    % (?: \(\w+\) )? [-+'0-9.$]* [hlz]* [diu]                 # %d, %1$lu, %(total)d
    | %? [({]+ \s* (?: n | num | number | count ) \s* [)}]+ s?   # {count}, {{n}}, %(num)s
    """
)
_FIRST_COUNT = 23  # too large to be spelled out
_NOUN = regex.compile(r" \p{Ll}")
_LETTER = rf"[\p{{L}}\p{{M}}--[{UNSPACED}]]"


class MaskedSegment:
    """One segment, which has no tags. `lacks` gives the characters that the model cannot read."""

    def __init__(
        self, segment: Segment, style: MaskingStyle, lacks: Callable[[str], set[str]]
    ) -> None:
        self._slots: list[tuple[str, Segment]] = []  # what to look for, and what it stands for
        self._style, self._lacks = style, lacks
        self._named = 0
        runs = [
            (hidden, build_segment(part for _, part in run))
            for hidden, run in groupby(self._pieces(segment), lambda piece: piece[0])
        ]
        taken = flatten_segment(segment)
        self._counts = (str(n) for n in count(_FIRST_COUNT) if str(n) not in taken)
        following = [*(flatten_segment(parts) for _, parts in runs[1:]), ""]
        shown = [
            self._stand_in(parts, after) if hidden else flatten_segment(parts)
            for (hidden, parts), after in zip(runs, following, strict=False)
        ]
        self.text = "".join(shown)

    @cached_property
    def _found(self) -> Any:
        """The pattern of what to look for in an output."""
        wanted = sorted({key for key, _ in self._slots if not regex.fullmatch(_NAME, key)}, key=len)
        return regex.compile("|".join([_NAME, *map(_whole, reversed(wanted))]), regex.V1)

    def _pieces(self, segment: Segment) -> Iterable[tuple[bool, str | Span]]:
        """Its parts, with whether each is hidden. So is text that could be taken for a name."""
        for place, part in enumerate(segment):
            if isinstance(part, Span):
                yield True, part
                continue
            branches = [_NAME, "^[0-9]"] if place else [_NAME]  # digits would lengthen a name
            if lacking := regex.escape("".join(sorted(self._lacks(part)))):
                word = rf"(?<!\p{{Cased}})\p{{Cased}}*(?=\p{{Alpha}})[{lacking}]\p{{Cased}}*"
                branches += word, f"[{lacking}]"  # all of Åland; the sign in 5 × 3
            pieces = regex.split(f"((?:{'|'.join(branches)})[0-9]*)", part)
            yield from ((bool(i % 2), piece) for i, piece in enumerate(pieces) if piece)

    def _stand_in(self, parts: Segment, following: str) -> str:
        span = parts[0] if len(parts) == 1 and self._style != "hidden" else ""
        seen = self._seen(span, following) if isinstance(span, Span) else None
        if seen is None:
            self._named += 1
            seen = f"X{self._named}", f"X{self._named}"
        self._slots.append((seen[1].lower(), parts))
        return seen[0]

    def _seen(self, span: Span, following: str) -> tuple[str, str] | None:
        """How a number or a term reads in the source, and how it should in the output."""
        if span.kind == "term":
            shown = span.name if self._style == "source terms" and span.name else span.text
            unfit = not span.text or self._lacks(shown) or regex.search(_NAME, shown + span.text)
            return None if unfit else (shown, span.text)
        if span.guessed and _SMALL_NUMBER.fullmatch(span.text):
            return span.text, span.text
        # `X1 files` would be read as files called X1.
        if (span.kind == "number" or _COUNT.fullmatch(span.text)) and _NOUN.match(following):
            number = next(self._counts)
            return number, number
        return None

    def hidden_in(self, translation: str) -> str | None:
        """A person's translation with the same stand-ins, if it has what each stands for once."""
        names: defaultdict[str, list[str]] = defaultdict(list)
        for key, parts in self._slots:
            names[flatten_segment(parts)].append(key.upper())
        pattern = "|".join([*map(regex.escape, sorted(names, key=len, reverse=True)), _NAME])
        if Counter(regex.findall(pattern, translation)) != Counter(
            {t: len(n) for t, n in names.items()}
        ):
            return None
        return str(regex.sub(pattern, lambda found: names[found[0]].pop(0), translation))

    def restored(self, output: str) -> Segment | None:
        """The output with the spans, if it has each once, and the ordered ones in order."""
        found = [match[0].lower() for match in self._found.finditer(output)]
        if Counter(found) != Counter(key for key, _ in self._slots):
            return None
        segment = self._filled(output)
        return segment if _ordered(segment) == self._ordered else None

    def repaired(self, output: str) -> Segment:
        """The output with each span once, whatever it had. A lost one goes about where it stood."""
        missing = Counter(key for key, _ in self._slots)
        missing -= Counter(match[0].lower() for match in self._found.finditer(output))
        gaps = [gap.start() for gap in regex.finditer(r"^| |[.!?:]*$", output)]
        insertions = []
        for key in missing.elements():
            at = (self.text.lower().find(key) + len(key) / 2) / len(self.text) * len(output)
            gap = min((abs(gap - at), gap) for gap in gaps)[1]
            insertions.append(Edit(gap, gap, f" {key} "))
        output = apply_edits(output, sorted(insertions))
        wanted = iter(self._ordered)
        segment = self._filled(regex.sub(" +(?=[ .])", "", output).strip())
        return tuple(next(wanted) if isinstance(p, Span) and p.ordered else p for p in segment)

    @property
    def _ordered(self) -> list[Span]:
        return _ordered(part for _, parts in self._slots for part in parts)

    def _filled(self, output: str) -> Segment:
        """A stand-in that comes too often, or that the model made up, is left out."""
        slots, parts, end = list(self._slots), list[str | Span](), 0
        for match in self._found.finditer(output):
            keys, before = [key for key, _ in slots], output[end : match.start()]
            if match[0].lower() in keys:
                parts += before, *slots.pop(keys.index(match[0].lower()))[1]
            else:
                parts.append(before.rstrip())
            end = match.end()
        return build_segment([*parts, output[end:]])


def _whole(text: str) -> str:
    """A pattern for a number or a term, in any case, but not inside another."""
    edge = "[0-9]" if text.isdigit() else _LETTER
    return f"(?<!{edge})(?i:{regex.escape(text)})(?!{edge})"


def _ordered(parts: Iterable[str | Span]) -> list[Span]:
    return [span for span in list_spans(parts) if span.ordered]


_SPACES = re.compile(r"\s+")


class EncodedSource(NamedTuple):
    stand_ins: MaskedSegment
    tokens: list[str]


class SourceEncoder:
    def __init__(self, model: PretrainedModel) -> None:
        self.tokenizer = PretrainedTokenizer(model.sentencepiece[0], model.config.vocabularies[0])
        self._plain = str.maketrans(
            {m: like for m, like in PLAIN_TYPOGRAPHY.items() if self.lacks(m)}
        )

    def lacks(self, text: str) -> set[str]:
        return self.tokenizer.lacks(text)

    def plain(self, text: str) -> str:
        """With ordinary spaces, and without the typographic marks that the model lacks."""
        return _SPACES.sub(" ", text).translate(self._plain)

    def stand_ins(self, segment: Segment, style: MaskingStyle) -> MaskedSegment:
        segment = tuple(self.plain(part) if isinstance(part, str) else part for part in segment)
        return MaskedSegment(segment, style, self.lacks)

    def read(self, segment: Segment, style: MaskingStyle) -> EncodedSource:
        if is_shouted(segment):
            first, *rest = (part.lower() if isinstance(part, str) else part for part in segment)
            segment = first.capitalize() if isinstance(first, str) else first, *rest
        stand_ins = self.stand_ins(segment, style)
        return EncodedSource(stand_ins, self.tokenizer.encode(stand_ins.text))


def is_shouted(segment: Segment) -> bool:
    """Whether it is in capitals, which a model reads badly, and is more than abbreviations."""
    text = " ".join([part for part in segment if isinstance(part, str)])
    if not text.isupper():
        return False
    words = LETTERS.findall(text)
    return len(words) > 2 or max(map(len, words), default=0) > 5


def strip_tags(segment: Segment) -> Segment:
    """A tag that stands alone, such as a line break, parts the words beside it."""
    kept = (
        part
        if isinstance(part, str) or part.kind in PROTECTED_KINDS
        else " " * (part.kind == "void")
        for part in segment
    )
    parts = list(build_segment(kept))
    if parts and isinstance(parts[0], str):
        parts[0] = parts[0].lstrip()
    if parts and isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip()
    return build_segment(parts)

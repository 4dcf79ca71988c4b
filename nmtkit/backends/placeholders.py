"""Masks a segment's spans for a pretrained model or an engine, and restores them in its output.

Such a translator has no placeholder tokens, but it copies a name such as `X1`. Words that a model
cannot read are masked in the same way. A language model is shown most spans as they are written.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import count, groupby
from typing import Any, Literal, NamedTuple

import regex

from nmtkit.errors import quote
from nmtkit.formats.document import Edit, apply_edits
from nmtkit.markup.segment import (
    Segment,
    Span,
    build_segment,
    extract_own_text,
    flatten_segment,
    is_tag,
    list_spans,
)
from nmtkit.text.patterns import UNSPACED
from nmtkit.text.sentence_ends import LETTERS

# Other words agree with a number or a glossary term only if the model sees it. So the backend
# first leaves a term in the source language, in case the model chooses the right translation.
# Then it writes the term in the target language, and last it hides terms and numbers.
MaskingStyle = Literal["source terms", "target terms", "hidden"]
MASKING_STYLES: tuple[MaskingStyle, ...] = ("source terms", "target terms", "hidden")

_NAME = r"[Xx][0-9]+"  # of a placeholder
# Normalisation turns the full-width forms into ASCII, so in a source they can spell a name too.
_SOURCE_DIGIT = "[0-9０-９]"
_SOURCE_NAME = f"[XxＸｘ]{_SOURCE_DIGIT}+"
_SMALL_NUMBER = regex.compile("[0-9]{1,4}")
_COUNT_ARGUMENT = regex.compile(
    r"""(?xi)
    % (?: \(\w+\) )? [-+'0-9.$]* [hlz]* [diu]                 # %d, %1$lu, %(total)d
    | %? [({]+ \s* (?: n | num | number | count ) \s* [)}]+ s?   # {count}, {{n}}, %(num)s
    """
)
_FIRST_COUNT = 23  # large enough that a model does not spell it out
_LONGEST_SAMPLE = 3  # characters
_LOWER_CASE_WORD = regex.compile(r" \p{Ll}")
_SPACED_LETTER = rf"[\p{{L}}\p{{M}}--[{UNSPACED}]]"
_LONGEST_SHOWN = 80  # characters

OutputPieces = list[str | Segment]  # a model's text, and the parts that its placeholders stand for


class _Placeholder(NamedTuple):
    """Something that must come through the model once: a name such as `X1`, a number or a term."""

    key: str  # the text to look for in the model's output, in lower case
    parts: Segment  # what replaces that text


class MaskedSegment:
    """A segment as plain `text`, in which placeholders replace the spans.

    `find_unreadable` returns the characters of a text that the model cannot read. With `shows`,
    a short span is its own placeholder.
    """

    def __init__(
        self,
        segment: Segment,
        style: MaskingStyle,
        find_unreadable: Callable[[str], set[str]] = lambda text: set(),
        shows: bool = False,
    ) -> None:
        self._style, self._find_unreadable, self._shows = style, find_unreadable, shows
        self._placeholders: list[_Placeholder] = []
        self._always_masked: set[str] = set()
        texts = (p if isinstance(p, str) else p.text * p.guessed for p in segment)
        self._numbers = set(re.findall(r"\d+", " ".join(texts)))
        self.text = self._mask(segment)
        # A placeholder can break up the only piece that holds a character beside it.
        while lost := set("".join(find_unreadable(self.text))) - self._always_masked:
            self._always_masked |= lost
            self.text = self._mask(segment)

    def unmask(self, output: str) -> Segment | None:
        """Return the model's output with the spans in place of their placeholders.

        Return None if a placeholder is lost, repeated or made up, or ordered spans have swapped.
        """
        if self._count_keys(output) != self._wanted_keys:
            return None
        segment = self._fill_placeholders(output)
        return segment if _list_ordered_spans(segment) == self._ordered_spans else None

    @property
    def has_placeholders(self) -> bool:
        return bool(self._placeholders)

    def unmask_opening(self, opening: str, rest: str) -> OutputPieces | None:
        """Unmask the opening of an output that goes on with `rest`, for a live translation.

        Return None if it repeats or makes up a placeholder, ends inside one, or skips a span that
        must come first.
        """
        keys = self._count_keys(opening)
        straddling = self._count_keys(opening + rest) - keys - self._count_keys(rest)
        if straddling or keys - self._wanted_keys:
            return None
        pieces = self._split_output(opening)
        ordered = _list_ordered_spans(join_output_pieces(pieces))
        return pieces if ordered == self._ordered_spans[: len(ordered)] else None

    def mask_opening(self, opening: OutputPieces) -> tuple[str, "MaskedSegment"]:
        """Return an opening with this segment's placeholders, and a segment that lacks those.

        The opening may have been unmasked in another style, and for a shorter source.
        """
        rest, texts = copy(self), []
        rest._placeholders = unused = list(self._placeholders)
        vars(rest).pop("_key_pattern", None)
        for piece in opening:
            text = piece if isinstance(piece, str) else flatten_segment(piece)
            # A source in capitals is masked in lower case, until a small letter arrives.
            alike = (one for one in unused if _fold_case(one.parts) == _fold_case(piece))
            if own := None if isinstance(piece, str) else next(alike, None):
                unused.remove(own)
                text = text if text.lower() == own.key else own.key.upper()
            texts.append(text)
        return "".join(texts), rest

    def explain_mismatch(self, output: str) -> str:
        """Say why `unmask` refuses an output."""
        found = self._count_keys(output)
        for verb, keys in ("lacks", self._wanted_keys - found), ("adds", found - self._wanted_keys):
            for key in keys:
                written = re.search(re.escape(key), f"{self.text} {output}", re.IGNORECASE)
                return f"it {verb} {quote(written[0] if written else key)}"
        return "its placeholders have changed places"

    def unmask_with_repair(self, output: str) -> Segment:
        """Return the model's output with each span exactly once, whatever placeholders it had.

        A lost span is inserted about as far through the output as it stood in the source.
        """
        missing = self._wanted_keys - self._count_keys(output)
        gaps = [gap.start() for gap in regex.finditer(r"^| |[.!?:]*$", output)]
        insertions = []
        for key in missing.elements():
            position = (self.text.lower().find(key) + len(key) / 2) / len(self.text) * len(output)
            gap = min((abs(gap - position), gap) for gap in gaps)[1]
            insertions.append(Edit(gap, gap, f" {key} "))
        output = apply_edits(output, sorted(insertions))
        segment = self._fill_placeholders(regex.sub(" +(?=[ .])", "", output).strip())
        ordered = iter(self._ordered_spans)
        return tuple(
            next(ordered) if isinstance(part, Span) and part.ordered else part for part in segment
        )

    def mask_translation(self, translation: str) -> str | None:
        """Return a reference translation with this segment's placeholders, for fine-tuning.

        Return None unless it has each masked text exactly as often as the source has.
        """
        names: defaultdict[str, list[str]] = defaultdict(list)
        for key, parts in self._placeholders:
            names[flatten_segment(parts)].append(key.upper())
        pattern = "|".join([*map(regex.escape, sorted(names, key=len, reverse=True)), _NAME])
        expected = Counter({text: len(keys) for text, keys in names.items()})
        if Counter(regex.findall(pattern, translation)) != expected:
            return None
        return str(regex.sub(pattern, lambda match: names[match[0]].pop(0), translation))

    def _mask(self, segment: Segment) -> str:
        """Return the segment's text for the model, and record its placeholders afresh."""
        runs = [
            (is_masked, build_segment(part for _, part in run))
            for is_masked, run in groupby(self._mark_parts(segment), lambda marked: marked[0])
        ]
        source_text = flatten_segment(segment)
        names = (f"X{number}" for number in count(1))
        counts = (str(number) for number in count(_FIRST_COUNT) if str(number) not in source_text)
        following = [*(flatten_segment(parts) for _, parts in runs[1:]), ""]
        self._placeholders, texts = [], []
        plain = extract_own_text(segment).lower()
        for (is_masked, parts), next_text in zip(runs, following, strict=False):
            if not is_masked:
                texts.append(flatten_segment(parts))
                continue
            if self._shows and self._can_show(parts, plain):
                forms: tuple[str, str] | None = (flatten_segment(parts),) * 2
            else:
                forms = self._choose_visible_forms(parts, next_text, counts)
            if forms is None:
                name = next(names)
                if self._shows and any(map(is_tag, parts)):  # `X1` would run into its word
                    name = f"<{name}>"
                forms = name, name
            texts.append(forms[0])
            self._placeholders.append(_Placeholder(forms[1].lower(), parts))
        return "".join(texts)

    def _mark_parts(self, segment: Segment) -> Iterator[tuple[bool, str | Span]]:
        """Yield the segment's spans and stretches of text, each with whether it must be masked."""
        for place, part in enumerate(segment):
            if isinstance(part, Span):
                yield True, part
                continue
            for number, word in enumerate(re.split("( )", part)):
                pieces = self._split_word(word, follows_span=place > 0 and number == 0)
                yield from ((i % 2 == 1, piece) for i, piece in enumerate(pieces) if piece)

    def _split_word(self, word: str, follows_span: bool) -> list[str]:
        """Split a word so that the items at odd indices are the ones to mask.

        They are what the model cannot read, and what could be taken for a placeholder's name.
        """
        branches = [_SOURCE_NAME]
        if follows_span:
            branches.append(f"^{_SOURCE_DIGIT}")  # a digit would lengthen the span's name
        if unreadable := self._find_unreadable(word) | self._always_masked:
            longest_first = sorted(unreadable, key=lambda text: (-len(text), text))
            character = f"(?:{'|'.join(map(regex.escape, longest_first))})"
            cased_word = rf"(?<!\p{{Cased}})\p{{Cased}}*(?=\p{{Alpha}}){character}\p{{Cased}}*"
            branches += cased_word, character  # all of Åland, but only the sign in 5×3
        return list(regex.split(f"((?:{'|'.join(branches)}){_SOURCE_DIGIT}*)", word))

    def _can_show(self, parts: Segment, plain: str) -> bool:
        """Say whether spans can stand for themselves, beside the segment's `plain` text.

        Not so a number, which would be localised, nor a span with a translation inside it.
        """
        text, spans = flatten_segment(parts), list_spans(parts)
        is_alike = (
            key == text.lower() and flatten_segment(own) != text for key, own in self._placeholders
        )
        return (
            len(spans) == len(parts)
            and not any(s.flows or s.samples or s.kind in ("number", "term") for s in spans)
            and 0 < len(text) <= _LONGEST_SHOWN
            and text.isprintable()
            and text == text.strip()
            and not (text.lower() in plain or any(is_alike) or re.search(_SOURCE_NAME, text))
        )

    def _choose_visible_forms(
        self, parts: Segment, next_text: str, counts: Iterator[str]
    ) -> tuple[str, str] | None:
        """Return how a lone term or number is shown to the model, and how it should come back.

        Return None for parts that must be hidden behind a name. `counts` gives unused numbers.
        """
        span = parts[0]
        if self._style == "hidden" or len(parts) > 1 or not isinstance(span, Span):
            return None
        if span.kind == "term":
            shown = span.name if self._style == "source terms" and span.name else span.text
            is_unreadable = self._find_unreadable(shown) or self._always_masked.intersection(shown)
            if not span.text or is_unreadable or regex.search(_SOURCE_NAME, shown + span.text):
                return None
            return shown, span.text
        if span.guessed and _SMALL_NUMBER.fullmatch(span.text):
            return span.text, span.text
        if sample := self._choose_sample(span):
            local = sample.replace(".", ",")  # as all languages with a form for it write it
            return local if self._shows else sample, local  # a language model copies digits
        # `%d files` is shown as `23 files`, since `X1 files` would be read as files called X1.
        is_count = span.kind == "number" or _COUNT_ARGUMENT.fullmatch(span.text)
        if is_count and _LOWER_CASE_WORD.match(next_text):
            number = next(counts)
            return number, number
        return None

    def _choose_sample(self, span: Span) -> str:
        """Return the number to show for a plural form's count, or "" if none would come back."""
        # A model groups the digits of a million, whose form is worded like other plurals anyway.
        short = (n if len(n) <= _LONGEST_SAMPLE else str(_FIRST_COUNT) for n in span.samples)
        fitting = [n for n in short if n not in self._numbers]
        if fitting[:1] == ["1"]:  # for a singular. A model that spells it out is shown `01` next
            return "1" if self._style == "source terms" else "01"
        return min(fitting, key=lambda n: abs(float(n) - _FIRST_COUNT), default="")

    @cached_property
    def _key_pattern(self) -> Any:
        """The pattern that finds any name, and this segment's numbers and terms, in an output."""
        keys = {key for key, _ in self._placeholders if not regex.fullmatch(_NAME, key)}
        build = _build_shown_pattern if self._shows else _build_whole_word_pattern
        patterns = map(build, sorted(keys, key=len, reverse=True))
        return regex.compile("|".join([_NAME, *patterns]), regex.V1)

    @property
    def _wanted_keys(self) -> Counter[str]:
        return Counter(key for key, _ in self._placeholders)

    @property
    def _ordered_spans(self) -> list[Span]:
        return _list_ordered_spans(part for _, parts in self._placeholders for part in parts)

    def _count_keys(self, output: str) -> Counter[str]:
        """Count how often each placeholder, real or made up, occurs in the model's output."""
        return Counter(match[0].lower() for match in self._key_pattern.finditer(output))

    def _fill_placeholders(self, output: str) -> Segment:
        return join_output_pieces(self._split_output(output))

    def _split_output(self, output: str) -> OutputPieces:
        """Replace each placeholder in an output by its parts, and drop any surplus placeholder."""
        unused, parts, end = list(self._placeholders), OutputPieces(), 0
        for match in self._key_pattern.finditer(output):
            keys, before = [key for key, _ in unused], output[end : match.start()]
            if match[0].lower() in keys:
                parts += before, unused.pop(keys.index(match[0].lower())).parts
            else:
                parts.append(before.rstrip())
            end = match.end()
        return [*parts, output[end:]]


def _fold_case(parts: str | Segment) -> list[str | Span]:
    return [part.casefold() if isinstance(part, str) else part for part in parts]


def join_output_pieces(pieces: OutputPieces) -> Segment:
    return build_segment(
        part for one in pieces for part in ([one] if isinstance(one, str) else one)
    )


def _build_whole_word_pattern(text: str) -> str:
    """Return a pattern that matches a number or a term in any case, but not inside a longer one."""
    neighbour = "[0-9]" if text.isdigit() else _SPACED_LETTER
    return f"(?<!{neighbour})(?i:{regex.escape(text)})(?!{neighbour})"


def _build_shown_pattern(text: str) -> str:
    """Return a pattern for a span, which may touch a word, or a term, which may have a suffix."""
    if text.isdigit():
        return _build_whole_word_pattern(text)
    start = f"(?<!{_SPACED_LETTER})" if text[0].isalpha() else ""
    return f"{start}(?i:{regex.escape(text)})"


def _list_ordered_spans(parts: Iterable[str | Span]) -> list[Span]:
    """Return the spans that must keep their order in a translation, such as `%s` and `%d`."""
    return [span for span in list_spans(parts) if span.ordered]


def has_words(segment: Segment) -> bool:
    """Say whether a segment has anything to translate."""
    return any(isinstance(part, str) and LETTERS.search(part) for part in segment)

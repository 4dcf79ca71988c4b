"""Shows a pretrained model a segment as plain text, and finds its spans in what comes back.

Such a model has no placeholders, but it copies a name such as `X1`, even before fine-tuning.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

import regex

from nmtkit.formats.editing import Edit, edited
from nmtkit.markup.segment import Segment, Span, segment_of, spans_of, text_of
from nmtkit.text.scripts import UNSPACED

# Words agree with a number or a term only if the model sees it. So a term is first left in the
# source language, in case the model chooses it; then written in the target's; then hidden.
Style = Literal["source terms", "target terms", "hidden"]
STYLES: tuple[Style, ...] = ("source terms", "target terms", "hidden")

_NAME = r"[Xx][0-9]+"
_SMALL_NUMBER = regex.compile("[0-9]{1,4}")
_LETTER = rf"[\p{{L}}\p{{M}}--[{UNSPACED}]]"


def name_of(number: int) -> str:
    return f"X{number}"


class StandIns:
    """One segment, which has no tags. `lacks` gives the characters that the model cannot read."""

    def __init__(self, segment: Segment, style: Style, lacks: Callable[[str], set[str]]) -> None:
        self._slots: list[tuple[str, Segment]] = []  # what to look for, and what it stands for
        self._style, self._lacks = style, lacks
        self._named = 0
        shown = []
        for hidden, run in groupby(self._pieces(segment), lambda piece: piece[0]):
            parts = segment_of(part for _, part in run)
            shown.append(self._stand_in(parts) if hidden else text_of(parts))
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

    def _stand_in(self, parts: Segment) -> str:
        shown = self._plainly(parts[0]) if len(parts) == 1 else None
        if shown is None:
            self._named += 1
            self._slots.append((name_of(self._named).lower(), parts))
            return name_of(self._named)
        self._slots.append((text_of(parts).lower(), parts))
        return shown

    def _plainly(self, part: str | Span) -> str | None:
        """How a span reads, if the model may see it."""
        if isinstance(part, str) or self._style == "hidden":
            return None
        if part.guessed and _SMALL_NUMBER.fullmatch(part.text):
            return part.text
        if part.kind != "term" or not part.text or regex.search(_NAME, part.text + part.name):
            return None
        shown = part.name if self._style == "source terms" and part.name else part.text
        return None if self._lacks(shown) else shown

    def hidden_in(self, translation: str) -> str | None:
        """A person's translation with the same stand-ins, if it has what each stands for once."""
        names: defaultdict[str, list[str]] = defaultdict(list)
        for key, parts in self._slots:
            names[text_of(parts)].append(key.upper())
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
        output = edited(output, sorted(insertions))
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
        return segment_of([*parts, output[end:]])


def _whole(text: str) -> str:
    """A pattern for a number or a term, in any case, but not inside another."""
    edge = "[0-9]" if text.isdigit() else _LETTER
    return f"(?<!{edge})(?i:{regex.escape(text)})(?!{edge})"


def _ordered(parts: Iterable[str | Span]) -> list[Span]:
    return [span for span in spans_of(parts) if span.ordered]

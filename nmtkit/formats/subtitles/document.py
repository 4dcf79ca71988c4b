"""A file of cues as a document. Each of its sentences is a unit."""

from collections.abc import Iterable
from itertools import groupby

from nmtkit.formats.document import Document, Draft, Edit, ReadOptions, Unit, apply_edits
from nmtkit.formats.subtitles.cues import Cue
from nmtkit.formats.subtitles.ends import CaptionEnds
from nmtkit.formats.subtitles.fragments import fragments_of
from nmtkit.formats.subtitles.layout import cue_text, lay_over
from nmtkit.formats.subtitles.rolling import copy_translation, repeats_of
from nmtkit.formats.subtitles.sentences import Grouping, source_of
from nmtkit.formats.subtitles.syntax import CueSyntax, still_open
from nmtkit.markup.segment import InvalidTranslation
from nmtkit.text.languages import GENERIC


class Subtitles(Document):
    def __init__(
        self, text: str, cues: Iterable[Cue], syntax: CueSyntax, reading: ReadOptions
    ) -> None:
        self._text, self._cues, self._syntax = text, list(cues), syntax
        texts = [text[cue.start : cue.end] for cue in self._cues]
        language = reading.languages[0] if reading.languages else GENERIC
        ends = CaptionEnds(language, syntax.tag.sub("", "\n".join(texts)))
        self._fragments = [
            fragment
            for index, own in enumerate(texts)
            for fragment in fragments_of(own, index, syntax.tag, ends)
        ]
        self._repeats = list(repeats_of(self._fragments, self._cues))
        again = {id(fragment): fragment.cue for line, _ in self._repeats for fragment in line}
        new = [fragment for fragment in self._fragments if id(fragment) not in again]
        grouping = Grouping(self._cues, syntax.tag, ends, set(again.values()))
        self._sentences = list(grouping.sentences(new))

    def units(self) -> Iterable[Unit]:
        for index, sentence in enumerate(self._sentences):
            line = self._cues[sentence[0].cue].line
            yield Unit(str(index), source_of(sentence, self._syntax), self._syntax, line)

    def fill(self, unit: Unit, translation: Draft) -> tuple[str, ...]:
        target, reserved = translation.text, self._syntax.reserved
        if target == unit.source:
            return ()
        if self._syntax.tag.sub("", target).strip().isdecimal():
            raise InvalidTranslation("the translation has no words")
        if reserved and len(reserved.findall(target)) > len(reserved.findall(unit.source)):
            raise InvalidTranslation("the translation would be read as markup or a timing")
        if still_open(self._syntax.tag.findall(target)):
            raise InvalidTranslation("a tag is not closed")
        return lay_over(self._sentences[int(unit.id)], target, self._syntax)

    def content(self) -> bytes:
        for repeat in self._repeats:
            copy_translation(repeat, self._syntax)
        edits = [
            Edit(self._cues[index].start, self._cues[index].end, cue_text(list(own), self._syntax))
            for index, own in groupby(self._fragments, lambda fragment: fragment.cue)
        ]
        return apply_edits(self._text, edits).encode()

"""The engine that is a line filter, such as Apertium."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from nmtkit.align.lexical import LexicalTable
from nmtkit.backends.base import DecodeOptions, Request, Result
from nmtkit.backends.engines.backend import EngineBackend, tidy_output
from nmtkit.backends.engines.line_filter import LineFilter
from nmtkit.backends.engines.settings import EngineSettings
from nmtkit.backends.placeholders import MASKING_STYLES, MaskedSegment, has_words
from nmtkit.backends.tags import list_tagged_phrases, restore_tags, strip_tags
from nmtkit.markup.segment import Segment, is_tag
from nmtkit.memory.terms import list_words, substitute_terms
from nmtkit.quality.issues import Issue
from nmtkit.segment.case import restore_case_and_stop
from nmtkit.text.sentence_ends import LETTERS

_BATCH = 1000  # sentences for one run of the command
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1b\x7f]")


class CommandBackend(EngineBackend):
    """Translates with a line filter, which sees no tags, and names in place of spans."""

    def __init__(self, settings: EngineSettings, locales: tuple[str, str]) -> None:
        super().__init__(locales)
        self._filter = LineFilter(settings, locales)

    def translate(self, requests: Sequence[Request], options: DecodeOptions) -> list[Result]:
        """Translate sentences without their tags, and put those back. Matches play no part."""
        sources = {n: one.segment for n, one in enumerate(requests) if has_words(one.segment)}
        found = self._try_each_style({n: strip_tags(source) for n, source in sources.items()})
        sources = {n: source for n, source in sources.items() if found[n].is_translated}
        tagged = [source for source in sources.values() if any(map(is_tag, source))]
        phrases = self._ask(list_tagged_phrases(tagged))
        words = [*map(list_words, tagged), *(requests[n].terms for n in sources)]
        table = self.build_lexical_table(set().union(*words))
        for n, source in sources.items():
            segment = restore_tags(source, found[n].segment, phrases, table)
            found[n] = found[n]._replace(
                segment=substitute_terms(segment, requests[n].terms, table)
            )
        copies = (Result(request.segment, origin="source") for request in requests)
        return [found.get(n, copy) for n, copy in enumerate(copies)]

    def build_lexical_table(self, words: Collection[str]) -> LexicalTable:
        return {
            word: LETTERS.findall(text.lower()) for word, text in self._ask(sorted(words)).items()
        }

    def _try_each_style(self, sources: Mapping[int, Segment]) -> dict[int, Result]:
        """Translate segments, and mask in the next style those whose spans do not come back."""
        found: dict[int, Result] = {}
        outputs: dict[str, str] = {}
        for style in MASKING_STYLES:
            masked = {n: MaskedSegment(one, style) for n, one in sources.items() if n not in found}
            outputs |= self._ask(one.text for one in masked.values() if one.text not in outputs)
            for n, one in masked.items():
                is_last = style == MASKING_STYLES[-1]
                if result := self._read_line(sources[n], one, outputs[one.text], is_last):
                    found[n] = result
        return found

    def _read_line(
        self, source: Segment, masked: MaskedSegment, output: str, repairs: bool
    ) -> Result | None:
        """Return the result for a line of output, or None if its spans call for another try."""
        if not output or _CONTROL.search(output):
            fault = "a control character" if output else "nothing for it"
            return Result.from_failure(source, f"the engine wrote {fault}")
        issues: tuple[Issue, ...] = ()
        if (segment := masked.unmask(output)) is None:
            if not repairs:
                return None
            segment, issues = masked.unmask_with_repair(output), (Issue("misplaced-placeholder"),)
        return Result(restore_case_and_stop(source, segment, self.languages[1]), issues=issues)

    def _ask(self, texts: Iterable[str]) -> dict[str, str]:
        """Return the filter's translation of each distinct text."""
        distinct, outputs = list(dict.fromkeys(texts)), list[str]()
        for start in range(0, len(distinct), _BATCH):
            lines = [" ".join(text.split()) for text in distinct[start : start + _BATCH]]
            with self._watch_for_outage():
                outputs += self._filter.translate(lines)
        return dict(zip(distinct, map(tidy_output, outputs), strict=True))

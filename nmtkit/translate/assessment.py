"""Assesses a translation that the model has not made, as the `estimate` stage does."""

import unicodedata

from nmtkit.backends.base import Backend
from nmtkit.errors import quote
from nmtkit.markup.segment import build_segment
from nmtkit.quality.concordance import Concordance
from nmtkit.quality.coverage import CoverageCheck
from nmtkit.quality.estimate import QualityEstimator
from nmtkit.quality.issues import Issue, Translation, has_issue, merge_issues
from nmtkit.quality.meaning import find_meaning_issues
from nmtkit.quality.spans import find_faults, find_missing_format_strings
from nmtkit.segment.glossary import Glossary
from nmtkit.segment.sentences import ParsedUnit


class Assessor:
    """Checks anyone's translations as `check` and the model would, and estimates their quality."""

    def __init__(
        self,
        backend: Backend,
        estimator: QualityEstimator,
        memory: Concordance | None,
        glossary: Glossary | None,
    ) -> None:
        self._estimator, self._memory, self._glossary = estimator, memory, glossary
        self._language = backend.languages[1]
        self._coverage = CoverageCheck(backend.profile, backend.languages[0])

    def assess(self, unit: ParsedUnit, text: str, draft: Translation) -> Translation:
        """Assess a text. The model's own `draft` of the unit stands in for a reference."""
        text = unicodedata.normalize("NFC", text.rstrip("\r\n"))
        if text.split() == draft.text.split() and draft.quality is not None:
            return draft._replace(text=text, origin="person")
        if not (text.strip() or unit.source.strip()):
            return Translation(text, origin="person")
        if not (text.strip() and unit.source.strip()):
            empty = Issue(
                "untranslated", f"the {'source' if text.strip() else 'translation'} is empty"
            )
            return Translation(text, (empty,), "person", quality=0)
        translation = Translation(text, self._find_issues(unit, text, draft), "person")
        return self._estimator.assess(unit, translation, self._memory, draft)

    def _find_issues(self, unit: ParsedUnit, text: str, draft: Translation) -> tuple[Issue, ...]:
        source, syntax = unit.source, unit.syntax
        issues = find_faults(source, text, syntax, self._language)
        if not issues:  # a plain line has no syntax that would say what its placeholders are
            lost = find_missing_format_strings(source, text)
            issues += (Issue("placeholder", f"it lacks {quote(one)}") for one in lost)
            added = find_missing_format_strings(text, source)
            issues += (Issue("placeholder", f"it adds {quote(one)}") for one in added)
        issues += find_meaning_issues(source, text, syntax, self._glossary)
        if has_issue(draft.issues, "other-language"):
            return merge_issues(issues, [Issue("other-language")])
        words = build_segment(part for one in unit.list_sentences() for part in (*one.segment, " "))
        return merge_issues(issues, self._coverage.find_gaps(words, syntax.parse(text)).issues)

"""Issues, which are the typed findings of quality checks, and the translation that carries them.

Code tells issues apart by their kind. They are put into words only here, for a person to read.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from nmtkit.errors import quote
from nmtkit.formats.document import EXACT_SIMILARITY, Draft, Origin

# What `check` finds in anyone's translation. An error breaks the program, or shows raw syntax.
ErrorKind = Literal[
    "placeholder", "markup", "syntax", "plural-form", "duplicate-key", "invalid-file"
]
WarningKind = Literal[
    "number", "address", "glossary", "inconsistent", "formatting", "plural-wording"
]
ERROR_KINDS: tuple[ErrorKind, ...] = get_args(ErrorKind)
CHECK_KINDS: tuple[ErrorKind | WarningKind, ...] = *ERROR_KINDS, *get_args(WarningKind)

IssueKind = Literal[
    ErrorKind,
    WarningKind,
    # No translation was written.
    "untranslated",
    # The model may not know the source's words.
    "other-language",
    "unknown-words",
    # The model's output looks wrong.
    "low-confidence",
    "odd-length",
    "repetition",
    "unfinished",
    "unchanged",
    "misplaced-placeholder",
    "translated-in-parts",
    "missing-words",
    "invented-words",
    "copied-words",
    # The translation memory's text may not fit today's source.
    "match-unusable",
    "match-incomplete",
    "match-unused",
    "match-abbreviation",
    "match-spelling",
    "match-question",
    "match-number-format",
    "match-number-plural",
    "match-number-rewritten",
    "match-plural-form",
    "match-context",
    "match-ambiguous",
    "added-source-words",
    "removed-source-words",
    # The file has a problem with the translation.
    "format",
    "kept",
]

_WORDING: dict[IssueKind, str] = {
    **dict.fromkeys(CHECK_KINDS, "{}"),
    "untranslated": "left untranslated: {}",
    "other-language": "another language",
    "unknown-words": "unknown words: {}",
    "low-confidence": "low confidence",
    "odd-length": "odd length",
    "repetition": "repetition",
    "unfinished": "the translation did not end",
    "unchanged": "left as it was",
    "misplaced-placeholder": "a placeholder may be out of place",
    "translated-in-parts": "translated in parts",
    "missing-words": "missing words: {}",
    "invented-words": "invented words: {}",
    "copied-words": "copied words: {}",
    "match-unusable": "the memory's translation does not fit: {}",
    "match-incomplete": "the memory's translation lacks {}",
    "match-unused": "the memory has {}",
    "match-abbreviation": "{} may be an abbreviation only here or only in the memory",
    "match-spelling": "{} may mean something else with the memory's case or full stop",
    "match-question": "only one of this text and the memory's is a question",
    "match-number-format": "{} may have to be written in another way",
    "match-number-plural": "{} may need another plural form",
    "match-number-rewritten": "a number has changed that the memory's translation rewrites",
    "match-plural-form": "the memory's translation is for another plural form",
    "match-context": "the memory's translation is for the context {}",
    "match-ambiguous": "the memory also has {}",
    "added-source-words": "{} is new, and may not be translated",
    "removed-source-words": "{} is gone, but may still be translated",
    "format": "{}",
    "kept": "kept: {}",
}
# The kinds whose detail may quote the translation memory, and how they read without a detail.
_WORDING_WITHOUT_QUOTE: dict[IssueKind, str] = {
    "match-unusable": "the memory's translation does not fit",
    "match-unused": "the memory has another translation",
    "match-context": "the memory's translation is for another context",
    "match-ambiguous": "the memory also has another translation",
    "removed-source-words": "words of the memory's source are gone, but may still be translated",
}
_QUOTED_WORDS = 5


class Issue(NamedTuple):
    """One reason why a person should look at a translation."""

    kind: IssueKind
    detail: str = ""  # the words or the cause in question, where the kind has any

    @property
    def severity(self) -> Literal["error", "warning"]:
        """An error means that no translation works, and a warning that it may be wrong."""
        return "error" if self.kind in ("untranslated", *ERROR_KINDS) else "warning"

    def describe(self) -> str:
        """Put the issue into words, for the review or for a comment in a file."""
        if not self.detail and self.kind in _WORDING_WITHOUT_QUOTE:
            return _WORDING_WITHOUT_QUOTE[self.kind]
        return _WORDING[self.kind].format(self.detail)


def report_words(kind: IssueKind, words: Sequence[str]) -> list[Issue]:
    """Return one issue that quotes the first few of the words, or none if there are no words."""
    return [Issue(kind, ", ".join(map(quote, words[:_QUOTED_WORDS])))] if words else []


def merge_issues(*groups: Iterable[Issue]) -> tuple[Issue, ...]:
    """Join groups of issues in their order, keeping one of each."""
    return tuple(dict.fromkeys([issue for group in groups for issue in group]))


def has_issue(issues: Iterable[Issue], kind: IssueKind) -> bool:
    return any(issue.kind == kind for issue in issues)


class Translation(NamedTuple):
    """A unit's translation, in the unit's syntax. Its text is empty if none passed the checks."""

    text: str
    issues: tuple[Issue, ...] = ()
    origin: Origin = "model"
    similarity: int = 0  # of the source to the memory's match, from 0 to 100
    match: str = ""  # the source of that match

    @classmethod
    def from_failure(cls, reason: str) -> "Translation":
        """Make the empty translation of a unit that could not be translated."""
        return cls("", (Issue("untranslated", reason),))

    @property
    def is_exact(self) -> bool:
        """Whether it is the memory's translation of the same source, spans and case apart."""
        return self.similarity >= EXACT_SIMILARITY

    def without_quotes(self) -> "Translation":
        """Return the same translation, with none of the memory's text in its match or issues."""
        issues = (Issue(i.kind) if i.kind in _WORDING_WITHOUT_QUOTE else i for i in self.issues)
        return self._replace(issues=merge_issues(issues), match="")

    def to_draft(self) -> Draft:
        """Return what a file format needs, with the issues worded as comments."""
        comments = tuple(issue.describe() for issue in self.issues)
        return Draft(self.text, comments, self.origin, self.similarity, self.match)

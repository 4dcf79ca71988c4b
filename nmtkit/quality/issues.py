"""Issues, which are the typed findings of quality checks, and the translation that carries them.

Each issue is serious enough to make a draft doubtful. Lesser signs only lower its quality.
Code tells issues apart by their kind. They are put into words only here, for a person to read.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from nmtkit.errors import quote
from nmtkit.formats.document import EXACT_SIMILARITY, Draft, Origin

LOW_QUALITY = 50  # a draft with a lower quality is doubtful
MIN_QUALITY = 30  # by default, one with a lower quality is not written to a file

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
    "withheld",
    # The model's output looks wrong.
    "low-quality",
    "other-language",
    "unfinished",
    "misplaced-placeholder",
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
    "withheld": "withheld: {}",
    "low-quality": "low quality",
    "other-language": "another language",
    "unfinished": "the translation did not end",
    "misplaced-placeholder": "a placeholder may be out of place",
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
        return "error" if self.kind in ("untranslated", "withheld", *ERROR_KINDS) else "warning"

    def to_record(self) -> dict[str, str]:
        """Return the fields that a line of JSON gives an issue."""
        return {"kind": self.kind, "severity": self.severity, "detail": self.detail}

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
    score: float | None = None  # its tokens' mean log-probability, if the model gives any
    quality: int | None = None  # its expected chrF, once that has been estimated

    @classmethod
    def from_failure(cls, reason: str) -> "Translation":
        """Make the empty translation of a unit that could not be translated."""
        return cls("", (Issue("untranslated", reason),))

    @property
    def is_exact(self) -> bool:
        """Whether it is the memory's translation of the same source, spans and case apart."""
        return self.similarity >= EXACT_SIMILARITY

    @property
    def is_verbatim(self) -> bool:
        """Whether it is the memory's translation of the very same source."""
        return self.similarity > EXACT_SIMILARITY

    def withhold_below(self, min_quality: int) -> "Translation":
        """Return an empty translation in place of a worse one, unless people wrote that."""
        if self.quality is None or self.quality >= min_quality or self.is_exact:
            return self
        detail = f"{quote(self.text, 200)} has a quality of {self.quality}, under {min_quality}"
        return Translation("", (Issue("withheld", detail),), quality=self.quality)

    def without_quotes(self) -> "Translation":
        """Return the same translation, with none of the memory's text in its match or issues."""
        issues = (Issue(i.kind) if i.kind in _WORDING_WITHOUT_QUOTE else i for i in self.issues)
        return self._replace(issues=merge_issues(issues), match="")

    def to_draft(self) -> Draft:
        """Return what a file format needs, with the issues worded as comments."""
        comments = tuple(issue.describe() for issue in self.issues)
        return Draft(self.text, comments, self.origin, self.similarity, self.match, self.quality)

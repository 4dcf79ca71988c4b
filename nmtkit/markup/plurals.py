"""The forms of a plural message: its count, and the text that each form translates.

A model is shown a sample number in place of the count, so that the noun agrees with it.
"""

import re
from dataclasses import dataclass

from nmtkit.markup.patterns import FORMAT_STRING, UNNUMBERED
from nmtkit.markup.segment import (
    Segment,
    Span,
    Syntax,
    build_segment,
    list_spans,
)
from nmtkit.text.plurals import PluralForm

COUNT_NAME = re.compile(r"(?i)\W*L?(?:n|num|number|total|\w*count(?:er)?)\W*[sd]?")
_INTEGER = re.compile(r"%(?:\(\w+\)|<\w+>)?[-+#',.$\d]*(?:[hlzqjt]*[diu]|<PRI\w+>)|#|%arg")
_OPTIONAL_ENDING = re.compile(r"(?<=[a-z]{2})\((e?s)\)")  # file(s)
_SPACE = re.compile(r"(\s+)")
_FARTHEST_NOUN = 2  # words after its count


@dataclass(frozen=True)
class Counted(Syntax):
    """The syntax of one plural form, in which the span of the count has that form's samples."""

    inner: Syntax
    form: PluralForm
    count: str = ""  # the placeholder that shows the number, if there is one
    plural: str = ""  # the source's plural, whose placeholders any form may use
    own: str = ""  # the source's text for this form, before it was given the count

    @property
    def grammar(self) -> Syntax:
        return self.inner.grammar

    def parse(self, text: str) -> Segment:
        ending = "" if self.form.is_singular else r"\1"
        samples = self.form.samples
        if not ending and text == self.plural and not _OPTIONAL_ENDING.search(text):
            samples = samples[1:] or samples  # `21 files` is grammatical, and `1 files` is not
        parts: list[str | Span] = []
        for part in self.inner.parse(text):
            if isinstance(part, Span):
                parts.append(part._replace(samples=samples) if part.text == self.count else part)
            else:
                parts += self._split_at_count(_OPTIONAL_ENDING.sub(ending, part), samples)
        return build_segment(parts)

    def write(self, segment: Segment) -> str:
        return self.inner.write(
            tuple(p._replace(samples=()) if isinstance(p, Span) else p for p in segment)
        )

    def fill_in_sample(self, source: str, target: str) -> tuple[str, str] | None:
        """Return a pair with a sample number for its count, from which a model learns to agree."""
        if self.form.is_rare or not (self.count and self.count in source and self.count in target):
            return None
        source = _OPTIONAL_ENDING.sub("" if self.form.is_singular else r"\1", source)
        number = self.form.samples[0]
        return source.replace(self.count, number), target.replace(self.count, number)

    def _split_at_count(self, text: str, samples: tuple[str, ...]) -> Segment:
        """Make a span of a count that no flag declares, as in an MO file."""
        if not FORMAT_STRING.fullmatch(self.count) or self.count not in text:
            return (text,)
        before, _, after = text.partition(self.count)
        ordered = bool(UNNUMBERED.search(self.count))
        return before, Span("code", self.count, "", ordered, True, samples=samples), after


def list_placeholders(text: str, syntax: Syntax) -> list[str]:
    """List the texts of a message's placeholders, without those inside its choices."""
    spans = list_spans(syntax.grammar.parse(text))
    return [s.text for s in spans if s.kind in ("code", "number") and not (s.guessed or s.flows)]


def find_count(singular: str, plural: str, syntax: Syntax) -> str:
    """Return the placeholder of a plural that shows its number, or "" if none seems to."""
    own, candidates = (list_placeholders(text, syntax) for text in (singular, plural))
    shared = {word for word in singular.split() if not _OPTIONAL_ENDING.search(word)}

    def weigh(placeholder: str) -> int:
        following = plural.partition(placeholder)[2].split()[:_FARTHEST_NOUN]
        is_before_noun = not shared.issuperset(following)
        is_named, is_integer = (bool(p.fullmatch(placeholder)) for p in (COUNT_NAME, _INTEGER))
        is_nameless = placeholder in ("%s", "%1$s", "%@", "{}", "{0}")
        is_invariant = singular == plural and precedes_word(placeholder, plural)  # `%(x)s million`
        is_only = candidates == [placeholder] and (is_nameless or is_invariant)
        evidence = is_before_noun, is_only, is_integer, placeholder not in own, is_named
        return sum(w for w, holds in zip((1, 1, 2, 3, 4), evidence, strict=True) if holds)

    best = max(candidates, key=weigh, default="")
    return best if best and weigh(best) else ""


def precedes_word(count: str, text: str) -> bool:
    """Tell whether a word follows a count and may have to agree with it, unlike in `Files: %d`."""
    return bool(re.search(rf"{re.escape(count)}\S*\s+[^\W\d]", text))


def build_form(
    own: str, plural: str, count: str, form: PluralForm, syntax: Syntax
) -> tuple[str, Counted]:
    """Return the source and the syntax with which one form of a message is translated."""
    return choose_form_source(own, plural, count, form, syntax), Counted(
        syntax, form, count, plural, own
    )


def choose_form_source(
    own: str, plural: str, count: str, form: PluralForm, syntax: Syntax, may_omit: bool = True
) -> str:
    """Return the text that a form translates, given the source's `own` text for its category.

    `One file` cannot serve a form that 0 or 21 take too, so it becomes `%d file`.
    """
    if not count or count in list_placeholders(own, syntax):
        return own
    if form.is_for_one_number and may_omit:
        return own
    words, others = (_SPACE.split(text) for text in (own, plural.replace(count, "\0")))
    place = next((n for n, word in enumerate(others) if "\0" in word), None)
    if len(words) == len(others) and place is not None and 1 in form.numbers:
        counted = "".join([*words[:place], others[place], *words[place + 1 :]]).replace("\0", count)
        spans = [list_spans(syntax.grammar.parse(text)) for text in (counted, plural)]
        if spans[0] == spans[1]:
            return counted
    return plural

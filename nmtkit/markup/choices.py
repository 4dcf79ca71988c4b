"""Choices: messages that hold all their forms in one string, as ICU's do, or those with `|`.

A choice is one span with a flow for each branch. Before it is translated, it gets the branches that
the target language needs.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nmtkit.markup.icu import ICU_CHOICE, Flutter
from nmtkit.markup.plurals import COUNT_NAME, build_form, find_count, list_placeholders
from nmtkit.markup.segment import (
    Flow,
    Segment,
    Span,
    Syntax,
    list_layers,
)
from nmtkit.text.plurals import PluralForm, list_cldr_forms, list_php_forms

_ALIKE = 75  # out of 100, as a singular and its plural are
# What stands before an ICU branch: the end of the last one or the head, and the selector.
_SELECTOR = re.compile(r"(?s)(.*[\s,}])([^\s{},]+)(\s*)\{")
_OFFSET = re.compile(r",\s*offset\s*:\s*[1-9]")
_FLUTTER_CATEGORIES = {"=0": "zero", "=1": "one", "=2": "two"}
_PIPE = re.compile(r"\{'(?:[^'\\]|\\.)*+'\}|\|\||(\|)")
_INTERVAL = re.compile(r"\s*(?:\{[\d\s,.*-]+\}|[\[\]][-+\d\s.*Inf]+,[-+\d\s.*Inf]+[\[\]])")


@dataclass(frozen=True)
class Pipes(Syntax):
    """The syntax of a message whose branches are separated by `|`, as `apple | apples`."""

    # Laravel and Symfony choose a branch by the language's rule, and vue-i18n by their number.
    follows_language: bool = False

    def parse(self, text: str) -> Segment:
        pipes = [found.start() for found in _PIPE.finditer(text) if found[1]]
        flows = []
        for start, end in zip([0, *(n + 1 for n in pipes)], [*pipes, len(text)], strict=True):
            if self.follows_language and (interval := _INTERVAL.match(text, start, end)):
                start = interval.end()
            branch = text[start:end]
            start += len(branch) - len(branch.lstrip())
            flows.append(Flow(start, start + len(branch.strip()), Syntax()))
        return (Span("code", text, "|" * (1 + self.follows_language), flows=tuple(flows)),)


def has_plural_pipes(text: str, syntax: Syntax) -> bool:
    """Tell whether a `|` in a message of Laravel or Symfony separates forms, and is no ornament."""
    from rapidfuzz.fuzz import ratio

    first, last = text.partition("|")[0].strip(), text.rpartition("|")[2].strip()
    if "|" not in text or not (first and last):
        return False
    has_count = any(map(COUNT_NAME.fullmatch, list_placeholders(last, syntax)))
    is_inflected = ratio(first, last) >= _ALIKE
    return has_count or is_inflected or bool(_INTERVAL.match(first))


class Branch(NamedTuple):
    """One of the texts of a choice."""

    selector: str  # such as `one`, `=0`, `female` or `[2,*]`, or else its place
    text: str
    syntax: Syntax


class Choice(NamedTuple):
    """A span that shows one of its branches."""

    kind: str  # ICU's `plural`, `select` or `selectordinal`, or `pipes`, `rule` or `intervals`
    argument: str
    branches: list[Branch]
    span: Span

    @property
    def is_flutter(self) -> bool:
        return any(isinstance(layer, Flutter) for layer in list_layers(self.branches[0].syntax))

    def get_category(self, selector: str) -> str:
        """Return what a selector means. To Flutter, `=1` is `one`, and is also taken for 21."""
        return _FLUTTER_CATEGORIES.get(selector, selector) if self.is_flutter else selector

    def find_branch(self, *selectors: str) -> Branch:
        """Return the branch for the first of these selectors that has one, or else the plural."""
        by_selector = {branch.selector: branch for branch in self.branches}
        found = (by_selector[name] for name in (*selectors, "other") if name in by_selector)
        return next(found, self.branches[-1])

    def find_count(self) -> str:
        """Return the placeholder by which the plural shows its number, or ""."""
        singular, plural = self.find_branch("one", "=1", "0"), self.find_branch()
        names = ("#", self.argument) if self.argument else ()
        shown = list_placeholders(plural.text, plural.syntax)
        own = (text for text in shown if text.strip("{} ").partition(",")[0].strip() in names)
        is_named = self.argument and not self.argument.startswith("VAR_")  # as Angular calls it
        guess = "" if is_named else find_count(singular.text, plural.text, plural.syntax)
        return next(own, guess)

    def list_forms(self, language: str) -> dict[str, PluralForm]:
        """Return the plural forms by their selectors: the language's, and those of one number."""
        if self.kind == "rule":
            return {str(n): form for n, form in enumerate(list_php_forms(language))}
        if self.kind == "pipes" and len(self.branches) in (2, 3):
            first = 3 - len(self.branches)
            forms = [_make_exact_form(n) for n in range(first, 2)]
            forms.append(PluralForm("other", (5, 6, 25)))
            return {str(n): form for n, form in enumerate(forms)}
        selectors = [self.get_category(branch.selector) for branch in self.branches]
        found = {s: re.fullmatch(r"[={](\d{1,9})\}?", s) for s in selectors}
        exact = {s: _make_exact_form(int(number[1])) for s, number in found.items() if number}
        if self.kind != "plural":
            return exact
        cldr = list_cldr_forms(language)
        if self.is_flutter:  # it tries these before the language's rule
            numbers = enumerate(_FLUTTER_CATEGORIES.values())
            exact = {c: _make_exact_form(n) for n, c in numbers if c in selectors and c not in cldr}
        taken = () if _OFFSET.search(self.span.text) else [f.numbers[0] for f in exact.values()]
        needed = {c: form.without(*taken) for c, form in cldr.items()}
        return exact | {
            c: form for c, form in needed.items() if form.numbers or cldr[c].is_rare or c == "other"
        }


def _make_exact_form(number: int) -> PluralForm:
    return PluralForm(f"={number}", (number,))


def _list_gaps(span: Span) -> list[str]:
    """Return the text before each of a span's flows, back to the flow before it."""
    ends = [0, *(flow.end for flow in span.flows)]
    return [span.text[end : flow.start] for end, flow in zip(ends, span.flows, strict=False)]


def read_choice(span: Span) -> Choice | None:
    """Return the choice that a span is, or None if it is none or is malformed."""
    if not span.flows:
        return None
    gaps = _list_gaps(span)
    if span.name.startswith("|"):
        selectors = [gap.strip("| \t\n") or str(n) for n, gap in enumerate(gaps)]
        by_rule = "rule" if all(map(str.isdigit, selectors)) else "intervals"
        kind, argument = "pipes" if span.name == "|" else by_rule, ""
    elif (head := ICU_CHOICE.match(span.text)) and all(map(_SELECTOR.fullmatch, gaps)):
        selectors, argument, kind = [_SELECTOR.sub(r"\2", gap) for gap in gaps], head[1], head[2]
    else:
        return None
    flows = zip(selectors, span.flows, strict=True)
    branches = [Branch(name, span.text[a:b], syntax) for name, (a, b, syntax) in flows]
    return Choice(kind, argument, branches, span)


def adapt_choice(span: Span, language: str) -> Span:
    """Give a plural choice the branches that a language needs, each with its sample numbers."""
    choice = read_choice(span)
    forms = choice.list_forms(language) if choice else {}
    if not (choice and forms):
        return span
    count, plural = choice.find_count(), choice.find_branch()
    own = {choice.get_category(branch.selector): branch for branch in choice.branches}
    if choice.kind == "rule":
        sources = {s: own["0"] if form.is_singular else plural for s, form in forms.items()}
    elif choice.kind == "plural" and "other" in own and (count or len(own) > 1):
        singular = choice.find_branch("one", "=1")
        sources = {s: own.get(s, singular if s == "one" else plural) for s in forms}
    else:
        sources = own
    branches = []
    for selector, (written, text, syntax) in sources.items():
        if form := forms.get(selector):
            if selector == "one" and 1 not in form.numbers:  # so `One file` cannot serve it
                form = form._replace(numbers=(1, *form.numbers))
            counted, syntax = build_form(text, plural.text, count, form, syntax)
            text = text if choice.kind == "pipes" else counted
        is_exact = selector in own and (not form or form.is_for_one_number)
        branches.append(Branch(written if is_exact else selector, text, syntax))
    return _rebuild_choice(choice, branches)


def _rebuild_choice(choice: Choice, branches: Sequence[Branch]) -> Span:
    """Return a choice's span with other branches, laid out as its own are."""
    span, gaps = choice.span, _list_gaps(choice.span)
    if choice.kind == "plural":
        head, between = (_SELECTOR.sub(r"\1", gap) for gap in (gaps[0], gaps[-1]))
        space = _SELECTOR.sub(r"\3", gaps[-1])
        leads = [head, *[between if len(gaps) > 1 else "} "] * (len(branches) - 1)]
        gaps = [f"{a}{b.selector}{space}{{" for a, b in zip(leads, branches, strict=True)]
    elif choice.kind == "rule":
        gaps = [gaps[0], *[gaps[-1] if len(gaps) > 1 else "|"] * (len(branches) - 1)]
    written, flows = "", []
    for gap, branch in zip(gaps, branches, strict=True):
        start = len(written) + len(gap)
        written += gap + branch.text
        flows.append(Flow(start, len(written), branch.syntax))
    return span._replace(text=written + span.text[span.flows[-1].end :], flows=tuple(flows))

"""Mends a near match: people's text stays, but for what the source's changes call for.

The backend's translation is compared with the draft. Of their differences, only those that
have to do with a change of the source are taken over.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from nmtkit.errors import quote
from nmtkit.markup.segment import Segment, segment_of, text_of
from nmtkit.memory.carrying import with_first_letter
from nmtkit.memory.drafts import Change, Draft
from nmtkit.memory.links import Translations, common, gaps, kinship
from nmtkit.memory.tokens import Token, spelled, tokens_of


class _Difference(NamedTuple):
    """A stretch of the draft, and what the backend has there."""

    old: range
    new: range


class Mending:
    def __init__(
        self, draft: Draft, source: Segment, fresh: Segment, translations: Translations
    ) -> None:
        """`fresh` is the backend's translation of the new `source`."""
        self._source = tokens_of(source)
        # A word that the backend chose to copy comes as a span.
        fresh = segment_of(part if part in source else text_of([part]) for part in fresh)
        self._draft, self._translations, self._whole = draft, translations, fresh
        self._fresh = [t for t in tokens_of(fresh) if not (t.is_tag and draft.has_tags)]
        self._shared = common([t.key for t in draft.tokens], [t.key for t in self._fresh])
        ends = len(draft.tokens), len(self._fresh)
        self._differences = list(map(_Difference._make, gaps(self._shared, ends)))

    def mended(self) -> Segment:
        """Where that would spoil a span or a bracket, the backend's wording is taken throughout."""
        changes = self._draft.changes
        needed = [d for d in self._differences if any(self._concerns(d, c) for c in changes)]
        for taken in needed, self._differences:
            tokens = self._merged(taken)
            if _is_sound(tokens, self._draft, self._source):
                return _opening_like(self._draft.tokens, spelled(tokens))
        return self._whole

    def doubts(self) -> list[str]:
        """The changes of the source's words that do not surely show in the translation."""
        found = []
        for change in self._draft.changes:
            own = [d for d in self._differences if self._concerns(d, change)]
            added, removed = _words(change.added), _words(change.removed)
            if added and not any(self._translates(d, added) for d in own):
                found.append(f"{_shown(added)} is new, and may not be translated")
            elif removed and not _drops(own, change):
                found.append(f"{_shown(removed)} is gone, but may still be translated")
        return found

    def doubts_if_unchanged(self) -> list[str]:
        """The same, but only if the backend has written the old translation again."""
        return [] if any(map(self._has_words, self._differences)) else self.doubts()

    def _concerns(self, difference: _Difference, change: Change) -> bool:
        if not change.has_words and self._has_words(difference):
            return False
        old = difference.old or range(difference.old.start - 1, difference.old.start + 1)
        touches = not (change.stale | change.near).isdisjoint(old)
        return touches or self._translates(difference, change.added)

    def _has_words(self, difference: _Difference) -> bool:
        old, new = difference
        tokens = self._draft.tokens[old.start : old.stop] + self._fresh[new.start : new.stop]
        return any(token.kind != "mark" and not token.is_tag for token in tokens)

    def _translates(self, difference: _Difference, added: Sequence[Token]) -> bool:
        new = [self._fresh[j] for j in difference.new]
        return any(kinship(ours, theirs, self._translations) for ours in added for theirs in new)

    def _merged(self, taken: Sequence[_Difference]) -> list[Token]:
        old, fresh = self._draft.tokens, self._fresh
        starts = {(d.old.start, d.new.start): d for d in self._differences}
        tokens: list[Token] = []
        i = j = 0
        while (i, j) != (len(old), len(fresh)):
            rewritten = False
            if difference := starts.get((i, j)):
                ours, theirs = old[i : difference.old.stop], fresh[j : difference.new.stop]
                rewritten = difference in taken
                tokens += _with_tags(theirs, ours) if rewritten else _with_tags(ours, theirs)
                i, j = difference.old.stop, difference.new.stop
            if i < len(old):
                tokens.append(_after_new_words(old[i], fresh[j]) if rewritten else old[i])
                i, j = i + 1, j + 1
        return _without_empty_tags(tokens)


def _opening_like(old: list[Token], segment: Segment) -> Segment:
    """With the first letter in the case that people chose."""
    if old and old[0].kind == "word":
        return with_first_letter(segment, old[0].text[0].isupper())
    return segment


def _is_sound(tokens: list[Token], draft: Draft, source: list[Token]) -> bool:
    """Whether its brackets close, and it has the terms and each span that people did not drop."""
    text = text_of(spelled(tokens)).casefold()
    if any(token.kind == "term" and token.text.casefold() not in text for token in source):
        return False
    if _open_brackets(tokens) not in (0, _open_brackets(draft.tokens), _open_brackets(source)):
        return False
    changed = {token.key for change in draft.changes for token in change.added + change.removed}
    if not draft.has_tags:
        changed |= {token.key for token in source if token.is_tag}
    wanted, had, found = map(_spans, (source, draft.tokens, tokens))
    odd = (key for key in wanted.keys() | found.keys() if found[key] != wanted[key])
    return all(key not in changed and found[key] == had[key] for key in odd)


def _open_brackets(tokens: Sequence[Token]) -> int:
    return sum((token.key in "(（") - (token.key in ")）") for token in tokens)


def _spans(tokens: Sequence[Token]) -> Counter[str]:
    return Counter(token.key for token in tokens if token.kind not in ("word", "mark", "term"))


def _words(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.kind not in ("mark", "term")]


def _shown(tokens: Sequence[Token]) -> str:
    return quote(text_of(spelled(tokens)))


def _drops(differences: Sequence[_Difference], change: Change) -> bool:
    """Whether what stood for the removed words is among what is replaced."""
    replaced = {place for difference in differences for place in difference.old}
    return change.stale <= replaced and bool(replaced or change.added)


def _with_tags(chosen: list[Token], other: list[Token]) -> list[Token]:
    """One side of a difference, with the other's tags around it."""
    last = max((place for place, token in enumerate(other) if not token.is_tag), default=-1)
    tags = [(place, token) for place, token in enumerate(other) if token.is_tag]
    leading = [t for place, t in tags if place < last or (last < 0 and t.kind == "close")]
    return [*leading, *chosen, *(token for _, token in tags[len(leading) :])]


def _after_new_words(old: Token, fresh: Token) -> Token:
    """A word that follows others than before takes its case, and any space, from the backend."""
    space = old.space if old.space and fresh.space else fresh.space
    return old._replace(part=fresh.part if old.kind == "word" else old.part, space=space)


def _without_empty_tags(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    for token in tokens:
        if token.kind == "close" and kept and kept[-1].kind == "open":
            kept.pop()
        else:
            kept.append(token)
    return kept

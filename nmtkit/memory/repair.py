"""What a backend is told of the memory.

Which tokens of two sequences belong together: across languages, and within one.

An old translation made ready for a new source: what still holds, and what must change.

Mends a near match: people's text stays, but for what the source's changes call for.

The backend's translation is compared with the draft. Of their differences, only those that
have to do with a change of the source are taken over.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz.distance import Indel

from nmtkit.errors import quote
from nmtkit.markup.segment import (
    PROTECTED_KINDS,
    Segment,
    Span,
    build_segment,
    flatten_segment,
    list_spans,
)
from nmtkit.memory.substitution import with_first_letter, with_spans
from nmtkit.memory.tokens import TmToken, build_span_token, join_tokens, tokenize_segment
from nmtkit.quality.issues import Issue
from nmtkit.text.sentence_ends import MASK


class FuzzyMatch(NamedTuple):
    """An old translation of a sentence like this one, cut wherever the source has changed.

    The first piece opens the sentence and the last one ends it, so these two may be empty. Pieces
    have no tags, and no spans but the request's own.
    """

    similarity: float  # from 0 to 1
    pieces: tuple[Segment, ...]


Translations = Mapping[str, Sequence[str]]  # a source word's usual translations, in lower case
Link = tuple[int, int]

_NAME = re.compile(r"\w+")
_STEM = 3  # letters that kindred words share at their start, which "valid" and "invalid" do not
_INFLECTED, _COGNATE = 0.7, 0.6  # the least likeness to a usual translation, and to the word itself
_FAINTEST = 0.3  # a link's sureness, less its distance from the diagonal


def kinship(ours: TmToken, theirs: TmToken, translations: Translations) -> float:
    """From 0 to 1, how surely a target token stands for a source token."""
    word, usual = theirs.key, translations.get(ours.key, ())
    if word == ours.key:
        return 1.0
    if word in usual:
        return 0.9
    if core(ours) == core(theirs):
        return 0.8
    if any(_likeness(other, word) >= _INFLECTED for other in usual):
        return 0.8
    return 0.7 if _likeness(ours.key, word) >= _COGNATE else 0.0


def core(token: TmToken) -> str:
    """A word, or the last one in a span: people may write `*foo*` for foo, or foo for ``a.foo``."""
    names = _NAME.findall(token.key[1:].casefold()) if token.kind == "code" else ()
    return names[-1] if names else token.key.removeprefix(MASK)


def _likeness(first: str, second: str) -> float:
    return Indel.normalized_similarity(first, second) if first[:_STEM] == second[:_STEM] else 0.0


def word_links(
    source: Sequence[TmToken], target: Sequence[TmToken], translations: Translations
) -> dict[int, int]:
    """A target position for some of the source's, one to one. The surest are linked first."""
    by_stem: dict[str, list[int]] = {}
    for j, token in enumerate(target):
        for stem in {token.key[:_STEM], core(token)[:_STEM]}:
            by_stem.setdefault(stem, []).append(j)
    scored = []
    for i, ours in enumerate(source):
        for stem in {
            word[:_STEM] for word in (ours.key, core(ours), *translations.get(ours.key, ()))
        }:
            for j in by_stem.get(stem, ()):
                distance = abs((i + 0.5) / len(source) - (j + 0.5) / len(target))
                scored.append((kinship(ours, target[j], translations) - distance, i, j))
    found: dict[int, int] = {}
    for score, i, j in sorted(scored, reverse=True):
        if score > _FAINTEST and i not in found and j not in found.values():
            found[i] = j
    return found


def common(ours: Sequence[str], theirs: Sequence[str]) -> list[Link]:
    """The positions of the longest common subsequence."""
    blocks = Indel.opcodes(ours, theirs).as_matching_blocks()
    return [(block.a + n, block.b + n) for block in blocks for n in range(block.size)]


def gaps(shared: Sequence[Link], ends: Link) -> Iterator[tuple[range, range]]:
    """The stretches between those positions, in two sequences with these lengths."""
    start = 0, 0
    for i, j in [*shared, ends]:
        if (i, j) != start:
            yield range(start[0], i), range(start[1], j)
        start = i + 1, j + 1


class Change(NamedTuple):
    """One place where the source has changed."""

    removed: list[TmToken]
    added: list[TmToken]
    stale: set[int]  # the tokens of the draft that are known to stand for the removed ones
    near: set[int]  # those that may have to change too

    @property
    def has_words(self) -> bool:
        return any(token.kind != "mark" for token in self.removed + self.added)

    @property
    def unsure(self) -> set[int]:
        return self.stale | self.near if self.has_words else self.stale


class RepairBase(NamedTuple):
    tokens: list[TmToken]  # the old translation, with the new source's spans where they fit
    changes: list[Change]
    has_tags: bool  # whether the new source's tags are in it

    @property
    def has_new_words(self) -> bool:
        return any(token.kind == "word" for change in self.changes for token in change.added)

    def pieces(self, source: Segment) -> tuple[Segment, ...]:
        """The stretches between the changes, with no spans but the source's protected ones."""
        unsure = {place for change in self.changes for place in change.unsure}
        spans = {span.text: span for span in list_spans(source)}
        pieces: list[list[TmToken]] = [[]]
        for place, token in enumerate(self.tokens):
            if token.is_tag:
                continue
            part = token.part
            if isinstance(part, Span):  # people's own, such as *bytes*, is a word to a model
                part = spans.get(token.text) or core(token)
            if place not in unsure:
                pieces[-1].append(token._replace(part=part))
            elif pieces[-1] or len(pieces) == 1:
                pieces.append([])
        return tuple(map(join_tokens, pieces))


def draft_of(old: Segment, target: Segment, new: Segment, translations: Translations) -> RepairBase:
    """`target` translates `old`, which is like `new`."""
    before, after = ([t for t in tokenize_segment(side) if not t.is_tag] for side in (old, new))
    tokens, has_tags = _replace_tags(old, target, new)
    linked = word_links(before, tokens, translations)
    changes = []
    for removed, added in _changed(before, after):
        stale = {linked[i] for i in removed if i in linked}
        gone, come = [before[i] for i in removed], [after[j] for j in added]
        if stale and _is_copy(gone, come, tokens[min(stale)]):
            tokens[min(stale)] = come[0]._replace(space=tokens[min(stale)].space)
        else:
            is_replaced = len(stale) == len(removed) > 0 and bool(added)
            near = set(stale) if is_replaced else stale | _around(removed, linked, tokens)
            near.add(min(near) - 1)  # an article, say, or the first half of `ne … pas`
            changes.append(Change(gone, come, stale, near - stale))
    return RepairBase(tokens, changes, has_tags)


def _replace_tags(old: Segment, target: Segment, new: Segment) -> tuple[list[TmToken], bool]:
    """The target with the new source's tags in place of the old one's, or else with neither."""
    before, after = (
        [s for s in list_spans(side) if s.kind not in PROTECTED_KINDS] for side in (old, new)
    )
    if [tag.kind for tag in before] == [tag.kind for tag in after]:
        fitted, lost = with_spans(target, zip(before, after, strict=True))
        if not lost:
            return tokenize_segment(fitted), True
    stale = {build_span_token(tag).key for tag in before}
    return [token for token in tokenize_segment(target) if token.key not in stale], False


def _changed(before: list[TmToken], after: list[TmToken]) -> list[tuple[range, range]]:
    """The stretches that differ. A span that takes another's place is a change of its own."""
    kept = {token.key for token in before} & {token.key for token in after}

    def masked(token: TmToken) -> str:
        return MASK if token.kind in PROTECTED_KINDS and token.key not in kept else token.key

    shared = common(list(map(masked, before)), list(map(masked, after)))
    swapped = [(i, j) for i, j in shared if before[i].key != after[j].key]
    found = gaps(shared, (len(before), len(after)))
    return [*found, *((range(i, i + 1), range(j, j + 1)) for i, j in swapped)]


def _is_copy(removed: list[TmToken], added: list[TmToken], counterpart: TmToken) -> bool:
    """Whether a span has replaced something that the translation only copied."""
    if len(removed) != 1 or len(added) != 1 or added[0].kind not in PROTECTED_KINDS - {"term"}:
        return False
    return counterpart.kind in PROTECTED_KINDS or counterpart.key == removed[0].key


def _around(removed: range, linked: dict[int, int], tokens: list[TmToken]) -> set[int]:
    """What stands for a change's neighbours, and the tokens without a link that lie between."""
    left = max((i for i in linked if i < removed.start), default=None)
    right = min((i for i in linked if i >= removed.stop), default=None)
    start = -1 if left is None else linked[left]
    end = len(tokens) if right is None else linked[right]
    taken = set(linked.values())
    onwards = takewhile(lambda j: j not in taken, range(start + 1, len(tokens)))
    backwards = takewhile(lambda j: j not in taken, range(end - 1, -1, -1))
    return {start, *onwards, *backwards, end}


class _Difference(NamedTuple):
    """A stretch of the draft, and what the backend has there."""

    old: range
    new: range


class Mending:
    def __init__(
        self, draft: RepairBase, source: Segment, fresh: Segment, translations: Translations
    ) -> None:
        """`fresh` is the backend's translation of the new `source`."""
        self._source = tokenize_segment(source)
        # A word that the backend chose to copy comes as a span.
        fresh = build_segment(part if part in source else flatten_segment([part]) for part in fresh)
        self._draft, self._translations, self._whole = draft, translations, fresh
        self._fresh = [t for t in tokenize_segment(fresh) if not (t.is_tag and draft.has_tags)]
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
                return _opening_like(self._draft.tokens, join_tokens(tokens))
        return self._whole

    def doubts(self) -> list[Issue]:
        """The changes of the source's words that do not surely show in the translation."""
        found = []
        for change in self._draft.changes:
            own = [d for d in self._differences if self._concerns(d, change)]
            added, removed = _words(change.added), _words(change.removed)
            if added and not any(self._translates(d, added) for d in own):
                found.append(Issue("added-source-words", _shown(added)))
            elif removed and not _drops(own, change):
                found.append(Issue("removed-source-words", _shown(removed)))
        return found

    def doubts_if_unchanged(self) -> list[Issue]:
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

    def _translates(self, difference: _Difference, added: Sequence[TmToken]) -> bool:
        new = [self._fresh[j] for j in difference.new]
        return any(kinship(ours, theirs, self._translations) for ours in added for theirs in new)

    def _merged(self, taken: Sequence[_Difference]) -> list[TmToken]:
        old, fresh = self._draft.tokens, self._fresh
        starts = {(d.old.start, d.new.start): d for d in self._differences}
        tokens: list[TmToken] = []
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


def _opening_like(old: list[TmToken], segment: Segment) -> Segment:
    """With the first letter in the case that people chose."""
    if old and old[0].kind == "word":
        return with_first_letter(segment, old[0].text[0].isupper())
    return segment


def _is_sound(tokens: list[TmToken], draft: RepairBase, source: list[TmToken]) -> bool:
    """Whether its brackets close, and it has the terms and each span that people did not drop."""
    text = flatten_segment(join_tokens(tokens)).casefold()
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


def _open_brackets(tokens: Sequence[TmToken]) -> int:
    return sum((token.key in "(（") - (token.key in ")）") for token in tokens)


def _spans(tokens: Sequence[TmToken]) -> Counter[str]:
    return Counter(token.key for token in tokens if token.kind not in ("word", "mark", "term"))


def _words(tokens: Sequence[TmToken]) -> list[TmToken]:
    return [token for token in tokens if token.kind not in ("mark", "term")]


def _shown(tokens: Sequence[TmToken]) -> str:
    return quote(flatten_segment(join_tokens(tokens)))


def _drops(differences: Sequence[_Difference], change: Change) -> bool:
    """Whether what stood for the removed words is among what is replaced."""
    replaced = {place for difference in differences for place in difference.old}
    return change.stale <= replaced and bool(replaced or change.added)


def _with_tags(chosen: list[TmToken], other: list[TmToken]) -> list[TmToken]:
    """One side of a difference, with the other's tags around it."""
    last = max((place for place, token in enumerate(other) if not token.is_tag), default=-1)
    tags = [(place, token) for place, token in enumerate(other) if token.is_tag]
    leading = [t for place, t in tags if place < last or (last < 0 and t.kind == "close")]
    return [*leading, *chosen, *(token for _, token in tags[len(leading) :])]


def _after_new_words(old: TmToken, fresh: TmToken) -> TmToken:
    """A word that follows others than before takes its case, and any space, from the backend."""
    space = old.space if old.space and fresh.space else fresh.space
    return old._replace(part=fresh.part if old.kind == "word" else old.part, space=space)


def _without_empty_tags(tokens: list[TmToken]) -> list[TmToken]:
    kept: list[TmToken] = []
    for token in tokens:
        if token.kind == "close" and kept and kept[-1].kind == "open":
            kept.pop()
        else:
            kept.append(token)
    return kept

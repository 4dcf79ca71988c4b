"""Fuzzy-match repair: people's old translation stays, except where the source has changed.

`prepare_match` finds the changes of the source, and the words of the old translation that each
one affects. `MatchRepair` then compares that translation with the backend's fresh one, and takes
over only those differences that belong to a change.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from nmtkit.align.lexical import LexicalTable, align_words, score_word_pair, strip_code
from nmtkit.errors import quote
from nmtkit.markup.patterns import MACHINE_TEXT
from nmtkit.markup.segment import (
    PROTECTED_KINDS,
    Segment,
    Span,
    build_segment,
    flatten_segment,
    is_tag,
    list_spans,
)
from nmtkit.memory.substitution import copy_separators, substitute_spans
from nmtkit.memory.tokens import TmToken, build_span_token, join_tokens, tokenize_segment
from nmtkit.quality.issues import Issue
from nmtkit.segment.case import recase_opening
from nmtkit.text.sentence_ends import MASK

_DIGIT = regex.compile(r"\d")
_POSITION = regex.compile(r"(?<=%)\d+\$")  # people may write %2$s for %s


class _Difference(NamedTuple):
    """A stretch of an old sequence of tokens, and the stretch that a new one has in its place."""

    old: range
    new: range


class SourceChange(NamedTuple):
    """One place where the new source differs from the match's."""

    removed: list[TmToken]
    added: list[TmToken]
    stale: set[int]  # the places in the old translation that are aligned with the removed tokens
    near: set[int]  # the places around them, which may have to change too

    @property
    def has_words(self) -> bool:
        return any(token.kind != "mark" for token in self.removed + self.added)


class PreparedMatch(NamedTuple):
    """A fuzzy match's translation, with what a new source changes in it."""

    tokens: list[TmToken]  # the old translation, with the new source's spans where they fit
    changes: list[SourceChange]
    has_tags: bool  # whether the new source's tags are in it
    swaps: list[tuple[Span, Span]]  # the old and new spans that changed places among the same words
    private: set[str]  # the keys of its addresses, numbers and placeholders that the source lacks

    @property
    def has_new_words(self) -> bool:
        return any(token.kind == "word" for change in self.changes for token in change.added)

    def cut_at_changes(self, source: Segment) -> tuple[Segment, ...]:
        """Return the stretches of the translation that no change affects, to bias the search.

        They have no tags, and no spans but the new source's own.
        """
        unsure = {place for place, token in enumerate(self.tokens) if token.key in self.private}
        for change in self.changes:
            unsure |= change.stale | change.near if change.has_words else change.stale
        spans = {span.text: span for span in list_spans(source)}
        pieces: list[list[TmToken]] = [[]]
        for place, token in enumerate(self.tokens):
            if token.is_tag:
                continue
            part = token.part
            if isinstance(part, Span):  # people's own, such as *bytes*, is a word to a model
                part = spans.get(token.text) or strip_code(token.key)
            if place not in unsure:
                pieces[-1].append(token._replace(part=part))
            elif pieces[-1] or len(pieces) == 1:
                pieces.append([])
        return tuple(map(join_tokens, pieces))


def prepare_match(
    old: Segment, target: Segment, new: Segment, table: LexicalTable
) -> PreparedMatch:
    """Find where `new` differs from `old`, and what that affects in `old`'s translation."""
    before, after = ([t for t in tokenize_segment(side) if not t.is_tag] for side in (old, new))
    tokens, has_tags = _substitute_tags(old, target, new)
    target_keys = ["" if token.is_tag else token.key for token in tokens]
    links = align_words(_list_keys(before), target_keys, table)
    changes, swaps = [], []
    differences = _compare_sources(before, after)
    reworded = {i for old_places, _ in differences for i in old_places if before[i].kind == "word"}
    for old_places, new_places in differences:
        stale = {links[i] for i in old_places if i in links}
        removed, added = [before[i] for i in old_places], [after[j] for j in new_places]
        if stale and _is_copy_replaced(removed, added, tokens[min(stale)]):
            written, replaced, span = tokens[min(stale)], removed[0].part, added[0].part
            assert isinstance(span, Span)
            if isinstance(replaced, Span) and isinstance(written.part, Span):
                if old_places.stop not in reworded:  # a new noun gets its form from the backend
                    swaps.append((replaced, span))
                span = copy_separators(replaced, written.part, span)
            tokens[min(stale)] = added[0]._replace(part=span, space=written.space)
            continue
        near = set(stale)
        if not (added and len(stale) == len(removed) > 0):
            near |= _find_surroundings(old_places, links, len(tokens))
        near.add(min(near) - 1)  # an article, say, or the first half of `ne … pas`
        changes.append(SourceChange(removed, added, stale, near - stale))
    return PreparedMatch(tokens, changes, has_tags, swaps, _find_private(before, tokens, after))


def _find_private(old: list[TmToken], target: list[TmToken], new: list[TmToken]) -> set[str]:
    """Return the keys of a target's addresses, numbers and placeholders that `new` does not have.

    People may have rewritten one of the `old` source's, so that no change is aligned with it.
    """
    keys, machine_texts = set(_list_keys(new)), set().union(*map(_find_machine_texts, new))
    numbers = {"", *map(_sort_digits, new)}
    has_lost_number = any(_sort_digits(token) not in numbers for token in old)
    private = set()
    for token in target:
        if token.is_tag or token.key in keys:
            continue
        digits = _sort_digits(token)
        # A lone digit may translate a word, such as `one` or `first`.
        is_old_number = digits not in numbers and (has_lost_number or len(digits) > 1)
        if is_old_number or not _find_machine_texts(token) <= machine_texts:
            private.add(token.key)
    return private


def _find_machine_texts(token: TmToken) -> set[str]:
    """Return the addresses and placeholders in a token. People translate a word such as <name>."""
    found = MACHINE_TEXT.finditer(_POSITION.sub("", token.text)) if token.kind == "code" else ()
    return {match[0] for match in found if not match[0].startswith("<")}


def _sort_digits(token: TmToken) -> str:
    """Return what is left of a number in any notation: its digits, without zeros, in order."""
    digits = _DIGIT.findall(_POSITION.sub("", token.text))
    return "".join(sorted(str(int(digit)) for digit in digits)).lstrip("0")


def _substitute_tags(old: Segment, target: Segment, new: Segment) -> tuple[list[TmToken], bool]:
    """Tokenise the target with the new source's tags and return True, or without tags and False."""
    before, after = (list_spans(filter(is_tag, side)) for side in (old, new))
    if [tag.kind for tag in before] == [tag.kind for tag in after]:
        fitted, lost = substitute_spans(target, zip(before, after, strict=True))
        if not lost:
            return tokenize_segment(fitted), True
    stale = {build_span_token(tag).key for tag in before}
    return [token for token in tokenize_segment(target) if token.key not in stale], False


def _compare_sources(before: list[TmToken], after: list[TmToken]) -> list[_Difference]:
    """List the stretches that differ. A span that takes another's place is a stretch by itself."""
    kept = set(_list_keys(before)) & set(_list_keys(after))

    def mask_new_span(token: TmToken) -> str:
        return MASK if token.kind in PROTECTED_KINDS and token.key not in kept else token.key

    shared = _match_tokens(list(map(mask_new_span, before)), list(map(mask_new_span, after)))
    differences = list(_find_differences(shared, len(before), len(after)))
    swapped = [(i, j) for i, j in shared if before[i].key != after[j].key]
    return differences + [_Difference(range(i, i + 1), range(j, j + 1)) for i, j in swapped]


def _match_tokens(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Return the places, in both sequences, of their longest common subsequence."""
    blocks = Indel.opcodes(old, new).as_matching_blocks()
    return [(block.a + n, block.b + n) for block in blocks for n in range(block.size)]


def _find_differences(
    shared: Sequence[tuple[int, int]], old_length: int, new_length: int
) -> Iterator[_Difference]:
    """Yield the stretches that lie between the places which two sequences share."""
    start = 0, 0
    for i, j in [*shared, (old_length, new_length)]:
        if (i, j) != start:
            yield _Difference(range(start[0], i), range(start[1], j))
        start = i + 1, j + 1


def _is_copy_replaced(removed: list[TmToken], added: list[TmToken], translation: TmToken) -> bool:
    """Return whether one new span replaces one source token that the translation only copied."""
    if len(removed) != 1 or len(added) != 1 or added[0].kind not in PROTECTED_KINDS - {"term"}:
        return False
    return translation.kind in PROTECTED_KINDS or translation.key == removed[0].key


def _find_surroundings(removed: range, links: dict[int, int], length: int) -> set[int]:
    """Return the target places of a change's aligned neighbours, and the unaligned ones by them."""
    left = max((i for i in links if i < removed.start), default=None)
    right = min((i for i in links if i >= removed.stop), default=None)
    start = -1 if left is None else links[left]
    end = length if right is None else links[right]
    aligned = set(links.values())
    onwards = takewhile(lambda j: j not in aligned, range(start + 1, length))
    backwards = takewhile(lambda j: j not in aligned, range(end - 1, -1, -1))
    return {start, *onwards, *backwards, end}


class MatchRepair:
    """The comparison of a prepared match with `fresh`, the backend's translation of the source."""

    def __init__(
        self, match: PreparedMatch, source: Segment, fresh: Segment, table: LexicalTable
    ) -> None:
        self._match, self._table, self._source = match, table, tokenize_segment(source)
        # A word that the backend chose to copy comes as a span.
        self._fresh_segment = build_segment(
            part if part in source else flatten_segment([part]) for part in fresh
        )
        tokens = tokenize_segment(self._fresh_segment)
        self._new_tokens = [token for token in tokens if not (token.is_tag and match.has_tags)]
        shared = _match_tokens(_list_keys(match.tokens), _list_keys(self._new_tokens))
        self._differences = list(
            _find_differences(shared, len(match.tokens), len(self._new_tokens))
        )

    def repair(self) -> Segment:
        """Return the old translation with the backend's wording where the source has changed.

        If that would spoil a span or a bracket, the backend's wording is taken throughout.
        """
        old, changes = self._match.tokens, self._match.changes
        needed = [d for d in self._differences if any(self._belongs_to(d, c) for c in changes)]
        for taken in needed, self._differences:
            if self._is_valid_merge(tokens := self._merge(taken)):
                if old and old[0].kind == "word":  # the first letter is in the case people chose
                    return recase_opening(join_tokens(tokens), old[0].text[0].isupper())
                return join_tokens(tokens)
        return self._fresh_segment

    def find_issues(self) -> list[Issue]:
        """Report the changed source words that do not surely show in the translation."""
        issues = []
        for change in self._match.changes:
            own = [d for d in self._differences if self._belongs_to(d, change)]
            added, removed = _list_words(change.added), _list_words(change.removed)
            if added and not any(self._is_translation_of(d, added) for d in own):
                issues.append(Issue("added-source-words", _quote_tokens(added)))
            elif removed and not _is_removal_done(own, change):
                issues.append(Issue("removed-source-words", _quote_tokens(removed)))
        return issues

    @property
    def has_new_wording(self) -> bool:
        """Whether the backend's translation differs from the old one in more than punctuation."""
        return any(map(self._has_words, self._differences))

    def _belongs_to(self, difference: _Difference, change: SourceChange) -> bool:
        """Return whether a change of the source accounts for a difference of the translations."""
        if not change.has_words and self._has_words(difference):
            return False
        old = difference.old or range(difference.old.start - 1, difference.old.start + 1)
        touches = not (change.stale | change.near).isdisjoint(old)
        return touches or self._is_translation_of(difference, change.added)

    def _has_words(self, difference: _Difference) -> bool:
        old, new = difference
        tokens = self._match.tokens[old.start : old.stop] + self._new_tokens[new.start : new.stop]
        return any(token.kind != "mark" and not token.is_tag for token in tokens)

    def _is_translation_of(self, difference: _Difference, added: Sequence[TmToken]) -> bool:
        """Return whether the backend's side of a difference translates any of the added tokens."""
        return any(
            score_word_pair(token.key, self._new_tokens[j].key, self._table)
            for token in added
            for j in difference.new
            if not self._new_tokens[j].is_tag
        )

    def _merge(self, taken: Sequence[_Difference]) -> list[TmToken]:
        """Return the old tokens, with the backend's in place of them at the `taken` differences."""
        old, fresh = self._match.tokens, self._new_tokens
        starts = {(d.old.start, d.new.start): d for d in self._differences}
        tokens: list[TmToken] = []
        i = j = 0
        while (i, j) != (len(old), len(fresh)):
            is_rewritten = False
            if difference := starts.get((i, j)):
                before, after = old[i : difference.old.stop], fresh[j : difference.new.stop]
                is_rewritten = difference in taken
                chosen, other = (after, before) if is_rewritten else (before, after)
                tokens += _wrap_in_tags(chosen, other)
                i, j = difference.old.stop, difference.new.stop
            if i < len(old):
                tokens.append(_adapt_to_new_words(old[i], fresh[j]) if is_rewritten else old[i])
                i, j = i + 1, j + 1
        return _drop_empty_tags(tokens)

    def _is_valid_merge(self, tokens: list[TmToken]) -> bool:
        """Return whether a merge has the glossary's terms, closes its brackets and keeps its spans.

        A span that people had dropped or added may stay so, unless it is private to the match.
        """
        match, source = self._match, self._source
        if not match.private.isdisjoint(_list_keys(tokens)):
            return False
        text = flatten_segment(join_tokens(tokens)).casefold()
        if any(token.kind == "term" and token.text.casefold() not in text for token in source):
            return False
        allowed = (0, 0), _count_open_brackets(match.tokens), _count_open_brackets(source)
        if _count_open_brackets(tokens) not in allowed:
            return False
        changed = {token.key for change in match.changes for token in change.added + change.removed}
        if not match.has_tags:
            changed |= {token.key for token in source if token.is_tag}
        wanted, had, found = map(_count_spans, (source, match.tokens, tokens))
        odd = (key for key in wanted.keys() | found.keys() if found[key] != wanted[key])
        return all(key not in changed and found[key] == had[key] for key in odd)


def _list_keys(tokens: Sequence[TmToken]) -> list[str]:
    return [token.key for token in tokens]


def _list_words(tokens: Sequence[TmToken]) -> list[TmToken]:
    """Return the tokens other than punctuation and glossary terms, which have their own check."""
    return [token for token in tokens if token.kind not in ("mark", "term")]


def _count_open_brackets(tokens: Sequence[TmToken]) -> tuple[int, int]:
    """Count the parentheses and the quotes that are left open."""
    keys = _list_keys(tokens)
    return sum(map(keys.count, "(（")) - sum(map(keys.count, ")）")), keys.count('"') % 2


def _count_spans(tokens: Sequence[TmToken]) -> Counter[str]:
    return Counter(token.key for token in tokens if token.kind not in ("word", "mark", "term"))


def _quote_tokens(tokens: Sequence[TmToken]) -> str:
    return quote(flatten_segment(join_tokens(tokens)))


def _is_removal_done(differences: Sequence[_Difference], change: SourceChange) -> bool:
    """Return whether these differences replace the old translation of a change's removed words."""
    replaced = {place for difference in differences for place in difference.old}
    return change.stale <= replaced and bool(replaced or change.added)


def _wrap_in_tags(chosen: list[TmToken], other: list[TmToken]) -> list[TmToken]:
    """Put the tags from the other side of a difference around the side that was chosen."""
    last = max((place for place, token in enumerate(other) if not token.is_tag), default=-1)
    tags = [(place, token) for place, token in enumerate(other) if token.is_tag]
    leading = [tag for place, tag in tags if place < last or (last < 0 and tag.kind == "close")]
    return [*leading, *chosen, *(tag for _, tag in tags[len(leading) :])]


def _adapt_to_new_words(old: TmToken, fresh: TmToken) -> TmToken:
    """Give an old token that follows new words the backend's case, and any space that it has."""
    space = old.space if old.space and fresh.space else fresh.space
    return old._replace(part=fresh.part if old.kind == "word" else old.part, space=space)


def _drop_empty_tags(tokens: list[TmToken]) -> list[TmToken]:
    kept: list[TmToken] = []
    for token in tokens:
        if token.kind == "close" and kept and kept[-1].kind == "open":
            kept.pop()
        else:
            kept.append(token)
    return kept

"""An old translation made ready for a new source: what still holds, and what must change."""

from itertools import takewhile
from typing import NamedTuple

from nmtkit.markup.segment import PROTECTED, Segment, Span, spans_of
from nmtkit.memory.carrying import with_spans
from nmtkit.memory.links import Translations, common, core, gaps, word_links
from nmtkit.memory.tokens import Token, span_token, spelled, tokens_of
from nmtkit.text.sentence_ends import MASK


class Change(NamedTuple):
    """One place where the source has changed."""

    removed: list[Token]
    added: list[Token]
    stale: set[int]  # the tokens of the draft that are known to stand for the removed ones
    near: set[int]  # those that may have to change too

    @property
    def has_words(self) -> bool:
        return any(token.kind != "mark" for token in self.removed + self.added)

    @property
    def unsure(self) -> set[int]:
        return self.stale | self.near if self.has_words else self.stale


class Draft(NamedTuple):
    tokens: list[Token]  # the old translation, with the new source's spans where they fit
    changes: list[Change]
    has_tags: bool  # whether the new source's tags are in it

    @property
    def has_new_words(self) -> bool:
        return any(token.kind == "word" for change in self.changes for token in change.added)

    def pieces(self, source: Segment) -> tuple[Segment, ...]:
        """The stretches between the changes, with no spans but the source's protected ones."""
        unsure = {place for change in self.changes for place in change.unsure}
        spans = {span.text: span for span in spans_of(source)}
        pieces: list[list[Token]] = [[]]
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
        return tuple(map(spelled, pieces))


def draft_of(old: Segment, target: Segment, new: Segment, translations: Translations) -> Draft:
    """`target` translates `old`, which is like `new`."""
    before, after = ([t for t in tokens_of(side) if not t.is_tag] for side in (old, new))
    tokens, has_tags = _with_tags(old, target, new)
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
    return Draft(tokens, changes, has_tags)


def _with_tags(old: Segment, target: Segment, new: Segment) -> tuple[list[Token], bool]:
    """The target with the new source's tags in place of the old one's, or else with neither."""
    before, after = ([s for s in spans_of(side) if s.kind not in PROTECTED] for side in (old, new))
    if [tag.kind for tag in before] == [tag.kind for tag in after]:
        fitted, lost = with_spans(target, zip(before, after, strict=True))
        if not lost:
            return tokens_of(fitted), True
    stale = {span_token(tag).key for tag in before}
    return [token for token in tokens_of(target) if token.key not in stale], False


def _changed(before: list[Token], after: list[Token]) -> list[tuple[range, range]]:
    """The stretches that differ. A span that takes another's place is a change of its own."""
    kept = {token.key for token in before} & {token.key for token in after}

    def masked(token: Token) -> str:
        return MASK if token.kind in PROTECTED and token.key not in kept else token.key

    shared = common(list(map(masked, before)), list(map(masked, after)))
    swapped = [(i, j) for i, j in shared if before[i].key != after[j].key]
    found = gaps(shared, (len(before), len(after)))
    return [*found, *((range(i, i + 1), range(j, j + 1)) for i, j in swapped)]


def _is_copy(removed: list[Token], added: list[Token], counterpart: Token) -> bool:
    """Whether a span has replaced something that the translation only copied."""
    if len(removed) != 1 or len(added) != 1 or added[0].kind not in PROTECTED - {"term"}:
        return False
    return counterpart.kind in PROTECTED or counterpart.key == removed[0].key


def _around(removed: range, linked: dict[int, int], tokens: list[Token]) -> set[int]:
    """What stands for a change's neighbours, and the tokens without a link that lie between."""
    left = max((i for i in linked if i < removed.start), default=None)
    right = min((i for i in linked if i >= removed.stop), default=None)
    start = -1 if left is None else linked[left]
    end = len(tokens) if right is None else linked[right]
    taken = set(linked.values())
    onwards = takewhile(lambda j: j not in taken, range(start + 1, len(tokens)))
    backwards = takewhile(lambda j: j not in taken, range(end - 1, -1, -1))
    return {start, *onwards, *backwards, end}

"""Which tokens of two sequences belong together: across languages, and within one."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.distance import Indel

from nmtkit.memory.tokens import Token
from nmtkit.text.sentence_ends import MASK

Translations = Mapping[str, Sequence[str]]  # a source word's usual translations, in lower case
Link = tuple[int, int]

_NAME = re.compile(r"\w+")
_STEM = 3  # letters that kindred words share at their start, which "valid" and "invalid" do not
_INFLECTED, _COGNATE = 0.7, 0.6  # the least likeness to a usual translation, and to the word itself
_FAINTEST = 0.3  # a link's sureness, less its distance from the diagonal


def kinship(ours: Token, theirs: Token, translations: Translations) -> float:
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


def core(token: Token) -> str:
    """A word, or the last one in a span: people may write `*foo*` for foo, or foo for ``a.foo``."""
    names = _NAME.findall(token.key[1:].casefold()) if token.kind == "code" else ()
    return names[-1] if names else token.key.removeprefix(MASK)


def _likeness(first: str, second: str) -> float:
    return Indel.normalized_similarity(first, second) if first[:_STEM] == second[:_STEM] else 0.0


def word_links(
    source: Sequence[Token], target: Sequence[Token], translations: Translations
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

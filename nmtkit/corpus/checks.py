"""Sanity checks on a stream of sentence pairs: their alignment and their direction.

Alignment is judged by the lengths of the two sides, and direction by language identification.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any, TypeVar

import regex

from nmtkit.errors import NmtkitError
from nmtkit.report import log
from nmtkit.text.languages import to_base_code

_BLOCK = 200  # pairs whose lengths are correlated together
_FEWEST_COPIES = 10

Pair = TypeVar("Pair", bound=Sequence[Any])  # its first items are a source and a target

USUAL_SOURCE = "en"  # the language of most catalogues' messages

_SAMPLE = 100  # pairs whose direction is judged together
_HEAD = 1000  # pairs that may show the language of a file's sources
_STRIDE = 10_000  # pairs from one sample to the next
_FIRST_LOOK = 12  # pairs of a sample that are looked at first
_FEWEST = 3  # pairs that can show a direction
_LONGEST = 300  # characters of a sentence that are looked at
# Enough text to identify a language: two words, or two letters of a script other than Latin.
_IDENTIFIABLE = regex.compile(r"\p{L}{3}\W+\p{L}{2}|[\p{L}--\p{Latin}]{2}", regex.V1)
# py3langid's finer and coarser names for languages that users know by another code.
_LANGUAGE_GROUPS = {"nb": "no", "nn": "no", "wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar"}


def check_alignment(pairs: Iterable[Pair], name: str) -> Iterator[Pair]:
    """Pass the pairs through, then warn if their two sides look misaligned or are identical."""
    lengths = _LengthCorrelation()
    copies, translated = 0, False
    for pair in pairs:
        lengths.add(len(pair[0]), len(pair[1]))
        if pair[0] != pair[1]:
            translated = True
        elif pair[0]:
            copies += 1
        yield pair
    if copies >= _FEWEST_COPIES and not translated:
        log.warning(
            "%s: the two sides are the same text; was one file or column named twice?", name
        )
    if (suspect := lengths.finish()) is not None:
        log.warning(
            "%s: from about pair %d on, the lengths of the two sides are unrelated; they look "
            "misaligned (a missing or extra line, or another order)",
            name,
            suspect,
        )


class _LengthCorrelation:
    """A detector of the place where source and target lengths stop being correlated."""

    def __init__(self) -> None:
        self._block: list[tuple[int, int]] = []
        self._count = 0
        self._suspect: int | None = None
        self._run = 0  # unrelated blocks in a row; two settle it

    def add(self, source: int, target: int) -> None:
        self._count += 1
        if source and target:
            self._block.append((source, target))
            if len(self._block) == _BLOCK:
                self._judge_block()

    def _judge_block(self) -> None:
        """Test whether the lengths in the current block of pairs correlate, and empty the block."""
        from statistics import correlation, fmean, pstdev

        sides = list(zip(*self._block, strict=True))
        self._block.clear()
        # A corpus sorted by length has too little spread within a block to tell.
        varied = all(pstdev(side) > 0.2 * fmean(side) for side in sides)
        if varied and correlation(*sides) < 0.3:
            self._suspect = self._suspect or max(1, self._count - _BLOCK + 1)
            self._run += 1
        elif self._run < 2:
            self._suspect, self._run = None, 0

    def finish(self) -> int | None:
        """Return the number of the pair from which on the lengths are unrelated, or None."""
        if len(self._block) >= _BLOCK // 4:
            self._judge_block()
        return self._suspect


@cache
def _load_identifier() -> Any:
    """Load py3langid's language identifier. That takes half a second, so it is done on demand."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    try:
        return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    except OSError as error:
        raise NmtkitError(
            f"cannot unpack the language identifier in TMPDIR: {error.strerror}; "
            "make room there, or give --no-check-direction"
        ) from None


def _to_language_group(code: str) -> str:
    """Return a language's base code, with close varieties merged: `no` for both `nb` and `nn`."""
    return _LANGUAGE_GROUPS.get(to_base_code(code), to_base_code(code))


def check_source_language(
    pairs: Iterator[Pair], stated: str, languages: Sequence[str], name: str
) -> Iterator[Pair]:
    """Return the pairs, unless their sources are English although another language is wanted.

    This is for files that state only their target language, which is `stated`.
    """
    stated, wanted = to_base_code(stated), list(map(to_base_code, languages))
    other = wanted[1] if wanted[0] == stated else wanted[0]
    if other in (stated, USUAL_SOURCE):
        return pairs
    head = list(islice(pairs, _HEAD))
    sample = [pair[0] for pair in head if _IDENTIFIABLE.search(pair[0])][:_SAMPLE]
    size = len(sample)
    if size >= _SAMPLE // 10 and _count_languages(sample)[USUAL_SOURCE] > 2 / 3 * size:
        raise NmtkitError(
            f"{name} translates English into {stated}, and holds no {other}; correct "
            "the languages or its header, or give `pair` --no-check-direction"
        )
    return chain(head, pairs)


def _count_languages(texts: Iterable[str]) -> Counter[str]:
    """Identify the language of each text, and count the texts by language."""
    codes = (_load_identifier().classify(text[:_LONGEST])[0] for text in texts)
    return Counter(map(_to_language_group, codes))


def weigh_languages(text: str) -> dict[str, float]:
    """Return the probability that a text is in each of about a hundred languages."""
    return dict(_load_identifier().rank(text[:_LONGEST]))


def identify_language(texts: Sequence[str]) -> str:
    """Return the language that most of these texts are surely in, or "" if there is none."""
    telling = sorted(texts, key=len, reverse=True)[:50]
    counts = Counter(_load_identifier().classify(text[:_LONGEST])[0] for text in telling)
    return next((code for code, n in counts.items() if n >= 0.7 * len(telling) > 1), "")


def _find_swapped_languages(sample: Sequence[Pair], languages: Sequence[str]) -> list[str]:
    """Return each of the two languages that is often on the wrong side, and seldom on its own."""
    groups = list(map(_to_language_group, languages))
    if len(sample) < _FEWEST or groups[0] == groups[1]:
        return []
    # A few pairs are enough to pass most files, which saves time in a folder of thousands.
    few = sample[:: 1 + len(sample) // _FIRST_LOOK]
    if not any(_count_languages(pair[i] for pair in few)[groups[1 - i]] for i in (0, 1)):
        return []
    found = [_count_languages(pair[i] for pair in sample) for i in (0, 1)]
    backward = []
    for side, code in enumerate(languages):
        right, wrong = found[side][groups[side]], found[1 - side][groups[side]]
        if wrong >= max(_FEWEST - 1, len(sample) / 3, 5 * right):
            backward.append(code)
    return backward


def check_direction(
    pairs: Iterable[Pair], languages: Sequence[str], name: str, advice: str
) -> Iterator[Pair]:
    """Pass the pairs through, while checking that they run from `languages[0]` to `languages[1]`.

    A backward sample is an error at the start of the corpus and a warning later on. `advice` tells
    the user how to turn the pairs round.
    """
    sample: list[Pair] = []
    start = 1  # the number of the pair at which the sample begins
    pairs = iter(pairs)
    for number, pair in enumerate(pairs, 1):
        yield pair
        if number >= start and pair[0] != pair[1] and all(map(_IDENTIFIABLE.search, pair[:2])):
            sample.append(pair)
            if len(sample) == _SAMPLE:
                if _report_backward_sample(sample, start, languages, name, advice):
                    yield from pairs
                sample, start = [], number + _STRIDE
    _report_backward_sample(sample, start, languages, name, advice)


def _report_backward_sample(
    sample: Sequence[Pair], start: int, languages: Sequence[str], name: str, advice: str
) -> bool:
    """Warn or raise an error if a sample of pairs runs backwards. Return whether it warned.

    An error needs both languages on each other's side. One alone is less sure, since the identifier
    may not know the other language, or may take it for a relative.
    """
    source, target = languages
    backward = _find_swapped_languages(sample, languages)
    if len(backward) == 2 and start == 1:
        raise NmtkitError(
            f"the text of {name} runs from {target} to {source}, not from {source} to {target}; "
            f"{advice}, or give `pair` --no-check-direction if it is right"
        )
    if backward:
        side = "target" if backward[0] == source else "source"
        place = f" from about pair {start:,} on" if start > 1 else ""
        finding = f"the {side} side of {name} looks like {backward[0]}{place}"
        log.warning("%s; if the pairs run backwards, %s", finding, advice)
    return bool(backward)

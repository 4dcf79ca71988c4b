"""Notices sides that do not belong together: the same text twice, or files that have slipped.

Checks from the text itself that pairs run from the source language to the target.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import regex

from nmtkit.errors import NmtkitError
from nmtkit.report import log
from nmtkit.text.languages import to_base_code

_BLOCK = 200  # pairs
_FEWEST_COPIES = 10

Pair = TypeVar("Pair", bound=Sequence[Any])  # it begins with a source and a target


def check_alignment(pairs: Iterable[Pair], name: str) -> Iterator[Pair]:
    """The same pairs, with a warning at their end if they look wrong."""
    lengths = _Lengths()
    copies, translated = 0, False
    for pair in pairs:
        lengths.add(len(pair[0]), len(pair[1]))
        copies += bool(pair[0]) and pair[0] == pair[1]
        translated = translated or pair[0] != pair[1]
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


class _Lengths:
    """Finds where long sentences stop having long translations, a block of pairs at a time."""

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
                self._judge()

    def _judge(self) -> None:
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
        """The pair from which on the lengths are unrelated, if there is one."""
        if len(self._block) >= _BLOCK // 4:
            self._judge()
        return self._suspect


USUAL_SOURCE = "en"  # the language of most catalogues' messages

_SAMPLE = 100  # pairs that are judged together
_STRIDE = 10_000  # pairs from one sample to the next
_FIRST_LOOK = 12  # pairs of a sample that are looked at first
_FEWEST = 3  # pairs that can show a direction
_LONGEST = 300  # characters of a sentence that are looked at
# Two words, or a few characters of a script that needs no more.
_TELLING = regex.compile(r"\p{L}{3}\W+\p{L}{2}|[\p{L}--\p{Latin}]{2}", regex.V1)
# py3langid's finer and coarser names for languages that users know by another code.
_SAME = {"nb": "no", "nn": "no", "wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar"}


@cache
def _identifier() -> Any:
    """Loading takes half a second, so it waits until there is text to judge."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    try:
        return LanguageIdentifier.from_model_file(MODEL_FILE)
    except OSError as error:
        raise NmtkitError(
            f"cannot unpack the language identifier in TMPDIR: {error.strerror}; "
            "make room there, or give --no-check-direction"
        ) from None


def _group(code: str) -> str:
    return _SAME.get(to_base_code(code), to_base_code(code))


def check_source_language(
    texts: Iterable[str], own: str, languages: Sequence[str], name: str
) -> None:
    """Refuse English sources where others are wanted, in a file that states only its target's."""
    own, wanted = to_base_code(own), list(map(to_base_code, languages))
    other = wanted[1] if wanted[0] == own else wanted[0]
    if other not in (own, USUAL_SOURCE) and _is_mostly(USUAL_SOURCE, texts):
        raise NmtkitError(
            f"{name} translates English into {own}, and holds no {other}; correct "
            "the languages or its header, or give `pair` --no-check-direction"
        )


def _is_mostly(code: str, texts: Iterable[str]) -> bool:
    """Whether there is enough text to tell, and most of it is in this language."""
    sample = list(islice(filter(_TELLING.search, texts), _SAMPLE))
    if len(sample) < _SAMPLE // 10:
        return False
    return _languages(sample)[code] > 2 / 3 * len(sample)


def _languages(texts: Iterable[str]) -> Counter[str]:
    """How many of the texts are in each language."""
    return Counter(_group(_identifier().classify(text[:_LONGEST])[0]) for text in texts)


def _backward_sides(sample: Sequence[Pair], languages: Sequence[str]) -> list[str]:
    """Those of the two languages that are often found on the wrong side, and seldom on theirs."""
    if len(sample) < _FEWEST or _group(languages[0]) == _group(languages[1]):
        return []
    # A few pairs clear most files, which counts in a folder of thousands.
    few = sample[:: 1 + len(sample) // _FIRST_LOOK]
    if not any(_languages(p[i] for p in few)[_group(languages[1 - i])] for i in (0, 1)):
        return []
    found = [_languages(pair[i] for pair in sample) for i in (0, 1)]
    backward = []
    for side, code in enumerate(languages):
        right, wrong = found[side][_group(code)], found[1 - side][_group(code)]
        if wrong >= max(_FEWEST - 1, len(sample) / 3, 5 * right):
            backward.append(code)
    return backward


def check_direction(
    pairs: Iterable[Pair], languages: Sequence[str], name: str, cure: str
) -> Iterator[Pair]:
    """The same pairs, none held back. It is an error if the first of them run backwards."""
    sample: list[Pair] = []
    start = 1  # of the sample
    pairs = iter(pairs)
    for number, pair in enumerate(pairs, 1):
        yield pair
        if number >= start and pair[0] != pair[1] and all(map(_TELLING.search, pair[:2])):
            sample.append(pair)
            if len(sample) == _SAMPLE:
                if _complain(sample, start, languages, name, cure):
                    yield from pairs
                sample, start = [], number + _STRIDE
    _complain(sample, start, languages, name, cure)


def _complain(
    sample: Sequence[Pair], start: int, languages: Sequence[str], name: str, cure: str
) -> bool:
    """Whether a warning was given. An error takes both languages on each other's side.

    One alone is less sure, since the identifier may not know the other or take it for a relative.
    """
    source, target = languages
    backward = _backward_sides(sample, languages)
    if len(backward) == 2 and start == 1:
        raise NmtkitError(
            f"the text of {name} runs from {target} to {source}, not from {source} to {target}; "
            f"{cure}, or give `pair` --no-check-direction if it is right"
        )
    if backward:
        side = "target" if backward[0] == source else "source"
        place = f" from about pair {start:,} on" if start > 1 else ""
        finding = f"the {side} side of {name} looks like {backward[0]}{place}"
        log.warning("%s; if the pairs run backwards, %s", finding, cure)
    return bool(backward)

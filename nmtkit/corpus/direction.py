"""Checks from the text itself that pairs run from the source language to the target."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

import regex

from nmtkit.corpus.slippage import Pair
from nmtkit.errors import NmtkitError
from nmtkit.report import log
from nmtkit.text.languages import base_code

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
    return _SAME.get(base_code(code), base_code(code))


def check_sources(texts: Iterable[str], own: str, languages: Sequence[str], name: str) -> None:
    """Refuse English sources where others are wanted, in a file that states only its target's."""
    own, wanted = base_code(own), list(map(base_code, languages))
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


def checked(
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

"""The signals from which a translation's quality is estimated. Each is a number near 0 to 1.

Model files store weights under these names, so a signal that changes its meaning needs a new one.
"""

import math
import operator
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from nmtkit.quality.concordance import Concordance
from nmtkit.text.patterns import SYLLABLE
from nmtkit.text.records import CACHE_SIZE
from nmtkit.text.words import STEM_LENGTH, split_content_words

Signals = dict[str, float]

_OFTEN = 50  # uses, after which a word counts as well known
_SYLLABLE_LETTERS = 2.3  # that one character of Chinese, Japanese or Korean stands for


def measure_text(source: Sequence[str], target: Sequence[str], code: int) -> Signals:
    """Measure what the words of a source and of its translation show by themselves.

    `code` counts the characters of the markup and code that both have.
    """
    source_text, text = "".join(source), "".join(target)
    growth = math.log((count_letters(text) + 5) / (count_letters(source_text) + 5))
    share = code / (code + len(text) + 1)
    repeats = _measure_repetition(text)
    return {
        "length": math.log(min(len(text) + code, 500) + 3) / 5,
        "few_words": 1 / (len(source) + 1),
        "shortened": min(max(0.1 - growth, 0), 1.5),
        "lengthened": min(max(growth - 0.3, 0), 1.5),
        "code": share,
        "mostly_code": share**3,
        "repetition": repeats and max(repeats - _measure_repetition(source_text), 0),
    }


class TableSignals:
    """Measures how well a translation agrees with the word translations that a model has seen."""

    def __init__(self, table: Mapping[str, Sequence[str]]) -> None:
        self._table = table
        self._rank_stems = lru_cache(CACHE_SIZE)(self._rank_translations)

    def measure(self, source: Sequence[str], target: Sequence[str]) -> Signals:
        stems = [word[:STEM_LENGTH] for word in target]
        explained, covered = dict.fromkeys(stems, 0.0), []
        for word in source:
            best = 0.0
            for stem, weight in self._rank_stems(word):
                if stem in explained:
                    best = best or weight
                    explained[stem] = max(explained[stem], weight)
            covered.append(best)
        return {
            "table_recall": _weigh(source, covered),
            "table_precision": _weigh(target, [explained[stem] for stem in stems]),
            "table_sources": _weigh(source, [word in self._table for word in source]),
        }

    def _rank_translations(self, word: str) -> list[tuple[str, float]]:
        """List the stems of a word's translations, each with the reciprocal of its rank."""
        ranked = enumerate(self._table.get(word, ()), 1)
        return [(w[:STEM_LENGTH], 1 / n) for n, text in ranked for w in split_content_words(text)]


def measure_wording(source: Sequence[str], target: Sequence[str], team: Concordance) -> Signals:
    """Measure how well a translation agrees with the team's own translations."""
    signals = {"team_pairs": math.log(team.size) / 10}
    if not (source and target):
        return signals
    counts = team.count_pair(source, target)
    association = np.sqrt(counts.association)
    covered = association.max(1).tolist()
    return signals | {
        "team_recall": _weigh(source, covered),
        "team_precision": _weigh(target, association.max(0).tolist()),
        "team_weakest": min(covered),
        "team_sources": _weigh(source, [math.log1p(min(n, _OFTEN)) / 4 for n in counts.source]),
        "team_words": _weigh(target, list(map(bool, counts.words))),
        "team_bigrams": 1 - counts.bigrams.count(0) / len(counts.bigrams),
        "team_trigrams": 1 - counts.trigrams.count(0) / len(counts.trigrams),
    }


def _weigh(words: Sequence[str], values: Sequence[float]) -> float:
    """Return the mean of a value for each word. A long word weighs more, as it does in chrF."""
    sizes = list(map(len, words[: len(values)]))
    return sum(map(operator.mul, sizes, values)) / (sum(sizes) or 1)


def count_letters(text: str) -> float:
    """Count a text's letters so that the lengths of all scripts compare."""
    syllables = 0 if text.isascii() else len(SYLLABLE.findall(text))
    return len(text) + (_SYLLABLE_LETTERS - 1) * syllables


def _measure_repetition(text: str) -> float:
    """Return the share of a text's runs of four letters that repeat an earlier one."""
    runs = set(zip(text, text[1:], text[2:], text[3:], strict=False))
    return 1 - len(runs) / (len(text) - 3) if runs else 0

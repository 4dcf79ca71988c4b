from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.markup.segment import Span
from nmtkit.quality.concordance import Concordance, WordCounts, count_pairs

SIDES = st.lists(st.sampled_from(["ant", "bee", "cat", "été", "猫"]), min_size=1, max_size=4)
PAIRS = st.lists(st.tuples(SIDES, SIDES), min_size=1, max_size=12)


def count(pairs):
    return count_pairs(((" ".join(a),), (" ".join(b),)) for a, b in pairs)


@given(PAIRS, SIDES, SIDES, st.integers(0, 12))
def test_stored_parts_count_what_a_search_of_the_whole_corpus_would(pairs, source, target, cut):
    parts = (WordCounts.from_bytes(count(part).to_bytes()) for part in (pairs[:cut], pairs[cut:]))
    found = Concordance(parts).count_pair(source, target)
    sources, targets = (Counter(w for pair in pairs for w in set(pair[n])) for n in (0, 1))
    dice = [
        [
            2 * sum(s in a and t in b for a, b in pairs) / (sources[s] + targets[t] + 1)
            for t in target
        ]
        for s in source
    ]
    assert found.source == [sources[word] for word in source]
    assert found.words == [targets[word] for word in target]
    assert found.association == pytest.approx(np.array(dice))
    padded, texts = ["^", *target, "$"], [" ".join(["^", *b, "$"]) for _, b in pairs]
    for size, counts in (2, found.bigrams), (3, found.trigrams):
        runs = (" ".join(padded[n : n + size]) for n in range(len(padded) - size + 1))
        assert counts == [sum(run in text for text in texts) for run in runs]


def test_code_is_not_counted_as_words():
    pair = ("Open ", Span("code", "{file}"), " with `git log`"), ("Ouvrir {file} avec `git log`",)
    found = Concordance([count_pairs([pair])])
    assert [found.count_word(w) for w in ("open", "file", "log")] == [[1, 0], [0, 0], [0, 0]]


def test_rare_counts_can_be_dropped_and_nothing_makes_an_empty_concordance():
    counts = count([(["ant"], ["fourmi"])] * 3 + [(["bee"], ["abeille"])] * 2).drop_rare(3)
    assert [Concordance([counts]).count_word(word) for word in ("ant", "bee")] == [[3, 0], [0, 0]]
    assert Concordance([WordCounts.from_bytes(b""), count([])]).count_word("ant") == [0, 0]

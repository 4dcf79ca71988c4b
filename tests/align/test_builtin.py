import math
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.align import builtin
from nmtkit.align.bitext import Bitext
from nmtkit.align.builtin import KeyIndex, collect_distinct_keys
from nmtkit.io.spool import make_id_map
from tests.commands import pipe, refusal, run

ALIGN = "align --backend builtin"


def learn(pairs):
    ids = make_id_map([""])
    return builtin.learn_table(Bitext(pairs, ids.__getitem__), list(ids))


def draw_swapped_pairs(size):
    """Yield pairs that are translated word for word, with the first two words swapped."""
    draw = random.Random(0)
    for _ in range(size):
        ids = draw.sample(range(30), draw.randint(4, 8))
        yield [f"s{i}" for i in ids], [f"t{i}" for i in (ids[1], ids[0], *ids[2:])]


def test_one_pass_is_the_plain_algorithm(monkeypatch):
    monkeypatch.setattr(builtin, "EM_PASSES", 1)
    pairs, counts, totals = list(draw_swapped_pairs(20)), Counter(), Counter()
    for source, target in pairs:
        for j, word in enumerate(target):
            places = [(i + 0.5) / len(source) for i in range(len(source))]
            prior = [math.exp(-4 * abs(place - (j + 0.5) / len(target))) for place in places]
            counts["", word] += 0.08
            for origin, weight in zip(source, prior, strict=True):
                counts[origin, word] += 0.92 * weight / sum(prior)
    for (origin, _), count in counts.items():
        totals[origin] += count + 0.01
    table = learn(pairs)
    assert len(table.keys) == len(counts)
    for key, found in zip(table.keys, table.probabilities, strict=True):
        origin, word = table.words[key >> 32], table.words[key & 0xFFFFFFFF]
        own, whole = torch.tensor([counts[origin, word] + 0.01, totals[origin]]).digamma()
        assert found == pytest.approx(math.exp(own - whole), rel=1e-3, abs=1e-20)


def test_chunks_do_not_change_the_table(monkeypatch):
    whole = learn(draw_swapped_pairs(100))
    monkeypatch.setattr(builtin, "BLOCK_CELLS", 100)
    monkeypatch.setattr(builtin, "CACHED_CELLS", 1000)
    chunked = learn(draw_swapped_pairs(100))
    assert chunked.probabilities == pytest.approx(whole.probabilities, abs=1e-5)


def test_finds_reordering_and_applies_its_table():
    text = "".join(f"{' '.join(s)}\t{' '.join(t)}\n" for s, t in draw_swapped_pairs(500))
    result = run(ALIGN, "--links-only --save-model table", stdin=text)
    assert "builtin" in result.err and len(result.lines) == 500
    assert all(line.startswith("1-0 0-1 2-2 3-3") for line in result.lines)
    assert pipe(text, "align --links-only --model table") == result.out
    assert pipe("s1 s2 new ||| t2 t1 neu\n", "align --model table").startswith(
        "s1 s2 new\tt2 t1 neu\t1-0 0-1"
    )


def test_blank_sides_keep_their_lines():
    assert pipe("a\tx\n\tx\n\na\t\n", ALIGN) == "a\tx\t0-0\n\tx\t\n\na\t\t\n"
    assert pipe("", ALIGN) == ""


def test_a_huge_pair_is_refused_and_nothing_is_saved():
    assert "1,024 tokens" in refusal(ALIGN, "--save-model t -o o", stdin="a " * 1025 + "\tb\n")
    assert not list(Path().iterdir())


@given(st.lists(st.integers(0, 1 << 62), min_size=1), st.lists(st.integers(0, 1 << 62)))
def test_the_index_is_a_dictionary(keys, others):
    table = collect_distinct_keys([np.array(keys), np.array(keys[:3])])
    places = {key: i for i, key in enumerate(sorted(set(keys)))}
    found = KeyIndex(table).find(np.array(keys + others))
    assert found.tolist() == [places.get(key, len(places)) for key in keys + others]

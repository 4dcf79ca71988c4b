import re
from itertools import combinations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from nmtkit.align.links import AlignedPair, insert_epsilons, parse_aligned, tabulate_epsilons
from nmtkit.errors import LineError
from tests.commands import pipe, refusal


@st.composite
def aligned_pairs(draw):
    n, m = draw(st.integers(1, 7)), draw(st.integers(1, 6))
    links = draw(st.lists(st.tuples(st.integers(0, n - 1), st.integers(0, m - 1))))
    return AlignedPair([f"s{i}" for i in range(n)], [f"t{j}" for j in range(m)], links)


def count_waits(target, pair, pads):
    return target.index(pair.target[-1]) + 1 - len(pair.target) - pads


def test_the_papers_example():
    line = "El perro blanco\tThe white dog\t0-0 2-1 1-2\n"
    expected = "El perro blanco <eps>\tThe <eps> white dog\n"
    assert pipe(line, "epsilon-insert --start-pads 0") == expected


def test_no_links_and_blank_sides():
    expected = "a b <eps> <eps>\t<start> <start> <start> x\na\t\n\n"
    assert pipe("a b\tx\t\na\t\t\n\n", "epsilon-insert") == expected


@given(aligned_pairs(), st.integers(0, 5))
def test_feasible_equal_and_reversible(pair, pads):
    source, target = insert_epsilons(pair, pads)
    assert len(source) == len(target) and (source[-1], target[-1]) != ("<eps>", "<eps>")
    assert all(i <= target.index(f"t{j}") for i, j in pair.links)
    assert source[: len(pair.source)] == pair.source == [t for t in source if t != "<eps>"]
    assert [t for t in target if t != "<eps>"] == ["<start>"] * pads + pair.target


@given(aligned_pairs(), st.integers(0, 2))
def test_no_placement_needs_fewer(pair, pads):
    used = count_waits(insert_epsilons(pair, pads)[1], pair, pads)
    for places in combinations(range(pads, pads + len(pair.target) + used - 1), len(pair.target)):
        assert any(i > places[j] for i, j in pair.links)


@given(aligned_pairs())
def test_statistics_count_what_is_inserted(pair):
    rows = [row.split("\t") for row in tabulate_epsilons([pair], 3)][1:]
    shares = [
        count_waits(insert_epsilons(pair, pads)[1], pair, pads) / len(pair.target)
        for pads in range(6)
    ]
    assert [float(row[1]) for row in rows] == pytest.approx([100 * s for s in shares], abs=0.06)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a\tb", "`nmtkit align`"),
        ("a\tb\t1-0", "outside"),
        ("a\tb\t0:0", "not a link"),
        ("a <eps>\tb\t0-0", "reserved"),
    ],
)
def test_refusals(line, message):
    error = refusal("epsilon-insert", stdin=f"a\tb\t0-0\n{line}\n")
    assert message in error and "standard input, line 2" in error


@given(st.text("012-- ²x", max_size=12))
@example("0-0  1-2")
@example("2-0")
def test_links_are_read_if_they_are_valid_and_else_refused(text):
    valid = {f"{i}-{j}": (i, j) for i in range(2) for j in range(3)}
    words = [re.sub(r"\b0+(?=[0-9])", "", word) for word in text.split()]
    if valid.keys() >= set(words):
        assert set(parse_aligned(f"a b\tx y z\t{text}").links) == {valid[w] for w in words}
    else:
        with pytest.raises(LineError, match="link"):
            parse_aligned(f"a b\tx y z\t{text}")

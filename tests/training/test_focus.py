"""Training that favours one domain's pairs."""

from collections import Counter

from nmtkit.io.reader import Reader
from nmtkit.models.registry import build_attention_preset
from nmtkit.training.data.focus import select_nearest, split_into_phases
from nmtkit.training.data.store import read_corpus
from tests.commands import write

OWN = [(f"save file {n}", f"datei {n} sichern") for n in range(100)]
NEAR = [(f"open file {n}", f"datei {n} öffnen") for n in range(3000)]
FAR = [(f"river k{n}", f"fluss k{n}") for n in range(6000)]


def split(pairs, focus):
    """Each phase's count of pairs by the first word of their sources."""
    shape = build_attention_preset("attention", 8).shape
    files = [
        write(n, "".join(f"{a}\t{b}\n" for a, b in p)) for n, p in (("a", pairs), ("b", focus))
    ]
    phases = split_into_phases(
        *read_corpus(Reader(files[0]), shape).read_beside(Reader(files[1]), shape)
    )
    return [Counter(source[0] for source, _ in phase.sample_pairs(10**6)) for phase in phases]


def test_the_domain_is_repeated_and_the_run_closes_on_what_is_like_it():
    main, closing = split(FAR + NEAR + OWN, OWN)
    assert main == {"save": 500, "open": 3000, "river": 6000}
    assert closing == {"save": 200, "open": 3000, "river": 1900}


def test_a_domain_that_is_most_of_the_corpus_changes_nothing():
    assert split(OWN + FAR[:50], OWN) == [{"save": 100, "river": 50}]


def test_fine_tuning_takes_the_nearest_of_the_other_pairs():
    assert set(select_nearest(FAR + OWN + NEAR, OWN, len(NEAR))) == set(NEAR)
    assert select_nearest(FAR + OWN, OWN, -5) == []

from nmtkit.models.vocabulary import PLACEHOLDERS
from nmtkit.training.augment import Augmenter
from nmtkit.training.profiling import measure
from nmtkit.training.words import link_pairs

NAMES = {name for names in PLACEHOLDERS.values() for name in names}
NOUNS = {"dog": "chien", "cat": "chat", "man": "homme", "hat": "chapeau", "bus": "car"}
PAIRS = [
    (f"the {a} sees {n} {b} , %s .".split(), f"le {NOUNS[a]} voit {n} {NOUNS[b]} %s .".split())
    for n in range(2, 9)
    for a in NOUNS
    for b in NOUNS
]
LINKED = link_pairs(PAIRS)


def test_a_placeholder_stands_for_the_same_word_on_both_sides():
    augmenter = Augmenter(LINKED)
    variants = list(augmenter.variants(augmenter.kinds))
    assert augmenter.kinds == ["copy", "number"]
    for source, target, links in variants:
        assert [t for t in source if t in NAMES] == [t for t in target if t in NAMES]
        assert all((source.index(n), target.index(n)) in links for n in NAMES & set(source))
        assert not any(token.isdigit() for token in source)
    assert {token for variant in variants for token in variant.source} >= NAMES
    assert any("," not in variant.source for variant in variants)


def test_the_profile_describes_the_corpus():
    profile = measure(PAIRS, LINKED)
    assert profile.translations["dog"] == ("chien",) and "%s" in profile.copied
    assert profile.capitalised == 0 and profile.length_ratio == 7 / 8

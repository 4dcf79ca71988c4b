from nmtkit.text.records import PLACEHOLDERS
from nmtkit.training.data.augment import Augmenter
from nmtkit.training.profile.measure import measure_profile
from nmtkit.training.profile.word_links import align_training_pairs

NAMES = {name for names in PLACEHOLDERS.values() for name in names}
NOUNS = {"dog": "chien", "cat": "chat", "man": "homme", "hat": "chapeau", "bus": "car"}
PAIRS = [
    (f"the {a} sees {n} {b} , %s .".split(), f"le {NOUNS[a]} voit {n} {NOUNS[b]} %s .".split())
    for n in range(2, 9)
    for a in NOUNS
    for b in NOUNS
]
LINKED = align_training_pairs(PAIRS)


def test_a_placeholder_stands_for_the_same_word_on_both_sides():
    augmenter = Augmenter(LINKED)
    variants = list(augmenter.generate_variants(PLACEHOLDERS))
    assert augmenter.placeholder_kinds == ["copy", "number"]
    for source, target, links in variants:
        assert [t for t in source if t in NAMES] == [t for t in target if t in NAMES]
        assert all((source.index(n), target.index(n)) in links for n in NAMES & set(source))
        assert not any(token.isdigit() for token in source)
    assert {token for variant in variants for token in variant.source} >= NAMES
    assert any("," not in variant.source for variant in variants)


def test_a_term_stands_in_the_source_as_the_target_has_it():
    variants = Augmenter(LINKED).generate_variants(PLACEHOLDERS)
    with_term = [variant for variant in variants if "chien" in variant.source]
    assert with_term and all("chien" in variant.target for variant in with_term)


def test_masked_pairs_keep_their_placeholders_apart():
    pairs = [([*source, "<copy1>"], ["<copy1>", *target]) for source, target in PAIRS]
    for source, target, _ in Augmenter(align_training_pairs(pairs)).generate_variants(PLACEHOLDERS):
        names = [token for token in source if token in NAMES]
        assert len(set(names)) == len(names) and target[0] in names
        assert sorted(names) == sorted(token for token in target if token in NAMES)


def test_the_profile_describes_the_corpus():
    profile = measure_profile(PAIRS, LINKED)
    assert profile.translations["dog"] == ("chien",) and "%s" in profile.copied
    assert profile.capitalised == 0 and profile.length_ratio == 7 / 8

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from nmtkit.text import speech

sentences = st.lists(st.sampled_from(["a", "running", "sitting", "dog"]), min_size=1, max_size=14)


@given(st.lists(sentences, min_size=5, max_size=8))
def test_features_are_numbered_as_they_are_spelled(sentences):
    words = [word for sentence in sentences for word in sentence]
    lengths = [n for sentence in sentences for n in range(1, len(sentence) + 1)]
    names = []
    for i in range(2, len(words) - 1):
        names += speech._list_features(words[i - 2 : i], lengths[i - 1], words[i], words[i + 1])
    features, examples = speech._number_features(words, lengths)
    spelled, counts = [None, *(names[cell] for cell in examples)], Counter(names)
    assert len(set(spelled)) == len(spelled)
    assert [spelled[n] for n in features.ravel()] == [n if counts[n] > 1 else None for n in names]


def test_boundaries_are_learned():
    text = [f"The {a} {b} .".split() for a in ("dog", "man") for b in ("runs", "sits down")] * 200
    boundaries = speech.BoundaryClassifier(speech.learn_boundaries(text))
    assert boundaries.is_end(["dog", "runs"], 3, "the", "man")
    assert not boundaries.is_end(["dog", "sits"], 3, "down", "the")

from collections import Counter

import numpy as np
import pytest

from nmtkit.io.reader import Reader
from nmtkit.models.settings import NetworkShape
from nmtkit.training.data.batches import IGNORED, BucketBatcher, StreamBatcher
from nmtkit.training.data.store import read_corpus
from tests.commands import write


def load_corpus(path, arch="eager", **changes):
    corpus = read_corpus(Reader(path), NetworkShape(arch, 8, 8, 2, **changes))
    return corpus, corpus.build_vocabulary()


@pytest.mark.parametrize(
    ("early", "source"), [(True, "a </s> <eps> <eps>"), (False, "a <eps> <eps> </s>")]
)
def test_one_pair(early, source):
    corpus, words = load_corpus(write("p", "a <eps> <eps>\t<start> x y\n"), early_marker=early)
    batch = StreamBatcher(corpus, words, 1, 0, 4).get(0, 0)
    assert words.decode(batch.source[0]) == source.split()
    assert words.decode(batch.previous[0]) == ["</s>", "<start>", "x", "y"]
    assert batch.target[0].tolist() == [IGNORED, *words.encode(["x", "y", "</s>"])]


def test_rows_go_on_across_batches_and_hold_every_pair_once(data):
    corpus, words = load_corpus(data / "valid.eager")
    batches = StreamBatcher(corpus, words, 4, 0, 7)
    expected = [s.split("\t")[1] for s in (data / "valid.eager").read_text().splitlines()]
    epochs = []
    for epoch in range(2):
        rows = np.hstack([batches.get(epoch, i).target for i in range(batches.count(epoch))])
        epochs.append(" ".join(words.decode(rows[rows != IGNORED])).split("</s>")[:-1])
        assert sorted(f"<start> {text.strip()}" for text in epochs[-1]) == sorted(expected)
    assert epochs[0] != epochs[1]


def test_buckets_hold_every_pair_once(data):
    corpus, words = load_corpus(data / "valid.bpe", "seq2seq")
    batches, seen = BucketBatcher(corpus, words, 8, 0), Counter()
    for index in range(batches.count(0)):
        for source, _, target, _ in zip(*batches.get(0, index), strict=True):
            sides = source[:-1], target[target != IGNORED][:-1]
            seen["\t".join(" ".join(words.decode(side)) for side in sides)] += 1
    assert seen == Counter((data / "valid.bpe").read_text().splitlines())


def test_a_batch_of_long_sentences_has_fewer_of_them():
    lines = [f"{'a ' * n}\t{'b ' * n}\n" for n in (3, 39) for _ in range(60)]
    corpus, words = load_corpus(write("pairs", "".join(lines)), "seq2seq")
    batches = BucketBatcher(corpus, words, 11, 0)
    shapes = {batches.get(0, index).target.shape for index in range(batches.count(0))}
    assert shapes == {(60, 4), (6, 40)}

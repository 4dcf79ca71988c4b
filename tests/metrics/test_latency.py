import json

import pytest

from nmtkit.metrics.latency import measure_sentence_latency
from tests.commands import refusal, run, write


def test_waiting_k_words_lags_by_k():
    found = measure_sentence_latency([3, 4, 5, 6, 6, 6], 6, 6)
    assert found == pytest.approx({"AL": 3, "LAAL": 3, "AP": 30 / 36, "DAL": 3})


def test_an_output_longer_than_its_reference():
    record = {"index": 0, "prediction": "a b c d", "delays": [1, 1, 4, 4], "source_length": 4}
    result = run("latency --json -", write("r", "x y\n"), stdin=json.dumps(record))
    # AL: (1 − 0, 1 − 2, 4 − 4). LAAL: (1 − 0, 1 − 1, 4 − 2). DAL: (1, 2, 4, 5) less (0, 1, 2, 3).
    assert json.loads(result.out) == {"AL": 0, "LAAL": 1, "AP": 1.25, "DAL": 1.5}
    assert "no references" in refusal("latency", stdin=json.dumps(record))


@pytest.mark.parametrize("line", ["text", "[]", '{"delays": [1]}'])
def test_other_files_are_refused(line):
    assert "line 1: not a record" in refusal("latency", stdin=line)

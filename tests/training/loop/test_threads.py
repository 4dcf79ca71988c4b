import numpy as np
import pytest
from safetensors.numpy import load_file

from nmtkit.training.loop.parallel import choose_worker_count
from tests.commands import run

SMALL = "train --embedding 8 --hidden 16 --batch-size 37 --max-steps 4 --set optimizer=sgd"
DROPOUT = "--set dropout=0.3 --set input_dropout=0.3 --set word_dropout=0.3"


@pytest.mark.parametrize(("arch", "kind"), [("eager-window", "eager"), ("adaptive", "bpe")])
def test_threads_make_the_updates_that_one_thread_does(data, arch, kind):
    command = (
        SMALL,
        DROPOUT,
        f"--arch {arch} --accumulate 2 --learning-rate 1",
        data / f"valid.{kind}",
    )
    for name, threads in (("one", 1), ("three", 3), ("again", 3)):
        run(*command, f"--threads {threads} -o {name}")
    one, three, again = map(load_file, ("one", "three", "again"))
    trained = [name for name in one if one[name].dtype == np.float32 and "policy" not in name]
    assert any((one[name] != three[name]).any() for name in trained)  # the rows were divided
    for name in trained:
        np.testing.assert_allclose(one[name], three[name], atol=1e-4)
        np.testing.assert_array_equal(three[name], again[name])


@pytest.mark.parametrize(
    ("threads", "rows", "size"), [(1, 200, 1), (2, 32, 2), (2, 16, 1), (8, 32, 2), (6, 64, 3)]
)
def test_the_workers_use_every_thread_and_leave_each_worker_rows_enough(threads, rows, size):
    assert choose_worker_count(threads, rows, 2_000_000) == size
    assert choose_worker_count(threads, rows, 40_000_000) == 1

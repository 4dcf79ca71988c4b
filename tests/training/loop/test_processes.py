import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from tests.commands import PATIENCE, run, start, wait_for

# Plain SGD without dropout, so that only the order of a sum can differ.
PLAIN = (
    "train --device cpu --embedding 8 --hidden 16 --set optimizer=sgd --learning-rate 1 "
    "--set dropout=0 --set input_dropout=0"
)


def make_ranks():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    common = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": port, "WORLD_SIZE": "2"}
    return [common | {"RANK": rank, "GLOO_SOCKET_IFNAME": "lo"} for rank in "01"]


@pytest.mark.parametrize(
    ("arch", "kind"),
    [("eager", "eager"), ("eager-window", "eager"), ("seq2seq", "bpe"), ("attention", "bpe")],
)
def test_two_ranks_make_the_update_of_one_process_with_the_joint_batch(data, arch, kind):
    command = PLAIN, f"--arch {arch} --max-steps 4 --accumulate 2", data / f"valid.{kind}"
    with ThreadPoolExecutor() as pool:
        results = list(
            pool.map(lambda e: run(*command, "--batch-size 3 -o two", env=e), make_ranks())
        )
    assert "2 × cpu" in results[0].err and results[1].err == ""
    run(*command, "--batch-size 6 -o one")
    run(*command, "--batch-size 3 -o half")
    two, one, half = map(load_file, ("two", "one", "half"))
    torch.testing.assert_close(two, one, atol=1e-5, rtol=1e-4)
    assert not torch.allclose(two["lexicon.bias"], half["lexicon.bias"], atol=1e-3)


def test_a_dead_rank_is_an_error(data):
    command = PLAIN, "--max-steps 100000 --checkpoint-seconds 0 -o m", data / "valid.eager"
    first, second = make_ranks()
    with ThreadPoolExecutor() as pool, start(*command, env=second) as victim:
        survivor = pool.submit(run, *command, env=first, status=1)
        try:
            wait_for(Path("m.checkpoint").exists)
        finally:
            victim.kill()
        assert "lost contact with another rank" in survivor.result().err


def test_torchrun(data):
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    launcher += [
        "--master-addr=127.0.0.1",
        f"--master-port={make_ranks()[0]['MASTER_PORT']}",
    ]
    command = [
        *("-m", "--", "nmtkit"),
        *PLAIN.split(),
        "--max-seconds=0.2",
        "--arch=adaptive",
        *("--log", "log", "-o", "m"),
        data / "valid.bpe",
    ]
    subprocess.run([*launcher, *command], check=True, timeout=PATIENCE)
    assert "  processes: 2" in run("info m").lines

import json
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file

from nmtkit.errors import NmtkitError
from nmtkit.models.file import load_model
from nmtkit.search.decoder import Decoder
from tests.commands import refusal, run, write
from tests.networks import ARCHS, tiny_model

WINDOW = tiny_model("eager-window")


def save_with(path, value):
    """Save a model with one entry of its metadata replaced, and return the file's path."""
    record = json.loads(json.dumps({"kind": "model", "version": 1, **WINDOW.to_record()}))
    parent = record
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    save_file(WINDOW.weights, "m", {"nmtkit": json.dumps(record)})
    return Path("m")


def list_key_paths(record, path=()):
    for key, value in record.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from list_key_paths(value, (*path, key))


@pytest.mark.parametrize("arch", ARCHS)
def test_round_trip(arch):
    model = tiny_model(arch)
    model.save("m")
    loaded = load_model("m")
    assert loaded.config == model.config
    torch.testing.assert_close(loaded.weights, model.weights)


def test_files_that_are_no_model(data):
    tiny_model("eager").save("m")
    assert "truncated" in refusal("decode -m", write("cut", Path("m").read_bytes()[:-10]))
    torch.save({}, "pickled")
    assert "not an nmtkit model" in refusal("decode -m pickled")
    assert "'alignment table'" in refusal("info", data / "table")
    assert "No such file" in refusal("info absent")
    assert "upgrade nmtkit" in refusal("info", save_with(["version"], 99))


@given(
    st.sampled_from(
        [("version",), *list_key_paths(tiny_model("eager-window", graphs=False).to_record())]
    ),
    st.sampled_from([None, True, -1, 0, 3, 60_000, 10**30, 0.5, float("nan"), "x", [], [1], {}]),
)
def test_any_metadata_gives_a_working_model_or_a_message(path, value):
    try:
        decoder = Decoder([load_model(save_with(path, value))], beam=2)
    except NmtkitError as error:
        assert str(error).startswith("m ")
    else:
        assert decoder.search([[2, 3]])[0][0].tokens


def test_info(model):
    record = json.loads(run("info --json", model).out)
    assert (record["arch"], record["start_pads"]) == ("eager-window", 1)
    assert (record["languages"], record["training"]["steps"]) == (["es", "en"], 400)
    assert "arch: eager-window" in run("info", model).lines


def test_a_model_whose_last_quarter_is_zeros_is_refused():
    tiny_model("eager", hidden=64).save("m")
    content = Path("m").read_bytes()
    write("m", content[: len(content) * 3 // 4].ljust(len(content), b"\0"))
    assert "does not match its checksum" in refusal("decode -m m", stdin="a\n")

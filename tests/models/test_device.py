"""No GPU is needed: torch's answers about one are staged."""

import pytest
import torch

from nmtkit.errors import NmtkitError
from nmtkit.models import device


@pytest.fixture
def gpu_without_kernels(monkeypatch, tmp_path):
    def launch(*sizes, device):
        raise RuntimeError("CUDA error: no kernel image is available\nmore advice")

    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(device, "_GPU_DRIVERS", [tmp_path])
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch, "ones", launch)


def test_a_gpu_without_kernels_gives_the_cpu_and_a_note(gpu_without_kernels, caplog):
    assert not device.is_gpu(None)
    (note,) = caplog.messages
    assert "using the CPU" in note and "no kernel image" in note


def test_such_a_gpu_is_refused_if_it_was_asked_for(gpu_without_kernels):
    with pytest.raises(NmtkitError, match=r"no kernel image.*--device cpu"):
        device.is_gpu("cuda")


@pytest.mark.parametrize("name", ["gpu", "cuda:x", "cuda:01", "meta", ""])
def test_unknown_devices(name):
    with pytest.raises(NmtkitError, match="unknown device"):
        device.is_gpu(name)

"""Runs a pretrained model in CTranslate2."""

import json
import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

import ctranslate2
import numpy as np
from numpy.typing import NDArray

from nmtkit.errors import NmtkitError
from nmtkit.models import device as devices
from nmtkit.models.pretrained.file import PretrainedModel

# CTranslate2 goes on reading older versions of its format and of each specification.
_BINARY_VERSION, _SPECIFICATION, _REVISION = 6, "TransformerSpec", 7
_TYPES = ("float32", "int8", "int16", "int32")
_BATCH_TOKENS = 1024


class DecodedTokens(NamedTuple):
    tokens: list[str]
    score: float  # the mean log-probability of a token
    ended: bool  # or else it was stopped at the limit


class CTranslate2Runtime:
    def __init__(
        self,
        model: PretrainedModel,
        device: str | None,
        precision: str | None,
        batch_size: int | None = None,
    ) -> None:
        self.config = model.config
        self._batch_size = batch_size or 0
        self._banned = [[self.config.start]] if self.config.start != self.config.end else []
        kind, index = _device(device)
        try:
            self.translator = ctranslate2.Translator(
                model.name,
                kind,
                device_index=index,
                compute_type=precision or "int8",
                intra_threads=devices.threads or 1,
                files=model_files(model),
            )
        except (RuntimeError, ValueError, IndexError) as error:
            cure = "use --device cpu" if kind == "cuda" else "import it again"
            raise NmtkitError(f"CTranslate2 cannot run {model.name} ({error}); {cure}") from None

    @property
    def room(self) -> int:
        """The most tokens in a source."""
        return self.config.longest - len(self.config.prompt) - 1

    def search(
        self, sources: Sequence[list[str]], beam: int, **options: Any
    ) -> list[list[DecodedTokens]]:
        """For each source, the beam's outputs, the best first. `options` are CTranslate2's."""
        config = self.config
        order = sorted(range(len(sources)), key=lambda i: len(sources[i]))
        found: dict[int, list[DecodedTokens]] = {}
        for batch in _batches(order, sources):
            results = self.translator.translate_batch(
                [[*config.prompt, *sources[i], config.end] for i in batch],
                max_batch_size=self._batch_size,
                beam_size=beam,
                num_hypotheses=beam,
                max_input_length=0,
                # An output that runs away holds up its whole batch.
                max_decoding_length=min(3 * len(sources[batch[-1]]) + 20, config.longest),
                return_scores=True,
                return_end_token=True,
                **{"disable_unk": True, "suppress_sequences": self._banned, **options},
            )
            for i, result in zip(batch, results, strict=True):
                found[i] = list(map(self._output, result.hypotheses, result.scores))
        return [found[i] for i in range(len(sources))]

    def _output(self, tokens: list[str], score: float) -> DecodedTokens:
        ended = tokens[-1:] == [self.config.end]
        return DecodedTokens(tokens[:-1] if ended else tokens, score, ended)


def _batches(order: list[int], sources: Sequence[list[str]]) -> list[list[int]]:
    batches: list[list[int]] = []
    for i in order:
        if not batches or (len(batches[-1]) + 1) * len(sources[i]) > _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(i)
    return batches


def _device(name: str | None) -> tuple[str, int]:
    """A GPU is used only if it is named, since CTranslate2 needs CUDA libraries of its own."""
    devices.check_name(name)
    kind, _, index = (name or "auto").partition(":")
    return ("cuda", int(index or 0)) if kind == "cuda" else ("cpu", 0)


def model_files(model: PretrainedModel) -> dict[str, Any]:
    """What CTranslate2 would find in a model's folder."""
    config = model.config
    settings = {
        "decoder_start_token": config.start,
        "bos_token": config.start,
        "eos_token": config.end,
        "unk_token": config.unknown,
        "layer_norm_epsilon": config.epsilon,
        "add_source_bos": False,
        "add_source_eos": False,
    }
    return {
        "config.json": json.dumps(settings).encode(),
        "source_vocabulary.json": json.dumps(config.vocabularies[0]).encode(),
        "target_vocabulary.json": json.dumps(config.vocabularies[1]).encode(),
        "model.bin": _binary(model),
    }


def _binary(model: PretrainedModel) -> bytes:
    """CTranslate2's own writer would import torch."""
    arrays, aliases = model.untied()
    parts: list[Any] = [struct.pack("I", _BINARY_VERSION), _string(_SPECIFICATION)]
    parts.append(struct.pack("II", _REVISION, len(arrays)))
    for name, array in arrays.items():
        parts += [_string(name), _heading(array), np.ascontiguousarray(array).data]
    parts.append(struct.pack("I", len(aliases)))
    parts += [_string(alias) + _string(name) for alias, name in aliases.items()]
    return b"".join(parts)


def _string(text: str) -> bytes:
    return struct.pack("H", len(text) + 1) + text.encode() + b"\0"


def _heading(array: NDArray[Any]) -> bytes:
    kind = _TYPES.index(array.dtype.name)
    return struct.pack(f"=B{array.ndim}IBI", array.ndim, *array.shape, kind, array.nbytes)

"""The runtime for pretrained models: it loads one into CTranslate2, and runs the beam search."""

import json
import struct
import time
import weakref
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import ctranslate2
import numpy as np
from numpy.typing import NDArray

from nmtkit.errors import NmtkitError
from nmtkit.models import device as devices
from nmtkit.models.pretrained.file import PretrainedConfig, PretrainedModel
from nmtkit.models.pretrained.weights import SplitWeights, untie_weights

# CTranslate2 goes on reading older versions of its format and of each specification.
_BINARY_VERSION, _SPECIFICATION, _REVISION = 6, "TransformerSpec", 7
_TYPES = ("float32", "int8", "int16", "int32")
_RELEASE_POLLS, _POLL_SECONDS = 1000, 1e-4
_BATCH_TOKENS = 1024


class DecodedTokens(NamedTuple):
    """One hypothesis of a search, without its end token."""

    tokens: list[str]
    score: float  # the mean log-probability of a token
    ended: bool  # False if the search stopped it at the length limit


class ScoredToken(NamedTuple):
    """A token of a greedy search."""

    token: str
    log_probability: float


class CTranslate2Runtime:
    """A pretrained model that is loaded into CTranslate2, in int8 unless told otherwise."""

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
        kind, index = _parse_device(device)
        precision = precision or "int8"
        files = _build_text_files(model.config) | {"model.bin": _ModelBinary(model, precision)}
        try:
            self.translator = ctranslate2.Translator(
                model.name,
                kind,
                device_index=index,
                compute_type=precision,
                intra_threads=devices.threads or 1,
                files=files,
            )
        except (RuntimeError, ValueError, IndexError) as error:
            advice = "use --device cpu" if kind == "cuda" else "import it again"
            raise NmtkitError(f"CTranslate2 cannot run {model.name} ({error}); {advice}") from None

    @property
    def room(self) -> int:
        """The most tokens that a source may have, besides the prompt and the end token."""
        return self.config.longest - len(self.config.prompt) - 1

    def search(
        self, sources: Sequence[list[str]], beam: int, **options: Any
    ) -> list[list[DecodedTokens]]:
        """Return the hypotheses for each source, the best first. `options` are CTranslate2's."""
        found: dict[int, list[DecodedTokens]] = {}
        for batch in _batch_by_length(sources):
            rows = [sources[i] for i in batch]
            results = self._decode(rows, beam_size=beam, num_hypotheses=beam, **options)
            for i, result in zip(batch, results, strict=True):
                found[i] = list(map(self._strip_end_token, result.hypotheses, result.scores))
        return [found[i] for i in range(len(sources))]

    def search_after(
        self, source: list[str], prefix: list[str], beam: int, **options: Any
    ) -> DecodedTokens:
        """Return the best continuation of a translation that opens with `prefix`.

        Its score is the sum of its tokens' log-probabilities, and not their mean.
        """
        tokens, score, ended = self.search([source], beam, target_prefix=[prefix], **options)[0][0]
        return DecodedTokens(tokens[len(prefix) :], score * (len(tokens) + 1), ended)

    def continue_greedily(
        self,
        source: list[str],
        prefix: list[str],
        may_stop: Callable[[list[ScoredToken]], bool],
    ) -> tuple[list[ScoredToken], bool]:
        """Return the likeliest tokens after `prefix`, and whether the translation ends with them.

        `may_stop` is given the tokens so far. CTranslate2 reports the first one only at the end, so
        until then it stands there as an empty token.
        """
        found = [ScoredToken("", 0.0)]

        def take_step(step: Any) -> bool:
            found.append(ScoredToken(step.token, step.log_prob))
            return may_stop(found)

        # With alternatives, the prefix is read in one pass, which halves the time. CTranslate2 4.9
        # then overstates T5's relative distances inside the prefix, which costs a little quality.
        quickly = {"return_alternatives": True, "target_prefix": [prefix], "length_penalty": 0}
        (result,) = self._decode([source], beam_size=1, callback=take_step, **quickly)
        # CTranslate2's thread lets go of the callback later, and aborts if Python has exited.
        callback = weakref.ref(take_step)
        del take_step
        for _ in takewhile(lambda _: callback(), range(_RELEASE_POLLS)):
            time.sleep(_POLL_SECONDS)
        if not (tokens := result.hypotheses[0][len(prefix) :]):  # the prefix is at the length limit
            return [], False
        found[0] = ScoredToken(tokens[0], result.scores[0] - sum(score for _, score in found))
        ended = tokens[-1] == self.config.end
        return found[:-1] if ended else found, ended

    def _decode(self, sources: Sequence[list[str]], **options: Any) -> Any:
        """Run CTranslate2 on one batch, whose last source is the longest."""
        config = self.config
        return self.translator.translate_batch(
            [[*config.prompt, *source, config.end] for source in sources],
            max_batch_size=self._batch_size,
            max_input_length=0,
            # An output that runs away holds up its whole batch.
            max_decoding_length=min(3 * len(sources[-1]) + 20, config.longest),
            return_scores=True,
            return_end_token=True,
            **{"disable_unk": True, "suppress_sequences": self._banned, **options},
        )

    def _strip_end_token(self, tokens: list[str], score: float) -> DecodedTokens:
        """Return a hypothesis without its end token, and note whether it had one."""
        ended = tokens[-1:] == [self.config.end]
        return DecodedTokens(tokens[:-1] if ended else tokens, score, ended)


def _batch_by_length(sources: Sequence[list[str]]) -> list[list[int]]:
    """Group the sources' indices into batches of bounded padded size, the shortest first."""
    batches: list[list[int]] = []
    for i in sorted(range(len(sources)), key=lambda i: len(sources[i])):
        if not batches or (len(batches[-1]) + 1) * len(sources[i]) > _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(i)
    return batches


def _parse_device(name: str | None) -> tuple[str, int]:
    """Return CTranslate2's device and index for a device's name.

    A GPU is used only if it is named, since CTranslate2 needs CUDA libraries of its own.
    """
    devices.check_device_name(name)
    kind, _, index = (name or "auto").partition(":")
    return ("cuda", int(index or 0)) if kind == "cuda" else ("cpu", 0)


def _build_text_files(config: PretrainedConfig) -> dict[str, object]:
    """Return the settings and the vocabularies as the JSON files of a CTranslate2 model."""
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
    }


class _ModelBinary:
    """CTranslate2's `model.bin` as a file object. Its own writer would import torch.

    CTranslate2 copies what it reads. Bytes that are made only then are freed before it loads them.
    """

    def __init__(self, model: PretrainedModel, precision: str) -> None:
        weights = model.weights
        if isinstance(weights, SplitWeights) and precision == "int8":
            self._arrays, self._aliases = weights.small_arrays | weights.quantise(), weights.aliases
        else:
            self._arrays, self._aliases = untie_weights(weights)

    def read(self) -> bytes:
        """Return the weights in CTranslate2's binary format."""
        parts: list[Any] = [struct.pack("I", _BINARY_VERSION), _pack_string(_SPECIFICATION)]
        parts.append(struct.pack("II", _REVISION, len(self._arrays)))
        for name, array in self._arrays.items():
            parts += [_pack_string(name), _pack_heading(array), np.ascontiguousarray(array).data]
        parts.append(struct.pack("I", len(self._aliases)))
        parts += [_pack_string(alias) + _pack_string(name) for alias, name in self._aliases.items()]
        return b"".join(parts)


def _pack_string(text: str) -> bytes:
    """Encode a string as `model.bin` holds it: its length, its bytes and a NUL."""
    return struct.pack("H", len(text) + 1) + text.encode() + b"\0"


def _pack_heading(array: NDArray[Any]) -> bytes:
    """Encode an array's shape, type and size, which precede its values in `model.bin`."""
    kind = _TYPES.index(array.dtype.name)
    return struct.pack(f"=B{array.ndim}IBI", array.ndim, *array.shape, kind, array.nbytes)

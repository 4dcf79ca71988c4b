"""The `import` stage: a Marian or T5 model, read by transformers, becomes a model file.

None of the model's code is run. The classes are named here, its config is cut down to the keys
that those classes define, and pickled weights are read by torch's loader for tensors alone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pickle import UnpicklingError
from typing import Any

import numpy as np
from sentencepiece import SentencePieceProcessor

from nmtkit.errors import NmtkitError
from nmtkit.io.stored import Arrays
from nmtkit.models.pretrained.file import PretrainedConfig, PretrainedModel
from nmtkit.models.pretrained.hub import ModelRepository, open_repository
from nmtkit.models.pretrained.prompts import choose_marian_prompt, choose_t5_prompt
from nmtkit.text.languages import to_base_code

_T5_LONGEST = 512  # as it was trained


def import_model(
    name: str, languages: tuple[str, str], revision: str | None = None
) -> PretrainedModel:
    with open_repository(name, revision) as repository:
        family = repository.json("config.json").get("model_type")
        if family not in ("marian", "t5"):
            raise NmtkitError(
                f"{name} is a model of the kind {family!r}; import takes Marian models, "
                "such as Helsinki-NLP/opus-mt-en-fr, and T5 models"
            )
        with _damage(name):
            return (_marian if family == "marian" else _t5)(repository, languages)


@contextmanager
def _damage(name: str) -> Iterator[None]:
    try:
        yield
    except (NmtkitError, MemoryError):
        raise
    except UnpicklingError:
        raise NmtkitError(
            f"the weights of {name} are damaged, or hold more than tensors, which could run "
            "code; download them again, or use a copy that has model.safetensors"
        ) from None
    except Exception as error:  # four libraries read the files, each with errors of its own
        cause = str(error).partition("\n")[0][:160]
        raise NmtkitError(
            f"the files of {name} are cut short or damaged ({type(error).__name__}: {cause}); "
            "download them again"
        ) from None


def _t5(repository: ModelRepository, languages: tuple[str, str]) -> PretrainedModel:
    prompt = choose_t5_prompt(repository, languages)
    sentencepiece = repository.path("spiece.model").read_bytes()
    processor = SentencePieceProcessor(model_proto=sentencepiece)
    network = _network(repository, "T5ForConditionalGeneration")
    from ctranslate2.converters.transformers import T5Loader

    pieces = [processor.id_to_piece(i) for i in range(len(processor))]
    spare = [f"<extra_id_{i}>" for i in range(network.config.vocab_size - len(pieces))]
    vocabulary = (*pieces, *spare)
    config = PretrainedConfig(
        family="t5",
        origin=repository.origin(),
        languages=(to_base_code(languages[0]), to_base_code(languages[1])),
        prompt=tuple(processor.encode(prompt, out_type=str)),
        vocabularies=(vocabulary, vocabulary),
        start=pieces[network.config.pad_token_id],
        end=pieces[network.config.eos_token_id],
        unknown=pieces[processor.unk_id()],
        epsilon=network.config.layer_norm_epsilon,
        longest=_T5_LONGEST,
    )
    weights = _weights(T5Loader().get_model_spec(network))
    return PretrainedModel(config, weights, (sentencepiece, sentencepiece))


def _marian(repository: ModelRepository, languages: tuple[str, str]) -> PretrainedModel:
    prompt = choose_marian_prompt(repository, languages)
    separate = repository.json("tokenizer_config.json").get("separate_vocabs")
    source_model, target_model = (
        repository.path(file).read_bytes() for file in ("source.spm", "target.spm")
    )
    for model in (source_model, target_model):
        SentencePieceProcessor(model_proto=model)  # which refuses a damaged one
    network = _network(repository, "MarianMTModel")
    from ctranslate2.converters.transformers import BartLoader

    # CTranslate2's loader for Marian assumes one vocabulary, and that the start token's embedding
    # is zero, which fine-tuning in transformers undoes. Without those, Marian is this BART.
    network.config.normalize_before = network.config.normalize_embedding = False
    weights = _weights(BartLoader().get_model_spec(network))
    source = _tokens(repository.json("vocab.json"), len(weights["encoder/embeddings_0/weight"]))
    target_ids = repository.json("target_vocab.json" if separate else "vocab.json")
    target = _tokens(target_ids, len(weights["decoder/embeddings/weight"]))
    config = PretrainedConfig(
        family="marian",
        origin=repository.origin(),
        languages=(to_base_code(languages[0]), to_base_code(languages[1])),
        prompt=prompt,
        vocabularies=(source, target),
        start=target[network.config.decoder_start_token_id],
        end=target[network.config.eos_token_id],
        unknown="<unk>",
        epsilon=1e-5,
        longest=network.config.max_position_embeddings,
    )
    return PretrainedModel(config, weights, (source_model, target_model))


def _tokens(ids: dict[str, int], size: int) -> tuple[str, ...]:
    tokens = {number: token for token, number in ids.items()}
    return tuple(tokens.get(number, f"<extra_id_{number}>") for number in range(size))


def _network(repository: ModelRepository, class_name: str) -> Any:
    path = repository.weights()
    import safetensors.torch
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    network_class = getattr(transformers, class_name)
    # Other keys can name code to fetch: auto_map, an attention kernel, a quantiser.
    plain = network_class.config_class().to_dict().keys() | {"decoder_start_token_id"}
    given = repository.json("config.json")
    settings = {key: given[key] for key in plain & given.keys() if not key.startswith("_")}
    if given.get("scale_decoder_outputs") is False:  # how transformers 5 saves T5 v1.1
        settings["tie_word_embeddings"] = False
    if path.suffix == ".safetensors":
        tensors = safetensors.torch.load_file(path)
    else:
        tensors = torch.load(path, map_location="cpu", weights_only=True)
    network, report = network_class.from_pretrained(
        None,
        config=network_class.config_class(**settings),
        state_dict=tensors,
        dtype=torch.float32,
        output_loading_info=True,
    )
    if missing := sorted(report["missing_keys"]):
        raise ValueError(f"it has no {missing[0]}")
    return network


def _weights(specification: Any) -> Arrays:
    """The variables of CTranslate2's specification. Tied weights become one array."""
    weights: Arrays = {}
    tensors: dict[int, Any] = {}
    for name, value in specification.variables().items():
        if hasattr(value, "data_ptr"):
            weights[name] = tensors.setdefault(value.data_ptr(), value.detach().numpy())
        else:
            kind = {bool: np.int8, float: np.float32}.get(type(value))
            weights[name] = np.array(value, kind)
    if not all(np.isfinite(array).all() for array in weights.values()):
        raise ValueError("some weights are not finite")
    return weights

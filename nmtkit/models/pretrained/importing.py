"""The `import` stage, which converts a Marian or T5 model from transformers' files to nmtkit's.

None of the model's code is run. The classes are named here, the config is cut down to the keys
that those classes define, and pickled weights are read by torch's loader for tensors alone.
"""

import base64
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pickle import UnpicklingError
from typing import Any

import numpy as np
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto

from nmtkit.errors import NmtkitError
from nmtkit.io.stored import Arrays
from nmtkit.models.pretrained.file import PretrainedConfig, PretrainedModel
from nmtkit.models.pretrained.hub import ModelRepository, open_repository
from nmtkit.models.pretrained.prompts import choose_marian_prompt, choose_t5_prompt
from nmtkit.report import log
from nmtkit.text.languages import to_base_code

_T5_LONGEST = 512  # tokens, as in its training
_T5_SENTINEL = re.compile(r"<extra_id_\d+>")
_LEAST_KNOWN_SHARE = 0.8  # of a SentencePiece model's common pieces, in Marian's vocabulary
_Piece = ModelProto.SentencePiece


def import_model(
    name: str, languages: tuple[str, str], revision: str | None = None
) -> PretrainedModel:
    """Convert the model in the folder `name`, or of that name on the Hub, for one language pair.

    The languages may have a region or a script, as in `zh-TW`, which chooses the model's prompt.
    The model's float32 matrices are put into the base store.
    """
    repository = open_repository(name, revision)
    family = repository.read_json("config.json").get("model_type")
    if family not in ("marian", "t5"):
        raise NmtkitError(
            f"{name} is a model of the kind {family!r}; import takes Marian models, "
            "such as Helsinki-NLP/opus-mt-en-fr, and T5 models"
        )
    with _report_damaged_files(name):
        model = (_import_marian if family == "marian" else _import_t5)(repository, languages)
    return replace(model, weights=model.split_weights(languages))


@contextmanager
def _report_damaged_files(name: str) -> Iterator[None]:
    """Turn any error of the libraries that read a model's files into advice for the user."""
    try:
        yield
    except (NmtkitError, MemoryError):
        raise
    except UnpicklingError:
        raise NmtkitError(
            f"the weights of {name} are damaged, or hold more than tensors, which could run "
            "code; download them again, or use a copy that has model.safetensors"
        ) from None
    except Exception as error:  # several libraries read the files, each with errors of its own
        cause = str(error).partition("\n")[0][:160]
        raise NmtkitError(
            f"the files of {name} are cut short or damaged ({type(error).__name__}: {cause}); "
            "download them again"
        ) from None


def _import_t5(repository: ModelRepository, locales: tuple[str, str]) -> PretrainedModel:
    """Convert a T5 model, whose source and target share one tokenizer and one vocabulary."""
    sentencepiece = _read_t5_sentencepiece(repository)
    processor = SentencePieceProcessor(model_proto=sentencepiece)
    prompt = choose_t5_prompt(repository, locales, processor)
    ids = {processor.id_to_piece(number): number for number in range(len(processor))}
    ids = _read_added_tokens(repository, ids) | ids
    network = _load_network(repository, "T5ForConditionalGeneration")
    from ctranslate2.converters.transformers import T5Loader

    if not all(map(processor.is_control, range(network.config.vocab_size, len(processor)))):
        raise ValueError("its tokenizer has more tokens than its weights")
    vocabulary = _list_tokens(ids, network.config.vocab_size)
    start, end = _read_start_and_end(repository, network.config, vocabulary)
    config = PretrainedConfig(
        family="t5",
        origin=repository.describe_origin(),
        languages=(to_base_code(locales[0]), to_base_code(locales[1])),
        prompt=prompt,
        vocabularies=(vocabulary, vocabulary),
        start=start,
        end=end,
        unknown=vocabulary[processor.unk_id()],
        epsilon=network.config.layer_norm_epsilon,
        longest=_T5_LONGEST,
    )
    weights = _extract_weights(T5Loader().get_model_spec(network))
    return PretrainedModel(config, weights, (sentencepiece, sentencepiece))


def _read_t5_sentencepiece(repository: ModelRepository) -> bytes:
    """Return a T5 model's SentencePiece model, set to cut text as transformers' T5Tokenizer does.

    That tokenizer marks the start of every word, and does not spell unknown characters as bytes.
    """
    if "spiece.model" not in repository and "tokenizer.json" in repository:
        model = _convert_tokenizer_json(repository)
    else:
        model = ModelProto.FromString(repository.fetch("spiece.model").read_bytes())
    model.normalizer_spec.add_dummy_prefix = True
    model.normalizer_spec.remove_extra_whitespaces = True
    model.trainer_spec.byte_fallback = False
    for piece in model.pieces:
        if piece.type == _Piece.BYTE:
            piece.type = _Piece.CONTROL
    return bytes(model.SerializeToString())


def _convert_tokenizer_json(repository: ModelRepository) -> ModelProto:
    """Rebuild a SentencePiece model from tokenizer.json, which is all that transformers 5 saves.

    A tokenizer with a step that SentencePiece does not have is refused.
    """
    tokenizer = repository.read_json("tokenizer.json")
    unigram = tokenizer["model"]
    steps = _list_steps(tokenizer.get("normalizer")) + _list_steps(tokenizer.get("pre_tokenizer"))
    unsupported = [step["type"] for step in steps if not _is_sentencepiece_step(step)]
    if unigram.get("unk_id") is None or not any(step["type"] == "Metaspace" for step in steps):
        unsupported.append(unigram.get("type", "another model"))
    if unsupported:
        raise NmtkitError(
            f"the tokenizer.json of {repository.name} is not T5's kind of tokenizer (it uses "
            f"{unsupported[0]}); put the model's spiece.model beside it, or choose another model"
        )
    model = ModelProto()
    for step in steps:
        if step["type"] == "Precompiled":
            rules = base64.b64decode(step["precompiled_charsmap"] or "")
            model.normalizer_spec.precompiled_charsmap = rules
    special = {token["id"] for token in tokenizer.get("added_tokens", ()) if token["special"]}
    for number, (piece, score) in enumerate(unigram["vocab"]):
        kind = _Piece.CONTROL if number in special else _Piece.NORMAL
        model.pieces.add(piece=piece, score=score, type=kind)
    model.pieces[unigram["unk_id"]].type = _Piece.UNKNOWN
    return model


def _list_steps(stage: Mapping[str, Any] | None) -> list[Mapping[str, Any]]:
    """Return the single steps of tokenizer.json's normalizer or pre-tokenizer, in their order."""
    if not stage:
        return []
    if stage["type"] != "Sequence":
        return [stage]
    members = stage.get("normalizers") or stage.get("pretokenizers") or ()
    return [step for member in members for step in _list_steps(member)]


def _is_sentencepiece_step(step: Mapping[str, Any]) -> bool:
    """Tell whether a step of tokenizer.json only does what SentencePiece does by itself."""
    if step["type"] == "Replace":
        return bool(step["pattern"] == {"Regex": " {2,}"})
    return step["type"] in ("Precompiled", "Strip", "WhitespaceSplit", "Metaspace")


def _read_added_tokens(repository: ModelRepository, pieces: Collection[str]) -> dict[str, int]:
    """Return the ids of the tokens that transformers adds to a T5 model's SentencePiece pieces.

    Warn of any but T5's own sentinels, since nmtkit does not look for them in a source.
    """
    ids = repository.read_json("added_tokens.json", optional=True)
    settings = repository.read_json("tokenizer_config.json", optional=True)
    for number, token in settings.get("added_tokens_decoder", {}).items():
        ids[token["content"]] = int(number)
    for token in repository.read_json("tokenizer.json", optional=True).get("added_tokens", ()):
        ids[token["content"]] = token["id"]
    added = {token: number for token, number in ids.items() if token not in pieces}
    if unusual := [token for token in added if not _T5_SENTINEL.fullmatch(token)]:
        log.warning(
            "%s has tokens that were added to its tokenizer, such as %r; nmtkit reads them as "
            "ordinary text, so the model may translate badly if it needs them",
            *(repository.name, unusual[0]),
        )
    return added


def _import_marian(repository: ModelRepository, locales: tuple[str, str]) -> PretrainedModel:
    """Convert a Marian model, which has two tokenizers, and one vocabulary or two."""
    prompt = choose_marian_prompt(repository, locales)
    is_separate = repository.read_json("tokenizer_config.json").get("separate_vocabs")
    target_file = "target_vocab.json" if is_separate else "vocab.json"
    source_model, source_ids = _read_marian_tokenizer(repository, "source.spm", "vocab.json")
    target_model, target_ids = _read_marian_tokenizer(repository, "target.spm", target_file)
    network = _load_network(repository, "MarianMTModel")
    from ctranslate2.converters.transformers import BartLoader

    # CTranslate2's loader for Marian assumes one vocabulary, and that the start token's embedding
    # is zero, which fine-tuning in transformers undoes. Without those, Marian is this BART.
    network.config.normalize_before = network.config.normalize_embedding = False
    weights = _extract_weights(BartLoader().get_model_spec(network))
    source = _list_tokens(source_ids, len(weights["encoder/embeddings_0/weight"]))
    target = _list_tokens(target_ids, len(weights["decoder/embeddings/weight"]))
    start, end = _read_start_and_end(repository, network.config, target)
    config = PretrainedConfig(
        family="marian",
        origin=repository.describe_origin(),
        languages=(to_base_code(locales[0]), to_base_code(locales[1])),
        prompt=prompt,
        vocabularies=(source, target),
        start=start,
        end=end,
        unknown="<unk>",
        epsilon=1e-5,
        longest=network.config.max_position_embeddings,
    )
    return PretrainedModel(config, weights, (source_model, target_model))


def _read_marian_tokenizer(
    repository: ModelRepository, sentencepiece_file: str, vocabulary_file: str
) -> tuple[bytes, dict[str, int]]:
    """Return one side's SentencePiece model and token ids, or refuse them if they do not match.

    A sound vocabulary may omit rare pieces, so only the commoner half of the pieces is compared.
    Single characters are left out, since unrelated tokenizers share them.
    """
    sentencepiece = repository.fetch(sentencepiece_file).read_bytes()
    SentencePieceProcessor(model_proto=sentencepiece)  # which refuses a damaged model
    ids = repository.read_json(vocabulary_file)
    pieces = ModelProto.FromString(sentencepiece).pieces
    subwords = [piece for piece in pieces if piece.type == _Piece.NORMAL and len(piece.piece) > 1]
    common = sorted(subwords, key=lambda piece: -piece.score)[: len(subwords) // 2]
    known = sum(piece.piece in ids for piece in common)
    if known < _LEAST_KNOWN_SHARE * len(common):
        raise NmtkitError(
            f"{sentencepiece_file} of {repository.name} does not match its {vocabulary_file}, "
            f"which has only {known / len(common):.0%} of its common pieces, so the model would "
            "translate badly; use the files that it was trained with, or choose another model"
        )
    return sentencepiece, ids


def _list_tokens(ids: Mapping[str, int], size: int) -> tuple[str, ...]:
    """Return the token for each id below `size`. An id that has no token gets a made-up name."""
    tokens = {number: token for token, number in ids.items()}
    return tuple(tokens.get(number, f"<unused_id_{number}>") for number in range(size))


def _read_start_and_end(
    repository: ModelRepository, config: Any, vocabulary: Sequence[str]
) -> tuple[str, str]:
    """Return the decoder's start token and end token, as transformers would generate with them.

    A model that needs more than one of either is refused.
    """
    settings = {"decoder_start_token_id": config.pad_token_id, "eos_token_id": config.eos_token_id}
    for file in ("config.json", "generation_config.json"):
        given = repository.read_json(file, optional=True)
        settings |= {key: value for key, value in given.items() if value is not None}
    starts, ends = (np.ravel(settings[key]) for key in ("decoder_start_token_id", "eos_token_id"))
    is_forced = "forced_bos_token_id" in settings or settings.get("forced_decoder_ids")
    if is_forced or len(starts) != 1 or len(ends) != 1:
        raise NmtkitError(
            f"{repository.name} forces the first tokens of its output, or has several start or "
            "end tokens, which nmtkit cannot run; choose another model"
        )
    return vocabulary[starts[0]], vocabulary[ends[0]]


def _load_network(repository: ModelRepository, class_name: str) -> Any:
    """Return the transformers network of the given class, with the model's config and weights."""
    tensors = _load_tensors(repository)
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    network_class = getattr(transformers, class_name)
    # Other keys can name code to fetch: auto_map, an attention kernel, a quantiser.
    safe_keys = network_class.config_class().to_dict().keys()
    given = repository.read_json("config.json")
    settings = {key: given[key] for key in safe_keys & given.keys() if not key.startswith("_")}
    if given.get("scale_decoder_outputs") is False:  # how transformers 5 saves T5 v1.1
        settings["tie_word_embeddings"] = False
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


def _load_tensors(repository: ModelRepository) -> dict[str, Any]:
    """Return the torch tensors of all the model's weight files, by name."""
    paths = repository.fetch_weights()
    import safetensors.torch
    import torch

    tensors: dict[str, Any] = {}
    for path in paths:
        if path.suffix == ".safetensors":
            tensors |= safetensors.torch.load_file(path)
        else:
            tensors |= torch.load(path, map_location="cpu", weights_only=True)
    return tensors


def _extract_weights(specification: Any) -> Arrays:
    """Return the variables of a CTranslate2 specification as arrays. Tied weights share one."""
    weights: Arrays = {}
    arrays_by_address: dict[int, Any] = {}
    for name, value in specification.variables().items():
        if hasattr(value, "data_ptr"):
            weights[name] = arrays_by_address.setdefault(value.data_ptr(), value.detach().numpy())
        else:
            dtype = {bool: np.int8, float: np.float32}.get(type(value))
            weights[name] = np.array(value, dtype)
    if not all(np.isfinite(array).all() for array in weights.values()):
        raise ValueError("some weights are not finite")
    return weights

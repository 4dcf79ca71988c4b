"""Builds tiny Marian and T5 models with random weights, as transformers saves them."""

import io
import json

import torch

from tests.commands import SEED, demo

CARD = "---\nlanguage:\n- es\n- en\nlicense: cc-by-4.0\n---\n# A model\n"
SIZES = {"d_model": 16, "pad_token_id": 0, "decoder_start_token_id": 0, "eos_token_id": 1}
GATED = {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False}
GATED["initializer_factor"] = 1.0  # with larger weights, the gates magnify rounding errors


def sentencepiece(path, *files, **options):
    """Train a SentencePiece model on files of the demo corpus, write it, and return its pieces."""
    from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

    lines = [line for name in files for line in demo(name, 200).splitlines()]
    model = io.BytesIO()
    settings = {"vocab_size": 120, "character_coverage": 1, "num_threads": 1, "minloglevel": 2}
    settings |= {"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1}
    SentencePieceTrainer.train(
        sentence_iterator=iter([*lines, "translate Spanish to English: X0123456789"]),
        model_writer=model,
        **settings | options,
    )
    path.write_bytes(model.getvalue())
    processor = SentencePieceProcessor(model_proto=model.getvalue())
    return [processor.id_to_piece(i) for i in range(len(processor))]


def t5(folder, tokenizer_options=None, **settings):
    from transformers import T5Config, T5ForConditionalGeneration

    files = "train.es", "train.en"
    size = len(sentencepiece(folder / "spiece.model", *files, **tokenizer_options or {})) + 8
    sizes = {"vocab_size": size, "d_kv": 4, "d_ff": 32, "num_layers": 2, "num_heads": 2}
    config = T5Config(**SIZES | {"initializer_factor": 2.0} | settings, **sizes)
    network = T5ForConditionalGeneration(config)
    if not config.scale_decoder_outputs:  # as T5 v1.1, whose output has a table of its own
        network.lm_head.weight = torch.nn.Parameter(torch.randn(size, 16))
    return network


def madlad(folder):
    """Build a T5 like MADLAD-400: it has language tokens and bytes, and starts from <unk>."""
    tokenizer_options = {"unk_id": 0, "pad_id": 1, "eos_id": 2, "pad_piece": "<s>"}
    tokenizer_options |= {"bos_piece": "<bos>", "byte_fallback": True, "vocab_size": 380}
    tokenizer_options["user_defined_symbols"] = ["<2de>", "<2en>", "<2en_xx_simple>", "<2RU>"]
    ids = {"decoder_start_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
    return t5(folder, tokenizer_options, **ids, **GATED)


def marian(folder, separate=False, targets=()):
    """Build a Marian model like OPUS-MT's: it has ids of its own, and starts from <pad>."""
    from transformers import MarianConfig, MarianMTModel

    source = sentencepiece(folder / "source.spm", "train.es")[3:]
    target = sentencepiece(folder / "target.spm", "train.en")[3:]
    if not separate:
        source = target = [*sorted({*source, *target}), *targets]
    for name, pieces in ("vocab.json", source), ("target_vocab.json", target):
        ids = {piece: i for i, piece in enumerate(["</s>", "<unk>", *pieces, "<pad>"])}
        (folder / name).write_text(json.dumps(ids))
    languages = {"source_lang": "spa", "target_lang": "gmw" if targets else "eng"}
    settings = json.dumps(languages | {"separate_vocabs": separate})
    (folder / "tokenizer_config.json").write_text(settings)
    size = len(ids)
    stacks = {"layers": 2, "attention_heads": 2, "ffn_dim": 32}
    config = MarianConfig(
        **{f"{side}_{k}": v for side in ("encoder", "decoder") for k, v in stacks.items()},
        **{"vocab_size": size, "decoder_vocab_size": size, "d_model": 16, "init_std": 0.4},
        **{"pad_token_id": size - 1, "decoder_start_token_id": size - 1, "eos_token_id": 0},
        **{"activation_function": "swish", "scale_embedding": True, "forced_eos_token_id": None},
        max_position_embeddings=128,
        share_encoder_decoder_embeddings=not separate,
    )
    network = MarianMTModel(config)
    network.final_logits_bias.normal_()
    # It is zero in a converted model, but not in one that transformers has trained further.
    network.model.decoder.embed_tokens.weight.data[-1].normal_()
    return network


KINDS = {
    "t5": t5,
    "gated t5": lambda folder: t5(folder, **GATED),
    "madlad": madlad,
    "marian": marian,
    "two vocabularies": lambda folder: marian(folder, separate=True),
    "several targets": lambda folder: marian(folder, targets=(">>deu<<", ">>eng<<")),
}


def build(kind, folder):
    folder.mkdir()
    torch.manual_seed(SEED)
    network = KINDS[kind](folder).eval()
    network.save_pretrained(folder)
    (folder / "README.md").write_text(CARD)
    return network

"""Gives a pretrained model a token for each character of the targets that it could not write."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.pretrained.tokenizer import SPACE, Tokenizer
from nmtkit.training.fine_tuning.network import SOURCE_TABLE, TARGET_TABLES


def with_characters(model: PretrainedModel, targets: Iterable[str]) -> PretrainedModel:
    """A new token starts between `<unk>`, which the model wrote in its place, and its likes."""
    source, target = model.config.vocabularies
    tokenizer = Tokenizer(model.sentencepiece[1], target)
    characters = sorted(tokenizer.lacks("".join(set().union(*targets))) - {SPACE})
    if not characters:
        return model
    likes = [[model.config.unknown, *tokenizer.nearest(c)[:1]] for c in characters]
    rows = [[tokenizer.ids[token] for token in tokens] for tokens in likes]
    weights = dict(model.weights)
    for name in {*TARGET_TABLES, "decoder/projection/bias"} & weights.keys():
        old = model.weights[name]
        new = np.concatenate([old, [old[ids].mean(0) for ids in rows]])
        weights |= {alias: new for alias, array in model.weights.items() if array is old}
    # A tied source table has grown too. No source uses the new rows.
    unused = [f"<extra_id_{n}>" for n in range(len(source), len(weights[SOURCE_TABLE]))]
    config = replace(model.config, vocabularies=((*source, *unused), (*target, *characters)))
    return replace(model, config=config, weights=weights)

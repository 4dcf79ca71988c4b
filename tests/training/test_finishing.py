import json
from dataclasses import replace

import pytest

from nmtkit.models.onnx.output import COMMON_TOKENS
from nmtkit.models.settings import Decoding
from tests.commands import run, write
from tests.networks import tiny_model

WORDS = [f"w{number:04}" for number in range(3 * COMMON_TOKENS)]


@pytest.mark.parametrize(("rare_logit", "rare_margin"), [(0, 3), (19.5, None)])
def test_fine_tuning_drops_the_shortlist_if_a_rare_token_becomes_likely(rare_logit, rare_margin):
    favour = {2: 20, 2 * COMMON_TOKENS: rare_logit}
    old = tiny_model("seq2seq", WORDS, favour=favour, flat=True, graphs=False)
    replace(old, config=replace(old.config, decoding=Decoding(rare_margin=4))).save("old")
    pairs = write("pairs", "".join(f"{word} {word}\t{word}\n" for word in WORDS[:40]))
    run("train --init-from old --max-steps 1 -o new", pairs, "--valid", pairs)
    assert json.loads(run("info --json new").out)["decoding"]["rare_margin"] == rare_margin

"""A pretrained model beside the libraries that one would use by hand.

Each measurement is a process of its own: `python -m tests.benchmarks.pretrained JOB ARGUMENT...`.
"""

import json
import os
import sys
import time
from pathlib import Path

from tests.benchmarks.headline import described, row
from tests.benchmarks.inputs import NMTKIT
from tests.benchmarks.measure import in_turn, once

NAME = os.environ.get("BENCH_BASE", "google-t5/t5-small")  # a T5 model, by name or as a folder
_SELF = [sys.executable, "-m", "tests.benchmarks.pretrained"]
_LINES, _STEPS, _BATCH, _BEAM = 1000, 20, 8, 2


def pretrained(inputs, model, runs):
    """Writes rows for the headline table. T5 translates from English only."""
    if "BENCH_BASE" not in os.environ and inputs.languages not in ("en,de", "en,fr", "en,ro"):
        return
    folder, base = inputs.folder, inputs.folder / "base.model"
    once([*NMTKIT, "import", NAME, "-l", inputs.languages, "-o", base], os.devnull)
    lines, pairs, output = folder / "lines", folder / "pairs", folder / "output"
    once([*NMTKIT, "mask", "-l", inputs.languages], inputs.data / "test.tsv", pairs)
    once([*_SELF, "sentences", base], pairs, lines)

    rates, costs = [], []
    for job in ("our_steps", "plain_steps"):
        costs.append(once([*_SELF, job, base], pairs, output))
        rates.append(float(output.read_text()))
    shown = [f"{r:.1f} pairs/s, {c.megabytes:.0f} MB" for r, c in zip(rates, costs, strict=True)]
    row("Fine-tuning", "transformers", shown, [1 / rate for rate in rates])

    once([*_SELF, "convert", base, folder / "converted"], os.devnull)
    command = [*NMTKIT, "translate", "--no-split", "--beam", str(_BEAM), "-m", base]
    peer, first = [*_SELF, "bare", folder / "converted"], folder / "first"
    first.write_bytes(lines.read_bytes().splitlines(keepends=True)[0])
    for title, text in ("Translating, pretrained", lines), ("One sentence, pretrained", first):
        costs = in_turn([(command, text), (peer, text)], runs)
        row(title, "CTranslate2", [*map(described, costs)], [c.seconds for c in costs])


def _pairs(model):
    from nmtkit.io.reader import Reader
    from nmtkit.training.finetune.data import mask_pairs, read_fine_tuning_pairs

    return mask_pairs(model, read_fine_tuning_pairs(Reader("-"), model.config.languages))


def sentences(base):
    """Sources without markup, so that both translators have the same work."""
    from nmtkit.models.pretrained.file import load_pretrained

    print(*(source for source, _ in _pairs(load_pretrained(base))[:_LINES]), sep="\n")


def _rate(step, batches):
    step(batches.get(0, 0))
    began = time.process_time()
    pairs = sum(step(batches.get(0, index)) for index in range(1, 1 + _STEPS))
    print(pairs / (time.process_time() - began))


def _training(base):
    """The model, and batches of similar lengths, which both get."""
    from nmtkit.models.device import choose_device, use_threads
    from nmtkit.models.pretrained.file import load_pretrained
    from nmtkit.training.finetune.data import (
        FineTuningBatches,
        add_missing_characters,
        encode_pairs,
    )

    use_threads(1)
    device, model = choose_device("cpu"), load_pretrained(base)
    pairs = [
        pair for pair in _pairs(model) if add_missing_characters(model, [pair.target]) is model
    ]
    return model, FineTuningBatches(encode_pairs(model, pairs), _BATCH, 1), device


def our_steps(base):
    from nmtkit.training.finetune.job import choose_recipe
    from nmtkit.training.finetune.network import LoraTransformer
    from nmtkit.training.finetune.trainer import FineTuner
    from nmtkit.training.loop.parallel import ProcessGroup
    from nmtkit.training.loop.run import TrainingPosition

    model, batches, device = _training(base)
    network, recipe, at = LoraTransformer(model, 0), choose_recipe({}), TrainingPosition()
    trainer = FineTuner(network, model.config, recipe, batches, ProcessGroup(device))

    def step(examples):
        trainer.update(at, 1e-4)
        return len(examples)

    _rate(step, batches)


def plain_steps(base):
    """As transformers' Trainer does it: all weights, clipping, and fused AdamW."""
    import torch
    from torch.nn.utils.rnn import pad_sequence
    from transformers import AutoModelForSeq2SeqLM

    batches = _training(base)[1]
    network = AutoModelForSeq2SeqLM.from_pretrained(NAME).train()
    optimizer = torch.optim.AdamW(network.parameters(), 1e-4, fused=True)

    def step(examples):
        sources, targets = ([*map(torch.tensor, side)] for side in zip(*examples, strict=True))
        source, labels = pad_sequence(sources, True, 0), pad_sequence(targets, True, -100)
        network(source, attention_mask=source != 0, labels=labels).loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        return len(examples)

    _rate(step, batches)


def convert(base, folder):
    from ctranslate2.converters import TransformersConverter

    from nmtkit.models.pretrained.file import read_pretrained_config

    TransformersConverter(NAME, copy_files=["spiece.model"]).convert(folder, quantization="int8")
    Path(folder, "prompt").write_text(json.dumps(read_pretrained_config(base).prompt))


def bare(folder):
    import ctranslate2
    import sentencepiece

    tokenizer = sentencepiece.SentencePieceProcessor(f"{folder}/spiece.model")
    prompt = json.loads(Path(folder, "prompt").read_text())
    sources = [[*prompt, *tokenizer.encode(line, out_type=str), "</s>"] for line in sys.stdin]
    translator = ctranslate2.Translator(folder, compute_type="int8", intra_threads=1)
    for result in translator.translate_batch(sources, beam_size=_BEAM, max_batch_size=32):
        print(tokenizer.decode(result.hypotheses[0]))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])

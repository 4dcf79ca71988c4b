"""The commands that make a model: `train` and `tune`."""

from pathlib import Path
from typing import Any

import click

from nmtkit.cli.options import (
    NumberInRange,
    count_option,
    device_option,
    file_argument,
    input_file_option,
    langs_option,
    output_file_option,
    raw_options,
    threads_option,
)
from nmtkit.cli.stage import Stage
from nmtkit.io.reader import Reader
from nmtkit.models.registry import ARCHITECTURES, DEFAULT_ARCHITECTURE

_POSITIVE = NumberInRange(click.FloatRange(min=0, min_open=True))


@click.command(cls=Stage)
@file_argument
@output_file_option("-o", "--output", required=True, help="The model to write.")
@click.option(
    "--arch",
    type=click.Choice(list(ARCHITECTURES)),
    help=f"adaptive serves most uses, and needs no alignment.  [default: {DEFAULT_ARCHITECTURE}]",
)
@click.option(
    "--preset",
    type=click.Choice(["default", "paper"]),
    default="default",
    show_default=True,
    help="The CPU recipe, or the published configuration.",
)
@input_file_option("--valid", help="Validation pairs.  [default: a sample]")
@input_file_option("--focus", help="Those of the pairs that are from your own domain.")
@input_file_option("--codes", help="The BPE codes, stored for `translate`.")
@langs_option(help="The languages, stored for `translate`.")
@input_file_option("--conventions", help="The file that `mask` saved.")
@click.option("--max-seconds", type=_POSITIVE, metavar="S", help="A budget of S seconds.")
@count_option("--max-steps", help="A budget of N steps, repeatable.")
@count_option("--patience", help="Stop after N validations without gain.")
@count_option("--valid-every", help="Validate every N steps.")
@click.option("--seed", type=int, metavar="N", help="The random seed.  [default: 1]")
@count_option("--layers", help="The number of LSTM layers.")
@count_option("--hidden", help="The size of a layer.")
@count_option("--embedding", help="The size of an embedding.")
@click.option("--reverse/--no-reverse", default=None, help="Reverse the source for seq2seq.")
@count_option("--batch-size", help="The batch size of each process.")
@count_option("--accumulate", help="Sum N batches for each update.")
@click.option("--learning-rate", type=_POSITIVE, metavar="R", help="The peak learning rate.")
@click.option("--mixed-precision", is_flag=True, default=None, help="Use float16 on CUDA.")
@click.option(
    "--set", "others", multiple=True, metavar="NAME=VALUE", help="Change any other setting."
)
@input_file_option("--init-from", metavar="MODEL", help="Fine-tune this model.")
@output_file_option("--log", help="Log the losses as JSON lines.")
@click.option(
    "--checkpoint-seconds",
    type=NumberInRange(click.FloatRange(min=0)),
    default=60,
    show_default=True,
    metavar="S",
    help="Write a checkpoint every S seconds.",
)
@threads_option
@device_option
def train(
    file: str,
    output: str,
    arch: str | None,
    preset: str,
    valid: str | None,
    focus: str | None,
    codes: str | None,
    langs: tuple[str, ...] | None,
    conventions: str | None,
    others: tuple[str, ...],
    init_from: str | None,
    log: str | None,
    checkpoint_seconds: float,
    threads: int,
    device: str | None,
    **settings: Any,
) -> None:
    """Train a model on BPE pairs, and write the model file.

    The eager architectures take eager pairs, and a pretrained model takes raw pairs from `mask`.
    With a budget, the sizes and dropout follow the data. Without one, training stops when the
    validation loss stalls. After an interruption, the same command resumes from a checkpoint.

    \b
    nmtkit train train.bpe --arch adaptive --valid valid.bpe --codes codes \\
        --langs en,fr --max-seconds 900 -o en-fr.model
    """
    from nmtkit.models.device import choose_device, require_torch, use_threads
    from nmtkit.models.pretrained.file import is_pretrained
    from nmtkit.text.bpe import read_codes
    from nmtkit.training.data.masking import read_conventions
    from nmtkit.training.finetune.job import FineTuningJob, choose_recipe
    from nmtkit.training.job import SETTINGS, TrainingJob, choose_preset, lock_output, parse_setting

    if output == "-":
        raise click.UsageError("a model is a file; give -o a name")
    given = {name: value for name, value in settings.items() if value is not None}
    given |= dict(map(parse_setting, others))
    common: dict[str, Any] = {
        "data": file,
        "output": Path(output),
        "valid": valid,
        "focus": focus,
        "languages": langs,
        "init_from": init_from,
        "conventions": read_conventions(conventions),
        "log": Path(log) if log else None,
        "checkpoint_seconds": checkpoint_seconds,
    }
    job: TrainingJob | FineTuningJob
    try:
        if init_from and is_pretrained(init_from):
            if arch or codes or preset != "default":
                raise ValueError("a pretrained model takes no --arch, --preset or --codes")
            job = FineTuningJob(recipe=choose_recipe(given), **common)
        else:
            job = TrainingJob(
                preset=choose_preset(arch, preset, given, init_from),
                codes=read_codes(codes) if codes else None,
                automatic=frozenset(SETTINGS if preset == "default" else ()).difference(given),
                **common,
            )
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    with lock_output(job.output):  # before torch is loaded, so that a second run is refused at once
        require_torch("training")
        use_threads(threads)
        if isinstance(job, FineTuningJob):
            from nmtkit.training.finetune.trainer import fine_tune

            fine_tune(job, choose_device(device))
        else:
            from nmtkit.training.stage import train

            train(job, choose_device(device))


@click.command(cls=Stage)
@file_argument
@click.option("-m", "--model", type=click.Path(), required=True, metavar="FILE", help="The model.")
@output_file_option("-o", "--output", required=True, help="The result; may be -m.")
@count_option("--beam", help="Keep this width.  [default: try several]")
@input_file_option(
    "--memory",
    metavar="PAIRS",
    help="Also fit the quality estimate with these raw pairs as memory.",
)
@raw_options
@threads_option
@device_option
def tune(
    file: str,
    model: str,
    output: str,
    beam: int | None,
    memory: str | None,
    raw: bool,
    force: bool,
    threads: int,
    device: str | None,
) -> None:
    """Find a model's best search settings on BPE validation pairs, and write it with them.

    It also fits the model's quality estimate to its drafts of those pairs.

    \b
    nmtkit tune --raw -m en-fr.model -o tuned.model valid.tsv
    """
    from nmtkit.models.device import use_threads
    from nmtkit.models.file import load_model
    from nmtkit.models.pretrained.file import is_pretrained, load_pretrained
    from nmtkit.training.tune.quality import read_memory
    from nmtkit.training.tune.stage import tune, tune_pretrained

    use_threads(threads)
    pairs = read_memory(Path(memory)) if memory else ()
    if is_pretrained(model):
        tune_pretrained(load_pretrained(model), Reader(file), raw, beam, device, pairs).save(output)
    else:
        tune(load_model(model), Reader(file), raw, force, beam, device, pairs).save(output)

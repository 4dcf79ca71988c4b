"""The commands that make a model: `train` and `tune`."""

from pathlib import Path
from typing import Any

import click

from nmtkit.cli.options import (
    COUNT,
    Number,
    device_option,
    file_argument,
    language_codes,
    raw_options,
    threads_option,
)
from nmtkit.cli.stage import INPUT, OUTPUT, Stage
from nmtkit.models.registry import ARCHITECTURES, DEFAULT_ARCHITECTURE

_POSITIVE = Number(click.FloatRange(min=0, min_open=True))


@click.command(cls=Stage)
@file_argument
@click.option("-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The model.")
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
@click.option("--valid", type=INPUT, metavar="FILE", help="Like FILE.  [default: a sample of it]")
@click.option("--codes", type=INPUT, metavar="FILE", help="The BPE codes, stored for `translate`.")
@click.option(
    "-l",
    "--langs",
    callback=language_codes(2),
    metavar="LANG,LANG",
    help="The languages, stored for `translate`.",
)
@click.option("--conventions", type=INPUT, metavar="FILE", help="From `mask`, for `translate`.")
@click.option("--max-seconds", type=_POSITIVE, metavar="S", help="Budget, from the first step on.")
@click.option("--max-steps", type=COUNT, metavar="N", help="Budget; such a run repeats exactly.")
@click.option("--patience", type=COUNT, metavar="N", help="Stop after N validations without gain.")
@click.option("--valid-every", type=COUNT, metavar="N", help="Steps between validations.")
@click.option("--seed", type=int, metavar="N", help="[default: 1]")
@click.option("--layers", type=COUNT, metavar="N", help="LSTM layers.")
@click.option("--hidden", type=COUNT, metavar="N", help="Size of a layer.")
@click.option("--embedding", type=COUNT, metavar="N", help="Size of an embedding.")
@click.option("--reverse/--no-reverse", default=None, help="seq2seq: read the source backwards.")
@click.option("--batch-size", type=COUNT, metavar="N", help="Rows or sentences in each process.")
@click.option("--accumulate", type=COUNT, metavar="N", help="Batches in one update.")
@click.option("--learning-rate", type=_POSITIVE, metavar="R", help="The highest rate.")
@click.option("--mixed-precision", is_flag=True, default=None, help="float16 on CUDA.")
@click.option("--set", "others", multiple=True, metavar="NAME=VALUE", help="Any other setting.")
@click.option("--init-from", type=INPUT, metavar="MODEL", help="Fine-tune; new tokens are added.")
@click.option("--log", type=OUTPUT, metavar="FILE", help="JSON lines, one for each report.")
@click.option(
    "--checkpoint-seconds",
    type=Number(click.FloatRange(min=0)),
    default=60,
    show_default=True,
    metavar="S",
    help="Time between checkpoints.",
)
@threads_option
@device_option
def train(
    file: str,
    output: str,
    arch: str | None,
    preset: str,
    valid: str | None,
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
    """Train a model on BPE pairs, or on eager pairs for eager and eager-window.

    With a budget, dropout and sizes follow the data. Without one, it lowers the rate on
    plateaus and stops on patience. If it is interrupted, the same command resumes.
    A pretrained model, given to --init-from, takes raw pairs as `mask` writes them.

    \b
    nmtkit train train.bpe --arch adaptive --valid valid.bpe --codes codes \\
        --langs en,fr --max-seconds 900 -o en-fr.model
    """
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
        from nmtkit.models.device import choose_device, require_torch, use_threads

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
@click.option("-m", "--model", type=click.Path(), required=True, metavar="FILE", help="To tune.")
@click.option(
    "-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="May be the same as -m."
)
@click.option("--beam", type=COUNT, metavar="N", help="Keep this width.  [default: try several]")
@raw_options
@threads_option
@device_option
def tune(
    file: str,
    model: str,
    output: str,
    beam: int | None,
    raw: bool,
    force: bool,
    threads: int,
    device: str | None,
) -> None:
    """Find a model's best search settings on BPE validation pairs, and store them.

    \b
    nmtkit tune --raw -m en-fr.model -o tuned.model valid.tsv
    """
    from nmtkit.io.reader import Reader
    from nmtkit.models.device import use_threads
    from nmtkit.models.file import load_model
    from nmtkit.models.pretrained.file import is_pretrained, load_pretrained
    from nmtkit.training.tune.stage import tune

    use_threads(threads)
    if is_pretrained(model):
        pretrained = load_pretrained(model)
        from nmtkit.training.tune.pretrained import tune_pretrained

        tune_pretrained(pretrained, Reader(file), raw, beam, device).save(output)
    else:
        tune(load_model(model), Reader(file), raw, force, beam, device).save(output)

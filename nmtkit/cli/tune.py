import click

from nmtkit.cli.model_options import raw_options
from nmtkit.cli.options import COUNT, device_option, file_argument, threads_option
from nmtkit.cli.stage import OUTPUT, Stage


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

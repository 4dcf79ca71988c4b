import click

from nmtkit.cli.options import COUNT, Number, in_and_out
from nmtkit.cli.stage import INPUT, Stage


@click.command(cls=Stage)
@in_and_out
@click.option(
    "--max-length", type=COUNT, default=250, show_default=True, metavar="N", help="Words a side."
)
@click.option(
    "--max-ratio",
    type=Number(click.FloatRange(min=1)),
    default=9.0,
    show_default=True,
    metavar="R",
    help="Of the longer side to the shorter.",
)
@click.option(
    "--exclude",
    type=INPUT,
    multiple=True,
    metavar="PAIRS",
    help="Drop this file's sources, whatever their case and punctuation. May be repeated.",
)
@click.option("--unique", is_flag=True, help="Drop repeats of a pair.")
def clean(
    file: str,
    output: str | None,
    max_length: int,
    max_ratio: float,
    exclude: tuple[str, ...],
    unique: bool,
) -> None:
    """Drop blank, overlong, lopsided and excluded pairs, and say how many.

    \b
    nmtkit clean --exclude test.tsv all.tsv > train.tsv
    """
    from nmtkit.corpus.preparation import Cleaner, read_source_hashes
    from nmtkit.io.filters import run_filter
    from nmtkit.io.reader import Reader
    from nmtkit.report import log

    cleaner = Cleaner(max_length, max_ratio, read_source_hashes(map(Reader, exclude)), unique)
    run_filter(Reader(file), output, cleaner)
    log.info("%s", cleaner.summary())

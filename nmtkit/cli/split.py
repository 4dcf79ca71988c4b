from pathlib import Path

import click

from nmtkit.cli.options import AMOUNT, file_argument
from nmtkit.cli.stage import Stage


@click.command(cls=Stage)
@file_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    metavar="DIR",
    help="Gets train.tsv, valid.tsv and test.tsv.",
)
@click.option("--valid", type=AMOUNT, default=1000, show_default=True, metavar="N", help="Pairs.")
@click.option("--test", type=AMOUNT, default=1000, show_default=True, metavar="N", help="Pairs.")
@click.option("--seed", type=int, default=1, show_default=True, metavar="N", help="Decides which.")
def split(file: str, output: Path, valid: int, test: int, seed: int) -> None:
    """Divide pairs into three sets that share no source sentence.

    \b
    nmtkit split --valid 500 --test 500 -o sets all.tsv
    """
    from nmtkit.corpus import preparation
    from nmtkit.io.reader import Reader
    from nmtkit.report import log

    if Path(file).resolve() in [(output / f"{part}.tsv").resolve() for part in preparation.PARTS]:
        raise click.UsageError(f"{file} would be overwritten; choose another folder")
    counts = preparation.split_corpus(Reader(file), output, valid, test, seed)
    parts = ", ".join(f"{counts.pop(part, 0):,} {part}" for part in preparation.PARTS)
    log.info("%s%s", parts, "".join(f"; left out {n:,} {why}" for why, n in counts.items()))

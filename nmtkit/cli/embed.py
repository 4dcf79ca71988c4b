from typing import Any

import click

from nmtkit.cli.model_options import load_decoder, model_options, raw_options
from nmtkit.cli.options import COUNT, in_and_out
from nmtkit.cli.stage import Stage


@click.command(cls=Stage)
@in_and_out
@click.option("--pca", type=COUNT, metavar="N", help="Keep the N principal components.")
@model_options
@raw_options
def embed(
    file: str, output: str | None, pca: int | None, raw: bool, force: bool, **model: Any
) -> None:
    """Give one vector for each line of BPE text.

    \b
    nmtkit embed --raw --pca 2 -m seq2seq.model lines.en > points.txt
    """
    if len(model["models"]) > 1:
        raise click.UsageError("the vectors of different models cannot be combined; give one -m")

    from nmtkit.io.reader import Reader
    from nmtkit.io.writer import open_writer
    from nmtkit.translate import segmented

    with open_writer(output) as writer:
        decoder = load_decoder(exact=True, **model)
        segmented.embed(
            Reader(file), writer, decoder, segmented.LineEncoder(decoder, raw, force), pca
        )

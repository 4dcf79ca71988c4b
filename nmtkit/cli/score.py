from typing import Any

import click

from nmtkit.cli.model_options import load_decoder, model_options, raw_options
from nmtkit.cli.options import in_and_out
from nmtkit.cli.stage import Stage


@click.command(cls=Stage)
@in_and_out
@model_options
@raw_options
def score(file: str, output: str | None, raw: bool, force: bool, **model: Any) -> None:
    """Give the natural log of p(target | source) for BPE pairs.

    For an eager model, the pairs have no ε: it sums over where they could stand.

    \b
    nmtkit score --raw -m en-fr.model test.tsv
    """
    from nmtkit.io.reader import Reader
    from nmtkit.io.writer import open_writer
    from nmtkit.translate import segmented

    with open_writer(output) as writer:
        decoder = load_decoder(exact=True, **model)
        segmented.score(Reader(file), writer, decoder, segmented.LineEncoder(decoder, raw, force))

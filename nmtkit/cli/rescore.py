from typing import Any

import click

from nmtkit.cli.model_options import load_decoder, model_options, raw_options
from nmtkit.cli.options import Number, in_and_out
from nmtkit.cli.stage import INPUT, Stage


@click.command(cls=Stage)
@in_and_out
@click.option("--source", type=INPUT, required=True, metavar="FILE", help="What was translated.")
@click.option(
    "--weight",
    type=Number(click.FloatRange(0, 1)),
    default=0.5,
    show_default=True,
    metavar="W",
    help="The model's share in the new total, from 0 to 1.",
)
@click.option("--best", is_flag=True, help="Write only each source's best translation.")
@model_options
@raw_options
def rescore(
    file: str,
    output: str | None,
    source: str,
    weight: float,
    best: bool,
    raw: bool,
    force: bool,
    **model: Any,
) -> None:
    """Reorder any system's n-best list with a model's scores.

    \b
    nmtkit rescore --raw -m en-fr.model --source test.en moses.nbest
    """
    from nmtkit.io.reader import Reader
    from nmtkit.io.writer import open_writer
    from nmtkit.translate import segmented

    with open_writer(output) as writer:
        decoder = load_decoder(exact=True, **model)
        preparer = segmented.LineEncoder(decoder, raw, force)
        segmented.rescore(Reader(file), Reader(source), writer, decoder, preparer, weight, best)

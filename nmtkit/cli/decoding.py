"""The commands that run a network on BPE text: `decode`, `score`, `rescore` and `embed`."""

from typing import Any

import click

from nmtkit.cli.options import (
    COUNT,
    Number,
    force_option,
    in_and_out,
    load_decoder,
    model_options,
    raw_options,
    search_options,
)
from nmtkit.cli.stage import INPUT, Stage


@click.command(cls=Stage)
@in_and_out
@model_options
@search_options
@force_option
def decode(file: str, output: str | None, nbest: int | None, force: bool, **model: Any) -> None:
    """Translate BPE text into BPE text, or into n-best lists.

    Search settings that are not given are the model's own; `info` shows them.

    \b
    nmtkit decode -m en-fr.model test.bpe | nmtkit bpe undo | nmtkit detokenize -l fr
    """
    from nmtkit.io.reader import Reader
    from nmtkit.io.writer import open_writer
    from nmtkit.translate import segmented

    with open_writer(output) as writer:
        segmented.decode(Reader(file), writer, load_decoder(**model), nbest, force)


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

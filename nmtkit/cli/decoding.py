"""The commands that run a network on BPE text: `decode`, `score`, `rescore` and `embed`."""

from typing import TYPE_CHECKING, Any

import click

from nmtkit.cli.options import (
    NumberInRange,
    count_option,
    force_option,
    in_and_out,
    input_file_option,
    model_options,
    raw_options,
    search_options,
)
from nmtkit.cli.stage import Stage
from nmtkit.io.reader import Reader
from nmtkit.io.writer import open_writer

if TYPE_CHECKING:
    from nmtkit.search.decoder import Decoder


def _load_decoder(
    models: tuple[str, ...], threads: int, device: str | None, **settings: Any
) -> "Decoder":
    """Set the number of threads, and load a decoder for one model or for an ensemble."""
    from nmtkit.models.device import use_threads
    from nmtkit.search.decoder import Decoder

    use_threads(threads)
    return Decoder.load(models, device, **settings)


@click.command(cls=Stage)
@in_and_out
@model_options
@search_options
@force_option
def decode(file: str, output: str | None, nbest: int | None, force: bool, **model: Any) -> None:
    """Translate BPE text into BPE text, or into n-best lists.

    The search settings default to the model's own, which `info` shows.

    \b
    nmtkit decode -m en-fr.model test.bpe | nmtkit bpe undo | nmtkit detokenize -l fr
    """
    from nmtkit.translate import segmented

    with open_writer(output) as writer:
        segmented.decode(Reader(file), writer, _load_decoder(**model), nbest, force)


@click.command(cls=Stage)
@in_and_out
@model_options
@raw_options
def score(file: str, output: str | None, raw: bool, force: bool, **model: Any) -> None:
    """Write the natural log of p(target | source) for each BPE pair.

    Give an eager model pairs without ε. It sums over the places where ε could stand.

    \b
    nmtkit score --raw -m en-fr.model test.tsv
    """
    from nmtkit.translate import segmented

    with open_writer(output) as writer:
        decoder = _load_decoder(exact=True, **model)
        segmented.score(Reader(file), writer, decoder, segmented.LineEncoder(decoder, raw, force))


@click.command(cls=Stage)
@in_and_out
@input_file_option("--source", required=True, help="The text that was translated.")
@click.option(
    "--weight",
    type=NumberInRange(click.FloatRange(0, 1)),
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
    """Rerank a Moses n-best list from any system with a model's scores.

    \b
    nmtkit rescore --raw -m en-fr.model --source test.en moses.nbest
    """
    from nmtkit.translate import segmented

    with open_writer(output) as writer:
        decoder = _load_decoder(exact=True, **model)
        encoder = segmented.LineEncoder(decoder, raw, force)
        segmented.rescore(Reader(file), Reader(source), writer, decoder, encoder, weight, best)


@click.command(cls=Stage)
@in_and_out
@count_option("--pca", help="Keep the N principal components.")
@model_options
@raw_options
def embed(
    file: str, output: str | None, pca: int | None, raw: bool, force: bool, **model: Any
) -> None:
    """Write a sentence vector for each line of BPE text.

    \b
    nmtkit embed --raw --pca 2 -m seq2seq.model lines.en > points.txt
    """
    if len(model["models"]) > 1:
        raise click.UsageError("the vectors of different models cannot be combined; give one -m")

    from nmtkit.translate import segmented

    with open_writer(output) as writer:
        decoder = _load_decoder(exact=True, **model)
        encoder = segmented.LineEncoder(decoder, raw, force)
        segmented.embed(Reader(file), writer, decoder, encoder, pca)

from pathlib import Path

import click

from nmtkit.cli.options import AMOUNT, in_and_out, threads_option
from nmtkit.cli.stage import INPUT, Stage


@click.group()
def bpe() -> None:
    """Learn, apply and undo subword segmentation."""


@bpe.command(cls=Stage)
@in_and_out
@click.option(
    "--merges", type=AMOUNT, default=4000, show_default=True, metavar="N",
    help="How many to learn.",
)  # fmt: skip
def learn(file: str, output: str | None, merges: int) -> None:
    """Learn subword-nmt codes from tokenised text, or from both sides of pairs.

    \b
    nmtkit bpe learn --merges 4000 train.tok > codes
    """
    from nmtkit.io.reader import Reader
    from nmtkit.io.writer import open_writer
    from nmtkit.text import bpe

    with open_writer(output) as writer:
        writer.lines(bpe.learn(Reader(file), merges))


@bpe.command(cls=Stage)
@in_and_out
@click.option(
    "-c", "--codes", type=INPUT, required=True, metavar="FILE", help="From `bpe learn`, or a model."
)
@threads_option
def apply(file: str, output: str | None, codes: str, threads: int) -> None:
    """Cut tokenised text or pairs into subwords.

    \b
    nmtkit bpe apply --codes codes train.tok > train.bpe
    """
    from nmtkit.io.filters import run_filter
    from nmtkit.io.reader import Reader
    from nmtkit.text.bpe import BpeSegmenter

    run_filter(Reader(file), output, BpeSegmenter(_codes_in(codes)), threads)


def _codes_in(path: str) -> str:
    from nmtkit.text.bpe import read_codes

    if Path(path).is_file():
        with Path(path).open("rb") as file:
            if file.read(9).endswith(b"\0{"):  # a stored file: its header's length, and JSON
                from nmtkit.models.file import read_model_codes

                return read_model_codes(path)
    return read_codes(path)


@bpe.command(cls=Stage)
@in_and_out
def undo(file: str, output: str | None) -> None:
    """Join subwords back into tokens.

    \b
    echo 'un@@ done' | nmtkit bpe undo
    """
    from nmtkit.io.filters import run_filter
    from nmtkit.io.reader import Reader
    from nmtkit.text import bpe

    run_filter(Reader(file), output, bpe.undo)

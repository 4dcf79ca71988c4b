from typing import Any

import click

from nmtkit.cli.model_options import force_option, load_decoder, model_options, search_options
from nmtkit.cli.options import in_and_out
from nmtkit.cli.stage import Stage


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

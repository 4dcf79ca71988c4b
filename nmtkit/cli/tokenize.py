from functools import partial

import click

from nmtkit.cli.options import in_and_out, language_options
from nmtkit.cli.stage import Stage


@click.command(cls=Stage)
@in_and_out
@language_options
def tokenize(
    file: str, output: str | None, langs: tuple[str, ...], moses: bool, threads: int
) -> None:
    """Cut raw text or pairs into tokens.

    \b
    nmtkit tokenize -l en,fr train.tsv > train.tok
    """
    from nmtkit.io.filters import run_filter
    from nmtkit.io.reader import Reader
    from nmtkit.text.moses import exact_tokenizer
    from nmtkit.text.records import by_column
    from nmtkit.text.tokenizer import Tokenizer, keeping_placeholders

    functions = [
        exact_tokenizer(lang) if moses else partial(keeping_placeholders, Tokenizer(lang))
        for lang in langs
    ]
    run_filter(Reader(file, compose=not moses), output, by_column(functions), threads)

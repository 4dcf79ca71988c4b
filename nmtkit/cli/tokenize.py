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
    from nmtkit.text.moses import make_exact_tokenizer
    from nmtkit.text.records import make_column_filter
    from nmtkit.text.tokenizer import Tokenizer, tokenize_keeping_placeholders

    functions = [
        make_exact_tokenizer(lang)
        if moses
        else partial(tokenize_keeping_placeholders, Tokenizer(lang))
        for lang in langs
    ]
    run_filter(Reader(file, compose=not moses), output, make_column_filter(functions), threads)

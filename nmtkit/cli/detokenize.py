import click

from nmtkit.cli.options import in_and_out, language_options
from nmtkit.cli.stage import Stage


@click.command(cls=Stage)
@in_and_out
@language_options
def detokenize(
    file: str, output: str | None, langs: tuple[str, ...], moses: bool, threads: int
) -> None:
    """Join tokens back into raw text or pairs.

    \b
    nmtkit bpe undo output.bpe | nmtkit detokenize -l fr
    """
    from nmtkit.io.filters import run_filter
    from nmtkit.io.reader import Reader
    from nmtkit.text.moses import make_exact_detokenizer
    from nmtkit.text.records import make_column_filter
    from nmtkit.text.tokenizer import Detokenizer

    functions = [make_exact_detokenizer(lang) if moses else Detokenizer(lang) for lang in langs]
    run_filter(Reader(file, compose=not moses), output, make_column_filter(functions), threads)

import click

from nmtkit.cli import options
from nmtkit.cli.stage import OUTPUT, Stage


@click.command(cls=Stage)
@options.in_and_out
@click.option(
    "-l",
    "--langs",
    required=True,
    callback=options.language_codes(2),
    metavar="LANG,LANG",
    help="The languages of the two sides.",
)
@options.markup_option
@click.option(
    "--conventions",
    type=OUTPUT,
    metavar="FILE",
    help="Gets the corpus's typography and what it copies, for `train --conventions`.",
)
def mask(
    file: str, output: str | None, langs: tuple[str, ...], markup: str, conventions: str | None
) -> None:
    """Cut raw pairs into sentences, with placeholders for code, as `translate` will.

    \b
    nmtkit mask -l en,fr --conventions conventions train.tsv > train.masked
    """
    from nmtkit.io.reader import Reader
    from nmtkit.io.writer import open_writer
    from nmtkit.report import log
    from nmtkit.training.data.masking import Masker, write_conventions

    masker = Masker(langs, markup)
    with open_writer(output) as writer:
        for lines in masker.lines(Reader(file)):
            writer.lines(lines)
        if conventions:
            write_conventions(conventions, masker.conventions.conventions())
    log.info("%s", masker.summary())

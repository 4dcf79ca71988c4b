import click

from nmtkit.cli.options import in_and_out, language_codes
from nmtkit.cli.stage import INPUT, Stage


@click.command(cls=Stage)
@in_and_out
@click.option(
    "--memory", type=INPUT, multiple=True, required=True, metavar="PATH",
    help="A corpus file or folder, or a folder from init. Repeat it; the later one wins.",
)  # fmt: skip
@click.option(
    "-l", "--langs", callback=language_codes(2, as_typed=True), metavar="LANG,LANG",
    help="Source and target, where the files have several.",
)  # fmt: skip
def match(
    file: str, output: str | None, memory: tuple[str, ...], langs: tuple[str, str] | None
) -> None:
    """Look up each line: its similarity from 0 to 100, the nearest source and its translation.

    \b
    echo 'Delete 3 files?' | nmtkit match --memory fr.po
    """
    from nmtkit.io.reader import Reader
    from nmtkit.io.writer import open_writer
    from nmtkit.memory.matching import LineMatcher

    matcher = LineMatcher(memory, langs or ())
    with open_writer(output) as writer:
        writer.lines(Reader(file, drained=writer.flush).parsed(matcher))

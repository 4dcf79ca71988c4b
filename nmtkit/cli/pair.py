import re
from pathlib import Path

import click

from nmtkit.cli.options import INPUT, Stage, encoding_option, output_option


def _two(context: click.Context, parameter: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != 2 or any(re.fullmatch("0*", part) for part in parts):
        raise click.BadParameter("give two, as in 1,2 or en,fr; columns count from 1")
    return parts


@click.command(cls=Stage)
@click.argument("files", type=INPUT, nargs=-1)
@output_option
@click.option("--columns", callback=_two, metavar="A,B", help="By number or by heading.")
@click.option(
    "--separator",
    type=click.Choice(["tab", "comma", "semicolon", "pipe", "bars"]),
    help="Between columns; bars is |||.  [default: detected]",
)
@click.option("--header/--no-header", default=None, help="A header row.  [default: detected]")
@click.option(
    "--format", "kind", type=click.Choice(["table", "tmx", "po"]), help="[default: by name]"
)
@click.option("-l", "--langs", callback=_two, metavar="LANG,LANG", help="From TMX, or by a header.")
@encoding_option
def pair(
    files: tuple[str, ...],
    output: str | None,
    columns: list[str] | None,
    separator: str | None,
    header: bool | None,
    kind: str | None,
    langs: list[str] | None,
    encoding: str | None,
) -> None:
    """Make pairs of two text files, or of one table, TMX or PO file.

    \b
    nmtkit pair train.en train.fr > train.tsv
    nmtkit pair --columns 2,1 sentences.csv > train.tsv
    """
    from nmtkit.corpus.pairing import Layout, pair_lines
    from nmtkit.corpus.tables import SEPARATORS
    from nmtkit.io.writer import open_writer

    if len(files) > 2:
        raise click.UsageError("give two text files, or one file that holds both languages")
    if len(files) == 2 and (columns or separator or kind or header is not None):
        raise click.UsageError("--columns, --separator, --header and --format are for one file")
    layout = Layout(kind, columns, SEPARATORS.get(separator or ""), header, langs)
    with open_writer(output) as writer:
        lines = pair_lines(files, encoding, layout)
        if files and all(Path(file).is_file() for file in files):
            writer.lines(lines)
        else:  # a slow writer gets each answer at once
            for line in lines:
                writer.text(line + "\n")

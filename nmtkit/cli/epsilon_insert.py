import click

from nmtkit.cli.options import START_PADS, in_and_out
from nmtkit.cli.stage import Stage


@click.command("epsilon-insert", cls=Stage)
@in_and_out
@click.option(
    "--start-pads",
    type=START_PADS,
    default=3,
    show_default=True,
    metavar="N",
    help="Source tokens read before the first is written.",
)
@click.option("--stats", is_flag=True, help="Write a table of the share of ε, not the pairs.")
def epsilon_insert(file: str, output: str | None, start_pads: int, stats: bool) -> None:
    """Pad aligned pairs with ε, so that no token precedes its source.

    \b
    nmtkit epsilon-insert train.aligned > train.eager
    """
    from nmtkit.align import links
    from nmtkit.align.links import parse_aligned
    from nmtkit.io.filters import run_filter
    from nmtkit.io.reader import Reader
    from nmtkit.io.writer import write_lines

    if stats:
        write_lines(output, links.tabulate_epsilons(Reader(file).parsed(parse_aligned), start_pads))
    else:
        run_filter(Reader(file), output, lambda line: links.build_eager_line(line, start_pads))

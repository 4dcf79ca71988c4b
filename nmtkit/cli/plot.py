from typing import TYPE_CHECKING

import click

from nmtkit.cli.options import COUNT, START_PADS, file_argument, stacked
from nmtkit.cli.stage import INPUT, OUTPUT, Stage

if TYPE_CHECKING:
    from nmtkit.metrics.plots import Series


def _picture(context: click.Context, parameter: click.Parameter, path: str | None) -> str | None:
    if path and not path.lower().endswith((".png", ".svg")):
        raise click.BadParameter("the name must end in .png or .svg")
    return path


_picture_options = stacked(
    click.option(
        "-o", "--output", type=OUTPUT, required=True, callback=_picture, metavar="FILE",
        help="A .png or .svg file.",
    ),
    click.option("--title", help="Above the picture."),
)  # fmt: skip
_series_options = stacked(
    click.argument("files", type=INPUT, nargs=-1),
    click.option("--names", metavar="A,B", help="For the legend.  [default: the files' names]"),
    _picture_options,
)


def _series(files: tuple[str, ...], names: str | None) -> "Series":
    from nmtkit.io.reader import Reader

    readers = [Reader(path) for path in files or ["-"]]
    labels = names.split(",") if names else [reader.name for reader in readers]
    if len(labels) != len(readers):
        raise click.UsageError("--names needs one name for each file")
    return list(zip(labels, readers, strict=True))


@click.group()
def plot() -> None:
    """Draw another stage's output as PNG or SVG."""


@plot.command(cls=Stage)
@_series_options
def curves(files: tuple[str, ...], names: str | None, output: str, title: str | None) -> None:
    """Draw learning curves from training logs.

    \b
    nmtkit plot curves train.log -o curves.png
    """
    from nmtkit.metrics import plots

    plots.save_plot(lambda axes: plots.draw_loss_curves(axes, _series(files, names)), output, title)


@plot.command(cls=Stage)
@_series_options
def lengths(files: tuple[str, ...], names: str | None, output: str, title: str | None) -> None:
    """Draw BLEU by source length, from `bleu --by-length`.

    \b
    nmtkit bleu test.fr --by-length test.en < output.fr | nmtkit plot lengths -o lengths.png
    """
    from nmtkit.metrics import plots

    plots.save_plot(
        lambda axes: plots.draw_bleu_by_length(axes, _series(files, names)), output, title
    )


@plot.command(cls=Stage)
@file_argument
@_picture_options
def latency(file: str, output: str, title: str | None) -> None:
    """Draw BLEU against lag, from a table of system, LAAL (or AL), bleu and setting.

    \b
    nmtkit plot latency latency.tsv -o latency.png
    """
    from nmtkit.io.reader import Reader
    from nmtkit.metrics import plots

    plots.save_plot(lambda axes: plots.draw_latency(axes, Reader(file)), output, title)


@plot.command(cls=Stage)
@file_argument
@click.option("--labels", type=INPUT, metavar="FILE", help="One line for each point.")
@_picture_options
def pca(file: str, labels: str | None, output: str, title: str | None) -> None:
    """Draw the map of sentences from `embed --pca 2`.

    \b
    nmtkit plot pca points.txt --labels lines.en -o map.png
    """
    from nmtkit.io.reader import Reader
    from nmtkit.metrics import plots

    names = Reader(labels) if labels else None
    plots.save_plot(lambda axes: plots.draw_pca(axes, Reader(file), names), output, title)


@plot.command(cls=Stage)
@file_argument
@click.option("--line", type=COUNT, default=1, show_default=True, metavar="N", help="Which pair.")
@click.option(
    "--start-pads", type=START_PADS, default=3, show_default=True, metavar="N",
    help="As for epsilon-insert.",
)  # fmt: skip
@_picture_options
def alignment(file: str, line: int, start_pads: int, output: str, title: str | None) -> None:
    """Draw one aligned pair with its links and its ε.

    \b
    nmtkit plot alignment train.aligned --line 7 -o pair.svg
    """
    from nmtkit.io.reader import Reader
    from nmtkit.metrics import plots

    plots.save_plot(
        lambda axes: plots.draw_alignment(axes, Reader(file), line, start_pads), output, title
    )

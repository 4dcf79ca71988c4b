"""The commands that measure translations and draw the results: `bleu`, `latency` and `plot`."""

import json
from functools import partial

import click

from nmtkit.cli.options import (
    combine_decorators,
    count_option,
    file_argument,
    input_file_option,
    json_option,
    output_file_option,
    output_option,
    start_pads_option,
)
from nmtkit.cli.stage import INPUT, Stage
from nmtkit.io.reader import Reader
from nmtkit.io.writer import write_lines


def _parse_buckets(text: str) -> list[int]:
    """Parse comma-separated sentence lengths into a sorted list."""
    try:
        return sorted({int(edge) for edge in text.split(",")})
    except ValueError:
        raise click.BadParameter("give numbers of words, as in 10,20,40") from None


@click.command(cls=Stage)
@click.argument("references", type=INPUT, nargs=-1, required=True)
@input_file_option(
    "-i", "--input", "file", default="-", help="The translations.  [default: standard input]"
)
@output_option
@click.option("--score-only", is_flag=True, help="Write only the number.")
@json_option
@click.option("--chrf", is_flag=True, help="Add a line for chrF; --json always has it.")
@click.option(
    "--tokenize",
    type=click.Choice(["13a", "intl", "char", "none", "zh", "ja-mecab", "ko-mecab"]),
    help="sacreBLEU's tokeniser.  [default: 13a, or char for a script without spaces]",
)
@click.option("--lowercase", is_flag=True, help="Ignore case in BLEU.")
@input_file_option("--by-length", metavar="SOURCE", help="Add BLEU by source length.")
@click.option(
    "--buckets",
    default="8,11,14,17,20,30,40,60,80",
    type=_parse_buckets,
    show_default=True,
    metavar="N,N",
    help="The upper bounds for --by-length, in words.",
)
@input_file_option("--compare", metavar="OTHER", help="Add a paired bootstrap test against OTHER.")
@click.option("--force", is_flag=True, help="Score text with leftover @@ or escapes.")
def bleu(
    references: tuple[str, ...],
    file: str,
    output: str | None,
    score_only: bool,
    as_json: bool,
    chrf: bool,
    tokenize: str | None,
    lowercase: bool,
    by_length: str | None,
    buckets: list[int],
    compare: str | None,
    force: bool,
) -> None:
    """Score raw translations against one or more reference files, with sacreBLEU.

    \b
    nmtkit translate -m en-fr.model test.en | nmtkit bleu test.fr
    """
    from nmtkit.metrics.bleu import BleuScorer, read_texts

    if score_only and (as_json or by_length or compare):
        raise click.UsageError("--score-only goes with none of --json, --by-length and --compare")
    read = partial(Reader, compose=False)
    source, other = (read(path) if path else None for path in (by_length, compare))
    texts = read_texts(read(file), list(map(read, references)), source, other, force)
    scorer = BleuScorer(texts, tokenize, lowercase)
    if as_json:
        write_lines(output, [scorer.format_json(buckets)])
    else:
        write_lines(output, scorer.format_text(buckets, chrf, score_only))


@click.command(cls=Stage)
@click.argument("delays", type=INPUT, default="-")
@click.argument("references", type=INPUT, required=False)
@output_option
@json_option
def latency(delays: str, references: str | None, output: str | None, as_json: bool) -> None:
    """Compute AL, LAAL, AP and DAL, in words, from the file of `translate --delays`.

    REFERENCES may be left out if that file holds them.

    \b
    nmtkit latency delays.log test.fr
    """
    from nmtkit.metrics.latency import measure_corpus_latency, read_instances

    reader = Reader(delays, longest=None)
    instances = read_instances(reader, Reader(references) if references else None)
    scores = {name: round(value, 3) for name, value in measure_corpus_latency(instances).items()}
    text = " ".join(f"{name} = {value:.3f}" for name, value in scores.items())
    write_lines(output, [json.dumps(scores) if as_json else text])


def _check_picture_name(context: click.Context, parameter: click.Parameter, path: str) -> str:
    if path and not path.lower().endswith((".png", ".svg")):
        raise click.BadParameter("the name must end in .png or .svg")
    return path


_picture_options = combine_decorators(
    output_file_option(
        "-o", "--output", required=True, callback=_check_picture_name, help="A .png or .svg file."
    ),
    click.option("--title", help="The picture's title."),
)
_series_options = combine_decorators(
    click.argument("files", type=INPUT, nargs=-1),
    click.option(
        "--names", metavar="A,B", help="The names in the legend.  [default: the files' names]"
    ),
    _picture_options,
)


def _open_series(files: tuple[str, ...], names: str | None) -> list[tuple[str, Reader]]:
    """Return a reader for each file to plot, with its name for the legend."""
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

    series = _open_series(files, names)
    plots.save_plot(lambda axes: plots.draw_loss_curves(axes, series), output, title)


@plot.command(cls=Stage)
@_series_options
def lengths(files: tuple[str, ...], names: str | None, output: str, title: str | None) -> None:
    """Draw BLEU by source length, from `bleu --by-length`.

    \b
    nmtkit bleu test.fr --by-length test.en < output.fr | nmtkit plot lengths -o lengths.png
    """
    from nmtkit.metrics import plots

    series = _open_series(files, names)
    plots.save_plot(lambda axes: plots.draw_bleu_by_length(axes, series), output, title)


@plot.command("latency", cls=Stage)
@file_argument
@_picture_options
def plot_latency(file: str, output: str, title: str | None) -> None:
    """Draw BLEU against lag, from a table with the columns system, LAAL or AL, bleu and setting.

    \b
    nmtkit plot latency latency.tsv -o latency.png
    """
    from nmtkit.metrics import plots

    plots.save_plot(lambda axes: plots.draw_latency(axes, Reader(file)), output, title)


@plot.command(cls=Stage)
@file_argument
@input_file_option("--labels", help="A label for each point, one to a line.")
@_picture_options
def pca(file: str, labels: str | None, output: str, title: str | None) -> None:
    """Draw the map of sentences from `embed --pca 2`.

    \b
    nmtkit plot pca points.txt --labels lines.en -o map.png
    """
    from nmtkit.metrics import plots

    names = Reader(labels) if labels else None
    plots.save_plot(lambda axes: plots.draw_pca(axes, Reader(file), names), output, title)


@plot.command(cls=Stage)
@file_argument
@count_option("--line", default=1, help="The pair to draw.")
@start_pads_option
@_picture_options
def alignment(file: str, line: int, start_pads: int, output: str, title: str | None) -> None:
    """Draw one aligned pair with its links and its ε.

    \b
    nmtkit plot alignment train.aligned --line 7 -o pair.svg
    """
    from nmtkit.metrics import plots

    pairs = Reader(file)
    plots.save_plot(lambda axes: plots.draw_alignment(axes, pairs, line, start_pads), output, title)

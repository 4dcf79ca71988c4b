from functools import partial

import click

from nmtkit.cli.options import json_option, output_option
from nmtkit.cli.stage import INPUT, Stage


def _edges(context: click.Context, parameter: click.Parameter, text: str) -> list[int]:
    try:
        return sorted({int(edge) for edge in text.split(",")})
    except ValueError:
        raise click.BadParameter("give numbers of words, as in 10,20,40") from None


@click.command(cls=Stage)
@click.argument("references", type=INPUT, nargs=-1, required=True)
@click.option(
    "-i", "--input", "file", type=INPUT, default="-", metavar="FILE",
    help="The translations.  [default: standard input]",
)  # fmt: skip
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
@click.option("--by-length", type=INPUT, metavar="SOURCE", help="Add BLEU by source length.")
@click.option(
    "--buckets", default="8,11,14,17,20,30,40,60,80", callback=_edges, show_default=True,
    metavar="N,N", help="The upper bounds for --by-length, in words.",
)  # fmt: skip
@click.option("--compare", type=INPUT, metavar="OTHER", help="Add a paired bootstrap test.")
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
    """Score raw translations against one or more references, with sacreBLEU.

    \b
    nmtkit translate -m en-fr.model test.en | nmtkit bleu test.fr
    """
    from nmtkit.io.reader import Reader
    from nmtkit.io.writer import write_lines
    from nmtkit.metrics.bleu import BleuScorer, read_texts

    if score_only and (as_json or by_length or compare):
        raise click.UsageError("--score-only goes with none of --json, --by-length and --compare")
    read = partial(Reader, compose=False)
    source, other = (read(path) if path else None for path in (by_length, compare))
    texts = read_texts(read(file), list(map(read, references)), source, other, force)
    scorer = BleuScorer(texts, tokenize, lowercase)
    lines = [scorer.as_json(buckets)] if as_json else scorer.as_text(buckets, chrf, score_only)
    write_lines(output, lines)

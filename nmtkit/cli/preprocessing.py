"""The commands that tokenise, segment and align text, and that undo tokens and subwords."""

from functools import partial
from pathlib import Path

import click

from nmtkit.cli.options import (
    amount_option,
    combine_decorators,
    in_and_out,
    input_file_option,
    langs_option,
    make_language_parser,
    output_file_option,
    start_pads_option,
    threads_option,
)
from nmtkit.cli.stage import Stage
from nmtkit.io.filters import run_filter
from nmtkit.io.reader import Reader
from nmtkit.io.writer import open_writer, write_lines
from nmtkit.text.records import make_column_filter

_tokenizer_options = combine_decorators(
    in_and_out,
    langs_option(
        required=True,
        callback=make_language_parser(1, 2),
        metavar="LANG[,LANG]",
        help="One language for text, two for pairs.",
    ),
    click.option("--moses", is_flag=True, help="Give exactly what sacremoses gives."),
    threads_option,
)


@click.command(cls=Stage)
@_tokenizer_options
def tokenize(
    file: str, output: str | None, langs: tuple[str, ...], moses: bool, threads: int
) -> None:
    """Split raw text or pairs into Moses tokens.

    \b
    nmtkit tokenize -l en,fr train.tsv > train.tok
    """
    from nmtkit.text.moses import make_exact_tokenizer
    from nmtkit.text.tokenizer import Tokenizer, tokenize_keeping_placeholders

    functions = [
        make_exact_tokenizer(lang)
        if moses
        else partial(tokenize_keeping_placeholders, Tokenizer(lang))
        for lang in langs
    ]
    run_filter(Reader(file, compose=not moses), output, make_column_filter(functions), threads)


@click.command(cls=Stage)
@_tokenizer_options
def detokenize(
    file: str, output: str | None, langs: tuple[str, ...], moses: bool, threads: int
) -> None:
    """Join tokens back into raw text or pairs.

    \b
    nmtkit bpe undo output.bpe | nmtkit detokenize -l fr
    """
    from nmtkit.text.moses import make_exact_detokenizer
    from nmtkit.text.tokenizer import Detokenizer

    functions = [make_exact_detokenizer(lang) if moses else Detokenizer(lang) for lang in langs]
    run_filter(Reader(file, compose=not moses), output, make_column_filter(functions), threads)


@click.group()
def bpe() -> None:
    """Learn, apply and undo subword segmentation."""


@bpe.command(cls=Stage)
@in_and_out
@amount_option("--merges", default=4000, help="The number of merges to learn.")
def learn(file: str, output: str | None, merges: int) -> None:
    """Learn subword-nmt BPE codes from tokenised text or pairs.

    \b
    nmtkit bpe learn --merges 4000 train.tok > codes
    """
    from nmtkit.text import bpe

    with open_writer(output) as writer:
        writer.write_lines(bpe.learn(Reader(file), merges))


@bpe.command(cls=Stage)
@in_and_out
@input_file_option("-c", "--codes", required=True, help="A codes file, or a model.")
@threads_option
def apply(file: str, output: str | None, codes: str, threads: int) -> None:
    """Split tokenised text or pairs into BPE subwords.

    \b
    nmtkit bpe apply --codes codes train.tok > train.bpe
    """
    from nmtkit.text.bpe import BpeSegmenter

    run_filter(Reader(file), output, BpeSegmenter(_read_any_codes(codes)), threads)


def _read_any_codes(path: str) -> str:
    """Return the BPE codes in a codes file or in a model file."""
    from nmtkit.text.bpe import read_codes

    if Path(path).is_file():
        with Path(path).open("rb") as file:
            if file.read(9).endswith(b"\0{"):  # a model's header length, and then its JSON
                from nmtkit.models.file import read_model_codes

                return read_model_codes(path)
    return read_codes(path)


@bpe.command(cls=Stage)
@in_and_out
def undo(file: str, output: str | None) -> None:
    """Join BPE subwords back into tokens.

    \b
    echo 'un@@ done' | nmtkit bpe undo
    """
    from nmtkit.text import bpe

    run_filter(Reader(file), output, bpe.undo)


@click.command(cls=Stage)
@in_and_out
@click.option(
    "--backend",
    type=click.Choice(["auto", "fast_align", "builtin"]),
    default="auto",
    help="auto follows --model, or takes fast_align if FAST_ALIGN or PATH has it.",
)
@click.option("--links-only", is_flag=True, help="Write the links without the pairs.")
@output_file_option("--save-model", help="Save the learned table.")
@input_file_option("--model", help="Use a saved table, and learn nothing.")
@threads_option
def align(
    file: str,
    output: str | None,
    backend: str,
    links_only: bool,
    save_model: str | None,
    model: str | None,
    threads: int,
) -> None:
    """Word-align tokenised pairs, and write each pair with its links.

    It also reads fast_align's `a ||| b`. Only fast_align uses --threads, and its links then vary
    from run to run.

    \b
    nmtkit align --save-model links train.bpe > train.aligned
    """
    from nmtkit.align.aligner import align_with_table, learn_and_align

    if model and save_model:
        raise click.UsageError("--model learns nothing, so there is nothing for --save-model")
    with open_writer(output) as writer:
        if model:
            align_with_table(Reader(file), writer, backend, threads, links_only, model)
        else:
            learn_and_align(Reader(file), writer, backend, threads, links_only, save_model)


@click.command("epsilon-insert", cls=Stage)
@in_and_out
@start_pads_option
@click.option("--stats", is_flag=True, help="Write statistics on ε instead of the pairs.")
def epsilon_insert(file: str, output: str | None, start_pads: int, stats: bool) -> None:
    """Pad aligned pairs with ε into eager pairs, in which no token precedes its source.

    \b
    nmtkit epsilon-insert train.aligned > train.eager
    """
    from nmtkit.align import links

    if stats:
        pairs = Reader(file).parse_lines(links.parse_aligned)
        write_lines(output, links.tabulate_epsilons(pairs, start_pads))
    else:
        run_filter(Reader(file), output, lambda line: links.build_eager_line(line, start_pads))

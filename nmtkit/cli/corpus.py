"""The commands that make raw pairs and sort them out: `pair`, `clean`, `split` and `mask`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nmtkit.cli.options import (
    AMOUNT,
    COUNT,
    Number,
    encoding_option,
    file_argument,
    in_and_out,
    language_codes,
    markup_option,
    output_option,
)
from nmtkit.cli.stage import INPUT, OUTPUT, Stage, is_written_over
from nmtkit.formats.registry import FORMATS

if TYPE_CHECKING:
    from nmtkit.corpus.pairing import CorpusOptions

_CORPUS_FORMATS = [
    kind for kind, entry in FORMATS.items() if entry.bilingual or entry.has_counterpart
]


def _two(context: click.Context, parameter: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != 2 or any(re.fullmatch("0*", part) for part in parts):
        raise click.BadParameter("give two, as in 1,2 or en,fr; columns count from 1")
    return parts


class _Pair(Stage):
    def inputs(self, params: dict[str, Any]) -> list[str]:
        return super().inputs(params) or ["-"]


def _check_folders(files: tuple[str, ...], output: str | None) -> None:
    """An output inside an input folder would be read as part of the corpus."""
    from nmtkit.corpus.files import list_corpus_files
    from nmtkit.io.writer import compute_umask, tighten_umask

    inside = list_corpus_files([file for file in files if Path(file).is_dir()])
    tighten_umask(compute_umask(inside))
    for path in inside:
        if is_written_over(path, output):
            raise click.UsageError(f"{path} is also an input; write outside its folder")


def build_corpus_options(given: dict[str, Any]) -> "CorpusOptions":
    """How to read a corpus, by this command's parameters."""
    from nmtkit.corpus.pairing import CorpusOptions
    from nmtkit.corpus.rows import SEPARATORS
    from nmtkit.corpus.tables import TableLayout

    quoted = None if given["quoting"] is None else given["quoting"] == "csv"
    layout = TableLayout(
        given["columns"], SEPARATORS.get(given["separator"]), given["header"], quoted
    )
    languages = given["langs"] or ()
    return CorpusOptions(
        languages, given["kind"], given["encoding"], layout, given["check_direction"]
    )


@click.command(cls=_Pair)
@click.argument("files", type=INPUT, nargs=-1)
@output_option
@click.option(
    "-l", "--langs", callback=_two, metavar="LANG,LANG",
    help="Source and target. They pick and order the columns and languages that files name.",
)  # fmt: skip
@click.option(
    "--check-direction/--no-check-direction", default=True,
    help="Refuse text that runs against --langs.  [default: check]",
)  # fmt: skip
@click.option("--columns", callback=_two, metavar="A,B", help="By number or by heading.")
@click.option(
    "--separator",
    type=click.Choice(["tab", "comma", "semicolon", "pipe", "bars"]),
    help="Between columns; bars is |||.  [default: detected]",
)
@click.option("--header/--no-header", default=None, help="A header row.  [default: detected]")
@click.option(
    "--quoting",
    type=click.Choice(["csv", "none"]),
    help="Whether quotes enclose cells, as in spreadsheets, or are text.  [default: detected]",
)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["text", "table", *_CORPUS_FORMATS]),
    help="text is for two sides.  [default: by name]",
)
@encoding_option
def pair(files: tuple[str, ...], output: str | None, **reading: Any) -> None:
    """Make pairs of two text files, or of tables, TMX, XLIFF, PO and MO files, or locales by key.

    \b
    nmtkit pair train.en train.fr > train.tsv
    nmtkit pair --columns 2,1 sentences.csv > train.tsv
    nmtkit pair --langs en,fr /usr/share/locale/fr > train.tsv
    nmtkit pair en.json fr.json > train.tsv
    """
    from nmtkit.corpus.pairing import is_read_as_two_sides, read_pair_lines
    from nmtkit.corpus.tables import TableLayout
    from nmtkit.io.writer import open_writer

    options = build_corpus_options(reading)
    if options.format == "text" and len(files) != 2:
        raise click.UsageError("--format text is for two files, one for each language")
    if options.layout != TableLayout() and is_read_as_two_sides(files, options):
        raise click.UsageError(
            "--columns, --separator, --header and --quoting are for tables; "
            "if these two files are tables, add --format table"
        )
    _check_folders(files, output)
    with open_writer(output) as writer:
        writer.lines(read_pair_lines(files, options, drained=writer.flush))


@click.command(cls=Stage)
@in_and_out
@click.option(
    "--max-length", type=COUNT, default=250, show_default=True, metavar="N", help="Words a side."
)
@click.option(
    "--max-ratio",
    type=Number(click.FloatRange(min=1)),
    default=9.0,
    show_default=True,
    metavar="R",
    help="Of the longer side to the shorter.",
)
@click.option(
    "--exclude",
    type=INPUT,
    multiple=True,
    metavar="PAIRS",
    help="Drop this file's sources, whatever their case and punctuation. May be repeated.",
)
@click.option("--unique", is_flag=True, help="Drop repeats of a pair.")
def clean(
    file: str,
    output: str | None,
    max_length: int,
    max_ratio: float,
    exclude: tuple[str, ...],
    unique: bool,
) -> None:
    """Drop blank, overlong, lopsided and excluded pairs, and say how many.

    \b
    nmtkit clean --exclude test.tsv all.tsv > train.tsv
    """
    from nmtkit.corpus.preparation import Cleaner, read_source_hashes
    from nmtkit.io.filters import run_filter
    from nmtkit.io.reader import Reader
    from nmtkit.report import log

    cleaner = Cleaner(max_length, max_ratio, read_source_hashes(map(Reader, exclude)), unique)
    run_filter(Reader(file), output, cleaner)
    log.info("%s", cleaner.summary())


@click.command(cls=Stage)
@file_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    metavar="DIR",
    help="Gets train.tsv, valid.tsv and test.tsv.",
)
@click.option("--valid", type=AMOUNT, default=1000, show_default=True, metavar="N", help="Pairs.")
@click.option("--test", type=AMOUNT, default=1000, show_default=True, metavar="N", help="Pairs.")
@click.option("--seed", type=int, default=1, show_default=True, metavar="N", help="Decides which.")
def split(file: str, output: Path, valid: int, test: int, seed: int) -> None:
    """Divide pairs into three sets that share no source sentence.

    \b
    nmtkit split --valid 500 --test 500 -o sets all.tsv
    """
    from nmtkit.corpus import preparation
    from nmtkit.io.reader import Reader
    from nmtkit.report import log

    if Path(file).resolve() in [(output / f"{part}.tsv").resolve() for part in preparation.PARTS]:
        raise click.UsageError(f"{file} would be overwritten; choose another folder")
    counts = preparation.split_corpus(Reader(file), output, valid, test, seed)
    parts = ", ".join(f"{counts.pop(part, 0):,} {part}" for part in preparation.PARTS)
    log.info("%s%s", parts, "".join(f"; left out {n:,} {why}" for why, n in counts.items()))


@click.command(cls=Stage)
@in_and_out
@click.option(
    "-l",
    "--langs",
    required=True,
    callback=language_codes(2),
    metavar="LANG,LANG",
    help="The languages of the two sides.",
)
@markup_option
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

"""The commands that make and filter raw pairs: `pair`, `clean`, `split` and `mask`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nmtkit.cli.options import (
    NumberInRange,
    amount_option,
    count_option,
    encoding_option,
    file_argument,
    in_and_out,
    input_file_option,
    langs_option,
    markup_option,
    output_file_option,
    output_option,
)
from nmtkit.cli.stage import INPUT, Stage, is_written_over
from nmtkit.formats.registry import FORMATS, identify_format
from nmtkit.io.filters import run_filter
from nmtkit.io.reader import Reader
from nmtkit.io.writer import compute_umask, open_writer, tighten_umask
from nmtkit.report import log

if TYPE_CHECKING:
    from nmtkit.corpus.pairing import CorpusOptions

_CORPUS_FORMATS = [kind for kind, entry in FORMATS.items() if entry.bilingual or entry.is_pairable]


def _parse_two(text: str) -> list[str]:
    """Parse an option's value as two comma-separated columns or languages."""
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != 2 or any(re.fullmatch("0*", part) for part in parts):
        raise click.BadParameter("give two, as in 1,2 or en,fr; columns count from 1")
    return parts


class _PairStage(Stage):
    """The `pair` command, which reads standard input if no file is named."""

    def list_inputs(self, params: dict[str, Any]) -> list[str]:
        return super().list_inputs(params) or ["-"]


def _check_folders(files: tuple[str, ...], output: str | None) -> None:
    """Refuse an output that is a file of an input folder, and keep it as private as those files."""
    from nmtkit.corpus.files import list_corpus_files

    inside = list_corpus_files([file for file in files if Path(file).is_dir()])
    tighten_umask(compute_umask(inside))
    for path in inside:
        if is_written_over(path, output):
            raise click.UsageError(f"{path} is also an input; write outside its folder")


def build_corpus_options(given: dict[str, Any]) -> "CorpusOptions":
    """Build the options for reading a corpus from the parsed parameters of `pair`."""
    from nmtkit.corpus.pairing import CorpusOptions
    from nmtkit.corpus.rows import SEPARATORS
    from nmtkit.corpus.tables import TableLayout

    quoted = None if given["quoting"] is None else given["quoting"] == "csv"
    separator = SEPARATORS.get(given["separator"])
    layout = TableLayout(given["columns"], separator, given["header"], quoted)
    languages, kind = given["langs"] or (), given["kind"]
    return CorpusOptions(languages, kind, given["encoding"], layout, given["check_direction"])


@click.command(cls=_PairStage)
@click.argument("files", type=INPUT, nargs=-1)
@output_option
@click.option(
    "-l",
    "--langs",
    type=_parse_two,
    metavar="LANG,LANG",
    help="The source and target language, where files have several.",
)
@click.option(
    "--check-direction/--no-check-direction",
    default=True,
    help="Refuse text whose sides contradict --langs.  [default: check]",
)
@click.option(
    "--columns",
    type=_parse_two,
    metavar="A,B",
    help="The source and target column, by number or heading.",
)
@click.option(
    "--separator",
    type=click.Choice(["tab", "comma", "semicolon", "pipe", "bars"]),
    help="The column separator; bars is |||.  [default: detected]",
)
@click.option(
    "--header/--no-header",
    default=None,
    help="Whether a table has a header row.  [default: detected]",
)
@click.option(
    "--quoting",
    type=click.Choice(["csv", "none"]),
    help="Whether quotes enclose cells, as in spreadsheets, or are text.  [default: detected]",
)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["text", "table", *_CORPUS_FORMATS]),
    help="text means two parallel files.  [default: by file name]",
)
@encoding_option
@click.option(
    "--plurals", is_flag=True, help="Write only plural forms, with sample numbers for their counts."
)
def pair(files: tuple[str, ...], output: str | None, **params: Any) -> None:
    """Read a corpus, and write its pairs as source, tab and target.

    FILES are two parallel text files, two locale files that are matched by key, or any number of
    tables, TMX, XLIFF, PO and MO files and folders of them.

    \b
    nmtkit pair train.en train.fr > train.tsv
    nmtkit pair --langs en,fr /usr/share/locale/fr > train.tsv
    """
    from nmtkit.corpus.pairing import (
        is_read_as_two_sides,
        list_sample_pairs,
        read_pair_lines,
        read_unit_pairs,
    )
    from nmtkit.corpus.tables import TableLayout

    options = build_corpus_options(params)
    if options.format == "text" and len(files) != 2:
        raise click.UsageError("--format text is for two files, one for each language")
    if options.layout != TableLayout() and is_read_as_two_sides(files, options):
        raise click.UsageError(
            "--columns, --separator, --header and --quoting are for tables; "
            "if these two files are tables, add --format table"
        )
    if output and identify_format(output) in FORMATS:
        raise click.UsageError(
            f"{output} would hold a table; end its name with .tsv. `nmtkit export` writes TMX"
        )
    _check_folders(files, output)
    with open_writer(output) as writer:
        if params["plurals"]:
            samples = list_sample_pairs(read_unit_pairs(files, options))
            writer.write_lines(pair.to_line() for pair in samples)
        else:
            writer.write_lines(read_pair_lines(files, options, drained=writer.flush))


@click.command(cls=Stage)
@in_and_out
@count_option("--max-length", default=250, help="The most words on one side.")
@click.option(
    "--max-ratio",
    type=NumberInRange(click.FloatRange(min=1)),
    default=9.0,
    show_default=True,
    metavar="R",
    help="The highest length ratio of the two sides.",
)
@input_file_option(
    "--exclude",
    multiple=True,
    metavar="PAIRS",
    help="Drop this file's sources, ignoring case and punctuation. Repeatable.",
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
    """Copy pairs, but drop those that are blank, too long, lopsided or excluded.

    \b
    nmtkit clean --exclude test.tsv all.tsv > train.tsv
    """
    from nmtkit.corpus.preparation import Cleaner, read_source_hashes

    cleaner = Cleaner(max_length, max_ratio, read_source_hashes(map(Reader, exclude)), unique)
    run_filter(Reader(file), output, cleaner)
    log.info("%s", cleaner.summarise())


@click.command(cls=Stage)
@file_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    metavar="DIR",
    help="The folder for train.tsv, valid.tsv and test.tsv.",
)
@amount_option("--valid", default=1000, help="Validation pairs.")
@amount_option("--test", default=1000, help="Test pairs.")
@click.option(
    "--seed", type=int, default=1, show_default=True, metavar="N", help="The random seed."
)
def split(file: str, output: Path, valid: int, test: int, seed: int) -> None:
    """Divide pairs into training, validation and test files that share no source sentence.

    \b
    nmtkit split --valid 500 --test 500 -o sets all.tsv
    """
    from nmtkit.corpus import preparation

    if Path(file).resolve() in [(output / f"{part}.tsv").resolve() for part in preparation.PARTS]:
        raise click.UsageError(f"{file} would be overwritten; choose another folder")
    counts = preparation.split_corpus(Reader(file), output, valid, test, seed)
    parts = ", ".join(f"{counts.pop(part, 0):,} {part}" for part in preparation.PARTS)
    log.info("%s%s", parts, "".join(f"; left out {n:,} {why}" for why, n in counts.items()))


@click.command(cls=Stage)
@in_and_out
@langs_option(required=True, help="The source and target language.")
@markup_option
@output_file_option(
    "--conventions",
    help="Save the corpus's typography and copying habits for `train --conventions`.",
)
def mask(
    file: str, output: str | None, langs: tuple[str, ...], markup: str, conventions: str | None
) -> None:
    """Split raw pairs into sentence pairs, with placeholders for code and numbers.

    \b
    nmtkit mask -l en,fr --conventions conventions train.tsv > train.masked
    """
    from nmtkit.training.data.masking import Masker

    masker = Masker(langs, markup)
    with open_writer(output) as writer:
        for lines in masker.mask_blocks(Reader(file)):
            writer.write_lines(lines)
        if conventions:
            masker.write_conventions(conventions)
    log.info("%s", masker.summarise())

"""The commands that take raw text and documents: `translate`, `estimate` and `match`."""

import logging
import os
import re
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nmtkit.cli.backends import backend_options, open_backend
from nmtkit.cli.options import (
    NumberInRange,
    amount_option,
    combine_decorators,
    count_option,
    in_and_out,
    input_file_option,
    langs_option,
    make_language_parser,
    markup_option,
    min_quality_option,
    output_file_option,
    search_options,
)
from nmtkit.cli.stage import Stage
from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.registry import FORMATS, identify_format
from nmtkit.io.reader import Reader, Source
from nmtkit.io.writer import open_writer
from nmtkit.quality.issues import MIN_QUALITY
from nmtkit.report import log
from nmtkit.translate.sniff import SniffingReader, check_ending

if TYPE_CHECKING:
    from nmtkit.formats.document import ReadOptions
    from nmtkit.segment.glossary import Glossary
    from nmtkit.translate.translator import TranslateOptions, Translator

_FORMATS = ["text", *(kind for kind, entry in FORMATS.items() if entry.writable)]
_POSITIVE = NumberInRange(click.FloatRange(min=0, min_open=True, max=1e6))
_RECORD = re.compile(r"\..+\.nmtkit(?:\.pending|\.lock)?")  # also one that is being replaced
_wording_options = combine_decorators(
    input_file_option("--glossary", help="A table of terms and their translations."),
    input_file_option(
        "--memory",
        multiple=True,
        metavar="PATH",
        help="A translation memory, for exact and fuzzy matches. Repeat it; the later one wins.",
    ),
    click.option("--no-memory", is_flag=True, help="Use no translation memory at all."),
)


class _TranslateStage(Stage):
    """The `translate` command, which may fill a bilingual file in place."""

    def find_replaceable_input(self, params: dict[str, Any], output: str) -> str | None:
        """Return the input if it is a document that -o may fill in place, such as a PO file."""
        kind = params["kind"] or identify_format(params["file"])
        fills = kind != "text" and not FORMATS[kind].is_pairable
        return params["file"] if fills and output == params["output"] else None


def _check_options(given: dict[str, Any], kind: str) -> None:
    """Refuse the options of `translate` that do not go together, or do not suit the input."""
    for name in ("latency", "wait_k", "flush_after", "max_lag"):
        if given[name] is not None and not given["stream"]:
            raise click.UsageError(f"--{name.replace('_', '-')} needs --stream")
    if given["stream"] and (given["nbest"] or given["no_split"]):
        raise click.UsageError("--stream goes with neither --nbest nor --no-split")
    if given["nbest"] and (given["delays"] or given["review"]):
        raise click.UsageError("--nbest goes with neither --delays nor --review")
    if given["memory"] and (given["no_memory"] or given["nbest"]):
        raise click.UsageError("--memory goes with neither --no-memory nor --nbest")
    if given["latency"] and given["wait_k"]:
        raise click.UsageError("give --latency or --wait-k, not both")
    if given["reference"] and not given["delays"]:
        raise click.UsageError("--reference needs --delays")
    if kind != "text" and (given["stream"] or given["nbest"] or given["delays"]):
        raise click.UsageError(
            "--stream, --nbest and --delays are for text; to read this as text, add --format text"
        )
    if given["min_quality"] and kind == "text":
        raise click.UsageError(
            "--min-quality is for documents, since no line of text is withheld; "
            "to filter pairs, use `nmtkit estimate --min-quality`"
        )
    if given["dry_run"] and (kind == "text" or given["output"] in (None, "-")):
        raise click.UsageError("--dry-run is for a document or a folder, and needs -o")
    for output in filter(None, (given["output"], given["review"], given["delays"])):
        if _RECORD.fullmatch(Path(os.path.realpath(output)).name):
            raise click.UsageError(f"{output} is named like a record of drafts; choose another")
    if kind == "folder" and given["output"] in (None, "-"):
        raise click.UsageError(f"{given['file']} is a folder; name another one, or itself, with -o")
    if kind == "folder" and given["kind"] == "text":
        raise click.UsageError("a folder is translated by its formats; name a text file by itself")


def _is_folder(file: str) -> bool:
    return file != "-" and Path(file).is_dir()


def _check_file_names(file: str, output: str | None, kind: str) -> None:
    """Refuse a sentence given as the file name, and an output that is named for another format."""
    if " " in file and "/" not in file and not (os.path.lexists(file) or Path(file).suffix[1:]):
        raise NmtkitError(
            f"cannot read {quote(file)}: there is no such file; to translate these words, "
            "give them on standard input, as with `echo … | nmtkit translate`"
        )
    if kind != "text" and output and identify_format(output) not in (kind, "text"):
        raise NmtkitError(
            f"{output} is named as {identify_format(output)}, but would hold {kind}, since "
            "no format is converted; give it the ending of its source"
        )


def _warn_of_unused_glossary(path: str, glossary: "Glossary | None") -> None:
    """Warn after a successful run if none of the glossary's terms occurred in the input."""
    if glossary and not glossary.used and sys.exception() is None:
        log.warning("no term of %s was found; its first column is the source language's", path)


def _translate_documents(
    file: str,
    output: str | None,
    kind: str | None,
    review: str | None,
    translator: "Translator",
    options: "TranslateOptions",
    read_options: "ReadOptions",
    again: bool,
    dry_run: bool,
) -> None:
    """Translate one document or a folder of them, and raise an error at the end if any failed."""
    from nmtkit.quality.review import open_review
    from nmtkit.update.file import Updater, translate_file
    from nmtkit.update.guards import check_not_linked, restrict_review
    from nmtkit.update.tree import open_tree

    failed, tree = 0, None
    with ExitStack() as stack:
        if output and _is_folder(file):
            opened = open_tree(Path(file), Path(output), read_options, review, dry_run)
            tree = stack.enter_context(opened)
        elif output and "-" not in (file, output):
            check_not_linked(Path(file), Path(output))
        review = None if dry_run else review
        quoted = tree.list_quoted() if tree else [Path(p) for p in (file, output) if p and p != "-"]
        memory = options.memory
        with restrict_review(
            review, quoted, memory.compute_umask(review) if memory and review else 0
        ):
            reviewer = stack.enter_context(open_review(review, options.has_memory))
        translate = partial(translator.translate_units, options=options)
        corrections = partial(translator.list_corrections, options=options)
        umask = memory.compute_umask(output or "-") if memory else 0
        updater = Updater(translate, reviewer, read_options, again, dry_run, corrections, umask)
        updater.defer_outage = translator.backend.defer_outage
        if tree:
            failed = tree.translate(updater, kind)
        else:
            translate_file(kind or identify_format(file), file, output, updater)
    if failed:  # only now, so that the review of the other files is written
        raise NmtkitError(f"{failed:,} file(s) failed, as named above; fix them, and run again")


@click.command(cls=_TranslateStage)
@in_and_out
@backend_options
@click.option(
    "--format", "kind", type=click.Choice(_FORMATS), help="[default: by FILE's ending, or text]"
)
@markup_option
@_wording_options
@output_file_option("--review", help="List the doubtful translations, with their quality.")
@min_quality_option(help=f"Write no worse draft to a document.  [default: {MIN_QUALITY}]")
@click.option("--again", is_flag=True, help="Also redo the untouched drafts of earlier runs.")
@click.option("--dry-run", is_flag=True, help="Print what would change, and write nothing.")
@click.option("--stream", is_flag=True, help="Write each word as soon as it is settled.")
@click.option("--latency", type=_POSITIVE, metavar="WORDS", help="The mean lag for --stream.")
@count_option("--wait-k", metavar="K", help="Make --stream stay K words behind.")
@click.option(
    "--flush-after", type=_POSITIVE, metavar="SECONDS", help="End a --stream sentence at a pause."
)
@amount_option(
    "--max-lag", help="Let an eager model's beam hold back N tokens in --stream.  [default: 1]"
)
@output_file_option("--delays", help="Record when each word was written.")
@input_file_option("--reference", help="Add references to --delays.")
@click.option("--no-split", is_flag=True, help="Take each line as one sentence.")
@click.option("--no-protect", is_flag=True, help="Use no placeholders for numbers, code or names.")
@search_options
def translate(
    file: str,
    output: str | None,
    nbest: int | None,
    kind: str | None,
    glossary: str | None,
    memory: tuple[str, ...],
    no_memory: bool,
    review: str | None,
    min_quality: int | None,
    again: bool,
    dry_run: bool,
    stream: bool,
    latency: float | None,
    wait_k: int | None,
    flush_after: float | None,
    max_lag: int | None,
    delays: str | None,
    reference: str | None,
    no_split: bool,
    no_protect: bool,
    markup: str,
    **model: Any,
) -> None:
    """Translate raw text, a document or a folder of documents, and write it in the same format.

    \b
    echo 'A white dog runs.' | nmtkit translate -m en-fr.model
    nmtkit translate -m en-fr.model fr.po -o fr.po --memory old.tmx --review issues.jsonl
    nmtkit translate -m en-fr locales/en -o locales/fr
    nmtkit translate --engine 'apertium -u eng-cat' -l en,ca ca.po -o ca.po
    """
    named, guessed = kind, kind is None
    kind = "folder" if _is_folder(file) else named or identify_format(file)
    context = click.get_current_context()
    _check_options(context.params, kind)
    if kind != "folder":
        _check_file_names(file, output, kind)
    if guessed and kind == "text":
        check_ending(file)

    from nmtkit.backends.base import DecodeOptions, LagOptions
    from nmtkit.cli import terminal
    from nmtkit.formats.document import ReadOptions
    from nmtkit.quality.review import open_review
    from nmtkit.translate import stages
    from nmtkit.translate.live import open_session
    from nmtkit.translate.translator import Translator

    backend = open_backend(**model)
    translator = Translator(backend, glossary=glossary, memory=False if no_memory else memory)
    search = DecodeOptions(protect=not no_protect, split=not no_split)
    options = translator.options._replace(decoding=search, markup=markup)
    if min_quality is not None:
        options = options._replace(min_quality=min_quality)
    if glossary:
        context.call_on_close(partial(_warn_of_unused_glossary, glossary, options.glossary))
    if kind != "text":
        options = options._replace(memory=options.memory and options.memory.with_pinned_corpora())
        read_options = ReadOptions(model["langs"] or backend.languages, markup, certain=not guessed)
        _translate_documents(
            file, output, named, review, translator, options, read_options, again, dry_run
        )
        return
    options = options._replace(assesses=bool(review) or log.isEnabledFor(logging.WARNING))
    with (
        open_review(review, options.has_memory and not (stream or nbest)) as reviewer,
        stages.open_delays(delays, reference) as record,
        open_writer(output) as writer,
    ):
        if stream:
            lag = LagOptions(latency, wait_k, max_lag)
            # A file's words have all arrived at once, and a measurement must repeat.
            is_live = not (delays or Path("/dev/stdin" if file == "-" else file).is_file())
            session = open_session(translator, options, lag, reviewer, record, catches_up=is_live)
            typed = file == "-" and sys.stdin.isatty() and sys.stderr.isatty()
            typing = terminal.translate_typing if typed else None
            stages.translate_live(Source(file), writer, session, flush_after, typing)
        elif nbest:
            reader = SniffingReader(file, guessed)
            stages.translate_nbest(reader, writer, translator, options, nbest)
        else:
            reader = SniffingReader(file, guessed)
            stages.translate_text(reader, writer, translator, options, reviewer, record)


@click.command(cls=Stage)
@in_and_out
@backend_options
@markup_option
@_wording_options
@min_quality_option(
    help="Write the pairs themselves: those without an error, of this quality or more."
)
def estimate(
    file: str,
    output: str | None,
    markup: str,
    glossary: str | None,
    memory: tuple[str, ...],
    no_memory: bool,
    min_quality: int | None,
    **model: Any,
) -> None:
    """Estimate the quality of anyone's translations, without a reference.

    For each line of source, tab and translation, it writes the expected chrF from 0 to 100, a tab,
    and the kinds of issue.

    \b
    paste texts.en texts.fr | nmtkit estimate -m en-fr
    nmtkit estimate -m en-fr --min-quality 40 crawled.tsv > kept.tsv
    """
    if memory and no_memory:
        raise click.UsageError("give --memory or --no-memory, not both")
    if (kind := identify_format(file)) != "text":
        raise NmtkitError(f"{file} is {kind}, not pairs; pipe it through `nmtkit pair` first")

    from nmtkit.translate.stages import estimate_pairs
    from nmtkit.translate.translator import Translator

    backend = open_backend(**model)
    translator = Translator(backend, glossary=glossary, memory=False if no_memory else memory)
    options = translator.options._replace(markup=markup)
    with open_writer(output) as writer:
        estimate_pairs(Reader(file, drained=writer.flush), writer, translator, options, min_quality)


@click.command(cls=Stage)
@in_and_out
@input_file_option(
    "--memory",
    multiple=True,
    required=True,
    metavar="PATH",
    help="A corpus file, a folder of them or a project folder. Repeat it; the later one wins.",
)
@langs_option(
    callback=make_language_parser(2, as_typed=True),
    help="The source and target language, where files have several.",
)
def match(
    file: str, output: str | None, memory: tuple[str, ...], langs: tuple[str, str] | None
) -> None:
    """Find each line's best exact or fuzzy match in a translation memory.

    It writes the similarity from 0 to 100, the matched source and its translation.

    \b
    echo 'Delete 3 files?' | nmtkit match --memory fr.po
    """
    from nmtkit.memory.loader import MemoryLoader
    from nmtkit.memory.lookup import LineMatcher

    languages = langs or ()
    matcher = LineMatcher(MemoryLoader(languages, paths=memory).load(), languages)
    with open_writer(output) as writer:
        writer.write_lines(Reader(file, drained=writer.flush).parse_lines(matcher))

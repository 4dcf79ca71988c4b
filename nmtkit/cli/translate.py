import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from nmtkit.cli.model_options import model_options, search_options
from nmtkit.cli.options import AMOUNT, COUNT, Number, in_and_out
from nmtkit.cli.stage import INPUT, OUTPUT, Stage
from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.registry import FORMATS, format_of
from nmtkit.markup.choice import MARKUPS
from nmtkit.report import log
from nmtkit.translate.mistakes import RawReader, check_ending

_FORMATS = ["text", *(kind for kind, entry in FORMATS.items() if entry.writable)]
_POSITIVE = Number(click.FloatRange(min=0, min_open=True, max=1e6))


class _Translate(Stage):
    def may_replace(self, params: dict[str, Any], output: str) -> str | None:
        """A document is read whole and written whole, so it may be filled in place."""
        document = (params["kind"] or format_of(params["file"])) != "text"
        return params["file"] if document and output == params["output"] else None


def _check_options(given: dict[str, Any], kind: str) -> None:
    """Refuse the options that do not go together. `given` has them by their parameters' names."""
    for name in ("latency", "wait_k", "flush_after", "max_lag"):
        if given[name] is not None and not given["stream"]:
            raise click.UsageError(f"--{name.replace('_', '-')} needs --stream")
    if given["stream"] and (given["nbest"] or given["no_split"]):
        raise click.UsageError("--stream goes with neither --nbest nor --no-split")
    if given["nbest"] and (given["delays"] or given["review"]):
        raise click.UsageError("--nbest goes with neither --delays nor --review")
    if given["latency"] and given["wait_k"]:
        raise click.UsageError("give --latency or --wait-k, not both")
    if given["reference"] and not given["delays"]:
        raise click.UsageError("--reference needs --delays")
    if kind != "text" and (given["stream"] or given["nbest"] or given["delays"]):
        raise click.UsageError(
            "--stream, --nbest and --delays are for text; to read this as text, add --format text"
        )


def _check_names(file: str, output: str | None, kind: str) -> None:
    if " " in file and "/" not in file and not (os.path.lexists(file) or Path(file).suffix[1:]):
        raise NmtkitError(
            f"cannot read {quote(file)}: there is no such file; to translate these words, "
            "give them on standard input, as with `echo … | nmtkit translate`"
        )
    if kind != "text" and output and format_of(output) not in (kind, "text"):
        log.warning("%s is written as %s, like its source; no format is converted", output, kind)


@click.command(cls=_Translate)
@in_and_out
@model_options
@click.option(
    "--format",
    "kind",
    type=click.Choice(_FORMATS),
    help="[default: by FILE's ending, or text]",
)
@click.option(
    "--markup", type=click.Choice(MARKUPS), default="auto", show_default=True,
    help="The syntax inside strings. auto follows the file, or else what is unmistakable.",
)  # fmt: skip
@click.option("--glossary", type=INPUT, metavar="FILE", help="Lines of term TAB translation.")
@click.option("--review", type=OUTPUT, metavar="FILE", help="List the translations in doubt.")
@click.option("--stream", is_flag=True, help="Write each word as soon as it is settled.")
@click.option("--latency", type=_POSITIVE, metavar="WORDS", help="--stream: the mean lag to keep.")
@click.option("--wait-k", type=COUNT, metavar="K", help="--stream: stay a fixed K words behind.")
@click.option(
    "--flush-after", type=_POSITIVE, metavar="SECONDS", help="--stream: a pause ends a sentence."
)
@click.option(
    "--max-lag",
    type=AMOUNT,
    metavar="N",
    help="--stream: tokens that an eager model's beam may hold back.  [default: 1]",
)
@click.option("--delays", type=OUTPUT, metavar="FILE", help="Record when each word was written.")
@click.option("--reference", type=INPUT, metavar="FILE", help="Put into --delays, for SimulEval.")
@click.option("--no-split", is_flag=True, help="Take each line as one sentence.")
@click.option("--no-protect", is_flag=True, help="Let the model alter numbers, code and names.")
@search_options
def translate(
    file: str,
    output: str | None,
    nbest: int | None,
    kind: str | None,
    glossary: str | None,
    review: str | None,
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
    threads: int,
    **model: Any,
) -> None:
    """Translate raw text, line by line or live, or a PO, SRT or WebVTT file.

    \b
    echo 'A white dog runs.' | nmtkit translate -m en-fr.model
    nmtkit translate -m en-fr.model --stream --latency 3
    nmtkit translate -m en-fr.model fr.po -o fr.po --review doubts.jsonl
    """
    guessed, kind = kind is None, kind or format_of(file)
    _check_options(click.get_current_context().params, kind)
    _check_names(file, output, kind)
    if guessed and kind == "text":
        check_ending(file)

    from nmtkit.cli import terminal
    from nmtkit.formats.document import Reading
    from nmtkit.io.source import Source
    from nmtkit.io.writer import open_writer
    from nmtkit.models.device import use_threads
    from nmtkit.translate import stages
    from nmtkit.translate.backend import Lag, Search
    from nmtkit.translate.documents import translate_document
    from nmtkit.translate.glossary import Glossary
    from nmtkit.translate.loading import load_backend
    from nmtkit.translate.review import open_review
    from nmtkit.translate.session import open_session
    from nmtkit.translate.translator import Options, Translator

    use_threads(threads)
    translator = Translator(load_backend(**model))
    search = Search(protect=not no_protect, split=not no_split)
    options = Options(search, Glossary(glossary) if glossary else None, markup)
    with open_review(review) as doubts, stages.open_delays(delays, reference) as record:
        if kind != "text":
            translate = partial(translator.translate_units, options=options)
            reading = Reading(translator.backend.languages, markup)
            translate_document(kind, file, output, translate, doubts, reading)
            return
        with open_writer(output) as writer:
            if stream:
                lag = Lag(latency, wait_k, max_lag)
                session = open_session(translator, options, lag, doubts, record)
                typed = file == "-" and sys.stdin.isatty() and sys.stderr.isatty()
                typing = terminal.converse if typed else None
                stages.stream(Source(file), writer, session, flush_after, typing)
            elif nbest:
                stages.translate_nbest(RawReader(file, guessed), writer, translator, options, nbest)
            else:
                reader = RawReader(file, guessed)
                stages.translate(reader, writer, translator, options, doubts, record)

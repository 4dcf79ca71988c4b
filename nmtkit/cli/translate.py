import sys
from typing import Any

import click

from nmtkit.cli.model_options import load_decoder, model_options, search_options
from nmtkit.cli.options import COUNT, INPUT, OUTPUT, Stage, in_and_out
from nmtkit.translate.documents import FORMATS, format_of

_POSITIVE = click.FloatRange(min=0, min_open=True, max=1e6)


class _Translate(Stage):
    def may_replace(self, params: dict[str, Any], output: str) -> str | None:
        """A document is read whole and written whole, so it may be filled in place."""
        document = (params["kind"] or format_of(params["file"])) != "text"
        return params["file"] if document and output == params["output"] else None


@click.command(cls=_Translate)
@in_and_out
@model_options
@search_options
@click.option(
    "--format", "kind", type=click.Choice(FORMATS), help="[default: by FILE's ending, or text]"
)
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
    type=click.IntRange(min=0),
    metavar="N",
    help="--stream: tokens that an eager model's beam may hold back.  [default: 1]",
)
@click.option("--delays", type=OUTPUT, metavar="FILE", help="Record when each word was written.")
@click.option("--reference", type=INPUT, metavar="FILE", help="Put into --delays, for SimulEval.")
@click.option("--no-split", is_flag=True, help="Take each line as one sentence.")
@click.option("--no-protect", is_flag=True, help="Let the model alter numbers, code and names.")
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
    **model: Any,
) -> None:
    """Translate raw text, line by line or live, or a PO, SRT or WebVTT file.

    \b
    echo 'A white dog runs.' | nmtkit translate -m en-fr.model
    nmtkit translate -m en-fr.model --stream --latency 3
    nmtkit translate -m en-fr.model fr.po -o fr.po --review doubts.jsonl
    """
    live = {"--latency": latency, "--wait-k": wait_k, "--flush-after": flush_after}
    live["--max-lag"] = max_lag
    kind = kind or format_of(file)
    for wrong, message in (
        (stream and (nbest or no_split), "--stream goes with neither --nbest nor --no-split"),
        (nbest and (delays or review), "--nbest goes with neither --delays nor --review"),
        *((not stream and v is not None, f"{name} needs --stream") for name, v in live.items()),
        (latency and wait_k, "give --latency or --wait-k, not both"),
        (reference and not delays, "--reference needs --delays"),
        (
            kind != "text" and (stream or nbest or delays),
            "--stream, --nbest and --delays are for text; to read this as text, add --format text",
        ),
    ):
        if wrong:
            raise click.UsageError(message)

    from nmtkit.cli import terminal
    from nmtkit.io.reader import Reader
    from nmtkit.io.source import Source
    from nmtkit.io.writer import open_writer
    from nmtkit.translate import stages
    from nmtkit.translate.documents import translate_document
    from nmtkit.translate.lines import Lines
    from nmtkit.translate.live import Session, choose_policy
    from nmtkit.translate.preprocess import Preprocessor
    from nmtkit.translate.review import open_review
    from nmtkit.translate.segmented import window_size

    decoder = load_decoder(**model)
    preprocessor = Preprocessor(decoder.card, not no_protect, glossary)
    lines, size = Lines(decoder, preprocessor, not (no_split or nbest)), window_size(decoder)
    with open_review(review) as doubts, stages.open_delays(delays, reference) as record:
        if kind != "text":
            translate_document(kind, file, output, lines, doubts, preprocessor.languages)
            return
        with open_writer(output) as writer:
            if stream:
                policy = choose_policy(decoder, latency, wait_k)
                session = Session(decoder, preprocessor, policy, max_lag, record, doubts)
                typed = file == "-" and sys.stdin.isatty() and sys.stderr.isatty()
                typing = terminal.converse if typed else None
                stages.stream(Source(file), writer, session, flush_after, typing)
            elif nbest:
                stages.translate_nbest(Reader(file), writer, lines, size, nbest)
            else:
                stages.translate(Reader(file), writer, lines, size, doubts, record)

import sys
from typing import Any

import click

from nmtkit.cli.model_options import load_decoder, model_options, search_options
from nmtkit.cli.options import INPUT, OUTPUT, Stage, in_and_out


@click.command(cls=Stage)
@in_and_out
@model_options
@search_options
@click.option("--stream", is_flag=True, help="Write each word as soon as it is settled.")
@click.option(
    "--max-lag",
    type=click.IntRange(min=0),
    metavar="N",
    help="--stream: tokens that a beam may hold back.  [default: 1]",
)
@click.option("--delays", type=OUTPUT, metavar="FILE", help="Record when each word was written.")
@click.option("--reference", type=INPUT, metavar="FILE", help="Put into --delays, for SimulEval.")
@click.option("--no-split", is_flag=True, help="Take each line as one sentence.")
@click.option("--no-protect", is_flag=True, help="Let the model alter URLs and numbers too.")
def translate(
    file: str,
    output: str | None,
    nbest: int | None,
    stream: bool,
    max_lag: int | None,
    delays: str | None,
    reference: str | None,
    no_split: bool,
    no_protect: bool,
    **model: Any,
) -> None:
    """Translate raw text, line by line or live.

    \b
    echo 'A white dog runs.' | nmtkit translate -m en-fr.model
    nmtkit translate -m en-fr.model --stream
    """
    for wrong, message in (
        (stream and (nbest or no_split), "--stream goes with neither --nbest nor --no-split"),
        (delays and nbest, "--delays does not go with --nbest"),
        (max_lag is not None and not stream, "--max-lag needs --stream"),
        (reference and not delays, "--reference needs --delays"),
    ):
        if wrong:
            raise click.UsageError(message)

    from nmtkit.cli import terminal
    from nmtkit.io.reader import Reader
    from nmtkit.io.source import Source
    from nmtkit.io.writer import open_writer
    from nmtkit.translate import stages
    from nmtkit.translate.live import Session

    with open_writer(output) as writer, stages.open_delays(delays, reference) as record:
        decoder = load_decoder(**model)
        if stream:
            session = Session(decoder, max_lag, not no_protect, record)
            typed = file == "-" and sys.stdin.isatty() and sys.stderr.isatty()
            stages.stream(Source(file), writer, session, terminal.converse if typed else None)
        else:
            reader = Reader(file)
            stages.translate(reader, writer, decoder, nbest, not no_split, not no_protect, record)

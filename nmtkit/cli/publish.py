from pathlib import Path

import click

from nmtkit.cli.options import device_option, threads_option
from nmtkit.cli.stage import INPUT, OUTPUT, Stage


@click.command(cls=Stage)
@click.argument("model", type=INPUT)
@click.option("--valid", type=INPUT, required=True, metavar="PAIRS", help="Raw pairs to judge by.")
@click.option(
    "--test", type=INPUT, metavar="PAIRS", help="Record the score on these raw pairs, and the date."
)
@click.option(
    "--memory", type=INPUT, metavar="PAIRS", help="Also test with these, less the held-out ones."
)
@click.option(
    "-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The model in use."
)
@click.option("--base", type=INPUT, metavar="MODEL", help="Take this instead, unless it is worse.")
@click.option("--history", type=OUTPUT, metavar="FILE", help="A table to append the scores to.")
@threads_option
@device_option
def publish(
    model: str,
    valid: str,
    test: str | None,
    memory: str | None,
    output: str,
    base: str | None,
    history: str | None,
    threads: int,
    device: str | None,
) -> None:
    """Replace the model in use, unless the new one scores lower.

    \b
    nmtkit publish new.model --valid valid.tsv -o published.model --history history.tsv
    """
    from nmtkit.io.reader import Reader
    from nmtkit.models.device import use_threads
    from nmtkit.project import publishing

    use_threads(threads)
    pairs = Path(memory) if memory else None
    table = Path(history) if history else None
    rival = Path(base) if base else None
    judging = publishing.read_scoring_pairs(Reader(valid))
    testing = publishing.read_scoring_pairs(Reader(test)) if test else None
    publishing.publish(Path(model), Path(output), judging, testing, table, device, pairs, rival)

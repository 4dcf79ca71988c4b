import json

import click

from nmtkit.cli.options import json_option, output_option
from nmtkit.cli.stage import INPUT, Stage


@click.command(cls=Stage)
@click.argument("delays", type=INPUT, default="-")
@click.argument("references", type=INPUT, required=False)
@output_option
@json_option
def latency(delays: str, references: str | None, output: str | None, as_json: bool) -> None:
    """Give AL, LAAL, AP and DAL, in words, for a file of delays.

    REFERENCES may be left out if the file holds them.

    \b
    nmtkit translate -m en-fr.model --stream --delays delays.log test.en > output.fr
    nmtkit latency delays.log test.fr
    """
    from nmtkit.io.reader import Reader
    from nmtkit.io.writer import write_lines
    from nmtkit.metrics.latency import measure_corpus_latency, read_instances

    instances = read_instances(
        Reader(delays, longest=None), Reader(references) if references else None
    )
    scores = {name: round(value, 3) for name, value in measure_corpus_latency(instances).items()}
    text = " ".join(f"{name} = {value:.3f}" for name, value in scores.items())
    write_lines(output, [json.dumps(scores) if as_json else text])

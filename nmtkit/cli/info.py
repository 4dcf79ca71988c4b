import json
from collections.abc import Iterator
from typing import Any

import click

from nmtkit.cli.options import json_option, output_option
from nmtkit.cli.stage import INPUT, Stage


def _lines(record: dict[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield f"{indent}{name}:"
            yield from _lines(value, indent + "  ")
        else:
            yield f"{indent}{name}: {value if isinstance(value, str) else json.dumps(value)}"


@click.command(cls=Stage)
@click.argument("model", type=INPUT)
@output_option
@json_option
def info(model: str, output: str | None, as_json: bool) -> None:
    """Show a model's settings and training record.

    \b
    nmtkit info en-fr.model
    """
    from nmtkit.io.writer import write_lines
    from nmtkit.models.file import describe_model
    from nmtkit.models.pretrained.file import describe_pretrained, is_pretrained

    record = describe_pretrained(model) if is_pretrained(model) else describe_model(model)
    write_lines(output, [json.dumps(record)] if as_json else _lines(record))

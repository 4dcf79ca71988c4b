"""The commands that work on a model file: `import`, `info` and `upgrade`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from nmtkit.cli.options import json_option, make_language_parser, output_option
from nmtkit.cli.stage import INPUT, OUTPUT, Stage
from nmtkit.report import log


class _Import(Stage):
    """The `import` command, whose inputs are the files of a model's folder."""

    def list_inputs(self, params: dict[str, Any]) -> list[str]:
        return list_import_inputs(params["name"])


def list_import_inputs(name: str) -> list[str]:
    """Return a model's folder and the files in it, or nothing for a name on the Hub.

    The output of an earlier import may lie in that folder, and is no input.
    """
    from nmtkit.models.pretrained.file import is_pretrained

    if not Path(name).is_dir():
        return []
    files = (path for path in Path(name).iterdir() if path.is_file() and not is_pretrained(path))
    return [str(path.absolute()) for path in (Path(name), *files)]


@click.command("import", cls=_Import)
@click.argument("name")
@click.option(
    "-l",
    "--langs",
    required=True,
    callback=make_language_parser(2, as_typed=True),
    metavar="LANG,LANG",
    help="The source and the target language.",
)
@click.option("-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The model.")
@click.option("--revision", metavar="COMMIT", help="Of a model on the Hub.  [default: main]")
def import_(name: str, langs: tuple[str, str], output: str, revision: str | None) -> None:
    """Make a model file of a pretrained Marian (OPUS-MT) or T5 model.

    NAME is a folder, or a name on the Hugging Face Hub. None of the model's code is run.
    The file translates as it is, and `train --init-from` fine-tunes it.

    \b
    nmtkit import Helsinki-NLP/opus-mt-en-fr -l en,fr -o base.model
    """
    from nmtkit.project.start import import_pretrained
    from nmtkit.training.job import lock_output

    if output == "-":
        raise click.UsageError("a model is a file; give -o a name")
    with lock_output(Path(output)):
        model = import_pretrained(name, langs, revision)
        model.save(output)
    log.info("wrote %s", output)


def _format_record(record: dict[str, Any], indent: str = "") -> Iterator[str]:
    """Yield a line for each entry of a record, with nested records indented."""
    for name, value in record.items():
        if isinstance(value, dict):
            yield f"{indent}{name}:"
            yield from _format_record(value, indent + "  ")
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
    write_lines(output, [json.dumps(record)] if as_json else _format_record(record))


@click.command(cls=Stage)
@click.argument("model", type=INPUT)
@click.option("-o", "--output", type=OUTPUT, metavar="FILE", help="[default: replace MODEL]")
def upgrade(model: str, output: str | None) -> None:
    """Rewrite an older model file, so that it quotes less of its corpus and runs without torch.

    Addresses, keys and rare names are taken out. Upgrading itself needs torch.
    A pretrained model becomes a standalone file in int8, which is smaller and starts sooner.

    \b
    nmtkit upgrade en-fr.model
    """
    from nmtkit.models.device import choose_device, require_torch, use_threads
    from nmtkit.models.file import load_model
    from nmtkit.models.pretrained.file import is_pretrained, load_pretrained

    if is_pretrained(model):
        load_pretrained(model).save(output or model)
    else:
        require_torch("upgrading a model")
        from nmtkit.training.finishing import prepare_for_saving

        use_threads(1)
        choose_device("cpu")
        prepare_for_saving(load_model(model)).save(output or model)
    log.info("wrote %s", output or model)

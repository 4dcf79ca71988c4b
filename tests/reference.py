"""Writes the command reference from the commands' own help:

.venv/bin/python -m tests.reference > docs/commands.md
"""

import inspect

import click

from nmtkit.cli import cli

HEAD = """\
# Commands

This page is generated from `--help` by `tests/reference.py`.
[Formats and limits](formats.md) says what the commands read, write and promise.

Options that many commands share are explained here, and only named below. Every command has
`-h, --help` and `-q, --quiet`, and `nmtkit --version` gives the version.
"""


def commands(group, parent):
    for name in group.list_commands(parent):
        command = group.get_command(parent, name)
        context = click.Context(command, parent, name)
        if isinstance(command, click.Group):
            yield from commands(command, context)
        else:
            yield context


def options(context):
    named = (p for p in context.command.params if isinstance(p, click.Option) and p.name != "quiet")
    return [option.get_help_record(context) for option in named]


def table(records):
    rows = [(f"`{name}`", " ".join(text.split())) for name, text in records]
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return ["| Option | Meaning |\n|---|---|\n" + "\n".join(lines)] if rows else []


def page():
    contexts = list(commands(cli, click.Context(cli, info_name="nmtkit")))
    every = [record for context in contexts for record in options(context)]
    shared = [
        record
        for record in dict.fromkeys(every)
        if every.count(record) > 4 and "png" not in record[1]
    ]
    parts = [HEAD.strip(), *table(shared)]
    for context in contexts:
        text, _, example = inspect.cleandoc(context.command.help).partition("\n\n\b\n")
        usage = " ".join([context.command_path, *context.command.collect_usage_pieces(context)])
        parts += [f"## {context.command_path.removeprefix('nmtkit ')}", f"`{usage}`", text]
        parts += [f"```sh\n{example}\n```", *table(r for r in options(context) if r not in shared)]
        if names := [record[0] for record in options(context) if record in shared]:
            parts.append("Shared: " + ", ".join(f"`{name}`" for name in names) + ".")
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    print(page(), end="")

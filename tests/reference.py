"""Writes the command reference from the commands' own help:

.venv/bin/python -m tests.reference > docs/reference/commands.md
"""

import inspect
import re
from collections import Counter

import click

from nmtkit.cli import cli

HEAD = """\
# Commands

This page is generated from `--help` by `tests/reference.py`.
[Formats and limits](formats.md) says what the commands read, write and promise.

Options that several commands share are explained here, and only named below. Every command has
`-h, --help` and `-q, --quiet`, and `nmtkit --version` gives the version.
"""


def list_commands(group, parent):
    for name in group.list_commands(parent):
        command = group.get_command(parent, name)
        context = click.Context(command, parent, name)
        if isinstance(command, click.Group):
            yield from list_commands(command, context)
        else:
            yield context


def list_options(context):
    named = (p for p in context.command.params if isinstance(p, click.Option) and p.name != "quiet")
    return [option.get_help_record(context) for option in named]


def format_table(records):
    rows = [(f"`{name}`", " ".join(text.split())) for name, text in records]
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return ["| Option | Meaning |\n|---|---|\n" + "\n".join(lines)] if rows else []


def get_long_name(record):
    return re.search(r"--[\w-]+", record[0])[0]


def find_shared_options(contexts):
    """Return each option's commonest description, if several commands have that."""
    counts = Counter(record for context in contexts for record in list_options(context))
    shared = {}
    for record, count in counts.most_common():
        if count > 1:
            shared.setdefault(get_long_name(record), record)
    return [shared[name] for name in sorted(shared)]


def page():
    contexts = list(list_commands(cli, click.Context(cli, info_name="nmtkit")))
    shared = find_shared_options(contexts)
    parts = [HEAD.strip(), *format_table(shared)]
    for context in contexts:
        text, _, example = inspect.cleandoc(context.command.help).partition("\n\n\b\n")
        usage = " ".join([context.command_path, *context.command.collect_usage_pieces(context)])
        parts += [f"## {context.command_path.removeprefix('nmtkit ')}", f"`{usage}`", text]
        parts += [
            f"```sh\n{example}\n```",
            *format_table(r for r in list_options(context) if r not in shared),
        ]
        if names := [get_long_name(record) for record in list_options(context) if record in shared]:
            parts.append("Shared options: " + ", ".join(f"`{name}`" for name in names) + ".")
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    print(page(), end="")

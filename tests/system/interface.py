"""Lists the public interface, one fact a line. A release keeps its list under tests/stored:

.venv/bin/python -m tests.system.interface
"""

import inspect

import click

import nmtkit
from nmtkit.cli import cli


def commands(command=cli, name="nmtkit"):
    yield name, command
    if isinstance(command, click.Group):
        for child in command.list_commands(None):
            yield from commands(command.get_command(None, child), f"{name} {child}")


def command_facts(name, command):
    """The ways in which a command can be called. Allowing more only adds lines."""
    yield name
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    for place, argument in enumerate(arguments, 1):
        yield f"{name}: argument {place}"
        if argument.nargs == -1:
            yield f"{name}: argument {place} repeats"
    for option in (p for p in command.params if isinstance(p, click.Option)):
        for spelling in (*option.opts, *option.secondary_opts):
            yield f"{name}: {spelling}{'' if option.is_flag else ' VALUE'}"
        if option.multiple:
            yield f"{name}: {option.opts[-1]} repeats"
        for choice in getattr(option.type, "choices", ()):
            yield f"{name}: {option.opts[-1]} {choice}"
        if isinstance(option.default, str | int | float) and not option.is_flag:
            yield f"{name}: {option.opts[-1]} defaults to {option.default}"
    for parameter in command.params:
        if parameter.required:
            yield f"{name}: needs {parameter.opts[-1]}"


def function_facts(name, function):
    yield name
    for place, parameter in enumerate(list(inspect.signature(function).parameters.values())[1:], 1):
        yield f"{name}: {parameter.name}="
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{name}: argument {place} is {parameter.name}"
        if parameter.default is parameter.empty:
            yield f"{name}: needs {parameter.name}"
        else:
            yield f"{name}: {parameter.name} defaults to {parameter.default!r}"


def facts():
    for name, command in commands():
        yield from command_facts(name, command)
    for name in nmtkit.__all__:
        public = getattr(nmtkit, name)
        yield f"{name} is an exception" if issubclass(public, Exception) else name
        for member, function in inspect.getmembers(public, inspect.isfunction):
            if member == "__init__" or not member.startswith("_"):
                yield from function_facts(f"{name}.{member}", function)


if __name__ == "__main__":
    print(*facts(), sep="\n")

"""The command line. A command's module is imported only when that command is needed."""

import gc
import importlib
import keyword
import logging
import os
import signal
import sys
from collections import UserDict
from contextlib import suppress
from typing import NoReturn

import click

from nmtkit import __version__
from nmtkit.cli.stage import quiet_option
from nmtkit.errors import NmtkitError, Stopped
from nmtkit.report import NOTICE, log

# The module of cli/ that defines each command, as a function of the command's name.
_COMMANDS_BY_MODULE = {
    "app": ("scan", "sync", "status", "check", "learn", "accept", "export"),
    "corpus": ("pair", "clean", "split", "mask"),
    "preprocessing": ("tokenize", "detokenize", "bpe", "align", "epsilon-insert"),
    "training": ("train", "tune"),
    "model_files": ("import", "info", "upgrade"),
    "translating": ("translate", "estimate", "match"),
    "serving": ("serve",),
    "captioning": ("stabilize", "captions"),
    "decoding": ("decode", "score", "rescore", "embed"),
    "evaluation": ("bleu", "latency", "plot"),
    "project": ("init", "publish", "nightly", "download"),
    "make": ("make",),
    "terminal": ("completion",),
}
_MODULES = {name: module for module, names in _COMMANDS_BY_MODULE.items() for name in names}

# The commands that --help lists, under their headings.
_SECTIONS = {
    "Keep an app's languages up to date": _COMMANDS_BY_MODULE["app"],
    "Start with your own corpus": ("init",),
    "Prepare text": (
        *("pair", "clean", "split", "mask", "tokenize", "detokenize"),
        *("bpe", "align", "epsilon-insert"),
    ),
    "Train": ("import", "train", "tune", "info", "upgrade"),
    "Use a model": (
        "translate",
        "serve",
        "estimate",
        "match",
        "decode",
        "score",
        "rescore",
        "embed",
    ),
    "Caption a talk": _COMMANDS_BY_MODULE["captioning"],
    "Measure": ("bleu", "latency", "plot"),
    "Automate": ("download", "publish", "nightly", "completion"),
}
_LISTED = [name for names in _SECTIONS.values() for name in names]


class _LazyCommands(UserDict[str, click.Command]):
    """The commands by name. Looking one up imports its module."""

    def __getitem__(self, name: str) -> click.Command:
        module = importlib.import_module(f"nmtkit.cli.{_MODULES[name]}")
        function = f"{name}_" if keyword.iskeyword(name) else name.replace("-", "_")
        command: click.Command = getattr(module, function)
        return command


class _Program(click.Group):
    """The top-level command, whose help lists the commands under headings."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _LISTED

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands by section, each with a whole sentence, which click would cut short."""
        width = max(map(len, _LISTED))
        for title, names in _SECTIONS.items():
            rows = [
                (name.ljust(width), self.commands[name].get_short_help_str(200)) for name in names
            ]
            with formatter.section(title):
                formatter.write_dl(rows)


@click.group(
    "nmtkit",
    cls=_Program,
    commands=_LazyCommands.fromkeys(_MODULES),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="nmtkit %(version)s")
@quiet_option
def cli() -> None:
    """Train and run translation models as pipeline stages.

    A stage reads the file named, or standard input, and writes standard output, or -o FILE.
    `nmtkit COMMAND --help` gives its options and an example.
    """


class _MessageHandler(logging.Handler):
    """Writes log messages to standard error, with the program's name before them."""

    def emit(self, record: logging.LogRecord) -> None:
        is_plain = record.levelno <= logging.INFO or record.levelno == NOTICE
        kind = "" if is_plain else f"{record.levelname.lower()}: "
        with suppress(OSError):
            click.echo(f"nmtkit: {kind}{record.getMessage()}", err=True)


def _raise_stopped(number: int, _: object) -> NoReturn:
    """Turn a signal into an exception, so that unfinished output files are removed."""
    raise Stopped(number)


def _run_command() -> int:
    """Run the command line and report any error. Return the exit status, or minus a signal."""
    try:
        status = cli.main(prog_name="nmtkit", standalone_mode=False)
        sys.stdout.flush()
        return status if isinstance(status, int) else 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except Stopped as stop:
        return -stop.signal
    except NmtkitError as error:
        log.error("%s", error)
    except OSError as error:
        log.error("%s: %s", error.filename or "cannot write", error.strerror or error)
    except Exception as error:
        if os.environ.get("NMTKIT_DEBUG"):
            raise
        if isinstance(error, MemoryError) or "allocate" in str(error):
            log.error("out of memory; try a smaller --batch-size, model or corpus")
        else:
            log.error("%.300r, which is a bug; NMTKIT_DEBUG=1 shows where", error)
    return 1


def main() -> NoReturn:
    """Run the `nmtkit` program: set up logging and signals, run the command, and exit."""
    log.addHandler(_MessageHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start a spinning thread for each core
    gc.set_threshold(200_000, 20, 20)  # importing torch makes a million objects, all long-lived
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _raise_stopped)
    status = _run_command()
    if status < 0:  # so that make and the shell see what happened
        signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    # Unloading a runtime is slow, and all files are closed already.
    if {"torch", "onnxruntime", "ctranslate2"} & sys.modules.keys():
        sys.stderr.flush()
        os._exit(status)
    gc.freeze()  # or the interpreter would search all cached words for cycles as it exits
    sys.exit(status)

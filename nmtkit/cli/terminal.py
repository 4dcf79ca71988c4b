"""What nmtkit does at a terminal: live translation of typed text, and shell completion."""

import re
import shutil
import sys
import termios
import tty
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click
from click.shell_completion import get_completion_class

from nmtkit.cli.stage import Stage

_KEYS = re.compile(r"\x1b[\[O][0-9;]*.|.", re.DOTALL)  # an arrow key is several characters
_ERASE, _END_OF_INPUT = ("\x7f", "\b"), "\x04"
_KEPT = 2000  # characters of a line that are shown again when it ends


@contextmanager
def key_by_key() -> Iterator[None]:
    before = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin, termios.TCSANOW)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)


@key_by_key()
def converse(
    keys: Iterable[str], feed: Callable[[str], str], write: Callable[[str], None] | None
) -> None:
    """Show the source and its translation side by side. Only the current word can be edited.

    `write` takes the translation when standard output is not this terminal.
    """
    source = word = target = ""
    _draw(source, target)
    for key in (key for chunk in keys for key in _KEYS.findall(chunk)):
        if key == _END_OF_INPUT and not source + word:
            break
        if key in _ERASE:
            word = word[:-1]
        elif key.isspace() or key == _END_OF_INPUT:
            ending = "\n" if key in "\r\n" + _END_OF_INPUT else " "
            text = feed(word + ending)
            if write:
                write(text)
            source, target, word = (source + word + ending)[-_KEPT:], (target + text)[-_KEPT:], ""
            if ending == "\n":
                sys.stderr.write(f"\r\x1b[K> {source}  {target}")
                source = target = ""
        elif len(key) == 1 and key >= " ":
            word += key
        _draw(source + word, target)
    sys.stderr.write("\r\x1b[K")


def _draw(source: str, target: str) -> None:
    room = max(shutil.get_terminal_size().columns // 2 - 3, 5)
    left = f"> {source[-room:]}"
    sys.stderr.write(f"\r\x1b[K{left:<{room + 2}} | {target[-room:]}\r{left}")
    sys.stderr.flush()


@click.command(cls=Stage)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Write the script that completes commands and options in a shell.

    \b
    eval "$(nmtkit completion bash)"
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "nmtkit", "_NMTKIT_COMPLETE").source())

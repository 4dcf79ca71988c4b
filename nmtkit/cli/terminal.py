"""What nmtkit does at a terminal: live translation of typed text, and shell completion."""

import re
import shutil
import sys
import termios
import tty
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from nmtkit.cli.stage import Stage

_KEYS = re.compile(r"\x1b[\[O][0-9;]*.|.", re.DOTALL)  # an arrow key is several characters
_ERASE, _END_OF_INPUT = ("\x7f", "\b"), "\x04"
_MAX_SHOWN = 2000  # characters of a line that are shown again when it ends


@contextmanager
def _read_single_keys() -> Iterator[None]:
    """Make the terminal pass on each key at once and without echo, and restore it afterwards."""
    before = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin, termios.TCSANOW)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)


@_read_single_keys()
def translate_typing(
    keys: Iterable[str], feed: Callable[[str], str], write: Callable[[str], None] | None
) -> None:
    """Translate what the user types word by word, and show both texts side by side.

    Only the current word can be edited. `feed` translates more text, and `write` receives the
    translation when standard output is not this terminal.
    """
    source = word = target = ""
    _draw_line(source, target)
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
            source = (source + word + ending)[-_MAX_SHOWN:]
            target = (target + text)[-_MAX_SHOWN:]
            word = ""
            if ending == "\n":
                sys.stderr.write(f"\r\x1b[K> {source}  {target}")
                source = target = ""
        elif len(key) == 1 and key >= " ":
            word += key
        _draw_line(source + word, target)
    sys.stderr.write("\r\x1b[K")


def _draw_line(source: str, target: str) -> None:
    """Redraw the terminal's line with the end of the source and the end of its translation."""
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
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "nmtkit", "_NMTKIT_COMPLETE").source())

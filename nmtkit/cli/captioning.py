"""The commands before and after a talk's live translation: `stabilize` and `captions`."""

import gc
from contextlib import ExitStack

import click
from click.core import ParameterSource

from nmtkit.cli.options import (
    NumberInRange,
    count_option,
    file_argument,
    in_and_out,
    output_file_option,
)
from nmtkit.cli.serving import host_option, port_option, take_api_key
from nmtkit.cli.stage import Stage
from nmtkit.errors import require_extra
from nmtkit.io.reader import Reader, Source
from nmtkit.io.writer import open_writer


@click.command(cls=Stage)
@in_and_out
@click.option(
    "--format",
    "kind",
    type=click.Choice(["vosk", "whisper", "plain"]),
    help="[default: by the first line]",
)
def stabilize(file: str, output: str | None, kind: str | None) -> None:
    """Pass on a speech recogniser's words once they have stopped changing.

    It reads Vosk's JSON, whisper_streaming's lines, or a growing guess on each line. It writes each
    word once, and a newline at a final result.

    \b
    recogniser | nmtkit stabilize | nmtkit translate -m en-fr --stream --flush-after 0.8
    """
    from nmtkit.captions.recognisers import stabilize_lines

    with open_writer(output) as writer:
        for text in stabilize_lines(Reader(file), kind):
            writer.write_text(text)


@click.command(cls=Stage)
@file_argument
@output_file_option("-o", "--output", help="Write to FILE, or continue the talk that it holds.")
@port_option(help="Also show the captions on a page at this port. 0 takes a free one.")
@host_option
@count_option(
    "--width",
    type=NumberInRange(click.IntRange(10, 200)),
    default=42,
    help="Put at most N columns on a line.",
)
@count_option("--reading-speed", default=20, help="Leave time to read N columns a second.")
def captions(
    file: str, output: str | None, port: int | None, host: str, width: int, reading_speed: int
) -> None:
    """Turn live text into timed WebVTT cues, and show them on a page for OBS or a phone.

    Text is shown as it arrives, and a newline ends a cue. Time zero is the start of the command.

    \b
    recogniser | nmtkit translate -m en-fr --stream | nmtkit captions --port 8080 -o talk.vtt
    """
    from nmtkit.captions.talk import caption_talk
    from nmtkit.captions.timing import CueBuilder
    from nmtkit.captions.webvtt import open_vtt

    host_source = click.get_current_context().get_parameter_source("host")
    if port is None and host_source is not ParameterSource.DEFAULT:
        raise click.UsageError("--host needs --port")
    with ExitStack() as stack:
        show = None
        if port is not None:  # first, so that a port that is taken leaves the output untouched
            require_extra("serve", "--port", "aiohttp")
            from nmtkit.server.captions import serve_page

            key = take_api_key(host, "the captions")
            show = stack.enter_context(serve_page(host, port, key, width))
        writer = stack.enter_context(open_vtt(output))
        gc.set_threshold(2000, 10, 10)  # the one for short commands would let garbage pile up
        caption_talk(Source(file), CueBuilder(width, reading_speed), writer, show)

"""The sentences of the SGML files in which WMT and IWSLT publish their test sets."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import MAX_LINE, Reader

_OPENING = re.compile(
    r"\s*<(?:\?xml |(?:mteval|srcset|refset|tstset|dataset|tmx)[ >]|seg id=|doc [^<>]*sysid=)",
    re.IGNORECASE,
)
_TAG = re.compile(r"(</?(?:seg|tuv|src)\b[^<>]*>)", re.IGNORECASE)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}


def is_markup_start(line: str) -> bool:
    """Return whether a file that starts with this line is SGML or XML."""
    return bool(_OPENING.match(line))


def read_text_or_sgml(reader: Reader) -> Iterator[str]:
    """Yield the segments of an SGML file, whatever its name, or the lines of any other file."""
    lines = iter(reader)
    blank = 0
    for line in lines:
        if line.strip():
            if is_markup_start(line):
                yield from _read_segments(enumerate(chain([line], lines), blank + 1), reader.name)
                return
            lines = chain([line], lines)
            break
        blank += 1
    yield from chain([""] * blank, lines)


def _read_segments(lines: Iterable[tuple[int, str]], name: str) -> Iterator[str]:
    """Yield the unescaped text of each `<seg>` element in these numbered lines."""
    opened = 0  # the line of the open segment's tag
    found = False
    text = ""
    for number, line in lines:
        for place, part in enumerate(_TAG.split(line + " ")):
            tag = part[:5].lower() if place % 2 else ""
            if not tag:
                text += part if opened else ""
            elif "seg" not in tag:
                raise NmtkitError(
                    f"{name} holds several languages; `nmtkit pair --format tmx` reads TMX, "
                    "and wmt-unwrap makes text files of WMT's XML"
                )
            elif bool(opened) != (tag == "</seg"):
                raise LineError("<seg> and </seg> do not match").at(name, opened or number)
            elif opened or part.endswith("/>"):
                yield re.sub("|".join(_ENTITIES), lambda match: _ENTITIES[match[0]], text.strip())
                opened, found, text = 0, True, ""
            else:
                opened = number
        if len(text) > MAX_LINE:
            break
    if opened:
        raise LineError("a <seg> is not closed; the file may be cut short").at(name, opened)
    if not found:
        raise NmtkitError(f"{name} is markup without any <seg>; give text, one sentence a line")

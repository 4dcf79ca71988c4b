"""The `align` stage, which chooses an aligner, and learns a table or applies a saved one."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, repeat
from pathlib import Path

from nmtkit.align import builtin, fast_align
from nmtkit.align.bitext import Bitext, load_table, parse_token_pair
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.spool import make_id_map
from nmtkit.io.writer import Writer
from nmtkit.report import log


def _open_fast_align(backend: str, threads: int, stack: ExitStack) -> fast_align.FastAlign | None:
    """Return the fast_align program if it is to be used, or None for the built-in aligner."""
    program = None if backend == "builtin" else fast_align.find_program()
    if backend == "fast_align" and not program:
        raise NmtkitError(
            "fast_align is not on PATH; name it with FAST_ALIGN, or use --backend builtin"
        )
    log.info("aligning with %s", f"fast_align ({program})" if program else "the builtin aligner")
    if not program:
        return None
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="nmtkit-"))
    return fast_align.FastAlign(program, threads, Path(folder))


def _format_lines(pairs: Iterable[tuple[str, str]], links: Iterable[str]) -> Iterator[str]:
    """Yield `source TAB target TAB links` for each pair, or a blank line for a blank pair."""
    for (source, target), found in zip(pairs, links, strict=True):
        yield f"{source}\t{target}\t{found}" if source or target else ""


def learn_and_align(
    reader: Reader, writer: Writer, backend: str, threads: int, links_only: bool, save: str | None
) -> None:
    """Learn an alignment table from all pairs, and write their links. `save` names its file."""
    with ExitStack() as stack:
        external = _open_fast_align(backend, threads, stack)
        ids = make_id_map([""])
        bitext = Bitext(reader.parse_lines(parse_token_pair), ids.__getitem__)
        words = list(ids)
        links: Iterator[str]
        table = None
        if not len(bitext.find_complete_pairs(range(len(bitext)))):
            if save:
                raise NmtkitError(f"{reader.name} has no pair with two sides to learn a table from")
            links = repeat("", len(bitext))
        elif external:
            links = external.learn(bitext, len(words), keep_table=bool(save))
            table = external.read_table(words) if save else None
        else:
            table = builtin.learn_table(bitext, words)
            links = builtin.Linker(table)(bitext)
        # Before the output, so that the table is there when a later stage sees the end of it.
        if save and table:
            table.save(save)
        pairs = chain.from_iterable(bitext.decode(part, words) for part in bitext.split())
        writer.write_lines(links if links_only else _format_lines(pairs, links))


def align_with_table(
    reader: Reader, writer: Writer, backend: str, threads: int, links_only: bool, model: str
) -> None:
    """Align pairs as they arrive under the table saved in `model`, and write their links."""
    table = load_table(model)
    ids = {word: i for i, word in enumerate(table.words)}
    with ExitStack() as stack:
        external = _open_fast_align(table.backend if backend == "auto" else backend, threads, stack)
        link: Callable[[Bitext], Iterator[str]] = (
            stack.enter_context(external.open_linker(table)) if external else builtin.Linker(table)
        )
        for window in reader.read_windows(parse_token_pair, 8192):
            links = link(Bitext(window, lambda word: ids.get(word, len(table.words))))
            pairs = ((" ".join(source), " ".join(target)) for source, target in window)
            writer.write_lines(links if links_only else _format_lines(pairs, links))

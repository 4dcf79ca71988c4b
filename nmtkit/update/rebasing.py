"""Fitting a page's relative links to the folder of its translation."""

import os
import posixpath
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from nmtkit.formats.blocks import Cell
from nmtkit.formats.document import Edit
from nmtkit.formats.page_links import PageLink
from nmtkit.formats.pages import Page
from nmtkit.formats.sites import Site

_RELATIVE_PATH = re.compile(r"(?![/{]|[A-Za-z][\w+.-]*:)[^?#{}]++(?![{}])")


class Rebaser:
    """The paths that one source's links need in its translation.

    `tree` has all the pages' sources with their targets, or is None for a page by itself.
    """

    def __init__(
        self, source: Path, target: Path, site: Site, tree: Mapping[Path, Path] | None
    ) -> None:
        self._folders = normalise_path(source).parent, normalise_path(target).parent
        self._site, self._tree = site, tree
        # Below these two folders, the source and the target have the same path.
        root, target_root = self._folders
        while root.name and root.name == target_root.name:
            root, target_root = root.parent, target_root.parent
        self._depth = len(self._folders[0].relative_to(root).parts)
        self._nested = target_root if target_root.is_relative_to(root) else None

    def find_new_start(self, url: str) -> tuple[str, str] | None:
        """Return how a source's URL begins and must begin instead, if it misses its file."""
        found = _RELATIVE_PATH.match(url)
        if not found or self._site.resolves_links or self._folders[0] == self._folders[1]:
            return None
        path, tree = unquote(found[0]), self._tree or {}
        wanted, reached = (normalise_path(folder / path) for folder in self._folders)
        leaves = posixpath.normpath(path).split("/").count("..") > self._depth
        leaves = leaves or bool(self._nested and wanted.is_relative_to(self._nested))
        # Within the folder, a file may be neither translated nor copied.
        is_left_behind = tree and not self._site.has_fallbacks and wanted not in tree
        if not ((leaves or (is_left_behind and not _exists(reached))) and _exists(wanted)):
            return None
        if (wanted := tree.get(wanted, wanted)) == reached:
            return None
        return _compare_starts(found[0], os.path.relpath(wanted, self._folders[1]))

    def list_edits(
        self,
        source: Page,
        originals: Iterable[PageLink],
        target: Page,
        links: Iterable[PageLink],
        partners: Mapping[Cell, Cell],
    ) -> Iterator[Edit]:
        """Yield the edits for the target's links that are still as in their source's block."""
        owners = {cell: n for n, block in enumerate(target.blocks) for cell in block.cells}
        by_block = _group_by_block(target, links)
        for number, own in _group_by_block(source, originals).items():
            cells = (partners.get(cell) for cell in source.blocks[number].cells)
            found = by_block.get(next((owners[cell] for cell in cells if cell), -1), [])
            starts = {link.url: new for link in own if (new := self.find_new_start(link.url))}
            # `../a` becomes `../../a`, which the source may have as well.
            if sorted(link.url for link in own) != sorted(link.url for link in found):
                done = {url.replace(*change, 1) for url, change in starts.items()}
                found = [link for link in found if link.url not in done]
            for url, start, end in (link for link in found if link.url in starts):
                old, written = starts[url]
                if (place := target.text.find(old, start, end)) >= 0:
                    yield Edit(place, place + len(old), written)


def _group_by_block(page: Page, links: Iterable[PageLink]) -> dict[int, list[PageLink]]:
    """Return a page's links by the index of the block that has them."""
    ends = [block.end for block in page.blocks]
    groups = defaultdict(list)
    for link in links:
        groups[min(bisect_right(ends, link.start), len(ends) - 1)].append(link)
    return groups


def _compare_starts(path: str, new: str) -> tuple[str, str]:
    """Return the start of a written path and what makes it `new`, so its end keeps its spelling."""
    olds, news = path.rstrip("/").split("/"), new.split("/")
    while len(olds) > 1 and len(news) > 1 and unquote(olds[-1]) == news[-1]:
        del olds[-1], news[-1]
    last = olds[-1] if unquote(olds[-1]) == news[-1] else quote(news[-1])
    return "/".join(olds), "/".join([*map(quote, news[:-1]), last])


def _exists(path: Path) -> bool:
    """Tell whether a link's file exists, or the Markdown from which it is built."""
    # Unlike pathlib's, this test does not raise for a name that is too long.
    return any(map(os.path.exists, (str(path), re.sub(r"\.html?\Z", ".md", str(path)))))


def normalise_path(path: Path) -> Path:
    """Make a path absolute and resolve its `..`, as a browser does, whatever symbolic links say."""
    return Path(os.path.normpath(path.absolute()))

"""Making the links of translated pages resolve, once the pages are up to date.

Only anchors and URLs are edited, and the record follows, so every text keeps its state.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from nmtkit.formats.anchors import PageOutline, pin_headings
from nmtkit.formats.dialects import NO_DIALECT, detect_dialect
from nmtkit.formats.document import Edit, ReadOptions
from nmtkit.formats.page_links import PageLink
from nmtkit.formats.pages import Page
from nmtkit.formats.record import RecordRow, locate_record, read_record
from nmtkit.formats.sites import Site, describe_site
from nmtkit.io.writer import write_lines
from nmtkit.update.history import make_link
from nmtkit.update.links import read_links
from nmtkit.update.output import OutputFile
from nmtkit.update.pair import FilePair
from nmtkit.update.plan import plan
from nmtkit.update.rebasing import Rebaser, normalise_path

Isolator = Callable[[Path], AbstractContextManager[object]]

_OTHER_SITE = re.compile(r"//|(?!xref:)[A-Za-z][\w+.-]*:")
_FRAGMENT = re.compile(r"""#([^\s#"'`{}<>]++)""")
# What a link has around the name of its page: a call, an extension, or the name of an index.
_AROUND_NAME = re.compile(
    r"""(?ix) \{[{%][<%]? \s*+ (?: (?:rel)?ref | link | post_url ) \b | [\s"'`{}%<>]
    | (?<=\w) \.(?: md | mdx | markdown | html? ) \b | \b (?: _?index | readme ) \b"""
)


class TranslatedPage(NamedTuple):
    """A page's source and its translation, which need not exist."""

    kind: str
    source: Path
    target: Path
    options: ReadOptions
    is_left_out: bool = False  # it has failed, or is for another run, so links may only lead to it


def repair_links(
    pages: Sequence[TranslatedPage],
    isolate: Isolator,
    dry_run: bool,
    is_tree: bool = True,
    check: Callable[[Path], None] = lambda target: None,
) -> set[Path]:
    """Pin the headings that these pages link to, and fit their relative links to their folders.

    Each page is handled inside `isolate(target)`, and `check` may refuse to have it written.
    Unless the pages are a whole tree, only the links that leave their folder are fitted.
    Return the targets that have changed.
    """
    run = _Repair(pages, is_tree)
    changed, pages = set(), [page for page in pages if not page.is_left_out]
    for page in pages:
        with isolate(page.target):
            run.collect_fragments(page)
    for find_edits in run.find_pins, run.find_new_urls:
        for page in pages:
            with isolate(page.target):
                if page.target.exists() and locate_record(page.target).exists():
                    files = _OpenPage(page)
                    if edits := list(dict.fromkeys(find_edits(files))):
                        check(page.target)
                        changed.add(page.target)
                        if not dry_run:
                            files.write(edits)
    if dry_run:
        write_lines(None, (f"relink\t{path}" for path in sorted(changed)))
    return changed


class _OpenPage:
    """A translated page, which is parsed only when that is needed."""

    def __init__(self, page: TranslatedPage) -> None:
        self.page = page

    def read(self) -> None:
        """Parse both pages, and pair their cells."""
        kind, source, target, options, _ = self.page
        self._output = OutputFile(target, source)
        self._files = files = FilePair(kind, str(source), target, options)
        assert isinstance(files.source, Page)
        assert isinstance(files.target, Page)
        self.source, self.target, merge = files.source, files.target, files.open_merge()
        cells = list(self.source.parts), list(self.target.parts)
        self.partners = {
            cells[0][action.source]: cells[1][action.target]
            for action in plan(merge.sources, merge.targets, files.rows)
            if action.source is not None and action.target is not None
        }

    def write(self, edits: Iterable[Edit]) -> None:
        """Write the edited page, with a record in which each changed text has its old row."""
        files = self._files
        content = self.target.file.encode_edited(edits)
        with files.explain_breakage():
            parts = files.parse_new(content, Page).parts.values()
        record = read_record(files.path, files.old)
        if record and not record.version_1_rows and len(parts) == len(self.target.parts):
            pairs = zip(self.target.parts.values(), parts, strict=True)
            new = {old.fingerprint: part.fingerprint for old, part in pairs}
            rows = list(_rename_texts(record.rows, new))
            self._output.write(content, record._replace(rows=rows))


def _rename_texts(rows: Sequence[RecordRow], new: Mapping[str, str]) -> Iterator[RecordRow]:
    """Yield rows with new fingerprints for their texts, also in the links between the rows."""
    renamed = [replace(row, target=new.get(row.target, row.target)) for row in rows]
    links = {make_link(a): make_link(b) for a, b in zip(rows, renamed, strict=True)}
    return (replace(row, after=links.get(row.after, row.after)) for row in renamed)


class _Repair:
    """The links between the pages of one language."""

    def __init__(self, pages: Sequence[TranslatedPage], is_tree: bool) -> None:
        self._is_tree, self._has_hugo_calls = is_tree, False
        self._targets = {normalise_path(page.source): normalise_path(page.target) for page in pages}
        self._by_name: dict[str, list[Path]] = defaultdict(list)
        for source in self._targets:
            self._by_name[_get_page_name(source.as_posix())].append(source)
        self._links: dict[Path, list[PageLink]] = {}  # by the page that has them
        # The fragments of links to each source. None stands for a page that is not known.
        self._linked: dict[Path | None, set[str]] = defaultdict(set)
        self._renamed: dict[Path, dict[str, str]] = {}

    def collect_fragments(self, page: TranslatedPage) -> None:
        """Note the links of a translation, or those of the source that may stand in for it."""
        path = page.target if page.target.exists() else page.source
        self._links[page.source] = links = read_links(path, page.kind, page.options.encoding)
        self._has_hugo_calls |= any(link.url.startswith(("{{<", "{{%")) for link in links)
        for link in links:
            for source, fragment in self._resolve(link.url, page):
                self._linked[source].add(fragment)

    def _resolve(self, url: str, page: TranslatedPage) -> Iterator[tuple[Path | None, str]]:
        """Yield each source that a link with a fragment may lead to, with that fragment.

        Generators map URLs to files in many ways, so a page's name alone is enough.
        """
        if _OTHER_SITE.match(url) or not (found := _FRAGMENT.search(url)):
            return
        path, source = unquote(url[: found.start()].partition("?")[0]), normalise_path(page.source)
        exact = normalise_path(source.parent / path) if path else source
        named = [exact] if exact in self._targets else self._by_name.get(_get_page_name(path))
        fragment = unquote(found[1])
        yield from ((one, fragment) for one in named) if named else [(None, fragment)]

    def _describe_site(self, page: TranslatedPage) -> Site:
        dialect = page.options.dialect or detect_dialect(str(page.source), page.kind)
        if dialect == NO_DIALECT and not page.options.dialect and self._has_hugo_calls:
            dialect = "hugo"
        return describe_site(dialect, page.source, page.target)

    def find_pins(self, files: _OpenPage) -> list[Edit]:
        """Return the edits that give a page's headings the ids that links expect."""
        source = normalise_path(files.page.source)
        linked = self._linked[source] | self._linked[None]
        if files.page.kind != "markdown" or not linked:
            return []
        files.read()
        outlines, site = (
            (PageOutline(files.source), PageOutline(files.target)),
            self._describe_site(files.page),
        )
        edits, self._renamed[source] = pin_headings(*outlines, files.partners, linked, site)
        return edits

    def find_new_urls(self, files: _OpenPage) -> Iterator[Edit]:
        """Yield the edits that make a page's links lead where those of its source do."""
        page = files.page
        urls = {link.url for link in self._links.get(page.source, ())}
        fragments = {url: name for url in urls if (name := self._find_new_fragment(url, page))}
        site = self._describe_site(page)
        rebaser = Rebaser(page.source, page.target, site, self._targets if self._is_tree else None)
        if not (fragments or any(map(rebaser.find_new_start, urls))):
            return
        files.read()
        originals = read_links(page.source, page.kind, files.source.file.encoding)
        links = read_links(page.target, page.kind, files.target.file.encoding)
        for url, start, end in links:
            if url in fragments and (found := _FRAGMENT.search(files.target.text, start, end)):
                yield Edit(*found.span(1), fragments[url])
        yield from rebaser.list_edits(files.source, originals, files.target, links, files.partners)

    def _find_new_fragment(self, url: str, page: TranslatedPage) -> str:
        """Return the id that a link's heading has in place of its source's, if there is one."""
        found = list(self._resolve(url, page))
        names = {
            renamed[fragment]
            for source, fragment in found
            for renamed in ([self._renamed.get(source, {})] if source else self._renamed.values())
            if fragment in renamed
        }
        return names.pop() if len(names) == 1 else ""


def _get_page_name(path: str) -> str:
    """Return the name that a page's file shares with its URL: its own, or an index's folder's."""
    return _AROUND_NAME.sub("", path).rstrip("/").rpartition("/")[2].lower()

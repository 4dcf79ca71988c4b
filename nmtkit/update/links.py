"""The files that pages link to, directly or through style sheets, and their copies."""

import os
import posixpath
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from urllib.parse import unquote

import yaml

from nmtkit.formats.document import read_whole
from nmtkit.formats.html import open_html_page
from nmtkit.formats.locales import is_listed
from nmtkit.formats.page_links import MEDIA, TO_HEADING, PageLink, find_links
from nmtkit.formats.pages import Page, read_page_bytes
from nmtkit.formats.record import Record, RecordRow, compute_fingerprint, read_record
from nmtkit.formats.registry import identify_format
from nmtkit.io.reader import Source
from nmtkit.update.output import OutputFile

_SITE_ROOT = re.compile(r"\A\{[^/]*\}(?=/)")  # {{ site.baseurl }}/a.png


def follow_links(
    root: Path, pages: Iterable[str], isolate: Callable[[str], AbstractContextManager[object]]
) -> list[str]:
    """Return the files under `root` that pages link to, directly or through style sheets.

    Paths are relative to `root`. Each file is read inside `isolate(path)`, which handles errors.
    """
    linked: set[str] = set()
    waiting = list(pages)
    while waiting:
        page = waiting.pop()
        with isolate(page):
            links = read_links(root / page, identify_format(page))
            for path in {_resolve_url(link.url, page) for link in links} - linked:
                if _is_public_file(root, path):
                    linked.add(path)
                    if path.lower().endswith(".css"):
                        waiting.append(path)
    return sorted(linked)


def update_copy(source: Path, target: Path, dry_run: bool) -> bool:
    """Copy a file with a record, if the target is missing or an outdated copy. Tell if it is."""
    output, content = OutputFile(target, source), source.read_bytes()
    if target.exists():
        old = target.read_bytes()
        record = read_record(target, old) or Record()
        copies = [*(row.target for row in record.rows), *(r.target for r in record.version_1_rows)]
        if content == old or compute_fingerprint(old) not in copies:
            return False
    if not dry_run:
        fingerprint = compute_fingerprint(content)
        record = Record([RecordRow("", "copy", fingerprint, fingerprint)])
        output.write(content, record, verbatim=True)
    return True


def _resolve_url(url: str, page: str) -> str:
    """Return the path from the root that a URL on a page names, or "" if it is on another site."""
    path = re.split("[?#]", _SITE_ROOT.sub("", url.strip()), maxsplit=1)[0]
    if re.match(r"//|[A-Za-z][\w+.-]*:", path):
        return ""
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(path))).lstrip("/")


def _is_public_file(root: Path, path: str) -> bool:
    """Tell whether a path is a file inside `root` and not hidden, wherever symbolic links lead."""
    # Unlike pathlib's, this test does not raise for a name that is too long.
    if not os.path.isfile(root / path):  # noqa: PTH113
        return False
    real = os.path.relpath((root / path).resolve(), root.resolve())
    return all(map(is_listed, f"{path}/{real}".split("/")))  # `..` looks hidden too


def read_links(path: Path, kind: str, encoding: str | None = None) -> list[PageLink]:
    """Return the URLs in a Markdown page, an HTML page or a style sheet."""
    source = Source(path)
    if kind == "html":
        page = open_html_page(source, encoding)
    elif kind == "markdown":
        page = Page(read_page_bytes(source), encoding, source.name)
    else:
        return list(find_links(read_whole(source).decode(errors="replace"), kind))
    start = page.add_front_matter()
    links = list(find_links("\n" * start + page.text[start:], kind))
    for value in _list_front_matter_values(page.text[:start].strip()):
        if MEDIA.search(value) or TO_HEADING.fullmatch(value):
            place = page.text.find(value, 0, start)  # with escapes, it is not found
            links.append(PageLink(value, max(place, 0), 0 if place < 0 else place + len(value)))
    return links


def _list_front_matter_values(text: str) -> Iterator[str]:
    """Yield the strings at any depth of YAML or TOML front matter, given with its fences."""
    if text.startswith("---"):
        events = yaml.parse(text[:-3], yaml.SafeLoader)
        yield from (event.value for event in events if isinstance(event, yaml.ScalarEvent))
        return
    values: list[object] = [tomllib.loads(text[3:-3])]
    while values:
        value = values.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value

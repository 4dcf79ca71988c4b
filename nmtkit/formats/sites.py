"""How the generator of a page's site treats headings' anchors and relative links."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nmtkit.formats.dialects import DIALECTS, MOST_FOLDERS


class Site(NamedTuple):
    """What a generator does. The defaults are those of GitHub and of CommonMark."""

    id_pattern: str = ""  # what follows a heading to set its id, or "" if that would show as text
    keeps_html: bool = True  # so an empty element can be an anchor
    resolves_links: bool = False  # it finds a link's destination for each language by itself
    has_fallbacks: bool = False  # it may serve a source in place of a missing translation
    repeat_mark: str = "-"  # before the number in the id of a repeated heading


_SITES = {
    "hugo": Site(" {#%s}", keeps_html=False, resolves_links=True),
    "docusaurus": Site(" {#%s}", has_fallbacks=True),
    "jekyll": Site(has_fallbacks=True),  # it reads `{#id}`, but GitHub shows the same files
    "mkdocs": Site(has_fallbacks=True, repeat_mark="_"),
}
_ATTR_LIST = re.compile(r"(?m)^[^#\n]*?(?<![\w-])(?:attr_list\b|(?:- +|\.)extra\b(?!:))")
_STATIC_I18N = re.compile(r"(?m)^[ -]++i18n *:")


def describe_site(dialect: str, source: Path, target: Path) -> Site:
    """Return what the generator of a dialect does with a source's translation at `target`."""
    site = _SITES.get(dialect, Site())
    if dialect == "hugo" and any(any(source.parent.glob(p)) for p in DIALECTS[dialect].markers):
        return Site()  # a README beside the configuration is no page of the site
    if dialect != "mkdocs" or not (configs := _find_mkdocs_configs(source)):
        return site
    texts = [""]
    with suppress(OSError):
        texts = [path.read_text("utf-8", "replace") for path in configs]
    return site._replace(
        # Without the spaces, the macros plugin would take it for the start of a comment.
        id_pattern=" { #%s }" if all(map(_ATTR_LIST.search, texts)) else "",
        resolves_links=any(map(_STATIC_I18N.search, texts)),
        has_fallbacks=not target.absolute().is_relative_to(configs[0].parent / "docs"),
    )


def _find_mkdocs_configs(page: Path) -> list[Path]:
    found = (sorted(one.glob("mkdocs.y*ml")) for one in page.absolute().parents[:MOST_FOLDERS])
    return next(filter(None, found), [])

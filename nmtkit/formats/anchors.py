"""The ids of a Markdown page's headings, and the edits that give a translated heading its old id.

A generator derives a heading's id from its text, so a translation changes it. The heading is then
*pinned*: it gets its source's id written out, which no later edit of its text changes.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import unescape
from typing import NamedTuple

from nmtkit.formats.blocks import Cell
from nmtkit.formats.document import Edit
from nmtkit.formats.pages import Page
from nmtkit.formats.sites import Site
from nmtkit.markup.markdown import Markdown
from nmtkit.markup.segment import Span, Syntax

HTML_ANCHOR = '<a id="%s"></a>'

_ATTRIBUTES = re.compile(
    r"(?<![ \t])[ \t]*+\\?\{(?P<mark>:|/\*)?(?P<list>[^{}\n]*+)\}(?=[ \t#]*+$)"
)
_ID = re.compile(r"""(?<!\S)(?:\#|id=["']?)([^\s"'*]++)""")
_WRITTEN_ID = re.compile(r"""(?:\b(?:id|name)=["']?|\{:?(?:[^{}#\n<%]*\s)?\#)([^\s"'<>{}*]++)""")
_SAFE_ID = re.compile(r"[\w.:-]+")
_TAB = re.compile(r'===[+!]* +"(.+)"|///+ *tab *\| *(.+)')
_TAG = re.compile(r"<[^<>]*>")


def _slug_as_github(text: str) -> str:
    """Return a heading's id on GitHub, which Hugo, Docusaurus, Jekyll and DocFX follow."""
    kept = (c for c in text.lower() if c in " -_" or unicodedata.category(c)[0] in "LNM")
    return "".join(kept).replace(" ", "-")


def _slug_as_mkdocs(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", plain).strip().lower())


def _reduce(text: str) -> str:
    """Return what any way of making ids keeps of a text: its letters and digits."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


# Each way of making ids, with its mark before the number of a repeated one.
_SLUGGERS: tuple[tuple[Callable[[str], str], str], ...] = (
    (_slug_as_github, "-"),
    (_slug_as_mkdocs, "_"),
)


class Heading(NamedTuple):
    """A heading, or the title of a tab, which has an id in MkDocs too."""

    cell: Cell
    text: str  # as readers see it
    end: int  # of its text, where anchors may follow
    line_end: int
    attributes: re.Match[str] | None  # such as `{#id}` or `{ .wide }`

    @property
    def own_id(self) -> str:
        found = _ID.search(self.attributes["list"]) if self.attributes else None
        return found[1] if found else ""


class PageOutline:
    """A page's headings, by the ids that generators give them."""

    def __init__(self, page: Page) -> None:
        self.text = page.text
        self.headings = {heading.cell: heading for heading in _list_headings(page)}
        self.written_ids = set(_WRITTEN_ID.findall(page.text))
        self._ids = {mark: self._number(slug, mark) for slug, mark in _SLUGGERS}
        self.tabs = {tab.cell: tab for tab in _list_tabs(page, self.headings)}
        self._reduced = {
            **{_reduce(name): tab for tab in self.tabs.values() for name in tab.text.split("\n")},
            **self._number(_reduce, ""),
        }

    def _number(self, slug: Callable[[str], str], mark: str) -> dict[str, Heading]:
        """Return the headings by their ids, of which a repeated one gets the next free number."""
        ids = {one.own_id: one for one in self.headings.values() if one.own_id}
        repeats: Counter[str] = Counter()
        for heading in (one for one in self.headings.values() if not one.own_id):
            name = base = slug(heading.text)
            while not name or name in ids:
                repeats[base] += 1
                name = f"{base}{mark}{repeats[base]}"
            ids[name] = heading
        return ids

    def find_heading(self, name: str, site: Site) -> Heading | None:
        """Return the heading that a link's fragment means, even if the site has its own ids."""
        found = (ids.get(name) for ids in (self._ids[site.repeat_mark], *self._ids.values()))
        is_other = name in self.written_ids
        return next(filter(None, found), None if is_other else self._reduced.get(_reduce(name)))

    def has_id(self, heading: Heading, name: str, source: "PageOutline") -> bool:
        """Tell whether a translated heading has an id in each way in which its source has it."""
        if heading.own_id == name or HTML_ANCHOR % name in self.get_line(heading):
            return True
        ways = [self._ids[mark] for mark, ids in source._ids.items() if name in ids]
        return bool(ways) and all(ids.get(name) is heading for ids in ways)

    def get_line(self, heading: Heading) -> str:
        return self.text[heading.cell.start : heading.line_end]

    def get_id(self, heading: Heading, site: Site) -> str:
        return next(name for name, one in self._ids[site.repeat_mark].items() if one is heading)


def _list_headings(page: Page) -> Iterator[Heading]:
    for cell in page.parts:
        if cell.nesting[-1:] == ("Heading",) and cell.kind[0] == "h":
            line_end = page.text.find("\n", cell.end)
            line_end = len(page.text[:line_end].rstrip("\r")) if line_end >= 0 else len(page.text)
            attributes = _ATTRIBUTES.search(page.text, cell.start, line_end)
            if attributes and not (attributes["mark"] or re.search("[.#=]", attributes["list"])):
                attributes = None  # {name}
            end = min(cell.end, attributes.start()) if attributes else cell.end
            syntax = cell.units[0].syntax if cell.units else Markdown(inline=True)
            text = _read_visible(page.text[cell.start : end], syntax)
            yield Heading(cell, text, end, line_end, attributes)


def _list_tabs(page: Page, headings: Mapping[Cell, Heading]) -> Iterator[Heading]:
    """Yield the titles of tabs. Their ids may begin with their headings', so each has two texts."""
    above = ""
    for cell in page.parts:
        above = headings[cell].text if cell in headings else above
        if cell.kind == "<line" and (tab := _TAB.match(page.text, cell.start, cell.end)):
            title = _read_visible(tab[1] or tab[2], Markdown(inline=True))
            end = tab.end(tab.lastindex or 0)
            yield Heading(cell, f"{title}\n{above} {title}", end, cell.end, None)


def _read_visible(text: str, syntax: Syntax) -> str:
    return "".join(map(_get_visible, syntax.parse(text))).strip()


def _get_visible(part: str | Span) -> str:
    """Return the text that a part of a heading adds to its id."""
    if isinstance(part, str):
        return part
    if part.kind != "code":
        return ""
    return (
        part.text.strip("`").strip() if part.text[0] == "`" else unescape(_TAG.sub("", part.text))
    )


class Pins(NamedTuple):
    """What makes the links to a translated page work."""

    edits: list[Edit]
    renamed: dict[str, str]  # the ids that their headings cannot take, with those that they have


def pin_headings(
    source: PageOutline,
    target: PageOutline,
    partners: Mapping[Cell, Cell],
    linked: Iterable[str],
    site: Site,
) -> Pins:
    """Give translated headings those of their sources' ids that are `linked` to.

    `partners` has the target's cell for each one of the source.
    """
    names = sorted(filter(_SAFE_ID.fullmatch, set(linked)))
    originals = {name: found for name in names if (found := source.find_heading(name, site))}
    # A translator's own links may lead to the translated heading, which then must keep its id.
    in_use = {
        one.cell for n in names if n not in originals and (one := target.find_heading(n, site))
    }
    places = target.headings | target.tabs
    wanted: dict[Cell, list[str]] = {}
    for name, original in originals.items():
        heading = places.get(partners.get(original.cell, original.cell))
        if heading and not target.has_id(heading, name, source):
            is_same = heading.text == original.text and target.find_heading(name, site) is heading
            is_added = name in target.written_ids and name not in source.written_ids
            is_elsewhere = is_added and not _find_holders(target, [name])
            if not (is_same or is_elsewhere):
                wanted.setdefault(heading.cell, []).append(name)
    # A heading that was added to the source may have taken over the id of a repeated one.
    moved = _find_holders(target, [name for own in wanted.values() for name in own])
    pins = Pins([edit for edits in moved.values() for edit in edits], {})
    for cell, own in wanted.items():
        heading = places[cell]
        is_free = not heading.own_id or any(heading.own_id in names for names in wanted.values())
        if site.id_pattern and is_free and cell in target.headings and cell not in in_use:
            last = [_write_id(heading, own.pop(0), site, is_cleared=bool(heading.own_id))]
        else:
            last = []
        if site.keeps_html:
            pins.edits.extend(Edit(heading.end, heading.end, HTML_ANCHOR % name) for name in own)
        elif not last and cell in target.headings:
            pins.renamed.update(dict.fromkeys(own, target.get_id(heading, site)))
        pins.edits.extend(last)
    return pins


def _find_holders(target: PageOutline, names: Sequence[str]) -> dict[Cell, list[Edit]]:
    """Return the headings that are pinned to any of these ids, with the edits that free them."""
    found: dict[Cell, list[Edit]] = {}
    for cell, heading in target.headings.items():
        for name in names:
            if (place := target.text.find(HTML_ANCHOR % name, cell.start, heading.line_end)) >= 0:
                found.setdefault(cell, []).append(Edit(place, place + len(HTML_ANCHOR % name), ""))
            elif heading.own_id == name and (attributes := heading.attributes):
                rest = attributes[0].replace(f"#{name}", "", 1)
                rest = rest if any(map(str.isalnum, rest)) else ""
                found.setdefault(cell, []).append(Edit(*attributes.span(), rest))
    return found


def _write_id(heading: Heading, name: str, site: Site, is_cleared: bool) -> Edit:
    """Return the edit that sets a heading's id, within its list of attributes if it has one."""
    if heading.attributes and not is_cleared:
        place = heading.attributes.start("list") + len(heading.attributes["list"].rstrip())
        return Edit(place, place, f" #{name}")
    # Any closing `##` goes, since generators disagree about which side of the id it belongs on.
    place = heading.attributes.end() if heading.attributes else heading.cell.end
    return Edit(place, heading.line_end, site.id_pattern % name)

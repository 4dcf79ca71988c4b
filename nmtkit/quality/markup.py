"""Compares a translation's tags and marks with its source's.

People may add, drop or alter emphasis. It is an error if a reader would see raw markup, or if a
link or a tag that the program fills in is lost.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nmtkit.errors import quote
from nmtkit.formats.blocks import Block, BlockDocument
from nmtkit.markup import html_tags
from nmtkit.markup.html import Html
from nmtkit.markup.html_tags import HtmlToken, tokenize_html
from nmtkit.markup.icu import Icu
from nmtkit.markup.segment import Segment, Syntax, extract_own_text, list_layers, list_spans
from nmtkit.quality.issues import Issue
from nmtkit.quality.outline import strip_markup
from nmtkit.text.records import CACHE_SIZE

# The elements that only style their text, or only break it.
_STYLING = frozenset(
    {"abbr", "b", "bdi", "bdo", "big", "br", "cite", "code", "del", "dfn", "em", "font", "hr", "i"}
    | {"ins", "kbd", "mark", "nobr", "p", "q", "s", "samp", "small", "span", "strike", "strong"}
    | {"sub", "sup", "tt", "u", "var", "wbr"}
)
_KNOWN = _STYLING | html_tags.BLOCKS | {"a", "img", "button", "label"}
_ADDRESSES = ("href", "src")
_ADDRESS_IN_BRACKETS = re.compile(r"<[\w+.-]+://")
_BROKEN_TAG = re.compile(r"<\s+/?\s*\w+\s*>|</\s+\w+\s*>|<\\\w+>|＜/?\w+＞|&\s+\w+;|&\w+\s+;")
# What a reader of Markdown or reStructuredText would see of a span that no longer parses.
_SURE_MARKS = re.compile(r"\*\*|`|\]\(|\{\{[<%]|[>%]\}\}|\{%|%\}")
_MARKS = ("*", "_", "[", "]", "{{", "}}", "~~")
_EXPRESSION = re.compile(r"\{[{%][-<%\s]*(/?[\w.]*)")


class _Tags(NamedTuple):
    """The HTML in a message, with that of all its branches."""

    starts: dict[str, list[HtmlToken]]  # by name
    paired: set[str]
    unpaired: Counter[str]  # as they would be written, such as `</b>`
    is_crossed: bool


def _list_texts(text: str, syntax: Syntax) -> Iterator[str]:
    """Yield a message and each of its branches, with the placeholders made harmless."""
    segment = syntax.parse(text)
    yield "".join(
        p if isinstance(p, str) else re.sub(r"(?s)[<>\"'\s].*", "", p.text) for p in segment
    )
    for span in list_spans(segment):
        for start, end, inner in span.flows:
            yield from _list_texts(span.text[start:end], inner)


def _read_tags(texts: tuple[str, ...]) -> _Tags:
    tags, is_crossed = _Tags({}, set(), Counter(), False), False
    for text in texts:
        opened: list[str] = []
        for tag in tokenize_html(text, 0, len(text)):
            written = text[tag.start : tag.end]
            if _ADDRESS_IN_BRACKETS.match(written):
                continue
            if (
                tag.name not in _KNOWN
                and (name := re.match(r"</?([^\s/>]+)", written))
                and tag.name
            ):
                tag = tag._replace(name=name[1])  # a component's name depends on its case
            if tag.kind == "start" and tag.name[0] != "{":
                tags.starts.setdefault(tag.name, []).append(tag)
                opened += [] if html_tags.is_void(tag) or written.endswith("/>") else [tag.name]
            elif tag.kind == "end" and tag.name in opened:
                is_crossed |= opened[-1] != tag.name and opened[-1] in _KNOWN | tags.paired
                del opened[len(opened) - 1 - opened[::-1].index(tag.name)]
                tags.paired.add(tag.name)
            elif tag.kind == "end" and tag.name[0] != "{" and tag.name != "br":
                tags.unpaired[f"</{tag.name}>"] += 1
            elif tag.kind == "statement" and written[0] == "<" and written[1] != "%":
                tags.unpaired[re.sub(r"(?s)(?<=\w)\W.*", "", written)] += 1
        tags.unpaired.update(f"<{name}>" for name in opened)
    return tags._replace(is_crossed=is_crossed)


_read_source_tags = lru_cache(CACHE_SIZE // 2)(_read_tags)


def find_markup_faults(source: str, translation: str, syntax: Syntax) -> list[Issue]:
    """Report broken, lost and added markup."""
    plain, sides = strip_markup(syntax), (source, translation)
    markup = [layer for layer in list_layers(syntax) if layer not in list_layers(plain)]
    issues: list[Issue] = []
    wanted: tuple[str, ...]
    found: tuple[str, ...]
    if markup and not isinstance(markup[-1], Html):
        segments = [syntax.parse(text) for text in sides]
        issues = list(_compare_marks(segments[0], segments[1], translation))
        tags = [(s.text for s in list_spans(one) if s.text[:1] == "<") for one in segments]
        wanted, found = ((" ".join(side),) for side in tags)
    elif any(sign in source or sign in translation for sign in "<&"):
        wanted, found = (tuple(_list_texts(text, plain)) for text in sides)
    else:
        return []
    # To FormatJS, every tag is an argument. Flutter and Android's ICU have no tags at all.
    is_strict = any(type(layer) is Icu for layer in list_layers(plain))
    return issues + list(_compare_tags(wanted, found, is_strict))[:1]


def _compare_tags(
    sources: tuple[str, ...], translations: tuple[str, ...], is_strict: bool
) -> Iterator[Issue]:
    """Yield what is wrong with a translation's HTML, the worst first."""
    wanted, found = _read_source_tags(sources), _read_tags(translations)
    if not _BROKEN_TAG.search(" ".join(sources)) and ("<" in sources[0] or "&" in sources[0]):
        for broken in _BROKEN_TAG.findall(" ".join(translations)):
            yield Issue("markup", f"{quote(broken)} is broken")
    # An unpaired word in brackets, as in `copy <file>`, is text, and may be translated.
    real = wanted.paired | (_STYLING if _KNOWN & wanted.starts.keys() else set()) | {"a"}
    for text in found.unpaired - wanted.unpaired:
        name = re.sub(r"^</?|\W.*", "", text)
        is_repeated = text in wanted.unpaired and len(translations) > 1
        if (
            name in real or text.startswith("</") or (is_strict and name in _KNOWN)
        ) and not is_repeated:
            problem = "is never closed" if text[1] != "/" or text[-1] != ">" else "closes nothing"
            is_html = any("<" in source for source in sources) or (is_strict and text[1] != "/")
            yield Issue("markup" if is_html else "formatting", f"{quote(text)} {problem}")
    if found.is_crossed and not wanted.is_crossed:
        yield Issue("markup", "its tags overlap")
    lost, added = (
        [name for name in _list_real(one) if name not in other.starts]
        for one, other in ((wanted, found), (found, wanted))
    )
    for name in lost:
        if name not in _STYLING:
            yield Issue("markup", f"it lacks {quote(f'<{name}>')}")
    for name in added:
        if (name not in _KNOWN and (wanted.paired or lost)) or (is_strict and name in found.paired):
            yield Issue("markup", f"it adds {quote(f'<{name}>')}")
    for name in wanted.starts.keys() & found.starts.keys():
        yield from _compare_attributes(wanted.starts[name], found.starts[name])
    if len(sources) == 1 and len(found.starts.get("a", ())) < _count_links(wanted):
        yield Issue("markup", "it lacks one of the links")
    for verb, names in ("lacks", lost), ("adds", added):
        for name in names:
            if name not in ("br", "wbr", "nobr", "bdi") or not wanted.starts:
                yield Issue("formatting", f"it {verb} {quote(f'<{name}>')}")


def _list_real(tags: _Tags) -> list[str]:
    """List the names of the elements that are closed or need no closing, unlike `<file>`."""
    return [name for name in tags.starts if name in tags.paired or f"<{name}>" not in tags.unpaired]


def _count_links(tags: _Tags) -> int:
    """Count the different addresses that a message links to."""
    return len({tag.get_attribute("href") for tag in tags.starts.get("a", ())})


def _compare_attributes(wanted: list[HtmlToken], found: list[HtmlToken]) -> Iterator[Issue]:
    """Report an attribute that is renamed or wrongly quoted, and a link that has no address."""
    known, own = (
        {k: v for tag in side for k, v in (tag.attributes or {}).items()}
        for side in (wanted, found)
    )
    lost, added = sorted(known.keys() - own.keys()), sorted(own.keys() - known.keys())
    for name in lost:
        if name in _ADDRESSES or (added and added[0] not in ("lang", "dir", "hreflang", "title")):
            yield Issue("markup", f"its <{wanted[0].name}> lacks {quote(name)}")
    for tag in found:
        for name, attribute in (tag.attributes or {}).items():
            is_bare = name in known and known[name].quote and not attribute.quote
            if is_bare and re.search("[\"'“”„«»‘’]", attribute.value):
                yield Issue("markup", f"{quote(name)} needs straight quotes on both sides")


def _compare_marks(source: Segment, translation: Segment, written: str) -> Iterator[Issue]:
    """Report the marks of Markdown or reStructuredText that a reader would see, and lost links."""
    texts = [extract_own_text(side) for side in (source, translation)]
    spans = [[span.text for span in list_spans(side)] for side in (source, translation)]
    shown = list(Counter(_SURE_MARKS.findall(texts[1])) - Counter(_SURE_MARKS.findall(texts[0])))
    for mark in _MARKS:
        counts = [sum(text.count(mark) for text in side if text[:1] != "`") for side in spans]
        if texts[1].count(mark) > texts[0].count(mark) and counts[1] < counts[0]:
            shown.append(mark)
    for mark in shown if spans[0] else ():
        if f"\\{mark[0]}" not in written:
            yield Issue("markup", f"{quote(mark)} would be shown, as its markup is broken")
            return
    links = [sum(text.startswith(("](", "][", "![")) for text in side) for side in spans]
    if links[1] < links[0]:
        yield Issue("formatting", "it lacks a link or an image")
    wanted, found = ({m[1]: t for t in side if (m := _EXPRESSION.match(t))} for side in spans)
    for name in sorted(wanted.keys() - found.keys())[:1]:
        yield Issue("formatting", f"it lacks {quote(wanted[name])}")


def find_unpaired_blocks(source: BlockDocument, page: BlockDocument) -> Iterator[tuple[int, Issue]]:
    """Yield the line of each tag or shortcode around a page's blocks that has lost its partner."""
    paired = {_name_block(opener) for opener in source.openers.values() if opener}
    usual = Counter(map(_name_block, _list_unpaired_blocks(source)))
    for block in _list_unpaired_blocks(page):
        name, is_closer = _name_block(block), block in page.openers
        usual[name] -= 1
        if usual[name] < 0 and (is_closer or name in paired):
            problem = "closes nothing" if is_closer else "is never closed"
            line = page.file.find_line_number(block.start)
            yield line, Issue("markup", f"{quote(block.cells[0].text)} {problem}")


def _list_unpaired_blocks(page: BlockDocument) -> list[Block]:
    paired = {block for pair in page.openers.items() if pair[1] for block in pair}
    return [b for b in page.blocks if b.cells[0].kind.startswith("<") and b not in paired]


def _name_block(block: Block) -> str:
    """Return the start of a block's markup up to its name, such as `{{<note` or `</div`."""
    return re.sub(r"(?s)\s|(?<=\w)[^\w-].*", "", block.cells[0].text)

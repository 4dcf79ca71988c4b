"""The files that a page or a style sheet links to. A name in prose, code or a comment is none."""

import os
import posixpath
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pyromark
import yaml

from nmtkit.formats.document import ReadOptions, read_whole
from nmtkit.formats.html import read_html
from nmtkit.formats.locales import is_listed
from nmtkit.formats.markdown import PARAGRAPH_CODE, mask_directives
from nmtkit.formats.pages import Page, read_page_bytes
from nmtkit.formats.record import Record, RecordRow, compute_fingerprint, read_record
from nmtkit.formats.registry import identify_format
from nmtkit.io.reader import Source
from nmtkit.markup.html_tags import HtmlToken, tokenize_html
from nmtkit.markup.markdown_events import OPTIONS, mask_expressions, parse_events
from nmtkit.update.output import OutputFile

_URL_ATTRIBUTES = ("href", "src", "poster", "data", "background", "data-src", "xlink:href")
# Components, shortcodes and <meta> use these for other things too, so they count only for media.
_MEDIA_ATTRIBUTES = ("image", "img", "thumbnail", "cover", "link", "url", "file", "path", "content")
_MEDIA = re.compile(
    r"\.(?:a?png|avif|bmp|gif|ico|jpe?g|svg|tiff?|webp|flac|m4[av]|mov|mp[34]|og[agv]|wav|webm)\Z",
    re.IGNORECASE,
)
_SRCSET_URL = re.compile(r"[\s,]*+(?:(\S+?),(?=\s)|(\S++)[^,]*+)")
_STRING = r""" "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? """
# Comments and strings are matched too, so that a `url()` inside them is passed over.
_CSS_TOKEN = re.compile(
    rf"""
    /\* .*? (?: \*/ | \Z )
    | (?: \b url\( | @import ) \s*+ (?P<quoted> {_STRING} )
    | \b url\( \s*+ (?P<bare> (?: [^\s()\\] | \\. )++ )
    | {_STRING}
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_SCRIPT_TOKEN = re.compile(
    rf"""
    /\* .*? (?: \*/ | \Z ) | // [^\n]*+ | ` [^`]*+ `?
    | \b (?: from | import | require\( ) \s*+ (?P<quoted> {_STRING} )
    | {_STRING}
    """,
    re.VERBOSE | re.DOTALL,
)
_SHORTCODE = re.compile(
    r"""
    \{ (?: \{[<%] | % ) (?! \s*+ /\* ) (?P<call> [^{}]*+ ) \}        # {{< figure src="a.png" >}}
    | \{\{ \s*+ ["'] (?P<url> [^"'{}]++ ) ["'] \s*+ \| \s*+ (?:relative|absolute)_url
    """,
    re.VERBOSE,
)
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
            for path in {_resolve_url(url, page) for url in _list_urls(root / page)} - linked:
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


def _list_urls(path: Path) -> Iterator[str]:
    """Yield the URLs in a Markdown page, an HTML page or a style sheet."""
    source, kind = Source(path), identify_format(path)
    if kind == "markdown":
        page = Page(read_page_bytes(source), None, source.name)
    elif kind == "html":
        page = read_html(source, ReadOptions())
    else:
        yield from _find_in_code(_CSS_TOKEN, read_whole(source).decode(errors="replace"))
        return
    start = page.add_front_matter()
    yield from filter(_MEDIA.search, _list_front_matter_values(page.text[:start].strip()))
    body = _Body(page.text[start:])
    yield from body.find_in_markdown() if kind == "markdown" else body.find_in_html()
    yield from body.find_in_shortcodes()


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


def _find_in_code(tokens: re.Pattern[str], code: str) -> Iterator[str]:
    """Yield the URLs that the tokens of a style sheet or a script hold, without their quotes."""
    for token in tokens.finditer(code):
        if token.lastgroup:
            url = token["quoted"][1:-1] if token["quoted"] else token["bare"]
            yield re.sub(r"\\(.)", r"\1", url)


def _find_in_attributes(tag: HtmlToken) -> Iterator[str]:
    for name, attribute in (tag.attributes or {}).items():
        value = unescape(attribute.value)
        if name in _URL_ATTRIBUTES or (name in _MEDIA_ATTRIBUTES and _MEDIA.search(value)):
            yield value
        elif name.endswith("srcset"):
            yield from (found[1] or found[2] for found in _SRCSET_URL.finditer(f"{value} x"))
        elif name == "style":
            yield from _find_in_code(_CSS_TOKEN, value)


class _Body:
    """The body of a page. Its parsers note where code and comments are, which hold no shortcode."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._is_inert = bytearray(len(text) + 1)  # for each character

    def _mark_inert(self, start: int, end: int) -> None:
        self._is_inert[start:end] = b"\1" * (end - start)

    def find_in_markdown(self) -> Iterator[str]:
        """Yield the URLs of links, images, definitions, embedded HTML and MDX imports."""
        masked, directives = mask_directives(self._text, mask_expressions(self._text))
        for definition in pyromark.reference_definitions(masked, options=OPTIONS).values():
            yield definition["dest"]
        for event in parse_events(masked):
            directive = directives.get(event.start) if event.name == "Heading" else None
            start = directive.start if directive else event.start
            if event.edge == "End" or self._is_inert[start]:
                continue
            if (directive or event.name == "Paragraph") and (
                code := PARAGRAPH_CODE.match(self._text, start)
            ):
                self._mark_inert(*code.span())
                if code[0].startswith(("import", "export")):
                    yield from _find_in_code(_SCRIPT_TOKEN, code[0])
            elif directive and directive.is_jsx:
                yield from self.find_in_html(*directive.text_span)
            elif event.name in ("HtmlBlock", "InlineHtml"):
                yield from self.find_in_html(start, event.end)
            elif event.name in ("Link", "Image"):
                yield event.data["dest_url"]
            elif event.name in ("CodeBlock", "Code"):
                self._mark_inert(start, event.end)

    def find_in_html(self, start: int = 0, end: int | None = None) -> Iterator[str]:
        """Yield the URLs in the attributes and <style> elements of a stretch of HTML or JSX."""
        element = ""
        for token in tokenize_html(self._text, start, len(self._text) if end is None else end):
            text = self._text[token.start : token.end]
            if token.kind == "start":
                yield from _find_in_attributes(token)
                if "require(" in text:  # <img src={require("./a.png")} />
                    yield from _find_in_code(_SCRIPT_TOKEN, text)
            elif token.kind == "comment":
                self._mark_inert(token.start, token.end)
            elif token.kind == "text" and element == "style":
                yield from _find_in_code(_CSS_TOKEN, text)
            element = token.name if token.kind == "start" else ""

    def find_in_shortcodes(self) -> Iterator[str]:
        """Yield the URLs in a site generator's shortcodes. Call it after one of the parsers."""
        for found in _SHORTCODE.finditer(self._text):
            if self._is_inert[found.start()]:
                continue
            if found["url"]:
                yield found["url"]
            else:  # its arguments are written like a tag's attributes
                tag = f"<a {found['call'].rstrip('%>/')}>"
                yield from _find_in_attributes(next(tokenize_html(tag, 0, len(tag))))

"""Putting the children of a keyed entry in a new order, with their comments, commas and spaces."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nmtkit.formats.entries import Entry, EntryDocument, list_leaves

_LINE_BREAK = re.compile(r"\r\n?|\n")
_UP_TO_BLANK_LINE = re.compile(r"(?s:.*)\n[ \t\r]*\n")
_PLAIN_KEY = re.compile(r"\w[\w./-]*")
_BLOCK_SCALAR = re.compile(r"(?:^|\s)[|>][+\d-]*[ \t]*(#[^\r\n]*)?\r?\n")
_AFTER_SCALAR = "\ufffe"  # it marks the end of a copied block scalar, and YAML allows it nowhere


class Child(NamedTuple):
    """A child of a merged entry."""

    text: str | None  # None if it is removed
    old: Entry | None = None  # the target's child whose place and comments it takes


class _Surroundings(NamedTuple):
    """What belongs to a child besides its own text."""

    before: str  # white space, and the comments above it
    after: str  # the comment that ends its line


class Splicer:
    """A builder of text for a target file, in that file's own layout."""

    def __init__(self, source: EntryDocument, target: EntryDocument) -> None:
        self._source, self._target = source.file, target.file
        self._text, self._newline = target.file.text, target.file.newline
        self._root, self._free_indentation = target.root, source.free_indentation
        self._is_yaml = source.free_indentation and source.comment_pattern.startswith("#")
        self._blank_line = self._newline if source.has_blank_lines else ""
        comment = f"(?>{source.comment_pattern})"
        self._comment = re.compile(comment, re.MULTILINE)
        self._comma = re.compile(rf"(?:\s|{comment})*+(,)")
        self._last_on_line = re.compile(rf"(?:[ \t]*+{comment})++(?=[ \t]*(?:[\r\n]|\Z))")

    def find_end(self, entry: Entry) -> int:
        """Return where a target entry ends, with its last child's comment if no bracket follows."""
        if not entry.children or entry.end != entry.children[-1].end:
            return entry.end
        end = self.find_end(entry.children[-1])
        comment = self._last_on_line.match(self._text, end)
        return comment.end() if comment else end

    def get_text(self, entry: Entry) -> str:
        return self._text[entry.start : self.find_end(entry)]

    def get_indentation(self, entry: Entry) -> str:
        """Return the line break and indentation before a target entry, or its inline spaces."""
        if self._free_indentation and self._text.endswith("- ", 0, entry.start):
            # In YAML's `- key: value`, the dash counts as indentation.
            return self._newline + " " * (entry.start - self._text.rfind("\n", 0, entry.start) - 1)
        return self._target.get_space_before(entry.start)

    def choose_spacing(self, source: Entry | None, target: Entry) -> str:
        """Return the white space for a new child: that of its siblings, or else the source's."""
        if target.children:
            return self._blank_line + self.get_indentation(target.children[-1])
        space = (
            self._source.get_space_before((source.children or [source])[0].start) if source else ""
        )
        return self._blank_line + _LINE_BREAK.sub(self._newline, space)

    def adapt(self, text: str, source: Entry, space: str) -> str:
        """Give a source entry's text the target's line ends, and indent it to follow `space`."""
        first, *rest = _LINE_BREAK.split(text)
        if self._free_indentation and rest:
            old = source.start - self._source.text.rfind("\n", 0, source.start) - 1
            new = space.lstrip("\r\n")
            rest = [line and new + re.sub(rf"^[ \t]{{0,{old}}}", "", line) for line in rest]
        last = (list_leaves(source) or [source])[-1]
        is_open = self._is_yaml and _BLOCK_SCALAR.search(self._source.text, last.start, last.end)
        return self._newline.join([first, *rest]) + _AFTER_SCALAR * bool(is_open)

    def finish(self, text: str) -> str:
        """Unindent any comment after a copied block scalar, which would take it for its text."""
        return (
            re.sub(rf"{_AFTER_SCALAR}(?:(\s*\n)[ \t]+(?=#))?", r"\1", text)
            if self._is_yaml
            else text
        )

    def rename(self, text: str, old: str, new: str) -> str | None:
        """Return a target entry's text with another key, or None if either key needs quoting."""
        if text.startswith("<") and "/" in old and old.partition("/")[0] in text[:14]:
            old, new = old.partition("/")[2], new.partition("/")[2]  # Android's `plurals/files`
        if not (_PLAIN_KEY.fullmatch(old) and _PLAIN_KEY.fullmatch(new)):
            return None
        before, after = ("[\"'>]", "[\"'<]") if text.startswith("<") else ("^[\"']?", r"[\"'\s:=]")
        renamed, count = re.subn(
            f"({before}){re.escape(old)}(?={after})", rf"\g<1>{new}", text, count=1
        )
        return renamed if count else None

    def list_comments(self, entry: Entry) -> list[str]:
        """Return the comments inside a target entry that its source does not have too."""
        found = (comment.strip() for comment in self._list_inner_comments(entry))
        return [comment for comment in found if comment not in self._source.text]

    def join(self, source: Entry | None, target: Entry, children: Sequence[Child]) -> str:
        """Return a target entry's text with these children. The comments of removed ones stay."""
        space = self.choose_spacing(source, target)
        opening, surroundings, closing, has_last_comma = self._split(target, space)
        head = self._choose_head(source, target, opening)
        remaining = sum(child.text is not None for child in children)
        pieces: list[str] = []
        comments: set[int] = set()  # the indices of the pieces that end in one
        for text, old in children:
            before, after = surroundings[old] if old else (space, "")
            if text is None:
                inner = self._list_inner_comments(old) if old else ()
                kept = [before.rstrip(), *(space + c.strip() for c in (*inner, after) if c)]
                for comment in filter(None, kept):
                    comments.add(len(pieces))
                    pieces.append(comment)
                continue
            if after and text.endswith(_AFTER_SCALAR):
                before, after = f"{before}{after.strip()}{space}", ""  # a block scalar has no end
            remaining -= 1
            is_continued = (len(text) - len(text.rstrip("\\"))) % 2  # by a last backslash
            if remaining and is_continued:
                text += self._newline
            comments |= {len(pieces)} if after else set()
            pieces.append(
                before + text + target.separator * bool(remaining or has_last_comma) + after
            )
        if pieces and target.children and not self._text[opening : opening + 1].isspace():
            pieces[0] = pieces[0].lstrip()
        if pieces and source and source.children and not target.children and closing[:1].strip():
            # An entry that was empty ends with the same white space as the source's.
            ending = self._source.text[source.children[-1].end : source.end]
            closing = (
                _LINE_BREAK.sub(self._newline, ending[: -len(ending.lstrip()) or None]) + closing
            )
        pieces.append(closing)
        for number in comments:  # in JSON, a `//` comment would swallow the rest of its line
            following = pieces[number + 1].lstrip(" \t")
            if following[:1].strip() and not pieces[number].endswith(("*/", "-->")):
                pieces[number] += self._newline
        return head + "".join(pieces)

    def _split(
        self, target: Entry, space: str
    ) -> tuple[int, dict[Entry, _Surroundings], str, bool]:
        """Cut an entry around its children.

        Return where the children begin, their surroundings, the closing text, and whether the last
        child has a comma.
        """
        children = target.children or []
        opening = self._find_opening(target)
        surroundings, has_comma = {}, False
        starts = [*(child.start for child in children), self.find_end(target)]
        before = self._text[opening : starts[0]]
        if children and not before[:1].isspace():
            before = space + before
        for child, next_start in zip(children, starts[1:], strict=True):
            gap = self._text[self.find_end(child) : next_start]
            comma = self._comma.match(gap) if target.separator else None
            has_comma = bool(comma)
            if comma:
                gap = gap[: comma.start(1)] + gap[comma.end(1) :]
            comment = self._last_on_line.match(gap)
            after = comment[0] if comment else ""
            surroundings[child] = _Surroundings(before, after)
            before = gap.removeprefix(after)
        return opening, surroundings, before, has_comma

    def _find_opening(self, target: Entry) -> int:
        """Return where an entry's children begin, with the comments that belong to the first."""
        if not target.children or target.opening <= (first := target.children[0].start):
            return target.opening
        header = _UP_TO_BLANK_LINE.match(self._text, target.start, first)
        start = header.end() if header else target.start
        # A comment that the source also begins with is a licence or the like.
        is_note = not self._source.text.startswith(self._text[:first])
        return start if is_note and target is self._root and not target.key else first

    def _choose_head(self, source: Entry | None, target: Entry, opening: int) -> str:
        """Return what precedes the children: the target's, unless it lacks a key or an anchor."""
        head = self._text[target.start : opening]
        if not (source and source.children):
            return head
        is_renamed = source.key != target.key and not (source.key + target.key).isdecimal()
        if target is self._root or (not is_renamed and source.flags <= target.flags):
            return head
        if source.flags <= target.flags and (renamed := self.rename(head, target.key, source.key)):
            return renamed
        end = min(source.opening, source.children[0].start)
        comment = self._last_on_line.search(head) if target.style in (":", "-") else None
        new = _LINE_BREAK.sub(self._newline, self._source.text[source.start : end])
        return new + comment[0] if comment and comment[0] not in new else new

    def _list_inner_comments(self, entry: Entry) -> Iterator[str]:
        """Yield the comments between the descendants of a target entry."""
        if entry.children is None:
            header = (
                _BLOCK_SCALAR.search(self._text, entry.start, entry.end) if self._is_yaml else None
            )
            yield from filter(None, header.groups() if header else ())
        else:
            starts = [self._find_opening(entry), *map(self.find_end, entry.children)]
            ends = [*(child.start for child in entry.children), self.find_end(entry)]
            for start, end, child in zip(starts, ends, [*entry.children, None], strict=True):
                yield from self._comment.findall(self._text[start:end])
                yield from self._list_inner_comments(child) if child else ()

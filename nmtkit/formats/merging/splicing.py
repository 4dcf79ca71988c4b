"""Copies entries from one file into another, and removes some, in the layout of that other."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from nmtkit.formats.editing import Edit, edited
from nmtkit.formats.entries import Entry, Outline

_COMMA = re.compile(r"\s*,")
_SPACE = re.compile(r"\s*")


class Splicer:
    def __init__(self, source: Outline, target: Outline) -> None:
        self._source, self._target = source.file, target.file
        self._format = source
        self._comment_on_line = re.compile(
            rf"[ \t]*,?[ \t]*(?>{source.comment})(?=[ \t]*(?:[\r\n]|\Z))"
        )
        self._edits: list[Edit] = []
        # By place. An inner entry comes before an outer one that goes to the same place.
        self._insertions: dict[int, str] = defaultdict(str)

    def text(self) -> str:
        insertions = (Edit(place, place, text) for place, text in self._insertions.items())
        return edited(self._target.text, [*self._edits, *insertions])

    def replace(self, source: Entry, target: Entry) -> None:
        text = self._copy(source, self._indentation(target))
        self._edits.append(Edit(target.start, target.end, text))

    def arrange(
        self,
        source: Entry,
        target: Entry,
        staying: Sequence[Entry],
        new: Mapping[Entry | None, Sequence[Entry]],
    ) -> None:
        """Remove the children that do not stay, and put new ones after the one that they follow."""
        for child in set(target.children or ()) - set(staying):
            self._remove(child)
        space, comma = self._space(source, target), target.separator
        last = staying[-1] if staying else None
        for previous in [None, *staying]:
            copies = [space + self._copy(entry, space) for entry in new.get(previous, ())]
            if previous and comma:
                self._set_comma(previous, bool(copies) or previous is not last)
            if copies:
                place = self._after(previous) if previous else target.opening
                self._insertions[place] += comma.join(copies) + comma * (previous is not last)
        if source.children and not target.children:
            self._close(source.children[-1], target.opening)

    def _indentation(self, target: Entry) -> str:
        space = self._target.space_before(target.start)
        if self._format.free_indentation and self._target.text.endswith("- ", 0, target.start):
            # YAML's `- key: value`, where the dash counts as indentation.
            column = target.start - self._target.text.rfind("\n", 0, target.start) - 1
            return self._target.newline + " " * column
        return space

    def _space(self, source: Entry, target: Entry) -> str:
        """What goes before each child of the target."""
        if target.children:
            space = self._indentation(target.children[-1])
        else:
            space = self._source.space_before((source.children or [source])[0].start)
            space = space.replace(self._source.newline, self._target.newline)
        return self._target.newline * self._format.blank_lines + space

    def _copy(self, source: Entry, space: str) -> str:
        """A source's entry, for a place in the target that has this space before it."""
        first, *rest = self._source.text[source.start : source.end].split(self._source.newline)
        if self._format.free_indentation and rest:
            line = self._source.text.rfind("\n", 0, source.start) + 1
            old, new = source.start - line, space.lstrip("\r\n")
            rest = [text and new + re.sub(rf"^[ \t]{{0,{old}}}", "", text) for text in rest]
        return self._target.newline.join([first, *rest])

    def _close(self, last: Entry, place: int) -> None:
        """End a container that was empty with the white space that the source's has."""
        if not self._target.text[place : place + 1].isspace():
            space = _SPACE.match(self._source.text, last.end)
            self._insertions[place] += space[0] if space else ""

    def _comma(self, entry: Entry) -> int:
        """The end of the comma after an entry, or else the entry's own."""
        found = _COMMA.match(self._target.text, entry.end)
        return found.end() if found and self._format.free_indentation else entry.end

    def _after(self, entry: Entry) -> int:
        """The end of an entry with its comma and any comment on its line."""
        comment = self._comment_on_line.match(self._target.text, entry.end)
        return comment.end() if comment else self._comma(entry)

    def _set_comma(self, entry: Entry, wanted: bool) -> None:
        if wanted and self._comma(entry) == entry.end:
            self._insertions[entry.end] += ","
        elif not wanted and self._comma(entry) > entry.end:
            self._edits.append(Edit(entry.end, self._comma(entry), ""))

    def _remove(self, entry: Entry) -> None:
        """With the white space before it, unless a comment stays on its line."""
        text, start, end = self._target.text, entry.start, self._comma(entry)
        if self._after(entry) == end:
            start = max(0, start - len(self._target.space_before(start)))
            if self._format.blank_lines and text.endswith(self._target.newline, 0, start):
                start -= len(self._target.newline)
        self._edits.append(Edit(start, end, ""))

"""SRT and WebVTT files. Whole sentences are translated, and laid back over their lines and cues.

In rolling captions, a cue begins by showing the last lines of the one before. Such a line is
translated once, and its translation is shown again.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.formats.blocks import Block, BlockDocument, Cell
from nmtkit.formats.cues import (
    ELLIPSIS,
    LONGEST_PAUSE,
    CaptionEnds,
    Cue,
    CueFragment,
    CueSyntax,
    FragmentGrouper,
    find_unclosed_tags,
    split_cue,
)
from nmtkit.formats.document import (
    Draft,
    Edit,
    ReadOptions,
    TextFile,
    Unit,
    apply_edits,
    read_whole,
)
from nmtkit.formats.line_breaking import (
    UNSPACED,
    distribute_words,
    join_lines,
    measure_width,
    split_at_breaks,
)
from nmtkit.io.reader import Source, decode_whole
from nmtkit.markup.segment import InvalidTranslation
from nmtkit.text.languages import GENERIC

_MOST_ROLLING_LINES = 4  # that a screen keeps
_ENCODING_ADVICE = "convert it, as with `iconv -f cp1252 -t utf-8` for Western European Windows"

_LINE = re.compile(r"\ufeff*([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_LINE_BREAK = re.compile(r"[\r\n\u2028\u2029]|(?i:</?br\b)")
_TIME = r"(?:\d{1,9}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?"
_TIMING = re.compile(rf"\s*({_TIME})\s*--?>\s*({_TIME})(?:\s.*)?")
_SHORT_ARROW = re.compile(r"[\s\d:]+[.,]\d+\s*->")

_PARAGRAPH = re.compile(r"\S(?:[^\r\n]|(?:\r\n?+|\n)(?=[ \t]*\S))*+")

_SRT_TIMING = "00:01:02,000 --> 00:01:04,500"
_SRT_DAMAGED_TIMING = re.compile(
    r"\s*-?\d+:\d+:\d+[.,]\d+\s*(?:[-–—>→]|\d+:\d)|.*\d:\d[\d:.,\s]{0,20}-->"
)
_SRT_SYNTAX = CueSyntax(
    tag=re.compile(
        r"</?[a-z][^<>]*>|<\s*+/?\s*+(?:[ibus]|font\b[^<>]*)\s*+>|\{(?:\\|[a-z]:)[^{}]*\}",
        re.IGNORECASE,
    ),
    escapes=False,
    reserved=re.compile(r"<\s*+/?[A-Za-z]|\{\\|\\[Nnh]|\d:\d\d?:\d\d?[.,]\d"),
    arrow="→",
)

_VTT_TIMING = "00:01:02.000 --> 00:01:04.500"
_VTT_SIGNATURE = re.compile(r"WEBVTT(?:[ \t]|$)")
_VTT_OTHER_BLOCK = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)\s*$")
_VTT_SYNTAX = CueSyntax(
    # A ruby annotation spells out a pronunciation, so it is kept with its tags.
    tag=re.compile(r"<rt\b[^<>]*>[^<]*(?:</rt>)?|<[^\s<>][^<>]*>"),
    escapes=True,
    arrow="--&gt;",
)


class SubtitleFile(BlockDocument):
    """A file of cues, in which each sentence is a unit."""

    def __init__(
        self, file: TextFile, cues: list[Cue], syntax: CueSyntax, options: ReadOptions
    ) -> None:
        self.file, self._cues, self._syntax = file, cues, syntax
        texts = [file.text[cue.start : cue.end] for cue in self._cues]
        language = options.languages[0] if options.languages else GENERIC
        ends = CaptionEnds(language, syntax.tag.sub("", "\n".join(texts)))
        self._fragments = [
            fragment
            for index, cue_text in enumerate(texts)
            for fragment in split_cue(cue_text, index, syntax.tag, ends)
        ]
        self._repeats = list(_find_repeated_lines(self._fragments, self._cues))
        repeated = {id(fragment): fragment.cue for line, _ in self._repeats for fragment in line}
        new = [fragment for fragment in self._fragments if id(fragment) not in repeated]
        grouper = FragmentGrouper(self._cues, syntax.tag, ends, set(repeated.values()))
        self._sentences = list(grouper.group(new))

    def list_units(self) -> Iterable[Unit]:
        for index, sentence in enumerate(self._sentences):
            line = self._cues[sentence[0].cue].line
            yield Unit(str(index), _join_sentence(sentence, self._syntax), self._syntax, line)

    def fill(self, unit: Unit, draft: Draft) -> tuple[str, ...]:
        """Spread a sentence's translation over its cues, unless a player would misread it."""
        target, reserved = draft.text, self._syntax.reserved
        if target == unit.source:
            return ()
        if self._syntax.tag.sub("", target).strip().isdecimal():
            raise InvalidTranslation("the translation has no words")
        if reserved and len(reserved.findall(target)) > len(reserved.findall(unit.source)):
            raise InvalidTranslation("the translation would be read as markup or a timing")
        if find_unclosed_tags(self._syntax.tag.findall(target)):
            raise InvalidTranslation("a tag is not closed")
        return _distribute_translation(self._sentences[int(unit.id)], target, self._syntax)

    def serialise(self) -> bytes:
        return apply_edits(self.file.text, self.list_edits()).encode()

    def list_edits(self) -> list[Edit]:
        for line, earlier in self._repeats:
            _repeat_translation(line, earlier, self._syntax)
        return [
            Edit(self._cues[index].start, self._cues[index].end, _build_cue_text(cue, self._syntax))
            for index, cue in _group_by_cue(self._fragments).items()
        ]

    def list_blocks(self) -> list[Block]:
        """Return a block for each cue, and for each of WebVTT's header, notes and styles."""
        text, blocks, position = self.file.text, [], 0
        for cue, units in zip(self._cues, self._list_units_by_cue(), strict=True):
            if self._syntax is _VTT_SYNTAX:
                blocks += self._list_other_blocks(position, cue.heading[0])
            own = text[cue.start : cue.end]
            # A draft is only a share of its sentences' translation, so it depends on all of them.
            basis = "\n".join(unit.source for unit in units)
            cell = Cell(cue.heading[1], cue.end, "cue", own, units=units, basis=basis)
            blocks.append(Block(cue.heading[0], cue.end, [cell]))
            position = cue.end
        return blocks + self._list_other_blocks(position, len(text))

    def _list_other_blocks(self, start: int, end: int) -> list[Block]:
        found = _PARAGRAPH.finditer(self.file.text, start, end)
        notes = (one for one in found if not one[0].strip().isdecimal())  # that is a cue's number
        return [Block(*one.span(), [Cell(*one.span(), "note", one[0])]) for one in notes]

    def _list_units_by_cue(self) -> list[list[Unit]]:
        """Return for each cue the units whose words it shows."""
        shown = {
            id(fragment): [unit]
            for unit, sentence in zip(self.list_units(), self._sentences, strict=True)
            for fragment in sentence
        }
        for line, earlier in self._repeats:
            units = [unit for fragment in earlier for unit in shown.get(id(fragment), ())]
            shown |= {id(fragment): list(dict.fromkeys(units)) for fragment in line}
        by_cue: list[list[Unit]] = [[] for _ in self._cues]
        for fragment in self._fragments:
            by_cue[fragment.cue] += shown.get(id(fragment), ())
        return [list(dict.fromkeys(units)) for units in by_cue]

    def renumber(self, gap: str, number: int) -> str:
        return re.sub(r"\d+", str(number), gap)


def _group_by_cue(fragments: list[CueFragment]) -> dict[int, list[CueFragment]]:
    return {cue: list(own) for cue, own in groupby(fragments, lambda fragment: fragment.cue)}


def _join_sentence(sentence: list[CueFragment], syntax: CueSyntax) -> str:
    """Join a sentence's fragments into one line. A karaoke tag inside a word adds no space."""
    parts: list[str] = []
    previous = None
    for fragment, (text, _) in zip(sentence, _split_off_ellipses(sentence), strict=True):
        parted = syntax.tag.sub("", fragment.before) or _LINE_BREAK.search(fragment.before)
        if parted or fragment.cue != previous:
            parts.append("")
        parts[-1] += text
        previous = fragment.cue
    return join_lines(parts)


def _split_off_ellipses(sentence: list[CueFragment]) -> list[tuple[str, str]]:
    """Split each fragment into its words and any dots that say that the sentence goes on."""
    parts = []
    for fragment in sentence:
        source = fragment.source
        dots = ELLIPSIS.search(source) if fragment is not sentence[-1] else None
        parts.append((source[: dots.start()].rstrip(), dots[0]) if dots else (source, ""))
    return parts


def _distribute_translation(
    sentence: list[CueFragment], target: str, syntax: CueSyntax
) -> tuple[str, ...]:
    """Give each fragment its share of a sentence's translation, and return any warning."""
    cues = _group_by_cue(sentence).values()
    weights = [[max(1, measure_width(fragment.plain)) for fragment in cue] for cue in cues]
    shares = distribute_words(split_at_breaks(target), list(map(sum, weights)))
    parts = [
        "".join(part).strip(" ")
        for share, cue_weights in zip(shares, weights, strict=True)
        for part in distribute_words(share, cue_weights)
    ]
    ellipses = [dots for _, dots in _split_off_ellipses(sentence)]
    parts = list(_balance_tags(parts, syntax))  # an error must come before any fragment changes
    for fragment, part, dots in zip(sentence, parts, ellipses, strict=True):
        fragment.target = part and part + dots
    if all(shares):
        return ()
    # A cue without text would be a gap on the screen, so the last words stay on it.
    last = [cue for cue, share in zip(cues, shares, strict=True) if share][-1][0]
    for cue, share in zip(cues, shares, strict=True):
        if not share:
            cue[0].target = last.target
    return ("fewer words than cues, so the last word is repeated",)


def _balance_tags(parts: list[str], syntax: CueSyntax) -> Iterator[str]:
    """Close the tags that are open at the end of each part, and open them again in the next."""
    reopened = ""
    for part in parts:
        if part:
            part = reopened + part
            opened = find_unclosed_tags(syntax.tag.findall(part))
            part += "".join(f"</{tag.name}>" for tag in reversed(opened))
            reopened = "".join(tag.text for tag in opened)
        yield part


def _build_cue_text(fragments: list[CueFragment], syntax: CueSyntax) -> str:
    """Put a cue's text together from its translated fragments and what stands between them."""
    parts = []
    previous = None
    for fragment in fragments:
        parts += [_build_gap(previous, fragment, syntax), fragment.shown, fragment.after]
        previous = fragment if fragment.shown else previous
    text = "".join(parts)
    changed = any(fragment.target is not None for fragment in fragments)
    return text.replace("-->", syntax.arrow) if changed else text


def _build_gap(previous: CueFragment | None, fragment: CueFragment, syntax: CueSyntax) -> str:
    """Return what goes before a fragment, with the spaces that the translation's script needs."""
    if previous is None or (previous.target is None and fragment.target is None):
        return fragment.before
    pieces = syntax.split_tags(fragment.before)
    tags, between = "".join(pieces[1::2]), "".join(pieces[::2])
    if not fragment.shown:
        return tags  # its line, or its space, is not needed
    if between.strip(" ") or _LINE_BREAK.search(tags):
        return fragment.before
    left, right = (syntax.tag.sub("", one.shown) for one in (previous, fragment))
    if UNSPACED.match(left[-1:]) and UNSPACED.match(right):
        return tags
    return fragment.before if between else tags + " "


def _find_repeated_lines(
    fragments: list[CueFragment], cues: Sequence[Cue]
) -> Iterator[tuple[list[CueFragment], list[CueFragment]]]:
    """Yield each line that rolling captions show again, with that line in the cue before."""

    def join_letters(lines: list[list[CueFragment]]) -> list[str]:
        return ["".join(fragment.plain for fragment in line).replace(" ", "") for line in lines]

    screens = [(cues[cue], _group_by_line(own)) for cue, own in _group_by_cue(fragments).items()]
    for (first, before), (second, after) in pairwise(screens):
        if second.shown - first.hidden > LONGEST_PAUSE:
            continue
        for lines in range(min(len(before), len(after), _MOST_ROLLING_LINES), 0, -1):
            if join_letters(before[-lines:]) == join_letters(after[:lines]):
                yield from zip(after[:lines], before[-lines:], strict=True)
                break


def _group_by_line(fragments: list[CueFragment]) -> list[list[CueFragment]]:
    lines: list[list[CueFragment]] = []
    for fragment in fragments:
        if not lines or _LINE_BREAK.search(fragment.before):
            lines.append([])
        lines[-1].append(fragment)
    return lines


def _repeat_translation(
    line: list[CueFragment], earlier: list[CueFragment], syntax: CueSyntax
) -> None:
    """Give a repeated line the translation that it has in the earlier cue."""
    if all(fragment.target is None for fragment in earlier):
        return
    texts = [fragment.shown for fragment in earlier]
    if [fragment.source for fragment in line] != [fragment.source for fragment in earlier]:
        # Karaoke tags have cut the two lines into different fragments.
        whole = join_lines([syntax.tag.sub("", text) for text in texts if text])
        texts = [whole] + [""] * (len(line) - 1)
    for fragment, text in zip(line, texts, strict=True):
        fragment.target = text
    line[0].target = line[0].target or "…"  # a blank line would end the cue


class _Line(NamedTuple):
    """A line of a subtitle file."""

    number: int
    start: int  # its position in the file's text
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()

    @property
    def is_timing(self) -> bool:
        return "-->" in self.text and bool(_TIMING.fullmatch(self.text))

    @property
    def is_srt_timing(self) -> bool:
        """Whether the line is a timing to SRT players, which allow `->` after a precise time."""
        has_arrow = "-->" in self.text or _SHORT_ARROW.match(self.text)
        return bool(has_arrow and _TIMING.fullmatch(self.text))


def _read_lines(source: Source, encoding: str | None) -> tuple[str, list[_Line]]:
    """Return a file's text and its lines, of which the last is empty."""
    text = decode_whole([read_whole(source)], encoding, _ENCODING_ADVICE, source.name)
    found = enumerate(_LINE.finditer(text), 1)
    return text, [_Line(number, line.start(1), line[1]) for number, line in found]


def _make_cue(first: _Line, timing: _Line, lines: list[_Line]) -> Cue:
    """Make the cue that begins at the line `first`, and has this timing and these lines of text."""
    times = _TIMING.fullmatch(timing.text)
    assert times
    # A number only counts the cues, while any other identifier belongs to its cue.
    heading = (timing if first.text.strip().isdecimal() else first).start, timing.end
    start, end = (lines[0].start, lines[-1].end) if lines else (timing.end, timing.end)
    return Cue(first.number, _to_seconds(times[1]), _to_seconds(times[2]), start, end, heading)


def _is_cue_number(line: _Line, following: _Line) -> bool:
    return line.text.strip().isdecimal() and following.is_srt_timing


def _to_seconds(time: str) -> float:
    fields = reversed(time.replace(",", ".").split(":"))
    return float(sum(float(field) * 60**place for place, field in enumerate(fields)))


def _make_timing_error(name: str, line: _Line, example: str) -> NmtkitError:
    found = "nothing" if line.is_blank else quote(line.text, 60)
    error = LineError(f"expected a cue's timing, such as {example}, but found {found}")
    return error.at(name, line.number)


def read_srt(source: Source, options: ReadOptions) -> SubtitleFile:
    """Read a SubRip file. The format has no specification, so this accepts what players accept."""
    text, lines = _read_lines(source, options.encoding)
    name = source.name
    if lines[0].text.startswith("WEBVTT"):
        raise LineError("this is WebVTT, not SRT; give --format vtt").at(name, 1)
    lines = [line for line in lines if not line.is_blank]  # text runs on over a blank line
    found: list[tuple[_Line, _Line, list[_Line]]] = []
    for index, line in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else _Line(line.number + 1, 0, "")
        before = lines[index - 1] if index else None
        after_blank = before is None or before.number < line.number - 1
        if line.is_srt_timing:
            found.append((before if before and _is_cue_number(before, line) else line, line, []))
        elif _is_cue_number(line, following):
            continue
        elif after_blank and line.text.strip().isdecimal():
            raise _make_timing_error(name, following, _SRT_TIMING)
        elif not found or _SRT_DAMAGED_TIMING.match(line.text):
            raise _make_timing_error(name, line, _SRT_TIMING)
        else:
            found[-1][2].append(line)
    cues = [_make_cue(*parts) for parts in found]
    return SubtitleFile(TextFile(name, text), cues, _SRT_SYNTAX, options)


def read_vtt(source: Source, options: ReadOptions) -> SubtitleFile:
    """Read a WebVTT file. A block that a browser would skip in silence is an error here."""
    text, lines = _read_lines(source, options.encoding)
    name, cues = source.name, []
    if not _VTT_SIGNATURE.match(lines[0].text):
        raise LineError("a WebVTT file begins with WEBVTT; for SRT, give --format srt").at(name, 1)
    header, *blocks = _split_vtt_blocks(lines)
    _refuse_arrows(header[1:], name)
    for block in blocks:
        timing = next((index for index, line in enumerate(block[:2]) if line.is_timing), None)
        if timing is not None:
            _refuse_arrows(block[:timing] + block[timing + 1 :], name)
            cues.append(_make_cue(block[0], block[timing], block[timing + 1 :]))
        elif not _VTT_OTHER_BLOCK.match(block[0].text):
            _refuse_arrows(block, name)
            raise _make_timing_error(name, block[0], _VTT_TIMING)
    return SubtitleFile(TextFile(name, text), cues, _VTT_SYNTAX, options)


def _split_vtt_blocks(lines: list[_Line]) -> Iterator[list[_Line]]:
    """Yield the lines of a WebVTT file's header, and then of each cue, note, style and region."""
    block = lines[:1]
    ended = False
    for line, following in pairwise([*lines[1:], lines[-1]]):
        if line.is_blank:
            # A line of spaces may stand inside a block, as it does in automatic captions.
            ended = ended or not line.text
            continue
        spaced = block[-1].number < line.number - 1
        if line.is_timing:
            identified = len(block) == 1 and block[0].number > 1 and not block[0].is_timing
            ended = spaced or not identified
        elif spaced:
            opens = following.is_timing or bool(_VTT_OTHER_BLOCK.match(line.text))
            # Text that a blank line parts from its timing is still that cue's.
            ended = (ended and opens) if block[-1].is_timing else (ended or opens)
        if ended:
            yield block
            block, ended = [], False
        block.append(line)
    yield block


def _refuse_arrows(lines: list[_Line], name: str) -> None:
    """Refuse any of these lines that has `-->`, which outside a timing shows a damaged one."""
    for line in lines:
        if "-->" in line.text:
            raise _make_timing_error(name, line, _VTT_TIMING)

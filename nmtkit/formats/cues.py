"""The text of subtitle cues, and how it is cut into fragments and gathered into sentences.

In `- <i>Go home. Take the\\n<b>red</b> bus.</i>` the fragments are `Go home.`, `Take the` and
`<b>red</b> bus.`. The dash, the italics and the line break stay in place, while the bold tags
travel with their word. The last two fragments are one sentence, which may also span several cues.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import regex

from nmtkit.formats.line_breaking import measure_width, to_one_line
from nmtkit.markup.segment import InvalidTranslation, Segment, Span, Syntax, build_segment
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.sentence_ends import SentenceEnds, find_final_stop

LONGEST_PAUSE = 2.0  # seconds between two cues of one sentence
ELLIPSIS = re.compile(r"(?:\.\.\.|…)$")

_LONGEST_SENTENCE = 400  # columns
_LONGEST_UNPUNCTUATED = 120
_WORD_CONTEXT = 80  # characters in which a text's first or last word is looked for
_GAP_CONTEXT = 200  # characters that are looked at on each side of a gap between words

_ENTITY = re.compile(r"(&#?\w+;)")
_OPENING_TAG = re.compile(r"<(?!(?i:br)\b|v\b|ruby\b|rt\b)([A-Za-z]+)[^<>\r\n]*(?<!/)>")
_CLOSING_TAG = re.compile(r"</([A-Za-z]+)>")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_WORD = re.compile(r"\w+")
_WORD_WITHOUT_STOP = re.compile(r"\w++(?!\.)")
_FIRST_WORD = re.compile(r"\W*\S*")

# Non-characters that mask a travelling tag: its first character, and all the others.
_OPENS, _CLOSES, _INSIDE = "\ufdd1", "\ufdd2", "\ufdd3"
_MASKS = dict.fromkeys(map(ord, _OPENS + _CLOSES + _INSIDE))

_SPACE = r"[\s\p{Cf}]|&(?:nbsp|lrm|rlm);"
_SPACES = regex.compile(_SPACE)
_LEAD = regex.compile(rf"(?:{_SPACE}|[♪♫#…]|[-‐–—](?!\d)|\.\.\.|>>|&gt;&gt;)*+")
_TRAIL = regex.compile(rf"(?r)(?:{_SPACE}|[♪♫]|(?<= )#)*+")
_NAME = regex.compile(r"\p{Lu}[\p{Lu}\d .'’-]{1,30}:(?: +|$)")  # MARY:, in text with small letters
_SPEAKER_LABEL = regex.compile(
    r"""(?: \[ [^\[\]]{1,30} \] : | \( [^()]{1,30} \) :  # [Mary]:
          | \[ \p{Lu}+_\d+ \]                            # [SPEAKER_00]
          | (?: \p{Lu}+_ | Speaker\ ) \d+ : )            # SPEAKER_00:
        \ *""",
    regex.VERBOSE,
)
_ASIDE = regex.compile(r"\[[^\[\]]*\]|\([^()]*\)|（[^（）]*）")
_GAP = regex.compile(
    rf"[{_OPENS}{_CLOSES}]|\s++(?!»)|(?<=[。！？][\p{{Pe}}\p{{Pf}}]*)(?=[\p{{L}}\p{{Ps}}])"
)


class Cue(NamedTuple):
    """One subtitle: when it is on the screen, and where its text stands in the file."""

    line: int
    shown: float  # seconds
    hidden: float
    start: int
    end: int
    heading: tuple[int, int]  # the range of its timing, with any identifier


@dataclass(frozen=True)
class CueSyntax(Syntax):
    """The tags and entities inside a cue's text, which differ between SRT and WebVTT."""

    tag: re.Pattern[str]
    escapes: bool  # whether players read `&lt;` as `<`
    arrow: str  # what is written for -->
    reserved: re.Pattern[str] | None = None  # what cannot be escaped, so that none may be added

    def split_tags(self, text: str) -> list[str]:
        """Cut text at its tags, which are the items with an odd index."""
        return re.split(f"({self.tag.pattern})", text, flags=self.tag.flags)

    def parse(self, text: str) -> Segment:
        parts: list[str | Span] = []
        for index, piece in enumerate(self.split_tags(text)):
            if index % 2:
                parts.append(_parse_tag(piece))
            else:
                parts += map(self._resolve_entity, _ENTITY.split(piece))
        return build_segment(parts)

    def _resolve_entity(self, text: str) -> str | Span:
        """Turn an entity into its character, or into a span if that could be read as syntax."""
        if not _ENTITY.fullmatch(text):
            return text
        character = html.unescape(text).replace("\xa0", " ")
        is_plain = len(character) == 1 and character.isprintable()
        can_be_written = self.escapes or character not in "<>&{}\\"
        return character if is_plain and can_be_written else Span("code", text)

    def write(self, segment: Segment) -> str:
        parts = [part.text if isinstance(part, Span) else self._escape(part) for part in segment]
        return to_one_line("".join(parts))

    def _escape(self, text: str) -> str:
        """Escape `<`, `>` and `&`, if the format's players understand entities."""
        return html.escape(text, quote=False) if self.escapes else text


def _parse_tag(tag: str) -> Span:
    """Return a tag as a span that opens or closes a style, or else as a void one."""
    if opening := _OPENING_TAG.fullmatch(tag):
        return Span("open", tag, opening[1].lower())
    if closing := _CLOSING_TAG.fullmatch(tag):
        return Span("close", tag, closing[1].lower())
    return Span("void", tag)


def find_unclosed_tags(tags: list[str]) -> list[Span]:
    """Return the opening tags that no later tag closes. Tags that are not nested are refused."""
    opened: list[Span] = []
    for tag in map(_parse_tag, tags):
        if tag.kind == "open":
            opened.append(tag)
        elif not opened or opened.pop().name != tag.name:
            raise InvalidTranslation("its tags are not nested")
    return opened


class _FileLexicon(Lexicon):
    """The words of one subtitle file, which replace a corpus, since a format has no model."""

    def __init__(self, text: str) -> None:
        self._known = set(_WORD_WITHOUT_STOP.findall(text.lower()))
        small = Counter(word for word in _WORD.findall(text) if word[0].islower() and word != "i")
        self._ranks = {word: rank for rank, (word, _) in enumerate(small.most_common())}

    def knows(self, word: str) -> bool:
        return word.lower() in self._known

    def is_everyday(self, word: str, among: int) -> bool:
        return self._ranks.get(word.lower(), among) < among


class CaptionEnds:
    """The rule for sentence ends, informed by the words of the subtitle file that it cuts."""

    def __init__(self, language: str, text: str) -> None:
        self._lexicon = _FileLexicon(text)
        self._rule = SentenceEnds(language, self._lexicon)
        self._size = len(text)
        self._capitals = text.isupper()

    def is_sentence_end(self, left: str, right: str) -> bool:
        """Tell whether punctuation ends a sentence between two texts that have no tags."""
        following = _FIRST_WORD.match(right[:_WORD_CONTEXT])
        assert following
        # Speakers hesitate anywhere, so dots before a small letter never end one.
        return self._rule.is_end_between(
            _get_last_word(left), following[0], self._capitals, before=0
        )

    def is_sentence_start(self, text: str) -> bool:
        """Tell whether text begins with a capitalised word that the file also has in lower case."""
        word = found[0] if (found := _WORD.match(text)) else ""
        return word.istitle() and self._lexicon.is_everyday(word, self._size)


def _has_final_stop(text: str) -> bool:
    return bool(find_final_stop(_get_last_word(text)))


def _get_last_word(text: str) -> str:
    """Return a text's last word, with its punctuation and any closing guillemet."""
    return text[-_WORD_CONTEXT:].replace(" »", "»").rpartition(" ")[2]


@dataclass(slots=True)
class CueFragment:
    """A stretch of words in a cue, which lies within one line and one sentence."""

    cue: int  # its index
    before: str  # all that stays between the cue's previous fragment and this one
    source: str
    plain: str  # the source without its tags
    after: str = ""  # all that stays after it, if it is the cue's last
    target: str | None = None

    @property
    def shown(self) -> str:
        """The text for the output: the translation, or the source if there is none."""
        return self.source if self.target is None else self.target


def split_cue(text: str, cue: int, tag: re.Pattern[str], ends: CaptionEnds) -> list[CueFragment]:
    """Cut the text of the cue with the index `cue` into the fragments that are translated."""
    splitter = _CueSplitter(text, tag, ends)
    fragments, position = [], 0
    for start, end in splitter.find_stretches():
        plain = splitter.get_plain_text(start, end)
        if any(map(str.isalnum, _ENTITY.sub("", plain))):
            fragments.append(CueFragment(cue, text[position:start], text[start:end], plain))
            position = end
    if fragments:
        fragments[-1].after = text[position:]
    return fragments


class _CueSplitter:
    """A finder of the stretches of words in one cue.

    A pair of tags travels with its words, unless a line break or a lone tag stands inside it.
    """

    def __init__(self, text: str, tag: re.Pattern[str], ends: CaptionEnds) -> None:
        self._ends = ends
        self._fixed: list[tuple[int, int]] = []  # the line breaks, and the tags that stay in place
        self._pairs: dict[tuple[int, int], tuple[int, int]] = {}  # with the tags, and without
        self._mixed_case = any(map(str.islower, tag.sub("", text)))
        masked = list(text)
        opened: list[re.Match[str]] = []
        for found in re.finditer(rf"{tag.pattern}|[\r\n\u2028\u2029]+|\Z", text, tag.flags):
            span = _parse_tag(found[0])
            if span.kind == "open":
                opened.append(found)
            elif opened and span.name == _parse_tag(opened[-1][0]).name:
                first = opened.pop()
                self._pairs[first.start(), found.end()] = first.end(), found.start()
                for one, mark in ((first, _OPENS), (found, _CLOSES)):
                    masked[one.start() : one.end()] = mark.ljust(len(one[0]), _INSIDE)
            else:
                self._fixed += [one.span() for one in (*opened, found)]
                opened.clear()
        self._masked = "".join(masked)

    def get_plain_text(self, start: int, end: int) -> str:
        """Return a range of the cue's text without its travelling tags."""
        return self._masked[start:end].translate(_MASKS)

    def find_stretches(self) -> Iterator[tuple[int, int]]:
        """Yield the ranges of words between line breaks, fixed tags and sentence ends."""
        start = 0
        for end, following in self._fixed:
            for sentence in self._split_sentences(*self._trim(start, end)):
                yield self._trim(*sentence)
            start = following

    def _trim(self, start: int, end: int) -> tuple[int, int]:
        """Narrow a range past dashes, music notes, speakers, and enclosing brackets or tags."""
        text = self._masked
        while True:
            start = _LEAD.match(text, start, end).end()
            end = _TRAIL.match(text, start, end).start()
            if (start, end) in self._pairs:
                start, end = self._pairs[start, end]
            elif label := _SPEAKER_LABEL.match(text, start, end):
                start = label.end()
            elif _ASIDE.fullmatch(text, start, end):
                start, end = start + 1, end - 1
            elif self._mixed_case and (name := _NAME.match(text, start, end)):
                start = name.end()
            else:
                return start, end

    def _split_sentences(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Cut a range of one line at the sentence ends that are outside any pair of tags."""
        depth = 0
        for gap in _GAP.finditer(self._masked, start, end):
            if gap[0] in (_OPENS, _CLOSES):
                depth += 1 if gap[0] == _OPENS else -1
            elif not depth:
                left = self.get_plain_text(max(start, gap.start() - _GAP_CONTEXT), gap.start())
                right = self.get_plain_text(gap.end(), min(end, gap.end() + _GAP_CONTEXT))
                if self._is_boundary(left, right):
                    yield start, gap.start()
                    start = gap.end()
        yield start, end

    def _is_boundary(self, left: str, right: str) -> bool:
        """Tell whether a sentence, a turn or a sound in brackets ends between two texts."""
        if _ASIDE.fullmatch(left) or (right.startswith("[") and _ASIDE.fullmatch(right)):
            return True
        if right.startswith(("- ", "– ", "— ")) or _ASIDE.fullmatch(right):
            return _has_final_stop(left)
        return self._ends.is_sentence_end(left, right)


@dataclass
class FragmentGrouper:
    """A gatherer of fragments into sentences, by punctuation, speakers and pauses."""

    cues: Sequence[Cue]
    tag: re.Pattern[str]
    ends: CaptionEnds
    repeating: set[int]  # the cues that show an earlier line again

    def group(self, fragments: list[CueFragment]) -> Iterator[list[CueFragment]]:
        """Yield the fragments of each sentence, in order."""
        run: list[CueFragment] = []
        voice = None
        for fragment in fragments:
            named = _VOICE.findall(fragment.before) or _SPEAKER_LABEL.findall(fragment.before)
            same_voice = not named or named[-1] == voice
            voice = named[-1] if named else voice
            if run and not (same_voice and self._is_same_sentence(run[-1], fragment)):
                yield from self._split_long_run(run)
                run = []
            run.append(fragment)
        if run:
            yield from self._split_long_run(run)

    def _is_same_sentence(self, fragment: CueFragment, following: CueFragment) -> bool:
        """Tell whether a sentence runs on from one fragment into the following one."""
        if following.cue != fragment.cue:
            in_order = self.cues[fragment.cue].shown < self.cues[following.cue].shown
            adjacent = self.repeating.issuperset(range(fragment.cue + 1, following.cue))
            pause = self._measure_pause(fragment, following)
            if not (adjacent and in_order) or pause > LONGEST_PAUSE:
                return False
        between = self.tag.sub("", fragment.after + following.before)
        between = _SPACES.sub("", _SPEAKER_LABEL.sub("", between))
        if between not in ("", "...", "…"):
            return False  # a dash, a name, a bracket or a music note
        if ELLIPSIS.search(fragment.plain):
            return bool(between) or following.plain[0].islower()
        if _has_final_stop(fragment.plain):
            return not self.ends.is_sentence_end(fragment.plain, following.plain)
        return following.cue == fragment.cue or not self.ends.is_sentence_start(following.plain)

    def _measure_pause(self, fragment: CueFragment, following: CueFragment) -> float:
        """Return the seconds from the end of one fragment's cue to the start of another's."""
        return self.cues[following.cue].shown - self.cues[fragment.cue].hidden

    def _split_long_run(self, run: list[CueFragment]) -> Iterator[list[CueFragment]]:
        """Cut a run that is too long or has no final stop: before a capital, or at a pause."""
        if _has_final_stop(run[-1].plain) and _measure_run(run) <= _LONGEST_SENTENCE:
            yield run
            return
        held = run[:1]
        for fragment, following in pairwise(run):
            if fragment.cue != following.cue:
                if following.plain[:2].istitle() and following.plain[1:2].islower():
                    yield held
                    held = []
                elif _measure_run([*held, following]) > _LONGEST_UNPUNCTUATED:
                    cut = self._choose_cut([*held, following])
                    yield held[:cut]
                    held = held[cut:]
            held.append(following)
        yield held

    def _choose_cut(self, run: list[CueFragment]) -> int:
        """Choose where to cut between cues: after a comma, at the longest pause, or else late."""
        return max(
            (left.plain[-1] in ",;:，、", round(self._measure_pause(left, right), 1), cut)
            for cut, (left, right) in enumerate(pairwise(run), 1)
            if left.cue != right.cue
        )[-1]


def _measure_run(run: list[CueFragment]) -> int:
    """Return the columns that the words of these fragments take together."""
    return sum(measure_width(fragment.plain) for fragment in run)

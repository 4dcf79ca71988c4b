"""Finds what is not language in one chunk of text, and masks it for the tokeniser."""

import unicodedata
from typing import NamedTuple

import regex

from nmtkit.text.protected import ARGUMENT, BLOCK, ORDINARY, PROTECTED, is_plural
from nmtkit.text.scripts import STOPS
from nmtkit.translate.source.glossary import Glossary

MASK = "ǂ"  # a letter, so that the punctuation around it is cut as around a word

# Control characters, soft hyphens and invisible spaces. Joiners stay: they are spelling.
_INVISIBLE = regex.compile(r"[\x00-\x08\x0e-\x1a\u00ad\u200b\u2060\ufeff]")
_STOP = "".join(sorted(STOPS))
_CLOSER = r"\p{Pe}\p{Pf}\"'“‘«"
_ENDING = regex.compile(rf"(?r)(?<stop>[{_STOP}]+)(?<closers>[{_CLOSER}]*)$")
_CORE = regex.compile(r"[\"'“‘«„]*(.*?)[\"'”’».,;:!?]{0,6}")
_LETTER = regex.compile(rf"(?!{MASK})\p{{L}}")


class Thing(NamedTuple):
    kind: str  # tag, term, number, symbol or copy
    text: str  # what the translation gets


Span = tuple[int, int, Thing]


class Run(NamedTuple):
    """Text between tags, with a `MASK` for each of its things."""

    text: str
    things: tuple[Thing, ...]


class Masked(NamedTuple):
    parts: tuple[Run | Thing, ...]
    bare: str  # the runs' text
    stop: str  # the punctuation at its end that could end a sentence
    quoted: bool  # a quote or a bracket closes after that
    cut: int  # where it holds the start of another sentence, or 0

    def things(self) -> list[Thing]:
        """What the masks stand for."""
        return [thing for part in self.parts if isinstance(part, Run) for thing in part.things]


def clean(text: str) -> str:
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def mask(text: str, glossary: Glossary | None, protect: bool, markup: bool = False) -> Masked:
    """With `markup`, a word in angle brackets is a tag, whatever its name."""
    if ORDINARY.fullmatch(text) and not (glossary and glossary.find(text)):
        return Masked((Run(text, ()),), text, text[-1] if text[-1] in STOPS else "", False, 0)
    parts: list[Run | Thing] = []
    plain: list[str] = [""]  # of the current run: the text before each thing, and after the last
    things: list[Thing] = []
    end, spans = 0, _spans(text, glossary, protect, markup)
    for start, after, thing in spans:
        plain[-1] += text[end:start]
        end = after
        # Symbols after the full stop, such as emoji, are outside the sentence.
        follows = parts and plain == [""] and parts[-1].text[-1] != ">"
        outside = thing.kind == "symbol" and (follows or _after_stop(text, start))
        if thing.kind == "tag" or outside:
            parts += [*_run(plain, things), thing._replace(kind="tag")]
            plain, things = [""], []
        else:
            things.append(thing)
            plain.append("")
    plain[-1] += text[end:]
    parts += _run(plain, things)
    bare = "".join(part.text for part in parts if isinstance(part, Run))
    ending = _ENDING.match(bare[-40:])
    stop, closers = ending.group("stop", "closers") if ending else ("", "")
    return Masked(tuple(parts), bare, stop, bool(closers), _break(text, spans))


def _after_stop(text: str, place: int) -> bool:
    return bool(_ENDING.match(text, max(0, place - 8), place))


def _break(text: str, spans: list[Span]) -> int:
    """Where markup without a space parts two sentences, as in `runs.<br>A`, or else 0."""
    stopped_at = -1
    for start, end, thing in (span for span in spans if span[2].kind == "tag"):
        if BLOCK.match(thing.text) and (start, end) != (0, len(text)):
            return start or end
        if start == stopped_at or _after_stop(text, start):
            stopped_at = end
            if not thing.text.startswith("</") and _LETTER.search(text, end, end + 1):
                return start
    return 0


def _spans(text: str, glossary: Glossary | None, protect: bool, markup: bool) -> list[Span]:
    """Of two that overlap, the earlier counts, or else the longer, or else the term."""
    terms = glossary.find(text) if glossary else []
    found = [(start, end, Thing("term", translation)) for start, end, translation in terms]
    if protect:
        found += [
            (m.start(), m.end(), Thing(_kind(m, markup), m[0])) for m in PROTECTED.finditer(text)
        ]
    if MASK in text:
        found += [(i, i + 1, Thing("copy", MASK)) for i, c in enumerate(text) if c == MASK]
    kept: list[Span] = []
    for span in sorted(found, key=lambda span: (span[0], -span[1])):
        if not kept or span[0] >= kept[-1][1]:
            kept.append(span)
    return kept if "[" not in text or _has_words(text, kept) else _with_brackets(text, kept)


def _has_words(text: str, spans: list[Span]) -> bool:
    edges = [0, *(edge for span in spans for edge in span[:2]), len(text)]
    return any(_LETTER.search(text, *edges[i : i + 2]) for i in range(0, len(edges), 2))


def _with_brackets(text: str, spans: list[Span]) -> list[Span]:
    """Without a word, as in `%s[%d]`, a pair of brackets is part of the thing and no markup."""
    paired = "]" in text and "](" not in text
    return [span for span in spans if not (paired and span[2].text in "[]")]


def _kind(match: "regex.Match[str]", markup: bool) -> str:
    if match[0].startswith("<") and not markup and ARGUMENT.match(match.string, match.start()):
        return "copy"
    if match.lastgroup == "number":
        return "number" if is_plural(match[0]) else "copy"
    return str(match.lastgroup or "copy")


def _run(plain: list[str], things: list[Thing]) -> list[Run]:
    terms = any(thing.kind == "term" for thing in things)
    if (
        len(things) > 1 and not terms and not _LETTER.search("".join(plain))
    ):  # such as (%d/%d): one thing
        whole = "".join(a + b.text for a, b in zip(plain, things, strict=False)) + plain[-1]
        if core := _CORE.fullmatch(whole):
            start, end = (
                min(core.start(1), len(plain[0])),
                max(core.end(1), len(whole) - len(plain[-1])),
            )
            kind = "symbol" if all(thing.kind == "symbol" for thing in things) else "copy"
            plain, things = [whole[:start], whole[end:]], [Thing(kind, whole[start:end])]
    text = MASK.join(plain)
    return [Run(text, tuple(things))] if text else []

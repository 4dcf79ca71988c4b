"""Finds what is not language in one chunk of text, and masks it for the tokeniser."""

import unicodedata
from typing import NamedTuple

import regex

from nmtkit.text.protected import PROTECTED, is_plural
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


class Run(NamedTuple):
    """Text between tags, with a `MASK` for each of its things."""

    text: str
    things: tuple[Thing, ...]


class Masked(NamedTuple):
    parts: tuple[Run | Thing, ...]
    bare: str  # the runs' text
    stop: str  # the punctuation at its end that could end a sentence
    quoted: bool  # a quote or a bracket closes after that


def clean(text: str) -> str:
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def mask(text: str, glossary: Glossary | None, protect: bool) -> Masked:
    parts: list[Run | Thing] = []
    plain: list[str] = [""]  # of the current run: the text before each thing, and after the last
    things: list[Thing] = []
    end = 0
    for start, after, thing in _spans(text, glossary, protect):
        plain[-1] += text[end:start]
        end = after
        # A symbol after the full stop, such as an emoji, is outside the sentence.
        trailing = thing.kind == "symbol" and _ENDING.match(text, max(0, start - 8), start)
        follows = thing.kind == "symbol" and parts and plain == [""] and parts[-1].text[-1] != ">"
        if thing.kind == "tag" or trailing or follows:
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
    return Masked(tuple(parts), bare, stop, bool(closers))


def _spans(text: str, glossary: Glossary | None, protect: bool) -> list[tuple[int, int, Thing]]:
    """Of two that overlap, the earlier counts, or else the longer, or else the term."""
    terms = glossary.find(text) if glossary else []
    found = [(start, end, Thing("term", translation)) for start, end, translation in terms]
    if protect and not (text.isalpha() and text[1:].islower()):
        found += [(m.start(), m.end(), Thing(_kind(m), m[0])) for m in PROTECTED.finditer(text)]
    if MASK in text:
        found += [(i, i + 1, Thing("copy", MASK)) for i, c in enumerate(text) if c == MASK]
    kept: list[tuple[int, int, Thing]] = []
    for span in sorted(found, key=lambda span: (span[0], -span[1])):
        if not kept or span[0] >= kept[-1][1]:
            kept.append(span)
    return kept


def _kind(match: "regex.Match[str]") -> str:
    if match.lastgroup == "number":
        return "number" if is_plural(match[0]) else "copy"
    return str(match.lastgroup or "copy")


def _run(plain: list[str], things: list[Thing]) -> list[Run]:
    if len(things) > 1 and not _LETTER.search("".join(plain)):  # such as (%d/%d): one thing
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

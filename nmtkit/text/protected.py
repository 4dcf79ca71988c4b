"""What is not language, and so must come through a translation unchanged."""

from typing import Literal

import regex

from nmtkit.text.scripts import UNSPACED, WIDE_MARKS

_CJK = rf"{UNSPACED}{WIDE_MARKS}\p{{Hangul}}"
_W = rf"[\w--[{_CJK}]]"  # a letter or digit that cannot be the start of the text after it
_NAME = rf"[[\w.+~@-]--[{_CJK}]]"
_FRESH = rf"(?<!{_W})"
_ATTACHED = r"(?:[A-Za-z]{1,3}\d*(?![A-Za-z]))?"  # a unit, as in 120kg or %ds

_WIDTH = r"(?:\*(?:\d+\$)?|\d+)"
_CONVERSION = (
    rf"[-+#0']*{_WIDTH}?(?:\.{_WIDTH}?)?"
    r"(?:<PRI\w+>|(?:hh|ll|[hlLqjzZt](?=[diouxXeEfgGcsn]))?[A-Za-z@])"
)
_FORMATS = (
    r"%%|%[A-Z_]{2,}%",
    rf"(?<!\d)%(?:\d+\$|\([^()\s]+\))?{_CONVERSION}{_ATTACHED}|(?<!\d)%L?\d+",
    r"\{\{[^{}]{0,80}\}\}|\{%[^{}]{0,80}%\}|[$%#]?\{(?:[^{}\s]|\{\w*\}){0,80}\}",
    rf"\$\([\w-]+\)|{_FRESH}\$[A-Za-z_][A-Za-z0-9_]*",
    r"&(?:[A-Za-z]{2,8}|#\d+|#x\p{AHex}+);|\\[nrtN]",
)
_ADDRESSES = (
    # A URL, without the punctuation or the unmatched bracket that follows it.
    rf"{_FRESH}(?:[A-Za-z]{{2,10}}://|www\.|mailto:)(?:[^\s<>\"“”«»(){_CJK}]|\([^\s()]*\))+"
    r"(?<![.,;:!?'’\]}…@])",
    rf"(?<!{_NAME})[{_NAME}--@]+@[{_W}-]+(?:\.[{_W}-]+)+",
    rf"(?<![{_W}/<])(?:~|\.\.?)?(?:/[{_NAME}*]*[{_W}*])+/?",
    rf"{_FRESH}[A-Za-z]:\\[{_NAME}\\]*(?<!\.)",
    rf"{_FRESH}[@#][A-Za-z]{_W}*",
)
_CODE = (
    r"`[^`']{1,200}`",
    rf"(?<![{_W}-])(?:--[A-Za-z0-9]|-[a-z]|-[A-Z](?![a-z'’]))[{_W}-]*(?:\[=[^\s\]]+\]|=[^\s,)\]'\"’”]*(?<!\.))?",
    # file.txt and org.example.Name, but not e.g. or U.S.
    rf"(?<![{_W}./-])(?:\*|{_W}[{_W}/-]+)(?:(?:\.[{_W}-]{{2,}}){{2,}}|\.[a-z][a-z0-9]{{0,4}})(?!{_W})",
    rf"(?<![{_W}.)\]])\.[a-z]{_W}+",
    rf"{_FRESH}(?={_W}*(?:[A-Za-z0-9]_+[A-Za-z0-9]|\(\)|::{_W}|={_W})|__|[a-z]+[A-Z])"
    rf"{_W}+(?:(?:::|=){_W}+)*(?:\(\))?",
)
_SYMBOL = (
    r"(?:°[CF]|[0-9#*]\ufe0f?\u20e3|(?=[\p{So}\p{Sm}\p{Sc}\p{Co}\p{Extended_Pictographic}*^\\])\X)"
)
NUMBER = (
    rf"(?:(?<![{_W}-])[-+−±])?\p{{Sc}}?(?:(?<![A-Za-z])[A-Za-z]{{1,3}}|{_FRESH}[A-Za-z]+)?"
    rf"\d+(?:[.,:/-]\d+|\s\d{{3}}(?!\d))*{_ATTACHED}(?:%(?![\w(%]))?"
)
_THINGS = "|".join((*_ADDRESSES, *_FORMATS, *_CODE))
_TAG = r"</?[A-Za-z][\w:.-]*(?:\s[^<>]{0,500})?/?>|<\d[\d:.]+>|<!--.{0,500}?-->|\{\\[^{}]{1,200}\}"

_EMPHASIS = r"(?<![\w*])(?:\*{1,3}|_)(?=[\p{L}\d])|(?<=[\p{L}\d.,!?])(?:\*{1,3}|_)(?![\w*])"
_TERMINAL = r"\x1b\[[\d;]*[A-Za-z]"

PROTECTED = regex.compile(
    rf"(?<tag>{_TAG}|{_TERMINAL})|{_THINGS}|(?<tag>{_EMPHASIS})|[0-9#*]\ufe0f?\u20e3|(?<number>{NUMBER})|(?<symbol>{_SYMBOL})",
    regex.V1,
)
# What a model must not make up.
MACHINE_TEXT = regex.compile("|".join((_TAG, *_ADDRESSES[:3], *_FORMATS, r"--[a-z]")), regex.V1)
# What may stand before a sentence: a bullet, a number of a list, a time, a box to tick.
LAYOUT = regex.compile(
    r"(?:(?![\p{Pi}\p{Pf}\p{Sc}\"'„¿¡(])[\p{P}\p{S}])+|[(\[]?(?:\d+(?:\.\d+)*|[a-z]|[ivx]{2,4}|[A-Z])[)\]]"
    r"|(?:\d+\.)+|(?:\d+\.){2,}\d+|(?:[a-z]|[ivx]{2,4})\.|\d+:"
    r"|[(\[<]?(?:\d{4}-\d\d-\d\d[T\d:.+Z-]*|\d+(?::\d\d)+(?:[.,]\d+)?(?:-+>?[\d:.,]+)?|\d+\.\d+s)[)\]>:,]*"
)
PAIRS = {"(": ")", "[": "]", '"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "„": "“"}
PAIRS |= {"「": "」", "『": "』", "（": "）"}

# The start of something that may go on after a space, and what would close it.
OPENED = regex.compile(
    r"(?<tag><[A-Za-z!][^<>]*$)|(?<braces>\{[{%][^{}]*$)|(?<code>^[^`]*`[^`']*$)"
)
CLOSERS = {"tag": ">", "braces": "}", "code": "`"}

_UNNUMBERED = regex.compile(rf"%(?!\d+\$|\(){_CONVERSION}|\{{(?:[:!][^{{}}]*)?\}}")
_TAG_NAME = regex.compile(r"<(/?)([A-Za-z][\w:-]*)")
_PLAIN_NUMBER = regex.compile(r"\d[\d.,\s]*")


def role_of(mark: str, ends_word: bool) -> tuple[Literal["open", "close", "void"], str]:
    """Whether a tag or another mark opens a stretch or closes it, and the name that both share."""
    if tag := _TAG_NAME.match(mark):
        return "close" if tag[1] else "void" if mark.endswith("/>") else "open", tag[2].lower()
    if mark in PAIRS:
        return "open", mark
    if not mark.strip("*_"):
        return "close" if ends_word else "open", mark
    return "void", ""


def is_plural(text: str) -> bool:
    """Whether it is a plain number other than one."""
    return text != "1" and bool(_PLAIN_NUMBER.fullmatch(text))


def keeps_order(text: str) -> bool:
    """Whether it holds a format string that takes its argument by position, such as `%s`."""
    return bool(_UNNUMBERED.search(text.replace("%%", "")))

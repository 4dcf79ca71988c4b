"""What is not language, and so must come through a translation unchanged."""

from typing import Literal

import regex

from nmtkit.text.patterns import LazyPattern
from nmtkit.text.scripts import UNSPACED, WIDE_MARKS

_CJK = rf"{UNSPACED}{WIDE_MARKS}\p{{Hangul}}"
_W = rf"[\w--[{_CJK}]]"  # a letter or digit that cannot be the start of the text after it
_NAME = rf"[[\w.+~@-]--[{_CJK}]]"
_FRESH = rf"(?<!{_W})"
_ATTACHED = r"(?:[A-Za-z]{1,3}\d*(?![A-Za-z])(?:/[a-z]{1,3}\b)?)?"  # a unit: 120kg, 5MB/s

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
    r"&(?:[A-Za-z]{2,8}|#\d+|#x\p{AHex}+);",
)
_ROOT = rf"(?:{_FRESH}[A-Za-z]:|(?<![\w\\])\\\\{_NAME}+|%[A-Za-z_]{{2,}}%)\\"
# A folder's name goes on for one word of any kind, or for a few that look like a name's.
_NAME_GOES_ON = rf"(?: (?:(?:and|of|-) )?[\p{{Lu}}\d]{_NAME}*| \({_W}+\)){{1,3}}"
_FOLDER = rf"{_NAME}*(?:(?<={_W})(?:{_NAME_GOES_ON}| {_NAME}+)(?!\\[nrt]\b))?\\"
# Without quotes, only an extension or a well-known name shows where the last part ends.
_LAST_PART = (
    rf"Program Files(?: \(x86\))?|My \p{{Lu}}{_W}+"
    rf"|[{_W}-]+{_NAME_GOES_ON}(?<=\.[a-z]{{2,4}})\b|{_NAME}*(?<!\.)"
)
_WINDOWS_PATH = (
    rf"(?<=[\"“]){_ROOT}[{_NAME}\\ ()]+(?<! )(?=[\"”])|{_ROOT}(?:{_FOLDER})*+(?:{_LAST_PART})"
)
_ADDRESSES = (
    # A URL, without the punctuation or the unmatched bracket that follows it.
    rf"{_FRESH}(?:[A-Za-z]{{2,10}}://|www\.|mailto:)(?:[^\s<>\"“”«»(){_CJK}]|\([^\s()]*\))+"
    r"(?<![.,;:!?'’\]}…@])",
    rf"(?<!{_NAME})[{_NAME}--@]+@[{_W}-]+(?:\.[{_W}-]+)+",
    rf"(?<![{_W}/<])(?:~|\.\.?)?(?:/[{_NAME}*]*[{_W}*])+/?",
    _WINDOWS_PATH,
    rf"{_FRESH}(?:@[A-Za-z]|#[A-Za-z\d]){_W}*",
)
_CODE = (
    r"`[^`]{1,200}(?<!\s)`|<(?:code|kbd|samp|tt)>[^<]{1,200}</\w+>",
    rf"{_FRESH}(?:0x\p{{AHex}}+|(?=[a-f]*\d)(?=\d*[a-f])[a-f\d]{{7,}}|[A-Za-z](?:\+\+|#))(?!{_W})",
    # UTF-8 and y|n|q
    rf"{_FRESH}(?:[A-Z]{{2,}}(?:-\d{_W}*)+|[A-Za-z](?:[|,][A-Za-z?]){{2,}}(?!{_W}))",
    rf"{_FRESH}(?i:Ctrl|Alt|Shift|Cmd|Meta|Super)(?:\+{_W}+)+",
    rf"(?<![{_W}-])(?:--[A-Za-z0-9]|-[a-z]|-[A-Z](?![a-z'’]))[{_W}-]*(?:\[=[^\s\]]+\]|=[^\s,)\]'\"’”]*(?<!\.))?",
    # file.txt and org.example.Name, but not e.g. or U.S.
    rf"(?<![{_W}./-])(?:\*|{_W}[{_W}/-]+)(?:(?:\.[{_W}-]{{2,}}){{2,}}|\.[a-z][a-z0-9]{{0,4}})(?!{_W})",
    rf"(?<![{_W}.)\]])\.[a-z]{_W}+",
    rf"{_FRESH}(?={_W}*(?:[A-Za-z0-9]_+[A-Za-z0-9]|\(\)|::{_W}|={_W})|__|[a-z]+[A-Z])"
    rf"{_W}+(?:(?:::|=){_W}+)*(?:\(\))?",
)
_SYMBOL = (
    r"(?:°[CF]|(?<!\S)(?:[:;]-?[)(DPp]|#{2,}|-{3,})(?!\S)"
    r"|(?=[\p{So}\p{Sm}\p{Sc}\p{Co}\p{Extended_Pictographic}*^\\])\X)"
)
NUMBER = (
    rf"(?:(?<![{_W}-])[-+−±])?\p{{Sc}}?(?:(?<![A-Za-z])[A-Za-z]{{1,3}}|{_FRESH}[A-Za-z]+)?"
    rf"(?:(?<![\w.)])\.)?[0-9]+(?:[.,:/-]\d+|\s\d{{3}}(?!\d))*{_ATTACHED}(?:%(?![\w(%]))?"
)
_THINGS = "|".join((*_ADDRESSES, *_FORMATS, *_CODE))
_TAG = (
    r"</?[A-Za-z][\w:.-]*+(?<!:)(?:\s[^<>]{0,500})?/?>|<\d[\d:.]+>|<!--.{0,500}?-->|<[!?][^<>]{1,500}>"
    r"|\{\\[^{}]{1,200}\}"
)
_MARKUP = (
    r"\x1b\[[\d;]*[A-Za-z]",  # a terminal's colours
    r"&(?:nbsp|thinsp|shy);|\\[nrtN]|(?<=\S)[™®]",  # these cling to their neighbours
    r"\[\^?\d{1,3}\]|!?\[|\](?:\([^\s()]*\))?",  # a footnote, and the brackets of a link
)
_STARS = r"(?:\*{1,3}|~~|_)"
_EMPHASIS = (
    rf"(?<![\w*]){_STARS}(?=[\p{{L}}\d(\[\"`])|(?<=[\p{{L}}\d\p{{P}}`])(?<![/*]){_STARS}(?![\w*])"
)


# A word with at most one mark after it, in which `PROTECTED` would find nothing.
ORDINARY = regex.compile(r"(?V1)(?!.*\p{Emoji})[\p{Lu}\p{Ll}]\p{Ll}*(?:['’-]\p{Ll}+)*[.,;:!?]?")
PROTECTED = LazyPattern(
    "|".join(
        (
            _CODE[0],
            rf"(?<tag>{_TAG}|{'|'.join(_MARKUP)})",
            _THINGS,
            rf"(?<tag>{_EMPHASIS})",
            r"(?<symbol>[0-9#*]\ufe0f?\u20e3)",
            rf"(?<number>{NUMBER})",
            rf"(?<symbol>{_SYMBOL})",
        )
    ),
    regex.V1,
)
# The start of a tag that no sentence runs across.
BLOCK = regex.compile(
    r"(?i:</?(?:p|div|li|[uod]l|d[td]|t[dhr]|table|h[1-6r]|title|option|blockquote|section|caption)\b)"
)
# A word in angle brackets that stands for a value, as in `copy <file>`, unless a tag closes it.
ARGUMENT = LazyPattern(
    rf"(?<![\w>])(?!{BLOCK.pattern})"
    r"<(?!(?i:[abcisuv]|w?br|em|strong|span|font|img|su[bp]|ruby|rt|lang|html|body)[ .>])"
    r"(?<name>[A-Za-z][\w.-]*)(?: [\w.-]+){0,3}>(?![\w<])"
)
PATH_START = LazyPattern(_ROOT, regex.V1)
# What a model must not make up.
MACHINE_TEXT = LazyPattern("|".join((_TAG, *_ADDRESSES[:3], *_FORMATS, r"--[a-z]")), regex.V1)
# What may stand before a sentence: a bullet, a number of a list, a time, a box to tick.
LAYOUT = LazyPattern(
    r"(?:(?![\p{Pi}\p{Pf}\p{Sc}\"'„¿¡(])[\p{P}\p{S}])+|[(\[]?(?:\d+(?:\.\d+)*|[a-z]|[ivx]{2,4}|[A-Z])[)\]]"
    r"|```[\w+-]*|\[(?:INFO|WARN|WARNING|ERROR|DEBUG|TRACE|FATAL|NOTICE|OK)\]:?"
    r"|(?:\d+\.)+|(?:\d+\.){2,}\d+|(?:[a-z]|[ivx]{2,4})\.|\d+:"
    r"|[(\[<]?(?:\d{4}-\d\d-\d\d[T\d:.+Z-]*|\d+(?::\d\d)+(?:[.,]\d+)?(?:-+>?[\d:.,]+)?|\d+\.\d+s)[)\]>:,]*"
)
PAIRS = {"(": ")", "[": "]", '"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "„": "“"}
PAIRS |= {"「": "」", "『": "』", "（": "）"}

# The start of something that may go on after a space, and what would close it.
OPENED = LazyPattern(
    r"(?<tag><[A-Za-z!?][^<>]*$|<(?:code|kbd|samp|tt)>[^<]*$)"
    r"|(?<braces>\{[{%][^{}]*$)|(?<code>^[^`]*`[^`']*$)"
)
CLOSERS = {"tag": ">", "braces": "}", "code": "`"}

_UNNUMBERED = LazyPattern(rf"%(?!\d+\$|\(){_CONVERSION}|\{{(?:[:!][^{{}}]*)?\}}")
_TAG_NAME = regex.compile(r"<(/?)([A-Za-z][\w:-]*)")
_PLAIN_NUMBER = regex.compile(r"\d[\d.,\s]*")


def role_of(mark: str, ends_word: bool) -> tuple[Literal["open", "close", "void"], str]:
    """Whether a tag or another mark opens a stretch or closes it, and the name that both share."""
    if tag := _TAG_NAME.match(mark):
        return "close" if tag[1] else "void" if mark.endswith("/>") else "open", tag[2].lower()
    if mark.startswith("\x1b") and mark.endswith("m"):
        return "open" if mark.strip("\x1b[0m") else "close", "colour"
    if mark.startswith("]"):
        return "close", "["
    if (bracket := mark.removeprefix("!")) in PAIRS:
        return "open", bracket
    if not mark.strip("*_~"):
        return "close" if ends_word else "open", mark
    return "void", ""


def is_plural(text: str) -> bool:
    """Whether it is a plain number other than one."""
    return text != "1" and bool(_PLAIN_NUMBER.fullmatch(text))


def keeps_order(text: str) -> bool:
    """Whether it holds a format string that takes its argument by position, such as `%s`."""
    return bool(_UNNUMBERED.search(text.replace("%%", "")))

"""Patterns for what is not language in text of unknown syntax: code, URLs, numbers and tags."""

import regex

from nmtkit.text.patterns import UNSPACED, WIDE_MARKS, LazyPattern

_CJK = rf"{UNSPACED}{WIDE_MARKS}\p{{Hangul}}"
_PARTS = {
    "‹conversion›": r"""
        [-+#0']* ‹width›? (?:\.‹width›?)?
        (?: <PRI\w+> | (?:hh|ll|[hlLqjzZt](?=[diouxXeEfgGcsn]))? [A-Za-z@] )""",
    "‹width›": r"(?:\*(?:\d+\$)?|\d+)",
    "‹unit›": r"(?:[A-Za-z]{1,3}\d*(?![A-Za-z])(?:/[a-z]{1,3}\b)?)?",  # 120kg, 5MB/s
    "‹drive›": r"(?:‹start›[A-Za-z]:|(?<![\w\\])\\\\‹name›+|%[A-Za-z_]{2,}%)\\",
    "‹more words›": r"(?:[ ](?:(?:and|of|-)[ ])?[\p{Lu}\d]‹name›*|[ ]\(‹w›+\)){1,3}",
    "‹start›": "(?<!‹w›)",
    "‹w›": r"[\w--[‹cjk›]]",  # a letter or digit that cannot be the start of the text after it
    "‹name›": r"[[\w.+~@-]--[‹cjk›]]",
    "‹cjk›": _CJK,
}


def _build_pattern(*branches: str) -> LazyPattern:
    """Join verbose patterns as alternatives, and expand the `_PARTS` that they name."""
    pattern = "\n|".join(branches)
    for name, part in _PARTS.items():
        pattern = pattern.replace(name, part)
    return LazyPattern(pattern, regex.V1 | regex.VERBOSE)


_QUOTED_CODE = r"""
      ``.{1,200}?``                                         # ``make``
    | (?::[\w.+-]+)+:`[^`]{1,200}`                          # :func:`open`
    | `[^`]{1,200}(?<!\s)`_{0,2}                            # `git add`
    | `[^`'\s]{1,200}'(?!\w)                                # `%s'
    | <(?:code|kbd|samp|tt)>[^<]{1,200}</\w+>               # <kbd>Esc</kbd>
    | ‹start›[BCEFILSX]<(?:<[ ].{1,200}?[ ]>|(?![biu]>|/|br\b)[^<>]{1,200})>    # B<--force>
    | \((?:\*[\w.*]*[ ;,]*)+\)                              # (*.png *.jpg)
"""
_TAG = r"""
      </?[A-Za-z][\w:.-]*+(?<!:)(?:\s[^<>]{0,500})?/?>      # <a href="x">
    | </?\d[\d:.]*/?>                                       # <0>, <00:01.500>
    | <!--.{0,500}?--> | <[!?][^<>]{1,500}>                 # <!-- note -->, <?php ?>
    | \{\\[^{}]{1,200}\}                                    # {\an8}
"""
_OTHER_MARKUP = r"""
      \x1b\[[\d;]*[A-Za-z]                                  # a terminal's colours
    | &(?:nbsp|thinsp|shy); | \\[nrtN] | (?<=\S)[™®]        # these cling to their neighbours
    | \[\^?\d{1,3}\]                                        # [1]
    | !?\[ | \](?:\([^\s()]*(?:[ ]"[^"]*")?\)|\[[\w-]+\])?  # [label](link "title"), [label][id]
    | (?<=\));; | (?<=\w)::$                                # between file filters; For example::
"""
_URLS = r"""
      ‹start›(?:[A-Za-z][A-Za-z\d+]{1,12}://|www\.|mailto:|(?:[a-z\d-]+\.)+[a-z]{2,6}/(?=\w))
      (?:[^\s<>"“”«»()‹cjk›]|\([^\s()]*\))+(?<![.,;:!?'’\]}…@])     # s3://a/b, a.org/b
    | (?<!‹name›)[‹name›--@]+@[‹w›-]+(?:\.[‹w›-]+)+                 # ann@example.org
    | (?<![‹w›/<])(?:~|\.\.?)?(?:/[‹name›*]*[‹w›*])+/?              # /etc/hosts
"""
# Without quotes, only an extension or a well-known name shows where the last part ends.
_WINDOWS_PATH = r"""
      (?<=["“])‹drive›[‹name›\\ ()]+(?<![ ])(?=["”])                # "C:\old books"
    | ‹drive›
      (?:‹name›*(?:(?<=‹w›)(?:‹more words›|[ ]‹name›+)(?!\\[nrt]\b))?\\)*+      # C:\My App\
      (?: Program[ ]Files(?:[ ]\(x86\))? | My[ ]\p{Lu}‹w›+
        | [‹w›-]+‹more words›(?<=\.[a-z]{2,4})\b                    # Old Dog 2.pdf
        | ‹name›*(?<!\.) )
"""
_FORMATS = r"""
      %% | %[A-Z_]{2,}%                                             # %APPDATA%
    | (?<!\d)%(?:<(?!PRI)\w+>|\[\d+\]|\d+:|q[+#]*(?=[A-Z]))‹conversion›     # %<n>d, %[1]s, %q#T
    | (?<!\d)%(?:\d+\$|\([^()\s]+\))?‹conversion›‹unit›             # %s, %1$d, %(name)s
    | (?<!\d)%L?\d+                                                 # %1
    | \{\{[^{}]{0,80}\}\} | \{%[^{}]{0,80}%\}                       # {{ name }}, {% if %}
    | [$%#]?\{(?:[^{}\s]|\{\w*\}){0,80}\}                           # {name}, ${HOME}
    | \{\d+:[^{}]{1,80}\} | \{\w+,[ ]?(?:date|time|number)[^{}]{0,80}\}     # {0:dd MMM}
    | \$\([\w-]+\) | ‹start›\$[A-Za-z_][A-Za-z0-9_]*                # $(CC), $name
    | &(?:[A-Za-z]{2,8}|\#\d+|\#x\p{AHex}+);                        # &copy;
"""
_CODE = r"""
      ‹start›(?:@[A-Za-z]|\#[A-Za-z\d])‹w›*                         # @ann, #tag
    | (?<![\w:]):[a-z][a-z\d_+-]*:(?![\w`])                         # :package:
    | ‹start›(?:0x\p{AHex}+|(?=[a-f]*\d)(?=\d*[a-f])[a-f\d]{7,})(?!‹w›)     # 0x1f, 7fbeef1
    | ‹start›[A-Za-z](?:\+\+|\#)(?!‹w›)                             # C++
    | ‹start›[A-Z]{2,}(?:-\d‹w›*)+                                  # UTF-8
    | ‹start›[A-Za-z](?:[|,][A-Za-z?]){2,}(?!‹w›)                   # y|n|q
    | ‹start›(?i:Ctrl|Alt|Shift|Cmd|Meta|Super)(?:\+‹w›+)+          # Ctrl+C
    | (?<![‹w›-])(?:--[A-Za-z0-9]|-[a-z]|-[A-Z](?![a-z'’]))[‹w›-]*
      (?:\[=[^\s\]]+\]|=[^\s,)\]'"’”]*(?<!\.))?                     # -v, --color[=WHEN]
    | (?<![‹w›./-])(?:\*|‹w›[‹w›/-]+)
      (?:(?:\.[‹w›-]{2,}){2,}|\.[a-z][a-z0-9]{0,4})(?!‹w›)          # a/b.txt, org.example.Name
    | (?<![‹w›./-])[a-z][a-z\d_.-]*(?:/[A-Za-z\d_.-]*[A-Za-z\d]){2,}/?(?!‹w›)   # src/main/files
    | (?<![‹w›.)\]])\.[a-z]‹w›+                                     # .bashrc
    | ‹start›[A-Za-z_][A-Za-z\d_]*(?:->[A-Za-z_]\w*|\[(?:\d|[a-z])?\](?![(\[]))+    # a->b, argv[0]
    | ‹start›(?=‹w›*(?:[A-Za-z0-9]_+[A-Za-z0-9]|\(\)|::‹w›|=‹w›)|__|[a-z]+[A-Z])
      ‹w›+(?:(?:::|=)‹w›+)*(?:\(\))?                                # snake_case, camelCase, f()
    | ‹start›(?:[A-Z][a-z]+[A-Z]|[A-Z]{3,}[a-z]{2})[A-Za-z\d]*(?!‹w›)   # TextBox, DTDHandler
"""
_EMPHASIS = r"""
      (?<open>(?<![\w*])(?:\*{1,3}|~~|_)(?=[\p{L}\d(\["`]))                     # **bold
    | (?<close>(?<=[\p{L}\d\p{P}`])(?<![/*])(?:\*{1,3}|~~|_)(?![\w*]))          # bold**
"""
_NUMBER = r"""
    (?:(?<![‹w›-])[-+−±])? \p{Sc}?                                  # -5, €5
    (?:(?<![A-Za-z])[A-Za-z]{1,3}|‹start›[A-Za-z]+)?                # v2
    (?:(?<![\w.)])\.)? [0-9]+ (?:[.,:/-]\d+|\s\d{3}(?!\d))*         # .5, 12:30, 1 000
    ‹unit› (?:%(?![\w(%]))?                                         # 120kg, 50%
"""
_SYMBOL = r"""
      °[CF]
    | (?<!\S)(?:[:;]-?[)(DPp]|\#{2,}|-{3,})(?!\S)                   # :-), ##
    | (?=[\p{So}\p{Sm}\p{Sc}\p{Co}\p{Extended_Pictographic}*^\\])\X # 🐶, →
"""

PROTECTED = _build_pattern(
    _QUOTED_CODE,
    f"(?<tag>{_TAG}|{_OTHER_MARKUP})",
    *(_URLS, _WINDOWS_PATH, _FORMATS, _CODE, _EMPHASIS),
    r"(?<symbol>[0-9#*]\ufe0f?\u20e3)",  # a keycap
    f"(?<number>{_NUMBER})",
    f"(?<symbol>{_SYMBOL})",
)
# A word with only plain punctuation around it, in which `PROTECTED` would find nothing.
ORDINARY = regex.compile(
    r"""(?V1x) (?!.*\p{Emoji}) [("]?
    (?: [\p{Lu}\p{Ll}]\p{Ll}* | \p{Lu}+ ) (?: ['’-]\p{Ll}+ )*
    [)"]? [.,;:!?]?"""
)
# Tags, URLs, placeholders and options, which a translation must not invent.
MACHINE_TEXT = _build_pattern(_TAG, _URLS, _FORMATS, "--[a-z]")
FORMAT_STRING = _build_pattern(_FORMATS)
PATH_START = _build_pattern("‹drive›")
# A format string that takes its argument by position.
UNNUMBERED = _build_pattern(r"%(?!\d+[$:]|\()‹conversion›", r"\{(?:[:!][^{}]*)?\}")

_BLOCKS = "p|div|li|[uod]l|d[td]|t[dhr]|table|h[1-6r]|title|option|blockquote|section|caption"
# The start of a block-level tag or other separator, which no sentence runs across.
BLOCK = regex.compile(rf"(?i:</?(?:{_BLOCKS})\b)|;;$")
# A word in angle brackets that stands for a value, as in `copy <file>`, unless a tag closes it.
ARGUMENT = _build_pattern(rf"""
    (?<![\w>]) <(?!(?i:{_BLOCKS})\b)
    (?!(?i:[abcisuv]|w?br|em|strong|span|font|img|su[bp]|ruby|rt|lang|html|body)[ .>])
    (?<name>[A-Za-z][\w.-]*) (?:[ ][\w.-]+){{0,3}} >(?![\w<])
""")
# Layout that may stand before a sentence: a bullet, an item's number or a time stamp.
LAYOUT = _build_pattern(r"""
      (?:(?![\p{Pi}\p{Pf}\p{Sc}"'„¿¡(])[\p{P}\p{S}])+               # -, •, >>
    | [(\[]?(?:\d+(?:\.\d+)*|[a-z]|[ivx]{2,4}|[A-Z])[)\]]           # (1), a), [x]
    | (?:\d+\.)+ | (?:\d+\.){2,}\d+ | (?:[a-z]|[ivx]{2,4})\. | \d+: # 1., 1.2.3, iv., 7:
    | ```[\w+-]*                                                    # ```sh
    | \[(?:INFO|WARN|WARNING|ERROR|DEBUG|TRACE|FATAL|NOTICE|OK)\]:? # [INFO]
    | [(\[<]?
      (?: \d{4}-\d\d-\d\d[T\d:.+Z-]*                                # 2024-01-31
        | \d+(?::\d\d)+(?:[.,]\d+)?(?:-+>?[\d:.,]+)? | \d+\.\d+s )  # 00:01.500, 2.5s
      [)\]>:,]*
""")
# The start of a span that may go on after a space. Each group's name is a key of `CLOSERS`.
OPENED = _build_pattern(r"""
      (?<tag> <[A-Za-z!?][^<>]*$ | <(?:code|kbd|samp|tt)>[^<]*$     # <a
            | \b[BCEFILSX]<[^>]*$ )                                 # B<git
    | (?<braces> \{(?:[{%]|\d+:|\w+,$)[^{}]*$ )                     # {{, {0:dd
    | (?<code> ^[^`]*``?[^`']*$ )                                   # `git
    | (?<brackets> \(\*[\w.*]*[;,]?$ | \]\([^()]*$ )                # (*.png, ](link
""")
CLOSERS = {"tag": ">", "braces": "}", "code": "`", "brackets": ")"}

_PLAIN_NUMBER = regex.compile(r"\d[\d.,\s]*")


def is_plural_number(text: str) -> bool:
    """Return whether a text is a plain number other than 1."""
    return text != "1" and bool(_PLAIN_NUMBER.fullmatch(text))

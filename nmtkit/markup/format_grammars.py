"""The grammar of each format string that gettext knows, as a pattern in verbose mode.

A match is a directive that takes the next argument, unless one of these groups is in it:

    named     it names or numbers its argument, so it may move
    idle      it takes none
    boundary  it breaks the line or opens a branch, so no words may cross it
    literal   it stands for this text
    choice    it holds branches of text

A sign that begins no directive matches too, so that a translation cannot gain one.
"""

from typing import NamedTuple


class Grammar(NamedTuple):
    """The directives and the escapes of one language's format strings."""

    sign: str  # the character that begins a directive
    pattern: str
    escapes: dict[str, str]  # how special characters are written as text


_NUMBERED = r"(?P<named> \d++\$ )?"  # the 2$ of %2$s
_AMOUNT = r"(?: \*(?:\d++\$)? | \d++ )?"  # 8, * or *3$
_WIDTHS = rf"{_AMOUNT} (?: \.{_AMOUNT} )?"
_FLAGS = r"[-+ #0]*+"
_C_SIZE = r"(?: (?: hh | ll | wf?\d++ | [hlLqjzZt] ) (?=[a-zA-Z]) )?"


def _build_percent(directive: str) -> Grammar:
    """Build a grammar in which `%` begins a `directive`, and `%%` is a per cent sign."""
    return Grammar("%", rf"% (?: (?P<literal>%) | {directive} | )", {"%": "%%"})


def _build_printf(flags: str = _FLAGS, size: str = "", others: str = "(?!)") -> Grammar:
    """Build a grammar like printf's, from patterns for its flags, sizes and other directives.

    Any letter is a conversion, since date formats and a program's own formats are flagged too.
    """
    return _build_percent(rf"{others} | {_NUMBERED} {flags} {_WIDTHS} (?: {size} [a-zA-Z] )")


_C_DIRECTIVE = rf"""(?P<idle> m )                            # %m, which gives errno's message
    | {_NUMBERED} [-+ #0'I]*+ {_WIDTHS} <PRI\w++>            # %<PRIu64>
    | {_NUMBERED} [-+ #0'I]*+ {_WIDTHS} {_C_SIZE} [a-zA-Z@]  # %-8.3lu, and Objective C's %@
    """
_APPLE = rf"""(?P<named> (?:\d++\$)? \#@\w++@ | arg(?![a-z]) )  # %#@files@, and its %arg
    | {_C_DIRECTIVE}"""
_PYTHON = _build_percent(
    rf"""(?P<named> \( (?: [^()] | \([^()]*+\) )*+ \) )?     # %(name)s
    {_FLAGS} {_WIDTHS} [hlL]? [a-zA-Z]
    """
)
_JAVA_PRINTF = _build_percent(
    rf"""(?P<boundary> n )
    | {_NUMBERED} [-+ #0,(<]*+ {_WIDTHS} [tT]? [a-zA-Z]      # %,d  %(d  %<s  %1$tY
    """
)
_RUBY_OPTIONS = r"(?: (?P<named> <\w++> | \d++\$ ) | [-+ #.] | \d++ | \*(?:\d++\$)? )*+"
_RUBY = _build_percent(
    rf"""{_RUBY_OPTIONS} (?: (?P<named> \{{[^{{}}]*+\}} )    # %{{name}}
                           | [a-zA-Z] )                      # %<count>05d
    """
)
_GO_INDEX = r"(?P<named> \[\d++\] )?"  # the [1] of %[1]s
_GO_AMOUNT = r"(?: (?:\[\d++\])? \* | \d++ )?"
_GO = _build_percent(rf"{_FLAGS} {_GO_AMOUNT} (?: \.{_GO_AMOUNT} )? {_GO_INDEX} [a-zA-Z]")
_PASCAL = _build_percent(rf"(?: (?P<named> \d++: ) | \*?: )? -? {_WIDTHS} [a-zA-Z]")  # %0:s
_GCC = _build_percent(
    rf"""(?P<literal> ' )                                    # can%'t
    | (?P<idle> < (?: [^%] | %% )*+ %> | m )                 # %<inline%>
    | < (?: (?!%[<>]) . )*+ %>                               # %<-f%s%>
    | [<>{{}}@]                                              # the ends of a quotation or a link
    | {_NUMBERED} (?: [q+#] | [lwzt]++(?=[dioux]) )*+ (?: \.{_AMOUNT} )? [a-zA-Z@]  # %q#T
    """
)
_BOOST = r"""(?P<named> \d++% )                              # %1%
    | \| (?P<named> \d++\$ )? [^|%]*+ \|                     # %|1$-10|
    | \d*+ T .                                               # %20T*, a tabulation
"""
_D = rf"""(?P<boundary> -?\( | [|)] )                        # %(%s, %)
    | (?P<named> \d++ (?::\d*+)? \$ )? [-+ #0=]*+ {_WIDTHS} (?: , {_AMOUNT} \?? )? [a-zA-Z]  # %,3d
"""
_BRACES = Grammar(
    "{",
    r"""\{ (?P<literal> \{ [^{}]++ \} ) \}                   # {{shown as it is}}
    | \{ (?P<literal> \{ ) | \} (?P<literal> \} )
    | \{ (?P<named> \s*+\w )? (?: [^{}] | \{[^{}]*+\} )*+ \} # {}  {0:dd MMM}  {name!r:>{width}}
    | [{}]
    """,
    {"{": "{{", "}": "}}"},
)
_JAVA_ARGUMENT = r"""
    (?P<named> \{ \s*+\d++\s*+ (?P<choice> ,\s*+choice\s*+, )?
               (?: [^{}] | \{[^{}]*+\} )*+ \} )              # {0}  {1,number,#.#}
"""
_JAVA = Grammar(
    "{",
    rf"""' (?P<literal> ' )
    | (?P<idle> ' [{{}}] (?: [^'] | '' )*+ ' )               # '{{0}}', which is shown as it is
    | {_JAVA_ARGUMENT} | [{{}}]
    """,
    {"'": "''"},
)
# Java may parse a choice's branch twice, so no number of apostrophes is always right in it.
_JAVA_CHOICE = Grammar("{", rf"'++ (?<=(?P<literal>')) | {_JAVA_ARGUMENT} | [{{}}|#<≤]", {"'": "’"})
_TILDE = Grammar(
    "~",
    r"""~ (?: (?P<literal> ~ )
        | (?: [-+]?\d++ | '. | [vV#,:@] )*+                  # the parameters of ~10,'0d
          (?: (?P<boundary> [%&|_\[;\]{}()<>^] | \n\s*+ )    # ~%  ~[one~;two~]
            | /[\w:-]++/ | . )? )                            # ~/function/  ~a
    """,
    {"~": "~~"},
)
_SHELL = Grammar("$", r"(?P<named> \$ (?: [A-Za-z_]\w*+ | \{[^{}]*+\} ) ) | \$\S?", {})
_QT = Grammar("%", r"(?P<named> % L? (?: \d{1,2} | n ) )", {})  # %1  %L2  %n
_KDE = Grammar("%", r"(?P<named> %[1-9]\d*+ )", {})
_ONE_DIGIT = _build_percent(r"(?P<named> [1-9] )")
# The likely directives in a string of no known language. Any other % or brace in it is text.
_LIKELY = Grammar(
    "%",
    rf"""%% (*SKIP)(*FAIL)
    | % (?P<named> \d++\$ | \([^()]*+\) )? [-+#0']*+ {_WIDTHS} {_C_SIZE} (?: <PRI\w++> | [a-zA-Z] )
    | (?P<named> %\d )
    | \{{ (?P<named> \w++ )? (?: [.:!\[] [^{{}}\s]*+ )? \}}
    """,
    {},
)

GRAMMARS = {
    **dict.fromkeys(("awk", "elisp", "lua", "modula2", "sh-printf"), _build_printf()),
    **dict.fromkeys(("python-brace", "c++", "csharp", "rust"), _BRACES),
    **dict.fromkeys(("gcc-internal", "gfc-internal"), _GCC),
    **dict.fromkeys(("lisp", "scheme"), _TILDE),
    **dict.fromkeys(("qt", "qt-plural"), _QT),
    **dict.fromkeys(("kde", "kde-kuit"), _KDE),
    **dict.fromkeys(("smalltalk", "ycp"), _ONE_DIGIT),
    "boost": _build_printf(r"[-+ #0'_=hl]*+", "L?", _BOOST),
    "c": _build_percent(_C_DIRECTIVE),
    "d": _build_percent(_D),
    "go": _GO,
    "java": _JAVA,
    "java-choice": _JAVA_CHOICE,
    "java-printf": _JAVA_PRINTF,
    "javascript": _build_printf(r"[-+ 0I]*+"),
    "librep": _build_printf(r"[-+ 0^]*+"),
    "objc": _build_percent(_APPLE),
    "object-pascal": _PASCAL,
    "ocaml": _build_printf(size=r"(?: [lnL](?=[diouxX]) )?", others=r"[{}()!,@]"),
    "perl": _build_printf(rf"{_FLAGS} (?: \*?v )?", r"(?: I32 | I64 | ll | hh | [hlqLV] )?"),
    "perl-brace": Grammar("{", r"(?P<named> \{ [A-Za-z_]\w*+ \} )", {}),
    "php": _build_printf(r"(?: [-+ 0] | '. )*+", "l?"),
    "python": _PYTHON,
    "ruby": _RUBY,
    "sh": _SHELL,
    "tcl": _build_printf(size=r"(?: ll | [hl] )?"),
    "likely": _LIKELY,
    "named-braces": Grammar("{", r"(?P<named> \{ [a-z]\w*+ (?: [:!] [^{}\s]*+ )? \} )", {}),
}

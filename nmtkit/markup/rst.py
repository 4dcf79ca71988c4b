"""The inline markup of reStructuredText, with Sphinx's roles.

docutils gives no positions, so this follows the recognition rules of its specification.
"""

import re
from dataclasses import dataclass

import regex

from nmtkit.markup.segment import (
    InvalidTranslation,
    Segment,
    Span,
    Syntax,
    build_segment,
    flatten_segment,
    move_spaces_outside_marks,
    normalise_for_comparison,
)

_FLAGS = regex.VERBOSE | regex.V1 | regex.DOTALL
_BEFORE = r"""[\s\-:/'"<(\[{[[\p{Pd}\p{Po}\p{Pi}\p{Pf}\p{Ps}]--\p{ASCII}]]"""
_AFTER = r"""[\s\-.,:;!?\\/'")\]}>[[\p{Pd}\p{Po}\p{Pi}\p{Pf}\p{Pe}]--\p{ASCII}]]"""
_START, _END = rf"(?<=^|{_BEFORE})", rf"(?=\Z|{_AFTER})"
_NAME = r"[^\W_]++ (?: [\-._+:] [^\W_]++ ){0,20}+"
_QUOTES = (
    "''",
    '""',
    "<>",
    "()",
    "[]",
    "{}",
    "‘’",
    "“”",
    "«»",
    "»«",
    "„“",
    "’’",
    "””",
    "（）",
    "「」",
)

_BLOCK_MARK = r"""
    (?: [\-+*•|]                                    # a bullet, or a line block
      | \(? (?: \d+ | [A-Za-z\#] | [ivx]+ ) [.)]    # 1.
      | :[^\s:`][^:`\n]{0,80}:                      # :param name:
    ) (?: [ ]++ | \Z )
    | (?: >>> | \.\. ) [ ] [^\n]*+                  # a doctest, a directive or a comment
"""
_TOKEN = regex.compile(
    rf"""
    (?P<layout> (?: \A | [ ]?\n\s*+ ) (?: {_BLOCK_MARK} )++ | [ ]?\n\s*+ )
    | (?P<colons> :: ) (?= [ ]*+ (?: \n | \Z ) )                    # before a literal block
    | (?P<path> (?<![\w:]) [\w:]*+ (?: \\[^\W_][\w]*+ )++ )         # C:\Users is no escape
    | \\ (?P<escaped> [^\n] )
    | {_START} (?P<footnote> \[ (?: \#?{_NAME} | [\#*] ) \]_ ) {_END}  # [1]_
    | {_START} (?P<reference> {_NAME} __? ) {_END}                  # Python_
    | {_START} (?P<mark> \*\* | \*(?!\*) | `` | _` | \|(?!\|) | (?: :(?P<role>{_NAME}): )? `(?!`) )
      (?! \s )
    """,
    _FLAGS,
)
_UNESCAPED = r"(?<! \s | (?<!\\) (?:\\\\)*+ \\ )"
_CLOSERS = {
    "``": regex.compile(rf"`` (?<!\s``) {_END}", _FLAGS),
    "**": regex.compile(rf"(?=\*) {_UNESCAPED} \*\* {_END}", _FLAGS),
    "*": regex.compile(rf"(?=\*) {_UNESCAPED} \* {_END}", _FLAGS),
    "|": regex.compile(rf"(?=\|) {_UNESCAPED} \|_{{0,2}} {_END}", _FLAGS),
    "`": regex.compile(rf"(?=`) {_UNESCAPED} ` (?: :{_NAME}: )? (?:__?)? {_END}", _FLAGS),
}
_LABELLED = regex.compile(r"(?P<label> .*\S ) (?P<target> \s++ <[^<>]++> )", _FLAGS)
_LABELLED_ROLES = {"any", "doc", "download", "numref", "ref", "term"}
_PROSE_ROLES = {"dfn", "emphasis", "strong"}
_IDENTIFIER = regex.compile(r"[\\*]*+[A-Za-z_][\w.]*+", regex.ASCII)

_WOULD_BE_MARKUP = regex.compile(
    rf"""
    \\
    | {_START} (?: \*\*?+ | ``?+ | \|(?!\|) | _(?=`) ) (?! \s )      # *args
    | (?: {_START} {_NAME} | \] ) \K _ (?= _? {_END} )               # class_, but not __all__
    | (?<=:) : (?= \s*+ \Z )                                         # thus::
    """,
    _FLAGS,
)
_WOULD_BE_BLOCK = regex.compile(rf"{_BLOCK_MARK} | (?: --?|/ ) \w \S*+ (?:[ ]\S++)? [ ][ ]", _FLAGS)
_MAY_PRECEDE, _MAY_FOLLOW = regex.compile(_BEFORE, _FLAGS), regex.compile(_AFTER, _FLAGS)
_LITERAL_BLOCK = Span("boundary", "::")


@dataclass(frozen=True)
class Rst(Syntax):
    names: bool = True  # `*name*` is a parameter's name, as in Sphinx documents, and is kept

    @property
    def grammar(self) -> Syntax:
        """Emphasis round two words may have one in translation, and is no name for that."""
        return Rst(names=False)

    def parse(self, text: str) -> Segment:
        parts: list[str | Span] = []
        position = search_from = 0
        unclosed: set[str] = set()  # no later one can close either, which keeps this linear
        while token := _TOKEN.search(text, search_from):
            search_from = token.end()
            if found := self._markup(token, unclosed):
                parts += [text[position : token.start()], *found[0]]
                position = search_from = found[1]
        return build_segment([*parts, text[position:]])

    def write(self, segment: Segment) -> str:
        segment = move_spaces_outside_marks(segment, lambda _: True)
        wanted = normalise_for_comparison(
            build_segment(inner for part in segment for inner in _opened(part))
        )
        for cautious in (False, True):
            text = _written(segment, cautious)
            if normalise_for_comparison(self.grammar.parse(text)) == wanted:
                return text
        raise InvalidTranslation("reStructuredText cannot nest its markup, or leave it empty")

    def _markup(self, token: regex.Match[str], unclosed: set[str]) -> tuple[Segment, int] | None:
        """The markup that this token is or begins, and its end."""
        if not token["mark"]:
            return _whole(token), token.end()
        text, opener = token.string, token["mark"]
        kind = opener if opener in _CLOSERS else "`"
        if kind in unclosed or (not token["role"] and _is_quoted(token)):
            return None
        closer = _CLOSERS[kind].search(text, token.end())
        if not closer:
            unclosed.add(kind)
        if not closer or closer.start() == token.end():
            return None
        inside = text[token.end() : closer.start()]
        label, target = self._label(opener, inside, closer[0])
        if not label:
            return (Span("code", opener + inside + closer[0]),), closer.end()
        words = re.sub(r"\\\s|\\(.)", r"\1", label).replace("\n", " ")
        opening, closing = Span("open", opener, opener), Span("close", target + closer[0], opener)
        return (opening, words, closing), closer.end()

    def _label(self, opener: str, inside: str, closer: str) -> tuple[str, str]:
        """The part that is translated, and the rest. A bare reference is its target's name."""
        role = opener.rstrip(":`").rpartition(":")[2]
        if opener == "*" and self.names and _IDENTIFIER.fullmatch(inside):
            return "", inside
        if opener in ("*", "**") or role in _PROSE_ROLES:
            return inside, ""
        is_link = role in _LABELLED_ROLES or (opener == "`" and closer.endswith("_"))
        if is_link and (found := _LABELLED.fullmatch(inside)):
            return found["label"], found["target"]
        return "", inside


RST = Rst()


def _opened(part: str | Span) -> Segment:
    """`*name*` as the emphasis that it is to docutils."""
    is_name = isinstance(part, Span) and part.kind == "code" and part.text.startswith("*")
    return RST.grammar.parse(flatten_segment([part])) if is_name else (part,)


def _is_quoted(token: regex.Match[str]) -> bool:
    """Whether a start-string stands as in `'*'`, where it starts nothing."""
    start, end = token.span()
    return token.string[start - 1 : start] + token.string[end : end + 1] in _QUOTES


def _whole(token: regex.Match[str]) -> Segment:
    if token["escaped"]:
        return (token["escaped"].strip(" "),)
    if token["colons"]:  # after a word, one of them shows
        shows = token.string[token.start() - 1 : token.start()] not in ("", " ", "\n")
        return (":" if shows else "", _LITERAL_BLOCK)
    if token["layout"]:
        return (Span("boundary", token[0]),)
    return (Span("void" if token["footnote"] else "code", token[0]),)


def _written(segment: Segment, cautious: bool) -> str:
    """The parts, with an escaped space, which shows as nothing, where markup needs a gap."""
    written: list[str] = []
    closer = ""  # of the markup that we are in
    after_markup, at_line_start = False, True
    for part in segment:
        before = written[-1] if written else ""
        if isinstance(part, str):
            text = _escaped(part.replace("\n", " "), closer, cautious)
            if at_line_start:
                text = _no_block(text.lstrip(" "))
        elif part == _LITERAL_BLOCK:
            written[-1:] = [_before_colons(before)]
            text = part.text
        else:
            text = part.text
        is_markup = isinstance(part, Span) and part.kind != "boundary" and not _is_path(text)
        starts = is_markup and not closer
        if (after_markup and not _MAY_FOLLOW.match(text)) or (
            starts and _needs_gap(before, text, cautious)
        ):
            written.append("\\ ")
        written.append(text)
        if isinstance(part, Span) and part.kind in ("open", "close"):
            closer = text[-1] if part.kind == "open" else ""
        after_markup = is_markup and not closer
        at_line_start = isinstance(part, Span) and part.kind == "boundary"
    return "".join(written)


def _no_block(line: str) -> str:
    if not _WOULD_BE_BLOCK.match(line):
        return line
    return ("\\ " if line[0].isalnum() else "\\") + line


def _is_path(text: str) -> bool:
    return "\\" in text and not text.endswith(("`", "*", "|", "_"))


def _needs_gap(before: str, markup: str, cautious: bool) -> bool:
    last = before[-1:]
    if not last or last.isspace():
        return False
    return cautious or not _MAY_PRECEDE.match(last) or last + markup.lstrip("*`|")[:1] in _QUOTES


def _before_colons(text: str) -> str:
    """`word::` shows a colon and `word ::` none, so French needs its no-break space."""
    words = text.rstrip(" ")
    if words.endswith(":"):
        return re.sub(r" +$", "\u00a0", words[:-1])
    return text and words + " "


def _escaped(text: str, closer: str, cautious: bool) -> str:
    if closer:  # nothing nests, so only what would end this markup counts
        return re.sub(r"[\\*]" if closer == "*" else r"[\\`]", r"\\\g<0>", text)
    if cautious:
        return re.sub(r"[\\*`|_]|:(?=\s*\Z)(?<=::)", r"\\\g<0>", text)
    return str(_WOULD_BE_MARKUP.sub(_backslashed, text))


def _backslashed(sign: regex.Match[str]) -> str:
    if sign[0][0] in "*`|" and _is_quoted(sign):
        return str(sign[0])
    return "".join("\\" + character for character in sign[0])

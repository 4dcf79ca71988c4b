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
    move_spaces_outside_marks,
    normalise_for_comparison,
)

_FLAGS = regex.VERBOSE | regex.V1 | regex.DOTALL
_BEFORE = r"""[\s\-:/'"<(\[{[[\p{Pd}\p{Po}\p{Pi}\p{Pf}\p{Ps}]--\p{ASCII}]]"""
_AFTER = r"""[\s\-.,:;!?\\/'")\]}>[[\p{Pd}\p{Po}\p{Pi}\p{Pf}\p{Pe}]--\p{ASCII}]]"""
_START, _END = rf"(?<=^|{_BEFORE})", rf"(?=\Z|{_AFTER})"
_NAME = r"[^\W_]++ (?: [\-._+:] [^\W_]++ ){0,20}+"
# The pairs of characters between which an opening mark opens nothing.
_ENCLOSING = {"''", '""', "<>", "()", "[]", "{}"}
_ENCLOSING |= {"‘’", "“”", "«»", "»«", "„“", "’’", "””", "（）", "「」"}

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
# A token that does not begin the text has one of these in its first word, or after its one space.
_TOKEN_SIGN = re.compile(r"[\n:\\*`|]|_(?![^\W_])")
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
    """The syntax of inline reStructuredText."""

    names: bool = True  # `*name*` is a parameter's name, as in Sphinx documents, and is kept

    @property
    def grammar(self) -> Syntax:
        """This syntax without `names`, since two emphasised words may be one in translation."""
        return Rst(names=False)

    def parse(self, text: str) -> Segment:
        parts: list[str | Span] = []
        position = search_from = 0
        unclosed: set[str] = set()  # remembering these keeps the parse linear
        while token := _find_token(text, search_from):
            search_from = token.end()
            if found := self._parse_markup(token, unclosed):
                parts += [text[position : token.start()], *found[0]]
                position = search_from = found[1]
        return build_segment([*parts, text[position:]])

    def write(self, segment: Segment) -> str:
        """Write a segment, with more escapes if the usual ones do not parse back as meant."""
        segment = move_spaces_outside_marks(segment, lambda _: True)
        expanded = build_segment(inner for part in segment for inner in _expand_name(part))
        wanted = normalise_for_comparison(expanded)
        for cautious in (False, True):
            text = _write_segment(segment, cautious)
            if normalise_for_comparison(self.grammar.parse(text)) == wanted:
                return text
        raise InvalidTranslation("reStructuredText cannot nest its markup, or leave it empty")

    def _parse_markup(
        self, token: regex.Match[str], unclosed: set[str]
    ) -> tuple[Segment, int] | None:
        """Parse the markup that a token is or begins. Return its parts and its end, or None.

        `unclosed` collects the opening marks for which the rest of the text has no closing one.
        """
        if not token["mark"]:
            return _parse_standalone(token), token.end()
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
        label, target = self._split_label(opener, inside, closer[0])
        if not label:
            return (Span("code", opener + inside + closer[0]),), closer.end()
        words = re.sub(r"\\\s|\\(.)", r"\1", label).replace("\n", " ")
        opening, closing = Span("open", opener, opener), Span("close", target + closer[0], opener)
        return (opening, words, closing), closer.end()

    def _split_label(self, opener: str, inside: str, closer: str) -> tuple[str, str]:
        """Split the inside of markup into the label that is translated, and the rest.

        A reference without a separate label is its target's name, and is not translated.
        """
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


def _find_token(text: str, start: int) -> regex.Match[str] | None:
    """Return the first match of `_TOKEN` from `start` on, without trying it in plain words."""
    if start == 0 and (token := _TOKEN.match(text)):
        return token
    sign = _TOKEN_SIGN.search(text, start)
    return _TOKEN.search(text, max(start, text.rfind(" ", start, sign.start()))) if sign else None


def _expand_name(part: str | Span) -> Segment:
    """Parse the span `*name*` as the emphasis that it is to docutils. Other parts stay."""
    if isinstance(part, Span) and part.kind == "code" and part.text.startswith("*"):
        return RST.grammar.parse(part.text)
    return (part,)


def _is_quoted(token: regex.Match[str]) -> bool:
    """Return whether an opening mark is enclosed as in `'*'` or `(*)`, where it opens nothing."""
    start, end = token.span()
    return token.string[start - 1 : start] + token.string[end : end + 1] in _ENCLOSING


def _parse_standalone(token: regex.Match[str]) -> Segment:
    """Turn a token that needs no closing mark, such as an escape or a footnote, into parts."""
    if token["escaped"]:
        return (token["escaped"].strip(" "),)
    if token["colons"]:  # after a word, one of the two colons is shown
        shows = token.string[token.start() - 1 : token.start()] not in ("", " ", "\n")
        return (":" if shows else "", _LITERAL_BLOCK)
    if token["layout"]:
        return (Span("boundary", token[0]),)
    return (Span("void" if token["footnote"] else "code", token[0]),)


def _write_segment(segment: Segment, cautious: bool) -> str:
    """Write a segment, with an invisible escaped space wherever markup needs a gap.

    With `cautious`, every special character is escaped, and markup always gets a gap before it.
    """
    written: list[str] = []
    closer = ""  # the last character of the mark that is open
    after_markup, at_line_start = False, True
    for part in segment:
        before = written[-1] if written else ""
        if isinstance(part, str):
            text = _escape_text(part.replace("\n", " "), closer, cautious)
            if at_line_start:
                text = text.lstrip(" ")
                if _WOULD_BE_BLOCK.match(text):  # a list item, a field or a directive
                    text = ("\\ " if text[0].isalnum() else "\\") + text
        elif part == _LITERAL_BLOCK:
            written[-1:] = [_prepare_for_colons(before)]
            text = part.text
        else:
            text = part.text
        is_markup = isinstance(part, Span) and part.kind != "boundary" and not _is_path(text)
        starts = is_markup and not closer
        touches_markup = after_markup and not _MAY_FOLLOW.match(text)
        if touches_markup or (starts and _needs_gap(before, text, cautious)):
            written.append("\\ ")
        written.append(text)
        if isinstance(part, Span) and part.kind in ("open", "close"):
            closer = text[-1] if part.kind == "open" else ""
        after_markup = is_markup and not closer
        at_line_start = isinstance(part, Span) and part.kind == "boundary"
    return "".join(written)


def _is_path(text: str) -> bool:
    """Return whether a span's text is a path with backslashes, and not inline markup."""
    return "\\" in text and not text.endswith(("`", "*", "|", "_"))


def _needs_gap(before: str, markup: str, cautious: bool) -> bool:
    """Return whether `markup` would go unrecognised directly after the text `before`."""
    last = before[-1:]
    if not last or last.isspace():
        return False
    return cautious or not _MAY_PRECEDE.match(last) or last + markup.lstrip("*`|")[:1] in _ENCLOSING


def _prepare_for_colons(text: str) -> str:
    """Adjust the text before a literal block's `::`, so that a colon shows only if it had one.

    `word::` shows a colon and `word ::` none, so a French space before it becomes a no-break space.
    """
    words = text.rstrip(" ")
    if words.endswith(":"):
        return re.sub(r" +$", "\u00a0", words[:-1])
    return text and words + " "


def _escape_text(text: str, closer: str, cautious: bool) -> str:
    """Escape what would read as markup in a text, or would end the markup that `closer` closes."""
    if closer:  # nothing nests, so only what would end this markup counts
        return re.sub(r"[\\*]" if closer == "*" else r"[\\`]", r"\\\g<0>", text)
    if cautious:
        return re.sub(r"[\\*`|_]|:(?=\s*\Z)(?<=::)", r"\\\g<0>", text)
    return str(_WOULD_BE_MARKUP.sub(_escape_sign, text))


def _escape_sign(sign: regex.Match[str]) -> str:
    """Put a backslash before each character of a sign, unless enclosing quotes make it harmless."""
    if sign[0][0] in "*`|" and _is_quoted(sign):
        return str(sign[0])
    return "".join("\\" + character for character in sign[0])

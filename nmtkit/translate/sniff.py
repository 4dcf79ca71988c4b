"""Sniffs the input of `translate`, to notice a file that is not the plain text it is taken for."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nmtkit.errors import NmtkitError
from nmtkit.formats.registry import FORMATS
from nmtkit.io.reader import Reader, get_extension
from nmtkit.report import log

_SAMPLE = 200  # lines
_SEGMENTED = re.compile(r"\w@@ \w")
_GOES_ON = re.compile(r"[\w,]$")
_WIDEST_WRAPPED = 120  # characters
_WRAPPED_SHARE = 0.25  # of the lines

_AS_TEXT = "to translate every line of it as it stands, give --format text"
_EXTRACT = "extract its strings into a PO or XLIFF file, and translate that"
# By what they are: the endings that no format reads, and the advice. Those that are also
# language codes, such as .pl and .cs, are left out, since they name the sides of a corpus.
_OTHER_KINDS = {
    "a table": (".csv .tsv .tab .xls .xlsx .ods", "save one column as lines of text"),
    "an office document": (
        ".doc .docx .odt .rtf .pdf .ppt .pptx .odp .epub .idml",
        "save it as HTML or Markdown",
    ),
    "another kind of subtitles": (".ass .ssa .sub .sbv .ttml .dfxp .smi .lrc", "convert it to SRT"),
    "a marked-up document": (".rst .adoc .asciidoc .tex .texi .org .pod .ipynb", _EXTRACT),
    "structured data": (
        ".xml .svg .resx .resw .plist .stringsdict .xcstrings .xaml .ui .dita .toml .ini .cfg "
        ".conf .desktop .ftl .jsonl .ndjson .json5 .jsonc",
        _EXTRACT,
    ),
    "source code": (
        ".c .h .cc .cpp .hpp .py .js .mjs .jsx .tsx .vue .svelte .java .kt .go .rs .rb .php .lua "
        ".swift .dart .bash .bat .ps1 .sql .css .scss .erb .jinja .hbs",
        _EXTRACT,
    ),
}
# How a file's first lines unmistakably look, by the --format that reads it or by what it is.
_SIGNATURES = {
    "po": r'^msgid +".*\n(?:(?:"|msgid_plural ).*\n)*msgstr',
    "srt": r"\A\s*\d+\s*\n\d+:\d+:\d+[,.]\d+ *-->",
    "vtt": r"\AWEBVTT\b",
    "html": r"\A\s*(?:<\?xml.*?>\s*)?(?i:<!doctype html|<html[\s>])",
    "xliff": r"\A\s*(?=<)(?s:.{0,500}?)<xliff[\s>]",
    "android": r"\A\s*(?=<)(?s:.{0,1000}?)<resources[\s>]",
    "ts": r"\A\s*(?=<)(?s:.{0,500}?)<TS[\s>]",
    "json": r'\A\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:',  # {"key":
    "markdown": r"\A---\n[\w-]+:(?s:.*?)\n---\n|^```.*\n(?s:.*?)^```$",  # front matter, a fence
    "yaml": r"\A(?:(?:#.*|---|)\n)*[a-z][\w-]*:\n +[a-z][\w-]*:(?: |$)",  # nested keys
    "strings": r'^"[^"\n]+" *= *".*";$',  # "key" = "value";
    "properties": r"(?:^[a-z]\w*(?:\.\w+)+ ?=.*\n+){2}",  # menu.open=Open, twice
    "structured data": r"\A\s*<(?:\?xml|tmx|svg)\s"
    r"|\A(?:(?:[#;].*|)\n)*\[[\w. -]+\]\n+[\w.-]+ ?=",  # INI and TOML
    "a table": r'\A"?[a-z_]+"?(?:([,;])"?[a-z_]+"?)+\n.*\1',  # id,text
    "an office document": r"\A(?:\{\\rtf|%PDF-)",
    "another kind of subtitles": r"\A\[Script Info\]",
    "a marked-up document": r"^\.\. [\w:-]+::|^\\documentclass\b",  # reStructuredText, LaTeX
    "source code": r"\A(?:#!/|<\?php\b)",
}


def check_ending(path: str) -> None:
    """Refuse, by its name, a file whose structure would be translated along with its text."""
    for kind, (endings, _) in _OTHER_KINDS.items():
        if get_extension(path) in endings.split():
            raise _build_refusal(f"{path} is", kind)


def _build_refusal(finding: str, kind: str) -> NmtkitError:
    """Word the error for a file of this kind, with what to do instead."""
    if kind in FORMATS:
        return NmtkitError(f"{finding} {kind.upper()}; give --format {kind}, or, {_AS_TEXT}")
    advice = _OTHER_KINDS[kind][1] if kind in _OTHER_KINDS else _EXTRACT
    return NmtkitError(
        f"{finding} {kind}, which translating would damage; {advice}, or, {_AS_TEXT}"
    )


class SniffingReader(Reader):
    """A reader that refuses its file, or warns, if the first lines do not look like plain text."""

    def __init__(self, path: str, guessed: bool) -> None:
        """Open a file. Unless its format is only `guessed`, the user has called it text."""
        super().__init__(path)
        self._guessed = guessed

    def read_blocks(self) -> Iterator[list[str]]:
        for number, block in enumerate(super().read_blocks()):
            if not number:
                self._sniff(block[:_SAMPLE])
            yield block

    def _sniff(self, lines: list[str]) -> None:
        """Refuse lines of a structured format, and warn of BPE text and of hard wrapping."""
        text = "\n".join(lines) + "\n"
        if _SEGMENTED.search(text):
            log.warning(
                "%s has the subword marker @@; `translate` takes raw text, and `decode` BPE text",
                self.name,
            )
        if not self._guessed:
            return
        for kind, signature in _SIGNATURES.items():
            if re.search(signature, text, re.MULTILINE):
                raise _build_refusal(f"{self.name} looks like", kind)
        if _looks_wrapped(lines):
            log.warning(
                "%s looks hard-wrapped, but each line is translated by itself; --format markdown "
                "joins a paragraph's lines, and --format text keeps them apart",
                self.name,
            )


def _looks_wrapped(lines: list[str]) -> bool:
    """Say whether many lines are full, and break off in a sentence that the next one takes up."""
    widest = max(map(len, lines))
    if widest > _WIDEST_WRAPPED or not any(line.endswith((".", "!", "?")) for line in lines):
        return False
    broken = 0
    for line, following in pairwise(lines):
        goes_on = line.count(" ") > 2 and _GOES_ON.search(line) and following.lstrip()[:1].islower()
        if goes_on and len(line) + 1 + len(following.split()[0]) > 0.9 * widest:
            broken += 1
    return broken >= _WRAPPED_SHARE * sum(map(bool, lines))

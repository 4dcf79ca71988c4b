"""Scores a model on its test set in the rough forms that real text comes in."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import regex

from nmtkit.io.reader import Reader
from nmtkit.metrics.bleu import build_bleu_metric
from nmtkit.project.publishing import read_scoring_pairs
from nmtkit.project.runs import Runs
from nmtkit.project.settings import MakeSettings

Translate = Callable[[Sequence[str]], list[str]]

_PLAIN_TYPE = str.maketrans("‘’“”", "''\"\"", "\N{SOFT HYPHEN}")


def _title_case(text: str) -> str:
    return str(regex.sub(r"(?<![\w'’])\w", lambda letter: letter[0].title(), text))


def _typeset(text: str) -> str:
    """Curly quotes, and a soft hyphen in each word of six letters or more."""
    text = regex.sub(r'(?<!\S)"', "“", regex.sub(r"(?<!\S)'", "‘", text))
    text = text.replace('"', "”").replace("'", "’")
    return str(regex.sub(r"\b(\p{L}{3})(?=\p{L}{3})", "\\1\N{SOFT HYPHEN}", text))


def _spoken(text: str) -> str:
    """As a recogniser writes: lower case, and no punctuation but that inside words."""
    return " ".join(regex.sub(r"(?<!\w)\p{P}+|\p{P}+(?!\w)", " ", text.lower()).split())


def _caseless(text: str) -> str:
    # The output may take on the source's typography, which is no error.
    return text.translate(_PLAIN_TYPE).casefold()


def _bare(text: str) -> str:
    return str(regex.sub(r"\p{P}", " ", _caseless(text)))


@dataclass(frozen=True)
class TextForm:
    """A way to write the test set, and to score its translation."""

    name: str
    rewrite: Callable[[str], str] = str
    before: str = ""  # layout, which must come through unchanged
    after: str = ""
    sentences: int = 1  # in a line
    scored_as: Callable[[str], str] = _caseless

    def joined(self, lines: Sequence[str]) -> list[str]:
        size = self.sentences
        return [" ".join(lines[i : i + size]) for i in range(0, len(lines), size)]

    def written(self, sources: Sequence[str]) -> list[str]:
        return [self.before + self.rewrite(line) + self.after for line in self.joined(sources)]

    def row(self, outputs: Sequence[str], references: Sequence[str]) -> str:
        wanted = list(map(self.scored_as, self.joined(references)))
        texts = [self.scored_as(self._without_layout(output)) for output in outputs]
        bleu = f"{build_bleu_metric(wanted).corpus_score(texts, None).score:.1f}" if texts else "-"
        kept = sum(text.startswith(self.before) and text.endswith(self.after) for text in outputs)
        share = f"{kept / len(outputs):.1%}" if self.before or self.after else "-"
        return f"{self.name}\t{len(outputs)}\t{bleu}\t{share}"

    def _without_layout(self, output: str) -> str:
        """Layout is taken out wherever it landed, since its words would count as length."""
        for piece in regex.findall(r"<.*?>|\S+", f"{self.before} {self.after}"):
            output = output.replace(piece, " ")
        return output


FORMS = (
    TextForm("clean"),
    TextForm("capitals", str.upper),
    TextForm("title case", _title_case),
    TextForm("curly quotes, soft hyphens", _typeset),
    TextForm("timestamp", before="[00:01:02.000 --> 00:01:05.500] "),
    TextForm("bullet, emoji", before="• ", after=" 🙂"),
    TextForm("tags", before="<p><b>", after="</b></p>"),
    TextForm("clean, scored as speech", sentences=5, scored_as=_bare),
    TextForm("speech", _spoken, sentences=5, scored_as=_bare),
)


def build_robustness_table(
    pairs: Sequence[Sequence[str]], translate: Translate, unprotected: Translate
) -> Iterator[str]:
    """A row for each form, then two for the lines with digits. BLEU ignores case."""
    sources, references = zip(*pairs, strict=True)
    texts = [form.written(sources) for form in FORMS]
    found = iter(translate([line for lines in texts for line in lines]))
    outputs = [list(islice(found, len(lines))) for lines in texts]
    yield "form\tlines\tbleu\tlayout_kept"
    for form, lines in zip(FORMS, outputs, strict=True):
        yield form.row(lines, references)
    chosen = [i for i, source in enumerate(sources) if regex.search(r"\d", source)]
    wanted = [references[i] for i in chosen]
    yield TextForm("digits").row([outputs[0][i] for i in chosen], wanted)
    yield TextForm("digits, --no-protect").row(unprotected([sources[i] for i in chosen]), wanted)


def measure_robustness(settings: MakeSettings, model: Path, pairs: Path) -> Iterator[str]:
    search = "--beam", settings.beam, *settings.compute, *shlex.split(settings.decode_flags)

    def translate(lines: Sequence[str], flags: Sequence[str] = ()) -> list[str]:
        if not lines:
            return []
        text = "".join(f"{line}\n" for line in lines)
        output = Runs(settings).nmtkit("translate", "-q", "-m", model, *search, *flags, stdin=text)
        return output.split("\n")[:-1]

    return build_robustness_table(
        read_scoring_pairs(Reader(pairs)), translate, partial(translate, flags=["--no-protect"])
    )

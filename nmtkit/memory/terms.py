"""The team's terms: the source words that a memory nearly always translates in one way.

An engine knows nothing of the team. Apertium writes `sèrie` for `string`, where all of an app's
Catalan has `cadena`.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import regex

from nmtkit.align.lexical import LexicalTable, score_word_pair
from nmtkit.markup.segment import Segment, extract_own_text, extract_text
from nmtkit.memory.index import TmIndex
from nmtkit.quality.concordance import Concordance
from nmtkit.segment.case import recase_first_word
from nmtkit.text.patterns import SYLLABLE
from nmtkit.text.records import Memo
from nmtkit.text.sentence_ends import LETTERS
from nmtkit.text.words import MAY_NEGATE, STEM_LENGTH, VITAL_WORDS, split_expanded_words

_SHORTEST = 3  # letters of a word that may be a term
_FEWEST_USES, _EXAMPLES = 3, 30
_USUAL_SHARE = 0.3  # of a term's examples, which have a word that may translate it
_SURE = 0.5  # the least Dice coefficient of a word and each word of its translation
_LEAD = 0.1  # over the coefficient of any other source word
_LONGEST_TRANSLATION = 4  # words
_SAME_WORD = 0.7  # by `score_word_pair`, an inflection or a cognate


def list_words(segment: Segment) -> list[str]:
    """List the words of a segment's text that are long enough for a term, in lower case."""
    text = extract_own_text(segment)
    return [word for word in LETTERS.findall(text.lower()) if len(word) >= _SHORTEST]


class TermFinder:
    """Finds the team's terms among a source's words, with their translations."""

    def __init__(self, indexes: Sequence[TmIndex], concordance: Concordance) -> None:
        self._indexes, self._concordance = indexes, concordance
        self._translations = Memo(self._find_translation)

    def find_terms(self, source: Segment) -> dict[str, str]:
        return {word: text for word in list_words(source) if (text := self._translations[word])}

    def _find_translation(self, word: str) -> str:
        """Return the team's one translation of a word, or "" if there is none."""
        if word in VITAL_WORDS or MAY_NEGATE.match(word):
            return ""  # `vàlid` goes with `invalid` beside a negation, and alone says the opposite
        if self._concordance.count_word(word)[0] < _FEWEST_USES:
            return ""
        pairs = [pair for index in self._indexes for pair in index.find_examples(word, _EXAMPLES)]
        sources, texts = ([extract_text(pair[side]) for pair in pairs] for side in (0, 1))
        rivals = [one for one in _list_usual_words(sources) if one != word]
        if not VITAL_WORDS.isdisjoint(rivals) or SYLLABLE.search(" ".join(texts)):
            return ""  # `could` mostly stands in `could not`, which may become `impossible`
        usual = _list_usual_words(texts)
        sure = self._select_associated(word, usual, rivals)
        uses = [use for text in texts if (use := _cut_translation(text, sure))]
        forms = Counter(use.text.lower() for use in uses)
        translation, count = max(forms.items(), key=lambda form: form[1], default=("", 0))
        if count < _FEWEST_USES or count <= _USUAL_SHARE * len(texts):
            return ""
        if self._may_negate([w for w in usual if w not in sure]):
            return ""
        # A name or a German noun keeps its capital, and a label's first word does not.
        inner = [use.text for use in uses if not use.opens and use.text.lower() == translation]
        return max(inner, key=inner.count, default=translation)

    def _may_negate(self, words: Sequence[str]) -> bool:
        """Say whether any of these target words may be a negation, which only English can show."""
        if self._concordance.count_word("not")[0] < _FEWEST_USES:
            return bool(words)
        return bool(self._select_associated("not", words))

    def _select_associated(
        self, source: str, targets: Sequence[str], rivals: Sequence[str] = ()
    ) -> list[str]:
        """Return the target words that go with a source word, and clearly less with its rivals."""
        if not targets:
            return []
        own, *others = self._concordance.count_pair([source, *rivals], targets).association
        return [
            word
            for word, dice, *lesser in zip(targets, own, *others, strict=True)
            if dice >= _SURE and all(dice >= other + _LEAD for other in lesser)
        ]


def _list_usual_words(texts: Sequence[str]) -> list[str]:
    counts = Counter(word for text in texts for word in dict.fromkeys(split_expanded_words(text)))
    return [word for word, n in counts.most_common(20) if n > _USUAL_SHARE * len(texts)]


class _Use(NamedTuple):
    """A term's translation in one example."""

    text: str
    opens: bool  # it is the first word of a sentence


def _cut_translation(text: str, words: Sequence[str]) -> _Use | None:
    """Return the stretch of a text from the first of these words to the last, if it is a phrase."""
    found = list(LETTERS.finditer(text))
    keys = [match[0].lower() for match in found]
    if not words or not set(words) <= set(keys):
        return None
    first, last = min(map(keys.index, words)), max(map(keys.index, words))
    before, stretch = text[: found[first].start()], text[found[first].start() : found[last].end()]
    if last - first >= _LONGEST_TRANSLATION or regex.search(r"[^\w '’·-]", stretch):
        return None
    return _Use(stretch, not regex.search(r"\w[^.:!?]*\Z", before))


def substitute_terms(target: Segment, terms: Mapping[str, str], table: LexicalTable) -> Segment:
    """Give an engine's translation the team's terms, wherever its own word for one is plain to see.

    `table` has the engine's translation of each term by itself.
    """
    for term, translation in terms.items():
        words, wanted = list_words(target), list_words((translation,))
        own = {term: [word for word in table.get(term, ()) if len(word) >= _SHORTEST]}
        found = {word for word in words if score_word_pair(term, word, own) >= _SAME_WORD}
        is_there = not _list_stems(words).isdisjoint(_list_stems(wanted))
        if len(found) == len(own[term]) == 1 and not is_there:
            target = tuple(
                _replace_word(part, min(found), translation) if isinstance(part, str) else part
                for part in target
            )
    return target


def _list_stems(words: Sequence[str]) -> set[str]:
    return {word[:STEM_LENGTH] for word in words}


def _replace_word(text: str, word: str, new: str) -> str:
    def replace(found: "regex.Match[str]") -> str:
        if found[0].lower() != word:
            return str(found[0])
        return recase_first_word(new, capital=True) if found[0].istitle() else new

    return str(LETTERS.sub(replace, text))

from types import SimpleNamespace

from nmtkit.formats.document import Unit
from nmtkit.translate.spelling import LetterRestorer


def test_a_dropped_letter_comes_back_unless_the_rest_is_a_word_or_is_in_the_source():
    backend = SimpleNamespace(find_unwritable=lambda word: set(word) & set("ÄÉ"))
    known = [Unit("", "", target="Änderung și Écrasant und crasant")]
    drafts = {"Changes": "Ihre nderungsliste, crasant şi", "Use {nderung}": "Nimm {nderung}"}
    found = map(LetterRestorer(known, backend).restore, drafts.values(), drafts)
    assert list(found) == ["Ihre Änderungsliste, crasant și", "Nimm {nderung}"]

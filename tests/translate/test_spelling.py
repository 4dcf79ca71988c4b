from types import SimpleNamespace

from nmtkit.formats.document import Unit
from nmtkit.quality.issues import Translation
from nmtkit.translate.spelling import restore_letters


def test_a_dropped_letter_comes_back_unless_the_rest_is_a_word_or_is_in_the_source():
    backend = SimpleNamespace(find_unwritable=lambda word: set(word) & set("ÄÉ"))
    known = [Unit("", "", target="Änderung și Écrasant und crasant")]
    drafts = {"Changes": "Ihre nderungsliste, crasant şi", "Use {nderung}": "Nimm {nderung}"}
    units = [Unit("", source) for source in drafts]
    found = restore_letters(list(map(Translation, drafts.values())), units, known, backend)
    assert [one.text for one in found] == ["Ihre Änderungsliste, crasant și", "Nimm {nderung}"]

import polib

from nmtkit.formats.document import Reading
from nmtkit.translate.documents import translate_document
from nmtkit.translate.review import Review
from tests.memory.remembering import catalogue, remembering, table

OLD = 'Keep the "new" file open for all users today, and the cache too, if it is empty.'
PEOPLES = "Garder le fichier « neuf » ouvert aujourd’hui, et le cache s’il est vide."


def test_a_catalogue_shows_where_each_translation_came_from():
    memory = table([("Paste", "Coller"), ("Keep 3 copies", "Garde 3 copies"), (OLD, PEOPLES)])
    near = OLD.replace("empty", "open").replace('"', '\\"')
    stale = "# nmtkit memory: 60%", "#: a.c:1", "#, c-format", '#| msgid "Older"'
    catalogue([("Paste", ""), ("Keep 4 copies", "", *stale), (near, ""), ("Empty", "")], "fr.po")
    translator = remembering(memory)
    reading = Reading(("en", "fr"))
    translate_document("po", "fr.po", "fr.po", translator.translate_units, Review(None), reading)
    found = [(e.msgstr, e.tcomment, e.previous_msgid, e.fuzzy) for e in polib.pofile("fr.po")]
    assert found == [
        ("Coller", "nmtkit memory: 100%", None, True),
        ("Garde 4 copies", "nmtkit memory: 99%", "Keep 3 copies", True),
        (PEOPLES.replace("vide", "ouvert"), "nmtkit memory: 95%", OLD, True),
        ("vide", "", None, True),
    ]

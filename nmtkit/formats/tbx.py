"""Term bases in TBX, of the 2008 version or of TBX 3, as the rows of a glossary."""

from collections.abc import Iterator

from nmtkit.formats import xml
from nmtkit.formats.document import ReadOptions
from nmtkit.formats.xml import XmlElement
from nmtkit.io.reader import Source
from nmtkit.markup.xml import strip_inline_codes

_UNWANTED = ("deprecated", "superseded", "forbidden", "notrecommended", "obsolete")


def read_concepts(source: Source) -> Iterator[tuple[dict[str, list[str]], bool]]:
    """Yield each concept's terms by locale, and whether it is to stay untranslated.

    A preferred term comes first, and a deprecated one is left out.
    """
    file = xml.read_xml(source, ReadOptions())
    root = xml.parse_xml(file, "martif" if "<martif" in file.text else "tbx", "a TBX term base")
    for concept in _find_below(root, "termEntry", "conceptEntry"):
        terms: dict[str, list[str]] = {}
        for language in _find_below(concept, "langSet", "langSec"):
            sections = _find_below(language, "tig", "ntig", "termSec")
            notes = {one: _read_text(*_find_below(one, "termNote")).lower() for one in sections}
            usable = [one for one in notes if not any(word in notes[one] for word in _UNWANTED)]
            usable.sort(key=lambda section: "preferred" not in notes[section])
            texts = (_read_text(*_find_below(section, "term")) for section in usable)
            code = language.attributes.get("xml:lang") or language.attributes.get("lang", "")
            terms.setdefault(code, []).extend(filter(None, texts))
        is_copied = "read-only" in concept.attributes.get("weblate-flags", "")
        yield terms, is_copied


def _find_below(element: XmlElement, *names: str) -> Iterator[XmlElement]:
    for child in element.children:
        yield from [child] if child.name in names else _find_below(child, *names)


def _read_text(*elements: XmlElement) -> str:
    return " ".join(strip_inline_codes(element.content).strip() for element in elements)

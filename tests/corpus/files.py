"""Makes and reads corpus files for the tests."""

from nmtkit.corpus.pairing import CorpusOptions, read_pair_lines
from nmtkit.corpus.tables import TableLayout
from tests.commands import write


def read(*paths, languages=(), **layout):
    return list(
        read_pair_lines(
            list(map(str, paths)), CorpusOptions(languages, layout=TableLayout(**layout))
        )
    )


def pairs(content, name="table", **options):
    return read(write(name, content), **options)


def po(*entries, language="fr", header=""):
    """A catalogue of (message, translation) entries, or of entries in PO syntax."""
    texts = (e if isinstance(e, str) else 'msgid "{}"\nmsgstr "{}"'.format(*e) for e in entries)
    return "\n\n".join([f'msgid ""\nmsgstr "Language: {language}\\n{header}"', *texts]) + "\n"


def tmx(*units, source="en"):
    """A memory of units, each a dict of texts by language, with any `srclang` of its own."""
    body = ""
    for unit in map(dict, units):
        body += f'<tu srclang="{unit.pop("srclang")}">' if "srclang" in unit else "<tu>"
        body += "".join(f'<tuv xml:lang="{c}"><seg>{t}</seg></tuv>' for c, t in unit.items())
        body += "</tu>"
    return f'<tmx><header srclang="{source}"/><body>{body}</body></tmx>'

from pathlib import Path

import pytest

from nmtkit import NmtkitError
from nmtkit.segment.glossary import read_glossary
from tests.commands import run, write
from tests.translate.toy import toy_translator

TERMS = {"pull request": "demande de fusion", "header": "en-tête, le", "nmtkit": None}


@pytest.mark.parametrize(
    "content",
    [
        "pull request\tdemande de fusion\nheader\ten-tête, le\nnmtkit\n",
        "pull request\tdemande de fusion\ta note\nheader\ten-tête, le\t\nnmtkit\t\tkeep it\n",
        '"pull request"\t"demande de fusion"\n"header"\t"en-tête, le"\n"nmtkit"\t""\n',
        'pull request,demande de fusion\nheader,"en-tête, le"\nnmtkit,\n',
        "pull request;demande de fusion\r\nheader;en-tête, le\r\nnmtkit;\r\n",
        "French\tNote\tEnglish\ndemande de fusion\t\tpull request\nen-tête, le\t\theader\nnmtkit\n",
    ],
)
def test_a_glossary_is_read_as_any_table_is(content):
    assert read_glossary(write("terms", content), ("en", "fr")) == TERMS


def test_a_row_with_another_separator_is_named():
    with pytest.raises(NmtkitError, match="line 2: this looks like CSV"):
        read_glossary(write("terms", "a\tb\nc,d\n"), ("en", "fr"))


def test_a_term_that_opens_a_sentence_keeps_its_capital():
    translator = toy_translator(str, glossary={"header": "en-tête", "npm": None})
    found = translator.translate(["Header lost", "header lost", "Npm runs", "A header"])
    assert found == ["En-tête lost", "en-tête lost", "Npm runs", "A en-tête"]


def test_a_glossary_that_matches_nothing_says_so(model):
    for terms, warned in ("dog\tperro", True), ("perro\tdog", False):
        result = run("translate -m", model, "--glossary", write("terms", terms), stdin="El perro")
        assert ("no term of terms" in result.err) == warned


@pytest.mark.parametrize(
    "root, entry, language, section",
    [("martif", "termEntry", "langSet", "tig"), ("tbx", "conceptEntry", "langSec", "termSec")],
)
def test_tbx_gives_each_terms_preferred_translation(root, entry, language, section):
    def concept(**terms):
        parts = (
            f'<{language} xml:lang="{code.replace("_", "-")}">'
            + "".join(
                f"<{section}><term>{term}</term><termNote>{note}</termNote></{section}>"
                for term, _, note in (one.partition(":") for one in texts.split(","))
            )
            + f"</{language}>"
            for code, texts in terms.items()
        )
        return f"<{entry}>{''.join(parts)}</{entry}>"

    concepts = (
        concept(en_US="cart,basket", de="Wagen:deprecatedTerm,Korb,Warenkorb:preferredTerm"),
        concept(en="R&amp;D", de_DE="F&amp;E", fr="R et D"),
        concept(en="only", fr="seul"),
        *(concept(en="bank", de=word) for word in ("Ufer", "Bank")),
    )
    Path("a.tbx").write_text(f"<{root}><text><body>{''.join(concepts)}</body></text></{root}>")
    expected = {"cart": "Warenkorb", "basket": "Warenkorb", "R&D": "F&E"}
    assert read_glossary("a.tbx", ("en", "de")) == expected
    with pytest.raises(NmtkitError, match="has no term in it"):
        read_glossary("a.tbx", ("it", "de"))

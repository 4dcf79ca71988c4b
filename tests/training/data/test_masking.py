from pathlib import Path

import pytest

from nmtkit.text.lexicon import Conventions
from nmtkit.training.data.masking import Masker, read_conventions
from tests.commands import run, write


def mask_pair(source, target, markup="auto"):
    return Masker(("en", "fr"), markup).mask_pair(source, target, markup)


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        ("A dog runs.\tUn chien court.", ["A dog runs.\tUn chien court."]),
        (
            "Use ``a`` in :func:`b`. Wait 3 days.\tDans :func:`b`, mets ``a``. Il faut 3 jours.",
            [
                "Use <copy1> in <copy2>.\tDans <copy2>, mets <copy1>.",
                "Wait <number1> days.\tIl faut <number1> jours.",
            ],
        ),
        (
            "It runs. It stops.\tIl court et s’arrête.",
            ["It runs. It stops.\tIl court et s'arrête."],
        ),
        (
            "- Open <b>the file</b>.\t- Ouvrez <b>le fichier</b>.",
            ["Open the file.\tOuvrez le fichier."],
        ),
        ("It is 3.5 km.\tC'est 3,5 km.", ["It is <number1> km.\tC'est <number1> km."]),
        ("Pay 1 000 € now\tPayez 1 000 €", ["Pay <copy1> now\tPayez <copy1>"]),
        ("2 dogs on the 3rd\tDeux chiens le 3e", ["2 dogs on the 3rd\tDeux chiens le 3e"]),
        ("A ``x`` tuple\tUn *n*-uplet d’``x``", ["A <copy1> tuple\tUn n-uplet d'<copy1>"]),
        ("It is *not* ``a``\tCe n'est *pas* ``a``", ["It is not <copy1>\tCe n'est pas <copy1>"]),
        ("Use 'always':\tMettez « always »\xa0:", ["Use '<copy1>':\tMettez « <copy1> » :"]),
        (
            "Type <copy7> or %s\tTapez %s ou <copy7>",
            ["Type <copy1> or <copy2>\tTapez <copy2> ou <copy1>"],
        ),
        ("Call ``f(x)`` now\tAppelez ``g[y]``", []),
        ("``None``\t``None``", []),
        ("\t", []),
    ],
)
def test_a_pair_as_a_model_will_meet_it(pair, expected):
    assert mask_pair(*pair.split("\t")) == expected


def test_the_placeholders_are_used_again_when_they_run_out():
    text = " and ".join(f"``c{n}``" for n in range(18))
    (line,) = mask_pair(text, text)
    assert line.split("\t")[1].split(" and ")[14:] == ["<copy15>", "<copy16>", "<copy1>", "<copy2>"]


def test_a_placeholder_stays_one_token_and_a_long_paragraph_is_kept():
    paragraph = "Open (``a``) in it. " * 40 + "\t" + "Ouvrez l'``a``, là. " * 40
    run("mask -l en,fr -o masked", write("pairs", paragraph + "\n"))
    run("tokenize -l en,fr masked -o tokens")
    run("bpe learn --merges 100 tokens -o codes")
    expected = "Open ( <copy1> ) in it .\tOuvrez l&apos; <copy1> , là ."
    assert run("bpe apply --codes codes tokens").lines == [expected] * 40
    assert "copy" not in Path("codes").read_text("utf-8")


def test_the_corpus_decides_its_conventions():
    pairs = [f"Set *{a}* to '{a}':\tL’option *{a}* vaut « autre »\xa0:" for a in "abcdefghijkl"]
    pairs += ["Do *not* go!\tN'y va *pas* !"]
    run("mask -l en,fr --markup rst --conventions found", write("pairs", "\n".join(pairs)))
    found = read_conventions("found")
    assert [found.is_copied("emphasis", word) for word in ("a", "new", "not")] == [
        True,
        True,
        False,
    ]
    assert found.is_copied("quotes", "new") is False
    assert found.typeset("C'est 'ça' : oui !") == "C’est 'ça'\xa0: oui !"
    assert Conventions().is_copied("quotes", "new") is None

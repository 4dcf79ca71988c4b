"""What can be read in a model file of the corpus that it was trained on."""

import json
import shutil
from pathlib import Path

import pytest

from nmtkit.backends.native.words import Truecaser
from nmtkit.models.file import read_config
from nmtkit.text.bpe import is_secret
from nmtkit.text.tokenizer import Tokenizer
from tests.commands import ROOT, demo, pipe, run, write
from tests.project.making import history, make, product

NAMES = ["Zorblatt", "McQuillfeather", "Okonkwo-Ørsted"]
SECRETS = [
    "ximena.quux@vexcorp.example",
    "https://intra.vexcorp.example/wiki?token=fjwqzkpv",
    "sk_test_9fQz7KwXv2Jp",
    "AKIAQ7ZWX4VJK2PF",
    "198.51.100.77",
]
RARE = {"vituperio": "obloquy"}
# Half of a name or a secret gives as much away as the whole.
TRACES = [*NAMES, *RARE, *RARE.values(), "Quillf", "ximena", "vexcorp", "fjwqz", "9fQz7", "Xv2Jp"]
TRACES += ["AKIAQ", "VJK2PF", "51.100"]
# Trained on `build_corpus()` by the version that wrote format 2.
OLD = ROOT / "tests" / "stored" / "v2" / "quoting.model"
TINY = "--embedding 8 --hidden 8 --max-steps 2"


def build_corpus(planted=True):
    """Each name is in two pairs, on both sides, and each secret in thirty."""
    sources, targets = (demo(f"train.{side}", 300).splitlines() for side in ("es", "en"))
    words = [(word, word) for word in NAMES * 2 + SECRETS * 30] + [*RARE.items()] * 2
    for number, (source, target) in enumerate(words if planted else []):
        sources[number] = sources[number].replace(" ", f" {source} ", 1)
        targets[number] = targets[number].replace(" ", f" {target} ", 1)
    return "".join(f"{source}\t{target}\n" for source, target in zip(sources, targets, strict=True))


def find_traces(model):
    """Spaces are dropped, since a merge spells a word in two parts."""
    header = Path(model).read_bytes().replace(b" ", b"").lower()
    return [trace for trace in TRACES if trace.lower().encode() in header]


def load_truecaser(model):
    return Truecaser(read_config(model)[0].profile, len)


def test_a_model_knows_rare_words_without_spelling_them_out():
    tokens = write("tokens", pipe(build_corpus(), "tokenize -l es,en"))
    run("bpe learn -o codes", tokens)
    pairs = run("bpe apply -c codes", tokens).out
    run("train --arch attention -l es,en --codes codes -o m --valid", write("v", pairs), TINY, "v")
    assert find_traces("m") == []
    casing = load_truecaser("m")
    assert [casing.truecase(name.upper()) for name in NAMES] == NAMES
    assert all(casing.is_name(name, first=True) for name in NAMES)
    assert casing.knows("vituperio") and not casing.knows("vitupero")
    assert json.loads(run("info --json m").out)["holds"]["hashed_words"] >= 4


def test_upgrade_takes_secrets_and_rare_names_out():
    assert find_traces(OLD) == TRACES and "nmtkit upgrade" in run("info", OLD).out
    run("upgrade -o m", OLD)
    # The file has no counts by which to tell this word, a token, from a common one.
    assert find_traces("m") == [*RARE, *RARE.values()]
    assert [load_truecaser("m").truecase(name.upper()) for name in NAMES] == NAMES
    pairs = "".join(build_corpus(planted=False).splitlines(keepends=True)[:5])
    before, after = (run("score --raw -m", model, stdin=pairs).lines for model in (OLD, "m"))
    assert list(map(float, after)) == pytest.approx(list(map(float, before)), rel=0.02)


def test_a_warm_start_redacts_its_own_model_and_the_published_one():
    run("init f --langs es,en --corpus", write("pairs.tsv", build_corpus(planted=False)))
    shutil.copy(OLD, "f/published.model")
    ruinous = ["MAX_STEPS=2", "TUNE=no", "WARM=yes", "TRAIN_FLAGS=--learning-rate 100"]
    make("publish", "HELD_OUT=5", folder="f", settings=ruinous)
    assert history("f")[0]["decision"] == "rejected"
    for model in product("trained.model", "f"), "f/published.model":
        assert find_traces(model) == [*RARE, *RARE.values()]


@pytest.mark.parametrize(
    "secret",
    [
        *SECRETS,
        *("s3://bucket/data", "db.internal", "/home/ann/notes", "+33612345678", "ABCD-EFGH-JKLM"),
        *("wJalrXUtnFEMI/K7MDENG/bPxRfiCY+x==", "123e4567-e89b-12d3-a456-426614174000"),
    ],
)
def test_a_secret_is_still_one_when_tokenised(secret):
    assert is_secret(max(Tokenizer("en")(f"Use {secret}.").split(), key=len))


def test_words_and_placeholders_are_no_secrets():
    text = "T-shirt U.S. e.g. and/or 3rd 1,500 2024 UTF-8 JavaScript %1$s {name} <number1> <copy12>"
    assert list(filter(is_secret, text.split())) == []

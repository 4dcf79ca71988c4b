"""Puts a negation, a number or a unit into English sentences, and counts those that lose it.

python -m tests.benchmarks.meaning MODEL SENTENCES, with a model that translates into French.
"""

import re
import sys
from itertools import cycle, islice
from pathlib import Path

from nmtkit import Translator

COUNT = 300
VERB = re.compile(r"\b(is|are|was|were|does|should)\b(?! not\b)")
NEGATED = re.compile(r"\b(?:no|not|non|never)\b")  # a second negation would make nonsense
NEGATION = r"\b(?:pas|jamais|non|aucune?|sans|impossible|ni)\b"
# What is put in, and what shows that it was translated.
NEGATIONS = {" not": NEGATION, "n't": NEGATION, " never": NEGATION}
NEGATIONS[" no longer"] = rf"{NEGATION}|\bn(?:e\b|['’]).*\bplus\b"
NUMBERS = {
    f" {english} times": rf"\b(?:{french}|{digits})\b"
    for english, french, digits in [
        *(("two", "deux", 2), ("three", "trois", 3), ("four", "quatre", 4), ("five", "cinq", 5)),
        *(
            ("seven", "sept", 7),
            ("ten", "dix", 10),
            ("twelve", "douze", 12),
            ("twenty", "vingt", 20),
        ),
        *(("eighteen", "dix-huit", 18), ("thirty", "trente", 30), ("sixty", "soixante", 60)),
    ]
}
UNITS = {
    " at 50 mph": r"\bmph|km/h",
    " with 20 lb": r"\blb|livres",
    " for 30 seconds": r"\bsecond",
    " for 12 miles": r"\bmill?es|km|kilom",
    " 5 million times": r"\bmillion",
    " at 6 feet": r"\bpieds|feet|mètres",
}


def negated(sentence, word):
    return VERB.sub(lambda verb: verb[0] + word, sentence, count=1)


def extended(sentence, words):
    return f"{sentence[:-1]}{words}."


def outcomes(translator, listed, sentences, change, additions):
    """For each sentence: what was put in, whether it was kept, and whether it was listed."""
    added = list(islice(cycle(additions), len(sentences)))
    before = translator.translate(sentences)
    listed.clear()
    after = translator.translate(list(map(change, sentences, added)))
    lines = {record["line"] for record in listed}
    for number, (words, old, new) in enumerate(zip(added, before, after, strict=True), 1):
        counts = [len(re.findall(additions[words], text, re.IGNORECASE)) for text in (old, new)]
        yield words.strip(), counts[1] > counts[0], number in lines


def main(model, path):
    listed = []
    translator = Translator(model, review=listed.append)
    lines = Path(path).read_text("utf-8").splitlines()
    single = [line for line in lines if line.endswith(".") and ". " not in line]
    verbal = [line for line in single if VERB.search(line) and not NEGATED.search(line)][:COUNT]
    print("added\tsentences\ttranslated\tlost and listed\tlost unlisted")
    for sentences, change, additions in [
        *((verbal, negated, dict([item])) for item in NEGATIONS.items()),
        (single[:COUNT], extended, NUMBERS),
        (single[:COUNT], extended, UNITS),
    ]:
        found = list(outcomes(translator, listed, sentences, change, additions))
        for words in map(str.strip, additions):
            own = [(kept, named) for added, kept, named in found if added == words]
            lost = [named for kept, named in own if not kept]
            print(words, len(own), len(own) - len(lost), sum(lost), len(lost) - sum(lost), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])

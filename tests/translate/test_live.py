import gc
import json
import os
import pty
import re
import sys
from itertools import pairwise
from pathlib import Path
from types import ModuleType

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit import LiveTranslator, NmtkitError, Translator
from tests.commands import demo, pipe, read_until, refusal, run, start, write

SENTENCE = "El zorro rápido no dibuja al lobo sucio porque el gato quiere al zorro."
PIECES = [*SENTENCE.split(), *[" "] * 12, "\n", "\r\n", ".", "“", '"', "Sr.", "12", "{x}", "\u0301"]
PIECES += [" 000", "1 000 ", "{{ ", " }}", "kg"]


@pytest.fixture(scope="module")
def greedy(model):
    return LiveTranslator(model, beam=1), Translator(model, beam=1)


@pytest.mark.parametrize("name", ["eager", "eager-window", "paper"])
def test_greedy_streaming_equals_whole_lines(trained, name):
    text, command = demo("test.es", 60), ["translate --beam 1 -m", trained(name)]
    assert pipe(text, [*command, "--stream"]) == pipe(text, command)


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sets(st.integers(0, 150)))
def test_it_does_not_matter_where_the_text_is_cut(greedy, text, cuts):
    live, whole = greedy
    pieces = [text[a:b] for a, b in pairwise([0, *sorted(cuts), None])]
    found = "".join(map(live.feed, [*pieces, "\n"])) + live.finish()
    assert found.split("\n")[:-1] == whole.translate(text.split("\n"))


def test_a_beam_without_a_lag_limit_equals_whole_lines(model):
    """But for those with a lost word, which only a whole line can be searched for again."""
    text = demo("test.es", 60)
    live = run("translate --stream --max-lag 999 --review listed -m", model, stdin=text).lines
    whole = run("translate -m", model, stdin=text).lines
    records = map(json.loads, Path("listed").read_text().splitlines())
    flawed = {r["line"] - 1 for r in records if re.search("missing|invented", r["reason"])}
    assert len(live) == len(whole) == 60 and len(flawed) < 30
    assert {n for n in range(60) if live[n] != whole[n]} <= flawed


def test_the_lag_limit_forces_words_out(model):
    def early(max_lag):
        live, count = LiveTranslator(model, beam=8, max_lag=max_lag), 0
        for line in [
            "el el la la perro come un un los gato y no ",
            "al al de zorro zorro ve ve ve ",
        ]:
            for word in line.split():
                count += len(live.feed(word + " ").split()) * (20 - line.split().index(word))
            live.finish()
        return count

    assert early(0) > early(99)


def test_words_arrive_through_a_fifo_before_the_line_ends(model):
    expected = pipe(SENTENCE, ["translate --beam 1 -m", model]).encode()
    os.mkfifo("fifo")
    with start("translate --stream --beam 1 fifo -m", model) as process:
        head, tail = SENTENCE.encode()[:11], SENTENCE.encode()[11:]  # cuts the á in two
        with Path("fifo").open("wb", buffering=0) as fifo:
            fifo.write(head)
            first = read_until(process.stdout.fileno(), b"The")
            fifo.write(tail)
        assert first + process.communicate()[0] == expected


def test_a_terminal_shows_words_before_enter(model):
    ours, theirs = pty.openpty()
    with start("translate --stream -m", model, stdin=theirs, stderr=theirs) as process:
        read_until(ours, b">")
        os.write(ours, "El zorrx\x7fo rápido no dibuja al lobo sucio ".encode())
        read_until(ours, b"fox")
        os.write(ours, b"\n\x04")
        assert process.communicate()[0].startswith(b"The fast fox")
    assert process.returncode == 0


def held_bytes(root):
    """The size of all that can be reached from it, the data of arrays and tensors included."""
    seen, waiting, total = set(), [root], 0
    while waiting:
        item = waiting.pop()
        if id(item) not in seen and not (callable(item) or isinstance(item, ModuleType)):
            seen.add(id(item))
            total += sys.getsizeof(item) + getattr(item, "nbytes", 0)
            waiting += gc.get_referents(item)
    return total


@pytest.mark.parametrize("text", ["el perro ve 12 gatos <b>y</b> ", "17 - ", "el el "])
@pytest.mark.parametrize("name", ["eager-window", "adaptive"])
def test_memory_does_not_grow_along_a_line(trained, name, text):
    live, sizes = LiveTranslator(trained(name), beam=1), []
    for _ in range(7):
        assert live.feed(text * (320 // len(text.split())))
        sizes.append(held_bytes(live))
    assert min(sizes[-3:]) < max(sizes[1:4]) + 2000


def test_it_recovers_from_an_overlong_word(model):
    live, expected = LiveTranslator(model), LiveTranslator(model).feed(SENTENCE + "\n")
    with pytest.raises(NmtkitError, match="without a space"):
        live.feed(f"{SENTENCE}\n{'a' * 5000}")
    assert live.feed(f"aaa el\n{SENTENCE}\n") == f"{expected}\n{expected}"


def test_delays_are_when_words_are_written(model):
    run("translate --stream --delays d -m", model, stdin=SENTENCE)
    live, words, text, delays = LiveTranslator(model), SENTENCE.split(), "", {}
    for read, word in enumerate(words, 1):
        before = text.split()
        text += live.feed(word + ("\n" if read == len(words) else " "))
        delays |= {i: read for i, w in enumerate(text.split()) if before[i : i + 1] != [w]}
    expected = {"prediction": text.strip(), "delays": list(delays.values()), "source_length": 14}
    assert json.loads(Path("d").read_text()) == {"index": 0, **expected}


def test_streaming_lags_less_than_whole_lines(model):
    def lag(mode):
        run("translate --delays d --reference r -m", model, mode, stdin=source)
        return json.loads(run("latency --json d").out)["AL"]

    source = demo("test.es", 50)
    write("r", demo("test.en", 50))
    assert lag("") == pytest.approx(len(source.split()) / 50)
    assert lag("--stream --beam 1") < 3


def test_other_models_cannot_stream(trained):
    assert "cannot stream" in refusal("translate --stream -m", trained("attention"))

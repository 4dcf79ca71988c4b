"""An engine that is a line filter."""

import json
import os
import shutil
from pathlib import Path

import pytest

from nmtkit import NmtkitError
from tests.app.apps import JSON, configure, counts, put_json, read
from tests.backends.engines import FILTER, open_translator, turn, write_filter
from tests.commands import refusal, run, wait_for, write

ENGINE = f"--engine '{FILTER}' -l en,fr"


def test_placeholders_tags_terms_and_layout_come_through():
    translator = open_translator(FILTER, glossary={"red table": "mesa"})
    lines = ["- Open %(name)s in <b>main window</b> now.", "", "A red table at /usr/bin", "%s: %d"]
    assert translator.translate(lines) == [
        "- Opin %(name)s on <b>meon wonduw</b> nuw.",
        "",
        "A mesa et /usr/bin",
        "%s: %d",
    ]


def test_a_filter_that_reads_across_line_ends_cannot_move_words():
    paragraphs = "for p in '\\n'.join(lines).split('\\n\\n')"
    body = f"print('\\n\\n'.join('\\n'.join(p.split('\\n')[::-1]) {paragraphs}))"
    lines = ["the red", "car is big", "so it goes"]
    assert open_translator(write_filter(body)).translate(lines) == lines


@pytest.mark.parametrize(
    "command",
    [
        "sed /^$/d;s/^/x/",
        "sed s/^/x/",
        "sed -z s/[a-z]\\\\+/x&/g;s/\\\\n$//",
        "sed s/^/x/;s/$/\\\\r/",
    ],
)
def test_a_filter_may_drop_or_fill_blank_lines_and_end_lines_its_own_way(command):
    assert open_translator(command).translate(["one", "two", "one"]) == ["xone", "xtwo", "xone"]


def test_a_lost_placeholder_is_put_back_and_reported():
    (draft,) = open_translator("sed s/X1//").draft(["Open {name} today"])
    assert "{name}" in draft["output"] and "out of place" in draft["reason"]


def test_an_empty_line_fails_only_its_own_text():
    first, second = open_translator("sed s/.*bad.*//;y/o/u/").draft(["A bad one.", "Go on."])
    assert (first["output"], first["origin"]) == ("A bad one.", "source")
    assert "wrote nothing" in first["reason"] and second["output"] == "Gu un."


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("print(*lines[:-1], sep='\\n')", "must write one line for each"),
        ("print('Loading', *lines, sep='\\n')", "must write one line for each"),
        ("print('Loading', *filter(None, lines), 'Done', sep='\\n')", "one line for each"),
        ("print(*lines, sep='\\n'); sys.exit('no licence')", "status 1, saying 'no licence'"),
        ("os.kill(os.getpid(), 9)", "died of signal 9"),
        ("os.write(1, b'\\xe9\\n' * len(lines))", "not UTF-8"),
        ("while True: print('y' * 999)", "far more than it reads"),
    ],
)
def test_a_broken_filter_is_an_error_that_changes_no_file(body, message):
    write("en.json", '{"a": "Open it", "b": "Shut it", "c": "Save it", "d": "Done"}')
    target = write("fr.json", '{"d": "Fini"}')
    error = refusal("translate -l en,fr en.json -o fr.json --engine", Path(write_filter(body)))
    assert message in error and target.read_text() == '{"d": "Fini"}'


def test_a_rare_sentence_that_kills_the_filter_fails_alone_or_is_named():
    body = (
        "for x in lines: (print(x[:4], end=''), sys.exit()) if 'fatal' in x else print(x.upper())"
    )
    translator = open_translator(write_filter(body))
    lines = [*(f"door {a}{b}" for a in "abcdefghij" for b in "abcdefghij"), "the fatal one"]
    assert translator.translate(lines) == [*map(str.upper, lines[:-1]), lines[-1]]
    with pytest.raises(NmtkitError, match="fails only on 'the fatal one'"):
        translator.translate(lines[-3:])


def test_a_hang_is_waited_for_once_and_leaves_no_process():
    Path("en").mkdir()
    for name in "abc":
        write(f"en/{name}.json", '{"a": "Open it"}')
    write("hang", "#!/bin/sh\nsleep 600 &\necho $! >> pids\nwait\n").chmod(0o755)
    result = run("translate -l en,fr en -o fr --engine ./hang --engine-timeout 0.5", status=1)
    assert result.err.count("wrote nothing for 0.5 s") == 1 and not list(Path().glob("fr/*.json"))
    (pid,) = Path("pids").read_text().split()
    status = Path(f"/proc/{pid}/stat")
    wait_for(lambda: not status.exists() or ") Z" in status.read_text())


def test_neither_the_command_nor_the_text_meets_a_shell():
    error = refusal("translate -l en,fr --engine 'cat | tee made'", stdin="Hello\n")
    assert "without a shell" in error
    assert run("translate -l en,fr --engine cat", stdin="$(touch made)\n").out == "$(touch made)\n"
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "give either a model"),
        (f"{ENGINE} -m a.model", "give either a model"),
        ("--engine cat", "needs its languages"),
        ("-m a.model -l en,fr", "only for --engine"),
        (f"{ENGINE} --beam 2", "--beam is for a model"),
        (f"{ENGINE} --engine-model big", "only a server"),
        ("-l en,fr --engine ''", "is empty"),
        ("-l en,fr --engine 'a \"b'", "no closing quotation"),
        ("-l en,fr --engine localhost:11434/v1", "begin it with http://"),
        ("-l en,fr --engine file:///etc/hosts", "no valid URL"),
        ("-l en,fr --engine http://me:secret@localhost/v1", "NMTKIT_ENGINE_KEY"),
    ],
)
def test_options_that_cannot_work_are_refused(options, message):
    error = run("translate", options, status=2).err
    assert message in error and "secret" not in error


def test_the_teams_usual_word_replaces_the_engines_unless_a_negation_goes_with_it():
    things = ["door", "lamp", "wall", "roof", "gate", "desk"]
    pairs = [(f"{thing} string", f"{thing[::-1]} cadena") for thing in things]
    pairs += [(f"invalid {thing}", f"{thing[::-1]} no bona") for thing in things]
    pairs += [(f"could not {thing}", f"impossible {thing[::-1]}") for thing in things]
    write("old.tsv", "".join(f"{source}\t{target}\n" for source, target in pairs))
    translator = open_translator(FILTER, memory="old.tsv")
    others = ["They say that this was invalid today", "We could try that again today"]
    assert translator.translate(["String by string we went home", *others]) == [
        "Cadena by cadena wi wint humi",
        *map(turn, others),
    ]


def test_estimate_compares_with_the_engine():
    pairs = f"Open the big door\t{turn('Open the big door')}\nOpen the big door\tNa ja\n"
    good, bad = (int(line.split("\t")[0]) for line in run("estimate", ENGINE, stdin=pairs).lines)
    assert good > bad


def test_sync_runs_each_languages_engine_in_the_apps_folder_and_nothing_else_does():
    put_json(en={"a": "Open the door", "b": "Shut it"}, fr={"b": "Ferme"})
    engine = write_filter("open('runs', 'a').write('.')\nfor x in lines: print(x, sys.argv[1])")
    top = f"min-quality = 0\nengine = {json.dumps(engine + ' {target}')}"
    configure(JSON, targets=("de", "fr"), modelled=(), top=top)
    for command in "status", "check", "sync --dry-run":
        run(command)
    assert "has an engine" in run("learn").out and not Path("runs").exists()
    os.chdir("l")
    run("sync")
    os.chdir("..")
    assert read("l/fr.json") == {"a": "Open the door fr", "b": "Ferme"}
    assert read("l/de.json")["b"] == "Shut it de" and "missing" not in counts()["de"]


@pytest.mark.parametrize(
    ("top", "bottom", "message"),
    [
        ('engine = "cat"', "", "one command for de and fr"),
        ("", 'engine = "cat"\nmodel = "a.model"', "stands beside a model"),
        ("", 'engine-model = "big"', "needs an engine"),
        ("", 'engine = "http://localhost/v1"\napi-key = "secret"', "NMTKIT_ENGINE_KEY"),
        ("", 'engine = "http://localhost/v1?key=secret"', "NMTKIT_ENGINE_KEY"),
        ("", 'engine = "cat"\nengine-timeout = "5"', "number of seconds"),
    ],
)
def test_a_mistake_in_the_configuration_is_named(top, bottom, message):
    put_json(en={"a": "Open the door"})
    configure((*JSON, f"[languages.fr]\n{bottom}"), targets=("de", "fr"), modelled=(), top=top)
    error = refusal("sync")
    assert message in error and "secret" not in error


@pytest.mark.skipif(os.getuid() != 0, reason="only root can give a file away")
def test_a_strangers_configuration_in_a_folder_above_is_not_obeyed():
    put_json(en={"a": "Open the door"})
    configure(JSON, modelled=(), top='engine = "touch made"')
    shutil.chown("nmtkit.toml", 12345)
    assert "belongs to another user" in refusal("sync") and not Path("made").exists()


def test_an_engine_cannot_stream_and_says_what_can():
    assert "--arch adaptive" in refusal("translate --stream", ENGINE, stdin="Hello\n")


def test_a_missing_program_is_named():
    with pytest.raises(NmtkitError, match="cannot run the engine 'no-such-program'"):
        open_translator("no-such-program").translate(["Hello"])

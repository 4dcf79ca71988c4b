"""An engine that is a chat server, whose answers are not to be trusted."""

import json
import os
import signal
import threading
from pathlib import Path

import polib
import pytest

from nmtkit import NmtkitError
from tests.app.apps import JSON, configure, put_json, read
from tests.backends.engines import completion, open_chat_server, open_translator, script, turn
from tests.commands import PATIENCE, refusal, run, start, write

SOURCE = "Delete <b>%(name)s</b> from the list."
GOOD = "Retirer <b>%(name)s</b> de la liste."
TEXTS = {key: f"Open the {key} now" for key in ("door", "gate", "box", "lid", "tin")}
DENIED = 401, {}, '{"error": "sk-secret is wrong"}'


@pytest.fixture
def chat():
    with open_chat_server() as server:
        yield server


def name_engine(chat):
    return f"translate --engine {chat.url} -l en,fr"


def list_asked(chat):
    return [request["messages"][-1]["content"] for request in chat.requests]


def test_the_prompt_has_the_matches_the_terms_and_the_context(chat):
    write("old.tsv", "Close the old widget now\tFermer l'ancien bidule\nHello\tSalut\n")
    write("terms.tsv", "widget\tbidule\nunused\tinutile\n")
    entries = '#. A button\nmsgctxt "toolbar"\nmsgid "Close the new widget now"\nmsgstr ""\n'
    write("fr.po", f'{entries}\nmsgid "Hello"\nmsgstr ""\n')
    chat.answer = script("Fermer le nouveau bidule")
    options = "--engine-model big --memory old.tsv --glossary terms.tsv --min-quality 0"
    run(f"translate --engine {chat.url} -l en,fr-CA fr.po -o fr.po", options)
    assert [e.msgstr for e in polib.pofile("fr.po")] == ["Fermer le nouveau bidule", "Salut"]
    ((task, *turns),) = ([m["content"] for m in one["messages"]] for one in chat.requests)
    assert turns == [
        "Close the old widget now",
        "Fermer l'ancien bidule",
        "Close the new widget now",
    ]
    assert all(fact in task for fact in ("French (Canada)", '"bidule"', "toolbar", "A button"))
    assert "inutile" not in task
    assert (chat.requests[0]["model"], chat.requests[0]["path"]) == ("big", "/v1/chat/completions")


def test_two_keys_with_one_text_are_asked_apart(chat):
    write("en.json", '{"menu": {"open": "Open"}, "shop": {"hours": "Open"}}')
    run(name_engine(chat), "en.json -o fr.json --no-memory")
    tasks = [request["messages"][0]["content"] for request in chat.requests]
    assert "menu.open" in tasks[0] and "shop.hours" in tasks[1]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("Retirer <b>le nom</b> de la liste.", "lacks '<b>%(name)s</b>'"),
        (f"{GOOD} <b>%(name)s</b>", "adds '<b>%(name)s</b>'"),
        (f"{GOOD} %s", "adds '%s'"),
        (f"{GOOD}<script>", "adds '<script>'"),
        (f"{GOOD} http://a.example", "adds 'http://a.example'"),
        (f"**{GOOD}**", "adds '*'"),
        (f"{GOOD}\x1b", "adds '\\x1b'"),
        (f"Traduction : {GOOD}", "a remark"),
        (f"{GOOD}\n\nNote: I kept the tag.", "several lines"),
        (GOOD + " Et voilà." * 9, "length"),
        ("Sorry, I cannot help with <b>%(name)s</b> today.", "in English"),
        (f"Bien sûr ! {GOOD}", "a remark"),
        ("从列表中删除<b>%(name)s</b>。", "adds '从'"),
        ("Bitte entfernen Sie <b>%(name)s</b> aus dieser Liste.", "in German"),
        ("", "empty"),
        (completion(None), "empty"),
        (completion(GOOD, "length"), "did not end"),
        (completion("\ud800"), "no text"),
    ],
)
def test_a_bad_answer_gets_one_more_try_and_is_otherwise_not_used(chat, answer, reason):
    translator = open_translator(chat.url)
    chat.answer = script(answer, GOOD, answer)
    assert translator.translate([SOURCE]) == [GOOD]
    assert reason in chat.requests[1]["messages"][0]["content"]
    (draft,) = translator.draft([SOURCE])
    assert draft["origin"] == "source" and reason in draft["reason"] and len(chat.requests) == 4


def test_a_near_match_buys_no_further_tries(chat):
    write("old.tsv", "Delete the old file from the list\tRetirer le vieux fichier de la liste\n")
    chat.answer = script("")
    (draft,) = open_translator(chat.url, memory="old.tsv").draft(
        ["Delete the new file from the list"]
    )
    assert draft["origin"] == "source" and len(chat.requests) == 2


@pytest.mark.parametrize(
    "form", ['"{}"', '"{}".', "« {} »", "```text\n{}\n```", "<think>\nHm.</think>\n{}"]
)
def test_an_answer_is_taken_out_of_its_wrapping(chat, form):
    chat.answer = script(form.format(GOOD))
    assert open_translator(chat.url).translate([SOURCE]) == [GOOD] and len(chat.requests) == 1


def test_a_model_that_thinks_is_given_room_for_that(chat):
    chat.answer = script(completion("", "length", reasoning="Let me see"), GOOD)
    assert open_translator(chat.url).translate([SOURCE]) == [GOOD]
    assert chat.requests[1]["max_tokens"] > chat.requests[0]["max_tokens"] + 4000


@pytest.mark.parametrize(
    "line",
    [
        "Add 1,000.5 kg to {Name} and {name}, or to X1.",
        "A *very* big **dog** [runs](a.html) in 2 * 3 ways.",
        'See <img alt="A big dog" src="a.png"> and <i>all</i> <i>others</i>.',
        "Copy %s to %s as %dx, with --all.",
    ],
)
def test_an_answer_that_keeps_everything_is_taken(chat, line):
    chat.answer = lambda text: text.replace(" big ", " gros ").replace(" to ", " vers ")
    assert open_translator(chat.url).translate([line]) == [chat.answer(line)]


def test_a_term_may_take_a_suffix_and_is_otherwise_written_into_the_source(chat):
    translator = open_translator(chat.url, glossary={"widget": "bidule"})
    chat.answer = script("Deux bidules", "Un machin", "Un bidule")
    assert translator.translate(["Either widget", "A widget"]) == ["Deux bidules", "Un bidule"]
    assert list_asked(chat) == ["Either widget", "A widget", "A bidule"]


def test_a_busy_server_is_asked_again_and_a_refused_text_fails_alone(chat):
    too_long = 400, {}, "the context is full"
    chat.answer = script((429, {"Retry-After": "0"}, ""), "Un", too_long, "1", "Trois")
    drafts = open_translator(chat.url).draft(["One", "Two", "Three"])
    assert [draft["output"] for draft in drafts] == ["Un", "Two", "Trois"]
    assert "the context is full" in drafts[1]["reason"]


@pytest.mark.parametrize(
    ("answer", "message", "requests"),
    [
        ((404, {}, "no model 'big'"), "no model 'big'", 1),
        ((400, {}, "a model is required"), "engine-model", 2),
        ((200, {}, "<html>"), "no chat completion", 1),
        ((200, {}, " " * 2_000_000), "does not end", 1),
    ],
)
def test_a_fault_of_the_server_stops_the_run_at_once(chat, answer, message, requests):
    chat.answer = script(answer)
    with pytest.raises(NmtkitError, match=message):
        open_translator(chat.url).translate(["One", "Two"])
    assert len(chat.requests) == requests


def test_a_text_that_hangs_the_server_fails_alone(chat):
    ended = threading.Event()
    chat.answer = lambda text: str(ended.wait(PATIENCE)) if text == "Two" else turn(text)
    chat.handle_error = lambda *_: None
    found = open_translator(chat.url, timeout=0.3).translate(["Once", "Two", "Three"])
    ended.set()
    assert found == ["Onci", "Two", "Thrii"]


def test_a_server_that_refuses_every_real_text_stops_the_run(chat):
    chat.answer = lambda text: "1" if text == "1" else (400, {}, "max_tokens is too large")
    with pytest.raises(NmtkitError, match="max_tokens is too large"):
        open_translator(chat.url).translate([f"Open door {n}" for n in range(30)])


def test_a_silent_server_is_given_up(chat):
    ended = threading.Event()
    chat.answer = lambda text: str(ended.wait(PATIENCE))
    chat.handle_error = lambda *_: None
    with pytest.raises(NmtkitError, match="raise engine-timeout"):
        open_translator(chat.url, timeout=0.05).translate(["One"])
    ended.set()


def test_the_text_and_the_key_go_only_to_the_named_server(chat):
    with open_chat_server() as other:
        proxy = other.url.removesuffix("/v1")
        env = {"NMTKIT_ENGINE_KEY": "sk-secret", "http_proxy": proxy, "no_proxy": ""}
        chat.answer = script((307, {"Location": f"{other.url}/chat/completions"}, ""), DENIED)
        assert "redirects to" in refusal(name_engine(chat), stdin="Hello\n", env=env)
        error = refusal(name_engine(chat), stdin="Hello\n", env=env)
        assert "NMTKIT_ENGINE_KEY" in error and "sk-secret" not in error
        assert other.requests == [] and chat.requests[0]["key"] == "Bearer sk-secret"
    refusal(name_engine(chat), stdin="Hello\n", env={"OPENAI_API_KEY": "another service's"})
    assert chat.requests[-1]["key"] is None


def test_an_outage_keeps_the_finished_drafts_and_the_next_run_asks_only_for_the_rest(chat):
    write("en.json", json.dumps(TEXTS))
    command = name_engine(chat), "en.json -o fr.json --min-quality 0"
    chat.answer = script(DENIED)
    refusal(*command)
    assert not Path("fr.json").exists()
    chat.answer = lambda text: DENIED if "box" in text else turn(text)
    refusal(*command)
    assert list(json.loads(Path("fr.json").read_text())) == ["door", "gate"]
    chat.answer, chat.requests = turn, []
    run(*command)
    finished = Path("fr.json").read_text()
    assert json.loads(finished) == {key: turn(text) for key, text in TEXTS.items()}
    assert list_asked(chat) == list(TEXTS.values())[2:]
    chat.answer = lambda text: DENIED if "box" in text else "Autre chose"
    refusal(*command, "--again")
    redone = {"door": "Autre chose", "gate": "Autre chose"}
    assert json.loads(Path("fr.json").read_text()) == json.loads(finished) | redone


@pytest.mark.parametrize("name", ["a.json", "a.md"])
def test_a_draft_stays_if_it_cannot_be_redone(chat, name):
    write(name, '{"a": "Open the door"}' if name == "a.json" else "Open the door\n")
    command = name_engine(chat), name, "--min-quality 0 -o", f"fr.{name}"
    run(*command)
    before = [Path(one).read_text() for one in (f"fr.{name}", f".fr.{name}.nmtkit")]
    chat.answer = script("Sorry\nNo")
    assert "1 left untranslated" in run(*command, "--again").err
    assert [Path(one).read_text() for one in (f"fr.{name}", f".fr.{name}.nmtkit")] == before


def test_sync_asks_again_for_what_failed_and_then_for_nothing(chat):
    put_json(en={"a": "Open the door", "b": "Shut it"})
    configure(JSON, modelled=(), top=f'engine = "{chat.url}"\nmin-quality = 0')
    chat.answer = lambda text: "" if "Shut" in text else turn(text)
    run("sync")
    chat.answer, chat.requests = turn, []
    run("sync")
    run("sync")
    assert list_asked(chat) == ["Shut it"] and read("l/fr.json")["b"] == "Shat ot"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_run_is_resumed_and_then_leaves_no_answers(chat, number):
    write("en.md", "\n\n".join(TEXTS.values()))
    command = name_engine(chat), "en.md -o fr.md --min-quality 0"

    def kill_halfway(text):
        if "box" in text:
            process.send_signal(number)
            process.wait(PATIENCE)
        return turn(text)

    chat.answer, chat.handle_error = kill_halfway, lambda *_: None
    with start(*command) as process:
        assert process.wait(PATIENCE) == -number and not Path("fr.md").exists()
    (journal,) = Path(os.environ["XDG_CACHE_HOME"]).glob("nmtkit/answers/*")
    assert journal.stat().st_mode & 0o077 == 0
    chat.answer, chat.requests = turn, []
    run(*command, "--dry-run")
    run(*command)
    assert list_asked(chat) == list(TEXTS.values())[2:] and not journal.exists()
    assert Path("fr.md").read_text() == turn(Path("en.md").read_text())


def test_an_answer_that_repeats_its_source_is_withheld(chat):
    write("en.json", json.dumps({"a": "Invitation to join {{team}}", "b": "Open the door"}))
    chat.answer = lambda text: text.replace("Open the door", "Ouvrir la porte")
    assert "1 draft(s) are withheld" in run(name_engine(chat), "en.json -o fr.json").err
    assert json.loads(Path("fr.json").read_text()) == {"b": "Ouvrir la porte"}


def test_a_short_answer_in_a_dense_script_and_a_colon_of_the_source_are_taken(chat):
    answers = {"Instant notification": "即时通知", "Syntax error: %s": "语法错误：%s"}
    write("en.json", json.dumps(dict(enumerate(answers))))
    chat.answer = answers.get
    run(f"translate --engine {chat.url} -l en,zh en.json -o zh.json")
    assert list(read("zh.json").values()) == list(answers.values())

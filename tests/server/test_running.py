"""A server's life: loading, reloading and unloading languages, its queue, and its end."""

import asyncio
import json
import os
import shutil
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from nmtkit import Translator
from nmtkit.app.locale_codes import list_spellings, match_locale
from nmtkit.server.batching import BatchQueue
from nmtkit.server.http import _stop_listening
from nmtkit.server.messages import Answer, Query
from tests.app.apps import JSON, configure, put_json, read
from tests.backends.engines import FILTER, open_chat_server, turn, write_filter
from tests.commands import PATIENCE, demo, run, wait_for, write
from tests.server.serving import serving


def test_no_request_fails_while_a_model_is_published_or_spoiled(trained):
    lines, models = demo("test.es", 8).splitlines(), [trained("adaptive"), trained("attention")]
    old, new = ([draft["quality"] for draft in Translator(m).draft(lines)] for m in models)
    shutil.copyfile(models[0], "a.model")
    with serving("-m a.model", key="") as server:

        def ask():
            status, answer = server.ask("/translate", {"q": lines, "source": "es", "target": "en"})
            assert status == 200 and answer["quality"] in (old, new)
            return answer["quality"]

        assert ask() == old != new
        write("a.model", "half a file")
        assert "truncated" in server.wait_for_log("stays as it was") and ask() == old
        shutil.copyfile(models[1], "b.model")
        Path("b.model").replace("a.model")
        wait_for(lambda: ask() == new)
        wait_for(lambda: len(server.list_workers()) == 1)
        os.kill(*server.list_workers(), signal.SIGKILL)
        assert ask() == new
        fields = {"q": "Hola", "s": "Hi", "source": "es", "target": "en"}
        assert server.ask("/suggest", fields)[0] == 403
        server.stop()


def test_an_apps_languages_follow_its_files_within_the_bound_on_memory():
    put_json(en={"a": "Open the door", "b": "Shut it"}, fr={"a": "Ouvre"}, de={"b": "Zu"})
    write("terms.csv", "en,fr\ngate,portail\n")
    engine = f"[languages.fr]\nengine = {json.dumps(FILTER)}"
    configure((*JSON, engine), targets=(), top='glossary = "terms.csv"\nmin-quality = 0')
    with serving("--max-memory 1") as server:
        assert server.list_workers() == []
        assert server.translate(["Open the door", "The gate"]) == ["Ouvre", "Thi portail"]
        write("terms.csv", "en,fr\ngate,grille\n")
        put_json(fr={"a": "Ouvrez"}, it={"a": "Apri"})
        wait_for(
            lambda: server.translate(["Open the door", "The gate"]) == ["Ouvrez", "Thi grille"]
        )
        assert server.ask("/languages")[1][0]["targets"] == ["de", "fr", "it"]
        for target, text in ("de", "Mach auf"), ("fr", "Ferme"):
            fields = {"q": "Shut it", "s": text, "source": "en", "target": target}
            assert server.ask("/suggest", fields) == (200, {"success": True})
        assert server.translate(["Shut it", "Unknown"], target="de") == ["Mach auf", "Unknown"]
        assert len(server.list_workers()) == 1
        assert "en→fr is unloaded" in server.stop()
    shutil.rmtree(".nmtkit", ignore_errors=True)
    run("sync")
    assert read("l/fr.json") == {"a": "Ouvrez", "b": "Ferme"} and read("l/de.json")["b"] == "Zu"


def test_a_text_that_crashes_the_engine_fails_alone_and_is_not_logged():
    put_json(en={"a": "Open the door"})
    engine = write_filter("for x in lines: sys.exit(x) if 'poison' in x else print(x.upper())")
    configure(JSON, modelled=(), top=f"engine = {json.dumps(engine)}")
    with serving() as server:
        assert server.translate(["One", "Some poison", "Two"]) == ["ONE", "Some poison", "TWO"]
        status, answer = server.ask("/translate", {"q": "poison", "target": "fr"})
        assert status == 500 and "failed with status 1" in answer["error"]
        assert "poison" not in server.stop()


def test_a_full_queue_refuses_at_once_and_sigterm_lets_the_rest_finish():
    put_json(en={"a": "Open the door"})
    released = threading.Event()
    with open_chat_server(lambda text: released.wait(PATIENCE) and turn(text)) as chat:
        configure(JSON, modelled=(), top=f'engine = "{chat.url}"')
        with serving() as server, ThreadPoolExecutor(10) as clients:
            texts = ["Wait", *[""] * 999]
            waiting = [clients.submit(server.translate, texts) for _ in range(10)]
            fields = {"q": "", "source": "en", "target": "fr"}
            wait_for(lambda: chat.requests and server.ask("/translate", fields)[0] == 429)
            (worker,) = server.list_workers()
            os.kill(worker, signal.SIGTERM)  # as systemd sends it to every process
            server.process.terminate()
            with pytest.raises(ConnectionError):
                wait_for(lambda: not server.ask("/health"))
            released.set()
            assert [one.result()[0] for one in waiting] == ["Weot"] * 10
            assert server.process.wait(PATIENCE) == 0 and not Path(f"/proc/{worker}").exists()


@pytest.mark.parametrize("turns", range(4))
def test_a_client_that_connects_as_the_server_stops_is_not_left_hanging(turns):
    async def connect_and_stop():
        server = await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1")
        with socket.create_connection(server.sockets[0].getsockname(), 10) as client:
            for _ in range(turns):  # of the event loop, which takes several to accept it
                await asyncio.sleep(0)
            await _stop_listening(server)
            with suppress(ConnectionResetError):
                assert await asyncio.to_thread(client.recv, 1) == b""

    asyncio.run(connect_and_stop())


def test_waiting_requests_share_a_batch_and_a_long_one_holds_up_no_other():
    batches = []

    async def translate(queries):
        batches.append([query.text[0] for query in queries])
        await asyncio.sleep(0)
        return [Answer(query.text.upper()) for query in queries]

    async def ask():
        queue = BatchQueue(translate, 512)
        requests = ["a" * 400] * 9, ["b"], ["c"], ["d"]
        *wanted, dropped = (
            asyncio.create_task(queue.translate(list(map(Query, texts)))) for texts in requests
        )
        dropped.cancel()
        answers = await asyncio.gather(*wanted)
        assert [[one.text.lower() for one in own] for own in answers] == list(requests[:3])

    asyncio.run(ask())
    assert batches[0] == ["a", "b", "c", "a", "a"]


@pytest.mark.parametrize(
    ("asked", "served", "found"),
    [
        ("EN-US", ["en"], "en"),
        ("PT-BR", ["pt", "pt-BR"], "pt-BR"),
        ("PT-PT", ["pt", "pt-BR"], "pt"),
        ("de", ["de-DE"], "de-DE"),
        ("zh-Hans", ["zh-CN", "zh-TW"], "zh-CN"),
        ("ZH", ["zh-Hans", "zh-Hant"], "zh-Hans"),
        ("zh-Hant", ["zh"], None),
        ("sr-Latn", ["sr", "sr@latin"], "sr@latin"),
        ("sr-Latn", ["sr"], None),
    ],
)
def test_a_clients_code_finds_its_locale_and_never_another_script(asked, served, found):
    assert match_locale(asked, served) == found


def test_a_locale_is_also_listed_as_weblate_spells_it():
    found = [list_spellings(locale)[1:] for locale in ("zh-CN", "de-DE", "pt-BR", "sr@latin")]
    assert found == [["zh-Hans"], ["de"], [], ["sr-Latn"]]

"""Both APIs of one running server, also through their real clients."""

import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import deepl
import pytest
from libretranslatepy import LibreTranslateAPI

from nmtkit import Translator
from tests.commands import demo, refusal, run
from tests.server.serving import KEY, serving

pytestmark = pytest.mark.xdist_group("server")

LINES = demo("test.es", 48).splitlines()
SPANISH = {"source": "es", "target": "en"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, trained):
    folder = tmp_path_factory.mktemp("es-en")
    shutil.copyfile(trained("adaptive"), folder / "published.model")
    (folder / "glossary.tsv").write_text("mesa roja\tRound Table\n")
    (folder / "corrections").mkdir()
    pairs = "Borrar %s de la lista\tStrike %s off the list\nTom & Ana\tTom & Anne\n"
    pairs += "Pulse <b>aquí</b> ahora\tClick <b>here</b> now\n"
    (folder / "corrections" / "old.tsv").write_text(pairs)
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder / ".cache"))
        with serving("-m", folder) as server:
            yield server
            log = server.stop()
    assert not any(word in log for word in ("perro", "Borrar", "private", KEY)), log


def translate(server, q, **more):
    return server.translate(q, "es", "en", **more)


def test_concurrent_requests_get_what_the_python_class_gives(server, folder):
    drafts = Translator(folder).draft(LINES)
    with ThreadPoolExecutor(16) as clients:
        answers = list(clients.map(lambda q: server.ask("/translate", {"q": q, **SPANISH}), LINES))
    for (_, answer), draft in zip(answers, drafts, strict=True):
        assert answer["translatedText"] == draft["output"]
        assert all(answer[name] == draft[name] for name in ("quality", "origin", "issues"))
    assert translate(server, LINES * 20) == [draft["output"] for draft in drafts] * 20


def test_libretranslatepy(server):
    client = LibreTranslateAPI(server.url, KEY)
    assert (
        client.translate("Borrar {name} de la lista", "auto", "en") == "Strike {name} off the list"
    )
    assert client.detect("El perro come en la mesa")[0]["language"] == "es"
    assert client.languages() == [
        {"code": "es", "name": "Spanish", "targets": ["en"]},
        {"code": "en", "name": "English", "targets": []},
    ]


def test_deepl(server):
    client = deepl.Translator(KEY, server_url=server.url)
    assert [language.code for language in client.get_source_languages()] == ["ES"]
    assert "EN-US" in [language.code for language in client.get_target_languages()]
    texts = ["Tom &amp; Ana", "<k>El <k>perro</k> rojo</k> come.", "<a>Tom &amp; Ana</a><b>%s</b>"]
    found = client.translate_text(texts, target_lang="EN-US", tag_handling="xml", ignore_tags="j,k")
    assert (found[0].text, found[0].detected_source_lang) == ("Tom &amp; Anne", "ES")
    assert "<k>El <k>perro</k> rojo</k>" in found[1].text and "come" not in found[1].text
    assert found[2].text == "<a>Tom &amp; Anne</a><b>%s</b>"
    kept = '<k>El perro</k><script>let a = "el perro"</script>'
    found = client.translate_text(kept, target_lang="EN-GB", tag_handling="html", ignore_tags="k")
    assert found.text == kept
    assert client.get_usage().character.count > 0 and client.list_glossaries() == []
    with pytest.raises(deepl.AuthorizationException):
        deepl.Translator("wrong", server_url=server.url).get_usage()


def test_weblates_placeholders_come_back_and_do_not_hide_a_match(server):
    texts = ["Borrar [X7X] de la lista", "[X0X]El perro[X11X] mira [X21X] y la mesa roja."]
    matched, tagged = translate(server, texts)
    assert matched == "Strike [X7X] off the list"
    assert all(tagged.count(one) == 1 for one in ("[X0X]", "[X11X]", "[X21X]", "Round Table"))
    assert "perro" not in tagged
    assert translate(server, "Pulse [X6X]aquí[X13X] ahora") == "Click [X6X]here[X13X] now"
    fields = {"text": ['Borrar <x id="7"></x> de la lista'], "target_lang": "EN"}
    _, answer = server.ask("/v2/translate", fields | {"tag_handling": "xml", "ignore_tags": ["x"]})
    assert answer["translations"][0]["text"] == 'Strike <x id="7"></x> off the list'


def test_weblates_test_passes_without_german_and_other_texts_do_not(server):
    assert server.translate(["test"], "en", "de") == ["test"]
    fields = {"text": ["test"], "source_lang": "EN", "target_lang": "DE"}
    assert server.ask("/v2/translate", fields)[0] == 200
    assert server.ask("/v2/translate", fields | {"text": ["Save"]})[0] == 400
    assert server.ask("/v2/translate", fields | {"api_key": "wrong"})[0] == 403
    _, languages = server.ask("/v3/languages?resource=translate_text&auth_key=" + KEY)
    assert [one["lang"] for one in languages if one["usable_as_source"]] == ["es"]


def test_html_stays_escaped_and_white_space_stays(server):
    assert translate(server, "<p>Tom &amp; Ana</p>", format="html") == "<p>Tom &amp; Anne</p>"
    assert translate(server, ["Tom & Ana \n", " ", ""]) == ["Tom & Anne \n", " ", ""]
    assert translate(server, []) == []


def test_a_bad_text_does_not_fail_its_batch(server):
    texts = ["private" * 9000, "Tom & Ana", "private \ud800", "el perro\0 come"]
    status, answer = server.ask("/translate", {"q": texts, **SPANISH, "alternatives": 2})
    assert status == 200 and answer["translatedText"][:3] == [texts[0], "Tom & Anne", texts[2]]
    assert answer["quality"][:3] == [0, 100, 0] and answer["alternatives"] == [[]] * 4
    assert answer["issues"][2][0]["kind"] == "untranslated"


def test_a_suggestion_counts_at_once_and_for_translate_too(server, folder):
    def suggest(q, s, **more):
        return server.ask("/suggest", {"q": q, "s": s, **SPANISH, **more})[0]

    for translation in "Paste it", 'Paste\t"this" <now>\nplease':
        assert suggest("Pegar esto", translation) == 200
        assert translate(server, "Pegar esto") == translation
    assert suggest("Pegar esto", "Stick it", api_key="wrong") == 403
    assert [suggest("Pegar %s", s) for s in ("Paste", "", " ", "Paste %s\0")] == [400] * 4
    assert [suggest("Pegar [X6X]", "Paste"), suggest("Pegar", " ")] == [400, 400]
    assert suggest("Cortar esto", "Cut it") == 200
    assert run("translate -m", folder, stdin="Cortar esto\n").out == "Cut it\n"


def test_spoiled_corrections_leave_the_earlier_ones_serving(server, folder):
    assert translate(server, "Tom & Ana") == "Tom & Anne"
    (spoiled := folder / "corrections" / "new.tmx").write_text("<tmx><body>")
    try:
        assert translate(server, "Tom & Ana") == "Tom & Anne"
    finally:
        spoiled.unlink()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "attacker.example"}, 403),
        ({"Host": "localhost.attacker.example:5000"}, 403),
        ({"Origin": "https://attacker.example"}, 403),
        ({"Origin": "http://localhost:8000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "localhost:5000"}, 200),
        ({"Host": "[::1]:5000"}, 200),
        ({"Origin": "moz-extension://5f0d"}, 200),
    ],
)
def test_a_web_page_is_refused(server, headers, status):
    assert server.ask("/translate", {"q": "Tom & Ana", **SPANISH}, headers)[0] == status
    assert server.ask("/languages", headers=headers)[0] == status


@pytest.mark.parametrize(
    ("fields", "status", "message"),
    [
        ({"api_key": None}, 403, "API key"),
        ({"api_key": "sésame"}, 403, "API key"),
        ({"q": None}, 400, "q is missing"),
        ({"q": ["a", 1]}, 400, "list of strings"),
        ({"target": ["en"]}, 400, "one string"),
        ({"target": "de"}, 400, "nothing here translates"),
        ({"target": "../en"}, 400, "nothing here translates"),
        ({"format": "pdf"}, 400, "text or html"),
        ({"q": ["a"] * 1001}, 400, "at most 1,000 texts"),
        ({"q": "a " * 50_001}, 400, "100,000 characters"),
    ],
)
def test_a_bad_request_is_told_why(server, fields, status, message):
    found, answer = server.ask("/translate", {"q": "private", **SPANISH, **fields})
    assert found == status and message in answer["error"]


@pytest.mark.parametrize("body", [b'{"q": private', b"q=%e9", b"q=\xe9", b'{"q":' + b"[" * 99_999])
def test_a_malformed_body_is_refused(server, body):
    assert server.ask("/translate", body=body)[0] == 400


def test_a_malformed_multipart_body_is_refused(server):
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    body = b"--b\r\nbad header\r\n\r\nprivate\r\n--b--\r\n"
    assert server.ask("/translate", headers=headers, body=body)[0] == 400


def test_a_long_body_is_refused_before_it_is_sent_and_bad_http_is_not_logged(server):
    host, port = server.address.split(":")
    long = "POST /translate HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999\r\n\r\n"
    for request, status in (long, b" 413 "), ("private words\r\n\r\n", b" 400 "):
        with socket.create_connection((host, port)) as connection:
            connection.sendall(request.encode())
            assert status in connection.recv(100)


def test_what_clients_ask_first_needs_no_key(server):
    assert server.ask("/health") == (200, {"status": "ok"})
    assert server.ask("/spec")[1]["info"]["title"] == "LibreTranslate"
    assert server.ask("/frontend/settings")[1]["keyRequired"] is True


def test_what_cannot_be_served_is_refused_at_the_start(server, folder):
    env = {"NMTKIT_API_KEY": ""}
    for host in "0.0.0.0", "''":
        assert "NMTKIT_API_KEY" in refusal("serve --host", host, "-m", folder, env=env)
    assert "both translate es→en" in refusal("serve -m", folder, "-m", folder / "published.model")
    assert "cannot listen" in refusal("serve -m", folder, "--port", server.address.split(":")[1])
    assert "no nmtkit.toml" in refusal("serve")

"""The `captions` command: its file, its end, and its server's guards."""

import resource
import signal
import socket
import stat
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import pytest

from nmtkit.captions.lines import CaptionLine
from nmtkit.captions.timing import TimedCue
from nmtkit.captions.webvtt import open_vtt
from nmtkit.server.captions import serve_page
from tests.captions.captioning import find_port, list_lines, parse_cues, read_screens, talking
from tests.commands import PATIENCE, demo, refusal, run, start, wait_for, write

FILE = Path("talk.vtt")


def read_lines():
    return list_lines(parse_cues(FILE.read_text("utf-8")))


def write_talk(minutes_ago, end="00:00:09.000"):
    zero = datetime.now(UTC) - timedelta(minutes=minutes_ago)
    write(FILE, f"WEBVTT\n\nNOTE Time zero is {zero.isoformat()}\n\n00:00:05.000 --> {end}\nOld")


def test_a_whole_file_takes_no_real_time_and_no_server(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    text = demo("train.es", 600)
    with start("captions") as process:
        out, imports = process.communicate(text.encode(), PATIENCE)
    cues = parse_cues(out.decode())
    assert " ".join(list_lines(cues)).split() == text.split() and cues[-1].end > 2 * PATIENCE
    assert b"nmtkit.captions" in imports and b"aiohttp" not in imports


def test_bad_input_is_named_and_the_text_before_it_is_kept():
    assert "line 2: not valid UTF-8" in refusal("captions -o", FILE, stdin=b"One\ntwo \xff three")
    assert read_lines() == ["One", "two"]


def test_a_new_file_is_as_private_as_the_input():
    write("talk.txt", "Secret").chmod(0o600)
    run("captions talk.txt -o", FILE)
    assert stat.S_IMODE(FILE.stat().st_mode) == 0o600 and read_lines() == ["Secret"]


def test_a_full_disk_leaves_whole_cues():
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (300, 300))
    assert "cannot write" in refusal("captions -o", FILE, stdin="Some words\n" * 20, before=limit)
    assert set(read_lines()) == {"Some words"} and FILE.read_text().endswith("words\n\n")


@pytest.mark.parametrize(
    ("minutes_ago", "end", "expected"),
    [(10, "00:00:09.000", 600), (0, "00:00:09.000", 9), (0, "02:00:00.000", 7200)],
)
def test_a_restart_continues_the_talk_on_its_own_clock(minutes_ago, end, expected):
    write_talk(minutes_ago, end)
    with open_vtt(str(FILE)) as writer:
        writer.write_cues([TimedCue(0, 4, ("New",)), TimedCue(200, 204, ("Later",))])
    old, new, later = parse_cues(FILE.read_text())
    assert list_lines([old, new]) == ["Old", "New"] and new.end - new.start >= 2
    assert expected <= new.start < expected + PATIENCE and later.end - later.start > 3.9
    assert expected != 9 or later.start < new.start + 200  # it has caught up with the clock


def test_a_file_without_cues_gets_a_new_time_zero():
    write(FILE, "WEBVTT\n\nNOTE Time zero is 2020-01-01T00:00:00+00:00\n\n")
    run("captions -o", FILE, stdin="New")
    assert read_lines() == ["New"] and "2020-01-01" not in FILE.read_text()


def test_a_command_that_cannot_start_leaves_the_file_as_it_is():
    def refuse(*options):
        before = FILE.read_bytes()
        message = refusal("captions -o", FILE, *options, stdin="New", env={"NMTKIT_API_KEY": ""})
        assert FILE.read_bytes() == before
        return message

    write(FILE, "WEBVTT\n\n00:01.000 --> 00:02.000\nBy hand\n")
    assert "did not write it" in refuse()
    write_talk(minutes_ago=90)
    assert "over an hour ago" in refuse()
    write_talk(minutes_ago=1)
    assert "put a key into NMTKIT_API_KEY" in refuse("--port 0 --host 0.0.0.0")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen" in refuse(f"--port {taken.getsockname()[1]}")
    with open_vtt(str(FILE)):
        assert "another run is writing" in refuse()
    FILE.chmod(0o444)
    assert "read-only" in refuse()
    assert "ends in .vtt" in refusal("captions -o talk.srt")
    assert "--host needs --port" in run("captions --host localhost", status=2).err


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_a_valid_file_with_all_the_text_if_it_can_be_caught(number):
    with start("captions -o", FILE) as process:
        wait_for(FILE.exists)
        assert read_lines() == []
        process.stdin.write(b"Word\n" * 250 + b"Last")
        wait_for(lambda: b"Word" in FILE.read_bytes())
        process.send_signal(number)
        assert process.wait(PATIENCE) == -number and process.stderr.read() == b""
    if number == signal.SIGKILL:
        assert set(read_lines()) == {"Word"}
    else:
        assert read_lines() == ["Word"] * 250 + ["Last"]


@pytest.fixture(scope="module")
def guarded():
    with talking(key="sesame") as talk:
        yield talk


LINK = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/", {}, 200),
        ("/", LINK, 200),
        ("/", LINK | {"Sec-Fetch-Dest": "iframe"}, 403),
        ("/", LINK | {"Host": "other.example"}, 403),
        ("/captions.html", {}, 404),
        ("/events", {}, 403),
        ("/events?api_key=wrong", {}, 403),
        ("/events?api_key=sesame", {}, 200),
        ("/events?api_key=sesame", LINK, 403),
        ("/events?api_key=sesame", {"Origin": "https://other.example"}, 403),
    ],
)
def test_the_guards(guarded, path, headers, status):
    with guarded.get(path, headers) as response:
        assert response.status == status
        assert status != 200 or "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_a_late_viewer_gets_the_screen_and_sees_the_last_cue_out():
    with talking("-o", FILE) as talk, talk.get("/events") as early:
        talk.say(" Bonjour")
        assert ["Bonjour"] in read_screens(early)
        talk.process.stdin.close()
        with talk.get("/events") as late:
            screens = list(read_screens(late))
        assert screens[0] == ["Bonjour"] and screens[-1] == []
        assert talk.process.wait(PATIENCE) == 0 and read_lines() == ["Bonjour"]


def test_a_stalled_viewer_holds_up_neither_the_others_nor_the_end(caplog):
    with socket.socket() as stalled, serve_page("127.0.0.1", 0, "", 42) as show:
        address = "127.0.0.1", find_port(caplog.text)
        with socket.create_connection(address, PATIENCE) as reading:
            stalled.connect(address)
            for viewer in stalled, reading:
                viewer.sendall(b"GET /events HTTP/1.0\r\nHost: localhost\r\n\r\n")
            events = reading.makefile("rb")
            for number in range(20):  # far more than a socket's buffers hold
                show([CaptionLine(number, "x" * 1_000_000, True)])
                assert any(f'"number": {number},'.encode() in line for line in events)

"""The page and the WebVTT file in a real browser."""

import json

import pytest

from tests.captions.captioning import parse_cues, talking
from tests.captions.chromium import CHROMIUM, open_tab
from tests.commands import run, wait_for

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

LINES = "[...document.querySelectorAll('#screen > div')]"
READ_TRACK = """(text => new Promise(resolve => {
    const track = document.createElement("video").appendChild(document.createElement("track"));
    track.src = URL.createObjectURL(new Blob([text], {type: "text/vtt"}));
    track.onerror = () => resolve("not WebVTT");
    track.onload = () => resolve([...track.track.cues].map(
        cue => [cue.startTime, cue.endTime, cue.getCueAsHTML().textContent]));
    document.body.append(track.parentNode);
    track.track.mode = "hidden";
}))"""


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with open_tab(tmp_path_factory.mktemp("chromium")) as tab:
        yield tab


def test_the_browsers_parser_reads_the_same_cues(tab):
    lines = ["a --> b", "<b>&amp;</b>", "NOTE", "WEBVTT", "00:01.000 --> 00:02.000", "שלום 日本語"]
    text = run("captions", stdin="\n".join(lines)).out
    starts, ends, texts = zip(*tab.evaluate(f"{READ_TRACK}({json.dumps(text)})"), strict=True)
    assert list(texts) == lines
    assert starts == pytest.approx([cue.start for cue in parse_cues(text)])
    assert ends == pytest.approx([cue.end for cue in parse_cues(text)])


def test_the_page_opens_from_a_link_shows_text_as_text_and_outlives_its_server(tab):
    def wait_for_lines(*lines):
        wait_for(lambda: tab.evaluate(f"{LINES}.map(line => line.textContent)") == list(lines))

    def get_style(element, name):
        return tab.evaluate(f"getComputedStyle({element}).{name}")

    key, markup = "a+b&c=", "<img src=x> &amp; <b>bold</b>"
    with talking(key="an earlier key") as talk:
        tab.resize(390, 844)
        link = f"<a href='{talk.url}?transparent&size=30%23key={key}'>Captions</a>"
        tab.call("Page.navigate", url=f"data:text/html,{link}")
        tab.events.clear()
        wait_for(lambda: tab.evaluate("document.links[0].click() ?? true"))
        wait_for(lambda: "key is missing or wrong" in str(tab.evaluate("document.body.innerText")))
    with talking(key=key, port=talk.port) as talk:
        wait_for(lambda: tab.evaluate("document.body.innerText") == "")
        talk.say(f"{markup}\n שלום")
        wait_for_lines(markup, "שלום")
        assert [get_style(f"{LINES}[{n}]", "direction") for n in (0, 1)] == ["ltr", "rtl"]
        assert get_style(f"{LINES}[0]", "fontSize") == "30px"
        assert get_style("document.documentElement", "backgroundColor") == "rgba(0, 0, 0, 0)"
        assert tab.evaluate(f"{LINES}.every(line => line.getBoundingClientRect().right <= 390)")
    with talking(key=key, port=talk.port) as talk:
        talk.say("Again")
        wait_for_lines("Again")
    fetched = [url for url in tab.list_requests() if not url.startswith("data:")]
    assert fetched and all(url.startswith(talk.url) for url in fetched)

"""Importing by name, with a local server in the Hugging Face Hub's place."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

pytest.importorskip("ctranslate2")

from nmtkit.models.pretrained.file import load_pretrained
from tests.commands import refusal, run, write

COMMIT = "c" * 40
IMPORT = "import team/tiny -l es,en -o m"
OFFLINE = {"HF_HUB_OFFLINE": "1"}


@pytest.fixture
def hub(pretrained, tmp_path_factory):
    """Serve `team/tiny` and `team/gated`. Give the variables to use, and the requests so far."""
    files = {path.name: path.read_bytes() for path in pretrained().iterdir()}
    listing = {"id": "team/tiny", "sha": COMMIT, "siblings": [{"rfilename": f} for f in files]}
    pages = {
        f"/team/tiny/resolve/{revision}/{name}": content
        for name, content in files.items()
        for revision in ("main", COMMIT)
    }
    for name in ("tiny", "gated"):  # the Hub lists a gated model's files to anybody
        pages[f"/api/models/team/{name}"] = json.dumps(listing).encode()
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            if self.path.startswith("/team/gated/"):
                self.send_response(401)
                self.send_header("X-Error-Code", "GatedRepo")
            elif self.path.endswith("/revision/old"):
                self.send_response(404)
                self.send_header("X-Error-Code", "RevisionNotFound")
            else:
                self.send_response(200 if self.path in pages else 404)
            self.send_header("Content-Length", len(pages.get(self.path, b"")))
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", f'"{abs(hash(self.path))}"')
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(pages.get(self.path, b""))

        def log_message(self, *_):
            pass

    home = tmp_path_factory.mktemp("hub")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        env = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "no_proxy": "127.0.0.1"}
        env |= {"HF_HOME": str(home), "HF_HUB_CACHE": str(home / "hub"), "HF_HUB_OFFLINE": "0"}
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield SimpleNamespace(env=env, requests=requests, cache=home / "hub")
        server.shutdown()


@pytest.fixture
def no_network():
    """Give the variable for a Hub that refuses connections."""
    with socket.socket() as deaf:  # it is bound, but does not listen
        deaf.bind(("127.0.0.1", 0))
        yield {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}"}


def test_a_download_records_its_origin_and_then_comes_from_the_cache(hub, no_network):
    run(IMPORT, env=hub.env)
    origin = json.loads(run("info --json m").out)["pretrained"]
    assert origin == {"name": "team/tiny", "revision": COMMIT, "licence": "cc-by-4.0"}
    downloaded = Path("m").read_bytes()

    for variables, may_ask in ({}, True), (OFFLINE, False), (no_network, False):
        hub.requests.clear()
        Path("m").unlink()
        run(IMPORT, env=hub.env | variables)
        assert Path("m").read_bytes() == downloaded
        assert bool(hub.requests) == may_ask
        assert not any(path.endswith(".safetensors") for path in hub.requests)

    next(hub.cache.glob("*/snapshots/*/model.safetensors")).unlink()
    assert "once with the network" in refusal(IMPORT, env=hub.env | OFFLINE)


def test_a_lost_base_is_downloaded_again_for_the_locales_of_its_import(hub):
    run("import team/tiny -l es-MX,en-GB -o m", env=hub.env)
    assert load_pretrained("m").weights.base.source.languages == ("es-MX", "en-GB")


def test_each_failure_gets_its_own_advice_and_leaves_no_model(hub, no_network):
    assert "no model of that name" in refusal("import team/tony -l es,en -o m", env=hub.env)
    assert "no model of that name" in refusal("import no/such/folder -l es,en -o m", env=hub.env)
    assert "accept its terms" in refusal("import team/gated -l es,en -o m", env=hub.env)
    assert "check --revision" in refusal(IMPORT, "--revision old", env=hub.env)
    assert "unset HF_HUB_OFFLINE" in refusal(IMPORT, env=hub.env | OFFLINE)
    assert "check the network" in refusal(IMPORT, env=hub.env | no_network)
    assert not list(Path().iterdir())


def test_a_cache_that_cannot_be_written_is_named(hub):
    blocked = {"HF_HUB_CACHE": str(write("file", "").absolute() / "cache")}
    assert "set HF_HUB_CACHE" in refusal(IMPORT, env=hub.env | blocked)

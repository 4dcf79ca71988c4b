"""These import transformers, which takes seconds, so they share one process."""

import json
import os
import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import torch

pytest.importorskip("ctranslate2")

from nmtkit.errors import NmtkitError
from nmtkit.models.pretrained.file import load_pretrained
from nmtkit.models.pretrained.importing import import_model
from nmtkit.models.pretrained.runtime import CTranslate2Runtime
from nmtkit.models.pretrained.tokenizer import PretrainedTokenizer
from nmtkit.training.finetune.data import encode_pairs, pack_pairs
from nmtkit.training.finetune.network import LoraTransformer
from tests import tiny
from tests.commands import demo, refusal, run

pytestmark = pytest.mark.xdist_group("transformers")

SOURCES, TARGETS = (demo(f"train.{side}", 6).splitlines() for side in ("es", "en"))
PROMPTS = {"t5": "translate Spanish to English: ", "several targets": ">>eng<< "}
PROMPTS["gated t5"] = PROMPTS["t5"]


@pytest.mark.parametrize("kind", tiny.KINDS)
def test_both_engines_compute_what_transformers_does(kind):
    from transformers import AutoTokenizer

    theirs = tiny.build(kind, Path("m"))
    import_model("m", ("es", "en")).save("base.model")
    model, tokenizer = load_pretrained("base.model"), AutoTokenizer.from_pretrained("m")
    sources = [PROMPTS.get(kind, "") + source for source in SOURCES]
    given = tokenizer(sources, text_target=TARGETS, padding=True, return_tensors="pt")
    real = given["labels"] != tokenizer.pad_token_id
    start = theirs.config.decoder_start_token_id
    batch = pack_pairs(encode_pairs(model, zip(SOURCES, TARGETS, strict=True)), start, "cpu")
    logits = LoraTransformer(model, 0)(batch)
    torch.testing.assert_close(logits, theirs(**given).logits[real], atol=2e-3, rtol=1e-3)

    given.pop("labels")
    written = theirs.generate(**given, max_new_tokens=8, min_new_tokens=8, suppress_tokens=[start])
    ours = PretrainedTokenizer(model.sentencepiece[0], model.config.vocabularies[0])
    engine = CTranslate2Runtime(model, "cpu", "float32")
    found = engine.search([*map(ours.encode, SOURCES)], 1, disable_unk=False, min_decoding_length=8)
    tokens = [[model.config.vocabularies[1][i] for i in row[1:]] for row in written]
    assert [best.tokens[:8] for (best,) in found] == tokens


def changed(folder, file, **changes):
    copy = Path(shutil.copytree(folder, "copy"))
    (copy / file).write_text(json.dumps(json.loads((copy / file).read_text()) | changes))
    return str(copy)


@pytest.mark.parametrize(
    "kind, languages, known",
    [
        ("marian", ("en", "es"), "spa,eng"),
        ("marian", ("es", "fr"), "spa,eng"),
        ("several targets", ("es", "fr"), "spa,de spa,en"),
        ("t5", ("es", "ko"), "en es"),
    ],
)
def test_a_wrong_pair_is_refused(pretrained, kind, languages, known):
    with pytest.raises(NmtkitError, match=f"does not translate .* it knows {known}"):
        import_model(str(pretrained(kind)), languages)


def test_t5_is_asked_as_its_config_says(pretrained):
    tasks = {"translation_es_to_en": {"prefix": "English: "}}
    folder = changed(pretrained("t5"), "config.json", task_specific_params=tasks)
    assert "".join(import_model(folder, ("es-MX", "en")).config.prompt) == "▁English:"
    with pytest.raises(NmtkitError, match="it knows es,en"):
        import_model(folder, ("en", "es"))


def test_another_kind_is_refused(pretrained):
    folder = changed(pretrained(), "config.json", model_type="bert")
    assert "of the kind 'bert'" in refusal("import -l es,en -o m", folder)
    assert os.listdir() == ["copy"]  # noqa: PTH208


@pytest.mark.parametrize("file", ["model.safetensors", "source.spm", "vocab.json", "config.json"])
def test_a_cut_file_is_refused(pretrained, file):
    path = Path(shutil.copytree(pretrained(), "copy"), file)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(NmtkitError, match="damaged"):
        import_model("copy", ("es", "en"))


class Trap:
    def __reduce__(self):
        return os.mkdir, ("ran",)


def test_none_of_a_models_code_is_run(pretrained):
    from safetensors.torch import load_file

    classes = dict.fromkeys(("AutoConfig", "AutoModelForSeq2SeqLM"), "custom.Model")
    folder = Path(changed(pretrained(), "config.json", auto_map=classes))
    (folder / "custom.py").write_text("import os; os.mkdir('ran')")
    tensors = load_file(pretrained() / "model.safetensors")
    (folder / "model.safetensors").unlink()
    torch.save(tensors, folder / "pytorch_model.bin")
    weights = import_model("copy", ("es", "en")).weights
    expected = load_pretrained(pretrained() / "base.model").weights
    assert all((weights[name] == array).all() for name, array in expected.items())
    torch.save(tensors | {"trap": Trap()}, folder / "pytorch_model.bin")
    with pytest.raises(NmtkitError, match="more than tensors"):
        import_model("copy", ("es", "en"))
    assert not Path("ran").exists()


@pytest.fixture
def hub(pretrained, tmp_path_factory):
    """A local server in the Hub's place, which has `team/tiny`."""
    folder, commit = pretrained(), "c" * 40
    listing = {"id": "team/tiny", "sha": commit}
    listing["siblings"] = [{"rfilename": path.name} for path in folder.iterdir()]
    pages = {f"/team/tiny/resolve/{commit}/{p.name}": p.read_bytes() for p in folder.iterdir()}
    pages["/api/models/team/tiny"] = json.dumps(listing).encode()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200 if self.path in pages else 404)
            self.send_header("Content-Length", len(pages.get(self.path, b"")))
            self.send_header("X-Repo-Commit", commit)
            self.send_header("ETag", f'"{abs(hash(self.path))}"')
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(pages.get(self.path, b""))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield {"HF_ENDPOINT": address, "HF_HOME": str(tmp_path_factory.mktemp("hub"))}
        server.shutdown()


def test_a_download_records_its_origin(hub):
    run("import team/tiny -l es,en -o m", env=hub)
    record = json.loads(run("info --json m").out)
    assert record["pretrained"] == {
        "name": "team/tiny",
        "revision": "c" * 40,
        "licence": "cc-by-4.0",
    }


def test_a_wrong_name_and_no_network_leave_nothing(hub):
    assert "no model of that name" in refusal("import team/tony -l es,en -o m", env=hub)
    with socket.socket() as deaf:  # it is bound, but does not listen
        deaf.bind(("127.0.0.1", 0))
        nowhere = hub | {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}"}
        assert "check the network" in refusal("import team/tiny -l es,en -o m", env=nowhere)
    assert not list(Path().iterdir())

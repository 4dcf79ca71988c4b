"""These import transformers, which takes seconds, so they share one process."""

import json
import os
import shutil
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
PROMPTS |= {"gated t5": PROMPTS["t5"], "madlad": "<2en> "}


@pytest.mark.parametrize("kind", tiny.KINDS)
def test_both_runtimes_compute_what_transformers_does(kind):
    from transformers import AutoTokenizer

    reference = tiny.build(kind, Path("m"))
    import_model("m", ("es", "en")).save("base.model")
    model, tokenizer = load_pretrained("base.model"), AutoTokenizer.from_pretrained("m")
    tokenizer.pad_token = model.config.vocabularies[0][reference.config.pad_token_id]
    sources = [PROMPTS.get(kind, "") + source for source in SOURCES]
    given = tokenizer(sources, text_target=TARGETS, padding=True, return_tensors="pt")
    real = given["labels"] != tokenizer.pad_token_id
    start = reference.config.decoder_start_token_id
    batch = pack_pairs(encode_pairs(model, zip(SOURCES, TARGETS, strict=True)), start, "cpu")
    logits = LoraTransformer(model, 0)(batch)
    torch.testing.assert_close(logits, reference(**given).logits[real], atol=2e-3, rtol=1e-3)

    given.pop("labels")
    written = reference.generate(
        **given, max_new_tokens=8, min_new_tokens=8, suppress_tokens=[start]
    )
    source_side = PretrainedTokenizer(model.sentencepiece[0], model.config.vocabularies[0])
    runtime = CTranslate2Runtime(model, "cpu", "float32")
    found = runtime.search(
        [*map(source_side.encode_source, SOURCES)], 1, disable_unk=False, min_decoding_length=8
    )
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
        ("madlad", ("es", "ru"), "es,de es,en"),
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


def assert_same_weights(model, expected):
    assert model.weights.keys() == expected.weights.keys()
    assert all((model.weights[name] == array).all() for name, array in expected.weights.items())


@pytest.mark.parametrize("kind", ["gated t5", "marian"])
def test_what_transformers_saves_imports_as_the_original_does(kind):
    """transformers 5 writes shards, and for T5 only tokenizer.json."""
    from transformers import AutoTokenizer

    tiny.build(kind, Path("m")).save_pretrained("saved", max_shard_size="10KB")
    AutoTokenizer.from_pretrained("m").save_pretrained("saved")
    assert len(list(Path("saved").glob("*.safetensors"))) > 1
    assert not Path("saved/spiece.model").exists()
    original, saved = (import_model(folder, ("es", "en")) for folder in ("m", "saved"))
    assert_same_weights(saved, original)
    assert saved.config.prompt == original.config.prompt
    assert saved.config.start == original.config.start
    texts = [*SOURCES, "ｅｌ  perro， … </s> 猫"]
    tokenizers = [
        PretrainedTokenizer(model.sentencepiece[0], model.config.vocabularies[0])
        for model in (original, saved)
    ]
    for text in texts:
        assert tokenizers[0].encode_source(text) == tokenizers[1].encode_source(text)
    max(Path("saved").glob("*.safetensors")).unlink()
    with pytest.raises(NmtkitError, match="has no model-0"):
        import_model("saved", ("es", "en"))


def test_pickled_shards_import(pretrained):
    from safetensors.torch import load_file

    folder = Path(shutil.copytree(pretrained(), "copy"))
    tensors = load_file(pretrained() / "model.safetensors")
    (folder / "model.safetensors").unlink()
    shards = {name: f"part{number % 2}.bin" for number, name in enumerate(tensors)}
    for file in set(shards.values()):
        torch.save({name: tensors[name] for name in shards if shards[name] == file}, folder / file)
    (folder / "pytorch_model.bin.index.json").write_text(json.dumps({"weight_map": shards}))
    expected = import_model(str(pretrained()), ("es", "en"))
    assert_same_weights(import_model("copy", ("es", "en")), expected)


@pytest.mark.parametrize(
    "changes, step",
    [
        ({"normalizer": {"type": "Lowercase"}}, "Lowercase"),
        ({"pre_tokenizer": {"type": "ByteLevel"}}, "ByteLevel"),
        ({"model": {"type": "BPE", "vocab": {}, "merges": []}}, "BPE"),
    ],
)
def test_a_tokenizer_json_that_sentencepiece_cannot_follow_is_refused(pretrained, changes, step):
    from transformers import AutoTokenizer

    shutil.copytree(pretrained("t5"), "m", ignore=shutil.ignore_patterns("spiece.model"))
    AutoTokenizer.from_pretrained(pretrained("t5")).save_pretrained("m")
    with pytest.raises(NmtkitError, match=f"it uses {step}"):
        import_model(changed("m", "tokenizer.json", **changes), ("es", "en"))


def test_madlad_with_embeddings_only_under_the_decoders_name(pretrained):
    from safetensors.torch import load_file, save_file

    expected = import_model(str(pretrained("madlad")), ("es", "en"))
    assert (expected.config.start, expected.config.prompt) == ("<unk>", ("▁", "<2en>"))
    folder = Path(shutil.copytree(pretrained("madlad"), "copy"))
    tensors = load_file(pretrained("madlad") / "model.safetensors")
    kept = {"decoder.embed_tokens.weight": tensors.pop("shared.weight")}
    kept |= {name: tensor for name, tensor in tensors.items() if "embed_tokens" not in name}
    save_file(kept, folder / "model.safetensors")
    assert_same_weights(import_model("copy", ("es", "en")), expected)


def test_madlad_masks_what_it_would_read_as_bytes(pretrained):
    model = load_pretrained(pretrained("madlad") / "base.model")
    tokenizer = PretrainedTokenizer(model.sentencepiece[0], model.config.vocabularies[0])
    assert tokenizer.find_unreadable("el 猫") == {"猫"}


def test_the_generation_config_names_the_start_token(pretrained):
    folder = changed(pretrained("t5"), "generation_config.json", decoder_start_token_id=2)
    assert import_model(folder, ("es", "en")).config.start == "<unk>"


@pytest.mark.parametrize("changes", [{"forced_bos_token_id": 5}, {"eos_token_id": [1, 5]}])
def test_a_model_that_starts_or_ends_in_another_way_is_refused(pretrained, changes):
    folder = changed(pretrained("t5"), "generation_config.json", **changes)
    with pytest.raises(NmtkitError, match="nmtkit cannot run"):
        import_model(folder, ("es", "en"))


def test_a_guessed_prompt_and_added_tokens_are_not_silent(pretrained, caplog):
    folder = Path(shutil.copytree(pretrained("t5"), "m"))
    (folder / "added_tokens.json").write_text('{"<english>": 121}')
    assert import_model("m", ("es", "en")).config.vocabularies[1][121] == "<english>"
    assert "will ask with 'translate Spanish to English: '" in caplog.text
    assert "such as '<english>'" in caplog.text


@pytest.mark.parametrize("prefix, prompt", [("es: ", "▁es:"), ("", "")])
def test_a_prefix_in_the_config_is_the_prompt(pretrained, caplog, prefix, prompt):
    folder = changed(pretrained("t5"), "config.json", prefix=prefix)
    assert "".join(import_model(folder, ("es", "en")).config.prompt) == prompt
    assert "will ask with" not in caplog.text


def test_a_prompt_with_an_unknown_piece_is_refused(pretrained):
    with pytest.raises(NmtkitError, match="cannot read the prompt"):
        import_model(changed(pretrained("t5"), "config.json", prefix="猫: "), ("es", "en"))


@pytest.mark.parametrize("wrong, other", [("source", "target"), ("target", "source")])
def test_a_tokenizer_that_does_not_match_its_vocabulary_is_refused(pretrained, wrong, other):
    folder = Path(shutil.copytree(pretrained("two vocabularies"), "copy"))
    shutil.copy(folder / f"{other}.spm", folder / f"{wrong}.spm")
    with pytest.raises(NmtkitError, match=rf"{wrong}\.spm of copy does not match"):
        import_model("copy", ("es", "en"))


def test_a_vocabulary_may_omit_rare_pieces(pretrained):
    folder = Path(shutil.copytree(pretrained(), "copy"))
    ids = json.loads((folder / "vocab.json").read_text())
    for piece in tiny.sentencepiece(Path("source.spm"), "train.es")[-30:]:
        del ids[piece]
    (folder / "vocab.json").write_text(json.dumps(ids))
    assert import_model("copy", ("es", "en")).config.family == "marian"


def test_the_command_passes_the_region_on_to_the_prompt(pretrained):
    folder = Path(shutil.copytree(pretrained("several targets"), "copy"))
    vocabulary = (folder / "vocab.json").read_text()
    vocabulary = vocabulary.replace(">>deu<<", ">>cmn<<").replace(">>eng<<", ">>cmn_Hant<<")
    (folder / "vocab.json").write_text(vocabulary)
    assert ">>cmn_Hant<<" in run("import copy -l es,zh-TW -o m").err
    config = load_pretrained("m").config
    assert (config.prompt, config.languages) == ((">>cmn_Hant<<",), ("es", "zh"))

import hashlib
import json
import socket
import tomllib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import numpy as np
import pytest
import sentencepiece
import torch
from huggingface_hub import constants
from safetensors.torch import load_file

from conftest import ROOT
from hwsd_resource import InputError
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.text.passages import Passage
from small_models import WORDS, random_model

NAME, COMMIT = "ours/tiny", "a" * 40
PASSAGES = [Passage(("the", "river", "bank"), (1, 2))]


def loopback_only(host, *arguments, resolve=socket.getaddrinfo, **options):
    assert host == "127.0.0.1"
    return resolve(host, *arguments, **options)


def vectors(source, **options):
    return Encoder(source, "cpu", "fp32", **options).encode(PASSAGES)


def edit_json(path, **changes):
    path.write_text(json.dumps({**json.loads(path.read_text()), **changes}))


@pytest.fixture
def model(tmp_path):
    return random_model("bert", tmp_path / "model")


@pytest.fixture
def hub(model, tmp_path, monkeypatch):
    """A hub on loopback that serves ``model``, with an empty cache."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            file = model / self.path.rpartition("/")[2]
            is_listing = "/tree/" in self.path and "chat_templates" not in self.path
            listing = [
                {"type": "file", "path": path.name, "size": 1, "oid": ""}
                for path in model.iterdir()
            ]
            body = file.read_bytes() if file.is_file() else json.dumps(listing).encode()
            found = file.is_file() or is_listing
            body = body if found else b"{}"
            self.send_response(200 if found else 404)
            if not found:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", hashlib.sha1(body).hexdigest())
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        endpoint = f"http://127.0.0.1:{server.server_port}"
        template = endpoint + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(constants, "ENDPOINT", endpoint)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr("transformers.utils.hub._hf_api", None)  # it keeps its endpoint
        monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
        snapshot = tmp_path / "cache" / "models--ours--tiny" / "snapshots" / COMMIT
        yield SimpleNamespace(requests=requests, snapshot=snapshot)
        server.shutdown()


@pytest.mark.parametrize("revision", [None, COMMIT])
@pytest.mark.parametrize("pickled", [False, True])
def test_a_model_on_disk_makes_no_request(model, hub, revision, pickled, monkeypatch):
    monkeypatch.setenv("DISABLE_SAFETENSORS_CONVERSION", "1")
    if pickled:
        torch.save(load_file(model / "model.safetensors"), model / "pytorch_model.bin")
        (model / "model.safetensors").unlink()
    downloaded = vectors(NAME, revision=revision)
    assert hub.requests
    hub.requests.clear()
    np.testing.assert_array_equal(vectors(NAME, revision=revision), downloaded)
    assert Encoder(NAME, "cpu", revision=revision).version == COMMIT
    assert hub.requests == []


@pytest.mark.parametrize("lost", ["model.safetensors", "tokenizer.json", "tokenizer_config.json"])
def test_a_download_that_was_cut_short_is_completed(model, hub, lost):
    vectors(NAME)
    (hub.snapshot / lost).resolve().unlink()
    (hub.snapshot / lost).unlink(missing_ok=True)
    np.testing.assert_array_equal(vectors(NAME), vectors(model))
    assert (hub.snapshot / lost).read_bytes() == (model / lost).read_bytes()


@pytest.mark.parametrize("architecture", ["bert", "roberta", "deberta-v2", "xlnet"])
@pytest.mark.parametrize("lost", ["tokenizer*", "tokenizer.json"])
def test_a_folder_without_tokenizer_files_is_refused(architecture, lost, tmp_path):
    for path in random_model(architecture, tmp_path).glob(lost):
        path.unlink()
    with pytest.raises(InputError, match="no tokenizer files"):
        vectors(tmp_path)


def test_the_models_extra_reads_a_sentencepiece_vocabulary_as_debertas_is(tmp_path):
    (random_model("deberta-v2", tmp_path) / "tokenizer.json").unlink()
    with (tmp_path / "spm.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(WORDS.splitlines()),
            model_writer=file,
            hard_vocab_limit=False,
            vocab_size=60,
            minloglevel=2,
        )
    assert "".join(Encoder(tmp_path, "cpu").tokenizer.tokenize("the list")) == "▁the▁list"
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    required = {line.partition(">")[0] for line in project["optional-dependencies"]["models"]}
    assert required >= {"sentencepiece", "protobuf"}


def test_a_folder_that_is_no_model(tmp_path):
    with pytest.raises(InputError, match="cannot load the model"):
        vectors(tmp_path)


def test_weights_that_are_cut_short(model):
    weights = model / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-8])
    with pytest.raises(InputError, match="cannot load the model"):
        vectors(model)


def test_no_kernel_is_fetched(model, hub):
    expected = vectors(model)
    edit_json(model / "config.json", attn_implementation="ours/kernel")
    encoder = Encoder(model, "cpu", "fp32")
    np.testing.assert_array_equal(encoder.encode(PASSAGES), expected)
    assert not encoder.model.use_kernels
    assert hub.requests == []


def test_a_models_own_code_is_not_run(model, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda _: "y")
    (model / "own.py").write_text("raise SystemExit('it ran')")
    edit_json(model / "config.json", model_type="own", auto_map={"AutoConfig": "own.Config"})
    with pytest.raises(InputError, match="custom code"):
        vectors(model)

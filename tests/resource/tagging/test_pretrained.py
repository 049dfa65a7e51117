import hashlib
import json
import shutil
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers
from huggingface_hub import constants
from safetensors.torch import load_file

from hwsd_resource import InputError
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.text.passages import Passage
from small_models import random_model

NAME, COMMIT = "ours/tiny", "a" * 40
PASSAGES = [Passage(("the", "river", "bank"), (1, 2))]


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
        yield SimpleNamespace(requests=requests)
        server.shutdown()

import hashlib
import http.server
import subprocess
import sys
import threading
from functools import partial

import pytest

from hwsd_evaluation.corpora import downloads
from hwsd_resource import InputError
from small_corpora import (
    XML,
)


def test_downloads_are_checked_on_every_use(small, tmp_path, monkeypatch):
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    server = http.server.HTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    hashes = {"my/my.data.xml": hashlib.sha256(small.read_bytes()).hexdigest()}
    monkeypatch.setitem(
        downloads.SOURCES, "my", downloads.Source(f"http://127.0.0.1:{server.server_port}/", hashes)
    )
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    try:
        fetched = downloads.locate_corpus("my", None)
        fetched.write_text("damaged")
        assert downloads.locate_corpus("my", None).read_text() == XML
        fetched.unlink()
        small.write_text("changed at the source")
        with pytest.raises(InputError, match=r"hash is wrong.*--data"):
            downloads.locate_corpus("my", None)
        assert not fetched.exists()
    finally:
        server.shutdown()
        server.server_close()


def test_the_download_hashes_are_those_of_the_known_files(data):
    for name in ("semeval2007", "ALL", "ALL_NEW"):
        for path, digest in downloads.SOURCES[name].hashes.items():
            assert hashlib.sha256((data / "corpora" / path).read_bytes()).hexdigest() == digest


def test_a_killed_download_is_made_again(monkeypatch, tmp_path):
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path))
    content, halfway, resume = b"x" * 10**5, threading.Event(), threading.Event()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", len(content))
            self.end_headers()
            self.wfile.write(content[:50_000])
            if halfway.is_set():
                self.wfile.write(content[50_000:])
            halfway.set()
            resume.wait(60)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        hashes = {"my.zip": hashlib.sha256(content).hexdigest()}
        source = downloads.Source(f"http://127.0.0.1:{server.server_port}/", hashes)
        code = f"from hwsd_evaluation.corpora.downloads import *; SOURCES['my'] = {source}"
        with subprocess.Popen([sys.executable, "-c", f"{code}; locate_corpus('my', None)"]) as run:
            assert halfway.wait(60)
            run.kill()
        resume.set()
        assert not (tmp_path / "corpora" / "my.zip").exists()
        monkeypatch.setitem(downloads.SOURCES, "my", source)
        assert downloads.locate_corpus("my", None).read_bytes() == content
        server.shutdown()

"""The named models, against a server on loopback that stands in for their hosts."""

import gzip
import hashlib
import json
import os
import subprocess
import sys
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import urlopen

import nltk
import numpy as np
import pytest
from gensim import downloader

import semcore
from semcore import SemcoreError
from semcore.models import sources as models

pytestmark = pytest.mark.usefixtures("cache")

TEXT = b"2 2\ncat 1 0\ndog 0.5 1\n"
BINARY = b"3 2\n" + b"".join(word + np.float32([1, 2]).tobytes() for word in (b"cat ", b"dog ", b"rare "))
GOOGLE_NEWS = "word2vec-google-news-300"


class Host(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.asked = {}, []
        self.url = f"http://127.0.0.1:{self.server_port}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write(body or b"")

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    with Host() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def gensim_data(host, tmp_path, monkeypatch):
    listed = {}
    for name, content in {GOOGLE_NEWS: BINARY, "glove-twitter-25": TEXT}.items():
        packed = gzip.compress(content)
        host.files |= {f"/{name}/{name}.gz": packed, f"/{name}/__init__.py": b""}
        listed[name] = {"file_name": f"{name}.gz", "parts": 1, "checksum": hashlib.md5(packed).hexdigest()}
    host.files["/list.json"] = json.dumps({"corpora": {}, "models": listed}).encode()
    monkeypatch.setattr(downloader, "BASE_DIR", str(tmp_path / "gensim-data"))
    monkeypatch.setattr(downloader, "DOWNLOAD_BASE_URL", host.url)
    monkeypatch.setattr(downloader, "_load_info", partial(downloader._load_info, f"{host.url}/list.json"))
    return host


def test_word2vec_is_the_start_of_google_news_and_is_fetched_once(gensim_data, monkeypatch, capsys):
    monkeypatch.setattr(models, "GOOGLE_NEWS_WORDS", 2)
    engine = semcore.load("word2vec")
    assert (engine.model, engine.space.word_list.words) == ("word2vec", ["cat", "dog"])
    assert capsys.readouterr().out == ""
    gensim_data.asked.clear()
    assert semcore.load("word2vec").sim(["cat"], ["dog"]).scores == {"cat": 5}
    assert gensim_data.asked == []


def test_any_gensim_data_name_works_even_after_an_interrupted_download(gensim_data, tmp_path):
    (tmp_path / "gensim-data" / "glove-twitter-25_tmp").mkdir(parents=True)
    assert semcore.load("glove-twitter-25").sim(["cat"], ["dog"]).scores == {"cat": 0.5}


def test_an_unknown_name_lists_the_known_ones(gensim_data):
    with pytest.raises(SemcoreError, match=r"named glove-twiter-25\. .*minilm.*glove-twitter-25"):
        semcore.load("glove-twiter-25")


def test_a_damaged_download_is_refused_and_the_next_one_works(gensim_data):
    path = f"/{GOOGLE_NEWS}/{GOOGLE_NEWS}.gz"
    whole, gensim_data.files[path] = gensim_data.files[path], b"cut"
    with pytest.raises(SemcoreError, match="Check the name and the connection"):
        semcore.load("word2vec")
    gensim_data.files[path] = whole
    assert len(semcore.load("word2vec").space.word_list.words) == 3


def test_the_sample_is_read_from_where_nltk_unpacks_it(host, monkeypatch):
    # NLTK's own downloader refuses loopback addresses, so a stand-in takes its place.
    def download(name, download_dir, **_):
        folder = Path(download_dir, "models", name)
        folder.mkdir(parents=True)
        with urlopen(f"{host.url}/{name}") as response:
            (folder / "pruned.word2vec.txt").write_bytes(response.read())

    monkeypatch.setattr(nltk, "download", download)
    with pytest.raises(SemcoreError, match="could not be downloaded from NLTK"):
        semcore.load("word2vec-sample")
    host.files["/word2vec_sample"] = TEXT
    assert semcore.load("word2vec-sample").space.word_list.words == ["cat", "dog"]


def ask_with_hub_at(host, tmp_path, cache):
    settings = {"HF_ENDPOINT": host.url, "HF_HUB_CACHE": str(tmp_path / "hub"), "SEMCORE_CACHE": str(cache)}
    command = [sys.executable, "-m", "bot", "ask", "/sim dog | cat"]
    return subprocess.run(command, env=os.environ | settings, cwd=tmp_path, capture_output=True, text=True)


def test_a_default_model_that_cannot_be_had_is_an_error_that_says_what_to_do(host, tmp_path, cache):
    done = ask_with_hub_at(host, tmp_path, cache)
    assert done.returncode == 1
    assert "empathybot prepare" in done.stdout
    assert not list(filter(Path.is_dir, cache.iterdir()))


def test_a_prepared_default_model_needs_no_hub(host, tmp_path, minilm):
    done = ask_with_hub_at(host, tmp_path, minilm.space.folder.parent)
    assert (done.returncode, host.asked) == (0, [])

import gzip
import os

import numpy as np
import pytest
from gensim.models import KeyedVectors, Word2Vec

import semcore
from semcore import SemcoreError

pytestmark = pytest.mark.usefixtures("cache")

EXPECTED = {"cat": [1, 0.5, -2], "café": [0, 0.25, 3], "42": [1, 2, 3]}
ROWS = "cat 1 0.5 -2\ncafé 0 .25 3e0\n42 1 2 3\n"


def binary(vectors, after_row=b"\n"):
    rows = (
        word.encode() + b" " + np.array(row, "<f4").tobytes() + after_row for word, row in vectors.items()
    )
    return f"{len(vectors)} 3\n".encode() + b"".join(rows)


def read(path, content=None, **options):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    listed = semcore.load(path, **options).space.word_list
    return dict(zip(listed.words, listed.matrix.tolist(), strict=True))


FORMS = {
    "glove.txt": ROWS,
    "fasttext.vec": "3 3\n" + ROWS.replace("\n", " \n"),
    "windows.txt": "\ufeff3 3\r\n" + ROWS.replace("\n", "\r\n"),
    "old-mac.txt": "3 3\r" + ROWS.replace("\n", "\r"),
    "tabs.tsv": ROWS.replace(" ", "\t"),
    "gaps.txt": "\n" + ROWS.replace("\n", "\n\n").replace(" ", "  ").rstrip(),
    "repeats.txt": ROWS + "cat 9 9 9\n",
    "text.txt.gz": gzip.compress(ROWS.encode()),
    "word2vec.bin": binary(EXPECTED),
    "packed.bin": binary(EXPECTED, b""),
    "binary-under-another-name.txt": binary(EXPECTED),
    "word2vec.bin.gz": gzip.compress(binary(EXPECTED)),
}


@pytest.mark.parametrize("name", FORMS)
def test_each_format_loads_whole(tmp_path, name):
    assert read(tmp_path / name, FORMS[name]) == EXPECTED


@pytest.mark.parametrize("name", ["glove.txt", "fasttext.vec", "word2vec.bin.gz"])
def test_a_limit_keeps_the_first_words(tmp_path, name):
    assert list(read(tmp_path / name, FORMS[name], limit=2)) == ["cat", "café"]
    assert len(read(tmp_path / name, limit=99)) == 3


@pytest.mark.parametrize("name", ["saved.kv", "saved.kv.gz"])
def test_vectors_saved_by_gensim_load(tmp_path, name):
    keyed = KeyedVectors(3)
    keyed.add_vectors(list(EXPECTED), list(EXPECTED.values()))
    keyed.save(str(tmp_path / name), separately=["vectors"])
    assert read(tmp_path / name) == EXPECTED


def test_a_whole_gensim_model_loads(tmp_path):
    model = Word2Vec([["a", "b", "c"]], vector_size=4, min_count=1, workers=1)
    model.save(str(tmp_path / "trained.model"))
    assert read(tmp_path / "trained.model")["b"] == model.wv["b"].tolist()


@pytest.mark.parametrize("header", ["", "4 2\n"])
def test_a_token_may_hold_a_space(tmp_path, header):
    rows = "new york 1 2\n. . . 3 4\nroute 66 5 6\nat\u00a0home 7 8\n"
    assert list(read(tmp_path / "v.txt", header + rows)) == ["new york", ". . .", "route 66", "at\u00a0home"]


DAMAGED = {
    "short.txt": ("3 3\na 1 2 3\nb 1 2\nc 1 2 3\n", "line 3 has 2 numbers where the first line calls for 3"),
    "first.txt": ("3 3\na 1 2\né 1.000 2.000 3.000\nc 1.000 2.000 3.000\n", "line 2 has 2 numbers"),
    "utf16.txt": (ROWS.encode("utf-16"), "line 1 .* in UTF-8"),
    "long.txt": ("a 1 2\nb 0.1 0.2 0.3\n", "line 2 has 3 numbers where"),
    "letter.txt": ("a 1 2\nb 1 x\n", "line 2 has a value that is not a number"),
    "nan.txt": ("a 1 2\nb nan 2\n", "line 2 has a value that is not a finite number"),
    "cut.txt": ("5 2\na 1 2\nb 1 2\n", "ends at line 3, with 2 of the 5 words"),
    "prose.txt": ("Dear reader, hello\n", "line 1 is not a word followed by numbers"),
    "empty.txt": ("", "holds no vectors"),
    "cut.bin": (binary(EXPECTED)[:-6], "ends at word 3 of the 3"),
    "huge.bin": (b"99999999999999" + binary(EXPECTED)[1:], "ends at word 4"),
    "inf.bin": (binary({**EXPECTED, "x": [np.inf, 0, 0]}), "word 4 has a value that is not a finite"),
    "cut.txt.gz": (gzip.compress(ROWS.encode())[:-12], "compressed data is damaged or cut off"),
    "plain.txt.gz": (ROWS, "compressed data is damaged"),
    "unnamed.txt": (gzip.compress(ROWS.encode()), "must end in .gz"),
    "glove.zip": (b"PK\x03\x04....", "zip archive"),
    "cc.en.bin": ((793712314).to_bytes(4, "little") + b"....", "use the .vec file"),
    "broken.kv": (b"\x80\x04junk", "gensim could not open it"),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_damage_is_refused_with_its_place_and_leaves_nothing(tmp_path, cache, name):
    content, place = DAMAGED[name]
    with pytest.raises(SemcoreError, match=f"{name} cannot be read: .*{place}"):
        read(tmp_path / name, content)
    assert not [entry for entry in cache.iterdir() if entry.is_dir()]


def test_a_file_is_converted_once_and_then_mapped(tmp_path):
    path = tmp_path / "v.txt"
    read(path, ROWS)
    status = path.stat()
    path.write_bytes(b"?" * status.st_size)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert read(path) == EXPECTED
    assert isinstance(semcore.load(path).space.word_list.matrix.base.base, np.memmap)


def test_a_changed_file_is_converted_again(tmp_path):
    read(tmp_path / "v.txt", ROWS)
    assert read(tmp_path / "v.txt", "dog 1 2\n") == {"dog": [1, 2]}


def test_a_wrong_path_or_limit_is_refused(tmp_path):
    with pytest.raises(SemcoreError, match="no vector file at"):
        semcore.load(tmp_path / "absent.bin")
    with pytest.raises(SemcoreError, match="is a folder"):
        semcore.load(tmp_path)
    with pytest.raises(SemcoreError, match="at least 1"):
        read(tmp_path / "v.txt", ROWS, limit=0)

import gzip
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

import openpyxl
import pytest

from semcore import SemcoreError
from semcore.dimensions import NORMS_TERMS, add_norms, fetch_norms, ratings
from semcore.dimensions.norms import Norms, norms_files, read_norms
from semcore.dimensions.sources import BRYSBAERT, NELSON, SOURCES, WARRINER

AFFECT = ",Word,V.Mean.Sum\n1,null,4.5\n2,aids,3\n3,AIDS,1.5\n4,nan,NA\n"
VALENCE = {"valence": {"null": 4.5, "aids": 3, "AIDS": 1.5}}
PAIRS = "<HTML>\n<PRE>\nCUE, TARGET, NORMED?, FSG\nCAT, DOG, YES, .5\nTRUE, FALSE, NO, .25\n</pre>\n</HTML>\n"


def read(content, name="t.csv"):
    norms = Norms()
    norms.read(name, BytesIO(content.encode() if isinstance(content, str) else content))
    return {**norms.paper, **norms.further}


def zipped(**parts):
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, text in parts.items():
            archive.writestr(f"{name}.csv", text)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (AFFECT, VALENCE),
        ("\ufeffRatings\n\n" + AFFECT.replace(",", ";").replace("4.5", "4,5").replace("1.5", "1,5"), VALENCE),
        ('"Word","I_Mean_RT"\n"a","1,046.000"\n"b","#"\n', {"ELP lexical decision": {"a": 1046}}),
        ("spelling\tlexicality\trt\naband\tN\t700\ncat\tW\t500\n", {"BLP lexical decision": {"cat": 500}}),
        (PAIRS, {"forward association strength": {"cat\tdog": 0.5, "true\tfalse": 0.25}}),
        ("Word,Rating.Mean\ncat,3.5\n", {"age of acquisition": {"cat": 3.5}}),
        ("word,rating mean\ncat,3.5\n", {"rating mean": {"cat": 3.5}}),
        ("Word,Conc.M,V.Mean.Sum\ncat,4.9,7\n", {"valence": {"cat": 7}, "concreteness": {"cat": 4.9}}),
        ("Word,Humour,Humour SD,N\nCat,1,2,9\nDog,−2,2,9\nCat,2,2,9\n", {"humour": {"cat": 1.5, "dog": -2}}),
        ("cat\t1\ndog\t2\nfox\t3\n", {"t": {"cat": 1, "dog": 2, "fox": 3}}),
    ],
)
def test_a_table_is_known_by_its_columns(content, expected):
    assert read(content) == expected


def test_two_header_rows_and_senses_in_brackets():
    book, stream = openpyxl.Workbook(), BytesIO()
    rows = [
        [None, None, "AROU", None, "CNC", None, "GEND", None],
        ["word", "length", *["M", "SD"] * 3],
        ["bank", 4, 3, 1, 5, 1, 4.5, 1],
        ["bank (river)", 4, 3, 1, 6, 1, 2, 1],
    ]
    for row in rows:
        book.active.append(row)
    book.save(stream)
    assert read(stream.getvalue(), "g.xlsx") == {"gender": {"bank": 4.5}}


def test_packed_tables():
    assert read(gzip.compress(AFFECT.encode()), "t.csv.gz") == VALENCE
    assert read(zipped(other="word,count\ncat,1\n", affect=AFFECT), "t.zip") == VALENCE
    with pytest.raises(SemcoreError, match="cannot be unpacked"):
        read(gzip.compress(AFFECT.encode())[:-9], "t.csv.gz")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (AFFECT + "5,cat,high\n", "line 6: V.Mean.Sum is “high”, which is not a number"),
        (AFFECT + "5,cat,45\n", "line 6: V.Mean.Sum is “45”, outside the scale of 1 to 9"),
        (AFFECT + "5,cat,4,5\n", "line 6: the row has 4 cells where the header has 3"),
        (AFFECT + "5,cat\n", "line 6: the row has 2 cells"),
        (AFFECT + '5,cat,"4,5"\n', "line 6: V.Mean.Sum is “4,5”, with a decimal comma"),
        ("word;count\ncat;1,234\n", "line 2: count is “1,234”, whose comma may mark decimals or thousands"),
        ((AFFECT + "5,café,4\n").encode("cp1252"), "line 6: the word is not UTF-8"),
        ("Word,Conc.M\n", "line 1: no words follow"),
        ("a,b\n1,2\n", "line 1: there is no header with a column of words"),
    ],
)
def test_a_malformed_table_is_refused_with_file_line_and_cause(content, message):
    with pytest.raises(SemcoreError, match=f"t.csv, {message}"):
        read(content)


def test_limits(monkeypatch):
    with pytest.raises(SemcoreError, match="41 columns of numbers"):
        read("word," + ",".join(f"r{n}" for n in range(41)) + "\ncat" + ",1" * 41)
    monkeypatch.setattr(ratings, "MAX_NORMS_ROWS", 3)
    with pytest.raises(SemcoreError, match="line 5: there are more than 3 words"):
        read(AFFECT)


def test_other_files_in_the_folder_do_no_harm(tmp_path):
    files = {
        "a.csv": AFFECT,
        "copy.csv": AFFECT,
        "README.txt": "Cite us.",
        "paper.pdf": "%PDF",
        "~$a.xlsx": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    norms = read_norms(norms_files(tmp_path))
    assert norms.paper == VALENCE
    assert sorted(file.note[:8] for file in norms.files) == ["", "not used", "not used"]


def test_only_a_sound_table_is_saved_and_only_in_the_folder(tmp_path):
    folder = tmp_path / "norms"
    assert add_norms(folder, "../../.a.csv", BytesIO(AFFECT.encode())).variables == ("valence",)
    with pytest.raises(SemcoreError, match="line 6"):
        add_norms(folder, "a.csv", BytesIO(f"{AFFECT}5,cat,high".encode()))
    assert {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()} == {"a.csv": AFFECT}


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """A source whose addresses are moved to a server on this machine."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    served = tmp_path / "served"
    served.mkdir()
    (served / "affect.zip").write_bytes(zipped(affect=AFFECT))
    (served / "Pairs.A-B").write_text(PAIRS, encoding="utf-8")
    (served / "Pairs.C").write_text("<html>This page has moved.</html>", encoding="utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        root = f"http://127.0.0.1:{server.server_port}"
        yield lambda source, *names: replace(source, addresses=tuple(f"{root}/{name}" for name in names))
        server.shutdown()


def test_fetched_files_are_read_and_not_fetched_twice(publisher, tmp_path):
    folder, sources = tmp_path / "norms", [publisher(WARRINER, "affect.zip"), publisher(NELSON, "Pairs.A-B")]
    assert all("saved" in line for line in fetch_norms(folder, sources))
    assert read_norms(norms_files(folder)).paper == VALENCE | read(PAIRS)
    assert ["already there" in line for line in fetch_norms(folder, sources)] == [True, True]


def test_a_failed_or_wrong_download_is_named_and_does_not_stop_the_rest(publisher, tmp_path):
    sources = [publisher(BRYSBAERT, "gone.xlsx", "affect.zip"), publisher(NELSON, "Pairs.C", "Pairs.A-B")]
    with pytest.raises(
        SemcoreError, match=r"(?s)gone.xlsx: File not found.*not the table of Brysbaert.*Pairs.C"
    ):
        fetch_norms(tmp_path / "norms", sources)
    assert [path.name for path in (tmp_path / "norms").iterdir()] == ["Pairs.A-B"]


def test_the_terms_name_every_source():
    assert all(f"{source.authors}): {source.terms}" in NORMS_TERMS for source in SOURCES)

"""All the norms in a folder, each file recognised by its columns."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from pathlib import Path, PurePath
from typing import IO

from semcore.dimensions.ratings import MAX_NORMS_ROWS, WORD_NAMES, Layout, Ratings, layout, read_ratings
from semcore.dimensions.results import NormsFile
from semcore.dimensions.sources import ASSOCIATION, MEASURES, SOURCE_OF, SPECIFICITY, VARIABLES
from semcore.errors import SemcoreError
from semcore.progress import report
from semcore.tables import Table, read_tables
from semcore.tables.archives import MAX_UNPACKED_BYTES, check_unpacked_size
from semcore.tables.watched_stream import watched

_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls")
_OTHER_SUFFIXES = (".md", ".pdf", ".doc", ".docx", ".png", ".jpg", ".json", ".py", ".r", ".rda", ".rds")
_PAPERS_OWN = frozenset([*VARIABLES, *MEASURES, ASSOCIATION])


@dataclass
class Norms:
    paper: dict[str, Ratings] = field(default_factory=dict)
    further: dict[str, Ratings] = field(default_factory=dict)
    files: list[NormsFile] = field(default_factory=list)

    def read(self, name: str, stream: IO[bytes]) -> None:
        """Add a file's variables, but for those that an earlier file gave."""
        before = len(self.files)
        archive = name.lower().endswith(".zip")
        for part_name, part in _unpacked(name, stream):
            for table in read_tables(part_name, part, WORD_NAMES, max_rows=MAX_NORMS_ROWS, errors="replace"):
                found = layout(part_name, table)
                # A publisher's archive also holds tables of other things.
                if found and (found.source or not archive):
                    self._add(part_name, table, found)
                    break
        if len(self.files) > before:
            return
        if name.lower().removesuffix(".gz").endswith(_TABLE_SUFFIXES):
            raise SemcoreError(
                f"{name}, line 1: there is no header with a column of words and a column of ratings below it."
            )
        self.files.append(NormsFile(name, "", (), 0, "not used: no table of words and ratings"))

    def _add(self, name: str, table: Table, found: Layout) -> None:
        source = found.source
        publishers = (SOURCE_OF[column.variable] for column in found.columns.values() if source)
        credit = "; ".join(dict.fromkeys(f"{each.title} ({each.authors})" for each in publishers))
        taken = (self.paper.keys() | self.further.keys()) - {ASSOCIATION}
        if source and all(column.variable in taken for column in found.columns.values()):
            self.files.append(NormsFile(name, credit, (), 0, "not used: another file has the same table"))
            return
        added: dict[str, int] = {}
        for variable, ratings in read_ratings(name, table, found):
            if not ratings or (source and variable in taken):
                continue
            if source is None:
                variable = self._free_name(variable, name)
            group = self.paper if variable in _PAPERS_OWN else self.further
            group[variable] = {**ratings, **group[variable]} if variable in group else ratings
            added[variable] = len(ratings)
        self.files.append(NormsFile(name, credit, tuple(added), max(added.values(), default=0)))

    def _free_name(self, variable: str, file_name: str) -> str:
        taken = {*SOURCE_OF, SPECIFICITY, *self.further}
        stem = PurePath(file_name).stem.lower()
        names = (
            variable,
            f"{variable} ({stem})",
            *(f"{variable} ({stem} {n})" for n in range(2, len(taken))),
        )
        return next(name for name in names if name not in taken)


def is_norms_name(name: str) -> bool:
    """Hidden files, Excel's lock files and the papers that come with the tables are passed over."""
    return not name.startswith((".", "~$")) and not name.lower().endswith(_OTHER_SUFFIXES)


def norms_files(folder: Path | None) -> list[Path]:
    """Newest first, so that a corrected table takes the place of an older one."""
    if folder is None:
        return []
    if not folder.is_dir():
        raise SemcoreError(f"The folder of norms, {folder.name}, does not exist.")
    with _reading(folder.name):
        files = [path for path in folder.iterdir() if path.is_file() and is_norms_name(path.name)]
        return sorted(files, key=lambda path: (-int(path.stat().st_mtime), path.name))


def read_norms(files: list[Path]) -> Norms:
    norms = Norms()
    for number, path in enumerate(files, 1):
        on_read = partial(report, f"Reading the norms: file {number} of {len(files)}")
        with _reading(path.name), watched(path.open("rb"), on_read) as stream:
            norms.read(path.name, stream)
    norms.files.sort(key=lambda file: file.name)
    norms.further = dict(sorted(norms.further.items()))
    return norms


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SemcoreError(f"{name} cannot be read: {error.strerror or error}.") from error


def _unpacked(name: str, stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    try:
        if name.lower().endswith(".gz"):
            content = gzip.GzipFile(fileobj=stream).read(MAX_UNPACKED_BYTES + 1)
            if len(content) > MAX_UNPACKED_BYTES:
                raise SemcoreError(f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB.")
            yield name, BytesIO(content)
        elif name.lower().endswith(".zip"):
            archive = zipfile.ZipFile(stream)
            check_unpacked_size(name, archive, bounded=True)
            for part in sorted(archive.namelist()):
                if part.lower().endswith((".txt", *_TABLE_SUFFIXES)) and not part.startswith("__MACOSX"):
                    yield f"{PurePath(part).name} in {name}", BytesIO(archive.read(part))
        else:
            yield name, stream
    except (EOFError, RuntimeError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise SemcoreError(f"{name} cannot be unpacked: it is damaged, cut off or has a password.") from error

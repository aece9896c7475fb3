"""A stream that reports each read, so that a library's long parse shows progress and can be stopped."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, cast


@contextmanager
def watched(stream: IO[bytes], report: Callable[[], None]) -> Iterator[IO[bytes]]:
    """What `report` raises comes out as it is, although a parser may have taken it for damage."""
    with stream, _Watched(stream, report) as wrapper:
        try:
            yield cast(IO[bytes], wrapper)
        except Exception:
            if wrapper.interruption:
                raise wrapper.interruption from None
            raise


class _Watched(io.BufferedIOBase):
    def __init__(self, stream: IO[bytes], report: Callable[[], None]) -> None:
        self._stream = stream
        self._report = report
        self.interruption: Exception | None = None

    def read(self, size: int | None = -1) -> bytes:
        try:
            self._report()
        except Exception as error:
            self.interruption = error
            raise
        return self._stream.read(-1 if size is None else size)

    read1 = read

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

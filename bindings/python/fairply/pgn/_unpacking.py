"""Opening a file that may be compressed. The format is known by its content."""
from __future__ import annotations

import importlib.util
import io
import os
import re
from collections.abc import Callable, Generator, Iterator
from typing import IO, TYPE_CHECKING, Any

from .._errors import ParseError

# These are slow to import, so that waits until a file needs them.
if TYPE_CHECKING:
    import gzip
    import zipfile

# pzstd starts with a skippable frame.
_SIGNATURES = {"gzip": rb"\x1f\x8b", "bzip2": rb"BZh", "xz": rb"\xfd7zXZ", "zip": rb"PK\x03\x04|PK\x05\x06",
               "zstd": rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"}
_DECOMPRESSORS = {"bzip2": ("bz2", "BZ2Decompressor"), "xz": ("lzma", "LZMADecompressor"),
                  "zstd": ("compression.zstd", "ZstdDecompressor")}
_PADDING = b"\0 \r\n"
_BLOCK_BYTES = 1 << 16


def compression_of(start: bytes) -> str | None:
    return next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, start)), None)


def _decompressor_type(kind: str) -> Callable[[], Any]:
    module, name = _DECOMPRESSORS[kind]
    try:
        found: Callable[[], Any] = getattr(importlib.import_module(module), name)
    except ImportError:
        if kind != "zstd":
            raise
        if not importlib.util.find_spec("zstandard"):
            raise ImportError("Before Python 3.14, reading zstd needs a package: pip install zstandard") from None
        found = importlib.import_module("zstandard").ZstdDecompressor().decompressobj
    return found


def _blocks(file: IO[bytes], kind: str) -> Iterator[bytes]:
    """Follows the file's streams. The modules' own readers stop in silence at a later one that is damaged."""
    new_stream, stream, packed = _decompressor_type(kind), None, b""
    while packed := packed or file.read(1024):  # so little, since zstandard gives all that it can at once
        if stream is None:
            if not (packed := packed.lstrip(_PADDING)):
                continue
            stream = new_stream()
        if hasattr(stream, "needs_input"):
            yield stream.decompress(packed, _BLOCK_BYTES)
            while not (stream.eof or stream.needs_input):
                yield stream.decompress(b"", _BLOCK_BYTES)
        else:
            yield stream.decompress(packed)
        stream, packed = (None, stream.unused_data) if stream.eof else (stream, b"")
    if stream is not None:
        raise EOFError(f"The {kind} data is cut short")


class _BlockFile:
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._ready = io.BytesIO()

    def read(self, size: int, /) -> bytes:
        if not (data := self._ready.read(size)):
            self._ready = io.BytesIO(next(self._blocks, b""))
        return data or self._ready.read(size)


def _files_of(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Its files of games, or if none is named so, all. A Mac adds a hidden file for each file that it packs."""
    files = [file for file in archive.infolist()
             if not file.is_dir() and not re.search(r"(^|/)(\._[^/]*|\.DS_Store)$", file.filename)]
    for file in files:
        if file.filename.lower().endswith((".gz", ".zst", ".bz2", ".xz", ".zip")):
            raise ParseError(f"The zip archive holds {file.filename!r}, which is compressed again: unzip it first")
    if not files:
        raise ParseError("The zip archive holds no .pgn file")
    return [file for file in files if file.filename.lower().endswith((".pgn", ".kif", ".kifu", ".csa"))] or files


def _require_one_archive(archive: zipfile.ZipFile, file: IO[bytes]) -> None:
    """Of files that were joined, zipfile would read the last archive alone."""
    end_record_bytes = 22
    file.seek(max(0, file.seek(0, os.SEEK_END) - (1 << 17)))
    tail = file.read()
    after = tail[tail.rfind(b"PK\5\6") + end_record_bytes + len(archive.comment):]
    if after.strip(_PADDING) or min((entry.header_offset for entry in archive.infolist()), default=0) > 0:
        raise ParseError("Other data is joined to the zip archive: give the files apart")


def unpacked_files(path: str | os.PathLike[str]) -> Generator[IO[bytes] | gzip.GzipFile | _BlockFile, None, None]:
    """The file, or each of those in a zip archive. Each is closed when the next is asked for."""
    with open(path, "rb") as file:
        kind = compression_of(file.peek(8))
        if kind is None:
            yield file
        elif kind == "zip":
            import zipfile
            with zipfile.ZipFile(file) as archive:
                _require_one_archive(archive, file)
                for entry in _files_of(archive):
                    with archive.open(entry) as member:
                        yield member
        elif kind == "gzip":
            import gzip
            with gzip.open(file) as unpacked:
                yield unpacked
        else:
            yield _BlockFile(_blocks(file, kind))

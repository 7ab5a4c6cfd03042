"""Cuts a file into chunks of whole games, and shares those among shards."""
from __future__ import annotations

import contextlib
import functools
import itertools
import os
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from .. import _core
from .._errors import LimitError
from ..pgn._unpacking import compression_of, unpacked_files

_CHUNK_BYTES = 256 << 10
_MOST_CHUNK_BYTES = 128 << 20
_NO_CUT = "The file has 128 MiB with no tag after a result: 'fairply pgn export' writes it as plain PGN"


class Chunk(NamedTuple):
    text: bytes
    lines_before: Callable[[], int]


def _cut_up(read: Callable[[int], bytes], lines_skipped: Callable[[], int]) -> Iterator[Chunk]:
    def chunk_of(text: bytes, lines: int) -> Chunk:
        return Chunk(text, lambda: lines_skipped() + lines)

    rest, lines = b"", 0
    while more := read(max(_CHUNK_BYTES, len(rest))):
        rest += more
        if len(rest) >= _CHUNK_BYTES and (cut := _core.last_cut(rest)):
            yield chunk_of(rest[:cut], lines)
            lines += rest.count(b"\n", 0, cut)
            rest = rest[cut:]
        if len(rest) > _MOST_CHUNK_BYTES:
            raise LimitError(_NO_CUT)
    if rest:
        yield chunk_of(rest, lines)


def _cut_before(file: IO[bytes], offset: int) -> int:
    """It depends on the offset alone, so two shards agree on their border."""
    length = 4096
    while length <= _MOST_CHUNK_BYTES:
        start = file.seek(max(0, offset - length))
        text = file.read(offset - start)
        part_line = len(text.partition(b"\n")[0]) if start else 0
        if (cut := _core.last_cut(text[part_line:])) or not start:
            return cut and start + part_line + cut
        length *= 2
    raise LimitError(_NO_CUT)


def _lines_in(path: str | os.PathLike[str], length: int) -> int:
    with open(path, "rb") as file:
        return sum(file.read(min(_CHUNK_BYTES, length - done)).count(b"\n") for done in range(0, length, _CHUNK_BYTES))


def chunks_of(path: str | os.PathLike[str], shard: int, shards: int) -> Iterator[Chunk]:
    """A shard of a plain file is a range of its bytes. A compressed one is unpacked whole, and dealt out by chunks."""
    if shards > 1:
        with open(path, "rb") as file:
            if not compression_of(file.peek(8)):
                size = file.seek(0, os.SEEK_END)
                start, end = (_cut_before(file, size * i // shards) if i < shards else size for i in (shard, shard + 1))
                file.seek(start)
                lines = functools.cache(functools.partial(_lines_in, path, start))
                yield from _cut_up(lambda length: file.read(max(0, min(length, end - file.tell()))), lines)
                return
    with contextlib.closing(unpacked_files(path)) as files:
        yield from itertools.islice((chunk for each in files for chunk in _cut_up(each.read, int)), shard, None, shards)

"""Games of PGN as batches of samples."""
from __future__ import annotations

import collections
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from .. import _core
from .._errors import Error, ReadingWarning
from .._variants import catalog_with
from ..pgn._filter import Filter
from ._chunks import Chunk, chunks_of
from ._encoding import Array, Encoding, shaped

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Run = tuple["_core.GamesHandle", int, int]


class Batch(NamedTuple):
    """A sample for each move of the main lines, in the order of the file. Each is for the side that makes the move."""

    planes: Array  # of the position before the move
    actions: Array  # -1 for a null move
    results: Array  # 1, 0 or -1; NaN if the game has none
    ratings: Array  # the mover's and the opponent's; 0 for none
    clocks: Array  # the seconds left after the move; NaN if the game does not say
    turns: Array  # whether the mover is White
    plies: Array  # played before the move, so 0 begins a game
    masks: Array = None  # whether each action is legal, if that was asked for


class _Games(NamedTuple):
    handle: _core.GamesHandle
    samples: int
    errors: list[Error]
    notes: list[Error]


def _in_order(pool: Executor, ahead: int, work: Callable[[_Item], _Result],
              items: Iterable[_Item]) -> Iterator[_Result]:
    """As Executor.map, but it takes only a few items ahead."""
    pending: collections.deque[Future[_Result]] = collections.deque()
    for item in items:
        pending.append(pool.submit(work, item))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _runs_of(parts: Iterable[_Games], size: int, skip_faulty: bool) -> Iterator[tuple[_Run, ...]]:
    """The samples of each batch."""
    runs: list[_Run] = []
    room = size
    for part in parts:
        if part.errors and not skip_faulty:
            raise part.errors[0]
        for fault in part.errors + part.notes:
            warnings.warn(str(fault), ReadingWarning, stacklevel=4)
        first = 0
        while taken := min(room, part.samples - first):
            runs.append((part.handle, first, first + taken))
            first, room = first + taken, room - taken
            if not room:
                yield tuple(runs)
                runs, room = [], size
    if runs:
        yield tuple(runs)


def read_batches(path: str | os.PathLike[str], encoding: Encoding, *, size: int = 4096, masks: bool = False,
                 where: Filter | None = None, skip_faulty: bool = False, shard: tuple[int, int] = (0, 1),
                 threads: int | None = None) -> Iterator[Batch]:
    """The games of a file, which may be compressed, in batches of `size` samples. The last may have fewer.

    A game with an error, or of another variant than the encoding's, is raised. With `skip_faulty` it is left out, and
    issued as a ReadingWarning. `where` leaves out the games that fail a Filter.

    The `shard` (i, n) is the i-th of n parts, counted from 0, which together have each game once. By default every
    core is used, but only one if there are several shards.
    """
    if size < 1 or not 0 <= shard[0] < shard[1] or (threads is not None and threads < 1):
        raise ValueError("size and threads must be at least 1, and a shard is (i, n) with i from 0 to n - 1")
    if not isinstance(where, Filter | None):
        raise TypeError(f"where takes a pgn.Filter, not {type(where)!r}")
    workers = threads or (1 if shard[1] > 1 else os.cpu_count() or 1)
    catalog = catalog_with([encoding.variant])
    query = None if where is None else where._handle

    def read(chunk: Chunk) -> _Games:
        errors: list[Error] = []
        notes: list[Error] = []
        handle, samples, has_any = _core.games_read(encoding._handle, chunk.text, catalog, query, errors, notes)
        for fault in errors + notes:
            fault.line = fault.line and fault.line + chunk.lines_before()
        if not has_any and chunk.text.strip():
            notes.append(Error("It holds no game: no line starts with a tag or a move"))
        return _Games(handle, samples, errors, notes)

    def write(runs: tuple[_Run, ...]) -> Batch:
        count = sum(end - first for _, first, end in runs)
        shapes = encoding.shape, (), (), (2,), (), (), (), (encoding.action_count,)
        arrays = _core.games_write(encoding._handle, runs, masks)
        return Batch(*(shaped(data, code, count, *shape) for data, code, shape in zip(arrays, "Bifif?i?", shapes)))

    def batches() -> Iterator[Batch]:
        if workers == 1:
            yield from map(write, _runs_of(map(read, chunks_of(path, *shard)), size, skip_faulty))
            return
        with ThreadPoolExecutor(workers) as pool:
            parts = _in_order(pool, workers, read, chunks_of(path, *shard))
            yield from _in_order(pool, workers, write, _runs_of(parts, size, skip_faulty))

    return batches()

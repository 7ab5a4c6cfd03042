"""Many games that are stepped and reset by arrays."""
from __future__ import annotations

import array
from collections.abc import Iterable
from typing import NamedTuple

from .. import _core
from .._errors import IllegalMoveError
from .._position import Position
from ._encoding import Array, Encoding, numpy, shaped

_PLANES, _MASKS, _TURNS = range(3)
_MOST_ENVIRONMENTS = 1 << 20


class Step(NamedTuple):
    """A reward is 1 if the side that moved has won by it, and -1 if it has lost."""

    rewards: Array
    terminated: Array
    truncated: Array


def _bytes_of(values: Iterable[int], code: str) -> bytes:
    """`code` is "q" for actions and "?" for flags."""
    if numpy() and hasattr(values, "__array__"):
        return bytes(numpy().asarray(values).astype(code, casting="same_kind").tobytes())
    return array.array("q", values).tobytes() if code == "q" else bytes(map(_flag, values))


def _flag(value: int) -> bool:
    if value not in (True, False):
        raise TypeError("reset takes a flag for each environment, not indices")
    return bool(value)


class Environments:
    """`count` games from `start`, or else from the variant's own.

    A game is terminated by the rules, or as soon as a draw could be claimed. It is truncated after `max_plies`. Either
    way it then has no legal action and ignores the one that it is given, until it is reset.
    """

    def __init__(self, count: int, encoding: Encoding, *, start: Position | None = None, max_plies: int = 1000) -> None:
        if not 1 <= count <= _MOST_ENVIRONMENTS or max_plies < 1:
            raise ValueError(f"count must be from 1 to {_MOST_ENVIRONMENTS}, and max_plies at least 1")
        start = Position(variant=encoding.variant) if start is None else start
        if not encoding.legal_actions(start):
            raise ValueError("The start has no legal move")
        self.encoding = encoding
        self._count = count
        self._handle = _core.environments_new(encoding._handle, count, max_plies, start)

    def __len__(self) -> int:
        return self._count

    def step(self, actions: Iterable[int]) -> Step:
        """Plays a move in each game. If any is not legal, none is played."""
        chosen = _bytes_of(actions, "q")
        answer = _core.environments_step(self._handle, chosen)
        if isinstance(answer, int):
            raise IllegalMoveError(f"Action {memoryview(chosen).cast('q')[answer]} is not legal in environment "
                                   f"{answer}: {self.position(answer).fen()}")
        return Step(*map(shaped, answer, "f??"))

    def reset(self, which: Iterable[bool] | None = None) -> None:
        """Starts again the games whose flag is true, or all."""
        _core.environments_reset(self._handle, b"\1" * self._count if which is None else _bytes_of(which, "?"))

    def legal_actions(self) -> tuple[Array, Array]:
        """All games' actions in one array, and `starts`. Those of game i are from starts[i] up to starts[i + 1]."""
        actions, starts = _core.environments_legal(self._handle)
        return shaped(actions, "i"), shaped(starts, "q")

    def masks(self) -> Array:
        """Whether each action is legal, by game."""
        return shaped(_core.environments_view(self._handle, _MASKS), "?", self._count, self.encoding.action_count)

    def planes(self) -> Array:
        """Bytes, by game, plane, rank and file."""
        return shaped(_core.environments_view(self._handle, _PLANES), "B", self._count, *self.encoding.shape)

    def turns(self) -> Array:
        """Whether White is to move, by game."""
        return shaped(_core.environments_view(self._handle, _TURNS), "?")

    def position(self, index: int) -> Position:
        """A copy of one game, with its moves."""
        position = Position.__new__(Position)
        _core.environments_copy(self._handle, range(self._count)[index], position)
        return position

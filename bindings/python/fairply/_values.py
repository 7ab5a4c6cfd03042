"""Small immutable values: outcomes, and the answers of the searches and the coach."""
from __future__ import annotations

import enum
import math
from dataclasses import dataclass

from . import _core
from ._core import Move


class Obstacle(enum.Enum):
    """What closes a square that holds no piece. A hole is no part of the board, and the duck is a wall that moves."""

    HOLE = "hole"
    WALL = "wall"
    DUCK = "duck"


class Termination(enum.Enum):
    CHECKMATE = "checkmate"
    VARIANT_END = "variant"
    INSUFFICIENT_MATERIAL = "insufficient_material"
    STALEMATE = "stalemate"
    DEAD_POSITION = "dead_position"
    SEVENTY_FIVE_MOVES = "seventy_five_moves"
    FIVEFOLD_REPETITION = "fivefold_repetition"
    FIFTY_MOVES = "fifty_moves"
    THREEFOLD_REPETITION = "threefold_repetition"
    RESIGNATION = "resignation"
    TIMEOUT = "timeout"
    AGREEMENT = "agreement"
    OTHER_BOARD = "other_board"


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is None in a draw."""

    termination: Termination
    winner: bool | None

    def result(self) -> str:
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner else "0-1"


class ClockState(enum.Enum):
    WAITING = "waiting"
    RUNNING = "running"
    PAUSED = "paused"
    STOPPED = "stopped"


class Verdict(enum.Enum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNDETERMINED = "undetermined"


@dataclass(frozen=True)
class Winnability:
    """`moves` lead to the win, if there is one. They are seldom the shortest way."""

    verdict: Verdict
    moves: tuple[Move, ...]

    def __bool__(self) -> bool:
        raise TypeError("There are three verdicts: compare .verdict with one of fairply.Verdict")


class Grade(enum.IntEnum):
    """A worse move has a higher grade."""

    SOUND = 0
    INACCURACY = 1
    MISTAKE = 2
    BLUNDER = 3


@dataclass(frozen=True)
class SearchLine:
    """Scores are for the side to move. It wins in `mate` moves, or loses if that is negative.

    `wdl` has its chances of a win, a draw and a loss in thousandths, where the line is the built-in engine's.
    """

    moves: tuple[Move, ...]
    centipawns: int
    mate: int | None = None
    depth: int = 0
    wdl: tuple[int, int, int] | None = None

    def winning_chances(self) -> float:
        """From 0 to 100, for the side to move. The curve may change between releases."""
        return _core.coach_winning_chances(self.centipawns, self.mate or 0)


@dataclass(frozen=True)
class SearchResult:
    """The best line comes first. With no legal move there is none, and `move` is None."""

    move: Move | None
    lines: tuple[SearchLine, ...]
    nodes: int


def outcome_from(found: tuple[str, bool | None] | None) -> Outcome | None:
    return Outcome(Termination(found[0]), found[1]) if found else None


def to_milliseconds(seconds: float) -> int:
    if not 0 <= seconds < math.inf:
        raise ValueError("A time is a finite number of seconds, and not negative")
    # numpy's narrow types would overflow.
    return round((seconds if isinstance(seconds, int) else float(seconds)) * 1000)


def to_seconds(milliseconds: int | None) -> float | None:
    return None if milliseconds is None else milliseconds / 1000


def line_from(moves: list[Move], centipawns: int, mate: int, depth: int, wdl: tuple[int, int, int]) -> SearchLine:
    return SearchLine(tuple(moves), centipawns, mate or None, depth, wdl)

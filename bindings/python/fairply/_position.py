"""Position. The methods that loops call most are its base's, in C."""
from __future__ import annotations

import contextlib
import copyreg
import functools
import itertools
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from . import _core
from ._coach import Explanation, Review, explain, grade, packed, review
from ._core import Move
from ._values import (Grade, Obstacle, Outcome, SearchLine, SearchResult, Termination, Verdict, Winnability, line_from,
                      outcome_from, to_milliseconds)
from ._variants import Variant, handle_of, variant_from

_Self = TypeVar("_Self", bound="Position")
_Weights = str | os.PathLike[str] | bytes | None
_INKS = ("green", "red", "blue", "yellow")


class Position(_core.BasePosition):
    """A legal arrangement of pieces, and the moves played on it since.

    Without `fen` it is the variant's start. `lenient` lets wrong king counts, pawns on a back rank and a check
    against the waiting side pass, as puzzles need.
    """

    def __init__(self, fen: str | None = None, variant: Variant | str = "standard", *, lenient: bool = False) -> None:
        if fen is None and type(variant) is str and not lenient:
            self._load_copy(_start_of(variant))
        else:
            self._load_fen(fen, handle_of(variant), lenient)

    @classmethod
    def from_epd(cls: type[_Self], epd: str, variant: Variant | str = "standard", *,
                 lenient: bool = False) -> tuple[_Self, dict[str, str]]:
        """A line of EPD as its position and its operations. `bm Nf3 e4; id "a";` gives {"bm": "Nf3 e4", "id": "a"}."""
        position = cls.__new__(cls)
        position._load_fen(epd, handle_of(variant), lenient)
        return position, {name: re.sub(r'^"([^"]*)"$', r"\1", text) for name, text in position._read_operations(epd)}

    @classmethod
    def from_chess960_pos(cls: type[_Self], number: int) -> _Self:
        """The Chess960 start of that number, from 0 to 959."""
        position = cls.__new__(cls)
        position._load_chess960(number)
        return position

    @property
    def variant(self) -> Variant:
        return variant_from(self._variant())

    def copy(self: _Self) -> _Self:
        """An independent position with the same history."""
        twin = type(self).__new__(type(self))
        twin._load_copy(self)
        twin.__dict__.update(self.__dict__)
        return twin

    def root(self: _Self) -> _Self:
        """A copy with every move taken back."""
        start = self.copy()
        start._undo_all()
        return start

    def board_fen(self) -> str:
        """The first field of FEN, without any hands."""
        return self.fen().partition(" ")[0].partition("[")[0]

    def obstacle_at(self, square: int) -> Obstacle | None:
        name = self._obstacle_at(square)
        return Obstacle(name) if name else None

    def legal_turns(self) -> Iterator[tuple[Move, ...]]:
        """Each way to finish the turn, as its parts. They come as they are asked for, since there may be billions."""
        return self.copy()._turns_after(())

    def _turns_after(self, parts: tuple[Move, ...]) -> Iterator[tuple[Move, ...]]:
        moves = self.legal_moves() if self.parts_played or not parts else []
        if parts and not moves:
            yield parts
        for move in moves:
            self.push(move)
            yield from self._turns_after((*parts, move))
            self.pop()

    def pop_turn(self) -> list[Move]:
        """Takes back the parts of the unfinished turn, or else the whole last turn, and returns them in order."""
        parts = [self.pop()]
        with contextlib.suppress(IndexError):  # the position may have been set up in the middle of a turn
            while self.parts_played:
                parts.insert(0, self.pop())
        return parts

    def turn_san(self, parts: Iterable[Move]) -> str:
        """The parts of one turn as "e4,d5"."""
        return ",".join(san for _, _, san in self._written(parts))

    def variation_san(self, moves: Iterable[Move]) -> str:
        """A line of moves from here, numbered: "1. e4 e5 2. Nf3"."""
        words: list[str] = []
        for (number, is_white), parts in itertools.groupby(self._written(moves), lambda part: part[:2]):
            prefix = f"{number}. " if is_white else "" if words else f"{number}..."
            words.append(prefix + ",".join(san for _, _, san in parts))
        return " ".join(words)

    def _written(self, moves: Iterable[Move]) -> Iterator[tuple[int, bool, str]]:
        """The number, the mover and the SAN of each move of a line."""
        line = self.copy()
        for move in moves:
            yield line.fullmove_number, line.turn, line.san(move)
            line.push(move)

    def is_repetition(self, count: int = 3) -> bool:
        """Whether this position has stood on the board at least that often."""
        return self._repetitions() >= count

    def can_claim_fifty_moves(self) -> bool:
        return self._can_claim(True)

    def can_claim_threefold_repetition(self) -> bool:
        return self._can_claim(False)

    def can_claim_draw(self) -> bool:
        """Whether the side to move may make either claim. Each holds now, or by declaring a move."""
        return self._claim() is not None

    def outcome(self, *, claim_draw: bool = False) -> Outcome | None:
        """None while play goes on. With `claim_draw`, a draw that can be claimed ends it."""
        return outcome_from(self._outcome()) or (self._claim() if claim_draw else None)

    def is_game_over(self, *, claim_draw: bool = False) -> bool:
        return self.outcome(claim_draw=claim_draw) is not None

    def result(self, *, claim_draw: bool = False) -> str:
        """As in PGN: "1-0", "0-1", "1/2-1/2" or "*"."""
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"

    def winnable(self, color: bool, *, nodes: int | None = None) -> Winnability:
        """Whether that side can still win by some series of legal moves. Past `nodes`, it is undetermined."""
        verdict, moves = self._winnable(color, _limit("nodes", nodes))
        return Winnability(Verdict(verdict), tuple(moves))

    def search(self, *, depth: int | None = None, nodes: int | None = None, time: float | None = None, lines: int = 1,
               level: int | None = None, elo: int | None = None, seed: int = 0, mate: int | None = None,
               moves: Iterable[Move | str] | None = None, weights: _Weights = None) -> SearchResult:
        """Looks for the best moves until the first limit is reached, or for a second if none is given.

        A `level` from 1 to 9 plays weaker, and so does an `elo`, with mistakes that `seed` decides. It also stops at
        a win in at most `mate` moves. With `moves` it chooses among those alone; text may be a whole turn. `weights` is
        the path or the bytes of a file from `fairply learn`.
        """
        if depth is None and nodes is None and time is None:
            time = 1
        if isinstance(moves, str):
            raise TypeError("moves takes a list of moves")
        turns = tuple(map(self._parts_of, () if moves is None else moves))
        if moves is not None and not turns:
            raise ValueError("moves is empty")
        found, spent = self._search(_limit("depth", depth), _limit("mate", mate), _limit("nodes", nodes),
                                    _time_limit(time), _limit("lines", lines), _limit("level", level),
                                    _limit("elo", elo), seed, turns, _bytes_of(weights))
        best = tuple(itertools.starmap(line_from, found))
        return SearchResult(best[0].moves[0] if best else None, best, spent)

    def evaluate(self, *, weights: _Weights = None) -> dict[str, int]:
        """The engine's opinion without looking ahead: centipawns for White, by terms that may change."""
        return dict(self._evaluate(_bytes_of(weights)))

    def review(self, move: Move | str, *, depth: int | None = None, nodes: int | None = None,
               time: float | None = None, weights: _Weights = None) -> Review:
        """Grades a legal move or turn, and says why.

        The limits are those of a first look, and 30,000 nodes if none is given. A move that seems to lose something
        gets a deeper one.
        """
        if depth is None and nodes is None and time is None:
            nodes = 30_000
        return review(self.copy(), self._parts_of(move), _limit("depth", depth), _limit("nodes", nodes),
                      _time_limit(time), _bytes_of(weights))

    def grade(self, played: SearchLine, best: SearchLine) -> Grade:
        """Grades the first turn of `played` by the winning chances that it loses. Both lines start here."""
        return grade(self, played, best)

    def hint(self, line: SearchLine) -> str:
        """What to look for, without the line's piece or move: "Look for a capture."."""
        return self._hint(packed(line))

    def explain_line(self, line: SearchLine) -> Explanation | None:
        """What the first turn of any engine's line achieves. None where no motif is certain."""
        return explain(self, line)

    def explain_mistake(self, played: SearchLine, best: SearchLine) -> Explanation | None:
        """What the first turn of `played` allows or misses. Both lines start here. None where no motif is certain."""
        return explain(self, played, best)

    def svg(self, *, size: int | None = None, flipped: bool = False, coordinates: bool = True, highlights: bool = True,
            arrows: Iterable[tuple[int, int] | tuple[int, int, str]] = (), latin: bool = False) -> str:
        """A picture `size` pixels wide. `highlights` are the last move and a check. `latin` avoids characters.

        An arrow is two squares, then perhaps "green", "red", "blue" or "yellow". From a square to itself it is a ring.
        """
        marks = tuple(_mark(*arrow) for arrow in arrows)
        return self._svg(_limit("size", size), flipped, coordinates, highlights, latin, marks)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _parts_of(self, move: Move | str) -> tuple[Move, ...]:
        return tuple(self.parse_turn(move)) if isinstance(move, str) else (move,)

    def _claim(self) -> Outcome | None:
        if self.can_claim_fifty_moves():
            return Outcome(Termination.FIFTY_MOVES, None)
        return Outcome(Termination.THREEFOLD_REPETITION, None) if self.can_claim_threefold_repetition() else None

    def __repr__(self) -> str:
        name = self.variant.name
        return f"{type(self).__name__}({self.fen()!r}{'' if name == 'standard' else f', {name!r}'})"

    def __copy__(self: _Self) -> _Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        moves = " ".join(map(str, self.move_stack))
        state = self.variant, self.root().fen(always_en_passant=True), moves, self.__dict__
        return getattr(copyreg, "__newobj__"), (type(self),), state

    def __setstate__(self, state: tuple[Variant, str, str, dict[str, Any]]) -> None:
        variant, fen, moves, attributes = state
        self._load_fen(fen, handle_of(variant), True)
        for move in moves.split():
            _core.BasePosition.push_uci(self, move)
        self.__dict__.update(attributes)


_core.repeat_methods(Position)


def blank_position() -> Position:
    """One for the extension to fill in."""
    return Position.__new__(Position)


@functools.lru_cache(maxsize=256)
def _start_of(name: str) -> Position:
    """To copy, which is quicker than reading its FEN."""
    start = blank_position()
    start._load_fen(None, handle_of(name), False)
    return start


def _bytes_of(weights: _Weights) -> bytes | None:
    return weights if weights is None or isinstance(weights, bytes) else Path(weights).read_bytes()


def _limit(name: str, value: int | None) -> int:
    """The library takes 0 for no limit."""
    if value is not None and value < 1:
        raise ValueError(f"{name} must be at least 1")
    return value or 0


def _time_limit(seconds: float | None) -> int:
    return 0 if seconds is None else max(1, to_milliseconds(seconds))


def _mark(tail: int, head: int, ink: str = "green") -> tuple[int, int, int]:
    if ink not in _INKS:
        raise ValueError(f"An arrow's colour is one of {', '.join(_INKS)}")
    return tail, head, _INKS.index(ink)

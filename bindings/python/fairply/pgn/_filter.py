"""Choosing games by their tags and moves."""
from __future__ import annotations

import re
import warnings
from collections.abc import Iterable
from typing import Any, TypeAlias

from .. import _core
from .._errors import ReadingWarning
from .._openings import Openings
from .._position import Position
from .._values import Termination
from .._variants import Variant, handle_of
from ._tree import Game, GameNode

_Texts = str | Iterable[str] | None
_Numbers = str | int | Iterable[str | int] | None
_Endings: TypeAlias = str | Termination | Iterable[str | Termination] | None
_RANGES = ("rating", "moves", "plies", "date")
_NAMES = ("player", "opponent", "white", "black")


def _values(name: str, given: Any) -> list[str]:
    if given is None:
        return []
    if isinstance(given, range) and given.step == 1 and given:
        return [f"{given.start}..{given.stop - 1}"]
    values = list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    if not values:
        raise ValueError(f"{name} is empty, so no game could pass")
    if name in _RANGES and not isinstance(given, str | list | set | frozenset) and len(values) == 2:
        raise ValueError(f'{name} has two values: write a range as "{values[0]}..{values[1]}", or give a list')
    return [each.value if isinstance(each, Termination) else each if name in _NAMES else str(each)
            for each in values]


class Filter:
    """Tests that a game must all pass. Each takes a value as `fairply pgn filter` does, or a list of which any will do.

    `player`, `opponent`, `white`, `black` and `opening` are parts of names; with `names="whole"`, the first four are
    whole words. `rating`, `date`, `eco`, `moves` and `plies` may be ranges, as "2400.." and "B20..B99". `result` is
    "1-0", "0-1", "draw" or "*", or for the `player` "win" or "loss". `side` is the player's. Every `tag` must hold, as
    "WhiteElo>2000" and "Event~Open". The main line must reach `position`; with `pieces_only`, castling and en passant
    do not count.

    `material` is as "KRPvKR" or "KR+P*vKR+P*", either way round; `white_material` has White's first. It must stay for
    `lasting` plies. `pattern` is a FEN's ranks with wildcards; `either_pattern` may also have the colours swapped. All
    four are in the letters of `variant`.

    `eco` and `opening` go by the tags, but with `openings` first by the game's positions.
    """

    def __init__(self, *, player: _Texts = None, white: _Texts = None, black: _Texts = None, side: bool | None = None,
                 rating: _Numbers = None, date: _Numbers = None, result: _Texts = None, eco: _Texts = None,
                 opening: _Texts = None, moves: _Numbers = None, ending: _Endings = None, tag: _Texts = None,
                 material: _Texts = None, position: Position | Iterable[Position] | None = None,
                 pieces_only: bool = False, openings: Openings | None = None,
                 variant: Variant | str = "standard", opponent: _Texts = None, names: str | None = None,
                 plies: _Numbers = None, white_material: _Texts = None, lasting: int | None = None,
                 pattern: _Texts = None, either_pattern: _Texts = None) -> None:
        if side not in (True, False, None):
            raise TypeError("A side is fairply.WHITE, fairply.BLACK or None")
        given = dict(player=player, white=white, black=black, rating=rating, date=date, result=result, eco=eco,
                     opening=opening, moves=moves, ending=ending, tag=tag, material=material, opponent=opponent,
                     names=names, plies=plies, white_material=white_material, lasting=lasting, pattern=pattern,
                     either_pattern=either_pattern,
                     side=None if side is None else "white" if side else "black")
        tests = {name.replace("_", "-"): _values(name, value) for name, value in given.items()}
        if player is None and (side is not None or re.search("win|loss", "".join(tests["result"]), re.I)):
            raise ValueError('A side, and the results "win" and "loss", need a player')
        positions = [] if position is None else [position] if isinstance(position, Position) else list(position)
        if position is not None and not positions:
            raise ValueError("position is empty, so no game could pass")
        if not all(isinstance(each, Position) for each in positions):
            raise TypeError("position takes a fairply.Position, or a list of them")
        words = tuple(word for name, values in tests.items() for value in values for word in (name, value))
        self.__setstate__((variant, openings, words, tuple(each.copy() for each in positions), pieces_only))

    def matches(self, game: Game) -> bool:
        """A game that passes by one reading of a tag and fails by another fails, with a ReadingWarning."""
        return bool(self._find(game, None, stacklevel=3))

    def find(self, game: Game) -> GameNode | None:
        """None if the game fails. Otherwise the first node with a wanted position, or the game if none is wanted."""
        number = self._find(game, None, stacklevel=3)
        return game._node(number) if number else None

    def _find(self, game: Game, line: int | None, stacklevel: int) -> int:
        if not isinstance(game, Game):
            raise TypeError(f"Expected a pgn.Game, not {type(game)!r}")
        number, doubt = _core.query_match(self._handle, game._place[0])
        if doubt:
            warnings.warn(f"{f'line {line}: ' if line else ''}{doubt}, so the game fails the filter", ReadingWarning,
                          stacklevel=stacklevel)
        return number

    def __getstate__(self) -> tuple[Any, ...]:
        return self._state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        variant, openings, *tests = state
        self._handle = _core.query_new(handle_of(variant), openings and openings._handle, *tests)
        self._state = state

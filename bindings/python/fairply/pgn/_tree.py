"""A game and its nodes. The library holds the tree; a node here is a view of one place in it."""
from __future__ import annotations

import copyreg
from collections.abc import Iterable, Iterator, MutableMapping, Set
from typing import Any

from .. import _core, _game
from .._core import Move
from .._errors import Error
from .._position import Position, blank_position
from .._values import to_milliseconds
from ._headers import Headers


class GameNode(_core.BaseGameNode):
    """A move and the position after it. Nodes come from a Game, and are equal if they are the same place in it."""

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("A node comes from a game: see add_variation")

    def mainline(self) -> Iterator[GameNode]:
        """The nodes after this one, without variations."""
        node = self.next()
        while node is not None:
            yield node
            node = node.next()

    def position(self) -> Position:
        """A new position, with the moves that lead here as its history."""
        position = blank_position()
        _core.node_position(self._place, position)
        return position

    def san(self) -> str:
        return _core.node_san(self._place)

    @property
    def comment(self) -> str:
        """The comment after the move, or the one that opens the game."""
        return self._comment()

    @comment.setter
    def comment(self, text: str) -> None:
        _core.node_set_comment(self._place, False, text)

    @property
    def starting_comment(self) -> str:
        """The comment before the move."""
        return _core.node_starting_comment(self._place)

    @starting_comment.setter
    def starting_comment(self, text: str) -> None:
        _core.node_set_comment(self._place, True, text)

    @property
    def nags(self) -> Set[int]:
        """Numeric annotation glyphs, from 1 to 255. Change them by assigning: `node.nags |= {1}`."""
        return frozenset(_core.node_nags(self._place))

    @nags.setter
    def nags(self, nags: Iterable[int]) -> None:
        _core.node_set_nags(self._place, bytes(sorted(set(nags))))

    def set_clock(self, seconds: float | None) -> None:
        _core.node_set_clock(self._place, None if seconds is None else to_milliseconds(seconds))

    def command(self, name: str) -> str | None:
        """A command in the comment: of [%cal Ge2e4], the name is "cal" and this is "Ge2e4"."""
        return _core.node_command(self._place, name) or None

    def set_command(self, name: str, value: str | None) -> None:
        _core.node_set_command(self._place, name, value)

    def add_variation(self, move: Move | str) -> GameNode:
        """The child with that Move, or that move in any notation. It is added last if there is none.

        A turn such as "e4,d5" has a node for each part, and the last is returned.
        """
        return self._node(_core.node_add(self._place, move))

    def promote(self) -> None:
        """Makes this node its parent's main move."""
        _core.node_promote(self._place)

    def remove(self) -> None:
        """Removes this node and all that follows. Using a removed node raises ValueError."""
        _core.node_remove(self._place)

    def _repr_svg_(self) -> str:
        return self.position().svg()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GameNode):
            return NotImplemented
        return self._place == other._place

    def __hash__(self) -> int:
        return hash(self._place)

    def __repr__(self) -> str:
        try:
            return f"<GameNode {self.san()}>"
        except ValueError:
            return "<GameNode, removed>"


_core.repeat_methods(GameNode)


class Game(GameNode):
    """The root of a tree of moves, with the tags. A new game's main line is the history of `position`.

    `errors` and `warnings` are what the reader found in it.
    """

    headers: MutableMapping[str, str] = vars(_core.BaseGameNode)["_headers"]

    def __init__(self, position: Position | None = None) -> None:
        self._take(_core.tree_new(Position() if position is None else position), [], [])

    def _take(self, tree: _core.TreeHandle, errors: list[Error], warnings: list[Error]) -> None:
        headers = Headers()
        headers._hold(tree)
        self._hold(tree, GameNode, headers)
        self.errors = errors
        self.warnings = warnings

    @classmethod
    def from_position(cls, position: Position) -> Game:
        """As Game(position), with the Result that the board shows."""
        record = cls(position)
        record.headers["Result"] = position.result()
        return record

    @classmethod
    def from_game(cls, game: _game.Game) -> Game:
        """The record of a fairply.Game: its players, moves, clocks and result."""
        record = cls(game.position())
        record._take(_core.game_tree(game._handle), [], [])
        record.headers.update(White=game.white, Black=game.black)
        return record

    def game(self) -> Game:
        return self

    def ending(self) -> str:
        """How it ended, by the board, the Termination tag or the result: "checkmate", "timeout" and so on."""
        return _core.tree_ending(self._place[0])

    def export(self, *, comments: bool = True, variations: bool = True, nags: bool = True, clocks: bool = True,
               notation: str = "san") -> str:
        """The game in the standard's export format, with a blank line at the end.

        `notation` may be "long" or "uci"; in shogi "usi"; in xiangqi "wxf", "chinese" or "iccs". A game whose variant
        lacks it is written in SAN. With "kif" the text is no PGN, but a KIF record.
        """
        return _core.tree_write(self._place[0], comments, variations, nags, clocks, notation)

    def __str__(self) -> str:
        return self.export().rstrip("\n")

    def __repr__(self) -> str:
        return f"<pgn.Game {self.headers.get('White', '?')} - {self.headers.get('Black', '?')}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """The nodes are a flat list in which each names its parent, as a line may be too long to recurse on."""
        nodes: list[tuple[int, GameNode]] = [(0, self)]
        for index, (_, node) in enumerate(nodes):
            nodes.extend((index, child) for child in node.variations)
        rows = [(parent, node.move, node.starting_comment, node.comment, _core.node_nags(node._place))
                for parent, node in nodes]
        state = self.position(), dict(self.headers.items()), rows, self.__dict__
        return getattr(copyreg, "__newobj__"), (type(self),), state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        start, tags, rows, attributes = state
        tree = _core.tree_new(start)
        self._take(tree, [], [])
        self.__dict__.update(attributes)
        for name, value in [*dict.fromkeys(self.headers).items(), *tags.items()]:
            _core.tree_set_tag(tree, name, value)
        nodes: list[GameNode] = []
        for parent, move, before, after, nags in rows:
            node = nodes[parent].add_variation(move) if nodes else self
            if before:
                node.starting_comment = before
            node.comment = after
            _core.node_set_nags(node._place, nags)
            nodes.append(node)

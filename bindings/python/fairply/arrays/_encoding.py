"""Positions as planes, and moves as actions."""
from __future__ import annotations

import functools
import importlib.util
from typing import Any

from .. import _core
from .._position import Position
from .._variants import Variant, handle_of, variant_from

Array = Any  # numpy.ndarray or memoryview


@functools.cache
def numpy() -> Any:
    """The module, or None."""
    return importlib.import_module("numpy") if importlib.util.find_spec("numpy") else None


def shaped(data: bytearray, code: Any, *shape: int) -> Array:
    """`code` is the struct module's. With no shape, the array is flat."""
    if numpy():
        return numpy().frombuffer(data, code).reshape(shape or -1)
    return memoryview(data).cast(code, shape) if shape else memoryview(data).cast(code)


class Encoding:
    """How one variant's positions become planes, and its moves numbers.

    With a `history` of 0 the planes are only the pieces, as White sees them: 12 in chess. Otherwise they are
    AlphaZero's, of that many positions, as the side to move sees them. Chess has 119 with a history of 8, and always
    4,672 actions.
    """

    def __init__(self, variant: Variant | str = "standard", *, history: int = 0) -> None:
        self.variant = variant_from(handle_of(variant))
        self.history = history
        self._handle = _core.encoding_new(handle_of(variant), history)
        names, self.action_count = _core.encoding_layout(self._handle)
        self.plane_names = tuple(names)
        self.shape = len(names), self.variant.ranks, self.variant.files

    def planes(self, position: Position) -> Array:
        """Bytes, by plane, rank and file."""
        return shaped(_core.encoding_planes(self._handle, position), "B", *self.shape)

    def legal_actions(self, position: Position) -> dict[int, _core.Move]:
        """Each legal move, by its action."""
        actions, moves = _core.encoding_moves(self._handle, position)
        return dict(zip(memoryview(actions).cast("i"), moves))

    def mask(self, position: Position) -> Array:
        """Whether each action is legal."""
        data = bytearray(self.action_count)
        for action in self.legal_actions(position):
            data[action] = True
        return shaped(data, "?")

    def action(self, position: Position, move: _core.Move | str) -> int:
        """Of a legal move."""
        after = position.copy()
        if isinstance(move, str):
            after.push_san(move)
        else:
            after.push(move)
        played = after.pop()
        return next(action for action, each in self.legal_actions(position).items() if each == played)

    def __repr__(self) -> str:
        return f"Encoding({self.variant.name!r}, history={self.history})"

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Encoding, history=self.history), (self.variant,)

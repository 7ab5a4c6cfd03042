"""The coach's answers. Position.review, explain_line and explain_mistake give them."""
from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _core
from ._core import Move
from ._values import Grade, SearchLine, line_from

if TYPE_CHECKING:
    from ._position import Position


class Motif(enum.Enum):
    """Later releases may add more."""

    # In the order of fpl_motif.
    MATE = "mate"
    BACK_RANK_MATE = "back_rank_mate"
    SMOTHERED_MATE = "smothered_mate"
    VARIANT_WIN = "variant_win"
    STALEMATE = "stalemate"
    PERPETUAL_CHECK = "perpetual_check"
    REPETITION = "repetition"
    HANGING_PIECE = "hanging_piece"
    FORK = "fork"
    PIN = "pin"
    SKEWER = "skewer"
    DISCOVERED_ATTACK = "discovered_attack"
    TRAPPED_PIECE = "trapped_piece"
    MATE_THREAT = "mate_threat"
    PROMOTION = "promotion"
    RECAPTURE = "recapture"
    MATERIAL = "material"
    REMOVED_DEFENDER = "removed_defender"
    OVERLOADED_DEFENDER = "overloaded_defender"
    IN_BETWEEN_MOVE = "in_between_move"
    BAD_TRADE = "bad_trade"
    EXPOSED_KING = "exposed_king"
    PASSED_PAWN = "passed_pawn"
    OUTPOST = "outpost"
    OPEN_FILE = "open_file"
    WEAK_PAWNS = "weak_pawns"
    ENDGAME_TABLES = "endgame_tables"
    VARIANT_GOAL = "variant_goal"
    TEMPO = "tempo"


_MOTIFS = list(Motif)
_KINDS = ("achieves", "misses", "allows")


@dataclass(frozen=True)
class Explanation:
    """`text` follows the move's name, as in "forks the king and the rook on a8". Its words may change between releases.

    `kind` is what the move has to do with the motif: "achieves", "misses" or "allows". `moves` show the motif. They
    start in the position, or with "allows" after the turn that was played.
    """

    text: str
    kind: str
    motif: Motif
    supporting_motif: Motif | None
    moves: tuple[Move, ...]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Review:
    """`explanation` says what a sound move achieves, or what is wrong with any other. None if no motif is certain.

    `loss` is of winning chances, from 0 to 100. `refutation` has the moves that follow a mistake and punish it.
    """

    grade: Grade
    explanation: Explanation | None
    played: SearchLine
    best: SearchLine
    loss: float
    refutation: tuple[Move, ...]


def _parts_of_first_turn(position: Position, line: SearchLine) -> int:
    position = position.copy()
    for count, move in enumerate(line.moves, 1):
        position.push(move)
        if position.parts_played == 0:
            return count
    return len(line.moves)


def packed(line: SearchLine) -> tuple[tuple[Move, ...], int, int]:
    return tuple(line.moves), line.centipawns, line.mate or 0


def _explanation_from(found: tuple[str, int, int, int, int], position: Position,
                      *lines: SearchLine) -> Explanation | None:
    text, kind, motif, supporting, plies = found
    if not motif:
        return None
    name = _KINDS[kind - 1]
    moves = lines[0].moves[_parts_of_first_turn(position, lines[0]):] if name == "allows" else lines[-1].moves
    return Explanation(text, name, _MOTIFS[motif - 1], _MOTIFS[supporting - 1] if supporting else None,
                       tuple(moves[:plies]))


def grade(position: Position, played: SearchLine, best: SearchLine) -> Grade:
    parts = _parts_of_first_turn(position, played)
    if all(ours == its for ours, its in zip(played.moves[:parts], best.moves)):
        return Grade.SOUND
    return Grade(_core.coach_grade(played.centipawns, played.mate or 0, best.centipawns, best.mate or 0))


def explain(position: Position, *lines: SearchLine) -> Explanation | None:
    return _explanation_from(position._explain(*map(packed, lines)), position, *lines)


def review(position: Position, turn: tuple[Move, ...], depth: int, nodes: int, milliseconds: int,
           weights: bytes | None) -> Review:
    level, loss, ours, its, plies, why = position._review(depth, nodes, milliseconds, (turn,), weights)
    played, best = line_from(*ours), line_from(*its)
    explanation = _explanation_from(why, position, played, best if level else played)
    return Review(Grade(level), explanation, played, best, loss, played.moves[len(turn):][:plies])

"""Seeded random games, played here and in python-chess. An argument gives the number for each variant."""
import io
import random
import sys
import unittest

import chess
import chess.pgn
import chess.variant

import fairply

GAMES = int(sys.argv.pop()) if len(sys.argv) > 1 else 4
VARIANTS = ["standard", "chess960", "atomic", "antichess", "crazyhouse", "horde", "kingofthehill", "racingkings",
            "threecheck"]
QUESTIONS = ["is_check", "is_repetition", "ply"]
ORTHODOX_QUESTIONS = ["fen", "epd", "board_fen", "__str__", "is_checkmate", "is_stalemate", "is_insufficient_material",
                      "can_claim_draw", "can_claim_fifty_moves", "can_claim_threefold_repetition"]
MOVE_QUESTIONS = ["is_capture", "is_castling", "is_en_passant"]
ORTHODOX_MOVE_QUESTIONS = ["san", "lan", "gives_check"]


def starts(name, chance):
    if name == "chess960":
        number = chance.randrange(960)
        return fairply.Position.from_chess960_pos(number), chess.Board.from_chess960_pos(number)
    return fairply.Position(variant=name), chess.variant.find_variant(name.replace("threecheck", "3check"))()


class Agreement(unittest.TestCase):
    def compare(self, ours, theirs, is_orthodox):
        self.assertEqual(sorted(map(str, ours.legal_moves())), sorted(map(str, theirs.legal_moves)))
        self.assertEqual({square: str(piece) for square, piece in ours.piece_map().items()},
                         {square: str(piece) for square, piece in theirs.piece_map().items()})
        self.assertEqual((ours.turn, ours.fullmove_number), (theirs.turn, theirs.fullmove_number))
        for question in QUESTIONS + ORTHODOX_QUESTIONS * is_orthodox:
            self.assertEqual(getattr(ours, question)(), getattr(theirs, question)(), question)
        if not ours.legal_moves():
            self.assertEqual(ours.result(), theirs.result())
        if is_orthodox:
            self.assertEqual(sorted(ours.checkers()), list(theirs.checkers()))
            for color in chess.COLORS:
                self.assertEqual(sorted(ours.attackers(color, 28)), list(theirs.attackers(color, 28)))
                self.assertEqual(ours.is_attacked_by(color, 35), theirs.is_attacked_by(color, 35))
                self.assertEqual(ours.pieces(fairply.ROOK, color), list(theirs.pieces(chess.ROOK, color)))
                for question in ("king", "has_castling_rights", "has_kingside_castling_rights",
                                 "has_queenside_castling_rights"):
                    self.assertEqual(getattr(ours, question)(color), getattr(theirs, question)(color), question)

    def play(self, name, chance):
        ours, theirs = starts(name, chance)
        is_orthodox = name in VARIANTS[:2]
        for _ in range(250):
            with self.subTest(position=ours):
                self.compare(ours, theirs, is_orthodox)
            if not ours.legal_moves():
                break
            move = chance.choice(sorted(ours.legal_moves(), key=str))
            their_move = chess.Move.from_uci(move.uci())
            self.assertEqual(ours.parse_san(theirs.san(their_move)), move)
            self.assertEqual(theirs.parse_san(ours.san(move)), their_move)
            for question in MOVE_QUESTIONS + ORTHODOX_MOVE_QUESTIONS * is_orthodox:
                self.assertEqual(getattr(ours, question)(move), getattr(theirs, question)(their_move), question)
            ours.push(move)
            theirs.push(their_move)
        return ours, theirs

    def test_random_games_and_each_others_pgn(self):
        for name in VARIANTS:
            for seed in range(GAMES):
                with self.subTest(variant=name, seed=seed):
                    ours, theirs = self.play(name, random.Random(seed))
                    if name == "standard":
                        self.assertEqual(ours.root().variation_san(ours.move_stack),
                                         theirs.root().variation_san(theirs.move_stack))
                    read = fairply.pgn.parse_game(str(chess.pgn.Game.from_board(theirs)))
                    self.assertEqual(read.mainline_moves(), ours.move_stack)
                    read = chess.pgn.read_game(io.StringIO(str(fairply.pgn.Game.from_position(ours))))
                    self.assertEqual((read.errors, read.end().board().fen()), ([], theirs.fen()))


unittest.main()

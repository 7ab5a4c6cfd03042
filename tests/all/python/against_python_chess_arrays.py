"""The planes and actions of chess, as python-chess and the manual give them; and shards under Dask.

FAIRPLY_GAMES may name a file of games, of which the first thousand are compared too.
"""
import itertools
import os
import random
import tempfile
import unittest
from pathlib import Path

import chess
import chess.pgn
import dask.bag
import numpy

from fairply import arrays

LINES = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
STEPS = [(file * count, rank * count) for file, rank in LINES for count in range(1, 8)] + [
    (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def pieces(board, viewer):
    masks = [board.pieces_mask(kind, side) for side in (viewer, not viewer) for kind in chess.PIECE_TYPES]
    planes = numpy.unpackbits(numpy.array(masks, "<u8").view("B"), bitorder="little").reshape(12, 8, 8)
    return planes if viewer else planes[:, ::-1]


def alphazero(board):
    planes, earlier, us = numpy.zeros((119, 8, 8), "B"), board.copy(), board.turn
    for age in range(min(8, len(board.move_stack) + 1)):
        planes[14 * age:14 * age + 12] = pieces(earlier, us)
        planes[14 * age + 12], planes[14 * age + 13] = earlier.is_repetition(2), earlier.is_repetition(3)
        if earlier.move_stack:
            earlier.pop()
    rights = [has(side) for side in (us, not us)
              for has in (board.has_kingside_castling_rights, board.has_queenside_castling_rights)]
    planes[112:] = numpy.array([not us, board.fullmove_number, *rights, board.halfmove_clock])[:, None, None]
    return planes


def action(board, move):
    start, end = (square if board.turn else chess.square_mirror(square)
                  for square in (move.from_square, move.to_square))
    step = end % 8 - start % 8, end // 8 - start // 8
    is_lesser = move.promotion in (chess.KNIGHT, chess.BISHOP, chess.ROOK)
    return 64 * (64 + 3 * (move.promotion - chess.KNIGHT) + step[0] + 1 if is_lesser else STEPS.index(step)) + start


def samples_in(path, encoding, shard):
    return sum(len(batch.actions) for batch in arrays.read_batches(path, encoding, shard=shard))


class Arrays(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        chance = random.Random(1)
        boards = [chess.Board(), chess.Board("r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R b KQkq - 3 9")] * 10
        cls.games = []
        for board in map(chess.Board.copy, boards):
            while len(board.move_stack) < 80 and (moves := list(board.legal_moves)):
                back = [move for move in moves for last in board.move_stack[-2:-1]
                        if move.to_square == last.from_square]
                board.push(chance.choice(back if back and chance.random() < 0.6 else moves))
            cls.games.append(chess.pgn.Game.from_board(board))
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.path = Path(folder.name, "games.pgn")
        cls.path.write_text("".join(f"{game}\n\n" for game in cls.games))

    def compare(self, path, games):
        plain = (row for batch in arrays.read_batches(path, arrays.Encoding()) for row in batch.planes)
        full = (row for batch in arrays.read_batches(path, arrays.Encoding(history=8), masks=True)
                for row in zip(batch.planes, batch.actions, batch.masks))
        for game in games:
            board = game.board()
            for move in game.mainline_moves():
                planes, played, mask = next(full)
                self.assertTrue((next(plain) == pieces(board, chess.WHITE)).all(), board.fen())
                self.assertTrue((planes == alphazero(board)).all(), board.fen())
                self.assertEqual(played, action(board, move))
                self.assertEqual(mask.nonzero()[0].tolist(), sorted(action(board, each) for each in board.legal_moves))
                board.push(move)

    def test_random_games(self):
        self.compare(self.path, self.games)

    @unittest.skipUnless("FAIRPLY_GAMES" in os.environ, "FAIRPLY_GAMES is not set")
    def test_real_games(self):
        with open(os.environ["FAIRPLY_GAMES"]) as file:
            self.compare(file.name, itertools.islice(iter(lambda: chess.pgn.read_game(file), None), 1000))

    def test_the_processes_of_dask_each_take_a_shard(self):
        shards = dask.bag.from_sequence([(i, 4) for i in range(4)])
        jobs = dask.bag.map(samples_in, self.path, arrays.Encoding(), shards)
        counts = jobs.compute(scheduler="processes", num_workers=2)
        self.assertGreater(min(counts), 0)
        self.assertEqual(sum(counts), sum(len(list(game.mainline_moves())) for game in self.games))


if __name__ == "__main__":
    unittest.main()

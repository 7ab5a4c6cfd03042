"""Games under the Laws."""
import pickle
import unittest

import fairply
from fairply import BLACK, WHITE, Game, Move, Outcome, Termination


class Games(unittest.TestCase):
    now = 1000

    def game(self, moves="", **options):
        game = Game(timer=lambda: self.now, **options)
        for move in moves.split():
            game.push(move)
        return game

    def assert_refused(self, reason, command, *arguments):
        with self.assertRaises(fairply.RulesError) as caught:
            command(*arguments)
        self.assertEqual(caught.exception.reason, reason)

    def test_moves_undo_and_redo(self):
        game = self.game("f3 e5 g4", black="Zoë")
        self.assertRaises(fairply.IllegalMoveError, game.push, Move.from_uci("d8d1"))
        self.assertRaises(fairply.InvalidMoveError, game.push, "")
        self.assertRaises(TypeError, game.push, None)
        self.assertEqual(game.push("Qh4"), Move.from_uci("d8h4"))
        self.assertIn("Zoë wins by checkmate", repr(game))
        self.assert_refused("game_over", game.push, "e4")
        game.undo()
        self.assertEqual((game.result(), game.turn, game.time_left(WHITE)), ("*", BLACK, None))
        game.redo()
        self.assert_refused("nothing_to_redo", game.redo)

    def test_a_move_object_means_its_squares(self):
        game = Game(fairply.Position("4k3/1P6/8/8/8/2n5/3B4/4K3 w"))
        self.assertRaises(fairply.IllegalMoveError, game.push, Move.from_uci("b2c3"))
        self.assertRaises(fairply.IllegalMoveError, game.push, Move.from_uci("b7b8"))
        self.assertRaises(fairply.IllegalMoveError, game.push, Move.null())
        self.assertEqual(game.push(Move.from_uci("b7b8n")).promotion, fairply.KNIGHT)
        game.position().pop()
        self.assertEqual(game.turn, BLACK)

    def test_clocks(self):
        game = self.game("e4", clock="5+3", black_clock="1")
        self.now += 20.5
        game.pause()
        self.now += 500
        self.assert_refused("paused", game.push, "e5")
        game.resume()
        self.assertEqual((game.time_left(WHITE), game.time_left(BLACK)), (303, 39.5))
        game.set_clock(BLACK, 2)
        self.now += 2
        self.assertEqual(game.outcome(), Outcome(Termination.TIMEOUT, WHITE))
        self.assertEqual(fairply.pgn.Game.from_game(game).headers["Termination"], "time forfeit")
        self.assertRaises(fairply.ParseError, Game, clock="soon")

    def test_offers_and_resignation(self):
        game = self.game("e4 e5")
        self.assert_refused("no_offer", game.accept_draw, WHITE)
        game.offer_draw(BLACK)
        self.assertIs(game.draw_offer, BLACK)
        game.decline_draw(WHITE)
        self.assertIsNone(game.draw_offer)
        game.resign(WHITE)
        self.assertEqual(game.outcome(), Outcome(Termination.RESIGNATION, BLACK))

    def test_claims(self):
        game = self.game("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
        self.assertFalse(game.claim_draw())
        game.undo()
        game.push("Ng1")
        self.assertTrue(game.claim_draw("Ng8"))
        self.assertTrue(self.game("Nf3 Nf6 Ng1 Ng8 " * 2, automatic_claims=True).is_game_over())

    def test_a_snapshot_goes_on_from_the_last_change(self):
        game = self.game("e4", clock="5")
        self.now += 10
        game.push("e5")
        loaded = Game.from_snapshot(game.snapshot(), timer=lambda: self.now - 5000)
        self.now += 7
        self.assertEqual((loaded.time_left(WHITE), loaded.time_left(BLACK)), (293, 290))
        self.assertRaises(fairply.Error, Game.from_snapshot, "fairply-game 1\n")

    def test_pickling_and_pgn(self):
        game = Game(fairply.Position(variant="atomic"), white="Guest", clock="1h")
        game.push("e4")
        self.assertEqual(pickle.loads(pickle.dumps(game)).snapshot(), game.snapshot())
        record = fairply.pgn.Game.from_game(game)
        self.assertEqual((record.headers["White"], record.end().clock()), ("Guest", 3600))

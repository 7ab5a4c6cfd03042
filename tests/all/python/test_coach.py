"""Grades and explanations."""
import unittest

import fairply
from fairply import Grade, Motif, Move, Position, SearchLine

FORK = "r3k3/8/8/3N4/8/8/7P/4K3 w"
SCHOLAR = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"


def line(ucis, centipawns, mate=None):
    return SearchLine(tuple(map(Move.from_uci, ucis.split())), centipawns, mate)


def summary(explanation):
    return explanation.kind, explanation.motif, " ".join(map(str, explanation.moves))


class Coach(unittest.TestCase):
    def test_grades_follow_the_chances_lost(self):
        self.assertEqual(line("", 0).winning_chances(), 50)
        self.assertAlmostEqual(line("", 250).winning_chances(), 73.1, places=1)
        best = line("e2e4", 0)
        self.assertEqual([Position().grade(line("a2a3", -loss), best) for loss in (50, 100, 200, 300)], list(Grade))
        self.assertEqual(Position().grade(line("a2a3", 600), line("e2e4", 900)), Grade.SOUND)
        self.assertEqual(Position().grade(line("e2e4", -900), best), Grade.SOUND)
        self.assertEqual(Position().grade(line("a2a3", 0, mate=-1), best), Grade.BLUNDER)
        duck = Position(variant="duck")
        lines = [SearchLine(tuple(duck.parse_turn(turn)), score) for turn, score in (("e4,a3", -900), ("e4,e6", 0))]
        self.assertEqual(duck.grade(*lines), Grade.BLUNDER)

    def test_the_lines_of_any_engine_are_explained(self):
        position, best = Position(FORK), line("d5c7 e8d7 c7a8 d7c6 h2h4 c6b7", 400)
        explanation = position.explain_line(best)
        self.assertEqual(summary(explanation), ("achieves", Motif.FORK, "d5c7 e8d7 c7a8"))
        self.assertIn("the rook on a8", str(explanation))
        self.assertEqual(summary(position.explain_mistake(line("h2h3 e8d7", -80), best)),
                         ("misses", Motif.FORK, "d5c7 e8d7 c7a8"))
        self.assertRegex(position.hint(best), "^Look for a fork")
        self.assertIsNone(Position().explain_line(line("e2e4 e7e5 e1e5", 30)))
        self.assertRaises(fairply.IllegalMoveError, position.explain_mistake, line("a2a3", 0), best)
        self.assertEqual(position.move_stack, [])

    def test_a_review(self):
        review = Position(SCHOLAR).review("Nf6", depth=4)
        self.assertEqual((review.grade, review.played.mate), (Grade.BLUNDER, -1))
        self.assertEqual(summary(review.explanation), ("allows", Motif.MATE, "h5f7"))
        self.assertEqual((review.refutation, review.loss > 40), ((Move.from_uci("h5f7"),), True))
        review = Position("6rk/6pp/8/6N1/8/8/8/K7 w").review(Move.from_uci("g5f7"), depth=3)
        self.assertEqual((review.grade, review.explanation.motif), (Grade.SOUND, Motif.SMOTHERED_MATE))
        self.assertRaises(fairply.IllegalMoveError, Position().review, "e5")

    def test_a_turn_is_graded_as_a_whole(self):
        position = Position("4r2k/8/8/8/8/8/P7/R3K3 w", "duck")
        self.assertEqual([position.review(turn, depth=4).grade == Grade.BLUNDER for turn in ("a3,e4", "a3,b5")],
                         [False, True])

    def test_a_search_among_some_moves(self):
        result = Position().search(depth=2, lines=5, moves=["a3", Move.from_uci("h2h3")])
        self.assertEqual({str(each.moves[0]) for each in result.lines}, {"a2a3", "h2h3"})
        self.assertRaises(ValueError, Position().search, moves=[])
        self.assertRaises(fairply.IllegalMoveError, Position().search, moves=[Move.from_uci("e2e5")])
        result = Position("6k1/5ppp/8/8/8/8/8/R3K3 w").search(mate=1, depth=50)
        self.assertEqual((result.lines[0].mate, result.lines[0].depth < 50), (1, True))

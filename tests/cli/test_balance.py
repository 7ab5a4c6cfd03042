"""fairply variants balance"""
import json
import unittest
from xml.etree import ElementTree

from program import ProgramTest


class Balance(ProgramTest):
    def balance(self, *words):
        done = self.fairply("variants", "balance", *words, "--nodes", 300, "--seed", 1, "--json")
        self.messages = done.stderr
        return json.loads(done.stdout)

    def test_a_side_that_lacks_a_rook_is_lost(self):
        self.write("odds.ini", "[odds:chess]\nstartFen = 1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1")
        report = self.balance("odds", "--variants", "odds.ini", "--games", 40)
        self.assertGreater(report["low"], 0.6)
        self.assertEqual(report["weights"], "borrowed")

    def test_the_figures_agree(self):
        report = self.balance("chess", "--games", 30)
        self.assertEqual((report["games"], report["distinct_games"]), (30, 30))
        self.assertAlmostEqual(report["white_score"], (report["white_wins"] + report["draws"] / 2) / 30)
        self.assertTrue(report["low"] < 0.6 and 0.5 < report["high"])
        self.assertEqual(sum(sum(counts.values()) for counts in report["endings"].values()), 30)
        self.assertTrue(report["moves"]["min"] < report["moves"]["mean"] < report["moves"]["max"])
        self.assertTrue(20 < report["branching"] < 40)
        self.assertEqual([(it["piece"], it["name"]) for it in report["pieces"]][::4], [("P", "pawn"), ("Q", "queen")])

    def test_threads_change_nothing(self):
        self.assertEqual(*(self.balance("chess", "--games", 6, "--threads", count) for count in (1, 3)))

    def test_a_game_that_repeats_counts_once(self):
        report = self.balance("chess", "--fen", "7k/8/6K1/8/8/8/8/R7 w - -", "--games", 10)
        self.assertEqual((report["distinct_games"], report["white_score"]), (1, 1))
        self.assertLess(report["low"], 0.5)
        self.assertIn("only 1 of the 10 games differ", self.messages)

    def test_a_game_without_end_is_cut_short(self):
        self.write("wall.ini", "[wall:chess]\nnMoveRule = 0\nnFoldRule = 0\n"
                               "startFen = 4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1")
        report = self.balance("wall", "--variants", "wall.ini", "--games", 1)
        self.assertEqual((list(report["endings"]), report["draws"], report["moves"]["max"]), (["too_long"], 1, 500))

    def test_text_and_chart(self):
        self.write("odd.ini", "[odd:gardner]\npieceNames = q:<queen&>")
        text = self.fairply("variants", "balance", "odd", "--variants", "odd.ini", "--games", 8, "--nodes", 100,
                            "--chart", "odd.svg").stdout
        self.assertRegex(text, r"White scores [\d.]+% \(from [\d.]+% to [\d.]+%")
        self.assertIn("<queen&>", "".join(ElementTree.fromstring(self.read("odd.svg")).itertext()))

    def test_bad_input(self):
        self.assertIn("already over", self.fairply("variants", "balance", "chess", "--fen",
                                                   "7k/5Q2/6K1/8/8/8/8/8 b - -", status=1).stderr)
        self.assertIn("king", self.fairply("variants", "balance", "chess", "--fen", "8/8/8/8/8/8/8/8 w",
                                           status=1).stderr)
        self.fairply("variants", "balance", status=2)


unittest.main()
